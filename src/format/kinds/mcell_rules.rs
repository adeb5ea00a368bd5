//! The rules of MCell's games, put in the notations that we read.

use crate::model::rule::{Block, Rule};

/// WireWorld as MCell's game "Rules table" writes it: a neighbourhood, and then ten numbers for each state.
const WIREWORLD: &str =
    "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";

/// `None` if we do not play the game, or cannot make sense of its rule.
pub fn translated(game: &str, rule: &str) -> Option<String> {
    match game.to_ascii_lowercase().as_str() {
        "life" | "generations" | "larger than life" => Some(rule.into()),
        "vote for life" => vote(rule),
        "weighted life" => weighted_life(rule),
        "weighted generations" => weighted_generations(rule),
        "rules table" => (rule == WIREWORLD).then(|| "WireWorld".into()),
        _ => None,
    }
}

/// Each digit is a total of all nine cells that gives life.
fn vote(rule: &str) -> Option<String> {
    let totals: Vec<_> = rule.trim().chars().map(|c| c.to_digit(10)).collect::<Option<_>>()?;
    let counts = |own: u32| {
        String::from_iter((0..9).filter(|it| totals.contains(&(it + own))).map(|it| it.to_string()))
    };
    Some(format!("B{}/S{}", counts(0), counts(1)))
}

/// The numbers of every field that begins with `key`. Those of one field have `;` between them.
fn numbers(rule: &str, key: &str) -> Option<Vec<i16>> {
    let fields = rule.split(',').filter_map(|field| field.trim().strip_prefix(key));
    fields
        .flat_map(|it| it.split(';'))
        .filter(|it| !it.is_empty())
        .map(|it| it.trim().parse().ok())
        .collect()
}

fn has_only(rule: &str, keys: &[&str]) -> Option<()> {
    let is_known = |field: &str| field.is_empty() || keys.iter().any(|key| field.starts_with(key));
    rule.split(',').map(str::trim).all(is_known).then_some(())
}

/// In Weighted Life only live cells have weight, so the rule can be a MAP of 3x3 blocks, which the
/// fastest engines run.
fn weighted_life(rule: &str) -> Option<String> {
    const PLACES: [&str; 9] = ["NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE"];
    has_only(rule, &[&PLACES[..], &["HI", "RS", "RB"]].concat())?;
    let one = |key| Some(numbers(rule, key)?.pop().unwrap_or(0));
    let weights: Vec<_> = PLACES.into_iter().map(one).collect::<Option<_>>()?;
    let totals = [numbers(rule, "RB")?, numbers(rule, "RS")?];
    let map = Rule::of_map(|block| {
        let live = Block::offsets().zip(&weights).filter(|&(at, _)| block.has(at));
        let total: i32 = live.map(|(_, &weight)| i32::from(weight)).sum();
        totals[usize::from(block.is_alive())].iter().any(|&it| i32::from(it) == total)
    });
    Some(match one("HI")? {
        ..3 => map.to_string(),
        states => format!("{map}/{states}"),
    })
}

/// In Weighted Generations each state has a weight too, which only a range rule can express.
fn weighted_generations(rule: &str) -> Option<String> {
    has_only(rule, &["C", "SW", "PW", "RS", "RB"])?;
    let states = numbers(rule, "C")?.pop().filter(|it| (2..=256).contains(it))?;
    let (mut of_states, mut of_places) = (numbers(rule, "SW")?, numbers(rule, "PW")?);
    of_states.resize(states as usize, 0);
    (of_places.len() == 8).then(|| of_places.insert(4, 0))?;
    let place = |&it: &i16| {
        (it.unsigned_abs() < 128)
            .then(|| format!("{:02X}", it.abs() + if it < 0 { 128 } else { 0 }))
    };
    let places: String = of_places.iter().map(place).collect::<Option<_>>()?;
    let worths: String =
        of_states.iter().map(|&it| char::from_digit(it as u32, 16)).collect::<Option<_>>()?;
    // MCell lets a rule list totals that can never come about.
    let most = of_places.iter().filter(|&&it| it > 0).sum::<i16>() * of_states.iter().max()?;
    let list = |key| {
        let possible = numbers(rule, key)?.into_iter().filter(|&total| total <= most);
        Some(Vec::from_iter(possible.map(|total| total.to_string())).join(","))
    };
    Some(format!("R1,C{states},S{},B{},NW{places},{worths}", list("RS")?, list("RB")?))
}

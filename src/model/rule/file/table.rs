//! `@TABLE`: a list of transitions, of which the first that matches decides.

use std::collections::BTreeMap;

use super::compile::{MOST_WORK, Transitions};
use super::matcher::Matcher;
use super::{Fault, Line, Located, Lookup, Machine, Section};
use crate::base::text::excerpt;
use crate::model::pattern::State;
use crate::model::rule::Neighbourhood;

/// Each neighbourhood's name in a table, and its cells in the order in which a transition lists them: the
/// middle, and then clockwise. A cell is given by its place in the reading order of a 3x3 block.
const NEIGHBOURHOODS: [(&str, Neighbourhood, &[usize]); 4] = [
    ("Moore", Neighbourhood::Moore, &[4, 1, 2, 5, 8, 7, 6, 3, 0]),
    ("vonNeumann", Neighbourhood::VonNeumann, &[4, 1, 5, 7, 3]),
    ("hexagonal", Neighbourhood::Hexagonal, &[4, 1, 5, 8, 7, 3, 0]),
    ("oneDimensional", Neighbourhood::VonNeumann, &[4, 3, 5]),
];

const LARGEST_MATCHER_BYTES: usize = 32 << 20;

type Variables<'a> = BTreeMap<&'a str, Vec<State>>;

pub fn read(section: &Section, work: usize) -> Result<Machine, Located> {
    let mut lines = section.lines();
    let [states, shape, symmetries] =
        section.settings(&mut lines, ["n_states", "neighborhood", "symmetries"])?;
    let states = states.states()?;
    let known = NEIGHBOURHOODS.into_iter().find(|it| it.0.eq_ignore_ascii_case(shape.text));
    let (_, neighbourhood, order) =
        known.ok_or_else(|| shape.unexpected("Moore, vonNeumann, hexagonal or oneDimensional"))?;
    // As in Golly, a later line of symmetries holds for the transitions above it too.
    let (later, lines): (Vec<_>, Vec<_>) =
        lines.partition(|line| line.setting("symmetries").is_some());
    let symmetries = later.last().and_then(|line| line.setting("symmetries")).unwrap_or(symmetries);
    let images = images(symmetries, order.len() - 1)?;

    let (mut transitions, mut variables) =
        (Transitions::new(states, order.len(), images), Variables::new());
    for line in lines {
        let words = line.text.split(|c: char| c.is_whitespace() || ",={}[];".contains(c));
        let mut words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let outcome = match words[..] {
            ["var", name, ref members @ ..] if !members.is_empty() => {
                union_of(members, &variables, states).map(|all| drop(variables.insert(name, all)))
            }
            _ => {
                // With ten states or fewer, the commas may be left out.
                let is_entry =
                    |word: &&str| variables.contains_key(word) || word.parse::<usize>().is_ok();
                if let [digits, ref rest @ ..] = words[..]
                    && states <= 10
                    && !rest.first().is_some_and(is_entry)
                {
                    words = digits.split_inclusive(|_| true).collect();
                }
                // Words after a transition are a remark. More states would be a mistake.
                if words.get(order.len() + 1).is_some_and(|word| !is_entry(word)) {
                    words.truncate(order.len() + 1);
                }
                match words.len() {
                    length if length == order.len() + 1 => {
                        add(&words, &variables, states, &mut transitions)
                    }
                    length => Err(Fault::Entries(length, order.len() + 1)),
                }
            }
        };
        outcome.map_err(|cause| line.error(cause))?;
    }
    let can_match = Matcher::bytes_for(&transitions) <= LARGEST_MATCHER_BYTES;
    let lookup = match transitions.compile(order, if can_match { work } else { MOST_WORK }) {
        Some(tree) => Lookup::Tree(tree),
        None if can_match => Lookup::Table(Matcher::new(transitions, order)),
        None => return Err(section.heading.error(Fault::TooLarge)),
    };
    Ok(Machine { states, neighbourhood, lookup })
}

/// The orders in which the neighbours may be read, or `None` for any order.
fn images(symmetries: Line, neighbours: usize) -> Result<Option<Vec<Vec<usize>>>, Located> {
    let name = symmetries.text.to_ascii_lowercase();
    let unknown = || {
        symmetries.unexpected(
            "a symmetry of this neighbourhood, such as none, rotate4, rotate4reflect or permute",
        )
    };
    let (turns, reflects) = match name.strip_prefix("rotate") {
        Some(turns) => (
            turns.trim_end_matches("reflect").parse().map_err(|_| unknown())?,
            turns.ends_with("reflect"),
        ),
        None => match name.as_str() {
            "none" => (1, false),
            "reflect" | "reflect_horizontal" if neighbours == 2 => (2, false),
            "reflect" | "reflect_horizontal" if neighbours != 6 => (1, true),
            "permute" => return Ok(None),
            _ => return Err(unknown()),
        },
    };
    if !neighbours.is_multiple_of(turns) {
        return Err(unknown());
    }
    let strides = if reflects { vec![1, neighbours - 1] } else { vec![1] };
    let image = |first: usize, stride: usize| {
        (0..neighbours).map(|it| (first + it * stride) % neighbours).collect()
    };
    let firsts = (0..neighbours).step_by(neighbours / turns);
    Ok(Some(
        firsts.flat_map(|first| strides.iter().map(move |&stride| image(first, stride))).collect(),
    ))
}

fn states_of(word: &str, variables: &Variables, states: u16) -> Result<Vec<State>, Fault> {
    match (variables.get(word), word.parse::<usize>()) {
        (Some(members), _) => Ok(members.clone()),
        (None, Ok(state)) if state < states.into() => Ok(vec![state as State]),
        (None, Ok(state)) => Err(Fault::NoSuchState(state, states)),
        (None, Err(_)) => Err(Fault::NoSuchVariable(excerpt(word))),
    }
}

/// Each state once, in the order in which `words` first give it.
fn union_of(words: &[&str], variables: &Variables, states: u16) -> Result<Vec<State>, Fault> {
    let (mut all, mut seen) = (Vec::new(), [false; 256]);
    for word in words {
        let is_new = |state: &State| !std::mem::replace(&mut seen[usize::from(*state)], true);
        all.extend(states_of(word, variables, states)?.into_iter().filter(is_new));
    }
    Ok(all)
}

/// Adds the transitions for one line of the table. A variable that appears twice in a line is
/// *bound*: it is the same state each time. So the line stands for one transition for each choice
/// of the bound variables' states.
fn add(
    words: &[&str],
    variables: &Variables,
    states: u16,
    transitions: &mut Transitions,
) -> Result<(), Fault> {
    let members = words
        .iter()
        .map(|word| states_of(word, variables, states))
        .collect::<Result<Vec<_>, _>>()?;
    let is_bound = |word: &&str| words.iter().filter(|other| *other == word).count() > 1;
    let mut bound: Vec<_> = words
        .iter()
        .copied()
        .filter(|word| variables.contains_key(word) && is_bound(word))
        .collect();
    // Where two choices match, Golly's order decides: the first name changes fastest.
    bound.sort_unstable();
    bound.dedup();
    let last = words.len() - 1;
    if members[last].len() > 1 && !is_bound(&words[last]) {
        return Err(Fault::UnboundResult(excerpt(words[last])));
    }
    let choices = bound.iter().try_fold(1usize, |all, name| all.checked_mul(variables[name].len()));
    for mut choice in 0..choices.ok_or(Fault::TooLarge)? {
        let mut chosen: Vec<&[State]> = members.iter().map(Vec::as_slice).collect();
        for name in &bound {
            let all = &variables[name];
            let uses = words.iter().zip(&mut chosen).filter(|(word, _)| *word == name);
            uses.for_each(|(_, chosen)| *chosen = &all[choice % all.len()..][..1]);
            choice /= all.len();
        }
        transitions.add(&chosen[..last], chosen[last][0])?;
    }
    Ok(())
}

//! A cell's fate, and the reason for it in words.

use std::collections::BTreeMap;

use crate::base::geom::{Area, Cell, Coord};
use crate::base::text::{counted, in_a_list};
use crate::model::chance::WHOLE;
use crate::model::pattern::State;
use crate::model::rule::{BOUNDARY, Block, Family, RangeRule, Rule, decayed, letter_of};
use crate::model::world::World;
use crate::ui::controls::state_picker;

#[derive(Clone, Copy, PartialEq)]
pub enum CellFate {
    Born,
    Survives,
    Dies,
    StaysDead,
    /// Chance will decide. The flag says whether the cell is alive now.
    Open(bool),
}

/// `rule` is the one that the world is under in this generation.
pub fn fate(world: &World, rule: &Rule, block: Block) -> CellFate {
    match (block.is_alive(), rule.outcome(block)) {
        (alive, _) if world.chance.rate(alive, rule.count(block)).is_some() => {
            CellFate::Open(alive)
        }
        (false, true) => CellFate::Born,
        (false, false) => CellFate::StaysDead,
        (true, true) => CellFate::Survives,
        (true, false) => CellFate::Dies,
    }
}

/// A cell's next state, under a rule that looks no further than its 3x3 block.
pub fn next_state(world: &World, cell: Cell) -> State {
    world.rule.next_state(|place| {
        world.state_at(cell + Cell::new(place as Coord % 3 - 1, place as Coord / 3 - 1))
    })
}

/// The reason for a cell's fate, where the live cells of its 3x3 block do not decide it. Otherwise `None`.
fn overruled(world: &World, cell: Cell) -> Option<String> {
    let (rule, own) = (world.rule, world.state_at(cell));
    let becomes = |next| match next {
        _ if next == own => "stays so".into(),
        _ => format!("goes to {}", state_picker::in_words(&rule, next)),
    };
    let why = match rule.family() {
        Family::Range(range) if own <= 1 => return Some(reason_in_range(world, &range, cell)),
        Family::Range(_) | Family::Generations(_) if own > 1 => {
            format!("It {} whatever is near it", becomes(decayed(own, false, rule.states())))
        }
        Family::File(_) => format!(
            "With {} beside it, it {}",
            neighbours_in_words(world, cell),
            becomes(next_state(world, cell))
        ),
        _ if !rule.has_marks()
            || rule.is_alive(next_state(world, cell)) == rule.outcome(world.block_at(cell)) =>
        {
            return None;
        }
        _ if own == BOUNDARY => "It never comes alive".into(),
        _ => format!("It touches a boundary, so it {}", becomes(next_state(world, cell))),
    };
    Some(format!("This cell is in {}. {why}.", state_picker::in_words(&rule, own)))
}

/// Lists a cell's neighbours by state, such as `1 electron head and 2 wires`.
fn neighbours_in_words(world: &World, cell: Cell) -> String {
    let (rule, mut counts) = (world.rule, BTreeMap::<State, u8>::new());
    for offset in Block::offsets().filter(|&it| rule.neighbourhood().cells().has(it)) {
        *counts.entry(world.state_at(cell + offset)).or_default() += 1;
    }
    counts.remove(&0);
    let in_words = |(state, count): (State, u8)| match rule.state_name(state) {
        Some(name) => counted(count, &name),
        None => format!("{count} in state {state}"),
    };
    let kinds: Vec<_> = counts.into_iter().map(in_words).collect();
    if kinds.is_empty() { "nothing".into() } else { in_a_list(kinds, "and") }
}

fn reason_in_range(world: &World, rule: &RangeRule, cell: Cell) -> String {
    let (range, alive) = (Coord::from(rule.range), world.state_at(cell) == 1);
    let near = world.topology.unwrap(&world.cells, Area::new(cell, 1, 1).grown(range));
    let total = rule.total(|x, y| near.state_at(cell + Cell::new(x.into(), y.into())));
    let is_counted =
        rule.weights.of_states == [0, 1] && rule.weights.rectangles.iter().all(|it| it.weight == 1);
    let amount = if is_counted {
        counted(total.unsigned_abs(), "live cell")
    } else {
        format!("a weight of {total}")
    };
    let spans: Vec<_> =
        rule.totals(alive).map(|span| format!("{} to {}", span.start(), span.end())).collect();
    let (state, itself, takes) =
        if alive { ("live", ", with itself", "survival") } else { ("dead", "", "a birth") };
    let outcome = [["stays dead", "is born"], ["dies", "survives"]][usize::from(alive)]
        [usize::from(rule.gives_life(alive, total))];
    let needs = if spans.is_empty() {
        String::new()
    } else {
        format!(": {takes} takes {}", spans.join(" or "))
    };
    format!("This {state} cell has {amount} in range{itself}, so it {outcome}{needs}.")
}

/// Whether the count alone does not settle the cell's fate.
pub fn hangs_on_arrangement(rule: &Rule, block: Block) -> bool {
    rule.depends_on_arrangement(block.is_alive(), rule.count(block))
}

/// The number of live neighbours, followed by the letter for their arrangement if that matters, as in `2a`.
pub fn label(rule: &Rule, block: Block) -> String {
    let letter =
        letter_of(block).filter(|_| rule.has_letters() && hangs_on_arrangement(rule, block));
    format!("{}{}", rule.count(block), String::from_iter(letter))
}

/// Why a cell will be alive or dead in the next generation.
pub fn reason(world: &World, cell: Cell) -> String {
    if let Some(reason) = overruled(world, cell) {
        return reason;
    }
    let (rule, block) = (world.rule_at(world.generation), world.block_at(cell));
    let (alive, neighbours) = (block.is_alive(), rule.count(block));
    let is_arranged = hangs_on_arrangement(&rule, block);
    let needs = match rule.has_letters()
        || (0..=8).all(|it| !rule.depends_on_arrangement(alive, it))
    {
        true => {
            format!("{} takes {}", if alive { "survival" } else { "a birth" }, either(&rule, alive))
        }
        false => "the rule says so for just this arrangement".into(),
    };
    let outcome = match fate(world, &rule, block) {
        CellFate::Open(_) => {
            let rate = world.chance.rate(alive, neighbours).unwrap_or(0);
            let percent = f64::from(rate) * 100.0 / f64::from(WHOLE);
            format!("has a {percent}% chance to {}", if alive { "survive" } else { "be born" })
        }
        CellFate::Dies if rule.counts(true).next().is_none() => {
            "dies: under this rule nothing survives".into()
        }
        CellFate::StaysDead if rule.counts(false).next().is_none() => {
            "stays dead: under this rule nothing is born".into()
        }
        CellFate::Dies if rule.counts(true).all(|count| count > neighbours) => {
            format!("dies of loneliness: {needs}")
        }
        CellFate::Dies if rule.counts(true).all(|count| count < neighbours) => {
            format!("dies of overcrowding: {needs}")
        }
        CellFate::Dies => format!("dies: {needs}"),
        CellFate::Survives => format!("survives: {needs}"),
        CellFate::Born => format!("is born: {needs}"),
        CellFate::StaysDead => format!("stays dead: {needs}"),
    };
    let state = if alive { "live" } else { "dead" };
    let lying = if is_arranged && rule.has_letters() {
        format!(", lying as {}", label(&rule, block))
    } else {
        String::new()
    };
    format!(
        "This {state} cell has {}{lying}, so it {outcome}.",
        counted(neighbours, "live neighbour")
    )
}

/// The counts that keep a cell alive or bring it to life: `exactly 3`, `2 or 3`, `2-i, 3 or 4q`.
fn either(rule: &Rule, alive: bool) -> String {
    let counts: Vec<_> = rule.counts(alive).map(|count| rule.term(alive, count)).collect();
    format!("{}{}", if counts.len() == 1 { "exactly " } else { "" }, in_a_list(counts, "or"))
}

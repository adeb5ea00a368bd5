//! The families of rules beyond the plain one: more states, or a longer reach.

use std::sync::LazyLock;

use super::file::{Located, RuleFile, WIREWORLD};
use super::interned::{Interned, Pool};
use super::marks::{self, MARKS};
use super::names::named_rules;
use super::range::RangeRule;
use super::{Block, Neighbourhood, Notation, Rule};
use crate::base::colour::Colour;
use crate::base::geom::Cell;
use crate::base::recent::Recent;
use crate::base::text::excerpt;
use crate::model::pattern::{Pattern, State};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// Two states, and the map is all there is to it.
    Plain,
    /// A rule with this many states. A cell that the map kills passes through each higher state
    /// before it is dead.
    Generations(u16),
    /// Under History and Super, the map says which cells live, and the further states are marks on
    /// cells (see `marks.rs`).
    History,
    Super,
    /// Range rules and rule files bring their own definition, and do not use the map.
    Range(Interned<RangeRule>),
    File(Interned<RuleFile>),
}

/// What becomes of a cell under Generations or a range rule. Only state 1 is alive.
#[inline(always)]
pub fn decayed(own: State, lives: bool, states: u16) -> State {
    let older = if own == 0 || own == (states - 1) as State { 0 } else { own.wrapping_add(1) };
    if lives && own <= 1 { 1 } else { older }
}

impl Rule {
    pub fn of_range(rule: RangeRule) -> Rule {
        static POOL: Pool<RangeRule> = Pool::new();
        let (grid, space) = (rule.weights.grid, [false, true].map(|alive| rule.space_lives(alive)));
        Self::without_map(Family::Range(POOL.intern(rule)), grid, space)
    }

    /// From the text of a rule file.
    pub fn of_file(text: &str) -> Result<Rule, Located> {
        static POOL: Pool<RuleFile> = Pool::new();
        let file = POOL.intern(RuleFile::read(text)?);
        Ok(Self::without_map(Family::File(file), file.neighbourhood, [file.next(|_| 0) != 0; 2]))
    }

    pub fn wireworld() -> Rule {
        static RULE: LazyLock<Rule> =
            LazyLock::new(|| Rule::of_file(WIREWORLD).expect("the tests read it"));
        *RULE
    }

    /// A rule of a family that does not use the map. Its map records only whether all-dead space
    /// and all-live space are alive next, which `space` gives in that order.
    fn without_map(family: Family, neighbourhood: Neighbourhood, space: [bool; 2]) -> Rule {
        let outcome = |block| space[usize::from(block == Block::FULL)];
        Rule { family, ..Rule::from_fn(Notation::Map(neighbourhood), outcome) }
    }

    pub fn family(&self) -> Family {
        self.family
    }

    /// This rule's map in another family that uses one. If this rule has no map, Life's is used.
    pub fn in_family(&self, family: Family) -> Rule {
        let rule = if self.has_map() { *self } else { Rule::LIFE };
        match family {
            Family::Generations(2) => rule.in_family(Family::Plain),
            // Wolfram's notation has no place for a number of states.
            Family::Generations(_) => Rule { family, ..rule.changed(|it| rule.outcome(it)) },
            _ => Rule { family, ..rule },
        }
    }

    /// The plain rule that does the same, if this is a range rule that needs no more. Otherwise, itself.
    pub fn plain_if_possible(&self) -> Rule {
        // Making the map takes longer than most steps, so the last few are kept.
        thread_local!(static RECENT: Recent<Rule, Rule> = const { Recent::new() });
        match self.family {
            Family::Range(rule) if (rule.range, rule.states) == (1, 2) => {
                let outcome = |block: Block| {
                    rule.next_state(|x, y| block.has(Cell::new(x.into(), y.into())).into()) == 1
                };
                RECENT.with(|recent| recent.get_or_make(*self, |_| Rule::of_map(outcome)))
            }
            _ => *self,
        }
    }

    pub fn is_plain(&self) -> bool {
        self.family == Family::Plain
    }

    pub fn has_map(&self) -> bool {
        !matches!(self.family, Family::Range(_) | Family::File(_))
    }

    /// "History" or "Super".
    pub fn variant(&self) -> Option<&'static str> {
        match self.family {
            Family::History => Some("History"),
            Family::Super => Some("Super"),
            _ => None,
        }
    }

    /// A name short enough for a label. A long text, such as a MAP's, is cut short. A rule that is
    /// not plain goes by its name if it has one, since few people know those by their text.
    pub fn short_name(&self) -> String {
        let text = self.to_string();
        if let Some((name, ..)) = named_rules().find(|it| !self.is_plain() && it.1 == text) {
            return name.into();
        }
        if text.len() > 32 { format!("{}…", &text[..24]) } else { text }
    }

    /// The name that people know it by, if it has one.
    pub fn plain_name(&self) -> String {
        let text = self.to_string();
        named_rules().find(|it| it.1 == text).map_or_else(|| self.short_name(), |it| it.0.into())
    }

    pub fn has_marks(&self) -> bool {
        self.variant().is_some()
    }

    pub fn without_marks(&self) -> Rule {
        if self.has_marks() { self.in_family(Family::Plain) } else { *self }
    }

    /// The text of its rule file, unless it has none or that is built in.
    pub fn file_text(&self) -> Option<&'static str> {
        match self.family {
            Family::File(file) if *self != Rule::wireworld() => Some(&file.get().text),
            _ => None,
        }
    }

    /// The number of states, including the dead one.
    pub fn states(&self) -> u16 {
        match self.family {
            Family::Plain => 2,
            Family::Generations(states) => states,
            Family::History => 7,
            Family::Super => MARKS.len() as u16,
            Family::Range(rule) => rule.states,
            Family::File(file) => file.states,
        }
    }

    /// How far away a cell's furthest neighbour is.
    pub fn range(&self) -> u32 {
        if let Family::Range(rule) = self.family { rule.range } else { 1 }
    }

    /// Whether neighbours count a cell in this state as alive.
    #[inline(always)]
    pub fn is_alive(&self, state: State) -> bool {
        if self.has_marks() { state % 2 == 1 } else { state == 1 }
    }

    /// What becomes of the middle one of 3x3 cells, given by their places in reading order. The
    /// rule's range must be 1.
    #[inline(always)]
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn next_state(&self, state_at: impl Fn(usize) -> State) -> State {
        let lives = |is_alive: fn(State) -> bool| {
            self.outcome(Block(
                (0..9).fold(0, |bits, place| bits << 1 | u16::from(is_alive(state_at(place)))),
            ))
        };
        match &self.family {
            Family::File(file) => file.next(state_at),
            Family::History | Family::Super => {
                let counted = self.neighbourhood().cells().0;
                let present =
                    |all, place| all | u32::from(counted >> (8 - place) & 1) << state_at(place);
                marks::next(state_at(4), lives(|state| state % 2 == 1), (0..9).fold(0, present))
            }
            Family::Plain | Family::Generations(_) => {
                decayed(state_at(4), lives(|state| state == 1), self.states())
            }
            Family::Range(rule) => {
                assert!(rule.range == 1, "3x3 cells are too few for this rule");
                rule.next_state(|x, y| state_at((4 + 3 * y + x) as usize))
            }
        }
    }

    /// The same for several cells, which may be quicker. `state_at` is also told which of them it is asked about.
    #[inline(always)]
    pub fn next_states<const N: usize>(
        &self,
        state_at: impl Fn(usize, usize) -> State,
    ) -> [State; N] {
        match &self.family {
            Family::File(file) => file.next_each(state_at),
            _ => std::array::from_fn(|cell| self.next_state(|place| state_at(cell, place))),
        }
    }

    /// Converts cells from the rule `old` to this one. Marks are dropped, unless this rule has marks too.
    pub fn adopt(&self, cells: &Pattern, old: &Rule) -> Pattern {
        match (old.family, self.family) {
            (Family::Super, Family::History) => {
                cells.map_states(|it| if it < 7 { it } else { 2 - it % 2 })
            }
            _ if old.has_marks() && !self.has_marks() => cells.odd_ones(),
            _ => cells.clone(),
        }
    }

    /// Refuses cells in a state that the rule lacks.
    pub fn check_states(&self, cells: &Pattern) -> Result<(), NoSuchState> {
        let highest = cells.state_counts().into_keys().max().unwrap_or(0);
        self.check_state(highest.into()).map(drop)
    }

    pub fn check_state(&self, state: usize) -> Result<State, NoSuchState> {
        if state < self.states().into() {
            return Ok(state as State);
        }
        Err(NoSuchState { state, rule: excerpt(&self.to_string()), last: self.states() - 1 })
    }

    pub fn state_name(&self, state: State) -> Option<String> {
        match (self.family, usize::from(state)) {
            (Family::File(file), state) => file.names.get(state)?.clone(),
            (Family::History | Family::Super, state) | (_, state @ ..2) => {
                Some(MARKS.get(state)?.0.into())
            }
            _ => Some("dying".into()),
        }
    }

    /// The colour that the rule itself gives a state.
    pub fn colour(&self, state: State) -> Option<Colour> {
        match self.family {
            Family::File(file) => *file.colours.get(usize::from(state))?,
            Family::History | Family::Super => MARKS.get(usize::from(state))?.1,
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("there is no state {state} in the rule {rule}, whose last is {last}")]
pub struct NoSuchState {
    state: usize,
    rule: String,
    last: u16,
}

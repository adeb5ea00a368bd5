//! Changing the world by hand: the tool in use, and the edits that it makes.

mod cursor;
mod edit;
mod piece;
mod selection;
mod stamp;

pub use edit::{Edit, Edited, Refusal, SideEffect};
pub use piece::Blend;
pub use selection::{Motion, Selection};
pub use stamp::Stamp;

use std::time::Duration;

use crate::analysis::Analyst;
use crate::base::geom::{Area, Cell};
use crate::base::rng::{Purpose, Seed};
use crate::model::pattern::{Pattern, State, Turn};
use crate::model::rule::{Family, Rule};
use crate::model::symmetry::TooLargeToTurn;
use crate::model::topology::{DoesNotFit, Topology};
use crate::settings::Settings;
use cursor::Cursor;
use edit::Chances;
use piece::{CannotMove, Piece};

/// What a click on the board does.
#[derive(Clone, Debug)]
pub enum Tool {
    Draw,
    /// A drag pans.
    Hand,
    Armed(Armed),
    /// A drag draws a rectangle, or moves the one that there is.
    Select(Option<Selection>),
}

/// A pattern that follows the pointer until it is dropped.
#[derive(Clone, Debug)]
pub struct Armed {
    /// Its id, if it is from the library.
    pub id: Option<&'static str>,
    pub name: String,
    /// Round (0, 0).
    pub piece: Piece,
    /// The rule whose states those are in.
    rule: Rule,
}

impl Armed {
    pub fn new(id: Option<&'static str>, name: &str, cells: &Pattern, rule: Rule) -> Self {
        Self { id, name: name.into(), piece: Piece::new(cells.centred_on(Cell::default())), rule }
    }

    pub fn turned(&self, turn: Turn, rule: &Rule) -> Result<Armed, TooLargeToTurn> {
        let piece = self.piece.turned(turn, rule)?;
        let middle = piece.cells.bounds().map(Area::centre).unwrap_or_default();
        Ok(Armed { piece: piece.map(|cells| cells.moved(-middle)), ..self.clone() })
    }

    fn aged(
        &self,
        is_onward: bool,
        rule: Rule,
        analyst: &mut Analyst,
    ) -> Result<Armed, CannotMove> {
        let piece = self.piece.map(|cells| rule.adopt(cells, &self.rule));
        Ok(Armed { piece: piece.aged(is_onward, rule, analyst)?, rule, ..self.clone() })
    }
}

#[derive(Clone)]
pub struct Editor {
    pub tool: Tool,
    pub cursor: Cursor,
    /// What a stroke draws in. It is never the dead one.
    pub state: State,
    pub blend: Blend,
    seed: Seed,
    density: f64,
    /// How often chance has been called on, so that each time differs and yet can be replayed.
    draws: u64,
}

/// A rule file's drawings begin with what lasts, such as WireWorld's wire.
fn first_pen(rule: Rule) -> State {
    let Family::File(_) = rule.family() else { return 1 };
    let lasts =
        |&state: &State| rule.next_state(|place| if place == 4 { state } else { 0 }) == state;
    (1..=(rule.states() - 1) as State).find(lasts).unwrap_or(1)
}

impl Editor {
    pub fn new(settings: &Settings, rule: Rule) -> Self {
        Self {
            tool: Tool::Draw,
            cursor: Cursor::default(),
            state: first_pen(rule),
            blend: Blend::Or,
            seed: settings.seed,
            density: settings.start.density,
            draws: 0,
        }
    }

    pub fn selection(&self) -> Option<&Selection> {
        match &self.tool {
            Tool::Select(selection) => selection.as_ref(),
            _ => None,
        }
    }

    pub fn armed(&self) -> Option<&Armed> {
        match &self.tool {
            Tool::Armed(armed) => Some(armed),
            _ => None,
        }
    }

    /// Whether the pattern in hand is at a place that was found for it, and no longer follows the pointer.
    pub fn is_pinned(&self) -> bool {
        self.armed().is_some() && self.cursor.is_pinned()
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.cursor.tick(elapsed);
        if !self.is_pinned() {
            self.cursor.unpin();
        }
    }

    pub fn is_selecting(&self) -> bool {
        matches!(self.tool, Tool::Select(_))
    }

    /// The armed pattern as `rule` takes it, centred on `cell`. It may reach off the board.
    pub fn armed_at(&self, cell: Cell, rule: &Rule) -> Pattern {
        self.armed()
            .map(|armed| rule.adopt(&armed.piece.cells, &armed.rule).moved(cell))
            .unwrap_or_default()
    }

    /// The armed pattern's own rule, if `rule` lacks some of its states.
    pub fn rule_needed(&self, rule: &Rule) -> Option<Rule> {
        let is_unfit = rule.check_states(&self.armed_at(Cell::default(), rule)).is_err();
        self.armed().filter(|_| is_unfit).map(|armed| armed.rule)
    }

    /// Puts the pattern in hand at `cell`, as `cells`, whose states are those of `rule`.
    pub fn hold_at(&mut self, cell: Cell, cells: Pattern, rule: Rule) {
        if let Tool::Armed(armed) = &mut self.tool {
            (armed.piece, armed.rule) = (Piece::new(cells), rule);
            self.cursor.pin_at(cell);
        }
    }

    pub fn pick_state(&mut self, state: State) {
        self.state = state;
        self.tool = Tool::Draw;
    }

    /// A state of one rule file means nothing in any other rule.
    pub fn follow_rule(&mut self, old: Rule, new: Rule) {
        let is_file = [old, new].iter().any(|rule| matches!(rule.family(), Family::File(_)));
        let kept = new.check_state(self.state.into()).ok().filter(|_| !is_file);
        self.state = kept.unwrap_or_else(|| first_pen(new));
    }

    /// A pattern in hand goes from tab to tab, and a selection does not.
    pub fn follow_tab(&mut self, old: Rule, new: Rule) {
        self.cursor = Cursor::default();
        if self.is_selecting() {
            self.tool = Tool::Select(None);
        }
        if old != new {
            self.follow_rule(old, new);
        }
    }

    /// Goes round the states that are not dead.
    pub fn cycle_state(&mut self, by: i32, rule: Rule) {
        let index = (i32::from(self.state) - 1 + by).rem_euclid(i32::from(rule.states()) - 1);
        self.pick_state(index as State + 1);
    }

    pub fn arm(&mut self, armed: Armed, topology: Topology) -> Result<(), DoesNotFit> {
        topology.check_fit(&armed.piece.cells)?;
        self.tool = Tool::Armed(armed);
        Ok(())
    }

    pub fn select(&mut self, area: Option<Area>, topology: Topology) {
        self.tool = Tool::Select(area.and_then(|area| topology.clip(area)).map(Selection::new));
    }

    /// Lets go of one thing. Returns whether there was anything to let go of.
    pub fn put_away(&mut self) -> bool {
        let was_pinned = self.is_pinned();
        if self.cursor.put_away()
            && (was_pinned || (self.armed().is_none() && self.selection().is_none()))
        {
            return true;
        }
        let next = if self.selection().is_some() { Tool::Select(None) } else { Tool::Draw };
        !matches!(std::mem::replace(&mut self.tool, next), Tool::Draw)
    }

    /// For the selection, or if there is none, for `area`.
    pub fn chances(&mut self, area: Area) -> Chances {
        self.draws += 1;
        let selected = self.selection().map(|selection| selection.area);
        Chances {
            area: selected.unwrap_or(area),
            is_selected: selected.is_some(),
            density: self.density,
            seed: self.seed.branch(Purpose::Edit, self.draws),
        }
    }
}

//! Each change that can be made by hand, as a value that works on any thread.

use super::Armed;
use super::piece::{Blend, CannotMove};
use super::selection::{Motion, Selection};
use crate::analysis::Analyst;
use crate::base::geom::{Area, Cell, Size};
use crate::base::job::JobFailed;
use crate::base::rng::Seed;
use crate::engine::tracked::TrackedWorld;
use crate::format::{Document, Notes};
use crate::model::pattern::{Pattern, Soup};
use crate::model::rule::{NoSuchState, TRAILS};
use crate::model::topology::{DoesNotFit, RuleOnBoard, Topology};
use crate::model::world::{Unrunnable, World};
use crate::session::timeline::Replacement;

pub enum Edit {
    Paint {
        cells: Pattern,
        alive: bool,
    },
    /// Adds cells, all of which must land on the board.
    Drop(Pattern, Blend),
    /// Advances the pattern in hand, or takes that back. The board stays as it is.
    Age(Armed, bool),
    SelectObject(Cell),
    Shrink(Selection),
    ClearOutside(Selection),
    Clear,
    Fill(Chances),
    /// Moves the population to the bound that lifecv's `m` gave. Without one, it goes to the usual
    /// density, or if it is past that already, a tenth further.
    Create(Chances),
    Destroy(Chances),
    Rearrange(Selection, Motion),
    /// Takes the selection's cells, or all of them, for the clipboard.
    Copy(Option<Selection>, Notes),
    Delete(Selection),
    /// The new rule is certain: it replaces lifecv's rates too.
    SetRule(RuleOnBoard),
    SetBoard(Topology),
    /// Back to an earlier world.
    Reset(World),
    /// The same, but it counts as the user's own work.
    Replace(World),
    /// A pattern takes the place of an empty board, with its own board and notes.
    PasteWhole(Document),
    /// Takes some cells away and puts others in, as a search proposes.
    Exchange {
        gone: Pattern,
        come: Pattern,
    },
    /// Under History, forgets which dead cells were once alive.
    ClearTrail,
}

/// For an edit that is random.
pub struct Chances {
    /// It may reach over a seam.
    pub area: Area,
    pub is_selected: bool,
    pub density: f64,
    pub seed: Seed,
}

pub struct Edited {
    pub replacement: Replacement,
    pub side_effect: SideEffect,
}

/// What else comes of an edit.
pub enum SideEffect {
    Nothing,
    /// This is a new pattern, to which the old one's name and file do not belong.
    FreshStart,
    Selection(Selection),
    Armed(Armed),
    Copied(Box<Document>),
    Created(u128),
    Destroyed(u128),
    /// So many cells were in states that the new rule lacks.
    Lost(u128),
    Reset,
    PastedWhole(Notes),
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the pattern does not fit there: part of it would be off the board")]
    OffTheBoard,
    #[error("the selection would no longer fit the board")]
    NoRoom,
    #[error("there is no object there")]
    NoObject,
    #[error("the selection is too large to fill at random: the limit is 2^28 cells")]
    TooLarge,
    #[error(transparent)]
    CannotMove(#[from] CannotMove),
    #[error(transparent)]
    DoesNotFit(#[from] DoesNotFit),
    #[error(transparent)]
    Unrunnable(#[from] Unrunnable),
    #[error(
        "the pattern has states that this rule lacks. Clear the board, and it will bring its own"
    )]
    State(#[from] NoSuchState),
    #[error(transparent)]
    Failed(#[from] JobFailed),
}

impl Edit {
    /// Whether it takes no time, however large the world is.
    pub fn is_light(&self) -> bool {
        matches!(self, Edit::Paint { .. })
    }

    pub fn make(self, mut tracked: TrackedWorld, analyst: &mut Analyst) -> Result<Edited, Refusal> {
        let old = tracked.world.clone();
        let side_effect = self.change(&mut tracked, analyst)?;
        tracked.world.check()?;
        Ok(Edited { replacement: Replacement::new(&old, tracked), side_effect })
    }

    fn change(
        self,
        tracked: &mut TrackedWorld,
        analyst: &mut Analyst,
    ) -> Result<SideEffect, Refusal> {
        let world = tracked.world.clone();
        match self {
            Edit::Paint { cells, alive } => tracked.set(&world.topology.wrap(&cells), alive),
            Edit::Fill(chances) | Edit::Create(chances) | Edit::Destroy(chances)
                if chances.is_selected
                    && chances.area.width.saturating_mul(chances.area.height) > 1 << 28 =>
            {
                return Err(Refusal::TooLarge);
            }
            Edit::Age(armed, is_onward) => {
                return Ok(SideEffect::Armed(armed.aged(is_onward, world.rule, analyst)?));
            }
            Edit::SelectObject(cell) => {
                return Selection::of_object(cell, &world, analyst)
                    .map(SideEffect::Selection)
                    .ok_or(Refusal::NoObject);
            }
            Edit::Shrink(selection) => return Ok(SideEffect::Selection(selection.shrunk(&world))),
            Edit::ClearOutside(selection) => {
                let inside = world.topology.wrap(&selection.split(&world).0);
                tracked.set(&world.cells.without(&inside), false);
            }
            Edit::Fill(chances) if chances.is_selected => {
                tracked.set(&world.topology.wrap(&Pattern::solid(chances.area)), false);
                tracked.set(&world.topology.wrap(&chances.fill(&Pattern::default())), true);
            }
            Edit::Drop(cells, blend) => {
                landed(&cells, &world)?;
                let [gone, come] = blend.changes(&cells, &world);
                tracked.set(&gone, false);
                tracked.set(&come, true);
            }
            Edit::Clear => return Ok(start_afresh(tracked, Pattern::default())),
            Edit::Fill(chances) => return Ok(start_afresh(tracked, chances.fill(&world.cells))),
            Edit::Create(chances) => {
                let inside = world.topology.unwrap(&world.cells, chances.area);
                let goal = chances.goal(inside.population(), &world, true);
                let chosen =
                    world.topology.wrap(&inside.shortfall(chances.area, goal, chances.seed));
                tracked.set(&chosen, true);
                return Ok(SideEffect::Created(chosen.population()));
            }
            Edit::Destroy(chances) => {
                let inside = world.topology.unwrap(&world.cells, chances.area);
                let goal = chances.goal(inside.population(), &world, false);
                let chosen = world.topology.wrap(&inside.surplus(chances.area, goal, chances.seed));
                tracked.set(&chosen, false);
                return Ok(SideEffect::Destroyed(chosen.population()));
            }
            Edit::Rearrange(selection, motion) => {
                let moved = selection.rearrange(&mut tracked.world, motion, analyst)?;
                return moved.map(SideEffect::Selection).ok_or(Refusal::NoRoom);
            }
            Edit::Copy(None, notes) => {
                return Ok(SideEffect::Copied(Document { world, notes }.into()));
            }
            // All of a pattern goes with its words, however it was picked out.
            Edit::Copy(Some(selection), notes)
                if notes.has_words() && selection.split(&world).1.is_empty() =>
            {
                return Ok(SideEffect::Copied(Document { world, notes }.into()));
            }
            Edit::Copy(Some(selection), _) => {
                let mut world = selection.alone(&world);
                let corner = world.cells.bounds().map(Area::corner).unwrap_or_default();
                world.cells = world.cells.moved(-corner);
                return Ok(SideEffect::Copied(Document { world, notes: Notes::default() }.into()));
            }
            Edit::Delete(doomed) => {
                tracked.set(&world.cells.without(&doomed.split(&world).1), false)
            }
            Edit::SetRule(RuleOnBoard { rule, topology }) => {
                let topology = topology.unwrap_or(world.topology);
                let all = rule.adopt(&world.cells, &world.rule);
                let kept = |state| if u16::from(state) < rule.states() { state } else { 0 };
                let cells = match rule.states() < world.rule.states() {
                    true => all.map_states(kept),
                    false => all.clone(),
                };
                let lost = all.population() - cells.population();
                *tracked = TrackedWorld::new(on_board(World { cells, rule, ..world }, topology)?);
                tracked.world.chance.rates = Default::default();
                return Ok(if lost > 0 { SideEffect::Lost(lost) } else { SideEffect::Nothing });
            }
            Edit::SetBoard(topology) => *tracked = TrackedWorld::new(on_board(world, topology)?),
            Edit::Replace(world) => *tracked = TrackedWorld::new(world),
            Edit::Reset(start) => {
                *tracked = TrackedWorld::new(start);
                return Ok(SideEffect::Reset);
            }
            Edit::PasteWhole(Document { world, notes }) => {
                *tracked = TrackedWorld::new(world);
                return Ok(SideEffect::PastedWhole(notes));
            }
            Edit::Exchange { gone, come } => {
                let landed = landed(&come, &world)?;
                tracked.set(&world.topology.wrap(&gone), false);
                tracked.set(&landed, true);
            }
            Edit::ClearTrail => {
                tracked.world.cells =
                    world.cells.map_states(|it| if TRAILS.contains(&it) { 0 } else { it });
            }
        }
        Ok(SideEffect::Nothing)
    }
}

/// `cells` as they would lie on the board, if its rule has their states and none falls off an edge.
fn landed(cells: &Pattern, world: &World) -> Result<Pattern, Refusal> {
    world.rule.check_states(cells)?;
    let landed = world.topology.wrap(cells);
    if landed.population() < cells.population() { Err(Refusal::OffTheBoard) } else { Ok(landed) }
}

fn start_afresh(tracked: &mut TrackedWorld, cells: Pattern) -> SideEffect {
    *tracked = TrackedWorld::new(World { cells, generation: 0, ..tracked.world.clone() });
    SideEffect::FreshStart
}

fn on_board(world: World, topology: Topology) -> Result<World, DoesNotFit> {
    let cells = match topology {
        _ if topology.sides() == world.topology.sides() => world.cells,
        Topology::Plane => world.cells.centred_on(Cell::default()),
        _ => topology.centre(&world.cells)?,
    };
    Ok(World { cells, topology, ..world })
}

impl Chances {
    /// `cells`, with a soup in place of those in the area.
    fn fill(&self, cells: &Pattern) -> Pattern {
        let Chances { area, density, seed, .. } = *self;
        let soup = Soup { size: Size::new(area.width as u32, area.height as u32), density, seed };
        soup.pattern().moved(area.corner()).union(&cells.without(&Pattern::solid(area)))
    }

    /// The population that Create, if `upward`, or else Destroy brings the area to.
    fn goal(&self, now: u128, world: &World, upward: bool) -> u128 {
        let count = (self.area.width * self.area.height) as u128;
        let allowed = world.chance.populations(count);
        let bound = match upward {
            true => world.chance.most.map(|_| *allowed.end()),
            false => world.chance.least.map(|_| *allowed.start()),
        };
        let usual = (count as f64 * self.density).round() as u128;

        bound.unwrap_or(match upward {
            true if now >= usual => (now + now.div_ceil(10)).min(count),
            false if now <= usual => now - now.div_ceil(10),
            _ => usual,
        })
    }
}

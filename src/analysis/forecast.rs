//! What would come of putting some cells down, told quickly enough to follow the pointer.
//!
//! Three worlds are run: the board alone, the piece alone, and the two together. Where the third is
//! just the other two, they have not met. Where it is that less some objects, those were eaten.

use super::census::objects_in;
use super::fate::ash::as_objects;
use super::fate::prove::{Fate, Proof, fate_of};
use super::fate::puffers::pick_apart;
use super::fate::settling::{Settling, onset};
use super::identify::quick_cycle;
use super::objects::find::{COMMON_PERIOD, Found};
use super::objects::physics::Physics;
use super::objects::tally::{Count, Tally, counts_of};
use super::{Analyst, NoAnswer, Unsettled};
use crate::base::geom::{Area, Cell};
use crate::engine::Halt;
use crate::model::pattern::{Pattern, Turn};
use crate::model::world::World;

/// What each part of a forecast may spend: some hundredths of a second.
const WORK: u64 = 1 << 18;
/// The generations within which it must settle.
const LIMIT: u64 = 8192;
/// How far ahead what does not settle is looked at.
const HORIZON: u64 = 1024;
const MOST_CELLS: u128 = 20_000;
/// An eater is whole only while it is not eating, so it is looked at several times, after these waits.
/// One that holds each second glider as a boat needs all of them.
const WAITS: [u64; 11] = [0, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6];
/// A place to eat at is looked for this many generations ahead, and this many cells from the pointer.
const EATING_TIME: u64 = 240;
const EATING_REACH: i128 = 4;

#[derive(Clone, Debug)]
pub struct Forecast {
    pub outcome: Outcome,
    /// The board as it would be.
    pub result: Pattern,
}

/// What the piece would do.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// For ever, or as far as so many generations.
    MeetsNothing {
        within: Option<u64>,
    },
    Eats(Amount),
    /// It eats one after another from a stream.
    EatsEach(Count),
    /// These are new when all has settled.
    Leaves {
        remains: Amount,
        generation: u64,
    },
    /// These are new, on a board that would have grown without the piece too.
    LeavesBesideGrowth(Vec<Count>),
    Unknown(Unsettled),
}

/// Some cells: as objects, if they can be told apart.
#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    Objects(Vec<Count>),
    Cells(u128),
}

impl Forecast {
    pub fn eats(&self) -> bool {
        matches!(self.outcome, Outcome::Eats(_) | Outcome::EatsEach(_))
    }
}

/// Where a still life would eat something.
#[derive(Clone, Debug)]
pub struct EatingPlaces {
    /// What must be done to it first.
    pub turns: Vec<Turn>,
    /// Where its middle should then be.
    pub places: Vec<Cell>,
}

/// What becomes of the board and the piece together.
enum End {
    /// With a later world, and why that is steady.
    Settles(Box<Settling>, World, Proof),
    Grows(World),
}

fn with_cells(world: &World, cells: Pattern) -> World {
    World { cells, ..world.clone() }
}

/// The board and the piece, without any marks that make no difference.
fn unmarked(board: &World, piece: &Pattern) -> (World, Pattern) {
    match (board.unmarked(), with_cells(board, piece.clone()).unmarked()) {
        (board, piece) if board.rule == piece.rule => (board, piece.cells),
        _ => (board.clone(), piece.clone()),
    }
}

/// What `whole` lacks of `board`, if that is the only way in which it is not `board` and `piece`.
fn eaten(whole: &Pattern, board: &Pattern, piece: &Pattern) -> Option<Pattern> {
    let rest = piece.unlike(whole).is_empty().then(|| whole.without(piece))?;
    rest.unlike(board).is_empty().then(|| board.without(whole))
}

/// What was `found`, but for what would have been there `anyway`.
fn new_objects(mut found: Found, anyway: &World) -> Found {
    let is_new = |cell| anyway.state_at(cell) == 0;
    found.objects.retain(|object| object.cells_after(0).any(is_new));
    found.others.retain(|cells| cells.iter().copied().any(is_new));
    found
}

/// The turns that lead to each of the eight orientations, the unmirrored first.
fn orientations() -> impl Iterator<Item = Vec<Turn>> {
    (0..8).map(|index| [vec![Turn::Mirror; index / 4], vec![Turn::Clockwise; index % 4]].concat())
}

/// `piece` must lie on the board.
pub fn forecast(analyst: &mut Analyst, board: &World, piece: &Pattern) -> Result<Forecast, Halt> {
    let (board, piece) = unmarked(board, piece);
    let unknown = |why| Forecast { outcome: Outcome::Unknown(why), result: Pattern::default() };
    foretell(analyst, &board, &piece).or_else(|why| why.unsettled().map(unknown))
}

fn foretell(analyst: &mut Analyst, board: &World, piece: &Pattern) -> Result<Forecast, NoAnswer> {
    let whole = with_cells(board, board.cells.union(piece));
    if whole.cells.population() > MOST_CELLS {
        return Err(Unsettled::TooLarge(whole.generation).into());
    }
    if !whole.chance.is_certain() {
        return Err(Unsettled::Chancy.into());
    }
    (analyst.search_work, analyst.first_watch, analyst.is_thorough) = (WORK, 256, false);
    let end = fate_of(analyst, &whole, LIMIT).and_then(|fate| match fate {
        Fate::Steady(steady, proof) => {
            let settling = onset(analyst, std::slice::from_ref(&whole), &steady, &proof, LIMIT)?;
            Ok(End::Settles(settling.into(), steady, proof))
        }
        Fate::Growing(grown, _) => Ok(End::Grows(grown)),
    });
    let settled = match &end {
        Ok(End::Settles(settling, ..)) => Some(settling.world.generation - whole.generation),
        _ => None,
    };
    analyst.spending(WORK, |analyst| {
        // What never settles may still be seen to leave the piece alone.
        if let Some(forecast) = harmless(analyst, &whole, board, piece, settled)? {
            return Ok(forecast);
        }
        match end? {
            End::Settles(settling, steady, proof) => {
                remains(analyst, board, *settling, &steady, &proof)
            }
            End::Grows(grown) => remains_beside_growth(analyst, board, grown),
        }
    })
}

/// The forecast for a piece that repeats, comes to no harm, and makes nothing.
fn harmless(
    analyst: &mut Analyst,
    whole: &World,
    board: &World,
    piece: &Pattern,
    settled: Option<u64>,
) -> Result<Option<Forecast>, Halt> {
    let piece = with_cells(board, piece.clone());
    if quick_cycle(analyst, &piece, 64, true)?.is_none() {
        return Ok(None);
    }
    let mut worlds = [whole.clone(), board.clone(), piece];
    for wait in [settled.map_or(HORIZON, |settled| settled + 64)].into_iter().chain(WAITS) {
        for world in &mut worlds {
            *world = analyst.advanced(world, wait)?;
        }
        let [whole, board, piece] = &worlds;
        let Some(lost) = eaten(&whole.cells, &board.cells, &piece.cells) else { continue };
        let outcome = match lost.is_empty() {
            true => Outcome::MeetsNothing { within: settled.is_none().then_some(HORIZON) },
            false => what_is_eaten(analyst, &lost, whole, board)?,
        };
        return Ok(Some(Forecast { outcome, result: whole.cells.clone() }));
    }
    Ok(None)
}

fn what_is_eaten(
    analyst: &mut Analyst,
    lost: &Pattern,
    whole: &World,
    board: &World,
) -> Result<Outcome, Halt> {
    let Some(objects) = as_objects(analyst, lost, &Physics::of(board), COMMON_PERIOD)? else {
        return Ok(Outcome::Eats(Amount::Cells(lost.population())));
    };
    let counts = counts_of(&objects);
    let [whole, board] =
        [analyst.advanced(whole, EATING_TIME)?, analyst.advanced(board, EATING_TIME)?];
    // More than one more of them is missing by then.
    let goes_on = board.cells.without(&whole.cells).population()
        > lost.population() + lost.population() / objects.len() as u128;
    Ok(match &counts[..] {
        [only] if goes_on => Outcome::EatsEach(only.clone()),
        _ => Outcome::Eats(Amount::Objects(counts)),
    })
}

/// Names what is left, but for what would have been there anyway.
fn remains(
    analyst: &mut Analyst,
    board: &World,
    settling: Settling,
    steady: &World,
    proof: &Proof,
) -> Result<Forecast, NoAnswer> {
    let remains = if Physics::of(steady).has_objects() {
        let anyway = analyst.advanced(board, steady.generation - board.generation)?;
        let found = new_objects(objects_in(analyst, steady, proof)?, &anyway);
        Amount::Objects(Tally::of(&found).commonest_first())
    } else {
        Amount::Cells(settling.world.population())
    };
    let outcome = Outcome::Leaves { remains, generation: settling.world.generation };
    Ok(Forecast { outcome, result: settling.world.cells })
}

/// Beside a gun, the whole grows whatever the piece does.
fn remains_beside_growth(
    analyst: &mut Analyst,
    board: &World,
    grown: World,
) -> Result<Forecast, NoAnswer> {
    let anyway = analyst.advanced(board, grown.generation - board.generation)?;
    let found = pick_apart(analyst, &grown)?.map(|found| new_objects(found, &anyway));
    let found = found.filter(|found| found.others.is_empty()).ok_or(Unsettled::Grows)?;
    Ok(Forecast {
        outcome: Outcome::LeavesBesideGrowth(counts_of(&found.objects)),
        result: grown.cells,
    })
}

/// Tries a still life at the places round `middle`, in one orientation after another.
pub fn eating_places(
    analyst: &mut Analyst,
    board: &World,
    piece: &Pattern,
    middle: Cell,
) -> Result<Option<EatingPlaces>, Halt> {
    let (board, piece) = unmarked(board, piece);
    let search = |analyst: &mut Analyst| {
        let alone = with_cells(&board, board.topology.wrap(&piece));
        let is_still = analyst.advanced(&alone, 1)?.cells == alone.cells;
        if !is_still || !board.chance.is_certain() || board.cells.population() > MOST_CELLS / 8 {
            return Ok(None);
        }
        let anyway = later_cells(analyst, &board)?;
        for turns in orientations() {
            let turned = turns.iter().fold(piece.clone(), |cells, &turn| cells.turned(turn));
            let mut places = Vec::new();
            for place in Pattern::solid(Area::new(middle, 1, 1).grown(EATING_REACH)).cells() {
                let placed = board.topology.wrap(&turned.centred_on(place));
                let wholes = later_cells(analyst, &with_cells(&board, board.cells.union(&placed)))?;
                let mut losses = wholes
                    .iter()
                    .zip(&anyway)
                    .filter_map(|(whole, board)| eaten(whole, board, &placed));
                let has_room = placed.population() == turned.population()
                    && placed.intersection(&board.cells).is_empty();
                if has_room && losses.any(|lost| !lost.is_empty()) {
                    places.extend(board.topology.locate(place));
                }
            }
            if !places.is_empty() {
                return Ok(Some(EatingPlaces { turns, places }));
            }
        }
        Ok(None)
    };
    analyst.if_affordable(256 * WORK, search)
}

/// The cells at each of the times at which an eater is looked at.
fn later_cells(analyst: &mut Analyst, world: &World) -> Result<Vec<Pattern>, Halt> {
    let mut world = analyst.advanced(world, EATING_TIME)?;
    let after = |wait| {
        world = analyst.advanced(&world, wait)?;
        Ok(world.cells.clone())
    };
    WAITS.into_iter().map(after).collect()
}

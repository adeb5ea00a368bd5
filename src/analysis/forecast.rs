//! What would come of putting some cells down, told quickly enough to follow the pointer.
//!
//! Three worlds are run: the board alone, the piece alone, and the two together. Where the third is
//! just the other two, they have not met. Where it is that less some objects, those were eaten.

use super::census::{Tally, counts_of, listed};
use super::fate::prove::{Fate, Proof};
use super::fate::settling::Settling;
use super::objects::find::{COMMON_PERIOD, Found};
use super::objects::physics::Physics;
use super::{Analyst, Unsettled};
use crate::base::geom::{Area, Cell};
use crate::base::text::{counted, grouped};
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
/// An eater is whole only between eating_places, so it is looked at several times, this far apart.
/// One that holds each second glider as a boat may take a while to be.
const GLANCES: [u64; 11] = [0, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6];
/// A meal is looked for this far ahead, and this many cells from the pointer.
const MEAL_TIME: u64 = 240;
const MEAL_REACH: i128 = 4;

#[derive(Clone, Debug)]
pub struct Forecast {
    /// The rest of a sentence that begins with the piece.
    pub words: String,
    /// The board as it would be.
    pub result: Pattern,
    pub eats: bool,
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
    Unknown(Unsettled),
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

impl Analyst {
    /// `piece` must lie on the board.
    pub fn forecast(&mut self, board: &World, piece: &Pattern) -> Result<Forecast, Halt> {
        let (board, piece) = unmarked(board, piece);
        let whole = with_cells(&board, board.cells.union(&piece));
        let cannot_tell = |why: Unsettled| Forecast {
            words: match why {
                Unsettled::Grows => "leaves something that grows without end".into(),
                why => format!("cannot be foretold: {why}"),
            },
            result: Pattern::default(),
            eats: false,
        };
        if whole.cells.population() > MOST_CELLS {
            return Ok(cannot_tell(Unsettled::TooLarge(whole.generation)));
        }
        (self.search_work, self.first_watch, self.is_thorough) = (WORK, 256, false);
        let end = match self.fate_of(&whole, LIMIT)? {
            Fate::Steady(steady, proof) => self
                .onset(std::slice::from_ref(&whole), &steady, &proof, LIMIT)?
                .map_or_else(End::Unknown, |settling| End::Settles(settling.into(), steady, proof)),
            Fate::Growing(grown, _) => End::Grows(grown),
            Fate::Nothing(Unsettled::Chancy) => return Ok(cannot_tell(Unsettled::Chancy)),
            Fate::Nothing(why) => End::Unknown(why),
        };
        let settled = match &end {
            End::Settles(settling, ..) => Some(settling.world.generation - whole.generation),
            _ => None,
        };
        let told = self.spending(WORK, |analyst| {
            match (analyst.harmless(&whole, &board, &piece, settled)?, end) {
                (Some(forecast), _) => Ok(Ok(forecast)),
                (_, End::Settles(settling, steady, proof)) => {
                    analyst.remains(&board, *settling, &steady, &proof)
                }
                (_, End::Grows(grown)) => analyst.remains_beside_growth(&board, grown),
                (_, End::Unknown(why)) => Ok(Err(why)),
            }
        })?;
        Ok(told.unwrap_or_else(cannot_tell))
    }

    /// The forecast for a piece that repeats, comes to no harm, and makes nothing.
    fn harmless(
        &mut self,
        whole: &World,
        board: &World,
        piece: &Pattern,
        settled: Option<u64>,
    ) -> Result<Option<Forecast>, Halt> {
        let piece = with_cells(board, piece.clone());
        if self.cycle(&piece, 64, true)?.is_none() {
            return Ok(None);
        }
        let mut worlds = [whole.clone(), board.clone(), piece];
        for wait in [settled.map_or(HORIZON, |settled| settled + 64)].into_iter().chain(GLANCES) {
            for world in &mut worlds {
                *world = self.advanced(world, wait)?;
            }
            let [whole, board, piece] = &worlds;
            let Some(meal) = eaten(&whole.cells, &board.cells, &piece.cells) else { continue };
            let eats = !meal.is_empty();
            let words = match settled {
                _ if eats => self.in_words_of_eating(&meal, whole, board)?,
                Some(_) => "meets nothing".into(),
                None => format!("meets nothing in the next {} generations", grouped(HORIZON)),
            };
            return Ok(Some(Forecast { words, result: whole.cells.clone(), eats }));
        }
        Ok(None)
    }

    fn in_words_of_eating(
        &mut self,
        meal: &Pattern,
        whole: &World,
        board: &World,
    ) -> Result<String, Halt> {
        let Some(objects) = self.objects(meal, &Physics::of(board), COMMON_PERIOD)? else {
            return Ok(format!("eats {}", counted(meal.population(), "cell")));
        };
        let counts = counts_of(&objects);
        let [whole, board] = [self.advanced(whole, MEAL_TIME)?, self.advanced(board, MEAL_TIME)?];
        // More than one more of them is missing by then.
        let goes_on = board.cells.without(&whole.cells).population()
            > meal.population() + meal.population() / objects.len() as u128;
        Ok(match &counts[..] {
            [only] if goes_on => format!("eats each {} as it comes", only.title()),
            [only] if only.count == 1 => format!("eats the {}", only.title()),
            counts => format!("eats {}", listed(counts)),
        })
    }

    /// Names what is left, but for what would have been there anyway.
    fn remains(
        &mut self,
        board: &World,
        settling: Settling,
        steady: &World,
        proof: &Proof,
    ) -> Result<Result<Forecast, Unsettled>, Halt> {
        let what = if Physics::of(steady).has_objects() {
            let anyway = self.advanced(board, steady.generation - board.generation)?;
            let found = match self.objects_of(steady, proof)? {
                Ok(found) => new_objects(found, &anyway),
                Err(why) => return Ok(Err(why)),
            };
            let mut tally = Tally::default();
            tally.add_found(&found, 0);
            listed(&tally.commonest_first())
        } else {
            counted(settling.world.population(), "cell")
        };
        let words = format!("leaves {what}, at generation {}", grouped(settling.world.generation));
        Ok(Ok(Forecast { words, result: settling.world.cells, eats: false }))
    }

    /// Beside a gun, the whole grows whatever the piece does.
    fn remains_beside_growth(
        &mut self,
        board: &World,
        grown: World,
    ) -> Result<Result<Forecast, Unsettled>, Halt> {
        let anyway = self.advanced(board, grown.generation - board.generation)?;
        let found = self.pick_apart(&grown)?.map(|found| new_objects(found, &anyway));
        let Some(found) = found.filter(|found| found.others.is_empty()) else {
            return Ok(Err(Unsettled::Grows));
        };
        let words =
            format!("leaves {}, beside what grows anyway", listed(&counts_of(&found.objects)));
        Ok(Ok(Forecast { words, result: grown.cells, eats: false }))
    }

    /// Tries a still life at the places round `middle`, in one orientation after another.
    pub fn eating_places(
        &mut self,
        board: &World,
        piece: &Pattern,
        middle: Cell,
    ) -> Result<Option<EatingPlaces>, Halt> {
        let (board, piece) = unmarked(board, piece);
        let search = |analyst: &mut Self| {
            let alone = with_cells(&board, board.topology.wrap(&piece));
            let is_still = analyst.advanced(&alone, 1)?.cells == alone.cells;
            if !is_still || !board.chance.is_certain() || board.cells.population() > MOST_CELLS / 8
            {
                return Ok(Ok(None));
            }
            let anyway = analyst.glances(&board)?;
            for turns in orientations() {
                let turned = turns.iter().fold(piece.clone(), |cells, &turn| cells.turned(turn));
                let mut places = Vec::new();
                for place in Pattern::solid(Area::new(middle, 1, 1).grown(MEAL_REACH)).cells() {
                    let placed = board.topology.wrap(&turned.centred_on(place));
                    let wholes =
                        analyst.glances(&with_cells(&board, board.cells.union(&placed)))?;
                    let mut eating_places = wholes
                        .iter()
                        .zip(&anyway)
                        .filter_map(|(whole, board)| eaten(whole, board, &placed));
                    let has_room = placed.population() == turned.population()
                        && placed.intersection(&board.cells).is_empty();
                    if has_room && eating_places.any(|meal| !meal.is_empty()) {
                        places.extend(board.topology.locate(place));
                    }
                }
                if !places.is_empty() {
                    return Ok(Ok(Some(EatingPlaces { turns, places })));
                }
            }
            Ok(Ok(None))
        };
        Ok(self.spending(256 * WORK, search)?.unwrap_or(None))
    }

    fn glances(&mut self, world: &World) -> Result<Vec<Pattern>, Halt> {
        let mut world = self.advanced(world, MEAL_TIME)?;
        let glance = |wait| {
            world = self.advanced(&world, wait)?;
            Ok(world.cells.clone())
        };
        GLANCES.into_iter().map(glance).collect()
    }
}

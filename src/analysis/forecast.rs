//! What would come of putting some cells down, told quickly enough to follow the pointer.
//!
//! Three worlds are run: the board alone, the piece alone, and the two together. Where the third is
//! just the other two, they have not met. Where the piece is still whole, what is missing and what
//! is new tell what kind of device it is.

use super::census::objects_in;
use super::fate::ash::as_objects;
use super::fate::growth::{Trend, gun_period};
use super::fate::prove::{Fate, Proof, fate_of};
use super::fate::puffers::{growth_of, pick_apart};
use super::fate::settling::{Settling, onset};
use super::if_known;
use super::objects::cycle::Cycle;
use super::objects::orbit::Object;
use super::search::trial::{Nature, period_as_gun, shows};
use crate::model::topology::Topology;

use super::objects::find::{COMMON_PERIOD, Found};
use super::objects::physics::Physics;
use super::objects::tally::{Count, Tally, counts_of};
use super::{Analyst, NoAnswer, Unsettled};
use crate::base::geom::{Area, Cell};
use crate::engine::Halt;
use crate::model::pattern::Pattern;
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
/// In this many generations a stream brings more than one of its kind.
const STREAM_TIME: u64 = 240;

#[derive(Clone, Debug)]
pub struct Forecast {
    pub outcome: Outcome,
    /// The board as it would be.
    pub result: Pattern,
}

impl Forecast {
    fn unknown(why: Unsettled) -> Forecast {
        Forecast { outcome: Outcome::Unknown(why), result: Pattern::default() }
    }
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
    /// It sends a spaceship, or each of a stream of them, another way.
    Reflects {
        ship: Count,
        is_stream: bool,
    },
    /// What would have flown off comes round again and again.
    ClosesLoop {
        period: u64,
    },
    /// It is a gun, and its stream and the board's put an end to each other.
    StreamsCancel,
    /// It is a gun, and the board eats its stream.
    IsEaten,
    MakesGun {
        period: u64,
    },
    MakesPuffer(Cycle),
    /// It would have lasted by itself. This is what else comes of it.
    Damaged(Box<Outcome>),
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

/// What becomes of the board and the piece together.
enum End {
    /// With a later world, and why that is steady.
    Settles(Box<Settling>, World, Proof),
    Grows(World, Trend),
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

/// What was `found`, but for what would have been there `anyway`.
fn new_objects(mut found: Found, anyway: &World) -> Found {
    let is_new = |cell| anyway.state_at(cell) == 0;
    found.objects.retain(|object| object.cells_now().any(is_new));
    found.others.retain(|cells| cells.iter().copied().any(is_new));
    found
}

/// `piece` must lie on the board.
pub fn forecast(analyst: &mut Analyst, board: &World, piece: &Pattern) -> Result<Forecast, Halt> {
    let (board, piece) = unmarked(board, piece);

    foretell(analyst, &board, &piece).or_else(|why| why.unsettled().map(Forecast::unknown))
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
        Fate::Growing(grown, trend) => Ok(End::Grows(grown, trend)),
    });
    let alone = with_cells(board, piece.clone());
    let nature = Nature::of(analyst, &alone)?;
    analyst.spending(2 * WORK, |analyst| {
        let settling =
            if let Ok(End::Settles(settling, ..)) = &end { Some(&**settling) } else { None };
        // What never settles may still be seen to leave the piece alone.
        let looks = match nature {
            Nature::Changes => Vec::new(),
            _ => looks_at_whole_piece(analyst, [&whole, board, &alone], nature, settling)?,
        };
        if let Some(forecast) = as_device(analyst, &looks, nature, settling)? {
            return Ok(forecast);
        }
        let is_damaged =
            looks.is_empty() && matches!(nature, Nature::Stays { .. } | Nature::Fires { .. });
        let rest = end.and_then(|end| match end {
            End::Settles(settling, steady, proof) => {
                remains(analyst, board, *settling, &steady, &proof)
            }
            End::Grows(grown, trend) => growth(analyst, board, nature, grown, &trend),
        });
        let rest = rest.or_else(|why| why.unsettled().map(Forecast::unknown))?;
        Ok(match rest.outcome {
            outcome if is_damaged => Forecast { outcome: Outcome::Damaged(outcome.into()), ..rest },
            _ => rest,
        })
    })
}

/// The two together, the board alone and the piece alone, at a time when the piece is whole.
struct Look([World; 3]);

impl Look {
    /// What the board and what the piece have lost by being together, and what is new.
    fn changes(&self) -> [Pattern; 3] {
        let [whole, board, piece] = self.0.each_ref().map(|it| &it.cells);
        [board.without(whole), piece.without(whole), whole.unlike(&board.union(piece))]
    }
}

fn looks_at_whole_piece(
    analyst: &mut Analyst,
    worlds: [&World; 3],
    nature: Nature,
    settling: Option<&Settling>,
) -> Result<Vec<Look>, Halt> {
    let (mut worlds, mut looks) = (worlds.map(World::clone), Vec::new());
    let Some(first) = worlds[2].cells.bounds() else { return Ok(vec![Look(worlds)]) };
    // What repeats from the start has shown all that it does only after a period.
    let settled =
        settling.map(|it| it.world.generation - worlds[0].generation + it.cycle.period.min(LIMIT));
    for wait in [settled.map_or(HORIZON, |settled| settled + 64)].into_iter().chain(WAITS) {
        for world in &mut worlds {
            *world = analyst.advanced(world, wait)?;
        }
        let [whole, _, piece] = &worlds;
        let is_untouched = piece.cells.unlike(&whole.cells).is_empty();
        let is_gun = matches!(nature, Nature::Fires { .. });
        if is_untouched
            || (is_gun && shows(whole, &nature.signs(first, &piece.cells), Cell::default()))
        {
            looks.push(Look(worlds.clone()));
        }
    }
    Ok(looks)
}

/// What the piece does, if it comes to no harm and makes nothing that lasts.
fn as_device(
    analyst: &mut Analyst,
    looks: &[Look],
    nature: Nature,
    settling: Option<&Settling>,
) -> Result<Option<Forecast>, Halt> {
    let changes: Vec<_> = looks.iter().map(Look::changes).collect();
    // Cells that are new at only some looks are sparks, or are on their way somewhere.
    let ash = changes.iter().map(|[.., new]| new.clone()).reduce(|all, new| all.intersection(&new));
    let mut vague = None;
    for (Look([whole, board, _]), [lost, own_lost, new]) in looks.iter().zip(&changes) {
        let forecast = |outcome| Some(Forecast { outcome, result: whole.cells.clone() });
        let outcome = match (lost.is_empty(), own_lost.is_empty(), new.is_empty()) {
            (true, true, true) => {
                Outcome::MeetsNothing { within: settling.is_none().then_some(HORIZON) }
            }
            (false, true, true) => what_is_eaten(analyst, lost, whole, board)?,
            (_, false, _)
                if settling.is_none() || ash.as_ref().is_some_and(|it| !it.is_empty()) =>
            {
                continue;
            }
            (false, false, _) if period_as_gun(analyst, board)?.is_some() => Outcome::StreamsCancel,
            (true, false, true) => Outcome::IsEaten,
            (false, true, false) if matches!(nature, Nature::Stays { .. }) => {
                let Some(outcome) = what_is_turned(analyst, lost, new, board, settling)? else {
                    continue;
                };
                outcome
            }
            _ => continue,
        };
        // Half of a glider is missing only because this look came while it was being eaten.
        if !matches!(outcome, Outcome::Eats(Amount::Cells(_))) {
            return Ok(forecast(outcome));
        }
        vague = forecast(outcome);
    }
    Ok(vague)
}

/// If the ships that are `lost` have come back as the `new` ones.
fn what_is_turned(
    analyst: &mut Analyst,
    lost: &Pattern,
    new: &Pattern,
    board: &World,
    settling: Option<&Settling>,
) -> Result<Option<Outcome>, Halt> {
    let mut ships = |cells| {
        let objects = as_objects(analyst, cells, &Physics::of(board), COMMON_PERIOD)?;
        Ok::<_, Halt>(objects.filter(|all| all.iter().all(|it| it.orbit.cycle.moves())))
    };
    let (Some(lost), Some(new)) = (ships(lost)?, ships(new)?) else { return Ok(None) };
    let is_turned = |ship: &Object| lost.iter().all(|it| it.orbit.cycle != ship.orbit.cycle);
    Ok(match (&counts_of(lost.iter().chain(&new))[..], settling) {
        ([_], Some(Settling { scatters: false, cycle, .. }))
            if board.topology == Topology::Plane && !cycle.moves() && lost.len() == new.len() =>
        {
            Some(Outcome::ClosesLoop { period: cycle.period })
        }
        ([ship], _)
            if new.iter().all(is_turned) && new.len().abs_diff(lost.len()) <= lost.len() / 2 =>
        {
            Some(Outcome::Reflects { ship: ship.clone(), is_stream: lost.len() > 1 })
        }
        _ => None,
    })
}

/// A gun or a puffer that was not there before, or else what is new beside the one that was.
fn growth(
    analyst: &mut Analyst,
    board: &World,
    nature: Nature,
    grown: World,
    trend: &Trend,
) -> Result<Forecast, NoAnswer> {
    let gun = gun_period(analyst, &grown, trend)?;
    let old_gun = period_as_gun(analyst, board)?;
    let is_old =
        gun.is_some_and(|period| Some(period) == old_gun || nature == Nature::Fires { period });
    let origin = board.cells.bounds().map(Area::centre).unwrap_or_default();
    let outcome = match gun {
        Some(period) if !is_old => Outcome::MakesGun { period },
        _ => match (if_known(remains_beside_growth(analyst, board, grown.clone()))?, gun) {
            (Some(forecast), _) => return Ok(forecast),
            (None, Some(period)) => Outcome::MakesGun { period },
            (None, None) => Outcome::MakesPuffer(
                growth_of(analyst, &grown, trend, origin)?.engine.ok_or(Unsettled::Grows)?,
            ),
        },
    };
    Ok(Forecast { outcome, result: grown.cells })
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
        [analyst.advanced(whole, STREAM_TIME)?, analyst.advanced(board, STREAM_TIME)?];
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

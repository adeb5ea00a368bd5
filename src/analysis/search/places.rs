//! Places: where, near the pointer, a pattern in hand would act on the board and come through whole.

use super::trial::{Pose, STRIDE, Scene, Trial};
use crate::analysis::Analyst;
use crate::base::geom::{Area, Cell};
use crate::engine::Halt;
use crate::model::pattern::Pattern;
use crate::model::world::World;

/// The piece must be met within this many generations.
const HORIZON: u64 = 1024;
/// By this age a loop has been round a few times, and what escapes is well away.
const LATE: u64 = 108 * STRIDE;
const MOST_CELLS: u128 = 5000;
const LARGEST_PIECE: i128 = 256;
/// The search goes outwards from the pointer until it has made so many trials, or has so many places.
const MOST_TRIALS: usize = 8000;
/// The first is for a piece that stays where it is. What moves or fires takes longer to judge.
const MOST_PLACES: [usize; 2] = [1500, 200];
const WORK: u64 = 1 << 25;

#[derive(Clone, Debug)]
pub struct Place {
    /// The piece, turned and advanced to suit, round (0, 0).
    pub pose: Pattern,
    pub at: Cell,
}

/// What a piece does at a place. The earlier ranks are the more useful, and are offered first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// What would have flown off is all still there, and goes round.
    ClosesLoop,
    /// All that flies is still there, on another course. A reflector has parts that would only eat it.
    PassesOn,
    /// Nothing gets away, as at an eater, or where two streams cancel.
    Contains,
    SendsSomethingOff,
    HarmsTheBoard,
}

/// The best first, and among equals the nearest to `middle`.
pub fn places(
    analyst: &mut Analyst,
    board: &World,
    piece: &Pattern,
    middle: Cell,
) -> Result<Vec<Place>, Halt> {
    let (board, piece) =
        (board.unmarked(), World { cells: piece.clone(), ..board.clone() }.unmarked());
    let side = piece.cells.bounds().map_or(0, |it| it.width.max(it.height));
    let is_small =
        board.cells.population() + piece.cells.population() <= MOST_CELLS && side <= LARGEST_PIECE;
    if !is_small
        || board.cells.is_empty()
        || board.rule != piece.rule
        || board.rule.has_b0()
        || !board.chance.is_certain()
    {
        return Ok(Vec::new());
    }
    (analyst.search_work, analyst.first_watch, analyst.is_thorough) = (WORK >> 7, 256, false);
    let mut found = Vec::new();
    analyst.if_affordable(WORK, |analyst| {
        let near = Area::new(middle, 1, 1).grown(5 + side.min(30) / 3);
        let mut poses = Pose::all(analyst, &piece)?;
        let scene = Scene::new(analyst, &board, near.grown(side + 2), HORIZON)?;
        let stator =
            scene.history.iter().fold(board.cells.clone(), |all, it| all.intersection(&it.cells));
        let late = analyst.advanced(&board, LATE)?.cells.population();
        let alone = Alone { stator, late, growth: late.saturating_sub(board.cells.population()) };
        let (mut spots, mut trials) = (Pattern::solid(near).cells(), 0);
        spots.sort_by_key(|&spot| (spot - middle).x.pow(2) + (spot - middle).y.pow(2));
        for spot in spots {
            for pose in &mut poses {
                trials += usize::from(scene.contact(pose, spot).is_some());
                let Some(trial) = Trial::run(analyst, &scene, pose, spot)? else { continue };
                let rank = long_run(analyst, trial, pose, &alone)?;
                let place = board
                    .topology
                    .locate(spot)
                    .map(|at| Place { pose: pose.first.cells.clone(), at });
                found.extend(rank.zip(place));
            }
            if trials >= MOST_TRIALS
                || found.len() >= MOST_PLACES[usize::from(!poses.iter().all(Pose::stays))]
            {
                break;
            }
        }
        Ok(Some(()))
    })?;
    found.sort_by_key(|&(rank, _)| rank);
    Ok(found.into_iter().map(|(_, place)| place).collect())
}

/// How the board would have fared without the piece.
struct Alone {
    /// The cells that never change.
    stator: Pattern,
    /// Its population late on, and how much of that it has gained.
    late: u128,
    growth: u128,
}

/// `None` if the piece does not last.
fn long_run(
    analyst: &mut Analyst,
    mut trial: Trial,
    pose: &mut Pose,
    alone: &Alone,
) -> Result<Option<Rank>, Halt> {
    trial.advance(analyst, LATE - trial.age)?;
    if !trial.recovers(analyst, pose)? {
        return Ok(None);
    }
    let (before, mut missing, mut keeps_all) =
        (trial.world.cells.clone(), alone.stator.clone(), false);
    let expected = alone.late + pose.first.cells.population();
    for _ in 0..3 {
        trial.advance(analyst, 4 * STRIDE)?;
        missing = missing.without(&trial.world.cells);
        keeps_all |=
            pose.stays() && trial.world.cells.population().abs_diff(expected) <= alone.growth / 5;
    }
    let now = &trial.world.cells;
    let spreads =
        before.bounds().zip(now.bounds()).is_some_and(|(then, now)| !then.grown(16).encloses(now));
    Ok(Some(match (spreads, keeps_all && *now != before) {
        _ if !missing.is_empty() => Rank::HarmsTheBoard,
        (false, true) => Rank::ClosesLoop,
        (true, true) => Rank::PassesOn,
        (false, false) => Rank::Contains,
        (true, false) => Rank::SendsSomethingOff,
    }))
}

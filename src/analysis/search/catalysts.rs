//! Catalysts: every place at which a still life changes a reaction, and is whole again afterwards.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::ash_counter::{AshCounter, FIRST_TRY_WORK, quick_analyst};
use super::trial::{LOOKS, Pose, STRIDE, Scene, Trial};
use crate::analysis::fate::settling::settle;
use crate::analysis::objects::tally::{Count, Tally};
use crate::analysis::{Analyst, NoObjects, check_for_objects, if_known};
use crate::base::control::Control;
use crate::base::geom::Cell;
use crate::base::threads::in_parallel;
use crate::engine::{Halt, Resources};
use crate::library;
use crate::model::pattern::Pattern;
use crate::model::topology::Topology;
use crate::model::world::World;

/// By their ids in the library.
const USUAL: [&str; 9] =
    ["block", "beehive", "loaf", "boat", "ship", "tub", "eater", "snake", "tub-with-tail-eater"];
const WHOLE_FOR: u64 = 20;
/// A reaction is followed until it settles, but for no fewer and no more generations than these.
const HORIZONS: [u64; 2] = [64, 1024];
/// What has not settled by then does not count as surviving.
const LIMIT: u64 = 1 << 15;
const MOST_CELLS: u128 = 2000;
const WIDEST: i128 = 1000;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CannotCatalyse {
    #[error("the reaction must have from 1 to {MOST_CELLS} cells, within {WIDEST} of each other")]
    Size,
    #[error("{0} is not a still life or an oscillator under this rule")]
    NoCatalyst(String),
    #[error("catalysts are not tried under B0")]
    B0,
    #[error(transparent)]
    Rule(#[from] NoObjects),
    #[error(transparent)]
    Halt(#[from] Halt),
}

pub struct Placement {
    pub catalyst: String,
    /// The catalyst's own, where they lie beside the reaction's.
    pub cells: Pattern,
    /// What is left in the end. `None` if it was not seen to settle.
    pub objects: Option<Vec<Count>>,
    pub survives: bool,
}

/// Tries the catalysts that are `given`, by name and cells, or else those of the usual set that the
/// rule has. Those that survive come first, and then those that leave the least.
pub fn catalysts(
    reaction: &World,
    given: Vec<(String, Pattern)>,
    resources: Resources,
    control: &Control,
) -> Result<Vec<Placement>, CannotCatalyse> {
    let reaction = World { topology: Topology::Plane, generation: 0, ..reaction.unmarked() };
    check_for_objects(&reaction)?;
    let is_small = |it: &Pattern| {
        it.population() <= MOST_CELLS
            && it.bounds().is_some_and(|it| it.width.max(it.height) <= WIDEST)
    };
    let bounds = reaction
        .cells
        .bounds()
        .filter(|_| is_small(&reaction.cells))
        .ok_or(CannotCatalyse::Size)?;
    if reaction.rule.has_b0() {
        return Err(CannotCatalyse::B0);
    }
    let new_analyst =
        || quick_analyst(FIRST_TRY_WORK, Resources { threads: 1, ..resources }, control);
    let (analyst, mut poses, is_given) = (&mut new_analyst(), Vec::new(), !given.is_empty());
    let usual = USUAL.iter().filter(|_| !is_given).filter_map(|id| library::get(id));
    for (name, cells) in
        given.into_iter().chain(usual.map(|it| (it.id.into(), it.document.world.cells.clone())))
    {
        let own = if is_small(&cells) {
            Pose::all(analyst, &World { cells, ..reaction.clone() })?
        } else {
            Vec::new()
        };
        match own.first().is_some_and(Pose::stays) {
            true => poses.extend(own.into_iter().map(|pose| (name.clone(), pose))),
            false if is_given => return Err(CannotCatalyse::NoCatalyst(name)),
            false => {}
        }
    }
    let [least, most] = HORIZONS;
    let horizon = if_known(settle(analyst, &reaction, most))?
        .map_or(most, |it| it.world.generation.max(least));
    let scene = Scene::new(analyst, &reaction, bounds.grown(horizon.into()), horizon)?;

    let found = in_parallel(resources.threads, poses.into_iter(), |(name, mut pose)| {
        let mut counter =
            AshCounter::new(reaction.rule, Resources { threads: 1, ..resources }, control);
        counter.most_work = FIRST_TRY_WORK;
        let (analyst, mut found) = (&mut new_analyst(), Vec::new());
        for at in spots(&scene, &pose) {
            control.report(control.progress() + 1);
            if Trial::run(analyst, &scene, &mut pose, at)?.is_some()
                && lasts(analyst, &scene, &mut pose, at)?
            {
                found.extend(outcome(analyst, &mut counter, &scene, &mut pose, at, &name)?);
            }
        }
        Ok::<_, Halt>(found)
    });
    let mut found: Vec<Placement> =
        found.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
    found.sort_by_cached_key(|it| {
        let left = it.objects.as_ref().map_or(u64::MAX, |all| all.iter().map(|it| it.count).sum());
        (Reverse(it.survives), left, it.cells.population(), it.catalyst.clone(), it.cells.cells())
    });
    Ok(found)
}

/// Every place at which the reaction comes near the pose.
fn spots(scene: &Scene, pose: &Pose) -> FxHashSet<Cell> {
    let cells = pose.first.cells.cells();
    scene.visits.keys().flat_map(|&visited| cells.iter().map(move |&cell| visited - cell)).collect()
}

/// A trial looks only now and then. This goes over one that seemed to work, a generation at a time.
fn lasts(analyst: &mut Analyst, scene: &Scene, pose: &mut Pose, at: Cell) -> Result<bool, Halt> {
    let [first, last] = scene.contact(pose, at).unwrap_or_default();
    let Some(mut trial) = Trial::begin(analyst, scene, pose, at, first)? else { return Ok(false) };
    let mut board = scene.history[(trial.age / STRIDE) as usize].clone();
    while trial.age <= last + 1 && !trial.has_acted(analyst, pose, &board)? {
        trial.advance(analyst, 1)?;
        board = analyst.advanced(&board, 1)?;
    }
    let mut whole_for = 0;
    for _ in 0..LOOKS * STRIDE + WHOLE_FOR {
        whole_for = if trial.is_whole(analyst, pose)? { whole_for + 1 } else { 0 };
        if whole_for > WHOLE_FOR {
            return Ok(true);
        }
        trial.advance(analyst, 1)?;
    }
    Ok(false)
}

fn outcome(
    analyst: &mut Analyst,
    counter: &mut AshCounter,
    scene: &Scene,
    pose: &mut Pose,
    at: Cell,
    name: &str,
) -> Result<Option<Placement>, Halt> {
    let Some(mut trial) = Trial::begin(analyst, scene, pose, at, 0)? else { return Ok(None) };
    let mut tally = Tally::default();
    let ash = if_known(counter.count(&trial.world, LIMIT, &mut tally, 0))?;
    trial.advance(analyst, ash.as_ref().map_or(0, |it| it.lifespan))?;
    Ok(Some(Placement {
        catalyst: name.into(),
        cells: pose.first.cells.moved(at),
        survives: ash.is_some() && trial.recovers(analyst, pose)?,
        objects: ash.map(|_| tally.commonest_first()),
    }))
}

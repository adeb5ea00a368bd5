//! Ash: objects on an endless board that each repeat, and that will never meet.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::Analyst;
use crate::analysis::limits::MOST_TRACED;
use crate::analysis::objects::cycle::{Cycle, common_period};
use crate::analysis::objects::find::{COMMON_PERIOD, find_objects};
use crate::analysis::objects::orbit::{Course, Object};
use crate::analysis::objects::physics::Physics;
use crate::base::geom::{Cell, Coord};
use crate::engine::Halt;
use crate::model::pattern::Pattern;
use crate::model::topology::Topology;
use crate::model::world::World;

/// One unit of work tells whether this many pairs of objects will meet.
const PAIRS_PER_UNIT: u64 = 4;

pub struct Ash {
    pub objects: Vec<Object>,
    topology: Topology,
    generation: u64,
    /// When, counted from `generation`, objects of different velocities passed close to each other.
    near_misses: Vec<Range<i128>>,
}

/// `cells` as objects, if that is all that they are. It looks `longest` generations ahead at most.
pub fn as_objects(
    analyst: &mut Analyst,
    cells: &Pattern,
    physics: &Physics,
    longest: u64,
) -> Result<Option<Vec<Object>>, Halt> {
    analyst.guessing(|analyst| only_objects(analyst, cells, physics, longest))
}

fn only_objects(
    analyst: &mut Analyst,
    cells: &Pattern,
    physics: &Physics,
    longest: u64,
) -> Result<Option<Vec<Object>>, Halt> {
    let longest = longest.min(affordable(cells, physics));
    let mut horizon = COMMON_PERIOD;
    while horizon <= longest {
        let found = find_objects(analyst, &cells.cells(), physics, horizon)?;
        let objects = found.others.is_empty().then_some(found.objects);
        // Objects of one velocity stay side by side, so they must have been watched for their common period,
        // in which each phase of one meets each phase of another that it ever will.
        horizon = match objects.as_deref().map(longest_convoy_period) {
            Some(period) if period <= horizon => return Ok(objects),
            Some(period) => period,
            None => horizon * 4,
        };
    }
    Ok(None)
}

/// A slower and more thorough try at seeing `world` as ash. Only neighbours are watched through
/// every pairing of phases, and objects that meet may prove to be parts of a larger one.
pub fn intricate_ash(
    analyst: &mut Analyst,
    world: &World,
    longest: u64,
) -> Result<Option<Ash>, Halt> {
    let physics = Physics::of(world);
    let longest = longest.min(affordable(&world.cells, &physics));
    let mut horizon = 4 * COMMON_PERIOD;
    while horizon <= longest {
        let found = find_objects(analyst, &world.cells.cells(), &physics, horizon)?;
        let further = if horizon < longest { longest.min(horizon * 4) } else { u64::MAX };
        if !found.others.is_empty() {
            horizon = further;
        } else if let Some(meeting) = first_meeting(analyst, &found.objects, world.topology)? {
            horizon = further.max(meeting);
        } else if let period = longest_shared_period(&found.objects, world.topology)
            && period > horizon
        {
            horizon = period;
        } else {
            return ash_of(analyst, Some(found.objects), world);
        }
    }
    Ok(None)
}

/// How soon a spaceship may come close to something that does not travel with it.
fn first_meeting(
    analyst: &mut Analyst,
    objects: &[Object],
    topology: Topology,
) -> Result<Option<u64>, Halt> {
    let mut meetings = Vec::new();
    for ship in objects.iter().filter(|object| object.orbit.cycle.moves()) {
        analyst.control.check()?;
        analyst.budget.spend(objects.len() as u64 / PAIRS_PER_UNIT)?;
        let passes =
            objects.iter().filter_map(|other| closeness(ship.course(), other.course(), topology));
        meetings.extend(passes.filter(|close| close.end > 0).map(|close| close.start).min());
    }
    Ok(meetings.into_iter().min().map(|start| start.clamp(0, u64::MAX.into()) as u64))
}

/// Makes `objects` into ash. It is `None` if `objects` is, or if they may yet meet each other or a wall.
pub fn ash_of(
    analyst: &mut Analyst,
    objects: Option<Vec<Object>>,
    world: &World,
) -> Result<Option<Ash>, Halt> {
    let Some(mut objects) = objects else { return Ok(None) };
    let World { topology, generation, .. } = *world;
    if !objects.iter().all(|object| stays_or_leaves(object.orbit.cycle, topology)) {
        return Ok(None);
    }
    objects.sort_by_key(|object| !object.orbit.cycle.moves());
    let mut near_misses = Vec::new();
    for (index, ship) in objects.iter().enumerate().take_while(|(_, it)| it.orbit.cycle.moves()) {
        analyst.control.check()?;
        analyst.budget.spend((objects.len() - index) as u64 / PAIRS_PER_UNIT)?;
        for close in objects[index + 1..]
            .iter()
            .filter_map(|other| closeness(ship.course(), other.course(), topology))
        {
            if close.end > 0 {
                return Ok(None);
            }
            near_misses.push(close);
        }
    }
    near_misses.sort_unstable_by_key(|close| close.start);
    Ok(Some(Ash { objects, topology, generation, near_misses }))
}

/// Whether an object stays put or travels away for ever. A ship does neither if it is heading for a strip's
/// wall, or only goes round a tube.
fn stays_or_leaves(cycle: Cycle, topology: Topology) -> bool {
    let (along, across) = match topology.sides() {
        [None, None] => return true,
        [None, _] => (cycle.shift.x, cycle.shift.y),
        _ => (cycle.shift.y, cycle.shift.x),
    };
    across == 0 || (along != 0 && topology.has_seams())
}

/// How many generations of `cells` can be looked through for objects.
fn affordable(cells: &Pattern, physics: &Physics) -> u64 {
    if !physics.has_objects() {
        return 0;
    }
    (u128::from(MOST_TRACED) / cells.population().max(1)) as u64
}

/// The longest common period of objects that have one velocity and come next to the same place.
///
/// A place sees only the objects that come next to it. If it has been watched for their common
/// period and they have not disturbed each other there, they never will.
fn longest_shared_period(objects: &[Object], topology: Topology) -> u64 {
    let mut periods: FxHashMap<((Cell, u64), Cell), u64> = FxHashMap::default();
    for object in objects.iter().filter(|object| object.orbit.cycle.period > 1) {
        let cycle = object.orbit.cycle;
        // Places are measured in a frame that moves with the object, so objects of one velocity share them.
        let carried = |time| object.cells_after(time).map(move |cell| cell - cycle.travel(time));
        let visited: FxHashSet<Cell> = (0..cycle.period.into()).flat_map(carried).collect();
        for place in visited.into_iter().flat_map(|cell| cell.neighbours().chain([cell])) {
            let place = topology.locate(place).unwrap_or(place);
            let period = periods.entry((cycle.velocity(), place)).or_insert(1);
            *period = common_period([*period, cycle.period]);
        }
    }
    periods.into_values().max().unwrap_or(1)
}

fn longest_convoy_period(objects: &[Object]) -> u64 {
    let mut periods: FxHashMap<(Cell, u64), u64> = FxHashMap::default();
    for cycle in objects.iter().map(|object| object.orbit.cycle) {
        let period = periods.entry(cycle.velocity()).or_insert(1);
        *period = common_period([*period, cycle.period]);
    }
    periods.into_values().max().unwrap_or(1)
}

/// Cells up to two apart share a neighbour, and one more allows for the rounding of an object's travel.
pub const REACH: Coord = 3;

/// When two objects of different velocities may be near enough to share a neighbour.
pub fn closeness(a: Course, b: Course, topology: Topology) -> Option<Range<i128>> {
    const ALWAYS: Range<i128> = i128::MIN..i128::MAX;
    let (ours, theirs) = (a.cycle, b.cycle);
    let time = i128::from(ours.period * theirs.period);
    let drift =
        Some(ours.travel(time) - theirs.travel(time)).filter(|&by| by != Cell::default())?;
    // `a` is near `b` along one axis while it has drifted by a distance in `near`.
    let while_near = |near: Range<Coord>, drift: Coord| match drift {
        0 => near.contains(&0).then_some(ALWAYS),
        _ => {
            let ends = [near.start, near.end].map(|distance| distance * time / drift);
            Some(ends[0].min(ends[1]) - 1..ends[0].max(ends[1]) + 1)
        }
    };
    let (a, b) = (a.envelope, b.envelope.grown(REACH));
    // On a tube, only the distance along it is trusted to keep them apart.
    let [across, down] = topology.sides().map(|side| side.is_some() && topology.has_seams());
    let across =
        if across { ALWAYS } else { while_near(b.x - a.right()..b.right() - a.x, drift.x)? };
    let down = if down { ALWAYS } else { while_near(b.y - a.bottom()..b.bottom() - a.y, drift.y)? };
    Some(across.start.max(down.start)..across.end.min(down.end)).filter(|both| !both.is_empty())
}

impl Ash {
    /// The cells at any generation, had these objects always been there and alone.
    pub fn at(&self, generation: u64) -> Pattern {
        let since = i128::from(generation) - i128::from(self.generation);
        let cells = self.objects.iter().flat_map(|object| object.cells_after(since));
        cells.map(|cell| self.topology.locate(cell).unwrap_or(cell)).collect()
    }

    /// The first generation after `generation` in which one object may have disturbed another.
    pub fn next_near_miss(&self, generation: u64) -> Option<u64> {
        let since = i128::from(generation) - i128::from(self.generation);
        let near_miss = self.near_misses.iter().find(|close| close.end > since)?;
        u64::try_from(i128::from(self.generation) + near_miss.start.max(since) + 1).ok()
    }

    /// The cycle of the whole, or if spaceships are leaving, of what they leave behind.
    pub fn cycle(&self) -> Cycle {
        let cycles = || self.objects.iter().map(|object| object.orbit.cycle);
        let only_ships = cycles().all(Cycle::moves);
        let counted = cycles().filter(|cycle| only_ships || !cycle.moves());
        let period = common_period(counted.map(|cycle| cycle.period));
        let leader = cycles().next().filter(|_| !self.scatters());
        Cycle { period, shift: leader.unwrap_or(Cycle::STILL).travel(period.into()) }
    }

    /// Whether its objects are drawing apart.
    pub fn scatters(&self) -> bool {
        let velocity = |object: &Object| object.orbit.cycle.velocity();
        self.objects.windows(2).any(|pair| velocity(&pair[0]) != velocity(&pair[1]))
    }
}

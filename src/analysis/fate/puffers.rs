//! What makes a pattern grow: an engine that moves, and what that leaves or sends out.

use super::growth::Trend;
use crate::analysis::Analyst;
use crate::analysis::objects::cycle::{Cycle, common_period};
use crate::analysis::objects::find::{COMMON_PERIOD, Found, find_objects};
use crate::analysis::objects::orbit::Object;
use crate::analysis::objects::physics::Physics;
use crate::analysis::objects::tally::{Count, counts_of};
use crate::base::geom::{Area, Cell};
use crate::engine::Halt;
use crate::model::pattern::Pattern;
use crate::model::world::World;

/// The generations for which objects are watched. It is enough to recognise a pentadecathlon, of period 15,
/// among what is left behind.
const HORIZON: u64 = 4 * COMMON_PERIOD;
/// A larger pattern is not looked through for its engine.
const MOST_CELLS: u128 = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GrowthKind {
    Puffer,
    /// It leaves nothing but spaceships.
    Rake,
    /// Its population grows as the square of the time.
    Breeder,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Growth {
    pub kind: Option<GrowthKind>,
    /// The period and the shift of the *engine*, the moving part that causes the growth. Of several engines,
    /// it is the one that has gone furthest.
    pub engine: Option<Cycle>,
    /// What a rake sends out in one period.
    pub emits: Option<Vec<Count>>,
}

/// What makes a pattern grow, without the direction in which it happens to go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grower {
    Gun {
        period: u64,
    },
    /// With its engine's cycle, if that was found.
    Moving(GrowthKind, Option<Cycle>),
    /// Nearly every soup of Life that grows does so by one of these two.
    BlockLayingSwitchEngine,
    GliderProducingSwitchEngine,
    Unknown,
}

impl Growth {
    /// The kind of growth in terms that hold under any rule, so Life's switch engines are not named.
    pub fn grower(&self) -> Grower {
        self.kind.map_or(Grower::Unknown, |kind| {
            Grower::Moving(kind, self.engine.map(Cycle::undirected))
        })
    }

    pub fn named_grower(&self, physics: &Physics) -> Grower {
        let engine = self.engine.filter(|_| physics.is_life()).map(Cycle::undirected);
        match engine.map(|it| (it.period, it.shift.x, it.shift.y)) {
            Some((288, 24, 24)) => Grower::BlockLayingSwitchEngine,
            Some((384, 32, 32)) => Grower::GliderProducingSwitchEngine,
            _ => self.grower(),
        }
    }
}

/// How many more of each kind there are in `later`, of those that `is_counted`.
fn gained(first: &[Object], later: &[Object], is_counted: fn(Cycle) -> bool) -> Vec<Count> {
    let [first, later] =
        [first, later].map(|all| counts_of(all.iter().filter(|it| is_counted(it.orbit.cycle))));
    let before = |new: &Count| {
        first.iter().find(|old| old.apgcode == new.apgcode).map_or(0, |old| old.count)
    };
    let gains = later
        .iter()
        .map(|new| Count { count: new.count.saturating_sub(before(new)), ..new.clone() });
    gains.filter(|gain| gain.count > 0).collect()
}

pub fn pick_apart(analyst: &mut Analyst, world: &World) -> Result<Option<Found>, Halt> {
    let physics = Physics::of(world);
    let is_possible = physics.has_objects() && world.cells.population() <= MOST_CELLS;
    is_possible.then(|| find_objects(analyst, &world.cells.cells(), &physics, HORIZON)).transpose()
}

/// The spaceships that a gun, which has been firing for a while, sends out in one period.
pub fn ships_fired(
    analyst: &mut Analyst,
    gun: &World,
    period: u64,
) -> Result<Option<Vec<Count>>, Halt> {
    let later = analyst.advanced(gun, period)?;
    let both = pick_apart(analyst, gun)?.zip(pick_apart(analyst, &later)?);
    Ok(both.map(|(first, later)| gained(&first.objects, &later.objects, Cycle::moves)))
}

/// Finds what makes `world` grow. Its population follows `trend`, and it began near the cell `origin`.
pub fn growth_of(
    analyst: &mut Analyst,
    world: &World,
    trend: &Trend,
    origin: Cell,
) -> Result<Growth, Halt> {
    let breeder = trend.is_curved().then_some(GrowthKind::Breeder);
    let unknown = Growth { kind: breeder, ..Growth::default() };
    // An engine that flips over has twice the period of its population.
    let lap = common_period([2 * trend.generations(), COMMON_PERIOD]);
    let later = analyst.advanced(world, lap)?;
    let Some((first, second)) = pick_apart(analyst, world)?.zip(pick_apart(analyst, &later)?)
    else {
        return Ok(unknown);
    };

    // The engine is among the cells that belong to no object. Its foremost cell shows how far it goes.
    let along = |way: Cell, cell: Cell| way.x * (cell.x - origin.x) + way.y * (cell.y - origin.y);
    let core = first.others.concat();
    let Some(front) = core.iter().max_by_key(|&&cell| (along(cell - origin, cell), cell)) else {
        return Ok(unknown);
    };
    let way = *front - origin;
    let foremost =
        |cells: &[Cell]| cells.iter().copied().max_by_key(|&cell| (along(way, cell), cell));
    let Some((from, to)) = foremost(&core).zip(foremost(&second.others.concat())) else {
        return Ok(unknown);
    };
    let whole = Cycle { period: lap, shift: to - from };
    // The engine may be stretching a *wick*, a repeating line whose far end, the *fencepost*, stays behind
    // and has a period of its own. So the front half of the cells is taken as the engine.
    let (core, fencepost): (Vec<_>, Vec<_>) =
        core.into_iter().partition(|&cell| 2 * along(way, cell) >= along(way, from));
    let core = Pattern::from_iter(core);
    let engine = core.intersection(&later.cells.moved(-whole.shift));
    if !whole.moves() || !core.within(Area::new(from, 1, 1).grown(16)).without(&engine).is_empty() {
        return Ok(unknown);
    }

    let laid = gained(&first.objects, &second.objects, |cycle| !cycle.moves());
    let mut sent = gained(&first.objects, &second.objects, Cycle::moves);
    let (mut returns, mut next, beat) = (Vec::new(), world.clone(), whole.velocity().1);
    for period in
        (1..lap / beat).map(|beats| beats * beat).filter(|&period| lap.is_multiple_of(period))
    {
        next = analyst.advanced(&next, world.generation + period - next.generation)?;
        let shift = whole.travel(period.into());
        if engine.moved(shift).without(&next.cells).is_empty() {
            returns.push(Cycle { period, shift });
        }
    }
    // The front may repeat sooner than its trail does, so a period counts only if each one leaves the same
    // whole number of objects. A breeder's trail never repeats, so a breeder has its front's period.
    let is_even = |cycle: &Cycle| {
        laid.iter().chain(&sent).all(|it| it.count.is_multiple_of(lap / cycle.period))
            && (fencepost.is_empty() || cycle.period.is_multiple_of(trend.generations()))
    };
    let cycle = returns.into_iter().find(|it| breeder.is_some() || is_even(it)).unwrap_or(whole);
    sent.iter_mut().for_each(|ships| ships.count /= lap / cycle.period);
    let is_rake = breeder.is_none() && laid.is_empty() && !sent.is_empty();
    let growth = breeder.unwrap_or(if is_rake { GrowthKind::Rake } else { GrowthKind::Puffer });
    Ok(Growth { kind: Some(growth), engine: Some(cycle), emits: is_rake.then_some(sent) })
}

/// The objects of a growing world, but for those that its engine makes again and again.
pub fn debris(analyst: &mut Analyst, engine: Cycle, world: &World) -> Result<Vec<Object>, Halt> {
    let later = analyst.advanced(world, engine.period)?.cells;
    // A soup with symmetry has an engine that goes each way.
    let shifts: Vec<_> =
        Physics::of(world).symmetries().iter().map(|it| it.cell(engine.shift)).collect();
    let comes_again = |object: &Object| {
        shifts.iter().any(|&shift| object.cells_now().all(|cell| later.is_alive(cell + shift)))
    };
    let found = pick_apart(analyst, world)?.map(|found| found.objects).unwrap_or_default();
    Ok(found.into_iter().filter(|object| !comes_again(object)).collect())
}

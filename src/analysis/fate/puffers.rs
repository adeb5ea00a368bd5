//! What makes a pattern grow: an engine that moves, and what that leaves or sends out.

use super::growth::Trend;
use crate::analysis::Analyst;
use crate::analysis::census::{Count, counts_of};
use crate::analysis::objects::cycle::{Cycle, common_period};
use crate::analysis::objects::find::{COMMON_PERIOD, Found};
use crate::analysis::objects::orbit::Object;
use crate::analysis::objects::physics::Physics;
use crate::base::geom::{Area, Cell};
use crate::engine::Halt;
use crate::model::pattern::Pattern;
use crate::model::world::World;

/// Long enough to know a pentadecathlon for part of what is left behind.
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
    /// How its engine comes back. Of several, it is the one that has gone furthest.
    pub engine: Option<Cycle>,
    /// What a rake sends out in one period.
    pub emits: Option<Vec<Count>>,
}

impl Growth {
    /// `rake of period 20, speed c/2 orthogonal`.
    pub fn in_words(&self) -> Option<String> {
        let kind = format!("{:?}", self.kind?).to_lowercase();
        let engine = self
            .engine
            .and_then(|it| Some(format!(" of period {}, speed {}", it.period, it.speed()?)));
        Some(kind + &engine.unwrap_or_default())
    }

    /// Nearly every soup of Life that grows does so by one of two engines.
    pub fn name(&self, physics: &Physics) -> Option<&'static str> {
        let engine = self
            .engine
            .filter(|it| physics.is_life() && it.speed().as_deref() == Some("c/12 diagonal"))?;
        let known = [(288, "block-laying switch engine"), (384, "glider-producing switch engine")];
        known.into_iter().find(|(period, _)| *period == engine.period).map(|(_, name)| name)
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

impl Analyst {
    pub fn pick_apart(&mut self, world: &World) -> Result<Option<Found>, Halt> {
        let physics = Physics::of(world);
        let is_possible = physics.has_objects() && world.cells.population() <= MOST_CELLS;
        is_possible.then(|| self.find_objects(&world.cells.cells(), &physics, HORIZON)).transpose()
    }

    /// The spaceships that a gun, which has been firing for a while, sends out in one period.
    pub fn fired(&mut self, gun: &World, period: u64) -> Result<Option<Vec<Count>>, Halt> {
        let later = self.advanced(gun, period)?;
        let both = self.pick_apart(gun)?.zip(self.pick_apart(&later)?);
        Ok(both.map(|(first, later)| gained(&first.objects, &later.objects, Cycle::moves)))
    }

    /// `world` follows `trend`, and grew from round `origin`.
    pub fn growth_of(
        &mut self,
        world: &World,
        trend: &Trend,
        origin: Cell,
    ) -> Result<Growth, Halt> {
        let breeder = trend.is_curved().then_some(GrowthKind::Breeder);
        let unknown = Growth { kind: breeder, ..Growth::default() };
        // An engine that flips over has twice the period of its population.
        let lap = common_period([2 * trend.generations(), COMMON_PERIOD]);
        let later = self.advanced(world, lap)?;
        let Some((first, second)) = self.pick_apart(world)?.zip(self.pick_apart(&later)?) else {
            return Ok(unknown);
        };

        // The engine is what is no object. Its foremost cell shows how far it goes.
        let along =
            |way: Cell, cell: Cell| way.x * (cell.x - origin.x) + way.y * (cell.y - origin.y);
        let core = first.others.concat();
        let Some(front) = core.iter().max_by_key(|&&cell| (along(cell - origin, cell), cell))
        else {
            return Ok(unknown);
        };
        let way = *front - origin;
        let foremost =
            |cells: &[Cell]| cells.iter().copied().max_by_key(|&cell| (along(way, cell), cell));
        let Some((from, to)) = foremost(&core).zip(foremost(&second.others.concat())) else {
            return Ok(unknown);
        };
        let whole = Cycle { period: lap, shift: to - from };
        let core = Pattern::from_iter(core);
        let engine = core.intersection(&later.cells.moved(-whole.shift));
        if !whole.moves()
            || !core.within(Area::new(from, 1, 1).grown(16)).without(&engine).is_empty()
        {
            return Ok(unknown);
        }

        let laid = gained(&first.objects, &second.objects, |cycle| !cycle.moves());
        let mut sent = gained(&first.objects, &second.objects, Cycle::moves);
        let (mut returns, mut next, beat) = (Vec::new(), world.clone(), whole.velocity().1);
        for period in
            (1..lap / beat).map(|beats| beats * beat).filter(|&period| lap.is_multiple_of(period))
        {
            next = self.advanced(&next, world.generation + period - next.generation)?;
            let shift = whole.travel(period.into());
            if engine.moved(shift).without(&next.cells).is_empty() {
                returns.push(Cycle { period, shift });
            }
        }
        // The front may repeat sooner than what it leaves, which a period must share evenly.
        // What a breeder leaves never repeats, so it has its front's period.
        let is_even = |cycle: &Cycle| {
            laid.iter().chain(&sent).all(|it| it.count.is_multiple_of(lap / cycle.period))
        };
        let cycle =
            returns.into_iter().find(|it| breeder.is_some() || is_even(it)).unwrap_or(whole);
        sent.iter_mut().for_each(|ships| ships.count /= lap / cycle.period);
        let is_rake = breeder.is_none() && laid.is_empty() && !sent.is_empty();
        let growth = breeder.unwrap_or(if is_rake { GrowthKind::Rake } else { GrowthKind::Puffer });
        Ok(Growth { kind: Some(growth), engine: Some(cycle), emits: is_rake.then_some(sent) })
    }

    /// The objects of a growing world, but for those that its engine makes again and again.
    pub fn debris(&mut self, engine: Cycle, world: &World) -> Result<Vec<Object>, Halt> {
        let later = self.advanced(world, engine.period)?.cells;
        // A soup with symmetry has an engine that goes each way.
        let shifts: Vec<_> =
            Physics::of(world).symmetries().iter().map(|it| it.cell(engine.shift)).collect();
        let comes_again = |object: &Object| {
            shifts
                .iter()
                .any(|&shift| object.cells_after(0).all(|cell| later.is_alive(cell + shift)))
        };
        let found = self.pick_apart(world)?.map(|found| found.objects).unwrap_or_default();
        Ok(found.into_iter().filter(|object| !comes_again(object)).collect())
    }
}

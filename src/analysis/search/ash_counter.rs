//! Counting what many small patterns leave, such as soups and collisions, each in the quickest way.

use super::sieve::Sieve;
use crate::analysis::budget::SEARCH_WORK;
use crate::analysis::census::Tally;
use crate::analysis::fate::prove::Fate;
use crate::analysis::fate::settling::within_limit;
use crate::analysis::objects::physics::Physics;
use crate::analysis::{Analyst, Unsettled};
use crate::base::control::Control;
use crate::base::geom::Size;
use crate::engine::{Halt, Resources};
use crate::model::rule::Rule;
use crate::model::world::World;

/// A soup's engine holds this much. It stays quick by staying near the size of the caches.
const SOUP_MEMORY: usize = 16 << 20;
/// What an analyst remembers of other soups saves it work, and which those were depends on the
/// threads. So a soup that needs more than this is judged afresh by one that remembers nothing.
pub const FIRST_TRY_WORK: u64 = SEARCH_WORK / 8;

/// An analyst for soups. An old one is nearly always still chaotic, so watching it closely can wait.
pub fn quick_analyst(search_work: u64, resources: Resources, control: &Control) -> Analyst {
    let resources = Resources { memory: SOUP_MEMORY, ..resources };
    Analyst {
        first_watch: 1 << 15,
        is_thorough: false,
        search_work,
        ..Analyst::new(resources, &control.without_progress())
    }
}

pub struct CountedAsh {
    pub population: u128,
    /// It had settled by then.
    pub lifespan: u64,
}

/// Each thread has its own. It tries the sieve, then a short search, and then a full one.
pub struct AshCounter {
    analyst: Analyst,
    sieve: Sieve,
    resources: Resources,
    /// What a pattern may take when the first try is not enough.
    pub most_work: u64,
}

impl AshCounter {
    pub fn new(rule: Rule, resources: Resources, control: &Control) -> Self {
        let analyst = quick_analyst(FIRST_TRY_WORK, resources, control);
        Self { analyst, sieve: Sieve::new(rule, resources.simd), resources, most_work: SEARCH_WORK }
    }

    fn fresh(&self) -> Analyst {
        quick_analyst(self.most_work, self.resources, &self.analyst.control)
    }

    pub fn count(
        &mut self,
        world: &World,
        limit: u64,
        tally: &mut Tally,
        index: u64,
    ) -> Result<Result<CountedAsh, Unsettled>, Halt> {
        if self.most_work < FIRST_TRY_WORK {
            return self.fresh().count_soup(world, limit, tally, index);
        }
        let area = world.cells.bounds().unwrap_or(Size::square(1).area());
        if let Some((ash, lifespan)) =
            self.sieve.ash(&mut self.analyst, &world.cells, area, limit)?
        {
            return Ok(Ok(CountedAsh { population: tally.add_ash(&ash, index), lifespan }));
        }
        match self.analyst.count_soup(world, limit, tally, index)? {
            Err(Unsettled::TooMuchWork(_)) => self.fresh().count_soup(world, limit, tally, index),
            outcome => Ok(outcome),
        }
    }

    pub fn lifespan(&self, world: &World, limit: u64) -> Result<u64, Halt> {
        Ok(self.fresh().settle(world, limit)?.map_or(0, |settling| settling.world.generation))
    }

    /// Counts what a soup that grows has besides its engine, and says what that is if it can.
    pub fn count_growing(
        &self,
        soup: &World,
        limit: u64,
        tally: &mut Tally,
        index: u64,
    ) -> Result<Option<String>, Halt> {
        let mut analyst = self.fresh();
        let Fate::Growing(world, trend) = analyst.fate_of(soup, limit)? else { return Ok(None) };
        let told = analyst.spending(SEARCH_WORK, |analyst| {
            if let Some(period) = analyst.gun_period(&world, &trend)? {
                return Ok(Ok(Some(format!("gun of period {period}"))));
            }
            let growth = analyst.growth_of(&world, &trend, Default::default())?;
            if let Some(engine) = growth.engine {
                tally.add_ash(&analyst.debris(engine, &world)?, index);
            }
            Ok(Ok(growth.name(&Physics::of(&world)).map(String::from).or(growth.in_words())))
        })?;
        Ok(told.unwrap_or(None))
    }
}

impl Analyst {
    pub fn count_soup(
        &mut self,
        soup: &World,
        limit: u64,
        tally: &mut Tally,
        index: u64,
    ) -> Result<Result<CountedAsh, Unsettled>, Halt> {
        let (steady, proof) = match self.fate_of(soup, limit)?.steady() {
            Ok(found) => found,
            Err(why) => return Ok(Err(why)),
        };
        if steady.generation > limit {
            let settling = self.onset(std::slice::from_ref(soup), &steady, &proof, limit)?;
            if let Err(why) = settling.and_then(|settling| within_limit(settling, soup, limit)) {
                return Ok(Err(why));
            }
        }
        let work = self.work_after(soup, limit);
        let counted = self.spending(work, |it| it.count(&steady, &proof, tally, index))?;
        Ok(counted.map(|()| CountedAsh {
            population: steady.cells.population(),
            lifespan: steady.generation,
        }))
    }
}

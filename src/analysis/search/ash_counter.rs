//! Counting what many small patterns leave, such as soups and collisions, each in the quickest way.

use super::sieve::Sieve;
use crate::analysis::analyst::if_known;
use crate::analysis::census::objects_in;
use crate::analysis::fate::growth::gun_period;
use crate::analysis::fate::prove::{Fate, fate_of, steady_world};
use crate::analysis::fate::puffers::{Grower, debris, growth_of};
use crate::analysis::fate::settling::{onset, settle, within_limit};
use crate::analysis::limits::SEARCH_WORK;
use crate::analysis::objects::physics::Physics;
use crate::analysis::objects::tally::Tally;
use crate::analysis::{Analyst, NoAnswer, Unsettled};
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
    /// A generation by which it had settled. It may have done so somewhat earlier.
    pub lifespan: u64,
    /// Whether that is at most a few looks of the sieve too late. A search overshoots more as a soup gets older.
    pub is_close: bool,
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
    ) -> Result<CountedAsh, NoAnswer> {
        if self.most_work < FIRST_TRY_WORK {
            return count_soup(&mut self.fresh(), world, limit, tally, index);
        }
        let area = world.cells.bounds().unwrap_or(Size::square(1).area());
        if let Some((ash, lifespan)) =
            self.sieve.ash(&mut self.analyst, &world.cells, area, limit)?
        {
            return Ok(CountedAsh {
                population: tally.add_ash(&ash, index),
                lifespan,
                is_close: true,
            });
        }
        match count_soup(&mut self.analyst, world, limit, tally, index) {
            Err(NoAnswer::Unsettled(Unsettled::TooMuchWork(_))) => {
                count_soup(&mut self.fresh(), world, limit, tally, index)
            }
            outcome => outcome,
        }
    }

    pub fn lifespan(&self, world: &World, limit: u64) -> Result<u64, Halt> {
        Ok(if_known(settle(&mut self.fresh(), world, limit))?
            .map_or(0, |settling| settling.world.generation))
    }

    /// Counts what a soup that grows has besides its engine, and says what that is if it can.
    pub fn count_growing(
        &self,
        soup: &World,
        limit: u64,
        tally: &mut Tally,
        index: u64,
    ) -> Result<Grower, Halt> {
        let mut analyst = self.fresh();
        let Some(Fate::Growing(world, trend)) = if_known(fate_of(&mut analyst, soup, limit))?
        else {
            return Ok(Grower::Unknown);
        };
        let grower = analyst.if_affordable(SEARCH_WORK, |analyst| {
            if let Some(period) = gun_period(analyst, &world, &trend)? {
                return Ok(Some(Grower::Gun { period }));
            }
            let growth = growth_of(analyst, &world, &trend, Default::default())?;
            if let Some(engine) = growth.engine {
                tally.add_ash(&debris(analyst, engine, &world)?, index);
            }
            Ok(Some(growth.named_grower(&Physics::of(&world))))
        })?;
        Ok(grower.unwrap_or(Grower::Unknown))
    }
}

pub fn count_soup(
    analyst: &mut Analyst,
    soup: &World,
    limit: u64,
    tally: &mut Tally,
    index: u64,
) -> Result<CountedAsh, NoAnswer> {
    let (steady, proof) = steady_world(analyst, soup, limit)?;
    if steady.generation > limit {
        within_limit(
            onset(analyst, std::slice::from_ref(soup), &steady, &proof, limit)?,
            soup,
            limit,
        )?;
    }
    let work = analyst.work_after(soup, limit);
    tally.add_found(&analyst.spending(work, |it| objects_in(it, &steady, &proof))?, index);
    Ok(CountedAsh {
        population: steady.cells.population(),
        lifespan: steady.generation,
        is_close: false,
    })
}

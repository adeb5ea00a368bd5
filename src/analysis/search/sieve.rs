//! The quick way with a soup, for the ash that nearly all of them leave: still lifes, oscillators
//! of period 2, and the common spaceships.
//!
//! The soup runs on tiles. A ship that is far from everything is taken out and flies by arithmetic,
//! and is put back if anything could reach it before the next look. Once every tile is asleep, what
//! they hold has period 2. If no ship is heading for any of it, that proves that the soup has settled.
//!
//! Such ash is the same objects, with the same population, at every fourth generation. So it does
//! not matter that `fate_of` would have stopped at another. All else is left to that.

use rustc_hash::FxHashMap;

use crate::analysis::Analyst;
use crate::analysis::fate::ash::closeness;
use crate::analysis::fate::prove::stride_at;
use crate::analysis::objects::cycle::Cycle;
use crate::analysis::objects::find::{COMMON_PERIOD, find_objects};
use crate::analysis::objects::orbit::{Course, Object};
use crate::analysis::objects::physics::Physics;
use crate::base::geom::{Area, Cell, Coord};
use crate::engine::Halt;
use crate::engine::dish::{Clump, Dish, Spot};
use crate::engine::simd::Simd;
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::topology::Topology;

/// The generations between looks: a multiple of [`COMMON_PERIOD`].
const STRIDE: u64 = 32;
/// In a stride nothing spreads by more than a cell a generation, and cells three apart share no
/// neighbour. One more is for the rounding of a ship's travel.
const CLEARANCE: Coord = STRIDE as Coord + 3;
/// Ships that are nearer than this could endanger each other, so they leave together or not at all.
const FLOCK_GAP: Coord = CLEARANCE + STRIDE as Coord / 4 + 2;
/// A soup is given up after this many steps of a tile, which also bounds the memory.
const MOST_WORK: u64 = 1 << 19;
/// A larger soup would use that up, or leave something rare.
const LONGEST_SIDE: Coord = 256;
/// Ash with a pulsar in it never sleeps, but has the same population after this many generations.
const ROUND: u64 = 12 * STRIDE;
/// What is remembered is forgotten when it has this many cells.
const MOST_KNOWN_CELLS: usize = 1 << 17;

pub struct Sieve {
    /// Every look is at an even generation, so this serves for all of them.
    physics: Physics,
    simd: Simd,
    /// The objects in each cluster that has been met, or `None` if it is not all common ones.
    /// Places are counted from the cluster's first cell.
    known: FxHashMap<Box<[Spot]>, Option<Vec<Object>>>,
    known_cells: usize,
}

/// A soup under way.
struct SoupRun {
    dish: Dish,
    generation: u64,
    /// The ships that are out of the dish, where they are now.
    ships: Vec<Object>,
    /// What the dish holds, and what it held at the look before.
    clumps: Vec<Clump>,
    earlier: Vec<Clump>,
}

impl Sieve {
    pub fn new(rule: Rule, simd: Simd) -> Self {
        Self { physics: Physics::of_rule(rule), simd, known: FxHashMap::default(), known_cells: 0 }
    }

    /// The objects that a search of `limit` generations would find, but not their places, and a
    /// generation by which they are all there. `None` if that search is needed after all.
    /// The cells lie in `area`.
    pub fn ash(
        &mut self,
        analyst: &mut Analyst,
        soup: &Pattern,
        area: Area,
        limit: u64,
    ) -> Result<Option<(Vec<Object>, u64)>, Halt> {
        if area.width.max(area.height) > LONGEST_SIDE {
            return Ok(None);
        }
        let mut run = SoupRun::new(Dish::new(soup, area, self.physics.rules, self.simd));
        // A search needs two looks at the ash, before it turns to other ways that may count otherwise.
        let end = limit.min(analyst.first_watch);
        let last = end.saturating_sub(STRIDE + 2 * stride_at(end));
        let mut populations = [None; 2];
        while run.generation < last && run.dish.work() < MOST_WORK {
            analyst.control.check()?;
            run.advance();
            if run.has_settled() {
                let generation = run.generation;
                return Ok(self.count(analyst, run)?.map(|objects| (objects, generation)));
            }
            if !run.recall_ships() {
                self.release_ships(analyst, &mut run)?;
            }
            if run.generation.is_multiple_of(ROUND) && !run.dish.is_asleep() {
                let population = Some(run.clumps.iter().map(|it| it.population).sum::<u32>());
                if populations == [population; 2] {
                    break;
                }
                populations = [population, populations[0]];
            }
        }
        Ok(None)
    }

    /// Takes out each flock that is only ships, which will meet no other ship.
    fn release_ships(&mut self, analyst: &mut Analyst, run: &mut SoupRun) -> Result<(), Halt> {
        for flock in run.flocks() {
            let mut cells: Vec<_> = flock.iter().flat_map(|it| run.dish.cells_of(it)).collect();
            let mut ships = Vec::new();
            self.add_objects(analyst, &mut cells, &mut ships)?;
            let staying = run.clumps.iter().filter(|clump| !flock.contains(clump));
            let is_free = |ship: &Object| {
                let mut others = ships.iter().chain(&run.ships);
                ship.orbit.cycle.moves()
                    && !is_in_danger(ship, staying.clone())
                    && !others.any(|other| may_meet(ship, other.course()))
            };
            if !ships.is_empty() && ships.iter().all(is_free) {
                flock.iter().for_each(|clump| run.dish.remove(clump));
                run.ships.append(&mut ships);
            }
        }
        Ok(())
    }

    fn count(&mut self, analyst: &mut Analyst, ash: SoupRun) -> Result<Option<Vec<Object>>, Halt> {
        let (mut objects, mut is_common) = (ash.ships, Ok(true));
        ash.dish.into_clusters(|cells| {
            if is_common == Ok(true) {
                is_common = self.add_objects(analyst, cells, &mut objects);
            }
        });
        Ok(is_common?.then_some(objects))
    }

    /// If `cells` are all common objects, adds those to `objects` and returns true.
    fn add_objects(
        &mut self,
        analyst: &mut Analyst,
        cells: &mut [Spot],
        objects: &mut Vec<Object>,
    ) -> Result<bool, Halt> {
        let first = cells.first().copied().unwrap_or_default();
        cells.iter_mut().for_each(|[x, y]| [*x, *y] = [*x - first[0], *y - first[1]]);
        let known = match self.known.get(cells) {
            Some(known) => known,
            None => self.learn(analyst, cells)?,
        };
        let placed = |it: &Object| Object { corner: it.corner + cell_at(first), ..it.clone() };
        objects.extend(known.iter().flatten().map(placed));
        Ok(known.is_some())
    }

    fn learn(
        &mut self,
        analyst: &mut Analyst,
        spots: &[Spot],
    ) -> Result<&Option<Vec<Object>>, Halt> {
        if self.known_cells > MOST_KNOWN_CELLS {
            self.known.clear();
            self.known_cells = 0;
        }
        self.known_cells += spots.len();
        let cells: Vec<_> = spots.iter().copied().map(cell_at).collect();
        let found = find_objects(analyst, &cells, &self.physics, COMMON_PERIOD)?;
        let is_common = |it: &Object| COMMON_PERIOD.is_multiple_of(it.orbit.cycle.period);
        let are_common = found.others.is_empty() && found.objects.iter().all(is_common);
        Ok(self.known.entry(spots.into()).or_insert(are_common.then_some(found.objects)))
    }
}

impl SoupRun {
    fn new(dish: Dish) -> Self {
        Self { dish, generation: 0, ships: Vec::new(), clumps: Vec::new(), earlier: Vec::new() }
    }

    fn advance(&mut self) {
        self.dish.advance(STRIDE);
        self.generation += STRIDE;
        self.ships.iter_mut().for_each(|ship| ship.corner = ship.corner + flight(ship));
        std::mem::swap(&mut self.clumps, &mut self.earlier);
        self.dish.survey(&mut self.clumps);
    }

    fn has_settled(&self) -> bool {
        let may_be_hit = |clump: &Clump| {
            // The other phase reaches a cell further at most.
            let course = Course { envelope: clump.bounds.grown(1), cycle: Cycle::STILL };
            self.ships.iter().any(|ship| may_meet(ship, course))
        };
        self.dish.is_asleep() && !self.clumps.iter().any(may_be_hit)
    }

    /// Puts back the ships that something could reach in the next stride. Tells if there were any.
    fn recall_ships(&mut self) -> bool {
        let count = self.ships.len();
        // One that is put back may be a danger to another.
        while let Some(index) = self.ships.iter().position(|it| is_in_danger(it, &self.clumps)) {
            self.dish.insert(self.ships.swap_remove(index).cells_after(0));
            self.dish.survey(&mut self.clumps);
        }
        self.ships.len() < count
    }

    /// The groups of clumps that are near only each other, and all seem to be flying.
    fn flocks(&self) -> Vec<Vec<Clump>> {
        let flies = |clump: &Clump| self.earlier.iter().any(|before| seems_to_fly(before, clump));
        let gather = |first: &Clump| {
            let (mut flock, mut next) = (vec![*first], 0);
            while let Some(zone) = flock.get(next).map(|member| member.bounds.grown(FLOCK_GAP)) {
                for clump in self.clumps.iter().filter(|it| it.bounds.overlap(zone).is_some()) {
                    if !flock.contains(clump) {
                        flock.push(Some(*clump).filter(flies)?);
                    }
                }
                next += 1;
            }
            Some(flock)
        };
        let mut flocks: Vec<Vec<Clump>> = Vec::new();
        for clump in self.clumps.iter().filter(|clump| flies(clump)) {
            if !flocks.iter().any(|flock| flock.contains(clump)) {
                flocks.extend(gather(clump));
            }
        }
        flocks
    }
}

fn cell_at([x, y]: Spot) -> Cell {
    Cell::new(x.into(), y.into())
}

/// A guess, which only decides whether a closer look is worth the time.
fn seems_to_fly(before: &Clump, after: &Clump) -> bool {
    if before.population != after.population {
        return false;
    }
    let size = |clump: &Clump| (clump.bounds.width, clump.bounds.height);
    let Cell { x, y } = after.bounds.corner() - before.bounds.corner();
    size(before) == size(after) && (1..=STRIDE.into()).contains(&x.abs().max(y.abs()))
}

/// How far a ship flies in a stride.
fn flight(ship: &Object) -> Cell {
    let Cycle { period, shift } = ship.orbit.cycle;
    let laps = Coord::from(STRIDE / period);
    Cell::new(shift.x * laps, shift.y * laps)
}

/// Whether what comes of any of `clumps` could make a difference to `ship` in the next stride.
fn is_in_danger<'a>(ship: &Object, clumps: impl IntoIterator<Item = &'a Clump>) -> bool {
    let zone = ship.envelope().joined(ship.envelope().moved(flight(ship))).grown(CLEARANCE);
    clumps.into_iter().any(|clump| clump.bounds.overlap(zone).is_some())
}

fn may_meet(ship: &Object, other: Course) -> bool {
    closeness(ship.course(), other, Topology::Plane).is_some_and(|close| close.end > 0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::objects::tally::Tally;
    use crate::analysis::search::ash_counter::count_soup;
    use crate::base::control::Control;
    use crate::base::geom::Size;
    use crate::base::rng::Seed;
    use crate::engine::Resources;
    use crate::model::pattern::Soup;
    use crate::model::world::World;
    use crate::testing::{any_rule, seeded, seeds};

    /// Whether the sieve has an answer. If it has, that must be the search's.
    fn is_sifted(sieve: &mut Sieve, rule: Rule, cells: &Pattern, limit: u64) -> bool {
        let mut analyst = Analyst::new(Resources::default(), &Control::default());
        analyst.first_watch = 1 << 15;
        let area = cells.bounds().unwrap_or(Size::square(1).area());
        let Some((ash, _)) = sieve.ash(&mut analyst, cells, area, limit).unwrap() else {
            return false;
        };
        let (mut sifted, mut searched) = (Tally::default(), Tally::default());
        let population = sifted.add_ash(&ash, 0);
        let world = World::new(cells.clone(), Topology::Plane, rule);
        let counted = count_soup(&mut analyst, &world, limit, &mut searched, 0).unwrap();
        assert_eq!(counted.population, population);
        assert_eq!(sifted.commonest_first(), searched.commonest_first());
        true
    }

    fn soup(side: u32, density: f64, seed: u64) -> Pattern {
        Soup { size: Size::square(side), density, seed: Seed::new(seed) }.pattern()
    }

    #[test]
    fn nearly_every_soup_is_sifted_on_every_path() {
        for (simd, first) in Simd::available().zip((0..).step_by(200)) {
            let mut sieve = Sieve::new(Rule::LIFE, simd);
            let is_done =
                |&seed: &u64| is_sifted(&mut sieve, Rule::LIFE, &soup(16, 0.5, seed), 100_000);
            assert!((first..first + 200).filter(is_done).count() >= 195);
        }
    }

    #[test]
    fn soups_of_other_kinds_of_rule_are_sifted_too() {
        for name in ["tlife", "B2-a/S12", "B2/S34H", "B2/S13V", "B026/S1"] {
            let rule = name.parse().unwrap();
            let mut sieve = Sieve::new(rule, Simd::best());
            let is_done = |&seed: &u64| is_sifted(&mut sieve, rule, &soup(8, 0.4, seed), 2000);
            assert!(seeds(30).filter(is_done).count() > 0, "{name}");
        }
    }

    #[test]
    fn a_ship_is_put_back_for_whatever_lies_ahead() {
        let cells = |spots: &[Spot]| spots.iter().copied().map(cell_at).collect::<Pattern>();
        let glider = cells(&[[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]);
        let oncoming = cells(&[[1, 2], [0, 1], [2, 0], [1, 0], [0, 0]]);
        let block = cells(&[[0, 0], [0, 1], [1, 0], [1, 1]]);
        let mut sieve = Sieve::new(Rule::LIFE, Simd::best());
        for (target, lane) in [block, oncoming].iter().flat_map(|it| [it; 17].into_iter().zip(-8..))
        {
            let both = glider.union(&target.moved(Cell::new(200 + lane, 200)));
            assert!(is_sifted(&mut sieve, Rule::LIFE, &both, 100_000), "lane {lane}");
        }
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn the_sieve_agrees_with_the_search(
            rule in prop_oneof![any_rule(), Just("HighLife".parse().unwrap())],
            side in 1..80u32,
            density in 0.05..0.7,
            seed: u64,
            limit in 0..4000u64,
        ) {
            let mut sieve = Sieve::new(rule, Simd::best());
            is_sifted(&mut sieve, rule, &soup(side, density, seed), limit);
        }
    }
}

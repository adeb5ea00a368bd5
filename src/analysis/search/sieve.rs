//! The quick way with a soup, for the ash that nearly all of them leave: still lifes, oscillators
//! of period 2, and the common spaceships.
//!
//! The soup runs in a dish. A ship that is clear of everything is taken out and flies by arithmetic,
//! and is put back if anything could reach it before the next look. Once the dish is asleep, what it
//! holds has period 2. If no ship is heading for any of that, it proves that the soup has settled.
//!
//! Such ash is the same objects, with the same population, at every fourth generation. So it does
//! not matter that `fate_of` would have stopped at another. All else is left to that.

use rustc_hash::FxHashMap;

use crate::analysis::Analyst;
use crate::analysis::fate::ash::{REACH, closeness};
use crate::analysis::fate::prove::stride_at;
use crate::analysis::objects::cycle::Cycle;
use crate::analysis::objects::find::{COMMON_PERIOD, find_objects};
use crate::analysis::objects::orbit::{Course, Object};
use crate::analysis::objects::physics::Physics;
use crate::base::geom::{Area, Cell, Coord};
use crate::engine::Halt;
use crate::engine::dish::{Dish, Spot, cell_at};
use crate::engine::simd::Simd;
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::topology::Topology;

/// The generations between looks: a multiple of [`COMMON_PERIOD`].
const STRIDE: u64 = 32;

/// Larger changes than this are not taken for ships.
const LARGEST_SHIP: Coord = 16;
/// A soup is given up once it has stepped this many slats, or its dish is this wide.
const MOST_WORK: u64 = 1 << 21;
const WIDEST_DISH: Coord = 2048;
/// A larger soup would use those up, or leave something rare.
const LONGEST_SIDE: Coord = 256;
/// Ash with a pulsar in it never sleeps. So a soup is given up if each of its last few looks found
/// changes of the same sizes as did one a *lap* before, for a lap of up to this many looks.
const LONGEST_LAP: usize = 64;
const REPEATED_LOOKS: usize = 8;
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
    /// Where the dish is changing. Everywhere else it has period 2.
    changes: Vec<Area>,
    /// For each look, the widths and the heights of those areas, added up.
    history: Vec<Coord>,
    /// The sizes and populations of the small things that were found alone, but were not known.
    strangers: Vec<(Coord, Coord, usize)>,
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
        let (soup, area) = (soup.moved(-area.corner()), area.moved(-area.corner()));
        let mut run = SoupRun::new(Dish::new(&soup, area, self.physics.rules, self.simd));
        // A search needs two looks at the ash, before it turns to other ways that may count otherwise.
        let end = limit.min(analyst.first_watch);
        let last = end.saturating_sub(STRIDE + 2 * stride_at(end));
        while run.generation < last && run.is_worth_going_on() {
            analyst.control.check()?;
            run.advance();
            self.release_ships(analyst, &mut run)?;
            run.recall_ships();
            let asleep_since = run.generation;
            if run.dish.is_asleep() && run.ships_get_away(last) {
                return Ok(self.count(analyst, run)?.map(|objects| (objects, asleep_since)));
            }
        }
        Ok(None)
    }

    /// Takes out whatever is changing, is far from any larger change, and is only ships.
    fn release_ships(&mut self, analyst: &mut Analyst, run: &mut SoupRun) -> Result<(), Halt> {
        let is_small = |area: &Area| area.width.max(area.height) <= LARGEST_SHIP;
        for index in (0..run.changes.len()).rev() {
            let area = run.changes[index];
            // This only spares the trouble with a ship that would be put back at once.
            let is_threat =
                |it: &Area| !is_small(it) && it.is_within(STRIDE as Coord * 4 / 3, &area);
            if !is_small(&area) || run.changes.iter().any(is_threat) {
                continue;
            }
            // What stays has period 2 round here only if it is well clear of all that goes.
            let (mut cells, mut is_alone, core) = (Vec::new(), true, area.grown(2));
            run.dish.visit(core.grown(4), |spot| {
                is_alone &= core.contains(cell_at(spot));
                cells.extend(is_alone.then_some(spot));
            });
            if !is_alone || cells.is_empty() {
                continue;
            }
            // Learning is slow, so a stranger must first be seen twice.
            let (first, size) = (relative(&mut cells), (area.width, area.height, cells.len()));
            if !self.known.contains_key(&cells[..]) && !run.strangers.contains(&size) {
                run.strangers.push(size);
                continue;
            }
            let mut ships = Vec::new();
            self.add_objects(analyst, &cells, first, &mut ships)?;
            let is_free = |ship: &Object| {
                let meets = |other: &Object| may_meet(ship, other.course());
                let is_beside =
                    |other: &Object| ship.envelope().is_within(REACH, &other.envelope());
                ship.orbit.cycle.moves()
                    && !ships.iter().any(meets)
                    && !run.ships.iter().any(|other| is_beside(other) || meets(other))
            };
            if !ships.is_empty() && ships.iter().all(is_free) {
                ships.iter().for_each(|ship| run.dish.flip(ship.cells_now()));
                run.ships.append(&mut ships);
                run.changes.swap_remove(index);
            }
        }
        Ok(())
    }

    fn count(&mut self, analyst: &mut Analyst, ash: SoupRun) -> Result<Option<Vec<Object>>, Halt> {
        let (mut objects, mut is_common) = (ash.ships, Ok(true));
        ash.dish.into_clusters(|cells| {
            if is_common == Ok(true) {
                let first = relative(cells);
                is_common = self.add_objects(analyst, cells, first, &mut objects);
            }
        });
        Ok(is_common?.then_some(objects))
    }

    /// If `cells`, counted from `first`, are all common objects, adds those to `objects` and returns true.
    fn add_objects(
        &mut self,
        analyst: &mut Analyst,
        cells: &[Spot],
        first: Cell,
        objects: &mut Vec<Object>,
    ) -> Result<bool, Halt> {
        let known = match self.known.get(cells) {
            Some(known) => known,
            None => self.learn(analyst, cells)?,
        };
        let placed = |it: &Object| Object { corner: it.corner + first, ..it.clone() };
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
        let (ships, changes, history, strangers) = Default::default();
        Self { dish, generation: 0, ships, changes, history, strangers }
    }

    fn advance(&mut self) {
        self.dish.advance(STRIDE);
        self.generation += STRIDE;
        self.ships.iter_mut().for_each(|ship| ship.corner = ship.corner + flight(ship));
        self.dish.changes(&mut self.changes);
        self.history.push(self.changes.iter().map(|it| it.width << 32 | it.height).sum());
    }

    fn is_worth_going_on(&self) -> bool {
        let repeats = || {
            let mut stretches = self.history.windows(REPEATED_LOOKS).rev();
            // Looks that found no changes were only waiting for ships to pass.
            let latest = stretches.next().filter(|looks| looks[0] != 0);
            latest
                .is_some_and(|it| stretches.take(LONGEST_LAP).any(|earlier| it.iter().eq(earlier)))
        };
        self.dish.work() < MOST_WORK
            && self.dish.area().width < WIDEST_DISH
            && !(self.history.len().is_multiple_of(REPEATED_LOOKS) && repeats())
    }

    /// Flies the ships on past a dish that is asleep. Returns false if one has to be put back, or if
    /// some are still near it at generation `last`.
    fn ships_get_away(&mut self, last: u64) -> bool {
        let Some(bounds) = (!self.ships.is_empty()).then(|| self.dish.bounds()).flatten() else {
            return true;
        };
        // The other phase reaches a cell further at most.
        let ash = Course { envelope: bounds.grown(1), cycle: Cycle::STILL };
        while self.ships.iter().any(|ship| may_meet(ship, ash)) {
            self.advance();
            self.recall_ships();
            if !self.dish.is_asleep() || self.generation >= last {
                return false;
            }
        }
        true
    }

    /// Puts back the ships that something could reach in the next stride. One that is put back may be a
    /// danger to another.
    fn recall_ships(&mut self) {
        while let Some(index) = self.ships.iter().position(|ship| self.is_in_danger(ship)) {
            let ship = self.ships.swap_remove(index);
            self.dish.flip(ship.cells_now());
            self.changes.push(ship.envelope());
        }
    }

    /// A change spreads by a cell a generation at most, and what has period 2 by one cell in all.
    fn is_in_danger(&self, ship: &Object) -> bool {
        let path = ship.envelope().joined(ship.envelope().moved(flight(ship)));
        self.changes.iter().any(|change| change.is_within(STRIDE as Coord + REACH, &path))
            || self.dish.has_any_in(path.grown(1 + REACH))
    }
}

/// Counts `cells` from the first of them, and returns that.
fn relative(cells: &mut [Spot]) -> Cell {
    let first = cells.first().copied().unwrap_or_default();
    cells.iter_mut().for_each(|[x, y]| [*x, *y] = [*x - first[0], *y - first[1]]);
    cell_at(first)
}

/// How far a ship flies in a stride.
fn flight(ship: &Object) -> Cell {
    let Cycle { period, shift } = ship.orbit.cycle;
    let laps = Coord::from(STRIDE / period);
    Cell::new(shift.x * laps, shift.y * laps)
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
            let far_away = both.moved(Cell::new((1 << 31) - 100, 1 << 40));
            assert!(is_sifted(&mut sieve, Rule::LIFE, &far_away, 100_000), "lane {lane}");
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

//! Syntheses: the fewest gliders that make a pattern, and nothing else.
//!
//! In a collision of three, some two meet first. So each collision of two is taken in turn, and a third
//! glider is sent at it from every direction, on every lane and at every moment. A fourth is added to
//! each of those in the same way. Those that come soon are tried before those that come late.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::collide::{CannotCollide, Collisions, RUN_UP};
use crate::analysis::Analyst;
use crate::analysis::identify::quick_cycle;
use crate::analysis::objects::find::{COMMON_PERIOD, find_objects};
use crate::analysis::objects::orbit::{Object, Orbit};
use crate::analysis::objects::physics::Physics;
use crate::analysis::objects::shape::{Shape, step};
use crate::base::budget::Budget;
use crate::base::control::Control;
use crate::base::geom::{Area, Cell, Coord};
use crate::base::text::counted;
use crate::base::threads::in_parallel;
use crate::engine::dish::{Dish, cell_at};
use crate::engine::{Halt, Resources};
use crate::library;
use crate::model::pattern::Pattern;
use crate::model::topology::Topology;
use crate::model::world::World;

/// In each round, a glider may come until so many generations after the first two have met.
const DELAYS: [u64; 6] = [4, 12, 28, 60, 100, 160];
/// A collision is given up this long after its last glider came, or once it is this much wider than the target.
const LONGEST: u64 = 320;
const WIDEST: Coord = 52;
/// The generations between two looks at a collision.
const STRIDE: u64 = 8;
/// Gliders that are apart for this long on their way in have been apart for ever.
const FAR_AWAY: i128 = 1024;
const MOST_CELLS: u128 = 500;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CannotMake {
    #[error("the target must have from 1 to {MOST_CELLS} cells")]
    Size,
    #[error("this rule has no glider to build with")]
    NoGlider,
    #[error(transparent)]
    Halt(#[from] Halt),
}

pub struct Answer {
    /// The gliders, shortly before they meet, and how many they are.
    pub found: Option<(World, usize)>,
    /// What was searched to its end, as a sentence.
    pub covered: String,
}

struct Search<'a> {
    target: World,
    physics: Physics,
    /// A glider, going each way in each phase.
    gliders: Vec<Arc<Orbit>>,
    /// The target in every orientation.
    images: FxHashSet<Shape>,
    /// The same for its next generations too, of which a look must find one. And their populations.
    signs: FxHashSet<Shape>,
    populations: FxHashSet<u32>,
    widest: Coord,
    resources: Resources,
    control: &'a Control,
}

/// Reports the collisions that it has tried to `control`. If that stops it, it still says what it covered.
pub fn synthesis(
    target: &World,
    most: usize,
    resources: Resources,
    control: &Control,
) -> Result<Answer, CannotMake> {
    let quiet = control.without_progress();
    let analyst = &mut Analyst::new(resources, &quiet);
    let target = World { topology: Topology::Plane, generation: 0, ..target.unmarked() };
    let glider =
        library::get("glider").map(|it| it.document.world.cells.clone()).unwrap_or_default();
    let pairs = Collisions::of(&glider, &glider, target.rule, &quiet).map_err(|why| match why {
        CannotCollide::Halt(halt) => halt.into(),
        _ => CannotMake::NoGlider,
    })?;
    let search = Search::new(analyst, target, &glider, resources, control)?;
    if search.signs.contains(&Shape::of(&glider.cells()).0) && search.target.cells.population() == 5
    {
        return Ok(Answer { found: Some((search.target, 1)), covered: "It is a glider.".into() });
    }
    let objects = |cells: &Pattern| {
        Ok(find_objects(analyst, &cells.cells(), &search.physics, COMMON_PERIOD)?.objects)
    };
    let pairs: Vec<Vec<Object>> = pairs.starts.iter().map(objects).collect::<Result<_, Halt>>()?;

    // Three are searched to the end before any more, so that an answer of up to four is the fewest.
    let rounds = DELAYS.into_iter().map(|delay| (3, delay));
    let rounds = rounds
        .chain(DELAYS.into_iter().flat_map(|delay| (4..=most).map(move |count| (count, delay))));
    let mut reached = vec![None; most + 1];
    for (count, delay) in [(2, 0)].into_iter().chain(rounds).filter(|&(count, _)| count <= most) {
        let arrivals =
            reached[count].map_or(0, |before| before + RUN_UP as u64)..delay + RUN_UP as u64;
        let mut finds =
            in_parallel(resources.threads, pairs.iter().enumerate(), |(index, pair)| {
                (index, search.add_gliders(pair, count - 2, 0, &arrivals))
            });
        finds.sort_by_key(|&(index, _)| index);
        let is_stopped = finds.iter().any(|(_, it)| it.is_err());
        if let Some(world) = finds.into_iter().find_map(|(_, it)| it.ok()?) {
            return Ok(Answer { found: Some((world, count)), covered: coverage(&reached) });
        }
        if is_stopped {
            break;
        }
        reached[count] = Some(delay);
    }
    Ok(Answer { found: None, covered: coverage(&reached) })
}

/// `reached` has, for each count of gliders, the longest delay that has been searched.
fn coverage(reached: &[Option<u64>]) -> String {
    let counts = reached.iter().enumerate().filter_map(|(count, delay)| match (count, (*delay)?) {
        (2, _) => Some("every collision of 2 gliders".to_string()),
        (_, delay) => Some(format!(
            "those of {count} in which the last comes within {} of the first two meeting",
            counted(delay, "generation")
        )),
    });
    match Vec::from_iter(counts).join(", and ") {
        counts if counts.is_empty() => "No collisions were covered.".into(),
        counts => format!(
            "Covered {counts}. Each was followed for {LONGEST} generations, or until it was {WIDEST} cells wider than the target."
        ),
    }
}

impl<'a> Search<'a> {
    fn new(
        analyst: &mut Analyst,
        target: World,
        glider: &Pattern,
        resources: Resources,
        control: &'a Control,
    ) -> Result<Self, CannotMake> {
        let bounds = target
            .cells
            .bounds()
            .filter(|_| target.cells.population() <= MOST_CELLS)
            .ok_or(CannotMake::Size)?;
        let physics = Physics::of(&target);
        let images = |first: &Pattern, generations: u64| {
            let phases =
                std::iter::successors(Some(first.cells()), |cells| Some(step(cells, &physics)));
            let phases = phases.take(generations as usize).filter(|cells| !cells.is_empty());
            let images = phases.flat_map(|cells| {
                physics.symmetries().into_iter().map(move |it| Shape::of(&it.cells(&cells)).0)
            });
            FxHashSet::from_iter(images)
        };
        let period = quick_cycle(analyst, &target, 256, false)?.map_or(1, |cycle| cycle.period);
        let signs = images(&target.cells, period.max(STRIDE));
        let trace = |shape| {
            Orbit::trace(&shape, &physics, COMMON_PERIOD, &mut { Budget::UNLIMITED }).map(Arc::new)
        };
        Ok(Self {
            gliders: images(glider, COMMON_PERIOD).into_iter().filter_map(trace).collect(),
            images: images(&target.cells, 1),
            populations: signs.iter().map(|it| it.cells().len() as u32).collect(),
            signs,
            widest: WIDEST + bounds.width.max(bounds.height),
            target,
            physics,
            resources,
            control,
        })
    }

    fn world_of(&self, gliders: &[Object], age: i128) -> World {
        World {
            cells: gliders.iter().flat_map(|it| it.cells_after(age)).collect(),
            ..self.target.clone()
        }
    }

    /// Tries `more` gliders beside these, each of which first comes near at an age of `earliest` or more.
    /// The last must do so within `arrivals`.
    fn add_gliders(
        &self,
        gliders: &[Object],
        more: usize,
        earliest: u64,
        arrivals: &Range<u64>,
    ) -> Result<Option<World>, Halt> {
        let start = self.world_of(gliders, 0).cells;
        let area = self.world_of(&gliders[..2], RUN_UP).cells.bounds().zip(start.bounds());
        let Some((meeting, bounds)) = area else { return Ok(None) };
        // The meeting goes in the middle of the dish, where it takes the least work.
        let reach = bounds.joined(meeting);
        let area = Area::new(meeting.centre(), 1, 1).grown(reach.width.max(reach.height));
        let mut dish = Dish::new(&start, area, [self.target.rule; 2], self.resources.simd);
        if more == 0 {
            return if self.comes_to_target(dish) { self.confirmed(gliders) } else { Ok(None) };
        }
        let (mut cells, mut seen) = (start.cells(), vec![FxHashSet::default(); self.gliders.len()]);
        let square = Pattern::solid(Area::new(Cell::default(), 1, 1).grown(2)).cells();
        for age in 0..arrivals.end {
            // The dish keeps a little behind, so that a glider that is put in it is not yet near.
            let dish_age = age.saturating_sub(1) / 2 * 2;
            if age > 2 && age % 2 == 1 {
                dish.advance(2);
            }
            let near: FxHashSet<Cell> =
                cells.iter().flat_map(|&cell| square.iter().map(move |&by| cell + by)).collect();
            let is_due = age > 0 && age >= earliest && (more > 1 || age >= arrivals.start);
            for (orbit, seen) in self.gliders.iter().zip(&mut seen) {
                let own: Vec<_> = Object { orbit: orbit.clone(), corner: Cell::default() }
                    .cells_after(age.into())
                    .collect();
                let corners = near.iter().flat_map(|&cell| own.iter().map(move |&own| cell - own));
                for corner in corners.filter(|&corner| seen.insert(corner) && is_due) {
                    self.control.check()?;
                    let glider = Object { orbit: orbit.clone(), corner };
                    let all = || [gliders, std::slice::from_ref(&glider)].concat();
                    let found = if more > 1 {
                        self.add_gliders(&all(), more - 1, age, arrivals)?
                    } else {
                        let mut dish = dish.clone();
                        dish.flip(glider.cells_after(dish_age.into()));
                        if self.comes_to_target(dish) { self.confirmed(&all())? } else { None }
                    };
                    if found.is_some() {
                        return Ok(found);
                    }
                }
            }
            cells = step(&cells, &self.physics);
        }
        Ok(None)
    }

    fn comes_to_target(&self, mut dish: Dish) -> bool {
        self.control.report(self.control.progress() + 1);
        for _ in 0..LONGEST / STRIDE {
            dish.advance(STRIDE);
            let Some(bounds) = dish.bounds() else { break };
            if self.populations.contains(&dish.population()) {
                let mut cells = Vec::new();
                dish.visit(bounds, |spot| cells.push(cell_at(spot)));
                if self.signs.contains(&Shape::of(&cells).0) {
                    return true;
                }
            }
            if dish.is_asleep() || bounds.width.max(bounds.height) > self.widest {
                break;
            }
        }
        false
    }

    /// The gliders, if they could have come from far away, and make just the target.
    fn confirmed(&self, gliders: &[Object]) -> Result<Option<World>, Halt> {
        let analyst = &mut Analyst::new(
            Resources { threads: 1, ..self.resources },
            &self.control.without_progress(),
        );
        let start = self.world_of(gliders, 0);
        let mut world = analyst.advanced(&self.world_of(gliders, -FAR_AWAY), FAR_AWAY as u64)?;
        if world.cells != start.cells || start.cells.population() != 5 * gliders.len() as u128 {
            return Ok(None);
        }
        for _ in 0..FAR_AWAY {
            world = analyst.advanced(&world, 1)?;
            if self.images.contains(&Shape::of(&world.cells.cells()).0) {
                return Ok(Some(start));
            }
        }
        Ok(None)
    }
}

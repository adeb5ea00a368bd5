//! A *stepper* works out every generation, piece by piece, and passes over the pieces near which
//! nothing has changed. There are two: tiles for two states, and blocks for any rule at all. Either
//! can run any board by itself, and on the plane either takes turns with HashLife.

use super::{Engine, Extent, Halt, Resources, Run};
use crate::base::geom::Area;
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::topology::Topology;

/// Steppers count their work in *tile steps*: the time that one tile takes over one generation of Life.
/// This many make one unit of a budget.
pub const TILE_STEPS_PER_UNIT: u64 = 12;

pub(super) trait Stepper: Sized + Send {
    /// Beside this stepper, a shorter run is too short for HashLife to gain by.
    const SHORTEST_TRIAL: u64;
    /// Any pattern is reckoned to cost this much more for each generation, as it may soon grow.
    const LIKELY_GROWTH: u64;
    /// Moving cells to HashLife and back takes about as long as stepping them this often.
    const HANDOVER: u64;

    fn new(
        cells: &Pattern,
        topology: Topology,
        rule: Rule,
        resources: Resources,
    ) -> Result<Self, Halt>;

    /// Takes at least one generation of `run`, and stops soon after it has done `work`. It fails,
    /// with no harm to the cells, if they have outgrown its memory.
    fn step(&mut self, run: &mut Run, work: u64) -> Result<(), Halt>;

    fn pattern(&mut self) -> Pattern;

    fn extent(&mut self) -> Extent {
        Extent::of(&self.pattern())
    }

    fn effort(&self) -> Effort;

    /// The work for one generation of `cells` on the plane, if nothing sleeps.
    fn price_of(cells: &Pattern, rule: Rule) -> u64;

    /// Whether to take over from HashLife for these cells.
    fn suits(cells: &Pattern, resources: Resources) -> bool;
}

/// The work that a stepper has done, in tile steps.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub total: u64,
    pub last_generation: u64,
    /// What the last generation would have taken if nothing had slept.
    pub all_awake: u64,
    /// Whether it has run for long enough to tell how much sleeps.
    pub is_known: bool,
}

/// Steppers ignore the limit of the plane. No run on them is long enough to reach it from cells
/// that pass this check.
pub fn check_clear_of_limit(cells: &Pattern) -> Result<(), Halt> {
    let is_clear = cells.bounds().is_none_or(|it| Area::PLANE.encloses(it.grown(1 << 48)));
    if is_clear { Ok(()) } else { Err(Halt::CoordinateLimit) }
}

/// The engine for the boards and rules that only a stepper can run.
pub(super) struct StepperAlone<S> {
    topology: Topology,
    resources: Resources,
    /// The cells as they were loaded, until the stepper has them.
    loaded: Pattern,
    stepper: Option<S>,
}

impl<S> StepperAlone<S> {
    pub fn new(topology: Topology, resources: Resources) -> Self {
        Self { topology, resources, loaded: Pattern::default(), stepper: None }
    }
}

impl<S: Stepper> Engine for StepperAlone<S> {
    fn load(&mut self, cells: &Pattern) {
        (self.loaded, self.stepper) = (cells.clone(), None);
    }

    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        let stepper = match &mut self.stepper {
            Some(stepper) => stepper,
            none => none.insert(S::new(&self.loaded, self.topology, run.rule, self.resources)?),
        };
        self.loaded = Pattern::default();
        while run.goes_on()? {
            stepper.step(run, 1 << 12)?;
        }
        Ok(())
    }

    fn pattern(&mut self) -> Pattern {
        self.stepper.as_mut().map_or_else(|| self.loaded.clone(), S::pattern)
    }
}

//! Steps on a thread of its own, so that no step is long enough to freeze the window. Orders go
//! in and worlds come out; as both are plain values, nothing is locked.

use std::time::Duration;

use crate::base::control::Control;
use crate::base::job::{Deliver, Job, Worker};
use crate::base::threads::Instant;
use crate::engine::simulator::Simulator;
use crate::engine::tracked::{Detail, TrackedWorld};
use crate::engine::{Halt, Resources};
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::topology::Topology;
use crate::model::world::World;

/// At full speed, a new world is ready about this often.
const ARRIVAL_INTERVAL: Duration = Duration::from_millis(15);
/// Keeps a pattern that is trivial to run from reaching the last generation within seconds.
const LONGEST_FLAT_OUT_STEP: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunKind {
    /// One world, this many generations on.
    Advance(u64),
    /// Like `Advance`, but it also delivers the worlds halfway there, three quarters of the way, and so on.
    /// They become checkpoints, which make the next Back quick.
    Replay(u64),
    /// Worlds without end, each a multiple of this many generations on.
    FlatOut(u64),
}

pub struct Arrival {
    pub tracked: TrackedWorld,
    /// The memory that the world's cells take. It is counted here, as that is too slow for the window's
    /// thread.
    pub bytes: usize,
}

/// Some generations that are under way. Dropping it cancels the work.
pub struct Steps {
    pub kind: RunKind,
    /// The generation that it set out from.
    pub first: u64,
    pub detail: Detail,
    pub arrivals: Job<Arrival, Halt>,
}

/// Keeps one simulator from step to step, with all that it has learnt.
pub struct Stepping(Worker<Simulator>);

impl Stepping {
    pub fn new(resources: Resources) -> Self {
        let nothing = || World::new(Pattern::default(), Topology::Plane, Rule::LIFE);
        Self(Worker::new(move || Simulator::new(nothing(), resources)))
    }

    pub fn start(&self, from: &TrackedWorld, kind: RunKind, detail: Detail) -> Steps {
        let (first, from) = (from.world.generation, from.clone());
        let arrivals = self.0.stream(move |simulator, control, deliver| {
            control.check()?;
            Order { from, kind, detail, control: control.clone(), deliver }.carry_out(simulator)
        });
        Steps { kind, first, detail, arrivals }
    }
}

struct Order<'a> {
    from: TrackedWorld,
    kind: RunKind,
    detail: Detail,
    control: Control,
    deliver: Deliver<'a, Arrival>,
}

impl Order<'_> {
    fn carry_out(&self, simulator: &mut Simulator) -> Result<(), Halt> {
        match self.kind {
            RunKind::Advance(generations) => self.deliver(self.from.advanced(
                simulator,
                generations,
                self.detail,
                &self.control,
            )?),
            RunKind::Replay(generations) => self.replay(simulator, generations),
            RunKind::FlatOut(multiple) => self.run_flat_out(simulator, multiple),
        }
    }

    fn replay(&self, simulator: &mut Simulator, mut left: u64) -> Result<(), Halt> {
        simulator.set(&self.from.world);
        while left > self.detail.past as u64 + 1 {
            simulator.advance(left / 2, &self.control)?;
            left -= left / 2;
            self.deliver(TrackedWorld::new(simulator.world().clone()))?;
        }
        self.deliver(self.from.continued(simulator, left, self.detail, &self.control)?)
    }

    fn deliver(&self, tracked: TrackedWorld) -> Result<(), Halt> {
        let bytes = tracked.world.cells.bytes_beyond(&Default::default());
        Ok((self.deliver)(Arrival { tracked, bytes })?)
    }

    fn run_flat_out(&self, simulator: &mut Simulator, multiple: u64) -> Result<(), Halt> {
        simulator.set(&self.from.world);
        let watched = (self.detail.past as u64).next_multiple_of(multiple);
        let (mut step, mut interval) = (multiple, ARRIVAL_INTERVAL);
        loop {
            let begun = Instant::now();
            while begun.elapsed() < interval {
                let step_begun = Instant::now();
                simulator.advance(step, &self.control)?;
                // Long steps are more efficient, but short ones let worlds be delivered at regular times.
                match step_begun.elapsed() {
                    quick if quick < interval / 8 && step < LONGEST_FLAT_OUT_STEP => step *= 2,
                    slow if slow > interval && step > multiple => step /= 2,
                    _ => {}
                }
            }
            let stepped = Instant::now();
            let tracked = self.from.continued(simulator, watched, self.detail, &self.control)?;
            self.deliver(tracked)?;
            // A board that is slow to show is shown less often, so that most time goes to running.
            interval = (stepped.elapsed() * 7).clamp(ARRIVAL_INTERVAL, Duration::from_secs(1));
        }
    }
}

#[cfg(test)]
#[test]
fn a_panic_is_told_and_the_next_order_is_carried_out() {
    let glider = World::new(crate::testing::library_pattern("glider"), Topology::Plane, Rule::LIFE);
    let worker = Stepping::new(Resources::default());
    let outcome = |statistics| {
        let detail = Detail { statistics, ..Detail::default() };
        let job = worker.start(&TrackedWorld::new(glider.clone()), RunKind::Advance(4), detail);
        job.arrivals.answer(Duration::from_secs(60)).expect("it never answered")
    };
    // Views of no generations divide by zero.
    assert!(matches!(outcome(Some(0)), Err(Halt::Failed(_))));
    assert_eq!(outcome(None).unwrap().tracked.world, crate::testing::naive_advance(&glider, 4));
}

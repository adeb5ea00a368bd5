//! Steps on a thread of its own, so that no step is long enough to freeze the window. Orders go
//! in and scenes come out; as both are plain values, nothing is locked.

use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::time::{Duration, Instant};

use crate::engine::{Control, Halt, Resources};
use crate::scene::{Detail, Scene};
use crate::universe::Universe;

/// At full speed, a new scene is ready about this often.
const SCENE_INTERVAL: Duration = Duration::from_millis(15);
/// Keeps a pattern that is trivial to run from reaching the last generation within seconds.
const LONGEST_FLAT_OUT_STEP: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plan {
    /// One scene, this many generations on.
    Advance(u64),
    /// The same, with scenes on the way that halve what is left, for the next Back to start from.
    Replay(u64),
    /// Scenes without end, each a multiple of this many generations on.
    FlatOut(u64),
}

pub struct Arrival {
    pub scene: Scene,
    /// What keeping its cells would cost. Weighing them takes too long for the window's thread.
    pub bytes: usize,
}

struct Order {
    from: Scene,
    plan: Plan,
    detail: Detail,
    control: Control,
    scenes: SyncSender<Result<Arrival, Halt>>,
}

/// An order under way. Dropping it cancels the work.
pub struct Job {
    pub plan: Plan,
    /// The generation that it set out from.
    pub first: u64,
    pub detail: Detail,
    pub control: Control,
    scenes: Receiver<Result<Arrival, Halt>>,
}

impl Job {
    pub fn next_scene(&self, patience: Duration) -> Option<Result<Arrival, Halt>> {
        self.scenes.recv_timeout(patience).ok()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

pub struct Runner {
    orders: Sender<Order>,
}

impl Runner {
    pub fn new(resources: Resources) -> Self {
        let (orders, inbox) = mpsc::channel::<Order>();
        std::thread::spawn(move || {
            let mut universe = None;
            for order in inbox.iter().filter(|order| order.control.check().is_ok()) {
                let universe = universe
                    .get_or_insert_with(|| Universe::new(order.from.world.clone(), resources));
                if let Err(halt) = order.carry_out(universe) {
                    // Nobody listens to a cancelled order.
                    order.scenes.send(Err(halt)).ok();
                }
            }
        });
        Self { orders }
    }

    pub fn start(&self, from: &Scene, plan: Plan, detail: Detail) -> Job {
        let (sender, scenes) = mpsc::sync_channel(2);
        let control = Control::default();
        let order =
            Order { from: from.clone(), plan, detail, control: control.clone(), scenes: sender };
        self.orders.send(order).expect("the runner's thread lives as long as the runner");
        Job { plan, first: from.world.generation, detail, control, scenes }
    }
}

impl Order {
    fn carry_out(&self, universe: &mut Universe) -> Result<(), Halt> {
        match self.plan {
            Plan::Advance(generations) => self.deliver(self.from.advanced(
                universe,
                generations,
                self.detail,
                &self.control,
            )?),
            Plan::Replay(generations) => self.replay(universe, generations),
            Plan::FlatOut(multiple) => self.run_flat_out(universe, multiple),
        }
    }

    fn replay(&self, universe: &mut Universe, mut left: u64) -> Result<(), Halt> {
        universe.set(&self.from.world);
        while left > self.detail.past as u64 + 1 {
            universe.advance(left / 2, &self.control)?;
            left -= left / 2;
            self.deliver(Scene::new(universe.world().clone()))?;
        }
        self.deliver(self.from.continued(universe, left, self.detail, &self.control)?)
    }

    fn deliver(&self, scene: Scene) -> Result<(), Halt> {
        let bytes = scene.world.cells.bytes_beyond(&Default::default());
        self.scenes.send(Ok(Arrival { scene, bytes })).map_err(|_| Halt::Cancelled)
    }

    fn run_flat_out(&self, universe: &mut Universe, multiple: u64) -> Result<(), Halt> {
        universe.set(&self.from.world);
        let watched = (self.detail.past as u64).next_multiple_of(multiple);
        let (mut step, mut interval) = (multiple, SCENE_INTERVAL);
        loop {
            let begun = Instant::now();
            while begun.elapsed() < interval {
                let step_begun = Instant::now();
                universe.advance(step, &self.control)?;
                // Long steps are more efficient, and short ones keep the scenes regular.
                match step_begun.elapsed() {
                    quick if quick < interval / 8 && step < LONGEST_FLAT_OUT_STEP => step *= 2,
                    slow if slow > interval && step > multiple => step /= 2,
                    _ => {}
                }
            }
            let stepped = Instant::now();
            let scene = self.from.continued(universe, watched, self.detail, &self.control)?;
            self.deliver(scene)?;
            // A board that is slow to show is shown less often, so that most time goes to running.
            interval = (stepped.elapsed() * 7).clamp(SCENE_INTERVAL, Duration::from_secs(1));
        }
    }
}

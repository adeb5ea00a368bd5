//! Start, Stop, Next and Back: what to order from the runner, and when.

use std::time::Duration;

use super::pacing::Pacer;
use super::runner::{Arrival, Job, Plan, Runner};
use super::undo::Change;
use super::{Effect, Session};

use crate::scene::{Detail, Scene};
use crate::settings::{Settings, Speed};

const METER_INTERVAL: Duration = Duration::from_millis(500);

pub struct Motion {
    runner: Runner,
    job: Option<Job>,
    /// How long the job has been under way without a result.
    waited: Duration,
    pacer: Pacer,
    /// Generations that Next or `-n` asked for, and that are not yet under way.
    owed: u64,
    /// The generations and the time since `rate` was last worked out.
    meter: (u64, Duration),
    rate: f64,
}

impl Motion {
    pub fn new(settings: &Settings) -> Self {
        Self {
            runner: Runner::new(settings.resources),
            job: None,
            waited: Duration::ZERO,
            pacer: Pacer::default(),
            owed: settings.start.generations.unwrap_or(0),
            meter: (0, Duration::ZERO),
            rate: 0.0,
        }
    }
}

impl Session {
    pub fn is_stepping(&self) -> bool {
        self.motion.job.is_some()
    }

    /// Whether a step has been under way for long enough that the user should be told.
    pub fn is_waiting(&self) -> bool {
        self.is_stepping() && self.motion.waited > METER_INTERVAL
    }

    /// Generations a second, as measured lately.
    pub fn measured_rate(&self) -> f64 {
        self.motion.rate
    }

    pub(super) fn start_running(&mut self) {
        self.undo.open = None;
        self.settings.running = true;
        self.globe.frozen = false;
        self.motion.pacer.start();
        (self.motion.meter, self.motion.rate) = ((0, Duration::ZERO), 0.0);
    }

    pub(super) fn stop(&mut self) {
        self.settings.running = false;
        (self.motion.job, self.motion.owed) = (None, 0);
    }

    pub(super) fn step_once(&mut self) {
        if self.settings.running {
            self.stop();
        }
        self.motion.owed += 1;
        self.keep_running(Duration::ZERO);
    }

    /// The generation that Back would go to, counting the presses that are still under way.
    pub(super) fn generation_behind(&self) -> Option<u64> {
        let from = match &self.motion.job {
            Some(Job { plan: Plan::Replay(generations), first, .. }) => first + generations,
            _ => self.world().generation,
        };
        from.checked_sub(1).filter(|&behind| behind >= self.checkpoints.earliest())
    }

    pub(super) fn step_back(&mut self) {
        let Some(target) = self.generation_behind() else { return };
        self.stop();
        let detail = Detail { statistics: None, ..self.detail() };
        let from = Scene::new(self.checkpoints.before(target).clone());
        let plan = Plan::Replay(target - from.world.generation);
        (self.motion.job, self.motion.waited) =
            (Some(self.motion.runner.start(&from, plan, detail)), Duration::ZERO);
        self.collect(self.patience);
    }

    /// Call before changing the world, as a step from the old one is then of no use. A press of
    /// Next came first, so it gets a moment to finish, and failing that is taken again afterwards.
    pub(super) fn interrupt(&mut self) {
        if let Some(Plan::Advance(_) | Plan::Replay(_)) =
            self.motion.job.as_ref().map(|job| job.plan)
        {
            self.collect(self.patience * 2);
        }
        if let Some(Plan::Advance(generations)) = self.motion.job.take().map(|job| job.plan)
            && !self.settings.running
        {
            self.motion.owed += generations;
        }
    }

    /// Returns whether there is anything new to see.
    pub(super) fn keep_running(&mut self, elapsed: Duration) -> bool {
        let was_waiting = self.is_waiting();
        self.motion.waited += elapsed;
        let mut changed = self.collect(Duration::ZERO);
        let (per_view, detail) = (self.settings.generations_per_view, self.detail());
        let flat_out = (self.settings.running && self.speed() == Speed::Max)
            .then_some(Plan::FlatOut(per_view));
        self.motion.job.take_if(|job| {
            matches!(job.plan, Plan::FlatOut(_))
                && (Some(job.plan), job.detail) != (flat_out, detail)
        });
        if self.settings.running {
            self.measure(elapsed);
        }
        if self.motion.job.is_none()
            && let Some(plan) = flat_out.or_else(|| self.next_advance())
        {
            self.motion.job = Some(self.motion.runner.start(&self.scene, plan, detail));
            self.motion.waited = Duration::ZERO;
            if flat_out.is_none() {
                changed |= self.collect(self.patience);
            }
        }
        changed || was_waiting != self.is_waiting()
    }

    /// Statistics need every view counted, which the top speeds do not do.
    fn speed(&self) -> Speed {
        match self.settings.speed {
            Speed::Max | Speed::Leap(_) if self.settings.prints_statistics => Speed::Rate(10_000.0),
            speed => speed,
        }
    }

    fn detail(&self) -> Detail {
        let statistics =
            self.settings.prints_statistics.then_some(self.settings.generations_per_view);
        // Single steps at the end of a leap would cost more than the leap.
        let leaps = self.settings.running && matches!(self.speed(), Speed::Leap(_));
        Detail { past: if leaps { 0 } else { self.settings.look.past_needed() }, statistics }
    }

    fn next_advance(&mut self) -> Option<Plan> {
        let views = match self.speed() {
            _ if !self.settings.running => 0,
            Speed::Leap(exponent) => 1 << exponent,
            _ => self.motion.pacer.take(),
        };
        let generations = views
            .saturating_mul(self.settings.generations_per_view)
            .saturating_add(std::mem::take(&mut self.motion.owed));
        (generations > 0).then_some(Plan::Advance(generations))
    }

    fn measure(&mut self, elapsed: Duration) {
        if let Speed::Rate(rate) = self.speed() {
            self.motion.pacer.pass(elapsed, rate);
        }
        let (generations, time) = &mut self.motion.meter;
        *time += elapsed;
        if *time >= METER_INTERVAL && *generations > 0 {
            self.motion.rate = *generations as f64 / time.as_secs_f64();
            self.motion.meter = (0, Duration::ZERO);
        }
    }

    /// Takes in the scenes that are ready. Returns whether there were any.
    fn collect(&mut self, patience: Duration) -> bool {
        let mut changed = false;
        while let Some(outcome) = self.motion.job.as_ref().and_then(|job| job.next_scene(patience))
        {
            (self.motion.waited, changed) = (Duration::ZERO, true);
            match outcome {
                Ok(arrival) => self.arrive(arrival),
                Err(halt) => {
                    self.stop();
                    self.complain(halt);
                }
            }
        }
        changed
    }

    fn arrive(&mut self, Arrival { mut scene, bytes }: Arrival) {
        let Some(&Job { plan, first, .. }) = self.motion.job.as_ref() else { return };
        let generation = scene.world.generation;
        self.checkpoints.pass(&scene.world, bytes);
        match plan {
            Plan::Replay(generations) if generation < first + generations => return,
            Plan::Replay(_) => self.note_step(Change::Back, &scene.world),
            _ => self.note_step(Change::Run, &scene.world),
        }
        self.checkpoints.rewind(generation);
        self.motion.job.take_if(|_| !matches!(plan, Plan::FlatOut(_)));
        for mut statistics in scene.statistics.drain(..) {
            let [inserted, removed] = std::mem::take(&mut self.edited);
            statistics.inserted += inserted;
            statistics.removed += removed;
            self.effects.push(Effect::Print(statistics.to_string()));
        }
        self.motion.meter.0 += scene.world.generation.saturating_sub(self.world().generation);
        self.trace.note(&self.scene.world, self.checkpoints.earliest());
        self.scene = scene;
        // Back may go to before a change of board.
        self.follow_topology();
    }
}

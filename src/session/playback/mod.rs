//! Start, Stop, Next and Back: what to order from the worker, and when.

mod pacing;
mod worker;

use std::time::Duration;

use super::outbox::{Effect, Outbox};
use super::timeline::{Change, Timeline};
use crate::base::text::grouped;
use crate::engine::Halt;
use crate::engine::tracked::{Detail, TrackedWorld};
use crate::settings::{Settings, Speed};
use pacing::{Meter, Pacer};
use worker::{Arrival, RunKind, Stepping, Steps};

/// A step that takes longer than this is said to be under way.
const NOTICEABLE: Duration = Duration::from_millis(500);

/// Lines of statistics are held in memory until their step ends. So a long run is cut into steps that print
/// at most this many lines.
const MOST_HELD_LINES: u64 = 4096;

/// What the player works on.
pub struct Stage<'a> {
    pub timeline: &'a mut Timeline,
    pub outbox: &'a mut Outbox,
    /// What drawing the board needs besides its cells, such as the recent past for trails.
    pub detail: Detail,
    /// How long to wait for a step.
    pub patience: Duration,
}

/// How one tab runs.
#[derive(Clone, Copy)]
pub struct Pace {
    pub speed: Speed,
    pub step: u64,
    pub is_running: bool,
}

pub struct Player {
    pub speed: Speed,
    pub generations_per_view: u64,
    prints_statistics: bool,
    /// Whether the program that reads stdout has fallen behind. A run that prints statistics then waits for
    /// it.
    pub is_output_blocked: bool,
    is_running: bool,
    worker: Stepping,
    job: Option<Steps>,
    /// How long the job has been under way without a result.
    waited: Duration,
    pacer: Pacer,
    /// Generations that Next, Step, Go to or `-n` asked for, and that are not yet under way.
    owed: u64,
    meter: Meter,
}

impl Player {
    pub fn new(settings: &Settings, pace: Pace) -> Self {
        let mut player = Self {
            speed: pace.speed,
            generations_per_view: pace.step,
            prints_statistics: settings.prints_statistics,
            is_output_blocked: false,
            is_running: settings.starts_running,
            worker: Stepping::new(settings.resources),
            job: None,
            waited: Duration::ZERO,
            pacer: Pacer::default(),
            owed: settings.start.generations.unwrap_or(0),
            meter: Meter::default(),
        };
        player.pacer.start();
        player
    }

    /// Gives up what is under way, and goes on at another tab's pace. Returns the pace that it had.
    pub fn change_pace(&mut self, pace: Pace) -> Pace {
        let old = Pace {
            speed: self.speed,
            step: self.generations_per_view,
            is_running: self.is_running,
        };
        self.stop();
        (self.speed, self.generations_per_view, self.is_running) =
            (pace.speed, pace.step, pace.is_running);
        old
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn is_stepping(&self) -> bool {
        self.job.is_some() || self.owed > 0
    }

    /// Whether a step has been under way for long enough that the user should be told.
    pub fn is_waiting(&self) -> bool {
        self.job.is_some() && self.waited > NOTICEABLE
    }

    pub fn waits_for_output(&self) -> bool {
        self.is_output_blocked && self.prints_statistics
    }

    /// Generations a second, as measured lately.
    pub fn measured_rate(&self) -> f64 {
        self.meter.rate
    }

    pub fn toggle_generations_per_view(&mut self) {
        self.generations_per_view = if self.generations_per_view == 1 { 4 } else { 1 };
    }

    pub fn toggle_statistics(&mut self, timeline: &mut Timeline) {
        self.prints_statistics ^= true;
        timeline.take_edit_counts();
    }

    pub fn start(&mut self, timeline: &mut Timeline) {
        timeline.close_step();
        self.is_running = true;
        self.pacer.start();
        self.meter = Meter::default();
    }

    pub fn stop(&mut self) {
        self.is_running = false;
        self.job = None;
        self.owed = 0;
    }

    pub fn step(&mut self, generations: u64, stage: &mut Stage) {
        if self.is_running {
            self.stop();
        }
        self.owed = self.owed.saturating_add(generations);
        self.tick(Duration::ZERO, stage);
    }

    /// How far a slow step has come, and the generation that it is going to.
    pub fn slow_step(&self) -> Option<[u64; 2]> {
        let job = self.job.as_ref().filter(|_| self.is_waiting() && !self.is_running)?;
        let (RunKind::Advance(generations) | RunKind::Replay(generations)) = job.kind else {
            return None;
        };
        Some([
            job.arrivals.control.progress().max(job.first),
            job.first.saturating_add(generations),
        ])
    }

    /// Stops a slow step. Returns whether there was one.
    pub fn cancel_slow_step(&mut self) -> bool {
        let is_on_one = self.slow_step().is_some() || (self.prints_statistics && self.owed > 0);
        if is_on_one {
            self.stop();
        }
        is_on_one
    }

    /// The generation that Back would go to, counting the presses that are still under way.
    pub fn generation_behind(&self, timeline: &Timeline) -> Option<u64> {
        let from = match &self.job {
            Some(Steps { kind: RunKind::Replay(generations), first, .. }) => first + generations,
            _ => timeline.world().generation,
        };
        from.checked_sub(1).filter(|&behind| behind >= timeline.checkpoints.earliest())
    }

    pub fn step_back(&mut self, stage: &mut Stage) {
        if let Some(target) = self.generation_behind(stage.timeline) {
            self.go_to(target, stage);
        }
    }

    pub fn go_to(&mut self, target: u64, stage: &mut Stage) {
        self.stop();
        let now = stage.timeline.world().generation;
        let earliest = stage.timeline.checkpoints.earliest();
        if target < earliest {
            let why =
                format!("nothing is known of what came before generation {}", grouped(earliest));
            return stage.outbox.complain(why);
        }
        if target >= now {
            stage.timeline.close_step();
            return self.step(target - now, stage);
        }
        let detail = Detail { statistics: None, ..self.detail(stage) };
        let mut from = TrackedWorld::new(stage.timeline.checkpoints.before(target).clone());
        from.envelope = stage.timeline.present().envelope.clone();
        self.order(&from, RunKind::Replay(target - from.world.generation), detail);
        self.collect(stage.patience, stage);
    }

    /// Call before changing the world, as a step from the old one is then of no use. If the user pressed Next
    /// before the change, that step gets a moment to finish, and failing that is taken afterwards.
    pub fn interrupt(&mut self, stage: &mut Stage) {
        if let Some(Steps { kind: RunKind::Advance(_) | RunKind::Replay(_), .. }) = self.job {
            self.collect(stage.patience * 2, stage);
        }
        if let Some(RunKind::Advance(generations)) = self.job.take().map(|job| job.kind)
            && !self.is_running
        {
            self.owed = self.owed.saturating_add(generations);
        }
    }

    /// Returns whether there is anything new to see.
    pub fn tick(&mut self, elapsed: Duration, stage: &mut Stage) -> bool {
        let was_waiting = self.is_waiting();
        self.waited += elapsed;
        let mut changed = self.collect(Duration::ZERO, stage);
        let detail = self.detail(stage);
        // A flat-out run passes most generations unseen, so it is not used while the envelope, which shows
        // every cell that has been alive, needs them all.
        let flat_out =
            (self.is_running && self.effective_speed() == Speed::Max && !detail.envelope)
                .then_some(RunKind::FlatOut(self.generations_per_view));
        self.job.take_if(|job| {
            matches!(job.kind, RunKind::FlatOut(_))
                && (Some(job.kind), job.detail) != (flat_out, detail)
        });
        if self.is_running {
            self.meter.pass(elapsed);
            if let Speed::Rate(rate) = self.effective_speed() {
                self.pacer.pass(elapsed, rate);
            }
        }
        if self.job.is_none()
            && let Some(kind) = flat_out.or_else(|| self.next_advance())
        {
            self.order(stage.timeline.present(), kind, detail);
            if flat_out.is_none() {
                changed |= self.collect(stage.patience, stage);
            }
        }
        changed || was_waiting != self.is_waiting()
    }

    fn order(&mut self, from: &TrackedWorld, kind: RunKind, detail: Detail) {
        self.job = Some(self.worker.start(from, kind, detail));
        self.waited = Duration::ZERO;
    }

    /// Statistics need every view counted, which the top speeds do not do.
    fn effective_speed(&self) -> Speed {
        match self.speed {
            Speed::Max | Speed::Leap(_) if self.prints_statistics => Speed::Rate(10_000.0),
            speed => speed,
        }
    }

    fn detail(&self, stage: &Stage) -> Detail {
        let statistics = self.prints_statistics.then_some(self.generations_per_view);
        // Trails need the last few generations to be taken one by one, which would cost more than the leap
        // itself.
        let leaps = self.is_running && matches!(self.effective_speed(), Speed::Leap(_));
        Detail { past: if leaps { 0 } else { stage.detail.past }, statistics, ..stage.detail }
    }

    fn next_advance(&mut self) -> Option<RunKind> {
        let views = match self.effective_speed() {
            _ if !self.is_running || self.waits_for_output() => 0,
            Speed::Leap(exponent) => 1 << exponent,
            Speed::Max => 64,
            _ => self.pacer.take(),
        };
        let paid = self.owed.min(match self.prints_statistics {
            _ if self.waits_for_output() => 0,
            true => MOST_HELD_LINES.saturating_mul(self.generations_per_view),
            false => u64::MAX,
        });
        self.owed -= paid;
        let generations = views.saturating_mul(self.generations_per_view).saturating_add(paid);
        (generations > 0).then_some(RunKind::Advance(generations))
    }

    /// Takes in the worlds that are ready. Returns whether there were any.
    fn collect(&mut self, patience: Duration, stage: &mut Stage) -> bool {
        let mut changed = false;
        while let Some(outcome) = self.job.as_ref().and_then(|job| job.arrivals.answer(patience)) {
            self.waited = Duration::ZERO;
            changed = true;
            match outcome {
                Ok(arrival) => self.arrive(arrival, stage),
                Err(halt) => {
                    self.stop();
                    stage.outbox.complain(format!("{halt}{}", advice(&halt)));
                }
            }
        }
        changed
    }

    fn arrive(&mut self, Arrival { mut tracked, bytes }: Arrival, stage: &mut Stage) {
        let Some(&Steps { kind, first, .. }) = self.job.as_ref() else { return };
        let generation = tracked.world.generation;
        stage.timeline.checkpoints.pass(&tracked.world, bytes);
        let change = match kind {
            RunKind::Replay(generations) if generation < first + generations => return,
            RunKind::Replay(_) => Change::Back,
            _ => Change::Run,
        };
        self.job.take_if(|_| !matches!(kind, RunKind::FlatOut(_)));
        for mut statistics in tracked.statistics.drain(..) {
            let by_hand = stage.timeline.take_edit_counts();
            statistics.inserted += by_hand.inserted;
            statistics.removed += by_hand.removed;
            stage.outbox.effects.push(Effect::Print(statistics.to_string()));
        }
        self.meter.count(generation.saturating_sub(stage.timeline.world().generation));
        stage.timeline.step_to(tracked, change);
    }
}

/// Words to add to the message for `halt`, which say what the user can do about it in the window.
fn advice(halt: &Halt) -> &'static str {
    match halt {
        Halt::OutOfMemory { .. } => ". Erase some of it, or press Slower for shorter steps",
        _ => "",
    }
}

//! A question that is answered in the background while the window goes on. The watches, the gallery
//! and slow edits all ask, go stale and collect through this.

use std::time::Duration;

use crate::analysis::Analyst;
use crate::base::control::Control;
use crate::base::job::{Job, JobFailed};
use crate::engine::{Halt, Resources};

/// `Q` says what the question is about, so that its owner can tell when it has gone stale.
pub struct Inquiry<Q, T, E = Halt> {
    /// The last one that was asked.
    pub question: Option<Q>,
    /// It stays until the next one comes, so that what shows it does not flicker.
    pub answer: Option<Result<T, E>>,
    /// How long the last question has been under way, or took.
    pub age: Duration,
    job: Option<Job<T, E>>,
    is_new: bool,
}

impl<Q, T, E> Default for Inquiry<Q, T, E> {
    fn default() -> Self {
        Self { question: None, answer: None, age: Duration::ZERO, job: None, is_new: false }
    }
}

impl<Q, T: Send + 'static, E: From<JobFailed> + Send + 'static> Inquiry<Q, T, E> {
    /// Cancels any question that is under way.
    pub fn ask(
        &mut self,
        question: Q,
        work: impl FnOnce(&Control) -> Result<T, E> + Send + 'static,
    ) {
        (self.question, self.job) = (Some(question), Some(Job::start(work)));
        (self.age, self.is_new) = (Duration::ZERO, true);
    }

    /// The same for an analyst, who gets little of the machine as the board's own run comes first.
    pub fn ask_analyst(
        &mut self,
        question: Q,
        resources: Resources,
        work: impl FnOnce(&mut Analyst) -> Result<T, E> + Send + 'static,
    ) {
        let resources = Resources { threads: 1, memory: resources.memory / 8, ..resources };
        self.ask(question, move |control| work(&mut Analyst::new(resources, control)));
    }

    pub fn is_about(&self, is_such: impl FnOnce(&Q) -> bool) -> bool {
        self.question.as_ref().is_some_and(is_such)
    }

    pub fn is_under_way(&self) -> bool {
        self.job.is_some()
    }

    /// How far the work has come, in its own unit, while it is under way.
    pub fn progress(&self) -> Option<u64> {
        self.job.as_ref().map(|job| job.control.progress())
    }

    /// Returns whether the answer has just come. Only a question that is new is waited for, so that
    /// a quick one is answered in its own frame and a slow one costs the later frames nothing.
    pub fn collect(&mut self, elapsed: Duration, patience: Duration) -> bool {
        let Some(job) = &self.job else { return false };
        self.age += elapsed;
        let wait = if std::mem::take(&mut self.is_new) { patience } else { Duration::ZERO };
        let Some(answer) = job.answer(wait) else { return false };
        (self.answer, self.job) = (Some(answer), None);
        true
    }

    /// The answer, if the last that came was no error.
    pub fn found(&self) -> Option<&T> {
        self.answer.as_ref()?.as_ref().ok()
    }
}

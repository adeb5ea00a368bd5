//! A question for an analyst, answered on a thread of its own.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::analysis::Analyst;
use crate::engine::{Control, Halt, Resources};

/// Dropping it cancels the work.
pub struct Errand<T> {
    /// How long it has been under way.
    pub age: Duration,
    control: Control,
    answer: Receiver<Result<T, Halt>>,
}

impl<T: Send + 'static> Errand<T> {
    pub fn start(
        resources: Resources,
        work: impl FnOnce(&mut Analyst) -> Result<T, Halt> + Send + 'static,
    ) -> Self {
        // The board's own run comes first.
        let resources = Resources { threads: 1, memory: resources.memory / 8, ..resources };
        let (control, (sender, answer)) = (Control::default(), mpsc::channel());
        let for_thread = control.clone();
        std::thread::spawn(move || {
            sender.send(work(&mut Analyst::new(resources, &for_thread))).ok()
        });
        Self { age: Duration::ZERO, control, answer }
    }

    pub fn answer(&self, patience: Duration) -> Option<Result<T, Halt>> {
        self.answer.recv_timeout(patience).ok()
    }

    /// The generation that the search has reached.
    pub fn progress(&self) -> u64 {
        self.control.progress()
    }
}

impl<T> Drop for Errand<T> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

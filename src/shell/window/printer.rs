//! The window's stdout, on a thread of its own: a pipe that nobody reads would freeze the window.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::base::job::{Job, Worker};
use crate::base::text::counted;
use crate::shell::io::terminal;

/// With more texts than this unwritten, the reader is behind.
const MOST_WAITING: usize = 10_000;
/// At the end, a reader that takes nothing for this long is given up on.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Printer {
    worker: Worker<()>,
    /// One for each text that may not have been written yet, in order.
    waiting: VecDeque<Job<(), anyhow::Error>>,
}

impl Printer {
    pub fn start() -> Self {
        Self { worker: Worker::new(|| ()), waiting: VecDeque::new() }
    }

    pub fn print(&mut self, text: String) {
        self.waiting.push_back(self.worker.run(move |(), _| terminal::print(&text)));
    }

    /// Whether the reader of stdout has fallen behind. It is an error if any write has failed.
    pub fn is_behind(&mut self) -> Result<bool> {
        self.collect(Duration::ZERO)?;
        Ok(self.waiting.len() > MOST_WAITING)
    }

    pub fn finish(mut self) -> Result<()> {
        self.collect(PATIENCE)?;
        let unread = counted(self.waiting.len() as u64, "line");
        ensure!(self.waiting.is_empty(), "nothing is reading stdout, so {unread} went unwritten");
        Ok(())
    }

    fn collect(&mut self, patience: Duration) -> Result<()> {
        while let Some(outcome) = self.waiting.front().and_then(|job| job.answer(patience)) {
            self.waiting.pop_front();
            outcome?;
        }
        Ok(())
    }
}

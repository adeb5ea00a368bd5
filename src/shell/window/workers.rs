//! The threads that do the session's tasks. Each kind of task has its own, so that a slow one never
//! holds up another kind.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use super::tasks::TaskRunner;
use crate::base::control::Control;
use crate::session::task::{Reply, Task};
use crate::settings::Settings;
use crate::shell::io::autosave_store::AutosaveStore;

struct Worker {
    tasks: Sender<(Task, Control)>,
    thread: JoinHandle<()>,
    /// For the tasks that it has been sent so far.
    control: Control,
}

pub struct Workers {
    saving: Worker,
    drawing: Worker,
    keeping: Worker,
    reading: Worker,
    previewing: Worker,
    summarising: Worker,
    clipboard: Worker,
    replies: Receiver<Reply>,
}

impl Workers {
    pub fn start(settings: &Settings) -> Self {
        let (answers, replies) = mpsc::channel();
        let [saving, drawing, keeping, reading, previewing, summarising, clipboard] =
            std::array::from_fn(|_| Worker::start(settings, answers.clone()));
        Self { saving, drawing, keeping, reading, previewing, summarising, clipboard, replies }
    }

    pub fn send(&mut self, task: Task) {
        let worker = match task {
            Task::Save { .. } | Task::WriteNew(..) => &self.saving,
            Task::Draw { .. } => &self.drawing,
            Task::StopDrawing => self.drawing.cancel(),
            Task::Keep(_) | Task::Adopt(_) | Task::Discard(_) => &self.keeping,
            Task::Copy(_) | Task::CopyText(_) | Task::Paste { .. } | Task::PasteText => {
                &self.clipboard
            }
            Task::FindRule { .. } => &self.reading,
            Task::Summarise(_) => self.summarising.cancel(),
            Task::Preview(_) => self.previewing.cancel(),
            Task::List(_)
            | Task::Follow(_)
            | Task::Open(_)
            | Task::Recover(_)
            | Task::StopReading => {
                self.previewing.cancel();
                self.reading.cancel()
            }
        };
        worker.tasks.send((task, worker.control.clone())).ok();
    }

    pub fn replies(&self) -> impl Iterator<Item = Reply> {
        self.replies.try_iter()
    }

    /// Waits for every write, and returns the replies that are left.
    pub fn finish(self) -> Vec<Reply> {
        for Worker { tasks, thread, .. } in [self.saving, self.keeping, self.drawing] {
            drop(tasks);
            thread.join().ok();
        }
        self.replies.try_iter().collect()
    }
}

impl Worker {
    fn start(settings: &Settings, answers: Sender<Reply>) -> Self {
        let (tasks, inbox) = mpsc::channel();
        let runner = TaskRunner::new(settings, AutosaveStore::of_user());
        let thread = std::thread::spawn(move || work(runner, &inbox, &answers));
        Self { tasks, thread, control: Control::default() }
    }

    /// Gives up all that it has been sent. None of that is answered.
    fn cancel(&mut self) -> &Self {
        std::mem::take(&mut self.control).cancel();
        self
    }
}

fn work(mut runner: TaskRunner, inbox: &Receiver<(Task, Control)>, answers: &Sender<Reply>) {
    while let Ok(first) = inbox.recv() {
        let mut waiting = std::iter::once(first).chain(inbox.try_iter()).peekable();
        while let Some((task, control)) = waiting.next() {
            let is_outdated =
                matches!((&task, waiting.peek()), (Task::Keep(_), Some((Task::Keep(_), _))));
            if !is_outdated
                && control.check().is_ok()
                && let Some(reply) = runner.perform(task, &control)
                && control.check().is_ok()
            {
                // The window may have closed.
                answers.send(reply).ok();
            }
        }
    }
}

#[cfg(all(test, unix))]
#[test]
fn a_preview_that_never_ends_does_not_hold_up_open() {
    let folder = tempfile::tempdir().unwrap();
    let [stuck, file] = ["stuck", "file"].map(|name| folder.path().join(name));
    assert!(std::process::Command::new("mkfifo").arg(&stuck).status().unwrap().success());
    std::fs::write(&file, "3o!").unwrap();
    let mut workers = Workers::start(&Settings::default());
    workers.send(Task::Preview(stuck.clone()));
    // This returns once the preview is reading, and it then never gets a byte.
    let _writer = std::fs::File::create(stuck).unwrap();
    workers.send(Task::Open(file));
    let reply = workers.replies.recv_timeout(std::time::Duration::from_secs(60));
    assert!(matches!(reply, Ok(Reply::Opened(..))), "{reply:?}");
}

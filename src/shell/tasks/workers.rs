//! The threads that do the session's tasks. Each kind of task has its own, so that a slow one never
//! holds up another kind.

use std::collections::VecDeque;
use std::time::Duration;

use super::TaskRunner;
use crate::base::job::{Job, Worker};
use crate::session::task::{Reply, TabId, Task};
use crate::settings::Settings;
use crate::shell::io::autosave_store::AutosaveStore;

#[derive(Clone, Copy)]
enum Lane {
    // These three write files, and are waited for when the window closes.
    Saving,
    Keeping,
    Drawing,
    Reading,
    Previewing,
    Summarising,
    Indexing,
    Clipboard,
}

const LANES: usize = Lane::Clipboard as usize + 1;

pub struct Workers {
    workers: [Worker<TaskRunner>; LANES],
    /// Each lane's tasks that have not answered, in order. Dropping one cancels it.
    jobs: [VecDeque<Job<Option<Reply>>>; LANES],
    /// The tab whose edits the last task of the keeping lane was to write, if it was such a task.
    keeping: Option<TabId>,
}

impl Workers {
    pub fn start(settings: &Settings) -> Self {
        let workers = std::array::from_fn(|_| {
            let settings = settings.clone();
            Worker::new(move || TaskRunner::new(&settings, AutosaveStore::of_user()))
        });
        Self { workers, jobs: Default::default(), keeping: None }
    }

    pub fn send(&mut self, task: Task) {
        use Lane::*;
        let (lane, given_up): (_, &[_]) = match task {
            Task::Index => (Indexing, &[Indexing]),
            Task::Save { .. } | Task::WriteNew(..) | Task::Collect(..) => (Saving, &[]),
            Task::Keep(..) | Task::Adopt(..) | Task::Discard(_) | Task::Remember(_) => {
                (Keeping, &[])
            }
            Task::Draw { .. } => (Drawing, &[]),
            Task::StopDrawing => (Drawing, &[Drawing]),
            Task::Copy(_)
            | Task::CopyText(_)
            | Task::Share(_)
            | Task::Paste { .. }
            | Task::PasteText => (Clipboard, &[]),
            Task::FindRule { .. } | Task::Fetch(_) => (Reading, &[]),
            Task::Summarise(_) => (Summarising, &[Summarising]),
            Task::Preview(_) => (Previewing, &[Previewing]),
            Task::List(_)
            | Task::Follow(_)
            | Task::Open(_)
            | Task::Recover(_)
            | Task::StopReading => (Reading, &[Reading, Previewing]),
        };
        given_up.iter().for_each(|&lane| self.jobs[lane as usize].clear());
        let jobs = &mut self.jobs[lane as usize];
        // Edits that are still waiting to be written need not be, now that there are later ones.
        let keeps = if let Task::Keep(tab, _) = task { Some(tab) } else { None };
        if matches!(lane, Keeping)
            && std::mem::replace(&mut self.keeping, keeps) == keeps
            && keeps.is_some()
        {
            jobs.back().inspect(|outdated| outdated.control.cancel());
        }
        jobs.push_back(self.workers[lane as usize].run(|runner, control| {
            Ok(control.check().ok().and_then(|()| runner.perform(task, control)))
        }));
    }

    pub fn replies(&mut self) -> Vec<Reply> {
        self.jobs.iter_mut().flat_map(replies_from).collect()
    }

    /// Waits for every write, and returns the replies that are left.
    pub fn finish(mut self) -> Vec<Reply> {
        self.workers.into_iter().take(Lane::Drawing as usize + 1).for_each(Worker::finish);
        self.jobs.iter_mut().flat_map(replies_from).collect()
    }
}

fn replies_from(jobs: &mut VecDeque<Job<Option<Reply>>>) -> Vec<Reply> {
    let mut replies = Vec::new();
    while let Some(answer) = jobs.front().and_then(|job| job.answer(Duration::ZERO)) {
        jobs.pop_front();
        replies.extend(answer.unwrap_or_else(|failure| Some(Reply::Failed(failure.into()))));
    }
    replies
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
    let reply = workers.jobs[Lane::Reading as usize][0].answer(Duration::from_secs(60));
    assert!(matches!(reply, Some(Ok(Some(Reply::Opened(..))))), "{reply:?}");
}

//! Does the session's slow tasks, off the window's thread.

use anyhow::Result;

use super::files;
use crate::session::task::{Reply, Task};

pub fn perform(task: Task) -> Option<Reply> {
    attempt(task).unwrap_or_else(|error| Some(Reply::Failed(format!("{error:#}"))))
}

fn attempt(task: Task) -> Result<Option<Reply>> {
    Ok(Some(match task {
        Task::WriteNew(path, format, document) => Reply::Wrote(
            files::create(&path, |out| Ok(format.write(&document, out)?))?,
            format.warning(&document.world),
        ),
    }))
}

//! Slow work that the session hands to the shell, and the answers that come back.

use std::path::PathBuf;

use super::{Effect, Session};
use crate::format::{Document, Format};
use crate::world::Topology;

#[derive(Debug, PartialEq)]
pub enum Task {
    /// Writes a file of this name or, if that is taken, of one like it.
    WriteNew(PathBuf, Format, Box<Document>),
}

#[derive(Debug)]
pub enum Reply {
    Wrote(PathBuf),
    Failed(String),
}

impl Session {
    pub fn receive(&mut self, reply: Reply) {
        match reply {
            Reply::Wrote(path) => self.inform(format!("Wrote {}", path.display())),
            Reply::Failed(cause) => self.complain(cause),
        }
    }

    pub(super) fn write_remembered(&mut self) {
        let name = format!("life_{}_{}", self.settings.seed.number, self.start.generation);
        let format =
            if self.start.topology == Topology::Plane { Format::Rle } else { Format::Init };
        let document = Document { world: self.start.clone(), notes: (*self.notes).clone() };
        self.effects.push(Effect::Do(Task::WriteNew(name.into(), format, document.into())));
    }
}

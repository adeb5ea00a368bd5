//! Slow work that the session hands to the shell, and the answers that come back.

use std::path::PathBuf;

use super::{Effect, Session};
use crate::format::{Document, Format, Kind};
use crate::world::Topology;

#[derive(Debug, PartialEq)]
pub enum Task {
    /// Writes a file of this name or, if that is taken, of one like it.
    WriteNew(PathBuf, Format, Box<Document>),
}

#[derive(Debug)]
pub enum Reply {
    /// With a warning, if the format could not hold everything.
    Wrote(PathBuf, Option<String>),
    Failed(String),
}

impl Session {
    pub fn receive(&mut self, reply: Reply) {
        match reply {
            Reply::Wrote(path, None) => self.inform(format!("Wrote {}", path.display())),
            Reply::Wrote(path, Some(warning)) => {
                self.inform(format!("Wrote {}, but {warning}", path.display()))
            }
            Reply::Failed(cause) => self.complain(cause),
        }
    }

    pub(super) fn write_remembered(&mut self) {
        let name = format!("life_{}_{}", self.settings.seed.number, self.start.generation);
        let format = if self.start.topology == Topology::Plane { Kind::Rle } else { Kind::Init };
        let document = Document { world: self.start.clone(), notes: (*self.notes).clone() };
        self.effects.push(Effect::Do(Task::WriteNew(name.into(), format.into(), document.into())));
    }
}

//! Pattern files. A reader goes by content and forgives how people save and paste, but it never
//! guesses at a cell: what it cannot read for certain is an error that names the line.

mod detect;
mod digits;
mod draft;
mod rle;
mod text;

use std::io::{self, Write};
use std::path::Path;

pub use digits::generate_init;

use crate::geom::{Area, Cell};
use crate::pattern::Pattern;
use crate::rng::Seed;
use crate::rule::Rule;
use crate::world::World;
use detect::Content;
use draft::Draft;

/// The most that a file may hold, once unpacked.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// A world, and what people have written about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub world: World,
    pub notes: Notes,
}

/// Single lines of printable text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// Decides the cells that an INIT file leaves to chance.
    pub seed: Seed,
    /// Replaces the file's rule, which may then be one that we do not run.
    pub rule: Option<Rule>,
    /// The caller has its own board, so the file's may be one that we do not run.
    pub any_board: bool,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ReadError {
    #[error("line {0}: {1}")]
    Line(usize, String),
    #[error("{0}")]
    File(String),
}

pub fn read(bytes: &[u8], options: ReadOptions) -> Result<Document, ReadError> {
    let text = text::decode(bytes)?;
    let lines = text::lines(&text);
    let mut draft = Draft::new(options);
    let cells = match detect::detect(lines.clone())? {
        Content::Rle => rle::read(lines, &mut draft)?,
        Content::Digits => digits::read(lines, &mut draft)?,
    };
    draft.finish(cells)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rle,
    Init,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Result<Format, String> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "rle" => Ok(Format::Rle),
            Some(extension) if extension == "init" => Ok(Format::Init),
            _ => Err("the name must end in .rle or .init".into()),
        }
    }

    pub fn write(self, document: &Document, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Format::Rle => rle::write(document, out),
            Format::Init => digits::write_init(document, out),
        }
    }
}

/// Writes `area` with one character for each cell: the first of `signs` if dead, the second if not.
fn write_rows(cells: &Pattern, area: Area, signs: [u8; 2], out: &mut dyn Write) -> io::Result<()> {
    let mut row = vec![signs[0]; area.width as usize];
    let mut y = area.y;
    let mut finish_rows_above = |limit, row: &mut [u8]| -> io::Result<()> {
        while y < limit {
            out.write_all(row)?;
            out.write_all(b"\n")?;
            row.fill(signs[0]);
            y += 1;
        }
        Ok(())
    };
    cells.visit_runs(|Cell { x, y }, length| {
        finish_rows_above(y, &mut row)?;
        row[(x - area.x) as usize..][..length as usize].fill(signs[1]);
        io::Result::Ok(())
    })?;
    finish_rows_above(area.bottom(), &mut row)
}

//! Pattern files. A reader goes by content and forgives how people save and paste, but it never
//! guesses in silence: what it cannot read for certain is an error or a warning that names the line.

mod golly;
pub mod journal;
mod kinds;
pub mod link;
mod read;
pub mod script;
#[cfg(test)]
mod tests;
mod write;

pub use kinds::apgcode::{STRIP_HEIGHT, is_apgcode};
pub use kinds::digits::generate_init;
pub use kinds::macrocell_size::overflows_macrocell;
pub use read::archive::visit_archive;
pub use read::error::{Cause, MAX_FILE_BYTES, NoRule, ReadError};
pub use read::rule_files::{
    RuleFinder, RuleText, check_rule_file_size, is_always_built_in, rule_in_files,
};
pub use read::text::decode;
pub use read::warning::{Doubt, Warning};
pub use write::{Format, Kind, Losses, bytes_within};

use std::io::{self, Write};
use std::path::Path;

use crate::base::control::Control;
use crate::base::geom::Cell;
use crate::base::rng::Seed;
use crate::base::text::excerpt;
use crate::model::pattern::Pattern;
use crate::model::rule::Rule;
use crate::model::topology::RuleOnBoard;
use crate::model::world::World;
use kinds::{apgcode, coordinates, digits, drawing, macrocell, mcell, rle};
use read::detect::{self, Content};
use read::draft::Draft;
use read::{archive, gzip, text};

/// A world, and what people have written about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub world: World,
    pub notes: Notes,
}

impl Document {
    fn rule_and_board(&self) -> RuleOnBoard {
        RuleOnBoard { rule: self.world.rule, topology: Some(self.world.topology) }
    }

    /// The text of the rule's file, if that is to be saved with the pattern.
    fn enclosed_rule(&self) -> Option<&'static str> {
        self.notes.encloses_rule.then(|| self.world.rule.file_text())?
    }
}

/// What is written about a pattern. The name, the author and each comment are single lines of
/// printable text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
    /// What the reader had to guess. These are never written to a file.
    pub warnings: Vec<Warning>,
    /// Whether the rule's file came with the pattern. It may be nowhere else, so it is saved with it.
    pub encloses_rule: bool,
    /// Whether the user wrote these notes. If so, they are kept however the cells change.
    pub are_own: bool,
    /// How far the cells have been moved since they were read, to fit another board. Labels go with them.
    pub moved_by: Cell,
}

impl Notes {
    pub fn has_words(&self) -> bool {
        self.name.is_some() || self.author.is_some() || !self.comments.is_empty()
    }

    /// Writes the name, the author and each comment, behind the matching one of `prefixes`.
    fn write(&self, prefixes: [&str; 3], out: &mut dyn Write) -> io::Result<()> {
        let groups = [self.name.as_slice(), self.author.as_slice(), &self.comments];
        for (prefix, lines) in prefixes.into_iter().zip(groups) {
            for line in lines {
                writeln!(out, "{}", format!("{prefix} {line}").trim_end())?;
            }
        }
        Ok(())
    }
}

#[derive(Clone, Default)]
pub struct ReadOptions {
    /// Decides the cells that an INIT file leaves to chance.
    pub seed: Seed,
    /// Replaces the file's rule, which may then be one that we do not run.
    pub rule: Option<Rule>,
    /// Looks for rule files. Without a finder, only those that come with the pattern are known.
    pub finder: Option<RuleFinder>,
    /// True if the caller will use its own board, so that a board in the file that we do not
    /// support is no error.
    pub any_board: bool,
    /// The most memory that reading may take, in bytes, not counting the input itself.
    pub memory: Option<usize>,
    pub control: Control,
}

/// Whether the extension is one that pattern files have. This is only a hint: reading goes by
/// content, whatever the name.
pub fn is_named_as_pattern(path: &Path) -> bool {
    /// The extensions of formats that we read but never write.
    const ALSO: [&str; 4] = ["l", "csv", "mcl", "zip"];
    Format::of(path).is_ok() || has_extension(path, &ALSO)
}

pub fn is_named_as_script(path: &Path) -> bool {
    has_extension(path, &["lua", "py"])
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// A small world with no notes, as RLE.
pub fn rle_of(world: &World) -> String {
    let mut text = Vec::new();
    // Writing to memory does not fail.
    rle::write(&Document { world: world.clone(), notes: Notes::default() }, &mut text).ok();
    String::from_utf8_lossy(&text).into()
}

/// A link to `page` that holds all of `document`, with its rule's file. `None` if it is too large.
pub fn link_to(page: &str, document: &Document) -> Option<String> {
    let mut document = document.clone();
    document.notes.encloses_rule = true;
    // RLE is the shorter for what is drawn by hand, but takes too long for what is huge.
    let is_small = document.world.cells.population() < 100_000;
    let kind = if is_small { Kind::Rle } else { Kind::Macrocell };
    link::to_file(page, |out| Format { kind, gzip: true }.write(&document, out))
}

pub fn read(bytes: &[u8], options: ReadOptions) -> Result<Document, ReadError> {
    let is_short = bytes.len() < 2 << 20;
    match link::target(
        Some(bytes).filter(|_| is_short).and_then(|it| str::from_utf8(it).ok()).unwrap_or_default(),
    )? {
        None => read_file(bytes, options),
        Some(link::Target::Named(name)) => Err(Cause::LinkOnlyNames(excerpt(&name)).into()),
        Some(link::Target::File(bytes)) => {
            read_file(&bytes, options).map_err(|error| match error.cause {
                Cause::DamagedGzip(_) => Cause::DamagedLink.into(),
                _ => error,
            })
        }
    }
}

fn read_file(bytes: &[u8], options: ReadOptions) -> Result<Document, ReadError> {
    let mut draft = Draft::new(options);
    let cells = read_cells(bytes, &mut draft);
    // Cancelling cuts the lines short, so whatever came of them means nothing.
    draft.budget.check(0)?;
    // An unsupported rule is reported before any error in the cells, because it is the likely cause
    // of that error.
    draft.settle_rule()?;
    draft.finish(cells?)
}

fn read_cells(bytes: &[u8], draft: &mut Draft) -> Result<Pattern, ReadError> {
    let member =
        bytes.starts_with(archive::SIGNATURE).then(|| archive::unpack(bytes, draft)).transpose()?;
    let bytes = member.as_deref().unwrap_or(bytes);
    let is_packed = bytes.starts_with(&gzip::SIGNATURE);
    let unpacked = is_packed.then(|| gzip::unpack(bytes, &mut draft.budget)).transpose()?;
    let text = text::decode(unpacked.as_deref().unwrap_or(bytes))?;
    let (text, rule) = RuleText::split_off(&text)?;
    draft.enclosed.extend(rule);
    let control = draft.options.control.clone();
    let lines = text::lines(text).take_while(|_| control.check().is_ok());
    match detect::detect(lines.clone())? {
        Content::Rle => rle::read(lines, draft),
        Content::Macrocell => macrocell::read(lines, draft),
        Content::Apgcode => apgcode::read(lines, draft),
        Content::MCell => mcell::read(lines, draft),
        Content::Drawing => drawing::read(lines, draft),
        Content::HashDrawing => drawing::read(lines.map(text::Line::among_hashes), draft),
        Content::Coordinates => coordinates::read(lines, draft),
        Content::Digits => digits::read(lines, draft),
    }
}

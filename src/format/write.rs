//! Choosing a format to write, and knowing what it cannot hold.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::write::GzEncoder;

use super::golly::{self, Mismatch};
use super::kinds::rows::drawn_area;
use super::kinds::{coordinates, digits, drawing, macrocell, rle};
use super::{Document, MAX_FILE_BYTES};
use crate::base::geom::{Area, Cell, Size};
use crate::model::rule::{Family, Rule};
use crate::model::topology::{MAX_BOARD_SIDE, Topology};
use crate::model::world::World;

/// Listing runs takes memory for a whole row of tiles. More tiles than this would not fit a file.
const MOST_LISTED_TILES: u64 = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Rle,
    Plaintext,
    Life106,
    Macrocell,
    Init,
}

const EXTENSIONS: &[(&str, Kind)] = &[
    ("rle", Kind::Rle),
    ("cells", Kind::Plaintext),
    ("txt", Kind::Plaintext),
    ("lif", Kind::Life106),
    ("life", Kind::Life106),
    ("mc", Kind::Macrocell),
    ("init", Kind::Init),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub kind: Kind,
    pub gzip: bool,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "the name must end in one of .{}, and then .gz if it is to be packed",
    EXTENSIONS.iter().map(|(extension, _)| *extension).collect::<Vec<_>>().join(" .")
)]
pub struct UnknownExtension;

/// The parts of a world that a format cannot hold, or that Golly would not find in it.
#[derive(Debug, PartialEq)]
pub struct Losses {
    dropped: Vec<&'static str>,
    in_golly: Option<Mismatch>,
}

impl Losses {
    /// Whether the file lacks something that could not be had again by running it.
    pub fn loses_work(&self) -> bool {
        self.dropped.iter().any(|what| ![GENERATION, CHANCE].contains(what))
    }
}

const GENERATION: &str = "the generation";
const CHANCE: &str = "the rates and bounds of chance";

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dropped = (!self.dropped.is_empty())
            .then(|| format!("this format drops {}", self.dropped.join(" and ")));
        let in_golly = self.in_golly.map(|mismatch| mismatch.to_string());
        f.write_str(&dropped.into_iter().chain(in_golly).collect::<Vec<_>>().join(", and "))
    }
}

impl From<Kind> for Format {
    fn from(kind: Kind) -> Self {
        Self { kind, gzip: false }
    }
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Result<Format, UnknownExtension> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let unpacked = name.strip_suffix(".gz");
        let extension = unpacked.unwrap_or(&name).rsplit_once('.').map(|(_, extension)| extension);
        let known = EXTENSIONS.iter().find(|(known, _)| Some(*known) == extension);
        known.map(|&(_, kind)| Format { kind, gzip: unpacked.is_some() }).ok_or(UnknownExtension)
    }

    /// Writes the document. It fails if the file would be larger than this program is willing to read.
    pub fn write(self, document: &Document, out: &mut dyn Write) -> io::Result<()> {
        if !self.gzip {
            return self.kind.write(document, out);
        }
        let mut packer = GzEncoder::new(out, flate2::Compression::default());
        self.kind.write(document, &mut packer)?;
        packer.finish().map(drop)
    }

    /// Refuses a board that is too large for the format, whatever cells come to be on it.
    pub fn check_board(self, topology: Topology) -> io::Result<()> {
        let empty = World::new(Default::default(), topology, Rule::LIFE);
        if self.kind.could_hold(&empty) { Ok(()) } else { Err(too_large()) }
    }

    /// A warning, if the format cannot hold all of `document`.
    pub fn warning(self, document: &Document) -> Option<Losses> {
        let (world, holds_all) = (&document.world, self.kind.holds_all());
        let board_read_back = if self.kind == Kind::Init {
            Topology::Torus(init_size(world))
        } else {
            Topology::Plane
        };
        let losses = [
            ("the states", !holds_all && world.rule.states() > 2),
            ("the rule", !holds_all && world.rule.without_marks() != Rule::LIFE),
            (
                "the rule's own file, which RLE keeps",
                self.kind == Kind::Macrocell && document.enclosed_rule().is_some(),
            ),
            ("the board", !holds_all && world.topology != board_read_back),
            (GENERATION, !holds_all && world.generation > 0),
            (CHANCE, !world.chance.is_certain()),
        ];
        let dropped: Vec<_> =
            losses.into_iter().filter_map(|(what, is_lost)| is_lost.then_some(what)).collect();
        let in_golly = self.kind.mismatch(world);
        (!dropped.is_empty() || in_golly.is_some()).then_some(Losses { dropped, in_golly })
    }
}

impl Kind {
    /// Whether it has the states, the rule, the board and the generation.
    fn holds_all(self) -> bool {
        matches!(self, Kind::Rle | Kind::Macrocell)
    }

    fn write(self, document: &Document, out: &mut dyn Write) -> io::Result<()> {
        let mut document = document.clone();
        if !self.holds_all() {
            document.world.cells = document.world.living();
        }
        let document = &document;
        if !self.could_hold(&document.world) {
            return Err(too_large());
        }
        let mut out = BufWriter::new(Limited { out, room: MAX_FILE_BYTES });
        match self {
            Kind::Rle => rle::write(document, &mut out),
            Kind::Plaintext => drawing::write(document, &mut out),
            Kind::Life106 => coordinates::write(document, &mut out),
            Kind::Macrocell => macrocell::write(document, &mut out),
            Kind::Init => digits::write_init(document, &mut out),
        }?;
        out.flush()
    }

    fn mismatch(self, world: &World) -> Option<Mismatch> {
        let reach = Area::new(Cell::new(i32::MIN.into(), i32::MIN.into()), 1 << 32, 1 << 32);
        // The Save dialog asks in every frame, and bounds take time to find.
        let is_far = || {
            let (_, level, corner) = world.cells.tree();
            !reach.encloses(Area::new(corner, 1 << level, 1 << level))
                && world.cells.bounds().is_some_and(|bounds| !reach.encloses(bounds))
        };
        match self {
            Kind::Macrocell if matches!(world.rule.family(), Family::Range(_)) => {
                Some(Mismatch::RangeMacrocell)
            }
            Kind::Macrocell if world.rule.has_b0() => Some(Mismatch::B0Macrocell),
            Kind::Rle if golly::inverts(world.rule, world.topology, world.generation) => {
                Some(Mismatch::Inverted)
            }
            Kind::Rle | Kind::Life106 if is_far() => Some(Mismatch::TooFar),
            _ => golly::rule_mismatch(world.rule, world.topology).filter(|_| self.holds_all()),
        }
    }

    /// A quick test that refuses a pattern which is clearly too large. Finding that out by writing
    /// it could take for ever.
    fn could_hold(self, world: &World) -> bool {
        let Area { width, height, .. } = drawn_area(world);
        match self {
            Kind::Macrocell => true,
            Kind::Plaintext => world.cells.bounds().is_none_or(|bounds| {
                (bounds.width + 1).saturating_mul(bounds.height) <= MAX_FILE_BYTES.into()
            }),
            // The shortest line is `0 0` and its end.
            Kind::Life106 => world.cells.population() <= u128::from(MAX_FILE_BYTES / 4),
            Kind::Rle => world.cells.listing_cost() <= MOST_LISTED_TILES,
            Kind::Init => {
                width.max(height) <= MAX_BOARD_SIDE.into()
                    && (width + 1) * height <= MAX_FILE_BYTES.into()
            }
        }
    }
}

fn too_large() -> io::Error {
    io::Error::other(format!(
        "the pattern is too large for this format, whose limit is {} MiB; macrocell (.mc) stores repeats only once",
        MAX_FILE_BYTES >> 20
    ))
}

/// What `write` writes, unless it fails or writes more than `most` bytes.
pub fn bytes_within(
    most: u64,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    write(&mut Limited { out: &mut bytes, room: most }).ok().map(|()| bytes)
}

struct Limited<'a> {
    out: &'a mut dyn Write,
    room: u64,
}

impl Write for Limited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.room = self.room.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn init_size(world: &World) -> Size {
    let area = drawn_area(world);
    Size::new(area.width as u32, area.height as u32)
}

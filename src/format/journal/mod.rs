//! The recovery format: a world, and then each later one as its difference from the one before.
//! docs/recovery.md gives the layout.

mod tree_patch;

use std::io::{self, BufRead, BufWriter, Read, Seek, Write};

use flate2::{CrcReader, CrcWriter};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Document, Notes};
use crate::base::geom::{Cell, Coord, LIMIT};
use crate::base::text::printable;
use crate::model::pattern::HIGHEST_LEVEL;
use crate::model::pattern::{Node, Pattern, TILE_LEVEL};
use crate::model::rule::Rule;
use crate::model::topology::Topology;
use crate::model::world::World;

pub const SIGNATURE: &[u8] = b"life edits 1\n";
/// A block has its length before it, and its checksum after.
const LENGTH_BYTES: u64 = 8;
const CHECKSUM_BYTES: u64 = 4;
const BUFFER_BYTES: usize = 1 << 16;

#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    #[error("the recovery file is damaged")]
    Damaged,
    #[error("the pattern does not fit in {} MiB of memory", .0 >> 20)]
    TooLarge(usize),
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for JournalError {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidData => Self::Damaged,
            _ => Self::Io(cause),
        }
    }
}

/// What a document is, without its cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub name: Option<String>,
    pub population: u128,
    pub topology: Topology,
}

impl Summary {
    pub fn of(Document { world, notes }: &Document) -> Self {
        let population = world.cells.population();
        Self { name: notes.name.clone(), population, topology: world.topology }
    }
}

#[derive(Serialize, Deserialize)]
struct Preface {
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
    /// The text of the rule's file, which may have come from anywhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rule_file: Option<String>,
    /// Whether the user wrote the notes. In older journals, only such notes still have a name.
    #[serde(default)]
    are_own: Option<bool>,
    /// How far right and down the labels of the comments' script have moved with the cells.
    #[serde(default)]
    moved_by: [i64; 2],
}

/// Everything about a world except its tree of cells.
#[derive(Serialize, Deserialize)]
struct Heading {
    rule: String,
    /// The board, written as Golly's suffix to a rule.
    board: String,
    generation: u64,
    population: u128,
    level: u32,
    x: Coord,
    y: Coord,
}

impl Heading {
    fn of(world: &World) -> Self {
        let (_, level, Cell { x, y }) = world.cells.tree();
        let board = world.topology.suffix();
        let (rule, population) = (world.rule.to_string(), world.cells.population());
        Self { rule, board, generation: world.generation, population, level, x, y }
    }

    fn topology(&self) -> Result<Topology, JournalError> {
        Topology::from_suffix(&self.board).map_err(|_| JournalError::Damaged)
    }

    /// The level and the corner of the root.
    fn frame(&self) -> Result<(u32, Cell), JournalError> {
        let is_near = |at: Coord| at.unsigned_abs() <= 1 << HIGHEST_LEVEL;
        if (TILE_LEVEL..=HIGHEST_LEVEL).contains(&self.level) && is_near(self.x) && is_near(self.y)
        {
            return Ok((self.level, Cell::new(self.x, self.y)));
        }
        Err(JournalError::Damaged)
    }

    fn world(&self, cells: Pattern, rule_file: Option<&str>) -> Result<World, JournalError> {
        let topology = self.topology()?;
        let is_sound = cells.population() == self.population
            && cells.bounds().is_none_or(|bounds| topology.area().encloses(bounds))
            && self.generation <= LIMIT;
        let rule =
            rule_file.map_or_else(|| self.rule.parse().ok(), |text| Rule::of_file(text).ok());
        let rule = rule
            .filter(|rule| is_sound && rule.check_states(&cells).is_ok())
            .ok_or(JournalError::Damaged)?;
        Ok(World { generation: self.generation, ..World::new(cells, topology, rule) })
    }
}

/// One world, measured and ready to write.
pub struct Entry<'a> {
    heading: Vec<u8>,
    root: &'a Node,
    old_root: Node,
    tree_bytes: u64,
}

impl<'a> Entry<'a> {
    /// `earlier` are the cells of the entry before, or none for the first.
    pub fn new(world: &'a World, earlier: &Pattern) -> io::Result<Self> {
        let (root, level, corner) = world.cells.tree();
        let old_root = tree_patch::counterpart(earlier, level, corner);
        let tree_bytes = tree_patch::length(root, &old_root)?;
        Ok(Self { heading: serde_json::to_vec(&Heading::of(world))?, root, old_root, tree_bytes })
    }

    pub fn bytes(&self) -> u64 {
        self.heading.len() as u64 + self.tree_bytes + 2 * (LENGTH_BYTES + CHECKSUM_BYTES)
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write_block(self.heading.len() as u64, out, |out| out.write_all(&self.heading))?;
        write_block(self.tree_bytes, out, |out| tree_patch::write(self.root, &self.old_root, out))
    }
}

/// Whether `next` can be appended to a journal whose last entry is `last`. The notes and any rule
/// file are written only once, at the start, so they must not have changed.
pub fn can_follow(last: &Document, next: &Document) -> bool {
    let [old, new] = [last, next].map(|document| document.world.rule);
    last.notes == next.notes && (old == new || (old.has_map() && new.has_map()))
}

/// Writes what comes before the first entry.
pub fn begin(Document { world, notes }: &Document, out: &mut dyn Write) -> io::Result<()> {
    let preface = serde_json::to_vec(&Preface {
        name: notes.name.clone(),
        author: notes.author.clone(),
        comments: notes.comments.clone(),
        rule_file: world.rule.file_text().map(String::from),
        are_own: Some(notes.are_own),
        moved_by: [notes.moved_by.x as i64, notes.moved_by.y as i64],
    })?;
    out.write_all(SIGNATURE)?;
    write_block(preface.len() as u64, out, |out| out.write_all(&preface))
}

fn write_block(
    length: u64,
    out: &mut dyn Write,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // The checksum is far faster over long stretches than node by node.
    let mut summed = BufWriter::with_capacity(BUFFER_BYTES, CrcWriter::new(&mut *out));
    summed.write_all(&length.to_le_bytes())?;
    contents(&mut summed)?;
    let checksum = summed.into_inner().map_err(io::IntoInnerError::into_error)?.crc().sum();
    out.write_all(&checksum.to_le_bytes())
}

/// The last world that was written whole. Its tree may take up to `memory` bytes.
pub fn read(input: &mut impl BufRead, memory: usize) -> Result<Document, JournalError> {
    let (notes, rule_file) = read_preface(input)?;
    let (mut heading, mut cells) = read_entry(input, &Pattern::default(), memory)?;
    loop {
        match read_entry(input, &cells, memory) {
            Ok(entry) => (heading, cells) = entry,
            // The end, or an entry that a crash cut short.
            Err(JournalError::Damaged) => break,
            Err(cause) => return Err(cause),
        }
    }
    Ok(Document { world: heading.world(cells, rule_file.as_deref())?, notes })
}

/// What [`read`] would give, found by skipping over the cells.
pub fn summary(input: &mut (impl BufRead + Seek)) -> Result<Summary, JournalError> {
    let name = read_preface(input)?.0.name;
    let mut skim = || {
        let heading: Heading = read_json(input)?;
        let length = i64::from_le_bytes(tree_patch::take(input)?);
        input.seek_relative(Some(length).filter(|&n| n > 0).ok_or(JournalError::Damaged)?)?;
        tree_patch::take::<{ CHECKSUM_BYTES as usize }>(input)?;
        Ok::<_, JournalError>(heading)
    };
    let first = skim()?;
    let last = std::iter::from_fn(|| skim().ok()).last().unwrap_or(first);
    Ok(Summary { name, population: last.population, topology: last.topology()? })
}

fn read_preface(input: &mut impl BufRead) -> Result<(Notes, Option<String>), JournalError> {
    if tree_patch::take::<{ SIGNATURE.len() }>(input)? != SIGNATURE {
        return Err(JournalError::Damaged);
    }
    let Preface { name, author, comments, rule_file, are_own, moved_by: [x, y] } =
        read_json(input)?;
    let notes = Notes {
        name: name.as_deref().map(printable),
        author: author.as_deref().map(printable),
        comments: comments.iter().map(|comment| printable(comment)).collect(),
        encloses_rule: rule_file.is_some(),
        are_own: are_own.unwrap_or(name.is_some() || author.is_some()),
        moved_by: Cell::new(x.into(), y.into()),
        ..Notes::default()
    };
    Ok((notes, rule_file))
}

fn read_entry(
    input: &mut impl BufRead,
    earlier: &Pattern,
    memory: usize,
) -> Result<(Heading, Pattern), JournalError> {
    let heading: Heading = read_json(input)?;
    let (level, corner) = heading.frame()?;
    let old_root = tree_patch::counterpart(earlier, level, corner);
    let root = read_block(input, |block| {
        tree_patch::read(block, &old_root, level, memory).map_err(|cause| match cause.kind() {
            io::ErrorKind::OutOfMemory => JournalError::TooLarge(memory),
            _ => cause.into(),
        })
    })?;
    Ok((heading, Pattern::from_tree(root, level, corner)))
}

fn read_json<T: DeserializeOwned>(input: &mut impl BufRead) -> Result<T, JournalError> {
    read_block(input, |block| Ok(serde_json::from_reader(block).map_err(io::Error::from)?))
}

fn read_block<T>(
    input: &mut impl BufRead,
    contents: impl FnOnce(&mut dyn Read) -> Result<T, JournalError>,
) -> Result<T, JournalError> {
    let mut summed = CrcReader::new(&mut *input);
    let length = u64::from_le_bytes(tree_patch::take(&mut summed)?);
    let value = contents(&mut io::BufReader::new((&mut summed).take(length)))?;
    let checksum = summed.crc().sum();
    if u32::from_le_bytes(tree_patch::take(input)?) != checksum {
        return Err(JournalError::Damaged);
    }
    Ok(value)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::geom::Area;
    use crate::model::rule::Rule;
    use crate::testing::{any_cells, any_rule, seeded};

    /// The journal of `worlds`, and where each entry ends.
    fn journal_of(worlds: &[World], notes: &Notes) -> (Vec<u8>, Vec<usize>) {
        let (mut bytes, mut ends, mut earlier) = (Vec::new(), Vec::new(), Pattern::default());
        begin(&Document { world: worlds[0].clone(), notes: notes.clone() }, &mut bytes).unwrap();
        for world in worlds {
            let entry = Entry::new(world, &earlier).unwrap();
            ends.push(bytes.len() + entry.bytes() as usize);
            entry.write(&mut bytes).unwrap();
            assert_eq!(ends.last(), Some(&bytes.len()));
            earlier = world.cells.clone();
        }
        (bytes, ends)
    }

    fn on_plane(cells: Pattern) -> World {
        World::new(cells, Topology::Plane, Rule::LIFE)
    }

    proptest! {
        #![proptest_config(seeded(40))]
        #[test]
        fn a_cut_or_damaged_journal_gives_the_last_whole_world(
            edits in prop::collection::vec((any_cells(), 0..4, any_rule()), 1..5),
            place: prop::sample::Index,
        ) {
            let mut cells = Pattern::default();
            let worlds: Vec<_> = (0..).zip(edits).map(|(generation, (edit, how, rule))| {
                let edit: Pattern = edit.into_iter().collect();
                cells = match how {
                    0 => cells.union(&edit),
                    1 => cells.without(&edit),
                    2 => cells.union(&edit.moved(Cell::new(-1 << 40, 77))),
                    _ => edit,
                };
                World { generation, rule, ..on_plane(cells.clone()) }
            }).collect();
            let notes = Notes { name: Some("Élan".into()), moved_by: Cell::new(-3, 8), ..Notes::default() };
            let (bytes, ends) = journal_of(&worlds, &notes);
            for cut in ends.iter().flat_map(|&end| [end - 1, end]).chain([place.index(bytes.len())]) {
                let whole = ends.iter().rposition(|&end| end <= cut);
                let expected =
                    whole.map(|last| Document { world: worlds[last].clone(), notes: notes.clone() });
                prop_assert_eq!(&read(&mut &bytes[..cut], usize::MAX).ok(), &expected);
                let skimmed = summary(&mut io::Cursor::new(&bytes[..cut])).ok();
                prop_assert_eq!(skimmed, expected.as_ref().map(Summary::of));
                let mut damaged = bytes.clone();
                damaged.iter_mut().skip(cut).take(1).for_each(|byte| *byte ^= 2);
                prop_assert_eq!(read(&mut &damaged[..], usize::MAX).ok(), expected);
            }
        }
    }

    #[test]
    fn a_shared_tree_is_not_expanded_and_obeys_the_cap_on_memory() {
        let solid = Pattern::solid(Area::new(Cell::new(-5, 9), 1 << 50, 1 << 50));
        let pierced = solid.without(&[Cell::new(1 << 30, 99)].into_iter().collect());
        let worlds = [solid, pierced].map(on_plane);
        let (bytes, _) = journal_of(&worlds, &Notes::default());
        assert!(bytes.len() < 3000, "{}", bytes.len());
        assert_eq!(read(&mut &bytes[..], 1 << 20).unwrap().world, worlds[1]);
        assert!(matches!(read(&mut &bytes[..], 1000), Err(JournalError::TooLarge(_))));
    }
}

//! Golly's macrocell format: a quadtree written node by node, each naming earlier ones by number.
//! It is read into a pattern's tree, and written from one, without ever being expanded.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use crate::base::geom::{Area, Cell, Coord};
use crate::base::text::excerpt;
use crate::format::Document;
use crate::format::read::body::begins_with_signs;
use crate::format::read::draft::Draft;
use crate::format::read::error::{Cause, ReadError};
use crate::format::read::text::{Line, Lines, begins_with_number, is_blank};
use crate::format::read::warning::Doubt;
use crate::model::pattern::HIGHEST_LEVEL;
use crate::model::pattern::{Bytes, Node, Pattern, State, TILE_LEVEL, Tile};
use crate::model::rule::Rule;

pub const SIGNATURE: &str = "[M2]";
/// With two states, the format's own leaves are 8x8. Otherwise its branches go down to single cells.
const LEAF_LEVEL: u32 = 3;

/// Where the top left cell of a root at `level` is. Golly's tree counts y upward, so its centre
/// lies between our rows 0 and 1, and not between -1 and 0.
fn corner_of_root(level: u32) -> Cell {
    let half: Coord = 1 << (level - 1);
    Cell::new(-half, 1 - half)
}

enum Square {
    /// A square of two states that is smaller than a tile, as one word of bits for each row.
    Rows([u16; 16]),
    /// A square that is smaller than a tile, as one state for each cell, row by row.
    States(Box<[State]>),
    Tree(Node),
}

impl Square {
    /// The memory that the square takes. Its entry in the list of squares counts twice, as that
    /// list grows by doubling.
    fn bytes(&self) -> usize {
        let node = match self {
            Square::Rows(_) => 0,
            Square::States(states) => states.len() + 16,
            Square::Tree(node) => node.bytes(),
        };
        node + 2 * size_of::<(u32, Square)>()
    }

    /// Copies a square that is smaller than a tile into `bytes`, at the given column and row.
    fn copy_to(&self, level: u32, bytes: &mut Bytes, [x, y]: [usize; 2]) {
        let side = 1 << level;
        for (row, own) in bytes[y..].iter_mut().zip(0..side) {
            match self {
                Square::Rows(rows) => {
                    (0..side).for_each(|at| row[x + at] = (rows[own] >> at & 1) as State)
                }
                Square::States(states) => {
                    row[x..][..side].copy_from_slice(&states[own * side..][..side])
                }
                Square::Tree(_) => {}
            }
        }
    }

    fn of_bytes(bytes: &Bytes, level: u32) -> Square {
        match level {
            TILE_LEVEL => Square::Tree(Node::from_bytes(bytes)),
            _ => Square::States(
                bytes[..1 << level].iter().flat_map(|row| &row[..1 << level]).copied().collect(),
            ),
        }
    }

    fn into_node(self, level: u32) -> Node {
        if let Square::Tree(node) = self {
            return node;
        }
        let mut bytes = Bytes::default();
        self.copy_to(level, &mut bytes, [0; 2]);
        Node::from_bytes(&bytes)
    }
}

pub fn read<'a>(lines: impl Lines<'a>, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let mut squares: Vec<(u32, Square)> = Vec::new();
    let lines = lines.filter(|line| !line.text.is_empty() && !line.text.starts_with(SIGNATURE));
    let body = draft.body(lines.clone(), |line| {
        begins_with_number(line.text) || begins_with_signs(line, |c| ".*$".contains(c))
    });
    let (mut timeline, mut first_frame) = (None, None);
    for (line, is_row) in body.lines(lines) {
        if is_row {
            let (level, square) = if line.text.starts_with(['.', '*', '$']) {
                (LEAF_LEVEL, read_leaf(line)?)
            } else {
                read_branch(line, &squares, draft.rule())?
            };
            draft.budget.spend(square.bytes())?;
            squares.push((level, square));
        } else if line.text.starts_with("#FRAMES") {
            timeline = Some(line);
        } else if timeline.is_some() && line.text.starts_with("#FRAME") {
            first_frame.get_or_insert(line);
        } else {
            draft.aside(line)?;
        }
    }
    if let Some(timeline) = timeline {
        // The lines are `#FRAMES count generation step` and `#FRAME index node`.
        let root = first_frame.and_then(|frame| third_word(frame).parse().ok());
        let root = root.filter(|&root| root <= squares.len());
        squares.truncate(root.ok_or(timeline.error(Cause::Timeline))?);
        draft.set_generation(third_word(timeline)).map_err(|cause| timeline.error(cause))?;
        draft.warn(timeline.number, Doubt::Timeline);
    }
    Ok(squares.pop().map_or_else(Pattern::default, |(level, root)| {
        Pattern::from_tree(root.into_node(level), level.max(TILE_LEVEL), corner_of_root(level))
    }))
}

fn third_word(line: Line<'_>) -> &str {
    line.text.split(is_blank).filter(|word| !word.is_empty()).nth(2).unwrap_or_default()
}

fn read_leaf(line: Line) -> Result<Square, ReadError> {
    let (mut rows, mut x, mut y) = ([0; 16], 0, 0);
    for character in line.text.chars().filter(|&c| !is_blank(c)) {
        match character {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x >= 8 || y >= 8 => return Err(line.error(Cause::LeafTooLarge)),
            '.' | '*' => {
                rows[y] |= u16::from(character == '*') << x;
                x += 1;
            }
            _ => return Err(line.stray(character, "a leaf has only ., * and $")),
        }
    }
    Ok(Square::Rows(rows))
}

fn read_branch(
    line: Line,
    squares: &[(u32, Square)],
    rule: &Rule,
) -> Result<(u32, Square), ReadError> {
    let numbers: Option<Vec<usize>> = line
        .text
        .split(is_blank)
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().ok())
        .collect();
    let Some(&[level @ (1..), nw, ne, sw, se]) = numbers.as_deref() else {
        return Err(line.error(Cause::NotANode(excerpt(line.text))));
    };
    if level > HIGHEST_LEVEL as usize {
        return Err(line.error(Cause::PastLimit(format!("a node of level {level}"))));
    }
    let (level, numbers) = (level as u32, [nw, ne, sw, se]);
    // At level 1 the numbers are the states of cells.
    if level == 1 {
        let states =
            numbers.iter().map(|&number| rule.check_state(number)).collect::<Result<_, _>>();
        return Ok((level, Square::States(states.map_err(|cause| line.error(cause.into()))?)));
    }
    let mut quarters = [None; 4];
    for (quarter, number) in quarters.iter_mut().zip(numbers).filter(|&(_, number)| number > 0) {
        let (below, square) =
            squares.get(number - 1).ok_or_else(|| line.error(Cause::UndefinedNode(number)))?;
        if below + 1 != level {
            return Err(line.error(Cause::WrongLevel {
                node: number,
                level: *below,
                expected: level - 1,
            }));
        }
        *quarter = Some(square);
    }
    Ok((level, join(quarters, level)))
}

fn join(quarters: [Option<&Square>; 4], level: u32) -> Square {
    if level > TILE_LEVEL {
        let node = |quarter: Option<&Square>| {
            if let Some(Square::Tree(node)) = quarter { Node::clone(node) } else { Node::Empty }
        };
        return Square::Tree(Node::branch(quarters.map(node)));
    }
    let (half, mut tile) = (1 << (level - 1), Tile::default());
    let placed = || {
        (0..4).filter_map(|index| Some((quarters[index]?, [index % 2 * half, index / 2 * half])))
    };
    for (square, [x, y]) in placed() {
        let Square::Rows(rows) = square else {
            let mut bytes = Bytes::default();
            placed().for_each(|(square, at)| square.copy_to(level - 1, &mut bytes, at));
            return Square::of_bytes(&bytes, level);
        };
        (0..half).for_each(|row| tile[y + row] |= u32::from(rows[row]) << x);
    }
    match level {
        TILE_LEVEL => Square::Tree(Node::leaf(tile)),
        _ => Square::Rows(std::array::from_fn(|y| tile[y] as u16)),
    }
}

pub fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let world = &document.world;
    writeln!(out, "{SIGNATURE} (life)\n#R {}", document.rule_and_board())?;
    if world.generation > 0 {
        writeln!(out, "#G {}", world.generation)?;
    }
    document.notes.write(["#N", "#O", "#C"], out)?;
    let cells = world.cells.moved(-world.topology.middle());
    let Some(bounds) = cells.bounds() else { return Ok(()) };
    let holds_all =
        |&level: &u32| Area::new(corner_of_root(level), 1 << level, 1 << level).encloses(bounds);
    let level = (TILE_LEVEL..HIGHEST_LEVEL).find(holds_all).unwrap_or(HIGHEST_LEVEL);
    let root = cells.square(corner_of_root(level), level);
    Writer {
        out,
        is_plain: world.rule.is_plain(),
        by_identity: FxHashMap::default(),
        by_contents: FxHashMap::default(),
    }
    .node(&root, level)
    .map(drop)
}

/// Writes each distinct square once. Every method returns the square's number, or 0 if it is dead.
struct Writer<'a> {
    out: &'a mut dyn Write,
    is_plain: bool,
    by_identity: FxHashMap<usize, u32>,
    /// The number of each square written so far. The key's flag is true for a leaf. Its four words are a
    /// branch's quarters, a 2x2 leaf's states, or an 8x8 leaf's rows packed into the first two.
    by_contents: FxHashMap<(bool, [u32; 4]), u32>,
}

impl Writer<'_> {
    fn node(&mut self, node: &Node, level: u32) -> io::Result<u32> {
        if let Some(&number) = self.by_identity.get(&node.identity()) {
            return Ok(number);
        }
        let number = match node {
            Node::Empty => 0,
            Node::Leaf(_) if self.is_plain => self.part_of_tile(node.tile(), level, 0, 0)?,
            Node::Leaf(_) | Node::Layered(_) => {
                self.part_of_bytes(&node.to_bytes(), level, 0, 0)?
            }
            Node::Branch(_) => {
                self.branch(level, |writer, index| writer.node(&node.quarters()[index], level - 1))?
            }
        };
        self.by_identity.insert(node.identity(), number);
        Ok(number)
    }

    fn part_of_bytes(&mut self, bytes: &Bytes, level: u32, x: usize, y: usize) -> io::Result<u32> {
        if level > 1 {
            let half = 1 << (level - 1);
            return self.branch(level, |writer, index| {
                writer.part_of_bytes(bytes, level - 1, x + index % 2 * half, y + index / 2 * half)
            });
        }
        let states @ [nw, ne, sw, se] =
            [0, 1, 2, 3].map(|index| bytes[y + index / 2][x + index % 2].into());
        self.once((true, states), || format!("1 {nw} {ne} {sw} {se}"))
    }

    fn part_of_tile(&mut self, tile: &Tile, level: u32, x: usize, y: usize) -> io::Result<u32> {
        if level > LEAF_LEVEL {
            let half = 1 << (level - 1);
            return self.branch(level, |writer, index| {
                writer.part_of_tile(tile, level - 1, x + index % 2 * half, y + index / 2 * half)
            });
        }
        let rows: [u8; 8] = std::array::from_fn(|row| (tile[y + row] >> x) as u8);
        let bits = u64::from_le_bytes(rows);
        self.once((true, [bits as u32, (bits >> 32) as u32, 0, 0]), || {
            let row_text = |row: &u8| {
                (0..8 - row.leading_zeros())
                    .map(|x| if row >> x & 1 == 1 { '*' } else { '.' })
                    .chain(['$'])
                    .collect::<String>()
            };
            rows[..8 - bits.leading_zeros() as usize / 8].iter().map(row_text).collect()
        })
    }

    fn branch(
        &mut self,
        level: u32,
        quarter: impl Fn(&mut Self, usize) -> io::Result<u32>,
    ) -> io::Result<u32> {
        let [nw, ne, sw, se] =
            [quarter(self, 0)?, quarter(self, 1)?, quarter(self, 2)?, quarter(self, 3)?];
        self.once((false, [nw, ne, sw, se]), || format!("{level} {nw} {ne} {sw} {se}"))
    }

    fn once(
        &mut self,
        contents: (bool, [u32; 4]),
        line: impl FnOnce() -> String,
    ) -> io::Result<u32> {
        if contents.1 == [0; 4] {
            return Ok(0);
        }
        let next = self.by_contents.len() as u32 + 1;
        let number = *self.by_contents.entry(contents).or_insert(next);
        if number == next {
            writeln!(self.out, "{}", line())?;
        }
        Ok(number)
    }
}

//! A quadtree as bytes, leaving out what an older tree has in the same place.

use std::io::{self, ErrorKind, Read, Write};

use rustc_hash::FxHashMap;

use crate::base::geom::Cell;
use crate::model::pattern::{MOST_PLANES, Node, Pattern, TILE_LEVEL, Tile};

const DEAD: u8 = 0;
const UNCHANGED: u8 = 1;
/// A leaf's rows follow, or a branch's quarters.
const NEW: u8 = 2;
/// A repeat of a node that was new earlier in this patch, whose number follows. New nodes are
/// numbered in the order in which their data ends.
const AGAIN: u8 = 3;
/// A new leaf with states: the number of its planes follows, and then each one's rows.
const LAYERED: u8 = 4;

/// The part of `old` that lies where a new root at `level` and `corner` does. If the two trees'
/// nodes do not line up, they can share none, and the result is empty.
pub fn counterpart(old: &Pattern, level: u32, corner: Cell) -> Node {
    let (_, old_level, old_corner) = old.tree();
    let offset = corner - old_corner;
    let lines_up = (offset.x | offset.y).trailing_zeros() >= level.min(old_level);
    if lines_up { old.square(corner, level) } else { Node::Empty }
}

pub fn write(root: &Node, old: &Node, out: &mut dyn Write) -> io::Result<()> {
    Writer::new(out).node(root, old)
}

/// How many bytes [`write`] would write.
pub fn length(root: &Node, old: &Node) -> io::Result<u64> {
    let mut writer = Writer::new(io::sink());
    writer.node(root, old).map(|()| writer.bytes)
}

struct Writer<W> {
    out: W,
    bytes: u64,
    new_nodes: u64,
    /// The number of each shared node that has been written, by its identity, in case it comes again.
    numbers: FxHashMap<usize, u64>,
}

impl<W: Write> Writer<W> {
    fn new(out: W) -> Self {
        Self { out, bytes: 0, new_nodes: 0, numbers: FxHashMap::default() }
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes += bytes.len() as u64;
        self.out.write_all(bytes)
    }

    fn node(&mut self, node: &Node, old: &Node) -> io::Result<()> {
        if node.is_empty() {
            return self.put(&[DEAD]);
        }
        // A step makes every node afresh, though many tiles stay as they were.
        let is_leaf = !matches!(node, Node::Branch(_));
        if node.identity() == old.identity() || (is_leaf && node.planes() == old.planes()) {
            return self.put(&[UNCHANGED]);
        }
        if let Some(&number) = self.numbers.get(&node.identity()) {
            self.put(&[AGAIN])?;
            return self.put(&number.to_le_bytes());
        }
        match node {
            Node::Layered(_) => self.put(&[LAYERED, node.planes().len() as u8])?,
            _ => self.put(&[NEW])?,
        }
        if is_leaf {
            node.planes()
                .iter()
                .try_for_each(|tile| self.put(tile.map(u32::to_le_bytes).as_flattened()))?;
        } else {
            for (quarter, old) in node.quarters().iter().zip(old.quarters()) {
                self.node(quarter, old)?;
            }
        }
        if node.is_shared() {
            self.numbers.insert(node.identity(), self.new_nodes);
        }
        self.new_nodes += 1;
        Ok(())
    }
}

/// Fails with `OutOfMemory` if the new nodes would take more than `memory` bytes.
pub fn read(input: &mut dyn Read, old: &Node, level: u32, memory: usize) -> io::Result<Node> {
    Reader { input, new_nodes: Vec::new(), room: memory }.node(old, level)
}

struct Reader<'a> {
    input: &'a mut dyn Read,
    /// The new nodes read so far, each with its level, for `AGAIN` to refer to.
    new_nodes: Vec<(Node, u32)>,
    room: usize,
}

impl Reader<'_> {
    fn node(&mut self, old: &Node, level: u32) -> io::Result<Node> {
        match take(self.input)? {
            [DEAD] => Ok(Node::Empty),
            [UNCHANGED] => Ok(old.clone()),
            [NEW] => self.new_node(old, level, 1),
            [LAYERED] if level == TILE_LEVEL => {
                let [planes] = take(self.input)?;
                self.new_node(old, level, planes.into())
            }
            [AGAIN] => {
                let number = usize::try_from(u64::from_le_bytes(take(self.input)?));
                match number.ok().and_then(|number| self.new_nodes.get(number)) {
                    Some((node, its_level)) if *its_level == level => Ok(node.clone()),
                    _ => Err(ErrorKind::InvalidData.into()),
                }
            }
            _ => Err(ErrorKind::InvalidData.into()),
        }
    }

    fn new_node(&mut self, old: &Node, level: u32, planes: usize) -> io::Result<Node> {
        let node = if level == TILE_LEVEL {
            let mut tiles = [Tile::default(); MOST_PLANES];
            for tile in tiles.get_mut(..planes).ok_or(ErrorKind::InvalidData)? {
                let bytes: [u8; size_of::<Tile>()] = take(self.input)?;
                *tile = std::array::from_fn(|y| u32::from_le_bytes(bytes.as_chunks().0[y]));
            }
            // Only damage gives a dead cell a state, or any cell a state past the last.
            let is_sound = |y: usize| {
                let (any, all) = tiles[1..]
                    .iter()
                    .fold((0, !0), |(any, all), tile| (any | tile[y], all & tile[y]));
                any & !tiles[0][y] == 0 && all == 0
            };
            if planes > 1 && !(0..tiles[0].len()).all(is_sound) {
                return Err(ErrorKind::InvalidData.into());
            }
            Node::from_planes(planes, |plane| tiles[plane])
        } else {
            let mut quarters: [Node; 4] = Default::default();
            for (quarter, old) in quarters.iter_mut().zip(old.quarters()) {
                *quarter = self.node(old, level - 1)?;
            }
            Node::branch(quarters)
        };
        let bytes = node.bytes() + size_of::<(Node, u32)>();
        self.room = self.room.checked_sub(bytes).ok_or(ErrorKind::OutOfMemory)?;
        self.new_nodes.push((node.clone(), level));
        Ok(node)
    }
}

/// The next `N` bytes.
pub fn take<const N: usize>(input: &mut dyn Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

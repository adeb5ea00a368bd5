//! The cells of one tile.

use crate::engine::Extent;
use crate::engine::simd::{MAX_LANES, Vector};
use crate::model::pattern::{Node, TILE_LEVEL, TILE_SIDE};

pub const LEVEL: u32 = TILE_LEVEL + 1;
pub const SIDE: usize = 1 << LEVEL;
/// The rows in each lane's band.
pub const DEPTH: usize = SIDE / MAX_LANES;

/// 64x64 cells. A row is one word. Each lane of a vector has its own band of rows, so the rows
/// above and below are in the same lane of other vectors.
#[derive(Clone, PartialEq)]
#[repr(align(64))]
pub struct Square(pub [u64; SIDE]);

#[inline(always)]
const fn word_of(y: usize) -> usize {
    y % DEPTH * MAX_LANES + y / DEPTH
}

impl Square {
    pub const DEAD: Self = Square([0; SIDE]);

    /// From a node at [`LEVEL`].
    pub fn of(node: &Node) -> Square {
        let mut square = Square::DEAD;
        for (index, leaf) in node.quarters().iter().enumerate() {
            for (y, &row) in (index / 2 * TILE_SIDE..).zip(leaf.tile()) {
                *square.row_mut(y) |= u64::from(row) << (index % 2 * TILE_SIDE);
            }
        }
        square
    }

    #[inline(always)]
    pub fn node(&self) -> Node {
        let mut leaves = [[0; TILE_SIDE]; 4];
        for y in 0..SIDE {
            let west = y / TILE_SIDE * 2;
            leaves[west][y % TILE_SIDE] = self.row(y) as u32;
            leaves[west + 1][y % TILE_SIDE] = (self.row(y) >> TILE_SIDE) as u32;
        }
        let [nw, ne, sw, se] = leaves;
        Node::branch([Node::leaf(nw), Node::leaf(ne), Node::leaf(sw), Node::leaf(se)])
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u64 {
        self.0[word_of(y)]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.0[word_of(y)]
    }

    /// Writes the rows so far down the bands from `lane` on, and returns the cells that this changed.
    #[inline(always)]
    pub fn replace<V: Vector>(&mut self, depth: usize, lane: usize, cells: V) -> V {
        let words = &mut self.0[depth * MAX_LANES + lane..];
        let changed = cells ^ V::load(words);
        cells.store(words);
        changed
    }

    /// The columns that have live cells, in each half.
    #[inline(always)]
    pub fn columns(&self) -> [u64; 2] {
        let mut columns = [0; 2];
        for block in self.0.as_chunks::<MAX_LANES>().0 {
            (0..MAX_LANES).for_each(|lane| columns[2 * lane / MAX_LANES] |= block[lane]);
        }
        columns
    }

    /// How many live cells it has, and how many of a pattern's leaves those take.
    #[inline(always)]
    pub fn extent(&self) -> Extent {
        let halves = self.columns().into_iter();
        Extent {
            population: self.0.iter().map(|row| row.count_ones()).sum::<u32>().into(),
            leaves: halves.map(|it| u64::from(it as u32 != 0) + u64::from(it >> 32 != 0)).sum(),
        }
    }
}

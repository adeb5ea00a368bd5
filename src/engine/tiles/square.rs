//! The cells of one tile, and the kernel that steps them.

use crate::engine::Extent;
use crate::engine::circuit::{Batch, Circuit, Row, STACKED};
use crate::engine::simd::{MAX_LANES, Vector};
use crate::model::pattern::{Node, TILE_LEVEL, TILE_SIDE};

pub const LEVEL: u32 = TILE_LEVEL + 1;
pub const SIDE: usize = 1 << LEVEL;
/// The rows in each lane's band.
const DEPTH: usize = SIDE / MAX_LANES;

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
    pub const DEAD: Square = Square([0; SIDE]);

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
    fn replace<V: Vector>(&mut self, depth: usize, lane: usize, cells: V) -> V {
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

/// The upper half of a tile as bit 0, and the lower as bit 1. Each can sleep by itself.
pub type Halves = u8;
pub const BOTH: Halves = 0b11;

const HALF: usize = SIDE / 2;
const ENDS_OF_HALVES: [usize; 4] = [0, HALF - 1, HALF, SIDE - 1];

/// Which halves of the nine tiles round a tile, in reading order, can see a change in it.
#[derive(Clone, Copy)]
pub struct Change(pub [Halves; 9]);

impl Change {
    /// From the cells that changed.
    pub fn of(cells: &Square) -> Self {
        Self::new(cells.columns(), ENDS_OF_HALVES.map(|y| cells.row(y)))
    }
    /// From the columns that changed in each half, and the cells that did in each half's first and last rows.
    #[inline(always)]
    fn new([upper, lower]: [u64; 2], [top, upper_end, lower_end, bottom]: [u64; 4]) -> Self {
        let [a, b, c, _] = (seen_by(top) << 1).to_le_bytes();
        let [d, e, f, _] =
            (seen_by(upper | lower_end) | seen_by(lower | upper_end) << 1).to_le_bytes();
        let [g, h, i, _] = seen_by(bottom).to_le_bytes();
        Self([a, b, c, d, e, f, g, h, i])
    }
}

/// Whether the tile to the west, this one and the one to the east see any of a row's cells. A byte each.
#[inline(always)]
fn seen_by(row: u64) -> u32 {
    (row & 1) as u32 | u32::from(row != 0) << 8 | ((row >> 63) as u32) << 16
}

/// All that a tile's next generation depends on. Each field has the west, the middle and the east.
pub struct Surroundings<'a> {
    pub above: [u64; 3],
    pub level: [&'a Square; 3],
    pub below: [u64; 3],
}

impl Surroundings<'_> {
    /// Writes the next generation of the middle tile's `due` halves over `next`, and tells how that
    /// changed `next`. A vector that reaches into both halves steps both.
    #[inline(always)]
    pub fn step<V: Vector, C: Circuit>(
        &self,
        circuit: &C,
        due: Halves,
        next: &mut Square,
    ) -> Change {
        let [a, b, c, d] = ENDS_OF_HALVES;
        let old = [next.row(a), next.row(b), next.row(c), next.row(d)];
        let mut columns = [0; 2];
        for part in 0..MAX_LANES / V::LANES {
            let (lane, mut changed) = (part * V::LANES, V::splat(0));
            let half = 2 * lane / MAX_LANES;
            if V::LANES < MAX_LANES && due >> half & 1 == 0 {
                continue;
            }
            // Above a band's first row is the last row of the band before, one lane over.
            let above = self.row::<V>(SIDE - MAX_LANES + lane - 1, FIRST, lane, self.above);
            if C::LIKES_BATCHES {
                let mut batch = Batch::<V, STACKED>::new();
                batch.set(0, above);
                for depth in 0..=DEPTH {
                    batch.set(depth + 1, self.row_at(depth, lane));
                }
                for (depth, &cells) in circuit.next_each(&mut batch).iter().enumerate() {
                    changed = changed | next.replace(depth, lane, cells);
                }
            } else {
                let mut rows = [above, above, self.row_at(0, lane)];
                for depth in 0..DEPTH {
                    rows = [rows[1], rows[2], self.row_at(depth + 1, lane)];
                    changed = changed | next.replace(depth, lane, circuit.next(rows));
                }
            }
            if V::LANES < MAX_LANES {
                columns[half] |= changed.any_lane();
            } else {
                let upper = V::load(&UPPER);
                columns = [(changed & upper).any_lane(), changed.and_not(upper).any_lane()];
            }
        }
        let new = [next.row(a), next.row(b), next.row(c), next.row(d)];
        Change::new(columns, [old[0] ^ new[0], old[1] ^ new[1], old[2] ^ new[2], old[3] ^ new[3]])
    }

    /// The rows so far down the bands from `lane` on, or those just below the bands.
    #[inline(always)]
    fn row_at<V: Vector>(&self, depth: usize, lane: usize) -> Row<V> {
        match depth {
            DEPTH => self.row(lane + 1, LAST, lane, self.below),
            _ => self.row(depth * MAX_LANES + lane, NONE, lane, [0; 3]),
        }
    }

    /// The rows from `word` on, added across. The lanes that `outer` marks take `outside` instead.
    #[inline(always)]
    fn row<V: Vector>(&self, word: usize, outer: Lanes, lane: usize, outside: [u64; 3]) -> Row<V> {
        let outer = V::load(&outer[lane..]);
        let mut words = [outer; 3];
        for side in 0..3 {
            let own = V::load(&self.level[side].0[word..]);
            words[side] = own.and_not(outer) | (V::splat(outside[side]) & outer);
        }
        let [west, cells, east] = words;
        Row::new(cells.shl(1) | west.shr(63), cells, cells.shr(1) | east.shl(63))
    }
}

type Lanes = [u64; MAX_LANES];
const NONE: Lanes = [0; MAX_LANES];
const FIRST: Lanes = [!0, 0, 0, 0, 0, 0, 0, 0];
const UPPER: Lanes = [!0, !0, !0, !0, 0, 0, 0, 0];
const LAST: Lanes = [0, 0, 0, 0, 0, 0, 0, !0];

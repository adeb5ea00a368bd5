//! Several rows that a circuit steps together.

use std::mem::MaybeUninit;

use super::Row;
use super::decisions::MOST_NODES;
use crate::engine::simd::Vector;

/// How many rows make a batch.
pub const BATCH: usize = 8;

/// How many rows a batch takes with those above and below them. If it is *stacked*, each is just below the one
/// before. If it is *scattered*, all the rows above come first, then its own, and then all those below.
pub const STACKED: usize = BATCH + 2;
pub const SCATTERED: usize = 3 * BATCH;

/// How far it is, among so many `rows`, from one of the batch to the row below it.
pub const fn stride_in(rows: usize) -> usize {
    (rows - BATCH) / 2
}

/// A diagram reads all of this as one list of vectors.
#[repr(C)]
pub struct Batch<V, const ROWS: usize> {
    /// The left neighbours, the cells and the right neighbours.
    columns: [[V; ROWS]; 3],
    /// Room for a diagram to work in. Clearing it would take longer than the gates.
    pub(super) digits: [[MaybeUninit<V>; BATCH]; 4],
    nodes: MaybeUninit<[[V; BATCH]; MOST_NODES]>,
}

impl<V: Vector, const ROWS: usize> Batch<V, ROWS> {
    #[inline(always)]
    pub fn new() -> Self {
        let digits = [const { [const { MaybeUninit::uninit() }; BATCH] }; 4];
        Self { columns: [[V::splat(0); ROWS]; 3], digits, nodes: MaybeUninit::uninit() }
    }

    #[inline(always)]
    pub fn set(&mut self, y: usize, row: Row<V>) {
        let [left, cells, right] = &mut self.columns;
        [left[y], cells[y], right[y]] = [row.left, row.cells, row.right];
    }

    /// Row `y` of the batch, between those above and below it.
    #[inline(always)]
    pub fn around(&self, y: usize) -> [Row<V>; 3] {
        let ([left, cells, right], stride) = (&self.columns, stride_in(ROWS));
        let (middle, below) = (y + stride, y + 2 * stride);
        [
            Row::new(left[y], cells[y], right[y]),
            Row::new(left[middle], cells[middle], right[middle]),
            Row::new(left[below], cells[below], right[below]),
        ]
    }
}

//! Steps a slab. This is the innermost loop of every finite board.

use std::ops::Range;

use super::slab::Slab;
use crate::engine::circuit::{Circuit, Row};
use crate::engine::simd::{Kernel, MAX_LANES, Vector};

/// What decides a cell's fate. Unlike a [`Circuit`], it may depend on when and where.
pub trait Law: Sync {
    /// What it works out once for each generation of a slab.
    type Moment;

    fn moment(&self, slab: &Slab, generation: u64) -> Self::Moment;

    /// The next state of the middle row, which begins at `word` of the board's `column`.
    fn apply<V: Vector>(
        &self,
        moment: &Self::Moment,
        rows: [Row<V>; 3],
        column: usize,
        word: usize,
    ) -> V;
}

impl<C: Circuit + Sync> Law for C {
    type Moment = ();

    #[inline(always)]
    fn moment(&self, _: &Slab, _: u64) {}

    #[inline(always)]
    fn apply<V: Vector>(&self, (): &(), rows: [Row<V>; 3], _: usize, _: usize) -> V {
        self.next(rows)
    }
}

/// Some generations of one slab: no more than its halo is deep, as rubbish creeps in from the
/// halo's outer edge by one row each generation.
pub struct Pass<'a, L> {
    pub slab: &'a mut Slab,
    pub law: &'a L,
    pub wraps: bool,
    pub generations: Range<u64>,
}

impl<L: Law> Kernel for Pass<'_, L> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Pass { slab, law, wraps, generations } = self;
        for generation in generations {
            if wraps {
                join_sides::<V>(slab)
            } else {
                wall_in::<V>(slab)
            }
            let moment = law.moment(slab, generation);
            for column in 0..slab.columns {
                let [west, centre, east] = slab.places([column, column + 1, column + 2]);
                step_column::<V, L>(law, &moment, column, west, centre, east);
            }
            slab.turn_ring();
        }
    }
}

/// Puts the last cell of each row just west of the first, and the first just east of the last.
#[inline(always)]
fn join_sides<V: Vector>(slab: &mut Slab) {
    let (columns, mask) = (slab.columns, slab.last_column_mask());
    let used = mask.count_ones();
    let [first, east] = slab.places([1, columns + 1]);
    for (first, east) in first.chunks_exact(V::LANES).zip(east.chunks_exact_mut(V::LANES)) {
        V::load(first).store(east);
    }
    let [west, last, east] = slab.places([0, columns, columns + 1]);
    let blocks = west.chunks_exact_mut(V::LANES).zip(last.chunks_exact_mut(V::LANES));
    for ((west, last), east) in blocks.zip(east.chunks_exact(V::LANES)) {
        let cells = V::load(last);
        cells.shl(64 - used).store(west);
        ((cells & V::splat(mask)) | V::load(east).shl(used)).store(last);
    }
}

/// Kills every cell that borders the board.
#[inline(always)]
fn wall_in<V: Vector>(slab: &mut Slab) {
    let (columns, mask) = (slab.columns, slab.last_column_mask());
    let [west, last, east] = slab.places([0, columns, columns + 1]);
    let blocks = west.chunks_exact_mut(V::LANES).zip(last.chunks_exact_mut(V::LANES));
    for ((west, last), east) in blocks.zip(east.chunks_exact_mut(V::LANES)) {
        V::splat(0).store(west);
        V::splat(0).store(east);
        (V::load(last) & V::splat(mask)).store(last);
    }
    if slab.rows.start == 0 {
        slab.clear_row(slab.halo - 1);
    }
    if slab.rows.end == slab.board.height as usize {
        slab.clear_row(slab.halo + slab.rows.len());
    }
}

#[inline(always)]
fn row_at<V: Vector>(west: &[u64], centre: &[u64], east: &[u64], word: usize) -> Row<V> {
    let cells = V::load(&centre[word..]);
    let left = cells.shl(1) | V::load(&west[word..]).shr(63);
    let right = cells.shr(1) | V::load(&east[word..]).shl(63);
    Row::new(left, cells, right)
}

/// Writes the next generation of `centre` over `west`, which nothing needs after this. Walking
/// down the column, each row is added across once and used three times.
#[inline(always)]
fn step_column<V: Vector, L: Law>(
    law: &L,
    moment: &L::Moment,
    column: usize,
    west: &mut [u64],
    centre: &[u64],
    east: &[u64],
) {
    let (west, centre, east) = (
        west.as_chunks_mut::<MAX_LANES>().0,
        centre.as_chunks::<MAX_LANES>().0,
        east.as_chunks::<MAX_LANES>().0,
    );
    let depth = centre.len();
    let (west, east) = (&mut west[..depth], &east[..depth]);
    let last = (depth - 1) * MAX_LANES;

    // Above a band's first row is the last row of the band before: the last block, one lane
    // over. Likewise below. They are read first, while `west` is still whole.
    let dead = Row::new(V::splat(0), V::splat(0), V::splat(0));
    let mut ends = [[dead; 2]; MAX_LANES / 2];
    for (part, ends) in ends.iter_mut().enumerate().take(MAX_LANES / V::LANES) {
        let (west, centre, east) =
            (west.as_flattened(), centre.as_flattened(), east.as_flattened());
        let lane = part * V::LANES;
        *ends = [row_at(west, centre, east, last + lane - 1), row_at(west, centre, east, lane + 1)];
    }

    for (part, &[mut above, end]) in ends.iter().enumerate().take(MAX_LANES / V::LANES) {
        let lane = part * V::LANES;
        let mut row = row_at(&west[0], &centre[0], &east[0], lane);
        for block in 1..depth {
            let below = row_at(&west[block], &centre[block], &east[block], lane);
            let next: V =
                law.apply(moment, [above, row, below], column, (block - 1) * MAX_LANES + lane);
            next.store(&mut west[block - 1][lane..]);
            (above, row) = (row, below);
        }
        law.apply(moment, [above, row, end], column, last + lane)
            .store(&mut west[depth - 1][lane..]);
    }
}

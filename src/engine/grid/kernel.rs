//! Steps a slab. This is the innermost loop of the grid.

use std::ops::Range;

use super::order::Order;
use super::ring::Ring;
use super::slab::Slab;
use crate::engine::circuit::{BATCH, Batch, Circuit, Row, STACKED};
use crate::engine::simd::{Kernel, Vector};

/// What decides a cell's fate. Unlike a [`Circuit`], it may depend on when and where.
pub trait CellUpdate {
    /// The order in which the cells must lie in the slab's words.
    const ORDER: Order = Order::Dealt;

    /// See [`Circuit::LIKES_BATCHES`].
    const LIKES_BATCHES: bool = false;

    /// Whether the update takes so few operations that two columns can be stepped together, and share their
    /// sums.
    const LIKES_PAIRS: bool = !Self::LIKES_BATCHES;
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

    /// The same for a batch of rows, one block after another.
    #[inline(always)]
    fn apply_each<V: Vector>(
        &self,
        moment: &Self::Moment,
        batch: &mut Batch<V, STACKED>,
        column: usize,
        word: usize,
    ) -> [V; BATCH] {
        std::array::from_fn(|y| self.apply(moment, batch.around(y), column, word + y * V::LANES))
    }
}

impl<C: Circuit> CellUpdate for C {
    type Moment = ();

    const LIKES_BATCHES: bool = C::LIKES_BATCHES;

    #[inline(always)]
    fn moment(&self, _: &Slab, _: u64) {}

    #[inline(always)]
    fn apply<V: Vector>(&self, (): &(), rows: [Row<V>; 3], _: usize, _: usize) -> V {
        self.next(rows)
    }

    #[inline(always)]
    fn apply_each<V: Vector>(
        &self,
        (): &(),
        batch: &mut Batch<V, STACKED>,
        _: usize,
        _: usize,
    ) -> [V; BATCH] {
        self.next_each(batch)
    }
}

/// Some generations of one slab: no more than its halo is deep, as rubbish creeps in from the
/// halo's outer edge by one row each generation.
pub struct Pass<'a, L> {
    pub slab: &'a mut Slab,
    pub update: &'a L,
    pub wraps: bool,
    pub generations: Range<u64>,
}

impl<L: CellUpdate> Kernel for Pass<'_, L> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Pass { slab, update, wraps, generations } = self;
        for generation in generations {
            let width = slab.board.width as usize;
            match L::ORDER {
                Order::Dealt => edge_dealt_rows::<V>(&mut slab.ring, width, wraps),
                Order::Plain => edge_plain_rows::<V>(&mut slab.ring, width, wraps),
            }
            if !wraps {
                wall_off_ends(slab);
            }
            let moment = update.moment(slab, generation);
            let ring = &mut slab.ring;
            let mut paired = 0;
            if const { matches!(L::ORDER, Order::Dealt) && L::LIKES_PAIRS } {
                paired = ring.columns / 2 * 2;
                for column in (0..paired).step_by(2) {
                    let places = ring.places([column, column + 1, column + 2, column + 3]);
                    Walk { update, moment: &moment, column, first: 0, places }.run::<V>();
                }
            }
            for column in paired..ring.columns {
                let places = ring.places([column, column + 1, column + 2]);
                Walk { update, moment: &moment, column, first: 0, places }.run::<V>();
            }
            ring.turn();
        }
    }
}

/// Gives the outer columns their neighbours. West of the first column is the last, a round of the
/// deal earlier, and east of the last is the first, a round later. Beyond each end of a row goes
/// the cell from its other end, or a dead one.
#[inline(always)]
fn edge_dealt_rows<V: Vector>(ring: &mut Ring, width: usize, wraps: bool) {
    let columns = ring.columns;
    let (end_place, end_bit) = ((width - 1) % columns + 1, ((width - 1) / columns % 64) as u32);
    if wraps && width == 64 * columns {
        // The cells fill their words, so the deal simply goes round.
        let [west, first, last, east] = ring.shared_places([0, 1, columns, columns + 1]);
        for (from, to, bits) in [(last, west, 1), (first, east, 63)] {
            for (from, to) in from.chunks_exact(V::LANES).zip(to.chunks_exact(V::LANES)) {
                V::get(from).rotate_left(bits).set(to);
            }
        }
        return;
    }
    let (joined, beyond) = (V::splat(wraps.into()), V::splat(1 << end_bit));
    let [west, first, end, after_end, last, east] =
        ring.shared_places([0, 1, end_place, end_place + 1, columns, columns + 1]);
    for word in (0..west.len() / V::LANES).map(|index| index * V::LANES) {
        let first = V::get(&first[word..]);
        let wrapped = V::get(&end[word..]).shr(end_bit) & joined;
        (V::get(&last[word..]).shl(1) | wrapped).set(&west[word..]);
        first.shr(1).set(&east[word..]);
        let kept = V::get(&after_end[word..]).and_not(beyond);
        (kept | (first & joined).shl(end_bit)).set(&after_end[word..]);
    }
}

/// Puts beyond each end of a row the cell from its other end, or a dead one.
#[inline(always)]
fn edge_plain_rows<V: Vector>(ring: &mut Ring, width: usize, wraps: bool) {
    let joined = V::splat(wraps.into());
    let [first, end, after_end] = [0, width - 1, width].map(|x| (x / 64 + 1, x as u32 % 64));
    for ((from, from_bit), (to, to_bit)) in [(end, (0, 63)), (first, after_end)] {
        let [from, to] = ring.shared_places([from, to]);
        for (from, to) in from.chunks_exact(V::LANES).zip(to.chunks_exact(V::LANES)) {
            let cell = V::get(from).shr(from_bit) & joined;
            (V::get(to).and_not(V::splat(1 << to_bit)) | cell.shl(to_bit)).set(to);
        }
    }
}

/// Kills the rows just above and below the board.
#[inline(always)]
fn wall_off_ends(slab: &mut Slab) {
    if slab.rows.start == 0 {
        slab.clear_row(slab.halo - 1);
    }
    if slab.rows.end == slab.board.height as usize {
        slab.clear_row(slab.halo + slab.rows.len());
    }
}

/// How many rows one turn of the loop steps. The compiler shares the gates that they have in common.
const UNROLLED: usize = 4;

/// A walk down one or two columns. It has `N` places: theirs, and one on each side. Each row is
/// added across once and used three times. Its next generation is written one place to the west,
/// over cells that nothing needs again.
struct Walk<'a, L: CellUpdate, const N: usize> {
    update: &'a L,
    moment: &'a L::Moment,
    column: usize,
    /// The places begin at this block of their columns.
    first: usize,
    places: [&'a mut [u64]; N],
}

/// A row of each column of a walk. With one column, the second is not used.
type Rows<V> = [Row<V>; 2];

impl<L: CellUpdate, const N: usize> Walk<'_, L, N> {
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let depth = self.places[0].len() / V::LANES;
        // Cutting the places to one length spares the loops their bounds checks.
        let (mut walk, last) = (self.part::<V>(0, depth), depth - 1);
        // Above a band's first row is the last row of the band before: the last block, one lane
        // over. Likewise below. They are read first, while the columns are still whole.
        let (mut above, mut below) = (walk.blocks::<V>(last), walk.blocks::<V>(0));
        for side in 0..N {
            (above[side], below[side]) = (above[side].lanes_up(), below[side].lanes_down());
        }
        let (mut seen, end) = ([Self::add_across(above), walk.rows(0)], Self::add_across(below));
        if L::LIKES_BATCHES {
            // Only the last batch has to look out for the end.
            let last_batch = last / BATCH * BATCH;
            for first in (0..last_batch).step_by(BATCH) {
                walk.part::<V>(first, BATCH + 1).step_batch(&mut seen, None);
            }
            return walk.part::<V>(last_batch, depth - last_batch).step_batch(&mut seen, Some(end));
        }
        for turn in 0..last / UNROLLED {
            let mut part = walk.part::<V>(turn * UNROLLED, UNROLLED + 1);
            for block in 0..UNROLLED {
                part.step(&mut seen, part.rows(block + 1), block);
            }
        }
        for block in last / UNROLLED * UNROLLED..last {
            walk.step(&mut seen, walk.rows(block + 1), block);
        }
        walk.step(&mut seen, end, last);
    }

    /// The walk down some `blocks`, from the `first` on. One check here spares each row its own.
    #[inline(always)]
    fn part<V: Vector>(&mut self, first: usize, blocks: usize) -> Walk<'_, L, N> {
        let mut places: [&mut [u64]; N] = std::array::from_fn(|_| Default::default());
        for (part, whole) in places.iter_mut().zip(&mut self.places) {
            *part = &mut whole[first * V::LANES..(first + blocks) * V::LANES];
        }
        Walk { places, first, ..*self }
    }

    /// Steps the later of the two rows that it has `seen`, and moves down.
    #[inline(always)]
    fn step<V: Vector>(&mut self, seen: &mut [Rows<V>; 2], below: Rows<V>, block: usize) {
        let ([above, mut row], word) = (*seen, block * V::LANES);
        for side in 0..N - 2 {
            // Reading the cells again is cheaper than keeping a register for them.
            row[side].cells = V::load(&self.places[side + 1][word..]);
            let rows = [above[side], row[side], below[side]];
            let next = self.update.apply(
                self.moment,
                rows,
                self.column + side,
                self.first * V::LANES + word,
            );
            next.store(&mut self.places[side][word..]);
        }
        *seen = [row, below];
    }

    /// [`Walk::step`] for a batch of blocks in one column. After the last block comes `end`.
    #[inline(always)]
    fn step_batch<V: Vector>(&mut self, seen: &mut [Rows<V>; 2], end: Option<Rows<V>>) {
        let mut batch = Batch::new();
        batch.set(0, seen[0][0]);
        batch.set(1, seen[1][0]);
        for next in 1..BATCH + 1 {
            let below = match end {
                Some(end) if next * V::LANES >= self.places[0].len() => end,
                _ => self.rows(next),
            };
            batch.set(next + 1, below[0]);
            *seen = [seen[1], below];
        }
        let next =
            self.update.apply_each(self.moment, &mut batch, self.column, self.first * V::LANES);
        for (next, block) in next.iter().zip(self.places[0].chunks_exact_mut(V::LANES)) {
            next.store(block);
        }
    }

    #[inline(always)]
    fn rows<V: Vector>(&self, block: usize) -> Rows<V> {
        Self::add_across(self.blocks(block))
    }

    /// The same block of each place.
    #[inline(always)]
    fn blocks<V: Vector>(&self, block: usize) -> [V; 4] {
        let mut words = [V::splat(0); 4];
        for (word, place) in words.iter_mut().zip(&self.places) {
            *word = V::load(&place[block * V::LANES..]);
        }
        words
    }

    #[inline(always)]
    fn add_across<V: Vector>([west, cells, east, far_east]: [V; 4]) -> Rows<V> {
        match L::ORDER {
            Order::Dealt => Row::pair(west, cells, east, far_east),
            Order::Plain => {
                let left = cells.shl(1) | west.shr(63);
                let right = cells.shr(1) | east.shl(63);
                [Row::new(left, cells, right); 2]
            }
        }
    }
}

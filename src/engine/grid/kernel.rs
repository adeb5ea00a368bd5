//! Steps a slab. This is the innermost loop of the grid.

use std::ops::Range;

use super::order::Order;
use super::ring::Ring;
use super::slab::Slab;
use crate::engine::circuit::{BATCH, Batch, Circuit, Paired, Row, STACKED, TwoRows};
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

    /// See [`Circuit::next_paired`].
    #[inline(always)]
    fn apply_paired<V: Vector>(
        &self,
        moment: &Self::Moment,
        rows: [Row<V>; 3],
        _: Paired<V>,
        column: usize,
        word: usize,
    ) -> V {
        self.apply(moment, rows, column, word)
    }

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
    fn apply_paired<V: Vector>(
        &self,
        (): &(),
        rows: [Row<V>; 3],
        paired: Paired<V>,
        _: usize,
        _: usize,
    ) -> V {
        self.next_paired(rows, paired)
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

/// How many rows one turn of the loop steps.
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

/// The last two rows that a walk has seen of a column.
#[derive(Clone, Copy)]
struct Seen<V> {
    rows: [Row<V>; 2],
    both: TwoRows<V>,
}

impl<V: Vector> Seen<V> {
    #[inline(always)]
    fn new(upper: Row<V>, lower: Row<V>) -> Self {
        Self { rows: [upper, lower], both: TwoRows::new(upper, lower) }
    }
}

/// The same block of each place. With one column, the last is not used.
type Blocks<V> = [V; 4];

impl<L: CellUpdate, const N: usize> Walk<'_, L, N> {
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let depth = self.places[0].len() / V::LANES;
        // Cutting the places to one length spares the loops their bounds checks.
        let (mut walk, last) = (self.part::<V>(0, depth), depth - 1);
        // Above a band's first row is the last row of the band before: the last block, one lane
        // over. Likewise below. They are read first, while the columns are still whole.
        let (mut above, first) = (walk.blocks::<V>(last), walk.blocks::<V>(0));
        let mut end = first;
        for place in 0..N {
            (above[place], end[place]) = (above[place].lanes_up(), first[place].lanes_down());
        }
        let mut seen = [
            Seen::new(Self::row(above, 0), Self::row(first, 0)),
            Seen::new(Self::row(above, 1), Self::row(first, 1)),
        ];
        if L::LIKES_BATCHES {
            // Only the last batch has to look out for the end.
            let (last_batch, seen) = (last / BATCH * BATCH, &mut seen[0].rows);
            for first in (0..last_batch).step_by(BATCH) {
                walk.part::<V>(first, BATCH + 1).step_batch(seen, None);
            }
            return walk.part::<V>(last_batch, depth - last_batch).step_batch(seen, Some(end));
        }
        for turn in 0..last / UNROLLED {
            let mut part = walk.part::<V>(turn * UNROLLED, UNROLLED + 1);
            part.step(&mut seen, part.blocks(1), 0, true);
            part.step(&mut seen, part.blocks(2), 1, false);
            part.step(&mut seen, part.blocks(3), 2, true);
            part.step(&mut seen, part.blocks(4), 3, false);
        }
        for block in last / UNROLLED * UNROLLED..depth {
            let below = if block < last { walk.blocks(block + 1) } else { end };
            walk.step(&mut seen, below, block, true);
        }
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
    ///
    /// Rows are stepped in pairs, and between the two of a pair a column needs more registers. So the first column
    /// `begins_pair` just when the second ends one, and the one that ends a pair goes first.
    #[inline(always)]
    fn step<V: Vector>(
        &mut self,
        seen: &mut [Seen<V>; 2],
        below: Blocks<V>,
        block: usize,
        begins_pair: bool,
    ) {
        // This is not a loop over the columns, as the compiler would not unroll one for a long circuit.
        let (word, mut second) = (block * V::LANES, V::splat(0));
        if N > 3 && begins_pair {
            second = self.next(&mut seen[1], below, 1, word, false);
        }
        self.next(&mut seen[0], below, 0, word, begins_pair).store(&mut self.places[0][word..]);
        if N > 3 && !begins_pair {
            second = self.next(&mut seen[1], below, 1, word, true);
        }
        // The second column is written over the first, which has now been read.
        if N > 3 {
            second.store(&mut self.places[1][word..]);
        }
    }

    /// The next state of the later row that it has `seen` in the column on one `side`.
    #[inline(always)]
    fn next<V: Vector>(
        &self,
        seen: &mut Seen<V>,
        below: Blocks<V>,
        side: usize,
        word: usize,
        is_upper: bool,
    ) -> V {
        let (Seen { rows: [above, mut row], both }, below) = (*seen, Self::row(below, side));
        // Reading the cells again is cheaper than keeping a register for them.
        row.cells = V::load(&self.places[side + 1][word..]);
        *seen = Seen::new(row, below);
        let paired = Paired { with_above: both, with_below: seen.both, is_upper };
        let (column, word) = (self.column + side, self.first * V::LANES + word);
        self.update.apply_paired(self.moment, [above, row, below], paired, column, word)
    }

    /// [`Walk::step`] for a batch of blocks in one column. After the last block comes `end`.
    #[inline(always)]
    fn step_batch<V: Vector>(&mut self, seen: &mut [Row<V>; 2], end: Option<Blocks<V>>) {
        let mut batch = Batch::new();
        batch.set(0, seen[0]);
        batch.set(1, seen[1]);
        for next in 1..BATCH + 1 {
            let below = match end {
                Some(end) if next * V::LANES >= self.places[0].len() => end,
                _ => self.blocks(next),
            };
            *seen = [seen[1], Self::row(below, 0)];
            batch.set(next + 1, seen[1]);
        }
        let next =
            self.update.apply_each(self.moment, &mut batch, self.column, self.first * V::LANES);
        for (next, block) in next.iter().zip(self.places[0].chunks_exact_mut(V::LANES)) {
            next.store(block);
        }
    }

    #[inline(always)]
    fn blocks<V: Vector>(&self, block: usize) -> Blocks<V> {
        let mut words = [V::splat(0); 4];
        for (word, place) in words.iter_mut().zip(&self.places) {
            *word = V::load(&place[block * V::LANES..]);
        }
        words
    }

    /// The row of the first column or of the second, added across.
    #[inline(always)]
    fn row<V: Vector>([west, cells, east, far_east]: Blocks<V>, side: usize) -> Row<V> {
        match L::ORDER {
            Order::Dealt if side == 0 => Row::adding_last(west, cells, east),
            Order::Dealt => Row::new(cells, east, far_east),
            Order::Plain => {
                Row::new(cells.shl(1) | west.shr(63), cells, cells.shr(1) | east.shl(63))
            }
        }
    }
}

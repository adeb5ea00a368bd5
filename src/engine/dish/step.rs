//! Steps a dish. A vector is some rows of one strip, one under another.

use super::{Dish, MARGIN, OWN, SLAT, Slats, WIDTH};
use crate::base::bits::ones;
use crate::engine::circuit::{BATCH, Batch, Circuit, Row, SCATTERED};
use crate::engine::simd::{Kernel, Vector};

/// The cells of a word that the strip to the west has copies of, and those for the east.
const WEST_END: u64 = ((1 << MARGIN) - 1) << MARGIN;
const EAST_END: u64 = WEST_END.reverse_bits();

/// The vectors of a slat. Wide ones leave the last unused.
type Vectors<V> = [V; SLAT / 2];

/// Takes two generations, `count` times.
pub struct Steps<'a, C> {
    pub dish: &'a mut Dish,
    pub circuits: &'a [C; 2],
    pub count: u64,
}

impl<C: Circuit> Kernel for Steps<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        for _ in 0..self.count {
            self.dish.list_awake();
            self.dish.step::<V>(self.circuits);
        }
    }
}

impl Dish {
    /// Moves the slats that are awake to `stepped`.
    #[inline(always)]
    fn list_awake(&mut self) {
        self.stepped.clear();
        for (index, (awake, used)) in self.awake.0.iter_mut().zip(&mut self.used.0).enumerate() {
            if *awake != 0 {
                let slats = std::mem::take(awake);
                *used |= slats;
                self.stepped.extend(ones(slats).map(|bit| (64 * index + bit) as u32));
            }
        }
        if self.changes.len() < self.stepped.len() {
            self.changes.resize(2 * self.stepped.len().max(16), [0; SLAT]);
        }
        self.work += self.stepped.len() as u64;
    }

    #[inline(always)]
    fn step<V: Vector>(&mut self, [even, odd]: &[impl Circuit; 2]) {
        let strip = self.height() / SLAT;
        let Self { cells, between, awake, stepped, changes, .. } = self;
        let slats = between.as_chunks_mut::<SLAT>().0;
        next_of_each(
            even,
            cells,
            stepped,
            #[inline(always)]
            |_, slat, next: Vectors<V>| {
                for (index, row) in (0..SLAT / V::LANES).zip((0..).step_by(V::LANES)) {
                    next[index].store(&mut slats[slat][row..]);
                }
            },
        );
        let (slats, changes) = (cells.as_chunks_mut::<SLAT>().0, &mut changes[..stepped.len()]);
        next_of_each(
            odd,
            between,
            stepped,
            #[inline(always)]
            |place, slat, mut change: Vectors<V>| {
                let mut any = V::splat(0);
                for (index, change) in change.iter_mut().enumerate().take(SLAT / V::LANES) {
                    *change = (*change ^ V::load(&slats[slat][index * V::LANES..])) & V::splat(OWN);
                    any = any | *change;
                }
                flip(slats, awake, slat, change, [0, 0]);
                for (index, change) in change.iter().enumerate().take(SLAT / V::LANES) {
                    change.store(&mut changes[place][index * V::LANES..]);
                }
                if !(any & V::splat(WEST_END)).is_zero() {
                    flip(slats, awake, slat - strip, change, [WIDTH, 0]);
                }
                if !(any & V::splat(EAST_END)).is_zero() {
                    flip(slats, awake, slat + strip, change, [0, WIDTH]);
                }
            },
        );
    }
}

/// Flips `cells` in a slat, once they have been shifted so many columns `east` and `west`, and wakes what can see that.
#[inline(always)]
fn flip<V: Vector>(
    slats: &mut [[u64; SLAT]],
    awake: &mut Slats,
    slat: usize,
    cells: Vectors<V>,
    [east, west]: [u32; 2],
) {
    let mut rows = 0;
    for (index, cells) in cells.iter().enumerate().take(SLAT / V::LANES) {
        let (words, cells) = (&mut slats[slat][index * V::LANES..], cells.shl(east).shr(west));
        (V::load(words) ^ cells).store(words);
        rows |= cells.live_lanes() << (index * V::LANES);
    }
    awake.add_near(slat, rows as u8);
}

/// Gives `take` each slat's place in `slats`, its number, and its next generation.
#[inline(always)]
fn next_of_each<V: Vector, C: Circuit>(
    circuit: &C,
    words: &[u64],
    slats: &[u32],
    mut take: impl FnMut(usize, usize, Vectors<V>),
) {
    let (vectors, mut next) = (SLAT / V::LANES, [V::splat(0); SLAT / 2]);
    if !C::LIKES_BATCHES {
        for (place, &slat) in slats.iter().enumerate() {
            let words = with_rows_beside(words, slat);
            for (index, next) in next.iter_mut().enumerate().take(vectors) {
                *next = circuit.next_by_columns(rows_at::<V>(words, index));
            }
            take(place, slat as usize, next);
        }
        return;
    }
    let mut batch = Batch::<V, SCATTERED>::new();
    for (first, slats) in (0..).step_by(BATCH / vectors).zip(slats.chunks(BATCH / vectors)) {
        for (place, &slat) in slats.iter().enumerate() {
            for index in 0..vectors {
                for (down, row) in
                    rows_at(with_rows_beside(words, slat), index).into_iter().enumerate()
                {
                    batch.set(down * BATCH + place * vectors + index, Row::within_words(row));
                }
            }
        }
        let all = circuit.next_each(&mut batch);
        for (place, &slat) in slats.iter().enumerate() {
            next[..vectors].copy_from_slice(&all[place * vectors..][..vectors]);
            take(first + place, slat as usize, next);
        }
    }
}

/// A slat, with the row above it and the row below.
#[inline(always)]
fn with_rows_beside(words: &[u64], slat: u32) -> &[u64] {
    let above = (slat * SLAT as u32).wrapping_sub(1) as usize;
    &words[above..above + SLAT + 2]
}

/// One vector of such a slat, between those that begin a row above it and a row below.
#[inline(always)]
fn rows_at<V: Vector>(words: &[u64], index: usize) -> [V; 3] {
    let words = &words[index * V::LANES..];
    [V::load(words), V::load(&words[1..]), V::load(&words[2..])]
}

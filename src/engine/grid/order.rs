//! Which bit of which column a cell is, and how to change from one order to the other.

use super::ring::Ring;
use crate::engine::simd::{Kernel, Vector};

/// With three columns, and words of four bits, a row's cells would lie like this:
///
/// | order   | column 0 | column 1 | column 2  |
/// |---------|----------|----------|-----------|
/// | `Plain` | 0 1 2 3  | 4 5 6 7  | 8 9 10 11 |
/// | `Dealt` | 0 3 6 9  | 1 4 7 10 | 2 5 8 11  |
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// A word is 64 cells side by side, as patterns and random streams have them.
    Plain,
    /// The cells are dealt to the columns like cards. A cell's neighbours are then the same bit of
    /// the next columns, so it takes no shifts to find them.
    Dealt,
}

/// Makes a copy of a ring in the order `to`, from one that is in the other order.
///
/// A plain row is 64 *rounds* of the deal, end to end, each with a cell for every column. Write
/// the rounds one under another, and the dealt columns can be read downwards: it is a transpose.
pub struct Reorder<'a> {
    pub ring: &'a Ring,
    pub to: Order,
}

impl Kernel for Reorder<'_> {
    type Output = Ring;

    #[inline(always)]
    fn run<V: Vector>(self) -> Ring {
        let Reorder { ring, to } = self;
        let mut reordered = Ring::new(ring.columns, ring.length);
        let squares = &mut [[V::splat(0); STRIP]; 64];
        for first in (0..ring.columns).step_by(64) {
            let part = Part::new(ring.columns, first);
            for word in (0..ring.length).step_by(STRIP * V::LANES) {
                // The last strip overlaps the one before, which does no harm.
                let word = word.min(ring.length - STRIP * V::LANES);
                match to {
                    Order::Dealt => part.deal(ring, &mut reordered, word, squares),
                    Order::Plain => part.gather(ring, &mut reordered, word, squares),
                }
            }
        }
        reordered
    }
}

/// How many vectors of a column are reordered together, so that their shifts are worked out only once.
pub const STRIP: usize = 4;
type Strip<V> = [V; STRIP];
/// Room for a transpose.
type Squares<V> = [Strip<V>; 64];

/// Up to 64 of the dealt columns, which one transpose makes.
struct Part {
    all_columns: usize,
    first: usize,
    columns: usize,
    /// Short rounds need only small squares of bits, which lie side by side in `side` words.
    side: usize,
}

impl Part {
    fn new(all_columns: usize, first: usize) -> Self {
        let columns = (all_columns - first).min(64);
        Self { all_columns, first, columns, side: columns.next_power_of_two() }
    }

    /// Where this part of a round begins in a plain row, as a place and a bit.
    #[inline(always)]
    fn in_row(&self, round: usize) -> (usize, u32) {
        let x = round * self.all_columns + self.first;
        (x / 64 + 1, x as u32 % 64)
    }

    /// Where this part of a round begins in the squares, as a word and a bit.
    #[inline(always)]
    fn in_squares(&self, round: usize) -> (usize, u32) {
        let line = round & (self.side - 1);
        (line, (round - line) as u32)
    }

    #[inline(always)]
    fn deal<V: Vector>(
        &self,
        plain: &Ring,
        dealt: &mut Ring,
        word: usize,
        squares: &mut Squares<V>,
    ) {
        let mask = V::splat(u64::MAX >> (64 - self.columns));
        squares[..self.side].fill([V::splat(0); STRIP]);
        for round in 0..64 {
            let ((place, from), (line, to)) = (self.in_row(round), self.in_squares(round));
            let low = load::<V>(plain, place, word);
            let high = load::<V>(plain, place + 1, word);
            for (index, bits) in squares[line].iter_mut().enumerate() {
                let cells = low[index].shr(from) | high[index].shl(64 - from);
                *bits = *bits | (cells & mask).shl(to);
            }
        }
        transpose(&mut squares[..self.side]);
        for (column, strip) in squares[..self.columns].iter().enumerate() {
            merge(strip, dealt, self.first + column + 1, word);
        }
    }

    #[inline(always)]
    fn gather<V: Vector>(
        &self,
        dealt: &Ring,
        plain: &mut Ring,
        word: usize,
        squares: &mut Squares<V>,
    ) {
        let mask = V::splat(u64::MAX >> (64 - self.columns));
        for (column, strip) in squares[..self.columns].iter_mut().enumerate() {
            *strip = load(dealt, self.first + column + 1, word);
        }
        transpose(&mut squares[..self.side]);
        // Short rounds are collected until they make up a word.
        let mut collected = [V::splat(0); STRIP];
        for round in 0..64 {
            let ((line, from), (place, to)) = (self.in_squares(round), self.in_row(round));
            let mut cells = squares[line];
            for (cells, collected) in cells.iter_mut().zip(&mut collected) {
                *cells = cells.shr(from) & mask;
                *collected = *collected | cells.shl(to);
            }
            if self.in_row(round + 1).0 > place {
                merge(&collected, plain, place, word);
                for (cells, collected) in cells.iter().zip(&mut collected) {
                    *collected = cells.shr(64 - to);
                }
                // If the row has other parts, this part of the next round does not follow straight on. So the
                // bits that ran over into the next word are written now.
                if self.columns < self.all_columns {
                    merge(&collected, plain, place + 1, word);
                    collected = [V::splat(0); STRIP];
                }
            }
        }
    }
}

#[inline(always)]
fn load<V: Vector>(ring: &Ring, place: usize, word: usize) -> Strip<V> {
    let words = &ring.place(place)[word..][..STRIP * V::LANES];
    let mut strip = [V::splat(0); STRIP];
    for (index, bits) in strip.iter_mut().enumerate() {
        *bits = V::load(&words[index * V::LANES..]);
    }
    strip
}

/// Adds the strip's live cells to those that the ring has there.
#[inline(always)]
fn merge<V: Vector>(strip: &Strip<V>, ring: &mut Ring, place: usize, word: usize) {
    let words = &mut ring.place_mut(place)[word..][..STRIP * V::LANES];
    for (index, &bits) in strip.iter().enumerate() {
        let words = &mut words[index * V::LANES..];
        (V::load(words) | bits).store(words);
    }
}

/// Transposes each square of bits, by swapping the off-diagonal quarters of its squares of side 2,
/// then those of side 4, and so on.
#[inline(always)]
fn transpose<V: Vector>(lines: &mut [Strip<V>]) {
    for level in 0..lines.len().ilog2() {
        let half = 1 << level;
        for square in lines.chunks_exact_mut(2 * half as usize) {
            let (upper, lower) = square.split_at_mut(half as usize);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    upper.trade_runs(lower, half);
                }
            }
        }
    }
}

//! The memory of a slab: its columns of words, with a spare one on each side.

use std::cell::Cell;
use std::ops::Range;

use crate::engine::simd::MAX_LANES;

/// Columns are known by their *place*: 0 is the west spare, and 1 the board's first column. The
/// kernel writes each column one place to the west, and then the places are renumbered.
pub struct Ring {
    /// Not counting the spares.
    pub columns: usize,
    /// Words in a column: a whole number of blocks.
    pub length: usize,
    /// How many words after one column the next begins.
    pub stride: usize,
    words: Vec<u64>,
    /// The first word that is aligned for the widest vector.
    aligned: usize,
    /// Which slot of `words` the west spare has.
    start: usize,
}

/// Columns of a round length get a gap between them. They would otherwise compete for the same places in the cache.
fn stride_for(length: usize) -> usize {
    if length.is_multiple_of(256) { length + 5 * MAX_LANES } else { length }
}

impl Ring {
    pub fn new(columns: usize, length: usize) -> Self {
        Self::within(Vec::new(), columns, length)
    }

    /// `None` if there is no memory for it.
    pub fn try_new(columns: usize, length: usize) -> Option<Self> {
        let mut words = Vec::new();
        words.try_reserve_exact(Self::words_for(columns, length)).ok()?;
        Some(Self::within(words, columns, length))
    }

    fn words_for(columns: usize, length: usize) -> usize {
        (columns + 2) * stride_for(length) + MAX_LANES
    }

    fn within(mut words: Vec<u64>, columns: usize, length: usize) -> Self {
        words.resize(Self::words_for(columns, length), 0);
        let aligned = words.as_ptr().addr().wrapping_neg() / size_of::<u64>() % MAX_LANES;
        Self { columns, length, stride: stride_for(length), words, aligned, start: 0 }
    }

    #[inline(always)]
    fn span(&self, place: usize) -> Range<usize> {
        let (slot, slots) = (self.start + place, self.columns + 2);
        let start = self.aligned + if slot < slots { slot } else { slot - slots } * self.stride;
        start..start + self.length
    }

    #[inline(always)]
    pub fn place(&self, place: usize) -> &[u64] {
        &self.words[self.span(place)]
    }

    #[inline(always)]
    pub fn place_mut(&mut self, place: usize) -> &mut [u64] {
        let span = self.span(place);
        &mut self.words[span]
    }

    #[inline(always)]
    pub fn places<const N: usize>(&mut self, places: [usize; N]) -> [&mut [u64]; N] {
        let mut spans = [const { 0..0 }; N];
        for (span, place) in spans.iter_mut().zip(places) {
            *span = self.span(place);
        }
        self.words.get_disjoint_mut(spans).expect("different places do not overlap")
    }

    /// Like `places`, but a place may be asked for twice, so the words come as `Cell`s.
    #[inline(always)]
    pub fn shared_places<const N: usize>(&mut self, places: [usize; N]) -> [&[Cell<u64>]; N] {
        let (starts, length) = (places.map(|place| self.span(place).start), self.length);
        let words = Cell::from_mut(&mut self.words[..]).as_slice_of_cells();
        let mut shared = [words; N];
        for (shared, start) in shared.iter_mut().zip(starts) {
            *shared = &words[start..][..length];
        }
        shared
    }

    /// The board's columns, each a `stride` after the last. The ring must never have been turned.
    pub fn shared_columns(&mut self) -> &[Cell<u64>] {
        let first = self.span(1).start;
        Cell::from_mut(&mut self.words[first..]).as_slice_of_cells()
    }

    /// Renumbers the places, so that each column is one further east.
    #[inline(always)]
    pub fn turn(&mut self) {
        self.start = self.start.checked_sub(1).unwrap_or(self.columns + 1);
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Clears the same word of every column.
    #[inline(always)]
    pub fn clear_across(&mut self, word: usize) {
        let words = self.words[self.aligned + word..].iter_mut();
        words.step_by(self.stride).for_each(|word| *word = 0);
    }
}

//! The bottom of the recursion for rules whose cells are slow to step.
//!
//! Such a leaf is four *parts*. Four leaves are stepped as any larger square is: nine overlapping leaves give
//! nine parts, and those make four leaves, which give the answer. But these smallest steps are far too many to
//! store. Each thread only keeps the latest answers, which are the ones most often wanted again.

use std::cell::Cell;

use super::store::fold;

pub trait Part: Copy + Default {
    fn bits(self) -> u64;
}

/// What the middle part of a leaf becomes.
pub struct Memo<P> {
    /// The dead entries that it begins with are true, as no rule here has B0.
    entries: Vec<Cell<([P; 4], P)>>,
}

impl<P: Part> Memo<P> {
    /// With room for 2^`bits` answers.
    pub fn new(bits: u32) -> Self {
        Self { entries: vec![Cell::default(); 1 << bits] }
    }

    #[inline(always)]
    pub fn get_or(&self, leaf: [P; 4], work_out: impl FnOnce([P; 4]) -> P) -> P {
        let [a, b, c, d] = [leaf[0].bits(), leaf[1].bits(), leaf[2].bits(), leaf[3].bits()];
        let hash =
            fold(a, b).wrapping_mul(3).wrapping_add(fold(c, d)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let entry = &self.entries[(hash >> 32) as usize & (self.entries.len() - 1)];
        let (known, mut next) = entry.get();
        if (known[0].bits() ^ a)
            | (known[1].bits() ^ b)
            | (known[2].bits() ^ c)
            | (known[3].bits() ^ d)
            != 0
        {
            next = work_out(leaf);
            entry.set((leaf, next));
        }
        next
    }
}

/// The middle leaf of four, given what takes a leaf to its middle part in each half of the time.
#[inline(always)]
pub fn in_two_halves<P: Part>(
    [a, b, c, d]: [&[P; 4]; 4],
    first: impl Fn([P; 4]) -> P,
    second: impl Fn([P; 4]) -> P,
) -> [P; 4] {
    let sixteen = [
        [a[0], a[1], b[0], b[1]],
        [a[2], a[3], b[2], b[3]],
        [c[0], c[1], d[0], d[1]],
        [c[2], c[3], d[2], d[3]],
    ];
    let mut nine = [[P::default(); 3]; 3];
    for (y, row) in nine.iter_mut().enumerate() {
        for (x, next) in row.iter_mut().enumerate() {
            *next = first(leaf_at(&sixteen, x, y));
        }
    }
    let mut four = [P::default(); 4];
    for (index, next) in four.iter_mut().enumerate() {
        *next = second(leaf_at(&nine, index % 2, index / 2));
    }
    four
}

#[inline(always)]
fn leaf_at<P: Copy, const N: usize>(parts: &[[P; N]; N], x: usize, y: usize) -> [P; 4] {
    [parts[y][x], parts[y][x + 1], parts[y + 1][x], parts[y + 1][x + 1]]
}

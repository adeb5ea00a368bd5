//! The bottom of the recursion for rules whose cells are slow to step.
//!
//! Such a leaf is four *parts*. Four leaves are stepped as any larger square is: nine overlapping leaves give
//! nine parts, and those make four leaves, which give the answer. But these smallest steps are far too many to
//! store, so they go in a [`Memo`](crate::engine::memo::Memo).

use super::evolve::square_at;
use super::store::sixteenths_of;

/// The middle leaf of four, given what takes a leaf to its middle part in each half of the time.
#[inline(always)]
pub fn in_two_halves<P: Copy + Default>(
    quarters: [&[P; 4]; 4],
    first: impl Fn([P; 4]) -> P,
    second: impl Fn([P; 4]) -> P,
) -> [P; 4] {
    let sixteen = sixteenths_of(quarters);
    let mut nine = [P::default(); 9];
    for y in 0..3 {
        for x in 0..3 {
            nine[3 * y + x] = first(square_at(&sixteen, 4, x, y));
        }
    }
    let mut four = [P::default(); 4];
    for (index, next) in four.iter_mut().enumerate() {
        *next = second(square_at(&nine, 3, index % 2, index / 2));
    }
    four
}

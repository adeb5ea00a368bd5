//! Sets that are kept as the bits of a word.

/// The positions of the bits that are set, from the lowest.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    (0..word.count_ones()).map(move |_| {
        let lowest = word.trailing_zeros() as usize;
        word &= word.wrapping_sub(1);
        lowest
    })
}

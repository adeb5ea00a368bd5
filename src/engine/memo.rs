//! The latest answers to a question that is asked far too often to keep them all. They are the ones most
//! often wanted again. Each thread has its own.

use std::cell::Cell;

/// Mixes two words into one, for a hash.
#[inline(always)]
pub fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd6e8_feb8_6659_fd93);
    product as u64 ^ (product >> 64) as u64
}

/// What the middle of a small square becomes. The square's cells take an even number of `WORDS`.
pub struct Memo<const WORDS: usize, Middle> {
    entries: Vec<Cell<([u64; WORDS], Middle)>>,
}

impl<const WORDS: usize, Middle: Copy> Memo<WORDS, Middle> {
    /// With room for 2^`bits` answers. It begins with only one: what a dead square becomes.
    pub fn new(bits: u32, of_dead: Middle) -> Self {
        Self { entries: vec![Cell::new(([0; WORDS], of_dead)); 1 << bits] }
    }

    #[inline(always)]
    pub fn get_or(&self, square: [u64; WORDS], work_out: impl FnOnce() -> Middle) -> Middle {
        let mut hash = 0u64;
        for &[first, second] in square.as_chunks().0 {
            hash = hash.wrapping_mul(3).wrapping_add(fold(first, second));
        }
        let entry = &self.entries[(hash >> 32) as usize & (self.entries.len() - 1)];
        let (known, mut next) = entry.get();
        // Comparing the arrays whole would send them through memory.
        if (0..WORDS).fold(0, |any, word| any | (known[word] ^ square[word])) != 0 {
            next = work_out();
            entry.set((square, next));
        }
        next
    }
}

/// Two halves as one word.
#[inline(always)]
pub fn joined([low, high]: [u32; 2]) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

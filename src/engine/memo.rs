//! The latest answers to a question that is asked far too often to keep them all. They are the ones most
//! often wanted again. Each thread has its own.

use std::cell::Cell;

use bytemuck::Pod;

/// Mixes two words into one, for a hash.
#[inline(always)]
pub fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd6e8_feb8_6659_fd93);
    product as u64 ^ (product >> 64) as u64
}

/// What the middle of a small square becomes. The square is four *parts*, each of 32 or 64 bits, and its middle
/// is as large as one.
pub struct Memo<P> {
    entries: Vec<Cell<([P; 4], P)>>,
}

impl<P: Pod + PartialEq> Memo<P> {
    /// With room for 2^`bits` answers. It begins with only one: what a dead square becomes.
    pub fn new(bits: u32, of_dead: P) -> Self {
        Self { entries: vec![Cell::new(([P::zeroed(); 4], of_dead)); 1 << bits] }
    }

    #[inline(always)]
    pub fn get_or(&self, square: [P; 4], work_out: impl FnOnce([P; 4]) -> P) -> P {
        let (words, mut hash) = (words_of(&square), 0u64);
        for pair in words.as_chunks::<2>().0.iter().take(size_of::<P>() / 4) {
            hash = hash.wrapping_mul(3).wrapping_add(fold(pair[0], pair[1]));
        }
        let entry = &self.entries[(hash >> 32) as usize & (self.entries.len() - 1)];
        let (known, mut next) = entry.get();
        let ([a, b, c, d], [e, f, g, h]) = (words, words_of(&known));
        if (a ^ e) | (b ^ f) | (c ^ g) | (d ^ h) != 0 {
            next = work_out(square);
            entry.set((square, next));
        }
        next
    }
}

/// Filled up with zeros.
#[inline(always)]
fn words_of<P: Pod>(square: &[P; 4]) -> [u64; 4] {
    let (mut words, bytes) = ([0; 4], bytemuck::bytes_of(square));
    bytemuck::bytes_of_mut(&mut words)[..bytes.len()].copy_from_slice(bytes);
    words
}

//! Plain words, in pairs, which compilers map onto the 128-bit vectors that most CPUs have.

use std::ops::{BitAnd, BitOr, BitXor};

use super::{Kernel, Vector};

// Kept out of line, so that callers on the other paths do not pay for its stack frame.
#[inline(never)]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Words>()
}

#[derive(Clone, Copy)]
struct Words([u64; 2]);

impl Words {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self([operation(self.0[0], other.0[0]), operation(self.0[1], other.0[1])])
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Words {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u64::$method)
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Vector for Words {
    const LANES: usize = 2;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; 2])
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self([words[0], words[1]])
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..2].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.zip(self, |word, _| word.unbounded_shl(bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.zip(self, |word, _| word.unbounded_shr(bits))
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self.zip(other, u64::wrapping_add)
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0 == [0; 2]
    }

    #[inline(always)]
    fn lanes_up(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    #[inline(always)]
    fn lanes_down(self) -> Self {
        self.lanes_up()
    }

    #[inline(always)]
    fn look_up(table: &[u8; 64], places: Self, bits: Self) -> Self {
        let [mut bytes, bits]: [[u8; 16]; 2] = bytemuck::cast([places.0, bits.0]);
        for (byte, bit) in bytes.iter_mut().zip(bits) {
            *byte = (table[usize::from(*byte % 64)] >> (bit % 8) & 1).wrapping_neg();
        }
        Self(bytemuck::cast(bytes))
    }
}

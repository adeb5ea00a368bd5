//! NEON, on 64-bit ARM.
//!
//! Why the `unsafe` is sound: this file is compiled only for targets whose every CPU has NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::intrinsics::{NTH_BIT, intrinsics, memory_access, operators};
use super::{Kernel, Vector};

// Kept out of line, so that callers on the other paths do not pay for its stack frame.
#[inline(never)]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Neon>()
}

#[derive(Clone, Copy)]
struct Neon(uint64x2_t);

operators!(Neon: vandq_u64, vorrq_u64, veorq_u64);

impl Vector for Neon {
    const LANES: usize = 2;
    memory_access!(vld1q_u64, vst1q_u64);
    intrinsics! {
        fn splat(word: u64) -> Self = Self(vdupq_n_u64(word));
        fn and_not(self, other: Self) -> Self = Self(vbicq_u64(self.0, other.0));
        // The count is read as a signed byte, and a negative one shifts right.
        fn shl(self, bits: u32) -> Self = Self(vshlq_u64(self.0, vdupq_n_s64(bits.min(64).into())));
        fn shr(self, bits: u32) -> Self = Self(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits.min(64)))));
        fn wrapping_add(self, other: Self) -> Self = Self(vaddq_u64(self.0, other.0));
        fn is_zero(self) -> bool = vmaxvq_u32(vreinterpretq_u32_u64(self.0)) == 0;
        fn lanes_up(self) -> Self = Self(vextq_u64::<1>(self.0, self.0));
        fn lanes_down(self) -> Self = Self(vextq_u64::<1>(self.0, self.0));
        fn look_up(table: &[u8; 64], places: Self, bits: Self) -> Self = {
            let [a, b, c, d] = bytemuck::cast::<_, [[u64; 2]; 4]>(*table).map(|it| vreinterpretq_u8_u64(Self::load(&it).0));
            let bytes = vqtbl4q_u8(uint8x16x4_t(a, b, c, d), vandq_u8(vreinterpretq_u8_u64(places.0), vdupq_n_u8(63)));
            let nth_bit = vreinterpretq_u8_u64(vdupq_n_u64(NTH_BIT));
            let bits = vqtbl1q_u8(nth_bit, vandq_u8(vreinterpretq_u8_u64(bits.0), vdupq_n_u8(7)));
            Self(vreinterpretq_u64_u8(vtstq_u8(bytes, bits)))
        };
        // Where the first two differ, the third has the casting vote.
        fn majority(a: Self, b: Self, c: Self) -> Self = Self(vbslq_u64((a ^ b).0, c.0, a.0));
    }
}

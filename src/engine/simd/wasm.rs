//! WebAssembly's 128-bit vectors.
//!
//! Why the `unsafe` is sound: a browser that lacks them refuses the whole module.
#![allow(unsafe_code, unused_unsafe)]

use std::arch::wasm32::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::intrinsics::{NTH_BIT, intrinsics, memory_access, operators};
use super::{Kernel, Vector};

#[inline(never)]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Wasm>()
}

#[derive(Clone, Copy)]
struct Wasm(v128);

operators!(Wasm: v128_and, v128_or, v128_xor);

impl Vector for Wasm {
    const LANES: usize = 2;

    memory_access!(v128_load, v128_store);

    intrinsics! {
        fn splat(word: u64) -> Self = Self(u64x2_splat(word));
        fn and_not(self, other: Self) -> Self = Self(v128_andnot(self.0, other.0));
        // The instructions take the count modulo 64.
        fn shl(self, bits: u32) -> Self = if bits < 64 { Self(u64x2_shl(self.0, bits)) } else { Self::splat(0) };
        fn shr(self, bits: u32) -> Self = if bits < 64 { Self(u64x2_shr(self.0, bits)) } else { Self::splat(0) };
        fn wrapping_add(self, other: Self) -> Self = Self(u64x2_add(self.0, other.0));
        fn is_zero(self) -> bool = !v128_any_true(self.0);
        fn lanes_up(self) -> Self = Self(u64x2_shuffle::<1, 0>(self.0, self.0));
        fn lanes_down(self) -> Self = Self(u64x2_shuffle::<1, 0>(self.0, self.0));
        // A swizzle looks up only 16 bytes, and gives zero past them. So each place is found in just one quarter of the table.
        fn look_up(table: &[u8; 64], places: Self, bits: Self) -> Self = {
            let (places, mut bytes) = (v128_and(places.0, u8x16_splat(63)), u8x16_splat(0));
            for (index, quarter) in bytemuck::cast::<_, [[u64; 2]; 4]>(*table).iter().enumerate() {
                let place = v128_xor(places, u8x16_splat(16 * index as u8));
                bytes = v128_or(bytes, u8x16_swizzle(Self::load(quarter).0, place));
            }
            let bits = u8x16_swizzle(u64x2_splat(NTH_BIT), v128_and(bits.0, u8x16_splat(7)));
            Self(u8x16_eq(v128_and(bytes, bits), bits))
        };
    }
}

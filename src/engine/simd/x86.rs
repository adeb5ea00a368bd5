//! AVX2 and AVX-512.
//!
//! Why the `unsafe` is sound: the vector types are private, and reach a kernel only through
//! [`Extension::run`]; an [`Extension`] comes only from [`Extension::detect`]. So wherever one of
//! these vectors exists, the CPU has its instructions.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::intrinsics::{NTH_BIT, intrinsics, memory_access, operators};
use super::{EACH_BYTE, Kernel, Vector};

#[derive(Clone, Copy, Debug)]
pub struct Extension(Level);

#[derive(Clone, Copy, Debug)]
enum Level {
    /// VBMI looks up 64 bytes in one instruction. With VBMI2 the compiler turns each shift across two words into one.
    Avx512Vbmi,
    Avx512,
    Avx2,
}

impl Extension {
    pub fn detect() -> impl Iterator<Item = Extension> {
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        let avx512 =
            avx2 && is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl");
        let vbmi = avx512
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2");
        let levels = [(vbmi, Level::Avx512Vbmi), (avx512, Level::Avx512), (avx2, Level::Avx2)];
        levels.into_iter().filter_map(|(present, level)| present.then_some(Extension(level)))
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Avx512Vbmi | Level::Avx512 => "avx512",
            Level::Avx2 => "avx2",
        }
    }

    pub fn has_vbmi(self) -> bool {
        matches!(self.0, Level::Avx512Vbmi)
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx512bw,avx512vl,avx512vbmi,avx512vbmi2,popcnt,bmi1,bmi2")]
        fn avx512_vbmi<K: Kernel>(kernel: K) -> K::Output {
            kernel.run::<Avx512<true>>()
        }
        #[target_feature(enable = "avx512bw,avx512vl,popcnt,bmi1,bmi2")]
        fn avx512<K: Kernel>(kernel: K) -> K::Output {
            kernel.run::<Avx512<false>>()
        }
        #[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
        fn avx2<K: Kernel>(kernel: K) -> K::Output {
            kernel.run::<Avx2>()
        }
        // SAFETY: `detect` found the features that this level's function enables.
        unsafe {
            match self.0 {
                Level::Avx512Vbmi => avx512_vbmi(kernel),
                Level::Avx512 => avx512(kernel),
                Level::Avx2 => avx2(kernel),
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

#[derive(Clone, Copy)]
struct Avx512<const HAS_VBMI: bool>(__m512i);

operators!(Avx2: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);
operators!(Avx512<HAS_VBMI>: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

/// Calls `$work` in a function that has these `$features`.
macro_rules! apart_with {
    ($features:literal, $work:expr) => {{
        #[target_feature(enable = $features)]
        #[inline(never)]
        fn call<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the CPU has the instructions, as the top of this file explains.
        unsafe { call($work) }
    }};
}

/// The parts of [`Vector::look_up`], where one instruction can look up only 16 bytes.
trait Shuffle: Vector {
    /// Each byte's lowest four bits choose a byte of the `table`. It gives zero instead if its top bit is set.
    fn shuffled(self, table: __m128i) -> Self;

    /// What each byte's lowest five bits find, in the first half of the `table` and in the second.
    #[inline(always)]
    fn in_each_half(self, table: &[u8; 64]) -> [Self; 2] {
        // Adding 0x70 carries the fifth bit to the top, so each byte is found in just one quarter of a half.
        let first =
            (self & Self::splat(0x1f * EACH_BYTE)).wrapping_add(Self::splat(0x70 * EACH_BYTE));
        let (second, [a, b, c, d]) =
            (first ^ Self::splat(0x80 * EACH_BYTE), bytemuck::cast::<_, [__m128i; 4]>(*table));
        [first.shuffled(a) | second.shuffled(b), first.shuffled(c) | second.shuffled(d)]
    }

    /// In each byte, the bit that its lowest three number.
    #[inline(always)]
    fn nth_bits(self) -> Self {
        (self & Self::splat(7 * EACH_BYTE)).shuffled(bytemuck::cast([NTH_BIT; 2]))
    }
}

impl Shuffle for Avx2 {
    intrinsics! {
        fn shuffled(self, table: __m128i) -> Self = Self(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), self.0));
    }
}

impl<const HAS_VBMI: bool> Shuffle for Avx512<HAS_VBMI> {
    intrinsics! {
        fn shuffled(self, table: __m128i) -> Self = Self(_mm512_shuffle_epi8(_mm512_broadcast_i32x4(table), self.0));
    }
}

impl Vector for Avx2 {
    const LANES: usize = 4;
    memory_access!(_mm256_loadu_si256, _mm256_storeu_si256);
    intrinsics! {
        fn splat(word: u64) -> Self = Self(_mm256_set1_epi64x(word as i64));
        fn and_not(self, other: Self) -> Self = Self(_mm256_andnot_si256(other.0, self.0));
        fn shl(self, bits: u32) -> Self = Self(_mm256_sllv_epi64(self.0, Self::splat(bits.into()).0));
        fn shr(self, bits: u32) -> Self = Self(_mm256_srlv_epi64(self.0, Self::splat(bits.into()).0));
        fn wrapping_add(self, other: Self) -> Self = Self(_mm256_add_epi64(self.0, other.0));
        fn is_zero(self) -> bool = _mm256_testz_si256(self.0, self.0) != 0;
        fn live_lanes(self) -> u64 = {
            let dead = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(dead)) as u64 ^ 0b1111
        };
        fn lanes_up(self) -> Self = Self(_mm256_permute4x64_epi64::<0b10_01_00_11>(self.0));
        fn lanes_down(self) -> Self = Self(_mm256_permute4x64_epi64::<0b00_11_10_01>(self.0));
        fn look_up(table: &[u8; 64], places: Self, bits: Self) -> Self = {
            let ([low, high], bits) = (places.in_each_half(table), bits.nth_bits());
            let bytes = Self(_mm256_blendv_epi8(low.0, high.0, places.shl(2).0));
            Self(_mm256_cmpeq_epi8((bytes & bits).0, bits.0))
        };
    }

    #[inline(always)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        apart_with!("avx2", work)
    }
}

/// The truth tables of the three inputs of `vpternlog`, the instruction that computes any function of three
/// bits. Writing a function in terms of these constants gives the table that the instruction needs.
const A: i32 = 0xf0;
const B: i32 = 0xcc;
const C: i32 = 0xaa;

impl<const HAS_VBMI: bool> Avx512<HAS_VBMI> {
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        // SAFETY: the CPU has the instruction, as the top of this file explains.
        Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) })
    }
}

impl<const HAS_VBMI: bool> Vector for Avx512<HAS_VBMI> {
    const LANES: usize = 8;
    const HAS_THREE_INPUT_GATES: bool = true;
    memory_access!(_mm512_loadu_si512, _mm512_storeu_si512);
    intrinsics! {
        fn splat(word: u64) -> Self = Self(_mm512_set1_epi64(word as i64));
        fn and_not(self, other: Self) -> Self = Self(_mm512_andnot_si512(other.0, self.0));
        fn shl(self, bits: u32) -> Self = Self(_mm512_sllv_epi64(self.0, Self::splat(bits.into()).0));
        fn shr(self, bits: u32) -> Self = Self(_mm512_srlv_epi64(self.0, Self::splat(bits.into()).0));
        fn wrapping_add(self, other: Self) -> Self = Self(_mm512_add_epi64(self.0, other.0));
        fn is_zero(self) -> bool = _mm512_test_epi64_mask(self.0, self.0) == 0;
        fn live_lanes(self) -> u64 = _mm512_test_epi64_mask(self.0, self.0).into();
        fn lanes_up(self) -> Self = Self(_mm512_alignr_epi64::<7>(self.0, self.0));
        fn lanes_down(self) -> Self = Self(_mm512_alignr_epi64::<1>(self.0, self.0));
        fn look_up(table: &[u8; 64], places: Self, bits: Self) -> Self = {
            let (bytes, bits) = if HAS_VBMI {
                let (table, nth_bit) = (Self::load(&bytemuck::cast::<_, [u64; 8]>(*table)), Self::splat(NTH_BIT));
                (_mm512_permutexvar_epi8(places.0, table.0), _mm512_permutexvar_epi8(bits.0, nth_bit.0))
            } else {
                let ([low, high], is_high) = (places.in_each_half(table), _mm512_movepi8_mask(places.shl(2).0));
                (_mm512_mask_blend_epi8(is_high, low.0, high.0), bits.nth_bits().0)
            };
            Self(_mm512_movm_epi8(_mm512_test_epi8_mask(bytes, bits)))
        };
    }

    #[inline(always)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        match HAS_VBMI {
            true => apart_with!("avx512bw,avx512vl,avx512vbmi", work),
            false => apart_with!("avx512bw,avx512vl", work),
        }
    }

    #[inline(always)]
    fn odd(a: Self, b: Self, c: Self) -> Self {
        Self::ternary::<{ A ^ B ^ C }>(a, b, c)
    }

    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        Self::ternary::<{ (A & B) | (A & C) | (B & C) }>(a, b, c)
    }

    #[inline(always)]
    fn just_one(a: Self, b: Self, c: Self) -> Self {
        Self::ternary::<{ (A | B) ^ (C | (A & B)) }>(a, b, c)
    }

    #[inline(always)]
    fn choose(which: Self, a: Self, b: Self) -> Self {
        Self::ternary::<{ (B & C) | (!B & A) }>(b, which, a)
    }

    #[inline(always)]
    fn xor_and(self, a: Self, b: Self) -> Self {
        Self::ternary::<{ A ^ (B & C) }>(self, a, b)
    }
}

//! One kernel, any vector width. A [`Kernel`] is written against [`Vector`], and [`Simd::run`]
//! compiles it once for each instruction set and picks among them at run time.

#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128"
))]
mod intrinsics;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
#[cfg(test)]
mod tests;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::cell::Cell;
use std::ops::{BitAnd, BitOr, BitXor};

/// The most 64-bit lanes that any vector has.
pub const MAX_LANES: usize = 8;

/// Times a byte, this gives a word that has it in every place.
pub const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Some 64-bit words, worked on together. The three-input methods are single instructions in
/// AVX-512; elsewhere their definitions here are used.
pub trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const LANES: usize;
    const HAS_THREE_INPUT_GATES: bool = false;

    fn splat(word: u64) -> Self;
    /// The first `LANES` words.
    fn load(words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;
    /// Each lane shifted left. 64 or more bits leave zero.
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn is_zero(self) -> bool;
    /// Each lane takes the word of the lane before it, going round.
    fn lanes_up(self) -> Self;
    /// Each lane takes the word of the lane after it, going round.
    fn lanes_down(self) -> Self;
    /// Looks up one bit of the `table` for each byte, and fills the byte with it. The lowest six bits of `places`
    /// choose a byte of the table, and the lowest three of `bits` a bit of that.
    fn look_up(table: &[u8; 64], places: Self, bits: Self) -> Self;

    /// Does `work` in a function of its own, where it has every register. Like a [`Kernel`], the
    /// closure must be `#[inline(always)]`.
    #[inline(never)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    /// [`Vector::load`], from words that are shared.
    #[inline(always)]
    fn get(shared: &[Cell<u64>]) -> Self {
        let mut words = [0; MAX_LANES];
        for (word, shared) in words.iter_mut().zip(&shared[..Self::LANES]) {
            *word = shared.get();
        }
        Self::load(&words)
    }

    /// [`Vector::store`], to words that are shared.
    #[inline(always)]
    fn set(self, shared: &[Cell<u64>]) {
        let mut words = [0; MAX_LANES];
        self.store(&mut words);
        for (word, shared) in words.into_iter().zip(&shared[..Self::LANES]) {
            shared.set(word);
        }
    }

    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        self.shl(bits) | self.shr(64 - bits)
    }

    /// One step of a transpose. Take the bits of both vectors in runs of `length`, a power of two below 64. Each
    /// second run of this vector changes places with the run before it in the `other`.
    #[inline(always)]
    fn trade_runs(&mut self, other: &mut Self, length: u32) {
        // 0101..., then 0011..., then 00001111...
        let first_runs = Self::splat(u64::MAX / ((1 << length) + 1));
        let differences = (self.shr(length) ^ *other) & first_runs;
        (*self, *other) = (*self ^ differences.shl(length), *other ^ differences);
    }

    /// The bits that are set in any lane.
    #[inline(always)]
    fn any_lane(self) -> u64 {
        let mut words = [0; MAX_LANES];
        self.store(&mut words);
        words.into_iter().fold(0, |any, word| any | word)
    }

    /// A bit for each lane that is not zero.
    #[inline(always)]
    fn live_lanes(self) -> u64 {
        let mut words = [0; MAX_LANES];
        self.store(&mut words);
        (0..Self::LANES).fold(0, |live, lane| live | u64::from(words[lane] != 0) << lane)
    }

    /// Set where one or three of the inputs are.
    #[inline(always)]
    fn odd(a: Self, b: Self, c: Self) -> Self {
        a ^ b ^ c
    }

    /// Set where two or three of the inputs are.
    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        (a & b) | ((a ^ b) & c)
    }

    /// Set where one of the inputs is, and no other.
    #[inline(always)]
    fn just_one(a: Self, b: Self, c: Self) -> Self {
        (a | b) ^ (c | (a & b))
    }

    /// `a` where `which` is set, and `b` elsewhere.
    #[inline(always)]
    fn choose(which: Self, a: Self, b: Self) -> Self {
        b ^ (which & (a ^ b))
    }

    /// `self ^ (a & b)`.
    #[inline(always)]
    fn xor_and(self, a: Self, b: Self) -> Self {
        self ^ (a & b)
    }
}

/// Work to compile for each instruction set. `run` and everything hot that it calls must be
/// `#[inline(always)]`: only code inlined into the dispatcher may use the wider instructions.
pub trait Kernel {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// An instruction set that this CPU has. There is no way to name one that it lacks.
#[derive(Clone, Copy, Debug)]
pub struct Simd(Path);

#[derive(Clone, Copy, Debug)]
enum Path {
    #[cfg(target_arch = "x86_64")]
    X86(x86::Extension),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    #[cfg(target_feature = "simd128")]
    Wasm,
    Portable,
}

impl Simd {
    /// Every path that runs here, the fastest first.
    pub fn available() -> impl Iterator<Item = Simd> {
        let portable = std::iter::once(Path::Portable);
        #[cfg(target_arch = "x86_64")]
        let portable = x86::Extension::detect().map(Path::X86).chain(portable);
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        let portable = std::iter::once(Path::Neon).chain(portable);
        #[cfg(target_feature = "simd128")]
        let portable = std::iter::once(Path::Wasm).chain(portable);
        portable.map(Simd)
    }

    pub fn best() -> Simd {
        Self::available().next().unwrap_or(Simd(Path::Portable))
    }

    /// How many 64-bit lanes its vectors have.
    pub fn lanes(self) -> usize {
        struct Lanes;
        impl Kernel for Lanes {
            type Output = usize;

            fn run<V: Vector>(self) -> usize {
                V::LANES
            }
        }
        self.run(Lanes)
    }

    /// Whether [`Vector::look_up`] can use VBMI, with which it is about twice as quick as on AVX2.
    pub fn looks_up_quickly(self) -> bool {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Path::X86(extension) => extension.has_vbmi(),
            _ => false,
        }
    }

    /// The name that `--simd` knows it by.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Path::X86(extension) => extension.name(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Path::Neon => "neon",
            #[cfg(target_feature = "simd128")]
            Path::Wasm => "wasm",
            Path::Portable => "portable",
        }
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Path::X86(extension) => extension.run(kernel),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Path::Neon => neon::run(kernel),
            #[cfg(target_feature = "simd128")]
            Path::Wasm => wasm::run(kernel),
            Path::Portable => portable::run(kernel),
        }
    }
}

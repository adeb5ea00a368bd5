//! Macros that make a vector's methods from a CPU's intrinsics.

/// Byte `n` of this word has bit `n`. As a shuffle's table, it turns the number of a bit into that bit.
pub const NTH_BIT: u64 = 0x8040_2010_0804_0201;

/// Methods whose bodies are intrinsics that touch no memory.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $output {
            // SAFETY: the CPU has the instruction, as the top of the caller's file explains.
            unsafe { $body }
        }
    )*};
}

/// `&`, `|` and `^`, for a vector that may have one `$flag` as its parameter.
macro_rules! operators {
    ($vector:ident $(<$flag:ident>)?: $and:ident, $or:ident, $xor:ident) => {
        operators!($vector $(<$flag>)?, BitAnd bitand $and);
        operators!($vector $(<$flag>)?, BitOr bitor $or);
        operators!($vector $(<$flag>)?, BitXor bitxor $xor);
    };
    ($vector:ident $(<$flag:ident>)?, $name:ident $method:ident $intrinsic:ident) => {
        impl $(<const $flag: bool>)? $name for $vector $(<$flag>)? {
            type Output = Self;
            intrinsics! { fn $method(self, other: Self) -> Self = Self($intrinsic(self.0, other.0)); }
        }
    };
}

macro_rules! memory_access {
    ($load:ident, $store:ident) => {
        #[inline(always)]
        fn load(words: &[u64]) -> Self {
            // SAFETY: the slicing proves that the words are there, and any alignment will do.
            Self(unsafe { $load(words[..Self::LANES].as_ptr().cast()) })
        }

        #[inline(always)]
        fn store(self, words: &mut [u64]) {
            // SAFETY: as for `load`.
            unsafe { $store(words[..Self::LANES].as_mut_ptr().cast(), self.0) }
        }
    };
}

pub(super) use {intrinsics, memory_access, operators};

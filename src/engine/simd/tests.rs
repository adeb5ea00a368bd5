//! Each path's operations against the same on plain words.

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

struct Check([[u64; MAX_LANES]; 3], u32);

impl Kernel for Check {
    type Output = ();

    fn run<V: Vector>(self) {
        let Check([a, b, c], bits) = self;
        let [x, y, z] = [a, b, c].map(|words| V::load(&words));
        let check = |name: &str, vector: V, expected: &dyn Fn(usize) -> u64| {
            let mut words = vec![0; V::LANES];
            vector.store(&mut words);
            assert_eq!(words, (0..V::LANES).map(expected).collect::<Vec<_>>(), "{name}");
        };
        check("and_not", x.and_not(y), &|i| a[i] & !b[i]);
        check("shl", x.shl(bits), &|i| a[i].unbounded_shl(bits));
        check("shr", x.shr(bits), &|i| a[i].unbounded_shr(bits));
        check("add", x.wrapping_add(y), &|i| a[i].wrapping_add(b[i]));
        check("up", x.lanes_up(), &|i| a[(i + V::LANES - 1) % V::LANES]);
        check("down", x.lanes_down(), &|i| a[(i + 1) % V::LANES]);
        check("odd", V::odd(x, y, z), &|i| a[i] ^ b[i] ^ c[i]);
        check("majority", V::majority(x, y, z), &|i| a[i] & b[i] | a[i] & c[i] | b[i] & c[i]);
        check("just_one", V::just_one(x, y, z), &|i| (a[i] ^ b[i] ^ c[i]) & !(a[i] & b[i]));
        check("xor_and", x.xor_and(y, z), &|i| a[i] ^ (b[i] & c[i]));
        let table: [u8; 64] = bytemuck::cast(c);
        check("look_up", V::look_up(&table, x, y), &|i| {
            let (places, bits) = (a[i].to_le_bytes(), b[i].to_le_bytes());
            let found = |at: usize| table[usize::from(places[at] % 64)] >> (bits[at] % 8) & 1;
            u64::from_le_bytes(std::array::from_fn(|at| 0xff * found(at)))
        });
        for lane in 0..MAX_LANES {
            let mut words = [0; MAX_LANES];
            words[lane] = 1 << (bits % 64);
            assert_eq!(V::load(&words).is_zero(), lane >= V::LANES);
            assert_eq!(V::load(&words).live_lanes(), u64::from(lane < V::LANES) << lane);
        }
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn every_path_does_what_plain_words_do(words: [[u64; MAX_LANES]; 3], bits in 0..64u32) {
        for simd in Simd::available() {
            for bits in [bits, 0, 64, 200, 256] {
                simd.run(Check(words, bits));
            }
        }
    }
}

#[test]
#[cfg(target_arch = "aarch64")]
fn arm_uses_neon() {
    assert_eq!(Simd::best().name(), "neon");
}

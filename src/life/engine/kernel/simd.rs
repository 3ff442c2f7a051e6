//! The kernel's operations on the vectors of `fearless_simd`.

use fearless_simd::prelude::*;

use super::Vectors;

/// Byte `n` is `1 << n`. A byte shuffle of it turns bit numbers into masks.
const BIT_MASKS: u64 = 0x8040_2010_0804_0201;

/// What each instruction set does best in a way of its own.
pub(super) trait Shuffles: Simd {
    fn rotate_up(self, words: Self::u64s) -> Self::u64s;
    fn rotate_down(self, words: Self::u64s) -> Self::u64s;
    /// Byte by byte, `table[entry]`.
    fn entries(self, table: &[u8; 64], entry: Self::u64s) -> Self::u64s;

    /// See [`Vectors::ternary`].
    #[inline(always)]
    fn ternary_logic<const TABLE: i32>(self, _: [Self::u64s; 3]) -> Option<Self::u64s> {
        None
    }
}

impl<S: Shuffles> Vectors for S {
    type Vector = S::u64s;
    const WORDS: usize = S::u64s::LEN;

    #[inline(always)]
    fn load(self, words: &[u64]) -> S::u64s {
        S::u64s::from_slice(self, &words[..Self::WORDS])
    }

    #[inline(always)]
    fn store(self, words: &mut [u64], vector: S::u64s) {
        vector.store_slice(&mut words[..Self::WORDS]);
    }

    #[inline(always)]
    fn and(self, a: S::u64s, b: S::u64s) -> S::u64s {
        a & b
    }

    #[inline(always)]
    fn or(self, a: S::u64s, b: S::u64s) -> S::u64s {
        a | b
    }

    #[inline(always)]
    fn xor(self, a: S::u64s, b: S::u64s) -> S::u64s {
        a ^ b
    }

    #[inline(always)]
    fn and_not(self, a: S::u64s, b: S::u64s) -> S::u64s {
        a & !b
    }

    #[inline(always)]
    fn splat(self, word: u64) -> S::u64s {
        S::u64s::splat(self, word)
    }

    #[inline(always)]
    fn shift_left(self, words: S::u64s, bits: u32) -> S::u64s {
        words << bits
    }

    #[inline(always)]
    fn shift_right(self, words: S::u64s, bits: u32) -> S::u64s {
        words >> bits
    }

    #[inline(always)]
    fn previous_words(self, words: S::u64s) -> S::u64s {
        self.rotate_up(words)
    }

    #[inline(always)]
    fn next_words(self, words: S::u64s) -> S::u64s {
        self.rotate_down(words)
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64], entry: S::u64s, bit: S::u64s) -> S::u64s {
        let masks = self.splat(BIT_MASKS).to_bytes();
        let mask = masks.swizzle_dyn_within_blocks(bit.to_bytes());
        let is_set = (self.entries(table, entry).to_bytes() & mask).simd_eq(mask);
        let ones = self.splat(u64::MAX).to_bytes();
        S::u64s::from_bytes(is_set.select(ones, self.splat(0).to_bytes()))
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(self, a: S::u64s, b: S::u64s, c: S::u64s) -> Option<S::u64s> {
        self.ternary_logic::<TABLE>([a, b, c])
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m512i, _mm512_alignr_epi64, _mm512_ternarylogic_epi64};

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, Avx512, kernel, u8x16, u8x32, u8x64, u64x4, u64x8};

    use super::Shuffles;

    // The library's `slide` is a shuffle of bytes here, which is slower.
    kernel!(
        #[inline(always)]
        fn rotate<const PLACES: i32>(simd: Avx512, words: __m512i) -> __m512i {
            _mm512_alignr_epi64::<PLACES>(words, words)
        }
    );

    kernel!(
        #[inline(always)]
        fn ternary<const TABLE: i32>(simd: Avx512, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
            _mm512_ternarylogic_epi64::<TABLE>(a, b, c)
        }
    );

    impl Shuffles for Avx512 {
        #[inline(always)]
        fn rotate_up(self, words: u64x8<Self>) -> u64x8<Self> {
            rotate::<7>(self, words.into()).simd_into(self)
        }

        #[inline(always)]
        fn rotate_down(self, words: u64x8<Self>) -> u64x8<Self> {
            rotate::<1>(self, words.into()).simd_into(self)
        }

        #[inline(always)]
        fn entries(self, table: &[u8; 64], entry: u64x8<Self>) -> u64x8<Self> {
            let table = u8x64::load_array_ref(self, table);
            table.swizzle_dyn(entry.to_bytes()).bitcast()
        }

        #[inline(always)]
        fn ternary_logic<const TABLE: i32>(self, inputs: [u64x8<Self>; 3]) -> Option<u64x8<Self>> {
            let [a, b, c] = inputs;
            Some(ternary::<TABLE>(self, a.into(), b.into(), c.into()).simd_into(self))
        }
    }

    impl Shuffles for Avx2 {
        #[inline(always)]
        fn rotate_up(self, words: u64x4<Self>) -> u64x4<Self> {
            words.slide::<3>(words)
        }

        #[inline(always)]
        fn rotate_down(self, words: u64x4<Self>) -> u64x4<Self> {
            words.slide::<1>(words)
        }

        /// A shuffle reaches only 16 bytes, so all four quarters of the table are looked up.
        #[inline(always)]
        fn entries(self, table: &[u8; 64], entry: u64x4<Self>) -> u64x4<Self> {
            let a = in_quarter(self, &table[..16], entry);
            let b = in_quarter(self, &table[16..32], entry);
            let c = in_quarter(self, &table[32..48], entry);
            let d = in_quarter(self, &table[48..], entry);
            // Choosing by a byte's top bit is one instruction.
            let has_16 = (entry << 3).to_bytes().simd_ge(128);
            let has_32 = (entry << 2).to_bytes().simd_ge(128);
            has_32
                .select(has_16.select(d, c), has_16.select(b, a))
                .bitcast()
        }
    }

    #[inline(always)]
    fn in_quarter(simd: Avx2, quarter: &[u8], entry: u64x4<Avx2>) -> u8x32<Avx2> {
        let quarter = u8x32::block_splat(u8x16::from_slice(simd, quarter));
        quarter.swizzle_dyn_within_blocks(entry.to_bytes())
    }
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use fearless_simd::prelude::*;
    use fearless_simd::{Neon, u8x64, u64x2};

    use super::Shuffles;

    impl Shuffles for Neon {
        #[inline(always)]
        fn rotate_up(self, words: u64x2<Self>) -> u64x2<Self> {
            words.slide::<1>(words)
        }

        #[inline(always)]
        fn rotate_down(self, words: u64x2<Self>) -> u64x2<Self> {
            words.slide::<1>(words)
        }

        /// Only the first quarter of the result is used, so only that is computed.
        #[inline(always)]
        fn entries(self, table: &[u8; 64], entry: u64x2<Self>) -> u64x2<Self> {
            let table = u8x64::load_array_ref(self, table);
            let found = table.swizzle_dyn(u8x64::block_splat(entry.to_bytes()));
            found.split().0.split().0.bitcast()
        }
    }
}

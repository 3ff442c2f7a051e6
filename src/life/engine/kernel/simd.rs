//! The kernel's operations on the vectors of `fearless_simd`.

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx512, u8x16, u64x8};

use super::Vectors;

/// Byte `n` is `1 << n`. A byte shuffle of it turns bit numbers into masks.
const BIT_MASKS: u64 = 0x8040_2010_0804_0201;

/// Vectors of the type `V`, in the instruction set `S`.
#[derive(Clone, Copy)]
pub(super) struct SimdVectors<S, V>(S, PhantomData<V>);

impl<S: Simd, V: SimdInt<S, Element = u64>> SimdVectors<S, V> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self(simd, PhantomData)
    }

    /// In each place the word from so many `places` later, going round the end. With a constant,
    /// the compiler makes this shuffle of bytes one of words, which it does not do for `slide`.
    #[inline(always)]
    pub(super) fn rotate(self, words: V, places: usize) -> V {
        let sources =
            V::ByteVector::from_fn(self.0, |byte| ((byte + 8 * places) % (8 * V::LEN)) as u8);
        V::from_bytes(words.to_bytes().swizzle_dyn(sources))
    }

    /// Byte by byte, `table[entry]`.
    #[inline(always)]
    fn entries(self, table: &[u8; 64], entry: V) -> V {
        #[cfg(target_arch = "x86_64")]
        if self.0.level().as_avx512().is_none() {
            return self.entries_by_quarters(table, entry);
        }
        let mut indices = [0; 64];
        let length = 8 * V::LEN;
        entry.to_bytes().store_slice(&mut indices[..length]);
        let indices = u8x64::from_slice(self.0, &indices);
        let found = u8x64::from_slice(self.0, table).swizzle_dyn(indices);
        V::from_bytes(V::ByteVector::from_slice(
            self.0,
            &found.as_slice()[..length],
        ))
    }

    /// The same where a shuffle reaches only 16 bytes.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn entries_by_quarters(self, table: &[u8; 64], entry: V) -> V {
        let mut quarters = [entry.to_bytes(); 4];
        for (found, quarter) in quarters.iter_mut().zip(table.chunks_exact(16)) {
            let mut repeated = [0; 64];
            u8x64::block_splat(u8x16::from_slice(self.0, quarter)).store_slice(&mut repeated);
            let repeated = V::ByteVector::from_slice(self.0, &repeated[..8 * V::LEN]);
            *found = repeated.swizzle_dyn_within_blocks(entry.to_bytes());
        }
        let [a, b, c, d] = quarters;
        // Choosing by a byte's top bit is one instruction.
        let has_16 = (entry << 3).to_bytes().simd_ge(128);
        let has_32 = (entry << 2).to_bytes().simd_ge(128);
        V::from_bytes(has_32.select(has_16.select(d, c), has_16.select(b, a)))
    }
}

fearless_simd::kernel!(
    #[inline(always)]
    fn ternary_logic<const TABLE: i32>(
        simd: Avx512,
        a: u64x8<Avx512>,
        b: u64x8<Avx512>,
        c: u64x8<Avx512>,
    ) -> u64x8<Avx512> {
        use std::arch::x86_64::_mm512_ternarylogic_epi64;

        _mm512_ternarylogic_epi64::<TABLE>(a.into(), b.into(), c.into()).simd_into(simd)
    }
);

impl<S: Simd, V: SimdInt<S, Element = u64>> Vectors for SimdVectors<S, V> {
    type Vector = V;
    const WORDS: usize = V::LEN;

    #[inline(always)]
    fn load(self, words: &[u64]) -> V {
        V::from_slice(self.0, &words[..V::LEN])
    }

    #[inline(always)]
    fn store(self, words: &mut [u64], vector: V) {
        vector.store_slice(&mut words[..V::LEN]);
    }

    #[inline(always)]
    fn and(self, a: V, b: V) -> V {
        a & b
    }

    #[inline(always)]
    fn or(self, a: V, b: V) -> V {
        a | b
    }

    #[inline(always)]
    fn xor(self, a: V, b: V) -> V {
        a ^ b
    }

    #[inline(always)]
    fn and_not(self, a: V, b: V) -> V {
        a & !b
    }

    #[inline(always)]
    fn splat(self, word: u64) -> V {
        V::splat(self.0, word)
    }

    #[inline(always)]
    fn shift_left(self, words: V, bits: u32) -> V {
        words << bits
    }

    #[inline(always)]
    fn shift_right(self, words: V, bits: u32) -> V {
        words >> bits
    }

    #[inline(always)]
    fn previous_words(self, words: V) -> V {
        self.rotate(words, V::LEN - 1)
    }

    #[inline(always)]
    fn next_words(self, words: V) -> V {
        self.rotate(words, 1)
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64], entry: V, bit: V) -> V {
        let bytes = self.splat(BIT_MASKS).to_bytes();
        let mask = V::from_bytes(bytes.swizzle_dyn_within_blocks(bit.to_bytes()));
        let found = self.entries(table, entry) & mask;
        let is_set = found.to_bytes().simd_eq(mask.to_bytes());
        V::from_bytes(is_set.select(self.splat(u64::MAX).to_bytes(), self.splat(0).to_bytes()))
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn ternary<const TABLE: i32>(self, a: V, b: V, c: V) -> Option<V> {
        if let Some(simd) = self.0.level().as_avx512() {
            let a = u64x8::from_slice(simd, a.as_slice());
            let b = u64x8::from_slice(simd, b.as_slice());
            let c = u64x8::from_slice(simd, c.as_slice());
            return Some(self.load(ternary_logic::<TABLE>(simd, a, b, c).as_slice()));
        }
        None
    }
}

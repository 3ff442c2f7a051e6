//! 256 cells at a time, on x86 processors since 2013.

#![expect(unsafe_code, reason = "vector instructions")]

use std::arch::x86_64::{
    __m256i, _mm256_and_si256, _mm256_andnot_si256, _mm256_loadu_si256, _mm256_or_si256,
    _mm256_slli_epi64, _mm256_srli_epi64, _mm256_storeu_si256, _mm256_xor_si256,
};

use super::{Scratch, Tile, Vectors};

/// Made only by [`Self::detect`], so it exists only where AVX2 does.
#[derive(Debug, Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    pub(super) fn advance(self, tile: Tile<'_>, scratch: &mut Scratch) {
        // SAFETY: `self` proves AVX2.
        unsafe { self.advance_with_features(tile, scratch) }
    }

    #[target_feature(enable = "avx2")]
    fn advance_with_features(self, tile: Tile<'_>, scratch: &mut Scratch) {
        tile.advance(self, scratch);
    }
}

impl Vectors for Avx2 {
    type Vector = __m256i;
    const WORDS: usize = 4;

    #[inline(always)]
    fn load(self, words: &[u64]) -> __m256i {
        // SAFETY: `self` proves AVX2, and the slice is a vector long.
        unsafe { _mm256_loadu_si256(words[..Self::WORDS].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, words: &mut [u64], vector: __m256i) {
        // SAFETY: `self` proves AVX2, and the slice is a vector long.
        unsafe { _mm256_storeu_si256(words[..Self::WORDS].as_mut_ptr().cast(), vector) }
    }

    bitwise!(and: _mm256_and_si256, or: _mm256_or_si256, xor: _mm256_xor_si256);

    #[inline(always)]
    fn and_not(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_andnot_si256(b, a) }
    }

    #[inline(always)]
    fn west(self, words: __m256i, earlier_words: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            _mm256_or_si256(
                _mm256_slli_epi64::<1>(words),
                _mm256_srli_epi64::<63>(earlier_words),
            )
        }
    }

    #[inline(always)]
    fn east(self, words: __m256i, later_words: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            _mm256_or_si256(
                _mm256_srli_epi64::<1>(words),
                _mm256_slli_epi64::<63>(later_words),
            )
        }
    }
}

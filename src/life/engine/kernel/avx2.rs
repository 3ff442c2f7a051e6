//! 256 cells at a time, on x86 processors since 2013.

#![expect(unsafe_code, reason = "vector instructions")]

use std::arch::x86_64::{
    __m256i, _mm_cvtsi32_si128, _mm_loadu_si128, _mm256_and_si256, _mm256_andnot_si256,
    _mm256_blendv_epi8, _mm256_broadcastsi128_si256, _mm256_cmpeq_epi8, _mm256_loadu_si256,
    _mm256_or_si256, _mm256_permute4x64_epi64, _mm256_set1_epi64x, _mm256_shuffle_epi8,
    _mm256_sll_epi64, _mm256_srl_epi64, _mm256_storeu_si256, _mm256_xor_si256,
};

use super::{BIT_MASKS, Task, Vectors};

/// Made only by [`Self::detect`], so it exists only where AVX2 does.
#[derive(Debug, Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    pub(super) fn run(self, task: impl Task) {
        // SAFETY: `self` proves AVX2.
        unsafe { self.run_with_features(task) }
    }

    #[target_feature(enable = "avx2")]
    fn run_with_features(self, task: impl Task) {
        task.run(self);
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
    fn splat(self, word: u64) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi64x(word as i64) }
    }

    #[inline(always)]
    fn shift_left(self, words: __m256i, bits: u32) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_sll_epi64(words, _mm_cvtsi32_si128(bits as i32)) }
    }

    #[inline(always)]
    fn shift_right(self, words: __m256i, bits: u32) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_srl_epi64(words, _mm_cvtsi32_si128(bits as i32)) }
    }

    #[inline(always)]
    fn previous_words(self, words: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_permute4x64_epi64::<0b10_01_00_00>(words) }
    }

    #[inline(always)]
    fn next_words(self, words: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_permute4x64_epi64::<0b11_11_10_01>(words) }
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64], entry: __m256i, bit: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2, and each load is of a quarter of the table.
        unsafe {
            let [a, b, c, d] = [0, 16, 32, 48].map(|start| table[start..].as_ptr().cast());
            let a = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(a)), entry);
            let b = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(b)), entry);
            let c = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(c)), entry);
            let d = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(d)), entry);
            // A blend goes by each byte's top bit.
            let (has_16, has_32) = (self.shift_left(entry, 3), self.shift_left(entry, 2));
            let (low, high) = (
                _mm256_blendv_epi8(a, b, has_16),
                _mm256_blendv_epi8(c, d, has_16),
            );
            let mask = _mm256_shuffle_epi8(self.splat(BIT_MASKS), bit);
            _mm256_cmpeq_epi8(self.and(_mm256_blendv_epi8(low, high, has_32), mask), mask)
        }
    }
}

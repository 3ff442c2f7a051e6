//! 512 cells at a time, with any logic of three inputs as one instruction.

#![expect(unsafe_code, reason = "vector instructions")]

use std::arch::x86_64::{
    __m512i, _mm_cvtsi32_si128, _mm_loadu_si128, _mm512_alignr_epi64, _mm512_and_si512,
    _mm512_andnot_si512, _mm512_broadcast_i32x4, _mm512_loadu_si512, _mm512_mask_blend_epi8,
    _mm512_mask_shuffle_epi8, _mm512_movm_epi8, _mm512_or_si512, _mm512_set1_epi8,
    _mm512_set1_epi64, _mm512_shuffle_epi8, _mm512_sll_epi64, _mm512_srl_epi64,
    _mm512_storeu_si512, _mm512_ternarylogic_epi64, _mm512_test_epi8_mask, _mm512_xor_si512,
};

use super::{BIT_MASKS, BitSum, Task, Vectors};

// Truth tables: bit `4a + 2b + c` is the answer for the inputs a, b and c.
const ODD: i32 = 0b1001_0110;
const MAJORITY: i32 = 0b1110_1000;
const SELECT: i32 = 0b1100_1010;

/// Made only by [`Self::detect`], so it exists only where AVX-512 F and BW do.
#[derive(Debug, Clone, Copy)]
pub(super) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw"))
            .then_some(Self(()))
    }

    pub(super) fn run(self, task: impl Task) {
        if is_x86_feature_detected!("avx512vbmi2") {
            // SAFETY: `self` proves AVX-512, and VBMI2 has just been detected.
            unsafe { self.run_with_double_shifts(task) }
        } else {
            // SAFETY: `self` proves AVX-512.
            unsafe { self.run_with_features(task) }
        }
    }

    #[target_feature(enable = "avx512f,avx512bw")]
    fn run_with_features(self, task: impl Task) {
        task.run(self);
    }

    /// The same code, in which the compiler makes `west` and `east` one instruction each.
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi2")]
    fn run_with_double_shifts(self, task: impl Task) {
        task.run(self);
    }
}

impl Vectors for Avx512 {
    type Vector = __m512i;
    const WORDS: usize = 8;

    #[inline(always)]
    fn load(self, words: &[u64]) -> __m512i {
        // SAFETY: `self` proves AVX-512, and the slice is a vector long.
        unsafe { _mm512_loadu_si512(words[..Self::WORDS].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, words: &mut [u64], vector: __m512i) {
        // SAFETY: `self` proves AVX-512, and the slice is a vector long.
        unsafe { _mm512_storeu_si512(words[..Self::WORDS].as_mut_ptr().cast(), vector) }
    }

    bitwise!(and: _mm512_and_si512, or: _mm512_or_si512, xor: _mm512_xor_si512);

    #[inline(always)]
    fn and_not(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_andnot_si512(b, a) }
    }

    #[inline(always)]
    fn splat(self, word: u64) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_set1_epi64(word as i64) }
    }

    #[inline(always)]
    fn shift_left(self, words: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_sll_epi64(words, _mm_cvtsi32_si128(bits as i32)) }
    }

    #[inline(always)]
    fn shift_right(self, words: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_srl_epi64(words, _mm_cvtsi32_si128(bits as i32)) }
    }

    #[inline(always)]
    fn previous_words(self, words: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_alignr_epi64::<7>(words, words) }
    }

    #[inline(always)]
    fn next_words(self, words: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_alignr_epi64::<1>(words, words) }
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64], entry: __m512i, bit: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512, and each load is of a quarter of the table.
        unsafe {
            let [a, b, c, d] = [0, 16, 32, 48].map(|start| table[start..].as_ptr().cast());
            let (a, b) = (
                _mm512_broadcast_i32x4(_mm_loadu_si128(a)),
                _mm512_broadcast_i32x4(_mm_loadu_si128(b)),
            );
            let (c, d) = (
                _mm512_broadcast_i32x4(_mm_loadu_si128(c)),
                _mm512_broadcast_i32x4(_mm_loadu_si128(d)),
            );
            let has_16 = _mm512_test_epi8_mask(entry, _mm512_set1_epi8(16));
            let has_32 = _mm512_test_epi8_mask(entry, _mm512_set1_epi8(32));
            let low = _mm512_mask_shuffle_epi8(_mm512_shuffle_epi8(a, entry), has_16, b, entry);
            let high = _mm512_mask_shuffle_epi8(_mm512_shuffle_epi8(c, entry), has_16, d, entry);
            let mask = _mm512_shuffle_epi8(self.splat(BIT_MASKS), bit);
            _mm512_movm_epi8(_mm512_test_epi8_mask(
                _mm512_mask_blend_epi8(has_32, low, high),
                mask,
            ))
        }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i, c: __m512i) -> BitSum<Self> {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            BitSum {
                low: _mm512_ternarylogic_epi64::<ODD>(a, b, c),
                high: _mm512_ternarylogic_epi64::<MAJORITY>(a, b, c),
            }
        }
    }

    #[inline(always)]
    fn select(self, choice: __m512i, set: __m512i, clear: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_ternarylogic_epi64::<SELECT>(choice, set, clear) }
    }
}

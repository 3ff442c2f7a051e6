//! 512 cells at a time, with any logic of three inputs as one instruction.

#![expect(unsafe_code, reason = "vector instructions")]

use std::arch::x86_64::{
    __m512i, _mm512_and_si512, _mm512_andnot_si512, _mm512_loadu_si512, _mm512_or_si512,
    _mm512_slli_epi64, _mm512_srli_epi64, _mm512_storeu_si512, _mm512_ternarylogic_epi64,
    _mm512_xor_si512,
};

use super::{BitSum, Scratch, Tile, Vectors};

// Truth tables: bit `4a + 2b + c` is the answer for the inputs a, b and c.
const ODD: i32 = 0b1001_0110;
const MAJORITY: i32 = 0b1110_1000;
const SELECT: i32 = 0b1100_1010;

/// Made only by [`Self::detect`], so it exists only where AVX-512F does.
#[derive(Debug, Clone, Copy)]
pub(super) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx512f").then_some(Self(()))
    }

    pub(super) fn advance(self, tile: Tile<'_>, scratch: &mut Scratch) {
        if is_x86_feature_detected!("avx512vbmi2") {
            // SAFETY: `self` proves AVX-512F, and VBMI2 has just been detected.
            unsafe { self.advance_with_double_shifts(tile, scratch) }
        } else {
            // SAFETY: `self` proves AVX-512F.
            unsafe { self.advance_with_features(tile, scratch) }
        }
    }

    #[target_feature(enable = "avx512f")]
    fn advance_with_features(self, tile: Tile<'_>, scratch: &mut Scratch) {
        tile.advance(self, scratch);
    }

    /// The same code, in which the compiler makes `west` and `east` one instruction each.
    #[target_feature(enable = "avx512f,avx512vbmi2")]
    fn advance_with_double_shifts(self, tile: Tile<'_>, scratch: &mut Scratch) {
        tile.advance(self, scratch);
    }
}

impl Vectors for Avx512 {
    type Vector = __m512i;
    const WORDS: usize = 8;

    #[inline(always)]
    fn load(self, words: &[u64]) -> __m512i {
        // SAFETY: `self` proves AVX-512F, and the slice is a vector long.
        unsafe { _mm512_loadu_si512(words[..Self::WORDS].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, words: &mut [u64], vector: __m512i) {
        // SAFETY: `self` proves AVX-512F, and the slice is a vector long.
        unsafe { _mm512_storeu_si512(words[..Self::WORDS].as_mut_ptr().cast(), vector) }
    }

    bitwise!(and: _mm512_and_si512, or: _mm512_or_si512, xor: _mm512_xor_si512);

    #[inline(always)]
    fn and_not(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_andnot_si512(b, a) }
    }

    #[inline(always)]
    fn west(self, words: __m512i, earlier_words: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe {
            _mm512_or_si512(
                _mm512_slli_epi64::<1>(words),
                _mm512_srli_epi64::<63>(earlier_words),
            )
        }
    }

    #[inline(always)]
    fn east(self, words: __m512i, later_words: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe {
            _mm512_or_si512(
                _mm512_srli_epi64::<1>(words),
                _mm512_slli_epi64::<63>(later_words),
            )
        }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i, c: __m512i) -> BitSum<Self> {
        // SAFETY: `self` proves AVX-512F.
        unsafe {
            BitSum {
                low: _mm512_ternarylogic_epi64::<ODD>(a, b, c),
                high: _mm512_ternarylogic_epi64::<MAJORITY>(a, b, c),
            }
        }
    }

    #[inline(always)]
    fn select(self, choice: __m512i, set: __m512i, clear: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_ternarylogic_epi64::<SELECT>(choice, set, clear) }
    }
}

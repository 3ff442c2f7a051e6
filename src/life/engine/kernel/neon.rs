//! 128 cells at a time, on 64-bit Arm. This module is built only for targets that have NEON.

#![expect(unsafe_code, reason = "vector instructions")]

use std::arch::aarch64::{
    uint64x2_t, vandq_u64, vbicq_u64, vbslq_u64, veorq_u64, vld1q_u64, vorrq_u64, vshlq_n_u64,
    vshrq_n_u64, vsliq_n_u64, vsriq_n_u64, vst1q_u64,
};

use super::{BitSum, Vectors};

#[derive(Debug, Clone, Copy)]
pub(super) struct Neon;

impl Vectors for Neon {
    type Vector = uint64x2_t;
    const WORDS: usize = 2;

    #[inline(always)]
    fn load(self, words: &[u64]) -> uint64x2_t {
        // SAFETY: the target has NEON, and the slice is a vector long.
        unsafe { vld1q_u64(words[..Self::WORDS].as_ptr()) }
    }

    #[inline(always)]
    fn store(self, words: &mut [u64], vector: uint64x2_t) {
        // SAFETY: the target has NEON, and the slice is a vector long.
        unsafe { vst1q_u64(words[..Self::WORDS].as_mut_ptr(), vector) }
    }

    bitwise!(and: vandq_u64, or: vorrq_u64, xor: veorq_u64);

    #[inline(always)]
    fn and_not(self, a: uint64x2_t, b: uint64x2_t) -> uint64x2_t {
        // SAFETY: the target has NEON.
        unsafe { vbicq_u64(a, b) }
    }

    #[inline(always)]
    fn west(self, words: uint64x2_t, earlier_words: uint64x2_t) -> uint64x2_t {
        // SAFETY: the target has NEON.
        unsafe { vsriq_n_u64::<63>(vshlq_n_u64::<1>(words), earlier_words) }
    }

    #[inline(always)]
    fn east(self, words: uint64x2_t, later_words: uint64x2_t) -> uint64x2_t {
        // SAFETY: the target has NEON.
        unsafe { vsliq_n_u64::<63>(vshrq_n_u64::<1>(words), later_words) }
    }

    #[inline(always)]
    fn select(self, choice: uint64x2_t, set: uint64x2_t, clear: uint64x2_t) -> uint64x2_t {
        // SAFETY: the target has NEON.
        unsafe { vbslq_u64(choice, set, clear) }
    }

    #[inline(always)]
    fn add(self, a: uint64x2_t, b: uint64x2_t, c: uint64x2_t) -> BitSum<Self> {
        let odd = self.xor(a, b);
        BitSum {
            low: self.xor(odd, c),
            high: self.select(odd, c, a),
        }
    }
}

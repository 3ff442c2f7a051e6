//! 128 cells at a time, on 64-bit Arm. This module is built only for targets that have NEON.

#![expect(unsafe_code, reason = "vector instructions")]

use std::arch::aarch64::{
    uint64x2_t, vandq_u64, vbicq_u64, vbslq_u64, vdupq_n_s64, vdupq_n_u64, veorq_u64, vextq_u64,
    vld1q_u8_x4, vld1q_u64, vorrq_u64, vqtbl1q_u8, vqtbl4q_u8, vreinterpretq_u8_u64,
    vreinterpretq_u64_u8, vshlq_n_u64, vshlq_u64, vshrq_n_u64, vsliq_n_u64, vsriq_n_u64, vst1q_u64,
    vtstq_u8,
};

use super::{BIT_MASKS, BitSum, Vectors};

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
    fn splat(self, word: u64) -> uint64x2_t {
        // SAFETY: the target has NEON.
        unsafe { vdupq_n_u64(word) }
    }

    #[inline(always)]
    fn shift_left(self, words: uint64x2_t, bits: u32) -> uint64x2_t {
        // SAFETY: the target has NEON.
        unsafe { vshlq_u64(words, vdupq_n_s64(i64::from(bits))) }
    }

    #[inline(always)]
    fn shift_right(self, words: uint64x2_t, bits: u32) -> uint64x2_t {
        // SAFETY: the target has NEON.
        unsafe { vshlq_u64(words, vdupq_n_s64(-i64::from(bits))) }
    }

    #[inline(always)]
    fn previous_words(self, words: uint64x2_t) -> uint64x2_t {
        // SAFETY: the target has NEON.
        unsafe { vextq_u64::<1>(words, words) }
    }

    #[inline(always)]
    fn next_words(self, words: uint64x2_t) -> uint64x2_t {
        // SAFETY: the target has NEON.
        unsafe { vextq_u64::<1>(words, words) }
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64], entry: uint64x2_t, bit: uint64x2_t) -> uint64x2_t {
        // SAFETY: the target has NEON, and the table is four vectors long.
        unsafe {
            let entries = vqtbl4q_u8(vld1q_u8_x4(table.as_ptr()), vreinterpretq_u8_u64(entry));
            let masks = vreinterpretq_u8_u64(self.splat(BIT_MASKS));
            vreinterpretq_u64_u8(vtstq_u8(
                entries,
                vqtbl1q_u8(masks, vreinterpretq_u8_u64(bit)),
            ))
        }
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

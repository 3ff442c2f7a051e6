//! 64 cells at a time, on any machine.

use super::Vectors;

#[derive(Debug, Clone, Copy)]
pub(super) struct Portable;

impl Vectors for Portable {
    type Vector = u64;
    const WORDS: usize = 1;

    #[inline(always)]
    fn load(self, words: &[u64]) -> u64 {
        words[0]
    }

    #[inline(always)]
    fn store(self, words: &mut [u64], vector: u64) {
        words[0] = vector;
    }

    #[inline(always)]
    fn and(self, a: u64, b: u64) -> u64 {
        a & b
    }

    #[inline(always)]
    fn or(self, a: u64, b: u64) -> u64 {
        a | b
    }

    #[inline(always)]
    fn xor(self, a: u64, b: u64) -> u64 {
        a ^ b
    }

    #[inline(always)]
    fn and_not(self, a: u64, b: u64) -> u64 {
        a & !b
    }

    #[inline(always)]
    fn splat(self, word: u64) -> u64 {
        word
    }

    #[inline(always)]
    fn shift_left(self, words: u64, bits: u32) -> u64 {
        words << bits
    }

    #[inline(always)]
    fn shift_right(self, words: u64, bits: u32) -> u64 {
        words >> bits
    }

    #[inline(always)]
    fn previous_words(self, words: u64) -> u64 {
        words
    }

    #[inline(always)]
    fn next_words(self, words: u64) -> u64 {
        words
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64], entry: u64, bit: u64) -> u64 {
        let answer = |shift: u64| {
            let bits = u64::from(table[(entry >> shift) as usize % 64]);
            (bits >> (bit >> shift & 7) & 1) << shift
        };
        0xFF * (0..8).fold(0, |all, byte| all | answer(8 * byte))
    }
}

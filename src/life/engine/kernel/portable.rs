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
    fn west(self, words: u64, earlier_words: u64) -> u64 {
        words << 1 | earlier_words >> 63
    }

    #[inline(always)]
    fn east(self, words: u64, later_words: u64) -> u64 {
        words >> 1 | later_words << 63
    }
}

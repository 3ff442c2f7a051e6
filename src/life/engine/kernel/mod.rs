//! Bit-parallel stepping: a vector of cells goes through the rule at once.
//!
//! The logic is written once, over [`Vectors`]. Those are the vectors of `fearless_simd`, which
//! compiles a task for each instruction set, or plain words.

#![expect(
    clippy::inline_always,
    reason = "code takes on an entry point's instruction set only by being inlined into it"
)]

mod bands;
pub(super) mod chunks;
mod circuit;
mod leaves;
mod literal;
mod portable;
mod sheet;
mod simd;

use fearless_simd::Level;

pub(super) use circuit::Logic;
pub(super) use literal::{to_literal, to_stored};
use portable::Portable;
pub(super) use sheet::{advance_narrow, count_down, step};
use simd::Shuffles;

/// Work that can be done with any instruction set. `run` must be inlined.
pub(super) trait Task {
    fn run<V: Vectors>(self, vectors: V);
}

/// An instruction set that this machine has.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Kernel(InstructionSet);

#[derive(Debug, Clone, Copy)]
enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    Portable,
}

impl Kernel {
    /// Every kernel that this machine can run, the fastest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let sets = [
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx512().map(InstructionSet::Avx512),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx2().map(InstructionSet::Avx2),
            #[cfg(target_arch = "aarch64")]
            Level::new().as_neon().map(InstructionSet::Neon),
            Some(InstructionSet::Portable),
        ];
        sets.into_iter().flatten().map(Self)
    }

    pub(crate) fn fastest() -> Self {
        let fastest = Self::available().next();
        fastest.unwrap_or(Self(InstructionSet::Portable))
    }

    pub(crate) fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon(_) => "neon",
            InstructionSet::Portable => "portable",
        }
    }

    /// The words in one of its vectors.
    fn words(self) -> usize {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(_) => fearless_simd::Avx512::WORDS,
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(_) => fearless_simd::Avx2::WORDS,
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon(_) => fearless_simd::Neon::WORDS,
            InstructionSet::Portable => Portable::WORDS,
        }
    }

    pub(super) fn run(self, task: impl Task) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512(simd) => run_with(simd, task),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2(simd) => run_with(simd, task),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon(simd) => run_with(simd, task),
            InstructionSet::Portable => task.run(Portable),
        }
    }
}

fn run_with(simd: impl Shuffles, task: impl Task) {
    simd.vectorize(
        #[inline(always)]
        || task.run(simd),
    );
}

/// The operations that the kernel is made of. A value of the type proves that the machine has them.
pub(super) trait Vectors: Copy {
    type Vector: Copy;
    const WORDS: usize;

    /// The first [`Self::WORDS`] of `words`.
    fn load(self, words: &[u64]) -> Self::Vector;
    fn store(self, words: &mut [u64], vector: Self::Vector);
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a` where `b` is clear.
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `word` in every place.
    fn splat(self, word: u64) -> Self::Vector;
    /// `word << bits`, word by word.
    fn shift_left(self, words: Self::Vector, bits: u32) -> Self::Vector;
    /// `word >> bits`, word by word.
    fn shift_right(self, words: Self::Vector, bits: u32) -> Self::Vector;
    /// In each place the word from the place before. The first may be anything.
    fn previous_words(self, words: Self::Vector) -> Self::Vector;
    /// In each place the word from the place after. The last may be anything.
    fn next_words(self, words: Self::Vector) -> Self::Vector;
    /// Byte by byte: all ones if bit `bit` of `table[entry]` is set, and otherwise zero. Entries
    /// are below 64 and bits below 8.
    fn look_up(self, table: &[u8; 64], entry: Self::Vector, bit: Self::Vector) -> Self::Vector;

    /// Each cell's western neighbour, given the words that lie one place earlier.
    #[inline(always)]
    fn west(self, words: Self::Vector, earlier_words: Self::Vector) -> Self::Vector {
        self.or(
            self.shift_left(words, 1),
            self.shift_right(earlier_words, 63),
        )
    }

    /// Each cell's eastern neighbour, given the words that lie one place later.
    #[inline(always)]
    fn east(self, words: Self::Vector, later_words: Self::Vector) -> Self::Vector {
        self.or(self.shift_right(words, 1), self.shift_left(later_words, 63))
    }

    /// Any logic of three inputs, where that is one instruction. Bit `4a + 2b + c` of `TABLE` is the
    /// answer for the inputs a, b and c. The compiler does not always find these by itself.
    #[inline(always)]
    fn ternary<const TABLE: i32>(
        self,
        _: Self::Vector,
        _: Self::Vector,
        _: Self::Vector,
    ) -> Option<Self::Vector> {
        None
    }

    /// A bit-sliced full adder.
    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> BitSum<Self> {
        if let Some(low) = self.ternary::<0b1001_0110>(a, b, c)
            && let Some(high) = self.ternary::<0b1110_1000>(a, b, c)
        {
            return BitSum { low, high };
        }
        let odd = self.xor(a, b);
        BitSum {
            low: self.xor(odd, c),
            high: self.or(self.and(a, b), self.and(odd, c)),
        }
    }

    /// `set` where `choice` is set, and `clear` elsewhere.
    #[inline(always)]
    fn select(self, choice: Self::Vector, set: Self::Vector, clear: Self::Vector) -> Self::Vector {
        match self.ternary::<0b1100_1010>(choice, set, clear) {
            Some(selected) => selected,
            None => self.xor(clear, self.and(choice, self.xor(set, clear))),
        }
    }
}

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub(super) struct BitSum<V: Vectors> {
    low: V::Vector,
    high: V::Vector,
}

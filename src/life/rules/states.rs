//! How a cell's state is stored: as a bit in each of a board's layers.
//!
//! The first layer has the cells that are not empty. Under a Generations rule the others hold a
//! countdown, which is 0 for a live cell, and for a dying one the steps until it is empty.

/// The layers of a rule with the most states.
pub(crate) const MAX_LAYERS: usize = 9;

/// A number of states, from 2 to 256.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct States(u16);

impl States {
    pub(crate) const TWO: Self = Self(2);
    pub(crate) const MOST: Self = Self(256);

    pub(crate) fn new(count: u16) -> Option<Self> {
        (Self::TWO.0..=Self::MOST.0)
            .contains(&count)
            .then_some(Self(count))
    }

    pub(crate) fn count(self) -> u16 {
        self.0
    }

    /// The countdown of a cell that has just stopped living.
    pub(crate) fn countdown_start(self) -> u8 {
        (self.0 - 2) as u8
    }

    pub(crate) fn countdown_bits(self) -> usize {
        (u8::BITS - self.countdown_start().leading_zeros()) as usize
    }

    pub(crate) fn layers(self) -> usize {
        1 + self.countdown_bits()
    }

    /// A cell's bit in each layer. A state past the last is empty.
    pub(crate) fn encode(self, state: u8) -> u16 {
        match u16::from(state) {
            state @ (0 | 1) => state,
            state if state < self.0 => (self.0 - state) << 1 | 1,
            _ => 0,
        }
    }

    /// The state of a cell that is stored as `bits`.
    pub(crate) fn decode(self, bits: u16) -> u8 {
        match bits >> 1 {
            0 => bits as u8,
            countdown => (self.0 - countdown) as u8,
        }
    }

    /// Exchanges the empty state with `state`, in every cell of these layers.
    #[inline]
    pub(crate) fn exchange(self, state: u8, cells: &mut [u64], countdowns: &mut [&mut [u64]]) {
        if state == 0 {
            return;
        }
        let countdown = self.encode(state) >> 1;
        let spread = |bit: usize| {
            if countdown >> bit & 1 == 1 {
                u64::MAX
            } else {
                0
            }
        };
        for (at, word) in cells.iter_mut().enumerate() {
            let mut in_state = *word;
            for (bit, layer) in countdowns.iter().enumerate() {
                in_state &= !(layer[at] ^ spread(bit));
            }
            let exchanged = in_state | !*word;
            *word ^= exchanged;
            for (bit, layer) in countdowns.iter_mut().enumerate() {
                layer[at] ^= exchanged & spread(bit);
            }
        }
    }
}

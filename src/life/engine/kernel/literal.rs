//! Between the layers that a board stores and those that the kernel steps.
//!
//! A board's first layer has every cell that differs from the background. The kernel's has the cells
//! that are literally alive. Both conversions go word by word, so the words may be in any order.

use crate::life::rules::Rule;

#[inline]
pub(in crate::life::engine) fn to_literal(
    rule: &Rule,
    generation: u64,
    cells: &mut [u64],
    countdowns: &mut [&mut [u64]],
) {
    let background = rule.background(generation);
    rule.states.exchange(background, cells, countdowns);
    for layer in &*countdowns {
        for (word, dying) in cells.iter_mut().zip(layer.iter()) {
            *word &= !dying;
        }
    }
}

#[inline]
pub(in crate::life::engine) fn to_stored(
    rule: &Rule,
    generation: u64,
    cells: &mut [u64],
    countdowns: &mut [&mut [u64]],
) {
    for layer in &*countdowns {
        for (word, dying) in cells.iter_mut().zip(layer.iter()) {
            *word |= dying;
        }
    }
    let background = rule.background(generation);
    rule.states.exchange(background, cells, countdowns);
}

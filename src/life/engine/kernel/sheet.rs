//! One generation of a flat sheet of rows.

use std::ops::Range;

use super::circuit::{Circuit, Logic, RowSums, with_circuit};
use super::{Portable, Vectors, to_literal, to_stored};
use crate::life::rules::grid::Grid;
use crate::life::rules::{Torus, bits};

/// `words` has one word before the vector and one after it.
#[inline(always)]
fn read<V: Vectors>(v: V, words: &[u64]) -> RowSums<V> {
    let cells = v.load(&words[1..]);
    let west = v.west(cells, v.load(words));
    let east = v.east(cells, v.load(&words[2..]));
    RowSums::new(v, west, cells, east)
}

/// Writes the next generation of `rows` of `sheet` to `next`. Rows are `stride` words long, a whole
/// number of vectors. It may write one row more, and reads a row and a word beyond those it writes.
#[inline(always)]
pub(in crate::life::engine) fn step<V: Vectors>(
    vectors: V,
    logic: &Logic,
    sheet: &[u64],
    next: &mut [u64],
    stride: usize,
    rows: Range<usize>,
) {
    let sheet = &sheet[(rows.start - 1) * stride - 1..];
    let next = &mut next[rows.start * stride..][..rows.len().next_multiple_of(2) * stride];
    with_circuit!(vectors, logic, |circuit| step_by(
        vectors, circuit, sheet, next, stride
    ));
}

/// Goes down one column of vectors at a time, so that each row is summed once and used thrice.
/// Unrolling by two rows saves register moves.
#[inline(always)]
fn step_by<V: Vectors>(
    v: V,
    circuit: &impl Circuit<V>,
    sheet: &[u64],
    next: &mut [u64],
    stride: usize,
) {
    for column in (0..stride).step_by(V::WORDS) {
        let mut above = read(v, &sheet[column..]);
        let mut upper = read(v, &sheet[column + stride..]);
        let inputs = sheet[column + 2 * stride..].windows(stride + V::WORDS + 2);
        for (input, output) in inputs
            .step_by(2 * stride)
            .zip(next.chunks_exact_mut(2 * stride))
        {
            let lower = read(v, input);
            let below = read(v, &input[stride..]);
            v.store(
                &mut output[column..],
                circuit.next(v, &above, &upper, &lower),
            );
            v.store(
                &mut output[column + stride..],
                circuit.next(v, &upper, &lower, &below),
            );
            above = lower;
            upper = below;
        }
    }
}

/// Takes a torus whose rows are one word each `steps` generations on.
pub(in crate::life::engine) fn advance_narrow(logic: &Logic, torus: &mut Torus, steps: u64) {
    let rule = &torus.rule;
    let cells = &mut torus.cells;
    let mut countdowns: Vec<&mut [u64]> = torus.dying.iter_mut().map(Grid::words_mut).collect();
    let inside = bits::low_mask(cells.width());
    let clear_padding = |cells: &mut Grid, countdowns: &mut [&mut [u64]]| {
        if rule.has_b0() {
            let countdowns = countdowns.iter_mut().flat_map(|layer| layer.iter_mut());
            for word in cells.words_mut().iter_mut().chain(countdowns) {
                *word &= inside;
            }
        }
    };
    to_literal(rule, torus.generation, cells.words_mut(), &mut countdowns);
    clear_padding(cells, &mut countdowns);
    let mut before: Vec<u64> = Vec::new();
    for _ in 0..steps {
        if !countdowns.is_empty() {
            cells.words().clone_into(&mut before);
        }
        with_circuit!(Portable, logic, |circuit| step_narrow(circuit, cells));
        let sheets = (before.as_slice(), cells.words_mut());
        count_down(
            Portable,
            rule.states.countdown_start(),
            sheets,
            &mut countdowns,
            0..before.len(),
        );
    }
    torus.generation = torus.generation.saturating_add(steps);
    to_stored(rule, torus.generation, cells.words_mut(), &mut countdowns);
    clear_padding(cells, &mut countdowns);
}

fn step_narrow(circuit: &impl Circuit<Portable>, cells: &mut Grid) {
    let last_column = cells.width() - 1;
    let inside = bits::low_mask(cells.width());
    let read = |row: u64| {
        // The first cell comes again after the last.
        let cells = row | row << last_column << 1;
        let west = cells << 1 | row >> last_column;
        let east = row >> 1 | row << last_column;
        RowSums::new(Portable, west, cells, east)
    };
    let rows = cells.words_mut();
    let first = rows[0];
    let mut above = read(rows[rows.len() - 1]);
    let mut row = read(first);
    for y in 0..rows.len() {
        let below = read(rows.get(y + 1).copied().unwrap_or(first));
        rows[y] = circuit.next(Portable, &above, &row, &below) & inside;
        above = row;
        row = below;
    }
}

/// Finishes a step of a Generations rule, with a bit-sliced decrement. `next` has been worked out
/// from `cells` as if there were two states. `countdowns` has a sheet for each bit of the dying
/// cells' countdowns, which begin at `start`. Only `words`, a whole number of vectors, are done.
#[inline(always)]
pub(in crate::life::engine) fn count_down<V: Vectors>(
    v: V,
    start: u8,
    (cells, next): (&[u64], &mut [u64]),
    countdowns: &mut [&mut [u64]],
    words: Range<usize>,
) {
    for at in words.step_by(V::WORDS) {
        let mut dying = v.splat(0);
        for sheet in &*countdowns {
            dying = v.or(dying, v.load(&sheet[at..]));
        }
        let lives = v.load(&next[at..]);
        v.store(&mut next[at..], v.and_not(lives, dying));
        let starting = v.and_not(v.load(&cells[at..]), lives);
        let mut borrow = dying;
        for (bit, sheet) in countdowns.iter_mut().enumerate() {
            let words = &mut sheet[at..];
            let old = v.load(words);
            let new = v.xor(old, borrow);
            v.store(
                words,
                if start >> bit & 1 == 1 {
                    v.or(new, starting)
                } else {
                    new
                },
            );
            borrow = v.and_not(borrow, old);
        }
    }
}

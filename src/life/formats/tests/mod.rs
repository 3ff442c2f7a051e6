//! The tests of all formats together, and what they share.

mod placing;
mod properties;
mod reading;
mod refusals;
mod writing;

use std::io::{BufReader, Write};

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::life::rules::edit::Edit;
use crate::life::rules::{Board, Torus};
use crate::life::testing::{automata, config, rules, soup_of_all_states};

const GLIDER: &str = ".....\n..O..\n...O.\n.OOO.\n.....\n";

fn written(board: &Board, notation: Notation) -> String {
    let mut text: Vec<u8> = Vec::new();
    board.write(notation, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The picture of a file's cells on a 5×5 torus.
fn placed(file: impl AsRef<[u8]>) -> String {
    // The smallest buffer splits everything that can be split.
    let pattern = Pattern::read(BufReader::with_capacity(1, file.as_ref())).unwrap();
    written(
        &pattern.place(Size::new(5, 5).ok(), None).unwrap(),
        Notation::Cells,
    )
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    let board = Pattern::read(file.as_ref()).and_then(|pattern| pattern.place(None, None));
    board.unwrap_err().to_string()
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn any_board(file: &str) -> Result<Board, InputError> {
    let pattern = Pattern::read(file.as_bytes())?;
    pattern.place(None, None)
}

//! `gangsters train` and `gangsters puzzles`, which make what is built in.

use std::path::PathBuf;

use color_eyre::eyre::{Result, WrapErr};

use crate::gangsters::catalog::boards;
use crate::gangsters::catalog::puzzles::{BOARDS, HEADING};
use crate::gangsters::engine::{find_puzzle, train};
use crate::gangsters::rules::Position;
use crate::rng::{self, Rng};
use crate::{console, store};

/// The lengths of the puzzles' wins, and how many there are of each.
const PUZZLES: [(u8, usize); 6] = [(1, 4), (2, 4), (3, 10), (5, 10), (7, 5), (9, 3)];
const PLAYOUTS_A_BOARD: usize = 200;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The file to write
    output: PathBuf,
    /// The default gives what is built in
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
}

impl Args {
    pub(super) fn run(&self, make: fn(&mut Rng) -> String) -> Result<()> {
        let text = make(&mut rng::seeded(self.seed));
        store::write_file(&self.output, |file| file.write_all(text.as_bytes()))
            .wrap_err_with(|| format!("cannot write {}", self.output.display()))
    }
}

/// The weights, as a Rust array.
pub(super) fn weights(rng: &mut Rng) -> String {
    format!("{:?}\n", train::train(rng, console::tell))
}

pub(super) fn puzzles(rng: &mut Rng) -> String {
    let mut text: Vec<String> = Vec::new();
    for (length, count) in PUZZLES {
        let boards = BOARDS.into_iter().filter_map(boards::named).cycle();
        let found = boards.filter_map(|board| {
            (0..PLAYOUTS_A_BOARD).find_map(|_| find_puzzle(board.start, length, rng, &|| false))
        });
        let mut found: Vec<Position> = found.take(count).collect();
        found.sort_by_key(|position| position.turns().len());
        for start in found {
            text.push(format!("{HEADING}{length}\n{start}"));
        }
    }
    text.join("\n")
}

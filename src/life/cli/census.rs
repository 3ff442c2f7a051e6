//! `life census`: what a pattern settles into.

use std::cmp::Reverse;
use std::fmt::Write as _;
use std::time::Instant;

use color_eyre::eyre::Result;
use serde_json::json;

use super::args::BoardArgs;
use super::runner::BAR_DELAY;
use crate::console::{self, Output};
use crate::life::catalog::object_name;
use crate::life::engine::Budget;
use crate::life::engine::census::{Group, Settling, settle};
use crate::life::formats::apgcode;
use crate::life::rules::Topology;

/// Run a pattern until it has settled, and list its objects
#[derive(Debug, clap::Args)]
#[command(
    after_help = "The board is the infinite plane, unless `--size` or the file names a torus.

Examples:
  trojka life census r-pentomino
  trojka life census --soup 50 --seed 7 --rule HighLife --json
  trojka life census --soup 35 --size 1024x1024"
)]
pub(super) struct Census {
    #[command(flatten)]
    board: BoardArgs,
    /// List what is there after this many steps, settled or not
    #[arg(long, value_name = "N")]
    generations: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Census {
    pub(super) fn run(self) -> Result<()> {
        let (board, _) = self.board.start(Topology::Plane)?;
        Budget::COPIED_TORUS.check(board.topology(), board.rule())?;
        super::runner::check_generations(&board, self.generations.unwrap_or(0))?;
        let began = Instant::now();
        let spinner = console::progress(None);
        let outcome = settle(board, self.generations, || {
            if began.elapsed() >= BAR_DELAY {
                spinner.tick();
            }
            true
        });
        spinner.finish_and_clear();
        let mut settling = outcome?;
        settling
            .census
            .groups
            .sort_by_cached_key(|Group { object, places }| {
                let name = object_name(object);
                (Reverse(places.len()), name.is_none(), name)
            });
        let text = if self.json {
            as_json(&settling)
        } else {
            as_table(&settling)
        };
        Ok(Output::stdout()?.show(text)?)
    }
}

fn as_json(settling: &Settling) -> String {
    let objects = settling
        .census
        .groups
        .iter()
        .map(|Group { object, places }| {
            json!({
                "apgcode": apgcode::write(object),
                "name": object_name(object),
                "count": places.len(),
                "period": object.period,
                "displacement": [object.displacement.0, object.displacement.1],
            })
        });
    console::json(&json!({
        "board": settling.board.topology().to_string(),
        "settled_at": settling.settled_at,
        "population": settling.population,
        "objects": objects.collect::<Vec<_>>(),
        "unsettled": settling.census.unsettled,
        "generation": settling.settled_at.unwrap_or(settling.board.generation()),
    }))
}

fn as_table(settling: &Settling) -> String {
    let population = settling.population;
    let census = &settling.census;
    let state = match settling.settled_at {
        Some(generation) => format!("settled at generation {generation}"),
        None => format!("not settled at generation {}", settling.board.generation()),
    };
    let board = match settling.board.topology() {
        Topology::Torus(size) => format!("a {size} torus"),
        Topology::Plane => "the infinite plane".to_owned(),
    };
    let mut text = format!("{state}, population {population}, on {board}\n");
    let mut rows: Vec<(u64, &str, String, String)> = (census.groups.iter())
        .map(|Group { object, places }| {
            let name = object_name(object).unwrap_or("-");
            (
                places.len() as u64,
                name,
                object.behaviour(),
                apgcode::write(object),
            )
        })
        .collect();
    if census.unsettled > 0 {
        rows.push((
            census.unsettled,
            "unsettled cells",
            String::new(),
            String::new(),
        ));
    }
    let counts = rows
        .iter()
        .map(|row| row.0.to_string().len())
        .max()
        .unwrap_or(0);
    let names = rows
        .iter()
        .map(|row| row.1.chars().count())
        .max()
        .unwrap_or(0);
    let kinds = rows.iter().map(|row| row.2.len()).max().unwrap_or(0);
    for (count, name, kind, code) in rows {
        let row = format!("{count:counts$}  {name:names$}  {kind:kinds$}  {code}");
        let _ = writeln!(text, "{}", row.trim_end());
    }
    text
}

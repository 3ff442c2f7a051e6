//! `gangsters solve`: the value of a position, and a best turn.

use std::fmt::Write;
use std::time::{Duration, Instant};

use color_eyre::Result;

use crate::console::{self, Output};
use crate::gangsters::engine::{self, MAX_PROOF_DEPTH, Options, Solution, Tablebase, Value};
use crate::gangsters::rules::{Game, Outcome, Side};
use crate::process::interrupt;
use crate::text::grouped;
use crate::versus::within;

pub(crate) fn run(game: &Game, limit: Duration, draws: bool) -> Result<()> {
    let mut output = Output::stdout()?;
    match game.outcome() {
        Some(Outcome::Agreed) => {
            return Ok(output.show("unknown\nthe game is over: a draw was agreed\n")?);
        }
        Some(outcome @ (Outcome::Resigned(loser) | Outcome::OutOfTime(loser))) => {
            let winner = !loser;
            let cause = match outcome {
                Outcome::OutOfTime(_) => "ran out of time",
                _ => "resigned",
            };
            let report = format!("{winner} wins in 0\nthe game is over: {loser} {cause}\n");
            return Ok(output.show(report)?);
        }
        _ => {}
    }
    interrupt::catch()?;

    let mover = game.position().mover();
    let start = Instant::now();
    let progress = console::progress(None);
    let is_time_up = within(limit, Instant::now, interrupt::is_requested);
    let should_stop = || {
        progress.inc(1);
        is_time_up()
    };
    let options = Options {
        draws: draws.then(Tablebase::default),
        threads: std::thread::available_parallelism().map_or(1, usize::from),
    };
    let solution = engine::solve_with(
        game.position(),
        game.position().turns(),
        options,
        &should_stop,
        &mut |so_far| {
            let depth = so_far.undecided_depth();
            progress.set_message(format!(
                "no result to depth {depth}; Ctrl-C gives the best so far"
            ));
        },
    );
    progress.finish_and_clear();

    let mut report = findings(&solution, mover)?;
    let can_go_deeper = solution.undecided_depth() + 1 < MAX_PROOF_DEPTH;
    report += match (solution.value, draws) {
        _ if solution.is_exact => "",
        _ if interrupt::is_requested() => "interrupted\n",
        (Value::Unknown, false) if can_go_deeper => {
            "out of time; a longer --think may find a win, and --draws a draw\n"
        }
        (Value::Unknown, false) => "no longer win is looked for; --draws may prove a draw\n",
        (Value::Unknown, true) if !solution.seeks_draw => {
            "too many positions to prove a draw within the limit on memory\n"
        }
        _ => "out of time; a longer --think may settle it\n",
    };
    let positions = grouped(solution.nodes);
    let seconds = start.elapsed().as_secs_f64();
    writeln!(report, "searched {positions} positions in {seconds:.2} s")?;
    Ok(output.show(report)?)
}

/// The first line gives a length only if it is exact. What else is proved follows the best turn.
fn findings(solution: &Solution, mover: Side) -> Result<String> {
    let winner = solution.value.winner(mover);
    let mut report = match winner {
        Some((winner, turns)) if solution.is_exact => format!("{winner} wins in {turns}\n"),
        _ if solution.value == Value::Draw => "draw\n".to_owned(),
        _ => "unknown\n".to_owned(),
    };
    if let Some(best) = solution.best {
        writeln!(report, "best: {best}")?;
    }
    match winner {
        _ if solution.is_exact => {}
        Some((winner, turns)) => writeln!(report, "proved: {winner} needs at most {turns} turns")?,
        None => writeln!(
            report,
            "proved: {mover} has no forced win within {} turns, and {} none within {}",
            solution.no_win_within, !mover, solution.no_loss_within
        )?,
    }
    Ok(report)
}

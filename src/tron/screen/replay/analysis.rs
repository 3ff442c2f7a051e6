//! What a worker finds out about a replayed round.

use crate::shell::{Context, Worker};
use crate::tron::{Game, Player, engine};
use crate::versus::BySide;

/// Territory is counted at no more steps than this, which is more than a timeline has columns.
const MOST_SAMPLES: usize = 400;

#[derive(Default)]
pub(super) struct Analysis {
    /// Each rider's territory at evenly spread steps, from the start to the end.
    pub(super) territories: Vec<BySide<usize>>,
    /// See [`engine::losing_step`].
    pub(super) losing_step: Option<usize>,
}

/// A part of the [`Analysis`]. They come in this order, the quicker first.
pub(in crate::tron::screen) enum Finding {
    Territories(Vec<BySide<usize>>),
    LosingStep(Option<usize>),
}

pub(super) fn spawn<Message: From<Finding> + Send + 'static>(
    game: Game,
    cx: &mut Context<Message>,
) -> Worker {
    cx.spawn(move |job| {
        let should_stop = || job.is_cancelled();
        job.send(Finding::Territories(territories(game.clone(), &should_stop)).into());
        job.send(Finding::LosingStep(engine::losing_step(&game, &should_stop)).into());
    })
}

fn territories(mut game: Game, should_stop: &dyn Fn() -> bool) -> Vec<BySide<usize>> {
    let last_step = game.steps().len();
    let last_sample = last_step.min(MOST_SAMPLES);
    let mut samples: Vec<BySide<usize>> = Vec::new();
    for sample in (0..=last_sample).rev().take_while(|_| !should_stop()) {
        while game.steps().len() > sample * last_step / last_sample.max(1) {
            game.undo();
        }
        samples.push(count(&game.territory()));
    }
    samples.reverse();
    samples
}

/// How many cells each rider owns.
pub(super) fn count(territory: &[Option<Player>]) -> BySide<usize> {
    let mut cells = BySide([0, 0]);
    for &owner in territory.iter().flatten() {
        cells[owner] += 1;
    }
    cells
}

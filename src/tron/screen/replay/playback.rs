//! A round, and a place in it.

use crate::tron::Game;

pub(super) struct Playback {
    whole: Game,
    /// The first steps of `whole`.
    shown: Game,
}

impl Playback {
    pub(super) fn new(whole: Game) -> Self {
        Self {
            shown: Game::new(whole.arena().clone()),
            whole,
        }
    }

    pub(super) fn whole(&self) -> &Game {
        &self.whole
    }

    pub(super) fn shown(&self) -> &Game {
        &self.shown
    }

    pub(super) fn step(&self) -> usize {
        self.shown.steps().len()
    }

    pub(super) fn last_step(&self) -> usize {
        self.whole.steps().len()
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.step() == self.last_step()
    }

    /// A step past the end means the end.
    pub(super) fn go_to(&mut self, step: usize) {
        while self.step() > step {
            self.shown.undo();
        }
        for &next in &self.whole.steps()[self.step()..step.min(self.last_step())] {
            // It cannot fail, since the whole game has made this step.
            let _ = self.shown.play(next);
        }
    }
}

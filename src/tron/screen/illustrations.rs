//! Games that are only looked at: on the front page, in the picker and beside the rules.

use std::time::Duration;

use rand::RngExt;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::board::{BLAST_TIME, Board};
use crate::assets::{Asset, embed};
use crate::rng::Rng;
use crate::shell::{Preview, Session, Theme};
use crate::tron::{Arena, Game, Step};

/// Records, one for each page of the rules.
const ILLUSTRATIONS: &[Asset] = embed!(
    "tron/illustrations",
    "txt",
    ["riding", "crash", "territory"]
);
const TERRITORY_PAGE: usize = 2;

/// Records of `hard` against itself on `random:19x10`, which a front page of 80×24 has room for.
const DEMOS: &[Asset] = embed!("tron/demos", "txt", ["1", "2", "3", "4", "5", "6"]);
const DEMO_PERIOD: Duration = Duration::from_millis(100);
/// The demo opens this far into a game, so that there is something to see at once.
const DEMO_HEAD_START: usize = 18;
/// The frames for which a crash stays in view.
const DEMO_REST: u32 = 16;

pub(super) fn illustrate(page: usize, area: Rect, buf: &mut Buffer, session: &Session) {
    let record = ILLUSTRATIONS.get(page);
    let Some(Ok(game)) = record.map(|record| record.text.parse::<Game>()) else {
        return;
    };
    let territory = (page == TERRITORY_PAGE).then(|| game.territory());
    let board = Board {
        territory: territory.as_deref(),
        ..Board::still(&game, &session.theme)
    };
    board.render(area, buf);
}

pub(super) struct Still(pub(super) Game);

impl Preview for Still {
    fn render(&mut self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        Board::still(&self.0, theme).render(area, buf);
    }
}

/// Plays the [`DEMOS`] in turn.
pub(super) struct Demo {
    index: usize,
    game: Game,
    steps: std::vec::IntoIter<Step>,
    frames_since_crash: u32,
}

impl Demo {
    pub(super) fn new(mut rng: Rng) -> Self {
        let mut demo = Self::at(rng.random_range(0..DEMOS.len()));
        for _ in 0..DEMO_HEAD_START {
            demo.step();
        }
        demo
    }

    fn at(index: usize) -> Self {
        let mut game = DEMOS[index]
            .text
            .parse()
            .unwrap_or_else(|_| Game::new(Arena::classic()));
        let steps = Vec::from(game.steps()).into_iter();
        while game.undo().is_some() {}
        Self {
            index,
            game,
            steps,
            frames_since_crash: 0,
        }
    }
}

impl Preview for Demo {
    fn step(&mut self) -> Option<Duration> {
        let played = self.steps.next().map(|step| self.game.play(step));
        self.frames_since_crash += u32::from(played.is_none());
        if self.frames_since_crash > DEMO_REST {
            *self = Self::at((self.index + 1) % DEMOS.len());
        }
        Some(DEMO_PERIOD)
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let blast = (DEMO_PERIOD * self.frames_since_crash).div_duration_f32(BLAST_TIME);
        let board = Board {
            blast: blast.min(1.0),
            ..Board::still(&self.game, theme)
        };
        board.render(area, buf);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tron::{Obstacle, Outcome, Player};

    #[test]
    fn every_demo_is_ridden_to_a_win() {
        for demo in DEMOS {
            assert!(demo.text.parse::<Game>().unwrap().winner().is_some());
        }
    }

    #[test]
    fn each_rule_page_has_the_picture_that_it_speaks_of() {
        let pages = format!("\n{}", super::super::GAME.rules);
        assert_eq!(pages.matches("\n# ").count(), ILLUSTRATIONS.len());
        let [riding, crash, territory] =
            [0, 1, 2].map(|page| Game::from_record(ILLUSTRATIONS[page].text).unwrap());
        assert_eq!([riding.outcome(), territory.outcome()], [None; 2]);
        assert_eq!(crash.outcome(), Some(Outcome::Win(Player::One)));
        let obstacle = crash.crash(Player::Two).unwrap().obstacle;
        assert_eq!(obstacle, Obstacle::Trail(Player::One));
    }
}

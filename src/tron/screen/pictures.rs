//! Games that are only looked at: on the front page, in the picker and beside the rules.

use std::time::Duration;

use rand::RngExt;
use ratatui::layout::Rect;

use super::board::{BLAST_TIME, Scene};
use crate::rng::Rng;
use crate::shell::{Canvas, Preview};
use crate::tron::catalog::random;
use crate::tron::players::{self, Agent, TimedComputer};
use crate::tron::{Arena, Game, Player};
use crate::versus::Level;

/// Records, one for each page of the rules.
const ILLUSTRATIONS: [&str; 3] = [
    include_str!("../../../assets/tron/pictures/riding.txt"),
    include_str!("../../../assets/tron/pictures/crash.txt"),
    include_str!("../../../assets/tron/pictures/territory.txt"),
];
const TERRITORY_PAGE: usize = 2;

/// What a front page of 80×24 has room for.
const DEMO_SIZE: (usize, usize) = (20, 10);
const DEMO_PERIOD: Duration = Duration::from_millis(100);
/// The demo opens this far into a game, so that there is something to see at once.
const DEMO_HEAD_START: usize = 18;
/// The frames for which a crash stays in view.
const DEMO_REST: u32 = 16;

pub(super) fn illustrate(page: usize, canvas: &mut Canvas, area: Rect) {
    let record = ILLUSTRATIONS.get(page);
    let Some(Ok(game)) = record.map(|record| Game::from_record(record)) else {
        return;
    };
    let territory = (page == TERRITORY_PAGE).then(|| game.territory());
    let scene = Scene {
        territory: territory.as_deref(),
        ..Scene::still(&game)
    };
    scene.draw_whole(canvas, area);
}

pub(super) struct Still(pub(super) Game);

impl Preview for Still {
    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        Scene::still(&self.0).draw_whole(canvas, area);
    }
}

/// Two computers that ride round after round.
pub(super) struct Demo {
    rng: Rng,
    game: Game,
    agents: [Agent; 2],
    frames_since_crash: u32,
}

impl Demo {
    pub(super) fn under_way(rng: Rng) -> Self {
        let mut demo = Self::new(rng);
        for _ in 0..DEMO_HEAD_START {
            demo.step();
        }
        demo
    }

    fn new(mut rng: Rng) -> Self {
        let floor = Arena::empty_within_limits(DEMO_SIZE.0, DEMO_SIZE.1);
        let game = Game::new(random::generate(&floor, &mut rng));
        let agents = [Level::Medium; 2]
            .map(|level| Agent::Computer(Box::new(TimedComputer::new(level, None, rng.random()))));
        Self {
            rng,
            game,
            agents,
            frames_since_crash: 0,
        }
    }
}

impl Preview for Demo {
    fn step(&mut self) -> Option<Duration> {
        let decisions = Player::BOTH
            .map(|player| self.agents[player.index()].decide(&self.game, player, &|| false));
        let is_over = self.game.play(players::step_of(&decisions)).is_err();
        self.frames_since_crash += u32::from(is_over);
        if self.frames_since_crash > DEMO_REST {
            *self = Self::new(self.rng.clone());
        }
        Some(DEMO_PERIOD)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let blast = (DEMO_PERIOD * self.frames_since_crash).div_duration_f32(BLAST_TIME);
        let scene = Scene {
            blast: blast.min(1.0),
            ..Scene::still(&self.game)
        };
        scene.draw_whole(canvas, area);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tron::{Obstacle, Outcome};

    #[test]
    fn each_rule_page_has_the_picture_that_it_speaks_of() {
        let pages = super::super::GAME
            .rules
            .lines()
            .filter(|line| line.starts_with("# "));
        assert_eq!(pages.count(), ILLUSTRATIONS.len());
        let [riding, crash, territory] =
            ILLUSTRATIONS.map(|record| Game::from_record(record).unwrap());
        assert_eq!([riding.outcome(), territory.outcome()], [None; 2]);
        assert_eq!(crash.outcome(), Some(Outcome::Win(Player::One)));
        assert_eq!(
            crash.crash(Player::Two).unwrap().obstacle,
            Obstacle::Trail(Player::One)
        );
    }
}

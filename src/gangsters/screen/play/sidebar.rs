//! What stands beside a game's board: the score, advice or the ending, and the turns.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;
use ratatui::widgets::{StatefulWidget, Widget};

use super::adviser::{Adviser, Hint};
use super::clock::{Clock, minutes_and_seconds};
use super::keys::{Action, OVER, PLAYING};
use super::mode::Mode;
use super::scorekeeper::Scorekeeper;
use crate::gangsters::engine::Value;
use crate::gangsters::rules::{Outcome, Side};
use crate::gangsters::screen::controls::{BoardAction, Controls};
use crate::gangsters::screen::game_session::GameSession;
use crate::gangsters::screen::marks;
use crate::gangsters::screen::panel::{self, Panel, literal};
use crate::gangsters::screen::turn_list::TurnList;
use crate::shell::widgets::Selection;
use crate::shell::{Chrome, Session};
use crate::versus::BySide;

/// How to slide is explained for this many turns of a first game.
const EXPLAINED_TURNS: usize = 4;
/// Advice always takes this many rows, so that the turns below it stand still.
const ADVICE_ROWS: usize = 5;
const LOW_TIME: Duration = Duration::from_secs(10);

pub(super) struct Sidebar<'a> {
    pub(super) state: &'a GameSession,
    pub(super) mode: &'a Mode,
    pub(super) keeper: &'a Scorekeeper,
    pub(super) clock: Option<&'a Clock>,
    pub(super) adviser: &'a Adviser,
    pub(super) controls: &'a Controls,
    pub(super) is_first_game: bool,
    pub(super) session: &'a Session,
}

impl StatefulWidget for Sidebar<'_> {
    type State = Selection;

    fn render(self, area: Rect, buf: &mut Buffer, list: &mut Selection) {
        let theme = &self.session.theme;
        let game = self.state.game();
        let names = self.keeper.series.names();
        let mut panel = Panel::new(area.width, theme);
        if panel::chrome(game.start()) == Chrome::Bare {
            panel.line(
                format!(" {}", self.keeper.board_name)
                    .fg(theme.accent)
                    .bold(),
            );
        }
        panel.score(
            &names,
            self.keeper.score(self.session),
            &BySide::from_fn(|side| self.time_left(side)),
        );
        if self.keeper.is_variation() {
            panel.line(" A variation: not scored".fg(theme.muted));
        } else if self.keeper.first_to > 1 {
            let number = self.keeper.earlier.len() + 1;
            panel
                .line(format!(" Game {number}, first to {}", self.keeper.first_to).fg(theme.muted));
        }
        panel.gap();
        if let Some(outcome) = game.outcome() {
            self.add_ending(&mut panel, outcome);
        } else {
            panel.turn_to_move(self.controls.position(), &names);
            panel.gap();
            panel.say_in(ADVICE_ROWS, &self.advice().unwrap_or_default());
        }
        let below = panel.below(area);
        panel.render(area, buf);
        list.selected = game.turns().len();
        TurnList::new(game, theme).render(below, buf, list);
    }
}

impl Sidebar<'_> {
    /// Empty without a clock, and for the computer.
    fn time_left(&self, side: Side) -> Span<'static> {
        let theme = &self.session.theme;
        let clock = match self.clock {
            Some(clock) if self.state.players.is_human(side) => clock,
            _ => return Span::default(),
        };
        let left = clock.times(self.session.now).left[side];
        let text = format!(" {} ", minutes_and_seconds(left));
        let text = if left <= LOW_TIME {
            text.fg(theme.warning)
        } else {
            text.fg(theme.text)
        };
        if clock.running() == Some(side) {
            text.bold().reversed()
        } else {
            text
        }
    }

    fn add_ending(&self, panel: &mut Panel, outcome: Outcome) {
        let series = &self.keeper.series;
        let names = series.names();
        match (self.mode, outcome) {
            (Mode::Forfeited(forfeit), Outcome::Resigned(loser)) => {
                panel.verdict(outcome, &names);
                panel.prose(format!("{} forfeits: it {forfeit}.", names[loser]));
            }
            _ => panel.ending(outcome, &names),
        }
        if series.was_helped() {
            panel.prose("Won with help.".fg(self.session.theme.muted));
        }
        panel.gap();
        let mut offer =
            |action: Action, label: &str| panel.line(self.session.hint(&OVER, &[action], label));
        if let Some(level) = series.next_level() {
            offer(Action::NextLevel, &format!("play {level} next"));
        }
        offer(Action::GoOn, self.keeper.what_is_next());
        if !self.state.game().turns().is_empty() {
            offer(Action::Review, "see what decided it");
        }
        panel.gap();
    }

    /// The most pressing thing to say, if there is any.
    fn advice(&self) -> Option<String> {
        match self.mode {
            Mode::Paused => Some("Paused.".to_owned()),
            Mode::Thinking { .. } => Some("Thinking…".to_owned()),
            Mode::Waiting(_) | Mode::Over | Mode::Forfeited(_) => None,
            Mode::Person => (self.controls.refusal())
                .or_else(|| self.hint())
                .or_else(|| self.legend())
                .or_else(|| self.threat_warning())
                .or_else(|| self.instruction()),
        }
    }

    fn keys(&self, actions: &[Action]) -> String {
        literal(&self.session.settings.keymap.name(&PLAYING, actions))
    }

    fn hint(&self) -> Option<String> {
        let solution = match self.adviser.hint() {
            Hint::Unasked => return None,
            Hint::Searching { .. } => return Some("Looking for a hint…".to_owned()),
            Hint::Found(solution) => solution,
        };
        let outlook = match solution.value {
            Value::Win(turns) => format!("wins in {}", panel::turns(turns)),
            Value::Loss(turns) => format!("holds out longest: {}", panel::turns(turns)),
            Value::Unknown | Value::Draw => "looks best".to_owned(),
        };
        let confirm = self.keys(&[Action::Board(BoardAction::Confirm)]);
        let best = solution.best?;
        Some(format!(
            "Hint: *{best}* {outlook}. Press *{confirm}* for each slide."
        ))
    }

    fn legend(&self) -> Option<String> {
        if !self.adviser.shows_analysis() {
            return None;
        }
        let depth = self.adviser.values().map_or(0, |values| values.depth);
        let progress = if self.adviser.is_analysing() {
            "…"
        } else {
            ""
        };
        Some(format!(
            "*★*  the best slide\n*%*  your estimated chance\n*W*  turns to a forced win\n*L*  turns to a forced loss\nProved to depth {depth}{progress}"
        ))
    }

    fn threat_warning(&self) -> Option<String> {
        if !self.state.players.has_easy() {
            return None;
        }
        let position = self.controls.position();
        let threat = marks::threat(position)?;
        let remedy = if position.slides().any(|car| marks::is_safe(position, car)) {
            "Block the way with a car.".to_owned()
        } else {
            let undo = self.keys(&[Action::Undo]);
            format!("No car can block it; *{undo}* takes the slide back.")
        };
        Some(format!(
            "*Careful:* the computer could park the box on {}. {remedy}",
            threat.to
        ))
    }

    fn instruction(&self) -> Option<String> {
        if !self.is_first_game || self.state.game().turns().len() >= EXPLAINED_TURNS {
            return None;
        }
        if self.state.first_half().is_none() {
            let text = "Get the box onto your own parking row. Press the key where it should land, or click.";
            return Some(text.to_owned());
        }
        let select = self.keys(&[-1, 1].map(|by| Action::Board(BoardAction::Select(by))));
        Some(format!(
            "Select a car with *{select}*, then press the key where it should land."
        ))
    }
}

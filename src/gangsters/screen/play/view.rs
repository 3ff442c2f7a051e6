//! What the play screen shows.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::keys::{Action, OVER, PLAYING};
use super::{Analysis, Hint, Play};
use crate::gangsters::engine::Value;
use crate::gangsters::rules::{Direction, Outcome, Slide, Turn};
use crate::gangsters::screen::controls::{BoardAction, Overlay};
use crate::gangsters::screen::marks::{self, Mark};
use crate::gangsters::screen::panel::{self, Panel, literal};
use crate::shell::{Canvas, Chrome};
use crate::versus::{Level, Seat};

/// How to slide is explained for this many turns of a first game.
const EXPLAINED_TURNS: usize = 4;

impl Play {
    pub(super) fn draw_all(&mut self, canvas: &mut Canvas, area: Rect) {
        let position = *self.controls.position();
        let (board, beside) = panel::split(canvas, area, position.layout());
        let first_half = self.state.first_half();
        let values = self.analysis.as_ref().and_then(|on| on.values.as_ref());
        let (shows_endings, shows_threats) = (self.shows_endings, self.shows_threats());
        let mark_of = |slide: Slide| match values {
            Some(values) => {
                let has_slide = |turn: Turn| match first_half {
                    Some(box_slide) => turn.box_slide == box_slide && turn.car_slide == Some(slide),
                    None => turn.box_slide == slide,
                };
                values.best_among(has_slide).map(Mark::Analysed)
            }
            None => (Mark::of_ending(&position, slide).filter(|_| shows_endings))
                .or_else(|| shows_threats.then(|| Mark::of_threat(&position, slide))?),
        };
        let key = |direction| canvas.key(&PLAYING, Action::Board(BoardAction::Slide(direction)));
        let half_turn = first_half.map(|box_slide| Turn {
            box_slide,
            car_slide: None,
        });
        let overlay = Overlay {
            keys: self.state.awaits_human().then(|| Direction::ALL.map(key)),
            last_turn: half_turn.or(self.state.game().turns().last().copied()),
            mark_of: &mark_of,
            threat: marks::threat(&position).filter(|_| shows_threats),
        };
        self.controls.draw(canvas, board, &overlay);
        self.draw_panel(&mut Panel::new(canvas, beside));
    }

    fn shows_threats(&self) -> bool {
        self.state
            .players
            .seats
            .contains(&Seat::Computer(Level::Easy))
    }

    fn draw_panel(&mut self, panel: &mut Panel) {
        let (game, names) = (self.state.game(), self.series.names());
        if panel::chrome(game.start()) == Chrome::Bare {
            panel.line(
                format!(" {}", self.board_name)
                    .fg(panel.canvas.theme.accent)
                    .bold(),
            );
        }
        panel.score(&names, self.score);
        if self.opening.is_some() {
            panel.line(" A variation: not scored".fg(panel.canvas.theme.muted));
        }
        panel.gap();
        if let Some(outcome) = game.outcome() {
            self.draw_ending(panel, outcome);
        } else {
            panel.turn_to_move(self.controls.position(), &names);
            panel.gap();
            // Always five rows, so that what is below them stands still.
            let advice = self.advice(panel.canvas).unwrap_or_default();
            panel.say_in(5, &advice);
        }
        self.list.selected = game.turns().len();
        panel.turn_list(&mut self.list, game, |_| Span::default());
    }

    fn draw_ending(&self, panel: &mut Panel, outcome: Outcome) {
        let names = self.series.names();
        if let (Some(forfeit), Outcome::Resigned(loser)) = (&self.forfeit, outcome) {
            panel.verdict(outcome, &names);
            panel.prose(format!("{} forfeits: it {forfeit}.", names[loser]));
        } else {
            panel.ending(outcome, &names);
        }
        if self.series.was_helped() {
            panel.prose("Won with help.".fg(panel.canvas.theme.muted));
        }
        panel.gap();
        if let Some(level) = self.series.next_level() {
            let label = format!("play {level} next");
            panel.line(panel.canvas.hint(&OVER, &[Action::NextLevel], &label));
        }
        let again = match self.opening {
            Some(_) => "try again",
            None => "swap and play again",
        };
        panel.line(panel.canvas.hint(&OVER, &[Action::Rematch], again));
        if !self.state.game().turns().is_empty() {
            panel.line(
                panel
                    .canvas
                    .hint(&OVER, &[Action::Review], "see what decided it"),
            );
        }
        panel.gap();
    }

    /// The most pressing thing to say, if there is any.
    fn advice(&self, canvas: &Canvas) -> Option<String> {
        let keys = |actions: &[Action]| literal(&canvas.keymap.name(&PLAYING, actions));
        if self.is_paused {
            return Some("Paused.".to_owned());
        }
        if !self.state.awaits_human() {
            return self.computer.as_ref().map(|_| "Thinking…".to_owned());
        }
        let hint = match &self.hint {
            Hint::Unasked => None,
            Hint::Searching { .. } => Some("Looking for a hint…".to_owned()),
            Hint::Found(solution) => {
                let outlook = match solution.value {
                    Value::Win(turns) => format!("wins in {}", panel::turns(turns)),
                    Value::Loss(turns) => format!("holds out longest: {}", panel::turns(turns)),
                    Value::Unknown | Value::Draw => "looks best".to_owned(),
                };
                let confirm = keys(&[Action::Board(BoardAction::Confirm)]);
                let best = solution.best?;
                Some(format!(
                    "Hint: *{best}* {outlook}. Press *{confirm}* for each slide."
                ))
            }
        };
        (self.controls.refusal().or(hint))
            .or_else(|| self.analysis.as_ref().map(legend))
            .or_else(|| self.threat_warning(&keys(&[Action::Undo])))
            .or_else(|| {
                let is_new = self.is_first_game && self.state.game().turns().len() < EXPLAINED_TURNS;
                let select = keys(&[-1, 1].map(|by| Action::Board(BoardAction::Select(by))));
                is_new.then(|| match self.state.first_half() {
                    Some(_) => format!("Select a car with *{select}*, then press the key where it should land."),
                    None => "Get the box onto your own parking row. Press the key where it should land, or click.".to_owned(),
                })
            })
    }

    fn threat_warning(&self, undo: &str) -> Option<String> {
        let position = self.controls.position();
        let threat = marks::threat(position).filter(|_| self.shows_threats())?;
        let can_block = position.slides().any(|car| marks::is_safe(position, car));
        let remedy = if can_block {
            "Block the way with a car.".to_owned()
        } else {
            format!("No car can block it; *{undo}* takes the slide back.")
        };
        Some(format!(
            "*Careful:* the computer could park the box on {}. {remedy}",
            threat.to
        ))
    }
}

fn legend(analysis: &Analysis) -> String {
    let depth = analysis.values.as_ref().map_or(0, |values| values.depth);
    let progress = if analysis.worker.is_some() { "…" } else { "" };
    format!(
        "Marks, with turns to go:\n*W*  a forced win\n*L*  a forced loss\n*=*  a proved draw\n*?*  neither within {depth}{progress}"
    )
}

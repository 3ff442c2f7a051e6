//! The review: step through a game, see where it went wrong, and play on from there.

use std::time::Duration;

use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Stylize};
use ratatui::text::Span;

use super::board::{Arrow, Scene};
use super::panel::{self, Panel};
use super::sprites::side_color;
use super::{GAME, time_limit};
use crate::gangsters::engine::{self, Comparison, Mistake, Value};
use crate::gangsters::rules::{Game, Position, Turn};
use crate::shell::widgets::{List, stressed};
use crate::shell::{self, Canvas, Context, Event, Flow, KeyTable, Reply, Screen, Worker, bind};

/// For the other turns of a position: usually, and where the played one is proved to lose.
const SEARCH_TIME: [Duration; 2] = [Duration::from_millis(300), Duration::from_millis(1500)];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Step(isize),
    NextMistake,
    Compare,
    PlayOn,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = KeyTable::new("gangsters-review", &[
    bind(Action::Step(-1), "back", "left up", "Step through the turns").footer("step"),
    bind(Action::Step(1), "forward", "right down", "Step through the turns").footer("step"),
    bind(Action::Step(isize::MIN), "first", "home", "Go to the first or the last turn"),
    bind(Action::Step(isize::MAX), "last", "end", "Go to the first or the last turn"),
    bind(Action::NextMistake, "next-mistake", "m tab", "Go to the next mistake").footer("mistake"),
    bind(Action::Compare, "better", "b space", "Show the better turn, or the one played").footer("better"),
    bind(Action::PlayOn, "play-on", "enter", "Play on from before this turn").footer("play from here"),
]);

/// A turn's index, and its comparison.
type Message = (usize, Comparison);

pub(super) struct Review {
    /// It has at least one turn.
    game: Game,
    /// For each turn, once the worker has come to it.
    comparisons: Vec<Option<Comparison>>,
    /// The last turn that lost a game which was not yet lost.
    decisive: Option<usize>,
    list: List,
    /// Until the person moves, the review goes to the decisive turn by itself.
    has_navigated: bool,
    shows_better: bool,
    worker: Option<Worker>,
    play_on: Reply<usize>,
}

impl Review {
    /// Replies with the number of turns to keep, if the person wants to play on.
    pub(super) fn new(game: Game, play_on: Reply<usize>) -> Self {
        let mut list = List::default();
        list.selected = game.turns().len().saturating_sub(1);
        Self {
            comparisons: vec![None; game.turns().len()],
            game,
            decisive: None,
            list,
            has_navigated: false,
            shows_better: false,
            worker: None,
            play_on,
        }
    }

    fn start(&self, cx: &mut Context<Message>) -> Worker {
        let game = self.game.clone();
        cx.spawn(move |job| {
            let limit = |is_lost: bool| time_limit(job, SEARCH_TIME[usize::from(is_lost)]);
            engine::review(&game, limit, |index, comparison| {
                job.send((index, comparison));
                !job.is_cancelled()
            });
        })
    }

    fn add_comparison(&mut self, index: usize, comparison: Comparison) {
        self.comparisons[index] = Some(comparison);
        let winner = self.game.winner();
        let is_losers = winner == Some(self.game.mover_of(index).other());
        if self.decisive.is_none() && is_losers && self.mistake(index) == Some(Mistake::Losing) {
            self.decisive = Some(index);
            if !self.has_navigated {
                self.list.selected = index;
            }
        }
    }

    fn mistake(&self, index: usize) -> Option<Mistake> {
        self.comparisons[index]?.mistake()
    }

    fn better(&self) -> Option<(Turn, Value)> {
        let comparison = self.comparisons[self.list.selected]?;
        comparison.mistake().and(comparison.other)
    }

    fn next_mistake(&self) -> Option<usize> {
        let count = self.comparisons.len();
        let mut onwards = (1..=count).map(|ahead| (self.list.selected + ahead) % count);
        onwards.find(|&index| self.mistake(index).is_some())
    }

    fn go_to(&mut self, index: usize) {
        self.list.selected = index.min(self.comparisons.len() - 1);
        (self.has_navigated, self.shows_better) = (true, false);
    }

    fn commentary(&self) -> String {
        let index = self.list.selected;
        let turn = self.game.turns()[index];
        let Some(comparison) = self.comparisons[index] else {
            return format!("*{turn}* is still to be looked at.");
        };
        let outlook = |value: Value| match value {
            Value::Win(turns) => format!("wins in {turns}"),
            Value::Loss(turns) => format!("loses in {turns}"),
            Value::Unknown => "keeps the game open".to_owned(),
        };
        let verdict = match comparison.mistake() {
            _ if self.decisive == Some(index) => "This threw the game away. ",
            Some(Mistake::Losing) => "A blunder. ",
            Some(Mistake::MissedWin) => "A missed win. ",
            Some(Mistake::Hasty) => "Lost already, but this hastens it. ",
            None => "",
        };
        let played = format!("{verdict}*{turn}* {}.", outlook(comparison.played));
        match self.better() {
            Some((turn, value)) => {
                format!("{played} Better is *{turn}*, which {}.", outlook(value))
            }
            None => played,
        }
    }

    fn summary(&self) -> String {
        let waiting = self.comparisons.len() - self.comparisons.iter().flatten().count();
        match self.decisive {
            Some(index) => format!("Decided at turn {}", index + 1),
            None if waiting > 0 => format!("Checking {}…", panel::turns(waiting)),
            None => "No turn decided it".to_owned(),
        }
    }

    /// The position before the selected turn, with that turn or the better one drawn on it.
    fn draw_board(&self, canvas: &mut Canvas, room: Rect, position: &Position) {
        let theme = canvas.theme;
        let played = self.game.turns()[self.list.selected];
        let (turn, color): (Turn, Color) = match self.better() {
            Some((better, _)) if self.shows_better => (better, theme.cyan),
            Some(_) => (played, theme.warning),
            None => (played, theme.accent),
        };
        let mut scene = Scene::of(position.layout());
        scene.selected = turn.car_slide.map(|slide| slide.from);
        scene.arrows = Arrow::of_turn(turn, color);
        scene.draw(canvas, room);
    }
}

impl Screen for Review {
    type Action = Action;
    type Message = Message;

    fn title(&self) -> String {
        "Review".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        &KEYS
    }

    fn offers(&self, action: Action) -> bool {
        match action {
            Action::NextMistake => self.next_mistake().is_some(),
            Action::Compare => self.better().is_some(),
            Action::Step(_) | Action::PlayOn => true,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        let selected = self.list.selected;
        match event {
            Event::Shown if self.worker.is_none() => self.worker = Some(self.start(cx)),
            Event::Message((index, comparison)) => self.add_comparison(index, comparison),
            Event::Action(Action::Step(by)) => self.go_to(selected.saturating_add_signed(by)),
            Event::Action(Action::NextMistake) => {
                self.go_to(self.next_mistake().unwrap_or(selected));
            }
            Event::Action(Action::Compare) => {
                (self.has_navigated, self.shows_better) = (true, !self.shows_better);
            }
            Event::Action(Action::PlayOn) => {
                self.play_on.send(selected);
                return Flow::Close;
            }
            Event::Mouse(mouse) => {
                self.list.follow_mouse(mouse, self.comparisons.len());
                if self.list.selected != selected {
                    self.go_to(self.list.selected);
                }
            }
            _ => {}
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let (theme, index) = (canvas.theme, self.list.selected);
        let Some(position) = self.game.positions().nth(index) else {
            return;
        };
        let (board, beside) = panel::split(area, position.layout());
        self.draw_board(canvas, board, &position);

        let mut panel = Panel::new(canvas, beside);
        let mover = position.mover();
        let (number, color) = (index + 1, side_color(theme, mover));
        if self.shows_better {
            panel.banner(&format!("A better turn {number}"), theme.cyan);
        } else {
            panel.banner(&format!("Turn {number}: {mover}"), color);
        }
        panel.prose_in(7, stressed(&self.commentary(), theme.accent));
        panel.line(self.summary().fg(theme.muted));
        panel.gap();
        let comparisons = &self.comparisons;
        panel.turn_list(&mut self.list, &self.game, |index| {
            match comparisons[index].and_then(|comparison| comparison.mistake()) {
                Some(Mistake::Losing) => " ??".fg(theme.warning).bold(),
                Some(Mistake::MissedWin | Mistake::Hasty) => " ?".fg(theme.warning),
                None => Span::default(),
            }
        });
    }

    fn min_size(&self) -> Size {
        panel::MIN_SIZE
    }

    fn game(&self) -> Option<&'static shell::Game> {
        Some(&GAME)
    }
}

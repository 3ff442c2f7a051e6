//! The review: step through a game, see where it went wrong and why, and play on from there.

mod commentary;
mod playback;
mod strip;

use std::time::{Duration, Instant};

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::Stylize;
use ratatui::widgets::{StatefulWidget, Widget};

use self::playback::Playback;
use self::strip::{Strip, StripState};
use super::board::{Arrow, Scene};
use super::panel::{self, Panel};
use super::practice::Practice;
use super::progress::Achievements;
use super::sprites::side_color;
use super::turn_list::TurnList;
use super::{GAME, time_limit};
use crate::gangsters::catalog::puzzles::Blunder;
use crate::gangsters::engine::{self, Comparison, Effort, Mistake, Value};
use crate::gangsters::rules::{Game, Position, Turn};
use crate::shell::widgets::{Selection, click};
use crate::shell::{
    self, Chrome, Context, Event, Flow, KeyTable, Screen, Session, Theme, Worker, bind,
};
use crate::versus::{BySide, Participant, Seat};

const LINE_TIME: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Step(isize),
    NextMistake,
    Compare,
    PlayLine,
    PlayOn,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = KeyTable::new("gangsters-review", &[
    bind(Action::Step(-1), "back", "left up", "Step through the turns").footer("step"),
    bind(Action::Step(1), "forward", "right down", "Step through the turns").footer("step"),
    bind(Action::Step(isize::MIN), "first", "home", "Go to the first or the last turn"),
    bind(Action::Step(isize::MAX), "last", "end", "Go to the first or the last turn"),
    bind(Action::PlayLine, "play", "space p", "Play out what follows, or pause").footer("show"),
    bind(Action::Compare, "better", "b", "Show the better turn, or the one played").footer("better"),
    bind(Action::NextMistake, "next-mistake", "m tab", "Go to the next mistake").footer("mistake"),
    bind(Action::PlayOn, "play-on", "enter", "Play a variation from before this turn").footer("play on"),
]);

pub(super) enum Message {
    Compared(usize, Comparison),
    /// The shown turn, and best play from it to the end.
    Line(Vec<Turn>),
}

/// Takes the number of turns to keep, and leaves the review for a variation from there.
type PlayOn = Box<dyn Fn(usize, &mut Session) -> Flow>;

/// Which turn is on the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// None yet: the turn that lost the game is being looked for, for the loser to try again.
    Searching,
    /// The person has not chosen one yet, so the review goes to the decisive turn by itself.
    Following,
    Played,
    /// The best turn in place of the one that was played.
    Better,
}

pub(super) struct Review {
    game: Game,
    names: BySide<String>,
    /// Whether the game has ended as a loss for a person.
    is_lost_by_person: bool,
    /// For each turn, once the worker has come to it.
    comparisons: Vec<Option<Comparison>>,
    /// The last turn that lost a game which was not yet lost.
    decisive: Option<usize>,
    list: Selection,
    strip: StripState,
    mode: Mode,
    playback: Playback,
    reviewer: Option<Worker>,
    line_finder: Option<Worker>,
    play_on: PlayOn,
}

impl Review {
    /// `None` for a game without turns.
    pub(super) fn new(
        game: Game,
        participants: BySide<Participant>,
        play_on: impl Fn(usize, &mut Session) -> Flow + 'static,
    ) -> Option<Self> {
        let last_turn = *game.turns().last()?;
        let mut list = Selection::default();
        list.selected = game.turns().len() - 1;
        let is_lost_by_person = game
            .winner()
            .is_some_and(|winner| participants[!winner].seat == Seat::Human);
        Some(Self {
            comparisons: vec![None; game.turns().len()],
            playback: Playback::paused(game.position().before(last_turn), vec![last_turn]),
            game,
            names: participants.map(|who| who.name),
            is_lost_by_person,
            decisive: None,
            list,
            strip: StripState::default(),
            mode: if is_lost_by_person {
                Mode::Searching
            } else {
                Mode::Following
            },
            reviewer: None,
            line_finder: None,
            play_on: Box::new(play_on),
        })
    }

    fn start(&self, cx: &mut Context<Message>) -> Worker {
        let game = self.game.clone();
        cx.spawn(move |job| {
            let limit = |effort: Effort| {
                let milliseconds = match effort {
                    Effort::Usual => 300,
                    Effort::Escape => 1_500,
                    Effort::Draw => 10_000,
                };
                time_limit(job, Duration::from_millis(milliseconds))
            };
            engine::review(&game, limit, |index, comparison| {
                job.send(Message::Compared(index, comparison));
                !job.is_cancelled()
            });
        })
    }

    /// Opens the decisive turn as a task, if the loser is waiting for that.
    fn add_comparison(
        &mut self,
        index: usize,
        comparison: Comparison,
        cx: &mut Context<Message>,
    ) -> Flow {
        self.comparisons[index] = Some(comparison);
        let mut flow = Flow::Stay;
        let is_losers = self.game.winner() == Some(!self.game.mover_of(index));
        if self.decisive.is_none()
            && is_losers
            && let Some(blunder) = Blunder::new(
                self.position_before(index),
                self.game.turns()[index],
                &comparison,
            )
        {
            self.decisive = Some(index);
            if self.is_lost_by_person {
                Achievements::record_blunder(&self.names[blunder.start.mover()], &blunder, cx);
            }
            if self.mode == Mode::Searching {
                flow = Flow::open(Practice::retry(&blunder));
                self.mode = Mode::Following;
            }
            if self.mode == Mode::Following {
                self.list.selected = index;
            }
        }
        // The first turn is compared last.
        if index == 0 && self.mode == Mode::Searching {
            self.mode = Mode::Following;
            self.show_selected(cx);
        } else if index == self.list.selected && self.mode != Mode::Searching {
            self.show_selected(cx);
        }
        flow
    }

    fn position_before(&self, index: usize) -> Position {
        self.game
            .positions()
            .nth(index)
            .unwrap_or(*self.game.start())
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

    fn go_to(&mut self, index: usize, cx: &mut Context<Message>) {
        self.list.selected = index.min(self.comparisons.len() - 1);
        self.mode = Mode::Played;
        self.show_selected(cx);
    }

    /// The turn on the board, played or better, and its value if that has been searched.
    fn shown(&self) -> (Turn, Option<Value>) {
        let index = self.list.selected;
        match self.better() {
            Some((turn, value)) if self.mode == Mode::Better => (turn, Some(value)),
            _ => (
                self.game.turns()[index],
                self.comparisons[index].map(|it| it.played),
            ),
        }
    }

    /// Puts the shown turn on the board, and if its end is proved looks for the line to that end.
    fn show_selected(&mut self, cx: &mut Context<Message>) {
        let index = self.list.selected;
        let (turn, value) = self.shown();
        let start = self.position_before(index);
        self.playback = Playback::paused(start, vec![turn]);
        self.line_finder = None;
        if !value.is_some_and(Value::is_decisive) {
            return;
        }
        let later: Vec<(Turn, Comparison)> = match self.mode {
            Mode::Better => Vec::new(),
            Mode::Searching | Mode::Following | Mode::Played => {
                let turns = self.game.turns().iter().zip(&self.comparisons);
                turns
                    .skip(index + 1)
                    .map_while(|(&turn, &it)| Some((turn, it?)))
                    .collect()
            }
        };
        self.line_finder = Some(cx.spawn(move |job| {
            let limit = time_limit(job, LINE_TIME);
            let rest = engine::principal_variation(start.after(turn), &later, &limit);
            job.send(Message::Line([vec![turn], rest].concat()));
        }));
    }

    fn take_mouse(&mut self, mouse: MouseEvent, cx: &mut Context<Message>) {
        let before = self.list.selected;
        self.list.follow_mouse(mouse, self.comparisons.len());
        let on_strip = click(mouse).and_then(|place| self.strip.turn_at(place));
        let index = on_strip.unwrap_or(self.list.selected);
        if index != before {
            self.go_to(index, cx);
        }
    }

    fn commentary(&self) -> String {
        if self.mode == Mode::Searching {
            return "Looking for the turn that lost the game, for you to try again…".to_owned();
        }
        let index = self.list.selected;
        let (Some(comparison), (_, Some(value))) = (self.comparisons[index], self.shown()) else {
            return "This turn is still to be looked at.".to_owned();
        };
        let why = commentary::explain(self.playback.start(), self.playback.line(), &self.names)
            .unwrap_or_else(|| format!("This {}.", commentary::outlook(value)));
        let verdict = match self.mode {
            Mode::Better => "",
            _ => commentary::verdict(&comparison, self.decisive == Some(index)),
        };
        match self.better() {
            // The car is framed only at the start.
            Some((turn, value)) if self.playback.played() == 0 => {
                let turn = commentary::framed(turn);
                match self.mode {
                    Mode::Better => format!("Slide {turn}. {why}"),
                    _ => format!(
                        "{verdict}{why} Better: {turn}, which {}.",
                        commentary::outlook(value)
                    ),
                }
            }
            _ => format!("{verdict}{why}"),
        }
    }

    /// The shown turn's arrows. A better turn is drawn over them, with a frame round its car.
    fn mark_turns(&self, scene: &mut Scene, theme: &Theme) {
        let played = self.game.turns()[self.list.selected];
        let Some((better, _)) = self.better() else {
            scene.arrows = Arrow::of_turn(played, theme.accent);
            return;
        };
        if self.mode != Mode::Better {
            scene.arrows = Arrow::of_turn(played, theme.warning);
        }
        scene.arrows.extend(Arrow::of_turn(better, theme.cyan));
        scene.selected = better.car_slide.map(|slide| slide.from);
    }

    fn status(&self) -> String {
        let waiting = self.comparisons.len() - self.comparisons.iter().flatten().count();
        let played = self.playback.played();
        let length = self.playback.line().len();
        match self.decisive {
            _ if played > 0 => format!("What follows: {played} of {length}"),
            Some(index) => format!("Decided at turn {}", index + 1),
            None if waiting > 0 => format!("Checking {}…", panel::turns(waiting)),
            None => "No turn decided it".to_owned(),
        }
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
            Action::Step(_) | Action::PlayLine | Action::PlayOn => true,
        }
    }

    fn footer(&self, action: Action) -> Option<&'static str> {
        match action {
            Action::PlayLine if self.playback.is_running() => Some("pause"),
            Action::Compare if self.mode == Mode::Better => Some("played"),
            _ => None,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        let selected = self.list.selected;
        match event {
            Event::Shown if self.reviewer.is_none() => self.reviewer = Some(self.start(cx)),
            Event::Shown if self.playback.is_running() => self.playback.start_soon(cx.now),
            Event::Message(Message::Compared(index, it)) => {
                return self.add_comparison(index, it, cx);
            }
            Event::Message(Message::Line(line)) => {
                self.playback = Playback::paused(*self.playback.start(), line);
                if self.mistake(selected).is_some() && !cx.theme.less_motion {
                    self.playback.start_soon(cx.now);
                }
            }
            Event::Action(Action::Step(by)) => self.go_to(selected.saturating_add_signed(by), cx),
            Event::Action(Action::NextMistake) => {
                self.go_to(self.next_mistake().unwrap_or(selected), cx);
            }
            Event::Action(Action::Compare) => {
                self.mode = match self.mode {
                    Mode::Searching | Mode::Following | Mode::Played => Mode::Better,
                    Mode::Better => Mode::Played,
                };
                self.show_selected(cx);
            }
            Event::Action(Action::PlayLine) => self.playback.toggle(cx.now),
            Event::Action(Action::PlayOn) => return (self.play_on)(selected, cx),
            Event::Mouse(mouse) => self.take_mouse(mouse, cx),
            _ => {}
        }
        self.playback.tick(cx);
        Flow::Stay
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let index = self.list.selected;
        let (board, beside) = panel::split(area, self.game.start().layout(), theme);
        let scene = self
            .playback
            .scene(session, |scene| self.mark_turns(scene, theme));
        Widget::render(scene, board, buf);

        let mut panel = Panel::new(beside.width, theme);
        let number = index + 1;
        let mover = self.game.mover_of(index);
        if self.mode == Mode::Better {
            panel.banner(&format!("A better turn {number}"), theme.cyan);
        } else {
            let title = format!("Turn {number}: {}", self.names[mover]);
            panel.banner(&title, side_color(theme, mover));
        }
        panel.say_in(if beside.width < 32 { 8 } else { 6 }, &self.commentary());
        let heights = [
            Constraint::Length(strip::HEIGHT),
            Constraint::Length(1),
            Constraint::Fill(1),
        ];
        let [graph, status, turns] = Layout::vertical(heights).areas(panel.below(beside));
        panel.render(beside, buf);
        let strip = Strip {
            game: &self.game,
            comparisons: &self.comparisons,
            selected: index,
            theme,
        };
        strip.render(graph, buf, &mut self.strip);
        self.status().fg(theme.muted).render(status, buf);
        TurnList::new(&self.game, theme)
            .reviewed(&self.comparisons)
            .render(turns, buf, &mut self.list);
    }

    fn deadline(&self) -> Option<Instant> {
        self.playback.deadline()
    }

    fn min_size(&self) -> Size {
        panel::MIN_SIZE
    }

    fn chrome(&self) -> Chrome {
        panel::chrome(self.game.start())
    }

    fn game(&self) -> Option<&'static shell::Game> {
        Some(&GAME)
    }
}

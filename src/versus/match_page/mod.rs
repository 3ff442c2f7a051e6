//! The result page of a match: the winner, the score, and a picture of each round.

mod gallery;
mod scoreboard;

use std::convert::Infallible;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{StatefulWidget, Widget};

use self::gallery::{Gallery, GalleryState};
use self::scoreboard::Scoreboard;
use super::{AnySide, BySide, Participant, Records, Round, Series};
use crate::shell::{Context, Event, Flow, KeyTable, Reply, Screen, Session, bind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Rematch,
    NextLevel,
    Select(isize),
    Replay,
}

#[rustfmt::skip]
pub(crate) const KEYS: KeyTable<Action> = KeyTable::new("match", &[
    bind(Action::Rematch, "rematch", "enter", "Play another match").footer("rematch"),
    bind(Action::NextLevel, "next-level", "n", "Play the next level").footer("next level"),
    bind(Action::Select(-1), "previous", "left up", "Select a round").footer("round"),
    bind(Action::Select(1), "next", "right down", "Select a round").footer("round"),
    bind(Action::Replay, "replay", "r", "Replay it").footer("replay"),
]);

/// What the players want after a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum AfterMatch {
    Rematch,
    NextLevel,
    Leave,
}

/// What the page shows.
pub(crate) struct MatchResult {
    pub(crate) records: &'static Records,
    pub(crate) participants: BySide<Participant>,
    pub(crate) rounds: Vec<Round>,
    pub(crate) score: BySide<u32>,
    pub(crate) winner: Option<AnySide>,
    /// A line under the score.
    pub(crate) note: String,
}

pub(crate) struct MatchPage {
    result: MatchResult,
    gallery: GalleryState,
    has_next_level: bool,
    is_in_party: bool,
    reply: Reply<AfterMatch>,
}

impl MatchPage {
    pub(crate) fn new(series: &Series, session: &Session, reply: Reply<AfterMatch>) -> Self {
        let BySide([first, second]) = series.score(session);
        let note = match series.next_level() {
            Some(level) => format!("Next up: {level}"),
            None if first + second > 1 => format!("{first} : {second} in matches"),
            None => String::new(),
        };
        let result = MatchResult {
            records: series.records,
            participants: series.participants.clone(),
            rounds: series.rounds.clone(),
            score: series.rounds_won(),
            winner: series.champion(),
            note,
        };
        Self {
            gallery: GalleryState::new(&result.rounds, result.records),
            result,
            has_next_level: series.next_level().is_some(),
            is_in_party: series.is_in_party(),
            reply,
        }
    }

    fn answer(&self, answer: AfterMatch) -> Flow {
        self.reply.send(answer);
        Flow::Close
    }

    fn replay(&self, session: &mut Session) -> Flow {
        let result = &self.result;
        let Some(round) = result.rounds.get(self.gallery.selected) else {
            return Flow::Stay;
        };
        let page = (result.records.open)(&round.record, result.participants.clone(), session);
        Flow::try_open(page, session)
    }
}

impl Screen for MatchPage {
    type Action = Action;
    type Message = Infallible;

    fn title(&self) -> String {
        "Result".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        &KEYS
    }

    fn offers(&self, action: Action) -> bool {
        match action {
            Action::NextLevel => self.has_next_level,
            Action::Select(_) => self.result.rounds.len() > 1,
            Action::Rematch | Action::Replay => true,
        }
    }

    fn update(&mut self, event: Event<Action, Infallible>, cx: &mut Context<Infallible>) -> Flow {
        match event {
            // Between a party's matches there is only the party's own page.
            Event::Shown if self.is_in_party => return self.answer(AfterMatch::Leave),
            Event::Action(Action::Rematch) => return self.answer(AfterMatch::Rematch),
            Event::Action(Action::NextLevel) => return self.answer(AfterMatch::NextLevel),
            Event::Action(Action::Replay) => return self.replay(cx),
            Event::Action(Action::Select(by)) => self.gallery.step(by),
            Event::Mouse(mouse) if self.gallery.follow_mouse(mouse) => return self.replay(cx),
            _ => {}
        }
        Flow::Stay
    }

    fn back(&mut self, _: &mut Context<Infallible>) -> Flow {
        self.answer(AfterMatch::Leave)
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let result = &self.result;
        let names = &result.participants.as_ref().map(|who| who.name.clone());
        let colors = (result.records.colors)(theme);
        let margin = Constraint::Length(area.height / 20);
        let [_, heading, pictures, _] =
            Layout::vertical([margin, Constraint::Length(6), Constraint::Fill(1), margin])
                .areas(area);
        let [headline, _, score, note] = Layout::vertical([1, 1, 3, 1]).areas(heading);

        if let Some(winner) = result.winner {
            let words = format!("  ★ {} wins the match ★  ", names[winner]);
            let banner = words.fg(theme.background).bg(colors[winner]).bold();
            Line::from(banner).centered().render(headline, buf);
        }
        let scoreboard = Scoreboard {
            names,
            score: result.score,
            colors,
            theme,
        };
        scoreboard.render(score, buf);
        let words = Line::from(result.note.as_str()).fg(theme.muted);
        words.centered().render(note, buf);
        let gallery = Gallery {
            rounds: &result.rounds,
            names,
            colors,
            theme,
        };
        gallery.render(pictures, buf, &mut self.gallery);
    }
}

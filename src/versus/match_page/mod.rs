//! The result page of a match: the winner, the score, and a picture of each round.

mod gallery;
mod scoreboard;

use std::path::PathBuf;

use color_eyre::Result;
use jiff::tz::TimeZone;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{StatefulWidget, Widget};

use self::gallery::{Gallery, GalleryState};
use self::scoreboard::Scoreboard;
use super::result::Match;
use super::series::Round;
use super::{AnySide, BySide, Identity, Participant, Records, Series, stars};
use crate::shell::pages::save_file;
use crate::shell::{Context, Event, Flow, KeyTable, Reply, Screen, Session, bind};
use crate::store::Store;
use crate::text::file_name;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Rematch,
    NextLevel,
    Select(isize),
    Replay,
    Save,
}

#[rustfmt::skip]
pub(crate) const KEYS: KeyTable<Action> = KeyTable::new("match", &[
    bind(Action::Rematch, "rematch", "enter", "Play another match").footer("rematch"),
    bind(Action::NextLevel, "next-level", "n", "Play the next level").footer("next level"),
    bind(Action::Select(-1), "previous", "left up", "Select a round").footer("round"),
    bind(Action::Select(1), "next", "right down", "Select a round").footer("round"),
    bind(Action::Replay, "replay", "r", "Replay it").footer("replay"),
    bind(Action::Save, "save", "ctrl-s", "Save its record to a file"),
]);

#[rustfmt::skip]
pub(crate) const PAST_KEYS: KeyTable<Action> = KeyTable::new("past-match", &[
    bind(Action::Select(-1), "previous", "left up", "Select a round").footer("round"),
    bind(Action::Select(1), "next", "right down", "Select a round").footer("round"),
    bind(Action::Replay, "replay", "enter r", "Replay it").footer("replay"),
    bind(Action::Save, "save", "ctrl-s", "Save its record to a file").footer("save"),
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
    records: &'static Records,
    participants: BySide<Participant>,
    rounds: Vec<Round>,
    score: BySide<u32>,
    winner: Option<AnySide>,
    /// A line under the score.
    note: Line<'static>,
}

impl MatchResult {
    /// Reads the records of a match in the history, so it is for a worker. It fails if it has none.
    pub(crate) fn read(
        found: &Match,
        records: &'static Records,
        store: Option<&Store>,
        zone: TimeZone,
    ) -> Result<Self> {
        let read: Vec<Result<String>> = found
            .rounds()
            .map(|round| round.read_record(store))
            .collect();
        if read.iter().all(Result::is_err) {
            found.last.read_record(store)?;
        }
        let rounds = found.rounds().zip(read).map(|(round, record)| Round {
            winner: round.winner,
            record: record.ok(),
        });
        let time = found.last.time.unwrap_or_default().to_zoned_datetime(zone);
        let time = time.strftime("%a %-d %b %Y, %H:%M");
        Ok(Self {
            records,
            participants: Identity::participants(&found.last.players),
            rounds: rounds.collect(),
            score: found.last.score,
            winner: found.winner(),
            note: match found.remark() {
                "" => time.to_string().into(),
                remark => format!("{time} · {remark}").into(),
            },
        })
    }
}

/// What a match that has just ended has earned, and what is next.
fn note_after(series: &Series, session: &Session) -> Line<'static> {
    let mut parts: Vec<Vec<Span>> = Vec::new();
    if let Some(winner) = series.champion::<AnySide>()
        && let Some(level) = series.level_beaten_by(winner)
    {
        let name = &series.participants[winner].name;
        let best = stars::best_beaten(name, series.records.game, session);
        parts.push(vec![if best >= Some(level) {
            format!("{name} {}", stars::row(best))
                .fg(session.theme.gold)
                .bold()
        } else if series.was_helped() {
            "A star needs a win without hints or undo".into()
        } else {
            "A star needs a win on fair ground".into()
        }]);
    }
    let BySide([first, second]) = series.score(session);
    match series.next_level() {
        Some(level) => parts.push(vec![format!("Next up: {level}").into()]),
        None if first + second > 1 => {
            parts.push(vec![format!("{first} : {second} in matches").into()]);
        }
        None => {}
    }
    parts.join(&Span::raw("    ")).into()
}

enum Mode {
    /// The game's screen is below, and waits for an answer.
    JustWon {
        reply: Reply<AfterMatch>,
        has_next_level: bool,
    },
    Past,
}

pub(crate) struct MatchPage {
    result: MatchResult,
    gallery: GalleryState,
    mode: Mode,
}

impl MatchPage {
    pub(crate) fn new(series: &Series, session: &Session, reply: Reply<AfterMatch>) -> Self {
        let result = MatchResult {
            records: series.records,
            participants: series.participants.clone(),
            rounds: series.rounds.clone(),
            score: series.rounds_won(),
            winner: series.champion(),
            note: note_after(series, session),
        };
        let mode = Mode::JustWon {
            reply,
            has_next_level: series.next_level().is_some(),
        };
        Self {
            mode,
            ..Self::of_the_past(result)
        }
    }

    pub(crate) fn of_the_past(result: MatchResult) -> Self {
        Self {
            gallery: GalleryState::new(&result.rounds, result.records),
            result,
            mode: Mode::Past,
        }
    }

    fn answer(&self, answer: AfterMatch) -> Flow {
        if let Mode::JustWon { reply, .. } = &self.mode {
            reply.send(answer);
        }
        Flow::Close
    }

    fn selected_record(&self) -> Option<&String> {
        self.result
            .rounds
            .get(self.gallery.selected)?
            .record
            .as_ref()
    }

    fn replay(&self, session: &mut Session) -> Flow {
        let Some(record) = self.selected_record() else {
            return Flow::Stay;
        };
        let participants = self.result.participants.clone();
        let page = (self.result.records.open)(record, participants, session);
        Flow::try_open(page, session)
    }

    fn save(&self, cx: &mut Context<PathBuf>) -> Flow {
        let Some(record) = self.selected_record().cloned() else {
            return Flow::Stay;
        };
        let name = format!("{}.txt", self.result.records.game.id);
        let write = move |_: &_, file: &mut dyn std::io::Write| file.write_all(record.as_bytes());
        save_file("Save the record", &name, write, cx.reply(|path| path))
    }
}

impl Screen for MatchPage {
    type Action = Action;
    type Message = PathBuf;

    fn title(&self) -> String {
        "Result".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        match self.mode {
            Mode::JustWon { .. } => &KEYS,
            Mode::Past => &PAST_KEYS,
        }
    }

    fn offers(&self, action: Action) -> bool {
        match action {
            Action::NextLevel => matches!(
                self.mode,
                Mode::JustWon {
                    has_next_level: true,
                    ..
                }
            ),
            Action::Select(_) => self.result.rounds.len() > 1,
            Action::Replay | Action::Save => self.selected_record().is_some(),
            Action::Rematch => true,
        }
    }

    fn footer(&self, action: Action) -> Option<&'static str> {
        match action {
            Action::Select(_) => Some(self.result.records.round_word),
            Action::Replay => Some(self.result.records.replay_word),
            _ => None,
        }
    }

    fn update(&mut self, event: Event<Action, PathBuf>, cx: &mut Context<PathBuf>) -> Flow {
        match event {
            Event::Action(Action::Rematch) => return self.answer(AfterMatch::Rematch),
            Event::Action(Action::NextLevel) => return self.answer(AfterMatch::NextLevel),
            Event::Action(Action::Replay) => return self.replay(cx),
            Event::Action(Action::Save) => return self.save(cx),
            Event::Message(path) => cx.notify(format!("Saved {}", file_name(&path))),
            Event::Action(Action::Select(by)) => self.gallery.step(by),
            Event::Mouse(mouse) if self.gallery.follow_mouse(mouse) => return self.replay(cx),
            _ => {}
        }
        Flow::Stay
    }

    fn back(&mut self, _: &mut Context<PathBuf>) -> Flow {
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
        let words = result.note.clone().fg(theme.muted);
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

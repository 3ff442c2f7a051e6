//! The history page: who is ahead, and every finished game.

mod summary;
#[cfg(test)]
mod tests;

use std::io::Read;
use std::path::PathBuf;

use color_eyre::eyre::{OptionExt, Result, WrapErr};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{StatefulWidget, Widget};

use crate::console::Source;
use crate::shell::pages::{Question, save_file};
use crate::shell::widgets::{ListMove, Prose, ScrollList, Selection, cycled, list_keys, panel};
use crate::shell::{
    Context, Event, Flow, KeyTable, Preview, Screen, Session, Worker, bind, centered,
};
use crate::text::{Decoder, file_name};
use crate::versus::AnySide;
use crate::versus::history::{self, GameResult};
pub(super) use summary::Summary;
use summary::{StandingsTable, game_label, records_of};

/// Far more than the longest game takes.
const MAX_RECORD_BYTES: u64 = 4 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Move(ListMove),
    Pair(isize),
    Open,
    Save,
    Delete,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = list_keys!("scores", Action::Move, [
    bind(Action::Open, "open", "enter r", "Replay or review the game").footer("replay"),
    bind(Action::Pair(-1), "previous-pair", "left shift-tab", "Show one pair's games").footer("pair"),
    bind(Action::Pair(1), "next-pair", "right tab", "Show one pair's games").footer("pair"),
    bind(Action::Save, "save", "ctrl-s", "Save its record to a file").footer("save"),
    bind(Action::Delete, "delete", "delete", "Delete the game").footer("delete"),
]);

pub(super) enum Message {
    Loaded(Box<Summary>),
    Record(Result<String>),
    Saved(PathBuf),
    Delete,
}

/// The selected game's record.
enum Record {
    Reading {
        _worker: Worker,
        then: Option<Action>,
    },
    Read {
        text: String,
        picture: Box<dyn Preview>,
    },
    Damaged(String),
}

#[derive(Default)]
pub(super) struct HistoryPage {
    summary: Option<Box<Summary>>,
    loader: Option<Worker>,
    /// The one pair whose games are listed, if not everyone's are.
    pair: Option<usize>,
    list: Selection,
    /// With the id of its game.
    record: Option<(history::Id, Record)>,
}

impl HistoryPage {
    /// It shows `summary` until it has read the history afresh.
    pub(super) fn new(summary: Option<Box<Summary>>) -> Self {
        Self {
            summary,
            ..Self::default()
        }
    }

    fn length(&self) -> usize {
        self.summary.as_ref().map_or(0, |summary| match self.pair {
            Some(pair) => summary.standings[pair].results.len(),
            None => summary.results.len(),
        })
    }

    fn selected(&self) -> Option<&GameResult> {
        result_at(self.summary.as_deref()?, self.pair, self.list.selected)
    }

    /// Keeps to the same pair, whose place in the table may have changed.
    fn take_summary(&mut self, new: Box<Summary>, cx: &mut Context<Message>) {
        let old = self
            .summary
            .as_ref()
            .zip(self.pair)
            .map(|(old, pair)| &old.standings[pair]);
        self.pair = old.and_then(|old| {
            new.standings.iter().position(|new| {
                new.game == old.game && new.players.iter().all(|name| old.players.contains(name))
            })
        });
        if let Some(problem) = &new.problem {
            cx.warn(problem);
        }
        self.summary = Some(new);
        self.list.selected = self.list.selected.min(self.length().saturating_sub(1));
    }

    fn follow_selection(&mut self, cx: &mut Context<Message>) {
        let selected = self.selected().zip(cx.store.as_ref());
        let wanted = selected.map(|(result, store)| (result.id.clone(), result.record_path(store)));
        if wanted.as_ref().map(|(id, _)| id) != self.record.as_ref().map(|(id, _)| id) {
            self.record = wanted.map(|(id, path)| {
                let worker = cx.spawn(|job| job.send(Message::Record(read(path))));
                (
                    id,
                    Record::Reading {
                        _worker: worker,
                        then: None,
                    },
                )
            });
        }
    }

    fn take_record(&mut self, text: Result<String>, cx: &mut Context<Message>) -> Flow {
        let records = self.selected().and_then(|result| records_of(&result.game));
        let Some((_, record)) = &mut self.record else {
            return Flow::Stay;
        };
        let read = text.and_then(|text| {
            let records = records.ok_or_eyre("this trojka does not have that game")?;
            let picture = (records.preview)(&text).wrap_err("The record is damaged")?;
            Ok(Record::Read { text, picture })
        });
        let read = read.unwrap_or_else(|report| Record::Damaged(format!("{report:#}")));
        match std::mem::replace(record, read) {
            Record::Reading {
                then: Some(action), ..
            } => self.use_record(action, cx),
            _ => Flow::Stay,
        }
    }

    /// Opens or saves the record, as soon as it has been read.
    fn use_record(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        let (Some(result), Some((_, record))) = (self.selected().cloned(), &mut self.record) else {
            return Flow::Stay;
        };
        match (record, records_of(&result.game)) {
            (Record::Read { text, .. }, Some(records)) if action == Action::Open => {
                return Flow::try_open(
                    (records.open)(
                        text,
                        crate::versus::Identity::participants(&result.players),
                        cx,
                    ),
                    cx,
                );
            }
            (Record::Read { text, .. }, _) => {
                let (name, text) = (format!("{}-{}.txt", result.game, result.id), text.clone());
                let write =
                    move |_: &_, file: &mut dyn std::io::Write| file.write_all(text.as_bytes());
                return save_file("Save the record", &name, write, cx.reply(Message::Saved));
            }
            (Record::Reading { then, .. }, _) => *then = Some(action),
            (Record::Damaged(cause), _) => cx.warn(cause.as_str()),
        }
        Flow::Stay
    }

    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        match action {
            Action::Move(step) => self.list.handle_move(step, self.length()),
            Action::Pair(by) => {
                let pairs = self
                    .summary
                    .as_ref()
                    .map_or(0, |summary| summary.standings.len());
                self.pair =
                    cycled(self.pair.map_or(0, |pair| pair + 1), by, pairs + 1).checked_sub(1);
                self.list.selected = 0;
            }
            Action::Open | Action::Save => return self.use_record(action, cx),
            Action::Delete => {
                let verdict = self.selected().map(verdict).unwrap_or_default();
                let text = format!("{verdict}. Its record and its result will be gone.");
                let reply = cx.reply(|()| Message::Delete);
                return Flow::open(Question::confirm(
                    "Delete this game?",
                    &text,
                    ["Keep", "Delete"],
                    reply,
                ));
            }
        }
        Flow::Stay
    }

    fn render_selected(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let (Some(summary), Some(result)) = (&self.summary, self.selected()) else {
            return;
        };
        let time = result
            .time
            .unwrap_or_default()
            .to_zoned_datetime(summary.now.time_zone().clone());
        let note = match (result.helped, result.ends_match) {
            (true, _) => "Won with hints or undo",
            (false, true) => "It won the match",
            (false, false) => "",
        };
        let [picture, caption] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).areas(area);
        let lines = [
            time.strftime("%a %-d %b %Y, %H:%M").to_string(),
            note.to_owned(),
        ];
        let lines = lines.map(|line| Line::from(line).fg(theme.muted).centered());
        Text::from(lines.to_vec()).render(caption, buf);
        let block = panel(&result.place, theme);
        let inside = block.inner(picture);
        block.render(picture, buf);
        match &mut self.record {
            Some((_, Record::Read { picture, .. })) => {
                picture.render(inside, buf, theme);
            }
            Some((_, Record::Damaged(cause))) => {
                Prose::new(cause.as_str().fg(theme.warning))
                    .render(inside.inner(Margin::new(1, 0)), buf);
            }
            _ => {}
        }
    }
}

fn result_at(summary: &Summary, pair: Option<usize>, row: usize) -> Option<&GameResult> {
    let index = pair.map_or(Some(row), |pair| {
        summary.standings[pair].results.get(row).copied()
    });
    summary.results.get(index?)
}

fn read(path: PathBuf) -> Result<String> {
    Source::File(path)
        .read(|input| std::io::read_to_string(Decoder::new(input).take(MAX_RECORD_BYTES)))
}

fn verdict(result: &GameResult) -> String {
    let players = result.names();
    match result.winner {
        Some(winner) => format!("{} beat {}", players[winner], players[!winner]),
        None => format!(
            "{} drew with {}",
            players[AnySide::First],
            players[AnySide::Second]
        ),
    }
}

impl Screen for HistoryPage {
    type Action = Action;
    type Message = Message;

    fn title(&self) -> String {
        "History".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        &KEYS
    }

    fn offers(&self, action: Action) -> bool {
        match action {
            Action::Pair(_) => self
                .summary
                .as_ref()
                .is_some_and(|summary| summary.standings.len() > 1),
            _ => self.length() > 0,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        let mut flow = Flow::Stay;
        match event {
            // A replay may have led to more games, and another copy may have played some.
            Event::Shown => self.loader = Some(Summary::load(cx, Message::Loaded)),
            Event::Hidden => self.loader = None,
            Event::Action(action) => flow = self.act(action, cx),
            Event::Mouse(mouse) if self.list.follow_mouse(mouse, self.length()) => {
                flow = self.act(Action::Open, cx);
            }
            Event::Message(Message::Loaded(summary)) => self.take_summary(summary, cx),
            Event::Message(Message::Record(text)) => flow = self.take_record(text, cx),
            Event::Message(Message::Saved(path)) => {
                cx.notify(format!("Saved {}", file_name(&path)));
            }
            Event::Message(Message::Delete) => {
                if let Some(result) = self.selected() {
                    history::remove(cx, result);
                }
            }
            _ => {}
        }
        self.follow_selection(cx);
        flow
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let length = self.length();
        let pair = self.pair;
        let Some(summary) = &self.summary else {
            return;
        };
        let area = centered(area, 150, 46).inner(Margin::new(1, area.height / 30));
        let room = if summary.results.is_empty() {
            area.height - 3
        } else {
            area.height / 4
        };
        let table_height = summary.standings.len().min(room.into()) as u16 + 1;
        let [table, games] =
            Layout::vertical([Constraint::Length(table_height), Constraint::Fill(1)])
                .spacing(1)
                .areas(area);
        if !summary.standings.is_empty() {
            StandingsTable {
                summary,
                selected: pair,
                theme,
            }
            .render(table, buf);
        }
        if length == 0 {
            let words = match summary.standings.len() {
                0 => "Each game will be here when it ends",
                _ => "These games were played before their records were kept",
            };
            return Line::from(words)
                .fg(theme.muted)
                .centered()
                .render(centered(games, games.width, 1), buf);
        }
        let list_width = Constraint::Length((area.width * 3 / 5).min(66));
        let [list, selected] = Layout::horizontal([list_width, Constraint::Fill(1)])
            .spacing(1)
            .areas(games);
        ScrollList::new(length, theme, |row| {
            let Some(result) = result_at(summary, pair, row) else {
                return Line::default();
            };
            let time = result
                .time
                .unwrap_or_default()
                .to_zoned_datetime(summary.now.time_zone().clone());
            let format = if time.date() == summary.now.date() {
                " %H:%M "
            } else {
                "%e %b "
            };
            let mark = match (result.helped, result.ends_match) {
                (true, _) => ", helped".fg(theme.muted),
                (false, true) => " ★".fg(theme.gold),
                (false, false) => "".into(),
            };
            let time = time.strftime(format).to_string().fg(theme.muted);
            time + game_label(&result.game, 10, theme) + Span::raw(verdict(result)) + mark
        })
        .render(list, buf, &mut self.list);
        self.render_selected(selected, buf, session);
    }
}

//! The history page: who is ahead and every match, for everyone and then for each person.

mod entry;
mod summary;
mod tables;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use color_eyre::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{StatefulWidget, Widget};

use self::entry::{EntryPanel, Picture};
use self::summary::Entry;
pub(super) use self::summary::Summary;
pub(super) use self::tables::LatestScores;
use self::tables::{PairTable, RivalTable};
use super::buttons::{ButtonRow, ButtonRowState};
use super::games::result_page;
use super::names::{Renaming, stars_line};
use super::party;
use crate::shell::pages::{Question, save_file};
use crate::shell::widgets::{ListMove, ScrollList, Selection, centered, list_keys};
use crate::shell::{Context, Event, Flow, KeyTable, Screen, Session, Worker, bind};
use crate::text::file_name;
use crate::versus::history;
use crate::versus::result::{GameResult, Id};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Move(ListMove),
    Person(isize),
    Open,
    Rename,
    Save,
    Delete,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = list_keys!("scores", Action::Move, [
    bind(Action::Open, "open", "enter r", "Open the match or the party").footer("open"),
    bind(Action::Person(-1), "previous-pair", "left shift-tab", "Show one person's page").footer("person"),
    bind(Action::Person(1), "next-pair", "right tab", "Show one person's page").footer("person"),
    bind(Action::Rename, "rename", "n", "Change that person's name").footer("rename"),
    bind(Action::Save, "save", "ctrl-s", "Save the record of its last round"),
    bind(Action::Delete, "delete", "delete", "Delete the match or the party").footer("delete"),
]);

pub(super) enum Message {
    Loaded(Box<Summary>),
    Record(Result<String>),
    Saved(PathBuf),
    Rename(Renaming),
    Delete,
}

#[derive(Default)]
pub(super) struct HistoryPage {
    summary: Option<Box<Summary>>,
    loader: Option<Worker>,
    /// Whose page it is, if not everyone's.
    person: Option<String>,
    tabs: ButtonRowState,
    /// The indices of the entries that are listed.
    rows: Vec<usize>,
    list: Selection,
    /// With the id of its round.
    picture: Option<(Id, Picture)>,
}

impl HistoryPage {
    /// It shows `summary` until it has read the history afresh.
    pub(super) fn new(summary: Option<Box<Summary>>) -> Self {
        Self {
            rows: summary.as_ref().map(|it| it.rows(None)).unwrap_or_default(),
            summary,
            ..Self::default()
        }
    }

    fn people(&self) -> &[String] {
        self.summary.as_ref().map_or(&[], |summary| &summary.people)
    }

    fn selected(&self) -> Option<&Entry> {
        let index = *self.rows.get(self.list.selected)?;
        self.summary.as_ref()?.entries.get(index)
    }

    /// The last round of the selected match.
    fn selected_round(&self) -> Option<&GameResult> {
        match self.selected()? {
            Entry::Match(found) => Some(&found.last),
            Entry::Party(_) => None,
        }
    }

    /// Tab 0 is everyone's, and the people follow.
    fn show_tab(&mut self, tab: usize) {
        self.tabs.selected = tab;
        self.person = tab.checked_sub(1).map(|index| self.people()[index].clone());
        if let Some(summary) = &self.summary {
            self.rows = summary.rows(self.person.as_deref());
        }
    }

    /// Keeps to the same person, whose tab may have moved.
    fn take_summary(&mut self, summary: Box<Summary>, session: &mut Session) {
        if let Some(problem) = &summary.problem {
            session.warn(problem);
        }
        let person = (summary.people.iter()).position(|name| Some(name) == self.person.as_ref());
        self.summary = Some(summary);
        self.show_tab(person.map_or(0, |index| index + 1));
        self.list.selected = self.list.selected.min(self.rows.len().saturating_sub(1));
    }

    fn follow_selection(&mut self, cx: &mut Context<Message>) {
        let round = self.selected_round();
        if round.map(|round| &round.id) == self.picture.as_ref().map(|(id, _)| id) {
            return;
        }
        self.picture = round.cloned().map(|round| {
            let id = round.id.clone();
            let store = cx.store.clone();
            let worker =
                cx.spawn(move |job| job.send(Message::Record(round.read_record(store.as_ref()))));
            (id, Picture::Reading { _worker: worker })
        });
    }

    fn save(&self, cx: &mut Context<Message>) -> Flow {
        let Some(round) = self.selected_round().cloned() else {
            return Flow::Stay;
        };
        let name = format!("{}-{}.txt", round.game, round.id);
        let store = cx.store.clone();
        let write = move |_: &_, file: &mut dyn std::io::Write| {
            let record = round.read_record(store.as_ref());
            let record = record.map_err(|report| std::io::Error::other(format!("{report:#}")))?;
            file.write_all(record.as_bytes())
        };
        save_file("Save the record", &name, write, cx.reply(Message::Saved))
    }

    fn ask_to_delete(&self, cx: &mut Context<Message>) -> Flow {
        let (title, loss) = match self.selected() {
            Some(Entry::Party(_)) => ("Delete this party?", "Its table and all its matches"),
            _ => ("Delete this match?", "Its records and its result"),
        };
        let verdict = self.selected().map(entry::verdict).unwrap_or_default();
        let text = format!("{verdict}. {loss} will be gone.");
        let reply = cx.reply(|()| Message::Delete);
        Flow::open(Question::confirm(title, &text, ["Keep", "Delete"], reply))
    }

    fn delete(&self, session: &mut Session) {
        let (Some(summary), Some(selected)) = (&self.summary, self.selected()) else {
            return;
        };
        match selected {
            Entry::Match(found) => history::remove_match(found, session),
            Entry::Party(party) => {
                for entry in &summary.entries {
                    if let Entry::Match(found) = entry
                        && party.has_match(&found.last.match_id)
                    {
                        history::remove_match(found, session);
                    }
                }
                history::remove_party(party, session);
            }
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        match action {
            Action::Move(step) => self.list.handle_move(step, self.rows.len()),
            Action::Person(by) => {
                self.tabs.step(by, self.people().len() + 1);
                self.show_tab(self.tabs.selected);
                self.list.selected = 0;
            }
            Action::Open => match self.selected() {
                Some(Entry::Match(found)) => {
                    return Flow::Open(result_page(found.last.match_id.clone(), cx));
                }
                Some(Entry::Party(found)) => return Flow::Open(party::page(found.clone())),
                None => {}
            },
            Action::Rename => {
                if let Some(name) = &self.person {
                    return Renaming::ask(
                        name,
                        self.people().to_vec(),
                        cx,
                        cx.reply(Message::Rename),
                    );
                }
            }
            Action::Save => return self.save(cx),
            Action::Delete => return self.ask_to_delete(cx),
        }
        Flow::Stay
    }

    fn receive(&mut self, message: Message, session: &mut Session) {
        match message {
            Message::Loaded(summary) => self.take_summary(summary, session),
            Message::Record(record) => {
                let round = self.selected_round();
                self.picture = round.map(|round| (round.id.clone(), Picture::of(round, record)));
            }
            Message::Saved(path) => session.notify(format!("Saved {}", file_name(&path))),
            Message::Rename(renaming) => {
                renaming.apply(session);
                self.person = Some(renaming.new);
            }
            Message::Delete => self.delete(session),
        }
    }
}

/// Draws everyone's standings, or one person's stars and record. Gives the area that is left.
fn render_standings(
    summary: &Summary,
    person: Option<&str>,
    area: Rect,
    buf: &mut Buffer,
    session: &Session,
) -> Rect {
    let theme = &session.theme;
    let split = |area: Rect, height: u16| {
        let rows = [Constraint::Length(height), Constraint::Fill(1)];
        let [top, rest] = Layout::vertical(rows).spacing(height.min(1)).areas(area);
        (top.inner(Margin::new(2, 0)), rest)
    };
    let standings = &summary.standings;
    let Some(name) = person else {
        let height = standings.len() + usize::from(!standings.is_empty());
        let (top, rest) = split(area, height.min(usize::from(area.height / 3 + 1)) as u16);
        PairTable { standings, theme }.render(top, buf);
        return rest;
    };
    let (top, rest) = split(area, 1);
    let mut heading = Line::from("Levels beaten".fg(theme.muted));
    heading.extend(stars_line(name, session));
    heading.render(top, buf);
    // The record is what this page is for, so the list gives way to it.
    let table = RivalTable::new(name, standings, theme);
    let (top, rest) = split(rest, table.height().min(rest.height.saturating_sub(4)));
    table.render(top, buf);
    rest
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
            Action::Person(_) => !self.people().is_empty(),
            Action::Rename => self.person.is_some(),
            Action::Save => self.selected_round().is_some(),
            Action::Move(_) | Action::Open | Action::Delete => !self.rows.is_empty(),
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        let mut flow = Flow::Stay;
        match event {
            // A replay may have led to more games, and another copy may have played some.
            Event::Shown => self.loader = Some(Summary::load(cx, Message::Loaded)),
            Event::Hidden => self.loader = None,
            Event::Action(action) => flow = self.act(action, cx),
            Event::Mouse(mouse) => {
                if let Some(tab) = self
                    .tabs
                    .clicked(mouse)
                    .filter(|&tab| tab <= self.people().len())
                {
                    self.show_tab(tab);
                    self.list.selected = 0;
                } else if self.list.follow_mouse(mouse, self.rows.len()) {
                    flow = self.act(Action::Open, cx);
                }
            }
            Event::Message(message) => self.receive(message, cx),
            _ => {}
        }
        self.follow_selection(cx);
        flow
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let Some(summary) = &self.summary else {
            return;
        };
        let Some(&selected) = self.rows.get(self.list.selected) else {
            let words = Line::from("Each match will be here when it ends").fg(theme.muted);
            return words.centered().render(centered(area, area.width, 1), buf);
        };
        let area = centered(area, 150, 46).inner(Margin::new(1, area.height / 30));
        let [tabs, body] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)])
            .spacing(1)
            .areas(area);
        let people = summary.people.iter().map(String::as_str);
        let labels = std::iter::once("Everyone").chain(people).collect();
        let color = theme.accent;
        ButtonRow {
            labels,
            color,
            theme,
        }
        .render(tabs.inner(Margin::new(1, 0)), buf, &mut self.tabs);

        let rest = render_standings(summary, self.person.as_deref(), body, buf, session);
        let has_panel = rest.height >= 9;
        let list_width = if has_panel {
            (area.width * 5 / 8).min(66)
        } else {
            area.width
        };
        let columns = [Constraint::Length(list_width), Constraint::Fill(1)];
        let [list, side] = Layout::horizontal(columns).spacing(1).areas(rest);
        let row = |row: usize| entry::row(&summary.entries[self.rows[row]], summary, theme);
        ScrollList::new(self.rows.len(), theme, row).render(list, buf, &mut self.list);
        if has_panel {
            let panel = EntryPanel {
                entry: &summary.entries[selected],
                picture: self.picture.as_mut().map(|(_, picture)| picture),
                summary,
                theme,
            };
            panel.render(side, buf);
        }
    }
}

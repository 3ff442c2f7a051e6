//! The page on which people's names are changed and removed.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{StatefulWidget, Widget};
use unicode_width::UnicodeWidthStr;

use super::games::{RECORDS, game_label};
use crate::shell::pages::{Prompt, Question};
use crate::shell::widgets::{ListMove, Prose, ScrollList, Selection, centered, list_keys};
use crate::shell::{Context, Event, Flow, KeyTable, Reply, Screen, Session, bind};
use crate::versus::{Identity, history, people, stars};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Move(ListMove),
    Rename,
    Remove,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = list_keys!("names", Action::Move, [
    bind(Action::Rename, "rename", "enter n", "Change the name, everywhere").footer("rename"),
    bind(Action::Remove, "remove", "delete", "Forget the name and its progress").footer("remove"),
]);

pub(super) struct Renaming {
    old: String,
    pub(super) new: String,
}

impl Renaming {
    /// Asks for a name that is none of `taken`, nor anyone's who is known.
    pub(super) fn ask(
        old: &str,
        mut taken: Vec<String>,
        session: &Session,
        reply: Reply<Self>,
    ) -> Flow {
        taken.extend(people::known(session));
        taken.retain(|name| name != old);
        let title = format!("Rename {old}");
        let hint = "Their stars, puzzles and history go with the new name";
        let from = old.to_owned();
        let parse = move |text: &str| match Identity::typed(text, &[])? {
            Some(Identity::Person(new)) => {
                if people::is_placeholder(&new) || taken.iter().any(|it| people::is_same(it, &new))
                {
                    return Err(format!("the name {new} is taken"));
                }
                let old = from.clone();
                Ok(Self { old, new })
            }
            Some(_) => Err("that is a level of the computer".to_owned()),
            None => Err("type a name".to_owned()),
        };
        Flow::open(Prompt::new(&title, hint, old, parse, reply))
    }

    pub(super) fn apply(&self, session: &mut Session) {
        if self.old != self.new {
            people::rename(&self.old, Some(&self.new), session);
            history::rename(&self.old, &self.new, session);
        }
    }
}

/// A person's stars in each game.
pub(super) fn stars_line(name: &str, session: &Session) -> Line<'static> {
    let theme = &session.theme;
    let mut line = Line::default();
    for records in RECORDS {
        let best = stars::best_beaten(name, records.game, session);
        let color = best.map_or(theme.muted, |_| theme.gold);
        line.push_span("   ");
        line.push_span(game_label(records.game.id, 0, theme));
        line.push_span(format!(" {}", stars::row(best)).fg(color));
    }
    line
}

pub(super) enum Message {
    Rename(Renaming),
    Remove(String),
}

#[derive(Default)]
pub(super) struct NamesPage {
    /// Each with their stars.
    people: Vec<(String, Line<'static>)>,
    list: Selection,
}

impl NamesPage {
    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        let Some((name, _)) = self.people.get(self.list.selected).cloned() else {
            return Flow::Stay;
        };
        match action {
            Action::Move(step) => {
                self.list.handle_move(step, self.people.len());
                Flow::Stay
            }
            Action::Rename => Renaming::ask(&name, Vec::new(), cx, cx.reply(Message::Rename)),
            Action::Remove => {
                let title = format!("Remove {name}?");
                let text =
                    "Their stars and puzzles will be gone. Their matches stay in the history.";
                let reply = cx.reply(move |()| Message::Remove(name.clone()));
                Flow::open(Question::confirm(&title, text, ["Keep", "Remove"], reply))
            }
        }
    }
}

impl Screen for NamesPage {
    type Action = Action;
    type Message = Message;

    fn title(&self) -> String {
        "Names".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        &KEYS
    }

    fn offers(&self, _: Action) -> bool {
        !self.people.is_empty()
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        match event {
            Event::Shown => {
                let with_stars = |name: String| (name.clone(), stars_line(&name, cx));
                self.people = people::known(cx).into_iter().map(with_stars).collect();
            }
            Event::Action(action) => return self.act(action, cx),
            Event::Mouse(mouse) if self.list.follow_mouse(mouse, self.people.len()) => {
                return self.act(Action::Rename, cx);
            }
            Event::Message(Message::Rename(renaming)) => renaming.apply(cx),
            Event::Message(Message::Remove(name)) => people::rename(&name, None, cx),
            _ => {}
        }
        Flow::Stay
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let count = self.people.len();
        let area = centered(area, 50, count as u16 + 3);
        let [list, _, hint] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(2),
        ])
        .areas(area);
        let row = |index: usize| {
            let (name, stars) = &self.people[index];
            let padding = " ".repeat(16_usize.saturating_sub(name.width()));
            let mut line = Span::raw(name) + Span::raw(padding);
            line.extend(stars.spans.iter().cloned());
            line
        };
        ScrollList::new(count, theme, row).render(list, buf, &mut self.list);
        let words = "A name is added when it is typed on a seat, or on the guest list of a party.";
        Prose::new(words.fg(theme.muted)).render(centered(hint, 46, 2), buf);
    }
}

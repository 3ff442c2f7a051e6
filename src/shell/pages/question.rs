//! A dialog that asks which of a few things to do.

use std::convert::Infallible;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::{StatefulWidget, Widget};

use crate::shell::widgets::{Dialog, ScrollList, Selection, wrap};
use crate::shell::{Chrome, Context, Event, Flow, KeyTable, Reply, Screen, Session, bind};

const WIDTH: u16 = 46;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Select(isize),
    Choose,
    Yes,
    No,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = KeyTable::new("question", &[
    bind(Action::Yes, "yes", "y", "Say yes").footer("yes"),
    bind(Action::No, "no", "n", "Say no").footer("no"),
    bind(Action::Select(-1), "up", "up left", "Select an answer").footer("select"),
    bind(Action::Select(1), "down", "down right", "Select an answer").footer("select"),
    bind(Action::Choose, "choose", "enter", "Give the selected answer").footer("choose"),
]);

pub(crate) struct Question {
    title: String,
    text: String,
    answers: Vec<String>,
    is_yes_or_no: bool,
    list: Selection,
    reply: Reply<usize>,
}

impl Question {
    /// Replies with the index of the answer chosen.
    pub(crate) fn choose(title: &str, text: &str, answers: &[&str], reply: Reply<usize>) -> Self {
        Self {
            title: title.to_owned(),
            text: text.to_owned(),
            answers: answers.iter().map(|&answer| answer.to_owned()).collect(),
            is_yes_or_no: false,
            list: Selection::default(),
            reply,
        }
    }

    /// Replies only to a yes. It opens on `no`, so that a stray Enter does no harm.
    pub(crate) fn confirm(title: &str, text: &str, [no, yes]: [&str; 2], reply: Reply<()>) -> Self {
        let on_yes = Reply(Box::new(move |answer: usize| {
            if answer == 1 {
                reply.send(());
            }
        }));
        Self {
            is_yes_or_no: true,
            ..Self::choose(title, text, &[no, yes], on_yes)
        }
    }

    fn answer(&self, index: usize) -> Flow {
        self.reply.send(index);
        Flow::Close
    }
}

impl Screen for Question {
    type Action = Action;
    type Message = Infallible;

    fn title(&self) -> String {
        self.title.clone()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        &KEYS
    }

    fn offers(&self, action: Action) -> bool {
        self.is_yes_or_no || !matches!(action, Action::Yes | Action::No)
    }

    fn update(&mut self, event: Event<Action, Infallible>, _: &mut Context<Infallible>) -> Flow {
        match event {
            Event::Action(Action::Select(by)) => self.list.step(by, self.answers.len()),
            Event::Action(Action::Choose) => return self.answer(self.list.selected),
            Event::Action(Action::No) => return self.answer(0),
            Event::Action(Action::Yes) => return self.answer(1),
            Event::Mouse(mouse) => {
                if let Some(index) = self.list.clicked(mouse, self.answers.len()) {
                    return self.answer(index);
                }
            }
            _ => {}
        }
        Flow::Stay
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let mut text = wrap(self.text.as_str(), WIDTH.min(area.width - 6));
        if !self.text.is_empty() {
            text.push(Line::default());
        }
        let count = self.answers.len();
        let dialog = Dialog::new(
            &self.title,
            Size::new(WIDTH, (text.len() + count) as u16),
            theme,
        );
        let inside = dialog.inner(area);
        dialog.render(area, buf);
        let rows = [Constraint::Fill(1), Constraint::Length(count as u16)];
        let [words, answers] = Layout::vertical(rows).areas(inside);
        Text::from(text).render(words, buf);
        ScrollList::new(count, theme, |index| self.answers[index].as_str().into()).render(
            answers,
            buf,
            &mut self.list,
        );
    }

    fn min_size(&self) -> Size {
        Size::new(30, 8)
    }

    fn chrome(&self) -> Chrome {
        Chrome::Dialog
    }
}

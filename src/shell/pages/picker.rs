//! A page for choosing one of many things, with a search and a preview.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{StatefulWidget, Widget};

use crate::shell::widgets::{
    ListMove, Prose, ScrollList, Selection, TextField, TextFieldState, list_keys, panel,
};
use crate::shell::{
    Context, Event, Flow, KeyTable, Preview, Reply, Screen, Session, bind, centered,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Move(ListMove),
    Choose,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = list_keys!("picker", Action::Move, [
    bind(Action::Choose, "choose", "enter", "Take the selected one").footer("choose"),
]).typing();

/// One thing to choose. The search looks at all three texts.
#[derive(Debug, Clone)]
pub(crate) struct Item {
    pub(crate) name: String,
    /// A word or two beside the name.
    pub(crate) tag: String,
    /// Up to four lines under the preview.
    pub(crate) about: String,
}

type TypedItem = Box<dyn Fn(&str) -> Option<Item>>;
type Previewer = Box<dyn Fn(usize) -> Box<dyn Preview>>;

pub(crate) struct Picker {
    title: String,
    items: Vec<Item>,
    search: TextFieldState,
    /// The items that the search finds, those found by name first.
    found: Vec<usize>,
    list: Selection,
    previewer: Previewer,
    preview: Option<(usize, Box<dyn Preview>)>,
    next_step: Option<Instant>,
    reply: Reply<usize>,
    typed: Option<(usize, TypedItem)>,
}

impl Picker {
    /// Replies with the index of the item chosen.
    pub(crate) fn new(
        title: &str,
        items: Vec<Item>,
        preview: impl Fn(usize) -> Box<dyn Preview> + 'static,
        reply: Reply<usize>,
    ) -> Self {
        Self {
            title: title.to_owned(),
            found: (0..items.len()).collect(),
            items,
            search: TextFieldState::default(),
            list: Selection::default(),
            previewer: Box::new(preview),
            preview: None,
            next_step: None,
            reply,
            typed: None,
        }
    }

    pub(crate) fn starting_at(mut self, index: usize) -> Self {
        self.list.selected = index;
        self
    }

    /// Offers what `item` makes of the search text as one more item, at the top.
    pub(crate) fn typed(mut self, item: impl Fn(&str) -> Option<Item> + 'static) -> Self {
        self.typed = Some((self.items.len(), Box::new(item)));
        self
    }

    fn selected(&self) -> Option<usize> {
        self.found.get(self.list.selected).copied()
    }

    fn search_again(&mut self) {
        if let Some((index, _)) = self.typed {
            self.items.truncate(index);
            self.preview.take_if(|(shown, _)| *shown == index);
        }
        let search = self.search.value().to_lowercase();
        let has_words = |text: &str| {
            let text = text.to_lowercase();
            search.split_whitespace().all(|word| text.contains(word))
        };
        let items = &self.items;
        self.found = (0..items.len())
            .filter(|&index| {
                let Item { name, tag, about } = &items[index];
                has_words(&format!("{name} {tag} {about}"))
            })
            .collect();
        self.found.sort_by_key(|&index| {
            let name = &items[index].name;
            (!name.eq_ignore_ascii_case(search.trim()), !has_words(name))
        });
        if let Some((index, item)) = &self.typed
            && let Some(item) = item(self.search.value())
        {
            self.items.push(item);
            self.found.insert(0, *index);
        }
        self.list.selected = 0;
    }

    fn choose(&self) -> Flow {
        let Some(index) = self.selected() else {
            return Flow::Stay;
        };
        self.reply.send(index);
        Flow::Close
    }
}

impl Screen for Picker {
    type Action = Action;
    type Message = Infallible;

    fn title(&self) -> String {
        self.title.clone()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        &KEYS
    }

    fn update(&mut self, event: Event<Action, Infallible>, cx: &mut Context<Infallible>) -> Flow {
        let searched = self.search.value().to_owned();
        match event {
            Event::Action(Action::Move(step)) => self.list.handle_move(step, self.found.len()),
            Event::Action(Action::Choose) => return self.choose(),
            Event::Mouse(mouse) if self.list.follow_mouse(mouse, self.found.len()) => {
                return self.choose();
            }
            Event::Typed(key) => self.search.handle_key(key),
            Event::Paste(text) => self.search.paste(&text),
            Event::Tick => {
                let pause = self
                    .preview
                    .as_mut()
                    .and_then(|(_, preview)| preview.step());
                self.next_step = pause.map(|pause| cx.now + pause);
            }
            _ => {}
        }
        if self.search.value() != searched {
            self.search_again();
        }
        if self.preview.as_ref().map(|(index, _)| *index) != self.selected() {
            self.preview = self
                .selected()
                .map(|index| (index, (self.previewer)(index)));
            // Shows the first frame for a moment before it moves.
            self.next_step = (!cx.theme.less_motion).then(|| cx.now + Duration::from_millis(500));
        }
        Flow::Stay
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let area = centered(area, 160, 48).inner(Margin::new(1, 1));
        let list_width = (area.width * 9 / 20).min(44);
        let [left, right] =
            Layout::horizontal([Constraint::Length(list_width), Constraint::Fill(1)])
                .spacing(2)
                .areas(area);
        let [search, list] =
            Layout::vertical([Constraint::Length(2), Constraint::Fill(1)]).areas(left);
        let [picture, about] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(5)]).areas(right);

        TextField::new("type to search", theme).render(search, buf, &mut self.search);
        ScrollList::new(self.found.len(), theme, |row| {
            let item = &self.items[self.found[row]];
            let used = Line::raw(&item.name).width() + Line::raw(&item.tag).width();
            let gap = usize::from(list.width).saturating_sub(used + 4).max(1);
            Line::from(vec![
                item.name.as_str().into(),
                " ".repeat(gap).into(),
                item.tag.as_str().fg(theme.muted),
            ])
        })
        .render(list, buf, &mut self.list);
        let Some((index, preview)) = &mut self.preview else {
            return "  Nothing matches".fg(theme.muted).render(list, buf);
        };
        let item = &self.items[*index];
        let block = panel(&item.name, theme);
        let inside = block.inner(picture);
        block.render(picture, buf);
        preview.render(inside, buf, theme);
        Prose::new(item.about.as_str()).render(about.inner(Margin::new(1, 0)), buf);
    }

    fn deadline(&self) -> Option<Instant> {
        self.next_step
    }

    fn cursor(&self) -> Option<Position> {
        self.search.cursor
    }

    fn min_size(&self) -> Size {
        Size::new(60, 17)
    }
}

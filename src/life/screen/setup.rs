//! The set-up page.

use std::path::Path;
use std::sync::Arc;

use rand::Rng as _;
use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::live::{Live, board_area};
use super::plan::{self, Plan};
use super::preview::{Demo, Subject};
use super::view::Zoom;
use super::{GAME, pickers};
use crate::console::Source;
use crate::life::library::Entry;
use crate::life::rule::NAMED_RULES;
use crate::life::{Pattern, Rule, Size, Torus, start};
use crate::rng::seeded;
use crate::shell::pages::{Setup, SetupPage, open_file};
use crate::shell::widgets::Field;
use crate::shell::{Canvas, Context, Flow, Game, Page, Preview, Session, centered};

const STARTS: [(&str, Start); 3] = [
    ("random soup", Start::Soup),
    ("a pattern", Start::Pattern),
    ("an empty board", Start::Empty),
];
const DENSITIES: [u8; 7] = [5, 10, 20, 35, 50, 65, 80];
const USUAL_DENSITY: usize = 3;
const TORI: [(&str, Extent); 7] = [
    ("fill the terminal", Extent::Filling(Zoom::HALF_BLOCKS)),
    ("23×23", Extent::Square(23)),
    ("fill, large cells", Extent::Filling(Zoom::BLOCKS)),
    ("fill, fine dots", Extent::Filling(Zoom::BRAILLE)),
    ("256×256", Extent::Square(256)),
    ("1024×1024", Extent::Square(1024)),
    ("4096×4096", Extent::Square(4096)),
];
const FIRST_PATTERN: &str = "gosper-glider-gun";
/// A pattern or a torus with a longer side would take too long to preview as it is.
const LONGEST_PREVIEWED: usize = 1500;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Start {
    Soup,
    Pattern,
    Empty,
}

#[derive(Debug, Clone, Copy)]
enum Extent {
    Filling(Zoom),
    Square(usize),
}

pub(super) enum Message {
    Chose(Entry),
    Opened(String, Pattern),
}

/// Each choice is an index of its options.
pub(super) struct Choices {
    start: usize,
    density: usize,
    torus: usize,
    rule: usize,
    name: String,
    pattern: Arc<Pattern>,
    /// Dropped whenever a choice changes.
    demo: Option<Demo>,
}

pub(super) fn open(session: &mut Session) -> Page {
    let mut choices = Choices {
        start: 0,
        density: USUAL_DENSITY,
        torus: 0,
        rule: 0,
        name: String::new(),
        pattern: Arc::default(),
        demo: None,
    };
    if let Some(entry) = Entry::named(FIRST_PATTERN) {
        choices.take_entry(entry);
    }
    Page::new(SetupPage::new(choices, session))
}

impl Choices {
    fn begins_with(&self) -> Start {
        STARTS[self.start].1
    }

    fn take_entry(&mut self, entry: Entry) {
        entry.name().clone_into(&mut self.name);
        self.pattern = Arc::new(entry.pattern().unwrap_or_default());
    }

    fn percent(&self) -> f64 {
        match self.begins_with() {
            Start::Empty => 0.0,
            _ => f64::from(DENSITIES[self.density]),
        }
    }

    /// A pattern keeps its own rule.
    fn chosen_rule(&self) -> Rule {
        match self.begins_with() {
            Start::Pattern => self.pattern.rule().unwrap_or_default(),
            _ => NAMED_RULES[self.rule].1,
        }
    }

    /// `None` leaves the size to the pattern.
    fn size(&self, area: Rect) -> Option<Size> {
        match TORI[self.torus].1 {
            _ if self.torus == 0 && self.begins_with() == Start::Pattern => None,
            Extent::Filling(zoom) => Some(plan::filling(area, zoom)),
            Extent::Square(side) => Some(Size::nearest(side, side)),
        }
    }

    /// The demo, or why there is none.
    fn new_demo(&self, area: Rect) -> Result<Demo, String> {
        let (width, height) = self.pattern.extent();
        let size = self
            .size(area)
            .map(|size| Size::nearest(size.width().min(300), size.height().min(300)));
        let (subject, size) = match self.begins_with() {
            Start::Pattern if width.max(height) > LONGEST_PREVIEWED => {
                return Err(format!("{width}×{height} cells"));
            }
            Start::Pattern => {
                let has_room = |size: &Size| Torus::check_room(width, height, *size).is_ok();
                (
                    Subject::Pattern(Arc::clone(&self.pattern)),
                    size.filter(has_room),
                )
            }
            _ => (Subject::Soup(self.percent()), size),
        };
        Ok(Demo::new(subject, self.chosen_rule(), seeded(1)).on(size))
    }
}

impl Setup for Choices {
    type Message = Message;

    fn game(&self) -> &'static Game {
        &GAME
    }

    fn fields(&self) -> Vec<Field> {
        let start = Field::choice(
            "start",
            "Start with",
            STARTS.map(|(name, _)| name),
            self.start,
        )
        .hint("Whatever you start with, you can draw on it and add patterns from the library.");
        let mut tori = TORI.map(|(name, _)| name);
        if self.begins_with() == Start::Pattern {
            tori[0] = "best for it";
        }
        let torus = Field::choice("torus", "Torus", tori, self.torus).hint(
            "The board's opposite edges are joined. Any size up to 32768×32768 can be set later.",
        );
        let (_, named) = NAMED_RULES[self.rule];
        let rule = Field::choice("rule", "Rule", NAMED_RULES.map(|(name, _)| name), self.rule)
            .hint(format!("{named}. {}", pickers::rule_in_words(named)));
        match self.begins_with() {
            Start::Soup => {
                let densities = DENSITIES.map(|percent| format!("{percent}%"));
                let density = Field::choice("density", "Alive", densities, self.density)
                    .hint("How many of the cells live at first.");
                vec![start, torus, density, rule]
            }
            Start::Pattern => {
                let library = Field::button("library", "Pattern").note(self.name.as_str());
                let library = library.hint("Enter opens the library of well-known patterns.");
                let file = Field::button("file", "Open a file…")
                    .hint("RLE, plaintext, Life 1.05, Life 1.06 or a batch board, gzipped or not.");
                vec![start, library, file, torus]
            }
            Start::Empty => vec![start, torus, rule],
        }
    }

    fn choose(&mut self, field: &str, option: usize) {
        self.demo = None;
        match field {
            "start" => self.start = option,
            "density" => self.density = option,
            "torus" => self.torus = option,
            _ => self.rule = option,
        }
    }

    fn preview(&mut self, canvas: &mut Canvas, area: Rect) {
        match self.demo.take().map_or_else(|| self.new_demo(area), Ok) {
            Ok(demo) => self.demo.insert(demo).draw(canvas, area),
            Err(words) => {
                let words = words.fg(canvas.theme.muted).into_centered_line();
                canvas.text(words, centered(area, area.width, 1));
            }
        }
    }

    fn start(&mut self, cx: &mut Context<Message>) -> Flow {
        let area = board_area(cx);
        let (size, rule) = (self.size(area), self.chosen_rule());
        let plan = match size.filter(|_| self.begins_with() != Start::Pattern) {
            Some(size) => Ok(Plan::soup(self.percent(), cx.rng.next_u64(), size, rule)),
            None => Plan::pattern(&self.name, Arc::clone(&self.pattern), size, None, area),
        };
        match plan {
            Ok(plan) => return Flow::open(Live::new(plan, cx)),
            Err(error) => cx.warn(format!("{}: {error}", self.name)),
        }
        Flow::Stay
    }

    fn press(&mut self, button: &str, cx: &mut Context<Message>) -> Flow {
        if button == "library" {
            return Flow::open(pickers::library(cx, Message::Chose));
        }
        let read = |path: &Path| {
            let source = Source::File(path.to_owned());
            Ok(Message::Opened(start::name(&source), start::read(&source)?))
        };
        open_file("Open a pattern", read, cx.reply(|message| message))
    }

    fn receive(&mut self, message: Message, _: &mut Context<Message>) -> Flow {
        self.demo = None;
        match message {
            Message::Chose(entry) => self.take_entry(entry),
            Message::Opened(name, pattern) => {
                (self.name, self.pattern) = (name, Arc::new(pattern));
            }
        }
        Flow::Stay
    }
}

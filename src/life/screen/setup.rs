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
const USUAL_DENSITY: u8 = 35;
/// For a pattern it means the size that suits the pattern.
const USUAL_TORUS: Extent = Extent::Filling(Zoom::HALF_BLOCKS);
const TORI: [(&str, Extent); 7] = [
    ("fill the terminal", USUAL_TORUS),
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
pub(super) enum Start {
    Soup,
    Pattern,
    Empty,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Filling(Zoom),
    Square(usize),
}

pub(super) enum Message {
    Chose(Entry),
    Opened(String, Pattern),
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    Start(Start),
    Density(u8),
    Torus(Extent),
    Rule(Rule),
}

#[derive(Clone, Copy)]
pub(super) enum Button {
    Library,
    File,
}

pub(super) struct Choices {
    start: Start,
    density: u8,
    torus: Extent,
    rule: Rule,
    name: String,
    pattern: Arc<Pattern>,
    /// Dropped whenever a choice changes.
    demo: Option<Demo>,
}

pub(super) fn open(session: &mut Session) -> Page {
    let mut choices = Choices {
        start: Start::Soup,
        density: USUAL_DENSITY,
        torus: USUAL_TORUS,
        rule: Rule::LIFE,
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
    fn take_entry(&mut self, entry: Entry) {
        entry.name().clone_into(&mut self.name);
        self.pattern = Arc::new(entry.pattern().unwrap_or_default());
    }

    fn percent(&self) -> f64 {
        match self.start {
            Start::Empty => 0.0,
            _ => f64::from(self.density),
        }
    }

    /// A pattern keeps its own rule.
    fn chosen_rule(&self) -> Rule {
        match self.start {
            Start::Pattern => self.pattern.rule().unwrap_or_default(),
            _ => self.rule,
        }
    }

    /// `None` leaves the size to the pattern.
    fn size(&self, area: Rect) -> Option<Size> {
        match self.torus {
            USUAL_TORUS if self.start == Start::Pattern => None,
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
        let (subject, size) = match self.start {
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
    type Change = Change;
    type Button = Button;

    fn game(&self) -> &'static Game {
        &GAME
    }

    fn fields(&self) -> Vec<Field<Change, Button>> {
        let start = Field::choice("start", "Start with", STARTS, &self.start, Change::Start)
            .hint("Whatever you start with, you can draw on it and add patterns from the library.");
        let mut tori = TORI;
        if self.start == Start::Pattern {
            tori[0].0 = "best for it";
        }
        let torus = Field::choice("torus", "Torus", tori, &self.torus, Change::Torus).hint(
            "The board's opposite edges are joined. Any size up to 32768×32768 can be set later.",
        );
        let named = self.rule;
        let rule = Field::choice("rule", "Rule", NAMED_RULES, &named, Change::Rule)
            .hint(format!("{named}. {}", pickers::rule_in_words(named)));
        match self.start {
            Start::Soup => {
                let densities = DENSITIES.map(|percent| (format!("{percent}%"), percent));
                let density = Field::choice(
                    "density",
                    "Alive",
                    densities,
                    &self.density,
                    Change::Density,
                )
                .hint("How many of the cells live at first.");
                vec![start, torus, density, rule]
            }
            Start::Pattern => {
                let library = Field::button("Pattern", Button::Library).note(self.name.as_str());
                let library = library.hint("Enter opens the library of well-known patterns.");
                let file = Field::button("Open a file…", Button::File)
                    .hint("RLE, plaintext, Life 1.05, Life 1.06 or a batch board, gzipped or not.");
                vec![start, library, file, torus]
            }
            Start::Empty => vec![start, torus, rule],
        }
    }

    fn choose(&mut self, change: Change) {
        self.demo = None;
        match change {
            Change::Start(start) => self.start = start,
            Change::Density(percent) => self.density = percent,
            Change::Torus(extent) => self.torus = extent,
            Change::Rule(rule) => self.rule = rule,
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
        let plan = match size.filter(|_| self.start != Start::Pattern) {
            Some(size) => Ok(Plan::soup(self.percent(), cx.rng.next_u64(), size, rule)),
            None => Plan::pattern(&self.name, Arc::clone(&self.pattern), size, None, area),
        };
        match plan {
            Ok(plan) => return Flow::open(Live::new(plan, cx)),
            Err(error) => cx.warn(format!("{}: {error}", self.name)),
        }
        Flow::Stay
    }

    fn press(&mut self, button: Button, cx: &mut Context<Message>) -> Flow {
        let read = |path: &Path| {
            let source = Source::File(path.to_owned());
            Ok(Message::Opened(start::name(&source), start::read(&source)?))
        };
        match button {
            Button::Library => Flow::open(pickers::library(cx, Message::Chose)),
            Button::File => open_file("Open a pattern", read, cx.reply(|message| message)),
        }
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

//! The set-up page.

use std::path::Path;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde::{Deserialize, Serialize};

use super::preview::{Demo, Subject};
use super::start::{self, Seed, Start};
use super::viewer::{Viewer, board_window};
use super::{GAME, pickers};
use crate::console::Source;
use crate::life::catalog::LibraryPattern;
use crate::life::catalog::soups::{self, SoupRecipe};
use crate::life::formats::rule::NAMED_RULES;
use crate::life::picture::{Window, Zoom};
use crate::life::rules::{Rule, Symmetry, Topology};
use crate::life::{Pattern, Size, catalog};
use crate::rng::seeded;
use crate::shell::pages::{Setup, SetupPage, open_file};
use crate::shell::widgets::{Field, id_from_words};
use crate::shell::{Context, Flow, Game, Page, Preview, Remembered, Session};

const STARTS: [(&str, &str, StartKind); 3] = [
    ("random-soup", "random soup", StartKind::Soup),
    ("a-pattern", "a pattern", StartKind::Pattern),
    ("an-empty-board", "an empty board", StartKind::Empty),
];
const DENSITIES: [u8; 7] = [5, 10, 20, 35, 50, 65, 80];
const SUITED_ID: &str = "best-for-the-rule";
const SUITED: &str = "best for the rule";
/// Each with the side of its central square, and its symmetry.
#[rustfmt::skip]
const SHAPES: [(&str, &str, Option<Shape>); 7] = [
    (SUITED_ID, SUITED, None),
    ("everywhere", "everywhere", Some((None, Symmetry::None))),
    ("in-the-middle", "in the middle", Some((Some(20), Symmetry::None))),
    ("mirrored", "mirrored", Some((None, Symmetry::Mirror))),
    ("mirrored-twice", "mirrored twice", Some((None, Symmetry::TwoMirrors))),
    ("pinwheel", "pinwheel", Some((Some(40), Symmetry::QuarterTurn))),
    ("kaleidoscope", "kaleidoscope", Some((Some(40), Symmetry::Kaleidoscope))),
];
/// For a pattern it means the size that suits the pattern.
const USUAL_TORUS: Extent = Extent::Filling(Zoom::HALF_BLOCKS);
#[rustfmt::skip]
const TORI: [(&str, &str, Extent); 8] = [
    ("fill-the-terminal", "fill the terminal", USUAL_TORUS),
    ("23x23", "23×23", Extent::Square(23)),
    ("fill-large-cells", "fill, large cells", Extent::Filling(Zoom::BLOCKS)),
    ("fill-fine-dots", "fill, fine dots", Extent::Filling(Zoom::BRAILLE)),
    ("256x256", "256×256", Extent::Square(256)),
    ("1024x1024", "1024×1024", Extent::Square(1024)),
    ("4096x4096", "4096×4096", Extent::Square(4096)),
    ("infinite-plane", "infinite plane", Extent::Plane),
];
type Shape = (Option<usize>, Symmetry);

const FIRST_PATTERN: &str = "gosper-glider-gun";

/// The choices that a board last started with.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LastSetup {
    start: StartKind,
    /// As in `B3/S23`.
    rule: Option<String>,
    /// An id of [`TORI`].
    torus: Option<String>,
    /// In percent. `None` leaves it to the rule.
    density: Option<u8>,
    /// An id of [`SHAPES`].
    shape: Option<String>,
}

impl Remembered for LastSetup {
    const PATH: &[&str] = &["life-setup"];
}

fn value_of<T: Copy>(options: &[(&str, &str, T)], wanted: Option<&str>) -> Option<T> {
    let (.., value) = options.iter().find(|(id, ..)| Some(*id) == wanted)?;
    Some(*value)
}

fn id_of<T: PartialEq>(options: &[(&str, &str, T)], chosen: &T) -> Option<String> {
    let (id, ..) = options.iter().find(|(.., value)| value == chosen)?;
    Some((*id).to_owned())
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum StartKind {
    #[default]
    Soup,
    Pattern,
    Empty,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Filling(Zoom),
    Square(usize),
    Plane,
}

pub(super) enum Message {
    Chose(LibraryPattern),
    Opened(String, Arc<Pattern>),
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    Start(StartKind),
    Density(Option<u8>),
    Shape(Option<Shape>),
    Torus(Extent),
    Rule(Rule),
}

#[derive(Clone, Copy)]
pub(super) enum Button {
    Library,
    File,
}

pub(super) struct Choices {
    start: StartKind,
    density: Option<u8>,
    shape: Option<Shape>,
    torus: Extent,
    rule: Rule,
    name: String,
    pattern: Arc<Pattern>,
    /// Where the pattern is from, unless that is a file.
    entry: Option<LibraryPattern>,
    /// Dropped whenever a choice changes.
    demo: Option<Demo>,
}

pub(super) fn open(session: &mut Session) -> Page {
    let mut choices = Choices {
        start: StartKind::Soup,
        density: None,
        shape: None,
        torus: USUAL_TORUS,
        rule: Rule::LIFE,
        name: String::new(),
        pattern: Arc::default(),
        entry: None,
        demo: None,
    };
    if let Some(entry) = LibraryPattern::named(FIRST_PATTERN) {
        choices.take_entry(entry);
    }
    Page::new(SetupPage::new(choices, session))
}

impl Choices {
    fn take_entry(&mut self, entry: LibraryPattern) {
        entry.name().clone_into(&mut self.name);
        self.entry = Some(entry);
        self.pattern = Arc::new(entry.pattern().unwrap_or_default());
    }

    /// `None` leaves it all to the rule.
    fn recipe(&self) -> Option<SoupRecipe> {
        let percent = match (self.start, self.density, self.shape) {
            (StartKind::Empty, ..) => return Some(soups::everywhere(0.0)),
            (_, None, None) => return None,
            (_, density, _) => density.map_or(soups::recipe_for(self.rule).percent, f64::from),
        };
        let (side, symmetry) = self.shape.unwrap_or((None, Symmetry::None));
        Some(SoupRecipe {
            percent,
            side,
            symmetry,
        })
    }

    /// A pattern keeps its own rule.
    fn chosen_rule(&self) -> Rule {
        match self.start {
            StartKind::Pattern => self.pattern.rule().unwrap_or_default(),
            _ => self.rule,
        }
    }

    /// `None` leaves the board to the pattern.
    fn topology(&self, window: Window) -> Option<Topology> {
        match self.torus {
            USUAL_TORUS if self.start == StartKind::Pattern => None,
            Extent::Filling(zoom) => Some(Topology::Torus(start::filling(window, zoom))),
            Extent::Square(side) => Some(Topology::Torus(Size::nearest(side, side))),
            Extent::Plane => Some(Topology::Plane),
        }
    }

    fn new_demo(&self, window: Window) -> Demo {
        let (width, height) = self.pattern.extent();
        let size = self
            .topology(window)
            .and_then(Topology::size)
            .map(|size| Size::nearest(size.width().min(300), size.height().min(300)));
        let (subject, size) = if self.start == StartKind::Pattern {
            let has_room = |size: &Size| size.check_room(width, height).is_ok();
            (
                Subject::Pattern(Arc::clone(&self.pattern)),
                size.filter(has_room),
            )
        } else {
            let mut recipe = self.recipe().unwrap_or(soups::recipe_for(self.rule));
            recipe.side = recipe.side.or((self.torus == Extent::Plane).then_some(16));
            (Subject::Soup(recipe), size)
        };
        Demo::new(subject, self.chosen_rule(), seeded(1)).on(size)
    }
}

impl Setup for Choices {
    type Message = Message;
    type Change = Change;
    type Button = Button;
    type Stored = LastSetup;

    fn game(&self) -> &'static Game {
        &GAME
    }

    fn fields(&self) -> Vec<Field<Change, Button>> {
        let start = Field::choice("start", "Start with", STARTS, &self.start, Change::Start)
            .hint("Whatever you start with, you can draw on it and add patterns from the library.");
        let mut tori = TORI;
        if self.start == StartKind::Pattern {
            tori[0] = ("best-for-it", "best for it", USUAL_TORUS);
        }
        let torus = Field::choice("torus", "Board", tori, &self.torus, Change::Torus).hint(
            "A torus has its opposite edges joined, and the plane has none. Any size can be set later.",
        );
        let named = self.rule;
        let rules = NAMED_RULES.map(|(name, rule)| (id_from_words(name), name, rule));
        let rule = Field::choice("rule", "Rule", rules, &named, Change::Rule).hint(format!(
            "{named}. {}",
            soups::what_to_look_for(named).unwrap_or_default()
        ));
        match self.start {
            StartKind::Soup => {
                let densities = DENSITIES
                    .map(|percent| (percent.to_string(), format!("{percent}%"), Some(percent)));
                let suited = (SUITED_ID.to_owned(), SUITED.to_owned(), None);
                let densities = std::iter::once(suited).chain(densities);
                let shape = Field::choice("shape", "Shape", SHAPES, &self.shape, Change::Shape)
                    .hint("Where the cells are sown. A symmetric soup stays symmetric.");
                let density = Field::choice(
                    "density",
                    "Alive",
                    densities,
                    &self.density,
                    Change::Density,
                )
                .hint("How many of the cells live at first.");
                vec![start, rule, torus, density, shape]
            }
            StartKind::Pattern => {
                let library = Field::button("Pattern", Button::Library).note(self.name.as_str());
                let library = library.hint("Enter opens the library of well-known patterns.");
                let file = Field::button("Open a file…", Button::File)
                    .hint("RLE, macrocell, plaintext, Life 1.05 or 1.06, or a batch board, gzipped or not.");
                vec![start, library, file, torus]
            }
            StartKind::Empty => vec![start, rule, torus],
        }
    }

    fn restore(&mut self, last: LastSetup) {
        self.start = last.start;
        let rule = last.rule.and_then(|rule| rule.parse::<Rule>().ok());
        let is_offered = |rule: &Rule| NAMED_RULES.iter().any(|(_, named)| named == rule);
        self.rule = rule.filter(is_offered).unwrap_or(self.rule);
        self.torus = value_of(&TORI, last.torus.as_deref()).unwrap_or(self.torus);
        self.density = last.density.filter(|percent| DENSITIES.contains(percent));
        self.shape = value_of(&SHAPES, last.shape.as_deref()).flatten();
    }

    fn store(&self, last: &mut LastSetup) {
        *last = LastSetup {
            start: self.start,
            rule: Some(self.rule.to_string()),
            torus: id_of(&TORI, &self.torus),
            density: self.density,
            shape: id_of(&SHAPES, &self.shape),
        };
    }

    fn choose(&mut self, change: Change) {
        self.demo = None;
        match change {
            Change::Start(start) => self.start = start,
            Change::Density(percent) => self.density = percent,
            Change::Shape(shape) => self.shape = shape,
            Change::Torus(extent) => self.torus = extent,
            Change::Rule(rule) => self.rule = rule,
        }
    }

    fn render_preview(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let demo = self
            .demo
            .take()
            .unwrap_or_else(|| self.new_demo(Window::of_glyphs(area.as_size())));
        self.demo.insert(demo).render(area, buf, &session.theme);
    }

    fn start(&mut self, cx: &mut Context<Message>) -> Flow {
        let window = board_window(cx);
        let topology = self.topology(window);
        let rule = self.chosen_rule();
        let start = match (topology, self.entry) {
            (Some(topology), _) if self.start != StartKind::Pattern => {
                Start::soup(self.recipe(), Seed::long_lived(&mut cx.rng), topology, rule)
            }
            (_, Some(entry)) => Start::library(entry, topology, None, window),
            (_, None) => Start::pattern(&self.name, Arc::clone(&self.pattern), topology, None),
        };
        match start {
            Ok(start) => return Flow::open(Viewer::new(start, cx)),
            Err(error) => cx.warn(error.to_string()),
        }
        Flow::Stay
    }

    fn press(&mut self, button: Button, cx: &mut Context<Message>) -> Flow {
        let read = |path: &Path| {
            let source = Source::File(path.to_owned());
            let pattern = catalog::read(&source)?;
            pattern.own_rule().map_err(|error| source.blame(error))?;
            Ok(Message::Opened(catalog::name(&source), Arc::new(pattern)))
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
                self.name = name;
                self.pattern = pattern;
                self.entry = None;
            }
        }
        Flow::Stay
    }
}

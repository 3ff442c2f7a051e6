//! The column of text beside a board, and the words that the screens share.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::grid::Grid;
use super::sprites::{self, side_color, symbol_of};
use crate::gangsters::rules::{BoardLayout, Half, Outcome, Piece, Position, Side, Slide};
use crate::shell::widgets::{stressed, wrap};
use crate::shell::{Chrome, Theme, centered};
use crate::versus::BySide;

/// Enough for the largest board in its smallest cells, beside the narrowest panel.
pub(super) const MIN_SIZE: Size = Size::new(68, 18);
const MIN_WIDTH: u16 = 25;
const MAX_WIDTH: u16 = 38;
const GAP: u16 = 2;
/// A panel beside a small board is still this tall, where there is room.
const MIN_HEIGHT: u16 = 22;

/// Rows of text, added from the top and wrapped to a width.
pub(super) struct Panel<'a> {
    rows: Vec<PanelRow<'a>>,
    width: u16,
    theme: &'a Theme,
}

#[derive(Default)]
struct PanelRow<'a> {
    left: Line<'a>,
    right: Line<'a>,
}

/// A private-use character that stands for a star of the user's own, which must not stress words.
const LITERAL_STAR: &str = "\u{e000}";

/// The tallest boards go without the header, since that row lets their cells be a size larger.
pub(super) fn chrome(position: &Position) -> Chrome {
    if position.height() > 10 {
        Chrome::Bare
    } else {
        Chrome::Titled
    }
}

/// Shares `area` between a board and its panel, and centres the pair.
pub(super) fn split(area: Rect, layout: &BoardLayout, theme: &Theme) -> (Rect, Rect) {
    let width = area.width.saturating_sub(MIN_WIDTH + GAP);
    let grid = Grid::fit(layout, Rect { width, ..area }, theme);
    let board = grid.map_or(Size::new(width, area.height), Grid::size);
    let spare = area.width.saturating_sub(board.width + GAP + 1);
    let width = spare.clamp(MIN_WIDTH, MAX_WIDTH);
    let both = centered(
        area,
        board.width + GAP + width,
        board.height.max(MIN_HEIGHT),
    );
    let x = both.x + board.width + GAP;
    let beside = Rect { x, width, ..both };
    (Rect::new(both.x, both.y, board.width, both.height), beside)
}

impl Widget for Panel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        for (row, place) in self.rows.into_iter().zip(area.rows()) {
            row.left.render(place, buf);
            row.right.right_aligned().render(place, buf);
        }
    }
}

impl<'a> Panel<'a> {
    pub(super) fn new(width: u16, theme: &'a Theme) -> Self {
        Self {
            rows: Vec::new(),
            width,
            theme,
        }
    }

    /// What is left of `area` under the rows so far.
    pub(super) fn below(&self, area: Rect) -> Rect {
        let used = area.height.min(self.rows.len() as u16);
        Rect::new(area.x, area.y + used, area.width, area.height - used)
    }

    pub(super) fn gap(&mut self) {
        self.rows.push(PanelRow::default());
    }

    /// One row, cut if it is too long.
    pub(super) fn line(&mut self, line: impl Into<Line<'a>>) {
        self.rows.push(PanelRow {
            left: line.into(),
            right: Line::default(),
        });
    }

    pub(super) fn prose<'t>(&mut self, text: impl Into<Text<'t>>) {
        for line in wrap(text, self.width) {
            self.line(line);
        }
    }

    /// As [`Self::prose`], with the words between `*stars*` stressed.
    pub(super) fn say(&mut self, text: &str) {
        for paragraph in text.lines() {
            let mut line = stressed(paragraph, self.theme.accent);
            for span in &mut line.spans {
                span.content = span.content.replace(LITERAL_STAR, "*").into();
            }
            self.prose(line);
        }
    }

    /// As [`Self::say`], but takes at least this many rows, so that what is below stands still.
    pub(super) fn say_in(&mut self, rows: usize, text: &str) {
        let end = self.rows.len() + rows;
        self.say(text);
        while self.rows.len() < end {
            self.gap();
        }
    }

    /// Both names with their clocks and wins, green above red as on the board.
    pub(super) fn score(
        &mut self,
        names: &BySide<String>,
        wins: BySide<u32>,
        clocks: &BySide<Span<'a>>,
    ) {
        let theme = self.theme;
        for side in [Side::Green, Side::Red] {
            let name = format!(" {}", names[side]);
            let count = format!(" {} ", wins[side])
                .fg(side_color(theme, side))
                .bold();
            let name = Span::raw(" ") + symbol_of(theme, Piece::Car(side)) + name.bold();
            self.rows.push(PanelRow {
                left: name,
                right: clocks[side].clone() + count,
            });
        }
    }

    pub(super) fn banner(&mut self, text: &str, color: Color) {
        let text = format!(" {text}").fg(self.theme.background).bold();
        self.line(Line::from(text).bg(color));
    }

    /// Whose turn it is, and which half.
    pub(super) fn turn_to_move(&mut self, position: &Position, names: &BySide<String>) {
        let theme = self.theme;
        let mover = position.mover();
        let symbol = sprites::symbol(theme, Piece::Car(mover));
        let mut title = format!("{symbol} {} to move", names[mover]);
        if Span::raw(&title).width() >= self.width.into() {
            title = format!("{symbol} {}", names[mover]);
        }
        self.banner(&title, side_color(theme, mover));
        for (half, piece, step) in [
            (Half::Box, Piece::Box, "1. Slide the box "),
            (Half::Car, Piece::Car(mover), "2. Slide a car "),
        ] {
            self.line(match (half, position.half()) {
                (Half::Box, Half::Car) => format!(" ✓ {step}").fg(theme.muted).into(),
                (Half::Car, Half::Box) => format!("   {step}").fg(theme.muted).into(),
                _ => format!(" › {step}").bold() + symbol_of(theme, piece),
            });
        }
    }

    /// Who has won, and why.
    pub(super) fn ending(&mut self, outcome: Outcome, names: &BySide<String>) {
        self.verdict(outcome, names);
        self.prose(cause(outcome, names));
    }

    /// The first line of [`Self::ending`].
    pub(super) fn verdict(&mut self, outcome: Outcome, names: &BySide<String>) {
        let theme = self.theme;
        match outcome.winner() {
            Some(side) => self.banner(&format!("★ {} wins", names[side]), side_color(theme, side)),
            None => self.banner("A draw", theme.accent),
        }
    }
}

/// Someone's text, made safe to put in [`Panel::say`].
pub(super) fn literal(text: &str) -> String {
    text.replace('*', LITERAL_STAR)
}

/// What the sides are called where nobody is seated.
pub(super) fn color_names() -> BySide<String> {
    BySide(["Red", "Green"]).map(str::to_owned)
}

/// `1 turn`, `2 turns`.
pub(super) fn turns(count: impl Into<usize>) -> String {
    match count.into() {
        1 => "1 turn".to_owned(),
        count => format!("{count} turns"),
    }
}

/// Which way a slide goes on the screen.
pub(super) fn way(slide: Slide) -> &'static str {
    #[rustfmt::skip]
const WAYS: [&str; 8] = ["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"];
    slide
        .direction()
        .map_or("", |direction| WAYS[direction as usize])
}

pub(super) fn dimensions(layout: &BoardLayout) -> String {
    format!("{}×{}", layout.width(), layout.height())
}

fn cause(outcome: Outcome, names: &BySide<String>) -> String {
    match outcome {
        Outcome::Parked(side) => format!("The box is on the {side} parking row."),
        Outcome::BoxStuck(side) => {
            format!("The box is shut in, so {} cannot slide it.", names[side])
        }
        Outcome::CarsStuck(side) => format!(
            "{} slid the box, and then no {side} car could move.",
            names[side]
        ),
        Outcome::Resigned(side) => format!("{} resigned.", names[side]),
        Outcome::OutOfTime(side) => format!("{} ran out of time.", names[side]),
        Outcome::Agreed => "The players agreed to it.".to_owned(),
        Outcome::Repetition => "The same position occurred three times.".to_owned(),
        Outcome::TooLong => "The game reached its 500th turn.".to_owned(),
    }
}

//! The column of text beside a board, and the words that the screens share.

use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::StatefulWidget;

use super::grid::Grid;
use super::sprites::{self, side_color};
use crate::gangsters::rules::{BoardLayout, Game, Half, Outcome, Piece, Position, Side};
use crate::shell::widgets::{ScrollList, Selection, stressed};
use crate::shell::{Canvas, Chrome, Theme, centered};
use crate::versus::BySide;

/// Enough for the largest board in its smallest cells, beside the narrowest panel.
pub(super) const MIN_SIZE: Size = Size::new(68, 18);
const MIN_WIDTH: u16 = 25;
const MAX_WIDTH: u16 = 38;
const GAP: u16 = 2;
/// A panel beside a small board is still this tall, where there is room.
const MIN_HEIGHT: u16 = 22;

/// Text that is laid down from the top.
pub(super) struct Panel<'c, 'a> {
    pub(super) canvas: &'c mut Canvas<'a>,
    rest: Rect,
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
pub(super) fn split(canvas: &Canvas, area: Rect, layout: &BoardLayout) -> (Rect, Rect) {
    let width = area.width.saturating_sub(MIN_WIDTH + GAP);
    let grid = Grid::fit(layout, Rect { width, ..area }, canvas.theme);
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

impl<'c, 'a> Panel<'c, 'a> {
    pub(super) fn new(canvas: &'c mut Canvas<'a>, area: Rect) -> Self {
        Self { canvas, rest: area }
    }

    pub(super) fn take(&mut self, rows: u16) -> Rect {
        let height = rows.min(self.rest.height);
        let taken = Rect::new(self.rest.x, self.rest.y, self.rest.width, height);
        self.rest.y += height;
        self.rest.height -= height;
        taken
    }

    pub(super) fn gap(&mut self) {
        self.take(1);
    }

    /// One row, cut if it is too long.
    pub(super) fn line<'t>(&mut self, line: impl Into<Line<'t>>) {
        let row = self.take(1);
        self.canvas.render(line.into(), row);
    }

    pub(super) fn prose<'t>(&mut self, text: impl Into<Text<'t>>) {
        let rows = self.canvas.prose(text, self.rest);
        self.take(rows);
    }

    /// As [`Self::prose`], with the words between `*stars*` stressed.
    pub(super) fn say(&mut self, text: &str) {
        for paragraph in text.lines() {
            let mut line = stressed(paragraph, self.canvas.theme.accent);
            for span in &mut line.spans {
                span.content = span.content.replace(LITERAL_STAR, "*").into();
            }
            self.prose(line);
        }
    }

    /// As [`Self::say`], but takes at least this many rows, so that what is below stands still.
    pub(super) fn say_in(&mut self, rows: u16, text: &str) {
        let end = self.rest.y + rows;
        self.say(text);
        self.take(end.saturating_sub(self.rest.y));
    }

    /// Both names with their wins, green above red as on the board.
    pub(super) fn score(&mut self, names: &BySide<String>, wins: BySide<u32>) {
        let theme = self.canvas.theme;
        for side in [Side::Green, Side::Red] {
            let row = self.take(1);
            let name = format!(" {}", names[side]);
            let count = format!(" {} ", wins[side])
                .fg(side_color(theme, side))
                .bold();
            let name = Span::raw(" ") + symbol_of(theme, Piece::Car(side)) + name.bold();
            self.canvas.render(name, row);
            self.canvas.render(count.into_right_aligned_line(), row);
        }
    }

    pub(super) fn banner(&mut self, text: &str, color: Color) {
        let row = self.take(1);
        self.canvas.fill(row, color);
        let text = format!(" {text}").fg(self.canvas.theme.background).bold();
        self.canvas.render(text, row);
    }

    /// Whose turn it is, and which half.
    pub(super) fn turn_to_move(&mut self, position: &Position, names: &BySide<String>) {
        let theme = self.canvas.theme;
        let mover = position.mover();
        let symbol = sprites::symbol(theme, Piece::Car(mover));
        let mut title = format!("{symbol} {} to move", names[mover]);
        if Span::raw(&title).width() >= self.rest.width.into() {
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
        let theme = self.canvas.theme;
        match outcome.winner() {
            Some(side) => self.banner(&format!("★ {} wins", names[side]), side_color(theme, side)),
            None => self.banner("A draw", theme.accent),
        }
    }

    /// Fills the rest with the turns, each followed by its `remark`.
    pub(super) fn turn_list(
        &mut self,
        list: &mut Selection,
        game: &Game,
        remark: impl Fn(usize) -> Span<'static>,
    ) {
        let theme = self.canvas.theme;
        let rule = "─".repeat(usize::from(self.rest.width).saturating_sub(6));
        self.line("Turns ".fg(theme.muted) + rule.fg(theme.line));
        let turns = game.turns();
        let digits = turns.len().to_string().len();
        let rows = ScrollList::new(turns.len(), theme, |index| {
            Line::from(vec![
                format!("{:>digits$} ", index + 1).fg(theme.muted),
                symbol_of(theme, Piece::Car(game.mover_of(index))),
                format!(" {}", turns[index]).into(),
                remark(index),
            ])
        });
        rows.render(self.rest, self.canvas.buffer, list);
    }
}

pub(super) fn symbol_of(theme: &Theme, piece: Piece) -> Span<'static> {
    sprites::symbol(theme, piece).fg(sprites::color(theme, piece))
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
        Outcome::Agreed => "The players agreed to it.".to_owned(),
        Outcome::Repetition => "The same position occurred three times.".to_owned(),
        Outcome::TooLong => "The game reached its 500th turn.".to_owned(),
    }
}

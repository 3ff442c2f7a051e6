//! Double buffering: writes what differs from the last frame, in one write.
//!
//! This stands in for ratatui's `Terminal`, whose backend spells the 16 basic colours in a way
//! that 16-colour terminals do not know, and whose destructor aborts once the terminal is gone.

use std::io::{self, Write};

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use crate::console::{RawStdout, raw_stdout};

const ATTRIBUTES: [(Modifier, u8); 6] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
    (Modifier::CROSSED_OUT, 9),
];

pub(super) struct Painter {
    terminal: RawStdout,
    /// What the terminal shows; empty when that is not known.
    shown: Buffer,
    shown_cursor: Option<Position>,
    next: Buffer,
    bytes: Vec<u8>,
}

impl Painter {
    pub(super) fn new() -> io::Result<Self> {
        Ok(Self {
            terminal: raw_stdout()?,
            shown: Buffer::default(),
            shown_cursor: None,
            next: Buffer::default(),
            bytes: Vec::new(),
        })
    }

    pub(super) fn invalidate(&mut self) {
        self.shown = Buffer::default();
    }

    pub(super) fn is_stale(&self) -> bool {
        self.shown.area.is_empty()
    }

    pub(super) fn copy(&mut self, text: &str) -> io::Result<()> {
        self.bytes.clear();
        // Only an old Windows console refuses, and it has no such thing.
        let _ = queue!(self.bytes, CopyToClipboard::to_clipboard_from(text));
        self.send()
    }

    fn send(&mut self) -> io::Result<()> {
        // Another thread has crashed, and has given the terminal back.
        if !super::raw_mode::is_active() {
            return Ok(());
        }
        self.terminal.write_all(&self.bytes)?;
        self.terminal.flush()
    }

    pub(super) fn paint(
        &mut self,
        size: Size,
        draw: impl FnOnce(&mut Buffer) -> Option<Position>,
    ) -> io::Result<()> {
        let area = Rect::from((Position::ORIGIN, size));
        self.next.resize(area);
        let cursor = draw(&mut self.next);

        self.bytes.clear();
        queue!(self.bytes, BeginSynchronizedUpdate)?;
        let empty_length = self.bytes.len();
        let is_fresh = self.shown.area != area;
        if is_fresh {
            self.shown = Buffer::empty(area);
            queue!(self.bytes, Clear(ClearType::All))?;
        }
        write_changes(&mut self.bytes, &self.shown, &self.next)?;
        if self.bytes.len() == empty_length && cursor == self.shown_cursor {
            return Ok(());
        }
        match cursor {
            Some(Position { x, y }) => queue!(self.bytes, MoveTo(x, y), Show)?,
            None if is_fresh || self.shown_cursor.is_some() => queue!(self.bytes, Hide)?,
            None => {}
        }
        queue!(self.bytes, EndSynchronizedUpdate)?;
        self.shown_cursor = cursor;
        std::mem::swap(&mut self.shown, &mut self.next);
        self.send()
    }
}

/// Begins and ends with the terminal's own colours.
fn write_changes(bytes: &mut Vec<u8>, shown: &Buffer, next: &Buffer) -> io::Result<()> {
    let mut pen = Cell::EMPTY;
    let mut place: Option<(u16, u16)> = None;
    for (x, y, cell) in shown.diff(next) {
        if place != Some((x, y)) {
            queue!(bytes, MoveTo(x, y))?;
        }
        change_pen(bytes, &mut pen, cell)?;
        bytes.extend_from_slice(cell.symbol().as_bytes());
        // Terminals disagree on how wide the wide glyphs are.
        place = (cell.symbol().width() == 1).then_some((x + 1, y));
    }
    change_pen(bytes, &mut pen, &Cell::EMPTY)
}

fn change_pen(bytes: &mut Vec<u8>, pen: &mut Cell, cell: &Cell) -> io::Result<()> {
    if (pen.fg, pen.bg, pen.modifier) == (cell.fg, cell.bg, cell.modifier) {
        return Ok(());
    }
    bytes.extend_from_slice(b"\x1b[");
    if pen.modifier != cell.modifier {
        *pen = Cell::EMPTY;
        bytes.extend_from_slice(b"0;");
        for (_, code) in ATTRIBUTES
            .iter()
            .filter(|(flag, _)| cell.modifier.contains(*flag))
        {
            write!(bytes, "{code};")?;
        }
    }
    if pen.fg != cell.fg {
        write_color(bytes, 30, cell.fg)?;
    }
    if pen.bg != cell.bg {
        write_color(bytes, 40, cell.bg)?;
    }
    bytes.pop();
    bytes.push(b'm');
    pen.fg = cell.fg;
    pen.bg = cell.bg;
    pen.modifier = cell.modifier;
    Ok(())
}

/// `base` is 30 for the foreground and 40 for the background.
fn write_color(bytes: &mut Vec<u8>, base: u8, color: Color) -> io::Result<()> {
    let offset: u8 = match color {
        Color::Rgb(red, green, blue) => {
            return write!(bytes, "{};2;{red};{green};{blue};", base + 8);
        }
        Color::Indexed(index) => return write!(bytes, "{};5;{index};", base + 8),
        Color::Black => 0,
        Color::Red => 1,
        Color::Green => 2,
        Color::Yellow => 3,
        Color::Blue => 4,
        Color::Magenta => 5,
        Color::Cyan => 6,
        Color::Gray => 7,
        Color::Reset => 9,
        Color::DarkGray => 60,
        Color::LightRed => 61,
        Color::LightGreen => 62,
        Color::LightYellow => 63,
        Color::LightBlue => 64,
        Color::LightMagenta => 65,
        Color::LightCyan => 66,
        Color::White => 67,
    };
    write!(bytes, "{};", base + offset)
}

//! Ratatui's `Backend`, in place of the one for crossterm.
//!
//! It spells the 16 basic colours as 16-colour terminals know them, and sends a frame in one write,
//! or nothing if nothing has changed. Only `flush` can fail, since ratatui's `Terminal` shows the
//! cursor as it is dropped, and aborts if that fails on a terminal that is gone.

use std::io::{self, Write};
use std::time::Instant;

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::queue;
use crossterm::terminal::{self, BeginSynchronizedUpdate, Clear, EndSynchronizedUpdate};
use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::graphics::{Answer, PLACEHOLDER, Pictures};
use crate::console::{RawStdout, raw_stdout};

const ATTRIBUTES: [(Modifier, u8); 6] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
    (Modifier::CROSSED_OUT, 9),
];

pub(super) struct AnsiBackend {
    terminal: RawStdout,
    size: Size,
    /// The frame so far.
    bytes: Vec<u8>,
    cursor: Position,
    is_cursor_visible: bool,
    /// Where the terminal shows the cursor, if it does.
    shown_cursor: Option<Position>,
    pub(super) pictures: Pictures,
}

impl AnsiBackend {
    pub(super) fn new(size: Size) -> io::Result<Self> {
        Ok(Self {
            terminal: raw_stdout()?,
            size,
            bytes: Vec::new(),
            cursor: Position::ORIGIN,
            is_cursor_visible: false,
            shown_cursor: None,
            pictures: Pictures::default(),
        })
    }

    pub(super) fn set_size(&mut self, size: Size) {
        self.size = size;
        // Windows does not tell the size in pixels.
        let window = self.window_size().ok();
        self.pictures.set_window(window);
    }

    pub(super) fn copy(&mut self, text: &str) -> io::Result<()> {
        let mut bytes: Vec<u8> = Vec::new();
        // Only an old Windows console refuses, and it has no such thing.
        let _ = queue!(bytes, CopyToClipboard::to_clipboard_from(text));
        self.send(&bytes)
    }

    /// Sends the picture that was held back, if this is the answer that it waited for.
    pub(super) fn take_answer(&mut self, answer: Answer) -> io::Result<()> {
        self.pictures.take_answer(answer, Instant::now());
        if self.bytes.is_empty() {
            self.flush()?;
        }
        Ok(())
    }

    pub(super) fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        // Another thread has crashed, and has given the terminal back.
        if !super::ownership::is_ours() {
            return Ok(());
        }
        self.terminal.write_all(bytes)?;
        self.terminal.flush()
    }
}

impl Backend for AnsiBackend {
    type Error = io::Error;

    /// Begins and ends with the terminal's own colours.
    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, content: I) -> io::Result<()> {
        let mut pen = Cell::EMPTY;
        let mut place: Option<(u16, u16)> = None;
        for (x, y, cell) in content {
            if place != Some((x, y)) {
                queue!(self.bytes, MoveTo(x, y))?;
            }
            change_pen(&mut self.bytes, &mut pen, cell)?;
            let symbol = match cell.symbol() {
                PLACEHOLDER => " ",
                symbol => symbol,
            };
            self.bytes.extend_from_slice(symbol.as_bytes());
            // Terminals disagree on how wide the wide glyphs are.
            place = (symbol.width() == 1).then_some((x + 1, y));
        }
        change_pen(&mut self.bytes, &mut pen, &Cell::EMPTY)
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        self.is_cursor_visible = false;
        Ok(())
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        self.is_cursor_visible = true;
        Ok(())
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        Ok(self.cursor)
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        self.cursor = position.into();
        Ok(())
    }

    fn clear(&mut self) -> io::Result<()> {
        self.bytes.clear();
        self.shown_cursor = None;
        self.pictures.forget(&mut self.bytes);
        queue!(self.bytes, Clear(terminal::ClearType::All), Hide)
    }

    /// A full-screen terminal is only ever cleared whole.
    fn clear_region(&mut self, clear_type: ClearType) -> io::Result<()> {
        match clear_type {
            ClearType::All => self.clear(),
            _ => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    fn size(&self) -> io::Result<Size> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        let window = terminal::window_size()?;
        Ok(WindowSize {
            columns_rows: self.size,
            pixels: Size::new(window.width, window.height),
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        let began = Instant::now();
        let mut frame: Vec<u8> = Vec::new();
        queue!(frame, BeginSynchronizedUpdate)?;
        let empty_length = frame.len();
        frame.append(&mut self.bytes);
        let has_picture = self.pictures.write(&mut frame, began)?;
        let cursor = self.is_cursor_visible.then_some(self.cursor);
        if frame.len() == empty_length && cursor == self.shown_cursor {
            return Ok(());
        }
        match cursor {
            Some(Position { x, y }) => queue!(frame, MoveTo(x, y), Show)?,
            None if self.shown_cursor.is_some() => queue!(frame, Hide)?,
            None => {}
        }
        self.shown_cursor = cursor;
        queue!(frame, EndSynchronizedUpdate)?;
        if has_picture {
            self.pictures.ask_receipt(&mut frame, began);
        }
        self.send(&frame)?;
        if has_picture {
            self.pictures.note_written(began.elapsed());
        }
        Ok(())
    }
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

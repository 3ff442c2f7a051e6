//! Keeps the terminal's picture in step with the frames.

use std::io;
use std::time::{Duration, Instant};

use ratatui::backend::WindowSize;
use ratatui::layout::Size;

use super::pacing::{Pacing, Resolution};
use super::query::{Capabilities, Protocol, QUERIES, STATUS_QUERY};
use super::{Answer, Graphics, GraphicsMode, Placement, kitty, sixel};

/// A VT340's, for a terminal that does not tell its own.
const USUAL_CHARACTER: Size = Size::new(10, 20);

/// A larger character is a mistake.
const MAX_CHARACTER_SIDE: u16 = 200;
/// A window with more pixels than this gets pictures that the terminal enlarges.
const MAX_PIXELS: f64 = 6e6;

#[derive(Debug, Default)]
pub(in crate::terminal) struct Pictures {
    mode: GraphicsMode,
    asked_at: Option<Instant>,
    capabilities: Capabilities,
    window: Option<WindowSize>,
    pacing: Pacing,
    /// The picture of the last frame, which may have been held back.
    wanted: Option<Placement>,
    shown: Option<Placement>,
}

impl Pictures {
    /// Gives the queries to send, the first time that they matter.
    pub(in crate::terminal) fn set_mode(&mut self, mode: GraphicsMode) -> Option<&'static str> {
        self.mode = mode;
        if mode == GraphicsMode::Off || self.asked_at.is_some() || cfg!(windows) {
            return None;
        }
        self.asked_at = Some(Instant::now());
        Some(QUERIES)
    }

    /// A redraw gives a link that was slow another chance.
    pub(in crate::terminal) fn set_window(&mut self, window: Option<WindowSize>) {
        self.window = window;
        self.pacing.start_over();
    }

    pub(in crate::terminal) fn awaits_answers(&self) -> bool {
        self.asked_at.is_some() && self.pacing.latency.is_none()
    }

    pub(in crate::terminal) fn take_answer(&mut self, answer: Answer, now: Instant) {
        self.capabilities.take(answer);
        if answer != Answer::Status {
            return;
        }
        if self.awaits_answers() {
            self.pacing.latency = self.asked_at.map(|asked_at| now - asked_at);
        } else {
            self.pacing.take_receipt(now);
        }
    }

    /// A character's size in the terminal's pixels. The window's size follows a change of font.
    fn character(&self) -> Size {
        let of_window = self.window.and_then(
            |WindowSize {
                 columns_rows,
                 pixels,
             }| {
                let width = pixels.width.checked_div(columns_rows.width)?;
                let height = pixels.height.checked_div(columns_rows.height)?;
                Some(Size::new(width, height))
            },
        );
        let is_likely = |size: &Size| {
            [size.width, size.height]
                .iter()
                .all(|side| (2..=MAX_CHARACTER_SIDE).contains(side))
        };
        let told = of_window
            .into_iter()
            .chain(self.capabilities.character)
            .find(is_likely);
        told.unwrap_or(USUAL_CHARACTER)
    }

    pub(in crate::terminal) fn graphics(&self) -> Option<Graphics> {
        let protocol = self.capabilities.protocol(self.mode)?;
        let divisor: u16 = match self.pacing.resolution {
            Resolution::Full => 1,
            Resolution::Half => 2,
            Resolution::Blocks => return None,
        };
        let Size { width, height } = self.character();
        let characters = self
            .window
            .map_or(Size::new(80, 24), |window| window.columns_rows);
        let pixels: f64 = [width, height, characters.width, characters.height]
            .into_iter()
            .map(f64::from)
            .product();
        let divisor = divisor * (pixels / MAX_PIXELS).sqrt().ceil().max(1.0) as u16;
        let rows = self
            .window
            .map_or(u16::MAX, |window| window.columns_rows.height);
        Some(Graphics {
            character: Size::new(width.div_ceil(divisor), height.div_ceil(divisor)),
            rows: rows.saturating_sub((protocol == Protocol::Sixel).into()),
        })
    }

    pub(in crate::terminal) fn show(&mut self, placement: Option<Placement>) {
        self.wanted = placement.filter(|placement| placement.covered.contains(&false));
    }

    /// The screen is about to be cleared.
    pub(in crate::terminal) fn forget(&mut self, bytes: &mut Vec<u8>) {
        self.wanted = None;
        self.shown = None;
        kitty::delete_if_sent(bytes);
    }

    /// Adds the picture to a frame if it has changed, and says whether it did. While the terminal
    /// is behind, a picture waits unless the text round it has changed its shape.
    pub(in crate::terminal) fn write(
        &mut self,
        frame: &mut Vec<u8>,
        now: Instant,
    ) -> io::Result<bool> {
        let (Some(wanted), Some(protocol)) = (&self.wanted, self.capabilities.protocol(self.mode))
        else {
            // Sixels go with the placeholders that are written over.
            self.forget(frame);
            return Ok(false);
        };
        if let Some(shown) = &self.shown
            && (shown.area, &shown.covered) == (wanted.area, &wanted.covered)
            && (shown.image == wanted.image || !self.pacing.is_ready(now))
        {
            return Ok(false);
        }
        let image = wanted.visible_image();
        match protocol {
            Protocol::Kitty => kitty::write(frame, &image, wanted.area)?,
            Protocol::Sixel => {
                let character = self.character();
                let image = image.resized(
                    usize::from(wanted.area.width) * usize::from(character.width),
                    usize::from(wanted.area.height) * usize::from(character.height),
                );
                sixel::write(frame, &image, wanted.area, character)?;
            }
        }
        self.shown.clone_from(&self.wanted);
        Ok(true)
    }

    pub(in crate::terminal) fn ask_receipt(&mut self, frame: &mut Vec<u8>, began: Instant) {
        if self.pacing.latency.is_some() {
            frame.extend_from_slice(STATUS_QUERY.as_bytes());
            self.pacing.await_receipt(began);
        }
    }

    /// Without receipts, the time that a write takes is all there is to go by.
    pub(in crate::terminal) fn note_written(&mut self, time: Duration) {
        if self.pacing.latency.is_none() {
            self.pacing.judge(time);
        }
    }
}

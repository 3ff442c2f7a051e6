//! Running text. It is wrapped here, before it is drawn, so that boxes can be sized to it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span, StyledGrapheme, Text};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

/// Text that is wrapped to its area's width, exactly as [`wrap`] measures it.
pub(crate) struct Prose<'a>(Text<'a>);

impl<'a> Prose<'a> {
    pub(crate) fn new(text: impl Into<Text<'a>>) -> Self {
        Self(text.into())
    }
}

impl Widget for Prose<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        Text::from(wrap(self.0, area.width)).render(area, buf);
    }
}

/// A line in which the words between `*stars*` are bold and of this colour.
pub(crate) fn stressed(text: &str, color: Color) -> Line<'static> {
    let parts = text.split('*').map(str::to_owned).enumerate();
    parts
        .map(|(index, part)| {
            if index % 2 == 1 {
                part.fg(color).bold()
            } else {
                part.into()
            }
        })
        .collect()
}

/// Breaks lines at spaces, and words that are too long anywhere.
pub(crate) fn wrap<'t>(text: impl Into<Text<'t>>, width: u16) -> Vec<Line<'static>> {
    let text = text.into();
    let mut rows: Vec<Line> = Vec::new();
    for line in &text.lines {
        let glyphs: Vec<StyledGrapheme> = line.styled_graphemes(text.style).collect();
        let mut rest = glyphs.as_slice();
        loop {
            let (row, after) = rest.split_at(row_length(rest, width.into()));
            let runs = row
                .chunk_by(|one, next| one.style == next.style)
                .map(|run| {
                    Span::styled(
                        run.iter().map(|glyph| glyph.symbol).collect::<String>(),
                        run[0].style,
                    )
                });
            rows.push(Line {
                alignment: line.alignment.or(text.alignment),
                ..runs.collect()
            });
            rest = &after[after.iter().take_while(|glyph| glyph.symbol == " ").count()..];
            if rest.is_empty() {
                break;
            }
        }
    }
    rows
}

fn row_length(glyphs: &[StyledGrapheme], width: usize) -> usize {
    let mut used: usize = 0;
    let overflow = glyphs.iter().position(|glyph| {
        used += glyph.symbol.width();
        used > width
    });
    let Some(overflow) = overflow else {
        return glyphs.len();
    };
    let space = glyphs[..=overflow]
        .iter()
        .rposition(|glyph| glyph.symbol == " ");
    space.unwrap_or(overflow).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_long_words_anywhere() {
        let rows = wrap("one two three\n\nunbreakable", 7);
        let rows: Vec<_> = rows.iter().map(Line::to_string).collect();
        assert_eq!(rows, ["one two", "three", "", "unbreak", "able"]);
        assert_eq!(wrap("ab", 0).len(), 2);
    }
}

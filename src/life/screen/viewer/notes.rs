//! A pattern's notes, over the foot of the board while it plays.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use crate::life::Comments;
use crate::life::catalog::soups;
use crate::life::screen::keys::{Action, WATCHING};
use crate::life::screen::simulation::Report;
use crate::life::screen::start::Start;
use crate::shell::Session;
use crate::shell::widgets::{Fill, panel, wrap};
use crate::text::printable;

const MAX_WIDTH: u16 = 84;
/// The most lines of a file's notes that are shown, and the most characters of each.
const MAX_NOTES: usize = 500;
/// A shorter line was not broken for want of room.
const SHORTEST_FULL_LINE: usize = 40;

pub(super) struct Notes {
    paragraphs: Vec<String>,
    page: usize,
}

impl Notes {
    /// What the file says of the pattern, or for a soup what to look for under its rule.
    pub(super) fn of(start: &Start, report: Option<&Report>) -> Option<Self> {
        let report = report?;
        let mut paragraphs = paragraphs(&report.version.comments);
        if paragraphs.is_empty() && !start.is_pattern() {
            paragraphs.extend(soups::what_to_look_for(report.origin.rule()).map(str::to_owned));
        }
        (!paragraphs.is_empty()).then_some(Self {
            paragraphs,
            page: 0,
        })
    }

    /// Each is up to half as high as the board.
    fn pages(&self, board: Rect) -> Vec<Vec<Line<'static>>> {
        let text: Text = self
            .paragraphs
            .iter()
            .map(|paragraph| Line::from(paragraph.as_str()))
            .collect();
        let lines = wrap(text, board.width.min(MAX_WIDTH).saturating_sub(4));
        lines
            .chunks(usize::from(board.height / 2).max(3) - 2)
            .map(<[Line]>::to_vec)
            .collect()
    }

    /// Says whether there was another.
    pub(super) fn turn_page(&mut self, board: Rect) -> bool {
        self.page += 1;
        self.page < self.pages(board).len()
    }

    pub(super) fn page<'a>(&'a self, session: &'a Session) -> NotesPage<'a> {
        NotesPage {
            notes: self,
            session,
        }
    }
}

/// Joins the lines that the file's author wrapped, so that they are not wrapped twice.
fn paragraphs(comments: &Comments) -> Vec<String> {
    let shown = |line: &str| printable(&line.trim().chars().take(MAX_NOTES).collect::<String>());
    let mut paragraphs: Vec<String> = comments.name().map(shown).into_iter().collect();
    let mut before = String::new();
    for line in comments.notes().take(MAX_NOTES).map(shown) {
        match paragraphs.last_mut() {
            Some(paragraph) if runs_on(&before, &line) => {
                *paragraph = format!("{paragraph} {line}");
            }
            _ => paragraphs.push(line.clone()),
        }
        before = line;
    }
    paragraphs
}

fn runs_on(before: &str, line: &str) -> bool {
    let is_full = before.chars().count() >= SHORTEST_FULL_LINE && before.contains(' ');
    let is_prose = line
        .starts_with(|first: char| first.is_alphanumeric() || "(\"'".contains(first))
        && !line.starts_with("http");
    is_full
        && is_prose
        && (line.starts_with(char::is_lowercase) || !before.ends_with(['.', ':', '!', '?', ']']))
}

pub(super) struct NotesPage<'a> {
    notes: &'a Notes,
    session: &'a Session,
}

impl Widget for NotesPage<'_> {
    fn render(self, board: Rect, buf: &mut Buffer) {
        let theme = &self.session.theme;
        let mut pages = self.notes.pages(board);
        let page = self.notes.page.min(pages.len() - 1);
        let key = self.session.key(&WATCHING, Action::Notes);
        let title = match pages.len() {
            1 => "Notes".to_owned(),
            count => format!("Notes, {} of {count}: {key} goes on", page + 1),
        };
        let lines = pages.swap_remove(page);
        let height = lines.len() as u16 + 2;
        let area = Rect::new(
            board.x,
            board.bottom().saturating_sub(height),
            board.width.min(MAX_WIDTH),
            height,
        );
        Fill::new(theme.background, theme).render(area, buf);
        panel(&title, theme).render(area, buf);
        Text::from(lines).render(area.inner(Margin::new(2, 1)), buf);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Pattern;

    #[test]
    fn lines_that_the_author_wrapped_are_joined_and_others_stay() {
        let file = "#N Gun\n#C This gun was found by a search that ran for some\n#C weeks. It has two parts, which are listed below:\n\
            #C - a shuttle\n#C - a block\n#C https://example.org\no!";
        assert_eq!(
            paragraphs(file.parse::<Pattern>().unwrap().comments()),
            [
                "Gun",
                "This gun was found by a search that ran for some weeks. It has two parts, which are listed below:",
                "- a shuttle",
                "- a block",
                "https://example.org"
            ]
        );
    }
}

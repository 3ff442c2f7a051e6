//! The history as it is shown: results, and the table of who is ahead.

use jiff::ZonedDateTime;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::menu::RECORDS;
use crate::shell::{Context, Theme, Worker};
use crate::versus::history::{self, GameResult, History};
use crate::versus::standings::{Standing, Tally, standings};
use crate::versus::{AnySide, BySide, Records, Side};

pub(crate) struct Summary {
    /// The newest first.
    pub(super) results: Vec<GameResult>,
    pub(super) standings: Vec<Standing>,
    pub(super) problem: Option<String>,
    pub(super) now: ZonedDateTime,
}

pub(super) fn records_of(game: &str) -> Option<&'static Records> {
    RECORDS
        .iter()
        .copied()
        .find(|records| records.game.id == game)
}

/// A game's name in its colour, `width` columns wide.
pub(super) fn game_label(game: &str, width: usize, theme: &Theme) -> Span<'static> {
    match records_of(game) {
        Some(Records { game, .. }) => format!("{:width$}", game.name).fg((game.color)(theme)),
        None => format!("{game:width$}").into(),
    }
}

impl Summary {
    /// Reads the history on a worker, so that no page waits for it however long it is.
    pub(crate) fn load<M: Send + 'static>(cx: &mut Context<M>, wrap: fn(Box<Self>) -> M) -> Worker {
        let load = history::loader(cx);
        let now = cx.time();
        cx.spawn(move |job| {
            let History {
                results, problem, ..
            } = load();
            let midnight = now
                .start_of_day()
                .map_or(now.timestamp(), |day| day.timestamp());
            let standings = standings(&results, midnight);
            job.send(wrap(Box::new(Self {
                results,
                standings,
                problem,
                now,
            })));
        })
    }

    /// The overall scores alone, for the menu's small panel.
    pub(crate) fn lines(&self, theme: &Theme, width: u16) -> Vec<Line<'static>> {
        let mut lines: Vec<Line> = Vec::new();
        for Records { game, .. } in RECORDS {
            let pairs = self
                .standings
                .iter()
                .filter(|standing| standing.game == game.id);
            for (
                index,
                Standing {
                    players: BySide([first, second]),
                    overall,
                    ..
                },
            ) in pairs.take(3).enumerate()
            {
                if index == 0 {
                    let heading = game.name.to_uppercase().fg((game.color)(theme)).bold();
                    lines.extend([Line::default(), Line::from(heading).centered()]);
                }
                let indent = usize::from(width / 2).saturating_sub(Span::raw(first).width() + 4);
                let first = Span::raw(format!("{:indent$}{first}", ""));
                lines.push(first + score(*overall, 3, theme).bold() + Span::raw(second.clone()));
            }
        }
        lines.split_off(lines.len().min(1))
    }
}

/// Both names, the one who is ahead in bold.
fn pair(standing: &Standing, theme: &Theme) -> [Span<'static>; 3] {
    let wins = standing.overall.wins;
    let [first, second] = AnySide::BOTH.map(|side| {
        let name = Span::raw(standing.players[side].clone());
        if wins[side] > wins[!side] {
            name.bold()
        } else {
            name
        }
    });
    [first, " : ".fg(theme.muted), second]
}

fn score(tally: Tally, digits: usize, theme: &Theme) -> Span<'static> {
    let BySide([first, second]) = tally.wins;
    let text = format!("{first:>digits$} : {second:<digits$}");
    text.fg(if tally == Tally::default() {
        theme.muted
    } else {
        theme.text
    })
}

/// A heading and as many pairs as fit, among them the selected one.
pub(super) struct StandingsTable<'a> {
    pub(super) summary: &'a Summary,
    pub(super) selected: Option<usize>,
    pub(super) theme: &'a Theme,
}

impl Widget for StandingsTable<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self {
            summary,
            selected,
            theme,
        } = self;
        let room = usize::from(area.height.saturating_sub(1)).max(1);
        let first = selected.map_or(0, |index| (index + 1).saturating_sub(room));
        let widths = summary
            .standings
            .iter()
            .map(|standing| Line::from(pair(standing, theme).to_vec()).width());
        let names_width =
            (widths.max().unwrap_or(0) + 2).min(usize::from(area.width).saturating_sub(40));
        let hidden = summary.standings.len().saturating_sub(first + room);
        let more = if hidden > 0 {
            format!("{hidden} more →")
        } else {
            String::new()
        };
        let heading = format!(
            "{:12}{:names_width$}{:^9}{:^11}{more}",
            "", "", "today", "overall"
        );
        heading.fg(theme.muted).render(area, buf);
        for ((index, standing), row) in summary
            .standings
            .iter()
            .enumerate()
            .skip(first)
            .zip(area.rows().skip(1))
        {
            let mark = if selected == Some(index) {
                "› "
            } else {
                "  "
            };
            let mut line = mark.fg(theme.text) + game_label(&standing.game, 10, theme);
            line.extend(pair(standing, theme));
            line.render(
                Rect {
                    width: 11 + names_width as u16,
                    ..row
                },
                buf,
            );
            let note = match standing.overall.draws {
                0 => String::new(),
                draws => format!("{draws} drawn"),
            };
            let figures = score(standing.today, 3, theme)
                + score(standing.overall, 4, theme)
                + note.fg(theme.muted);
            let x = row.x + 12 + names_width as u16;
            figures.render(Rect { x, ..row }.intersection(row), buf);
            if selected == Some(index) {
                buf.set_style(row, theme.selected());
            }
        }
    }
}

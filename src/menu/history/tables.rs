//! Who is ahead: of every pair, and of one person against each rival.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Row, Table, Widget};

use super::Summary;
use crate::menu::games::{RECORDS, game_label};
use crate::shell::Theme;
use crate::shell::widgets::centered;
use crate::versus::AnySide::Second;
use crate::versus::round_robin::Tally;
use crate::versus::standings::Standing;
use crate::versus::{BySide, Identity};

fn score(tally: Tally, theme: &Theme) -> Span<'static> {
    let text = format!("{:>3} : {:<3}", tally.wins, tally.losses);
    text.fg(if tally.games() == 0 {
        theme.muted
    } else {
        theme.text
    })
}

fn draws(tally: Tally, theme: &Theme) -> Span<'static> {
    match tally.draws {
        0 => Span::default(),
        draws => format!("{draws} drawn").fg(theme.muted),
    }
}

/// Cuts `rows` to the area, and says in the last how many are left out.
fn cut_to_fit(rows: &mut Vec<Row>, area: Rect, theme: &Theme) {
    let room = usize::from(area.height.saturating_sub(1));
    if rows.len() > room {
        let hidden = rows.split_off(room.saturating_sub(1)).len();
        rows.push(Row::new([format!("{hidden} more →")]).fg(theme.muted));
    }
}

/// A heading, and the pairs who played last.
pub(super) struct PairTable<'a> {
    pub(super) standings: &'a [Standing],
    pub(super) theme: &'a Theme,
}

impl Widget for PairTable<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let theme = self.theme;
        let pair = |standing: &Standing| {
            let BySide([first, second]) = standing.players.as_ref().map(Identity::name);
            let Tally { wins, losses, .. } = standing.overall;
            let name =
                |name: String, is_ahead: bool| if is_ahead { name.bold() } else { name.into() };
            name(first, wins > losses) + " : ".fg(theme.muted) + name(second, losses > wins)
        };
        let row = |standing: &Standing| {
            Row::new([
                game_label(&standing.game, 0, theme).into(),
                pair(standing),
                score(standing.today, theme).into(),
                score(standing.overall, theme) + draws(standing.overall, theme),
            ])
        };
        let mut rows: Vec<Row> = self.standings.iter().map(row).collect();
        cut_to_fit(&mut rows, area, theme);
        let shown = self.standings.iter().take(rows.len());
        let names_width = shown.map(|it| pair(it).width() as u16).max().unwrap_or(0);
        let widths = [
            Constraint::Length(9),
            Constraint::Max(names_width + 1),
            Constraint::Length(9),
            Constraint::Min(9),
        ];
        Table::new(rows, widths)
            .header(Row::new(["", "", "  today", " overall"]).fg(theme.muted))
            .render(area, buf);
    }
}

/// A person's matches won and lost against each friend and each level, with a column for each game.
pub(super) struct RivalTable<'a> {
    /// As the person sees them.
    standings: Vec<Standing>,
    /// Friends, the latest first, and then the levels from the weakest.
    rivals: Vec<Identity>,
    theme: &'a Theme,
}

impl<'a> RivalTable<'a> {
    pub(super) fn new(name: &str, standings: &[Standing], theme: &'a Theme) -> Self {
        let person = Identity::Person(name.to_owned());
        let standings: Vec<Standing> = (standings.iter())
            .filter_map(|it| it.seen_by(&person))
            .collect();
        let mut rivals: Vec<Identity> = Vec::new();
        for standing in &standings {
            if !rivals.contains(&standing.players[Second]) {
                rivals.push(standing.players[Second].clone());
            }
        }
        rivals.sort_by_key(|rival| (!rival.is_person()).then(|| rival.clone()));
        Self {
            standings,
            rivals,
            theme,
        }
    }

    pub(super) fn height(&self) -> u16 {
        match self.rivals.len() {
            0 => 0,
            count => count as u16 + 1,
        }
    }

    fn cell(&self, rival: &Identity, game: &str) -> Line<'static> {
        let theme = self.theme;
        let is_it = |it: &&Standing| it.game == game && it.players[Second] == *rival;
        let Some(&Standing { overall, .. }) = self.standings.iter().find(is_it) else {
            return "    ·".fg(theme.muted).into();
        };
        let mut figures = score(overall, theme);
        if overall.wins > overall.losses {
            figures = figures.fg(theme.good).bold();
        }
        figures + draws(overall, theme)
    }
}

impl Widget for RivalTable<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let theme = self.theme;
        let row = |rival: &Identity| {
            let figures = RECORDS.iter().map(|it| self.cell(rival, it.game.id));
            std::iter::once(Line::from(rival.name()))
                .chain(figures)
                .collect::<Row>()
        };
        let mut rows: Vec<Row> = self.rivals.iter().map(row).collect();
        cut_to_fit(&mut rows, area, theme);
        let games = RECORDS
            .iter()
            .map(|it| format!("{:^9}", it.game.name).fg((it.game.color)(theme)));
        let header: Row = std::iter::once("against".fg(theme.muted))
            .chain(games)
            .collect();
        let widths = vec![Constraint::Length(18); 1 + RECORDS.len()];
        Table::new(rows, widths).header(header).render(area, buf);
    }
}

/// The overall scores of the last few pairs, for the menu's panel.
pub(in crate::menu) struct LatestScores<'a> {
    pub(in crate::menu) summary: &'a Summary,
    pub(in crate::menu) theme: &'a Theme,
}

impl Widget for LatestScores<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let theme = self.theme;
        let mut lines: Vec<Line> = Vec::new();
        for game in RECORDS.iter().map(|records| records.game) {
            let pairs = (self.summary.standings.iter()).filter(|it| it.game == game.id);
            for (index, standing) in pairs.take(3).enumerate() {
                if index == 0 {
                    lines.extend((!lines.is_empty()).then(Line::default));
                    let heading = game.name.to_uppercase().fg((game.color)(theme)).bold();
                    lines.push(heading.into_centered_line());
                }
                let BySide([first, second]) = standing
                    .players
                    .as_ref()
                    .map(|who| Span::raw(who.short_name()));
                let indent = usize::from(area.width / 2).saturating_sub(first.width() + 4);
                let figures = score(standing.overall, theme).bold();
                lines.push(Span::raw(" ".repeat(indent)) + first + figures + second);
            }
        }
        let place = centered(area, area.width, lines.len() as u16);
        Text::from(lines).render(place, buf);
    }
}

//! One entry of the history: as a row of the list, and in the panel beside it.

use color_eyre::eyre::{OptionExt, Result, WrapErr};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::summary::{Entry, Summary};
use crate::menu::games::{game_label, records_of};
use crate::menu::party::{PartyTable, champions_in_words};
use crate::shell::widgets::{Prose, panel};
use crate::shell::{Preview, Theme, Worker};
use crate::versus::result::{GameResult, Match};
use crate::versus::{AnySide, BySide, Identity};

/// The last round of the selected match.
pub(super) enum Picture {
    Reading { _worker: Worker },
    Read(Box<dyn Preview>),
    Missing(String),
}

impl Picture {
    pub(super) fn of(result: &GameResult, record: Result<String>) -> Self {
        let read = record.and_then(|record| {
            let records =
                records_of(&result.game).ok_or_eyre("This trojka does not have that game")?;
            (records.preview)(&record).wrap_err("The record is damaged")
        });
        read.map_or_else(|report| Self::Missing(format!("{report:#}")), Self::Read)
    }
}

/// The side to name first: the winner, or whoever is ahead.
fn leading_side(found: &Match) -> AnySide {
    let BySide([first, second]) = found.last.score;
    let ahead = if second > first {
        AnySide::Second
    } else {
        AnySide::First
    };
    found.winner().unwrap_or(ahead)
}

pub(super) fn verdict(entry: &Entry) -> String {
    match entry {
        Entry::Match(found) => {
            let names = found.last.players.as_ref().map(Identity::short_name);
            let side = leading_side(found);
            let verb = match found.winner() {
                Some(_) => "beat",
                None if found.last.ends_match => "drew with",
                None => "against",
            };
            format!("{} {verb} {}", names[side], names[!side])
        }
        Entry::Party(party) if party.is_over() => champions_in_words(party),
        Entry::Party(party) => format!("{} guests, not over yet", party.guests.len()),
    }
}

fn remark(entry: &Entry) -> String {
    match entry {
        Entry::Match(found) => found.remark().to_owned(),
        Entry::Party(party) if party.played.len() == 1 => "1 match".to_owned(),
        Entry::Party(party) => format!("{} matches", party.played.len()),
    }
}

pub(super) fn row(entry: &Entry, summary: &Summary, theme: &Theme) -> Line<'static> {
    let time = match entry.time().map(|time| summary.local(time)) {
        Some(time) if time.date() == summary.now.date() => time.strftime("%H:%M").to_string(),
        Some(time) => time.strftime("%e %b").to_string(),
        None => String::new(),
    };
    let time = format!("{time:>6} ").fg(theme.muted);
    let Entry::Match(found) = entry else {
        return time + "Party     ".fg(theme.violet) + Span::raw(verdict(entry));
    };
    let side = leading_side(found);
    let score = found.last.score;
    let score: Span = match found.last.time {
        Some(_) => format!("{} : {}  ", score[side], score[!side]).into(),
        None => "       ".into(),
    };
    let color = if found.last.ends_match {
        theme.text
    } else {
        theme.muted
    };
    let mark = if found.last.helped { ", helped" } else { "" };
    time + game_label(&found.last.game, 10, theme)
        + score.fg(color).bold()
        + verdict(entry).fg(color)
        + mark.fg(theme.muted)
}

/// A match's last round or a party's table, above its date.
pub(super) struct EntryPanel<'a> {
    pub(super) entry: &'a Entry,
    pub(super) picture: Option<&'a mut Picture>,
    pub(super) summary: &'a Summary,
    pub(super) theme: &'a Theme,
}

impl Widget for EntryPanel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let theme = self.theme;
        let [frame, caption] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).areas(area);
        let time = self.entry.time().map(|time| self.summary.local(time));
        let time = time.map(|time| time.strftime("%a %-d %b %Y, %H:%M").to_string());
        let lines: Text = time.into_iter().chain([remark(self.entry)]).collect();
        lines.fg(theme.muted).centered().render(caption, buf);

        let title = match self.entry {
            Entry::Match(found) => found.last.place.as_str(),
            Entry::Party(_) => "",
        };
        let block = panel(title, theme);
        let inside = block.inner(frame);
        block.render(frame, buf);
        match (self.entry, self.picture) {
            (Entry::Party(party), _) => PartyTable { party, theme }.render(inside, buf),
            (_, Some(Picture::Read(picture))) => picture.render(inside, buf, theme),
            (_, Some(Picture::Missing(cause))) => {
                let words = Prose::new(cause.as_str().fg(theme.muted));
                words.render(inside.inner(Margin::new(1, 0)), buf);
            }
            _ => {}
        }
    }
}

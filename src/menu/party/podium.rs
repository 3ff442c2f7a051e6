//! The end of a party: a cup, and whose it is.

use rand::RngExt;
use rand::seq::IndexedRandom;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::table::PartyTable;
use crate::shell::Theme;
use crate::shell::theme::mix;
use crate::shell::widgets::{Pixels, centered, put, wrap};
use crate::versus::party::Party;

/// `#` is gold, `+` its highlight and `-` its shadow.
const CUP: [&str; 12] = [
    "   #+#######-   ",
    "####+#######----",
    "#  #+#######-  -",
    "#  #+#######-  -",
    " # #+#######- - ",
    "  ###+#####---  ",
    "     #####-     ",
    "       #-       ",
    "       #-       ",
    "      ###-      ",
    "    #+#####-    ",
    "    --------    ",
];
const CUP_WIDTH: u16 = 16;
const CUP_ROWS: u16 = 6;
/// One cell in so many around the cup has confetti.
const CONFETTI_SPARSENESS: u32 = 14;

/// A cup as large as fits, above a caption.
pub(in crate::menu) struct Trophy<'a> {
    caption: &'a str,
    theme: &'a Theme,
}

impl<'a> Trophy<'a> {
    pub(in crate::menu) fn new(caption: &'a str, theme: &'a Theme) -> Self {
        Self { caption, theme }
    }
}

impl Widget for Trophy<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let theme = self.theme;
        let caption = wrap(self.caption.fg(theme.muted), area.width.min(32));
        let caption_rows = if self.caption.is_empty() {
            0
        } else {
            caption.len() as u16 + 1
        };
        let room = area.height.saturating_sub(caption_rows);
        let scale = (room / CUP_ROWS).min(area.width / CUP_WIDTH).min(2);
        let whole = centered(area, area.width, scale * CUP_ROWS + caption_rows);
        let [cup, _, words] = Layout::vertical([
            Constraint::Length(scale * CUP_ROWS),
            Constraint::Length(caption_rows.min(1)),
            Constraint::Fill(1),
        ])
        .areas(whole);
        Pixels::half_blocks(|x, y| {
            let row = CUP.get(usize::from(y / scale))?;
            match row.as_bytes().get(usize::from(x / scale))? {
                b'#' => Some(theme.gold),
                b'+' => Some(mix(theme.gold, theme.text, 0.6)),
                b'-' => Some(theme.fade(theme.gold, 0.3)),
                _ => None,
            }
        })
        .render(centered(cup, scale * CUP_WIDTH, cup.height), buf);
        Text::from(caption).centered().render(words, buf);
    }
}

/// Who has won a party that is over.
pub(in crate::menu) fn champions_in_words(party: &Party) -> String {
    let leaders = party.leaders().into_iter();
    let names: Vec<String> = leaders.map(|guest| party.name(guest)).collect();
    match &names[..] {
        [only] => format!("{only} is the champion"),
        [one, other] => format!("{one} and {other} share the cup"),
        all => format!("{} guests share the cup", all.len()),
    }
}

/// The champion's page.
pub(super) struct Podium<'a> {
    pub(super) party: &'a Party,
    pub(super) theme: &'a Theme,
}

impl Widget for Podium<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { party, theme } = self;
        let table = PartyTable { party, theme };
        let is_large = area.height >= 2 * (CUP_ROWS + table.height()) + 6;
        let scale = 1 + u16::from(is_large);
        let whole = centered(area, 60 * scale, scale * (CUP_ROWS + table.height()) + 3);
        let [cup, _, banner, _, standings] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(1),
            Constraint::Length(1),
            Constraint::Length(scale * table.height()),
        ])
        .areas(whole);

        let rng = &mut crate::rng::seeded(1);
        let colors = [
            theme.cyan,
            theme.orange,
            theme.violet,
            theme.green,
            theme.red,
        ];
        let clearing = centered(cup, scale * CUP_WIDTH + 4, cup.height);
        for place in cup.positions().filter(|&place| !clearing.contains(place)) {
            if rng.random_ratio(1, CONFETTI_SPARSENESS)
                && let Some(glyph) = ["•", "·", "▪"].choose(rng)
                && let Some(&color) = colors.choose(rng)
            {
                put(buf, place.x, place.y, glyph, color);
            }
        }
        Trophy::new("", theme).render(cup, buf);
        let words = format!("  ★ {} ★  ", champions_in_words(party));
        let words = words.fg(theme.background).bg(theme.gold).bold();
        Line::from(words).centered().render(banner, buf);
        table.render(standings, buf);
    }
}

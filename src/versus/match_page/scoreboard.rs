//! Two names and their score, in large digits.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use crate::shell::Theme;
use crate::shell::widgets::centered;
use crate::versus::{AnySide, BySide, Side};

/// The digits in a 3×5 font, three columns each. Two rows make one of the terminal's.
const DIGITS: [&str; 5] = [
    "### # ####### ################",
    "# ###   #  ## ##  #    ## ## #",
    "# # # ###############  #######",
    "# # # #    #  #  ## #  ## #  #",
    "############  #######  #######",
];

/// Three rows high.
pub(super) struct Scoreboard<'a> {
    pub(super) names: &'a BySide<String>,
    pub(super) score: BySide<u32>,
    pub(super) colors: BySide<Color>,
    pub(super) theme: &'a Theme,
}

impl Widget for Scoreboard<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let halves = [
            Constraint::Fill(1),
            Constraint::Length(5),
            Constraint::Fill(1),
        ];
        let [left, middle, right] = Layout::horizontal(halves).areas(area);
        let colon = ":".fg(self.theme.muted).bold();
        colon.render(centered(middle, 1, 1), buf);
        for (side, half) in AnySide::BOTH.into_iter().zip([left, right]) {
            let digits = large_number(self.score[side], self.theme.ascii);
            let names = ["", &self.names[side], ""];
            let lines = digits.iter().zip(names).map(|(digits, name)| match side {
                AnySide::First => Line::from(format!("{name}   {digits}")).right_aligned(),
                AnySide::Second => Line::from(format!("{digits}   {name}")),
            });
            let text: Text = lines.collect();
            text.fg(self.colors[side]).bold().render(half, buf);
        }
    }
}

/// A number three rows high.
fn large_number(number: u32, is_ascii: bool) -> [String; 3] {
    if is_ascii {
        let digits = number.to_string();
        return [
            " ".repeat(digits.len()),
            digits.clone(),
            " ".repeat(digits.len()),
        ];
    }
    let is_set = |row: usize, column: usize| {
        DIGITS
            .get(row)
            .is_some_and(|row| row.as_bytes()[column] == b'#')
    };
    [0, 2, 4].map(|row| {
        let glyph = |digit: u8| -> String {
            let columns = (0..3).map(|column| 3 * usize::from(digit - b'0') + column);
            let half_blocks = columns
                .map(|at| usize::from(is_set(row, at)) + 2 * usize::from(is_set(row + 1, at)));
            half_blocks.map(|bits| [' ', '▀', '▄', '█'][bits]).collect()
        };
        number
            .to_string()
            .bytes()
            .map(glyph)
            .collect::<Vec<String>>()
            .join(" ")
    })
}

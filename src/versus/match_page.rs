//! The page of a won match: the winner, the score, and a picture of each round.

use std::convert::Infallible;

use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use super::{AnySide, BySide, Series, Side};
use crate::shell::widgets::{click, cycled, scroll};
use crate::shell::{
    Canvas, Context, Event, Flow, KeyTable, Preview, Reply, Screen, Session, bind, centered,
};

/// The least and the most room for a round's picture, with its frame.
const SMALLEST_CARD: Size = Size::new(24, 7);
const LARGEST_CARD: Size = Size::new(80, 22);

/// The digits in a 3×5 font, three columns each. Two rows make one of the terminal's.
const DIGITS: [&str; 5] = [
    "### # ####### ################",
    "# ###   #  ## ##  #    ## ## #",
    "# # # ###############  #######",
    "# # # #    #  #  ## #  ## #  #",
    "############  #######  #######",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Rematch,
    NextLevel,
    Select(isize),
    Replay,
}

#[rustfmt::skip]
pub(crate) const KEYS: KeyTable<Action> = KeyTable::new("match", &[
    bind(Action::Rematch, "rematch", "enter", "Play another match").footer("rematch"),
    bind(Action::NextLevel, "next-level", "n", "Play the next level").footer("next level"),
    bind(Action::Select(-1), "previous", "left up", "Select a round").footer("round"),
    bind(Action::Select(1), "next", "right down", "Select a round").footer("round"),
    bind(Action::Replay, "replay", "r", "Replay it").footer("replay"),
]);

/// What the players want after a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum AfterMatch {
    Rematch,
    NextLevel,
    Leave,
}

pub(crate) struct MatchPage {
    series: Series,
    matches_won: BySide<u32>,
    pictures: Vec<Option<Box<dyn Preview>>>,
    selected: usize,
    cards: Vec<(usize, Rect)>,
    reply: Reply<AfterMatch>,
}

impl MatchPage {
    pub(crate) fn new(series: &Series, session: &Session, reply: Reply<AfterMatch>) -> Self {
        let rounds = series.rounds.iter();
        Self {
            pictures: rounds
                .map(|round| (series.records.preview)(&round.record).ok())
                .collect(),
            selected: series.rounds.len().saturating_sub(1),
            matches_won: series.score(session),
            series: series.clone(),
            cards: Vec::new(),
            reply,
        }
    }

    fn answer(&self, answer: AfterMatch) -> Flow {
        self.reply.send(answer);
        Flow::Close
    }

    fn replay(&self, session: &mut Session) -> Flow {
        let record = &self.series.rounds[self.selected].record;
        Flow::try_open(
            (self.series.records.open)(record, self.series.names(), session),
            session,
        )
    }

    fn draw_heading(&self, canvas: &mut Canvas, area: Rect, colors: BySide<Color>) {
        let theme = canvas.theme;
        let names = self.series.names();
        let wins = self.series.rounds_won();
        let [headline, _, score, matches] = Layout::vertical([1, 1, 3, 1]).areas(area);
        if let Some(winner) = self.series.champion::<AnySide>() {
            let words = format!("  ★ {} wins the match ★  ", names[winner]);
            let banner = words.fg(theme.background).bg(colors[winner]).bold();
            canvas.text(Line::from(banner).centered(), headline);
        }
        let halves = [
            Constraint::Fill(1),
            Constraint::Length(5),
            Constraint::Fill(1),
        ];
        let [left, middle, right] = Layout::horizontal(halves).areas(score);
        canvas.text(":".fg(theme.muted).bold(), centered(middle, 1, 1));
        for (side, half) in AnySide::BOTH.into_iter().zip([left, right]) {
            let rows = large_number(wins[side], theme.ascii)
                .into_iter()
                .enumerate();
            let lines = rows.map(|(row, digits)| {
                let name = if row == 1 { names[side].as_str() } else { "" };
                match side {
                    AnySide::First => Line::from(format!("{name}   {digits}")).right_aligned(),
                    AnySide::Second => Line::from(format!("{digits}   {name}")),
                }
                .fg(colors[side])
                .bold()
            });
            canvas.text(lines.collect::<Vec<Line>>(), half);
        }
        let BySide([first, second]) = self.matches_won;
        let note = match self.series.next_level() {
            Some(level) => format!("Next up: {level}"),
            None if first + second > 1 => format!("{first} : {second} in matches"),
            None => String::new(),
        };
        canvas.text(Line::from(note).fg(theme.muted).centered(), matches);
    }

    /// Lays the rounds out as large as they fit, or else the screenful that has the selected one.
    fn lay_out(&mut self, area: Rect) {
        let count = self.pictures.len().max(1) as u16;
        let card = |columns: u16, rows: u16| {
            let width = (area.width / columns).min(LARGEST_CARD.width);
            let height = (area.height / rows).min(LARGEST_CARD.height);
            Size::new(width.min(height * 4), height.min(width / 3 + 1))
        };
        let most_rows = (area.height / SMALLEST_CARD.height).max(1);
        let grids = (1..=(area.width / SMALLEST_CARD.width).max(1))
            .map(|columns| (columns, count.div_ceil(columns).min(most_rows)));
        let merit = |&(columns, rows): &(u16, u16)| {
            let size = card(columns, rows);
            (
                (columns * rows).min(count),
                size.width * size.height,
                std::cmp::Reverse(columns),
            )
        };
        let (columns, rows) = grids.max_by_key(merit).unwrap_or((1, 1));
        let (size, per_page) = (card(columns, rows), usize::from(columns * rows));
        let first = (self.cards.first().map_or(0, |&(index, _)| index))
            .min(self.pictures.len().saturating_sub(per_page))
            .clamp((self.selected + 1).saturating_sub(per_page), self.selected);
        let shown: Vec<usize> = (first..self.pictures.len()).take(per_page).collect();
        let top = centered(area, area.width, rows * size.height).y;
        self.cards.clear();
        for (row, indices) in (0..).zip(shown.chunks(columns.into())) {
            let left = centered(area, indices.len() as u16 * size.width, 1).x;
            let place = |column: u16| {
                Rect::new(
                    left + column * size.width,
                    top + row * size.height,
                    size.width,
                    size.height,
                )
            };
            self.cards
                .extend(indices.iter().copied().zip((0..).map(place)));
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

impl Screen for MatchPage {
    type Action = Action;
    type Message = Infallible;

    fn title(&self) -> String {
        "Result".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        &KEYS
    }

    fn offers(&self, action: Action) -> bool {
        match action {
            Action::NextLevel => self.series.next_level().is_some(),
            Action::Select(_) => self.pictures.len() > 1,
            Action::Rematch | Action::Replay => true,
        }
    }

    fn update(&mut self, event: Event<Action, Infallible>, cx: &mut Context<Infallible>) -> Flow {
        let count = self.pictures.len();
        match event {
            Event::Action(Action::Rematch) => return self.answer(AfterMatch::Rematch),
            Event::Action(Action::NextLevel) => return self.answer(AfterMatch::NextLevel),
            Event::Action(Action::Replay) => return self.replay(cx),
            Event::Action(Action::Select(by)) => self.selected = cycled(self.selected, by, count),
            Event::Mouse(mouse) => {
                let is_hit =
                    |(_, card): &&(usize, Rect)| click(mouse).is_some_and(|at| card.contains(at));
                match self.cards.iter().find(is_hit) {
                    Some(&(index, _)) if index == self.selected => return self.replay(cx),
                    Some(&(index, _)) => self.selected = index,
                    None => {
                        self.selected = self
                            .selected
                            .saturating_add_signed(scroll(mouse))
                            .min(count - 1);
                    }
                }
            }
            _ => {}
        }
        Flow::Stay
    }

    fn back(&mut self, _: &mut Context<Infallible>) -> Flow {
        self.answer(AfterMatch::Leave)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let names = self.series.names();
        let colors = (self.series.records.colors)(theme);
        let margin = Constraint::Length(area.height / 20);
        let [_, heading, gallery, _] =
            Layout::vertical([margin, Constraint::Length(6), Constraint::Fill(1), margin])
                .areas(area);
        self.draw_heading(canvas, heading, colors);
        self.lay_out(gallery);
        for &(index, card) in &self.cards {
            let (name, color) = match self.series.rounds[index].winner {
                Some(winner) => (names[winner].as_str(), colors[winner]),
                None => ("draw", theme.muted),
            };
            let inside = canvas.panel(card, "");
            let label: Span = format!(" {} {name} ", index + 1).fg(color);
            let label = if index == self.selected {
                label.reversed().bold()
            } else {
                label
            };
            canvas.render(label, Rect::new(card.x + 1, card.y, card.width - 2, 1));
            if let Some(picture) = &mut self.pictures[index] {
                picture.draw(canvas, inside);
            }
        }
    }
}

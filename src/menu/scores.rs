//! The scores page.

use std::convert::Infallible;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::GAMES;
use crate::shell::widgets::scroll;
use crate::shell::{Canvas, Context, Event, Flow, KeyTable, Screen, Session, bind, centered};

const NAME_WIDTH: usize = 16;
/// Room for two names and the score between them.
pub(super) const WIDTH: u16 = 2 * NAME_WIDTH as u16 + 10;

pub(super) const KEYS: KeyTable<isize> = KeyTable::new(
    "scores",
    &[
        bind(-1, "up", "up", "Scroll").footer("scroll"),
        bind(1, "down", "down", "Scroll").footer("scroll"),
    ],
);

/// Each game's pairs of players, those who have met most often first.
pub(super) fn lines(session: &Session) -> Vec<Line<'static>> {
    let theme = &session.theme;
    let mut lines: Vec<Line> = Vec::new();
    for game in GAMES {
        let mut scores: Vec<_> = session
            .scores()
            .iter()
            .filter(|score| score.game == game.id)
            .collect();
        scores.sort_by_key(|score| std::cmp::Reverse(score.games()));
        if scores.is_empty() {
            continue;
        }
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        lines.push(
            Line::from(game.name.to_uppercase())
                .fg((game.color)(theme))
                .bold()
                .centered(),
        );
        for score in scores {
            let ([first, second], [won, lost]) = (score.players.clone(), score.wins);
            let indent = " ".repeat(NAME_WIDTH.saturating_sub(Span::raw(&first).width()));
            let result = format!(" {won:>3}:{lost:<3} ").bold();
            lines.push(Line::from(vec![
                indent.into(),
                first.into(),
                result,
                second.into(),
            ]));
            if score.draws > 0 {
                lines.push(
                    Line::from(format!("and {} drawn", score.draws))
                        .fg(theme.muted)
                        .centered(),
                );
            }
        }
    }
    if lines.is_empty() {
        lines.push(
            Line::from("No game has been finished yet")
                .fg(theme.muted)
                .centered(),
        );
    }
    lines
}

pub(super) struct Scores {
    lines: Vec<Line<'static>>,
    scrolled: usize,
    overflow: usize,
}

impl Scores {
    pub(super) fn new(session: &Session) -> Self {
        Self {
            lines: lines(session),
            scrolled: 0,
            overflow: 0,
        }
    }
}

impl Screen for Scores {
    type Action = isize;
    type Message = Infallible;

    fn title(&self) -> String {
        "Scores".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<isize> {
        &KEYS
    }

    fn offers(&self, _: isize) -> bool {
        self.overflow > 0
    }

    fn update(&mut self, event: Event<isize, Infallible>, _: &mut Context<Infallible>) -> Flow {
        let by = match event {
            Event::Action(by) => by,
            Event::Mouse(mouse) => scroll(mouse),
            _ => 0,
        };
        self.scrolled = self.scrolled.saturating_add_signed(by);
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let height = self.lines.len().min(usize::from(area.height - 4));
        let inside = canvas.panel(centered(area, WIDTH + 8, height as u16 + 4), "Scores");
        self.overflow = self.lines.len() - height;
        self.scrolled = self.scrolled.min(self.overflow);
        let shown = self.lines[self.scrolled..][..height].to_vec();
        canvas.text(shown, centered(inside, WIDTH, height as u16));
    }
}

//! How a round looks: the board, what is written over it, and the status line below it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{StatefulWidget, Widget};

use super::keycaps::KeyCaps;
use super::keys::{Action, RIDING, steering_keys};
use super::round::{Mode, Round};
use crate::shell::widgets::{Pixels, centered};
use crate::shell::{Session, Theme};
use crate::tron::Player;
use crate::tron::screen::board::{self, Board, Placement, PlayableBoard};
use crate::tron::screen::hud::{self, Banner};
use crate::versus::{BySide, Forfeit};

/// Between the parts of the status line.
const GAP: &str = "     ";

/// The numbers 1 to 3, in rows of pixels.
const NUMBERS: [[&str; 6]; 3] = [
    ["  ## ", " ### ", "  ## ", "  ## ", "  ## ", " ####"],
    ["#### ", "   ##", "  ## ", " ##  ", "##   ", "#####"],
    ["#### ", "   ##", " ### ", "   ##", "   ##", "#### "],
];

pub(super) struct RoundView<'a> {
    pub(super) round: &'a Round,
    pub(super) names: &'a BySide<String>,
    /// What the status line says until the first step.
    pub(super) introduction: Option<String>,
    pub(super) may_skip: bool,
    pub(super) has_ended_match: bool,
    pub(super) session: &'a Session,
}

impl Widget for RoundView<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let theme = &self.session.theme;
        let round = self.round;
        let [_, board, status] = hud::layout(area);
        let mut placement = Placement::default();
        let territory = round.race().map(|_| round.game().territory());
        PlayableBoard(self.board(territory.as_deref())).render(board, buf, &mut placement);
        // In a round that is continued or taken over, the keys would hide the trails.
        if round.game().steps().is_empty()
            && matches!(
                round.mode(),
                Mode::Gathering { .. } | Mode::Countdown { .. } | Mode::Picking
            )
        {
            let caps = KeyCaps {
                round,
                names: self.names,
                placement: &placement,
                session: self.session,
            };
            caps.render(board, buf);
        }
        if let Mode::Countdown { count, .. } = *round.mode() {
            LargeNumber {
                number: count,
                theme,
            }
            .render(placement.frame, buf);
        }
        if let Some(words) = self.banner() {
            let banner = Banner {
                words,
                game: round.game(),
            };
            banner.render(placement.frame, buf);
        }
        // A line that is too long loses only its end.
        let line = self.status();
        let place = centered(status, line.width() as u16, 1);
        line.render(place, buf);
    }
}

impl RoundView<'_> {
    fn board<'a>(&'a self, territory: Option<&'a [Option<Player>]>) -> Board<'a> {
        let round = self.round;
        let progress = round.progress(self.session.now);
        let mut board = Board::still(round.game(), &self.session.theme);
        board.territory = territory;
        board.aims = BySide::from_fn(|player| {
            let turn = round.controller(player).turns.next()?;
            Some(round.game().heading(player).after(turn))
        });
        if round.is_over() {
            board.blast = progress;
        } else {
            // A head sets off with a jump, so that the step shows at once.
            board.slide = 0.3 + 0.7 * progress;
        }
        board
    }

    fn banner(&self) -> Option<Line<'static>> {
        let theme = &self.session.theme;
        let label = |text: &str, color| Some(hud::label(theme, text, color).into());
        if let Some(outcome) = self.round.game().outcome() {
            let what = if self.has_ended_match {
                "match"
            } else {
                "round"
            };
            let color = outcome
                .winner()
                .map_or(theme.text, |winner| board::color(theme, winner));
            return label(&hud::verdict(self.names, outcome, what), color);
        }
        match self.round.mode() {
            Mode::Gathering { .. } => label("Ready? Press one of your keys", theme.gold),
            Mode::Paused | Mode::Stepping => label("Paused", theme.accent),
            _ => {
                let room = self.round.race()?.room;
                let [first, second] = Player::BOTH
                    .map(|player| hud::label(theme, room[player], board::color(theme, player)));
                Some(first + " room ".fg(theme.text).bg(theme.background) + second)
            }
        }
    }

    fn status(&self) -> Line<'static> {
        let theme = &self.session.theme;
        let round = self.round;
        let thinking = || "is thinking…".fg(theme.muted);
        let state = match (round.mode(), &self.introduction) {
            (Mode::Over { forfeits }, _) => return self.ending(forfeits),
            (Mode::Skipping, _) => return "Riding to the end…".fg(theme.muted).into(),
            (Mode::Gathering { is_ready }, _) => {
                return self.about_each(|player| {
                    Some(if is_ready[player] {
                        "✓ is ready".fg(theme.good)
                    } else if round.game().steps().is_empty() {
                        "is not ready".fg(theme.muted)
                    } else {
                        let keys = steering_keys(player, self.session);
                        format!("is not ready ({keys})").fg(theme.muted)
                    })
                });
            }
            (Mode::Countdown { .. }, Some(words)) if !round.has_moved() => {
                words.clone().fg(theme.muted).into()
            }
            (Mode::Waiting, _) if !round.rides_itself() => {
                self.about_each(|player| round.controller(player).is_awaited().then(thinking))
            }
            (Mode::Picking, _) => self.about_each(|player| {
                Some(match round.controller(player) {
                    controller if controller.decision.is_some() => "✓ has picked".fg(theme.good),
                    controller if controller.is_thinking() => thinking(),
                    _ => "to pick".fg(theme.muted),
                })
            }),
            _ => {
                let steps = round.game().steps().len();
                let speed = if round.rides_itself() {
                    "fast forward"
                } else {
                    round.speed.name()
                };
                format!("step {steps} · {speed}").fg(theme.muted).into()
            }
        };
        match self.shortcut() {
            Some(hint) => state
                .into_iter()
                .chain([Span::raw(GAP)])
                .chain(hint)
                .collect(),
            None => state,
        }
    }

    /// The key that would end the round now.
    fn shortcut(&self) -> Option<Line<'static>> {
        let hint = |action, label: &str| Some(self.session.hint(&RIDING, &[action], label));
        match self.round.trailing_person() {
            Some(_) if self.round.people().len() == 1 => hint(Action::Concede, "give up"),
            Some(player) => hint(Action::Concede, &format!("{} gives up", self.names[player])),
            None if self.may_skip => hint(Action::Skip, "skip to your win"),
            None => None,
        }
    }

    fn ending(&self, forfeits: &BySide<Option<Forfeit>>) -> Line<'static> {
        if forfeits.iter().all(Option::is_none) {
            return hud::cause(&self.session.theme, self.names, self.round.game());
        }
        self.about_each(|player| {
            let forfeit = forfeits[player].as_ref()?;
            Some(format!("forfeits: it {forfeit}").into())
        })
    }

    /// The name of each rider that there is something to say about, and what that is.
    fn about_each(&self, about: impl Fn(Player) -> Option<Span<'static>>) -> Line<'static> {
        let each = Player::BOTH.into_iter().filter_map(|player| {
            let name = hud::name(&self.session.theme, self.names, player);
            Some(vec![name, " ".into(), about(player)?])
        });
        each.collect::<Vec<_>>().join(&Span::raw(GAP)).into()
    }
}

/// A number of the countdown, in the upper half of the arena.
struct LargeNumber<'a> {
    number: u32,
    theme: &'a Theme,
}

impl Widget for LargeNumber<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Some(rows) = NUMBERS.get(self.number as usize - 1) else {
            return;
        };
        // Without half blocks, a pixel needs a whole row.
        let zoom = if area.height > 30 || self.theme.ascii {
            2
        } else {
            1
        };
        let upper_half = Rect {
            height: (area.height / 2).max(3 * zoom),
            ..area
        };
        let pixel = |x: u16, y: u16| {
            let mark = rows[usize::from(y / zoom)].as_bytes()[usize::from(x / zoom)];
            (mark == b'#').then_some(self.theme.gold)
        };
        Pixels::half_blocks(pixel).render(centered(upper_half, 5 * zoom, 3 * zoom), buf);
    }
}

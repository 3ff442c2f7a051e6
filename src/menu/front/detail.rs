//! What the menu shows of its selected row, and the ways into it.

use std::time::Duration;

use rand::SeedableRng;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::widgets::Widget;

use super::rows::MenuRow;
use crate::menu::games::records_of;
use crate::menu::history::{HistoryPage, LatestScores, Summary};
use crate::menu::party::{self, PartyTable, Trophy};
use crate::menu::sample::ThemeSample;
use crate::menu::settings::SettingsPage;
use crate::rng::Rng;
use crate::shell::pages::CONTINUE;
use crate::shell::{Context, Flow, Game, MenuEntry, Preview, Session, Worker};
use crate::versus::party::Party;
use crate::versus::{Challenge, people};

/// A way into a game.
pub(super) enum Way {
    Play,
    Challenge(Challenge),
    Entry(MenuEntry),
}

/// The history, which is read while its row or the party's is selected.
pub(super) struct Loaded {
    summary: Option<Box<Summary>>,
    _loader: Worker,
}

pub(super) enum Detail {
    Game {
        game: &'static Game,
        preview: Box<dyn Preview>,
        ways: Vec<Way>,
        /// Whose progress is shown.
        owner: String,
        progress: Vec<String>,
    },
    Party(Loaded),
    History(Loaded),
    Settings,
}

impl Detail {
    pub(super) fn of(row: MenuRow, cx: &mut Context<Box<Summary>>) -> Self {
        let mut load = || Loaded {
            summary: None,
            _loader: Summary::load(cx, |summary| summary),
        };
        match row {
            MenuRow::Party => Self::Party(load()),
            MenuRow::History => Self::History(load()),
            MenuRow::Settings => Self::Settings,
            MenuRow::Game(game) => Self::Game {
                game,
                preview: (game.preview)(Rng::from_rng(&mut cx.rng)),
                ways: ways_into(game, cx),
                owner: people::solo(cx),
                progress: (game.progress)(cx),
            },
        }
    }

    pub(super) fn take_summary(&mut self, summary: Box<Summary>) {
        if let Self::Party(loaded) | Self::History(loaded) = self {
            loaded.summary = Some(summary);
        }
    }

    fn party_under_way(&self) -> Option<&Party> {
        match self {
            Self::Party(loaded) => loaded.summary.as_ref()?.party_under_way.as_ref(),
            _ => None,
        }
    }

    pub(super) fn buttons(&self) -> Vec<String> {
        let label = |way: &Way| match way {
            Way::Play => "Play".to_owned(),
            Way::Challenge(challenge) => format!("Beat {}", challenge.level),
            Way::Entry(entry) => entry.label.clone(),
        };
        match self {
            Self::Game { ways, .. } => ways.iter().map(label).collect(),
            Self::Party(_) if self.party_under_way().is_some() => {
                vec![CONTINUE.into(), "New party".into()]
            }
            Self::Party(_) => vec!["Play".into()],
            Self::History(_) | Self::Settings => Vec::new(),
        }
    }

    pub(super) fn open(&mut self, button: usize, session: &mut Session) -> Flow {
        match self {
            Self::Game { game, ways, .. } => match &ways[button] {
                Way::Play => Flow::Open((game.open)(session)),
                Way::Challenge(challenge) => Flow::Open(challenge.start(session)),
                Way::Entry(entry) => Flow::try_open((entry.open)(session), session),
            },
            Self::Party(_) if button == 0 => Flow::Open(party::open(session)),
            Self::Party(_) => Flow::Open(party::new(session)),
            Self::History(loaded) => Flow::open(HistoryPage::new(loaded.summary.take())),
            Self::Settings => Flow::open(SettingsPage::new(session)),
        }
    }

    /// Moves the picture on, and says how long to show the result.
    pub(super) fn step(&mut self) -> Option<Duration> {
        match self {
            Self::Game { preview, .. } => preview.step(),
            _ => None,
        }
    }

    /// As much of the progress as fits `width`.
    pub(super) fn title(&self, width: u16) -> String {
        let Self::Game {
            owner: name,
            progress: phrases,
            ..
        } = self
        else {
            return String::new();
        };
        let owner = if people::is_placeholder(name) {
            String::new()
        } else {
            format!("{name}: ")
        };
        let titles =
            (1..=phrases.len()).map(|count| format!("{owner}{}", phrases[..count].join(", ")));
        let mut titles: Vec<String> = titles.collect();
        while titles.len() > 1
            && titles
                .last()
                .is_some_and(|it| it.chars().count() > width.into())
        {
            titles.pop();
        }
        titles.pop().unwrap_or_default()
    }

    pub(super) fn about(&self, button: usize) -> String {
        match self {
            Self::Game { game, ways, .. } => match &ways[button] {
                Way::Challenge(Challenge { name, level, .. }) => format!(
                    "{name} against the computer on {level}, in a short match on fair ground. \
                     A win without help earns a star."
                ),
                _ => game.about.to_owned(),
            },
            Self::Party(_) => {
                "Three to eight at one keyboard, two at a time, until there is a champion."
                    .to_owned()
            }
            Self::History(_) => "Who is ahead, and every match to see again.".to_owned(),
            Self::Settings => "Themes, colours, players' names and keys.".to_owned(),
        }
    }

    pub(super) fn render(&mut self, inside: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        if let Some(party) = self.party_under_way() {
            return PartyTable { party, theme }.render(inside, buf);
        }
        match self {
            Self::Game { preview, .. } => {
                preview.render(inside, buf, theme);
            }
            Self::Party(_) => Trophy::new("", theme).render(inside.inner(Margin::new(0, 1)), buf),
            Self::History(Loaded { summary, .. }) => {
                if let Some(summary) = summary {
                    LatestScores { summary, theme }.render(inside, buf);
                }
            }
            Self::Settings => ThemeSample(theme).render(inside, buf),
        }
    }
}

/// Unfinished work comes before the next challenge, and the game's other entries after it.
fn ways_into(game: &Game, session: &Session) -> Vec<Way> {
    let mut entries = (game.entries)(session).into_iter().peekable();
    let challenge = records_of(game.id).and_then(|records| Challenge::next(records, session));
    let mut ways = vec![Way::Play];
    ways.extend(
        entries
            .next_if(|entry| entry.label == CONTINUE)
            .map(Way::Entry),
    );
    ways.extend(challenge.map(Way::Challenge));
    ways.extend(entries.map(Way::Entry));
    ways
}

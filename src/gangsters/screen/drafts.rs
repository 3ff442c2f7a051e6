//! What Gangsters keeps as drafts: games in progress, and boards from the editor.

use std::path::Path;

use color_eyre::Result;

use super::editor::Editor;
use super::illustrations::Still;
use super::play::Play;
use super::setup::Choices;
use super::{GAME, panel};
use crate::console::Source;
use crate::gangsters::catalog::boards::OwnBoard;
use crate::gangsters::formats::save::{self, SavedGame};
use crate::gangsters::rules::{Game, Position, Side};
use crate::shell::drafts::{Draft, Location, Work};
use crate::shell::pages::{Item, SetupPage};
use crate::shell::{self, Flow, Page, Preview, Session};

impl Work for SavedGame {
    const LOCATION: Location = Location {
        folder: "gangsters",
        extension: "txt",
    };

    fn game() -> &'static shell::Game {
        &GAME
    }

    fn read(path: &Path) -> Result<Self> {
        Source::File(path.to_owned()).read(save::read)
    }

    fn item(&self) -> Item {
        let red = &self.names[Side::Red];
        let green = &self.names[Side::Green];
        let turns = panel::turns(self.game.turns().len());
        let wins = |side: Side| {
            self.earlier
                .iter()
                .filter(|game| game.winner() == Some(side))
                .count()
        };
        let score = match self.first_to {
            1 => String::new(),
            _ => format!(
                " The match stands at {} : {}.",
                wins(Side::Red),
                wins(Side::Green)
            ),
        };
        let kind = if self.is_variation {
            ", a variation"
        } else {
            ""
        };
        Item {
            name: format!("{}{kind}", self.board_name),
            tag: String::new(),
            about: format!("{red} against {green}, after {turns}.{score}"),
        }
    }

    fn preview(&self) -> Box<dyn Preview> {
        Still::boxed(self.game.position().layout())
    }

    fn open(self, draft: Draft, session: &mut Session) -> Result<Page> {
        Ok(Page::new(Play::resume(self, draft, session)))
    }
}

impl Work for OwnBoard {
    const LOCATION: Location = Location {
        folder: "gangsters/boards",
        extension: "txt",
    };

    fn game() -> &'static shell::Game {
        &GAME
    }

    fn read(path: &Path) -> Result<Self> {
        Source::File(path.to_owned()).read(|input| Self::read(path, input))
    }

    fn item(&self) -> Item {
        let about = match Position::new(self.layout, Side::Red) {
            Ok(_) => "A board of your own.".to_owned(),
            Err(error) => format!("Not finished: {error}."),
        };
        Item {
            name: self.name.clone(),
            tag: "yours".to_owned(),
            about,
        }
    }

    fn preview(&self) -> Box<dyn Preview> {
        Still::boxed(&self.layout)
    }

    /// Opens the editor, and from there the set-up page.
    fn open(self, draft: Draft, _: &mut Session) -> Result<Page> {
        let set_up = |start: Position, session: &mut Session| {
            let mut page = SetupPage::new(Choices::new(session), session);
            (page.setup).use_own(OwnBoard::name_for(start.layout()), Game::new(start));
            Flow::replace(page)
        };
        let draft = self.is_from_editor.then_some(draft);
        Ok(Page::new(Editor::new(self.layout, draft, set_up)))
    }
}

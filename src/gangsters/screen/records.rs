//! What the history needs of Gangsters: a picture of a finished game, and its review.

use color_eyre::eyre::{OptionExt, Result};

use super::illustrations::Still;
use super::last_setup::{LastSetup, clock_of};
use super::play::{Play, Terms};
use super::{GAME, read_record};
use crate::gangsters::catalog::boards::{self, Board};
use crate::gangsters::formats::save::SavedGame;

use crate::gangsters::rules::{Game, Position};
use crate::shell::{Page, Session};
use crate::versus::{BySide, Participant, Records, resume_match};

pub(crate) static RECORDS: Records = Records {
    game: &GAME,
    colors: |theme| BySide([theme.red, theme.green]),
    round_word: "game",
    replay_word: "review",
    preview: |record| Ok(Still::boxed(record.parse::<Game>()?.position().layout())),
    open,
    is_fair: |record| {
        let is_fair = |game: Game| boards::starting_as(game.start()).is_some_and(Board::is_fair);
        record.parse().is_ok_and(is_fair)
    },
    play: |series, session| {
        let board = &boards::all()[0];
        let terms = Terms {
            clock: clock_of(session.recall::<LastSetup>().clock),
            ..Terms::ONE_GAME
        };
        Page::new(Play::new(
            Game::new(board.start),
            board.name,
            series,
            terms,
            session,
        ))
    },
    opening: || Still::boxed(boards::all()[0].start.layout()),
    resume: |series, session| {
        resume_match(series, |saved: &SavedGame| saved.match_id.as_ref(), session)
    },
    keys: |_| BySide::default(),
    recognises: |path| {
        // Any file of comments and blank lines reads as the classic board.
        let is_telling =
            |game: Game| !game.turns().is_empty() || *game.start() != Position::classic();
        read_record(path).is_ok_and(is_telling)
    },
};

fn open(record: &str, participants: BySide<Participant>, _: &mut Session) -> Result<Page> {
    let game: Game = record.parse()?;
    let name = boards::name_of(game.start());
    let review = Play::review(&game, &name, participants, Terms::ONE_GAME);
    Ok(Page::new(
        review.ok_or_eyre("That game ended before its first turn")?,
    ))
}

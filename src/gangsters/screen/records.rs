//! What the history needs of Gangsters: a picture of a finished game, and its review.

use color_eyre::eyre::{OptionExt, Result};

use super::illustrations::Still;
use super::play::Play;
use super::review::Review;
use super::{GAME, read_record};
use crate::gangsters::catalog::boards::{self, Board};
use crate::gangsters::formats::save::SavedGame;
use crate::gangsters::players::DEFAULT_THINK;
use crate::gangsters::rules::{Game, Position};
use crate::shell::{Flow, Page, Session};
use crate::versus::{BySide, Participant, Records, resume_match};

pub(crate) static RECORDS: Records = Records {
    game: &GAME,
    colors: |theme| BySide([theme.red, theme.green]),
    preview: |record| Ok(Still::boxed(record.parse::<Game>()?.position().layout())),
    open,
    is_fair: |record| {
        let is_even = |game: Game| even_boards().any(|board| board.start == *game.start());
        record.parse().is_ok_and(is_even)
    },
    play: |series, session| {
        let smallest = even_boards().min_by_key(|board| board.start.width() * board.start.height());
        let board = smallest.unwrap_or(&boards::all()[0]);
        Page::new(Play::of_series(series, board, session))
    },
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

fn even_boards() -> impl Iterator<Item = &'static Board> {
    boards::all().iter().filter(|board| board.is_even())
}

fn open(record: &str, participants: BySide<Participant>, _: &mut Session) -> Result<Page> {
    let game: Game = record.parse()?;
    let names = participants.as_ref().map(|who| who.name.clone());
    let whole = game.clone();
    let play_on = move |turns: usize, session: &mut Session| {
        let name = boards::name_of(whole.start());
        let play = Play::new(
            whole.clone(),
            &name,
            participants.clone(),
            DEFAULT_THINK,
            session,
        );
        Flow::replace(play.into_variation(turns, session))
    };
    let review = Review::new(game, names, play_on);
    Ok(Page::new(
        review.ok_or_eyre("That game ended before its first turn")?,
    ))
}

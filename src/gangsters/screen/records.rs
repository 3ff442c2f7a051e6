//! What the history needs of Gangsters: a picture of a finished game, and its review.

use color_eyre::eyre::{OptionExt, Result};

use super::illustrations::Still;
use super::play::Play;
use super::review::Review;
use super::{GAME, read_record};
use crate::gangsters::catalog::boards;
use crate::gangsters::players::DEFAULT_THINK;
use crate::gangsters::rules::{Game, Position};
use crate::shell::{Flow, Page, Session};
use crate::versus::{BySide, Participant, Records};

pub(crate) static RECORDS: Records = Records {
    game: &GAME,
    has_rounds: false,
    colors: |theme| BySide([theme.red, theme.green]),
    preview: |record| Ok(Still::boxed(record.parse::<Game>()?.position().layout())),
    open,
    recognises: |path| {
        // Any file of comments and blank lines reads as the classic board.
        let is_telling =
            |game: Game| !game.turns().is_empty() || *game.start() != Position::classic();
        read_record(path).is_ok_and(is_telling)
    },
};

fn open(record: &str, names: BySide<String>, _: &mut Session) -> Result<Page> {
    let game: Game = record.parse()?;
    let participant = |name: String| Participant::typed(&name).unwrap_or(Participant::person(name));
    let (whole, participants) = (game.clone(), names.clone().map(participant));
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

//! What the history needs of Gangsters: a picture of a finished game, and its review.

use color_eyre::eyre::{OptionExt, Result};

use super::GAME;
use super::illustrations::Still;
use super::play::Play;
use super::review::Review;
use crate::gangsters::catalog::boards;
use crate::gangsters::players::DEFAULT_THINK;
use crate::gangsters::rules::Game;
use crate::shell::{Flow, Page, Session};
use crate::versus::{BySide, Participant, Records};

pub(crate) static RECORDS: Records = Records {
    game: &GAME,
    has_rounds: false,
    colors: |theme| BySide([theme.red, theme.green]),
    preview: |record| Ok(Still::boxed(record.parse::<Game>()?.position().layout())),
    open,
};

/// Playing on from the review makes a new game, and leaves this one as it ended.
fn open(record: &str, names: BySide<String>, _: &mut Session) -> Result<Page> {
    let game: Game = record.parse()?;
    let participant = |name: String| Participant::typed(&name).unwrap_or(Participant::person(name));
    let (whole, participants) = (game.clone(), names.clone().map(participant));
    let play_on = move |turns: usize, session: &mut Session| {
        let name = boards::name_of(whole.start());
        let mut play = Play::new(
            whole.clone(),
            &name,
            participants.clone(),
            DEFAULT_THINK,
            session,
        );
        play.rewind(turns, session);
        Flow::replace(play)
    };
    let review = Review::new(game, names, play_on);
    Ok(Page::new(
        review.ok_or_eyre("That game ended before its first turn")?,
    ))
}

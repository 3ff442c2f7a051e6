//! The bot protocol of the 2010 Google AI Challenge: a board in, a digit out.

use std::fmt::{self, Display};

use super::drawing;
use crate::text;
use crate::tron::{Game, Heading, Player};

/// More output than this for one move is a flood.
const MAX_BYTES: usize = 256;

pub(crate) const FLOOD: &str = "flooded its output; expected one line for each board";

/// A game as it is sent to the bot that plays one side: trails are walls, and the bot is `1`.
pub(crate) struct View<'a>(pub(crate) &'a Game, pub(crate) Player);

impl Display for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(game, player) = *self;
        drawing::write_size(f, game.arena())?;
        drawing::write_rows(f, game.arena(), |point| match point {
            _ if point == game.head(player) => '1',
            _ if point == game.head(!player) => '2',
            _ if game.is_empty(point) => ' ',
            _ => '#',
        })
    }
}

pub(crate) fn answer(heading: Heading) -> &'static str {
    match heading {
        Heading::North => "1",
        Heading::East => "2",
        Heading::South => "3",
        Heading::West => "4",
    }
}

/// The answer in a bot's output so far, if any. As the contest's referee did, it takes a digit
/// without waiting for the end of the line.
pub(crate) fn read_answer(bytes: &[u8]) -> Result<Option<Heading>, String> {
    if bytes.len() > MAX_BYTES {
        return Err(FLOOD.to_owned());
    }
    let output = String::from_utf8_lossy(bytes);
    let output = output.trim_start_matches('\u{feff}').trim_start();
    // A byte order mark may have come only in part.
    if output.is_empty() || "\u{feff}".as_bytes().starts_with(bytes) {
        return Ok(None);
    }
    let (line, rest) = output.split_once(['\n', '\r']).unwrap_or((output, ""));
    let is_meant = |&heading: &Heading| answer(heading) == line.trim();
    match Heading::ALL.into_iter().find(is_meant) {
        None => Err(format!(
            "answered {}; expected 1, 2, 3 or 4",
            text::quote(line)
        )),
        Some(_) if !rest.trim().is_empty() => Err(FLOOD.to_owned()),
        heading => Ok(heading),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_sees_itself_as_1_and_trails_as_walls() {
        let game = Game::from_record("#####\n#   #\n#1 2#\n#   #\n#####\nll").unwrap();
        assert_eq!(
            View(&game, Player::Two).to_string(),
            "5 5\n#####\n#2  #\n## ##\n#  1#\n#####\n"
        );
    }

    #[test]
    fn an_answer_is_one_digit_with_or_without_its_line_end() {
        assert_eq!(read_answer(b"\n 2 \r\n"), Ok(Some(Heading::East)));
        assert_eq!(read_answer(b"2"), Ok(Some(Heading::East)));
        assert_eq!(
            [&b" \n"[..], b"\xEF"].map(read_answer),
            [Ok(None), Ok(None)]
        );
        assert!(read_answer(b"12").unwrap_err().starts_with("answered `12`"));
        assert_eq!(read_answer(b"2\n2\n"), Err(FLOOD.to_owned()));
        assert_eq!(read_answer(&[b' '; 999]), Err(FLOOD.to_owned()));
    }

    #[test]
    fn nonsense_is_quoted_as_harmless_text() {
        let fault = read_answer(b"\x1b[2J\n").unwrap_err();
        assert!(fault.starts_with(r"answered `\u{1b}[2J`"));
    }
}

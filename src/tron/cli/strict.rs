//! `tron --batch --strict`: the validator of the specification's input.

use std::io::BufRead;

use color_eyre::Result;

use crate::check::StrictLines;
use crate::console::{Output, Source};
use crate::text::{InputError, quote};
use crate::tron::formats::record;
use crate::tron::{Arena, Game};

const STEP: &str = "two of a space, `l` and `p`, or `.` alone";
const LAST: &str = "the game's end";

/// Prints what batch does, and then waits for the end of the input to see that nothing follows.
pub(super) fn play(source: &Source) -> Result<()> {
    let mut lines = StrictLines::new(source.open()?);
    let mut output = Output::stdout()?;
    let blame = |error| source.blame(error);
    let mut game = Game::new(Arena::classic());
    let outcome = loop {
        output.show(&game)?;
        play_line(&mut lines, &mut game).map_err(blame)?;
        if let Some(outcome) = game.outcome() {
            break outcome;
        }
    };
    output.show(format_args!("{outcome}\n"))?;
    if !source.is_terminal() {
        lines.finish(LAST).map_err(blame)?;
    }
    Ok(())
}

pub(super) fn validate(input: impl BufRead) -> Result<(), InputError> {
    let mut lines = StrictLines::new(input);
    let mut game = Game::new(Arena::classic());
    while game.outcome().is_none() {
        play_line(&mut lines, &mut game)?;
    }
    lines.finish(LAST)
}

fn play_line(lines: &mut StrictLines<impl BufRead>, game: &mut Game) -> Result<(), InputError> {
    let line = lines.read(" lp.", STEP)?;
    let found = match line.text.as_str() {
        "" => "an empty line".to_owned(),
        text if text != "." && (text.len() != 2 || text.contains('.')) => quote(text),
        _ => return record::play_line(game, &line, [None; 2]),
    };
    Err(line.error(format!("found {found}; expected {STEP}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_specifications_lines_pass() {
        assert_eq!(validate(&b"lp\n  \n.\n"[..]), Ok(()));
        for (text, start) in [
            ("", "line 1: the input ended"),
            ("lp\n", "line 2: the input ended"),
            ("\n.\n", "line 1: found an empty line"),
            ("l\n.\n", "line 1: found `l`"),
            ("lp \n.\n", "line 1: found `lp `"),
            (". \n", "line 1: found `. `"),
            ("lP\n.\n", "line 1, column 2: found `P`"),
            ("t \n.\n", "line 1, column 1: found `t`"),
            ("! \n", "line 1, column 1: found `!`"),
            (".\r\n", "line 1, column 2: found a carriage return"),
            ("\u{feff}.\n", "line 1, column 1: found a byte order mark"),
            (".", "line 1, column 2: the last line has no line end"),
            (".\n\n", "line 2: the input goes on"),
            (&" ".repeat(999), "line 1: the line is too long"),
        ] {
            let error = validate(text.as_bytes()).unwrap_err().to_string();
            assert!(error.starts_with(start), "{text:?}: {error}");
        }
    }
}

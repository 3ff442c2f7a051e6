//! Parses the command line, with two things that clap does not do.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use clap::{Command, Parser};

use crate::text::printable;

/// A week: beyond any use, and far short of what overflows a clock.
const LONGEST_MS: u64 = 7 * 24 * 60 * 60 * 1000;

/// Parses this process's arguments, or prints help or an error and exits.
pub(crate) fn parse_arguments<T: Parser>() -> T {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    hoist_subcommand(&T::command(), &mut arguments);
    T::try_parse_from(&arguments).unwrap_or_else(|error| {
        // clap quotes arguments as they are, so it is asked again with their control characters
        // spelt out.
        let shown = arguments
            .iter()
            .map(|argument| printable(&argument.to_string_lossy()));
        T::try_parse_from(shown).err().unwrap_or(error).exit()
    })
}

/// Reads a flag's time limit.
pub(crate) fn milliseconds(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(count @ 1..=LONGEST_MS) => Ok(Duration::from_millis(count)),
        _ => Err(format!(
            "expected a whole number of milliseconds, from 1 to {LONGEST_MS}"
        )),
    }
}

/// Moves a game's subcommand in front of the flags that were written before it, so that
/// `gangsters --board yard solve` is `gangsters solve --board yard`.
fn hoist_subcommand(root: &Command, arguments: &mut [OsString]) -> Option<()> {
    let game_at = first_operand(arguments, 1, &[root])?;
    let game = root.find_subcommand(&arguments[game_at])?;
    let commands: Vec<&Command> = [root, game]
        .into_iter()
        .chain(game.get_subcommands())
        .collect();
    let tool_at = first_operand(arguments, game_at + 1, &commands)?;
    game.find_subcommand(&arguments[tool_at])?;
    // After a flag, the name of a file that exists means that file.
    let moved = &mut arguments[game_at + 1..=tool_at];
    let is_file = Path::new(moved.last()?).is_file();
    (!is_file).then(|| moved.rotate_right(1))
}

/// The first argument from `start` on that is neither a flag of `commands` nor a flag's value.
fn first_operand(arguments: &[OsString], start: usize, commands: &[&Command]) -> Option<usize> {
    let mut at = start;
    while let Some(flag) = arguments.get(at)?.to_string_lossy().strip_prefix('-') {
        let is_meant = |known: &&clap::Arg| match flag.strip_prefix('-') {
            Some(long) => known.get_long() == long.split('=').next(),
            None => known
                .get_short()
                .is_some_and(|short| flag.starts_with(short)),
        };
        let mut known = commands.iter().flat_map(|command| command.get_arguments());
        let takes_value = known.find(is_meant)?.get_action().takes_values();
        let has_value = flag.contains('=') || (!flag.starts_with('-') && flag.len() > 1);
        at += 1 + usize::from(takes_value && !has_value);
    }
    Some(at)
}

//! Commands for the system's shell: `sh`, or `cmd` on Windows.

use std::process::{Command, ExitStatus};

#[cfg(unix)]
pub(crate) fn command(script: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.arg("-c").arg(script);
    shell
}

#[cfg(windows)]
pub(crate) fn command(script: &str) -> Command {
    use std::os::windows::process::CommandExt;

    // Left to itself, `cmd` reports a missing command as status 1, like any other failure.
    let script = format!("\"{} & call exit %^errorlevel%\"", with_backslashes(script));
    let mut shell = Command::new("cmd");
    // With /S it strips exactly the outer quotes, and leaves the script's own.
    shell.args(["/S", "/C"]).raw_arg(script);
    shell
}

/// Whether the shell ended so because a command is missing, or is no program.
pub(crate) fn could_not_start(status: ExitStatus) -> bool {
    if cfg!(windows) {
        status.code() == Some(9009)
    } else {
        matches!(status.code(), Some(126 | 127))
    }
}

/// A path as one word of a script.
pub(crate) fn quote(path: &str) -> String {
    if cfg!(windows) {
        format!("\"{path}\"")
    } else {
        // Only a zero byte cannot be quoted, and no path has one.
        shlex::try_quote(path).unwrap_or_default().into_owned()
    }
}

/// Turns the `/` in each command's name into `\`, since `cmd` reads `./bot` as `.` with the switch
/// `/bot`. Arguments stay as they are.
#[cfg(any(windows, test))]
fn with_backslashes(script: &str) -> String {
    #[derive(Clone, Copy, PartialEq)]
    enum Part {
        BeforeName,
        Name,
        Arguments,
    }

    let mut changed = String::with_capacity(script.len());
    let mut part = Part::BeforeName;
    let mut is_quoted = false;
    for character in script.chars() {
        is_quoted ^= character == '"';
        part = match (part, character) {
            (_, '&' | '|') if !is_quoted => Part::BeforeName,
            (Part::Name, ' ' | '\t') if !is_quoted => Part::Arguments,
            (Part::BeforeName, _) if !" \t(".contains(character) => Part::Name,
            (unchanged, _) => unchanged,
        };
        let is_separator = part == Part::Name && character == '/';
        changed.push(if is_separator { '\\' } else { character });
    }
    changed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cmd_gets_backslashes_in_the_names_of_commands_only() {
        for (script, expected) in [
            ("./bot", r".\bot"),
            (" bots/a --book a/b 2>>x/y", r" bots\a --book a/b 2>>x/y"),
            (r#""./my bots/a" /fast"#, r#"".\my bots\a" /fast"#),
            ("cd /d bots && (./a | ./b)", r"cd /d bots && (.\a | .\b)"),
            (r#"python "a & b/c.py""#, r#"python "a & b/c.py""#),
        ] {
            assert_eq!(with_backslashes(script), expected);
        }
    }
}

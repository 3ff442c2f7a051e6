//! The top of the command line: hands over to a game or the menu.

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use color_eyre::eyre::{Result, bail};

use crate::check::{CasesArgs, CheckArgs, GradeArgs};
use crate::console::{self, BatchFlag, Output, UsageError};
use crate::shell::settings::DisplayFlags;
use crate::shell::{self, Launch};
use crate::store::Store;
use crate::{gangsters, life, manual, menu, migration, tron};

/// Three games for the terminal: Tron, Gangsters and Conway's Life
#[derive(Debug, Parser)]
#[command(name = "trojka", version, max_term_width = 100)]
#[command(after_help = "Examples:
  trojka                          the menu
  trojka tron --p2 hard           Tron against the computer
  trojka life glider              watch a glider
  echo . | trojka --batch tron    a game through a pipe: an agreed draw
  trojka check tron -- ./a.out    find the mistakes in your own Tron")]
struct Cli {
    #[command(flatten)]
    batch: BatchFlag,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    display: DisplayFlags,
}

#[derive(Debug, Subcommand)]
enum Command {
    Tron(tron::Command),
    Gangsters(gangsters::Command),
    Life(life::Command),
    /// Run another program on a game's cases, and say what is wrong with it
    #[command(after_help = "Examples:
  trojka check tron -- ./a.out
  trojka check life --cases tests --json -- python3 life.py")]
    Check {
        /// The game that the program plays, as --batch does
        #[arg(ignore_case = true)]
        game: GameName,
        #[command(flatten)]
        args: CheckArgs,
    },
    /// Build and check every program in a folder, and print a table of marks
    ///
    /// It knows C, C++, Pascal, Java, Python and Rust. Each submission is built and run in a
    /// temporary folder.
    #[command(after_help = "Examples:
  trojka grade tron class --csv marks.csv --keep reports
  trojka grade life class --build 'gcc -fsanitize=address {} -o life' --run ./life

The programs are not sandboxed: each can do whatever you can.")]
    Grade {
        /// The game that the programs play, as --batch does
        #[arg(ignore_case = true)]
        game: GameName,
        #[command(flatten)]
        args: GradeArgs,
    },
    /// Write a game's test cases to a folder
    #[command(after_help = "Example:
  trojka cases tron tests --random 20 --seed 7")]
    Cases {
        /// The game whose batch play they test
        #[arg(ignore_case = true)]
        game: GameName,
        #[command(flatten)]
        args: CasesArgs,
    },
    /// Print a script that completes trojka's commands in a shell
    #[command(after_help = "Example:
  trojka completions bash > ~/.local/share/bash-completion/completions/trojka")]
    Completions {
        /// The shell to write it for
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:
  trojka man > trojka.1 && man ./trojka.1")]
    Man,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum GameName {
    Tron,
    Gangsters,
    Life,
}

/// Runs the program on this process's arguments and standard streams, and gives its exit status:
/// 0 when done, 1 for bad input or failed I/O, and 2 for bad usage.
///
/// It is a whole `main`: it installs panic and signal handlers, and may end the process itself.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     trojka::run()
/// }
/// ```
pub fn run() -> ExitCode {
    console::exit_status(dispatch(console::parse_arguments()))
}

fn dispatch(
    Cli {
        batch,
        command,
        display,
    }: Cli,
) -> Result<()> {
    // Only a program that embeds us can have installed a handler already, and then its own stays.
    let _ = color_eyre::install();
    let launch = match command {
        Some(Command::Tron(command)) => command.run(batch)?,
        Some(Command::Gangsters(command)) => command.run(batch)?,
        Some(Command::Life(command)) => command.run(batch)?,
        _ if batch.batch => bail!(UsageError(
            "--batch needs a game, as in `trojka tron --batch`".to_owned()
        )),
        Some(Command::Check { game, args }) => {
            return match game {
                GameName::Tron => args.run::<tron::Batch>(),
                GameName::Gangsters => args.run::<gangsters::Batch>(),
                GameName::Life => args.run::<life::Batch>(),
            };
        }
        Some(Command::Grade { game, args }) => {
            return match game {
                GameName::Tron => args.run::<tron::Batch>(),
                GameName::Gangsters => args.run::<gangsters::Batch>(),
                GameName::Life => args.run::<life::Batch>(),
            };
        }
        Some(Command::Cases { game, args }) => {
            return match game {
                GameName::Tron => args.run::<tron::Batch>(),
                GameName::Gangsters => args.run::<gangsters::Batch>(),
                GameName::Life => args.run::<life::Batch>(),
            };
        }
        Some(Command::Completions { shell }) => {
            // The generator panics if it cannot write, so it writes to memory.
            let mut script: Vec<u8> = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "trojka", &mut script);
            return print(&script);
        }
        Some(Command::Man) => return print(&manual::page(Cli::command())?),
        None => Launch::screens(|_| Ok(Vec::new())),
    };
    let Launch::Screens {
        open,
        have_pictures,
    } = launch
    else {
        return Ok(());
    };
    crate::terminal::require_terminal()?;
    let migrated = Store::locate().map_or(Ok(()), |store| migration::run(&store));
    shell::run(display, have_pictures, |session| {
        if let Err(report) = migrated {
            session.warn(format!("{report:#}"));
        }
        let mut pages = vec![menu::front_page(session)?];
        pages.extend(open(session)?);
        Ok(pages)
    })
}

fn print(bytes: &[u8]) -> Result<()> {
    let mut output = Output::stdout()?;
    output.write_all(bytes)?;
    Ok(output.flush()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_has_example(command: &mut clap::Command) {
        let help = command.render_long_help().to_string();
        let (_, example) = help
            .split_once("Example")
            .unwrap_or_else(|| panic!("no example in\n{help}"));
        assert!(example.contains("trojka "), "{help}");
        command
            .get_subcommands_mut()
            .filter(|command| command.get_name() != "help")
            .for_each(assert_has_example);
    }

    #[test]
    fn every_help_has_an_example() {
        Cli::command().debug_assert();
        assert_has_example(&mut Cli::command());
    }
}

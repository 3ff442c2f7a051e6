//! The top of the command line: hands over to a game or the menu.

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use color_eyre::Result;

use crate::shell::{self, Launch, settings::Looks};
use crate::{console, gangsters, life, tron};

/// Three games for the terminal: Tron, Gangsters and Conway's Life.
#[derive(Debug, Parser)]
#[command(version)]
struct Cli {
    /// Play the named game through standard input and output
    #[arg(long)]
    batch: bool,
    #[command(flatten)]
    looks: Looks,
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Tron(tron::Command),
    Gangsters(gangsters::Command),
    Life(life::Command),
}

/// Runs the program on this process's arguments and standard streams, and gives its exit status.
pub fn run() -> ExitCode {
    console::exit_status(dispatch(Cli::parse()))
}

fn dispatch(cli: Cli) -> Result<()> {
    color_eyre::install()?;
    let launch = match cli.command {
        Command::Tron(command) => command.run(cli.batch)?,
        Command::Gangsters(command) => command.run(cli.batch)?,
        Command::Life(command) => command.run(cli.batch)?,
    };
    match launch {
        Launch::Done => Ok(()),
        Launch::Screens(open) => shell::run(cli.looks, open),
    }
}

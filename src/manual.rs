//! The manual page, made from the command line's own description.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

const CLOSING_SECTIONS: &str = include_str!("../assets/manual.roff");

/// One page for all the commands, since `trojka man` has only one output to put them in.
pub(crate) fn page(command: Command) -> io::Result<Vec<u8>> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut page: Vec<u8> = Vec::new();
    let man = Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    page.write_all(b".SH COMMANDS\n")?;
    describe(&mut command, &mut page)?;
    page.write_all(CLOSING_SECTIONS.as_bytes())?;
    Ok(page)
}

fn describe(command: &mut Command, page: &mut Vec<u8>) -> io::Result<()> {
    let mut roff = Roff::new();
    roff.control("SS", [command.get_bin_name().unwrap_or(command.get_name())]);
    roff.control("nf", []);
    for line in command
        .clone()
        .term_width(72)
        .render_long_help()
        .to_string()
        .lines()
    {
        roff.text([roman(line)]);
    }
    roff.control("fi", []).to_writer(page)?;
    command
        .get_subcommands_mut()
        .try_for_each(|command| describe(command, page))
}

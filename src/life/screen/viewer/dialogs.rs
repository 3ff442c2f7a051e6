//! The dialogs that the viewer opens.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, mpsc};

use crate::life::formats::FileType;

use super::{Message, Viewer};
use crate::console::Source;
use crate::life::catalog;
use crate::life::formats::rule::NAMED_RULES;
use crate::life::screen::simulation::Command;
use crate::life::screen::start::Start;
use crate::life::screen::{last_board, pickers};
use crate::life::{Notation, Rule, Size};
use crate::shell::pages::{Prompt, Question, open_file, save_file};
use crate::shell::{self, Context, Flow};
use crate::text::{grouped, quote};

impl Viewer {
    pub(super) fn ask_generation(&self, cx: &Context<Message>) -> Flow {
        let (first, now) = (self.report.as_ref()).map_or((0, 0), |report| {
            (report.origin.generation, report.generation)
        });
        let hint = format!("From {} on. +100 and -100 count from here.", grouped(first));
        let read = move |written: &str| read_generation(written, first, now);
        let reply = cx.reply(Message::GoTo);
        Flow::open(Prompt::new("Go to generation", &hint, "", read, reply))
    }

    pub(super) fn ask_pattern(cx: &Context<Message>) -> Flow {
        Flow::open(pickers::library(cx, Message::Chose))
    }

    pub(super) fn ask_size(&self, cx: &Context<Message>) -> Flow {
        let hint = "Width x height, each from 3 to 32768. The pattern is kept.";
        let read = |written: &str| written.parse::<Size>().map_err(|error| error.to_string());
        let (now, reply) = (self.view.torus.to_string(), cx.reply(Message::Resize));
        Flow::open(Prompt::new("Size of the torus", hint, &now, read, reply))
    }

    pub(super) fn ask_rule(&self, cx: &Context<Message>) -> Flow {
        let reply = cx.reply(|index: usize| match NAMED_RULES.get(index) {
            Some(&(_, rule)) => Message::Rule(rule),
            None => Message::TypeRule,
        });
        Flow::open(pickers::rules(self.rule(), reply))
    }

    pub(super) fn ask_rule_in_words(&self, cx: &Context<Message>) -> Flow {
        let hint = "B36/S23: born with 3 or 6 neighbours, surviving with 2 or 3.";
        let read = |written: &str| written.parse::<Rule>().map_err(|error| error.to_string());
        let (now, reply) = (self.rule().to_string(), cx.reply(Message::Rule));
        Flow::open(Prompt::new("Rule", hint, &now, read, reply))
    }

    pub(super) fn ask_file(&self, cx: &Context<Message>) -> Flow {
        let area = self.view.area;
        let read = move |path: &Path| {
            let source = Source::File(path.to_owned());
            let pattern = Arc::new(catalog::read(&source)?);
            let name = catalog::name(&source);
            Ok(Start::pattern(&name, pattern, None, None, area)?)
        };
        open_file("Open a pattern", read, cx.reply(Message::Opened))
    }

    pub(super) fn ask_where_to_save(&self, cx: &Context<Message>) -> Flow {
        let commands = self.commands.clone();
        let write = move |path: &Path, file: &mut dyn Write| {
            let (sender, receiver) = mpsc::channel();
            // If this fails, `sender` is dropped and so the wait fails too.
            let _ = commands.send(Command::Snapshot(sender));
            let board = shell::recv(&receiver).map_err(io::Error::other)?;
            let file_type = FileType::of(path);
            file_type.write(&board, notation(&file_type)?, file)
        };
        let reply = cx.reply(|_| Message::Saved);
        save_file("Save the board", "board.rle", write, reply)
    }

    /// Asks first if the board holds someone's work, or is too large to be kept for them.
    pub(super) fn leave(&self, cx: &mut Context<Message>) -> Flow {
        let population = self.report.as_ref().map_or(0, |report| report.population);
        let text = match (last_board::can_keep(cx, population), self.has_unsaved_edits) {
            _ if population == 0 => return Flow::Close,
            (true, false) => {
                cx.notify("The board is kept: the menu can continue it");
                return Flow::Close;
            }
            (true, true) => {
                "Your changes are not saved. The menu can continue this board, but \
                             only until you leave the next."
            }
            (false, _) => "This board will be lost unless you have saved it.",
        };
        let reply = cx.reply(|()| Message::Leave);
        Flow::open(Question::confirm("Leave?", text, ["Stay", "Leave"], reply))
    }
}

fn read_generation(written: &str, first: u64, now: u64) -> Result<u64, String> {
    let digits = written.replace([',', ' ', '_'], "");
    let generation = if digits.starts_with(['+', '-']) {
        digits.parse().ok().map(|by| now.saturating_add_signed(by))
    } else {
        digits.parse().ok()
    };
    match generation.filter(|&generation| generation < u64::MAX) {
        Some(generation) if generation >= first => Ok(generation),
        Some(_) => Err(format!(
            "This board begins at generation {}.",
            grouped(first)
        )),
        None => Err(format!(
            "Found {}, expected a whole number of up to 19 digits.",
            quote(written)
        )),
    }
}

/// As for `run`, but `.txt` is a batch board.
fn notation(file_type: &FileType) -> io::Result<Notation> {
    if file_type.ending == "txt" {
        Ok(Notation::Spec)
    } else {
        file_type.notation()
    }
}

//! The dialogs that the viewer opens.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, mpsc};

use crate::life::formats::FileType;
use crate::life::rules::Topology;

use super::{Message, Viewer};
use crate::console::Source;
use crate::life::Notation;
use crate::life::catalog;
use crate::life::screen::pickers;
use crate::life::screen::picture::{FRAMES, Shot};
use crate::life::screen::simulation::Command;
use crate::life::screen::start::Start;
use crate::shell::pages::{Prompt, Question, open_file, save_file_noting};
use crate::shell::theme::Depth;
use crate::shell::{self, Context, Flow, Theme};
use crate::text::{grouped, quote};

impl Viewer {
    pub(super) fn ask_generation(&self, cx: &Context<Message>) -> Flow {
        let (first, now) = (self.report.as_ref()).map_or((0, 0), |report| {
            (report.origin.generation(), report.generation)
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
        let hint = "Width x height, each from 3 to 32768, or `infinite` for the plane. The pattern is kept.";
        let read = |written: &str| {
            written
                .parse::<Topology>()
                .map_err(|error| error.to_string())
        };
        let (now, reply) = (self.view.topology.to_string(), cx.reply(Message::Topology));
        Flow::open(Prompt::new("Size of the board", hint, &now, read, reply))
    }

    pub(super) fn ask_rule(&self, cx: &Context<Message>) -> Flow {
        Flow::open(pickers::rules(self.rule(), cx, Message::Rule))
    }

    pub(super) fn ask_file(&self, cx: &Context<Message>) -> Flow {
        let area = self.view.area;
        let read = move |path: &Path| {
            let source = Source::File(path.to_owned());
            Ok(Start::read_from(
                &source,
                catalog::read(&source)?,
                None,
                None,
                area,
            )?)
        };
        open_file("Open a pattern", read, cx.reply(Message::Opened))
    }

    pub(super) fn ask_where_to_save(&self, cx: &Context<Message>) -> Flow {
        let commands = self.commands.clone();
        let report = self.report.as_ref();
        let shot = Shot {
            view: self.view,
            follow: self.camera.follow,
            focus: report.and_then(|report| report.focus),
            raster: report.map(|report| Arc::clone(&report.raster)),
            theme: Theme {
                depth: Depth::Full,
                ascii: false,
                ..cx.theme.clone()
            },
            shows_ages: self.shows_ages,
            generations_a_frame: 1 << self.pacer.speed.0.saturating_sub(4),
        };
        let write = move |path: &Path, file: &mut dyn Write| {
            let (sender, receiver) = mpsc::channel();
            // If this fails, `sender` is dropped and so the wait fails too.
            let _ = commands.send(Command::Snapshot(sender));
            let (board, comments) = shell::recv(&receiver).map_err(io::Error::other)?;
            let file_type = FileType::of(path);
            file_type.write(file, |file| match file_type.ending.as_str() {
                "png" => shot.write_png(&board, file),
                "gif" => shot.write_gif(&board, file),
                _ => board.write_with(&comments, notation(&file_type)?, file),
            })
        };
        let comments = report
            .map(|report| Arc::clone(&report.version.comments))
            .unwrap_or_default();
        let loss = move |path: &Path| {
            let old = catalog::read(&Source::File(path.to_owned())).ok()?;
            old.lost_to(notation(&FileType::of(path)).ok(), &comments)
        };
        let reply = cx.reply(|_| Message::Saved);
        save_file_noting("Save the board", "board.rle", caution, loss, write, reply)
    }

    /// Asks first if the board cannot be kept.
    pub(super) fn leave(&mut self, cx: &mut Context<Message>) -> Flow {
        self.keep_board(true, cx);
        if !self.autosave.is_failing() {
            if self.autosave.is_safe() == Some(true) {
                cx.notify("The board is kept: the menu can continue it");
            }
            return Flow::Close;
        }
        let text = "What you drew could not be kept, and will be lost unless you have saved it.";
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

/// What a file of this name would not hold.
fn caution(path: &Path) -> String {
    let file_type = FileType::of(path);
    match notation(&file_type) {
        _ if file_type.ending == "png" => {
            "A picture of the flat view. It cannot be opened as a pattern.".to_owned()
        }
        _ if file_type.ending == "gif" => format!(
            "{FRAMES} frames of the flat view, at the present speed. It cannot be opened as a \
             pattern."
        ),
        Ok(Notation::Cells) => "Plaintext holds no rule, torus, position or generation. A name \
            in .rle keeps them all."
            .to_owned(),
        Ok(Notation::Spec) => "A batch board holds no rule, generation or comments, and not \
            always its torus. A name in .rle keeps them all."
            .to_owned(),
        Ok(_) => "A name in .png or .gif saves a picture instead.".to_owned(),
        Err(error) => error.to_string(),
    }
}

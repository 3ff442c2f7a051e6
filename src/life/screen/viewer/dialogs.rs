//! The dialogs that the viewer opens.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, mpsc};

use super::{Autosave, BoardView, Message, Playback};
use crate::console::Source;
use crate::life::formats::FileType;
use crate::life::picture::donut::Donut;
use crate::life::picture::{BoardColors, Film, Shot, Window};
use crate::life::rules::{Board, Rule, Topology};
use crate::life::screen::keys::{Action, BoardAction, DRAWING, Tool, WATCHING};
use crate::life::screen::pickers;
use crate::life::screen::simulation::Command;
use crate::life::screen::start::Start;
use crate::life::{Notation, Pattern, catalog};
use crate::shell::pages::{Prompt, Question, open_file, save_file_noting};
use crate::shell::{self, Context, Flow, Session};
use crate::text::{grouped, quote};

/// The most pixels that a saved picture is wide.
const PICTURE_WIDTH: usize = 720;

pub(super) fn ask_generation(playback: &Playback, cx: &Context<Message>) -> Flow {
    let first = playback
        .report()
        .map_or(0, |report| report.origin.generation());
    let now = playback.report().map_or(0, |report| report.generation);
    let hint = format!("From {} on. +100 and -100 count from here.", grouped(first));
    let read = move |written: &str| read_generation(written, first, now);
    Flow::open(Prompt::new(
        "Go to generation",
        &hint,
        "",
        read,
        cx.reply(Message::GoTo),
    ))
}

pub(super) fn ask_pattern(cx: &Context<Message>) -> Flow {
    Flow::open(pickers::library(cx, Message::Chose))
}

pub(super) fn ask_size(now: Topology, cx: &Context<Message>) -> Flow {
    let hint =
        "Width x height, each from 3 to 32768, or `infinite` for the plane. The pattern is kept.";
    let read = |written: &str| {
        written
            .parse::<Topology>()
            .map_err(|error| error.to_string())
    };
    Flow::open(Prompt::new(
        "Size of the board",
        hint,
        &now.to_string(),
        read,
        cx.reply(Message::Topology),
    ))
}

pub(super) fn ask_rule(now: Rule, cx: &Context<Message>) -> Flow {
    Flow::open(pickers::rules(now, cx, Message::Rule))
}

/// For a pasted pattern that is made for another rule than the board's.
pub(super) fn ask_which_rule(pattern: Arc<Pattern>, rule: Rule, cx: &Context<Message>) -> Flow {
    let name = rule.name().map_or_else(|| rule.to_string(), str::to_owned);
    let text = format!("The pasted pattern is made for {name}, and this board has another rule.");
    let reply = cx.reply(move |answer: usize| match answer {
        0 => Message::Opened(Start::pattern("Pasted", Arc::clone(&pattern), None, None)),
        _ => Message::Hold(Arc::clone(&pattern)),
    });
    let answers = ["Open it in its own rule", "Add it to this board"];
    Flow::open(Question::choose("Another rule", &text, &answers, reply))
}

pub(super) fn ask_file(window: Window, cx: &Context<Message>) -> Flow {
    let read = move |path: &Path| {
        let source = Source::File(path.to_owned());
        let pattern = catalog::read(&source)?;
        Ok(Start::read_from(&source, pattern, None, None, window)?)
    };
    open_file(
        "Open a pattern",
        read,
        cx.reply(|start| Message::Opened(Ok(start))),
    )
}

pub(super) fn ask_where_to_save(
    playback: &Playback,
    view: &BoardView,
    cx: &Context<Message>,
) -> Flow {
    let commands = playback.commands();
    let film = filming(playback, view, cx);
    let step = playback.speed.rate().div_ceil(16);
    let write = move |path: &Path, file: &mut dyn Write| {
        let (sender, receiver) = mpsc::channel();
        // If this fails, `sender` is dropped and so the wait fails too.
        let _ = commands.send(Command::Snapshot(sender));
        let (board, comments) = shell::recv(&receiver).map_err(io::Error::other)?;
        let file_type = FileType::of(path);
        file_type.write(file, |file| match file_type.ending.as_str() {
            "png" => film(&board).write_png(file),
            "gif" => film(&board).write_gif(&board, step, file),
            _ => board.write_with(&comments, notation(&file_type)?, file),
        })
    };
    let comments = playback
        .report()
        .map(|report| Arc::clone(&report.version.comments))
        .unwrap_or_default();
    let loss = move |path: &Path| {
        let old = catalog::read(&Source::File(path.to_owned())).ok()?;
        old.lost_to(notation(&FileType::of(path)).ok(), &comments)
    };
    let reply = cx.reply(|_| Message::Saved);
    save_file_noting("Save the board", "board.rle", caution, loss, write, reply)
}

/// Gives a worker a way to film a board as the screen shows it now.
fn filming(
    playback: &Playback,
    view: &BoardView,
    session: &Session,
) -> impl Fn(&Board) -> Film + use<> {
    let colors = BoardColors::in_full(&session.theme, view.shows_ages);
    let raster = playback.report().map(|report| Arc::clone(&report.raster));
    let focus = playback.report().and_then(|report| report.focus);
    let window = view.window().for_file(PICTURE_WIDTH);
    let flat = view.view().refitted(window);
    let follow = view.following();
    let mut donut = view.donut().copied();
    donut.iter_mut().for_each(Donut::finish_moving);
    move |board| match (donut, board.topology()) {
        (Some(donut), Topology::Torus(size)) => Film::donut(
            board,
            size,
            raster.as_deref(),
            donut,
            window,
            colors.clone(),
        ),
        _ => Film::flat(
            Shot::new(board, flat, raster.as_deref()).following(follow, focus),
            colors.clone(),
        ),
    }
}

/// No terminal says whether it has taken the text, so the notice names the other ways.
pub(super) fn offer_to_clipboard(rle: String, is_drawing: bool, session: &mut Session) {
    if let Err(report) = session.copy(rle) {
        return session.warn(format!("Not on the system's clipboard: {report}"));
    }
    let save = Action::Board(BoardAction::Save);
    let notice = if is_drawing {
        let paste = session.key(&DRAWING, Action::Tool(Tool::Paste));
        let save = session.key(&DRAWING, save);
        format!(
            "{paste} takes it up here. Offered to the terminal's clipboard; {save} saves a file"
        )
    } else {
        let save = session.key(&WATCHING, save);
        format!("Offered to the terminal's clipboard; if nothing pastes, {save} saves a file")
    };
    session.notify(notice);
}

/// Asks first if the board could not be kept.
pub(super) fn leave(autosave: &Autosave, cx: &mut Context<Message>) -> Flow {
    if !autosave.is_failing() {
        if autosave.is_safe() == Some(true) {
            cx.notify("The board is kept: the menu can continue it");
        }
        return Flow::Close;
    }
    let text = "What you drew could not be kept, and will be lost unless you have saved it.";
    Flow::open(Question::confirm(
        "Leave?",
        text,
        ["Stay", "Leave"],
        cx.reply(|()| Message::Leave),
    ))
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
            "A picture of the view. It cannot be opened as a pattern.".to_owned()
        }
        _ if file_type.ending == "gif" => {
"The view as it plays on, or one period if the board repeats. It cannot be opened as a pattern.".to_owned()
}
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

//! Keeps the board as a draft, and opens it again.
//!
//! A draft is the board as it was last edited, in RLE. If it has run since, the RLE of the board on
//! screen follows, where other programs ignore it.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use color_eyre::eyre::{Result, WrapErr};

use super::{Viewer, board_area};
use crate::life::Pattern;
use crate::life::formats::BoardFormat;
use crate::life::rules::Board;
use crate::life::screen::GAME;
use crate::life::screen::editor::Mode;
use crate::life::screen::preview::{Demo, Subject};
use crate::life::screen::simulation::Report;
use crate::life::screen::start::Start;
use crate::rng::seeded;
use crate::shell::drafts::{Draft, Location, Work};
use crate::shell::pages::Item;
use crate::shell::{Game, Page, Preview, Session};
use crate::text;

const DIVIDER: &str = "#C The same board, later\n";

/// More cells than this would take too long to write after each edit.
const MAX_POPULATION: u64 = 500_000;

/// How often a running board is written. Its generations can be made again, unlike an edit.
const RUNNING_INTERVAL: Duration = Duration::from_secs(30);

pub(crate) struct KeptBoard {
    name: String,
    origin: Arc<Pattern>,
    present: Option<Arc<Pattern>>,
}

impl KeptBoard {
    fn shown(&self) -> &Arc<Pattern> {
        self.present.as_ref().unwrap_or(&self.origin)
    }
}

impl Work for KeptBoard {
    const LOCATION: Location = Location {
        folder: "life",
        extension: "rle",
        older_file: Some("life-board-v1.rle"),
    };

    fn game() -> &'static Game {
        &GAME
    }

    fn read(path: &Path) -> Result<Self> {
        let read = || -> Result<Self> {
            let text = fs::read_to_string(path)?;
            let mut boards = text
                .splitn(2, DIVIDER)
                .map(|rle| Pattern::read_any(rle.as_bytes()).map(Arc::new));
            let name = text
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("#N "));
            Ok(Self {
                name: text::printable(name.unwrap_or("Last board")),
                origin: boards.next().transpose()?.unwrap_or_default(),
                present: boards.next().transpose()?,
            })
        };
        read().wrap_err_with(|| path.display().to_string())
    }

    fn item(&self) -> Item {
        let (shown, (width, height)) = (self.shown(), self.shown().extent());
        let rule = shown.automaton().unwrap_or_default();
        Item {
            name: self.name.clone(),
            tag: String::new(),
            about: format!("{width}×{height} cells, in {rule}."),
        }
    }

    fn preview(&self) -> Box<dyn Preview> {
        let rule = self.origin.automaton().unwrap_or_default();
        Box::new(Demo::new(
            Subject::Pattern(Arc::clone(self.shown())),
            rule,
            seeded(0),
        ))
    }

    fn open(self, draft: Draft, session: &mut Session) -> Result<Page> {
        let mut start = Start::pattern(&self.name, self.origin, None, None, board_area(session))?;
        start.present = self.present;
        let mut viewer = Viewer::new(start, session).paused();
        viewer.autosave.draft = draft;
        Ok(Page::new(viewer))
    }
}

pub(super) struct Autosave {
    draft: Draft,
    /// The origin and the generation that were last saved, and when.
    saved: Option<(Arc<Board>, u64, Instant)>,
    is_too_large: bool,
}

impl Autosave {
    pub(super) fn new() -> Self {
        Self {
            draft: Draft::watched::<KeptBoard>(),
            saved: None,
            is_too_large: false,
        }
    }

    /// Leaves the draft as it is, and takes another for the next board.
    pub(super) fn begin_anew(&mut self) {
        self.draft = Draft::watched::<KeptBoard>();
    }

    /// Whether the board would outlast its screen. `None` if it is empty.
    pub(super) fn is_safe(&self) -> Option<bool> {
        if self.is_too_large {
            Some(false)
        } else {
            self.draft.is_safe()
        }
    }

    /// From now on it is someone's work, which no later board pushes out.
    fn note_edit(&mut self, session: &mut Session) {
        if self.draft.is_watched() {
            std::mem::replace(&mut self.draft, Draft::new::<KeptBoard>()).discard(session);
            self.saved = None;
        }
    }

    fn save(&mut self, name: &str, report: &Report, session: &mut Session) {
        self.saved = Some((Arc::clone(&report.origin), report.generation, session.now));
        let was_too_large = std::mem::replace(
            &mut self.is_too_large,
            report.origin_population > MAX_POPULATION,
        );
        if self.is_too_large {
            if !was_too_large && !self.draft.is_watched() {
                session.warn("This board is too large to be kept for you; save it to a file");
            }
            return;
        } else if report.origin_population == 0 {
            return self.draft.discard(session);
        }
        let has_run = report.generation > report.origin.generation();
        let present = report
            .present
            .clone()
            .filter(|_| has_run && report.population <= MAX_POPULATION);
        let (name, origin) = (name.to_owned(), Arc::clone(&report.origin));
        self.draft.save(session, move |file: &mut dyn Write| {
            writeln!(file, "#N {name}")?;
            origin.write(BoardFormat::RLE, &mut *file)?;
            present.map_or(Ok(()), |present| {
                file.write_all(DIVIDER.as_bytes())?;
                present.write(BoardFormat::RLE, file)
            })
        });
    }
}

impl Viewer {
    /// Saves an edit at once, and a later generation if it is time or the board `is_left`.
    pub(super) fn keep_board(&mut self, is_left: bool, session: &mut Session) {
        // What is being moved is missing from the board.
        let Some(report) = self
            .report
            .as_ref()
            .filter(|_| self.mode() != Some(Mode::Moving) && self.tour.is_none())
        else {
            return;
        };
        if std::mem::take(&mut self.is_edited) {
            self.autosave.note_edit(session);
        }
        let is_due = self
            .autosave
            .saved
            .as_ref()
            .is_none_or(|(origin, generation, then)| {
                let is_time = is_left || session.now >= *then + RUNNING_INTERVAL;
                !Arc::ptr_eq(origin, &report.origin) || is_time && *generation != report.generation
            });
        if is_due {
            self.autosave.save(&self.start.name, report, session);
        }
    }
}

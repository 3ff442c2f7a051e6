//! Keeps each version of the board as a draft, and opens one again.

use std::collections::VecDeque;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use color_eyre::eyre::{Result, WrapErr};

use super::Viewer;
use crate::life::rules::Board;
use crate::life::screen::GAME;
use crate::life::screen::draft::{self, KeptBoard};
use crate::life::screen::keys::{Action, BoardAction, WATCHING};
use crate::life::screen::preview::{Demo, Subject};
use crate::life::screen::simulation::{Report, Version};
use crate::life::screen::start::Start;
use crate::rng::seeded;
use crate::shell::drafts::{Draft, Location, Work};
use crate::shell::pages::Item;
use crate::shell::{Game, Page, Preview, Session};

/// A board that can be made again, by its seed, its file or its steps, is kept up to so many cells.
const MAX_REMADE_POPULATION: u64 = 500_000;

/// How often a running board is written. Its generations can be made again, unlike an edit.
const RUNNING_INTERVAL: Duration = Duration::from_secs(30);

/// Each holds a lock. Undoing past more versions than this makes a second draft of one.
const MAX_OPEN_DRAFTS: usize = 16;

impl Work for KeptBoard {
    const LOCATION: Location = Location {
        folder: "life",
        extension: "rle.gz",
    };

    fn game() -> &'static Game {
        &GAME
    }

    fn read(path: &Path) -> Result<Self> {
        Self::load(path).wrap_err_with(|| path.display().to_string())
    }

    fn item(&self) -> Item {
        let (width, height) = self.origin.extent();
        let rule = self.origin.rule().unwrap_or_default();
        let generation = crate::text::grouped(self.origin.generation());
        Item {
            name: self.name.clone(),
            tag: String::new(),
            about: format!("{width}×{height} cells at generation {generation}, in {rule}."),
        }
    }

    fn preview(&self) -> Box<dyn Preview> {
        let rule = self.origin.rule().unwrap_or_default();
        let subject = Subject::Pattern(Arc::clone(self.shown()));
        Box::new(Demo::new(subject, rule, seeded(0)))
    }

    fn open(self, draft: Draft, session: &mut Session) -> Result<Page> {
        let mut start = Start::pattern(&self.name, self.origin, None, None)?;
        start.is_drawn = !draft.is_watched();
        match self.present {
            Some(Ok(present)) => start.present = Some(present),
            Some(Err(_)) => session
                .warn("The later board is damaged, so this is the board as it was last edited"),
            None => {}
        }
        let mut viewer = Viewer::new(start, session).paused();
        viewer.autosave.drafts.push_back((Version::FIRST_ID, draft));
        Ok(Page::new(viewer))
    }
}

#[derive(Default)]
pub(super) struct Autosave {
    /// By the ids of their versions. The last is that of the board on screen.
    drafts: VecDeque<(u64, Draft)>,
    saved: Option<Saved>,
    /// How many of the simulation's changes have been reported here.
    changes_seen: Arc<AtomicU64>,
}

struct Saved {
    origin: Arc<Board>,
    generation: u64,
    time: Instant,
}

impl Autosave {
    /// Whether the board on screen would outlast it. `None` if there is nothing to keep.
    pub(super) fn is_safe(&self) -> Option<bool> {
        let (_, draft) = self.drafts.back()?;
        draft.is_safe()
    }

    /// Whether something that was drawn here is not being kept.
    pub(super) fn is_failing(&self) -> bool {
        let mut drafts = self.drafts.iter();
        drafts.any(|(_, draft)| !draft.is_watched() && draft.is_safe() == Some(false))
    }

    /// The board is about to be replaced.
    pub(super) fn warn_if_failing(&self, session: &mut Session) {
        if self.is_failing() {
            let undo = session.key(&WATCHING, Action::Board(BoardAction::Undo));
            session.warn(format!(
                "What you drew could not be kept; {undo} brings it back to be saved"
            ));
        }
    }

    /// For the simulation's last act: keeps a drawing that the screen closed too soon to hear of.
    pub(super) fn rescuer(
        &self,
        session: &Session,
    ) -> impl FnOnce(u64, Version, Arc<Board>) + Send + use<> {
        let changes_seen = Arc::clone(&self.changes_seen);
        let write = Draft::new::<KeptBoard>().into_writer(session);
        move |changes, version, board| {
            let is_unheard = changes > changes_seen.load(Ordering::Relaxed);
            if is_unheard && version.is_drawn && board.population() > 0 {
                write(Box::new(move |file| {
                    draft::write(&version.name, &version.comments, &board, None, file)
                }));
            }
        }
    }

    /// Saves an edit at once, and a later generation if it is time or the board `is_left`.
    /// While cells are being moved they are missing from the board, and nothing is saved.
    pub(super) fn keep(
        &mut self,
        report: &Report,
        is_left: bool,
        is_moving: bool,
        session: &mut Session,
    ) {
        self.changes_seen.store(report.changes, Ordering::Relaxed);
        let is_due = self.saved.as_ref().is_none_or(|saved| {
            let is_time = is_left || session.now >= saved.time + RUNNING_INTERVAL;
            !Arc::ptr_eq(&saved.origin, &report.origin)
                || is_time && saved.generation != report.generation
        });
        if is_due && !is_moving {
            self.save(report, session);
        }
    }

    /// Puts the draft of `version` last. A drawing gets one that no later board pushes out.
    fn turn_to(&mut self, version: &Version, session: &mut Session) {
        let index = self.drafts.iter().position(|(id, _)| *id == version.id);
        let old = index.and_then(|index| self.drafts.remove(index));
        self.drafts.retain(|(_, draft)| !draft.is_watched());
        let draft = match old {
            Some((_, draft)) if !version.is_drawn || !draft.is_watched() => draft,
            _ if !version.is_drawn => Draft::watched::<KeptBoard>(),
            watched => {
                if let Some((_, mut draft)) = watched {
                    draft.discard(session);
                }
                Draft::new::<KeptBoard>()
            }
        };
        self.drafts.push_back((version.id, draft));
        if self.drafts.len() > MAX_OPEN_DRAFTS {
            self.drafts.pop_front();
        }
    }

    fn save(&mut self, report: &Report, session: &mut Session) {
        self.saved = Some(Saved {
            origin: Arc::clone(&report.origin),
            generation: report.generation,
            time: session.now,
        });
        self.turn_to(&report.version, session);
        let Some((_, draft)) = self.drafts.back_mut() else {
            return;
        };
        let is_too_large =
            !report.version.is_drawn && report.origin_population > MAX_REMADE_POPULATION;
        if report.origin_population == 0 || is_too_large {
            return draft.discard(session);
        }
        let has_run = report.generation > report.origin.generation();
        let keeps_present = has_run && report.population <= MAX_REMADE_POPULATION;
        let present = if keeps_present {
            report.present.clone()
        } else {
            None
        };
        let origin = Arc::clone(&report.origin);
        let Version { name, comments, .. } = report.version.clone();
        draft.save(session, move |file: &mut dyn Write| {
            draft::write(&name, &comments, &origin, present.as_deref(), file)
        });
    }
}

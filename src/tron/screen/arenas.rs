//! The arenas on offer, built in and the user's own, and their picker.

use std::fs;
use std::path::{Path, PathBuf};

use color_eyre::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Text;
use ratatui::widgets::Widget;
use serde::{Deserialize, Serialize};

use super::illustrations::Still;
use super::{board, hud};
use crate::console::Source;
use crate::shell::pages::{Item, Picker};
use crate::shell::{Preview, Remembered, Reply, Session, Theme, centered};
use crate::tron::catalog::{ArenaChoice, ArenaSource, BUILT_IN};
use crate::tron::{Arena, Game};
use crate::{rng, text};

/// The most characters that the form shows of an arena's name.
const NAME_CHARS: usize = 20;

/// The user's own arenas are the files in this data folder, and those that they last opened.
const OWN_FOLDER: &str = "arenas";
const MAX_RECENT: usize = 10;
const MAX_OWN: usize = 500;

#[derive(Clone, PartialEq)]
pub(super) struct ArenaOption {
    pub(super) name: String,
    pub(super) about: String,
    pub(super) source: ArenaSource,
}

impl ArenaOption {
    pub(super) fn built_in() -> Vec<Self> {
        let mut choices: Vec<_> = BUILT_IN.iter().copied().map(ArenaChoice::BuiltIn).collect();
        choices.splice(1..1, [ArenaChoice::Fit, ArenaChoice::Random(None)]);
        choices.insert(0, ArenaChoice::Tour);
        choices.iter().flat_map(Self::load).collect()
    }

    pub(super) fn load(choice: &ArenaChoice) -> Result<Self> {
        let source = choice.load()?;
        let (name, about) = match choice {
            ArenaChoice::BuiltIn(built_in) => (choice.to_string(), built_in.about),
            ArenaChoice::Empty(_) => (choice.to_string(), "Empty, in a size of your own"),
            ArenaChoice::Random(_) => (choice.to_string(), "New walls every round, fair to both"),
            ArenaChoice::Fit => (choice.to_string(), "Empty, and as large as the terminal"),
            ArenaChoice::Tour => (
                choice.to_string(),
                "Classic first, then another arena each round",
            ),
            ArenaChoice::File(Source::Stdin) => ("piped".to_owned(), "From standard input"),
            ArenaChoice::File(Source::File(path)) => return Ok(Self::of_file(path, source)),
        };
        Ok(Self {
            name,
            about: about.to_owned(),
            source,
        })
    }

    pub(super) fn of_file(path: &Path, source: ArenaSource) -> Self {
        let stem = text::file_name(&path.with_extension(""));
        Self {
            name: stem.chars().take(NAME_CHARS).collect(),
            about: format!("Your own, from {}", text::file_name(path)),
            source,
        }
    }

    pub(super) fn of_size(size: &str) -> Result<Self, String> {
        let (width, height) =
            text::dimensions(size).ok_or("expected a width and a height, as in 30x15")?;
        let arena = Arena::empty(width, height).map_err(|error| error.to_string())?;
        Self::load(&ArenaChoice::Empty(arena)).map_err(|error| error.to_string())
    }

    /// What it may look like in a terminal that leaves the game `screen`, and its size in words.
    pub(super) fn sample(&self, screen: Rect) -> (Game, String) {
        let [_, board, _] = hud::layout(screen);
        let arena = self.source.arena(board::room(board), &mut rng::seeded(1));
        let size = match self.source {
            ArenaSource::Random(None) => "any size".to_owned(),
            ArenaSource::Tour => format!("{} arenas", BUILT_IN.len()),
            _ => format!("{}×{}", arena.width(), arena.height()),
        };
        (Game::new(arena), size)
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OpenedFiles {
    /// The latest first.
    recent: Vec<PathBuf>,
}

impl Remembered for OpenedFiles {
    const PATH: &[&str] = &["tron-arenas"];
}

/// Has the picker offer this file from now on.
pub(super) fn remember(path: &Path, session: &mut Session) {
    let path = std::path::absolute(path).unwrap_or_default();
    // TOML holds only Unicode.
    if path.to_str().is_none() {
        return;
    }
    session.remember(move |OpenedFiles { recent }| {
        recent.retain(|other| *other != path);
        recent.insert(0, path.clone());
        recent.truncate(MAX_RECENT);
    });
}

/// A job for a worker: reads the user's own arenas. A file that is gone is left out.
pub(super) fn own_loader(session: &Session) -> impl FnOnce() -> Vec<Result<ArenaOption>> + use<> {
    let folder = session
        .store
        .as_ref()
        .map(|store| store.data_path(OWN_FOLDER));
    let OpenedFiles { recent } = session.recall();
    move || {
        let listing = folder
            .into_iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten();
        let mut kept: Vec<PathBuf> = listing.map(|entry| entry.path()).collect();
        kept.retain(|path| !text::file_name(path).starts_with('.'));
        kept.sort();
        let files = recent.into_iter().chain(kept).filter(|path| path.is_file());
        let load = |path| ArenaOption::load(&ArenaChoice::File(Source::File(path)));
        files.take(MAX_OWN).map(load).collect()
    }
}

/// Replies with an index: of an option, or one past them for another size, or two for a file.
pub(super) fn picker(options: &[ArenaOption], screen: Rect, reply: Reply<usize>) -> Picker {
    let item = |name: &str, tag: String, about: &str| Item {
        name: name.to_owned(),
        tag,
        about: about.to_owned(),
    };
    let (mut samples, mut items): (Vec<Game>, Vec<Item>) = options
        .iter()
        .map(|option| {
            let (sample, size) = option.sample(screen);
            (sample, item(&option.name, size, &option.about))
        })
        .unzip();
    samples.push(Game::new(Arena::empty_within_limits(30, 15)));
    items.extend([
        item("Another size…", String::new(), "Empty, from 3×3 to 250×250"),
        item(
            "From a file…",
            String::new(),
            "A drawing with # for walls, and 1 and 2 for the starts. It stays in this list.",
        ),
    ]);
    let preview = move |index: usize| -> Box<dyn Preview> {
        match samples.get(index) {
            Some(sample) => Box::new(Still(sample.clone())),
            None => Box::new(FileExample),
        }
    };
    Picker::new("Arenas", items, preview, reply)
}

/// Shows what an arena file looks like.
struct FileExample;

impl Preview for FileExample {
    fn render(&mut self, area: Rect, buf: &mut Buffer, _: &Theme) {
        let drawing = "############\n#    #     #\n# 1      2 #\n#     #    #\n############";
        Text::from(drawing).render(centered(area, 12, 5), buf);
    }
}

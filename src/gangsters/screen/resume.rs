//! The page that stands in for a saved game while a worker loads it.

use std::convert::Infallible;
use std::path::PathBuf;

use ratatui::layout::Rect;

use super::play::Play;
use super::saves::SaveFile;
use crate::gangsters::formats::save::SavedGame;
use crate::shell::{Canvas, Context, Event, Flow, Frame, KeyTable, Screen, Worker};

const KEYS: KeyTable<Infallible> = KeyTable::new("gangsters-resume", &[]);

type Loaded = Option<(SavedGame, SaveFile)>;

pub(super) struct Resume {
    paths: Vec<PathBuf>,
    loader: Option<Worker>,
}

impl Resume {
    /// Goes on with the first of these saves that can be read, and warns of those before it.
    pub(super) fn new(paths: Vec<PathBuf>) -> Self {
        Self {
            paths,
            loader: None,
        }
    }
}

impl Screen for Resume {
    type Action = Infallible;
    type Message = Loaded;

    fn title(&self) -> String {
        "Continue".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Infallible> {
        &KEYS
    }

    fn update(&mut self, event: Event<Infallible, Loaded>, cx: &mut Context<Loaded>) -> Flow {
        match event {
            Event::Shown if self.loader.is_none() => {
                let mut saves = self.paths.clone().into_iter().map(SaveFile::open);
                self.loader = Some(cx.spawn(move |job| {
                    job.send(saves.find_map(|save| save.inspect_err(|why| job.warn(why)).ok()));
                }));
                Flow::Stay
            }
            Event::Message(Some((saved, file))) => Flow::replace(Play::resume(saved, file, cx)),
            Event::Message(None) => Flow::Close,
            _ => Flow::Stay,
        }
    }

    fn draw(&mut self, _: &mut Canvas, _: Rect) {}

    fn frame(&self) -> Frame {
        Frame::Dialog
    }
}

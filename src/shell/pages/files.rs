//! The dialogs that open and save files. The disk is only ever touched by a worker.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use color_eyre::eyre::{Result, WrapErr};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::style::Stylize;
use ratatui::widgets::{StatefulWidget, Widget};

use super::Question;
use crate::shell::dropped::{dropped_path, typed_path};
use crate::shell::widgets::{
    Dialog, ListMove, Prose, ScrollList, Selection, TextField, TextFieldState, list_keys,
};
use crate::shell::{Chrome, Context, Event, Flow, KeyTable, Reply, Screen, Session, Worker, bind};
use crate::store::write_file;
use crate::text::{file_name, printable};

/// Opens a dialog that replies with what `read` makes of the file chosen. An error is shown in
/// the dialog, which stays open.
pub(crate) fn open_file<T: Send + 'static>(
    title: &str,
    read: impl Fn(&Path) -> Result<T> + Send + Sync + 'static,
    reply: Reply<T>,
) -> Flow {
    FileDialog::open(title, Purpose::Open, "", Arc::new(read), reply)
}

/// Opens a dialog that has `write` fill the file chosen, atomically, and replies with its path.
/// It asks before it replaces a file.
pub(crate) fn save_file(
    title: &str,
    suggested_name: &str,
    write: impl Fn(&Path, &mut dyn Write) -> io::Result<()> + Send + Sync + 'static,
    reply: Reply<PathBuf>,
) -> Flow {
    save_file_noting(
        title,
        suggested_name,
        |_| String::new(),
        |_| None,
        write,
        reply,
    )
}

/// The same, and it shows what `note` says of the name as it is typed. `loss` runs on a worker, and
/// says what a file that is there would lose: `its comments`.
pub(crate) fn save_file_noting(
    title: &str,
    suggested_name: &str,
    note: Note,
    loss: impl Fn(&Path) -> Option<String> + Send + Sync + 'static,
    write: impl Fn(&Path, &mut dyn Write) -> io::Result<()> + Send + Sync + 'static,
    reply: Reply<PathBuf>,
) -> Flow {
    let save = move |path: &Path| -> Result<PathBuf> {
        write_file(path, |file| write(path, file)).wrap_err("cannot save")?;
        Ok(path.to_owned())
    };
    FileDialog::open(
        title,
        Purpose::Save(note, Arc::new(loss)),
        suggested_name,
        Arc::new(save),
        reply,
    )
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Move(ListMove),
    Complete,
    Accept,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = list_keys!("files", Action::Move, [
    bind(Action::Accept, "accept", "enter", "Take the file, or enter the folder").footer("accept"),
    bind(Action::Complete, "complete", "tab", "Complete the name").footer("complete"),
]).typing();

type Note = fn(&Path) -> String;
type Loss = Arc<dyn Fn(&Path) -> Option<String> + Send + Sync>;

#[derive(Clone)]
enum Purpose {
    Open,
    Save(Note, Loss),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct DirEntry {
    is_file: bool,
    /// For sorting and matching.
    lowercase: String,
    name: PathBuf,
}

enum Message<T> {
    Listed(PathBuf, Vec<DirEntry>),
    /// With what the file would lose.
    Exists(PathBuf, Option<String>),
    Replace(PathBuf),
    Done(PathBuf, T),
    Failed(String),
}

type Task<T> = Arc<dyn Fn(&Path) -> Result<T> + Send + Sync>;

struct FileDialog<T> {
    title: String,
    purpose: Purpose,
    task: Task<T>,
    reply: Reply<T>,
    folder: PathBuf,
    entries: Vec<DirEntry>,
    name: TextFieldState,
    /// Row 0 stands for the name as typed; the entries that match it follow.
    list: Selection,
    error: Option<String>,
    lister: Option<Worker>,
    worker: Option<Worker>,
}

impl<T: Send + 'static> FileDialog<T> {
    fn open(title: &str, purpose: Purpose, name: &str, task: Task<T>, reply: Reply<T>) -> Flow {
        Flow::open(Self {
            title: title.to_owned(),
            purpose,
            task,
            reply,
            folder: PathBuf::new(),
            entries: Vec::new(),
            name: TextFieldState::suggesting(name),
            list: Selection::default(),
            error: None,
            lister: None,
            worker: None,
        })
    }

    fn matching(&self) -> Vec<&DirEntry> {
        let typed = self.name.typed().to_lowercase();
        let is_hidden =
            |entry: &DirEntry| entry.lowercase.starts_with('.') && entry.lowercase != "..";
        let matches = |entry: &&DirEntry| {
            entry.lowercase.starts_with(&typed) && !(typed.is_empty() && is_hidden(entry))
        };
        self.entries.iter().filter(matches).collect()
    }

    fn selected(&self) -> Option<&DirEntry> {
        self.matching()
            .get(self.list.selected.checked_sub(1)?)
            .copied()
    }

    fn chosen(&self) -> PathBuf {
        match self.selected() {
            Some(entry) => entry.name.clone(),
            None => typed_path(self.name.value()),
        }
    }

    fn accept(&mut self, cx: &mut Context<Message<T>>) {
        let path = self.chosen();
        if path.as_os_str().is_empty() {
            return;
        }
        self.work_on(self.folder.join(path), false, cx);
    }

    fn work_on(&mut self, path: PathBuf, may_replace: bool, cx: &mut Context<Message<T>>) {
        let task = Arc::clone(&self.task);
        let purpose = self.purpose.clone();
        self.error = None;
        self.worker = Some(cx.spawn(move |job| {
            job.send(if path.is_dir() {
                list(&path)
            } else if let Purpose::Save(_, loss) = purpose
                && !may_replace
                && path.symlink_metadata().is_ok()
            {
                let loss = path.is_file().then(|| loss(&path)).flatten();
                Message::Exists(path, loss)
            } else {
                match task(&path) {
                    Ok(result) => Message::Done(path, result),
                    // The dialog shows the folder already, and has little room.
                    Err(report) => Message::Failed(
                        format!("{report:#}")
                            .replace(&path.display().to_string(), &file_name(&path)),
                    ),
                }
            });
        }));
    }

    fn receive(&mut self, message: Message<T>, cx: &mut Context<Message<T>>) -> Flow {
        match message {
            Message::Listed(folder, entries) => {
                self.entries = entries;
                if folder == self.folder {
                    return Flow::Stay;
                }
                self.folder = folder;
                self.list.selected = 0;
                self.name = TextFieldState::suggesting(self.name.suggestion());
            }
            Message::Exists(path, loss) => {
                self.worker = None;
                let loss = loss
                    .map(|loss| format!(" It will lose {loss}."))
                    .unwrap_or_default();
                let text = format!("There is already a file called {}.{loss}", file_name(&path));
                let reply = cx.reply(move |()| Message::Replace(path.clone()));
                let answers = ["Keep it", "Replace it"];
                return Flow::open(Question::confirm("Replace it?", &text, answers, reply));
            }
            Message::Replace(path) => {
                self.work_on(path, true, cx);
                return Flow::Stay;
            }
            Message::Done(path, result) => {
                if matches!(self.purpose, Purpose::Save(..)) {
                    cx.notify(format!("Saved {}", path.display()));
                }
                cx.folder.clone_from(&self.folder);
                self.reply.send(result);
                return Flow::Close;
            }
            Message::Failed(error) => self.error = Some(printable(&error)),
        }
        self.worker = None;
        Flow::Stay
    }
}

fn list<T>(folder: &Path) -> Message<T> {
    let listing = || -> io::Result<Message<T>> {
        let folder = folder.canonicalize()?;
        let names = fs::read_dir(&folder)?
            .flatten()
            .map(|entry| PathBuf::from(entry.file_name()));
        let mut entries: Vec<DirEntry> = (folder.parent().map(|_| PathBuf::from("..")).into_iter())
            .chain(names)
            .map(|name| DirEntry {
                is_file: !folder.join(&name).is_dir(),
                lowercase: name.to_string_lossy().to_lowercase(),
                name,
            })
            .collect();
        entries.sort();
        Ok(Message::Listed(folder, entries))
    };
    listing().unwrap_or_else(|error| {
        Message::Failed(format!("cannot list {}: {error}", folder.display()))
    })
}

impl<T: Send + 'static> Screen for FileDialog<T> {
    type Action = Action;
    type Message = Message<T>;

    fn title(&self) -> String {
        self.title.clone()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        &KEYS
    }

    fn update(&mut self, event: Event<Action, Message<T>>, cx: &mut Context<Message<T>>) -> Flow {
        let rows = self.matching().len() + 1;
        match event {
            Event::Shown if self.lister.is_none() => {
                self.folder = cx.folder.canonicalize().unwrap_or(cx.folder.clone());
                let folder = self.folder.clone();
                self.lister = Some(cx.spawn(move |job| job.send(list(&folder))));
            }
            Event::Message(message) => return self.receive(message, cx),
            Event::Action(Action::Accept) => self.accept(cx),
            Event::Mouse(mouse) if self.list.follow_mouse(mouse, rows) => self.accept(cx),
            Event::Action(Action::Move(step)) => self.list.handle_move(step, rows),
            Event::Action(Action::Complete) => {
                if let Some(entry) = self.selected().or(self.matching().first().copied()) {
                    let name = entry.name.to_string_lossy().into_owned();
                    self.name = TextFieldState::default();
                    self.name.paste(&name);
                    self.list.selected = 0;
                }
            }
            Event::Typed(key) => {
                self.name.handle_key(key);
                self.list.selected = 0;
            }
            Event::Paste(text) => {
                if dropped_path(&text).is_some() {
                    self.name = TextFieldState::default();
                }
                self.name.paste(&text);
                self.list.selected = 0;
            }
            _ => {}
        }
        Flow::Stay
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let dialog = Dialog::new(
            &self.title,
            Size::new(64, (area.height - 6).clamp(9, 26)),
            theme,
        );
        let inside = dialog.inner(area);
        dialog.render(area, buf);
        let rows = [
            Constraint::Length(1),
            Constraint::Length(2),
            Constraint::Fill(1),
            Constraint::Length(3),
        ];
        let [folder, name, list, status] = Layout::vertical(rows).areas(inside);

        let path: Vec<char> = printable(&self.folder.to_string_lossy()).chars().collect();
        let cut = path.len().saturating_sub(usize::from(folder.width) - 1);
        let tail: String = (cut > 0)
            .then_some(&'…')
            .into_iter()
            .chain(&path[cut..])
            .collect();
        tail.fg(theme.muted).render(folder, buf);
        TextField::new("a name or a path", theme).render(name, buf, &mut self.name);

        let mut state = std::mem::take(&mut self.list);
        let matching = self.matching();
        ScrollList::new(matching.len() + 1, theme, |row| {
            match row.checked_sub(1).map(|row| matching[row]) {
                None if matches!(self.purpose, Purpose::Save(..)) => {
                    "Save under the name above".fg(theme.muted).into()
                }
                None => "Open the name above".fg(theme.muted).into(),
                Some(entry) if entry.is_file => file_name(&entry.name).into(),
                Some(entry) => format!("{}/", file_name(&entry.name))
                    .fg(theme.accent)
                    .into(),
            }
        })
        .render(list, buf, &mut state);
        self.list = state;
        if let Some(error) = &self.error {
            Prose::new(error.as_str().fg(theme.danger)).render(status, buf);
        } else if self.worker.is_some() {
            "Working…".fg(theme.muted).render(status, buf);
        } else if let Purpose::Save(note, _) = self.purpose {
            Prose::new(note(&self.chosen()).fg(theme.warning)).render(status, buf);
        }
    }

    fn cursor(&self) -> Option<Position> {
        self.name.cursor
    }

    fn min_size(&self) -> Size {
        Size::new(44, 14)
    }

    fn chrome(&self) -> Chrome {
        Chrome::Dialog
    }
}

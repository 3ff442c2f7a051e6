//! The entries of a class's folder, and their temporary copies.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use color_eyre::eyre::{Result, ensure};

use crate::check::cases::visible_entries;

/// What tools leave in a folder, beside hidden files. None of it is a student's work.
const LITTER: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];

pub(super) struct Submission {
    pub(super) name: String,
    pub(super) path: PathBuf,
}

/// The submissions in `folder`, sorted by name. `own_files` are ours, even if they are in it.
pub(super) fn list(folder: &Path, own_files: &[&Path]) -> Result<Vec<Submission>> {
    let mut paths = visible_entries(folder)?;
    paths.retain(|path| !is_litter(path) && !own_files.iter().any(|own| is_same(own, path)));
    ensure!(!paths.is_empty(), "{} has no submissions", folder.display());

    // A name keeps its ending where two rows, or two reports, could be confused without it.
    let short_names: Vec<String> = paths.iter().map(|path| short_name(path)).collect();
    let mut submissions: Vec<Submission> = Vec::new();
    for (path, short) in paths.iter().zip(&short_names) {
        let is_shared = paths.iter().zip(&short_names).any(|(other, its_short)| {
            let names = [its_short.clone(), full_name(other)];
            other != path
                && names
                    .iter()
                    .any(|name| name.to_lowercase() == short.to_lowercase())
        });
        submissions.push(Submission {
            name: if is_shared {
                full_name(path)
            } else {
                short.clone()
            },
            path: path.clone(),
        });
    }
    submissions.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(submissions)
}

pub(super) fn is_same(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

fn full_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// A folder has no ending: `jan.kowalski` is all name.
fn short_name(path: &Path) -> String {
    match path.file_stem() {
        Some(stem) if !path.is_dir() => stem.to_string_lossy().into_owned(),
        _ => full_name(path),
    }
}

fn is_litter(path: &Path) -> bool {
    let name = full_name(path);
    name.starts_with('.') || LITTER.contains(&name.as_str())
}

/// A submission's copy.
pub(super) struct Workspace {
    /// What `{}` stands for.
    pub(super) copy: PathBuf,
    /// Where commands run: the copy, or the folder that holds it.
    pub(super) folder: PathBuf,
}

/// A file of a workspace.
#[derive(PartialEq, Eq)]
pub(super) struct Stamp {
    /// From the workspace's folder.
    pub(super) path: PathBuf,
    modified: SystemTime,
}

impl Workspace {
    /// The copy's name has no character that a shell or a compiler would interpret.
    pub(super) fn new(submission: &Path, within: &Path) -> io::Result<Self> {
        let is_plain = |character: char| character.is_ascii_alphanumeric() || character == '.';
        let copy = within.join(full_name(submission).replace(|c| !is_plain(c), "_"));
        let folder = if fs::metadata(submission)?.is_dir() {
            copy_folder(submission, &copy)?;
            copy.clone()
        } else {
            copy_file(submission, &copy)?;
            within.to_owned()
        };
        Ok(Self { copy, folder })
    }

    /// Every file, the shallowest first.
    pub(super) fn files(&self) -> io::Result<Vec<Stamp>> {
        let mut files: Vec<Stamp> = Vec::new();
        let mut folders = vec![PathBuf::new()];
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(self.folder.join(&folder))? {
                let entry = entry?;
                let path = folder.join(entry.file_name());
                let metadata = entry.metadata()?;
                if metadata.is_dir() {
                    folders.push(path);
                } else {
                    let modified = metadata.modified()?;
                    files.push(Stamp { path, modified });
                }
            }
        }
        files.sort_by_key(|file| (file.path.components().count(), file.path.clone()));
        Ok(files)
    }
}

/// A link to a file becomes a file, so nothing in the copy leads back to the teacher's folder. A
/// link to a folder is left out, since it may lead round in a circle.
fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let path = entry.path();
        if is_litter(&path) {
            continue;
        }
        if entry.file_type()?.is_dir() {
            copy_folder(&path, &to.join(entry.file_name()))?;
        } else if path.is_file() {
            copy_file(&path, &to.join(entry.file_name()))?;
        }
    }
    Ok(())
}

/// The copy can be written even if the teacher keeps the submissions read-only.
fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_file() {
        return Err(io::Error::other("it is neither a file nor a folder"));
    }
    let mut copy = fs::File::create(to)?;
    io::copy(&mut fs::File::open(from)?, &mut copy)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let executable = fs::metadata(from)?.permissions().mode() & 0o100;
        copy.set_permissions(fs::Permissions::from_mode(0o600 | executable))?;
    }
    Ok(())
}

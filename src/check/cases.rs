//! Cases: made from a specification, written to a folder, and read from one.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, WrapErr, ensure};

use super::Specification;
use crate::text::Decoder;
use crate::{console, rng};

const MAX_INPUT_BYTES: u64 = 64 << 10;
const MAX_OUTPUT_BYTES: u64 = 16 << 20;

#[derive(Clone)]
pub(super) struct Case<S: Specification> {
    pub(super) name: String,
    pub(super) input: Vec<u8>,
    pub(super) expected: String,
    /// `None` for a file that `--batch` refuses.
    pub(super) parsed: Option<S::Input>,
}

impl<S: Specification> Case<S> {
    pub(super) fn new(name: String, input: S::Input) -> Self {
        Self {
            name,
            input: input.to_string().into_bytes(),
            expected: S::output(&input),
            parsed: Some(input),
        }
    }

    /// Less output is smaller, and then fewer marks in the input.
    pub(super) fn size(&self) -> (usize, usize) {
        let marks = self.input.iter().filter(|byte| !byte.is_ascii_whitespace());
        (self.expected.len(), marks.count())
    }

    fn files(&self, folder: &Path, suffix: &str) -> [(PathBuf, &[u8]); 2] {
        let path = |extension| folder.join(format!("{}{suffix}.{extension}", self.name));
        [
            (path("in"), &self.input),
            (path("out"), self.expected.as_bytes()),
        ]
    }

    /// Adds the case to a folder, with a number after its name if that is taken.
    pub(super) fn keep(&self, folder: &Path) -> Result<()> {
        make_folder(folder)?;
        let mut files = self.files(folder, "");
        for number in 2.. {
            if files
                .iter()
                .all(|(path, bytes)| fs::read(path).is_ok_and(|old| old == *bytes))
            {
                return Ok(());
            } else if !files.iter().any(|(path, _)| is_taken(path)) {
                break;
            }
            files = self.files(folder, &format!("-{number}"));
        }
        files
            .iter()
            .try_for_each(|(path, bytes)| create(path, bytes))
    }
}

/// The named cases, and then `random` more.
pub(super) fn generate<S: Specification>(random: u16, seed: u64) -> Vec<Case<S>> {
    let mut rng = rng::seeded(seed);
    let random =
        (1..=random).map(|number| (format!("random-{number:03}"), S::random_case(&mut rng)));
    let all = S::named_cases().into_iter().chain(random);
    all.map(|(name, input)| Case::new(name, input)).collect()
}

/// Writes every case, or none if a name is taken.
pub(super) fn write<S: Specification>(cases: &[Case<S>], folder: &Path) -> Result<()> {
    let files = || cases.iter().flat_map(|case| case.files(folder, ""));
    for (path, _) in files() {
        let shown = path.display();
        ensure!(
            !is_taken(&path),
            "{shown} is there already; name another folder for the cases"
        );
    }
    make_folder(folder)?;
    files().try_for_each(|(path, bytes)| create(&path, bytes))
}

fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).wrap_err_with(|| format!("cannot make {}", folder.display()))
}

/// Makes a new file, and leaves none if it cannot be written whole.
fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = File::create_new(path).and_then(|mut file| {
        file.write_all(bytes)
            .inspect_err(|_| drop(fs::remove_file(path)))
    });
    written.wrap_err_with(|| format!("cannot write {}", path.display()))
}

/// Reads a folder's `*.in`, and warns of what may be unfair to a correct program.
pub(super) fn read<S: Specification>(folder: &Path) -> Result<Vec<Case<S>>> {
    let paths =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        paths.wrap_err_with(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| is_input(path));
    paths.sort();
    ensure!(
        !paths.is_empty(),
        "{} has no file that ends in `.in`",
        folder.display()
    );

    let (mut cases, mut invalid, mut outdated) = (Vec::new(), Vec::new(), Vec::new());
    for path in paths {
        let answer_path = path.with_extension("out");
        let answer = answer_path
            .is_file()
            .then(|| read_text(&answer_path))
            .transpose()?;
        let input = read_bytes(&path, MAX_INPUT_BYTES)?;
        let (expected, parsed) = match (S::read(&input), answer) {
            (Ok(parsed), answer) => {
                let expected = S::output(&parsed);
                if answer.is_some_and(|answer| answer != expected) {
                    let path = answer_path.display();
                    outdated.push(format!(
                        "{path} is not what --batch prints, so it is not used"
                    ));
                }
                (expected, Some(parsed))
            }
            (Err(_), Some(answer)) => (answer, None),
            (Err(error), None) => return Err(error).wrap_err(path.display().to_string()),
        };
        if let Err(error) = S::validate(&input) {
            invalid.push(format!(
                "{} does not pass --strict: {error}",
                path.display()
            ));
        }
        let name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        cases.push(Case {
            name,
            input,
            expected,
            parsed,
        });
    }
    for warnings in [invalid, outdated] {
        match &warnings[..] {
            [] => {}
            [only] => console::tell(&format!("warning: {only}")),
            [first, rest @ ..] => {
                console::tell(&format!("warning: {first} (and {} more)", rest.len()));
            }
        }
    }
    Ok(cases)
}

/// Hidden files are left out, as a shell's `*.in` leaves them: macOS puts `._NAME.in` in archives.
fn is_input(path: &Path) -> bool {
    let is_hidden = path
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden
        && !path.is_dir()
        && path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("in"))
}

fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    let (shown, kibibytes) = (path.display(), limit >> 10);
    let length = read.wrap_err_with(|| format!("cannot read {shown}"))?;
    ensure!(
        length as u64 <= limit,
        "{shown} is larger than the limit of {kibibytes} KiB"
    );
    Ok(bytes)
}

fn read_text(path: &Path) -> Result<String> {
    let mut text = String::new();
    Decoder::new(&read_bytes(path, MAX_OUTPUT_BYTES)?[..]).read_to_string(&mut text)?;
    Ok(text)
}

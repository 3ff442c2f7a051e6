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
        let [input, output] = paths(folder, &format!("{}{suffix}", self.name));
        [(input, &self.input), (output, self.expected.as_bytes())]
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

/// Where a case comes from.
enum Origin<Input> {
    Made(Input),
    File(PathBuf),
}

struct Entry<Input> {
    name: String,
    size: (usize, usize),
    origin: Origin<Input>,
}

/// Cases from the smallest to the largest. Outputs can be large, so a case is made only when it is
/// [loaded](Self::load).
pub(super) struct CaseSet<S: Specification> {
    entries: Vec<Entry<S::Input>>,
}

impl<S: Specification> CaseSet<S> {
    fn sorted(mut entries: Vec<Entry<S::Input>>) -> Self {
        entries.sort_by_key(|entry| entry.size);
        Self { entries }
    }

    /// The named cases, and `random` more.
    pub(super) fn generate(random: u16, seed: u64) -> Self {
        let mut rng = rng::seeded(seed);
        let random =
            (1..=random).map(|number| (format!("random-{number:03}"), S::random_case(&mut rng)));
        let entry = |(name, input): (String, S::Input)| {
            let case = Case::<S>::new(name, input.clone());
            Entry {
                size: case.size(),
                name: case.name,
                origin: Origin::Made(input),
            }
        };
        Self::sorted(
            S::named_cases()
                .into_iter()
                .chain(random)
                .map(entry)
                .collect(),
        )
    }

    /// A folder's `*.in`. It warns of what may be unfair to a correct program.
    pub(super) fn read(folder: &Path) -> Result<Self> {
        let mut entries: Vec<Entry<S::Input>> = Vec::new();
        let mut invalid: Vec<String> = Vec::new();
        let mut outdated: Vec<String> = Vec::new();
        for path in inputs_in(folder)? {
            let case = read_case::<S>(&path)?;
            if let Err(error) = S::validate(&case.input) {
                let path = path.display();
                invalid.push(format!("{path} does not pass --strict: {error}"));
            }
            if read_answer(&path)?.is_some_and(|answer| answer != case.expected) {
                let answer = path.with_extension("out");
                let answer = answer.display();
                outdated.push(format!(
                    "{answer} is not what --batch prints, so it is not used"
                ));
            }
            entries.push(Entry {
                size: case.size(),
                name: case.name,
                origin: Origin::File(path),
            });
        }
        warn(&invalid);
        warn(&outdated);
        Ok(Self::sorted(entries))
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn name(&self, index: usize) -> &str {
        &self.entries[index].name
    }

    pub(super) fn load(&self, index: usize) -> Result<Case<S>> {
        let entry = &self.entries[index];
        match &entry.origin {
            Origin::Made(input) => Ok(Case::new(entry.name.clone(), input.clone())),
            Origin::File(path) => read_case(path),
        }
    }

    /// Writes every case, or none if a name is taken.
    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        for path in self
            .entries
            .iter()
            .flat_map(|entry| paths(folder, &entry.name))
        {
            let shown = path.display();
            ensure!(
                !is_taken(&path),
                "{shown} is there already; name another folder for the cases"
            );
        }
        make_folder(folder)?;
        for index in 0..self.len() {
            for (path, bytes) in self.load(index)?.files(folder, "") {
                create(&path, bytes)?;
            }
        }
        Ok(())
    }
}

/// Those of a case's input and of its output.
fn paths(folder: &Path, name: &str) -> [PathBuf; 2] {
    ["in", "out"].map(|extension| folder.join(format!("{name}.{extension}")))
}

fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub(super) fn make_folder(folder: &Path) -> Result<()> {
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

fn warn(warnings: &[String]) {
    match warnings {
        [] => {}
        [only] => console::tell(&format!("warning: {only}")),
        [first, rest @ ..] => console::tell(&format!("warning: {first} (and {} more)", rest.len())),
    }
}

/// A folder's entries in order. Hidden ones are left out, as a shell's `*` leaves them: macOS puts
/// `._NAME.in` in archives.
pub(super) fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        paths.wrap_err_with(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default();
        !name.as_encoded_bytes().starts_with(b".")
    });
    paths.sort();
    Ok(paths)
}

fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = visible_entries(folder)?;
    paths.retain(|path| {
        let extension = path.extension().unwrap_or_default();
        extension.eq_ignore_ascii_case("in") && !path.is_dir()
    });
    ensure!(
        !paths.is_empty(),
        "{} has no file that ends in `.in`",
        folder.display()
    );
    Ok(paths)
}

/// `NAME.out` counts only where `--batch` refuses the input.
fn read_case<S: Specification>(path: &Path) -> Result<Case<S>> {
    let input = read_bytes(path, MAX_INPUT_BYTES)?;
    let parsed = S::read(&input);
    let expected = match &parsed {
        Ok(parsed) => S::output(parsed),
        Err(error) => read_answer(path)?
            .ok_or_else(|| error.clone())
            .wrap_err(path.display().to_string())?,
    };
    let name = path.file_stem().unwrap_or_default();
    Ok(Case {
        name: name.to_string_lossy().into_owned(),
        input,
        expected,
        parsed: parsed.ok(),
    })
}

fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    let shown = path.display();
    let kibibytes = limit >> 10;
    let length = read.wrap_err_with(|| format!("cannot read {shown}"))?;
    ensure!(
        length as u64 <= limit,
        "{shown} is larger than the limit of {kibibytes} KiB"
    );
    Ok(bytes)
}

/// The `NAME.out` beside an input, if there is one.
fn read_answer(input: &Path) -> Result<Option<String>> {
    let path = input.with_extension("out");
    if !path.is_file() {
        return Ok(None);
    }
    let mut text = String::new();
    Decoder::new(&read_bytes(&path, MAX_OUTPUT_BYTES)?[..]).read_to_string(&mut text)?;
    Ok(Some(text))
}

//! The languages that `grade` knows, and the usual tools for each.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::check::program::Invocation;
use crate::text::Decoder;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// In the order in which one is chosen for a folder that has several.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    Cpp,
    C,
    Pascal,
    Java,
    Rust,
    Python,
}

/// A source file.
struct Source {
    /// It begins with `./`, so that no tool takes it for an option.
    path: PathBuf,
    text: String,
    /// It is in a legacy code page, so `text` has lost some letters.
    is_lossy: bool,
}

/// A submission's files in one language.
pub(super) struct Sources {
    pub(super) language: Language,
    folder: PathBuf,
    files: Vec<Source>,
}

impl Language {
    const ALL: [Self; 6] = [
        Self::Cpp,
        Self::C,
        Self::Pascal,
        Self::Java,
        Self::Rust,
        Self::Python,
    ];

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Cpp => &["cpp", "cc", "cxx", "c++"],
            Self::C => &["c"],
            Self::Pascal => &["pas", "pp", "p", "lpr", "dpr"],
            Self::Java => &["java"],
            Self::Rust => &["rs"],
            Self::Python => &["py"],
        }
    }

    fn is_of(self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        (self.extensions().iter()).any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// The name and the text of a program that any working compiler builds.
    pub(super) fn sample(self) -> (&'static str, &'static str) {
        match self {
            Self::Cpp => ("sample.cpp", "#include <iostream>\nint main() {}\n"),
            Self::C => ("sample.c", "#include <stdio.h>\nint main(void) {}\n"),
            Self::Pascal => ("sample.pas", "begin end.\n"),
            Self::Java => ("Sample.java", "class Sample {}\n"),
            Self::Rust => ("sample.rs", "fn main() {}\n"),
            Self::Python => ("sample.py", "pass\n"),
        }
    }
}

impl Sources {
    /// `paths` start from `folder`. `None` if none of them is in a known language.
    pub(super) fn find(folder: &Path, paths: &[&Path]) -> io::Result<Option<Self>> {
        let is_used = |language: &Language| paths.iter().any(|path| language.is_of(path));
        let Some(language) = Language::ALL.into_iter().find(is_used) else {
            return Ok(None);
        };
        let mut files: Vec<Source> = Vec::new();
        for path in paths {
            if language.is_of(path) || (language == Language::Cpp && Language::C.is_of(path)) {
                let mut bytes: Vec<u8> = Vec::new();
                let mut decoder = Decoder::new(io::Cursor::new(fs::read(folder.join(path))?));
                decoder.read_to_end(&mut bytes)?;
                files.push(Source {
                    path: Path::new(".").join(path),
                    text: String::from_utf8_lossy(&bytes).into_owned(),
                    is_lossy: decoder.had_errors(),
                });
            }
        }
        Ok(Some(Self {
            language,
            folder: folder.to_owned(),
            files,
        }))
    }

    /// Saves the sources as their tools want them, whatever the student's editor made of them: in
    /// UTF-8, with the ending in small letters, and in Java under the public class's name.
    pub(super) fn normalise(&mut self) -> io::Result<()> {
        for file in &mut self.files {
            let old = self.folder.join(&file.path);
            let extension = file.path.extension().unwrap_or_default();
            file.path.set_extension(extension.to_ascii_lowercase());
            if self.language == Language::Java
                && let Some(class) = public_class(&file.text)
            {
                let renamed = file.path.with_file_name(format!("{class}.java"));
                if !self.folder.join(&renamed).exists() {
                    file.path = renamed;
                }
            }
            let new = self.folder.join(&file.path);
            fs::rename(old, &new)?;
            let reads_bytes = matches!(
                self.language,
                Language::C | Language::Cpp | Language::Pascal
            );
            if !(file.is_lossy && reads_bytes) {
                fs::write(new, &file.text)?;
            }
        }
        Ok(())
    }

    pub(super) fn build_command(&self) -> Invocation {
        let program = format!("program{EXE_SUFFIX}");
        let units = self.files.iter().filter(|file| !self.is_included(file));
        let units = units.map(|file| file.path.as_path());
        let main = [self.main()];
        match self.language {
            Language::C => words(&format!("gcc -O2 -o {program}"), units, "-lm"),
            Language::Cpp => words(&format!("g++ -O2 -o {program}"), units, ""),
            Language::Pascal => words(&format!("fpc -l- -O2 -o{program}"), main, ""),
            Language::Java => words("javac -encoding UTF-8 -d .", units, ""),
            Language::Python => words(&format!("{PYTHON} -m py_compile"), main, ""),
            Language::Rust => {
                let edition = self.rust_edition();
                let flags = format!("--edition {edition} -O --crate-name program -o {program}");
                words(&format!("rustc {flags}"), main, "")
            }
        }
    }

    /// How to run what is no executable. `built` are the files that the build made.
    pub(super) fn interpreter(&self, built: &[&Path]) -> Option<Invocation> {
        match self.language {
            Language::Python => Some(words(PYTHON, [self.main()], "")),
            Language::Java => {
                let class = built.iter().find_map(|path| self.main_class(path))?;
                // The first flag shortens its start, and without the second it litters when killed.
                let java = "java -XX:TieredStopAtLevel=1 -XX:-UsePerfData -cp .";
                Some(words(java, [Path::new(&class)], ""))
            }
            _ => None,
        }
    }

    /// Whether another file has `#include`d it, so that it must not be compiled again.
    fn is_included(&self, file: &Source) -> bool {
        let name = file.path.file_name().unwrap_or_default();
        let directive = format!("#include \"{}\"", name.display());
        let mut lines = self.files.iter().flat_map(|other| other.text.lines());
        lines.any(|line| line.starts_with(&directive))
    }

    /// The file that the program starts in: the one called `main`, or else the first that can be it.
    fn main(&self) -> &Path {
        let is_named_main = |file: &Source| stem(file).eq_ignore_ascii_case("main");
        let rank = |file: &&Source| (!self.can_be_main(file), !is_named_main(file));
        let main = self.files.iter().min_by_key(rank);
        main.map_or(Path::new("."), |file| &file.path)
    }

    fn can_be_main(&self, file: &Source) -> bool {
        match self.language {
            Language::Pascal => !(file.text.lines()).any(|line| {
                let first = line.split_whitespace().next().unwrap_or_default();
                first.eq_ignore_ascii_case("unit")
            }),
            Language::Rust => file.text.contains("fn main"),
            Language::Python => {
                let name = stem(file);
                let is_imported = self.files.iter().any(|other| imports(&other.text, &name));
                !is_imported && !name.starts_with("test") && name != "__init__"
            }
            Language::C | Language::Cpp | Language::Java => true,
        }
    }

    /// 2024 reserves `gen`, a common name in Life, so it is used only where it is asked for.
    fn rust_edition(&self) -> &'static str {
        let manifest = fs::read_to_string(self.folder.join("Cargo.toml")).unwrap_or_default();
        let is_newest = |line: &str| line.starts_with("edition") && line.contains("2024");
        if manifest.lines().any(is_newest) {
            "2024"
        } else {
            "2021"
        }
    }

    /// The name of the class in this file, if its constant pool has the name `main`.
    fn main_class(&self, path: &Path) -> Option<String> {
        if path.extension()? != "class" {
            return None;
        }
        let class = fs::read(self.folder.join(path)).ok()?;
        memchr::memmem::find(&class, b"\x01\x00\x04main")?;
        let name = path.with_extension("");
        Some(name.to_string_lossy().replace(['/', '\\'], "."))
    }
}

fn stem(file: &Source) -> String {
    let stem = file.path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

/// A command of the words `before`, the `paths`, and the words `after`.
fn words<'a>(before: &str, paths: impl IntoIterator<Item = &'a Path>, after: &str) -> Invocation {
    let mut words = before.split_whitespace().map(OsString::from);
    let name = words.next().unwrap_or_default();
    let arguments = words
        .chain(paths.into_iter().map(OsString::from))
        .chain(after.split_whitespace().map(OsString::from));
    Invocation::Words(name, arguments.collect())
}

fn identifiers(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character: char| !character.is_alphanumeric() && character != '_')
        .filter(|word| !word.is_empty())
}

/// Whether Python source imports this module.
fn imports(text: &str, module: &str) -> bool {
    text.lines().any(|line| {
        let mut words = identifiers(line);
        matches!(words.next(), Some("import" | "from")) && words.any(|word| word == module)
    })
}

/// The public class of Java source. Of several, the least indented is the outer one.
fn public_class(text: &str) -> Option<&str> {
    let declarations = text.lines().filter_map(|line| {
        let code = line.trim_start();
        if code.starts_with(['/', '*']) {
            return None;
        }
        let words: Vec<&str> = identifiers(code).filter(|word| *word != "final").collect();
        let declaration = words
            .windows(3)
            .find(|words| words[..2] == ["public", "class"])?;
        Some((line.len() - code.len(), declaration[2]))
    });
    let outermost = declarations.min_by_key(|(indent, _)| *indent);
    outermost.map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sources(files: &[(&str, &str)]) -> (Sources, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let paths: Vec<&Path> = files.iter().map(|(name, _)| Path::new(name)).collect();
        let mut sources = Sources::find(folder.path(), &paths).unwrap().unwrap();
        sources.normalise().unwrap();
        (sources, folder)
    }

    #[test]
    fn each_language_is_built_from_the_right_files() {
        let java = "// public class Old\npublic final class Tron {\n  public class Rider {}\n}";
        let table: [(&[(&str, &str)], &str); 7] = [
            (&[("A.C", ""), ("b.c", ""), ("t.py", "")], "gcc ./A.c ./b.c"),
            (&[("a.c", ""), ("b.c", "#include \"a.c\"")], "gcc ./b.c"),
            (&[("a.c", ""), ("b.cc", "")], "g++ ./a.c ./b.cc"),
            (&[("a.pas", "Unit a;"), ("b.pas", "uses a;")], "fpc ./b.pas"),
            (&[("ala.java", java)], "javac ./Tron.java"),
            (&[("a.rs", ""), ("b.rs", "fn main")], "rustc ./b.rs"),
            (
                &[("a.py", ""), ("b.py", "from a import x")],
                "python ./b.py",
            ),
        ];
        for (files, expected) in table {
            let Invocation::Words(tool, arguments) = sources(files).0.build_command() else {
                panic!("{expected}")
            };
            let mut shown = tool.to_string_lossy().replace('3', "");
            for argument in arguments {
                let argument = argument.to_string_lossy().replace('\\', "/");
                if argument.starts_with("./") {
                    shown = format!("{shown} {argument}");
                }
            }
            assert_eq!(shown, expected);
        }
    }

    #[test]
    fn a_source_loses_its_byte_order_mark() {
        let (_, folder) = sources(&[("A.java", "\u{feff}class A {}\r\n")]);
        let text = fs::read_to_string(folder.path().join("A.java")).unwrap();
        assert_eq!(text, "class A {}\n");
    }
}

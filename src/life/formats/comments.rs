//! What a file says to people: the pattern's name, its author, and notes.

use std::io::{self, Write};

/// The most text that is kept of one file's comments.
const MAX_BYTES: usize = 4 << 20;

/// A pattern's comments, line by line, as its file has them. They may hold control characters.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Comments {
    lines: Vec<(Kind, String)>,
    bytes: usize,
    is_cut: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Name,
    Author,
    Note,
}

/// How a comment may begin, in lower case. A tag comes before any that it starts with.
const TAGS: [(&str, Kind); 8] = [
    ("#n", Kind::Name),
    ("#o", Kind::Author),
    ("#c", Kind::Note),
    ("#d", Kind::Note),
    ("#", Kind::Note),
    ("!name:", Kind::Name),
    ("!author:", Kind::Author),
    ("!", Kind::Note),
];

impl Comments {
    /// What the file calls the pattern.
    pub fn name(&self) -> Option<&str> {
        let (_, name) = self.lines.iter().find(|(kind, _)| *kind == Kind::Name)?;
        Some(name.trim())
    }

    /// Every line but the name, the author's too.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        let notes = self.lines.iter().filter(|(kind, _)| *kind != Kind::Name);
        notes.map(|(_, note)| note.as_str())
    }

    /// Whether these have all that `other` was read from.
    pub(super) fn includes(&self, other: &Self) -> bool {
        let mut own = self.lines.iter();
        let is_intact = |text: &str| !text.contains(char::REPLACEMENT_CHARACTER);
        let is_kept = |line: &(Kind, String)| is_intact(&line.1) && own.any(|own| own == line);
        !other.is_cut && other.lines.iter().all(is_kept)
    }

    /// Keeps a line of a file, with its `#` or `!` if it has one.
    pub(super) fn add(&mut self, line: &str) {
        let line = line.trim();
        let tagged = TAGS.into_iter().find_map(|(tag, kind)| {
            let (start, rest) = line.split_at_checked(tag.len())?;
            let is_whole = !tag.ends_with(char::is_alphabetic)
                || !rest.starts_with(|next: char| !next.is_whitespace());
            (start.eq_ignore_ascii_case(tag) && is_whole).then_some((kind, rest))
        });
        let (kind, text) = tagged.unwrap_or((Kind::Note, line));
        // Further blanks are an indent, which a drawing needs.
        let text = text.strip_prefix([' ', '\t']).unwrap_or(text);
        match kind {
            Kind::Name if text.is_empty() => {}
            Kind::Name if self.name().is_some() => self.push(Kind::Note, text),
            kind => self.push(kind, text),
        }
    }

    /// Notes that some of a comment was too long to be kept.
    pub(super) fn mark_cut(&mut self) {
        self.is_cut = true;
    }

    fn push(&mut self, kind: Kind, text: &str) {
        self.bytes += text.len() + size_of::<(Kind, String)>();
        if self.bytes > MAX_BYTES {
            self.is_cut = true;
        } else {
            self.lines.push((kind, text.to_owned()));
        }
    }

    /// As RLE and macrocell have them.
    pub(super) fn write(&self, output: impl Write) -> io::Result<()> {
        self.write_tagged(["#N ", "#O ", "#C "], output)
    }

    pub(super) fn write_as_plaintext(&self, output: impl Write) -> io::Result<()> {
        self.write_tagged(["!Name: ", "!Author: ", "! "], output)
    }

    fn write_tagged(&self, tags: [&str; 3], mut output: impl Write) -> io::Result<()> {
        for (kind, text) in &self.lines {
            let line = format!("{}{text}", tags[*kind as usize]);
            writeln!(output, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

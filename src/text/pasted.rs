//! Text as it is pasted from a forum, a chat or a mail: under a title, in a code fence, quoted or
//! indented. The wrapping is removed, and errors keep their place in the text as it was given.

use std::borrow::Cow;
use std::io::{BufRead, Read};
use std::ops::Range;

use super::InputError;

/// Longer text is a file that a program wrote, and is read as it is.
const MAX_BYTES: usize = 4 << 20;

/// Opening and closing marks. A mark comes before any that it starts with.
const FENCES: [(&str, &str); 5] = [
    ("```", "```"),
    ("~~~", "~~~"),
    ("[code]", "[/code]"),
    ("<pre>", "</pre>"),
    ("`", "`"),
];
const MARGIN: [char; 3] = [' ', '\t', '>'];

/// How to tell a format from the text round it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Shape {
    /// Whether a line with words in it, less its indent, may belong to the format. Lines without
    /// words are never dropped, so a damaged row gets its error.
    pub(crate) claims: fn(&str) -> bool,
    /// Whether the spaces before every line of this text are an indent, and not empty cells.
    pub(crate) may_be_indented: fn(&str) -> bool,
}

/// The start of a text, which has been through a `Decoder`.
pub(crate) enum Head {
    /// All of it.
    Whole(String),
    /// It goes on, and is too long to have been pasted.
    Part(Vec<u8>),
}

impl Head {
    pub(crate) fn read(text: impl Read) -> Result<Self, InputError> {
        let mut head: Vec<u8> = Vec::new();
        let taken = text.take(MAX_BYTES as u64).read_to_end(&mut head);
        taken.map_err(|error| {
            error
                .downcast()
                .unwrap_or_else(|error| InputError::io(&error))
        })?;
        if head.len() == MAX_BYTES {
            return Ok(Self::Part(head));
        }
        let whole = String::from_utf8(head).map_err(|error| InputError::new(error.utf8_error()))?;
        Ok(Self::Whole(whole))
    }
}

/// Gives `read` what is inside the wrapping of `text`, which has been through a `Decoder`.
pub(crate) fn read_pasted<T>(
    mut text: impl BufRead,
    shape: Shape,
    read: impl FnOnce(&mut dyn BufRead) -> Result<T, InputError>,
) -> Result<T, InputError> {
    let whole = match Head::read(&mut text)? {
        Head::Whole(whole) => whole,
        Head::Part(head) => return read(&mut head.as_slice().chain(text)),
    };
    let body = fenced(&whole, shape).unwrap_or_else(|| between_prose(&whole, shape));
    let start = body.as_ptr() as usize - whole.as_ptr() as usize;
    let excerpt = Excerpt::new(&whole, start..start + body.len(), shape.may_be_indented);
    read(&mut excerpt.text.as_bytes()).map_err(|error| excerpt.locate(error))
}

/// Some lines of a text, without the quote marks and the indent that they share.
pub(crate) struct Excerpt<'a> {
    pub(crate) text: Cow<'a, str>,
    lines_before: usize,
    /// The characters that have gone from the start of the first line, and of each other one.
    margins: (usize, usize),
}

impl<'a> Excerpt<'a> {
    /// `may_be_indented` is as in [`Shape`].
    pub(crate) fn new(
        whole: &'a str,
        bytes: Range<usize>,
        may_be_indented: fn(&str) -> bool,
    ) -> Self {
        let before = &whole[..bytes.start];
        let body = &whole[bytes.clone()];
        let skipped = before
            .chars()
            .rev()
            .take_while(|&mark| mark != '\n')
            .count();
        // A first line that begins after something else has its margin before that.
        let first_length = match body.find('\n') {
            _ if skipped == 0 => 0,
            end => end.map_or(body.len(), |end| end + 1),
        };
        let (first, rest) = body.split_at(first_length);
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        let margin = margin(&whole[line_start..bytes.end], may_be_indented(body));
        let lines = rest
            .split_inclusive('\n')
            .map(|line| line.strip_prefix(margin).unwrap_or("\n"));
        Self {
            text: if margin.is_empty() {
                body.into()
            } else {
                std::iter::once(first).chain(lines).collect()
            },
            lines_before: before.matches('\n').count(),
            margins: (
                if skipped == 0 { margin.len() } else { skipped },
                margin.len(),
            ),
        }
    }

    /// An error in the excerpt, with its place in the whole text.
    pub(crate) fn locate(&self, mut error: InputError) -> InputError {
        if let Some(column) = error.column() {
            let (first, other) = self.margins;
            let margin = if error.line() == Some(1) {
                first
            } else {
                other
            };
            error = error.at_column(column + margin);
        }
        match error.line() {
            Some(line) => error.at_line(line + self.lines_before),
            None => error,
        }
    }
}

fn is_blank(line: &str) -> bool {
    line.trim_start_matches(MARGIN).trim_end().is_empty()
}

fn has_word(line: &str) -> bool {
    let mut words = line.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| word.chars().count() >= 3)
}

fn is_prose(line: &str, shape: Shape) -> bool {
    has_word(line) && !(shape.claims)(line.trim_start_matches(MARGIN).trim_end())
}

/// Each line, with its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.len(), line))
    })
}

/// What is inside the first fence, if only prose and Markdown headings come before it.
fn fenced(text: &str, shape: Shape) -> Option<&str> {
    let is_title = |line: &str| {
        let heading = line.trim_start_matches('#');
        is_blank(line) || is_prose(line, shape) || heading.starts_with(' ') && has_word(heading)
    };
    for (offset, line) in lines(text) {
        let lower_case = line.to_ascii_lowercase();
        let opening = FENCES.into_iter().find_map(|(open, close)| {
            let at = lower_case
                .find(open)
                .filter(|&at| is_title(&line[..at]) && !line.starts_with('#'))?;
            let rest = &line[at + open.len()..];
            // A single backtick may only be marking a word of the title.
            let is_fence = open != "`" || (shape.claims)(rest.split('`').next()?);
            is_fence.then_some((line.len() - rest.len(), rest.trim(), close))
        });
        if let Some((start, rest, close)) = opening {
            let is_language = rest
                .chars()
                .all(|mark| mark.is_ascii_alphabetic() || mark == '`');
            let body = &text[offset + if is_language { line.len() } else { start }..];
            let end = body.to_ascii_lowercase().find(close);
            return Some(end.map_or(body, |end| body[..end].trim_end_matches(MARGIN)));
        } else if !is_title(line) {
            break;
        }
    }
    None
}

/// The text without its title and, if it is indented, without the prose that goes on after it.
fn between_prose(text: &str, shape: Shape) -> &str {
    let Some((start, first)) =
        lines(text).find(|(_, line)| !is_blank(line) && !is_prose(line, shape))
    else {
        return text;
    };
    // With no title, empty lines may be rows.
    let body = &text[if has_word(&text[..start]) { start } else { 0 }..];
    let is_after = |line: &str| !line.starts_with(MARGIN) && is_prose(line, shape);
    match lines(body).find(|(_, line)| first.starts_with(MARGIN) && is_after(line)) {
        Some((end, _)) => &body[..end],
        None => body,
    }
}

/// The quote marks and the indent that all lines share.
fn margin(body: &str, may_be_indented: bool) -> &str {
    let margins = body.lines().filter(|line| !is_blank(line));
    let margins = margins.map(|line| &line[..line.len() - line.trim_start_matches(MARGIN).len()]);
    let mut shared: Option<&str> = None;
    for margin in margins {
        let same = margin.bytes().zip(shared.unwrap_or(margin).bytes());
        shared = Some(&margin[..same.take_while(|(a, b)| a == b).count()]);
        if shared == Some("") {
            break;
        }
    }
    match shared.unwrap_or_default() {
        shared if may_be_indented => shared,
        shared => {
            let marks = shared.trim_end_matches(' ');
            &shared[..shared
                .len()
                .min(marks.len() + usize::from(marks.ends_with('>')))]
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHAPE: Shape = Shape {
        claims: |line| line.starts_with(['#', '.']),
        may_be_indented: |text| text.contains('.'),
    };

    fn bare(text: &str) -> String {
        let read = |text: &mut dyn BufRead| Ok(std::io::read_to_string(text).unwrap());
        read_pasted(text.as_bytes(), SHAPE, read).unwrap()
    }

    #[test]
    fn every_wrapping_comes_off() {
        for text in [
            "My board:\n\n.#\n\n #.\n",
            "## My board\n```text\n.#\n\n #.\n```\nEnjoy.",
            "See `this`: [CODE].#\n\n #.[/CODE] and more",
            "Ann wrote:\n> ~~~\n> .#\n>\n>  #.\n> ~~~\n",
            ":entry Some words\nand more.\n\t.#\n\n\t #.\nAnd more words.\n",
            "    .#\n\n     #.\n",
            "`.#\n\n #.`",
        ] {
            assert_eq!(bare(text).trim_end(), ".#\n\n #.", "{text}");
        }
    }

    #[test]
    fn what_may_be_cells_stays() {
        for text in [
            "\n  *\n *\n",
            "?x\n.#\n",
            "# A comment\n.#\nstray words\n",
            "only words\n",
        ] {
            assert_eq!(bare(text), text);
        }
        assert_eq!(bare(">   *\n>  *\n"), "  *\n *\n");
    }

    #[test]
    fn an_error_keeps_its_place() {
        for (text, place) in [("Title\n```\n> .#\n", (3, 4)), ("[code].#", (1, 8))] {
            let fail =
                |_: &mut dyn BufRead| Err::<(), _>(InputError::new("").at_line(1).at_column(2));
            let error = read_pasted(text.as_bytes(), SHAPE, fail).unwrap_err();
            assert_eq!(error.line().zip(error.column()), Some(place));
        }
    }
}

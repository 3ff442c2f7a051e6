//! A file that is dropped on a terminal arrives as its path, written as a shell would want it.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

/// The path, if `text` is one that starts at the root or at `~/`: bare, quoted, or a `file:` URL.
pub(crate) fn dropped_path(text: &str) -> Option<PathBuf> {
    let text = text.trim();
    if text.contains(['\r', '\n']) {
        return None;
    }
    let plain = unquoted(text).unwrap_or_else(|| text.to_owned());
    let path: PathBuf = if let Some(rest) = plain.strip_prefix("~/") {
        std::env::home_dir()?.join(rest)
    } else if let Some(rest) = plain.strip_prefix("file://") {
        // The host's name comes first. On Windows the drive follows the slash after it.
        let start = rest.find('/')? + usize::from(cfg!(windows));
        let decoded = percent_decode_str(&rest[start..]).decode_utf8().ok()?;
        decoded.as_ref().into()
    } else {
        plain.into()
    };
    path.is_absolute().then_some(path)
}

/// What is typed in a file dialog: a dropped path, or else a name that means just what it says.
pub(super) fn typed_path(text: &str) -> PathBuf {
    dropped_path(text).unwrap_or_else(|| Path::new(text.trim()).to_owned())
}

/// `None` unless `text` is one word with quotes or escapes.
fn unquoted(text: &str) -> Option<String> {
    if cfg!(windows) {
        // A backslash separates folders there, and escapes nothing.
        let inside = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
        return inside('"').or(inside('\'')).map(str::to_owned);
    }
    if !text.contains(['\'', '"', '\\']) {
        return None;
    }
    let [word] = <[String; 1]>::try_from(shlex::split(text)?).ok()?;
    Some(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn each_terminals_way_gives_the_same_path() {
        for text in [
            r"'/my games/it'\''s ż.rle' ",
            r#""/my games/it's ż.rle""#,
            r"/my\ games/it\'s\ ż.rle ",
            "/my games/it's ż.rle",
            "file:///my%20games/it's%20%C5%BC.rle\r\n",
            "file://localhost/my%20games/it%27s%20ż.rle",
            r"'/my games'/it\'s\ ż.rle",
        ] {
            assert_eq!(
                typed_path(text),
                Path::new("/my games/it's ż.rle"),
                "{text}"
            );
        }
        assert_eq!(typed_path("/games/round #1"), Path::new("/games/round #1"));
    }

    #[cfg(windows)]
    #[test]
    fn backslashes_stay() {
        for text in [r#""C:\my games\a.rle""#, "file:///C:/my%20games/a.rle"] {
            assert_eq!(typed_path(text), Path::new(r"C:\my games\a.rle"));
        }
    }

    #[test]
    fn patterns_and_names_are_left_alone() {
        for text in ["", "bo$2bo$3o!", "/a\n/b", "'best' game.txt", r"a\b.txt"] {
            assert_eq!(dropped_path(text), None);
            assert_eq!(typed_path(text), Path::new(text));
        }
    }
}

//! Files that are refused, and why.

use super::*;

#[test]
fn bad_files_are_refused_with_the_place_and_the_cause() {
    for (file, words) in [
        ("", "line 1: the input is empty"),
        ("#C only a comment\n", "line 1: the pattern is cut short"),
        ("!only a comment\n", "line 1: the pattern is cut short"),
        ("x = 3, y = 3\nbo$2bo$3", "line 2: the pattern is cut short"),
        ("x = 3, y = 3\nbo$2bo\n", "after 2 of its 3 rows"),
        ("x = 3, y = 3\nbo$2ż!", "line 2, column 5: found `ż`"),
        ("bo$0o!", "column 5: found a count of 0"),
        ("bo$3!", "found `!`, expected `b`, `o` or `$` after a count"),
        ("x = 3\no!", "line 1: found `x = 3`, expected a header"),
        ("x = -3, y = 1\no!", "found `-3`"),
        (
            "x = 99999999999999999999, y = 1\no!",
            "wider than the limit",
        ),
        (
            "#r Life:T9,9\n32768$o!",
            "1x32769 is over the limit of 32768",
        ),
        ("#CXRLE Pos=1\no!", "expected a coordinate"),
        ("#r 345/2/4H\no!", "line 1: `345/2/4H` is a hexagonal"),
        ("!\n.O\n.q\n", "line 3, column 2: found `q`"),
        ("#Life 1.06\n0 0\n1\n", "line 3: found `1`, expected two"),
        (
            "#Life 1.06\n-9223372036854775808 0\n9 0",
            "line 3: the pattern is wider",
        ),
        ("#Life 1.05\n#R WireWorld\n", "line 2: the rule `WireWorld`"),
        ("2\n *\n---\n *\n", "line 3, column 1: found a row of `-`"),
        ("#MCell 4.20\n", "MCell"),
        ("! a glider\n1k1h@!\n.O\n", "dblife"),
        (
            "x = 3, y = 1, rule = LifeHistory\n2AF!",
            "line 2, column 3: found state 6",
        ),
        ("x = 3, y = 1\noxA!", "line 2, column 2: found `xA`"),
        ("x = 3, y = 1 3oq!", "line 1, column 16: found `q`"),
        ("Title\n\n\tbo$2bq$3o!", "line 3, column 7: found `q`"),
        ("bobq\nbo$3o!", "line 1, column 4: found `q`"),
    ] {
        assert!(refusal(file).contains(words), "{file}: {}", refusal(file));
    }
}

#[test]
fn errors_have_their_kinds() {
    use InputErrorKind::{Limit, Syntax, UnexpectedEnd, Unsupported};
    let errors = ["3%!", "o$3", "99999999999999999999o!", "#MCell"]
        .map(|file| file.parse::<Pattern>().unwrap_err());
    assert_eq!(
        errors.map(|error| error.kind()),
        [Syntax, UnexpectedEnd, Limit, Unsupported]
    );
}

#[test]
fn gzip_is_checked_to_its_very_end() {
    let members = [gzipped("bo$2bo$"), gzipped("3o!"), b"\r\n".into()];
    assert_eq!(placed(members.concat()), GLIDER);
    let whole = gzipped(&format!("3o!{}", " ".repeat(2 * detect::HEAD_BYTES)));
    assert!(refusal(&whole[..whole.len() - 1]).contains("damaged or cut short"));
}

#[test]
fn an_endless_file_is_refused_at_the_limit() {
    let endless = BufReader::with_capacity(1 << 16, b"#C".chain(std::io::repeat(b' ')));
    let error = Pattern::read(endless).unwrap_err();
    assert!(error.to_string().contains("512 MiB"), "{error}");
}

#[test]
fn endless_empty_lines_are_refused_long_before_that() {
    for start in ["", "!", "#C"] {
        let endless = BufReader::new(start.as_bytes().chain(std::io::repeat(b'\n')));
        assert_eq!(
            Pattern::read(endless).unwrap_err().line(),
            Some(MAX_LINES + 1)
        );
    }
}

#[test]
fn what_the_plane_or_a_rule_cannot_hold_is_refused() {
    for (file, words) in [
        ("99999999999999999999bo!", "a count is over the limit"),
        (
            "#CXRLE Pos=9223372036854775807,0\n3o!",
            "2^61 cells from the origin",
        ),
        (
            "#CXRLE Pos=0,-9223372036854775808\n3o!",
            "2^61 cells from the origin",
        ),
        (
            "x = 2, y = 1, rule = /2/3\nAC!",
            "line 2, column 2: found state 3, but the rule's last is 2",
        ),
        ("x = 2, y = 1, rule = /2/256\nyP!", "found state 256"),
        ("x = 2, y = 1, rule = /2/99\np2A!", "found `p` alone"),
    ] {
        let error = any_board(file).unwrap_err().to_string();
        assert!(error.contains(words), "{file}: {error}");
    }
}

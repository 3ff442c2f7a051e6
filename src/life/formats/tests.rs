use std::io::{BufReader, Write};

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::life::rules::edit::Edit;
use crate::life::rules::{Board, Torus};
use crate::life::testing::{automata, config, rules, soup_of_all_states};

const GLIDER: &str = ".....\n..O..\n...O.\n.OOO.\n.....\n";

fn written(board: &Board, notation: Notation) -> String {
    let mut text: Vec<u8> = Vec::new();
    board.write(notation, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The picture of a file's cells on a 5×5 torus.
fn placed(file: impl AsRef<[u8]>) -> String {
    // The smallest buffer splits everything that can be split.
    let pattern = Pattern::read(BufReader::with_capacity(1, file.as_ref())).unwrap();
    written(
        &pattern.place(Size::new(5, 5).ok(), None).unwrap(),
        Notation::Cells,
    )
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    let board = Pattern::read(file.as_ref()).and_then(|pattern| pattern.place(None, None));
    board.unwrap_err().to_string()
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_format_gives_the_same_glider_however_it_is_saved() {
    for file in [
        "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\nFound in 1969.\n",
        "\n  X=3,Y=3\n#C after the header\nBO$2BO$\n#C between rows\n3\nO",
        "x = 1, y = 1, rule = 23/3\nbob$ 2b o$3o!",
        "x = 0, y = 0, rule = LifeHistory\nBAD$DBC$2EA!",
        "#CXRLE Pos=4,-6\nbo$2bo$3o!",
        "!Name: Glider\nx = 3, y = 3\n.A$2.A$3A!",
        "1\nbo$2bo$3o!",
        "[M2] (golly 4.0)\n#R B3/S23\n$$....*$.....*$...***$\n",
        "!Name: Glider\n!\n\n.O\n..O\nOOO\n\n",
        ".*.\n..*\n***\n",
        "#C A comment of the wrong kind\n.o\n..o\nooo\n",
        "#Life 1.05\n#D Two blocks\n#N\n#P -1 1\n***\n#P 0 -1\n*\n.*\n",
        "#P -1 -1\n.*\n..*\n***\n",
        "#Life 1.05\n#P\n.*\n#P -1 1\n***\n#P 0 -1\n*\n",
        "#Life 1.06\n1 1\n0 -1\n1 0\n\n-1 1\n0 1\n",
        "0 -1\n1 0\n-1 1\n0 1\n1 1\n",
        "\n7\n\n  *\n   *\n ***\n",
        "\n  *\n   *\n ***\n",
        "Seen in a soup:\n\n```rle\nx = 3, y = 3\nbo$2bo$3o!\n```\n",
        "Code: Select all\n[code]#N Glider\nx = 3, y = 3\nbo$2bo$3o![/code]",
        "> x = 3, y = 3\n> bo$2bo$3o!\n",
        ":glider (c/4, p4) The smallest ship.\n\t.*.\n\t..*\n\t***\nIt was found in 1969.\n",
        "        .X.\n        ..X\n        XXX\n",
        "#Life 1.05\n#P -1 -1\n.*\n\n..*\n***\n",
        "x = 3, y = 3 bo$2bo$\n3o!",
        "x=3,y=3,rule=Conway's Life, gen = 0 bo$2bo$3o! a = b",
        "#R see notes/glider.txt\nx = 3, y = 3, rule B3/S23\nbx$2by$2ox",
        "x = 3, y = 3, rule = B3/S23History\nBA$2BC$3A!",
        "x = 3, y = 3, rule = LifeSuper\n.A$HBG$2AW!",
    ] {
        let units = "\u{feff}".encode_utf16().chain(file.encode_utf16());
        let utf16: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
        let windows = format!("\u{feff}{}", file.replace('\n', " \r\n"));
        for saved in [file.into(), utf16, windows.into_bytes(), gzipped(file)] {
            assert_eq!(placed(saved), GLIDER, "{file}");
        }
    }
}

#[test]
fn comments_and_lines_of_rle_may_be_of_any_length() {
    let long = " ".repeat(2 * detect::HEAD_BYTES);
    assert_eq!(placed(format!("#C{long}x\nbo$2bo{long}$3o!")), GLIDER);
}

#[test]
fn the_size_comes_from_the_flag_then_the_rule_then_the_format() {
    let size = |file: &str, flag: &str| {
        let torus = file
            .parse::<Pattern>()
            .unwrap()
            .place(flag.parse().ok(), None);
        torus.unwrap().topology().to_string()
    };
    assert_eq!(size("x = 3, y = 1, rule = Life:T9,8\n3o!", "7x6"), "7x6");
    assert_eq!(size("x = 3, y = 1, rule = Life:T9,8\n3o!", ""), "9x8");
    assert_eq!(size("x = 3, y = 1, rule = Life:K9,8\n3o!", "7x6"), "7x6");
    for whole in [
        "2\n ***".to_owned(),
        format!("{}\n", "*.".repeat(11) + "*").repeat(23),
    ] {
        assert_eq!(size(&whole, ""), "23x23");
    }
    assert_eq!(size("     \n *** \n     \n", ""), "5x3");
    for bare in [
        " ***",
        " **\n** \n * \n",
        &".*\n".repeat(23),
        "3o!",
        "O...\n....\n",
        "#r Life:T0,0\no!",
    ] {
        assert_eq!(size(bare, ""), "infinite", "{bare}");
    }
}

#[test]
fn a_rule_that_we_refuse_can_be_replaced() {
    for (file, warnings) in [
        ("x = 3, y = 1, rule = B2/S34H\n3o!", 0),
        ("x = 4, y = 1, rule = WireWorld\n3AC!", 1),
        ("x = 4, y = 1, rule = LifeHistory\n3AF!", 0),
    ] {
        let pattern: Pattern = file.parse().unwrap();
        assert!(pattern.place(None, None).is_err());
        assert_eq!(pattern.warnings_under(Rule::LIFE).count(), warnings);
        for size in [None, Some(Size::CLASSIC)] {
            assert_eq!(
                pattern.place(size, Some(Rule::LIFE)).unwrap().population(),
                3,
                "{file}"
            );
        }
    }
}

#[test]
fn an_apgcode_must_do_what_it_says() {
    let placed = |code: &str, rule: &str| code.parse::<Pattern>()?.place(None, rule.parse().ok());
    for code in [
        "xp2_1",
        "xp4_7",
        "xq2_7",
        "xp4_153",
        "xs3_7",
        "xp2_33",
        "xp999999999998_7",
    ] {
        let error = placed(code, "").unwrap_err().to_string();
        assert!(error.contains("cells are not"), "{code}: {error}");
    }
    for (code, rule) in [
        ("xp2_7", ""),
        ("xq4_153", "Seeds"),
        ("xp2_1", "B0/S"),
        ("xs0_0", ""),
    ] {
        assert!(placed(code, rule).is_ok(), "{code}");
    }
}

#[test]
fn nothing_in_a_header_is_dropped_in_silence() {
    let pattern: Pattern = "x = 2, y = 1, r = B2, fps = 9, gen = 7\n2o!"
        .parse()
        .unwrap();
    assert_eq!(
        (pattern.rule(), pattern.generation),
        ("B2/S".parse().ok(), 7)
    );
    assert_eq!(
        [pattern.warnings[0].to_string()],
        ["line 1: the setting `fps` is not known, and is ignored"]
    );
}

#[test]
fn a_pattern_is_placed_whole_whatever_its_header_says() {
    for (header, written_again) in [
        (
            "x = 99999, y = 99, rule = Life:T12,9",
            "Pos=-6,-4 Gen=0\nx = 3, y = 3, rule = B3/S23:T12,9",
        ),
        (
            "#CXRLE Pos=100,0",
            "Pos=100,0 Gen=0\nx = 3, y = 3, rule = B3/S23",
        ),
    ] {
        let pattern: Pattern = format!("{header}\nbo$2bo$3o!").parse().unwrap();
        let rle = written(&pattern.place(None, None).unwrap(), Notation::Rle);
        assert_eq!(rle, format!("#CXRLE {written_again}\nbo$2bo$3o!\n"));
    }
}

#[test]
fn a_large_batch_board_gives_its_own_size() {
    let torus = Torus::soup(Size::new(60, 30).unwrap(), Rule::LIFE, 30.0, 1).into();
    let pattern: Pattern = format!("1\n{}", written(&torus, Notation::Spec))
        .parse()
        .unwrap();
    assert_eq!(pattern.place(None, None).unwrap(), torus);
}

#[test]
fn a_pattern_larger_than_its_torus_names_the_size_it_needs() {
    let pattern: Pattern = "20o5$o!".parse().unwrap();
    let error = pattern.place(Size::new(12, 9).ok(), None).unwrap_err();
    assert!(error.to_string().contains("at least 20x6"), "{error}");
}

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

fn any_board(file: &str) -> Result<Board, InputError> {
    let pattern = Pattern::read(file.as_bytes())?;
    pattern.place(None, None)
}

#[test]
fn comments_for_people_are_kept_in_every_notation() {
    for file in [
        "#N Dot\n#CXRLE Gen=1\n#O Ann\n#C It\x1b dies.\no!",
        "!Name: Dot\n!Author: Ann\n!It\x1b dies.\nO\n",
        "[M2]\n#R Life\n#N Dot\n#O Ann\n#D It\x1b dies.\n*$\n",
    ] {
        let pattern: Pattern = file.parse().unwrap();
        let comments = pattern.comments();
        assert_eq!(comments.name(), Some("Dot"));
        assert!(comments.notes().eq(["Ann", "It\x1b dies."]));
        for notation in [Notation::Rle, Notation::Cells, Notation::Macrocell] {
            let mut text: Vec<u8> = Vec::new();
            let board = pattern.place(None, None).unwrap();
            board.write_with(comments, notation, &mut text).unwrap();
            assert_eq!(Pattern::read(&text[..]).unwrap().comments(), comments);
        }
    }
}

#[test]
fn what_a_save_would_drop_is_named() {
    use Notation::{Cells, Rle, Spec};
    for (file, notation, lost) in [
        (
            &b"#N Dot\n#CXRLE Pos=3,4\nx = 1, y = 1, rule = B2/S:T9,9\no!\nThe end."[..],
            Rle,
            "",
        ),
        (
            b"x = 2, y = 1, rule = LifeHistory\nAD!",
            Rle,
            "its marked cells",
        ),
        (b"x = 2, y = 1, rule = LifeHistory\n2A!", Cells, ""),
        (
            b"x = 1, y = 1, rule = B2/S:T9,9\no!",
            Cells,
            "its rule and torus",
        ),
        (
            b"#CXRLE Pos=3,4 Gen=2\n#C A dot\no!",
            Spec,
            "its position, generation and comments",
        ),
        (
            b"x = 1, y = 1, fps = 2\no!\nx = 1, y = 1\no!",
            Rle,
            "its unknown settings and other patterns",
        ),
        (
            b"#O Micha\xB3\no!",
            Rle,
            "its comments that are too long or not UTF-8",
        ),
        (b"2\n ***\n", Spec, "its count of boards"),
    ] {
        let pattern = Pattern::read(file).unwrap();
        assert_eq!(
            pattern
                .lost_to(Some(notation), pattern.comments())
                .unwrap_or_default(),
            lost
        );
    }
}

#[test]
fn a_long_run_takes_no_memory_for_its_length() {
    let board = any_board("60000000o$999999999999o!").unwrap();
    assert_eq!(board.population(), 1_000_059_999_999);
    assert!(board.bytes() < 100_000);
}

#[test]
fn states_are_read_and_written_as_golly_has_them() {
    let file = "#CXRLE Pos=-4,0 Gen=0\nx = 8, y = 1, rule = /2/256:T8,3\nA2B.OXpAyO!\n";
    let board = any_board(file).unwrap();
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 6, 7].map(|x| board.state(x, 1)),
        [1, 2, 2, 0, 15, 24, 25, 255]
    );
    assert_eq!(written(&board, Notation::Rle), file);
    assert!(Notation::Cells.check(&board).is_err());
    let marked = any_board("x = 4, y = 1, rule = LifeSuper\npAXWo!").unwrap();
    assert_eq!([0, 1, 2, 3].map(|x| marked.state(x, 0)), [1, 0, 1, 1]);
}

#[test]
fn the_plane_takes_patterns_larger_than_any_torus() {
    let rle = "#CXRLE Pos=-5,7 Gen=0\nx = 1000000000003, y = 50001, rule = B3/S23\n40000o50000$1000000000000b3o!\n";
    assert_eq!(written(&any_board(rle).unwrap(), Notation::Rle), rle);
    let listed = any_board("#Life 1.06\n-99999999999 0\n5 77777777\n").unwrap();
    assert_eq!(
        listed.bounds(),
        Some(Region::new(-99_999_999_999, 0, 100_000_000_005, 77_777_778))
    );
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

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn any_board_reads_back_from_rle_and_from_macrocell(
        (width, height) in (3..140_usize, 3..70_usize),
        rule in automata(),
        seed: u64,
    ) {
        let mut torus = soup_of_all_states(Size::new(width, height).unwrap(), rule, seed);
        torus.generation = seed;
        let torus = Board::from(torus);
        let plane = torus.edited(Edit::Topology(Topology::Plane)).ok();
        for board in plane.into_iter().chain([torus]) {
            for format in [Notation::Rle, Notation::Macrocell] {
                prop_assert!(any_board(&written(&board, format)).unwrap() == board, "{format:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn what_is_written_reads_back(
        (width, height) in (3..140_usize, 3..30_usize),
        percent in select(&[0.0, 0.5, 50.0, 100.0]),
        rule in rules(),
        seed: u64,
    ) {
        let size = Size::new(width, height).unwrap();
        let mut torus = Torus::soup(size, rule, percent, seed);
        let board = Board::from(torus.clone());
        for notation in [Notation::Cells, Notation::Spec] {
            let pattern: Pattern = written(&board, notation).parse().unwrap();
            prop_assert_eq!(&pattern.place(Some(size), Some(rule)).unwrap(), &board);
        }
        torus.generation = seed;
        let torus = Board::from(torus);
        let rle = written(&torus, Notation::Rle);
        prop_assert!(rle.lines().all(|line| line.len() <= 70));
        prop_assert_eq!(rle.parse::<Pattern>().unwrap().place(None, None).unwrap(), torus);
    }

    #[test]
    fn runs_of_any_length_give_their_cells_even_across_the_largest_torus(
        start in select(&[1, 60, Size::MAX_SIDE - 100]),
        runs in prop::collection::vec(
            (prop_oneof![4 => 1..10_usize, 1 => 10..70_usize], any::<bool>()),
            1..60,
        ),
    ) {
        let mut rle = format!("#CXRLE Pos=0,0\no{start}b");
        let mut listed = "#Life 1.06\n0 0\n".to_owned();
        let mut x = start + 1;
        for (length, is_alive) in runs {
            rle.extend((length > 1).then(|| length.to_string()));
            rle.push(if is_alive { 'o' } else { 'b' });
            listed.extend((x..x + length).filter(|_| is_alive).map(|x| format!("{x} 0\n")));
            x += length;
        }
        let board = any_board(&format!("{rle}!")).unwrap();
        prop_assert!(board == any_board(&listed).unwrap());
        let column = rle.lines().last().unwrap().len() + 2;
        let error = any_board(&format!("{rle}0o!")).err().unwrap().to_string();
        prop_assert!(error.starts_with(&format!("line 2, column {column}:")), "{error}");
    }

    #[test]
    fn any_input_is_read_or_refused_on_one_line(
        file in "(#Life 1\\.0[56]\n|#CXRLE Pos=|#[PRr] |x = |, y = |, rule = |:T|\
                 [0-9]{1,21}|[-,/$!.*boOż \n\t\x1b]){0,20}",
    ) {
        let torus = file.parse().and_then(|pattern: Pattern| pattern.place(Some(Size::CLASSIC), None));
        if let Err(error) = torus {
            prop_assert!(!error.to_string().contains(char::is_control), "{error:?}");
        }
    }
}

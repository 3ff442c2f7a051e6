//! What each format reads as.

use super::*;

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
fn a_long_run_takes_no_memory_for_its_length() {
    let board = any_board("60000000o$999999999999o!").unwrap();
    assert_eq!(board.population(), 1_000_059_999_999);
    assert!(board.bytes() < 100_000);
}

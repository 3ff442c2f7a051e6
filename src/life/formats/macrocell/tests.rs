use crate::life::formats::{Notation, Pattern};
use crate::life::rules::{Board, Region, Topology};
use crate::text::InputError;

fn read(lines: &str) -> Result<Board, InputError> {
    let pattern = Pattern::read(format!("[M2] (golly 4.3)\n{lines}").as_bytes())?;
    pattern.place(None, None)
}

/// Copies of `first` all over a square of `level`.
fn tiled(first: &str, level: usize) -> String {
    let doublings = (4..=level)
        .zip(1..)
        .map(|(level, n)| format!("{level} {n} {n} {n} {n}\n"));
    format!("{first}\n{}", doublings.collect::<String>())
}

#[test]
fn the_south_east_quadrant_starts_where_golly_starts_it() {
    let board = read("#R B36/S23\n#G 77\n.*$..*$***$\n4 0 0 0 1\n").unwrap();
    assert_eq!(board.bounds(), Some(Region::new(0, 1, 3, 3)));
    assert_eq!(
        (board.topology(), board.generation()),
        (Topology::Plane, 77)
    );
    assert_eq!(board.rule().name(), Some("HighLife"));
}

#[test]
fn squares_of_states_read_as_drawn_ones_do() {
    let marked = read("#R LifeHistory\n1 1 2 0 3\n2 1 0 0 0\n3 2 0 0 0\n4 0 0 0 3\n");
    assert_eq!(marked, read("*$.*$\n4 0 0 0 1\n"));
}

#[test]
fn a_vast_pattern_takes_the_memory_of_its_file_and_is_written_only_as_macrocell() {
    let board = read(&tiled("**$**$", 32)).unwrap();
    assert_eq!(
        (board.population(), board.bounds().unwrap().width),
        (1 << 60, (1 << 32) - 6)
    );
    assert!(board.bytes() < 4096);
    for notation in [Notation::Rle, Notation::Cells] {
        let error = notation.check(&board).unwrap_err();
        assert!(error.to_string().contains("--format mc"), "{error}");
    }
    let mut text: Vec<u8> = Vec::new();
    board.write(Notation::Macrocell, &mut text).unwrap();
    let expected = format!("[M2] (trojka)\n#R B3/S23\n{}", tiled("**$**$", 32));
    assert_eq!(String::from_utf8(text).unwrap(), expected);
}

#[test]
fn forged_and_damaged_files_are_refused_with_their_line() {
    let far = (4..=70)
        .zip(1..)
        .map(|(level, n)| format!("{level} {n} 0 0 0\n"))
        .collect::<Vec<String>>()
        .concat();
    for (lines, words) in [
        (
            "*$\n4 1 2 0 0\n",
            "line 3: found square 2 as a quadrant, but only 1",
        ),
        (
            "*$\n5 1 0 0 0\n",
            "line 3: found square 1 as a quadrant, whose level is 3 and not 4",
        ),
        (
            "*$\n4 1 0 0\n",
            "line 3: found `4 1 0 0`, expected a square",
        ),
        ("*$\n4 -1 0 0 0\n", "line 3: found `4 -1 0 0 0`"),
        ("*$\n4 99999999999 0 0 0\n", "line 3: found"),
        ("0 0 0 0 0\n", "line 2: found the level 0"),
        ("4000000000 0 0 0 0\n", "line 2: found the level 4000000000"),
        (
            "........*$\n",
            "line 2, column 9: found a live cell outside",
        ),
        (
            "$$$$$$$$*$\n",
            "line 2, column 9: found a live cell outside",
        ),
        (".o$\n", "line 2, column 2: found `o`"),
        ("1 0 2 0 0\n", "line 2: found state 2"),
        ("#R LifeSuper\n1 0 6 0 0\n", "line 3: found state 6"),
        (
            "1 0 1 0 0\n#R /2/3\n",
            "line 3: found the rule after the cells",
        ),
        ("#R WireWorld\n", "line 2: the rule `WireWorld`"),
        ("#G -1\n", "line 2: found `-1`"),
        (
            "*$\n4 1 0 0 0\n**$\n",
            "line 4: the pattern is cut short: square 2",
        ),
        (&tiled("*$", 40), "line 39: the pattern has more live cells"),
        (
            &format!("*$\n{far}"),
            "line 69: the pattern reaches past the limit",
        ),
    ] {
        let error = read(lines).unwrap_err().to_string();
        assert!(error.contains(words), "{lines}: {error}");
    }
}

#[test]
fn the_literal_states_that_the_first_version_wrote_under_b0_are_converted() {
    let old = "[M2] (trojka)\n#R B0123478/S01234678:T3,3\n$$...***$...*.*$...***$\n";
    let board = old.parse::<Pattern>().unwrap().place(None, None).unwrap();
    assert_eq!((board.population(), board.is_alive(1, 1)), (1, true));
    let mut text: Vec<u8> = Vec::new();
    board.write(Notation::Macrocell, &mut text).unwrap();
    assert_eq!(
        Pattern::read(&text[..]).unwrap().place(None, None),
        Ok(board)
    );
}

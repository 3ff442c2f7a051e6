//! What is written, and what a save keeps.

use super::*;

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

//! The board and the place that a pattern gets.

use super::*;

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
fn the_plane_takes_patterns_larger_than_any_torus() {
    let rle = "#CXRLE Pos=-5,7 Gen=0\nx = 1000000000003, y = 50001, rule = B3/S23\n40000o50000$1000000000000b3o!\n";
    assert_eq!(written(&any_board(rle).unwrap(), Notation::Rle), rle);
    let listed = any_board("#Life 1.06\n-99999999999 0\n5 77777777\n").unwrap();
    assert_eq!(
        listed.bounds(),
        Some(Region::new(-99_999_999_999, 0, 100_000_000_005, 77_777_778))
    );
}

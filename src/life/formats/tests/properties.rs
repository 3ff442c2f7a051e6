//! Round trips and arbitrary input.

use super::*;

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
            if is_alive {
                listed.extend((x..x + length).map(|x| format!("{x} 0\n")));
            }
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

//! `life run` on the plane, and under the newer rules.

use super::{assert_refused, printed};
use crate::support::trojka;

fn warnings(arguments: &str, input: &str) -> String {
    let run = trojka(arguments).write_stdin(input).assert().success();
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

#[test]
fn a_glider_flies_as_far_as_it_is_asked_to() {
    assert_eq!(
        printed(
            "life run --size infinite --generations 4000000000000000000",
            "bo$2bo$3o!"
        ),
        "#CXRLE Pos=999999999999999999,999999999999999999 Gen=4000000000000000000\n\
         x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
}

#[test]
fn macrocell_is_on_the_plane_and_is_written_as_it_was_read() {
    let command = "life run tests/samples/life/glider.mc --generations";
    assert_eq!(
        printed(&format!("{command} 0 --format mc"), ""),
        include_str!("../../samples/life/glider.mc")
    );
    assert_eq!(
        printed(&format!("{command} 4000"), ""),
        "#CXRLE Pos=1000,1001 Gen=4008\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
}

#[test]
fn a_run_goes_on_from_what_another_wrote() {
    for flags in [
        "--size infinite --rule tlife",
        "--size 70x50 --rule StarWars",
        "--size 70x50 --rule B2-a/S12/C30",
    ] {
        let soup = format!("life run --soup 40 --seed 3 {flags} --generations");
        let halfway = printed(&format!("{soup} 40 --format mc"), "");
        assert_eq!(
            printed("life run --generations 33", &halfway),
            printed(&format!("{soup} 73"), "")
        );
    }
}

#[test]
fn the_seam_of_a_torus_that_nobody_asked_for_gets_one_warning() {
    let glider = |flags: &str| warnings(&format!("life run {flags}"), "bo$2bo$3o!");
    assert_eq!(glider("--generations 396"), "");
    for generations in [397, 5000] {
        let warning = glider(&format!("--generations {generations}"));
        assert!(
            warning.contains("at generation 397") && warning.contains("`--size infinite`"),
            "{warning}"
        );
        assert_eq!(warning.lines().count(), 1);
    }
    assert_eq!(glider("--generations 5000 --size 203x203"), "");
    assert_eq!(
        warnings(
            "life run --generations 99999999999",
            "#CXRLE Pos=100,0\n3o!"
        ),
        ""
    );
}

#[test]
fn what_the_plane_or_a_format_cannot_do_is_refused() {
    let plane = "life run --size infinite --generations";
    for (command, status, words) in [
        (
            format!("{plane} 1 glider --rule B03/S23"),
            1,
            "two-state rules without B0",
        ),
        (
            format!("{plane} 1 --soup 50 --rule StarWars"),
            1,
            "two-state rules without B0",
        ),
        (
            format!("{plane} 18446744073709551615 glider"),
            1,
            "2^61 cells from the origin",
        ),
        (
            format!("{plane} 1000000000000 gosper-glider-gun"),
            1,
            "--format mc",
        ),
        (
            format!("{plane} 1000000 gosper-glider-gun --format cells"),
            1,
            "too large to draw",
        ),
        (
            "life run --soup 50 --rule /2/3 --generations 1 --format spec".to_owned(),
            1,
            "two states",
        ),
        (
            "life --batch --size infinite".to_owned(),
            2,
            "always a torus",
        ),
        ("life --batch --rule /2/3".to_owned(), 2, "Generations"),
    ] {
        assert_refused(&command, "", status, words);
    }
}

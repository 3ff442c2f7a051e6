//! What the viewer does unasked, and its pictures.

use ratatui::layout::Size;

use super::*;
use crate::life::Rule;
use crate::terminal::graphics::Graphics;

fn soup(seed: Seed) -> TestDriver {
    let mut driver = TestDriver::new(|session| {
        let start = Start::soup(None, seed, "8x8".parse().unwrap(), Rule::LIFE);
        Page::new(Viewer::new(start.unwrap(), session))
    });
    driver.wait_for("Soup, seed 3 ");
    driver
}

fn play_for(driver: &mut TestDriver, seconds: u64) -> &mut TestDriver {
    (0..seconds * 16).for_each(|_| _ = driver.advance(63));
    driver
}

#[test]
fn only_an_untouched_soup_of_our_choosing_gives_way_and_after_a_pause() {
    play_for(&mut soup(Seed::LongLivedFrom(3)), 5).sees("Soup, seed 3 ");
    play_for(soup(Seed::LongLivedFrom(3)).press("c i"), 14).lacks("Soup, seed 3 ");
    play_for(soup(Seed::LongLivedFrom(3)).press(". space"), 14).sees("Soup, seed 3 ");
    play_for(&mut soup(Seed::Given(3)), 14).sees("Soup, seed 3 ");
}

#[test]
fn a_script_sets_the_speed_and_loops() {
    let mut driver = paused(&format!("#C [[ GPS 10 STEP 3 LOOP 6 ]]\n{GLIDER}"), "");
    shows(&mut driver, "Speed", "30/s")
        .press("space")
        .advance(0);
    for generation in ["3", "6", "0", "3"] {
        shows(&mut driver, "Generation", generation).advance(100);
    }
}

#[test]
fn a_vast_pattern_opens_at_a_speed_at_which_it_moves() {
    shows(&mut paused("2o$2o30000$2o$2o!", ""), "Speed", "65,536/s");
}

#[test]
fn fitting_frames_the_gliders_of_a_pattern_that_has_not_moved() {
    let mut driver = paused("2o$2o20$bo$2bo$3o!", "");
    shows(driver.press("f"), "Zoom", "×1");
}

#[test]
fn a_pasted_pattern_opens_in_its_own_rule_or_joins_the_board() {
    let highlife = "x = 3, y = 1, rule = B36/S23\n3o!";
    let mut driver = paused(GLIDER, "23x23");
    driver
        .paste(highlife)
        .wait_for("made for HighLife")
        .press("down enter");
    shows(driver.wait_for("Holding"), "Rule", "Life").press("esc esc");
    driver
        .paste(highlife)
        .wait_for("made for HighLife")
        .press("enter");
    shows(&mut driver, "Rule", "HighLife")
        .press("m")
        .sees("no notes");
}

#[test]
fn the_list_shows_apgcodes_and_copies_an_object() {
    let mut driver = paused(GLIDER, "");
    driver
        .lacks("donut")
        .press("l")
        .wait_for("xq4_153")
        .press("x")
        .wait_for("clipboard");
    let copied: Pattern = driver.session().clipboard.take().unwrap().parse().unwrap();
    assert_eq!(copied.place(None, None).unwrap().population(), 5);
}

#[test]
fn a_gif_of_what_repeats_has_one_period() {
    let mut driver = paused("3o!", "");
    driver.answer("ctrl-s", "a.gif").wait_for("/a.gif");
    let file = fs::File::open(driver.home().join("a.gif")).unwrap();
    assert_eq!(
        gif::DecodeOptions::new()
            .read_info(file)
            .unwrap()
            .into_iter()
            .count(),
        2
    );
}

#[test]
fn in_real_pixels_the_mouse_draws_the_cell_that_it_points_at() {
    let mut driver = drawing();
    driver.session().graphics = Some(Graphics {
        character: Size::new(9, 19),
        rows: 24,
    });
    shows(driver.resize(80, 24), "Zoom", "19 pixels");
    driver.click(28, 11).click(28, 12).click(30, 12);
    assert_board(&mut driver, "0,0", "o$2o!");
}

#[test]
fn a_gun_and_a_puffer_are_told_with_their_periods() {
    for (name, kind, motion) in [
        ("gosper-glider-gun", "gun", "period 30"),
        ("blinker-puffer", "puffer", "period 8, c/2"),
    ] {
        let file = format!(
            "{}/assets/life/patterns/{name}.rle",
            env!("CARGO_MANIFEST_DIR")
        );
        paused(&fs::read_to_string(file).unwrap(), "")
            .press(".")
            .wait_for(&format!("│ {kind} "))
            .sees(motion)
            .press("l")
            .wait_for(&format!("│ {kind}, {motion}"));
    }
}

#[test]
fn the_tour_names_a_rare_object_as_it_appears() {
    let mut driver = TestDriver::new(|session| Page::new(Viewer::touring(session).unwrap()));
    driver
        .press("right right right right")
        .wait_for("A rare find")
        .lacks("It appears");
    let is_named = (0..25).any(|_| {
        play_for(&mut driver, 1)
            .screen()
            .contains("It appears at generation")
    });
    assert!(is_named, "{}", driver.screen());
    play_for(&mut driver, 11).lacks("It appears");
}

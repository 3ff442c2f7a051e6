//! `life run` with `csv`, `png` and `gif`.

use std::fs::File;
use std::io::BufReader;

use super::{assert_refused, printed};
use crate::support::trojka;

fn written(arguments: &str, name: &str) -> BufReader<File> {
    let folder = tempfile::tempdir().unwrap();
    let mut run = trojka(&format!("life run {arguments} --output {name}"));
    run.current_dir(&folder).assert().success();
    BufReader::new(File::open(folder.path().join(name)).unwrap())
}

#[test]
fn csv_has_the_start_and_every_so_many_steps() {
    assert_eq!(
        printed(
            "life run r-pentomino --generations 5 --every 2 --format csv",
            ""
        ),
        "generation,population\n0,5\n2,7\n4,8\n"
    );
}

#[test]
fn a_png_shows_the_last_board() {
    let file = written("blinker --size 5x4 --generations 1", "a.PNG");
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (40, 32));
    let cells = pixels
        .chunks(40)
        .step_by(8)
        .flat_map(|row| row.iter().step_by(8));
    let expected = printed(
        "life run blinker --size 5x4 --generations 1 --format cells",
        "",
    );
    assert!(
        cells
            .map(|&pixel| pixel == 1)
            .eq(expected.replace('\n', "").chars().map(|cell| cell == 'O'))
    );
}

#[test]
fn a_gif_of_the_plane_holds_the_whole_flight_however_long() {
    for (flags, cell_pixels) in [
        ("--generations 40 --every 4", 5 * 64),
        ("--generations 40000000 --every 4000000", 1),
    ] {
        let file = written(&format!("glider --size infinite {flags}"), "a.gif");
        let (mut decoder, mut lit) = (
            gif::DecodeOptions::new().read_info(file).unwrap(),
            Vec::new(),
        );
        assert!(decoder.width().max(decoder.height()) <= 1024);
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            lit.push(frame.buffer.iter().filter(|&&pixel| pixel != 0).count());
        }
        assert_eq!(lit.len(), 11);
        assert!(
            lit.iter()
                .all(|count| (cell_pixels..cell_pixels + 4).contains(count)),
            "{lit:?}"
        );
    }
}

#[test]
fn too_many_samples_are_refused_before_any_work() {
    for (flags, words) in [
        ("--generations 99999 --format gif", "`--every 10` would do"),
        (
            "--generations 999999999999 --format csv",
            "limit of 100,000,000 lines",
        ),
        ("--generations 9 --every 3", "`--every` goes with"),
        ("--generations 9 --every 0 --format csv", "--every"),
    ] {
        assert_refused(&format!("life run glider {flags}"), "", 2, words);
    }
}

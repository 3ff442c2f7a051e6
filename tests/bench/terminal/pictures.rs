//! Life in real pixels, and the soups that it chooses.

use std::process::Command;
use std::time::{Duration, Instant};

use color_eyre::eyre::{OptionExt, Result};

use super::probe::Probe;
use super::{FRAME_RATE, ROLL_UP, SLOW_BYTES_A_SECOND, life, percentile, time_keys};

const SOUPS: u32 = 40;
/// The longest life that is told apart from others.
const LONGEST_LIFE: usize = 30_000;

pub(super) fn pixels() -> Result<()> {
    let tilting: [&str; 2] = ["\x1b[A", "\x1b[B"];
    for protocol in ["kitty", "sixel"] {
        for (what, flags, keys) in [
            ("flat", "", ["", ""]),
            ("the donut, spinning", "--view donut", ["", ""]),
            ("the donut, being tilted", "--view donut", tilting),
            ("4096×4096, whole", "--size 4096x4096", ["w", "w"]),
        ] {
            let what = format!("{protocol}, {what}");
            let mut probe = life(&format!("--graphics {protocol} {flags}"), FRAME_RATE, None)?;
            if flags.contains("donut") {
                probe.watch(ROLL_UP);
            }
            time_pictures(&what, &mut probe, keys)?;
            time_keys(&what, &mut probe, [("+", " 128/s "), ("-", "  64/s ")])?;
        }
    }
    Ok(())
}

fn time_pictures(what: &str, probe: &mut Probe, keys: [&str; 2]) -> Result<()> {
    let start = Instant::now();
    let used_before = probe.cpu_time()?;
    let mut sizes: Vec<usize> = Vec::new();
    for key in keys.into_iter().cycle().take(25) {
        probe.send(key)?;
        let frames = probe.watch(Duration::from_millis(200));
        sizes.extend(
            frames
                .iter()
                .filter(|frame| frame.has_picture())
                .map(|frame| frame.bytes.len()),
        );
    }
    let seconds = start.elapsed().as_secs_f64();
    println!(
        "{what}: {:.1} pictures a second, of {} kB, on {:.0}% of a core",
        sizes.len() as f64 / seconds,
        sizes.iter().sum::<usize>() / 1000 / sizes.len().max(1),
        100.0 * probe.cpu_time()?.saturating_sub(used_before).as_secs_f64() / seconds,
    );
    Ok(())
}

pub(super) fn slow_link() -> Result<()> {
    let mut probe = life("--graphics sixel", FRAME_RATE, Some(SLOW_BYTES_A_SECOND))?;
    let blocks = probe.wait_for("▀")?.duration_since(probe.started);
    println!(
        "sixels at {} kB/s: blocks after {:.1} s",
        SLOW_BYTES_A_SECOND / 1000,
        blocks.as_secs_f64()
    );
    Ok(())
}

/// Compares the soups that the screen chooses at 80×24 with those of the seeds from 1 on.
pub(super) fn soups() -> Result<()> {
    for view in ["flat", "donut"] {
        for graphics in ["off", "kitty"] {
            let mut chosen: Vec<f64> = Vec::new();
            let mut unchosen: Vec<f64> = Vec::new();
            let mut size = String::new();
            for other in 1..=SOUPS {
                let mut probe = Probe::small(&format!(
                    "life --soup 35 --view {view} --graphics {graphics}"
                ))?;
                probe.wait_for("Soup, seed")?;
                let seed = probe.number_after("seed").ok_or_eyre("no seed is shown")?;
                size = probe
                    .word_after("Torus")
                    .ok_or_eyre("no size is shown")?
                    .replace('×', "x");
                chosen.push(life_of(seed, &size)?);
                unchosen.push(life_of(other, &size)?);
            }
            let [chosen, unchosen] = [chosen, unchosen].map(|lives| percentile(&lives, 50));
            println!(
                "{view}, graphics {graphics}, {size}: a median life of {chosen} against {unchosen}, {:.1} times",
                chosen / unchosen
            );
        }
    }
    Ok(())
}

/// The last generation whose population differs from that 120 later.
fn life_of(seed: u32, size: &str) -> Result<f64> {
    let arguments = format!(
        "life run --soup 35 --seed {seed} --size {size} --generations {LONGEST_LIFE} --format csv"
    );
    let output = Command::new(env!("CARGO_BIN_EXE_trojka"))
        .args(arguments.split(' '))
        .output()?;
    let text = String::from_utf8(output.stdout)?;
    let populations: Vec<&str> = text
        .lines()
        .skip(1)
        .filter_map(|line| line.split(',').nth(1))
        .collect();
    Ok(populations
        .windows(121)
        .rposition(|span| span[0] != span[120])
        .unwrap_or(0) as f64)
}

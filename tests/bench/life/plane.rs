//! The plane, on patterns that come with Golly, beside its Hashlife and beside lifelib.

use std::path::Path;
use std::process::Command;

use color_eyre::eyre::{Result, WrapErr};

use super::timing::{Job, best_of, printed};
use super::{Options, golly, on_one_thread};

/// Each file, and the power of two that it is run to.
const WORKLOADS: [(&str, u32); 4] = [
    ("HashLife/Metacell/metapixel-galaxy.mc.gz", 18),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20),
    ("Life/Methuselahs/lidka-predecessor.rle", 15),
    ("HashLife/Eventful/gotts-dots.mc", 26),
];

const ROUNDS: usize = 5;

/// Prints the CPU time of the step alone.
const LIFELIB_SCRIPT: &str = "import sys, time, lifelib
pattern = lifelib.load_rules('b3s23').lifetree(n_layers=1, memory=1024).load(sys.argv[1])
start = time.process_time()
pattern.advance(int(sys.argv[2]))
print(time.process_time() - start)";

pub(crate) fn run(options: &Options) -> Result<()> {
    let Some(folder) = &options.patterns else {
        println!("\nThe plane needs `--patterns`");
        return Ok(());
    };
    println!("\nThe plane, one thread");
    let mut peers: [(&str, Vec<f64>); 2] = [("bgolly", Vec::new()), ("lifelib", Vec::new())];
    for (path, exponent) in WORKLOADS {
        let file = folder.join(path);
        let generations = 1 << exponent;
        let arguments = format!("run --size infinite --format mc --generations {generations}");
        let mut best = [f64::INFINITY; 3];
        for _ in 0..ROUNDS {
            let mut times = [
                best_of(1, [Job::new(on_one_thread(&arguments, &file))])?[0],
                f64::NAN,
                f64::NAN,
            ];
            if let Some(bgolly) = &options.bgolly {
                [times[1]] = best_of(1, [golly(bgolly, "HashLife", generations, &file)])?;
            }
            if let Some(python) = &options.lifelib {
                times[2] = lifelib(python, generations, &file)?;
            }
            best = std::array::from_fn(|index| best[index].min(times[index]));
        }
        let [ours, theirs @ ..] = best;
        println!(
            "  {path} to 2^{exponent}\n    trojka  {:7.0} ms",
            ours * 1e3
        );
        for ((name, ratios), time) in peers
            .iter_mut()
            .zip(theirs)
            .filter(|(_, time)| time.is_finite())
        {
            println!(
                "    {name:7} {:7.0} ms: trojka is {:.2} times as fast",
                time * 1e3,
                time / ours
            );
            ratios.push(time / ours);
        }
    }
    for (name, ratios) in peers.iter().filter(|(_, ratios)| !ratios.is_empty()) {
        let mean = ratios
            .iter()
            .product::<f64>()
            .powf(1.0 / ratios.len() as f64);
        println!("  geometric mean: {mean:.2} times as fast as {name}");
    }
    Ok(())
}

fn lifelib(python: &Path, generations: u32, file: &Path) -> Result<f64> {
    let mut command = Command::new(python);
    command
        .args(["-c", LIFELIB_SCRIPT])
        .arg(file)
        .arg(generations.to_string());
    let said = printed(&mut command)?;
    let last_line = said.lines().last().unwrap_or_default();
    last_line.parse().wrap_err("lifelib gave no time")
}

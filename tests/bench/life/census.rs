//! The census: of a large torus, of some hard patterns, and of many soups beside apgsearch.

use std::path::Path;
use std::process::Command;

use color_eyre::eyre::{Result, ensure};

use super::timing::{Job, best_of, printed};
use super::trojka;

const SIX_CELL_SHIP: &str = "#r B2-an3-acry4-aitwz5-cekn6acn7e8/S\nbo$2bo$o2bo$2bo$bo!";

const SOUPS: u32 = 30_000;
const ROUNDS: usize = 3;

pub(crate) fn patterns(folder: &Path) -> Result<()> {
    println!("\nThe census of a 35% soup on 1024x1024");
    let soup = "--soup 35 --seed 1 --size 1024x1024";
    let file = folder.join("ash.rle");
    let mut ash = trojka(&format!("run {soup} --generations 50000 --output"));
    ensure!(ash.arg(&file).status()?.success(), "cannot make the ash");
    let mut settled = trojka("census");
    settled.arg(&file);
    ensure!(
        printed(&mut settled)?.starts_with("settled"),
        "the soup has not settled"
    );
    let jobs = [settled, trojka(&format!("census {soup}"))].map(Job::new);
    let [settled, fresh] = best_of(3, jobs)?;
    println!("  once settled    {:7.0} ms", settled * 1e3);
    println!("  from the start  {:7.0} ms", fresh * 1e3);

    let ship = folder.join("ship.rle");
    std::fs::write(&ship, SIX_CELL_SHIP)?;
    let mut of_ship = trojka("census");
    of_ship.arg(&ship);
    let jobs = [
        of_ship,
        trojka("census highlife-replicator"),
        trojka("census switch-engine"),
    ];
    let [ship, replicator, puffer] = best_of(3, jobs.map(Job::new))?;
    println!("\nThe census of a pattern");
    println!("  a ship of period 302  {:5.0} ms", ship * 1e3);
    println!("  highlife-replicator   {:5.0} ms", replicator * 1e3);
    println!("  switch-engine         {:5.0} ms", puffer * 1e3);
    Ok(())
}

pub(crate) fn soups(apgsearch: Option<&Path>) -> Result<()> {
    println!("\n30,000 soups of Life");
    let ours = |threads: u32| {
        Job::new(trojka(&format!(
            "census --soups {SOUPS} --seed 0 --threads {threads}"
        )))
    };
    let rate = |seconds: f64| f64::from(SOUPS) / seconds;
    if let Some(apgsearch) = apgsearch {
        let mut theirs = Command::new(apgsearch);
        theirs.arg(SOUPS.to_string());
        let [ours, theirs] = best_of(ROUNDS, [ours(1), Job::new(theirs)])?;
        println!("  apgsearch {:7.0} a second", rate(theirs));
        println!(
            "  trojka    {:7.0} a second: {:.2} times as fast",
            rate(ours),
            theirs / ours
        );
    }
    let [one, two] = best_of(ROUNDS, [1, 2].map(|threads| ours(threads).by_wall_time()))?;
    println!("  1 thread  {:7.0} a second, by wall time", rate(one));
    println!(
        "  2 threads {:7.0} a second: {:.2} times one thread",
        rate(two),
        one / two
    );
    Ok(())
}

//! Finite boards. Every start is a random soup, and every run is on one thread unless it says so.

use anyhow::Result;
use life::bench;

use super::peers::{self, Yardstick};
use super::{ROUNDS, race, race_alike, row};

fn soup(side: u64) -> String {
    format!("--random --seed 1 --size {side}")
}

/// Billions of cell updates a second.
fn rate(side: u64, generations: u64, seconds: f64) -> f64 {
    (side * side * generations) as f64 / seconds / 1e9
}

pub fn torus() -> Result<()> {
    for simd in ["auto", "avx2"] {
        let yardstick = Yardstick::build(simd == "avx2")?;
        for (side, generations, target) in
            [(1024, 20_000, "1.5"), (4096, 1000, "1.5"), (16384, 64, "2.5")]
        {
            let cells = bench::cell_bits(&soup(side))?;
            let line = format!("{} -n {generations} --threads 1 --simd {simd}", soup(side));
            let [ours, theirs] = race_alike(
                ROUNDS,
                [&|| bench::run(&line), &|| yardstick.run(side, generations, &cells)],
            )?;
            let measured = format!(
                "{:.0} against {:.0} Gcell/s",
                rate(side, generations, ours),
                rate(side, generations, theirs)
            );
            let (path, target) = if simd == "auto" { ("", target) } else { (", both on AVX2", "") };
            row(
                &format!("torus {side}x{side}{path}"),
                &measured,
                &format!("{:.2} x yardstick", theirs / ours),
                target,
            );
        }
    }
    for (side, generations, target) in [(100, 20_000, "100"), (1024, 500, "50"), (4096, 64, "50")] {
        let file = peers::start_file(&soup(side), "start.rle")?;
        let line = format!("{} -n {generations} --threads 1", soup(side));
        let [ours, theirs] = race_alike(
            3,
            [&|| bench::run(&line), &|| peers::bgolly("QuickLife", &file, generations)],
        )?;
        let measured = format!(
            "{:.0} against {:.2} Gcell/s",
            rate(side, generations, ours),
            rate(side, generations, theirs)
        );
        row(
            &format!("torus {side}x{side}"),
            &measured,
            &format!("{:.0} x bgolly", theirs / ours),
            target,
        );
    }
    Ok(())
}

pub fn chance() -> Result<()> {
    let all_rates: Vec<String> = (0..=8)
        .map(|count| format!("b/{count}/{} s/{count}/{}", 1001 + count * 700, 7333 - count * 500))
        .collect();
    let run = |rates: &str| bench::run(&format!("-r -1024 S/1 -n 1000 --threads 1 {rates}"));
    let [certain, two, all] =
        race(ROUNDS, [&|| run(""), &|| run("b/2/300 s/3/9500"), &|| run(&all_rates.join(" "))])?;
    for (work, timing) in [("two rates", two), ("all 18 rates", all)] {
        let measured = format!("{:.0} Gcell/s", rate(1024, 1000, timing.0));
        row(
            &format!("chance, {work}"),
            &measured,
            &format!("{:.1} x the time of B3/S23", timing.0 / certain.0),
            "at most 20",
        );
    }
    Ok(())
}

//! Finite boards. Unless it says otherwise, a run starts from a random soup and is on one thread.

use anyhow::Result;
use life::bench;

use super::peers::{self, Shiftless};
use super::{ROUNDS, Timing, race, race_alike, row};

/// A board that has run for longer than this may be put to sleep, which would flatter the kernel.
const DENSE_GENERATIONS: u64 = 1 << 13;

fn soup(side: u64) -> String {
    format!("--random --seed 1 --size {side}")
}

/// Billions of cell updates a second.
fn rate(side: u64, generations: u64, seconds: f64) -> f64 {
    (side * side * generations) as f64 / seconds / 1e9
}

pub fn torus() -> Result<()> {
    for simd in ["auto", "avx2"] {
        let shiftless = Shiftless::build(simd == "avx2")?;
        let target = if simd == "auto" { "1.2 with AVX-512" } else { "1" };
        for (side, generations, target) in
            [(1024, DENSE_GENERATIONS, target), (4096, 1000, target), (16384, 64, "1.2")]
        {
            let cells = bench::cell_bits(&soup(side))?;
            let line = format!("{} -n {generations} --threads 1 --simd {simd}", soup(side));
            let [ours, theirs] = race_alike(
                if side < 16384 { 25 } else { ROUNDS },
                [&|| bench::run(&line), &|| shiftless.run(side, generations, &cells)],
            )?;
            let measured = format!(
                "{:.0} against {:.0} Gcell/s",
                rate(side, generations, ours),
                rate(side, generations, theirs)
            );
            let path = if simd == "auto" { "" } else { ", both on AVX2" };
            row(
                &format!("torus {side}x{side}{path}"),
                &measured,
                &format!("{:.2} x shiftless", theirs / ours),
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
    gun()
}

/// A vast board that is nearly all empty.
fn gun() -> Result<()> {
    let start = "glider-gun --size 16384 --topology torus";
    let file = peers::start_file(start, "start.rle")?;
    let [ours, theirs] = race_alike(
        3,
        [&|| bench::run(&format!("{start} -n 10000 --threads 1")), &|| {
            peers::bgolly("QuickLife", &file, 10_000)
        }],
    )?;
    row(
        "a glider gun on torus 16384x16384, 10,000",
        &format!("{ours:.3} s"),
        &format!("{:.1} x bgolly", theirs / ours),
        "1",
    );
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

/// Enough generations for about a fifth of a second, if the board stays awake so long.
fn generations_for(side: u64) -> u64 {
    // A board of a few tiles is never put to sleep.
    let most = if side <= 128 { 200_000 } else { DENSE_GENERATIONS };
    ((1 << 36) / (side * side)).min(most)
}

pub fn threads() -> Result<()> {
    let mut worst = (f64::INFINITY, 0);
    for side in [100, 1024, 1500, 2048, 3000, 4096, 8192, 16384] {
        let run = |threads| {
            bench::run(&format!("{} -n {} --threads {threads}", soup(side), generations_for(side)))
        };
        let [one, two] = race_alike(ROUNDS, [&|| run(1), &|| run(2)])?;
        if one / two < worst.0 {
            worst = (one / two, side);
        }
        if side >= 4096 {
            let measured = format!("{:.0} Gcell/s", rate(side, generations_for(side), two));
            let target = if side == 16384 { "1.6" } else { "" };
            row(
                &format!("torus {side}x{side}, two threads"),
                &measured,
                &format!("{:.2} x one thread", one / two),
                target,
            );
        }
    }
    let (ratio, side) = worst;
    row(
        "two threads, the worst of eight sizes",
        &format!("at {side}x{side}"),
        &format!("{ratio:.2} x one thread"),
        "1",
    );
    Ok(())
}

/// The seconds for each cell, which are comparable between boards, and the population.
fn per_cell(side: u64, options: &str) -> Result<Timing> {
    let generations = generations_for(side);
    let (seconds, population) =
        bench::run(&format!("{} -n {generations} --threads 1 {options}", soup(side)))?;
    Ok((1.0 / rate(side, generations, seconds), population))
}

pub fn shapes() -> Result<()> {
    for (round, odd) in [(1024, 1000), (4096, 4099)] {
        let bounded = "--topology bounded";
        let [plain, others @ ..] = race(
            ROUNDS,
            [&|| per_cell(round, ""), &|| per_cell(odd, ""), &|| per_cell(round, bounded), &|| {
                per_cell(odd, bounded)
            }],
        )?;
        for ((board, side), other) in
            [("torus", odd), ("bounded", round), ("bounded", odd)].into_iter().zip(others)
        {
            let result = format!("{:.2} x the time of torus {round}", other.0 / plain.0);
            row(
                &format!("{board} {side}x{side}"),
                &format!("{:.0} Gcell/s", 1.0 / other.0),
                &result,
                "at most 1.2",
            );
        }
    }
    Ok(())
}

/// Every rule of counts but Life shares one circuit, so one stands for them all.
pub fn rules() -> Result<()> {
    for (simd, path) in [("auto", ""), ("avx2", ", on AVX2")] {
        let run = |rule| per_cell(1024, &format!("--simd {simd} --rule {rule}"));
        let [life, other] = race(ROUNDS, [&|| run("B3/S23"), &|| run("B3678/S34678")])?;
        let result = format!("{:.1} x the time of B3/S23", other.0 / life.0);
        row(
            &format!("B3678/S34678{path}"),
            &format!("{:.0} Gcell/s", 1.0 / other.0),
            &result,
            "at most 3",
        );
    }
    other_rules_and_boards()
}

/// Made of random digits, with no B0.
const MAP: &str =
    "MAPLq3xT9bWc0ZkYh7uRm2Ve5NaGd8sJp1FyK4oXi6tBw+HzC/nUrE3vQ9lDg0MfS7jAk2xPb5eOy8cIu1hW6tZqA";

fn other_rules_and_boards() -> Result<()> {
    for (rule, board, target) in [
        ("B2-a/S12", "T1024,1024", "20"),
        ("B3/S2-i34q", "T1024,1024", "20"),
        (MAP, "T1024,1024", "5"),
        ("B3/S23", "K1024*,1024", "1"),
        ("B3/S23", "S100", "1"),
        ("B3/S23", "T0,100", "1"),
    ] {
        let start = format!("--random --seed 1 --rule {rule}:{board}");
        let file = peers::start_file(&start, "start.rle")?;
        let run = |simd| bench::run(&format!("{start} -n 300 --threads 1 --simd {simd}"));
        let golly = || peers::bgolly("QuickLife", &file, 300);
        let [best, avx2, theirs] = race_alike(3, [&|| run("auto"), &|| run("avx2"), &golly])?;
        let name = if rule == MAP { "a random MAP" } else { rule };
        let result = format!("{:.1} x bgolly, {:.1} on AVX2", theirs / best, theirs / avx2);
        row(&format!("{name} on :{board}, 300"), &format!("{best:.4} s"), &result, target);
    }
    for (rule, generations) in [("B2-a/S12", 4096), ("B3/S2-i34q", 1 << 16), (MAP, 512)] {
        let start = format!("{} --topology plane --rule {rule}", soup(256));
        let file = peers::start_file(&start, "start.rle")?;
        let ours = || bench::run(&format!("{start} -n {generations} --threads 1"));
        let golly = |algorithm| peers::bgolly(algorithm, &file, generations);
        let [ours, quick, hash] =
            race_alike(1, [&ours, &|| golly("QuickLife"), &|| golly("HashLife")])?;
        let name = if rule == MAP { "a random MAP" } else { rule };
        let work = format!("{name} from a 256x256 soup on the plane, {generations}");
        row(
            &work,
            &format!("{ours:.3} s"),
            &format!("{:.1} x bgolly's better engine", quick.min(hash) / ours),
            "1",
        );
    }
    Ok(())
}

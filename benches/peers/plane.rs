//! The plane, on patterns from Debian's `golly`.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use life::bench;

use super::peers::{self, Lifelib};
use super::{ROUNDS, geometric_mean, race_alike, row};

pub const PATTERNS: &str = "/usr/share/golly/Patterns";

/// The file, the power of two to run it for, and the population then.
const FAMOUS: [(&str, u32, u128); 9] = [
    ("Life/Methuselahs/lidka-predecessor.rle", 15, 1623),
    ("Life/Methuselahs/ark1.rle", 20, 466_464),
    ("Life/Miscellaneous/twinprimes.rle", 20, 3_898_612),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20, 36_550),
    ("HashLife/metapixel-galaxy.mc.gz", 20, 6_835_194),
    ("HashLife/catacryst.mc", 24, 158_400_275),
    ("HashLife/jagged.mc", 24, 8_342_856),
    ("HashLife/metacatacryst.mc", 32, 96_610_819_553),
    ("HashLife/gotts-dots.mc", 40, 1_726_765_752_225),
];

pub fn famous() -> Result<()> {
    let lifelib = Lifelib::install()?;
    let (mut against_lifelib, mut against_golly) = (Vec::new(), Vec::new());
    for (name, exponent, population) in FAMOUS {
        let (file, generations) = (Path::new(PATTERNS).join(name), 1 << exponent);
        let line = format!("{} -n {generations} --memory 2000 --threads 1", file.display());
        let (seconds, found) = bench::run(&line)?;
        ensure!(found == population, "{name} gave {found}");
        let rounds = if seconds < 0.5 { 3 } else { 1 };
        let [ours, golly, lib] = race_alike(
            rounds,
            [&|| bench::run(&line), &|| peers::bgolly("HashLife", &file, generations), &|| {
                lifelib.hashlife(&file, generations)
            }],
        )?;
        let work = format!("{}, 2^{exponent}", name.rsplit('/').next().unwrap_or(name));
        row(
            &work,
            &format!("{ours:.3} s"),
            &format!("{:.2} x lifelib, {:.1} x bgolly", lib / ours, golly / ours),
            "0.8, 1",
        );
        against_lifelib.push(lib / ours);
        against_golly.push(golly / ours);
    }
    row(
        "those nine",
        "geometric mean",
        &format!(
            "{:.2} x lifelib, {:.1} x bgolly",
            geometric_mean(&against_lifelib),
            geometric_mean(&against_golly)
        ),
        "1.25, 2",
    );
    famous_on_two_threads()
}

/// Streams of gliders that pass each other. `STREAMS=FILE` adds another such pattern, for 2^20 generations.
pub fn streams() -> Result<()> {
    let lifelib = Lifelib::install()?;
    let own = (Path::new(PATTERNS).join("HashLife/loafer-gun-p8388608-linear.mc.gz"), 22);
    let given = std::env::var_os("STREAMS").map(|file| (file.into(), 20));
    for (file, exponent) in [own].into_iter().chain(given) {
        let line = format!("{} -n 2^{exponent} --memory 2000 --threads 1", file.display());
        let [ours, theirs] =
            race_alike(3, [&|| bench::run(&line), &|| lifelib.streamlife(&file, 1 << exponent)])?;
        let work = format!("{}, 2^{exponent}", file.file_name().unwrap_or_default().display());
        row(&work, &format!("{ours:.2} s"), &format!("{:.2} x StreamLife", theirs / ours), "1");
    }
    Ok(())
}

fn famous_on_two_threads() -> Result<()> {
    for (name, exponent, _) in FAMOUS {
        let short_name = name.rsplit('/').next().unwrap_or(name);
        if !["twinprimes.rle", "jagged.mc", "metacatacryst.mc"].contains(&short_name) {
            continue;
        }
        let line = format!("{PATTERNS}/{name} -n 2^{exponent} --memory 2000");
        let run = |threads: u32| bench::run(&format!("{line} --threads {threads}"));
        let [one, two] = race_alike(2, [&|| run(1), &|| run(2)])?;
        row(
            &format!("{short_name}, 2^{exponent}, two threads"),
            &format!("{two:.3} s"),
            &format!("{:.2} x one thread", one / two),
            "1.3",
        );
    }
    Ok(())
}

pub fn soup() -> Result<()> {
    for (side, rule, generations) in [
        (1024, "B3/S23", 10_000),
        (4096, "B3/S23", 10_000),
        (256, "B34/S34", 6000),
        (256, "B2/S", 2000),
    ] {
        let soup = format!("--random --seed 1 --size {side} --topology plane --rule {rule}");
        let file = peers::start_file(&soup, "start.rle")?;
        let [ours, theirs] = race_alike(
            if side == 1024 { ROUNDS } else { 1 },
            [&|| bench::run(&format!("{soup} -n {generations} --threads 1")), &|| {
                peers::bgolly("QuickLife", &file, generations)
            }],
        )?;
        let work = format!("{rule} from a {side}x{side} soup on the plane, {generations}");
        row(&work, &format!("{ours:.3} s"), &format!("{:.1} x QuickLife 3.3", theirs / ours), "1");
    }
    let soup = "--random --seed 1 --size 1024 --topology plane -n 20000";
    let ash = peers::start_file(soup, "ash.rle")?;
    // bgolly counts on from a file's generation.
    let text = std::fs::read_to_string(&ash)?;
    std::fs::write(&ash, text.replacen(" Gen=20000", "", 1))?;
    let [ours, theirs] = race_alike(
        ROUNDS,
        [&|| bench::single_steps(&format!("{} -n 20000", ash.display())), &|| {
            peers::bgolly("QuickLife", &ash, 20_000)
        }],
    )?;
    let result = format!("{:.1} x QuickLife 3.3", theirs / ours);
    row("the ash of a 1024x1024 soup, 20000 single steps", &format!("{ours:.3} s"), &result, "1");
    Ok(())
}

pub fn census() -> Result<()> {
    const SOUPS: u32 = 50_000;
    let run = |threads: u32| {
        let (line, begun) = (
            format!("census --soups {SOUPS} --density 0.5 --seed 1 --threads {threads} --json"),
            Instant::now(),
        );
        let printed =
            peers::output(Command::new(env!("CARGO_BIN_EXE_life")).args(line.split(' ')))?;
        let population =
            serde_json::from_str::<serde_json::Value>(&printed)?["population"].as_u64();
        Ok((begun.elapsed().as_secs_f64(), population.context("no population")?.into()))
    };
    let [one, two] =
        race_alike(2, [&|| run(1), &|| run(2)])?.map(|seconds| f64::from(SOUPS) / seconds);
    row(
        "census, 16x16 soups",
        &format!("{two:.0} soups/s on two threads"),
        &format!("{one:.0} soups/s on one"),
        "",
    );
    Ok(())
}

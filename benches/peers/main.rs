//! Builds the peers, runs them beside us on the same work, checks that the answers agree and
//! prints the ratios. `cargo bench --features bench -- SECTION...` runs only some sections.

mod boards;
mod files;
mod peers;
mod plane;
#[path = "../../tests/program/screen.rs"]
mod screen;
mod solver;
mod states;
mod sweep;
mod window;

use anyhow::Result;

type Section = (&'static str, fn() -> Result<()>);

const SECTIONS: &[Section] = &[
    ("torus", boards::torus),
    ("threads", boards::threads),
    ("shapes", boards::shapes),
    ("rules", boards::rules),
    ("states", states::families),
    ("chance", boards::chance),
    ("plane", plane::famous),
    ("streams", plane::streams),
    ("soup", plane::soup),
    ("census", plane::census),
    ("solver", solver::jobs),
    ("sweep", sweep::collection),
    ("files", files::scaling),
    ("window", window::frames),
    ("drawing", window::drawing),
];

/// The machine is noisy, so rivals take turns and each one's best time counts.
const ROUNDS: usize = 5;

fn main() -> Result<()> {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, line, seconds] = &arguments[..]
        && flag == window::CHILD_FLAG
    {
        return life::bench::window(line, std::time::Duration::from_secs(seconds.parse()?));
    }
    println!("| work | measured | result | target |\n|---|---|---|---|");
    for (name, section) in SECTIONS {
        if arguments.is_empty() || arguments.iter().any(|wanted| wanted == name) {
            section()?;
        }
    }
    Ok(())
}

fn row(work: &str, measured: &str, result: &str, target: &str) {
    println!("| {work} | {measured} | {result} | {target} |");
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64)
}

/// Seconds, and the population at the end.
type Timing = (f64, u128);

/// The best time of each rival.
fn race<const N: usize>(
    rounds: usize,
    rivals: [&dyn Fn() -> Result<Timing>; N],
) -> Result<[Timing; N]> {
    let mut best = [(f64::INFINITY, 0); N];
    for _ in 0..rounds {
        for (rival, best) in rivals.iter().zip(&mut best) {
            let (seconds, population) = rival()?;
            *best = (seconds.min(best.0), population);
        }
    }
    Ok(best)
}

/// [`race`] for rivals that do the same work, and so must agree.
fn race_alike<const N: usize>(
    rounds: usize,
    rivals: [&dyn Fn() -> Result<Timing>; N],
) -> Result<[f64; N]> {
    let best = race(rounds, rivals)?;
    anyhow::ensure!(
        best.iter().all(|timing| timing.1 == best[0].1),
        "the answers differ: {best:?}"
    );
    Ok(best.map(|timing| timing.0))
}

//! Parents beside CaDiCaL, and searches beside rlifesrc. All of them use one thread.

use std::collections::HashMap;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use life::World;
use rlifesrc_lib::{Config, Status, Symmetry};

use crate::{peers, race, race_alike, row};

/// Seconds after which CaDiCaL is stopped.
const CAP: &str = "20";

/// The seconds that a whole command line takes, if it gives this result.
fn ours(line: &str, result: &str) -> Result<crate::Timing> {
    let start = Instant::now();
    let printed = peers::output(
        Command::new(env!("CARGO_BIN_EXE_life")).args(line.split(' ')).arg("--json"),
    )?;
    ensure!(printed.contains(&format!("\"result\":\"{result}\"")), "{line}: {printed}");
    Ok((start.elapsed().as_secs_f64(), 0))
}

pub fn jobs() -> Result<()> {
    let soup = peers::start_file("--random --seed 1 --size 100 --topology plane -n 5", "soup.rle")?;
    let kept = |name| format!("{}/tests/solve/{name}.rle", env!("CARGO_MANIFEST_DIR"));
    for (work, file, steps, result, target) in [
        ("a word, two generations back", kept("word1"), 2, "found", "about 1 s"),
        ("a Garden of Eden", kept("eden"), 1, "orphan", "about 1 s"),
        ("a parent of a 100x100 soup", soup.display().to_string(), 1, "found", "10 s"),
    ] {
        let cnf = peers::scratch("parent.cnf");
        std::fs::write(&cnf, Clauses::for_parent(&World::read(&std::fs::read(&file)?)?, steps))?;
        let cadical = || {
            let start = Instant::now();
            Command::new("cadical")
                .args(["-q", "-n", "-t", CAP])
                .arg(&cnf)
                .output()
                .context("cannot run cadical")?;
            Ok((start.elapsed().as_secs_f64(), 0))
        };
        let [(ours, _), (theirs, _)] =
            race(1, [&|| ours(&format!("parent {file} -n {steps}"), result), &cadical])?;
        row(
            work,
            &format!("{ours:.2} s"),
            &format!("{:.1} x CaDiCaL, which is stopped at {CAP} s", theirs / ours),
            target,
        );
    }
    searches()
}

/// Neither side's time includes starting a program.
fn searches() -> Result<()> {
    let mut ratios = Vec::new();
    for ([width, height], period, dy, rule, is_mirrored) in [
        ([10, 10], 3, 0, "B3/S23", false),
        ([6, 6], 3, 0, "B3/S23", false),
        ([16, 5], 3, -1, "B3/S23", false),
        ([12, 5], 3, -1, "B3/S23", false),
        ([6, 7], 4, -2, "B3/S23", false),
        ([15, 12], 5, -2, "B3/S23", true),
        ([7, 7], 5, -1, "B3/S2-i34q", false),
    ] {
        let (name, symmetry) =
            if is_mirrored { ("D2_+", Symmetry::D2Col) } else { ("C1", Symmetry::C1) };
        let line = format!(
            "--size {width}x{height} --period {period} --move 0,{dy} --rule {rule} --symmetry {name}"
        );
        let ours = || life::bench::search(&line).map(|(time, found)| (time, found.into()));
        let rlifesrc = || {
            let start = Instant::now();
            // It counts the move the other way, and like us is far quicker from a spaceship's nose.
            let config = Config::new(width, height, period).set_translate(0, -dy);
            let status = config.set_rule_string(rule).set_symmetry(symmetry).world()?.search(None);
            Ok((start.elapsed().as_secs_f64(), (status == Status::Found).into()))
        };
        let [ours, theirs] = race_alike(3, [&ours, &rlifesrc])?;
        ratios.push(theirs / ours);
        row(&line, &format!("{ours:.4} s"), &format!("{:.2} x rlifesrc", theirs / ours), "0.5");
    }
    let mean = crate::geometric_mean(&ratios);
    row("those searches", "geometric mean", &format!("{mean:.2} x rlifesrc"), "1");
    Ok(())
}

/// Life in DIMACS form, with Knuth's encoding: neighbours are added up in unary, two and then four at a time.
#[derive(Default)]
struct Clauses {
    lines: Vec<String>,
    variables: i32,
    cells: HashMap<[i64; 3], i32>,
    sums: HashMap<Vec<i32>, Vec<i32>>,
}

const TRUE: i32 = 1;

impl Clauses {
    /// Every earlier generation keeps within `steps + 1` cells of the target's bounds.
    fn for_parent(target: &World, steps: i64) -> String {
        let mut clauses =
            Clauses { variables: TRUE, lines: vec![format!("{TRUE} 0")], ..Self::default() };
        let live: Vec<[i64; 2]> = target.cells().map(|(x, y, _)| [x, y]).collect();
        let span = |axis: usize, margin: i64| {
            let places = live.iter().map(|cell| cell[axis]);
            places.clone().min().unwrap_or(0) - margin..=places.max().unwrap_or(0) + margin
        };
        let square =
            |margin| span(1, margin).flat_map(move |y| span(0, margin).map(move |x| [x, y]));
        clauses.cells.extend(live.iter().map(|&[x, y]| ([steps, x, y], TRUE)));
        for (step, [x, y]) in
            (0..steps).flat_map(|step| square(steps + 1).map(move |cell| (step, cell)))
        {
            let variable = clauses.fresh();
            clauses.cells.insert([step, x, y], variable);
        }
        for (step, [x, y]) in
            (0..steps).flat_map(|step| square(steps + 2).map(move |cell| (step, cell)))
        {
            let at = |step, x, y| clauses.cells.get(&[step, x, y]).copied().unwrap_or(-TRUE);
            let (left, top, far_x, far_y) = (x & !1, y & !1, 2 * x - (x ^ 1), 2 * y - (y ^ 1));
            let shared = [(left, y - 1), (left + 1, y - 1), (left, y + 1), (left + 1, y + 1)];
            let own = [(far_x, top), (far_x, top + 1), (far_x, far_y), (x ^ 1, y)];
            let (now, next) = (at(step, x, y), at(step + 1, x, y));
            let neighbours: Vec<_> =
                shared.into_iter().chain(own).map(|(x, y)| at(step, x, y)).collect();
            let [_, two, three, four] = clauses.sum(&neighbours)[..] else {
                unreachable!("sums stop at four")
            };
            for clause in [
                &[-four, -next][..],
                &[two, -next],
                &[three, now, -next],
                &[-three, four, next],
                &[-two, four, -now, next],
            ] {
                clauses.add(clause);
            }
        }
        format!(
            "p cnf {} {}\n{}\n",
            clauses.variables,
            clauses.lines.len(),
            clauses.lines.join("\n")
        )
    }

    fn fresh(&mut self) -> i32 {
        self.variables += 1;
        self.variables
    }

    fn add(&mut self, literals: &[i32]) {
        self.lines.push(literals.iter().map(|it| format!("{it} ")).collect::<String>() + "0");
    }

    /// At least one of `literals`, at least two, and so on up to four.
    fn sum(&mut self, literals: &[i32]) -> Vec<i32> {
        if let Some(known) =
            self.sums.get(literals).cloned().or((literals.len() == 1).then(|| literals.into()))
        {
            return known;
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let [left, right] =
            [left, right].map(|half| [vec![TRUE], self.sum(half), vec![-TRUE]].concat());
        let total: Vec<_> = (0..literals.len().min(4)).map(|_| self.fresh()).collect();
        for (i, a) in left.windows(2).enumerate() {
            for (j, b) in right.windows(2).enumerate() {
                if let Some(&as_many) = total.get((i + j).wrapping_sub(1)) {
                    self.add(&[-a[0], -b[0], as_many]);
                }
                if let Some(&more) = total.get(i + j) {
                    self.add(&[a[1], b[1], -more]);
                }
            }
        }
        self.sums.insert(literals.into(), total.clone());
        total
    }
}

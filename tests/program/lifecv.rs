//! lifecv's command line with no window: text, `-g`, and the ARGs that change a run.

use std::io::Read;

use super::*;

const BLINKER: &str = "00000\n00000\n08880\n00000\n00000\n-\n";

/// The value of one field in each line of statistics.
fn column(printed: &str, field: &str) -> Vec<i64> {
    let values =
        printed.split_whitespace().filter_map(|word| word.strip_prefix(field)?.strip_prefix('='));
    values.map(|value| value.parse().unwrap()).collect()
}

#[test]
fn frames_have_four_characters_and_an_empty_line() {
    let folder = Folder::new();
    folder.write("blinker", BLINKER);
    let start = ":::::\n:::::\n:###:\n:::::\n:::::\n\n";
    assert_eq!(
        folder.stdout("-t blinker -n 1"),
        format!("{start}:::::\n::*::\n: # :\n::*::\n:::::\n\n")
    );
    assert_eq!(
        folder.stdout("-t blinker -n 1 --mark none L/1/2/3"),
        format!("{start}:::::\n::#::\n::#::\n::#::\n:::::\n\n")
    );
    for (wipe, stride, mirror) in [("W", "g/2", "M/2"), ("Wipe", "generations/2", "Mirror/2")] {
        assert_eq!(
            folder.stdout(&format!("-t blinker -n 0 {wipe}")),
            format!("\x1b[2J\x1b[H{start}")
        );
        assert_eq!(
            folder.stdout(&format!("-t blinker -n 4 --mark none {stride}")),
            start.repeat(3)
        );
        assert_eq!(
            folder.stdout(&format!("-t blinker -n 0 {mirror}")).matches(":###::###:\n").count(),
            2
        );
    }
}

#[test]
fn the_board_is_a_torus_of_the_size_that_the_source_needs() {
    let folder = Folder::new();
    for (source, side) in
        [("", 20), ("-", 20), ("-7", 7), ("glider", 20), ("glider-gun", 56), ("- --size 9", 9)]
    {
        let frame = folder.stdout(&format!("-t {source} -n 0"));
        assert_eq!(frame.len(), side * (side + 1) + 1, "{source}");
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let folder = Folder::new();
    let mut child = folder.command(LIFE).arg("-t").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 50_000]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_printed_seed_replays_the_run_on_any_engine() {
    let folder = Folder::new();
    let line = "-t -70 b/2/150 s/3/9000 m/2000/3000 -n 12";
    let first = folder.stdout(&format!("{line} S"));
    let (seed, frames) = first.strip_prefix("seed=").unwrap().split_once('\n').unwrap();
    let hex = format!("SEED/x{:x}/0", seed.parse::<u64>().unwrap());
    for replay in [format!("S/{seed} --threads 1"), format!("--seed {seed} --simd portable"), hex] {
        assert_eq!(folder.stdout(&format!("{line} {replay}")), frames, "{replay}");
    }
    assert_ne!(folder.stdout(&format!("{line} S/{seed}/1")), frames);
    assert!(folder.stdout("-t -n 0 SEED S/5").starts_with("seed=5\n"));
}

#[test]
fn a_seed_means_the_same_chances_for_ever() {
    let printed = Folder::new().stdout("-t -100 S/1970/3 b/2/150 s/3/9000 m/2500/2900 v -n 6");
    assert_eq!(column(&printed, "born"), [0, 1739, 1662, 1395, 1379, 1263, 1158]);
}

#[test]
fn density_and_rates_are_what_was_asked_for() {
    let folder = Folder::new();
    let populations = |args: &str| {
        column(&folder.stdout(&format!("-t -200 S/1 verbose -n 1 {args}")), "population")
    };
    let near = |population: i64, expected: i64| (population - expected).abs() < 400;
    assert!(
        near(populations("")[0], 16_000)
            && near(populations("d/0.9")[0], 4000)
            && near(populations("dead/-0.9")[0], 36_000)
    );
    for (birth, survival) in [("b", "s"), ("birth", "survival")] {
        assert!(near(populations(&format!("d/1 {birth}/0/2500"))[1], 10_000));
        assert!(near(populations(&format!("d/0 {survival}/8/7000"))[1], 28_000));
        assert_eq!(populations(&format!("{birth}/3/0 {survival}/2/0 {survival}/3/0"))[1], 0);
    }
}

#[test]
fn bounds_hold_after_each_generation_and_the_statistics_add_up() {
    let folder = Folder::new();
    for (bounds, allowed) in [("m/3000/3100", 750..=775), ("minmax/500", 0..=125)] {
        let printed = folder.stdout(&format!("-t -50 S/4 v g/3 -n 60 {bounds}"));
        let [population, born, died, inserted, removed] =
            ["population", "born", "died", "inserted", "removed"]
                .map(|field| column(&printed, field));
        assert!(population.len() == 21 && inserted.iter().chain(&removed).sum::<i64>() > 0);
        for view in 1..population.len() {
            assert!(allowed.contains(&population[view]));
            assert_eq!(
                population[view],
                population[view - 1] + born[view] - died[view] + inserted[view] - removed[view]
            );
        }
    }
}

#[test]
fn the_generator_gives_exact_shares_and_digits_are_chances() {
    let folder = Folder::new();
    let grid = folder.stdout("-g W/200/100 2/5000 8/1000 S/3");
    assert_eq!(
        ['0', '2', '8', '\n'].map(|sign| grid.matches(sign).count()),
        [8000, 10_000, 2000, 101]
    );
    assert_eq!(grid, folder.stdout("-g W/200/100 2/5000 8/1000 --seed 3"));
    assert_eq!(folder.stdout("-g W/10/4").matches('8').count(), 20);
    folder.write("grid", grid);
    let report = folder.json("run grid --seed 1 -o certain.init");
    assert!(
        report["topology"] == "torus"
            && report["population"].as_i64().unwrap().abs_diff(4500) < 180
    );
    assert_eq!(folder.json("run certain.init"), report);
}

#[test]
fn a_bad_arg_is_told_its_right_form() {
    let folder = Folder::new();
    let cases = [
        ("a/0", "a/N"),
        ("b/9/1", "b/N/RATE"),
        ("s/2/10001", "s/N/RATE"),
        ("d/2", "d/F"),
        ("m/6/5", "m/MIN/MAX"),
        ("G", "G/PX"),
        ("M/x", "M/N"),
        ("L/1/2", "L/R/G/B"),
        ("K/1/2/256", "K/R/G/B"),
        ("A/1", "A alone"),
        ("S/xZ", "S/xHEX"),
        ("R/nan", "R/F"),
        ("p/91", "p/DEG"),
        ("t/1", "t/ANGLE/MS"),
        ("T/7", "T/F"),
        ("w/0", "w/W/H"),
        ("g/0", "g/N"),
        ("a2", "a/N"),
        ("Q", "unknown ARG"),
    ];
    for (arg, form) in cases {
        folder.refuses(&format!("-t - {arg}"), 2, form);
    }
    folder.refuses("-t -0", 2, "-SIZE");
    folder.refuses("-t --topology bounded", 2, "torus");
    folder.refuses("-g W/5/5 8/6000 1/4001", 2, "10001");
    folder.refuses("-g W/5/5 9/1", 2, "DIGIT/SHARE");
    folder.refuses("-g", 2, "W/WIDTH/HEIGHT");
    folder.write("ragged", "080\n08\n-\n");
    folder.refuses("-t ragged", 1, "line 2: this row has 2 digits");
    folder.write("stray", "# note\n080\n0x0\n-\n");
    folder.refuses("-t stray", 1, "line 3: stray character 'x'");
}

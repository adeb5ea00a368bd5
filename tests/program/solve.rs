//! `life parent`, `life complete` and `life search`.

use super::*;

const JOBS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solve");

#[test]
fn a_parent_runs_into_its_source() {
    let folder = Folder::new();
    for (source, steps) in [
        ("word1.rle", 2),
        ("soup40.rle", 1),
        ("word1.rle --size 19x9", 1),
        ("word1.rle --rule B013/S23", 1),
    ] {
        let found = folder.json(&format!("parent {JOBS}/{source} -n {steps} -o found.rle"));
        assert_eq!(
            (&found["result"], found["rle"].as_str()),
            (&"found".into(), Some(&*folder.read("found.rle")))
        );
        let cells = |line: String| {
            folder
                .stdout(&line)
                .split_once("\nx =")
                .map_or(folder.stdout(&line)[3..].into(), |it| it.1.to_string())
        };
        assert_eq!(
            cells(format!("run found.rle -n {steps} -o -")),
            cells(format!("run {JOBS}/{source} -o -")),
            "{source}"
        );
    }
}

#[test]
fn what_has_no_answer_is_proved_to_have_none() {
    let folder = Folder::new();
    for (line, result) in [
        (format!("parent {JOBS}/eden.rle"), "orphan"),
        (format!("parent {JOBS}/word1.rle --margin 0"), "none"),
        (format!("complete {JOBS}/still-none.rle"), "none"),
        ("search --period 3 --size 6x6".into(), "none"),
        ("search --period 3 --move 0,-1 --size 12x5".into(), "none"),
        ("search --period 6 --size 5x5".into(), "none"),
    ] {
        assert_eq!(
            folder.json(&line),
            serde_json::json!({"result": result, "rle": null, "population": null, "margin": folder.json(&line)["margin"]}),
            "{line}"
        );
    }
    assert_eq!(
        folder.json(&format!("parent {JOBS}/least-eater.rle --fewest --margin 2"))["population"],
        7
    );
    folder.refuses("parent --random --size 1000", 1, "too large");
    folder.refuses("parent glider --rule 345/2/4", 1, "plain rule");
    folder.refuses("search --period 4 --move 1,1 --size 9 --symmetry C2", 1, "symmetry");
}

#[test]
fn what_is_found_is_what_was_asked_for() {
    let folder = Folder::new();
    folder.write("marked.rle", "x = 5, y = 3, rule = LifeHistory\n3ADA$A4D$2D3A!");
    for (line, kind, period, dy) in [
        (format!("complete {JOBS}/still.rle"), "still life", 1, 0),
        ("complete marked.rle --period 2".into(), "oscillator", 2, 0),
        ("search --period 3 --size 10x10".into(), "oscillator", 3, 0),
        ("search --period 3 --size 13 --symmetry D8_1".into(), "oscillator", 3, 0),
        ("search --period 4 --move 0,-2 --size 6x7".into(), "spaceship", 4, -2),
        ("search --period 5 --move 0,-1 --size 7x7 --rule B3/S2-i34q".into(), "spaceship", 5, -1),
    ] {
        folder.stdout(&format!("{line} -o found.rle"));
        let found = folder.json("identify found.rle");
        assert_eq!(
            (&found["kind"], &found["period"], &found["dy"]),
            (&kind.into(), &period.into(), &dy.into()),
            "{line}"
        );
    }
}

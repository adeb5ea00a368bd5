//! `life check`.

use super::*;

fn rle(notes: &str, cells: &str) -> String {
    format!("{notes}\nx = 0, y = 0\n{cells}!\n")
}

#[test]
fn each_clause_passes_what_it_should_and_says_why_it_fails_the_rest() {
    let folder = Folder::new();
    let (glider, pentomino) = ("bo$2bo$3o", "b2o$2o$bo");
    for (goal, good, bad, why) in [
        ("Still Life", "2o$2o", "3o", "oscillator"),
        ("oscillator; PERIOD 2.", "3o", glider, "spaceship"),
        ("spaceship; period 4", glider, "2o", "dies"),
        ("dies", "2o", "2o$o", "settles"),
        ("lives at least 1,103 generations", pentomino, "4o", "generation 2"),
        ("leaves a glider", pentomino, "4o", "a beehive"),
        ("at least 3 cells; at most 3 cells", "3o", "4o", "4 cells"),
        // The answer's file does not say that it begins a row higher.
        ("change at most 1 cell", "o$2o", "o$2o$bo", "2 cells"),
    ] {
        folder.write("task.rle", rle(&format!("#C goal: {goal}"), "2o"));
        folder.write("good.rle", rle("", good));
        folder.write("bad.rle", rle("", bad));
        let marks = folder.json("check task.rle good.rle bad.rle");
        assert_eq!([&marks[0]["passed"], &marks[1]["passed"]], [true, false], "{goal}: {marks}");
        assert!(marks[1]["reason"].as_str().unwrap().contains(why), "{goal}: {marks}");
    }
}

#[test]
fn a_folder_stands_for_the_files_in_it() {
    let folder = Folder::new();
    folder.write("task.rle", rle("#C Goal: oscillator", "2o"));
    std::fs::create_dir(folder.path("class")).unwrap();
    for (name, cells) in [("b.rle", "2o"), ("a.rle", "3o"), (".hidden", "o")] {
        folder.write(&format!("class/{name}"), rle("", cells));
    }
    let marks = folder.json("check task.rle class");
    assert_eq!(
        Vec::from_iter(marks.as_array().unwrap().iter().map(|it| &it["passed"])),
        [true, false]
    );
}

#[test]
fn a_bad_answer_fails_alone_and_a_bad_task_stops_everything() {
    let folder = Folder::new();
    folder.write("task.rle", rle("#C Goal: oscillator", "2o"));
    folder.write("sly.rle", rle("#O =1+1\n#C Goal: dies", "2o"));
    folder.write("rule.rle", "x = 3, y = 1, rule = HighLife\n3o!");
    folder.write("fine.rle", rle("#O Ada", "3o"));
    let sheet = folder.stdout("check task.rle sly.rle lost.rle rule.rle fine.rle --csv");
    let rows: Vec<_> = sheet.lines().collect();
    assert_eq!(
        (rows[0], rows[4]),
        ("file,author,passed,reason", "fine.rle,Ada,true,the goal is met")
    );
    assert!(
        rows[1].starts_with("sly.rle,'=1+1,false")
            && rows[2].starts_with("lost.rle,,false")
            && rows[3].contains("B36/S23")
    );
    folder.write("task.rle", rle("#C Goal: ocsillator", "2o"));
    folder.refuses("check task.rle fine.rle", 1, "did you mean 'oscillator'");
    folder.refuses("check fine.rle fine.rle", 1, "no goal");
}

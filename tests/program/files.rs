//! Files as people really have them.

use super::*;

#[test]
fn every_case_gives_what_is_expected() {
    check_table("tests/cases", 60);
    check_table("tests/misread", 15);
    check_table("tests/families", 20);
    check_table("tests/rules", 30);
}

/// A row with both cells and a word is of an ambiguous file: the word must be in a warning, or
/// else in a refusal.
fn check_table(cases: &str, least_rows: usize) {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join(cases);
    let folder = Folder::new();
    for entry in cases.read_dir().unwrap().flatten().filter(|it| it.path().is_file()) {
        std::fs::copy(entry.path(), folder.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    let table = std::fs::read_to_string(cases.join("expected.tsv")).unwrap();
    let rows = table.lines().skip(1);
    assert!(rows.clone().count() >= least_rows);
    for row in rows {
        let [file, generations, population, width, height, cause] =
            row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };

        let line = format!("run {file} -n {generations}");
        let outcome = folder.life(&line);
        if population == "error" || (!cause.is_empty() && outcome.status != Some(0)) {
            folder.refuses(&line, 1, cause);
            folder.refuses(&line, 1, file);
            continue;
        }
        assert!(outcome.stderr.contains(cause), "{file}: {outcome:?}");
        assert_eq!(outcome.stderr.is_empty(), cause.is_empty(), "{file}: {outcome:?}");
        let report = folder.json(&line);
        let found =
            [&report["population"], &report["bounds"]["width"], &report["bounds"]["height"]];
        assert_eq!(
            found.map(|number| number.as_u64().unwrap_or(0).to_string()),
            [population, width, height],
            "{file}"
        );
    }
}

#[test]
fn a_write_that_drops_something_says_so() {
    let outcome = Folder::new().life("run glider --rule HighLife --size 9 -n 1 -o a.cells");
    assert!(
        outcome.status == Some(0)
            && outcome.stderr.contains("drops the rule and the board and the generation")
    );
}

#[test]
fn what_golly_would_read_differently_is_told() {
    let folder = Folder::new();
    for (line, told) in [
        ("run glider --size 9 --rule B03/S238 -o a.rle", "Golly would read this B0"),
        ("run a.rle", "a.rle: line 6: the cells are read as they stand"),
        ("run glider --size 9 --rule B03/S23 -n 1 -o a.rle", "Golly would read this B0"),
        ("run glider --size 9 --rule B03/S23 -o a.mc", "Golly cannot open"),
        ("run glider -n 10000000000 -o a.rle", "beyond 2^31"),
    ] {
        let outcome = folder.life(line);
        assert!(outcome.status == Some(0) && outcome.stderr.contains(told), "{line}: {outcome:?}");
    }
    assert_eq!(folder.life("run glider --size 9 --rule B03/S23 -n 2 -o a.rle").stderr, "");
}

#[test]
fn a_file_that_needs_more_memory_is_refused_with_advice() {
    let folder = Folder::new();
    let cells: String = (0..50_000u64).map(|n| format!("{} {}\n", n << 30, n << 30)).collect();
    std::fs::write(folder.path("far.lif"), cells).unwrap();
    folder.refuses("run far.lif --memory 64", 1, "reading it needs more than the 64 MiB");
    folder.refuses("run far.lif --memory 64", 1, "--memory");
}

#[test]
fn the_library_is_listed_and_each_name_is_a_source() {
    let folder = Folder::new();
    let listed = folder.json("patterns");
    assert!(listed.as_array().unwrap().len() >= 60);
    for entry in listed.as_array().unwrap() {
        let report = folder.json(&format!("run {}", entry["name"].as_str().unwrap()));
        assert_eq!(report["population"], entry["population"]);
    }
    assert!(folder.stdout("patterns").contains("Gun, period 30."));
    folder.refuses("run pentadecathalon", 1, "did you mean 'pentadecathlon'");
}

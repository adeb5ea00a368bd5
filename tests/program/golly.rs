//! Golly's collection and our own files, beside bgolly itself.

use super::*;

/// Has bgolly run `file` with the first of its algorithms that can, and write the result.
fn run_in_golly(folder: &Folder, file: &Path, generations: u64, result: &str) {
    let count = generations.to_string();
    std::fs::remove_file(folder.path(result)).ok();
    let succeeds = |algorithm| {
        let mut bgolly = folder.command("bgolly");
        let rules =
            if folder.path("Dice.rule").exists() { "./" } else { "/usr/share/golly/Rules/" };
        bgolly.args(["-q", "-q", "-a", algorithm, "-s", rules, "-o", result]);
        finish(bgolly.args(["-m", &count, "-i", &generations.max(1).to_string()]).arg(file), b"")
            .status
            == Some(0)
    };
    let first = if result.ends_with(".mc") { "HashLife" } else { "QuickLife" };
    assert!(
        [first, "Generations", "Larger than Life", "RuleLoader"].into_iter().any(succeeds),
        "bgolly cannot run {file:?}"
    );
}

/// The lines of `file` as we write it again, in the format that `extension` names. Two macrocell
/// files agree just when these do. bgolly's RLE has no place or generation, so those are left out.
fn contents(
    folder: &Folder,
    file: &Path,
    generations: u64,
    extension: &str,
) -> Result<Vec<String>, String> {
    let (mut life, ours) = (folder.command(LIFE), format!("ours.{extension}"));
    let outcome =
        finish(life.arg("run").arg(file).args(["-n", &generations.to_string(), "-o", &ours]), b"");
    let is_kept = |line: &&str| !["#C", "#N", "#O"].iter().any(|tag| line.starts_with(tag));
    match outcome.status {
        Some(0) => Ok(folder.read(&ours).lines().filter(is_kept).map(String::from).collect()),
        Some(1) => Err(outcome.stderr),
        _ => panic!("{file:?}: {outcome:?}"),
    }
}

/// Whether we and bgolly make the same of `file`, or else our refusal.
pub fn agrees(folder: &Folder, file: &Path, generations: u64) -> Result<bool, String> {
    let ours = contents(folder, file, generations, "mc")?;
    // bgolly writes no macrocell under B0 or Larger than Life.
    let rule = ours[1].trim_start_matches("#R ");
    let (ours, extension) =
        match rule.starts_with("B0") || (rule.starts_with('R') && rule.contains("..")) {
            true => (contents(folder, file, generations, "rle")?, "rle"),
            false => (ours, "mc"),
        };
    let result = format!("golly.{extension}");
    run_in_golly(folder, file, generations, &result);
    Ok(ours == contents(folder, result.as_ref(), 0, extension)?)
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder
        .read_dir()
        .expect("golly is needed: see tests/run")
        .map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn gollys_collection_is_the_same_as_in_bgolly_or_refused_by_name() {
    let compare = |file: &PathBuf| {
        // bgolly opens no archives.
        let (folder, is_archive) =
            (Folder::new(), file.extension().is_some_and(|extension| extension == "zip"));
        let outcome = match is_archive {
            true => contents(&folder, file, 64, "mc").map(|lines| lines.len() > 2),
            false => agrees(&folder, file, 0)
                .and_then(|at_first| Ok(at_first && agrees(&folder, file, 64)?)),
        };
        (file.clone(), is_archive, outcome)
    };
    let files = files_under(Path::new(GOLLY_PATTERNS));
    let outcomes = std::thread::scope(|scope| {
        let parts =
            files.chunks(100).map(|part| scope.spawn(|| Vec::from_iter(part.iter().map(compare))));
        Vec::from_iter(parts).into_iter().flat_map(|part| part.join().unwrap()).collect::<Vec<_>>()
    });
    let (mut same, mut archives, mut refused, mut faults) = (0, 0, 0, Vec::new());
    for (file, is_archive, outcome) in outcomes {
        match outcome {
            Ok(true) if is_archive => archives += 1,
            Ok(true) => same += 1,
            Ok(false) => faults.push(format!("{file:?} differs")),
            Err(why)
                if why.contains("scripts are not run") || why.contains("code inside Golly") =>
            {
                refused += 1
            }
            Err(why) => faults.push(why),
        }
    }
    assert_eq!((faults, same, archives, refused), (Vec::new(), 323, 8, 22));
}

#[test]
fn the_first_breeder_is_identified() {
    let found = Folder::new().json(&format!("identify {GOLLY_PATTERNS}/Life/Breeders/breeder.lif"));
    assert_eq!((&found["growth"], &found["period"]), (&"breeder".into(), &64.into()));
}

#[test]
fn bgolly_opens_what_we_write() {
    let folder = Folder::new();
    for start in [
        "acorn -n 300",
        "acorn -n 40 --size 51x38 --rule B36/S23",
        "acorn -n 40 --size 30x41 --topology bounded",
        "acorn -n 9 --rule tlife:K21*,14",
        "acorn -n 9 --rule B2/S34H:C20,15",
        "acorn -n 9 --rule B13/S012V:S21",
        "acorn -n 9 --rule W110:T25+3,14",
        "acorn -n 9 --rule MAPGWJ0Og:T0,13",
        "acorn -n 70 --rule 23/3/60",
        "acorn -n 30 --rule LifeHistory:T20,30",
        "acorn -n 3 --rule Banks-I",
    ] {
        for name in ["a.rle", "a.rle.gz", "a.mc", "a.mc.gz", "a.cells", "a.lif"] {
            folder.stdout(&format!("run {start} -o {name}"));
            let generation = folder.json(&format!("run {name}"))["generation"].as_u64().unwrap();
            run_in_golly(&folder, Path::new(name), generation, "golly.mc");
            let [gollys, ours] =
                ["golly.mc", name].map(|file| contents(&folder, file.as_ref(), 0, "mc"));
            assert_eq!(gollys, ours, "{start} as {name}");
        }
    }
}

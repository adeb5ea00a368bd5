//! Input past the limits, and writes that go wrong.

use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};

use super::{Folder, LIFE, finish};

const OLD: &str = "x = 1, y = 1\no!\n";
/// Each kind of file that is written, from a board that makes it large.
const WRITES: [(&str, &str); 6] = [
    ("run", "a.rle"),
    ("run", "a.mc.gz"),
    ("run", "a.cells"),
    ("run", "a.init"),
    ("render", "a.png"),
    ("render", "a.gif"),
];

#[test]
fn each_limit_is_refused_in_little_memory_and_time() {
    let folder = Folder::new();
    let mut mebibyte = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    mebibyte.write_all(&vec![b'.'; 1 << 20]).unwrap();
    folder.write("bomb.gz", mebibyte.finish().unwrap().repeat(5000));
    std::fs::File::create(folder.path("long.rle")).unwrap().set_len((512 << 20) + 1).unwrap();
    folder.write("board.rle", "x = 1, y = 1, rule = B3/S23:T65537,10\no!");
    folder.write("wide.rle", "x = 0, y = 0\no9223372036854775809bo!");
    folder.write("far.lif", "#Life 1.06\n0 0\n4611686018427387905 0\n");
    folder.write("old.rle", "#CXRLE Gen=4611686018427387904\nx = 1, y = 1\no!");
    folder.write("sparse.rle", "x = 0, y = 0\no1000000000000$o!");
    let states = Vec::from_iter((0..256).map(|state| state.to_string())).join(",");
    let variables = ["a", "b", "c", "d"].map(|name| format!("var {name}={{{states}}}\n")).concat();
    let header = "@RULE Wide\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none";
    folder.write("Wide.rule", format!("{header}\n{variables}0,a,b,c,d,a,b,c,d,1"));
    let padding = "# and so on\n".repeat((64 << 20) / 12 + 1);
    folder.write("post.txt", format!("x = 1, y = 1, rule = Wide\nA!\n{header}\n{padding}"));
    let refusals = [
        ("run post.txt", 1, "limit of 64 MiB"),
        ("run glider --rule 23/3/257", 2, "256 states"),
        ("run glider --rule R501,C2,S2-3,B3", 2, "500"),
        ("run glider --rule R500,C2,S2-3,B1-3 -n 100", 1, "memory"),
        ("run glider --rules . --rule Wide", 2, "too large to compile"),
        ("run --random --size 65536 --rule 345/2/4", 1, "not enough memory"),
        ("run --random --size 65536 --topology klein", 1, "not enough memory"),
        ("render glider --region 0,0,99999999999,5 --grain 1 -o a.png", 1, "16384"),
        ("collide glider glider-gun", 1, "period 1024"),
        ("run --random --size 65537", 2, "65536"),
        ("run board.rle", 1, "65536"),
        ("--window 16385x100", 2, "16384"),
        ("-s - w/16385", 2, "16384"),
        ("-g W/65537/2", 2, "65536"),
        ("run long.rle", 1, "512 MiB"),
        ("run bomb.gz", 1, "512 MiB"),
        ("run wide.rle", 1, "2^62"),
        ("run far.lif", 1, "2^62"),
        ("run glider -n 2^63", 2, "2^62"),
        ("run old.rle -n 1", 1, "2^62"),
        ("run sparse.rle -o a.cells", 1, "512 MiB"),
        ("run --random --size 65536", 1, "not enough memory"),
    ];
    for (line, status, cause) in refusals {
        let outcome =
            finish(&mut folder.bash(&format!("ulimit -v 200000 -t 30; life {line}")), b"");
        assert!(
            outcome.status == Some(status) && outcome.stderr.contains(cause),
            "{line}: {outcome:?}"
        );
    }
}

/// A cap on the size of files stops a write half way: with an error, as a full disk does, if
/// its signal is ignored, and otherwise by killing the program.
#[test]
fn a_full_disk_in_the_middle_of_a_save_leaves_the_old_file() {
    for (command, name) in WRITES {
        let folder = Folder::new();
        folder.write(name, OLD);
        let save = format!("ulimit -c 0 -f 8; exec life {command} --random --size 600 -o {name}");
        let full = finish(&mut folder.bash(&save), b"");
        assert!(
            full.status == Some(1) && full.stderr.contains(&format!("cannot write {name}")),
            "{full:?}"
        );
        assert_eq!(
            (folder.read(name), folder.path("").read_dir().unwrap().count()),
            (OLD.into(), 1)
        );
    }
    let full = finish(&mut Folder::new().bash("life run glider -o - > /dev/full"), b"");
    assert!(full.status == Some(1) && full.stderr.contains("No space"), "{full:?}");
}

#[test]
fn a_read_only_folder_leaves_the_old_file() {
    const NOBODY: u32 = 65534;
    let folder = Folder::new();
    let set_mode = |name, mode| {
        std::fs::set_permissions(folder.path(name), PermissionsExt::from_mode(mode)).unwrap()
    };
    folder.write("a.rle", OLD);
    // Nothing is read-only to root, and another user may not be able to reach the build.
    assert!(folder.command("cp").args([LIFE, "life"]).status().unwrap().success());
    let mut save = folder.command(folder.path("life"));
    if folder.path("a.rle").metadata().unwrap().uid() == 0 {
        save.uid(NOBODY);
    }
    set_mode("a.rle", 0o666);
    set_mode("", 0o555);
    let outcome = finish(save.args(["run", "glider", "-o", "a.rle"]), b"");
    set_mode("", 0o755);
    assert!(
        outcome.status == Some(1) && outcome.stderr.contains("Permission denied"),
        "{outcome:?}"
    );
    assert_eq!(folder.read("a.rle"), OLD);
}

#[test]
fn the_plane_runs_in_a_limited_address_space() {
    let folder = Folder::new();
    let expected = folder.stdout("identify rabbits --threads 1");
    for limit in [4_000_000, 3_900_000, 2_100_000, 1_800_000] {
        let script = format!("ulimit -v {limit}; life identify rabbits --threads 1");
        let outcome = finish(&mut folder.bash(&script), b"");
        assert_eq!(outcome.stdout, expected, "{limit}: {}", outcome.stderr);
    }
}

#[test]
fn a_write_that_is_bound_to_fail_does_so_before_the_run() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("folder.mc")).unwrap();
    std::os::unix::fs::symlink("circle.mc", folder.path("circle.mc")).unwrap();
    let long_name = format!("run -o {}.mc", "a".repeat(300));
    let refusals = [
        ("run -o nodir/a.rle", "No such file"),
        ("run -o folder.mc", "not a regular file"),
        ("run -o circle.mc", "symbolic links"),
        ("run -o a.mc/", "names a folder"),
        (&long_name, "too long"),
        ("render -o nodir/a.png", "No such file"),
        ("render --every 2^61 -o a.gif", "2^62"),
    ];
    let endless = refusals.map(|(line, cause)| (format!("{line} --random --size 999"), cause));
    for (line, cause) in endless.into_iter().chain([("run --size 24000 -o a.init".into(), "512")]) {
        let outcome = finish(&mut folder.bash(&format!("ulimit -t 20; life {line} -n 2^50")), b"");
        assert!(outcome.status == Some(1) && outcome.stderr.contains(cause), "{line}: {outcome:?}");
    }
    assert_eq!(folder.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn a_signal_in_the_middle_of_a_write_leaves_only_the_old_file() {
    let render = ("a.gif", "render --random --size 999 --grain 1 --frames 2000");
    let run = ("a.mc.gz", "run --random --size 8192");
    let cases = [
        (render, "", "INT", 130),
        (run, "", "INT", 130),
        (render, "", "TERM", 143),
        (run, "", "HUP", 129),
        (render, "nohup", "HUP TERM", 143),
    ];
    for ((name, line), before, signals, expected) in cases {
        let folder = Folder::new();
        folder.write(name, OLD);
        let script = format!("exec env --default-signal {before} life {line} -o {name}");
        let mut child = folder.bash(&script).spawn().unwrap();
        let files = || folder.path("").read_dir().unwrap().flatten();
        let is_begun = |file: std::fs::DirEntry| {
            file.file_name() != name && file.metadata().is_ok_and(|file| file.len() > 0)
        };
        while !files().any(is_begun) {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        let kill = format!("for signal in {signals}; do kill -$signal {}; done", child.id());
        assert_eq!(finish(&mut folder.bash(&kill), b"").status, Some(0));
        let status = child.wait().unwrap();
        assert_eq!(status.code().or(status.signal().map(|signal| 128 + signal)), Some(expected));
        assert_eq!((folder.read(name), files().count()), (OLD.into(), 1), "{line}: {signals}");
    }
}

#[test]
fn a_save_through_dangling_links_keeps_them() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("inner")).unwrap();
    std::os::unix::fs::symlink("inner/b.rle", folder.path("a.rle")).unwrap();
    std::os::unix::fs::symlink("c.rle", folder.path("inner/b.rle")).unwrap();
    folder.stdout("run glider -o a.rle");
    assert!(folder.path("a.rle").is_symlink() && folder.path("inner/b.rle").is_symlink());
    assert_eq!(folder.json("run inner/c.rle")["population"], 5);
}

#[test]
fn ctrl_c_prints_the_haul_so_far() {
    let script = "exec timeout --preserve-status -s INT 3 life census --soups 1e9 --root a --json";
    let outcome = finish(&mut Folder::new().bash(script), b"");
    let haul: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert!(outcome.status == Some(130) && haul["soups"].as_u64().unwrap() < 1_000_000_000);
}

#[test]
fn nothing_that_steers_a_terminal_reaches_it() {
    let folder = Folder::new();
    let table = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none";
    folder.write(
        "a.rle",
        format!("x = 1, y = 1, rule = Odd\no!\n@RULE Odd\n\u{1b}[2J\u{9b}\n{table}"),
    );
    for line in [
        "run a.rle -o -",
        "run --size \u{9b}\u{202e}",
        "\u{202e}x y",
        "census --soups 1 --root \u{9b} --json",
    ] {
        let crate::Outcome { stdout, stderr, .. } = folder.life(line);
        let said = stdout + &stderr;
        assert!(!said.is_empty() && !said.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{said:?}");
    }
}

#[test]
fn a_limit_on_the_size_of_files_is_a_failed_write() {
    let folder = Folder::new();
    let outcome =
        finish(&mut folder.bash("ulimit -f 1; life run --random --size 500 -o a.rle"), b"");
    assert!(
        outcome.status == Some(1) && outcome.stderr.contains("cannot write a.rle"),
        "{outcome:?}"
    );
    assert_eq!(folder.path("").read_dir().unwrap().count(), 0);
}

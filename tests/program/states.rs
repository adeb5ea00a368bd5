//! Rules of more states and longer ranges: beside bgolly, and as their files are found.

use rand::rngs::Xoshiro256PlusPlus as Dice;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::golly::agrees;
use super::*;

/// Cells in the first `states` states, which must be no more than 25.
fn soup(rule: &str, states: u8, dice: &mut Dice) -> String {
    let mut cell =
        || match if dice.random() { dice.random_range(0..2) } else { dice.random_range(0..states) }
        {
            0 => '.',
            state => char::from(b'A' + state - 1),
        };
    let rows: Vec<String> = (0..20).map(|_| (0..20).map(|_| cell()).collect()).collect();
    format!("x = 20, y = 20, rule = {rule}\n{}!", rows.join("$\n"))
}

#[test]
fn random_rules_of_each_family_are_the_same_as_in_bgolly() {
    let (folder, dice) = (Folder::new(), &mut Dice::seed_from_u64(16));
    for round in 0..72 {
        let boards =
            ["", ":T70,33", ":P41,30", ":K30*,24", ":C24,26", ":S25", ":T30+3,24", ":T0,25"];
        let (mut board, mut states) = (*boards.choose(dice).unwrap(), dice.random_range(3..9));
        let mut some = |terms: &str| terms.split(' ').filter(|_| dice.random()).collect::<String>();
        let rule = match round % 6 {
            0 => format!("{}/{}/{states}", some("0 1 2 3 4 5 6 7 8"), some("1 2 3 4 5 6 7 8")),
            1 => format!("{}/{}/{states}", some("1e 2-a 3 4iqz 5"), some("2ak 3-j 4t 6")),
            2 => format!(
                "{}/{}/{states}{}",
                some("0 1 2 3 4"),
                some("1 2 3 4"),
                ["H", "V"][round / 6 % 2]
            ),
            3 => {
                states = 7;
                "LifeHistory".into()
            }
            _ => {
                let (range, shape) =
                    (dice.random_range(1..10), ["M", "N", "C"].choose(dice).unwrap());
                let mut span = || {
                    let least = dice.random_range(1..=range * range);
                    format!("{least}..{}", least + dice.random_range(0..=range * range))
                };
                (board, states) = (boards[round / 6 % 3], [2, states][round % 2]);
                format!("R{range},C{states},M{},S{},B{},N{shape}", round / 12 % 2, span(), span())
            }
        };
        folder.write("a.rle", soup(&format!("{rule}{board}"), states, dice));
        assert_eq!(agrees(&folder, "a.rle".as_ref(), 13), Ok(true), "{rule}{board}");
    }
}

#[test]
fn random_tables_are_the_same_as_in_bgolly() {
    let (folder, dice) = (Folder::new(), &mut Dice::seed_from_u64(17));
    for (shape, neighbours, symmetries) in [
        (
            "Moore",
            8,
            "none rotate4 rotate8 reflect_horizontal rotate4reflect rotate8reflect permute",
        ),
        ("vonNeumann", 4, "none rotate4 rotate4reflect reflect_horizontal permute"),
        ("hexagonal", 6, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
        ("oneDimensional", 2, "none reflect permute"),
    ] {
        for symmetry in symmetries.split(' ') {
            let mut table = format!(
                "@RULE Dice\n@TABLE\nn_states:4\nneighborhood:{shape}\nsymmetries:{symmetry}\nvar y={{3,0,2}}\nvar x={{2,1}}\n"
            );
            table.extend((0..neighbours).map(|index| format!("var any{index}={{0,1,2,3}}\n")));
            for _ in 0..10 {
                let mut words =
                    vec![["0", "1", "2", "3", "y"].choose(dice).unwrap().to_string(), "x".into()];
                // bgolly lists every order of a permutation, so there they are few.
                let spare = if symmetry == "permute" { 0..5 } else { 0..2 * neighbours };
                words.extend((1..neighbours).map(|index| match dice.random_range(spare.clone()) {
                    choice @ 0..5 => ["0", "1", "0", "x", "y"][choice].into(),
                    _ => format!("any{index}"),
                }));
                table += &format!(
                    "{},{}\n",
                    words.join(","),
                    ["0", "1", "3", "x"].choose(dice).unwrap()
                );
            }
            folder.write("Dice.rule", &table);
            folder.write("a.rle", soup("Dice", 4, dice));
            assert_eq!(agrees(&folder, "a.rle".as_ref(), 9), Ok(true), "{table}");
        }
    }
}

/// A cell in state 1 goes to `state`.
fn rule_file(name: &str, state: u8) -> String {
    format!(
        "@RULE {name}\r\n@TABLE\r\nn_states: 9\r\nneighborhood: oneDimensional\r\nsymmetries: none\r\n100{state} # so\r\n"
    )
}

#[test]
fn a_rule_file_is_looked_for_in_each_place_in_turn() {
    let folder = Folder::new();
    let run = |line: &str| {
        let mut life = folder.command(LIFE);
        finish(
            life.env("XDG_DATA_HOME", folder.path("data"))
                .env("HOME", folder.path("home"))
                .args(line.split(' ')),
            b"",
        )
    };
    for place in ["home/.golly/Rules", "data/life/rules", "given", "beside"] {
        std::fs::create_dir_all(folder.path(place)).unwrap();
    }
    folder.write("beside/a.rle", "x = 1, y = 1, rule = Mine\nA!");
    let line = "run beside/a.rle -n 1 --rules given --json";
    let missing = run(line).stderr;
    let places = [
        "Mine.rule in beside, given, ",
        "data/life/rules, ",
        "home/.golly/Rules, ",
        "/usr/share/golly/Rules",
    ];
    assert!(places.iter().all(|place| missing.contains(place)), "{missing}");

    for (state, file) in (2..).zip([
        "home/.golly/Rules/MINE.rule",
        "data/life/rules/Mine.rule",
        "given/Mine.rule",
        "beside/Mine.rule",
    ]) {
        folder.write(file, rule_file("Mine", state));
        assert!(
            run(line).stdout.contains(&format!(r#""states":{{"{state}":1}}"#)),
            "{file}: {:?}",
            run(line)
        );
    }
    assert_eq!(folder.json("run block --rules given --rule Mine:T9")["rule"], "Mine");
    folder.write(
        "beside/a.rle",
        format!("x = 1, y = 1, rule = Mine\nA!\n\n{}", rule_file("Mine", 8)),
    );
    assert_eq!(folder.json("run beside/a.rle -n 1")["states"], json!({"8": 1}));
}

#[test]
fn a_rule_from_an_archive_is_saved_with_its_pattern() {
    let folder = Folder::new();
    let archive = format!("{GOLLY_PATTERNS}/Other-Rules/dragon-curve-generator.zip");
    folder.stdout(&format!("run {archive} -n 10 -o a.rle"));
    assert_eq!(folder.json("run a.rle -n 90"), folder.json(&format!("run {archive} -n 100")));
    assert!(folder.life("run a.rle -o a.mc").stderr.contains("drops the rule's own file"));
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2, "something was unpacked");
    let several = folder.life(&format!("run {GOLLY_PATTERNS}/Self-Rep/Flow6/Flow6.zip")).stderr;
    assert!(several.contains("holds 10 patterns, and only the first"), "{several}");
}

#[test]
fn what_cannot_be_is_refused_with_its_cause() {
    let folder = Folder::new();
    folder.write("Bad.rule", rule_file("Bad", 9));
    for (file, cause) in [
        ("x = 1, y = 1, rule = Bad\nA!", "Bad.rule: line 6: there is no state 9"),
        ("x = 1, y = 1, rule = ../Bad\nA!", "is not supported"),
        ("x = 2, y = 1, rule = /2/3\nA\nC!", "line 3: there is no state 3 in the rule /2/3"),
        ("[M2]\n#R WireWorld\n1 0 4 0 0\n", "line 3: there is no state 4"),
        ("x = 1, y = 1, rule = JvN29\nA!", "code inside Golly"),
        ("x = 1, y = 1, rule = /0/3\nA!", "needs a finite board"),
        ("x = 1, y = 1, rule = R5,C0,M1,S3..5,B3..4,NM:T9,20\nA!", "at least 10 cells"),
        ("#MCell 4.20\n#GAME Margolus\n#RULE MS,D0\n#L A", "'Margolus'"),
        ("@RULE Bad\n", "this is a rule file"),
    ] {
        folder.write("a", file);
        folder.refuses("run a", 1, cause);
    }
    folder.write("a", "x = 1, y = 1, rule = WireWorld\nC!");
    folder.refuses("run a --rule /2/3", 1, "no state 3");
    folder.refuses("census a", 1, "two states");
    folder.refuses("-t -9 b/2/50 --rule /2/3", 1, "chance");
    assert!(folder.life("run a -o a.cells").stderr.contains("drops the states"));
}

#[test]
fn under_marks_the_answers_are_those_of_the_plain_rule() {
    let folder = Folder::new();
    for command in [
        "run r-pentomino -n 300",
        "run r-pentomino --until-stable",
        "identify r-pentomino",
        "census r-pentomino",
    ] {
        let mut plain = folder.json(command);
        for variant in ["History", "Super"] {
            let marked = folder.json(&format!("{command} --rule Life{variant}"));
            if command.starts_with("run") {
                assert!(
                    marked["states"]["2"].as_u64() > Some(1000)
                        && marked["states"]["1"] == plain["population"]
                );
                (plain["states"], plain["variant"]) = (marked["states"].clone(), json!(variant));
            }
            assert_eq!(marked, plain, "{command}");
        }
    }
}

#[test]
fn periods_and_speeds_are_found_with_states() {
    let folder = Folder::new();
    for (file, kind, period, speed) in [
        ("x = 2, y = 2, rule = /2/3\n2A$2B!", "spaceship", 1, json!("c orthogonal")),
        ("x = 2, y = 2, rule = /2/3:T20,20\n2A$2B!", "spaceship", 1, json!("c orthogonal")),
        ("x = 5, y = 3, rule = WireWorld\n.BAC$C3.C$.3C!", "oscillator", 8, json!(null)),
    ] {
        folder.write("a", file);
        let found = folder.json("identify a");
        assert_eq!(
            (&found["kind"], &found["period"], &found["speed"]),
            (&json!(kind), &json!(period), &speed),
            "{file}"
        );
    }
}

#[test]
fn rules_are_read_in_their_other_notations() {
    let folder = Folder::new();
    for (given, meant) in [
        ("Conway++", "B3/S234c"),
        ("conway--", "B3/S2-ei3"),
        ("b2os2m34h", "B2o/S2m34H"),
        ("B2-p/S3omH", "B2mo/S3moH"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("g4r2b7t8s6t9", "R2,C4,M1,S6..9,B7..8,NM"),
        ("r2b0000c0s0001e0z", "R2,C2,S0,6-9,B7-8"),
        ("R1,C3,S3-9,B6-8,Nw231302322,012h", "R1,C3,S3-9,B6-8,NW231302322,012H"),
    ] {
        let rule_of = |text| folder.json(&format!("run glider --rule {text}"))["rule"].clone();
        assert_eq!(rule_of(given), rule_of(meant), "{given}");
    }
    folder.refuses("run glider --rule Life+", 2, "not supported");
    folder.refuses("run glider --rule R2,C2,S2,B3,NL", 2, "triangles");
}

#[test]
fn what_another_program_takes_differently_gets_a_warning() {
    let folder = Folder::new();
    folder.write("script.rle", "#C [[ PASTE 2o$2o! 9 9 ]]\nx = 3, y = 1\n3o!");
    folder.write("b0.rle", "x = 3, y = 1, rule = B0/S8History:T9,9\n3A!");
    for (line, warning) in [
        ("run script.rle", "PASTE"),
        ("run b0.rle", "inverted"),
        ("run glider --rule HexLife", "LifeViewer"),
        ("run glider --rule R2,C2,S0-24,B0:T20,20 -o a.rle", "inverted"),
        ("run glider --rule R2,C2,S2,B3:K20*,20 -o a.rle", "plain torus"),
        ("run glider --rule R2,C0,M1,S2,5..6,B3 -o a.rle", "one span"),
        ("run glider --rule B2o/S2m34H -o a.rle", "letters"),
    ] {
        let outcome = folder.life(line);
        assert!(
            outcome.status == Some(0) && outcome.stderr.contains(warning),
            "{line}: {outcome:?}"
        );
    }
}

#[test]
fn a_rule_takes_its_colours_from_another_file_and_its_symmetry_from_the_last_line() {
    let folder = Folder::new();
    let table = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\nsymmetries:rotate4";
    std::fs::create_dir(folder.path("more")).unwrap();
    folder.write("Sprout-1.rule", format!("@RULE Sprout-1\n{table}"));
    folder.write("Sprout-shared.rule", "@RULE Sprout-shared\n@COLORS\n1 200 9 9");
    folder.write("more/Own.rule", format!("@RULE Own\n{table}"));
    folder.write("Own.rule", "@RULE Own\n@COLORS\n1 200 9 9");
    folder.write("Red.rule", format!("@RULE Red\n{table}\n@COLORS\n1 200 9 9"));
    folder.write("dot.rle", "o!");
    for rule in ["Sprout-1", "Own"] {
        let start = format!("dot.rle --rules more --rule {rule}");
        assert_eq!(folder.json(&format!("run {start} -n 1"))["population"], 5);
        folder.stdout(&format!("render {start} -o a.png"));
        folder.stdout("render dot.rle --rule Red -o b.png");
        assert_eq!(
            std::fs::read(folder.path("a.png")).unwrap(),
            std::fs::read(folder.path("b.png")).unwrap()
        );
    }
}

#[test]
fn weighted_generations_is_star_wars_when_the_weights_are_plain() {
    let folder = Folder::new();
    let file = |game, rule| format!("#MCell 4.20\n#GAME {game}\n#RULE {rule}\n#L 4A$A.2A$.BAC");
    folder
        .write("a.mcl", file("Weighted Generations", "C4,SW0;1;0;0,PW1;1;1;1;1;1;1;1,RS3;4;5,RB2"));
    folder.write("b.mcl", file("Generations", "345/2/4"));
    folder.write("c.mcl", file("Margolus", "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15"));
    assert_eq!(folder.json("run a.mcl -n 70")["states"], folder.json("run b.mcl -n 70")["states"]);
    folder.refuses("run c.mcl", 1, "Margolus");
}

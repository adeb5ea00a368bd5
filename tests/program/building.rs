//! `life catalysts`, `life synthesis`, `--patterns` and links. The answers are checked by running them.

use super::*;

#[test]
fn a_synthesis_has_the_fewest_gliders_and_makes_just_its_target() {
    let folder = Folder::new();
    for (target, gliders) in [("glider", 1), ("pond", 2), ("tub", 3), ("toad", 3)] {
        let answer = folder.json(&format!("synthesis {target}"));
        assert_eq!((&answer["result"], &answer["gliders"]), (&"found".into(), &gliders.into()));
        folder.write("start.rle", answer["rle"].as_str().unwrap());
        assert_eq!(folder.json("run start.rle -n 0")["population"], 5 * gliders);
        folder.stdout("run start.rle -n 1000 -o end.rle");
        assert_eq!(folder.json("identify end.rle")["name"], target);
    }
    let answer = folder.json("synthesis tub --gliders 2");
    assert!(
        answer["result"] == "not found"
            && answer["covered"].as_str().unwrap().contains("of 2 gliders")
    );
}

#[test]
fn catalysts_change_the_reaction_and_those_that_survive_come_first() {
    let folder = Folder::new();
    let answer = folder.json("catalysts herschel --with block");
    let placements = answer["placements"].as_array().unwrap();
    let survives: Vec<_> = placements.iter().map(|it| it["survives"].as_bool().unwrap()).collect();
    assert!(survives.is_sorted_by(|a, b| a >= b) && survives[0] && !survives[survives.len() - 1]);
    for placement in placements.iter().filter(|it| it["survives"] == true) {
        folder.write("tried.rle", placement["rle"].as_str().unwrap());
        assert_eq!(folder.json("run tried.rle -n 0")["population"], 7 + 4);
        assert_eq!(folder.json("census tried.rle")["objects"], placement["objects"]);
    }
    // A glider meets an eater in one way, for each place along its path.
    let eaters = folder.json("catalysts glider --with eater");
    assert_eq!(eaters["placements"][0]["objects"].as_array().unwrap().len(), 1);
    assert!(folder.life("catalysts herschel --with glider").stderr.contains("not a still life"));
}

#[test]
fn a_collection_gives_names_and_sources_only_when_it_is_asked_for() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("mine/more")).unwrap();
    folder.write("mine/more/two.rle", "#N Twin blinkers\n3o4b3o!");
    folder.write("mine/long.rle", "#N Very long barge\nbo$obo$bobo$2bobo$3bobo$4bo!");
    folder.write("mine/square.rle", "#N Square\n2o$2o!");
    folder.write("mine/bad.rle", "x = 1, y = 1, rule = Nonsense\no!");
    folder.write("turned.rle", "4bo$3bobo$2bobo$bobo$obo$bo!");
    // The second time, the index comes from the cache.
    for _ in 0..2 {
        assert_eq!(folder.json("identify turned.rle --patterns mine")["name"], "Very long barge");
    }
    assert!(folder.json("identify turned.rle")["name"].is_null());
    assert_eq!(folder.json("identify square --patterns mine")["name"], "block");
    assert_eq!(folder.json("run twin-blinkers --patterns mine")["population"], 6);
    assert_eq!(folder.life("run bad --patterns mine").status, Some(1));

    folder.write("mine/long.rle", "#N Renamed\nbo$obo$bobo$2bobo$3bobo$4bo!");
    assert_eq!(folder.json("identify turned.rle --patterns mine")["name"], "Renamed");
}

#[test]
fn a_link_of_version_1_is_a_source_and_a_damaged_one_says_so() {
    let folder = Folder::new();
    let link = "https://example.org/life/#grain=9&pattern=1.H4sIAAAAAAAAAzPOVwQA7eVgdwMAAAA";
    assert_eq!(folder.json(&format!("run {link}"))["population"], 3);
    folder.write("mail.txt", format!("<{}\r\n{}>\r\n", &link[..50], &link[50..]));
    assert_eq!(folder.json("run mail.txt")["population"], 3);
    assert_eq!(folder.json("run https://example.org/#source=pulsar")["population"], 48);
    for (bad, cause) in [
        (link[..link.len() - 8].to_string(), "cut short"),
        (link.replace("=1.", "=2."), "newer release"),
        (link.replace("grain", "size"), "also sets 'size'"),
        ("https://example.org/#source=mail.txt".into(), "no such"),
    ] {
        let outcome = folder.life(&format!("run {bad}"));
        assert!(outcome.status == Some(1) && outcome.stderr.contains(cause), "{outcome:?}");
    }
}

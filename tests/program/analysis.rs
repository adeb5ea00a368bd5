//! `life identify`, `life census` and `--until-stable`.

use serde_json::json;

use super::Folder;

#[test]
fn identify_prints_every_field_or_null() {
    let folder = Folder::new();
    let expected = json!({
        "kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "speed": "c/4 diagonal",
        "generation": null, "apgcode": "xq4_153", "name": "glider",
        "heat": 4.0, "volatility": null, "mod": 2, "min_population": 5, "max_population": 5,
        "parts": "strict", "growth": null, "emits": null,
        "min_rule": "B3aijn/S2ae3jnr", "max_rule": "B2ikn34-r5-n678/S0234-k5678",
    });
    assert_eq!(folder.json("identify xq4_153")["name"], "glider");
    folder.refuses("identify xq4_15!", 1, "apgcode");
    assert_eq!(folder.json("identify glider"), expected);
    let expected = json!({
        "kind": "dies", "period": null, "dx": null, "dy": null, "speed": null,
        "generation": 130, "apgcode": null, "name": "diehard",
        "heat": null, "volatility": null, "mod": null, "min_population": null, "max_population": null,
        "parts": null, "growth": null, "emits": null, "min_rule": null, "max_rule": null,
    });
    assert_eq!(folder.json("identify diehard"), expected);
    assert_eq!(folder.json("identify acorn -n 5000")["kind"], "unknown");
    assert_eq!(
        folder.stdout("identify blinker"),
        "Blinker\nAn oscillator of period 2.\napgcode xp2_7\n"
    );
    // A name holds in any rule where the object behaves the same.
    let elsewhere = folder.json("identify glider --rule HighLife");
    assert_eq!((&elsewhere["apgcode"], &elsewhere["name"]), (&json!("xq4_153"), &json!("glider")));
    folder.refuses("identify glider --rule tlfe", 2, "did you mean 'tlife'");
    folder.refuses("identify", 2, "a SOURCE is needed");
}

#[test]
fn census_counts_a_pattern_or_soups() {
    let folder = Folder::new();
    let census = folder.json("census acorn");
    assert_eq!((&census["generation"], &census["population"]), (&json!(5206), &json!(633)));
    let gliders = json!({"name": "glider", "apgcode": "xq4_153", "count": 13});
    assert!(census["objects"].as_array().unwrap().contains(&gliders));

    let soups = folder.json("census --soups 40 --seed 5");
    assert_eq!(soups, folder.json("census --soups 40 --seed 5 --threads 1 --simd portable"));
    let rarest = soups["objects"].as_array().unwrap().last().unwrap();
    for again in ["--soups 1", "--random --size 16 --topology plane"] {
        let objects =
            folder.json(&format!("census {again} --seed {}", rarest["soup"]))["objects"].take();
        assert!(objects.as_array().unwrap().iter().any(|it| it["apgcode"] == rarest["apgcode"]));
    }
    folder.refuses("census glider --soups 3", 2, "--soups");
    folder.refuses("census --soups 0", 2, "at least 1");
    folder.refuses("census block --size 16 --rule B03/S23", 1, "B0");
    // Against its live background, this rule is Life.
    assert_eq!(folder.json("census --soups 40 --seed 5 --rule B0123478/S01234678"), soups);
}

#[test]
fn catagolues_soups_are_searched_and_made_again() {
    let folder = Folder::new();
    let line = "census --soups 40 --root test --symmetry C4_1";
    let haul = folder.json(line);
    assert_eq!(haul, folder.json(&format!("{line} --threads 1")));
    let (rarest, oldest) =
        (haul["objects"].as_array().unwrap().last().unwrap(), &haul["longest_lived"][0]);
    let again = |of: &serde_json::Value| {
        folder.json(&format!("census --soup {} --symmetry C4_1", of["soup_id"].as_str().unwrap()))
    };
    assert!(
        again(rarest)["objects"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["apgcode"] == rarest["apgcode"])
    );
    assert_eq!(again(oldest)["generation"], oldest["lifespan"]);
    folder.refuses("run --soup a --symmetry C3", 2, "D8_4");
    folder.refuses("census --soups 9 --root a --rule B2/S", 1, "do not settle");
}

#[test]
fn collide_gives_starts_that_make_what_was_asked_for() {
    let folder = Folder::new();
    assert_eq!(folder.json("collide glider glider")["outcomes"].as_array().unwrap().len(), 22);
    folder.refuses("collide glider glider --makes behive", 1, "did you mean 'beehive'?");
    let ponds = folder.json("collide glider xq4_153 --makes pond");
    for outcome in ponds["outcomes"].as_array().unwrap() {
        folder.write("start.rle", outcome["starts"][0].as_str().unwrap());
        assert_eq!(folder.json("census start.rle")["objects"], outcome["objects"]);
    }
    assert_eq!(
        ponds["outcomes"][0]["objects"],
        json!([{"name": "pond", "apgcode": "xs8_6996", "count": 1}])
    );
    folder.refuses("collide block glider", 1, "does not move");
}

#[test]
fn until_stable_stops_at_the_first_settled_generation() {
    let folder = Folder::new();
    let ends = [
        ("r-pentomino", 1103, 116, 2),
        ("rabbits", 17331, 1744, 2),
        ("exploder --size 64", 26, 48, 3),
        ("diehard", 130, 0, 1),
    ];
    for (source, generation, population, period) in ends {
        let report = folder.json(&format!("run {source} --until-stable"));
        assert_eq!(
            ["generation", "population", "period"].map(|key| report[key].as_u64()),
            [generation, population, period].map(Some)
        );
    }
    let early = folder.json("run acorn --until-stable -n 100");
    assert_eq!((&early["generation"], early.get("period")), (&json!(100), Some(&json!(null))));
}

#[test]
fn a_replicator_is_given_up_on() {
    assert_eq!(Folder::new().json("identify block --rule B1357/S1357")["kind"], "unknown");
}

#[test]
fn the_empty_and_the_endless_get_clear_answers() {
    let folder = Folder::new();
    folder.write("empty.rle", "x = 0, y = 0\n!");
    assert_eq!(folder.stdout("identify empty.rle"), "There are no live cells.\n");
    assert_eq!(
        folder.json("census empty.rle"),
        json!({"generation": 0, "population": 0, "objects": []})
    );
    folder.refuses("census glider-gun", 1, "grows without end");
    folder.refuses("run glider-gun --until-stable", 1, "grows without end");
    folder.refuses("census acorn -n 100", 1, "not seen to settle within 100 generations");
    folder.refuses("census acorn --rule Seeds --memory 2", 1, "too many cells");
}

/// The cells are those of Hartmut Holzwart and Dean Hickerson's Wickstretcher 1.
#[test]
fn a_wickstretcher_has_the_least_period_that_fits() {
    let folder = Folder::new();
    folder.write(
        "wick.rle",
        "10bo19b2o17b$9bobo17bo4b2o13b$2bo4b3obo5bo14bob3o12b$bobo2bo4b2o3bobo\
7bobob4o3bo3b2o2b2obo$bobo2bob2o3bo3bo8b3obo8bo2b2o4bo$2ob2obobob2o8bo\
10bo4b2ob2o4b2obo$bo4b2o4b2o3bob2o13bo7bo6b$bob2o2bo3bobob2o2bob2ob3o\
4bobo9bo5b$2bo3b3obobo2bo4bo3b3o4bobo9bo5b$3b2o3bobo2bo5b2o13bo7bo6b$\
5b2obob2obobo3bo11bo4b2ob2o4b2obo$5bob2obo2bob2o4bo4b3obo8bo2b2o4bo$\
11b2o7b2o4bobob4o3bo3b2o2b2obo$32bob3o12b$29bo4b2o13b$30b2o!",
    );
    assert_eq!(folder.json("identify wick.rle")["period"], 20);
}

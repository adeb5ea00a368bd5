use super::*;

#[test]
fn each_family_is_read_in_all_its_spellings() {
    for (canonical, spellings) in [
        ("345/2/4", "B2/S345/C4|b2/s345/4|S345/B2/G4|g4b2s345|star wars"),
        ("34/2/3H", "B2/S34/3h"),
        ("B3/S23", "23/3/2"),
        ("MAPGWJ0Og/9", "MAPGWJ0Og==/9"),
        ("LifeHistory", "B3/S23History|lifehistory|23/3 History"),
        ("B36/S23Super", "HighLifeSuper"),
        ("R5,C0,M1,S34..58,B34..45,NM", "5,34,45,34,58|r5, c2, m1, s34..58, b34..45, nm|Bosco"),
        ("R2,C2,S2,6-9,B7-8", "R2,C0,S6-7,8-9,2,B7..8,NM"),
        ("R3,C5,S,B4,NC", "r3,c5,s,b4-4,nc"),
    ] {
        for text in spellings.split('|').chain([canonical]) {
            assert_eq!(text.parse::<Rule>().map(|rule| rule.to_string()), Ok(canonical.into()));
        }
    }
    for (text, cause) in [
        ("2/3/257", "from 2 to 256"),
        ("/2/3History", "only a plain rule"),
        ("R501,C0,M1,S1..2,B1..2,NM", "1 to 500"),
        ("R1,C0,M1,S1..10,B1..2,NM", "at '1..10'"),
        ("R2,C2,S6-9,B7-8,NQ", "at 'NQ'"),
        ("R2,C2,B7-8,S6", "at 'S6'"),
    ] {
        assert!(
            text.parse::<Rule>().is_err_and(|error| error.to_string().contains(cause)),
            "{text}"
        );
    }
}

#[test]
fn supers_children_take_after_parents_that_agree() {
    let rule: Rule = "LifeSuper".parse().unwrap();
    let next =
        |own, [a, b, c]: [u8; 3]| rule.next_state(|place| [a, b, c, 0, own, 0, 0, 0, 0][place]);
    let births = [[9, 9, 9], [9, 11, 9], [15, 15, 3], [15, 17, 17], [11, 7, 7], [15, 1, 15]]
        .map(|it| next(0, it));
    assert_eq!(births, [9, 1, 15, 13, 11, 1]);
    assert_eq!([4, 6, 8].map(|own| next(own, [1; 3])), [3, 6, 7]);
    assert_eq!(
        [5, 9, 13, 14, 16, 20, 24].map(|own| next(own, [1, 18, 0])),
        [4, 10, 0, 0, 14, 18, 18]
    );
}

#[test]
fn a_bad_rule_file_gets_its_line_and_cause() {
    let table =
        "@RULE A\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\nvar a={1,2}\n";
    let tree = "@RULE A\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n";
    let everything = (0..256).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let huge =
        table.replace(":3", ":256").replace("vonNeumann", "Moore").replace("1,2", &everything);
    for (text, cause) in [
        (format!("{table}0,1,1,1,1"), "line 7: this transition has 5 entries"),
        (format!("{table}0,1,1,1,b,0"), "line 7: 'b' is not a state"),
        (format!("{table}0,1,1,1,1,a"), "line 7: the result 'a'"),
        (table.replace("none", "rotate8"), "line 5: expected a symmetry"),
        (table.replace("n_states:3\n", ""), "line 5: n_states must be given"),
        (format!("{tree}2 0 1"), "line 7: there is no node 1"),
        (format!("{tree}2 0 0"), "line 5: the last node must be the root"),
        (tree.into(), "line 5: the tree has 1 nodes"),
        (
            format!("{huge}var b=a\nvar c=a\nvar d=a\n0,a,b,c,d,a,b,c,d,1"),
            "line 10: the rule is too large",
        ),
        ("@RULE A\n@COLORS".into(), "no @TABLE or @TREE"),
    ] {
        let error = Rule::of_file(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_rule_file_gives_colours_and_names() {
    let text = "@RULE A\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none\n@COLORS\n0 0 0 0 0 254 a ramp\n1 1 2 3\n9 9 9 9\n@NAMES\n2 a \x1b tail\n";
    let rule = Rule::of_file(text).unwrap();
    assert_eq!(
        [0, 1, 2, 3].map(|state| rule.colour(state).map(|it| it.0)),
        [None, Some(0x010203), Some(127), Some(254)]
    );
    assert_eq!([1, 2].map(|state| rule.state_name(state)), [None, Some("a \u{fffd} tail".into())]);
}

#[test]
fn every_spelling_of_life_is_life() {
    for text in
        ["B3/S23", "b3s23", "S23/B3", "23/3", "B3/23", " b3 / s32 ", "Life", "Conway's Life"]
    {
        assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
    }
}

#[test]
fn names_and_empty_halves_are_read() {
    for (text, rule) in [
        ("day and night", "B3678/S34678"),
        ("B2/S", "B2/S"),
        ("B234", "B234/S"),
        ("/2", "B2/S"),
        ("B/S0", "B/S0"),
    ] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), rule);
    }
}

#[test]
fn other_automata_are_refused_by_name() {
    for text in ["B39/S23", "Nobili32", "345/3/6/2", "B3/S23/X4", "23", "Banks-I"] {
        assert!(text.parse::<Rule>().unwrap_err().to_string().contains(text), "{text}");
    }
}

#[test]
fn each_rule_is_written_in_gollys_canonical_form() {
    const LIFE_MAP: &str =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    for (text, canonical) in [
        ("b2nic_s", "B2cin/S"),
        ("B2ceikn/S12", "B2-a/S12"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2aceikn3/S", "B23/S"),
        ("B2-3/S", "B23/S"),
        ("B2-aceikn3/S", "B3/S"),
        ("2-i34q/3", "B3/S2-i34q"),
        ("TLife", "B3/S2-i34q"),
        ("34/2h", "B2/S34H"),
        ("b31s210v", "B13/S012V"),
        ("w110", "W110"),
        (&format!("{LIFE_MAP}=="), LIFE_MAP),
    ] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical);
    }
    assert!(LIFE_MAP.parse::<Rule>().unwrap().acts_like(&Rule::LIFE));
    assert!(
        NAMED_RULES.into_iter().flat_map(|(_, rules)| rules).all(|(name, rule, _)| name
            .parse::<Rule>()
            .unwrap()
            .to_string()
            == *rule)
    );
}

#[test]
fn a_bad_rule_gets_the_place_and_the_cause() {
    for (text, words) in [
        ("B2z/S23", "at '2z': there is no such letter for two neighbours"),
        ("B3/S238c", "at '8c'"),
        ("B7/S2H", "at '7': a cell has at most 6 neighbours"),
        ("B2a/S2V", "at '2a': a rule that ends in V"),
        ("B2a-c/S", "at '2a-c'"),
        ("W111", "even"),
        ("MAPabc", "has 3"),
        ("MAPab?def", "at '?def'"),
    ] {
        let error = text.parse::<Rule>().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn every_arrangement_has_a_letter_of_its_own_count() {
    for block in Block::all() {
        let mut own = letters(Neighbourhood::Moore.count(block)).peekable();
        let letter = letter_of(block);
        assert!(if own.peek().is_none() {
            letter.is_none()
        } else {
            own.any(|it| Some(it.0) == letter)
        });
    }
    assert!((1..8).flat_map(letters).all(|(letter, block)| letter_of(block) == Some(letter)));
}

#[test]
fn b0_is_run_by_the_rules_that_golly_documents() {
    let pair = |text: &str| {
        [0, 1].map(|at| text.parse::<Rule>().unwrap().against_background(at).to_string())
    };
    assert_eq!(pair("AntiLife"), ["B3/S23", "B3/S23"]);
    assert_eq!(pair("B03/S23"), ["B1245678/S0145678", "B56/S58"]);
}

#[test]
fn a_table_that_is_matched_gives_what_its_tree_gives() {
    for seed in crate::testing::seeds(60) {
        let mut dice = crate::testing::Dice::new(seed);
        let text = crate::testing::table_from(&mut dice);
        let [tree, table] =
            [usize::MAX, 0].map(|work| super::file::RuleFile::read_with(&text, work).unwrap());
        for _ in 0..500 {
            let block = [(); 9].map(|()| dice.below(4) as u8);
            assert_eq!(
                tree.next(|place| block[place]),
                table.next(|place| block[place]),
                "seed {seed}"
            );
        }
    }
}

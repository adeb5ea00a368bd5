//! Round trips, and the ways in which a file gets damaged on its way here, in every format.

use std::collections::BTreeSet;
use std::io::Write;

use proptest::prelude::*;

use super::read::warning::Doubt;
use super::*;
use crate::base::geom::{Cell, Size};
use crate::model::pattern::{Builder, Pattern};
use crate::model::topology::Topology;
use crate::testing::{any_cells, any_rule, seeded};

const KINDS: [Kind; 5] = [Kind::Rle, Kind::Macrocell, Kind::Plaintext, Kind::Life106, Kind::Init];

fn written(document: &Document, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    format.write(document, &mut bytes).unwrap();
    bytes
}

fn parsed(text: impl AsRef<[u8]>) -> Result<Document, ReadError> {
    read(text.as_ref(), ReadOptions::default())
}

fn shape(document: &Document) -> Pattern {
    document.world.cells.centred_on(Cell::default())
}

fn any_document() -> impl Strategy<Value = Document> {
    let board = (300..340u32, 300..340u32).prop_map(|(width, height)| Size::new(width, height));
    let topology = prop_oneof![
        Just(Topology::Plane),
        board.clone().prop_map(Topology::Torus),
        board.prop_map(Topology::Bounded)
    ];
    let text = || "[!-~é]([ -~é]{0,20}[!-~é])?";
    let notes =
        (prop::option::of(text()), prop::option::of(text()), prop::collection::vec(text(), 0..3));
    (any_cells(), topology, any_rule(), prop_oneof![Just(0), 0..1u64 << 62], notes).prop_map(
        |(cells, topology, rule, generation, (name, author, comments))| {
            let cells = topology.centre(&cells.into_iter().collect()).unwrap();
            Document {
                world: World { generation, ..World::new(cells, topology, rule) },
                notes: Notes { name, author, comments, ..Notes::default() },
            }
        },
    )
}

#[test]
fn a_header_counts_after_words_on_its_line() {
    for (header, cells) in
        [("x = 3, y = 2, rule = tlife", "3o$bo!"), ("x=2,y=2,rule=WireWorld", "2C$BC!")]
    {
        let clean = parsed(format!("{header}\n{cells}")).unwrap().world;
        for words in ["Here is an example:", "Code: Select all", "[quote=Max]"] {
            for between in ["\n", " "] {
                let post = parsed(format!("Hello\n{words} {header}{between}{cells}\nBye")).unwrap();
                assert_eq!(post.world, clean, "{words}");
                assert_eq!(post.notes.comments, ["Hello", words, "Bye"]);
            }
        }
    }
    for only_mentioned in [
        "It is not x = 9, y = 9, rule = B2/S\nx = 3, y = 1, rule = B3/S23\n3o!",
        "#C x = 9, y = 9, rule = B2/S\n3o!",
        "It fits x = 3, y = 1 cells\n3o!",
        "3o!\nTry it with x = 3, y = 1, rule = B2/S",
        "Nobody would write x = 9, y = 9, rule = B2/S for this\n.OOO.",
    ] {
        let world = parsed(only_mentioned).unwrap().world;
        assert_eq!(
            (world.population(), world.rule.to_string()),
            (3, "B3/S23".into()),
            "{only_mentioned}"
        );
    }
}

/// What editors, forums and mail do to a text. Any of them can come on top of those before it.
const MISHAPS: [fn(&str) -> String; 11] = [
    |text| format!("#R by a friend\n#G liders collide\n{text}"),
    |text| format!("{text}thanks\n"),
    |text| text.replace('\n', "  \n"),
    |text| text.replace('\n', "\n\n"),
    |text| text.replace(' ', "\u{a0}"),
    |text| text.lines().map(|line| format!("    {line}\n")).collect(),
    |text| format!("[code]{}[/code]\n", text.trim_end()),
    |text| format!("```\n{text}```\n"),
    |text| format!("Here is my pattern:\n\n{text}\nEnjoy, and tell me what you think\n"),
    |text| text.lines().map(|line| format!("> {line}\n")).collect(),
    |text| text.trim_end().into(),
];

const ENCODINGS: [fn(&str) -> Vec<u8>; 5] = [
    |text| text.into(),
    |text| format!("\u{feff}{text}").into(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    |text| text.chars().map(|c| c as u8).collect(),
];

const CLEAN_CASES: [&str; 17] = [
    include_str!("../../tests/cases/clean.rle"),
    include_str!("../../tests/cases/no-header.rle"),
    include_str!("../../tests/cases/clean.cells"),
    include_str!("../../tests/cases/life105.lif"),
    include_str!("../../tests/cases/life106.lif"),
    include_str!("../../tests/cases/clean.mc"),
    include_str!("../../tests/cases/clean.init"),
    include_str!("../../tests/cases/zeros-and-ones.txt"),
    include_str!("../../tests/cases/sheet.csv"),
    include_str!("../../tests/cases/no-end-mark.rle"),
    include_str!("../../tests/misread/dot-and-a.rle"),
    include_str!("../../tests/misread/dblife.l"),
    include_str!("../../tests/misread/dblife-placed.l"),
    include_str!("../../tests/misread/hashes.txt"),
    include_str!("../../tests/misread/tight-blocks.lif"),
    include_str!("../../tests/misread/remark-like-a-rule.rle"),
    include_str!("../../tests/misread/remark-like-a-generation.rle"),
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_written_reads_back_or_the_loss_is_told(document in any_document(), kind in prop::sample::select(&KINDS[..]), gzip: bool) {
        let format = Format { kind, gzip };
        let (mut back, world) = (parsed(written(&document, format)).unwrap(), &document.world);
        let warnings = std::mem::take(&mut back.notes.warnings);
        prop_assert!(warnings.iter().all(|warning| warning.doubt == Doubt::InvertedInGolly));
        prop_assert_eq!((shape(&back), &back.notes), (shape(&document), &document.notes));
        let warning = format.warning(&document).map(|losses| losses.to_string()).unwrap_or_default();
        prop_assert_eq!(warning.contains("rule"), back.world.rule != world.rule);
        prop_assert_eq!(warning.contains("board"), back.world.topology != world.topology);
        prop_assert_eq!(warning.contains("generation"), back.world.generation != world.generation);
        prop_assert!(warnings.is_empty() || warning.contains("B0"));
        if matches!(kind, Kind::Rle | Kind::Macrocell) {
            prop_assert_eq!(back, document);
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_mishaps_in_any_format_leave_the_cells_alone(
        clean in prop::sample::select(&CLEAN_CASES[..]),
        mishaps in prop::sample::subsequence(&MISHAPS[..], 0..5),
        line_end in prop::sample::select(&["\n", "\r\n", "\r"][..]),
        encode in prop::sample::select(&ENCODINGS[..]),
        gzip: bool,
        padding in prop::sample::select(&[0, 1, 512][..]),
    ) {
        let text = mishaps.iter().fold(clean.replace('\r', ""), |text, mishap| mishap(&text));
        let mut bytes = encode(&text.replace('\n', line_end));
        if gzip {
            let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            packer.write_all(&bytes).unwrap();
            bytes = packer.finish().unwrap();
            bytes.resize(bytes.len() + padding, 0);
        }
        prop_assert_eq!(parsed(bytes).map(|document| shape(&document)), Ok(shape(&parsed(CLEAN_CASES[0]).unwrap())), "{}", text);
    }
}

#[test]
fn states_read_back_from_rle_macrocell_and_a_journal() {
    use crate::testing::{Dice, family_rule_from, seeds, states_from};
    for seed in seeds(60) {
        let mut dice = Dice::new(seed);
        let rule = family_rule_from(&mut dice);
        let area = crate::base::geom::Area::new(
            Cell::new(-20, 7),
            1 + dice.below(80) as i128,
            1 + dice.below(40) as i128,
        );
        let long = Pattern::solid(crate::base::geom::Size::new(5000, 1).area())
            .in_state((rule.states() - 1) as u8);
        let world = World::new(
            states_from(&mut dice, area, rule.states()).union(&long),
            Topology::Plane,
            rule,
        );
        let notes = Notes { encloses_rule: rule.file_text().is_some(), ..Notes::default() };
        let document = Document { world, notes };
        for kind in [Kind::Rle, Kind::Macrocell] {
            let mut file = Vec::new();
            Format::from(kind).write(&document, &mut file).unwrap();
            let options = ReadOptions {
                rule: Some(rule).filter(|_| kind == Kind::Macrocell),
                ..Default::default()
            };
            assert_eq!(read(&file, options).unwrap().world, document.world, "seed {seed}");
        }
        let mut file = Vec::new();
        journal::begin(&document, &mut file).unwrap();
        journal::Entry::new(&document.world, &Pattern::default())
            .unwrap()
            .write(&mut file)
            .unwrap();
        assert_eq!(journal::read(&mut &file[..], usize::MAX).unwrap(), document, "seed {seed}");
    }
}

#[test]
fn a_late_rule_line_cannot_leave_cells_in_states_that_it_lacks() {
    for text in
        ["x = 2, y = 1, rule = /2/9\nH\n#R B3/S23\no!", "[M2]\n#R /2/9\n1 0 8 0 0\n#R B3/S23\n"]
    {
        assert!(
            parsed(text).is_err_and(|error| error.to_string().contains("no state 8")),
            "{text}"
        );
    }
}

#[test]
fn mcell_has_its_own_letters_and_keeps_its_remarks() {
    let Document { world, notes } =
        parsed("#MCell 4.20\r\n#GAME Generations\r\n#RULE /2/99\r\n#D Hello\r\n#L 2aA.\r\n#L bX$A")
            .unwrap();
    assert_eq!(
        (world.cells.state_counts(), notes.comments),
        ([(1, 1), (25, 2), (72, 1)].into(), vec!["Hello".into()])
    );
}

#[test]
fn an_archive_past_the_limit_is_refused_before_it_is_unpacked() {
    let mut archive =
        std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/families/one.zip")).unwrap();
    let entry = archive.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    for (size, cause) in [(1u32 << 30, "limit of 512 MiB"), (5, "damaged")] {
        archive[entry + 24..][..4].copy_from_slice(&size.to_le_bytes());
        let error = read(&archive, ReadOptions::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_stray_character_in_any_row_is_an_error_on_its_line() {
    for clean in CLEAN_CASES {
        let lines: Vec<&str> = clean.lines().collect();
        let is_cells = |line: &str| {
            let is_drawn = line.chars().all(|c| ".#".contains(c));
            is_drawn || !(line.starts_with(['#', '!', '[', 'x', '-']) || line.contains('@'))
        };
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| is_cells(line)) {
            let mut damaged = lines.clone();
            let row = format!("{}?{}", &line[..1], &line[1..]);
            damaged[index] = &row;
            let outcome = parsed(damaged.join("\n"));
            assert!(
                matches!(outcome, Err(ReadError { line: Some(number), .. }) if number == index + 1),
                "{row}: {outcome:?}"
            );
        }
    }
}

#[test]
fn drawings_are_read_as_their_authors_meant() {
    let glider = shape(&parsed("bo$2bo$3o!").unwrap());
    for text in [
        " *\n  *\n***",
        ". O .\n. . O\nO O O",
        "1 0\n2 1\n0 2\n1 2\n2 2",
        "0 1 0\n0 0 1\n1 1 1",
        ",1,\n,,1\n1,1,1",
        "FALSE;TRUE;FALSE\nFALSE;FALSE;TRUE\nTRUE;TRUE;TRUE",
        "\"0,0\",\"1,0\",\"0,0\"\n\"0,0\",\"0,0\",\"1,0\"\n\"1,0\",\"1,0\",\"1,0\"",
        " #\n  #\n###",
        "#N Glider\n.#.\n..#\n###",
        "####\n.O.\n..O\nOOO",
        ".A$2.A$3A!",
        ".O\n2.O\n3O",
        "0E+00,1E+00,0.0\n0,0,1.00\n1,1,1",
    ] {
        assert_eq!(shape(&parsed(text).unwrap()), glider, "{text}");
    }
    assert_eq!(parsed("OO\nOO\n\nOO\nOO").unwrap().world.cells.bounds().unwrap().height, 5);
    assert!(parsed("O O.\nOOO").is_err() && parsed("#Life 1.06\n0 0\n5 abc").is_err());
}

#[test]
fn a_word_in_the_first_or_last_row_of_a_spreadsheet_is_an_error_and_not_a_title() {
    for word in ["NaN", "infinity", "n/a", "#DIV/0!", "#N/A", "about 1"] {
        for (text, line) in
            [(format!("{word},1,0\n0,0,1\n1,1,1"), 1), (format!("0,1,0\n0,0,1\n{word},1,1"), 3)]
        {
            assert!(
                matches!(parsed(&text), Err(ReadError { line: Some(number), .. }) if number == line),
                "{text}"
            );
        }
    }
}

#[test]
fn impossible_boards_are_refused_by_name() {
    for board in ["K10*,10*", "C8+1,8", "S12,9", "K0,68*", "T10+1,10+1", "T0,9+1", "X5", "T5*,5"] {
        let refusal = parsed(format!("x = 1, y = 1, rule = B3/S23:{board}\no!")).unwrap_err();
        assert!(refusal.to_string().contains(board), "{refusal}");
    }
}

#[test]
fn a_name_comes_through_in_every_encoding() {
    for encode in ENCODINGS {
        let notes = parsed(encode("#N Éclair à l'été\n#O Jörg\n3o!")).unwrap().notes;
        assert_eq!([notes.name.unwrap(), notes.author.unwrap()], ["Éclair à l'été", "Jörg"]);
    }
}

/// The line that a reading refuses or first warns of.
fn doubted_line(text: &str) -> Option<usize> {
    match parsed(text) {
        Ok(document) => document.notes.warnings.first()?.line,
        Err(error) => error.line,
    }
}

#[test]
fn letters_in_place_of_the_end_of_the_last_row_are_never_passed_over() {
    for clean in CLEAN_CASES {
        assert_eq!(doubted_line(clean), None, "{clean}");
        let mut lines: Vec<&str> = clean.lines().filter(|line| !line.starts_with('-')).collect();
        let last = lines.pop().unwrap();
        for (kept, damage) in [(0, "QQQ"), (1, "QQ"), (1, "zz"), (3, " zz qq"), (3, "thanks")] {
            let text = format!("{}\n{}{damage}", lines.join("\n"), &last[..kept]);
            assert_eq!(doubted_line(&text), Some(lines.len() + 1), "{text}");
        }
    }
}

#[test]
fn a_guess_names_its_line() {
    let unended = "x = 3, y = 3\nbo$2bo$3o";
    for word in ["thanks", "thanks!", "ok", "ok!", "bob", "Enjoy", "see you", "A glider", "..."] {
        assert_eq!(doubted_line(&format!("{unended}\n{word}")), Some(3), "{word}");
        assert_eq!(doubted_line(&format!("{unended} {word}")), Some(2), "{word}");
    }
    for (text, line) in [
        ("x = 3, y = 3\nbo$2bo", 2),
        ("OQQ\n..O\nOOO", 1),
        (".O.\n.3O\nOOO", 2),
        ("#QQ\n..#\n###", 1),
        ("# a glider\n#\n.#.\n..#\n###", 2),
        ("#Life 1.06\n5 abc\n0 0", 2),
        ("#R Barbara's Brain\n3o!", 1),
        ("#RNoSuchRule\nx = 1, y = 1\nC!", 1),
        ("#rb2z/s12\n3o!", 1),
        ("x = 3, y = 1\n3o!\nand this one too:\nx = 2, y = 2\n2o$2o!", 4),
        ("#G 3 gliders\n3o!", 1),
        ("\"1,0\", \"0,0\"\n\"0,0\", \"1,0\"", 1),
        ("'1,0','0,0'\n'0,0','1,0'", 1),
        ("#C\nx = 1, y = 1, rule = B03/S238:T9,9\no!", 2),
        ("#CXRLE Gen=3\nx = 1, y = 1, rule = B03/S23:T9,9\no!", 2),
    ] {
        assert_eq!(doubted_line(text), Some(line), "{text}");
    }
    assert_eq!(doubted_line("#CXRLE Gen=2\nx = 1, y = 1, rule = B03/S23:T9,9\no!"), None);
}

#[test]
fn a_rule_in_a_remark_holds_in_every_format() {
    let unstated = |clean: &str| clean.replace(", rule = B3/S23", "").replace("#R B3/S23\n", "");
    for clean in CLEAN_CASES.map(unstated) {
        for tag in ["#r23/36", "#RB36/S23", "#R B36/S23 (a note)", "#RHighLife", "#Rule: b36s23"] {
            let world = parsed(format!("{tag}\n{clean}")).unwrap().world;
            assert_eq!(world.rule.to_string(), "B36/S23", "{tag}\n{clean}");
        }
    }
}

#[test]
fn a_pattern_is_where_its_file_puts_it() {
    for (text, x, y) in [
        ("#P-1 -2\nx = 1, y = 1\no!", -1, -2),
        ("#R-1 -2\nx = 1, y = 1\no!", -1, -2),
        ("#Life 1.05\n#P-1 -2\n*", -1, -2),
        ("!\n2kh@!\n2O", -1, -2),
        ("#CXRLE Pos=4294967296,0\no!", 1 << 32, 0),
        ("x = 2, y = 0, rule = B3/S23:P51,31\n2o!", 0, 0),
        ("#CXRLE Pos=1,1\nx = 0, y = 0, rule = B3/S23:P51,31\n2o!", 26, 16),
        ("#r B3/S23:P51,31\n2o!", 25, 15),
    ] {
        assert_eq!(parsed(text).unwrap().world.cells.cells()[0], Cell::new(x, y), "{text}");
    }
}

#[test]
fn a_timeline_opens_at_its_first_frame() {
    let frames =
        "[M2]\n#G 9\n#FRAMES 2 7 2^1\n*$\n4 1 0 0 0\n#FRAME 0 2\n**$\n4 3 0 0 0\n#FRAME 1 4";
    let Document { world, notes } = parsed(frames).unwrap();
    assert_eq!((world.cells.population(), world.generation), (1, 7));
    assert_eq!(notes.warnings, [Warning { line: Some(3), doubt: Doubt::Timeline }]);
    assert!(parsed(frames.replace("#FRAME 0 2", "#FRAME 0 9")).is_err());
}

#[test]
fn reading_obeys_its_memory_and_its_control() {
    let within = |text: &str, memory| {
        read(text.as_bytes(), ReadOptions { memory: Some(memory), ..ReadOptions::default() })
    };
    let lines = |line: fn(u64) -> String| (1..=2000).map(line).collect::<String>();
    for text in [
        lines(|n| format!("{} {}\n", n * n * 7919, n * 104_729)),
        lines(|n| format!("{}o$\n", 1_000_000_000 - n * n * 7919 % 100_000_000)),
        lines(|_| "#C a remark\n".repeat(10)) + "o!",
        lines(|_| "0110\n".repeat(10)),
        format!("[M2]\n{}", lines(|_| "*$\n".repeat(10))),
    ] {
        let limit = 1 << 20;
        assert_eq!(within(&text, limit), Err(Cause::OutOfMemory { limit }.into()));
        let cells = within(&text, 16 << 20).unwrap().world.cells;
        assert!(cells.bytes_beyond(&Pattern::default()) < 16 << 20);
        let options = ReadOptions::default();
        options.control.cancel();
        assert!(matches!(read(text.as_bytes(), options).unwrap_err().cause, Cause::Cancelled(_)));
    }
}

#[test]
fn long_runs_are_written_as_briefly_as_they_were_read() {
    let text = "x = 1000000007, y = 3, rule = B3/S23\n1000000000o$7b1000000000o$o999999bo!\n";
    let document = parsed(text).unwrap();
    let through_macrocell = parsed(written(&document, Kind::Macrocell.into())).unwrap();
    for document in [document, through_macrocell] {
        assert_eq!(written(&document, Kind::Rle.into()), text.as_bytes());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn runs_of_any_length_are_the_cells_that_they_cover(
        runs in prop::collection::vec((-600..600i128, -40..40i128, 1..900i128), 0..24),
    ) {
        let mut builder = Builder::default();
        let mut cells = BTreeSet::new();
        for (x, y, length) in runs {
            builder.add_run(Cell::new(x, y), length);
            cells.extend((x..x + length).map(|x| (y, x)));
        }
        let listed: Vec<_> = builder.finish().cells().iter().map(|cell| (cell.y, cell.x)).collect();
        prop_assert_eq!(listed, Vec::from_iter(cells));
    }
}

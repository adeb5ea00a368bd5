//! Explain, Identify, the settling news and the graph.

use super::*;
use crate::analysis::identify::Identity;
use crate::ui::{reason, settled};
use crate::view::look::Palette;

fn verdict(rig: &Rig) -> Option<&Identity> {
    rig.app.session.watches.identify.as_ref()?.verdict.found()
}

fn tally(rig: &Rig) -> String {
    let seen = rig.app.session.watches.identify.as_ref().and_then(|state| state.objects.found());
    let counts =
        seen.unwrap().counts.iter().map(|count| format!("{} {}", count.count, count.label()));
    counts.collect::<Vec<_>>().join(", ")
}

fn news(rig: &Rig) -> Option<String> {
    settled(&rig.app.session, false)
}

#[test]
fn explain_zooms_in_and_marks_just_what_next_then_does() {
    for rule in ["B3/S23", "B2/S"] {
        let mut rig = Rig::new(&format!("r-pentomino --size 100 --rule {rule}"));
        rig.click("Explain");
        let marked = |colour: Colour| -> CellSet {
            let has_mark = |cell: &Cell| {
                let rect = rig.rect_of(cell.x, cell.y);
                (rect.x..rect.right())
                    .any(|x| rig.app.canvas.at(Pixel::new(x, rect.centre().y)) == colour)
            };
            (46..55).flat_map(|x| (46..55).map(move |y| Cell::new(x, y))).filter(has_mark).collect()
        };
        let (born, dying) = (marked(Palette::STANDARD.created), marked(Palette::STANDARD.killed));
        let before = rig.cells();
        rig.click("Next");
        assert_eq!((born, dying), (&rig.cells() - &before, &before - &rig.cells()));
    }
}

#[test]
fn the_reason_follows_the_rule() {
    let why = |line: &str, x, y| {
        let mut rig = Rig::new(line);
        rig.click("Clear");
        (10..13).for_each(|x| rig.click_cell(Button::Left, x, 10));
        reason(rig.world(), Cell::new(x, y))
    };
    assert_eq!(
        why("", 10, 10),
        "This live cell has 1 live neighbour, so it dies of loneliness: survival takes 2 or 3."
    );
    assert_eq!(
        why("", 11, 9),
        "This dead cell has 3 live neighbours, so it is born: a birth takes exactly 3."
    );
    assert!(why("--rule B678/S01", 11, 9).ends_with("stays dead: a birth takes 6, 7 or 8."));
    assert!(why("--rule B678/S01", 11, 10).contains("overcrowding"));
    assert!(why("--rule Seeds", 11, 10).ends_with("nothing survives."));
    assert!(why("-r - b/3/2550", 11, 9).ends_with("has a 25.5% chance to be born."));
}

#[test]
fn identify_names_the_board_the_selection_and_what_is_in_view() {
    let mut rig = Rig::new("");
    rig.pick_up("pulsar");
    rig.click_cell(Button::Left, 0, 0);
    rig.type_text("i");
    assert_eq!(verdict(&rig).unwrap().name.as_deref(), Some("pulsar"));
    const SHIP_COLOUR: u32 = 0xff8fc0;
    assert_eq!((tally(&rig).as_str(), rig.count(SHIP_COLOUR)), ("1 pulsar", 0));

    rig.click("Glider");
    rig.click_cell(Button::Left, 50, 30);
    assert_eq!(tally(&rig), "1 glider, 1 pulsar");
    let corner = rig.rect_of(49, 29);
    assert_eq!(rig.app.canvas.at(Pixel::new(corner.x - 2, corner.y + 2)).0, SHIP_COLOUR);

    rig.click("Select");
    rig.drag_cells(Button::Left, &[(45, 25), (55, 35)]);
    assert_eq!(
        verdict(&rig).unwrap().kind.sentence(),
        "A spaceship of period 4, speed c/4 diagonal."
    );
    rig.click("Identify");
    assert_eq!(rig.count(SHIP_COLOUR), 0);
}

#[test]
fn a_long_identification_leaves_the_window_free_and_esc_ends_it() {
    let mut rig = Rig::new("--random --seed 1 --size 2048 --rule Seeds");
    rig.app.session.patience = Duration::ZERO;
    rig.type_text("i");
    rig.wait(300, 1);
    rig.until(|rig| rig.app.session.watches.identify.as_ref().unwrap().progress() > Some(0));
    rig.press(Key::Esc);
    assert!(rig.app.session.watches.identify.is_none());
}

#[test]
fn the_status_line_tells_when_the_board_settles() {
    let ends = [
        ("diehard -n 500", "Died at generation 130"),
        ("exploder --size 60 -n 26", "Period 3 since generation 26"),
        ("glider --size 100 -n 1", "Period 4 since generation 0, moving at c/4 diagonal"),
        ("r-pentomino -n 1e6", "Period 2 since generation 1,103, with ships leaving"),
        ("block -n 1", "Frozen since generation 0"),
    ];
    for (line, expected) in ends {
        let mut rig = Rig::new(&format!("{line} --face workbench"));
        rig.until(|rig| news(rig).is_some());
        assert_eq!(news(&rig).unwrap(), expected);
    }
    let mut rig = Rig::new("exploder --size 60 -n 26");
    rig.until(|rig| news(rig).is_some());
    rig.click("Back");
    assert_eq!(news(&rig), None);
    rig.click("Next");
    assert!(news(&rig).is_some());
    rig.click_cell(Button::Left, 1, 1);
    assert_eq!(news(&rig), None);
    rig.click("Next");
    rig.until(|rig| news(rig).as_deref() == Some("Repeats every 3 steps since generation 27"));
}

#[test]
fn the_graph_follows_the_run_forward_and_back() {
    let mut rig = Rig::new("pulsar");
    let populations = |rig: &Rig| {
        rig.app
            .session
            .tab
            .timeline
            .population_log
            .samples()
            .iter()
            .map(|it| it.most)
            .collect::<Vec<_>>()
    };
    rig.type_text("....");
    assert_eq!(populations(&rig), [48, 56, 72, 48, 56]);
    rig.click("Graph");
    let below_board = rig.app.session.tab.viewport.camera.viewport().bottom();
    let curve = |rig: &Rig| {
        let rows = rig.app.canvas.pixels().chunks(1080).skip(below_board as usize).take(140);
        rows.flat_map(|row| &row[..760]).filter(|&&pixel| pixel == Palette::STANDARD.live.0).count()
    };
    let before = curve(&rig);
    rig.type_text(",,");
    assert_eq!(populations(&rig), [48, 56, 72]);
    assert!((100..before).contains(&curve(&rig)));
}

#[test]
fn the_verdict_keeps_up_with_a_run() {
    let mut rig = Rig::new("glider-gun --size 100 --speed 2000");
    rig.type_text("i ");
    assert_eq!(verdict(&rig).unwrap().kind.word(), "gun");
    rig.wait(2000, 20);
    assert_eq!(verdict(&rig).unwrap().kind.word(), "oscillator");
}

#[test]
fn explain_moves_in_on_live_cells_and_out_again() {
    let mut rig = Rig::new("");
    rig.click_cell(Button::Left, 3, 3);
    rig.click_cell(Button::Left, 96, 96);
    let whole = rig.rect_of(3, 3);
    rig.click("Explain");
    assert!(
        rig.app
            .session
            .tab
            .viewport
            .bounds_within(
                &rig.app.session.world().cells,
                rig.app.session.tab.viewport.camera.cells_in_view()
            )
            .is_some()
    );
    rig.click("Explain");
    assert_eq!(rig.rect_of(3, 3), whole);
}

//! lifecv's two windows: every key, every click, and every ARG that shows in a window.

use super::*;
use crate::base::geom::Size;
use crate::format::{Format, Kind};
use crate::session::task::Task;
use crate::ui::input::event::Button::{Left, Middle, Right};
use crate::view::sphere::Mapping;

const GREEN: u32 = 0x00ff00;
const RED: u32 = 0xff0000;

/// Stopped, with every cell dead.
fn empty(line: &str) -> Rig {
    let mut rig = Rig::new(line);
    rig.click("Clear");
    rig
}

#[test]
fn both_windows_start_running_with_one_row_of_buttons() {
    for (mode, generations_per_view) in [("-s", 1), ("-r", 4)] {
        let mut rig = Rig::new(&format!("{mode} - S/1"));
        assert_eq!(
            (rig.app.canvas.size(), rig.world().topology.size()),
            (Size::square(600), Some(Size::square(100)))
        );
        rig.wait(80, 5);
        assert_eq!(rig.generation(), 11 * generations_per_view);
        assert!(rig.count(GREEN) > 1000 && rig.count(RED) > 1000);
        assert!(
            ["Stop", "Next", "Clear", "Random", "Patterns"]
                .iter()
                .all(|label| rig.rect(label).y == rig.rect("More").y)
        );
        rig.click("More");
        rig.click("Less");
        rig.click("Patterns");
        rig.type_text("puls");
        rig.click("Pulsar");
        assert!(
            rig.button("Reset").is_none()
                && rig.app.session.is_on(&crate::session::Command::Arm("pulsar"))
        );
    }
}

#[test]
fn each_button_has_its_shape_in_the_rectangle() {
    let mut rig = empty("-r -20");
    rig.click_cell(Right, 19, 19);
    assert_eq!(rig.cells(), cells(&[(19, 19), (0, 19), (19, 0), (0, 0)]));
    rig.click_cell(Right, 19, 19);
    rig.click_cell(Middle, 10, 10);
    let light = rig.cells();
    rig.type_text("..");
    assert!(light.len() == 12 && light.contains(&Cell::new(6, 10)) && rig.cells() == light);
    rig.click_cell(Left, 10, 10);
    rig.click_cell(Middle, 10, 10);
    assert_eq!(rig.cells(), cells(&[(10, 10)]));
}

#[test]
fn a_drag_scrolls_the_torus_and_a_wobble_is_still_a_click() {
    let mut rig = empty("-r -20 M/2");
    let at = rig.pixel_of(1, 1);
    rig.drag(Left, &[at, Pixel::new(at.x + 4, at.y - 4)]);
    assert!(
        [(1, 1), (21, 1), (1, 21), (21, 21)].iter().all(|&(x, y)| rig.colour_of(x, y).0 == GREEN)
    );
    rig.drag_cells(Left, &[(10, 10), (7, 15)]);
    assert_eq!(
        (rig.cells(), rig.colour_of(38, 26).0, rig.colour_of(1, 1).0),
        (cells(&[(1, 1)]), GREEN, RED)
    );
    rig.click_cell(Left, 18, 6);
    assert_eq!(rig.population(), 0);
}

#[test]
fn clicks_find_their_cell_on_a_turned_sphere() {
    for (button, population) in [(Left, 1), (Right, 4), (Middle, 12)] {
        let mut rig = empty("-s -20");
        rig.app.session.tab.viewport.globe.angles = [2.0, 4.0, 1.0];
        let (session, at) = (&rig.app.session, Pixel::new(400, 350));
        let cell = Mapping::new(
            session.tab.viewport.camera.viewport(),
            Size::square(20),
            &session.tab.viewport.look,
            &session.tab.viewport.globe,
        )
        .pick(at)
        .unwrap();
        rig.click_at(button, at);
        let [red, green, _] = rig.app.canvas.at(at).channels();
        assert_eq!(
            (rig.population(), rig.world().cells.is_alive(cell), green > red),
            (population, button != Middle, button != Middle)
        );
    }
}

#[test]
fn sliders_set_halt_and_reset_the_spin() {
    let mut rig = Rig::new("-s -20 t/2/1000");
    let end_of = |rig: &Rig, name: &str| {
        let rect = rig.rect(&format!("Slider {name}"));
        Pixel::new(rect.right() - 1, rect.bottom() - 1)
    };
    let spin_all =
        |rig: &mut Rig| ["x", "y", "z"].map(|name| rig.click_at(Left, end_of(rig, name)));
    spin_all(&mut rig);
    rig.wait(500, 1);
    assert_eq!(rig.app.session.tab.viewport.globe.angles, [1.0; 3]);
    rig.drag(Left, &[end_of(&rig, "x"), Pixel::new(300, 300)]);
    assert_eq!(
        (rig.app.session.tab.viewport.globe.spins, rig.app.session.tab.viewport.globe.angles),
        ([0.0, 1.0, 1.0], [1.0; 3])
    );
    rig.drag(Left, &[end_of(&rig, "y"), Pixel::new(595, 3)]);
    assert_eq!(
        (rig.app.session.tab.viewport.globe.spins, rig.app.session.tab.viewport.globe.angles),
        ([0.0; 3], [0.0; 3])
    );

    for (key, spins, angle) in [
        ("x", [0.0, 1.0, 1.0], 1.0),
        ("y", [1.0, 0.0, 1.0], 1.0),
        ("z", [1.0, 1.0, 0.0], 1.0),
        ("a", [0.0; 3], 1.0),
        ("0", [0.0; 3], 0.0),
    ] {
        spin_all(&mut rig);
        rig.app.session.tab.viewport.globe.angles = [1.0; 3];
        rig.type_text(key);
        assert_eq!(
            (rig.app.session.tab.viewport.globe.spins, rig.app.session.tab.viewport.globe.angles),
            (spins, [angle; 3]),
            "{key}"
        );
    }
}

#[test]
fn space_freezes_everything_and_g_plus_and_minus_set_the_pace() {
    let mut rig = Rig::new("-s -20 t/1/100");
    let mut generations_in_a_second = |keys: &str| {
        rig.type_text(keys);
        let (generation, angles) = (rig.generation(), rig.app.session.tab.viewport.globe.angles);
        rig.wait(1000, 10);
        (rig.generation() - generation, rig.app.session.tab.viewport.globe.angles != angles)
    };
    let seen = ["", " ", " ", "g", "g", "+", "--"].map(&mut generations_in_a_second);
    assert_eq!(
        seen,
        [(10, true), (0, false), (10, true), (40, true), (10, true), (20, true), (5, true)]
    );
}

#[test]
fn c_and_d_go_to_the_bounds_and_leave_marks() {
    let mut rig = empty("-r -50 m/1000/6000 C/1/2/3 K/4/5/6 G/4");
    rig.type_text("c");
    assert_eq!((rig.population(), rig.count(0x010203)), (1500, 1500 * 16));
    rig.type_text("d");
    assert_eq!((rig.population(), rig.count(0x040506)), (250, 1250 * 16));

    let mut rig = empty("-r -50 d/0.7");
    rig.type_text("c");
    assert_eq!((rig.population(), rig.notice()), (750, "Created 750 cells. Undo takes that back"));
    rig.type_text("c");
    assert_eq!(rig.population(), 825);
    rig.type_text("d");
    assert_eq!(rig.population(), 750);
    rig.type_text("d");
    assert_eq!((rig.population(), rig.notice()), (675, "Destroyed 75 cells. Undo takes that back"));
    rig.press(Key::Ctrl('z'));
    assert_eq!(rig.population(), 750);
}

#[test]
fn a_click_on_any_cell_of_a_shape_or_where_it_was_made_takes_it_away() {
    for (button, steps) in [(Right, ""), (Middle, ""), (Middle, ".")] {
        let mut rig = empty("-r -20");
        let make = |rig: &mut Rig| {
            rig.click_cell(button, 19, 1);
            rig.type_text(steps);
        };
        make(&mut rig);
        for cell in rig.cells().into_iter().chain([Cell::new(19, 1)]) {
            rig.click_cell(button, cell.x, cell.y);
            assert_eq!(rig.population(), 0, "{button:?} at {cell:?}");
            make(&mut rig);
        }
    }
}

#[test]
fn r_and_w_keep_the_true_initial_state_through_clear_and_edits() {
    let initial = Rig::new("-t -30 S/9").app.session.tab.timeline.start().world;
    for mode in ["-r", "-s"] {
        let mut rig = empty(&format!("{mode} -30 S/9"));
        rig.type_text("cw");
        let Some(Effect::Do(Task::WriteNew(_, _, written))) = rig.effects().pop() else { panic!() };
        rig.type_text("r");
        assert_eq!((rig.world(), &written.world), (&initial, &initial));
    }
}

#[test]
fn the_first_minus_halves_the_pace_and_the_sphere_says_why_it_has_no_grain() {
    let mut rig = Rig::new("-r -20");
    rig.type_text("-");
    assert_eq!(rig.app.session.player.speed, crate::settings::Speed::Rate(60.0));
    assert!(Rig::new("-s -20 G/4").notice().contains("flat view"));
}

#[test]
fn a_run_that_prints_waits_for_its_reader_and_keys_still_work() {
    let mut rig = Rig::new("-r -20 v");
    rig.app.set_output_blocked(true);
    let generation = rig.generation();
    rig.wait(100, 5);
    assert_eq!(rig.generation(), generation);
    rig.type_text("v");
    rig.wait(100, 5);
    assert!(rig.generation() > generation);
}

#[test]
fn a_long_way_prints_its_statistics_as_it_goes() {
    let mut rig = Rig::new("-r -20 v g/1");
    rig.app.session.apply(crate::session::Command::GoTo(1 << 50));
    rig.send(&[]);
    let reached = rig.generation();
    assert!((4096..20_000).contains(&reached) && rig.effects().len() >= 4096, "{reached}");
    rig.app.set_output_blocked(true);
    rig.wait(100, 5);
    assert!(rig.generation() == reached && rig.app.session.player.is_stepping());
    rig.app.session.apply(crate::session::Command::Cancel);
    assert!(!rig.app.session.player.is_stepping());
}

#[test]
fn s_r_and_w_keep_restore_and_write_a_state() {
    let mut rig = Rig::new("-r -30 S/9");
    let written = |rig: &mut Rig| {
        rig.type_text("w");
        let Some(Effect::Do(Task::WriteNew(name, Format { kind: Kind::Init, .. }, document))) =
            rig.effects().pop()
        else {
            panic!("nothing to write")
        };
        (name.display().to_string(), document.world)
    };
    let (name, initial) = written(&mut rig);
    rig.type_text(" r");
    assert_eq!((name.as_str(), rig.world()), ("life_9_0", &initial));
    rig.type_text("...s");
    let saved = rig.world().clone();
    rig.type_text("..");
    assert_eq!(written(&mut rig), ("life_9_3".into(), saved.clone()));
    rig.type_text("r");
    assert_eq!(*rig.world(), saved);
}

#[test]
fn v_prints_each_view_and_q_quits() {
    let mut rig = empty("-r -20");
    rig.type_text("v");
    for x in 4..7 {
        rig.click_cell(Left, x, 4);
    }
    rig.type_text("  v.q");
    rig.type_text("v ");
    rig.wait(8, 1);
    let line = |generation| {
        Effect::Print(format!(
            "generation={generation} population=3 born=8 died=8 inserted=0 removed=0"
        ))
    };
    assert_eq!(rig.effects(), [Effect::Quit, line(5), line(9)]);
    rig.click_cell(Left, 12, 12);
    rig.type_text(".");
    assert_eq!(
        rig.effects(),
        [Effect::Print("generation=10 population=3 born=2 died=3 inserted=1 removed=0".into())]
    );
}

#[test]
fn history_keys_match_their_args() {
    let picture = |args: &str, keys: &str| {
        let mut rig = Rig::new(&format!("-r -30 S/1 {args}"));
        rig.type_text(&format!("{keys} {}", ".".repeat(12)));
        rig.app.canvas.pixels().to_vec()
    };
    let pictures = [("f", "f"), ("h", "h"), ("f n", "hn")].map(|(args, keys)| {
        assert!(picture(args, "") == picture("", keys), "{args}");
        picture(args, "")
    });
    assert!(
        pictures[0] != pictures[1] && pictures[1] != pictures[2] && pictures[2] == picture("", "")
    );
}

#[test]
fn every_arg_of_the_look_changes_the_picture_in_either_spelling() {
    let picture = |line: String| Rig::new(&line).app.canvas.pixels().to_vec();
    let sphere = [
        "antialias/1",
        "Mirror/1",
        "Relative/0.3",
        "pole/45",
        "Table/1.5",
        "Alternative",
        "Created",
        "Killed",
        "faintinghistory",
        "history",
        "window/300",
        "window/320/200",
    ];
    let args = sphere
        .iter()
        .map(|arg| ("-s", arg))
        .chain(["Grain/3", "Mirror/2", "Alternative"].iter().map(|arg| ("-r", arg)));
    for (mode, long) in args {
        let short = format!("{}{}", &long[..1], long.trim_start_matches(char::is_alphabetic));
        let [plain, long_picture, short_picture] =
            ["", long, &short].map(|arg| picture(format!("{mode} -30 w/280 S/1 {arg}")));
        assert!(long_picture == short_picture && long_picture != plain, "{mode} {long}");
    }
    for name in ["Live", "Dead", "Created", "Killed", "Button", "Velum", "Neutral"] {
        for spelling in [name, &name[..1]] {
            let rig = Rig::new(&format!("-s -30 S/1 p/20 {spelling}/201/102/53"));
            assert!(rig.count(0xc96635) > 100, "{spelling}");
        }
    }
}

#[test]
fn the_rectangle_has_the_largest_grain_that_fits_and_at_least_two() {
    assert_eq!(
        ["-r -100", "-r -10", "-r -1000"].map(|line| Rig::new(line).rect_of(0, 0).width),
        [5, 52, 2]
    );
}

#[test]
fn the_standard_window_has_the_sphere_too() {
    let mut rig = Rig::new("--neutral-color 1,2,200");
    rig.click("Sphere");
    rig.drag(Left, &[Pixel::new(300, 330), Pixel::new(400, 330)]);
    assert!(rig.population() > 10 && rig.count(0x0102c8) == 0 && rig.button("Slider z").is_some());
    rig.drag(Middle, &[Pixel::new(380, 100), Pixel::new(380, 440)]);
    assert!(rig.count(0x0102c8) > 1000);
}

//! Running, drawing and dropping patterns, in the standard window and the classic one.

use super::*;
use crate::base::geom::Size;
use crate::model::topology::Topology;
use crate::session::Panel;
use crate::settings::Speed;
use crate::testing::naive_advance;
use crate::ui::input::event::Button::{Left, Middle, Right};

#[test]
fn it_opens_stopped_on_an_empty_torus_with_the_buttons_beside_it() {
    let mut rig = Rig::new("");
    rig.wait(1000, 10);
    assert_eq!(
        (rig.world().topology, rig.generation(), rig.population()),
        (Topology::Torus(Size::square(100)), 0, 0)
    );
    let size = rig.app.canvas.size();
    assert!(size.width <= 1366 && size.height <= 700);
    assert!(
        rig.app
            .interface
            .last_frame
            .hotspots
            .iter()
            .all(|button| button.rect.x > rig.rect_of(99, 0).right())
    );
}

#[test]
fn a_click_toggles_and_a_drag_keeps_its_first_value() {
    let mut rig = Rig::new("");
    rig.click_cell(Left, 0, 99);
    assert_eq!(rig.cells(), cells(&[(0, 99)]));
    rig.click_cell(Left, 0, 99);
    rig.drag_cells(Left, &[(10, 10), (40, 10), (10, 10)]);
    assert_eq!(rig.cells(), (10..=40).map(|x| Cell::new(x, 10)).collect());
    rig.drag_cells(Left, &[(12, 10), (50, 10)]);
    rig.drag_cells(Right, &[(10, 5), (10, 15)]);
    assert_eq!(rig.cells(), cells(&[(11, 10)]));
}

#[test]
fn the_rate_follows_the_clock_and_not_the_frames() {
    for frames in [20, 60, 500] {
        let mut rig = Rig::new("glider --size 20 --window 480x360");
        let start = rig.world().clone();
        rig.click("Start");
        rig.wait(2000, frames);
        rig.click("Stop");
        rig.wait(1000, 5);
        assert_eq!(*rig.world(), naive_advance(&start, 21), "{frames} frames");
    }
}

#[test]
fn next_takes_exactly_one_step_and_reset_returns_to_the_drawing() {
    let mut rig = Rig::new("");
    rig.drag_cells(Left, &[(99, 0), (99, 2)]);
    let drawn = rig.cells();
    rig.click("Next");
    assert_eq!((rig.generation(), rig.cells()), (1, cells(&[(98, 1), (99, 1), (0, 1)])));
    rig.type_text("....");
    assert_eq!(rig.generation(), 5);
    rig.click("Reset");
    assert_eq!((rig.generation(), rig.cells()), (0, drawn));
}

#[test]
fn random_fills_evenly_and_clear_empties() {
    let mut rig = Rig::new("--seed 1");
    rig.click("Random");
    let first = rig.cells();
    assert!((3550..3950).contains(&first.len()));
    rig.click("Random");
    assert_ne!(rig.cells(), first);
    rig.click("Clear");
    assert_eq!(rig.population(), 0);
}

#[test]
fn each_pattern_is_armed_dropped_and_disarmed() {
    let patterns =
        [("Glider", 5), ("Exploder", 12), ("Tumbler", 22), ("Spaceship", 9), ("Glider gun", 36)];
    let mut rig = Rig::new("");
    for (label, population) in patterns {
        rig.click("Clear");
        rig.click(label);
        rig.click_cell(Left, 50, 40);
        assert_eq!(rig.world().cells.bounds().unwrap().centre(), Cell::new(50, 40), "{label}");
        rig.click_cell(Left, 0, 0);
        assert_eq!(rig.population(), 2 * population, "{label} wraps round the corner");
        rig.click(label);
        rig.click_cell(Left, 20, 80);
        assert_eq!(rig.population(), 2 * population + 1, "{label}");
    }
}

#[test]
fn an_armed_pattern_shows_a_ghost_and_turns() {
    let mut rig = Rig::new("");
    rig.click("Glider");
    // With the pointer still on the button, it waits in the middle of the view.
    let Cell { x, y } = rig.app.session.tab.viewport.middle_cell();
    assert_ne!(rig.colour_of(x, y - 1), rig.colour_of(x - 1, y - 1));
    rig.send(&[Event::Move(rig.pixel_of(10, 10))]);
    assert_ne!(rig.colour_of(10, 9), rig.colour_of(9, 9));
    assert_eq!(rig.population(), 0);
    rig.type_text("]][m");
    rig.click_cell(Left, 10, 10);
    rig.press(Key::Esc);
    assert_eq!(rig.cells(), cells(&[(11, 9), (9, 10), (11, 10), (10, 11), (11, 11)]));
    assert!(!rig.app.session.is_on(&crate::session::Command::Arm("glider")));
}

#[test]
fn find_picks_up_a_pattern_of_the_library() {
    let mut rig = Rig::new("");
    rig.find("pulsar");
    rig.click_cell(Left, 30, 30);
    assert_eq!(rig.population(), 48);
}

#[test]
fn a_pattern_is_never_clipped_by_an_edge() {
    let mut rig = Rig::new("--topology bounded --size 20");
    rig.click("Glider gun");
    assert!(rig.notice().contains("36x9") && rig.notice().contains("20x20"));
    rig.click("Tumbler");
    rig.click_cell(Left, 1, 1);
    assert_eq!(rig.population(), 0);
}

#[test]
fn faster_reaches_full_speed_and_stop_still_answers() {
    let mut rig = Rig::new("--random --seed 2 --start");
    let start = rig.world().clone();
    rig.type_text(&"+=".repeat(8));
    assert_eq!(rig.app.session.player.speed, Speed::Max);
    rig.until(|rig| rig.generation() > start.generation + 200);
    rig.click("Stop");
    let stopped = rig.generation();
    rig.wait(100, 5);
    assert_eq!(rig.generation(), stopped);
    rig.type_text(&"-".repeat(20));
    assert_eq!(rig.app.session.player.speed, Speed::Rate(1.0));
}

#[test]
fn editing_works_while_it_runs() {
    let mut rig = Rig::new("--start");
    rig.drag_cells(Left, &[(5, 5), (6, 5), (6, 6), (5, 6)]);
    rig.wait(1000, 10);
    assert_eq!((rig.population(), rig.generation()), (4, 11));
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_the_middle_button_pans() {
    let mut rig = Rig::new("");
    let (home, at) = (rig.rect_of(20, 30), rig.pixel_of(20, 30));
    rig.send(&[Event::Wheel(5, at)]);
    let zoomed = rig.rect_of(20, 30);
    assert!(zoomed.width > 3 * home.width && zoomed.contains(at));
    rig.drag(Middle, &[at, Pixel::new(at.x + 37, at.y - 11)]);
    assert_eq!(rig.rect_of(20, 30), Rect { x: zoomed.x + 37, y: zoomed.y - 11, ..zoomed });
    rig.click_cell(Left, 20, 30);
    assert_eq!(rig.cells(), cells(&[(20, 30)]));
    rig.press(Key::Home);
    assert_eq!(rig.rect_of(20, 30), home);
    rig.press(Key::Right);
    rig.press(Key::PageUp);
    assert!(rig.rect_of(20, 30).x < home.x && rig.rect_of(20, 30).width > home.width);
}

#[test]
fn every_button_is_reachable_in_a_small_window_and_no_size_panics() {
    let mut rig = Rig::new("--random --face workbench");
    let labels = |rig: &Rig| {
        rig.app
            .interface
            .last_frame
            .hotspots
            .iter()
            .map(|button| button.label.clone())
            .collect::<Vec<_>>()
    };
    let all = labels(&rig);
    rig.app.resize(Size::new(480, 360));
    rig.send(&[]);
    assert_eq!(labels(&rig), all);
    for label in &all {
        let rect = rig.rect(label);
        assert!(rect.width >= 36 && rect.height >= 20, "{label}: {rect:?}");
        assert_eq!(
            all.iter().filter(|other| !rig.rect(other).overlap(rect).is_empty()).count(),
            1,
            "{label}"
        );
    }
    rig.click("Help");
    for (width, height) in [(1, 1), (1, 900), (900, 1), (37, 41)] {
        rig.app.resize(Size::new(width, height));
        rig.send(&[]);
        let window = Rect::of(Size::new(width, height));
        let stray =
            rig.app.interface.last_frame.hotspots.iter().find(|button| {
                !button.rect.is_empty() && button.rect.overlap(window) != button.rect
            });
        assert!(stray.is_none() && rig.count(0) == 0, "{width}x{height}: {stray:?}");
    }
}

#[test]
fn help_covers_the_board_and_tab_hides_the_buttons() {
    let mut rig = Rig::new("");
    rig.type_text("?");
    assert_eq!(
        (rig.app.session.panels.open, rig.effects()),
        (Some(Panel::Help), vec![Effect::PrintHelp])
    );
    rig.click_cell(Left, 50, 70);
    rig.click("Done");
    assert_eq!((rig.app.session.panels.open, rig.population()), (None, 0));
    rig.press(Key::Tab);
    assert!(rig.button("Start").is_none());
    rig.press(Key::Tab);
    rig.click("Close");
    assert_eq!(rig.effects(), [Effect::Quit]);
}

#[test]
fn classic_paints_only_while_stopped_and_has_two_buttons() {
    let mut rig = Rig::new("--preset classic");
    assert_eq!(
        (rig.world().topology, rig.app.interface.last_frame.hotspots.len()),
        (Topology::Bounded(Size::square(100)), 2)
    );
    assert_eq!(rig.count(0xffffff), 500 * 500);
    rig.drag_cells(Left, &[(0, 4), (0, 7)]);
    rig.click_cell(Left, 0, 5);
    rig.click_cell(Right, 0, 7);
    assert_eq!(
        (rig.cells(), rig.colour_of(0, 5)),
        (cells(&[(0, 4), (0, 5), (0, 6)]), Colour::BLACK)
    );
    rig.click("Go");
    rig.click_cell(Left, 50, 50);
    assert_eq!(rig.cells(), cells(&[(0, 5), (1, 5)]));
    assert!(rig.button("Go").is_none());
    rig.click("Stop");
    assert!(
        rig.button("Stop").is_none() && rig.button("Go").is_some() && rig.button("Close").is_some()
    );
}

//! The window on the plane.

use super::*;
use crate::settings::Speed;
use crate::ui::input::event::Button::{Left, Middle};

#[test]
fn faster_goes_on_into_leaps_and_fit_shows_all_of_a_huge_pattern() {
    let mut rig = Rig::new("glider-gun --dead-color black --live-color white");
    rig.repeat(
        40,
        |rig| rig.click("Faster"),
        |rig| rig.app.session.player.speed == Speed::Leap(42),
    );
    rig.click("Start");
    rig.click("Stop");
    assert_eq!(rig.generation(), 1 << 42);
    rig.click("Fit");
    let bounds = rig.world().cells.bounds().unwrap();
    let (drawn, viewport) = (
        rig.app.session.tab.viewport.camera.projection().rect_of(bounds),
        rig.app.session.tab.viewport.camera.viewport(),
    );
    assert!(bounds.width > 1 << 39 && drawn.overlap(viewport) == drawn && drawn.width > 250);
    // The stream of gliders is a diagonal line.
    for along in 1..drawn.width - 1 {
        let near =
            (-2..=2).map(|dy| rig.app.canvas.at(Pixel::new(drawn.x + along, drawn.y + along + dy)));
        assert!(near.into_iter().any(|colour| colour != Colour::BLACK), "{along}");
    }
    assert_eq!(rig.app.canvas.at(Pixel::new(drawn.x + 200, drawn.y + 20)), Colour::BLACK);
}

#[test]
fn cells_can_be_drawn_and_dropped_anywhere() {
    let mut rig = Rig::new("--topology plane");
    let middle = rig.app.session.tab.viewport.camera.viewport().centre();
    rig.app.session.tab.viewport.camera.zoom = crate::view::projection::Zoom::Shrunk(38);
    rig.drag(Middle, &[middle, Pixel::new(middle.x + 100, middle.y + 100)]);
    rig.send(&[Event::Wheel(100, middle)]);
    assert_eq!(rig.app.session.tab.viewport.camera.zoom.grain(), 256);
    rig.click("Glider");
    rig.click_at(Left, middle);
    rig.type_text("....");
    let bounds = rig.world().cells.bounds().unwrap();
    assert!(rig.population() == 5 && bounds.x < -(1 << 40) && bounds.y < -(1 << 40));
    assert!(!rig.app.session.allows(&crate::session::Command::ToggleSphere));
}

#[test]
fn random_fills_what_is_in_view() {
    let mut rig = Rig::new("--topology plane --seed 1");
    rig.click("Random");
    assert_eq!(
        rig.world().cells.bounds(),
        Some(rig.app.session.tab.viewport.camera.cells_in_view())
    );
}

#[test]
fn a_long_step_leaves_the_window_working_and_stop_cancels_it() {
    let mut rig = Rig::new("--random --size 64 --topology plane --rule Seeds --seed 1");
    let start = rig.world().clone();
    rig.app.session.patience = Duration::ZERO;
    rig.app.session.player.speed = Speed::Leap(40);
    rig.click("Start");
    rig.wait(1000, 10);
    assert!(rig.app.session.player.is_waiting());
    rig.click("Stop");
    assert_eq!(*rig.world(), start);
    rig.app.session.patience = Duration::from_secs(60);
    rig.click("Next");
    assert_eq!(*rig.world(), crate::testing::naive_advance(&start, 1));
}

#[test]
fn a_step_that_cannot_fit_says_so_and_keeps_the_board() {
    let mut rig = Rig::new("--random --size 2000 --topology plane --memory 1 --seed 1");
    let start = rig.world().clone();
    rig.click("Start");
    assert!(
        rig.notice().contains("1 MiB of memory")
            && !rig.notice().contains("--")
            && *rig.world() == start
            && !rig.app.session.player.is_running()
    );
}

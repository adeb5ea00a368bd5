//! Colours, marks and history, by their pixels.

use super::*;
use crate::base::geom::Size;
use crate::ui::input::event::Button::Left;

const CELLS: &str = "--live-color 0,0,252 --dead-colour black";
const LIVE: Colour = Colour(0x0000fc);

fn with_blinker(options: &str) -> Rig {
    let mut rig = Rig::new(&format!("{CELLS} {options}"));
    rig.drag_cells(Left, &[(4, 5), (6, 5)]);
    rig
}

#[test]
fn cells_buttons_and_velum_have_exactly_the_colours_given() {
    let rig = with_blinker("--button-color #123456 --velum-color 9/8/7 --grain 4 --window 900x600");
    assert_eq!(rig.app.canvas.size(), Size::new(900, 600));
    assert_eq!(
        (rig.count(LIVE.0) > 0, rig.rect_of(0, 0).width, rig.colour_of(5, 5), rig.colour_of(5, 6)),
        (true, 4, LIVE, Colour::BLACK)
    );
    let next = rig.rect("Next");
    assert_eq!(rig.app.canvas.at(Pixel::new(next.x + 6, next.y + 6)), Colour(0x123456));
    assert_eq!(rig.app.canvas.at(Pixel::new(0, 0)), Colour(0x090807));
}

#[test]
fn a_button_looks_different_in_each_state() {
    let mut rig = Rig::new("");
    let at = Pixel::new(rig.rect("Tumbler").x + 6, rig.rect("Tumbler").y + 6);
    let mut fills =
        vec![rig.app.canvas.at(Pixel::new(rig.rect("Stop").x + 6, rig.rect("Stop").y + 6))];
    for events in [
        &[][..],
        &[Event::Move(at)],
        &[Event::Press(Left, at)],
        &[Event::Release(Left, at), Event::Leave],
    ] {
        rig.send(events);
        assert!(!fills.contains(&rig.app.canvas.at(at)), "{events:?}");
        fills.push(rig.app.canvas.at(at));
    }
}

#[test]
fn grid_lines_can_be_left_out() {
    let dead_pixels = |options| with_blinker(options).count(0);
    assert_eq!(dead_pixels("--no-grid-lines"), (10_000 - 3) * 36);
    assert_eq!(dead_pixels(""), (10_000 - 3) * 25);
}

#[test]
fn marks_last_one_generation_and_each_colour_turns_on_its_own() {
    let (red, yellow) = (Colour(0xff0000), Colour(0xffff00));
    let after_a_step = |options| {
        let mut rig = with_blinker(options);
        let drawn = rig.colour_of(5, 5);
        rig.click("Next");
        [drawn, rig.colour_of(5, 4), rig.colour_of(5, 5), rig.colour_of(4, 5)]
    };
    assert_eq!(after_a_step(""), [LIVE, LIVE, LIVE, Colour::BLACK]);
    assert_eq!(after_a_step("--created-color yellow"), [yellow, yellow, LIVE, Colour::BLACK]);
    assert_eq!(after_a_step("--killed-color red"), [LIVE, LIVE, LIVE, red]);
    assert_eq!(
        after_a_step("--created-color yellow --killed-color red --mark edits"),
        [yellow, LIVE, LIVE, Colour::BLACK]
    );
    assert_eq!(
        after_a_step("--created-color yellow --killed-color red --mark none"),
        after_a_step("")
    );
    assert_ne!(after_a_step("--mark changes")[3], Colour::BLACK);
}

#[test]
fn a_fading_trail_counts_generations() {
    let mut rig = Rig::new(&format!("{CELLS} --history fading"));
    rig.click_cell(Left, 5, 5);
    let mut last = LIVE;
    while last != Colour::BLACK {
        rig.click("Next");
        let faded = rig.colour_of(5, 5);
        rig.wait(500, 3);
        assert!(faded.0 < last.0 && rig.colour_of(5, 5) == faded);
        last = faded;
    }
    assert!(rig.generation() > 5);
}

#[test]
fn six_generation_history_spells_out_each_state() {
    let mut rig = with_blinker("--history six --speed 1000");
    rig.click("Start");
    rig.wait(11, 1);
    assert_eq!(rig.generation(), 12);
    assert_eq!(
        [(5, 5), (4, 5), (5, 4), (4, 4)].map(|(x, y)| rig.colour_of(x, y).0),
        [63 * 4, 0b101010 * 4, 0b010101 * 4, 0]
    );
}

#[test]
fn cells_show_in_every_theme_and_on_a_given_ground() {
    let cells = |options| {
        let mut rig = Rig::new(options);
        rig.click_cell(Left, 5, 5);
        (rig.colour_of(5, 5), rig.colour_of(9, 9))
    };
    let all = ["", "--theme light", "--theme contrast", "--dead-color white"].map(cells);
    for (index, (live, dead)) in all.into_iter().enumerate() {
        assert!(live.contrast(dead) > 4.5 && !all[..index].contains(&(live, dead)), "{index}");
    }
    assert_eq!(cells("--theme dark"), all[0]);
    assert_eq!(all[3].1, Colour::WHITE);
}

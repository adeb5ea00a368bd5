//! A touchpad is enough, on any screen.

use super::*;
use crate::base::geom::Size;
use crate::ui::input::event::Button::Left;

#[test]
fn shift_drag_the_hand_and_sideways_scrolling_all_pan() {
    let ways: [fn(&mut Rig); 2] = [|rig| rig.send(&[Event::Shift(true)]), |rig| rig.click("Hand")];
    for way in ways {
        let mut rig = Rig::new("");
        let (before, at) = (rig.rect_of(0, 0), rig.pixel_of(40, 40));
        way(&mut rig);
        rig.drag(Left, &[at, Pixel::new(at.x + 30, at.y + 20)]);
        assert_eq!(rig.rect_of(0, 0), Rect { x: before.x + 30, y: before.y + 20, ..before });
        rig.send(&[Event::Sideways(1)]);
        assert!(rig.rect_of(0, 0).x < before.x && rig.population() == 0);
    }
}

#[test]
fn shift_click_makes_a_traffic_light() {
    let mut rig = Rig::new("-r -20");
    rig.click("Clear");
    rig.send(&[Event::Shift(true)]);
    rig.click_cell(Left, 10, 10);
    assert_eq!(rig.population(), 12);
}

#[test]
fn zooming_out_stops_in_sight_and_a_drag_there_pans() {
    for line in ["glider", "--size 10", "--size 5000", "glider-gun -n 2^20"] {
        let mut rig = Rig::new(line);
        (0..70).for_each(|_| rig.click("Zoom out"));
        let (world, camera) = (rig.world().clone(), rig.app.session.tab.viewport.camera);
        let subject = world.cells.bounds().unwrap_or(world.topology.area());
        let drawn = camera.projection().rect_of(subject);
        assert!(drawn.width >= subject.width.min(40) as i32, "{line}: {drawn:?}");
        if camera.zoom.shrink() > 0 {
            rig.drag(Left, &[drawn.centre(), Pixel::new(drawn.centre().x + 9, drawn.centre().y)]);
            let moved = rig.app.session.tab.viewport.camera.projection().rect_of(subject);
            assert_eq!((moved.x - drawn.x, rig.world()), (9, &world), "{line}");
        }
    }
}

#[test]
fn the_scale_sizes_the_interface_and_leaves_what_was_given_exact() {
    let [plain, double] = ["", "--scale 2"].map(Rig::new);
    assert_eq!(double.app.canvas.size(), Size::new(2160, 1328));
    assert_eq!(double.rect("Next").height, 2 * plain.rect("Next").height);

    let mut rig = Rig::new("--scale 2 --window 1900x1300 --grain 5");
    assert_eq!((rig.app.canvas.size(), rig.rect_of(0, 0).width), (Size::new(1900, 1300), 5));
    rig.press_all(&[Key::Ctrl('-'), Key::Ctrl('-'), Key::Ctrl('-'), Key::Ctrl('+')]);
    assert_eq!((rig.rect("Next").height, rig.rect_of(0, 0).width), (54, 5));
    assert_eq!(
        Rig::new("--scale 4 --window 480x360").rect("Close"),
        Rig::new("--window 480x360").rect("Close")
    );
}

#[test]
fn the_first_lesson_works_on_a_very_large_screen() {
    for scale in ["1", "2"] {
        let mut rig = Rig::new(&format!("glider --size 100 --window 3840x2160 --scale {scale}"));
        let fitted = rig.rect_of(50, 50).width;
        rig.click("Explain");
        for _ in 0..2 {
            let viewport = &rig.app.session.tab.viewport;
            assert!(viewport.shows_counts() && rig.rect_of(50, 50).width > 2 * fitted);
            assert!(viewport.camera.cells_in_view().contains(Cell::new(50, 50)));
            rig.press_all(&[Key::Left, Key::Home]);
        }
    }
}

#[test]
fn a_board_that_was_all_in_view_stays_so_beside_the_cards() {
    for window in ["480x360", "1080x664", "1900x700"] {
        let mut rig = Rig::new(&format!("glider --size 5 --window {window} --face workbench"));
        let before = rig.rect_of(3, 3);
        for (index, card) in
            ["Identify", "Graph", "Glider", "Graph", "Identify", "Glider"].into_iter().enumerate()
        {
            rig.click(card);
            assert!(rig.app.session.tab.viewport.shows_all(rig.world()), "{card} at {window}");
            // Where the margin has room for a card, no cell moves for it.
            assert!(index > 0 || window != "1900x700" || rig.rect_of(3, 3) == before);
        }
        assert_eq!(rig.rect_of(3, 3), before);
    }
    // Where Explain has to zoom, it keeps the cell under the pointer there.
    let mut rig = Rig::new("glider --size 100");
    let at = rig.pixel_of(20, 30);
    rig.send(&[Event::Move(at)]);
    rig.find("explain");
    assert!(rig.rect_of(20, 30).width >= 20 && rig.rect_of(20, 30).contains(at));
}

#[test]
fn start_stands_out_unless_the_buttons_were_given_a_colour() {
    let faces = |line| {
        let rig = Rig::new(line);
        ["Start", "Next"]
            .map(|it| rig.app.canvas.at(Pixel::new(rig.rect(it).x + 6, rig.rect(it).y + 6)))
    };
    assert!(faces("")[0].contrast(faces("")[1]) > 3.0);
    assert_eq!(faces("--button-color #123456"), [Colour(0x123456); 2]);
}

#[test]
fn a_click_in_a_text_field_moves_the_caret() {
    let mut rig = Rig::new("");
    rig.press(Key::Ctrl('k'));
    rig.type_text("lidér");
    let field = rig.app.interface.last_frame.field.unwrap();
    let after_one = field.left + rig.app.interface.font.width("gl", field.style);
    for (x, typed) in [(field.rect.x, "g"), (field.rect.right() - 1, "s"), (after_one, "-")] {
        rig.click_at(Button::Left, Pixel::new(x, field.rect.centre().y));
        rig.type_text(typed);
    }
    assert_eq!(rig.app.session.panels.typed, "gl-idérs");
}

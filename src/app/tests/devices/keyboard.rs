//! A keyboard is enough.

use super::*;
use crate::base::geom::Size;
use crate::session::{Command, Panel};
use crate::ui::input::event::Key::*;

#[test]
fn the_cursor_toggles_cells_drops_patterns_and_wraps() {
    let mut rig = Rig::new("--size 10");
    rig.press_all(&[Enter, Enter, ShiftRight, Enter, ShiftDown, Enter, Enter]);
    assert_eq!(rig.cells(), cells(&[(5, 5), (6, 5)]));
    rig.press_all(&[ShiftRight; 5]);
    rig.press(Enter);
    assert!(rig.cells().contains(&Cell::new(1, 6)));

    let mut rig = Rig::new("");
    rig.find("library");
    rig.type_text("blinker");
    rig.press_all(&[Enter, ShiftUp, ShiftUp, Char(']'), Enter]);
    assert_eq!(rig.cells(), cells(&[(50, 48), (50, 49), (50, 50)]));
}

#[test]
fn the_view_follows_the_cursor_and_the_pointer_takes_over_from_it() {
    let mut rig = Rig::new("--topology plane");
    rig.press_all(&[ShiftLeft; 200]);
    let cursor = rig.app.session.editor.cursor.keyed().unwrap();
    assert!(
        cursor.x == -199 && rig.app.session.tab.viewport.camera.cells_in_view().contains(cursor)
    );
    rig.send(&[Event::Move(rig.pixel_of(-190, 3))]);
    rig.press_all(&[ShiftDown, Enter]);
    assert_eq!(rig.cells(), cells(&[(-190, 4)]));
}

#[test]
fn the_keys_stretch_a_selection_and_move_it() {
    let mut rig = Rig::new("--size 20");
    rig.press_all(&[Enter, Enter, ShiftRight, Enter, ShiftRight, Enter]);
    rig.find("select");
    rig.press_all(&[Enter, ShiftLeft, Enter, ShiftUp]);
    assert_eq!(rig.cells(), cells(&[(10, 10), (11, 9), (12, 9)]));
}

#[test]
fn every_action_is_found_by_its_name() {
    let mut rig = Rig::new("glider --size 20 --window 480x360");
    rig.press(Ctrl('k'));
    let frame = &rig.app.interface.last_frame;
    let names = frame.hotspots[frame.panel_start + 2..].iter().map(|row| row.label.clone());
    let names: Vec<_> = names.collect();
    assert!(names.len() > 60);
    for name in names {
        rig.app.session.apply(Command::Type(name.to_uppercase()));
        rig.app.invalidate();
        rig.send(&[]);
        let frame = &rig.app.interface.last_frame;
        assert_eq!(frame.hotspots[frame.panel_start + 2].label, name);
    }
    rig.press(Esc);
    rig.find("popul time");
    assert!(rig.app.session.panels.shows_graph && rig.app.session.panels.open.is_none());
}

#[test]
fn tab_reaches_every_button_of_every_panel_and_scrolls_to_it() {
    for panel in ["rule", "size", "library", "save", "help"] {
        let mut rig = Rig::new("--window 480x360");
        rig.find(panel);
        let frame = &rig.app.interface.last_frame;
        let own = frame.hotspots[frame.panel_start + 2..].iter();
        for label in own.map(|button| button.label.clone()).collect::<Vec<_>>() {
            rig.press(Tab);
            let button = rig.button(&label).unwrap_or_else(|| panic!("{label} is out of sight"));
            assert_eq!(button.rect, button.whole, "{label}");
        }
        rig.press_all(&[Tab, Enter]);
        assert_eq!(rig.app.session.panels.open, None, "{panel}");
    }
}

#[test]
fn arrows_and_typing_work_the_rule_and_the_size() {
    let mut rig = Rig::new("");
    rig.find("rule");
    rig.press_all(&[Down, Right, Enter, Tab, Right, Enter, Down, Down, Char(' ')]);
    assert_eq!(rig.world().rule.to_string(), "B13/S123");
    rig.press(Esc);
    rig.click("Size");
    rig.type_text("200x120");
    rig.press(Enter);
    assert_eq!(rig.world().topology.size(), Some(Size::new(200, 120)));
}

#[test]
fn shortcuts_work_in_any_script_and_case_and_fields_take_the_letter() {
    let mut rig = Rig::new("glider");
    rig.press_all(&[Foreign('ю', '.'), Foreign('ю', '.'), Char('R')]);
    assert_eq!(rig.generation(), 0);
    rig.press_all(&[Ctrl('z'), Ctrl('z'), CtrlShift('z')]);
    assert_eq!(rig.generation(), 2);
    rig.press_all(&[Ctrl('k'), Foreign('й', 'q')]);
    let panels = &rig.app.session.panels;
    assert_eq!((panels.open, panels.typed.as_str()), (Some(Panel::Find), "й"));
}

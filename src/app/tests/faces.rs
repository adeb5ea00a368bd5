//! The first face and the workbench, and what is remembered of them.

use super::*;
use crate::session::Command;
use crate::settings::{Face, Preference, Preferences};
use crate::view::look::Theme;

fn buttons(rig: &Rig) -> usize {
    rig.app.interface.last_frame.hotspots.len()
}

#[test]
fn the_first_face_has_few_buttons_and_all_that_the_lab_asks_for() {
    let mut rig = Rig::new("");
    let labels = "Start Stop Next Clear Random Glider Exploder Tumbler Spaceship Back Faster Undo Library Explain Identify Learn Open Save Help Close More";
    assert_eq!(labels.split(' ').find(|label| rig.button(label).is_none()), None);
    let at_first = buttons(&rig);
    rig.click("Glider");
    assert!(at_first <= 24 && (at_first + 1..=at_first + 4).contains(&buttons(&rig)), "{at_first}");
    rig.click("More");
    assert!(buttons(&rig) > 40);
}

#[test]
fn no_label_is_cut_short_in_the_smallest_window() {
    let screens: [&[&str]; 16] = [
        &[],
        &["Glider"],
        &["More", "Glider"],
        &["All"],
        &["Library"],
        &["Learn"],
        &["Help"],
        &["Open"],
        &["Next", "Save"],
        &["Rule"],
        &["Rule", "Make your own", "S4 letters"],
        &["Size"],
        &["Size", "Stranger boards"],
        &["Go to"],
        &["Discover"],
        &["Learn", "Begin"],
    ];
    for (clicks, window) in screens.into_iter().flat_map(|it| [(it, "480x360"), (it, "390x760")]) {
        let mut rig = Rig::new(&format!("glider --size 20 --window {window}"));
        for &label in clicks {
            match label {
                "All" => (rig.click("More"), rig.press(Key::Ctrl('a'))).0,
                _ => rig.click(label),
            }
        }
        assert_eq!(rig.app.interface.last_frame.cut_labels, [""; 0], "{clicks:?} at {window}");
    }
}

#[test]
fn an_empty_board_does_not_run_and_a_quick_death_is_explained() {
    let mut rig = Rig::new("");
    rig.click("Start");
    rig.wait(1000, 10);
    assert!(rig.generation() == 0 && rig.notice().contains("nothing to run"));
    rig.click_cell(Button::Left, 5, 5);
    rig.click("Start");
    rig.wait(1000, 10);
    assert!(
        rig.generation() == 1
            && rig.notice().contains("at least 2")
            && rig.notice().contains("Explain")
    );
}

#[test]
fn the_pattern_buttons_follow_the_rule() {
    let rig = Rig::new("--rule WireWorld");
    let is_a_wire =
        |it: &Hotspot| it.hint.contains("pick it up") && it.label.to_lowercase().contains("wire");
    assert!(
        rig.button("Glider").is_none()
            && rig.app.interface.last_frame.hotspots.iter().any(is_a_wire)
    );
}

#[test]
fn choices_are_remembered_unless_a_flag_or_an_older_program_says_otherwise() {
    let mut rig = Rig::new("");
    rig.click("Theme");
    rig.app.session.apply(Command::Rescale(true));
    let mut stored = Preferences::default();
    for effect in rig.app.take_effects() {
        if let Effect::Do(Task::Remember(change)) = effect {
            stored.change(change);
        }
    }
    stored.change(Preference::LessonDone("block"));
    let recalled = |line: &str, text: String| {
        let mut settings = crate::cli::settings_for(line).unwrap();
        settings.recall(|| Some(text.into()));
        let session = crate::shell::io::source::open_app(settings, Vec::new()).unwrap().session;
        (
            session.panels.face,
            session.tab.viewport.look.theme,
            session.panels.scale,
            session.outbox.notice.is_some(),
        )
    };
    assert_eq!(recalled("", stored.text()), (Face::Workbench, Theme::Light, 1.25, false));
    assert_eq!(
        recalled("--face first --theme dark --scale 2", stored.text()),
        (Face::First, Theme::Dark, 2.0, false)
    );
    assert_eq!(
        recalled("--preset classic", stored.text()),
        (Face::First, Theme::Classic, 1.0, false)
    );
    assert_eq!(recalled("", "{ oops".into()), (Face::First, Theme::Dark, 1.0, true));
}

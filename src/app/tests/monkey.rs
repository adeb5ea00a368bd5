//! Random clicks, drags, keys and resizes, in every view and on every kind of board.

use std::collections::HashMap;

use super::*;
use crate::base::geom::Size;
use crate::library;
use crate::session::Command;
use crate::session::Session;
use crate::session::gallery::{FindUse, Search};
use crate::session::task::Reply;
use crate::testing::{Dice, seeds};

const WINDOWS: [&str; 16] = [
    "--random --size 33 --rule 345/2/40 --mark changes",
    "acorn --rule LifeSuper --history fading",
    "--random --rule WireWorld:C9,12 --view sphere",
    "--random --rule R3,C4,S6-19,B9-12,NC:P20,25",
    "patterns/lessons/crash.rle",
    "--random --size 1x3 --rule B01/S2",
    "--random --rule B2/S34H:K12*+1,9",
    "--random --rule tlife:S17",
    "acorn --rule B017/S1:T0,9",
    "--random --size 65 --topology bounded --history six --mark changes",
    "--random --size 30 --view sphere",
    "--random --size 20 --topology bounded --view sphere",
    "r-pentomino glider --history fading --face workbench",
    "--preset classic",
    "-r -20 M/3 C K b/2/500 m/100/5000 v",
    "-s -20",
];

const SPECIAL_KEYS: [Key; 20] = {
    use Key::*;
    [
        Left, Right, Up, Down, Home, PageUp, PageDown, Tab, Esc, End, Enter, Backspace, Delete,
        ShiftLeft, ShiftRight, ShiftUp, ShiftDown, ShiftTab, CtrlTab, Enter,
    ]
};

fn anywhere(rig: &Rig, dice: &mut Dice) -> Pixel {
    let Size { width, height } = rig.app.canvas.size();
    let mut along = |length: u32| dice.below(length as usize + 20) as i32 - 10;
    Pixel::new(along(width), along(height))
}

fn act(rig: &mut Rig, dice: &mut Dice) {
    let (here, there) = (anywhere(rig, dice), anywhere(rig, dice));
    let button =
        *dice.pick(&[Button::Left, Button::Left, Button::Left, Button::Middle, Button::Right]);
    match dice.below(21) {
        0..5 if !rig.app.interface.last_frame.hotspots.is_empty() => rig.click_at(
            Button::Left,
            dice.pick(&rig.app.interface.last_frame.hotspots).rect.centre(),
        ),
        0..6 => rig.click_at(button, here),
        6 => rig.send(&[Event::Press(button, here), Event::Release(button, here)].repeat(2)),
        7..10 => rig.drag(button, &[here, anywhere(rig, dice), there]),
        10..13 => {
            rig.press(Key::Char(*dice.pick(b"  +-gfhncdsrwvxyza0?.,.,[]{}<>>ptulemijB3/") as char))
        }
        13 => rig.press(Key::Ctrl(*dice.pick(b"zzyycxvvaaoskgtw+-") as char)),
        14..16 => rig.press(*dice.pick(&SPECIAL_KEYS)),
        16 => rig.send(&[Event::Wheel(*dice.pick(&[-70, -3, -1, 1, 3, 70]), here)]),
        17 => rig.send(&[*dice.pick(&[
            Event::Press(button, here),
            Event::Release(button, here),
            Event::Leave,
            Event::Shift(here.x % 2 == 0),
            Event::Sideways(here.y - 100),
        ])]),
        18 => {
            let sizes =
                [(1, 1), (40, 300), (300, 40), (200, 150), (480, 360), (480, 360), (900, 600)];
            let &(width, height) = dice.pick(&sizes);
            rig.app.resize(Size::new(width, height));
        }
        19 => {
            // Random clicks would seldom get so far.
            let searches = [
                Search::Collide,
                Search::Catalysts,
                Search::Synthesis,
                Search::Complete,
                Search::Parent(1),
            ];
            let (lesson, search) =
                (dice.below(library::lessons::all().len()), *dice.pick(&searches));
            let commands = [
                Command::OpenLesson(lesson),
                Command::Search(search),
                Command::UseFind(0, FindUse::Choose),
                Command::SelectAll,
            ];
            rig.app.apply(dice.pick(&commands).clone());
        }
        _ => rig.wait(300, 2),
    }
    if rig.asks_to_paste() {
        rig.app.receive(Reply::Pasted(dice.pick(library::entries()).document.clone().into()));
    }
}

#[test]
fn nothing_panics_and_undo_returns_to_the_start() {
    for seed in seeds(2 * WINDOWS.len() as u64) {
        let line = WINDOWS[seed as usize % WINDOWS.len()];
        // A failure's output then ends with what to run again.
        println!("seed {seed}: {line}");
        let settings =
            crate::cli::settings_for(&format!("{line} --seed 1 --window 480x360 --memory 32"))
                .unwrap();
        let mut rig =
            Rig { app: crate::shell::io::source::open_app(settings, Vec::new()).unwrap() };
        let (mut starts, mut dice) = (HashMap::new(), Dice::new(seed));
        for _ in 0..400 {
            let session = &rig.app.session;
            starts.entry(session.tab.id).or_insert_with(|| session.tab.timeline.start().world);
            let (id, had_edits) = (session.tab.id, session.tab.timeline.unsaved().is_some());
            act(&mut rig, &mut dice);
            let Session { tab, tabs, .. } = &rig.app.session;
            let is_kept = tabs.with(tab).chain(&tabs.closed).any(|tab| tab.id == id);
            assert!(is_kept || !had_edits, "a tab went with its edits");
            let world = rig.world();
            assert!(
                world.cells.bounds().is_none_or(|bounds| world.topology.area().encloses(bounds))
            );
            assert_eq!(world.rule.check_states(&world.cells), Ok(()));
        }
        // On a slow machine, an edit that is still under way would otherwise hold up the undoing.
        rig.app.session.patience = Duration::from_secs(60);
        rig.until(|rig| !rig.app.session.pending_edit.is_under_way());
        let session = &mut rig.app.session;
        session.apply(Command::Stop);
        // No act makes more than a few steps.
        (0..2000).for_each(|_| session.apply(Command::Undo));
        assert!(!session.allows(&Command::Undo));
        assert!(starts.get(&session.tab.id).is_none_or(|start| session.world() == start));
    }
}

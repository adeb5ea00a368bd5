//! Open, Save and the recovery of unsaved edits, on real files.

use std::fs;
use std::path::PathBuf;

use super::*;
use crate::session::Command;
use crate::shell::io::autosave_store::AutosaveStore;
use crate::shell::tasks::TaskRunner;
use crate::ui::input::event::Button::Left;

/// A rig whose tasks are done, in a folder of its own.
pub struct Desk {
    pub rig: Rig,
    runner: TaskRunner,
}

impl Desk {
    pub fn new(line: &str, folder: &tempfile::TempDir) -> Self {
        let store = AutosaveStore::new(folder.path().join(".unsaved"));
        let mut rig = Rig::offering(line, store.leftovers());
        let runner = TaskRunner::new(&rig.app.session.settings, store);
        rig.app.session.apply(Command::List(folder.path().into()));
        let mut desk = Self { rig, runner };
        desk.work();
        desk
    }

    pub fn work(&mut self) {
        for _ in 0..2 {
            self.rig.wait(1000, 1);
            for effect in self.rig.app.take_effects() {
                let Effect::Do(task) = effect else { continue };
                if matches!(task, Task::Remember(_)) {
                    continue;
                }
                self.runner
                    .perform(task, &Default::default())
                    .into_iter()
                    .for_each(|reply| self.rig.app.receive(reply));
            }
        }
        self.rig.send(&[]);
    }

    pub fn click(&mut self, labels: &[&str]) {
        for label in labels {
            self.rig.click(label);
            self.work();
        }
    }
}

pub fn write(folder: &tempfile::TempDir, name: &str, text: &str) -> PathBuf {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}

#[test]
fn open_previews_and_opens_in_a_tab() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "ships/one.cells", "!Name: Mine\n.O\n..O\nOOO");
    let mut desk = Desk::new("pulsar --size 30 --live-color #ff00ff", &folder);
    let before = desk.rig.world().clone();
    desk.click(&["Open", "ships"]);
    let unseen = desk.rig.count(0xff00ff);
    desk.click(&["one.cells"]);
    assert!(desk.rig.count(0xff00ff) >= unseen + 5 * 81 && *desk.rig.world() == before);
    desk.click(&["Open this"]);
    assert_eq!((desk.rig.population(), desk.rig.app.title()), (5, "Mine - Life".into()));
    desk.click(&["Tab 1"]);
    assert_eq!((desk.rig.world(), desk.rig.app.title()), (&before, "Pulsar - Life".into()));
}

#[test]
fn a_failed_open_says_why_and_leaves_the_board() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "bad.rle", "x = 3, y = 1\no?o!");
    let mut desk = Desk::new("pulsar", &folder);
    let before = desk.rig.world().clone();
    desk.click(&["Open", "bad.rle", "bad.rle"]);
    assert!(desk.rig.notice().contains("bad.rle: line 2: stray") && *desk.rig.world() == before);
}

#[test]
fn save_asks_before_it_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    let path = write(&folder, "glider.rle", "old");
    let mut desk = Desk::new("glider", &folder);
    desk.click(&["Save", "Save here", "Keep it"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    desk.click(&["Save here", "Replace"]);
    assert!(fs::read_to_string(&path).unwrap().starts_with("#N Glider\n#O Richard Guy\n"));
    desk.click(&["Next", "Save", "Plaintext", "Save here"]);
    assert!(
        desk.rig.notice().contains("drops the generation")
            && folder.path().join("glider.cells").exists()
    );
}

#[test]
fn unsaved_edits_are_offered_back_until_they_are_saved_or_discarded() {
    let folder = tempfile::tempdir().unwrap();
    let is_offered = || Desk::new("", &folder).rig.button("Restore").is_some();
    let mut first = Desk::new("glider --size 30 --rule HighLife", &folder);
    first.rig.click_cell(Left, 1, 1);
    first.work();
    let edited = first.rig.world().clone();
    assert!(!is_offered(), "its window is still open");
    drop(first);

    let mut second = Desk::new("--topology plane", &folder);
    second.click(&["Restore"]);
    assert!(*second.rig.world() == edited && second.rig.button("Restore").is_none());
    drop(second);
    let mut third = Desk::new("", &folder);
    third.click(&["Restore", "Save", "Save here"]);
    drop(third);
    assert!(!is_offered());

    Desk::new("", &folder).click(&["Random"]);
    Desk::new("", &folder).click(&["Discard"]);
    Desk::new("", &folder).click(&["Random", "Undo"]);
    assert!(!is_offered());
}

/// A window that finds the unsaved edits which `release` left.
fn after_release(release: &str, folder: &tempfile::TempDir) -> Desk {
    let released = format!("{}/tests/released/{release}/unsaved", env!("CARGO_MANIFEST_DIR"));
    fs::create_dir(folder.path().join(".unsaved")).unwrap();
    for file in fs::read_dir(released).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(".unsaved").join(file.file_name())).unwrap();
    }
    Desk::new("", folder)
}

#[test]
fn the_unsaved_edits_of_a_release_are_offered_back_whole() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = after_release("dd224fb", &folder);
    let offered = desk.rig.app.session.files.autosave.leftovers[0].summary.clone().unwrap();
    assert_eq!((offered.name.as_deref(), offered.population), (Some("Élan"), 10));
    desk.click(&["Restore"]);
    let (world, title) = (desk.rig.world(), desk.rig.app.title());
    assert_eq!((world.rule.to_string(), title), ("B36/S23".into(), "Élan - Life".into()));
    assert_eq!((world.topology.area().width, world.generation, desk.rig.population()), (30, 5, 10));
}

#[test]
fn a_released_journal_comes_back_with_its_differences_and_its_rule() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = after_release("03cebd8", &folder);
    desk.click(&["Restore"]);
    let world = desk.rig.world();
    assert_eq!((world.rule.to_string(), world.rule.states()), ("Sprout".into(), 3));
    assert_eq!((world.topology.suffix(), desk.rig.population()), ("T80,70".into(), 32));
}

#[test]
fn a_large_file_opens_without_a_preview() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "long.rle", &format!("3o!\n{}", "-".repeat(17 << 20)));
    let mut desk = Desk::new("", &folder);
    desk.click(&["Open", "long.rle"]);
    let preview = desk.rig.app.session.files.dialog.preview.take().unwrap();
    assert!(preview.unwrap_err().to_string().contains("too large to preview"));
    desk.click(&["Open this"]);
    assert_eq!(desk.rig.population(), 3);
}

#[test]
fn open_lists_patterns_first_by_number_and_follows_a_path_as_it_is_typed() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.pdf", "p10.rle", "P2.rle", "deep/er/two.rle", "deep/er/other.rle"] {
        write(&folder, name, "2o!");
    }
    let mut desk = Desk::new("", &folder);
    desk.click(&["Open"]);
    let mut listed_after = |keys: &[Key], text: &str| {
        desk.rig.press_all(keys);
        desk.rig.type_text(text);
        desk.work();
        let items = &desk.rig.app.session.files.dialog.listing.items;
        items.iter().map(|item| item.name.clone()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(listed_after(&[], ""), "P2.rle p10.rle deep a.pdf");
    assert_eq!(listed_after(&[], "deep/nowhere/"), "");
    assert_eq!(listed_after(&[Key::Backspace; 8], ""), "er");
    assert_eq!(listed_after(&[], "er/tw"), "other.rle two.rle");
    listed_after(&[Key::Enter], "");
    assert_eq!((desk.rig.population(), desk.rig.app.title()), (2, "two.rle - Life".into()));
    desk.click(&["Open", "Home"]);
    let home = dunce::canonicalize(dirs::home_dir().unwrap()).unwrap();
    assert_eq!(desk.rig.app.session.files.dialog.listing.folder, home);
}

//! Building things through the interface alone.

use super::*;
use crate::base::control::Control;
use crate::session::task::Reply;
use crate::shell::io::autosave_store::AutosaveStore;
use crate::shell::tasks::TaskRunner;
use crate::testing::naive_advance;
use crate::ui::forecast;

impl Rig {
    pub fn pick_up(&mut self, name: &str) {
        self.click("Library");
        self.type_text(name);
        self.press(Key::Enter);
    }

    fn ask(&mut self, text: &str) {
        self.press(Key::Ctrl('g'));
        self.type_text(text);
    }

    pub fn go_to(&mut self, text: &str) {
        self.ask(text);
        self.press(Key::Enter);
    }

    /// The forecast for a cell.
    fn point(&mut self, x: Coord, y: Coord) -> String {
        self.send(&[Event::Move(self.pixel_of(x, y))]);
        forecast(&self.app.session).unwrap().0
    }

    fn double_click(&mut self, x: Coord, y: Coord) {
        let at = self.pixel_of(x, y);
        self.click_at(Button::Left, at);
        self.send(&[Event::Press(Button::Left, at), Event::Release(Button::Left, at)]);
    }

    fn selected(&self) -> Area {
        self.app.session.editor.selection().unwrap().area
    }

    /// Points at a cell, goes to the best place near it and drops the pattern there: three actions.
    /// Returns what Forecast said of that place.
    fn drop_near(&mut self, x: Coord, y: Coord) -> String {
        self.send(&[Event::Move(self.pixel_of(x, y))]);
        self.press(Key::Char('j'));
        self.until(|rig| {
            rig.app.session.watches.forecast.as_ref().is_some_and(|it| !it.wants_next)
        });
        self.send(&[]);
        let (said, advice) = forecast(&self.app.session).unwrap();
        assert!(advice.starts_with("This is place 1 of"), "{advice}");
        self.press(Key::Enter);
        said
    }
}

#[test]
fn an_eater_is_placed_where_the_forecast_says_and_eats_the_stream() {
    for board in ["", "--size 100"] {
        let mut rig = Rig::new(&format!("glider-gun {board}"));
        let corner = rig.world().cells.bounds().unwrap().corner();
        rig.go_to("60");
        rig.pick_up("eater");
        rig.click("Forecast");
        assert!(rig.point(corner.x + 29, corner.y + 15).starts_with("Here it is damaged"));
        assert_eq!(
            rig.drop_near(corner.x + 34, corner.y + 21),
            "Here it eats each glider as it comes."
        );
        let (placed, notes) = (rig.world().clone(), rig.app.session.tab.timeline.notes().clone());
        assert_eq!((notes.name, notes.author), (None, None));
        assert_eq!(notes.comments, ["Based on Gosper glider gun, by Bill Gosper."]);

        rig.go_to("11,040");
        assert_eq!(
            (rig.generation(), &rig.world().cells),
            (11_040, &naive_advance(&placed, 300).cells)
        );
        rig.click("Reset");
        assert_eq!(*rig.world(), placed);
        rig.click("Reset");
        assert_eq!((rig.generation(), rig.population()), (0, 36));
    }
}

#[test]
fn a_pattern_in_hand_brings_its_rule_once_the_board_is_cleared() {
    let mut rig = Rig::new("--random --rule /2/3");
    rig.click("Library");
    rig.click("More rules");
    // This replaces the name of the group.
    rig.type_text("wire-xor");
    rig.press(Key::Enter);
    rig.click_cell(Button::Left, 50, 50);
    assert!(rig.notice().contains("Clear the board"));
    rig.click("Clear");
    rig.click_cell(Button::Left, 50, 50);
    assert!(rig.world().rule.to_string() == "WireWorld" && rig.population() > 0);
}

#[test]
fn tab_goes_on_to_the_next_note() {
    let mut rig = Rig::new("");
    rig.click("Notes");
    rig.type_text("Mine");
    rig.press(Key::Tab);
    rig.type_text("Me");
    let notes = rig.app.session.tab.timeline.notes();
    assert_eq!([&notes.name, &notes.author].map(Option::as_deref), [Some("Mine"), Some("Me")]);
}

#[test]
fn two_guns_streams_annihilate() {
    let mut rig = Rig::new("glider-gun --grain 4");
    rig.pick_up("glider-gun");
    assert!(rig.drop_near(64, 6).ends_with("the streams cancel."));
    rig.go_to("600");
    let (early, population) = (rig.cells(), rig.population());
    rig.go_to("+6000");
    assert!(rig.cells() == early && population > 72);
}

#[test]
fn a_loop_of_four_snarks_takes_twelve_actions() {
    let mut rig = Rig::new("snark --grain 2");
    rig.pick_up("snark");
    let said = [(-34, 44), (2, 90), (45, 51)].map(|(x, y)| rig.drop_near(x, y));
    assert_eq!(said[..2], ["Here it reflects the glider."; 2]);
    let period = said[2].strip_prefix("Here it closes a loop of period ").expect(&said[2]);
    let start = rig.cells();
    rig.go_to(period.trim_end_matches('.'));
    assert_eq!((rig.cells(), start.len()), (start.clone(), 4 * 49 + 5));
}

#[test]
fn a_place_is_found_and_kept_while_the_pointer_travels_to_the_buttons() {
    for ends_on_the_board in [false, true] {
        let mut rig = Rig::new("snark --grain 2");
        rig.pick_up("snark");
        rig.click("More");
        let travel =
            |rig: &mut Rig| (-34..60).for_each(|x| rig.send(&[Event::Move(rig.pixel_of(x, 44))]));
        rig.send(&[Event::Move(rig.pixel_of(-34, 44))]);
        rig.wait(400, 4);
        travel(&mut rig);
        rig.send(&[Event::Move(rig.rect("Next place").centre())]);
        rig.click("Next place");
        rig.until(|rig| rig.app.session.editor.is_pinned());
        travel(&mut rig);
        assert_eq!(forecast(&rig.app.session).unwrap().0, "Here it reflects the glider.");
        if ends_on_the_board {
            rig.click_cell(Button::Left, 0, 0)
        } else {
            rig.click("Drop")
        }
        rig.go_to("2000");
        assert_eq!(rig.population(), 2 * 49 + 5);
    }
}

#[test]
fn a_catalyst_is_added_to_the_board_and_a_synthesis_opens_in_a_tab() {
    let mut rig = Rig::new("pond");
    rig.press(Key::Ctrl('a'));
    rig.click("Synthesis");
    rig.choose_first_find();
    assert_eq!((rig.population(), rig.app.session.tabs.place), (10, 1));
    let gliders = rig.world().cells.clone();
    rig.find("Catalysts");
    rig.choose_first_find();
    assert!(rig.population() > 10 && gliders.without(&rig.world().cells).is_empty());
    rig.click("Undo");
    assert_eq!(rig.world().cells, gliders);
}

#[test]
fn two_gliders_make_a_pond() {
    let mut rig = Rig::new("glider");
    rig.pick_up("glider");
    rig.press_all(&[Key::Char('m'), Key::Char('p')]);
    let found = (0..4).find_map(|_| {
        let pond =
            (-6..8).find(|&y| rig.point(12, y).starts_with("Here it leaves a pond, at generation"));
        pond.or_else(|| {
            rig.click("Next phase");
            None
        })
    });
    rig.click_cell(Button::Left, 12, found.unwrap());
    rig.go_to("100");
    assert_eq!((rig.population(), rig.world().cells.bounds().map(|it| it.width)), (8, Some(4)));
}

#[test]
fn a_spaceship_is_saved_as_a_gif_that_loops() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::new("loafer --size 40");
    let mut shell =
        TaskRunner::new(&rig.app.session.settings, AutosaveStore::new(folder.path().into()));
    rig.click("Save");
    rig.press(Key::Ctrl('u'));
    rig.type_text(&folder.path().join("ship").to_string_lossy());
    rig.click("GIF");
    rig.press(Key::Enter);
    let Some(Effect::Do(task)) = rig.effects().pop() else { panic!("nothing was asked for") };
    assert!(matches!(shell.perform(task, &Control::default()), Some(Reply::Wrote(..))));

    let file = std::fs::File::open(folder.path().join("ship.gif")).unwrap();
    let frames: Vec<_> =
        gif::Decoder::new(file).unwrap().into_iter().map(|frame| frame.unwrap().buffer).collect();
    assert!(frames.len() == 63 && frames[0] == frames[56] && frames[0] != frames[1]);
}

#[test]
fn a_picture_that_is_being_drawn_can_be_given_up() {
    let mut rig = Rig::new("pulsar");
    ["Save", "GIF", "Save here"].into_iter().for_each(|label| rig.click(label));
    rig.press(Key::Enter);
    let drawn = rig.effects().into_iter().filter(|it| matches!(it, Effect::Do(Task::Draw { .. })));
    assert_eq!(drawn.count(), 1);
    rig.click("Drawing…");
    assert_eq!(rig.effects(), [Effect::Do(Task::StopDrawing)]);
    rig.click("Save");
    assert!(rig.button("Save here").is_some());
}

#[test]
fn an_object_is_double_clicked_advanced_and_taken_back() {
    let mut rig = Rig::new("glider --size 12");
    let glider = rig.world().clone();
    rig.click_cell(Button::Left, 0, 0);
    let start = rig.cells();
    rig.double_click(7, 7);
    assert!(rig.cells() == start && rig.app.session.editor.selection().is_none(), "two toggles");
    rig.click("Select");
    rig.double_click(7, 7);
    assert_eq!((rig.cells(), Some(rig.selected())), (start.clone(), glider.cells.bounds()));
    rig.press_all(&[Key::Char('>'); 5]);
    let mut expected = cell_set(&naive_advance(&glider, 5).cells);
    expected.insert(Cell::new(0, 0));
    assert_eq!((rig.cells(), rig.generation()), (expected, 0));
    rig.press_all(&[Key::Char('<'); 9]);
    rig.press_all(&[Key::Char('>'); 4]);
    assert_eq!(rig.cells(), start);
    rig.press(Key::Ctrl('z'));
    assert_ne!(rig.cells(), start);
}

#[test]
fn a_selection_is_flipped_shrunk_cropped_and_filled() {
    let mut rig = Rig::new("--size 20 --seed 1");
    [(3, 3), (4, 3), (3, 5), (15, 15)]
        .into_iter()
        .for_each(|(x, y)| rig.click_cell(Button::Left, x, y));
    rig.click("Select");
    rig.drag_cells(Button::Left, &[(1, 1), (9, 9)]);
    ["Shrink", "Flip"].into_iter().for_each(|label| rig.click(label));
    assert_eq!(rig.cells(), cells(&[(3, 5), (4, 5), (3, 3), (15, 15)]));
    for key in ["random", "create", "destroy"] {
        rig.find(key);
        let outside =
            rig.world().cells.without(&crate::model::pattern::Pattern::solid(rig.selected()));
        assert_eq!(cell_set(&outside), cells(&[(15, 15)]), "{key}");
    }
    rig.click("Crop");
    assert!(rig.cells().iter().all(|&cell| rig.selected().contains(cell)));
}

#[test]
fn a_drop_adds_toggles_or_covers() {
    for (blend, population) in [("Add to cells", 7), ("Invert cells", 6), ("Replace cells", 5)] {
        let mut rig = Rig::new("--size 20");
        [(9, 9), (10, 9), (11, 9)]
            .into_iter()
            .for_each(|(x, y)| rig.click_cell(Button::Left, x, y));
        rig.click("Glider");
        rig.click(blend);
        rig.click_cell(Button::Left, 10, 10);
        assert_eq!(rig.population(), population, "{blend}");
    }
}

#[test]
fn the_step_is_any_number_and_going_back_retraces_the_run() {
    let mut rig = Rig::new("r-pentomino");
    let start = rig.world().clone();
    rig.ask("30");
    rig.click("Make it the step");
    ["+30", "+30", "Next"].into_iter().for_each(|label| rig.click(label));
    assert_eq!(rig.generation(), 61);
    rig.go_to("-44");
    assert_eq!(*rig.world(), naive_advance(&start, 17));
}

#[test]
fn a_long_journey_shows_its_progress_and_can_be_given_up() {
    let mut rig = Rig::new("--random --size 500 --rule B2/S");
    rig.app.session.patience = Duration::ZERO;
    rig.go_to("2^50");
    rig.wait(600, 1);
    rig.until(
        |rig| matches!(rig.app.session.player.slow_step(), Some([done, goal]) if done > 0 && goal == 1 << 50),
    );
    rig.press(Key::Esc);
    assert!(!rig.app.session.player.is_stepping() && rig.generation() == 0);
}

#[test]
fn follow_holds_a_ship_still_and_keeps_growth_in_view() {
    for line in ["spaceship --follow", "spaceship --follow --size 30"] {
        let mut rig = Rig::new(line);
        let board = |rig: &Rig| rig.app.session.tab.viewport.camera.viewport();
        let seen = |rig: &Rig| {
            (board(rig).x..board(rig).right())
                .map(|x| rig.app.canvas.at(Pixel::new(x, board(rig).centre().y)))
                .collect::<Vec<_>>()
        };
        rig.press_all(&[Key::Char('.'); 1]);
        (0..8).for_each(|_| rig.press(Key::Char('.')));
        let first = seen(&rig);
        (0..100).for_each(|_| rig.press(Key::Char('.')));
        assert!(
            seen(&rig) == first && first.contains(&rig.app.session.tab.viewport.look.palette.live),
            "{line}"
        );
    }
    let mut rig = Rig::new("glider-gun --follow");
    rig.go_to("9000");
    assert!(
        rig.app
            .session
            .tab
            .viewport
            .camera
            .cells_in_view()
            .encloses(rig.world().cells.bounds().unwrap())
    );
}

#[test]
fn the_envelope_is_the_same_by_steps_and_by_a_leap() {
    let mut rig = Rig::new("r-pentomino --history envelope");
    let (mut world, mut expected) = (rig.world().clone(), CellSet::new());
    for _ in 0..=310 {
        expected.extend(world.cells.cells());
        world = naive_advance(&world, 1);
    }
    rig.go_to("10");
    rig.go_to("310");
    let shown = rig.app.session.tab.timeline.present();
    assert_eq!(cell_set(&shown.envelope.union(&shown.world.cells)), expected);
}

#[test]
fn notes_are_edited_kept_through_changes_and_undone() {
    let mut rig = Rig::new("glider");
    let notes = |rig: &Rig| rig.app.session.tab.timeline.notes().clone();
    let first = notes(&rig);
    rig.click("Notes");
    rig.type_text(" two");
    rig.click("Comment 1");
    rig.click("Remove");
    rig.press(Key::Enter);
    rig.type_text("Mine.");
    rig.press(Key::Esc);
    rig.click_cell(Button::Left, 9, 9);
    assert_eq!(notes(&rig).name.as_deref(), Some("Glider two"));
    assert_eq!(notes(&rig).comments, [&first.comments[1], "Mine."]);
    rig.press_all(&[Key::Ctrl('z'); 4]);
    assert_eq!(notes(&rig), first);
}

impl Rig {
    /// Clicks the first thing that the open search finds.
    pub fn choose_first_find(&mut self) {
        self.until(|rig| !rig.app.session.gallery.results.finds.is_empty());
        let hotspots = &self.app.interface.last_frame.hotspots;
        let at = hotspots[self.app.interface.last_frame.panel_start + 2].rect.centre();
        self.click_at(Button::Left, at);
    }

    pub fn find_a_parent(&mut self, offer: &str) {
        ["Back", offer].into_iter().for_each(|label| self.click(label));
        self.choose_first_find();
    }
}

//! The interface with no display: a [`Rig`] clicks buttons by their labels and presses keys, and
//! the tests look at cells and pixels.

mod basics;
mod building;
mod discovering;
mod editing;
mod files;
mod insight;

mod devices;
mod faces;
mod learning;
mod lifecv;
mod looks;
mod monkey;
mod plane;
mod states;
mod tabs;

use std::time::Duration;

use super::App;
use crate::base::colour::Colour;
use crate::base::geom::{Area, Cell, Coord, Pixel, Rect};
use crate::model::world::World;
use crate::session::Effect;
use crate::session::files::autosave::Leftover;
use crate::session::task::Task;
use crate::testing::{CellSet, cell_set};
use crate::ui::Hotspot;
use crate::ui::input::event::{Button, Event, Key};

pub struct Rig {
    pub app: App,
}

pub fn cells(list: &[(Coord, Coord)]) -> CellSet {
    list.iter().map(|&(x, y)| Cell::new(x, y)).collect()
}

impl Rig {
    /// The app as this command line would open it.
    pub fn new(line: &str) -> Self {
        Self::offering(line, Vec::new())
    }

    pub fn offering(line: &str, leftovers: Vec<Leftover>) -> Self {
        let settings = crate::cli::settings_for(line).unwrap();
        let mut app = crate::shell::io::source::open_app(settings, leftovers).unwrap();
        // Every step finishes in the frame that asks for it, however busy the machine is.
        app.session.patience = Duration::from_secs(60);
        let mut rig = Self { app };
        rig.send(&[]);
        rig
    }

    pub fn send(&mut self, events: &[Event]) {
        self.app.frame(events, Duration::ZERO);
    }

    /// Lets time pass, in equal frames.
    pub fn wait(&mut self, milliseconds: u64, frames: u32) {
        for _ in 0..frames {
            self.app.frame(&[], Duration::from_millis(milliseconds) / frames);
        }
    }

    /// Runs frames until something that another thread is working on has come about.
    pub fn until(&mut self, done: impl Fn(&Rig) -> bool) {
        for _ in 0..60_000 {
            if done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
            self.send(&[]);
        }
        panic!("it never came about");
    }

    /// Does `act` until something has come about, which must take no more than `most` times.
    pub fn repeat(&mut self, most: u32, act: impl Fn(&mut Rig), done: impl Fn(&Rig) -> bool) {
        for _ in 0..most {
            if !done(self) {
                act(self);
            }
        }
        assert!(done(self), "it did not come about in {most} tries");
    }

    pub fn button(&self, label: &str) -> Option<&Hotspot> {
        self.app
            .interface
            .last_frame
            .hotspots
            .iter()
            .rfind(|hotspot| hotspot.label == label && !hotspot.rect.is_empty())
    }

    pub fn rect(&self, label: &str) -> Rect {
        self.button(label).unwrap_or_else(|| panic!("no button says {label}")).rect
    }

    /// Presses More first, if the button is not on the first face.
    pub fn click(&mut self, label: &str) {
        if self.button(label).is_none() && self.button("More").is_some() {
            self.click("More");
        }
        self.click_at(Button::Left, self.rect(label).centre());
    }

    /// It is never the second half of a double click.
    pub fn click_at(&mut self, button: Button, at: Pixel) {
        self.app.interface.tick(Duration::from_secs(1));
        self.send(&[Event::Move(at), Event::Press(button, at), Event::Release(button, at)]);
    }

    pub fn click_cell(&mut self, button: Button, x: Coord, y: Coord) {
        self.click_at(button, self.pixel_of(x, y));
    }

    pub fn drag(&mut self, button: Button, path: &[Pixel]) {
        self.app.interface.tick(Duration::from_secs(1));
        self.send(&[Event::Press(button, path[0])]);
        self.send(&path.iter().map(|&at| Event::Move(at)).collect::<Vec<_>>());
        self.send(&[Event::Release(button, path[path.len() - 1])]);
    }

    pub fn drag_cells(&mut self, button: Button, path: &[(Coord, Coord)]) {
        self.drag(button, &path.iter().map(|&(x, y)| self.pixel_of(x, y)).collect::<Vec<_>>());
    }

    pub fn press(&mut self, key: Key) {
        self.send(&[Event::Key(key)]);
    }

    pub fn press_all(&mut self, keys: &[Key]) {
        self.send(&keys.iter().copied().map(Event::Key).collect::<Vec<_>>());
    }

    /// Does an action by its name, through Ctrl+K.
    pub fn find(&mut self, name: &str) {
        self.press(Key::Ctrl('k'));
        self.type_text(name);
        self.press(Key::Enter);
    }

    pub fn type_text(&mut self, text: &str) {
        self.send(&text.chars().map(|c| Event::Key(Key::Char(c))).collect::<Vec<_>>());
    }

    pub fn rect_of(&self, x: Coord, y: Coord) -> Rect {
        self.app.session.tab.viewport.camera.projection().rect_of(Area::new(Cell::new(x, y), 1, 1))
    }

    pub fn pixel_of(&self, x: Coord, y: Coord) -> Pixel {
        self.rect_of(x, y).centre()
    }

    pub fn colour_of(&self, x: Coord, y: Coord) -> Colour {
        self.app.canvas.at(self.pixel_of(x, y))
    }

    /// How many pixels have exactly this colour.
    pub fn count(&self, colour: u32) -> usize {
        self.app.canvas.pixels().iter().filter(|&&pixel| pixel == colour).count()
    }

    pub fn world(&self) -> &World {
        self.app.session.world()
    }

    pub fn cells(&self) -> CellSet {
        cell_set(&self.world().cells)
    }

    pub fn population(&self) -> u128 {
        self.world().cells.population()
    }

    pub fn generation(&self) -> u64 {
        self.world().generation
    }

    pub fn notice(&self) -> &str {
        self.app.session.outbox.notice.as_ref().map_or("", |notice| &notice.text)
    }

    pub fn asks_to_paste(&mut self) -> bool {
        self.effects().iter().any(|effect| matches!(effect, Effect::Do(Task::Paste { .. })))
    }

    /// All but the keeping of unsaved edits and preferences, which may come after anything.
    pub fn effects(&mut self) -> Vec<Effect> {
        let mut effects = self.app.take_effects();
        effects.retain(|effect| !matches!(effect, Effect::Do(Task::Keep(..) | Task::Remember(_))));
        effects
    }
}

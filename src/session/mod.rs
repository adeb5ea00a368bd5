//! The state of one window, and the one place where a [`Command`] changes it.

pub mod camera;
mod checkpoints;
mod command;
mod dispatch;
mod editing;
mod errand;
pub mod filing;
pub mod globe;
pub mod identifying;
mod laws;
mod lookout;
mod notice;
mod pacing;
pub mod recovery;
mod runner;
mod running;
mod selection;
pub mod task;
pub mod trace;
mod undo;
mod viewing;

use std::sync::Arc;
use std::time::Duration;

pub use command::{Command, Effect, Panel};
pub use editing::Tool;

use crate::format::{Document, Notes};

use crate::scene::Scene;
use crate::settings::{Scheme, Settings, Source};
use crate::world::World;
use camera::Camera;
use checkpoints::Checkpoints;
use filing::Browser;
use globe::Globe;
use identifying::Identifying;
use lookout::Lookout;
use notice::Notice;
use recovery::Recovery;
use running::Motion;
use trace::Trace;
use undo::UndoLog;

pub struct Session {
    /// As the command line gave them, and as keys and buttons have changed them since.
    pub settings: Settings,
    pub scene: Scene,
    pub notes: Arc<Notes>,
    pub camera: Camera,
    pub globe: Globe,
    pub tool: Tool,
    pub panel: Option<Panel>,
    /// The text in the open panel's field.
    pub typed: String,
    pub browser: Browser,
    pub recovery: Recovery,
    pub explains: bool,
    pub identifying: Option<Identifying>,
    pub shows_graph: bool,
    /// It is kept whether the graph shows or not, so that there is something to show.
    pub trace: Trace,
    pub buttons_hidden: bool,
    /// Whether lifecv's one row of buttons stands in for all of them.
    pub is_compact: bool,
    pub notice: Option<Notice>,
    pub effects: Vec<Effect>,
    /// How long a frame may wait for a step. One that takes longer shows in a later frame.
    pub patience: Duration,
    motion: Motion,
    lookout: Lookout,
    camera_before_explaining: Option<Camera>,
    undo: UndoLog,
    checkpoints: Checkpoints,
    /// What Reset goes back to.
    start: World,
    /// Whether `s` chose the start. Until it does, an edit at the first generation moves it.
    start_is_saved: bool,
    /// How often chance has been called on, so that each time differs and yet can be replayed.
    draws: u64,
    /// The cells that edits have put in and taken out since statistics were last printed.
    edited: [u128; 2],
}

impl Session {
    pub fn new(document: Document, settings: Settings) -> Self {
        let Document { world, notes } = document;
        let mut session = Self {
            camera: Camera::new(world.topology, 1),
            globe: Globe::default(),
            is_compact: settings.scheme == Scheme::Lifecv,
            edited: [0; 2],
            motion: Motion::new(&settings),
            scene: Scene::new(world.clone()),
            notes: Arc::new(notes),
            tool: Tool::Draw,
            panel: None,
            typed: String::new(),
            browser: Browser::default(),
            recovery: Recovery::default(),
            undo: UndoLog::default(),
            checkpoints: Checkpoints::new(&world),
            explains: false,
            identifying: None,
            shows_graph: false,
            trace: Trace::default(),
            lookout: Lookout::default(),
            camera_before_explaining: None,
            buttons_hidden: false,
            notice: None,
            effects: Vec::new(),
            patience: Duration::from_millis(4),
            start: world,
            start_is_saved: false,
            draws: 0,
            settings,
        };
        if let Source::Named(path) = &session.settings.start.source {
            session.browser.current = Some(path.clone());
        }
        session.aim_camera(session.settings.grain);
        if session.settings.running {
            session.start_running();
        }
        session
    }

    pub fn world(&self) -> &World {
        &self.scene.world
    }

    fn document(&self) -> Document {
        Document { world: self.world().clone(), notes: (*self.notes).clone() }
    }

    /// Lets time pass. Returns whether there is anything new to see.
    pub fn tick(&mut self, elapsed: Duration) -> bool {
        let expired = self.age_notice(elapsed);
        let turned = self.shows_sphere() && self.globe.spin(elapsed, self.settings.fastest_spin);
        self.tick_recovery(elapsed);
        let ran = self.keep_running(elapsed);
        self.trace.note(&self.scene.world, self.checkpoints.earliest());
        ran | self.keep_lookout(elapsed) | self.keep_identifying(elapsed) | expired | turned
    }
}

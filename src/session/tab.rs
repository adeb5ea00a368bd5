//! A tab holds one document: a world with its file, notes, undo, view and journal.

use std::path::PathBuf;

use super::files::autosave::Journal;
use super::playback::Pace;
use super::reading::Reading;
use super::task::TabId;
use super::timeline::Timeline;
use super::viewport::Viewport;
use crate::base::text::excerpt;
use crate::format::Document;
use crate::settings::{Scheme, Settings, Speed};

pub struct Tab {
    pub id: TabId,
    pub timeline: Timeline,
    pub viewport: Viewport,
    /// The file that it was opened from, or last saved to.
    pub file: Option<PathBuf>,
    pub journal: Journal,
    pub reading: Reading,
    /// How it was running when it was last in view.
    pub pace: Pace,
}

impl Tab {
    /// `grain` is the size of a cell, if it is not to fit.
    pub fn new(
        id: TabId,
        document: Document,
        file: Option<PathBuf>,
        grain: Option<i32>,
        settings: &Settings,
    ) -> Self {
        let viewport = Viewport::new(settings, &document.world, grain);
        let timeline = Timeline::new(document, settings.scheme != Scheme::Lifecv);
        let mut tab = Self {
            id,
            reading: Reading::of(&timeline),
            pace: Pace {
                speed: settings.speed,
                step: settings.generations_per_view,
                is_running: false,
            },
            viewport,
            timeline,
            file,
            journal: Journal::default(),
        };
        tab.follow_script(settings);
        tab
    }

    /// Takes the view and the speed that its script opens with, where no flag says otherwise.
    pub fn follow_script(&mut self, settings: &Settings) {
        let script = &self.reading.labels.script;
        if settings.grain.is_none() && settings.scheme == Scheme::Standard {
            self.viewport.open_as_scripted(
                script,
                self.timeline.world(),
                settings.scale.unwrap_or(1.0),
            );
        }
        if !settings.is_speed_given && settings.scheme == Scheme::Standard {
            self.pace.speed = script.rate.map_or(self.pace.speed, Speed::Rate);
            self.pace.step = script.step.unwrap_or(self.pace.step);
        }
    }

    pub fn name(&self) -> Option<String> {
        let file = self.file.as_deref().and_then(|path| path.file_name()?.to_str());
        self.timeline.notes().name.as_deref().or(file).map(excerpt)
    }
}

/// The tabs that are not in view.
#[derive(Default)]
pub struct OtherTabs {
    /// In the order of the row, which has the one in view at `place`.
    pub open: Vec<Tab>,
    pub place: usize,
    /// Those that were closed with unsaved edits, the newest last. Their journals stay on disk.
    pub closed: Vec<Tab>,
    made: u32,
}

impl OtherTabs {
    pub fn new_id(&mut self) -> TabId {
        self.made += 1;
        TabId(self.made)
    }

    /// The whole row.
    pub fn with<'a>(&'a self, in_view: &'a Tab) -> impl Iterator<Item = &'a Tab> {
        self.open[..self.place].iter().chain([in_view]).chain(&self.open[self.place..])
    }

    /// The closed ones too.
    pub fn all_with<'a>(&'a mut self, in_view: &'a mut Tab) -> impl Iterator<Item = &'a mut Tab> {
        self.open.iter_mut().chain(&mut self.closed).chain([in_view])
    }
}

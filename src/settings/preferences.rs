//! What the window remembers from one day to the next. It is kept as JSON, with a version.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{SCALES, Scheme, Settings};
use crate::view::look::Theme;

const VERSION: u32 = 1;
const MOST_RECENT: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Face {
    #[default]
    First,
    Workbench,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    version: u32,
    pub face: Face,
    pub theme: Option<String>,
    pub scale: Option<f32>,
    /// The latest first.
    pub recent_files: Vec<PathBuf>,
    /// The ids of the lessons that have been completed.
    pub lessons_done: BTreeSet<String>,
}

/// One change. It is made to what is stored now, so that two windows do not undo each other's.
#[derive(Clone, Debug, PartialEq)]
pub enum Preference {
    Face(Face),
    Theme(Theme),
    Scale(f32),
    UsedFile(PathBuf),
    LessonDone(&'static str),
}

impl Preferences {
    /// `None` if the text is damaged, or from a later version.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let is_sound = |it: &Self| {
            it.version == VERSION && it.scale.is_none_or(|scale| SCALES.contains(&scale))
        };
        serde_json::from_slice(bytes).ok().filter(is_sound)
    }

    pub fn text(&self) -> String {
        serde_json::to_string_pretty(&Self { version: VERSION, ..self.clone() }).unwrap_or_default()
    }

    pub fn change(&mut self, change: Preference) {
        match change {
            Preference::Face(face) => self.face = face,
            Preference::Theme(theme) => self.theme = Some(theme.name().into()),
            Preference::Scale(scale) => self.scale = Some(scale),
            Preference::LessonDone(id) => _ = self.lessons_done.insert(id.into()),
            // A path that is not valid Unicode cannot be stored in JSON, so it is not remembered.
            Preference::UsedFile(path) if path.to_str().is_none() => {}
            Preference::UsedFile(path) => {
                self.recent_files.retain(|other| *other != path);
                self.recent_files.insert(0, path);
                self.recent_files.truncate(MOST_RECENT);
            }
        }
    }
}

impl Settings {
    /// Applies the stored preferences, except where a flag says otherwise. The windows that imitate
    /// older programs (classic and lifecv) ignore them.
    pub fn recall(&mut self, stored: impl FnOnce() -> Option<Vec<u8>>) {
        if self.scheme != Scheme::Standard {
            return;
        }
        let read = stored().map(|bytes| Preferences::read(&bytes));
        self.has_damaged_preferences = read == Some(None);
        self.preferences = read.flatten().unwrap_or_default();
        self.scale = self.scale.or(self.preferences.scale);
        let themes = [Theme::Dark, Theme::Light, Theme::Contrast];
        let theme =
            themes.into_iter().find(|it| Some(it.name()) == self.preferences.theme.as_deref());
        if let Some(theme) = theme.filter(|_| !self.is_theme_given) {
            self.look.set_theme(theme);
        }
    }
}

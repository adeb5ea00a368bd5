//! What the window asks of the platform. Each platform's module has two functions:
//!
//! - `prepare() -> Option<Display>` runs before the window opens, and before any thread starts.
//! - `attach(&mut minifb::Window) -> Result<impl Input>` dresses the new window and listens to it.

use std::path::PathBuf;

use crate::base::geom::Size;
use crate::model::topology::Topology;
use crate::settings::{SCALES, Settings};
use crate::ui::input::event::Event;

const ORDINARY_DPI: f32 = 96.0;
/// A screen that is this high is taken to be dense, if nothing says how dense it is.
const DENSE_HEIGHT: u32 = 2000;
/// The share of the screen's height that a title bar and a panel leave.
const USABLE_HEIGHT: f32 = 0.93;

/// The screen that the window will open on.
#[derive(Clone, Copy, Debug)]
pub struct Display {
    pub size: Size,
    /// Dots per inch, if the user or the desktop has set them.
    pub dpi: Option<f32>,
}

impl Display {
    /// The scale that suits this screen, and at which the default window still fits on it.
    pub fn scale_for(self, settings: &Settings) -> f32 {
        let guess = if self.size.height >= DENSE_HEIGHT { 2.0 } else { 1.0 };
        let wanted = self.dpi.filter(|&dpi| dpi > 0.0).map_or(guess, |dpi| dpi / ORDINARY_DPI);
        // The board is not loaded yet, so allow for one that fills the largest default window.
        let unscaled = Settings { window: None, scale: None, ..settings.clone() };
        let window = crate::ui::preferred_size(&unscaled, Topology::Torus(self.size));
        let across = self.size.width as f32 / window.width as f32;
        let down = self.size.height as f32 * USABLE_HEIGHT / window.height as f32;
        wanted.min(across).min(down).clamp(*SCALES.start(), *SCALES.end())
    }
}

/// What has happened since the last frame.
#[derive(Default)]
pub struct Inbox {
    pub events: Vec<Event>,
    pub dropped: Option<PathBuf>,
    /// The window needs showing again.
    pub exposed: bool,
}

/// A source of keys, mouse events and dropped files.
pub trait Input {
    /// Called after each of minifb's updates.
    fn read(&mut self, window: &mut minifb::Window, inbox: &mut Inbox);
    /// Whether events wait for us, however late we read them.
    fn queues(&self) -> bool;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_follows_the_display_while_the_window_fits() {
        let settings = Settings::default();
        let scale = |width, height, dpi| {
            Display { size: Size::new(width, height), dpi }.scale_for(&settings)
        };
        assert_eq!(scale(1366, 768, None), 1.0);
        assert_eq!(scale(3840, 2160, None), 2.0);
        assert_eq!(scale(3840, 2160, Some(96.0)), 1.0);
        assert_eq!(scale(3840, 2160, Some(240.0)), 2.5);
        assert_eq!(scale(1920, 1080, Some(f32::NAN)), 1.0);
        assert!((1.3..1.6).contains(&scale(1920, 1080, Some(192.0))));
    }
}

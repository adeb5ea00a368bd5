//! The interface, in immediate mode: each frame is drawn afresh from the session, and notes where
//! its buttons are as it goes. Input is matched against those notes and becomes commands.

mod actions;
mod board;
mod explain;
mod forecast;
mod gesture;
mod graph;
mod guidance;
pub mod help;
mod identify;
pub mod input;
mod layout;
mod offer;
mod panels;
mod reason;
mod seams;
mod sidebar;
mod sliders;
mod states;
mod status;
mod theme;
mod tools;
mod widgets;

pub use layout::{Layout, preferred_size};
#[cfg(test)]
pub use {forecast::words as forecast, reason::reason, status::settled};

use crate::base::geom::Rect;
use crate::gfx::{Canvas, Font};
use crate::session::{Command, Session};
use crate::view::Painters;
use gesture::Gesture;
use input::Event;
use panels::PanelState;
#[cfg(test)]
pub use widgets::Hotspot;
use widgets::{FrameNotes, Ui};

/// The little that the interface remembers between frames.
#[derive(Default)]
pub struct Interface {
    pub font: Font,
    painters: Painters,
    gesture: Gesture,
    panel: PanelState,
    pub last_frame: FrameNotes,
}

impl Interface {
    pub fn draw(&mut self, canvas: &mut Canvas, layout: &Layout, session: &Session) {
        let (window, theme) = (Rect::of(canvas.size()), layout.theme);
        self.last_frame = FrameNotes::default();
        let mut ui = Ui {
            canvas,
            font: &mut self.font,
            theme,
            session,
            pointer: self.gesture.hovering(),
            pressed: self.gesture.pressed_button(),
            focus: None,
            notes: &mut self.last_frame,
        };
        ui.canvas.fill(window, theme.velum);
        board::draw(&mut ui, layout, &mut self.painters);
        explain::draw(&mut ui, layout.lesson);
        identify::draw(&mut ui, layout.tally);
        graph::draw(&mut ui, layout.graph);
        forecast::draw(&mut ui, layout.forecast);
        tools::draw(&mut ui, layout.tools);
        guidance::draw(&mut ui);
        offer::draw(&mut ui, layout.offer);
        states::draw(&mut ui, layout.states);
        sidebar::draw(&mut ui, layout);
        panels::draw(&mut ui, layout, &self.panel);
        status::draw(&mut ui, layout);
    }

    /// Catches up with what the session's panel shows. Call before drawing.
    pub fn follow(&mut self, session: &Session) {
        self.panel.follow(session);
    }

    /// Lets time pass, by which two clicks are told from a double one.
    pub fn tick(&mut self, elapsed: std::time::Duration) {
        self.gesture.tick(elapsed);
    }

    /// The command that `event` stands for, if any.
    pub fn interpret(&mut self, event: &Event, session: &Session) -> Option<Command> {
        self.follow(session);
        match (*event, session.panels.open) {
            (Event::Key(key), Some(panel)) => {
                self.panel.interpret_key(panel, key, &self.last_frame, session)
            }
            (Event::Key(key), None) => actions::for_key(key, session),
            (Event::Wheel(notches, _), Some(_)) => {
                self.panel.scroll_by(-notches, &self.last_frame);
                None
            }
            (Event::Sideways(_), Some(_)) => None,
            _ => self.gesture.interpret(event, &self.last_frame.hotspots, session),
        }
    }
}

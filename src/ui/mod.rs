//! The interface, in immediate mode: each frame is drawn afresh from the session, and notes where
//! its buttons are as it goes. Input is matched against those notes and becomes commands.

mod board;
mod cards;
mod controls;
pub mod help;
pub mod input;
mod layout;
mod panels;
mod theme;
mod widgets;

#[cfg(test)]
pub use cards::cell_fate::reason;
#[cfg(test)]
pub use cards::forecast::words as forecast;
#[cfg(test)]
pub use controls::status::settled;
pub use layout::{Layout, preferred_size};
#[cfg(test)]
pub use widgets::Hotspot;

use crate::base::geom::{Pixel, Rect};
use crate::gfx::{Canvas, Font};
use crate::session::{Command, Session};
use crate::view::Painters;
use cards::{explain, forecast, graph, guidance, identify, unsaved_edits};
use controls::{sidebar, state_picker, status, tabs, tools};
use input::actions;
use input::event::{Button, Event};
use input::gesture::Gesture;
use panels::PanelState;
use widgets::{FrameNotes, Ui};

/// The little that the interface remembers between frames.
#[derive(Default)]
pub struct Interface {
    pub font: Font,
    painters: Painters,
    gesture: Gesture,
    panel: PanelState,
    card_scroll: cards::Scroll,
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
        board::draw(&mut ui, layout.board, &layout.sliders, &mut self.painters);
        explain::mark_cells(&mut ui);
        identify::outline_objects(&mut ui);
        forecast::mark_places(&mut ui);
        graph::draw(&mut ui, layout.graph);
        tabs::draw(&mut ui, layout.tabs);
        cards::draw(&mut ui, layout.cards, &mut self.card_scroll);
        tools::draw(&mut ui, layout.tools);
        guidance::draw(&mut ui);
        unsaved_edits::draw(&mut ui, layout.unsaved_edits);
        state_picker::draw(&mut ui, layout.states);
        sidebar::draw(&mut ui, layout);
        panels::draw(&mut ui, layout, &self.panel);
        status::draw(&mut ui, layout);
    }

    /// Catches up with what the session's panel shows. Call before drawing.
    pub fn follow(&mut self, session: &Session) {
        self.panel.follow(session);
    }

    /// Tells the interface how much time has passed, so that it can tell a double click from two single ones.
    pub fn tick(&mut self, elapsed: std::time::Duration) {
        self.gesture.tick(elapsed);
    }

    /// A finger drags the open panel, or the cards.
    fn drag_page(&mut self, pixels: i32, at: Pixel, session: &Session) -> Option<Command> {
        match session.panels.open {
            Some(_) => self.panel.scroll_pixels(-pixels, &self.last_frame),
            None if self.last_frame.cards.contains(at) => self.card_scroll.by(-pixels),
            None => {}
        }
        self.gesture.give_up_button();
        None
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
            (Event::Press(Button::Left, at), Some(_)) => {
                if let Some(shown) = self.last_frame.field.filter(|it| it.rect.contains(at)) {
                    self.panel.click_field(at, shown, &mut self.font);
                }
                self.gesture.interpret(event, &self.last_frame.hotspots, session)
            }
            (Event::Wheel(notches, at), None) if self.last_frame.cards.contains(at) => {
                self.card_scroll.by(-notches.clamp(-999, 999) * self.last_frame.cards.height / 4);
                None
            }
            (Event::Scroll(pixels, at), _) => self.drag_page(pixels, at, session),
            _ => self.gesture.interpret(event, &self.last_frame.hotspots, session),
        }
    }
}

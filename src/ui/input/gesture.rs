//! Turns presses, moves and releases into commands.

use std::time::Duration;

use super::actions::PAN_STEP;
use super::event::{Button, Event};
use crate::base::geom::{Area, Cell, Pixel, Rect};
use crate::model::topology::Topology;
use crate::session::editor::Stamp;
use crate::session::{Command, Panel, Session, Tool};
use crate::settings::Scheme;
use crate::ui::board::{cell_at, cells_along};
use crate::ui::controls::sliders::Slider;
use crate::ui::widgets::{Hotspot, Target, hotspot_at};

/// What the mouse is doing while a button is down.
enum Drag {
    /// Held on one of our buttons, which acts if it is let go there too.
    Button(Rect, Command),
    /// Every cell crossed gets the same value, so a stroke that crosses itself erases nothing.
    Paint {
        alive: bool,
    },
    /// Under a rule of more than two states, the press has erased this cell. If the pointer leaves the cell,
    /// the drag draws instead of erasing.
    Branch(Cell),
    Pan,
    /// Stretches the selection from this cell.
    Select(Cell),
    /// Moves the selection. The pointer was last over this cell.
    Carry(Cell),
    Slider(Slider),
    /// With lifecv's controls, a press is a click unless the pointer strays too far from this pixel.
    Undecided(Button, Pixel),
    /// Scrolls the torus. The pointer was last over this cell of the sheet.
    Scroll(Cell),
}

/// How far the pointer may move between the press and the release of a click.
const CLICK_SLOP: i32 = 4;
/// How soon the second press of a double click must come.
const DOUBLE_CLICK: Duration = Duration::from_millis(350);

#[derive(Default)]
pub struct Gesture {
    pointer: Option<Pixel>,
    drag: Option<(Button, Drag)>,
    /// Where a panel was last clicked. If that closed it, the second half of a double click must
    /// not land on what lay beneath.
    panel_click: Option<Pixel>,
    is_shifted: bool,
    /// After a click that may be the first of two: what a second on the same cell would do, and for
    /// how much longer.
    second_click: Option<(Command, Duration)>,
}

impl Gesture {
    pub fn tick(&mut self, elapsed: Duration) {
        self.second_click = self
            .second_click
            .take()
            .and_then(|(command, left)| Some((command, left.checked_sub(elapsed)?)));
    }

    /// A press on a button has turned out to be the start of a scroll.
    pub fn give_up_button(&mut self) {
        self.drag = None;
    }

    pub fn hovering(&self) -> Option<Pixel> {
        self.pointer
    }

    /// The button that is held down. During any other drag it is an empty rectangle, so that no button lights
    /// up.
    pub fn pressed_button(&self) -> Option<Rect> {
        self.drag
            .as_ref()
            .map(|(_, drag)| if let Drag::Button(rect, _) = drag { *rect } else { Rect::default() })
    }

    pub fn interpret(
        &mut self,
        event: &Event,
        hotspots: &[Hotspot],
        session: &Session,
    ) -> Option<Command> {
        match *event {
            Event::Move(to)
                if matches!(session.panels.open, Some(Panel::Discover | Panel::Finds)) =>
            {
                self.move_to(to, session);
                let target = hotspot_at(hotspots, to).map(|hotspot| &hotspot.target);
                Some(Command::HoldFinds(matches!(
                    target,
                    Some(Target::Button(Command::UseFind(..)))
                )))
            }
            Event::Move(to) => self.move_to(to, session),
            Event::Leave => {
                self.pointer.take_if(|_| self.drag.is_none()).map(|_| Command::Point(None))
            }
            // A second button is ignored. The same one again means that its release was missed.
            Event::Press(button, _)
                if self.drag.as_ref().is_some_and(|(held, _)| *held != button) =>
            {
                None
            }
            Event::Press(_, at)
                if self.panel_click.take() == Some(at) && session.panels.open.is_none() =>
            {
                None
            }
            Event::Press(button, at) => self.press_at(button, at, hotspots, session),
            Event::Release(button, at) => {
                let last_move = self.move_to(at, session);
                self.panel_click = session.panels.open.map(|_| at);
                match self.drag.take_if(|(held, _)| *held == button) {
                    Some((_, Drag::Button(rect, command))) => rect.contains(at).then_some(command),
                    Some((_, Drag::Slider(slider))) => Some(slider.release_at(at)),
                    Some((_, Drag::Undecided(button, pressed_at))) => {
                        cell_at(session, pressed_at).map(|cell| lifecv_click(button, cell, session))
                    }
                    _ => last_move,
                }
            }
            Event::Wheel(notches, at) => session
                .tab
                .viewport
                .camera
                .viewport()
                .contains(at)
                .then_some(Command::Zoom(notches, Some(at))),
            Event::Sideways(notches) => Some(Command::Pan(notches.saturating_mul(-PAN_STEP), 0)),
            Event::Shift(is_held) => {
                self.is_shifted = is_held;
                None
            }
            Event::Key(_) | Event::Scroll(..) => None,
        }
    }

    fn press_at(
        &mut self,
        button: Button,
        at: Pixel,
        hotspots: &[Hotspot],
        session: &Session,
    ) -> Option<Command> {
        self.pointer = Some(at);
        // A touchpad has no middle button, so Shift with the left one stands for it.
        let is_on_board = hotspot_at(hotspots, at).is_none();
        let meant = match button {
            Button::Left if self.is_shifted && is_on_board => Button::Middle,
            _ => button,
        };
        let cell = cell_at(session, at).filter(|_| meant == Button::Left && is_on_board);
        if let Some((second @ Command::SelectObject(first), _)) = self.second_click.take()
            && cell == Some(first)
        {
            self.drag = None;
            return Some(second);
        }
        let (drag, command) = press(meant, at, hotspots, session);
        // Only the Select tool has a double click. While drawing, two clicks are two toggles.
        let second = cell
            .filter(|_| matches!(drag, Some(Drag::Select(_) | Drag::Carry(_))))
            .map(Command::SelectObject);
        self.second_click = second.map(|command| (command, DOUBLE_CLICK));
        self.drag = drag.map(|drag| (button, drag));
        command
    }

    fn move_to(&mut self, to: Pixel, session: &Session) -> Option<Command> {
        let from = self.pointer.replace(to);
        if from == Some(to) {
            return None;
        }
        self.panel_click = None;
        let (Some((_, drag)), Some(from)) = (&mut self.drag, from) else {
            return Some(Command::Point(
                cell_at(session, to).filter(|_| session.panels.open.is_none()),
            ));
        };
        let shown_at = |pixel| session.tab.viewport.camera.projection().cell_at(pixel);
        if let Drag::Undecided(_, pressed_at) = *drag
            && (to.x - pressed_at.x).abs().max((to.y - pressed_at.y).abs()) > CLICK_SLOP
        {
            let scrolls = !session.tab.viewport.shows_sphere()
                && matches!(session.world().topology, Topology::Torus(_));
            *drag = if scrolls { Drag::Scroll(shown_at(pressed_at)) } else { Drag::Pan };
        }
        if matches!(*drag, Drag::Branch(first) if cell_at(session, to) != Some(first)) {
            *drag = Drag::Paint { alive: true };
        }
        match drag {
            Drag::Button(..) | Drag::Undecided(..) | Drag::Branch(_) => None,
            Drag::Slider(slider) => slider.slide_to(to),
            Drag::Scroll(last) => {
                Some(Command::Scroll(shown_at(to) - std::mem::replace(last, shown_at(to))))
            }
            Drag::Paint { alive } => {
                let cells = cells_along(session, from, to).into_iter().collect();
                Some(Command::Paint { cells, alive: *alive, begins_stroke: false })
            }
            Drag::Select(anchor) => Some(Command::Select(Some(Area::spanning(
                *anchor,
                session.tab.viewport.camera.unwrapped_cell(to),
            )))),
            Drag::Carry(last) => {
                let by = shown_at(to) - std::mem::replace(last, shown_at(to));
                Some(Command::MoveSelection { by, begins_stroke: false })
            }
            Drag::Pan => Some(Command::Pan(to.x - from.x, to.y - from.y)),
        }
    }
}

/// The drag that a press begins, and what it does at once.
fn press(
    button: Button,
    at: Pixel,
    hotspots: &[Hotspot],
    session: &Session,
) -> (Option<Drag>, Option<Command>) {
    if let Some(Hotspot { rect, target, .. }) = hotspot_at(hotspots, at) {
        return match target {
            Target::Slider(slider) => (Some(Drag::Slider(*slider)), slider.slide_to(at)),
            Target::Button(command) if button == Button::Left => {
                (Some(Drag::Button(*rect, command.clone())), None)
            }
            _ => (None, None),
        };
    }
    if let (Button::Left, Tool::Select(selection)) = (button, &session.editor.tool)
        && session.tab.viewport.camera.viewport().contains(at)
    {
        let is_inside = |cell| {
            selection
                .as_ref()
                .is_some_and(|selection| selection.contains(cell, session.world().topology))
        };
        return match cell_at(session, at).filter(|&cell| is_inside(cell)) {
            Some(_) => (
                Some(Drag::Carry(session.tab.viewport.camera.projection().cell_at(at))),
                Some(Command::MoveSelection { by: Cell::default(), begins_stroke: true }),
            ),
            None => (
                Some(Drag::Select(session.tab.viewport.camera.unwrapped_cell(at))),
                Some(Command::Select(None)),
            ),
        };
    }
    // Cells that are smaller than a pixel cannot be drawn one by one.
    let is_too_far =
        session.tab.viewport.camera.zoom.shrink() > 0 && !session.tab.viewport.shows_sphere();
    let pans = match session.editor.tool {
        Tool::Hand => true,
        Tool::Draw => is_too_far,
        _ => false,
    };
    if session.settings.scheme == Scheme::Lifecv && !pans {
        return (
            session
                .tab
                .viewport
                .camera
                .viewport()
                .contains(at)
                .then_some(Drag::Undecided(button, at)),
            None,
        );
    }
    if button == Button::Middle || pans {
        return (session.tab.viewport.camera.viewport().contains(at).then_some(Drag::Pan), None);
    }
    let Some(cell) = cell_at(session, at) else { return (None, None) };
    let alive = match (button, &session.editor.tool) {
        (Button::Left, Tool::Armed(_)) => return (None, Some(Command::Drop(cell))),
        (Button::Left, _) => {
            session.settings.scheme == Scheme::Classic
                || session.world().cells.state_at(cell) != session.editor.state
        }
        _ => false,
    };
    let command =
        Command::Paint { cells: [cell].into_iter().collect(), alive, begins_stroke: true };
    let may_branch = button == Button::Left && !alive && session.world().rule.states() > 2;
    (Some(if may_branch { Drag::Branch(cell) } else { Drag::Paint { alive } }), Some(command))
}

fn lifecv_click(button: Button, cell: Cell, session: &Session) -> Command {
    match button {
        Button::Left if session.editor.armed().is_some() => Command::Drop(cell),
        Button::Left => Command::Stamp(Stamp::Cell, cell),
        Button::Right => Command::Stamp(Stamp::Block, cell),
        Button::Middle => Command::Stamp(Stamp::TrafficLight, cell),
    }
}

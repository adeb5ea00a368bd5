//! Panels, which open over the window one at a time, and the parts that they share.

mod board;
mod field;
mod files;
mod find;
mod focus;
mod gallery;
mod go;
mod help;
mod hunt;
mod learn;
pub mod library;
mod notes;
mod rule;

use std::path::PathBuf;

use super::input::actions;
use super::input::event::Key;
use super::layout::Layout;
use super::widgets::{FrameNotes, Hotspot, Scrolled, ShownField, Target, Ui};
use crate::base::colour::Colour;
use crate::base::geom::{Pixel, Rect};
use crate::gfx::{Align, Font};
use crate::session::{Command, Panel, Session};
use field::Field;

/// The notches of the wheel that scroll by the height of what shows.
const NOTCHES_A_PAGE: i32 = 6;

#[derive(Default)]
pub struct PanelState {
    showing: (Option<Panel>, String, PathBuf, usize),
    /// How far the panel is scrolled, in pixels. It goes back to the top when what the panel shows changes.
    scroll: i32,
    /// The label of the button that the keys have moved to. Typing goes to the field all the same.
    focus: Option<String>,
    field: Field,
}

impl PanelState {
    pub fn follow(&mut self, session: &Session) {
        let (panel, typed) = (session.panels.open, &session.panels.typed);
        // In Save and Notes, typing does not narrow the list, so it must not reset the scrolling.
        let search = if matches!(panel, Some(Panel::Save | Panel::Notes)) { "" } else { typed };
        let showing = (
            panel,
            search.into(),
            session.files.dialog.listing.folder.clone(),
            session.panels.page,
        );
        if self.showing.0 != panel {
            *self = Self::default();
        }
        if self.showing != showing {
            self.showing = showing;
            self.scroll = 0;
        }
        self.field.follow(typed, panel);
    }

    pub fn click_field(&mut self, at: Pixel, shown: ShownField, font: &mut Font) {
        self.focus = None;
        self.field.put_caret(at.x, shown, font);
    }

    pub fn scroll_by(&mut self, notches: i32, frame: &FrameNotes) {
        let height = frame.scrolled.as_ref().map_or(0, |scrolled| scrolled.opening.height);
        self.scroll_pixels(notches.clamp(-999, 999) * height / NOTCHES_A_PAGE, frame);
    }

    pub fn scroll_pixels(&mut self, pixels: i32, frame: &FrameNotes) {
        if let Some(Scrolled { opening, page, .. }) = frame.scrolled {
            self.scroll =
                self.scroll.saturating_add(pixels).min(page.height - opening.height).max(0);
        }
    }

    /// Scrolls just far enough to show the whole of `button`.
    fn reveal(&mut self, button: &Hotspot, frame: &FrameNotes) {
        let Some(Scrolled { opening, page, hotspots }) = frame.scrolled.clone() else { return };
        if frame.hotspots[hotspots].iter().any(|inside| std::ptr::eq(inside, button)) {
            let (top, bottom) = (button.whole.y - page.y, button.whole.bottom() - page.y);
            self.scroll = self.scroll.max(bottom - opening.height).min(top);
        }
    }

    pub fn interpret_key(
        &mut self,
        panel: Panel,
        key: Key,
        frame: &FrameNotes,
        session: &Session,
    ) -> Option<Command> {
        let buttons = focus::buttons(frame);
        let focused = buttons.iter().position(|it| Some(&it.label) == self.focus.as_ref());
        match key {
            Key::Enter | Key::Char(' ') if focused.is_some() => {
                let Target::Button(command) = &buttons[focused?].target else { return None };
                Some(command.clone())
            }
            Key::Enter => confirmation(panel, session),
            Key::Tab if panel == Panel::Notes && focused.is_none() => confirmation(panel, session),
            // A letter typed over the gallery must not act as a shortcut that edits the board behind it.
            Key::Char(_) if matches!(panel, Panel::Finds | Panel::Discover) => None,
            Key::Up | Key::Down if panel == Panel::Open && focused.is_none() => {
                let item = files::next_item(session, key == Key::Down)?;
                self.reveal(buttons.iter().rfind(|button| button.label == item.name)?, frame);
                Some(Command::Preview(item.path.clone()))
            }
            Key::Left | Key::Right if panel == Panel::Help && focused.is_none() => {
                Some(Command::Page(usize::from(key == Key::Right)))
            }
            Key::Up | Key::Down | Key::PageUp | Key::PageDown
                if panel == Panel::Help || matches!(key, Key::PageUp | Key::PageDown) =>
            {
                let notches =
                    if matches!(key, Key::Up | Key::Down) { 1 } else { NOTCHES_A_PAGE - 1 };
                self.scroll_by(
                    if matches!(key, Key::Up | Key::PageUp) { -notches } else { notches },
                    frame,
                );
                None
            }
            _ if focus::is_moved_by(key, focused.is_some()) => {
                let next = focus::moved(&buttons, focused, key);
                self.focus = next.map(|button| button.label.clone());
                self.reveal(next?, frame);
                None
            }
            _ if !session.panels.has_field() => actions::for_key(key, session),
            _ => match self.field.edit(key.as_text()) {
                Some(text) => {
                    self.focus = None;
                    Some(Command::Type(text))
                }
                None => {
                    actions::for_key(key, session).filter(|it| !matches!(it, Command::Nudge(_)))
                }
            },
        }
    }
}

pub fn draw(ui: &mut Ui, layout: &Layout, state: &PanelState) {
    let Some(panel) = ui.session.panels.open else { return };
    ui.canvas.tint(layout.body, Colour::BLACK, 130);
    ui.hotspot(layout.body, "", String::new(), Target::Button(Command::Cancel));
    ui.notes.panel_start = ui.notes.hotspots.len();
    let draw = match panel {
        Panel::Find => find::draw,
        Panel::Finds | Panel::Discover => gallery::draw,
        Panel::Go => go::draw,
        Panel::Help => help::draw,
        Panel::Hunt => hunt::draw,
        Panel::Learn => learn::draw,
        Panel::Pupil => learn::draw_pupil,
        Panel::Notes => notes::draw,
        Panel::Library => library::draw,
        Panel::Open => files::draw_open,
        Panel::Save => files::draw_save,
        Panel::Rule => rule::draw,
        Panel::Size => board::draw,
    };
    ui.focus = state.focus.clone();
    draw(ui, layout.body, state);
}

/// What Enter does while no button has the focus.
fn confirmation(panel: Panel, session: &Session) -> Option<Command> {
    let typed = &session.panels.typed;
    match panel {
        Panel::Find => find::best_match(session).map(find::choice),
        Panel::Library => library::choice(typed),
        Panel::Go => go::choice(session),
        Panel::Hunt => hunt::choice(typed),
        Panel::Learn => Some(Command::OpenLesson(learn::next_step(session))),
        Panel::Pupil => (!typed.trim().is_empty()).then_some(Command::SignAnswer),
        Panel::Notes => {
            Some(Command::EditNote(session.panels.note.next(session.tab.timeline.notes())))
        }
        Panel::Open => files::to_open(session).map(Command::Open),
        Panel::Save => files::saving(session),
        Panel::Rule if !typed.is_empty() => rule::choice(typed),
        Panel::Size if !typed.is_empty() => board::typed_size(typed).ok().map(Command::SetSize),
        Panel::Finds | Panel::Discover | Panel::Help | Panel::Rule | Panel::Size => {
            Some(Command::Cancel)
        }
    }
}

/// Draws an empty panel with a title and a button that closes it. Returns the room inside.
fn frame(ui: &mut Ui, body: Rect, title: &str, close: &str, (width, height): (i32, i32)) -> Rect {
    let theme = ui.theme;
    let card = body.inset(theme.gap(), theme.gap()).centred(theme.px(width), theme.px(height));
    ui.card(card, theme.card);
    ui.hotspot(card, "", String::new(), Target::Nothing);
    let padding = theme.margin() + theme.px(4);
    let mut inside = card.inset(padding, theme.margin());
    let mut top = inside.cut_top(theme.button_height());
    ui.button(
        top.cut_right(theme.px(76)),
        close,
        "Close this panel  ( Esc )".into(),
        Command::Cancel,
    );
    ui.text(top, title, theme.title, Align::Left);
    inside.cut_top(theme.gap() * 2);
    inside
}

/// Draws a page that is `height` tall and scrolls within `rect`. `draw` is given the whole page's rectangle.
fn scrolled(
    ui: &mut Ui,
    rect: Rect,
    height: i32,
    state: &PanelState,
    draw: impl FnOnce(&mut Ui, Rect),
) {
    let scroll = state.scroll.min(height - rect.height).max(0);
    ui.scroll_bar(rect, height, scroll);
    let page = Rect::new(rect.x, rect.y - scroll, rect.width, height);
    let first = ui.notes.hotspots.len();
    ui.clipped(rect, |ui| draw(ui, page));
    let hotspots = first..ui.notes.hotspots.len();
    ui.notes.scrolled = Some(Scrolled { opening: rect, page, hotspots });
}

//! Panels, which open over the window one at a time, and the parts that they share.

mod files;
mod help;
pub mod library;
mod rule;

use std::path::PathBuf;

use super::actions;
use super::input::Key;
use super::layout::Layout;
use super::widgets::Ui;
use crate::colour::Colour;
use crate::geom::Rect;
use crate::gfx::Align;
use crate::session::{Command, Panel, Session};

/// Pixels for each notch of the wheel.
const SCROLL_STEP: i32 = 48;
const LONGEST_TEXT: usize = 1000;

/// How far the open panel is scrolled. It goes back to the top when what it shows changes.
#[derive(Default)]
pub struct PanelState {
    showing: (Option<Panel>, String, PathBuf),
    scroll: i32,
}

impl PanelState {
    pub fn follow(&mut self, session: &Session) {
        // In the Save panel, the text does not narrow the list.
        let search = if session.panel == Some(Panel::Save) { "" } else { &session.typed };
        let showing = (session.panel, search.into(), session.browser.listing.folder.clone());
        if self.showing != showing {
            *self = Self { showing, scroll: 0 };
        }
    }

    pub fn scroll_by(&mut self, notches: i32) {
        self.scroll = self.scroll.saturating_add(notches.saturating_mul(SCROLL_STEP)).max(0);
    }
}

pub fn draw(ui: &mut Ui, layout: &Layout, state: &mut PanelState) {
    let Some(panel) = ui.session.panel else { return };
    ui.canvas.tint(layout.body, Colour::BLACK, 130);
    ui.catch_clicks(layout.body, Some(Command::Cancel));
    match panel {
        Panel::Help => help::draw(ui, layout.body, state),
        Panel::Library => library::draw(ui, layout.body, state),
        Panel::Open => files::draw_open(ui, layout.body, state),
        Panel::Save => files::draw_save(ui, layout.body, state),
        Panel::Rule => rule::draw(ui, layout.body, state),
    }
}

pub fn interpret_key(
    panel: Panel,
    key: Key,
    state: &mut PanelState,
    session: &Session,
) -> Option<Command> {
    let (has_field, mut text) = (panel != Panel::Help, session.typed.clone());
    let notches = match key {
        Key::Char(character) if has_field => {
            text.extend(Some(character).filter(|_| text.len() < LONGEST_TEXT));
            return Some(Command::Type(text));
        }
        Key::Backspace if has_field => return text.pop().map(|_| Command::Type(text)),
        Key::Delete | Key::Ctrl('a' | 'u') if has_field => {
            return Some(Command::Type(String::new()));
        }
        Key::Enter => return confirmation(panel, session),
        Key::Up => -1,
        Key::Down => 1,
        Key::PageUp => -5,
        Key::PageDown => 5,
        _ => return actions::for_key(key, session),
    };
    state.scroll_by(notches);
    None
}

/// What Enter does.
fn confirmation(panel: Panel, session: &Session) -> Option<Command> {
    match panel {
        Panel::Help => Some(Command::Cancel),
        Panel::Library => library::best_match(&session.typed).map(|entry| Command::Arm(entry.id)),
        Panel::Open => files::to_open(session).map(Command::Open),
        Panel::Save => files::saving(session),
        Panel::Rule if session.typed.is_empty() => Some(Command::Cancel),
        Panel::Rule => session.typed.parse().ok().map(Command::SetRule),
    }
}

/// Draws an empty panel with a title and a button that closes it. Returns the room inside.
fn frame(ui: &mut Ui, body: Rect, title: &str, close: &str, (width, height): (i32, i32)) -> Rect {
    let theme = ui.theme;
    let card = body.inset(theme.gap(), theme.gap()).centred(theme.px(width), theme.px(height));
    ui.card(card, theme.card);
    ui.catch_clicks(card, None);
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

/// Draws the panel's one field, which always has the keyboard, at the top of `rect`.
fn text_field(ui: &mut Ui, rect: &mut Rect, placeholder: &str) {
    let (theme, text) = (ui.theme, &ui.session.typed);
    let field = rect.cut_top(theme.button_height());
    rect.cut_top(theme.gap() * 2);
    ui.card(field, theme.velum);
    let mut line = field.inset(theme.px(10), 0);
    // The end of a long text stays in view, as that is where the typing is.
    let shown = ui.font.tail(text, theme.text, line.width - 4);
    ui.inline(&mut line, shown, theme.text);
    ui.canvas.fill(line.cut_left(theme.px(2)).inset(0, theme.px(7)), theme.accent);
    if text.is_empty() {
        ui.text(line.inset(theme.px(3), 0), placeholder, theme.faint, Align::Left);
    }
}

/// Shows, through `rect`, part of something `height` tall, which `draw` is given the whole of.
fn scrolled(
    ui: &mut Ui,
    mut rect: Rect,
    height: i32,
    state: &mut PanelState,
    draw: impl FnOnce(&mut Ui, Rect),
) {
    state.scroll = state.scroll.min(height - rect.height).max(0);
    if height > rect.height {
        let track = Rect { x: rect.right() + ui.theme.px(3), width: ui.theme.px(4), ..rect };
        let along =
            |pixels: i32| (i64::from(pixels) * i64::from(track.height) / i64::from(height)) as i32;
        let thumb =
            Rect { y: track.y + along(state.scroll), height: along(rect.height).max(4), ..track };
        ui.canvas.fill_rounded(track, track.width, ui.theme.line);
        ui.canvas.fill_rounded(thumb, track.width, ui.theme.faint.colour);
    }
    let whole = Rect::new(rect.x, rect.y - state.scroll, rect.width, height);
    ui.clipped(rect.cut_top(height), |ui| draw(ui, whole));
}

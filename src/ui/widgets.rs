//! The pieces that every part of the interface is drawn with.

use std::ops::Range;

use super::controls::sliders::Slider;
use super::input::actions;
use super::theme::Theme;
use crate::base::colour::Colour;
use crate::base::geom::{Pixel, Rect};
use crate::gfx::{Align, Canvas, Font, Style};
use crate::model::rule::{Block, Neighbourhood};
use crate::session::{Command, Session};

/// The points that a label keeps clear on each side, and by which its text may shrink.
const LABEL_MARGIN: i32 = 3;
const LABEL_SHRINK: i32 = 2;

/// A part of the window that takes clicks.
#[derive(Clone, Debug)]
pub struct Hotspot {
    /// The part that shows.
    pub rect: Rect,
    /// The whole rectangle, including any part that is scrolled out of sight.
    pub whole: Rect,
    /// The keyboard and the tests find a button by this.
    pub label: String,
    /// For the status line, while the pointer is on it.
    pub hint: String,
    pub target: Target,
}

#[derive(Clone, Debug)]
pub enum Target {
    Button(Command),
    Slider(Slider),
    /// A click here does nothing, and does not reach what lies beneath.
    Nothing,
}

/// What a frame notes as it is drawn, for input to be matched against.
#[derive(Default)]
pub struct FrameNotes {
    /// In the order of drawing, so the topmost is last.
    pub hotspots: Vec<Hotspot>,
    /// Where the open panel's own hotspots begin.
    pub panel_start: usize,
    pub scrolled: Option<Scrolled>,
    pub field: Option<ShownField>,
    /// Where the cards are.
    pub cards: Rect,
    /// The labels that had to be cut short. There should be none.
    pub cut_labels: Vec<String>,
}

/// The part of a panel that scrolls.
#[derive(Clone)]
pub struct Scrolled {
    pub opening: Rect,
    pub page: Rect,
    pub hotspots: Range<usize>,
}

/// A panel's text field, as it was drawn.
#[derive(Clone, Copy)]
pub struct ShownField {
    pub rect: Rect,
    /// The first byte of the text that shows, and the column of pixels where it does.
    pub first: usize,
    pub left: i32,
    pub style: Style,
}

/// The topmost hotspot at `pixel`.
pub fn hotspot_at(hotspots: &[Hotspot], pixel: Pixel) -> Option<&Hotspot> {
    hotspots.iter().rfind(|hotspot| hotspot.rect.contains(pixel))
}

/// One frame that is being drawn.
pub struct Ui<'a> {
    pub canvas: &'a mut Canvas,
    pub font: &'a mut Font,
    pub theme: Theme,
    pub session: &'a Session,
    pub pointer: Option<Pixel>,
    /// The button that the mouse is being held down on.
    pub pressed: Option<Rect>,
    /// The label of the button that the keys have moved to.
    pub focus: Option<String>,
    pub notes: &'a mut FrameNotes,
}

impl Ui<'_> {
    pub fn text(&mut self, rect: Rect, text: &str, style: Style, align: Align) {
        self.font.draw(self.canvas, rect, text, style, align);
    }

    /// Runs `draw` with nothing outside `rect` drawable or clickable.
    pub fn clipped(&mut self, rect: Rect, draw: impl FnOnce(&mut Ui)) {
        let Ui { canvas, font, theme, session, pointer, pressed, focus, notes } = self;
        let (theme, pointer, pressed) = (*theme, *pointer, *pressed);
        canvas.clipped(rect, |canvas| {
            draw(&mut Ui {
                canvas,
                font,
                theme,
                session,
                pointer,
                pressed,
                focus: focus.clone(),
                notes,
            })
        });
    }

    /// Draws `text` at the left of `rect`, and cuts off the room that it took.
    pub fn inline(&mut self, rect: &mut Rect, text: &str, style: Style) {
        let width = self.font.width(text, style);
        self.text(rect.cut_left(width), text, style, Align::Left);
    }

    /// Draws wrapped text at the top of `rect`, and cuts off the room that it took.
    pub fn paragraph(&mut self, rect: &mut Rect, text: &str, style: Style, align: Align) {
        for line in self.font.wrap(text, style, rect.width) {
            if rect.height >= style.line_height() {
                self.text(rect.cut_top(style.line_height()), line, style, align);
            }
        }
    }

    /// The width and height of `text` when it is wrapped to at most `width`.
    pub fn measure(&mut self, text: &str, style: Style, width: i32) -> (i32, i32) {
        let lines = self.font.wrap(text, style, width);
        let widest = lines.iter().map(|line| self.font.width(line, style)).max().unwrap_or(0);
        (widest, lines.len() as i32 * style.line_height())
    }

    pub fn heading(&mut self, rect: &mut Rect, text: &str) {
        self.text(
            rect.cut_top(self.theme.px(22)),
            &text.to_uppercase(),
            self.theme.heading,
            Align::Left,
        );
    }

    /// Shows, just right of `opening`, how far something `height` tall is scrolled, if it does not all fit.
    pub fn scroll_bar(&mut self, opening: Rect, height: i32, scroll: i32) {
        if height > opening.height {
            let track =
                Rect { x: opening.right() + self.theme.px(2), width: self.theme.px(4), ..opening };
            let along = |pixels: i32| {
                (i64::from(pixels) * i64::from(track.height) / i64::from(height)) as i32
            };
            let thumb =
                Rect { y: track.y + along(scroll), height: along(opening.height).max(4), ..track };
            self.canvas.fill_rounded(track, track.width, self.theme.line);
            self.canvas.fill_rounded(thumb, track.width, self.theme.faint.colour);
        }
    }

    /// A rounded box with a hairline round it.
    pub fn card(&mut self, rect: Rect, colour: Colour) {
        let radius = self.theme.px(8);
        self.canvas.fill_rounded(rect, radius, self.theme.line);
        self.canvas.fill_rounded(rect.inset(1, 1), radius - 1, colour);
    }

    /// The button that the table of actions has for `command`.
    pub fn action(&mut self, rect: Rect, command: Command) {
        self.relabelled_action(rect, None, command);
    }

    /// Like [`Self::action`], but with `label`, if there is one, in place of the table's.
    pub fn relabelled_action(&mut self, rect: Rect, label: Option<&str>, command: Command) {
        if let Some(action) = actions::for_command(&command) {
            self.button(rect, label.unwrap_or(action.label), action.hint(), command);
        }
    }

    pub fn button(&mut self, rect: Rect, label: &str, hint: String, command: Command) {
        let is_main = self.is_main(&command);
        let ink = self.button_face(rect, label, hint, command);
        if is_main { self.main_label(rect, label, ink) } else { self.label(rect, label, ink) }
    }

    /// Places for buttons that fill `rect`. They are of equal width, unless that cuts a label short.
    pub fn row(&mut self, mut rect: Rect, labels: &[&str]) -> Vec<Rect> {
        let (count, gap) = (labels.len(), self.theme.gap());
        let smallest =
            Style { size: self.theme.text.size - self.theme.px(LABEL_SHRINK), ..self.theme.text };
        let widths: Vec<_> = labels.iter().map(|label| self.font.width(label, smallest)).collect();
        let room = rect.column(0, count, gap).width - 2 * self.theme.px(LABEL_MARGIN);
        if widths.iter().all(|&width| width <= room) {
            return (0..count).map(|index| rect.column(index, count, gap)).collect();
        }
        let spare = (rect.width + gap - widths.iter().sum::<i32>()) / count as i32;
        widths
            .iter()
            .map(|width| rect.cut_left(width + spare).cut_left(width + spare - gap))
            .collect()
    }

    /// Centred text. It shrinks a little and then takes more lines, before it is cut short.
    pub fn label(&mut self, rect: Rect, label: &str, ink: Colour) {
        let rect = rect.inset(self.theme.px(LABEL_MARGIN), 0);
        let mut style = self.theme.text.coloured(ink);
        let smallest = style.size - self.theme.px(LABEL_SHRINK);
        // A label that only just fits looks cramped, so it shrinks until it has a second margin.
        let roomy = rect.width - 2 * self.theme.px(LABEL_MARGIN);
        while style.size > smallest && self.font.width(label, style) > roomy {
            style.size -= 1;
        }
        let (pitch, mut lines) = (style.size * 6 / 5, self.font.wrap(label, style, rect.width));
        if lines.len() > 1 && (lines.len() as i32 * pitch > rect.height || lines.join(" ") != label)
        {
            self.notes.cut_labels.push(label.into());
            lines = vec![label];
        }
        let mut block = rect.centred(rect.width, lines.len() as i32 * pitch);
        lines
            .into_iter()
            .for_each(|line| self.text(block.cut_top(pitch), line, style, Align::Centre));
    }

    /// A row of buttons that fills `rect`, each with its label and its hint.
    pub fn buttons(&mut self, rect: Rect, buttons: &[(&str, &str, Command)]) {
        let places = self.row(rect, &Vec::from_iter(buttons.iter().map(|it| it.0)));
        for (place, (label, hint, command)) in places.into_iter().zip(buttons) {
            self.button(place, label, hint.to_string(), command.clone());
        }
    }

    /// Draws [`Self::buttons`] at the top of `page`, and cuts off the room that they took.
    pub fn button_row(&mut self, page: &mut Rect, buttons: &[(&str, &str, Command)]) {
        let height = self.theme.button_height();
        // Where a long row would be too narrow to read, it takes two.
        let is_crowded = buttons.len() > 4 && page.width < buttons.len() as i32 * self.theme.px(64);
        for row in buttons.chunks(if is_crowded {
            buttons.len().div_ceil(2)
        } else {
            buttons.len().max(1)
        }) {
            self.buttons(page.cut_top(height + self.theme.gap()).cut_top(height), row);
        }
    }

    /// A row of buttons that turn to the open panel's pages.
    pub fn pages(&mut self, inside: &mut Rect, names: &[&str]) {
        let pages = names.iter().enumerate().map(|(page, &name)| (name, "", Command::Page(page)));
        self.button_row(inside, &Vec::from_iter(pages));
        inside.cut_top(self.theme.gap());
    }

    /// A button with nothing on it yet. Returns the colour to write on it in.
    pub fn button_face(
        &mut self,
        rect: Rect,
        label: &str,
        hint: String,
        command: Command,
    ) -> Colour {
        if self.canvas.visible(rect).is_empty() {
            self.hotspot(rect, label, hint, Target::Button(command));
            return self.theme.text.colour;
        }
        let enabled = self.session.allows(&command);
        let is_lit =
            self.session.is_on(&command) || (self.is_main(&command) && !self.keeps_button_colour());
        let resting = if is_lit { self.theme.accent } else { self.theme.button };
        let hovered =
            self.pointer.is_some_and(|pointer| self.canvas.visible(rect).contains(pointer));
        let fill = match self.pressed {
            _ if !enabled => resting.mix(self.theme.velum, 140),
            Some(pressed) if hovered && pressed == self.canvas.visible(rect) => {
                resting.mix(resting.ink(), 72)
            }
            None if hovered => resting.mix(resting.ink(), 30),
            _ => resting,
        };
        let radius = self.theme.px(5);
        // A button that is nearly the colour of the velum, the window's background, needs an edge to be seen.
        let edge = i32::from(self.theme.button.contrast(self.theme.velum) < 1.15);
        self.canvas.fill_rounded(rect, radius, if edge > 0 { self.theme.line } else { fill });
        if edge > 0 {
            self.canvas.fill_rounded(rect.inset(edge, edge), radius - edge, fill);
        }
        if self.focus.as_deref() == Some(label) {
            let ring = self.theme.px(2);
            self.canvas.fill_rounded(rect, radius, fill.ink());
            self.canvas.fill_rounded(rect.inset(ring, ring), radius - ring, fill);
        }
        self.hotspot(rect, label, hint, Target::Button(command));
        fill.ink_with_contrast(if enabled { 11.0 } else { 3.2 })
    }

    /// A cross that closes what it stands on.
    pub fn cross(&mut self, rect: Rect, label: &str, ink: Colour, command: Command) {
        let (Pixel { x, y }, reach) = (rect.centre(), f64::from(self.theme.px(7)) / 2.0);
        if self.pointer.is_some_and(|pointer| rect.contains(pointer)) {
            self.canvas.tint(rect.inset(2, 2), ink, 50);
        }
        for aside in [-reach, reach] {
            let end = |way: f64| [f64::from(x) + way * aside, f64::from(y) + way * reach];
            self.canvas.line(end(-1.0), end(1.0), reach / 2.5, ink);
        }
        self.hotspot(rect, label, label.into(), Target::Button(command));
    }

    /// A small picture of a cell with its neighbours, in the middle of `rect`.
    pub fn block(&mut self, rect: Rect, block: Block, neighbourhood: Neighbourhood) {
        let palette = self.session.tab.viewport.look.palette;
        let pitch = (rect.width.min(rect.height) - 1) / 3;
        let frame = rect.centred(3 * pitch + 1, 3 * pitch + 1);
        self.canvas.fill(frame, palette.dead.ink_with_contrast(1.8));
        for (index, offset) in (0..).zip(Block::offsets()) {
            let square = Rect::new(
                frame.x + 1 + index % 3 * pitch,
                frame.y + 1 + index / 3 * pitch,
                pitch - 1,
                pitch - 1,
            );
            let colour = if block.has(offset) { palette.live } else { palette.dead };
            if neighbourhood.cells().with_centre(true).has(offset) {
                self.canvas.fill(square, colour);
            }
            if index == 4 {
                self.canvas.fill_rounded(
                    square.centred(pitch / 2, pitch / 2),
                    pitch,
                    colour.ink_with_contrast(4.0),
                );
            }
        }
    }

    /// Start is the main action, until it has been pressed.
    fn is_main(&self, command: &Command) -> bool {
        *command == Command::Start && self.session.allows(command)
    }

    /// Whether the user chose a colour for buttons. If so, even the main button must have exactly that
    /// colour.
    fn keeps_button_colour(&self) -> bool {
        self.session.tab.viewport.look.given.button.is_some()
    }

    /// Draws the main button's label in bold, after a triangle that points to the right.
    fn main_label(&mut self, rect: Rect, label: &str, ink: Colour) {
        let size = self.theme.text.size.max(rect.height * 2 / 5);
        let style = Style { bold: true, size, colour: ink };
        let (side, gap) = (style.size * 3 / 4, style.size / 2);
        let mut line = rect.centred(side + gap + self.font.width(label, style), rect.height);
        let sign = line.cut_left(side);
        self.canvas.arrowhead(Pixel::new(sign.x, sign.centre().y), Pixel::new(1, 0), side, ink);
        self.text(line, label, style, Align::Right);
    }

    /// Makes `rect` take clicks. It draws nothing.
    pub fn hotspot(&mut self, rect: Rect, label: &str, hint: String, target: Target) {
        let (whole, rect) = (rect, self.canvas.visible(rect));
        self.notes.hotspots.push(Hotspot { rect, whole, label: label.into(), hint, target });
    }

    /// The topmost hotspot so far that has the focus, or else that the pointer is on.
    pub fn hovered(&self) -> Option<&Hotspot> {
        let hotspots = &self.notes.hotspots;
        let focused =
            self.focus.as_ref().and_then(|label| hotspots.iter().rfind(|it| it.label == *label));
        focused.or_else(|| hotspot_at(hotspots, self.pointer?))
    }
}

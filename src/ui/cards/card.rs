//! One card as plain data, and how that is measured and drawn.

use crate::base::geom::Rect;
use crate::base::text::excerpt;
use crate::gfx::{Align, Style};
use crate::session::Command;
use crate::ui::widgets::{Target, Ui};

pub enum Line {
    Words(String, Style),
    /// Words that can be clicked, which copies the second string.
    Figure(String, Style, String),
    Buttons(Vec<(&'static str, &'static str, Command)>),
    /// A picture's height in points, and the function that draws it.
    Picture(i32, fn(&mut Ui, Rect)),
}

pub struct Card {
    pub heading: String,
    /// What its cross does, if it has one.
    pub close: Option<Command>,
    pub lines: Vec<Line>,
    /// The card is at least this many lines of text tall, so that the cards below do not jump as its words
    /// change.
    pub least_lines: i32,
}

/// The margin inside a card, and the height of its heading, in points.
const PADDING: i32 = 10;
const HEADING: i32 = 26;

pub fn copy_on_click(ui: &mut Ui, rect: Rect, text: &str) {
    let hint = format!("Copy {}", excerpt(text));
    ui.hotspot(rect, text, hint, Target::Button(Command::CopyText(text.into())));
}

impl Line {
    /// The line's height in pixels, including the space under it.
    fn height(&self, ui: &mut Ui, width: i32) -> i32 {
        match self {
            Line::Words(text, style) => ui.measure(text, *style, width).1 + ui.theme.px(5),
            Line::Figure(text, style, _) => ui.measure(text, *style, width).1,
            Line::Buttons(_) => ui.theme.px(32),
            Line::Picture(height, _) => ui.theme.px(*height),
        }
    }
}

impl Card {
    pub fn new(heading: &str, close: Command, lines: Vec<Line>) -> Self {
        Self { heading: heading.into(), close: Some(close), lines, least_lines: 0 }
    }

    pub fn height(&self, ui: &mut Ui, width: i32) -> i32 {
        let width = width - 2 * ui.theme.px(PADDING);
        let lines: i32 = self.lines.iter().map(|line| line.height(ui, width)).sum();
        ui.theme.px(HEADING + PADDING / 2)
            + lines.max(self.least_lines * ui.theme.text.line_height())
    }

    pub fn draw(&self, ui: &mut Ui, mut rect: Rect) {
        let (theme, padding) = (ui.theme, ui.theme.px(PADDING));
        ui.card(rect, theme.card);
        let mut top = rect.cut_top(theme.px(HEADING));
        if let Some(command) = self.close.clone() {
            ui.cross(
                top.cut_right(top.height),
                &format!("Put away {}", self.heading),
                theme.faint.colour,
                command,
            );
        }
        ui.text(top.inset(padding, 0), &self.heading.to_uppercase(), theme.heading, Align::Left);
        let mut inside = rect.inset(padding, 0);
        for line in &self.lines {
            let mut room = inside.cut_top(line.height(ui, inside.width));
            match line {
                Line::Words(..) if ui.canvas.visible(room).is_empty() => {}
                Line::Words(text, style) => ui.paragraph(&mut room, text, *style, Align::Left),
                Line::Figure(text, style, copied) => {
                    copy_on_click(ui, room, copied);
                    ui.paragraph(&mut room, text, *style, Align::Left);
                }
                Line::Buttons(buttons) => ui.buttons(room.cut_top(theme.px(27)), buttons),
                Line::Picture(_, draw) => draw(ui, room),
            }
        }
    }
}

//! The one text field that a panel has. It always has the keyboard.

use std::ops::Range;

use crate::base::geom::Rect;
use crate::gfx::{Align, Font};
use crate::session::Panel;
use crate::ui::input::event::Key;
use crate::ui::widgets::{ShownField, Ui};

const LONGEST_TEXT: usize = 1000;

/// The caret and the selection of a text field. The session owns the text, and this keeps a copy.
#[derive(Default)]
pub struct Field {
    text: String,
    /// The selected bytes of the text. An empty range is a plain caret.
    selected: Range<usize>,
}

impl Field {
    /// Catches up with a text that the program set, such as a suggested file name, and selects the part that
    /// the user is likely to replace.
    pub fn follow(&mut self, text: &str, panel: Option<Panel>) {
        if self.text != text {
            let stem = match panel {
                Some(Panel::Save) if !text.contains(['/', '\\']) => text.find('.'),
                Some(Panel::Library) => Some(text.len()),
                _ => None,
            };
            self.text = text.into();
            self.selected = stem.map_or(text.len()..text.len(), |end| 0..end);
        }
    }

    /// The text after `key`, or `None` if it is not a key that edits.
    pub fn edit(&mut self, key: Key) -> Option<String> {
        let (Range { start, end }, length) = (self.selected.clone(), self.text.len());
        let step =
            |character: Option<char>| character.filter(|_| start == end).map_or(0, char::len_utf8);
        let (before, after) = (
            start - step(self.text[..start].chars().next_back()),
            end + step(self.text[end..].chars().next()),
        );
        let (replaced, new) = match key {
            // Whoever types an extension does not want the suggested one as well.
            Key::Char('.') if self.text[end..].starts_with('.') => (start..length, ".".into()),
            Key::Char(character) => {
                (start..end, String::from_iter((length < LONGEST_TEXT).then_some(character)))
            }
            Key::Backspace => (before..end, String::new()),
            Key::Delete => (start..after, String::new()),
            Key::Ctrl('u') => (0..length, String::new()),
            Key::Left => (before..before, String::new()),
            Key::Right => (after..after, String::new()),
            Key::Home => (0..0, String::new()),
            Key::End => (length..length, String::new()),
            Key::Ctrl('a') => {
                self.selected = 0..length;
                return Some(self.text.clone());
            }
            _ => return None,
        };
        let caret = replaced.start + new.len();
        self.text.replace_range(replaced, &new);
        self.selected = caret..caret;
        Some(self.text.clone())
    }

    /// Puts the caret between the two letters that meet nearest to the column of pixels `x`.
    pub fn put_caret(
        &mut self,
        x: i32,
        ShownField { first, left, style, .. }: ShownField,
        font: &mut Font,
    ) {
        // The text may have been edited since it was drawn.
        let Some(shown) = self.text.get(first..) else { return };
        let gaps = shown.char_indices().map(|(byte, _)| byte).chain([shown.len()]);
        let (mut caret, mut nearest) = (first, i32::MAX);
        for gap in gaps {
            let distance = left + font.width(&shown[..gap], style) - x;
            if distance.abs() < nearest {
                (caret, nearest) = (first + gap, distance.abs());
            } else if distance > 0 {
                break;
            }
        }
        self.selected = caret..caret;
    }

    /// Draws it at the top of `rect`, and cuts off the room that it took.
    pub fn draw(&self, ui: &mut Ui, rect: &mut Rect, placeholder: &str) {
        let (theme, Range { start, end }) = (ui.theme, self.selected.clone());
        let field = rect.cut_top(theme.button_height());
        rect.cut_top(theme.gap() * 2);
        ui.card(field, theme.velum);
        let mut line = field.inset(theme.px(10), 0);
        // The caret stays in view, however long the text before it is.
        let shown = end - ui.font.tail(&self.text[..end], theme.text, line.width - 6).len();
        ui.notes.field =
            Some(ShownField { rect: field, first: shown, left: line.x, style: theme.text });
        ui.inline(&mut line, &self.text[shown..start.max(shown)], theme.text);
        let selected = &self.text[start.max(shown)..end];
        let width = ui.font.width(selected, theme.text).max(theme.px(2));
        let block = line.cut_left(width);
        ui.canvas.fill(block.inset(0, theme.px(7)), theme.accent);
        ui.text(block, selected, theme.text.coloured(theme.accent.ink()), Align::Left);
        if self.text.is_empty() {
            ui.text(line.inset(theme.px(3), 0), placeholder, theme.faint, Align::Left);
        }
        ui.text(line, &self.text[end..], theme.text, Align::Left);
    }
}

#[cfg(test)]
#[test]
fn typing_replaces_a_suggested_name_and_the_caret_moves() {
    let typed = |keys: &[Key]| {
        let mut field = Field::default();
        field.follow("pattern.rle", Some(Panel::Save));
        keys.iter().filter_map(|&key| field.edit(key)).last().unwrap()
    };
    use Key::*;
    assert_eq!(typed(&[Char('é'), Char('b')]), "éb.rle");
    assert_eq!(typed(&"a.mc".chars().map(Char).collect::<Vec<_>>()), "a.mc");
    assert_eq!(
        typed(&[Right, Char('é'), Left, Backspace, Home, Delete, End, Char('!')]),
        "atteré.rle!"
    );
    assert_eq!(typed(&[Ctrl('a'), Backspace, Backspace, Left]), "");
}

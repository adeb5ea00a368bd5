//! The Notes panel: the pattern's name, author and comments. The field edits the chosen line.

use super::{PanelState, frame, scrolled};
use crate::base::geom::Rect;
use crate::gfx::Align;
use crate::session::Command;
use crate::session::timeline::Note;
use crate::ui::widgets::Ui;

pub fn draw(ui: &mut Ui, body: Rect, state: &PanelState) {
    let (theme, gap, notes) = (ui.theme, ui.theme.gap(), ui.session.tab.timeline.notes());
    let mut inside = frame(ui, body, "Notes", "Done", (760, 560));
    let mut top = inside.cut_top(theme.button_height() + 2 * gap);
    ui.button(
        top.cut_right(theme.px(76)).cut_top(theme.button_height()),
        "Remove",
        "Remove this line".into(),
        Command::RemoveNote,
    );
    top.cut_right(gap);
    let placeholder = match ui.session.panels.note {
        Note::Name => "Type its name",
        Note::Author => "Type who found or made it",
        Note::Comment(_) => "Type a comment. Enter goes on to the next line",
    };
    state.field.draw(ui, &mut top, placeholder);

    let (margin, padding) = (theme.px(76), theme.px(4));
    let width = inside.width - margin - 2 * gap;
    let comments = (0..=notes.comments.len()).map(Note::Comment);
    let rows: Vec<_> = [Note::Name, Note::Author]
        .into_iter()
        .chain(comments)
        .map(|note| {
            // No letter is wider than it is high, so most lines need no measuring.
            let text = note.text(notes);
            let is_short = text.len() as i32 * theme.text.size < width;
            (
                note,
                if is_short {
                    theme.text.line_height()
                } else {
                    ui.measure(text, theme.text, width).1
                } + 2 * padding,
            )
        })
        .collect();
    scrolled(ui, inside, rows.iter().map(|(_, height)| height + 1).sum(), state, |ui, mut page| {
        for (note, height) in rows {
            let mut row = page.cut_top(height + 1).cut_top(height);
            let (label, caption) = match note {
                Note::Name => ("Name".into(), "Name"),
                Note::Author => ("Author".into(), "Author"),
                Note::Comment(index) => {
                    (format!("Comment {}", index + 1), if index == 0 { "Comments" } else { "" })
                }
            };
            ui.text(
                row.cut_left(margin).cut_top(theme.text.line_height() + 2 * padding),
                caption,
                theme.faint,
                Align::Left,
            );
            let ink = ui.button_face(row, &label, "Edit this line".into(), Command::EditNote(note));
            let (text, ink) = match note {
                Note::Comment(index) if index == notes.comments.len() => {
                    ("Add a line", ink.mix(theme.button, 110))
                }
                _ => (note.text(notes), ink),
            };
            if !ui.canvas.visible(row).is_empty() {
                ui.paragraph(
                    &mut row.inset(gap, padding),
                    text,
                    theme.text.coloured(ink),
                    Align::Left,
                );
            }
        }
    });
}

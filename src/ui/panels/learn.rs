//! The Learn panel, which lists the course, and the panel that asks for a pupil's name.

use super::{PanelState, frame, scrolled};
use crate::base::geom::Rect;
use crate::gfx::Align;
use crate::library::lessons;
use crate::session::{Command, Session};
use crate::ui::widgets::Ui;
use crate::view::flat;

/// The first step that has not been done.
pub fn next_step(session: &Session) -> usize {
    lessons::all()
        .iter()
        .position(|it| !session.preferences.lessons_done.contains(it.id))
        .unwrap_or(0)
}

pub fn draw(ui: &mut Ui, body: Rect, state: &PanelState) {
    let (theme, gap, done) = (ui.theme, ui.theme.gap(), &ui.session.preferences.lessons_done);
    let mut inside = frame(ui, body, "Learn", "Done", (860, 610));
    let (steps, next) = (lessons::all(), next_step(ui.session));
    let mut top = inside.cut_top(theme.button_height() + 2 * gap).cut_top(theme.button_height());
    let count = steps.iter().filter(|it| done.contains(it.id)).count();
    let (label, about) = match count {
        0 => ("Begin", format!("{} small puzzles, in about an hour.", steps.len())),
        _ if count == steps.len() => {
            ("Begin again", "You have done them all! Now try the Library, or Discover.".into())
        }
        _ => ("Go on", format!("You have done {count} of {}.", steps.len())),
    };
    ui.button(
        top.cut_left(theme.px(110)),
        label,
        "Open the next step  ( Enter )".into(),
        Command::OpenLesson(next),
    );
    ui.text(top.inset(theme.px(12), 0), &about, theme.text, Align::Left);
    let (columns, pitch) = ((inside.width / theme.px(230)).max(1) as usize, theme.px(60));
    scrolled(ui, inside, steps.len().div_ceil(columns) as i32 * pitch, state, |ui, page| {
        for (index, step) in steps.iter().enumerate() {
            let row =
                Rect { y: page.y + (index / columns) as i32 * pitch, height: pitch - gap, ..page };
            let tile = row.column(index % columns, columns, gap);
            let ink = ui.button_face(tile, step.name(), String::new(), Command::OpenLesson(index));
            let mut face = tile.inset(gap, gap);
            let (picture, world) = (face.cut_left(face.height), &step.document.world);
            let look = ui.session.tab.viewport.look.under(world.rule);
            ui.canvas.fill_rounded(picture, theme.px(4), look.palette.dead);
            flat::thumbnail(
                ui.canvas,
                picture.inset(gap, gap),
                &world.cells,
                |it| look.colour_of(it),
                theme.px(9),
            );
            if world.cells.is_empty() {
                ui.text(picture, "?", theme.title.coloured(look.palette.live), Align::Centre);
            }
            let (number, colour) = match done.contains(step.id) {
                true => (format!("{}: DONE", index + 1), theme.accent),
                false => ((index + 1).to_string(), ink.mix(theme.button, 80)),
            };
            ui.text(
                face.cut_top(theme.px(16)),
                &number,
                theme.heading.coloured(colour),
                Align::Centre,
            );
            ui.label(face, step.name(), ink);
        }
    });
}

pub fn draw_pupil(ui: &mut Ui, body: Rect, state: &PanelState) {
    let mut inside = frame(ui, body, "Whose answer is this?", "Cancel", (440, 164));
    state.field.draw(ui, &mut inside, "Type your name");
    ui.button_row(
        &mut inside,
        &[("Go on", "Your name is saved in the answer  ( Enter )", Command::SignAnswer)],
    );
}

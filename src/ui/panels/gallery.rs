//! The Discover and Collide panels: pictures of what was found, each of which loads a pattern.

use super::{PanelState, frame, scrolled};
use crate::base::geom::Rect;
use crate::base::text::{grouped, sentence};
use crate::gfx::{Align, Style};
use crate::session::{Command, Panel};
use crate::ui::widgets::Ui;
use crate::view::flat;

const SYMMETRIES: [(&str, &str); 6] = [
    ("No symmetry", "C1"),
    ("Mirrored", "D2_+1"),
    ("Half turn", "C2_4"),
    ("Quarter turn", "C4_1"),
    ("Two mirrors", "D4_+4"),
    ("Four mirrors", "D8_1"),
];

pub fn draw(ui: &mut Ui, body: Rect, state: &PanelState) {
    let (theme, gap, gallery) = (ui.theme, ui.theme.gap(), &ui.session.gallery);
    let title = match ui.session.panels.open {
        Some(Panel::Collide) => "Collide".into(),
        _ => format!("Discover in {}", ui.session.world().rule.without_marks().short_name()),
    };
    let mut inside = frame(ui, body, &title, "Done", (960, 900));
    if gallery.soups.is_some() {
        let tabs = inside.cut_top(theme.px(26) + gap).cut_top(theme.px(26));
        for (index, (label, name)) in SYMMETRIES.into_iter().enumerate() {
            let Ok(symmetry) = name.parse() else { continue };
            let hint = format!(
                "Search soups of Catagolue's symmetry {name}. Those with more symmetry make more oscillators"
            );
            ui.button(
                tabs.column(index, SYMMETRIES.len(), gap),
                label,
                hint,
                Command::Discover(symmetry),
            );
        }
    }
    let done =
        gallery.progress().map(|done| format!(" {} so far.", grouped(done))).unwrap_or_default();
    ui.paragraph(
        &mut inside,
        &format!("{}{done}", gallery.results.summary),
        theme.faint,
        Align::Left,
    );
    inside.cut_top(gap);

    let (columns, pitch) = (
        (inside.width / theme.px(170)).max(1) as usize,
        theme.px(if theme.cramped { 100 } else { 116 }),
    );
    let rows = gallery.results.finds.chunks(columns);
    scrolled(ui, inside, rows.len() as i32 * pitch, state, |ui, mut page| {
        for row in rows {
            let strip = page.cut_top(pitch).cut_top(pitch - gap);
            for (index, find) in row.iter().enumerate() {
                let (rect, title) = (strip.column(index, columns, gap), sentence(&find.title));
                let name = find.document.notes.name.clone().unwrap_or_default();
                let command = Command::Load(find.document.clone().into());
                let ink = ui.button_face(
                    rect,
                    &format!("{title} {name}"),
                    format!("{title}: {name}"),
                    command,
                );
                let mut face = rect.inset(gap, theme.px(4));
                if !ui.canvas.visible(face).is_empty() {
                    let small =
                        Style { bold: false, colour: ink.mix(theme.button, 70), ..theme.heading };
                    ui.text(
                        face.cut_bottom(small.line_height()),
                        &find.caption,
                        small,
                        Align::Centre,
                    );
                    ui.label(face.cut_bottom(theme.text.line_height()), &title, ink);
                    flat::thumbnail(
                        ui.canvas,
                        face.inset(0, theme.px(3)),
                        &find.picture,
                        |_| theme.accent,
                        theme.px(7),
                    );
                }
            }
        }
    });
}

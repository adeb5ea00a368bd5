//! The gallery: pictures of what a search has found, with its progress.

use super::{PanelState, frame, scrolled};
use crate::base::geom::Rect;
use crate::base::text::{grouped, sentence};
use crate::gfx::{Align, Style};
use crate::session::gallery::{Action, Find, FindKind, FindUse};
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
const KINDS: [(&str, Option<FindKind>); 5] = [
    ("All", None),
    ("Still lifes", Some(FindKind::StillLife)),
    ("Oscillators", Some(FindKind::Oscillator)),
    ("Spaceships", Some(FindKind::Spaceship)),
    ("Growing", Some(FindKind::Growing)),
];

pub fn draw(ui: &mut Ui, body: Rect, state: &PanelState) {
    let (theme, gap, gallery) = (ui.theme, ui.theme.gap(), &ui.session.gallery);
    let is_small = gallery.soups.is_none() && gallery.results.finds.len() <= 3;
    let close = if gallery.results.goes_on && gallery.soups.is_none() { "Stop" } else { "Done" };
    let mut inside =
        frame(ui, body, &gallery.title, close, if is_small { (560, 380) } else { (960, 900) });
    let mut summary = gallery.results.summary.clone();
    if gallery.soups.is_some() {
        choices_of_soup(ui, &mut inside);
    } else if let Some(done @ 1..) = gallery.progress() {
        summary += &match gallery.most_work {
            Some(most) => format!(
                " It has used {}% of the work that it is allowed.",
                (100 * done / most).min(100)
            ),
            None => format!(" {} tried so far.", grouped(done)),
        };
    }
    ui.paragraph(&mut inside, &summary, theme.text, Align::Left);
    inside.cut_top(gap);
    let is_shown =
        |(_, find): &(usize, &Find)| gallery.filter.is_none() || find.kind == gallery.filter;
    let finds: Vec<_> = gallery.results.finds.iter().enumerate().filter(is_shown).collect();
    // A few finds take all the room that there is.
    let columns = ((inside.width / theme.px(175)).max(1) as usize).min(if is_small {
        finds.len().max(1)
    } else {
        usize::MAX
    });
    let rows = finds.chunks(columns);
    let pitch = (inside.height / rows.len().max(1) as i32)
        .clamp(theme.px(150), theme.px(if is_small { 300 } else { 190 }));
    scrolled(ui, inside, rows.len() as i32 * pitch, state, |ui, mut page| {
        for row in rows {
            let strip = page.cut_top(pitch).cut_top(pitch - 2 * gap);
            for (column, &(index, find)) in row.iter().enumerate() {
                tile(ui, strip.column(column, columns, gap), index, find);
            }
        }
    });
}

fn choices_of_soup(ui: &mut Ui, inside: &mut Rect) {
    let hint = "Search soups of this symmetry. Those with more symmetry make more oscillators";
    let symmetries = SYMMETRIES
        .iter()
        .filter_map(|(label, name)| Some((*label, hint, Command::Discover(name.parse().ok()?))));
    ui.button_row(inside, &Vec::from_iter(symmetries));
    let kinds = KINDS.map(|(label, kind)| (label, "Show only these", Command::FilterFinds(kind)));
    ui.button_row(
        inside,
        &[
            &kinds[..],
            &[
                ("Pause", "Pause the search, or go on with it", Command::PauseSearch),
                ("By period", "Search for one period or speed instead", Command::Show(Panel::Hunt)),
            ],
        ]
        .concat(),
    );
}

fn tile(ui: &mut Ui, mut rect: Rect, index: usize, find: &Find) {
    let (theme, title) = (ui.theme, sentence(&find.title));
    // The keyboard finds a button by its label, so no two tiles may have the same label.
    let (name, extras): (_, &[_]) = match &find.action {
        Action::Open(starts) => (
            starts[0].notes.name.clone().unwrap_or_default(),
            &[("Pick up", FindUse::PickUp), ("Another way", FindUse::NextStart)]
                [..starts.len().min(2)],
        ),
        Action::Exchange { .. } => (index.to_string(), &[]),
    };
    let below =
        rect.cut_bottom(if extras.is_empty() { 0 } else { theme.px(24) }).cut_bottom(theme.px(22));
    let ink = ui.button_face(
        rect,
        &format!("{title} {name}"),
        format!("{title}: {}", find.caption),
        Command::UseFind(index, FindUse::Choose),
    );
    for (column, &(label, how)) in extras.iter().enumerate() {
        let hint = if how == FindUse::PickUp {
            "Take it in hand, to add to your own board"
        } else {
            "Show another start that leaves the same"
        };
        let place = below.column(column, extras.len(), theme.px(2));
        let ink = ui.button_face(
            place,
            &format!("{label}: {title} {name}"),
            hint.into(),
            Command::UseFind(index, how),
        );
        ui.label(place, label, ink);
    }
    let mut face = rect.inset(theme.gap(), theme.px(4));
    if ui.canvas.visible(face).is_empty() {
        return;
    }
    let small = Style { bold: false, colour: ink.mix(theme.button, 70), ..theme.heading };
    ui.text(face.cut_bottom(small.line_height()), &find.caption, small, Align::Centre);
    let lines = (ui.measure(&title, theme.text, face.width - theme.gap()).1 * 4 / 5)
        .max(theme.text.line_height());
    ui.label(face.cut_bottom(lines.min(face.height * 3 / 4)), &title, ink);
    flat::thumbnail(
        ui.canvas,
        face.inset(0, theme.px(3)),
        &find.picture,
        |_| theme.accent,
        (face.height / 12).max(theme.px(9)),
    );
}

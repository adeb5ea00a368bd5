//! The Library panel: thumbnails in groups, narrowed by typing.

use super::{PanelState, frame, scrolled};
use crate::base::geom::Rect;
use crate::base::text::folded;
use crate::format::{self, ReadOptions};
use crate::gfx::Align;
use crate::library::collection::{self, Item};
use crate::library::{self, Entry, GROUPS};
use crate::session::Command;
use crate::ui::widgets::{Target, Ui};
use crate::view::flat;

/// The pattern of just that name, or else the first that matches.
fn best_match(search: &str) -> Option<&'static Entry> {
    if search.trim().is_empty() {
        return None;
    }
    let (entries, letters) = (library::entries(), folded(search));
    library::find(search)
        .or_else(|| entries.iter().find(|entry| folded(entry.name()).contains(&letters)))
        .or_else(|| entries.iter().find(|entry| entry.matches(search)))
}

/// What Enter does.
pub fn choice(search: &str) -> Option<Command> {
    let collection = Some(collection::current()).filter(|_| !search.trim().is_empty())?;
    let collected = || collection.find(search).or(collection.matching(search).first().copied());
    best_match(search)
        .map(|entry| Command::Arm(entry.id))
        .or_else(|| collected().map(Command::Fetch))
}

pub fn draw(ui: &mut Ui, body: Rect, state: &PanelState) {
    let (theme, gap) = (ui.theme, ui.theme.gap());
    let mut inside = frame(ui, body, "Library", "Cancel", (960, 900));
    let search = &ui.session.panels.typed;
    state.field.draw(ui, &mut inside, "Type to search by name, kind or discoverer");
    let tabs = GROUPS.map(|(_, group, _)| {
        (
            group,
            "Show only these, or all again",
            Command::Type(if search == group { String::new() } else { group.into() }),
        )
    });
    for row in
        tabs.chunks(if inside.width < theme.px(640) { tabs.len().div_ceil(2) } else { tabs.len() })
    {
        ui.buttons(inside.cut_top(theme.px(26) + gap).cut_top(theme.px(26)), row);
    }
    let mut footer = inside.cut_bottom(theme.text.line_height() * 2 + gap);

    let groups = GROUPS.map(|(group, heading, _)| {
        let members = library::entries()
            .iter()
            .filter(|entry| entry.group() == group && entry.matches(search));
        (heading, members.collect::<Vec<_>>())
    });
    let groups: Vec<_> = groups.into_iter().filter(|(_, members)| !members.is_empty()).collect();
    let (columns, pitch) = (
        (inside.width / theme.px(126)).max(1) as usize,
        theme.px(if theme.cramped { 80 } else { 92 }),
    );
    let height = groups
        .iter()
        .map(|(_, members)| theme.px(22) + members.len().div_ceil(columns) as i32 * pitch + gap)
        .sum::<i32>();
    let collected = collection::current().matching(search);
    let height = height
        + if collected.is_empty() {
            0
        } else {
            theme.px(22) + collected.len().div_ceil(columns) as i32 * pitch
        };
    if height == 0 {
        ui.text(inside, "Nothing in the library matches that", theme.faint, Align::Centre);
    }
    scrolled(ui, inside, height, state, |ui, mut page| {
        for (group, members) in &groups {
            ui.heading(&mut page, group);
            for row in members.chunks(columns) {
                let strip = page.cut_top(pitch).cut_top(pitch - gap);
                for (index, entry) in row.iter().enumerate() {
                    tile(ui, strip.column(index, columns, gap), entry.name(), entry);
                }
            }
            page.cut_top(gap);
        }
        if !collected.is_empty() {
            ui.heading(&mut page, "Your collections");
        }
        for row in collected.chunks(columns) {
            let strip = page.cut_top(pitch).cut_top(pitch - gap);
            // A collection may have thousands of patterns, so only the rows in or near the view are drawn.
            let in_view = row.iter().enumerate().take(
                if ui.canvas.visible(strip.inset(0, -pitch)).is_empty() { 0 } else { columns },
            );
            in_view.for_each(|(index, item)| {
                collected_tile(ui, strip.column(index, columns, gap), item)
            });
        }
    });

    footer.cut_top(gap);
    let hovered = match ui.hovered().map(|hotspot| &hotspot.target) {
        Some(Target::Button(Command::Arm(id))) => library::get(id),
        _ => None,
    };
    if let Some(&Target::Button(Command::Fetch(item))) = ui.hovered().map(|hotspot| &hotspot.target)
    {
        let credit = item.author.as_ref().map(|name| format!(" By {name}.")).unwrap_or_default();
        ui.text(
            footer.cut_top(theme.text.line_height()),
            &format!("{}.{credit}", item.name),
            theme.text,
            Align::Left,
        );
        return ui.text(footer, &item.description, theme.faint, Align::Left);
    }
    let Some(entry) = hovered.or_else(|| best_match(search)) else {
        return ui.text(
            footer,
            "Click a pattern to pick it up, then click the board to drop it.",
            theme.faint,
            Align::Left,
        );
    };
    let credit = entry.discoverer().map(|name| format!(" Found by {name}.")).unwrap_or_default();
    ui.text(
        footer.cut_top(theme.text.line_height()),
        &format!("{}. {}{credit}", entry.name(), entry.claim()),
        theme.text,
        Align::Left,
    );
    ui.text(footer, entry.description(), theme.faint, Align::Left);
}

fn collected_tile(ui: &mut Ui, mut face: Rect, item: &'static Item) {
    let theme = ui.theme;
    let ink = ui.button_face(
        face,
        &item.id,
        format!("{}: pick it up, then click the board", item.name),
        Command::Fetch(item),
    );
    let place = face.cut_top(face.height - theme.px(30)).inset(theme.gap(), theme.px(3));
    if let Some(Ok(picture)) =
        item.picture.as_ref().map(|rle| format::read(rle.as_bytes(), ReadOptions::default()))
    {
        flat::thumbnail(ui.canvas, place, &picture.world.cells, |_| theme.accent, theme.px(7));
    } else {
        ui.text(place, "too large to show", theme.faint, Align::Centre);
    }
    ui.label(face, &item.name, ink);
}

/// A button that puts `entry` in the user's hand, with its picture if there is room for one.
pub fn tile(ui: &mut Ui, mut face: Rect, label: &str, entry: &'static Entry) {
    let (theme, command) = (ui.theme, Command::Arm(entry.id));
    let tone = Some(theme.accent).filter(|_| !ui.session.is_on(&command));
    let ink = ui.button_face(
        face,
        label,
        format!("{}: pick it up, then click the board", entry.name()),
        command,
    );
    if face.height >= theme.px(44) {
        let is_long = ui.font.width(label, theme.text) > face.width;
        let picture = face.cut_top(face.height - theme.px(if is_long { 30 } else { 22 }));
        let picture = Rect::new(
            picture.x + theme.gap(),
            picture.y + theme.gap(),
            picture.width - 2 * theme.gap(),
            picture.height - theme.gap(),
        );
        let rule = entry.document.world.rule;
        flat::thumbnail(
            ui.canvas,
            picture,
            &entry.document.world.cells,
            |state| match tone {
                Some(_) if !rule.is_plain() => {
                    ui.session.tab.viewport.look.under(rule).colour_of(state)
                }
                tone => tone.unwrap_or(ink),
            },
            theme.px(7),
        );
    }
    ui.label(face, label, ink);
}

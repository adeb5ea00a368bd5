//! The Open and Save panels: a folder on the left, and a preview on the right.

use std::path::{Path, PathBuf};

use super::{PanelState, frame, scrolled};
use crate::analysis::goal;
use crate::base::geom::Rect;
use crate::base::text::{counted, excerpt, printable, sentence};
use crate::format::{Document, Format, Notes, script};
use crate::gfx::Align;
use crate::model::world::World;
use crate::session::files::split_typed;
use crate::session::task::{Item, ItemKind};
use crate::session::{Command, Session};
use crate::ui::widgets::Ui;
use crate::view::flat;
use crate::view::picture::PictureKind;

const SIZE: (i32, i32) = (820, 540);
const FORMATS: [(&str, &str, &str); 6] = [
    ("RLE", "rle", "What most people share"),
    ("Macrocell", "mc", "For huge patterns"),
    ("Plaintext", "cells", "A drawing in dots and Os"),
    ("Life 1.06", "lif", "A list of coordinates"),
    ("PNG", "png", "A picture of the selection, or of the view"),
    ("GIF", "gif", "A moving picture of the selection or the view. It follows a spaceship"),
];

/// The path that a typed name stands for.
fn typed_path(session: &Session) -> Option<PathBuf> {
    let name = Some(session.panels.typed.trim()).filter(|name| !name.is_empty())?;
    Some(session.files.dialog.resolve(name))
}

fn matching_items(session: &Session) -> Vec<&Item> {
    let search = split_typed(&session.panels.typed).1.to_lowercase();
    session
        .files
        .dialog
        .listing
        .items
        .iter()
        .filter(|item| item.name.to_lowercase().contains(&search))
        .collect()
}

/// The file that Open would open: the clicked one if it is still in the list, the only match, or else the
/// path as typed.
pub fn to_open(session: &Session) -> Option<PathBuf> {
    let items = matching_items(session);
    let chosen = items.iter().find(|item| session.files.dialog.chosen.as_ref() == Some(&item.path));
    let only = items
        .first()
        .filter(|_| items.len() == 1 && !split_typed(&session.panels.typed).1.is_empty());
    chosen.or(only).map(|item| item.path.clone()).or_else(|| typed_path(session))
}

/// The row below the chosen one in the list, or the one above it.
pub fn next_item(session: &Session, downward: bool) -> Option<&Item> {
    let mut files = matching_items(session);
    if !downward {
        files.reverse();
    }
    let chosen =
        files.iter().position(|item| session.files.dialog.chosen.as_ref() == Some(&item.path));
    files.get(chosen.map_or(0, |index| index + 1)).copied()
}

fn to_save(session: &Session) -> Option<PathBuf> {
    let path = typed_path(session)?;
    Some(if path.extension().is_some() { path } else { path.with_extension("rle") })
}

pub fn saving(session: &Session) -> Option<Command> {
    let path = to_save(session)
        .filter(|path| Format::of(path).is_ok() || PictureKind::of(path).is_some())?;
    (!session.files.is_drawing).then_some(Command::Save { path, overwrite: false })
}

pub fn draw_open(ui: &mut Ui, body: Rect, state: &PanelState) {
    let (theme, dialog) = (ui.theme, &ui.session.files.dialog);
    let mut inside = frame(ui, body, "Open", "Cancel", SIZE);
    state.field.draw(ui, &mut inside, "Type to search this folder, or type a path");
    let mut side = cut_side(ui, &mut inside);
    // A second click on a file opens it.
    folder(ui, inside, state, &matching_items(ui.session), |item| {
        match dialog.chosen.as_ref() == Some(&item.path) {
            true => Command::Open(item.path.clone()),
            false => Command::Preview(item.path.clone()),
        }
    });
    let button = cut_button(ui, &mut side);
    if let Some(path) = to_open(ui.session) {
        let label = if dialog.opening.is_some() { "Opening…" } else { "Open this" };
        ui.button(button, label, "Open it in a tab  ( Enter )".into(), Command::Open(path));
    }
    let message = match (&dialog.chosen, &dialog.preview) {
        (_, Some(Ok(Document { world, notes }))) => return preview(ui, side, world, notes),
        (_, Some(Err(cause))) => sentence(&cause.root_cause().to_string()),
        (Some(_), None) => "Reading…".into(),
        (None, None) if !ui.session.preferences.recent_files.is_empty() => return recent_files(ui, side),
        (None, None) => "Click a file to see what is in it. RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell, zip, INIT and grids of 0s and 1s all open.".into(),
    };
    ui.paragraph(&mut side, &message, theme.faint, Align::Left);
}

fn recent_files(ui: &mut Ui, mut side: Rect) {
    let (theme, pitch) = (ui.theme, ui.theme.px(28));
    ui.heading(&mut side, "Recent files");
    for path in ui.session.preferences.recent_files.iter().take((side.height / pitch) as usize) {
        let (row, name) = (
            side.cut_top(pitch).cut_top(pitch - 2),
            excerpt(&path.file_name().unwrap_or_default().to_string_lossy()),
        );
        let ink = ui.button_face(
            row,
            &format!("Recent {name}"),
            printable(&path.to_string_lossy()),
            Command::Open(path.clone()),
        );
        ui.text(row.inset(theme.px(10), 0), &name, theme.text.coloured(ink), Align::Left);
    }
}

pub fn draw_save(ui: &mut Ui, body: Rect, state: &PanelState) {
    let (theme, session, gap) = (ui.theme, ui.session, ui.theme.gap());
    let mut inside = frame(ui, body, "Save", "Cancel", SIZE);
    state.field.draw(ui, &mut inside, "Type a name for the file");
    let columns = if inside.width < theme.px(420) { FORMATS.len() / 2 } else { FORMATS.len() };
    let formats: Vec<_> =
        (0..FORMATS.len() / columns).map(|_| cut_button(ui, &mut inside)).collect();
    let mut side = cut_side(ui, &mut inside);
    let document = session.files.document_to_save(&session.tab.timeline);
    if session.tab.timeline.has_run() {
        let drawn =
            ("As drawn", "As you last edited it, before it ran", Command::SaveAsDrawn(true));
        ui.button_row(
            &mut side,
            &[drawn, ("As now", "As it is at this generation", Command::SaveAsDrawn(false))],
        );
    }
    let stem = Path::new(session.panels.typed.trim_end_matches(".gz")).with_extension("");
    for (index, (label, extension, hint)) in FORMATS.into_iter().enumerate() {
        ui.button(
            formats[formats.len() - 1 - index / columns].column(index % columns, columns, gap),
            label,
            hint.into(),
            Command::Type(format!("{}.{extension}", stem.display())),
        );
    }
    let items: Vec<_> = session.files.dialog.listing.items.iter().collect();
    if session.settings.is_in_browser {
        ui.paragraph(
            &mut inside,
            "Your browser puts the file with your other downloads.",
            theme.faint,
            Align::Left,
        );
    } else {
        folder(ui, inside, state, &items, |item| Command::Type(item.name.clone()));
    }

    let button = cut_button(ui, &mut side);
    if session.allows(&Command::AddToLibrary) && !theme.cramped {
        let label = if session.editor.selection().is_some() {
            "Add selection to Library"
        } else {
            "Add to Library"
        };
        let place = cut_button(ui, &mut side);
        ui.relabelled_action(place, Some(label), Command::AddToLibrary);
    }
    let message = if let Some(path) = &session.files.dialog.in_the_way {
        ui.button(
            button.column(0, 2, gap),
            "Replace",
            "Overwrite that file".into(),
            Command::Save { path: path.clone(), overwrite: true },
        );
        ui.button(
            button.column(1, 2, gap),
            "Keep it",
            "Choose another name  ( Esc )".into(),
            Command::Cancel,
        );
        Some(format!(
            "{} is there already. Replace it?",
            excerpt(&path.file_name().unwrap_or_default().to_string_lossy())
        ))
    } else {
        if session.files.is_drawing {
            ui.button(
                button,
                "Drawing…",
                "Stop drawing the picture  ( Esc )".into(),
                Command::Cancel,
            );
        } else if let Some(command) = saving(session) {
            let (hint, share) = (
                "Copy a link that holds the whole pattern",
                Command::Choose(Command::Share.into()),
            );
            ui.button(
                button.column(0, 2, gap),
                "Save here",
                "Write the file  ( Enter )".into(),
                command,
            );
            ui.button(button.column(1, 2, gap), "Copy a link", hint.into(), share);
        }
        to_save(session).filter(|path| PictureKind::of(path).is_none()).and_then(|path| {
            match Format::of(&path) {
                Ok(format) => Some(sentence(&format.warning(&document)?.to_string())),
                Err(cause) => Some(sentence(&cause.to_string())),
            }
        })
    };
    if let Some(message) = message {
        let (style, padding) = (theme.text.coloured(theme.alarm.ink_with_contrast(12.0)), gap);
        let height = ui.measure(&message, style, side.width - 2 * padding).1;
        let card = side.cut_bottom(height + 3 * padding).cut_top(height + 2 * padding);
        ui.card(card, theme.alarm);
        ui.paragraph(&mut card.inset(padding, padding), &message, style, Align::Left);
    }
    preview(ui, side, &document.world, &document.notes);
}

fn cut_side(ui: &Ui, inside: &mut Rect) -> Rect {
    let side = inside.cut_right(inside.width * 2 / 5);
    inside.cut_right(ui.theme.px(18));
    side
}

fn cut_button(ui: &Ui, rect: &mut Rect) -> Rect {
    let button = rect.cut_bottom(ui.theme.button_height());
    rect.cut_bottom(ui.theme.gap());
    button
}

/// The folder's path, a way up from it, and `items`. A click on a file gives `on_file`.
fn folder(
    ui: &mut Ui,
    mut rect: Rect,
    state: &PanelState,
    items: &[&Item],
    on_file: impl Fn(&Item) -> Command,
) {
    let (theme, folder) = (ui.theme, &ui.session.files.dialog.listing.folder);
    let pitch = theme.px(28);
    let mut top = rect.cut_top(pitch + theme.gap()).cut_top(pitch - 2);
    let up = folder.parent().map(|parent| ("Up", "The folder above", parent));
    for (label, hint, place) in [("Home", "Your home folder", Path::new("~"))].into_iter().chain(up)
    {
        ui.button(top.cut_left(theme.px(52)), label, hint.into(), Command::List(place.into()));
        top.cut_left(theme.gap());
    }
    let path = printable(&folder.to_string_lossy());
    let shown = ui.font.tail(&path, theme.faint, top.width);
    ui.text(top, shown, theme.faint, Align::Left);
    if items.is_empty() {
        let is_empty = ui.session.files.dialog.listing.items.is_empty();
        ui.text(
            rect,
            if is_empty { "No files here" } else { "Nothing here has that name" },
            theme.faint,
            Align::Centre,
        );
    }
    scrolled(ui, rect, items.len() as i32 * pitch, state, |ui, mut page| {
        for item in items {
            let row = page.cut_top(pitch).cut_top(pitch - 2);
            let is_folder = item.kind == ItemKind::Folder;
            let is_chosen = ui.session.files.dialog.chosen.as_ref() == Some(&item.path);
            let command = if is_folder && !is_chosen {
                Command::List(item.path.clone())
            } else {
                on_file(item)
            };
            let ink = ui.button_face(row, &item.name, String::new(), command);
            let ink = if item.kind == ItemKind::Other { ink.mix(theme.button, 90) } else { ink };
            let name = format!("{}{}", item.name, if is_folder { "/" } else { "" });
            let style = crate::gfx::Style { bold: is_folder, ..theme.text.coloured(ink) };
            ui.text(row.inset(theme.px(10), 0), &name, style, Align::Left);
        }
    });
}

fn preview(ui: &mut Ui, mut rect: Rect, world: &World, notes: &Notes) {
    let (theme, look) = (ui.theme, ui.session.tab.viewport.look.under(world.rule));
    let picture = rect.cut_top(rect.height * 11 / 20);
    ui.card(picture, look.palette.dead);
    flat::thumbnail(
        ui.canvas,
        picture.inset(theme.gap(), theme.gap()),
        &world.cells,
        |state| look.colour_of(state),
        theme.px(10),
    );
    rect.cut_top(theme.gap());
    let size = world
        .cells
        .bounds()
        .map(|bounds| format!(" in {}x{}", bounds.width, bounds.height))
        .unwrap_or_default();
    let facts = format!(
        "{}{size}, {}, {}",
        counted(world.population(), "cell"),
        world.rule,
        world.topology.name()
    );
    for line in notes.name.iter().chain([&facts]) {
        ui.paragraph(&mut rect, line, theme.text, Align::Left);
    }
    // A file's comments are broken into lines for a wider page than this, so they are joined and wrapped
    // afresh.
    let prose = script::marked(&notes.comments)
        .filter(|&(line, has_script)| !has_script && !goal::is_start(line));
    let comments = Vec::from_iter(prose.take(20).map(|(line, _)| line.as_str())).join(" ");
    for text in notes.author.iter().chain([&comments]) {
        ui.paragraph(&mut rect, text, theme.faint, Align::Left);
    }
}

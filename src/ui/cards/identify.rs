//! Identify: outlines and names on the board, and beside it the verdict and a tally.

use crate::analysis::in_view::VisibleObjects;
use crate::analysis::objects::tally::Count;
use crate::analysis::prefix_of;
use crate::base::colour::Colour;
use crate::base::geom::Rect;
use crate::base::text::{grouped, sentence};
use crate::gfx::{Align, Style};
use crate::session::Command;
use crate::session::watch::identify::IdentifyWatch;
use crate::ui::board::rects_of;
use crate::ui::widgets::{Target, Ui};

/// Names may cover one part in this many of the view.
const LABELLED_SHARE: i32 = 24;

/// One kind of thing in view.
struct Kind {
    title: String,
    count: u64,
    apgcode: Option<String>,
}

/// Guns, and then objects, the commonest first.
fn kinds(seen: &VisibleObjects) -> Vec<Kind> {
    let mut guns: Vec<_> = seen.guns.iter().map(|gun| &gun.title).collect();
    guns.sort();
    let guns = guns.chunk_by(|a, b| a == b).map(|alike| Kind {
        title: alike[0].clone(),
        count: alike.len() as u64,
        apgcode: None,
    });
    let object = |count: &Count| Kind {
        title: count.title(),
        count: count.count,
        apgcode: count.apgcode.clone(),
    };
    guns.chain(seen.counts.iter().map(object)).collect()
}

/// Makes a click on `rect` copy the code.
fn copies(ui: &mut Ui, rect: Rect, apgcode: &str) {
    ui.hotspot(
        rect,
        apgcode,
        format!("Copy {}", crate::base::text::excerpt(apgcode)),
        Target::Button(Command::CopyText(apgcode.into())),
    );
}

pub fn draw(ui: &mut Ui, rect: Rect) {
    let (session, theme) = (ui.session, ui.theme);
    let Some(state) = &session.identify_watch else { return };
    if let (Some(seen), false) = (state.objects.found(), session.viewport.shows_sphere()) {
        ui.clipped(session.viewport.camera.board_rect(), |ui| outlines(ui, seen));
    }
    ui.card(rect, theme.card);
    if rect.height > rect.width / 2 {
        column(ui, rect.inset(theme.px(12), theme.px(8)), state);
    } else {
        strip(ui, rect.inset(theme.px(10), theme.px(6)), state);
    }
}

/// Still lifes, oscillators, spaceships and guns, which have no code, each have a colour that shows on `ground`.
fn colour_of(apgcode: &str, ground: Colour) -> Colour {
    let choices = match prefix_of(apgcode) {
        Some(("s", _)) => [Colour(0x86b4ff), Colour(0x1f55b8)],
        Some(("p", _)) => [Colour(0xffc95c), Colour(0x8f5c00)],
        None => [Colour(0xc9a2ff), Colour(0x6a35c2)],
        _ => [Colour(0xff8fc0), Colour(0xb81f68)],
    };
    choices.into_iter().find(|colour| colour.contrast(ground) >= 3.5).unwrap_or(ground.ink())
}

fn outlines(ui: &mut Ui, seen: &VisibleObjects) {
    let (session, dead) = (ui.session, ui.session.viewport.look.palette.dead);
    // They may be a few generations old, so a spaceship's outline is moved on.
    let since = i128::from(session.world().generation) - i128::from(seen.generation);
    let kinds = kinds(seen);
    let objects = seen.objects.iter().map(|object| {
        let kind =
            kinds.iter().rposition(|kind| kind.apgcode.as_ref() == Some(&object.orbit.apgcode));
        (
            object.envelope().moved(object.orbit.cycle.travel(since)),
            kind,
            object.orbit.name.is_none(),
        )
    });
    let guns = seen.guns.iter().map(|gun| {
        (gun.area.grown(1), kinds.iter().position(|kind| kind.title == gun.title), false)
    });
    let (mut shown, mut so_far) = (Vec::new(), vec![0u32; kinds.len()]);
    for (area, kind, is_nameless) in guns.chain(objects) {
        let Some(index) = kind else { continue };
        let colour = colour_of(kinds[index].apgcode.as_deref().unwrap_or_default(), dead);
        for rect in rects_of(session, area).into_iter().map(|rect| rect.inset(-2, -2)) {
            ui.canvas.outline(rect, 1, colour);
            shown.extend((!ui.canvas.visible(rect).is_empty()).then_some((
                rect,
                index,
                colour,
                is_nameless,
            )));
        }
    }
    // Every kind is named once before any is twice, the rarest first, in the same order in every frame.
    // Counting with the bits reversed spreads the names of a common kind over the whole view.
    shown.sort_by_key(|&(rect, ..)| (rect.y, rect.x));
    shown.sort_by_cached_key(|&(_, kind, ..)| {
        let (rank, count) = (so_far[kind], kinds[kind].count);
        so_far[kind] += 1;
        (rank > 0, count > 4, rank.reverse_bits(), count)
    });
    let mut taken: Vec<Rect> = shown.iter().map(|(rect, ..)| *rect).collect();
    let view = ui.canvas.visible(session.viewport.camera.board_rect());
    let most = view.width * view.height / LABELLED_SHARE / (ui.theme.px(50) * ui.theme.px(15));
    for (rect, kind, colour, is_nameless) in shown.into_iter().take(most.max(8) as usize) {
        let Kind { title: label, apgcode, .. } = &kinds[kind];
        let style = Style { bold: false, colour, ..ui.theme.heading };
        let (width, height) =
            ((ui.font.width(label, style) + 6).min(ui.theme.px(150)), style.size + 4);
        let (middle, level) = (rect.centre().x - width / 2, rect.centre().y - height / 2);
        let (above, below) = (rect.y - height, rect.bottom());
        let places = [
            (middle, above),
            (middle, below),
            (rect.right(), level),
            (rect.x - width, level),
            (rect.x, above),
            (rect.x, below),
            (rect.right() - width, above),
            (rect.right() - width, below),
        ];
        let is_free = |place: &Rect| {
            ui.canvas.visible(*place) == *place
                && taken.iter().all(|other| other.overlap(*place).is_empty())
        };
        if let Some(place) =
            places.map(|(x, y)| Rect::new(x, y, width, height)).into_iter().find(is_free)
        {
            ui.canvas.tint(place, dead, 200);
            ui.text(place, label, style, Align::Centre);
            apgcode.iter().filter(|_| is_nameless).for_each(|apgcode| copies(ui, place, apgcode));
            taken.push(place);
        }
    }
}

/// The name, a sentence and the apgcode.
fn verdict(state: &IdentifyWatch) -> (Option<String>, String, Option<&str>) {
    match (state.progress(), &state.verdict.answer) {
        (Some(generation), _) => {
            (None, format!("Running it: generation {}. Esc cancels.", grouped(generation)), None)
        }
        (None, Some(Ok(identity))) => (
            identity.name.as_deref().map(sentence),
            identity.kind.sentence(),
            identity.apgcode.as_deref(),
        ),
        (None, Some(Err(halt))) => (None, format!("Unknown: {halt}."), None),
        (None, None) => Default::default(),
    }
}

/// The objects, or what to say in their place.
fn sightings(state: &IdentifyWatch) -> Result<Vec<Kind>, String> {
    Err(match &state.objects.answer {
        Some(Ok(seen)) if !seen.counts.is_empty() || !seen.guns.is_empty() => {
            return Ok(kinds(seen));
        }
        Some(Ok(_)) => "Nothing in view repeats by itself.".into(),
        Some(Err(why)) => sentence(&format!("{why}.")),
        None => String::new(),
    })
}

fn column(ui: &mut Ui, mut rect: Rect, state: &IdentifyWatch) {
    let (theme, (name, sentence, apgcode)) = (ui.theme, verdict(state));
    ui.heading(
        &mut rect,
        if ui.session.editor.selection().is_some() { "The selection" } else { "The board" },
    );
    // A fixed height keeps the tally from jumping as the words change.
    let identity = state
        .verdict
        .found()
        // Beside Explain, the reader is a beginner, who needs no figures.
        .filter(|_| state.progress().is_none() && !ui.session.viewport.explains);
    let details = identity.map(|identity| identity.details()).unwrap_or_default();
    let mut top = rect.cut_top(
        (if details.is_empty() { 6 } else { 12 } * theme.text.line_height())
            .min(rect.height * 2 / 3),
    );
    ui.paragraph(
        &mut top,
        &name.unwrap_or_default(),
        Style { bold: true, ..theme.text },
        Align::Left,
    );
    ui.paragraph(&mut top, &sentence, theme.text, Align::Left);
    if let Some(apgcode) = apgcode {
        let line = top.cut_top(theme.faint.line_height());
        ui.text(line, apgcode, theme.text.coloured(theme.accent), Align::Left);
        copies(ui, line, apgcode);
    }
    details.iter().for_each(|detail| ui.paragraph(&mut top, detail, theme.faint, Align::Left));
    ui.heading(&mut rect, "In view");
    let counts = match sightings(state) {
        Ok(kinds) => kinds,
        Err(excuse) => return ui.paragraph(&mut rect, &excuse, theme.faint, Align::Left),
    };
    let pitch = theme.text.line_height() + 2;
    let figures = ui
        .font
        .width(&grouped(counts.iter().map(|kind| kind.count).max().unwrap_or(0)), theme.text);
    for (index, count) in counts.iter().enumerate() {
        let mut line = rect.cut_top(pitch);
        if rect.height < pitch && index + 1 < counts.len() {
            return ui.text(
                line,
                &format!("and {} more kinds", counts.len() - index),
                theme.faint,
                Align::Left,
            );
        }
        ui.text(line.cut_left(figures), &grouped(count.count), theme.text, Align::Right);
        line.cut_left(theme.px(8));
        let colour = colour_of(count.apgcode.as_deref().unwrap_or_default(), theme.card);
        ui.text(line, &count.title, theme.text.coloured(colour), Align::Left);
        count.apgcode.iter().for_each(|apgcode| copies(ui, line, apgcode));
    }
}

fn strip(ui: &mut Ui, mut rect: Rect, state: &IdentifyWatch) {
    let (theme, (name, sentence, _)) = (ui.theme, verdict(state));
    let tally = sightings(state).map_or_else(
        |excuse| excuse,
        |kinds| {
            let counts =
                kinds.iter().take(20).map(|it| format!("{} {}", it.title, grouped(it.count)));
            counts.collect::<Vec<_>>().join(", ")
        },
    );
    ui.text(rect.cut_bottom(theme.faint.line_height()), &tally, theme.faint, Align::Left);
    let name = name.map(|name| name + ". ").unwrap_or_default();
    ui.paragraph(&mut rect, &(name + &sentence), theme.text, Align::Left);
}

//! Identify: outlines and names on the board, and beside it the verdict and a tally.

use super::card::{Card, Line, copy_on_click};
use crate::analysis::in_view::VisibleObjects;
use crate::analysis::objects::tally::Count;
use crate::analysis::prefix_of;
use crate::base::colour::Colour;
use crate::base::geom::Rect;
use crate::base::text::{grouped, sentence, some};
use crate::gfx::{Align, Style};
use crate::session::watch::identify::IdentifyWatch;
use crate::session::{Command, Session};
use crate::ui::board::rects_of;
use crate::ui::widgets::Ui;

/// Names may cover one part in this many of the view.
const LABELLED_SHARE: i32 = 24;
const MOST_LISTED: usize = 60;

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

pub fn outline_objects(ui: &mut Ui) {
    let Session { watches, tab, .. } = ui.session;
    if let (Some(seen), false) =
        (watches.identify.as_ref().and_then(|it| it.objects.found()), tab.viewport.shows_sphere())
    {
        ui.clipped(tab.viewport.camera.board_rect(), |ui| outlines(ui, seen));
    }
}

/// The colour for a kind of object, in a shade that shows on `ground`. Still lifes, oscillators, spaceships
/// and guns each have their own. A gun is known by its empty apgcode.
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
    let (session, dead) = (ui.session, ui.session.tab.viewport.look.palette.dead);
    // The objects may have been found a few generations ago, so a spaceship's outline is moved on to match.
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
    let view = ui.canvas.visible(session.tab.viewport.camera.board_rect());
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
            apgcode
                .iter()
                .filter(|_| is_nameless)
                .for_each(|apgcode| copy_on_click(ui, place, apgcode));
            taken.push(place);
        }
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

/// The card gives the pattern's name, one sentence about it, and a tally of the objects in view. Its figures
/// show only after a click on Details.
pub fn card(ui: &Ui) -> Option<Card> {
    let (session, theme) = (ui.session, ui.theme);
    let watch = session.watches.identify.as_ref()?;
    let mut lines = Vec::new();
    match (watch.progress(), &watch.verdict.answer) {
        (Some(generation), _) => lines.push(Line::Words(
            format!("Running it: generation {}. Esc cancels.", grouped(generation)),
            theme.text,
        )),
        (None, Some(Ok(identity))) => {
            lines.extend(
                identity
                    .name
                    .as_deref()
                    .map(|name| Line::Words(sentence(name), Style { bold: true, ..theme.text })),
            );
            lines.push(Line::Words(sentence(&identity.kind.plainly()) + ".", theme.text));
            lines.push(Line::Buttons(vec![(
                "Details",
                "Show or hide the figures. A click copies one",
                Command::ToggleDetails,
            )]));
            let figures = identity.figures().into_iter().filter(|_| session.panels.shows_details);
            lines.extend(
                figures.map(|(name, value)| {
                    Line::Figure(format!("{name}: {value}"), theme.faint, value)
                }),
            );
        }
        (None, Some(Err(halt))) => {
            lines.push(Line::Words(format!("There is no telling: {halt}."), theme.text))
        }
        (None, None) => {}
    }
    lines.push(Line::Picture(26, |ui, mut rect| {
        ui.heading(&mut rect.cut_bottom(ui.theme.px(22)), "In view")
    }));
    match sightings(watch) {
        Ok(kinds) => lines.extend(kinds.into_iter().take(MOST_LISTED).map(
            |Kind { title, count, apgcode }| {
                let style = theme
                    .text
                    .coloured(colour_of(apgcode.as_deref().unwrap_or_default(), theme.card));
                Line::Figure(some(count, &title), style, apgcode.unwrap_or(title))
            },
        )),
        Err(excuse) => lines.push(Line::Words(excuse, theme.faint)),
    }
    let heading = if session.editor.selection().is_some() { "The selection" } else { "The board" };
    Some(Card::new(heading, Command::ToggleIdentifying, lines))
}

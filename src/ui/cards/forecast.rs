//! Forecast: its words below the board, and dots where a still life would eat something.

use super::card::{Card, Line};
use crate::analysis::Unsettled;
use crate::analysis::forecast::{Amount, EatingPlaces, Outcome};
use crate::analysis::objects::tally::Count;
use crate::analysis::words::listed;
use crate::base::geom::Area;
use crate::base::text::{counted, grouped};
use crate::gfx::Style;
use crate::model::pattern::Turn;
use crate::session::{Command, Session};
use crate::ui::board::rects_of;
use crate::ui::widgets::Ui;

/// The rest of a sentence that begins with the piece.
fn in_words(outcome: &Outcome) -> String {
    let amount = |amount: &Amount| match amount {
        Amount::Objects(counts) => listed(counts),
        Amount::Cells(cells) => counted(*cells, "cell"),
    };
    match outcome {
        Outcome::MeetsNothing { within: None } => "meets nothing".into(),
        Outcome::MeetsNothing { within: Some(generations) } => {
            format!("meets nothing in the next {} generations", grouped(*generations))
        }
        Outcome::Eats(Amount::Objects(counts))
            if matches!(counts[..], [Count { count: 1, .. }]) =>
        {
            format!("eats the {}", counts[0].title())
        }
        Outcome::Eats(eaten) => format!("eats {}", amount(eaten)),
        Outcome::EatsEach(kind) => format!("eats each {} as it comes", kind.title()),
        Outcome::Leaves { remains, generation } => {
            format!("leaves {}, at generation {}", amount(remains), grouped(*generation))
        }
        Outcome::LeavesBesideGrowth(counts) => {
            format!("leaves {}, beside what grows anyway", listed(counts))
        }
        Outcome::Unknown(Unsettled::Grows) => "leaves something that grows without end".into(),
        Outcome::Unknown(why) => format!("cannot be foretold: {why}"),
    }
}

/// What would happen, and any advice.
pub fn words(session: &Session) -> Option<(String, String)> {
    let watch = session.watches.forecast.as_ref()?;
    let outcome = match &watch.forecast.answer {
        None if session.editor.armed().is_some() => {
            return Some((
                String::new(),
                "Point at the board to see what would come of it there.".into(),
            ));
        }
        None => {
            return Some((
                String::new(),
                "Pick up a pattern, or select something, to see what would come of it. Esc turns Forecast off.".into(),
            ));
        }
        Some(Ok(forecast)) => format!("Here it {}.", in_words(&forecast.outcome)),
        Some(Err(halt)) => format!("There is no telling: {halt}."),
    };
    let advice = watch.eating_places().map(|EatingPlaces { turns, .. }| {
        let keys: Vec<_> =
            turns.iter().map(|&turn| if turn == Turn::Mirror { "m" } else { "]" }).collect();
        match keys.join(" ") {
            keys if keys.is_empty() => "It would eat something if you pointed at a dot.".into(),
            keys => format!("It would eat something at a dot, once turned: press {keys}"),
        }
    });
    Some((outcome, advice.unwrap_or_default()))
}

pub fn card(ui: &Ui) -> Option<Card> {
    let (outcome, advice) = words(ui.session)?;
    let lines = [(outcome, Style { bold: true, ..ui.theme.text }), (advice, ui.theme.faint)];
    let lines = lines
        .into_iter()
        .filter(|(text, _)| !text.is_empty())
        .map(|(text, style)| Line::Words(text, style));
    Some(Card { least_lines: 5, ..Card::new("Forecast", Command::ToggleForecast, lines.collect()) })
}

pub fn mark_places(ui: &mut Ui) {
    let (session, theme) = (ui.session, ui.theme);
    let places = session
        .watches
        .forecast
        .iter()
        .flat_map(|watch| watch.eating_places())
        .flat_map(|eating_places| &eating_places.places);
    for rect in places
        .filter(|_| !session.tab.viewport.shows_sphere())
        .flat_map(|&place| rects_of(session, Area::new(place, 1, 1)))
    {
        let (dot, palette) = (
            rect.inset(
                (rect.width - theme.px(5)).min(rect.width / 3) / 2,
                (rect.height - theme.px(5)).min(rect.height / 3) / 2,
            ),
            session.tab.viewport.look.palette,
        );
        ui.canvas.clipped(session.tab.viewport.camera.viewport(), |canvas| {
            canvas.fill_rounded(dot, dot.width, palette.dead.ink())
        });
    }
}

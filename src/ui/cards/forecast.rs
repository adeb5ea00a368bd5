//! Forecast: its card, and dots on the board where the pattern in hand would do something.

use super::card::{Card, Line};
use crate::analysis::Unsettled;
use crate::analysis::forecast::{Amount, Outcome};
use crate::analysis::objects::tally::Count;
use crate::analysis::words::listed;
use crate::base::geom::Area;
use crate::base::text::{counted, grouped};
use crate::gfx::Style;
use crate::session::{Command, Session};
use crate::ui::board::rects_of;
use crate::ui::widgets::Ui;

/// The outcome as the rest of a sentence that begins "Here it", where "it" is the pattern being placed.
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
        Outcome::Reflects { ship, is_stream } => {
            format!("reflects {} {}", if *is_stream { "each" } else { "the" }, ship.title())
        }
        Outcome::ClosesLoop { period } => format!("closes a loop of period {}", grouped(*period)),
        Outcome::StreamsCancel => "meets the other stream, and the streams cancel".into(),
        Outcome::IsEaten => "fires at something that eats its stream".into(),
        Outcome::MakesGun { period } => format!("makes a gun of period {}", grouped(*period)),
        Outcome::MakesPuffer(cycle) => {
            format!("makes a puffer of period {}", grouped(cycle.period))
        }
        Outcome::Damaged(rest) if matches!(**rest, Outcome::Unknown(_)) => "is damaged".into(),
        Outcome::Damaged(rest) => format!("is damaged, and {}", in_words(rest)),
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
    let advice = match (watch.places().map(<[_]>::len), watch.visited()) {
        (Some(count), Some(place)) => {
            format!(
                "This is place {} of {count}. A click drops it here, and Next place ( j ) goes on.",
                place + 1
            )
        }
        (Some(0), _) => "At no place near here would it react and come out unharmed.".into(),
        (Some(_), _) => {
            "At each dot it would react and come out unharmed. Next place ( j ) goes to the best."
                .into()
        }
        (None, _) if watch.is_searching() => "Trying the places near here…".into(),
        (None, _) => String::new(),
    };
    Some((outcome, advice))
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

/// A dot is bright where the pattern suits as it is, and faint where it must first be turned or advanced.
pub fn mark_places(ui: &mut Ui) {
    let (session, viewport) = (ui.session, &ui.session.tab.viewport);
    // Once the pattern has gone to a place, the dots would only hide it.
    let watch = session.watches.forecast.as_ref().filter(|watch| watch.visited().is_none());
    let places = watch.and_then(|watch| watch.places());
    let Some((places, armed)) =
        places.zip(session.editor.armed()).filter(|_| !viewport.shows_sphere())
    else {
        return;
    };
    let dead = viewport.look.palette.dead;
    for place in places.iter().rev() {
        let colour =
            if place.pose == armed.piece.cells { dead.ink() } else { dead.ink().mix(dead, 130) };
        for rect in rects_of(session, Area::new(place.at, 1, 1)) {
            // Where cells are tiny, larger dots would run together and hide the pattern.
            let side = ui.theme.px(if rect.width < ui.theme.px(4) { 2 } else { 5 });
            let margin = |length: i32| (length - side).min(length / 3) / 2;
            let dot = rect.inset(margin(rect.width), margin(rect.height));
            ui.canvas.clipped(viewport.camera.viewport(), |canvas| {
                canvas.fill_rounded(dot, dot.width, colour)
            });
        }
    }
}

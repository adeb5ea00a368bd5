//! The cards beside the board, each of which tells something about it. They share one place and one look.

mod card;
pub mod cell_fate;
pub mod explain;
pub mod forecast;
pub mod graph;
pub mod guidance;
pub mod identify;
pub mod unsaved_edits;
mod words;

use super::widgets::Ui;
use crate::base::geom::Rect;
use crate::session::Session;
use crate::session::task::TabId;

/// How far the cards are scrolled. It goes back to the top when other cards are shown.
#[derive(Default)]
pub struct Scroll {
    pixels: i32,
    showing: (TabId, Vec<String>),
}

impl Scroll {
    pub fn by(&mut self, pixels: i32) {
        self.pixels = self.pixels.saturating_add(pixels);
    }
}

pub fn any_is_on(session: &Session) -> bool {
    let Session { tab, watches, panels, .. } = session;
    let is_watching = watches.identify.is_some() || watches.forecast.is_some();
    is_watching || tab.viewport.explains || panels.offers_parent || words::is_on(session)
}

pub fn draw(ui: &mut Ui, place: Rect, scroll: &mut Scroll) {
    let gap = ui.theme.gap();
    let cards = [
        words::parent_offer(ui),
        words::task(ui),
        forecast::card(ui),
        explain::card(ui),
        identify::card(ui),
        words::comments(ui),
    ];
    let cards: Vec<_> = cards.into_iter().flatten().filter(|_| !place.is_empty()).collect();
    let heights: Vec<_> = cards.iter().map(|card| card.height(ui, place.width)).collect();
    let excess =
        (heights.iter().map(|height| height + gap).sum::<i32>() - gap - place.height).max(0);
    let showing = (ui.session.tab.id, cards.iter().map(|card| card.heading.clone()).collect());
    if std::mem::replace(&mut scroll.showing, showing) != scroll.showing {
        scroll.pixels = 0;
    }
    scroll.pixels = scroll.pixels.clamp(0, excess);
    ui.notes.cards = place;
    let mut top = place.y - scroll.pixels;
    ui.clipped(place, |ui| {
        for (card, height) in cards.iter().zip(heights) {
            card.draw(ui, Rect { y: top, height, ..place });
            top += height + gap;
        }
    });
    ui.scroll_bar(
        Rect { width: place.width - ui.theme.px(7), ..place },
        place.height + excess,
        scroll.pixels,
    );
}

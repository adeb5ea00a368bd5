//! The panel that asks for a period or a speed to search the rule for.

use super::{PanelState, frame};
use crate::analysis::objects::cycle::Cycle;
use crate::base::geom::{Cell, Rect};
use crate::gfx::Align;
use crate::session::Command;
use crate::session::gallery::Search;
use crate::ui::widgets::Ui;

const EXAMPLES: [&str; 5] = ["Period 2", "Period 3", "c/3", "2c/4", "c/4 diagonal"];

/// Reads a period, such as `3`, `p3` or `period 3`, or a speed, such as `2c/5`, `c/4 diagonal` or `(2,1)c/6`.
fn cycle_of(typed: &str) -> Option<Cycle> {
    let text = typed.to_lowercase().replace([' ', '(', ')'], "");
    let Some((cells, rest)) = text.split_once("c/") else {
        return Some(Cycle {
            period: text.trim_start_matches(char::is_alphabetic).parse().ok()?,
            ..Cycle::STILL
        });
    };
    let number = |text: &str| {
        if text.is_empty() { Some(1) } else { text.parse::<u8>().ok().map(i128::from) }
    };
    let period = rest.trim_end_matches(char::is_alphabetic);
    let (far, near) = cells
        .split_once(',')
        .unwrap_or((cells, if rest[period.len()..].starts_with('d') { cells } else { "0" }));
    Some(Cycle { period: period.parse().ok()?, shift: -Cell::new(number(near)?, number(far)?) })
}

/// What Enter does.
pub fn choice(typed: &str) -> Option<Command> {
    Some(Command::Search(Search::Periodic(cycle_of(typed)?)))
}

pub fn draw(ui: &mut Ui, body: Rect, state: &PanelState) {
    let title = format!("Search {}", ui.session.world().rule.without_marks().plain_name());
    let mut inside = frame(ui, body, &title, "Cancel", (520, 226));
    state.field.draw(ui, &mut inside, "Type a period or a speed, and press Enter");
    ui.button_row(
        &mut inside,
        &Vec::from_iter(
            EXAMPLES.iter().filter_map(|&it| Some((it, "Search for this", choice(it)?))),
        ),
    );
    let about = "A speed such as 2c/5 means two cells in every five generations. Short periods take a moment, and long ones may take for ever.";
    ui.paragraph(&mut inside, about, ui.theme.faint, Align::Left);
}

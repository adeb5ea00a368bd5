//! The words of the help, for its panel, for stdout and for the man page. Each row is a sentence.

use super::input::actions::{self, Action};
use super::input::event::Key;
use crate::settings::Scheme;

pub const RULES: &str = "Each cell has eight neighbours. In Life, a live cell with two or three live neighbours survives, a dead cell with exactly three is born, and every other cell is dead in the next generation.";

/// A heading, and under it pairs of what to do and what that does.
pub type Section = (&'static str, Vec<(String, &'static str)>);

pub fn sections(scheme: Scheme) -> Vec<Section> {
    let keys = actions::groups().map(|(heading, actions)| {
        let with_keys: Vec<_> = actions.iter().filter(|action| !action.keys.is_empty()).collect();
        let rows = with_keys.chunk_by(|a, b| a.does == b.does);
        (heading, rows.map(|alike| (keys_of(alike), alike[0].does)).collect())
    });
    std::iter::once(("Mouse and touchpad", mouse(scheme))).chain(keys).collect()
}

fn keys_of(actions: &[&Action]) -> String {
    let mut keys: Vec<_> = actions.iter().flat_map(|it| it.keys).map(Key::to_string).collect();
    keys.dedup();
    match actions[0].keys {
        [Key::Left] => "An arrow".into(),
        [Key::ShiftLeft] => "Shift+arrow".into(),
        [Key::Delete | Key::Ctrl('+'), ..] => keys.swap_remove(0),
        _ => keys.join(" or "),
    }
}

fn mouse(scheme: Scheme) -> Vec<(String, &'static str)> {
    const PANS: (&str, &str) = ("Shift-drag", "pans, and so does the middle button.");
    let clicks: &[_] = match scheme {
        Scheme::Standard => &[
            ("A click", "toggles a cell, and a drag draws."),
            ("A right click", "erases."),
            ("Double click", "under Select, selects a whole object."),
            PANS,
        ],
        Scheme::Classic => &[
            ("A click", "paints, while stopped."),
            ("A right click", "erases, while stopped."),
            PANS,
        ],
        Scheme::Lifecv => &[
            ("A click", "creates or destroys one cell."),
            ("A right click", "does that with a 2x2 block."),
            ("Shift-click", "does that with a traffic light, and so does the middle button."),
            ("A drag", "scrolls the torus, or turns the ball."),
            (
                "A slider",
                "sets a spin. Drag from it to the ball to halt that spin, or to a corner to reset.",
            ),
        ],
    };
    let rows = clicks.iter().chain(&[("Scrolling", "zooms. Scrolling sideways pans.")]);
    rows.map(|&(input, does)| (input.into(), does)).collect()
}

/// The help as plain text.
pub fn text(scheme: Scheme) -> String {
    let mut text = RULES.replace(". ", ".\n").replace(", a dead", ",\na dead");
    for (heading, rows) in sections(scheme) {
        text += &format!("\n\n{heading}");
        text.extend(rows.iter().map(|(input, does)| format!("\n  {input:<13} {does}")));
    }
    text
}

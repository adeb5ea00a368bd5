//! The Size panel: the board's size and its edges.

use super::{PanelState, frame};
use crate::base::geom::{NotASize, Rect, Size};
use crate::base::text::sentence;
use crate::gfx::Align;
use crate::model::topology::{Edges, MAX_BOARD_SIDE};
use crate::session::Command;
use crate::ui::widgets::Ui;

#[rustfmt::skip]
const BOARDS: [(&str, Edges, &str); 8] = [
    ("Edges wrap", Edges::Torus, "A torus: what leaves one edge comes in at the other"),
    ("Walls", Edges::Bounded, "A bounded board: everything beyond the edge is dead"),
    ("No edges", Edges::Plane, "The plane, which goes on for ever"),
    ("Tube", Edges::Tube, "Endless to the sides, with the top joined to the bottom"),
    ("Shifted torus", Edges::Shifted, "What leaves at the bottom comes in further along the top"),
    ("Klein bottle", Edges::Klein, "What leaves at the bottom comes in mirrored at the top"),
    ("Cross-surface", Edges::CrossSurface, "What leaves any edge comes in mirrored at the other"),
    ("Golly's sphere", Edges::Sphere, "The top is joined to the left, and the right to the bottom"),
];

const SIDES: [u32; 5] = [25, 50, 100, 300, 1000];

pub fn typed_size(text: &str) -> Result<Size, NotASize> {
    Size::parse(text, MAX_BOARD_SIDE)
}

pub fn draw(ui: &mut Ui, body: Rect, state: &PanelState) {
    let (theme, typed) = (ui.theme, &ui.session.panels.typed);
    let title = format!("Board: {}", ui.session.world().topology);
    let mut inside = frame(ui, body, &title, "Done", (560, 282));
    state.field.draw(ui, &mut inside, "Type a size, such as 200x120, and press Enter");

    let about = match typed_size(typed) {
        Err(problem) if !typed.is_empty() => sentence(&problem.to_string()),
        _ => "The cells go in the middle. A board that they do not fit is refused.".into(),
    };
    let mut footer = inside.cut_bottom(ui.measure(&about, theme.faint, inside.width).1);
    ui.paragraph(&mut footer, &about, theme.faint, Align::Left);
    let edges = BOARDS.map(|(label, edges, hint)| (label, hint, Command::SetEdges(edges)));
    let sizes =
        SIDES.map(|side| (Size::square(side).to_string(), Command::SetSize(Size::square(side))));
    let hint = "A finite board of this size, with the cells in its middle";
    ui.pages(&mut inside, &["The usual boards", "Stranger boards"]);
    if ui.session.panels.page == 0 {
        ui.button_row(&mut inside, &edges[..3]);
        ui.button_row(
            &mut inside,
            &sizes.each_ref().map(|(label, command)| (label.as_str(), hint, command.clone())),
        );
    } else {
        edges[3..].chunks(3).for_each(|row| ui.button_row(&mut inside, row));
    }
}

//! Explain: each cell's neighbour count and fate, and in words, those of the one under the pointer.

use super::cell_fate::{CellFate, fate, hangs_on_arrangement, label, next_state, reason};
use crate::base::colour::Colour;
use crate::base::geom::{Area, Cell, Pixel, Rect};
use crate::gfx::{Align, Style};
use crate::model::rule::{BOUNDARY, Family, Neighbourhood};
use crate::ui::board::pointed_cell;
use crate::ui::widgets::Ui;
use crate::view::look::Palette;
use crate::view::projection::Projection;

const LEGEND: [(CellFate, &str); 3] =
    [(CellFate::Born, "is born"), (CellFate::Survives, "survives"), (CellFate::Dies, "dies")];

pub fn draw(ui: &mut Ui, strip: Rect) {
    if strip.is_empty() {
        return;
    }
    let (session, theme) = (ui.session, ui.theme);
    let (is_legible, palette) = (session.viewport.shows_counts(), session.viewport.look.palette);
    let inks = Inks::new(&palette);
    if is_legible {
        ui.clipped(session.viewport.camera.board_rect(), |ui| counts(ui, &inks));
    }
    ui.card(strip, theme.card);
    let mut inside = strip.inset(theme.px(10), theme.px(6));
    let (world, pointed) = (session.world(), pointed_cell(ui).filter(|_| is_legible));
    let rule = world.rule_at(world.generation);
    if let Some(block) =
        pointed.map(|cell| world.block_at(cell)).filter(|&it| hangs_on_arrangement(&rule, it))
    {
        ui.block(inside.cut_right(theme.px(44)), block, rule.neighbourhood());
        inside.cut_right(theme.gap());
    }
    let mut legend = inside.cut_bottom(theme.px(20));
    for (fate, words) in LEGEND.into_iter().filter(|_| rule.has_map()) {
        let swatch = legend.cut_left(theme.px(16)).centred(theme.px(16), theme.px(16));
        ui.canvas.fill(swatch, if fate == CellFate::Born { palette.dead } else { palette.live });
        mark(ui, &inks, swatch, fate, "");
        legend.cut_left(theme.gap());
        ui.inline(&mut legend, words, theme.faint);
        legend.cut_left(theme.margin());
    }
    let key = match rule.family() {
        Family::Range(_) => "Its neighbourhoods are too large to count for every cell.",
        Family::File(_) => "A disc shows the state that a cell is about to change to.",
        _ if rule == world.rule => "A cell's number counts its live neighbours.",
        _ => "Under B0, \"live\" means unlike the background.",
    };
    if ui.font.width(key, theme.faint) <= legend.width {
        ui.text(legend, key, theme.faint, Align::Right);
    }
    let sentence = match pointed_cell(ui) {
        _ if !is_legible => "Zoom in on the flat board to see each cell's count and fate.".into(),
        Some(cell) => reason(session.world(), cell),
        None => "Point at a cell to see why. Press Next to see it happen.".into(),
    };
    ui.paragraph(&mut inside, &sentence, theme.text, Align::Left);
}

fn counts(ui: &mut Ui, inks: &Inks) {
    let (camera, world) = (&ui.session.viewport.camera, ui.session.world());
    let (view, projection) = (camera.cells_in_view(), camera.projection());
    let lines = i32::from(ui.session.viewport.look.grid_lines);
    let rule = world.rule_at(world.generation);
    for shown in
        (view.y..view.bottom()).flat_map(|y| (view.x..view.right()).map(move |x| Cell::new(x, y)))
    {
        let Some(cell) = camera.board_cell(shown) else { continue };

        let rect = projection.rect_of(Area::new(shown, 1, 1));
        let face = Rect::new(rect.x, rect.y, rect.width - lines, rect.height - lines);
        if ui.canvas.visible(face).is_empty() {
            continue;
        }
        match rule.family() {
            Family::Plain => {
                let block = world.block_at(cell);
                mark(ui, inks, face, fate(world, &rule, block), &label(&rule, block));
            }
            Family::Range(_) => break,
            _ => mark_state(ui, inks, face, cell),
        }
    }
    if let (Some(cell), Family::Range(rule)) = (pointed_cell(ui), rule.family()) {
        let reach =
            projection.rect_of(Area::new(camera.sheet_cell(cell), 1, 1).grown(rule.range.into()));
        return ui.canvas.outline(reach.inset(-1, -1), 2, inks.on_dead);
    }
    if let Some(cell) = pointed_cell(ui) {
        outline_neighbours(ui, projection, camera.sheet_cell(cell), rule.neighbourhood());
    }
}

/// Draws a line round `centre` and the cells that decide its fate, whatever shape they make.
fn outline_neighbours(
    ui: &mut Ui,
    projection: Projection,
    centre: Cell,
    neighbours: Neighbourhood,
) {
    const THICKNESS: i32 = 2;
    let colour = ui.session.viewport.look.palette.dead.ink_with_contrast(9.0);
    let (block, area) = (neighbours.cells().with_centre(true), Area::new(centre, 1, 1).grown(1));
    let is_inside = |x, y| {
        let cell = projection.place_at(Pixel::new(x, y));
        area.contains(cell) && block.has(cell - centre)
    };
    let margin = -THICKNESS - projection.zoom.grain() / 4;
    let room = ui.canvas.visible(projection.rect_of(area).inset(margin, margin));
    // It is drawn in dots as wide as itself, wherever two opposite corners of one disagree.
    for y in (room.y..room.bottom()).step_by(THICKNESS as usize) {
        let mut left = [false; 2];
        for x in (room.x..room.right()).step_by(THICKNESS as usize) {
            let right = [y, y + THICKNESS].map(|y| is_inside(x + THICKNESS, y));
            if x > room.x && (left[0] != right[1] || left[1] != right[0]) {
                ui.canvas.fill(Rect::new(x, y, THICKNESS, THICKNESS), colour);
            }
            left = right;
        }
    }
}

/// Colours that show on the palette's own. Finding them is too slow to do for each cell.
struct Inks {
    ring: Colour,
    on_live: Colour,
    on_killed: Colour,
    on_dead: Colour,
    /// For dead cells that stay so: with neighbours, and with none.
    faint: Colour,
    faintest: Colour,
}

impl Inks {
    fn new(&Palette { live, dead, created, killed, .. }: &Palette) -> Self {
        Self {
            ring: created.mix(dead.ink(), if created.contrast(dead) < 2.5 { 90 } else { 0 }),
            on_live: live.ink(),
            on_killed: killed.ink(),
            on_dead: dead.ink(),
            faint: dead.ink_with_contrast(4.0),
            faintest: dead.ink_with_contrast(1.35),
        }
    }
}

/// Where there are more states, only the cells that may live or die are counted.
fn mark_state(ui: &mut Ui, inks: &Inks, face: Rect, cell: Cell) {
    let (world, look) = (ui.session.world(), &ui.session.viewport.look);
    let (rule, own, next) = (world.rule, world.state_at(cell), next_state(world, cell));
    if !rule.has_map() {
        if next != own {
            let disc = face.inset(face.width / 5, face.width / 5);
            ui.canvas.fill_rounded(disc, disc.width, look.colour_of(own).ink());
            ui.canvas.fill_rounded(disc.inset(1, 1), disc.width, look.colour_of(next));
        }
        return;
    }
    let fate = match (rule.is_alive(own), rule.is_alive(next)) {
        (false, false) if own > 1 && (own == BOUNDARY || !rule.has_marks()) => return,
        (false, false) => CellFate::StaysDead,
        (false, true) => CellFate::Born,
        (true, false) => CellFate::Dies,
        (true, true) => CellFate::Survives,
    };
    mark(ui, inks, face, fate, &label(&rule, world.block_at(cell)));
}

/// A birth is a ring and a death a disc, so that neither needs its colour to be told apart.
fn mark(ui: &mut Ui, inks: &Inks, face: Rect, fate: CellFate, label: &str) {
    let (palette, margin) = (ui.session.viewport.look.palette, face.width / 14 + 1);
    let disc = face.inset(margin, margin);
    let ink = match fate {
        CellFate::Born => {
            ui.canvas.fill_rounded(disc, disc.width, inks.ring);
            ui.canvas.fill_rounded(disc.inset(margin, margin), disc.width, palette.dead);
            inks.on_dead
        }
        CellFate::Dies => {
            ui.canvas.fill_rounded(disc, disc.width, palette.killed);
            inks.on_killed
        }
        CellFate::Survives | CellFate::Open(true) => inks.on_live,
        CellFate::Open(false) => inks.on_dead,
        CellFate::StaysDead if label == "0" => inks.faintest,
        CellFate::StaysDead => inks.faint,
    };
    let size = face.width / 2 - face.width / 12 * (label.len() as i32 - 1);
    let style = Style { size: size.max(9), bold: fate != CellFate::StaysDead, colour: ink };
    ui.text(face, label, style, Align::Centre);
}

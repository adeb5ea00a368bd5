//! Explain marks each cell with its count of neighbours and its fate, and says in words why the cell under
//! the pointer has that fate.

use super::card::{Card, Line};
use super::cell_fate::{CellFate, fate, hangs_on_arrangement, label, next_state, reason};
use crate::base::colour::Colour;
use crate::base::geom::{Area, Cell, Pixel, Rect};
use crate::gfx::{Align, Style};
use crate::model::rule::{BOUNDARY, Block, Family, Neighbourhood};
use crate::model::world::World;
use crate::session::Command;
use crate::ui::board::pointed_cell;
use crate::ui::widgets::Ui;
use crate::view::look::Palette;
use crate::view::projection::Projection;

pub fn mark_cells(ui: &mut Ui) {
    let viewport = &ui.session.tab.viewport;
    if viewport.shows_counts() {
        ui.clipped(viewport.camera.board_rect(), |ui| {
            counts(ui, &Inks::new(&viewport.look.palette))
        });
    }
}

pub fn card(ui: &Ui) -> Option<Card> {
    let viewport = Some(&ui.session.tab.viewport).filter(|viewport| viewport.explains)?;
    let (world, theme) = (ui.session.world(), ui.theme);
    let key = match world.rule.family() {
        Family::Range(_) => "Its neighbourhoods are too large to count for every cell.",
        Family::File(_) => "A disc shows the state that a cell is about to change to.",
        _ if world.rule_at(world.generation) == world.rule => {
            "A cell's number counts its live neighbours."
        }
        _ => "Under B0, \"live\" means unlike the background.",
    };
    let sentence = match pointed_cell(ui) {
        _ if !viewport.shows_counts() => {
            "Zoom in on the flat board to see each cell's count and fate.".into()
        }
        Some(cell) => reason(world, cell),
        None => format!("{key} Point at a cell to see why, and press Next to see it happen."),
    };
    let mut lines = vec![Line::Words(sentence, theme.text)];
    if let count @ 1.. = legend_of(world).len() {
        lines.insert(0, Line::Picture(4 + 22 * count.div_ceil(2) as i32, legend));
    }
    Some(Card { least_lines: 8, ..Card::new("Explain", Command::ToggleExplaining, lines) })
}

/// The legend's entries, for only those fates that can happen under the rule. The entry for the dying cells
/// of a Generations rule has no fate, as they get no mark.
fn legend_of(world: &World) -> Vec<(Option<CellFate>, &'static str)> {
    let rule = world.rule_at(world.generation);
    let can = |alive: bool, next: bool| {
        Block::all().any(|it| it.is_alive() == alive && rule.outcome(it) == next)
    };
    let fades = matches!(rule.family(), Family::Generations(_));
    let entries = [
        (can(false, true), Some(CellFate::Born), "is born"),
        (can(true, true), Some(CellFate::Survives), "survives"),
        (can(true, false), Some(CellFate::Dies), "dies"),
        (fades, None, "is dying"),
    ];
    entries
        .into_iter()
        .filter(|it| it.0 && rule.has_map())
        .map(|(_, fate, words)| (fate, words))
        .collect()
}

fn legend(ui: &mut Ui, mut rect: Rect) {
    let (theme, world, look) = (ui.theme, ui.session.world(), &ui.session.tab.viewport.look);
    let (inks, rule) = (Inks::new(&look.palette), world.rule_at(world.generation));
    if let Some(block) = pointed_cell(ui)
        .map(|cell| world.block_at(cell))
        .filter(|&it| hangs_on_arrangement(&rule, it))
    {
        ui.block(rect.cut_right(theme.px(40)), block, rule.neighbourhood());
    }
    for row in legend_of(world).chunks(2) {
        let strip = rect.cut_top(theme.px(22));
        for (index, &(fate, words)) in row.iter().enumerate() {
            let mut entry = strip.column(index, 2, 0);
            let swatch = entry
                .cut_left(theme.px(20))
                .cut_left(theme.px(16))
                .centred(theme.px(16), theme.px(16));
            ui.canvas.fill(
                swatch,
                look.colour_of(fate.map_or(2, |fate| (fate != CellFate::Born).into())),
            );
            fate.into_iter().for_each(|fate| mark(ui, &inks, swatch, fate, ""));
            ui.text(entry, words, theme.faint, Align::Left);
        }
    }
}

fn counts(ui: &mut Ui, inks: &Inks) {
    let (camera, world) = (&ui.session.tab.viewport.camera, ui.session.world());
    let (view, projection) = (camera.cells_in_view(), camera.projection());
    let lines = i32::from(ui.session.tab.viewport.look.grid_lines);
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
    let colour = ui.session.tab.viewport.look.palette.dead.ink_with_contrast(9.0);
    let (block, area) = (neighbours.cells().with_centre(true), Area::new(centre, 1, 1).grown(1));
    let is_inside = |x, y| {
        let cell = projection.place_at(Pixel::new(x, y));
        area.contains(cell) && block.has(cell - centre)
    };
    let margin = -THICKNESS - projection.zoom.grain() / 4;
    let room = ui.canvas.visible(projection.rect_of(area).inset(margin, margin));
    // The line is made of square dots. A dot is drawn wherever one of its corners is inside the shape and the
    // opposite corner is not.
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

/// Colours for the marks that stand out against the palette's. They are worked out once a frame, as that is
/// too slow to do for each cell.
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

/// Marks a cell under a rule of more than two states. If the rule goes by live neighbours, only cells that
/// may live or die get a count. Otherwise a disc shows the state that the cell is about to take.
fn mark_state(ui: &mut Ui, inks: &Inks, face: Rect, cell: Cell) {
    let (world, look) = (ui.session.world(), &ui.session.tab.viewport.look);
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
    let (palette, margin) = (ui.session.tab.viewport.look.palette, face.width / 14 + 1);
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

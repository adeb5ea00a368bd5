//! Small patterns as plain lists of cells, which are quick to compare and to look up.

use super::cell_map::CellMap;
use super::physics::Physics;
use crate::base::geom::{Area, Cell};
use crate::model::rule::Block;

/// Cells without a place: in order, and with the corner of their bounds at (0, 0).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape(Vec<Cell>);

impl Shape {
    /// The shape of `cells`, and where its corner was.
    pub fn of(cells: &[Cell]) -> (Shape, Cell) {
        let corner = bounds(cells).corner();
        (Shape(sorted(cells.iter().map(|&cell| cell - corner))), corner)
    }

    pub fn cells(&self) -> &[Cell] {
        &self.0
    }
}

/// The smallest area that holds `cells`, or the cell (0, 0) if there are none.
pub fn bounds(cells: &[Cell]) -> Area {
    let first = cells.first().copied().unwrap_or_default();
    cells.iter().fold(Area::new(first, 1, 1), |area, &cell| area.joined(Area::new(cell, 1, 1)))
}

/// The most cells that a pattern of `cells` may grow to while it is followed. No known object swells past
/// this and comes back, and to follow an explosion would take for ever.
pub fn most_swollen(cells: usize) -> usize {
    cells * 16 + 256
}

/// Visits the block round each cell that is alive or has a live neighbour.
pub fn visit_blocks(cells: &[Cell], physics: &Physics, mut visit: impl FnMut(Cell, Block)) {
    let mut around = CellMap::<Block>::for_live_cells(cells.len());
    for &cell in cells {
        around.entry(cell).0 |= Block::CENTRE.0;
        physics.visit_neighbours(cell, |other, place| around.entry(other).0 |= place.0);
    }
    around.drain().for_each(|(cell, block)| visit(cell, block));
}

/// The next generation.
pub fn step(cells: &[Cell], physics: &Physics) -> Vec<Cell> {
    let (mut next, rule) = (Vec::with_capacity(cells.len() + 8), physics.rule());
    visit_blocks(cells, physics, |cell, block| next.extend(rule.outcome(block).then_some(cell)));
    next
}

pub fn sorted(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells = Vec::from_iter(cells);
    cells.sort_unstable();
    cells
}

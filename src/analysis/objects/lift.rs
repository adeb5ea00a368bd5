//! Lays a board's cells out on the plane, so that what lies across a seam is in one piece.

use rustc_hash::FxHashMap;

use super::shape::{bounds, sorted};
use crate::base::geom::{Area, Cell, Coord};
use crate::model::topology::Topology;
use crate::model::world::World;

/// A pattern of more cells is taken to be all over its board.
pub const MOST_LIFTED_CELLS: u128 = 5000;

/// The bounds of the living cells, which on a torus may reach over a seam: in the copy of the
/// board that puts them nearest to `near`.
pub fn bounds_across_seams(world: &World, near: Option<Cell>) -> Option<Area> {
    let living = world.living();
    let (Topology::Torus(size), 1..=MOST_LIFTED_CELLS) = (world.topology, living.population())
    else {
        return living.bounds();
    };
    let area = bounds(&cut_at_widest_gaps(&living.cells(), world.topology));
    let away = near.map_or(Cell::default(), |near| near - area.centre());
    let laps = |away: Coord, side: u32| {
        (away + Coord::from(side / 2)).div_euclid(side.into()) * Coord::from(side)
    };
    Some(area.moved(Cell::new(laps(away.x, size.width), laps(away.y, size.height))))
}

/// One cell of the plane that stands for each of `cells`.
pub fn unwrapped(cells: &[Cell], topology: Topology) -> Vec<Cell> {
    match topology {
        _ if !topology.has_seams() => cells.to_vec(),
        Topology::Torus(_) | Topology::Tube(..) => cut_at_widest_gaps(cells, topology),
        _ => drawn_together(cells, topology),
    }
}

fn cut_at_widest_gaps(cells: &[Cell], topology: Topology) -> Vec<Cell> {
    let mut cells = cells.to_vec();
    let axes: [fn(&mut Cell) -> &mut Coord; 2] = [|cell| &mut cell.x, |cell| &mut cell.y];
    for (axis, side) in axes.into_iter().zip(topology.sides()) {
        let Some(side) = side.map(Coord::from) else { continue };
        let mut lines: Vec<_> = cells.iter_mut().map(|cell| *axis(cell)).collect();
        lines.sort_unstable();
        let before = lines.last().map(|last| last - side).into_iter().chain(lines.iter().copied());
        let gap = lines.iter().zip(before).min_by_key(|&(line, before)| before - line);
        let first = gap.map_or(0, |gap| *gap.0);
        cells.iter_mut().map(axis).filter(|at| **at < first).for_each(|at| *at += side);
    }
    cells
}

/// Unwraps cells on a board whose edges are joined with a twist or a shift, which no straight cut undoes.
/// Each cell is taken from the copy of the board that is nearest to the first cell, and then from the copy
/// nearest to the middle of that result. The most compact of the layouts is returned.
fn drawn_together(cells: &[Cell], topology: Topology) -> Vec<Cell> {
    let (area, board) = (bounds(cells), topology.area());
    if cells.is_empty() || board.encloses(area.grown(area.width.max(area.height))) {
        return cells.to_vec();
    }
    let pattern = cells.iter().copied().collect();
    let nearest_to = |anchor: Cell| {
        // This much of the plane holds a whole copy, however they are shifted.
        let reach = Cell::new(board.width, board.height);
        let mut copies =
            topology.unwrap(&pattern, Area::spanning(anchor - reach, anchor + reach)).cells();
        copies.sort_by_key(|&it| -((it - anchor).x.pow(2) + (it - anchor).y.pow(2)));
        let nearest: FxHashMap<_, _> = copies.iter().map(|&it| (topology.locate(it), it)).collect();
        sorted(nearest.into_values())
    };
    let rough = nearest_to(cells.iter().copied().min().unwrap_or_default());
    let better = nearest_to(bounds(&rough).centre());
    let spread = |cells: &Vec<Cell>| bounds(cells).width + bounds(cells).height;
    [cells.to_vec(), rough, better].into_iter().min_by_key(spread).unwrap_or_default()
}

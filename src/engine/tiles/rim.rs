//! Tiles at the board's edge. Each asks the topology once, cell by cell, what lies beyond it. So they
//! are right for any size of board and any way of joining its edges.

use std::sync::Arc;

use super::halves::{Surroundings, surroundings};
use super::map::Place;
use super::square::{SIDE, Square};
use super::{BOTH, Tiles};
use crate::base::geom::{Area, Cell, Coord};

/// A column and a row, from a tile's corner. They may be just outside that tile.
type Offset = [i8; 2];

/// Where a tile meets one other across the board's edge.
pub struct Seam {
    other: Place,
    stretches: Vec<Stretch>,
}

/// Some cells side by side beyond the edge, and those of the other tile that they stand for.
struct Stretch {
    first: Offset,
    meant: Offset,
    length: i8,
}

impl Seam {
    fn add(&mut self, cell: Offset, meant: Offset) {
        let follows = |it: &Stretch| {
            let next = |[x, y]: Offset| [x + it.length, y];
            // A stretch stays within one word.
            cell[0] & 63 != 0 && [next(it.first), next(it.meant)] == [cell, meant]
        };
        match self.stretches.last_mut() {
            Some(last) if follows(last) => last.length += 1,
            _ => self.stretches.push(Stretch { first: cell, meant, length: 1 }),
        }
    }
}

/// A copy of a tile's surroundings, which can be written on.
pub struct Patch {
    above: [u64; 3],
    level: [Square; 3],
    below: [u64; 3],
}

impl Patch {
    pub fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { above: self.above, level: self.level.each_ref(), below: self.below }
    }

    fn add(&mut self, [x, y]: Offset, cells: u64) {
        let side = (isize::from(x) + SIDE as isize) as usize / SIDE;
        let row = match usize::try_from(y) {
            Err(_) => &mut self.above[side],
            Ok(SIDE) => &mut self.below[side],
            Ok(y) => self.level[side].row_mut(y),
        };
        *row |= cells << (x & 63);
    }
}

impl Tiles {
    /// Tile `number`'s own area, and the part of that which is on the board.
    fn areas_of(&self, number: usize) -> [Area; 2] {
        let area = self.map.area_at(self.map.places[number]);
        [area, area.overlap(self.map.topology.area()).unwrap_or(area)]
    }

    /// Each cell that is next to `area` and off the board, with the cell that it stands for.
    fn beyond(&self, area: Area) -> impl Iterator<Item = (Cell, Cell)> + use<> {
        let (topology, ring) = (self.map.topology, area.grown(1));
        let board = topology.area();
        let is_off = move |cell: &Cell| !board.contains(*cell);
        let rows =
            [ring.y, area.bottom()].into_iter().filter(move |&y| is_off(&Cell::new(area.x, y)));
        let across = rows.flat_map(move |y| (area.x..area.right()).map(move |x| Cell::new(x, y)));
        let sides = [ring.x, area.right()].into_iter().flat_map(move |x| {
            let is_edge = is_off(&Cell::new(x, area.y));
            // Away from an edge, only a side's two ends can be off the board.
            let stride = if is_edge { 1 } else { area.height as usize + 1 };
            (ring.y..ring.bottom()).step_by(stride).map(move |y| Cell::new(x, y)).filter(is_off)
        });
        across.chain(sides).filter_map(move |cell| Some((cell, topology.locate(cell)?)))
    }

    fn seams_of(&mut self, number: usize) -> Arc<[Seam]> {
        if let Some(known) = self.seams.get(&number) {
            return known.clone();
        }
        let offset = |cell: Cell, tile: Area| [cell.x - tile.x, cell.y - tile.y].map(|it| it as i8);
        let [whole, on_board] = self.areas_of(number);
        let mut seams: Vec<Seam> = Vec::new();
        for (cell, meant) in self.beyond(on_board) {
            let other = self.map.place_of(meant);
            let mut seam = seams
                .pop_if(|it| it.other == other)
                .unwrap_or(Seam { other, stretches: Vec::new() });
            seam.add(offset(cell, whole), offset(meant, self.map.area_at(other)));
            seams.push(seam);
        }
        self.seams.entry(number).or_insert(seams.into()).clone()
    }

    /// The surroundings of tile `number`, with the cells beyond the edge put in.
    pub(super) fn patch_round(&mut self, number: usize) -> Patch {
        let (seams, layer) = (self.seams_of(number), &self.layers[self.present]);
        let Surroundings { above, level, below } =
            surroundings(layer, &self.map.links[number].around);
        let mut patch = Patch { above, level: level.map(Square::clone), below };
        for seam in seams.iter() {
            let Some(other) = self.map.find(seam.other) else { continue };
            for &Stretch { first, meant: [x, y], length } in &seam.stretches {
                let cells = layer[other].row(y as usize) >> x;
                patch.add(first, cells & u64::MAX >> (64 - length));
            }
        }
        patch
    }

    /// Makes those of `cells` that are on the board the tile's next generation.
    pub(super) fn replace_on_rim(&mut self, number: usize, cells: &mut Square) {
        let [whole, on_board] = self.areas_of(number);
        let own = on_board.moved(-whole.corner());
        let columns = u64::MAX >> (64 - own.width) << own.x;
        cells.0.iter_mut().for_each(|row| *row &= columns);
        (0..own.y as usize).chain(own.bottom() as usize..SIDE).for_each(|y| *cells.row_mut(y) = 0);
        let next = self.present ^ 1;
        // `cells` is left with those that have changed.
        for (new, old) in cells.0.iter_mut().zip(&mut self.layers[next][number].0) {
            *new ^= std::mem::replace(old, *new);
        }
        if cells.columns() != [0; 2] {
            self.map.links[number].is_unshown[next] = true;
            self.wake_for(number, cells);
        }
    }

    /// If a cell at the edge has changed, wakes every tile that lies across an edge from this one.
    pub(super) fn wake_across_edges(&mut self, number: usize, changed: &Square) {
        let whole = self.map.area_at(self.map.places[number]);
        let inner = self.map.topology.area().grown(-1).moved(-whole.corner());
        let below = |column: Coord| u64::MAX.unbounded_shr(64 - column.clamp(0, 64) as u32);
        let inner_columns = below(inner.right()) & !below(inner.x);
        let [upper, lower] = changed.columns();
        let outer_rows = [inner.y - 1, inner.bottom()].map(usize::try_from).into_iter().flatten();
        if (upper | lower) & !inner_columns != 0
            || outer_rows.filter(|&y| y < SIDE).any(|y| changed.row(y) != 0)
        {
            for seam in self.seams_of(number).iter() {
                let other = self.tile_at(seam.other);
                self.awake[other] = BOTH;
            }
        }
    }
}

//! Which tiles there are, and where. A tile is 64x64 cells, which the owner of the map keeps under the tile's number.

use std::borrow::Borrow;

use rustc_hash::FxHashMap;

use super::square::{LEVEL, SIDE, Square};
use crate::base::geom::{Area, Cell, Coord};
use crate::engine::Extent;
use crate::engine::simd::{Kernel, Simd, Vector};
use crate::model::pattern::{Node, Pattern};
use crate::model::topology::Topology;

/// A tile's number. Tile 0 is dead for ever, and stands for every tile that there is not.
pub type Number = u32;
/// A tile's column and row.
pub type Place = [i64; 2];

#[derive(Clone, Copy, Default)]
pub struct Links {
    /// The nine tiles that it is the middle of, in reading order.
    pub around: [Number; 9],
    /// Whether it has cells at the board's edge, whose neighbours the topology must find.
    pub is_on_rim: bool,
    /// For each layer, whether it may have changed since that was last made into a pattern.
    pub is_unshown: [bool; 2],
}

#[derive(Clone)]
pub struct TileMap {
    pub topology: Topology,
    /// Where the tile at [0, 0] begins.
    origin: Cell,
    pub links: Vec<Links>,
    pub places: Vec<Place>,
    numbers: FxHashMap<Place, Number>,
    /// Each layer as it was last made into a pattern.
    shown: [Option<Pattern>; 2],
}

impl TileMap {
    /// The tiles that have any of the `cells`. It gives `take` their squares in order, from tile 1.
    pub fn of(cells: &Pattern, topology: Topology, mut take: impl FnMut(Square)) -> Self {
        let aligned = topology.align(cells, LEVEL);
        let (_, _, origin) = aligned.tree();
        let mut map = Self::empty(topology, origin);
        aligned.visit_nodes(topology.area(), LEVEL, &mut |corner, node| {
            map.tile_at(map.place_of(corner));
            take(Square::of(node));
        });
        map
    }

    fn empty(topology: Topology, origin: Cell) -> Self {
        let (links, places) = (vec![Links::default()], vec![[0; 2]]);
        Self { topology, origin, links, places, numbers: FxHashMap::default(), shown: [None, None] }
    }

    /// A map with the same places, and no tiles yet.
    pub fn emptied(&self) -> Self {
        Self::empty(self.topology, self.origin)
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn place_of(&self, cell: Cell) -> Place {
        let Cell { x, y } = cell - self.origin;
        [(x >> LEVEL) as i64, (y >> LEVEL) as i64]
    }

    pub fn area_at(&self, [column, row]: Place) -> Area {
        let offset = Cell::new(Coord::from(column) << LEVEL, Coord::from(row) << LEVEL);
        Area::new(self.origin + offset, SIDE as Coord, SIDE as Coord)
    }

    /// The place of one of the nine tiles round tile `number`.
    pub fn beside(&self, number: usize, side: usize) -> Place {
        let [column, row] = self.places[number];
        [column + side as i64 % 3 - 1, row + side as i64 / 3 - 1]
    }

    pub fn find(&self, place: Place) -> Option<usize> {
        self.numbers.get(&place).map(|&number| number as usize)
    }

    /// The tile at `place`, which is given the next number if it is new. Off the board it is tile 0.
    pub fn tile_at(&mut self, place: Place) -> usize {
        if let Some(number) = self.find(place) {
            return number;
        }
        let (area, board) = (self.area_at(place), self.topology.area());
        if area.overlap(board).is_none() {
            return 0;
        }
        let number = self.len();
        self.numbers.insert(place, number as Number);
        self.places.push(place);
        let is_on_rim = !board.encloses(area.grown(1));
        self.links.push(Links { is_on_rim, ..Links::default() });
        for side in 0..9 {
            if let Some(other) = self.find(self.beside(number, side)) {
                self.links[number].around[side] = other as Number;
                self.links[other].around[8 - side] = number as Number;
            }
        }
        number
    }

    /// `extent_of` is given the numbers of the nine tiles round each one. As it runs inside a [`Kernel`], it must be `#[inline(always)]`.
    pub fn extent(&self, simd: Simd, extent_of: impl Fn(&[Number; 9]) -> Extent) -> Extent {
        simd.run(Measure(&self.links[1..], extent_of))
    }

    /// The cells of a `layer`, with `square_of` likewise. Only the tiles that are unshown are made anew.
    pub fn pattern<S: Borrow<Square>>(
        &mut self,
        layer: usize,
        simd: Simd,
        square_of: impl Fn(&[Number; 9]) -> S,
    ) -> Pattern {
        let changes = simd.run(Changes { map: self, layer, square_of });
        let blank = || self.topology.align(&Pattern::default().moved(self.origin), LEVEL);
        let shown = self.shown[layer].take().unwrap_or_else(blank);
        self.shown[layer].insert(shown.with_nodes(LEVEL, changes)).clone()
    }
}

/// This and the next are kernels only so that counting cells can use the CPU's own instruction.
struct Measure<'a, F>(&'a [Links], F);

impl<F: Fn(&[Number; 9]) -> Extent> Kernel for Measure<'_, F> {
    type Output = Extent;

    #[inline(always)]
    fn run<V: Vector>(self) -> Extent {
        let (Measure(tiles, extent_of), mut all) = (self, Extent::default());
        for links in tiles {
            let Extent { population, leaves } = extent_of(&links.around);
            all = Extent { population: all.population + population, leaves: all.leaves + leaves };
        }
        all
    }
}

/// The tiles of a layer that its pattern lacks.
struct Changes<'a, F> {
    map: &'a mut TileMap,
    layer: usize,
    square_of: F,
}

impl<S: Borrow<Square>, F: Fn(&[Number; 9]) -> S> Kernel for Changes<'_, F> {
    type Output = Vec<(Cell, Node)>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let (Changes { map, layer, square_of }, mut changes) = (self, Vec::new());
        let needs_all = map.shown[layer].is_none();
        for number in 1..map.len() {
            if std::mem::take(&mut map.links[number].is_unshown[layer]) || needs_all {
                let corner = map.area_at(map.places[number]).corner();
                changes.push((corner, square_of(&map.links[number].around).borrow().node()));
            }
        }
        changes
    }
}

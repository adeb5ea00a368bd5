//! Making patterns from cells, runs, tiles and rectangles.

use std::convert::Infallible;

use rustc_hash::FxHashMap;

use super::assemble::{Stretch, level_above};
use super::node::{BRANCH_BYTES, LEAF_BYTES, quarter_offset};
use super::states::is_in_plane;
use super::{MOST_PLANES, Node, Pattern, State, TILE_LEVEL, TILE_SIDE, Tile};
use crate::base::geom::{Area, Cell, Coord};

/// A run longer than this is written only into the tiles at its two ends, and the tiles between
/// share one node. So `1000000000000o` in an RLE file costs no more than `1000o`.
const LONGEST_TILED_RUN: Coord = 128;

/// The memory that one tile costs while a pattern is built: its leaf, and its entries in the
/// builder's table and lists.
const TILE_BYTES: usize = LEAF_BYTES + 128;

/// A tile's row and column.
type Place = (i64, i64);

fn place_of(cell: Cell) -> Place {
    ((cell.y >> TILE_LEVEL) as i64, (cell.x >> TILE_LEVEL) as i64)
}

/// Collects live cells in any order, up to 2^66 from the origin.
#[derive(Default)]
pub struct Builder {
    tiles: FxHashMap<Place, Box<Tile>>,
    edges: Vec<Edge>,
    /// A builder for each plane of bits after the first (see `states.rs`), added when a state first
    /// needs it.
    further: Vec<Builder>,
}

/// A long run begins or ends in the tile at `place`. It fills row `y` of all the tiles between.
struct Edge {
    place: Place,
    y: usize,
    begins: bool,
}

impl Builder {
    pub fn add(&mut self, cell: Cell) {
        self.add_run(cell, 1);
    }

    /// Adds `length` cells, from `start` to the right.
    pub fn add_run(&mut self, start: Cell, length: Coord) {
        let (mut x, end) = (start.x, start.x + length);
        let y = (start.y & 31) as usize;
        while x < end {
            let first = x & 31;
            let count = (end - x).min(32 - first);
            let place = place_of(Cell::new(x, start.y));
            self.tiles.entry(place).or_default()[y] |= (u32::MAX >> (32 - count)) << first;
            x += count;
            if length > LONGEST_TILED_RUN {
                self.edges.push(Edge { place, y, begins: x < end });
                x = x.max((end - 1) & !31);
            }
        }
    }

    /// Like `add_run`, but the cells are in `state`. No cell may be given two different states.
    pub fn add_run_in(&mut self, state: State, start: Cell, length: Coord) {
        if state > 0 {
            self.add_run(start, length);
        }
        for plane in (1..MOST_PLANES).filter(|&plane| state > 1 && is_in_plane(state, plane)) {
            self.further.resize_with(self.further.len().max(plane), Builder::default);
            self.further[plane - 1].add_run(start, length);
        }
    }

    /// The most memory that the leaves will take. Each edge may add one.
    pub fn bytes(&self) -> usize {
        (self.tiles.len() + self.edges.len()) * TILE_BYTES
            + self.further.iter().map(Builder::bytes).sum::<usize>()
    }

    pub fn finish(self) -> Pattern {
        let Ok(pattern) =
            self.layered(|plane| plane.into_leaves().grow(|| Ok::<(), Infallible>(())));
        pattern
    }

    fn layered<E>(mut self, finish: impl Fn(Builder) -> Result<Pattern, E>) -> Result<Pattern, E> {
        let mut further = (1..).zip(std::mem::take(&mut self.further));
        further.try_fold(finish(self)?, |cells, (plane, bits)| {
            Ok(cells.with_plane(plane, &finish(bits)?))
        })
    }

    /// Like `finish`, but `allow` may refuse the memory. Scattered cells need many branches each, so the
    /// branches are counted before any is made, and `allow` is called with the bytes needed as the count
    /// rises. While the tree is then built it is called with 0, so that it can still cancel.
    pub fn finish_if<E>(self, allow: impl Fn(usize) -> Result<(), E>) -> Result<Pattern, E> {
        self.layered(|plane| plane.finish_plane(&allow))
    }

    fn finish_plane<E>(self, allow: impl Fn(usize) -> Result<(), E>) -> Result<Pattern, E> {
        let mut bytes = self.bytes();
        let leaves = self.into_leaves();
        let mut outline: Vec<_> = leaves.stretches.iter().map(Stretch::outline).collect();
        for _ in TILE_LEVEL..leaves.root_level {
            outline = level_above(&outline, |_| ());
            bytes += outline.len() * BRANCH_BYTES;
            allow(bytes)?;
        }
        leaves.grow(|| allow(0))
    }

    fn into_leaves(mut self) -> Leaves {
        let mut tiles: Vec<_> = self.tiles.into_iter().collect();
        tiles.sort_unstable_by_key(|(place, _)| *place);
        self.edges.sort_unstable_by_key(|edge| edge.place);
        let top = tiles.first().map_or(0, |((row, _), _)| *row);
        let left = tiles.iter().map(|((_, column), _)| *column).min().unwrap_or(0);

        let mut stretches: Vec<Stretch<Node>> = Vec::with_capacity(tiles.len());
        let mut edges = self.edges.iter().peekable();
        // How many long runs are under way, in each row of cells.
        let mut runs = [0i64; TILE_SIDE];
        let stripes =
            |runs: &[i64; TILE_SIDE]| runs.map(|count| if count > 0 { u32::MAX } else { 0 });
        for (place, tile) in tiles {
            let (row, column) = (place.0 - top, place.1 - left);
            let mut crossing = runs;
            if let Some(start) = stretches.last().map(|last| last.end)
                && start < column
                && runs != [0; TILE_SIDE]
            {
                stretches.push(Stretch {
                    row,
                    start,
                    end: column,
                    square: Node::leaf(stripes(&runs)),
                });
            }
            while let Some(edge) = edges.next_if(|edge| edge.place == place) {
                runs[edge.y] += if edge.begins { 1 } else { -1 };
                crossing[edge.y] -= i64::from(!edge.begins);
            }
            let crossing = stripes(&crossing);
            let square = Node::leaf(std::array::from_fn(|y| tile[y] | crossing[y]));
            stretches.push(Stretch { row, start: column, end: column + 1, square });
        }
        let span = stretches.iter().map(|stretch| stretch.end.max(stretch.row + 1)).max();
        Leaves {
            stretches,
            root_level: level_for(Coord::from(span.unwrap_or(0)) << TILE_LEVEL),
            corner: Cell::new(Coord::from(left) << TILE_LEVEL, Coord::from(top) << TILE_LEVEL),
        }
    }
}

/// The lowest level of a tree.
struct Leaves {
    stretches: Vec<Stretch<Node>>,
    root_level: u32,
    corner: Cell,
}

impl Leaves {
    fn grow<E>(self, go_on: impl Fn() -> Result<(), E>) -> Result<Pattern, E> {
        let mut level = self.stretches;
        for _ in TILE_LEVEL..self.root_level {
            go_on()?;
            level = level_above(&level, Node::branch);
        }
        let root = level.pop().map_or(Node::Empty, |root| root.square);
        Ok(Pattern::from_tree(root, self.root_level, self.corner))
    }
}

/// The lowest level whose side is at least `side`.
pub fn level_for(side: Coord) -> u32 {
    (side as u128).next_power_of_two().ilog2().max(TILE_LEVEL)
}

impl FromIterator<Cell> for Pattern {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut builder = Builder::default();
        cells.into_iter().for_each(|cell| builder.add(cell));
        builder.finish()
    }
}

impl Pattern {
    /// A dense pattern from its leaves in reading order, `columns` to a row, starting at (0, 0).
    pub fn from_leaves(mut leaves: Vec<Node>, columns: usize) -> Pattern {
        fn build(leaves: &mut [Node], columns: usize, level: u32, x: usize, y: usize) -> Node {
            if x >= columns || y * columns >= leaves.len() {
                return Node::Empty;
            }
            if level == TILE_LEVEL {
                return std::mem::take(&mut leaves[y * columns + x]);
            }
            let half = 1 << (level - 1 - TILE_LEVEL);
            Node::branch(std::array::from_fn(|index| {
                build(leaves, columns, level - 1, x + index % 2 * half, y + index / 2 * half)
            }))
        }
        let level = level_for((columns.max(leaves.len() / columns) * TILE_SIDE) as Coord);
        Pattern::from_tree(build(&mut leaves, columns, level, 0, 0), level, Cell::default())
    }

    /// A pattern in which every cell of `area` is alive. Equal nodes are shared, so it takes only a
    /// few on each level.
    pub fn solid(area: Area) -> Pattern {
        type Known = FxHashMap<(u32, Coord, Coord), Node>;
        fn build(level: u32, width: Coord, height: Coord, known: &mut Known) -> Node {
            let (width, height) = (width.min(1 << level), height.min(1 << level));
            if width <= 0 || height <= 0 {
                return Node::Empty;
            }
            if let Some(node) = known.get(&(level, width, height)) {
                return node.clone();
            }
            let node = if level == TILE_LEVEL {
                let row = u32::MAX >> (32 - width);
                Node::leaf(std::array::from_fn(|y| if (y as Coord) < height { row } else { 0 }))
            } else {
                Node::branch(std::array::from_fn(|index| {
                    let skipped = quarter_offset(index, level);
                    build(level - 1, width - skipped.x, height - skipped.y, known)
                }))
            };
            known.insert((level, width, height), node.clone());
            node
        }
        let level = level_for(area.width.max(area.height));
        let root = build(level, area.width, area.height, &mut Known::default());
        Pattern::from_tree(root, level, area.corner())
    }
}

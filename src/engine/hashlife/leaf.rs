//! The bottom of the recursion: a square of four tiles, stepped by the vector circuits.

use super::arena::Full;
use super::store::{Id, Store, Writer};
use super::{HashLife, Leaf};
use crate::base::control::Control;
use crate::engine::Halt;
use crate::engine::circuit::{BATCH, Circuit, Row, Rules, with_circuits};
use crate::engine::simd::{Kernel, Vector};
use crate::model::pattern::{Node, TILE_LEVEL, TILE_SIDE, Tile};

const SIDE: usize = 2 * TILE_SIDE;
const MARGIN: usize = TILE_SIDE / 2;

/// The middle tile of four, some generations on. With no more generations than the margin is wide,
/// nothing outside the four can reach it, so what enters at the edges does not matter.
pub struct Evolve<'a, C> {
    /// They take turns.
    pub circuits: &'a [C; 2],
    pub quarters: [&'a Tile; 4],
    pub generations: u32,
}

impl<C: Circuit> Kernel for Evolve<'_, C> {
    type Output = Tile;

    #[inline(always)]
    fn run<V: Vector>(self) -> Tile {
        if C::LIKES_BATCHES { self.in_batches::<V, BATCH>() } else { self.in_batches::<V, 1>() }
    }
}

impl<C: Circuit> Evolve<'_, C> {
    #[inline(always)]
    fn in_batches<V: Vector, const N: usize>(self) -> Tile {
        match V::LANES {
            8 => self.in_vectors::<V, 8, N>(),
            4 => self.in_vectors::<V, 16, N>(),
            _ => self.in_vectors::<V, 32, N>(),
        }
    }

    /// A row is one word. As in a slab, each lane has a band of `DEPTH` rows, so the rows above
    /// and below are in the same lane of other vectors. With AVX-512 it all stays in registers.
    #[inline(always)]
    fn in_vectors<V: Vector, const DEPTH: usize, const N: usize>(self) -> Tile {
        let place = |y: usize| y % DEPTH * V::LANES + y / DEPTH;
        let mut words = [0; SIDE];
        for y in 0..SIDE {
            words[place(y)] = row_of(self.quarters, y);
        }
        let mut cells = [V::splat(0); DEPTH];
        for (index, cells) in cells.iter_mut().enumerate() {
            *cells = V::load(&words[index * V::LANES..]);
        }
        for generation in 0..self.generations as usize {
            let circuit = &self.circuits[generation % 2];
            let (mut above, mut row) =
                (added_across(cells[DEPTH - 1].lanes_up()), added_across(cells[0]));
            let end = added_across(cells[0].lanes_down());
            for first in (0..DEPTH / N).map(|batch| batch * N) {
                let mut batch = [[row; 3]; N];
                for (index, rows) in batch.iter_mut().enumerate() {
                    let next = first + index + 1;
                    let below = if next < DEPTH { added_across(cells[next]) } else { end };
                    *rows = [above, row, below];
                    (above, row) = (row, below);
                }
                cells[first..first + N].copy_from_slice(&circuit.next_each(batch));
            }
        }
        for (index, cells) in cells.iter().enumerate() {
            cells.store(&mut words[index * V::LANES..]);
        }
        let mut tile = [0; TILE_SIDE];
        for (y, row) in tile.iter_mut().enumerate() {
            *row = (words[place(y + MARGIN)] >> MARGIN) as u32;
        }
        tile
    }
}

#[inline(always)]
fn added_across<V: Vector>(cells: V) -> Row<V> {
    Row::new(cells.wrapping_add(cells), cells, cells.shr(1))
}

#[inline(always)]
fn row_of(quarters: [&Tile; 4], y: usize) -> u64 {
    let (west, row) = (y / TILE_SIDE * 2, y % TILE_SIDE);
    u64::from(quarters[west][row]) | u64::from(quarters[west + 1][row]) << TILE_SIDE
}

impl Leaf for Tile {
    const LEVEL: u32 = TILE_LEVEL;

    fn centre(quarters: [&Tile; 4]) -> Tile {
        let mut tile = [0; TILE_SIDE];
        let (top, bottom) = tile.split_at_mut(MARGIN);
        for (rows, west, first) in [(top, 0, MARGIN), (bottom, 2, 0)] {
            for (y, row) in (first..).zip(rows) {
                *row = quarters[west][y] >> MARGIN | quarters[west + 1][y] << MARGIN;
            }
        }
        tile
    }

    fn import(store: &mut Writer<Tile>, leaf: &Node) -> Result<Id, Full> {
        store.leaf(leaf.tile())
    }

    fn export(store: &Store<Tile>, id: Id) -> Node {
        Node::leaf(*store.tile(id))
    }

    fn leap(
        engine: &mut HashLife<Tile>,
        rules: Rules,
        generations: u64,
        control: &Control,
    ) -> Result<(), Halt> {
        let simd = engine.resources.simd;
        with_circuits!(rules, |circuits| {
            let evolve = |quarters: [&Tile; 4], generations| {
                simd.run(Evolve { circuits, quarters, generations })
            };
            engine.leap_by(rules, &evolve, generations, control)
        })
    }
}

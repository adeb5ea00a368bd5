//! The bottom of the recursion: a square of four tiles, stepped by Life's circuit.

use crate::engine::circuit::{Circuit, Life, Row};
use crate::engine::simd::{Kernel, Vector};
use crate::model::pattern::{TILE_SIDE, Tile};

pub const SIDE: usize = 2 * TILE_SIDE;
pub const MARGIN: usize = TILE_SIDE / 2;

/// The middle tile of four, some generations on. With no more generations than the margin is wide,
/// nothing outside the four can reach it, so what enters at the edges does not matter.
pub struct Evolve<'a> {
    pub quarters: [&'a Tile; 4],
    pub generations: u32,
}

impl Kernel for Evolve<'_> {
    type Output = Tile;

    #[inline(always)]
    fn run<V: Vector>(self) -> Tile {
        match V::LANES {
            8 => self.in_vectors::<V, 8>(),
            4 => self.in_vectors::<V, 16>(),
            _ => self.in_vectors::<V, 32>(),
        }
    }
}

impl Evolve<'_> {
    /// A row is one word. As in a slab, each lane has a band of `DEPTH` rows, so the rows above
    /// and below are in the same lane of other vectors. With AVX-512 it all stays in registers.
    #[inline(always)]
    fn in_vectors<V: Vector, const DEPTH: usize>(self) -> Tile {
        let place = |y: usize| y % DEPTH * V::LANES + y / DEPTH;
        let mut words = [0; SIDE];
        for y in 0..SIDE {
            words[place(y)] = row_of(self.quarters, y);
        }
        let mut cells = [V::splat(0); DEPTH];
        for (index, cells) in cells.iter_mut().enumerate() {
            *cells = V::load(&words[index * V::LANES..]);
        }
        for _ in 0..self.generations {
            let (mut above, mut row) =
                (Row::within_words(cells[DEPTH - 1].lanes_up()), Row::within_words(cells[0]));
            let end = Row::within_words(cells[0].lanes_down());
            for y in 0..DEPTH {
                let below = if y + 1 < DEPTH { Row::within_words(cells[y + 1]) } else { end };
                cells[y] = Life.next([above, row, below]);
                (above, row) = (row, below);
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
pub fn row_of(quarters: [&Tile; 4], y: usize) -> u64 {
    let (west, row) = (y / TILE_SIDE * 2, y % TILE_SIDE);
    u64::from(quarters[west][row]) | u64::from(quarters[west + 1][row]) << TILE_SIDE
}

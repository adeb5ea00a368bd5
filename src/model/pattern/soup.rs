//! Random cells.

use std::ops::Range;

use rand::Rng;

use super::{Builder, Node, Pattern, TILE_SIDE};
use crate::base::geom::{Area, Cell, Size};
use crate::base::rng::{Purpose, Seed, below};

/// A density is rounded to this many binary digits.
const DENSITY_BITS: u32 = 24;

/// A rectangle from (0, 0) in which each cell is alive with the same chance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    pub size: Size,
    pub density: f64,
    pub seed: Seed,
}

impl Soup {
    pub const DEFAULT_DENSITY: f64 = 0.375;

    pub fn pattern(&self) -> Pattern {
        self.rows(0..self.size.height)
    }

    /// Makes only these rows of the soup. Each row has its own random stream, so the soup is the
    /// same whether it is made whole or in parts.
    pub fn rows(&self, rows: Range<u32>) -> Pattern {
        let columns = (self.size.width as usize).div_ceil(TILE_SIDE);
        let last_column_mask = u32::MAX >> (columns * TILE_SIDE - self.size.width as usize);
        let threshold = (self.density * f64::from(1 << DENSITY_BITS)).round() as u32;
        let mut leaves = Vec::new();
        for top in rows.clone().step_by(TILE_SIDE) {
            let mut tiles = vec![[0; TILE_SIDE]; columns];
            for (row, y) in (top..rows.end).take(TILE_SIDE).enumerate() {
                let mut stream = self.seed.branch(Purpose::Soup, y.into()).stream();
                for pair in tiles.chunks_mut(2) {
                    let word = biased_word(threshold, &mut stream);
                    for (half, tile) in pair.iter_mut().enumerate() {
                        tile[row] = (word >> (half * TILE_SIDE)) as u32;
                    }
                }
                tiles[columns - 1][row] &= last_column_mask;
            }
            leaves.extend(tiles.into_iter().map(Node::leaf));
        }
        Pattern::from_leaves(leaves, columns).moved(Cell::new(0, rows.start.into()))
    }
}

impl Pattern {
    /// Exactly `count` of the cells, with every choice as likely as any other.
    pub fn sample(&self, mut count: u64, seed: Seed) -> Pattern {
        let (mut unseen, mut stream) = (self.population() as u64, seed.stream());
        let mut chosen = Builder::default();
        let Ok(()) = self.visit_runs(|start, length, _| {
            for dx in 0..length {
                if below(unseen, &mut stream) < count {
                    chosen.add(start + Cell::new(dx, 0));
                    count -= 1;
                }
                unseen -= 1;
            }
            Ok::<(), std::convert::Infallible>(())
        });
        chosen.finish()
    }

    /// Dead cells of `area`, chosen at random, that would bring its population up to `wanted`.
    pub fn shortfall(&self, area: Area, wanted: u128, seed: Seed) -> Pattern {
        match wanted.saturating_sub(self.within(area).population()) {
            0 => Pattern::default(),
            count => Pattern::solid(area).without(self).sample(count as u64, seed),
        }
    }

    /// Live cells of `area`, chosen at random, without which its population would be `wanted`.
    pub fn surplus(&self, area: Area, wanted: u128, seed: Seed) -> Pattern {
        let inside = self.within(area);
        match inside.population().saturating_sub(wanted) {
            0 => Pattern::default(),
            count => inside.sample(count as u64, seed),
        }
    }
}

/// 64 random bits, each set with chance `threshold` / 2^24. AND with a uniformly random word halves
/// each bit's chance, and OR halves it and adds a half. So one such step for each binary digit of
/// `threshold`, from the lowest, builds up the wanted chance.
fn biased_word(threshold: u32, stream: &mut impl Rng) -> u64 {
    if threshold >> DENSITY_BITS != 0 {
        return u64::MAX;
    }
    (threshold.trailing_zeros()..DENSITY_BITS).fold(0, |word, digit| {
        if threshold >> digit & 1 == 1 {
            word | stream.next_u64()
        } else {
            word & stream.next_u64()
        }
    })
}

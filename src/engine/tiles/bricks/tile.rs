//! The bricks of one tile, as they are traded with a pattern.

use super::step::middle_of;
use super::{ACROSS, BRICK, PER_TILE};
use crate::engine::Extent;
use crate::engine::tiles::map::Number;
use crate::engine::tiles::square::Square;

/// Row by row. They lie exactly over the tile, as those of layer 0 do.
pub struct BrickTile(pub [[u64; ACROSS]; ACROSS]);

impl BrickTile {
    pub fn of(square: &Square) -> Self {
        let band = |band: usize| transposed(std::array::from_fn(|y| square.row(BRICK * band + y)));
        Self(std::array::from_fn(band))
    }

    /// From the `cells` of a `layer`, for the tile that has these others `around` it.
    #[inline(always)]
    pub fn in_layer(layer: usize, cells: &[u64], around: &[Number; 9]) -> Self {
        let tile = |side: usize| {
            &cells[around[side] as usize * PER_TILE..][..PER_TILE].as_chunks::<ACROSS>().0[..ACROSS]
        };
        let (own, mut bricks) = (tile(4), [[0; ACROSS]; ACROSS]);
        if layer == 0 {
            bricks.copy_from_slice(own);
            return Self(bricks);
        }
        // Layer 1 lies further right and down, so the tiles to the north and west reach into this one.
        let (last, west) = (ACROSS - 1, tile(3));
        let moved_east =
            |&[a, b, c, d, e, f, g, _]: &[u64; ACROSS], first| [first, a, b, c, d, e, f, g];
        let mut above = [moved_east(&tile(1)[last], tile(0)[last][last]), tile(1)[last]];
        for (y, row) in bricks.iter_mut().enumerate() {
            let below = [moved_east(&own[y], west[y][last]), own[y]];
            for (x, brick) in row.iter_mut().enumerate() {
                *brick = middle_of([above[0][x], above[1][x], below[0][x], below[1][x]]);
            }
            above = below;
        }
        Self(bricks)
    }

    #[inline(always)]
    pub fn square(&self) -> Square {
        let mut square = Square::DEAD;
        for (band, &bricks) in self.0.iter().enumerate().filter(|(_, it)| **it != [0; ACROSS]) {
            for (y, row) in transposed(bricks).into_iter().enumerate() {
                *square.row_mut(BRICK * band + y) = row;
            }
        }
        square
    }

    /// The same as that of its square, which takes far longer to make.
    #[inline(always)]
    pub fn extent(&self) -> Extent {
        let (mut population, mut leaves) = (0, 0);
        for half in self.0.chunks(ACROSS / 2) {
            let mut columns = [0; ACROSS];
            for row in half {
                columns.iter_mut().zip(row).for_each(|(any, brick)| *any |= brick);
                population += row.iter().map(|brick| brick.count_ones()).sum::<u32>();
            }
            leaves += columns.chunks(ACROSS / 2).filter(|it| *it != [0; ACROSS / 2]).count() as u64;
        }
        Extent { population: population.into(), leaves }
    }
}

/// Byte `i` of word `j` changes places with byte `j` of word `i`. So eight rows become eight bricks, and the reverse.
#[inline(always)]
fn transposed(words: [u64; 8]) -> [u64; 8] {
    let (from, mut to): ([[u8; 8]; 8], _) = (bytemuck::cast(words), [[0; 8]; 8]);
    for (i, bytes) in to.iter_mut().enumerate() {
        for (j, byte) in bytes.iter_mut().enumerate() {
            *byte = from[j][i];
        }
    }
    bytemuck::cast(to)
}

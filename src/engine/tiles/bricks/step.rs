//! How a brick follows from its four corners. Together those are 16x16 cells, and the brick lies over their middle.

use super::BRICK;
use crate::engine::circuit::Lookup;
use crate::engine::simd::{EACH_BYTE, Vector};

/// The cells of a brick that each of its corners can see: a quarter, and one more row and column.
pub const SEEN_BY: [u64; 4] = {
    let north_west = 0x1f_1f1f_1f1f;
    [north_west, north_west << 3, north_west << 24, north_west << 27]
};

/// A bit for each corner that can see any of the `cells`.
#[inline(always)]
pub fn corners_that_see(cells: u64) -> u8 {
    (0..4).fold(0, |all, corner| all | u8::from(cells & SEEN_BY[corner] != 0) << corner)
}

/// The cells that can be seen by some `corners`, which have a bit each.
#[inline(always)]
pub fn seen_by_any(corners: u8) -> u64 {
    static FOR_EACH_SET: [u64; 16] = {
        let (mut seen, mut set) = ([0; 16], 1usize);
        while set < 16 {
            seen[set] = seen[set & (set - 1)] | SEEN_BY[set.trailing_zeros() as usize];
            set += 1;
        }
        seen
    };
    FOR_EACH_SET[usize::from(corners % 16)]
}

/// The middle of four corners, as it is now.
#[inline(always)]
pub fn middle_of([nw, ne, sw, se]: [u64; 4]) -> u64 {
    let across =
        |west: u64, east: u64| west >> 4 & (0x0f * EACH_BYTE) | east << 4 & (0xf0 * EACH_BYTE);
    across(nw, ne) >> 32 | across(sw, se) << 32
}

/// The same, one generation on.
#[inline(always)]
pub fn next_of<V: Vector>(corners: [V; 4], lookup: &Lookup) -> V {
    // The blocks of a row of eight cells take ten columns, so each half of the row reads its own eight of them.
    let (west, east) = (rows_from(3, corners), rows_from(5, corners));
    let mut next = V::splat(0);
    for place in 0..BRICK as u32 {
        let ([above, row, below], column) =
            if place < 4 { (west, place) } else { (east, place - 2) };
        // The three cells above go in the lowest bits of a byte, and the row's own three just over them.
        let row = if column < 3 { row.shl(3 - column) } else { row.shr(column - 3) };
        let first_rows = V::choose(V::splat(7 * EACH_BYTE), above.shr(column), row);
        next = next | lookup.next_at(place, first_rows, below.shr(column));
    }
    next
}

/// Eight of the corners' columns from the `first` on: in the rows above the brick's, in its own, and in those below.
#[inline(always)]
fn rows_from<V: Vector>(first: u32, [nw, ne, sw, se]: [V; 4]) -> [V; 3] {
    let western = V::splat((0xff >> first) * EACH_BYTE);
    let upper = V::choose(western, nw.shr(first), ne.shl(8 - first));
    let lower = V::choose(western, sw.shr(first), se.shl(8 - first));
    [upper.shr(24) | lower.shl(40), upper.shr(32) | lower.shl(32), upper.shr(40) | lower.shl(24)]
}

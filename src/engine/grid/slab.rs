//! Some rows of a board, laid out for the kernel.
//!
//! The rows, halo included, are dealt into *bands*, one for each lane of a vector. A
//! *block* holds the same word of the same row of every band. A *column* is the blocks for one
//! word of the board's width, top to bottom. So all eight neighbours of a cell are in the same
//! lane, every load is aligned, and a narrow or odd board fills its vectors as well as any.

use std::ops::Range;

use super::order::{Order, Reorder, STRIP};
use super::ring::Ring;
use crate::base::geom::{Area, Cell, Coord, Size};
use crate::engine::simd::{Kernel, Simd, Vector};
use crate::model::pattern::{Node, Pattern, TILE_LEVEL, TILE_SIDE};

pub struct Slab {
    pub board: Size,
    /// The board's rows that this slab owns, not counting its halo.
    pub rows: Range<usize>,
    pub halo: usize,
    pub ring: Ring,
    order: Order,
    /// For each row, the halo's first, the index of its word within a column.
    pub row_words: Vec<usize>,
    /// Under Generations, the same rows again for each digit of the cells' ages.
    pub ages: Vec<Slab>,
}

/// Copies of a slab's first and last rows, column by column, for its neighbours' halos.
pub struct Border {
    top: Vec<u64>,
    bottom: Vec<u64>,
    ages: Vec<Border>,
}

impl Slab {
    /// `None` if there is no memory for it.
    pub fn new(board: Size, rows: Range<usize>, halo: usize, simd: Simd) -> Option<Self> {
        let (columns, bands) = ((board.width as usize).div_ceil(64), simd.lanes());
        let depth = (rows.len() + 2 * halo).div_ceil(bands).max(STRIP);
        let ring = Ring::try_new(columns, depth * bands)?;
        let row_words = (0..depth * bands).map(|row| row % depth * bands + row / depth).collect();
        Some(Self { board, rows, halo, ring, order: Order::Dealt, row_words, ages: Vec::new() })
    }

    /// Whether so many rows fill their bands exactly. The last band then leads round to the first, as on a torus.
    pub fn is_filled_by(rows: usize, simd: Simd) -> bool {
        rows.is_multiple_of(simd.lanes()) && rows >= STRIP * simd.lanes()
    }

    pub fn area(&self) -> Area {
        Area::new(
            Cell::new(0, self.rows.start as Coord),
            self.board.width.into(),
            self.rows.len() as Coord,
        )
    }

    pub fn order(&self) -> Order {
        self.order
    }

    pub fn reorder(&mut self, to: Order, simd: Simd) {
        if let Some(ring) = self.reordered(to, simd) {
            self.ring = ring;
        }
        self.order = to;
    }

    /// `None` if the cells lie that way already. With one column, the orders are the same.
    fn reordered(&self, to: Order, simd: Simd) -> Option<Ring> {
        let differs = self.order != to && self.ring.columns > 1;
        differs.then(|| simd.run(Reorder { ring: &self.ring, to }))
    }

    /// Kills one row, counted from the top of the halo.
    #[inline(always)]
    pub fn clear_row(&mut self, row: usize) {
        self.ring.clear_across(self.row_words[row]);
    }

    pub fn empty_border(&self) -> Border {
        let words = vec![0; self.halo * self.ring.columns];
        Border {
            top: words.clone(),
            bottom: words,
            ages: self.ages.iter().map(Slab::empty_border).collect(),
        }
    }

    pub fn publish(&self, border: &mut Border) {
        self.ages.iter().zip(&mut border.ages).for_each(|(slab, border)| slab.publish(border));
        let (halo, height) = (self.halo, self.rows.len());
        let own_rows = &self.row_words[halo..halo + height];
        let sides = border
            .top
            .chunks_exact_mut(halo.max(1))
            .zip(border.bottom.chunks_exact_mut(halo.max(1)));
        for (column, (top, bottom)) in sides.enumerate() {
            let words = self.ring.place(column + 1);
            // A torus shorter than the halo goes round more than once.
            for (copy, &word) in top.iter_mut().zip(own_rows.iter().cycle()) {
                *copy = words[word];
            }
            for (copy, &word) in bottom.iter_mut().rev().zip(own_rows.iter().rev().cycle()) {
                *copy = words[word];
            }
        }
    }

    pub fn fill_halo(&mut self, above: &Border, below: &Border) {
        for (digit, slab) in self.ages.iter_mut().enumerate() {
            slab.fill_halo(&above.ages[digit], &below.ages[digit]);
        }
        let halo = self.halo;
        for (copies, first_row) in [(&above.bottom, 0), (&below.top, halo + self.rows.len())] {
            for (column, copies) in copies.chunks_exact(halo.max(1)).enumerate() {
                let words = self.ring.place_mut(column + 1);
                for (&copy, &word) in copies.iter().zip(&self.row_words[first_row..]) {
                    words[word] = copy;
                }
            }
        }
    }

    pub fn load(&mut self, cells: &Pattern, simd: Simd) {
        if self.ages.is_empty() {
            return self.load_bits(cells, simd);
        }
        let own = cells.within(self.area());
        self.load_bits(&own.ones(), simd);
        for (plane, slab) in (1..).zip(&mut self.ages) {
            slab.load_bits(&own.picked(|leaf, y| leaf.plane(plane)[y]), simd);
        }
    }

    fn load_bits(&mut self, cells: &Pattern, simd: Simd) {
        let order = std::mem::replace(&mut self.order, Order::Plain);
        self.ring.clear();
        let area = self.area();
        let own_rows = &self.row_words[self.halo..][..self.rows.len()];
        cells.visit_nodes(area, TILE_LEVEL, &mut |corner, leaf| {
            // A tile may straddle two columns. What falls on a spare column is all dead.
            let (place, shift) = (((corner.x >> 6) + 1) as usize, corner.x & 63);
            let [west, east] = self.ring.places([place, place + 1]);
            let top = corner.y - area.y;
            let rows = &leaf.tile()[(-top).max(0) as usize..];
            for (&word, &bits) in own_rows[top.max(0) as usize..].iter().zip(rows) {
                west[word] |= u64::from(bits) << shift;
                if shift > TILE_SIDE as Coord {
                    east[word] |= u64::from(bits) >> (64 - shift);
                }
            }
        });
        self.reorder(order, simd);
    }

    /// The slab's own rows as leaves in reading order, two for each column.
    pub fn leaves(&self, simd: Simd) -> Vec<Node> {
        let copy = self.reordered(Order::Plain, simd);
        let mut leaves =
            simd.run(Leaves { slab: self, plain: copy.as_ref().unwrap_or(&self.ring) });
        let ages: Vec<_> = self.ages.iter().map(|slab| slab.leaves(simd)).collect();
        for (index, leaf) in leaves.iter_mut().enumerate().filter(|_| !ages.is_empty()) {
            let mut occupied = *leaf.tile();
            for digit in &ages {
                occupied.iter_mut().zip(digit[index].tile()).for_each(|(all, row)| *all |= row);
            }
            *leaf = Node::from_planes(1 + ages.len(), |plane| {
                if plane == 0 { occupied } else { *ages[plane - 1][index].tile() }
            });
        }
        leaves
    }
}

/// Turns a slab into a pattern's leaves. It is a [`Kernel`] only so that counting each leaf's cells can use
/// the CPU's own instruction for that.
struct Leaves<'a> {
    slab: &'a Slab,
    plain: &'a Ring,
}

impl Kernel for Leaves<'_> {
    type Output = Vec<Node>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Vec<Node> {
        let Leaves { slab, plain } = self;
        let tile_rows = slab.rows.len().div_ceil(TILE_SIDE);
        let mut leaves = vec![Node::Empty; tile_rows * plain.columns * 2];
        // One column's rows from top to bottom, with room to fill out the last tile.
        let mut in_order = vec![0; plain.length + TILE_SIDE];
        for column in 0..plain.columns {
            let blocks = plain.place(column + 1).chunks_exact(V::LANES);
            for (lane, rows) in (0..V::LANES).zip(in_order.chunks_exact_mut(blocks.len())) {
                for (row, block) in rows.iter_mut().zip(blocks.clone()) {
                    *row = block[lane];
                }
            }
            let own_rows = &mut in_order[slab.halo..][..tile_rows * TILE_SIDE];
            own_rows[slab.rows.len()..].fill(0);
            // The bits past the board's edge hold rubbish.
            let mask = u64::MAX >> ((column + 1) * 64).saturating_sub(slab.board.width as usize);
            for (tile_row, rows) in own_rows.as_chunks::<TILE_SIDE>().0.iter().enumerate() {
                for half in 0..2 {
                    let mut tile = [0; TILE_SIDE];
                    for (bits, row) in tile.iter_mut().zip(rows) {
                        *bits = ((row & mask) >> (half * TILE_SIDE)) as u32;
                    }
                    leaves[(tile_row * plain.columns + column) * 2 + half] = Node::leaf(tile);
                }
            }
        }
        leaves
    }
}

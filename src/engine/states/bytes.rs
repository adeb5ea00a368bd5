//! A sheet of one byte a cell, which will do for any rule.

use super::sheet::{Sheet, TilePart, Window};
use crate::base::geom::Area;
use crate::engine::simd::Simd;
use crate::model::pattern::{self, Node, State};
use crate::model::rule::{Family, RangeRule, Rule, decayed};

/// So many cells are stepped together, or passed over together where all is dead.
const STRETCH: usize = 14;

/// Each row has room for a stretch after it.
#[derive(Default)]
pub struct Bytes {
    stride: usize,
    states: Vec<State>,
}

impl Bytes {
    #[inline(always)]
    fn row(&self, y: usize) -> &[State] {
        &self.states[y * self.stride..][..self.stride]
    }

    #[inline(always)]
    fn row_mut(&mut self, y: usize) -> &mut [State] {
        &mut self.states[y * self.stride..][..self.stride]
    }
}

impl Sheet for Bytes {
    fn reset(&mut self, area: Area) {
        self.stride = area.width as usize + STRETCH;
        self.states.clear();
        self.states.resize(self.stride * area.height as usize, 0);
    }

    fn paint(
        &mut self,
        leaf: &Node,
        TilePart { on_sheet: Window { columns, rows }, x, y }: TilePart,
    ) {
        for (own, y) in rows.zip(y..).filter(|&(_, y)| leaf.tile()[y] != 0) {
            self.row_mut(own)[columns.clone()]
                .copy_from_slice(&leaf.row_of_states(y)[x..][..columns.len()]);
        }
    }

    fn leaf(&self, TilePart { on_sheet: Window { columns, rows }, x, y }: TilePart) -> Node {
        let mut bytes = pattern::Bytes::default();
        for (row, own) in bytes[y..].iter_mut().zip(rows) {
            row[x..][..columns.len()].copy_from_slice(&self.row(own)[columns.clone()]);
        }
        Node::from_bytes(&bytes)
    }

    fn step(&self, rule: &Rule, to: &mut Self, window: Window, _: Simd) {
        match rule.family() {
            Family::Range(rule) => in_range(&rule, self, to, window),
            _ => cell_by_cell(rule, self, to, window),
        }
    }
}

fn cell_by_cell(rule: &Rule, from: &Bytes, to: &mut Bytes, Window { columns, rows }: Window) {
    let can_skip = !rule.has_b0();
    for y in rows {
        for first in columns.clone().step_by(STRETCH) {
            let near = [y - 1, y, y + 1]
                .map(|y| from.row(y)[first - 1..].as_chunks::<{ STRETCH + 2 }>().0[0]);
            let next = &mut to.row_mut(y)[first..][..STRETCH];
            if can_skip && near.map(u128::from_ne_bytes) == [0; 3] {
                next.fill(0);
                continue;
            }
            for (x, state) in next.iter_mut().enumerate() {
                *state = rule.next_state(|place| near[place / 3][x + place % 3]);
            }
        }
        // The last stretch may have run on into a wall.
        to.row_mut(y)[columns.end..][..STRETCH].fill(0);
    }
}

/// Adds up the cells above and to the left of every point. Four of those sums then give any rectangle,
/// and a neighbourhood is a few rectangles with weights.
fn in_range(rule: &RangeRule, from: &Bytes, to: &mut Bytes, Window { columns, rows }: Window) {
    let range = rule.range as usize;
    let stride = columns.len() + 2 * range + 1;
    let worths: [i32; 256] = std::array::from_fn(|state| rule.weights.of_state(state as State));
    let mut sums = vec![0i32; stride * (rows.len() + 2 * range + 1)];
    for (above, y) in (0..).step_by(stride).zip(rows.start - range..rows.end + range) {
        let (above, own) = sums[above..].split_at_mut(stride);
        let mut across = 0;
        for ((sum, above), &state) in
            own[1..].iter_mut().zip(&above[1..]).zip(&from.row(y)[columns.start - range..])
        {
            across += worths[usize::from(state)];
            *sum = above + across;
        }
    }

    let spans = [false, true].map(|alive| rule.totals(alive).collect::<Vec<_>>());
    let mut totals = vec![0i32; columns.len()];
    for (middle, y) in (range as i32..).zip(rows) {
        totals.fill(0);
        for it in &rule.weights.rectangles {
            let [upper, lower] = [it.top, it.bottom + 1].map(|down| {
                let from = |right: i32| {
                    &sums[(middle + down) as usize * stride + (range as i32 + right) as usize..]
                };
                from(it.right + 1)
                    .iter()
                    .zip(from(it.left))
                    .map(|(east, west)| east.wrapping_sub(*west))
            });
            for (total, (upper, lower)) in totals.iter_mut().zip(upper.zip(lower)) {
                *total = total.wrapping_add(lower.wrapping_sub(upper).wrapping_mul(it.weight));
            }
        }
        let cells = to.row_mut(y)[columns.clone()].iter_mut().zip(&from.row(y)[columns.clone()]);
        for ((next, &own), total) in cells.zip(&totals) {
            let lives = spans[usize::from(own != 0)].iter().any(|span| span.contains(total));
            *next = decayed(own, lives, rule.states);
        }
    }
}

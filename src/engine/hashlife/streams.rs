//! HashLife for long streams of gliders that pass each other, after Adam P. Goucher's StreamLife.
//!
//! If the streams are irregular, then wherever they pass they make squares that have never been seen. So the
//! cells are kept in two *layers*: what flies north, and all the rest. Where the layers are sure to pass, each
//! has its own future, which plain HashLife remembers. Elsewhere the usual recursion runs on both at once,
//! and merges them only in the smallest squares.

use std::array::from_fn;

use rustc_hash::FxHashSet;

use super::Root;
use super::arena::Full;
use super::evolve::{Abandoned, Attempt, nine_middles, square_at};
use super::motion::Motions;
use super::store::{Id, Span, Store, Writer};
use crate::model::pattern::{TILE_LEVEL, Tile};

/// A shorter leap is over before the layers have paid for being sorted.
pub const SHORTEST_LEAP: u64 = if cfg!(test) { 16 } else { 1 << 13 };

const LEAST_LEVEL: u32 = TILE_LEVEL + 1;

/// The two layers of a square. What flies north is in the second.
type Layers = [Id; 2];

fn in_layer(square: Id, flies_north: bool) -> Layers {
    if flies_north { [Id::EMPTY, square] } else { [square, Id::EMPTY] }
}

/// Whether layers would pay. They save much where streams pass close by, and take about three times as long
/// wherever anything else is going on. So this compares the two, in a sample of squares of a middling size.
pub fn has_passing_streams(store: &Store<Tile>, root: Root, motions: &Motions) -> bool {
    const LEVEL: u32 = LEAST_LEVEL + 3;
    /// Fewer squares are soon learnt in every combination, and more need not be looked at.
    const SAMPLE: usize = if cfg!(test) { 8 } else { 256 };
    let squares = distinct_parts(store, root.id, root.level.saturating_sub(LEVEL));
    if squares.len() < SAMPLE {
        return false;
    }
    let (mut passing, mut busy) = (0, 0);
    for &square in squares.iter().step_by(squares.len() / SAMPLE) {
        let (mut south, mut north) = (false, false);
        let parts = distinct_parts(store, square, LEVEL - LEAST_LEVEL).into_iter();
        let only_flies = parts.map(|part| motions.of_tiles(store, part)).all(|motion| {
            (south, north) = (south | motion.flies_south(), north | motion.flies_north());
            motion.flies()
        });
        passing += usize::from(only_flies && south && north);
        busy += usize::from(!only_flies);
    }
    passing > busy && 32 * passing > SAMPLE
}

/// The live squares so many `levels` down in `square`, each once. Where they are very many, it gives some from all over.
fn distinct_parts(store: &Store<Tile>, square: Id, levels: u32) -> Vec<Id> {
    const MOST_FOLLOWED: usize = 512;
    (0..levels).fold(vec![square], |above, _| {
        let above = above.iter().step_by(above.len().div_ceil(MOST_FOLLOWED).max(1));
        let mut seen = FxHashSet::from_iter([Id::EMPTY]);
        above.flat_map(|&it| store.quarters(it)).filter(|&it| seen.insert(it)).collect()
    })
}

/// One thread's attempt at a leap of a power of two, in layers.
pub struct InLayers<'a, 'b, F> {
    pub plain: &'a mut Attempt<'b, Tile, F>,
    pub motions: &'a mut Motions,
}

impl<F: Fn([&Tile; 4], u32) -> Tile> InLayers<'_, '_, F> {
    /// The middle of `square` at the end of the leap.
    pub fn leap(&mut self, square: Id, level: u32) -> Result<Id, Abandoned> {
        let [layers] = self.futures([in_layer(square, false)], level)?;
        Ok(merged(&mut self.plain.store, layers, level - 1)?)
    }

    fn futures<const N: usize>(
        &mut self,
        squares: [Layers; N],
        level: u32,
    ) -> Result<[Layers; N], Abandoned> {
        let generations = self.plain.generations.min(1 << (level - 2).min(63));
        let (pairs, span) = (self.plain.store.pairs(squares)?, Span::of(generations));
        let mut futures = [[Id::EMPTY; 2]; N];
        for ((future, pair), layers) in futures.iter_mut().zip(pairs).zip(squares) {
            *future = match self.plain.store.future(pair, span) {
                Some(known) => self.plain.store.unpaired(known),
                None => self
                    .work_out(pair, layers, level, generations)
                    .inspect_err(|_| self.plain.unfinished.extend(pairs))?,
            };
        }
        Ok(futures)
    }

    #[inline(never)]
    fn work_out(
        &mut self,
        pair: Id,
        layers: Layers,
        level: u32,
        generations: u64,
    ) -> Result<Layers, Abandoned> {
        let (store, motions) = (&mut self.plain.store, &mut *self.motions);
        let [first, second] = motions.of(store, layers, level)?;
        let is_alone = layers.contains(&Id::EMPTY);
        let future = if !is_alone && first.passes(second) {
            self.plain.futures(layers, level, generations)?
        } else if level == LEAST_LEVEL || (is_alone && first.flies() && second.flies()) {
            let whole = merged(store, layers, level)?;
            let flies_north = motions.of(store, [whole], level)?[0].flies_north();
            in_layer(self.plain.futures([whole], level, generations)?[0], flies_north)
        } else {
            self.plain.pay_for_a_square()?;
            self.divide(layers, level, generations).inspect_err(|_| self.plain.work_left += 1)?
        };
        let [known] = self.plain.store.pairs([future])?;
        self.plain.store.set_future(pair, Span::of(generations), known);
        Ok(future)
    }

    /// As in [`Attempt::divide`], each step being taken for both layers.
    fn divide(
        &mut self,
        layers: Layers,
        level: u32,
        generations: u64,
    ) -> Result<Layers, Abandoned> {
        let is_full = generations > 1 << (level - 3).min(63);
        let store = &mut self.plain.store;
        let mut nine = [[Id::EMPTY; 9]; 2];
        for (nine, layer) in nine.iter_mut().zip(layers).filter(|(_, layer)| *layer != Id::EMPTY) {
            let quarters = store.quarters(layer);
            let sixteen = store.sixteenths(quarters);
            let part = |index: usize| square_at(&sixteen, 4, index % 3, index / 3);
            *nine = match is_full {
                true => store.branches_of(from_fn(part))?,
                false => nine_middles(store, quarters, level)?,
            };
        }
        if is_full {
            nine = transposed(self.futures(transposed(nine), level - 1)?);
        }
        let mut four = [[Id::EMPTY; 4]; 2];
        for (four, middles) in four.iter_mut().zip(&nine) {
            *four = self
                .plain
                .store
                .branches_of(from_fn(|index| square_at(middles, 3, index % 2, index / 2)))?;
        }
        let quarters = self.futures(transposed(four), level - 1)?;
        Ok(self.plain.store.branches_of(transposed(quarters))?)
    }
}

#[inline(always)]
fn transposed<const N: usize, const M: usize>(ids: [[Id; N]; M]) -> [[Id; M]; N] {
    from_fn(|column| from_fn(|row| ids[row][column]))
}

/// Both layers as one square.
fn merged(store: &mut Writer<Tile>, [a, b]: Layers, level: u32) -> Result<Id, Full> {
    if a == Id::EMPTY || b == Id::EMPTY {
        return Ok(if a == Id::EMPTY { b } else { a });
    }
    if level == TILE_LEVEL {
        let tile = from_fn(|y| store.tile(a)[y] | store.tile(b)[y]);
        return store.leaf(&tile);
    }
    // Layers may be mostly copies of a few squares, so the answer is kept. It poses as the future of a pair that
    // is used for nothing else, as it has a stand-in for its first layer.
    let [pair] = store.stand_ins([a])?;
    let [pair] = store.pairs([[pair, b]])?;
    if let Some(known) = store.future(pair, Span::of(1)) {
        return Ok(known);
    }
    let mut quarters = [Id::EMPTY; 4];
    for (index, quarter) in quarters.iter_mut().enumerate() {
        *quarter = merged(store, [store.quarters(a)[index], store.quarters(b)[index]], level - 1)?;
    }
    let whole = store.branch(quarters)?;
    store.set_future(pair, Span::of(1), whole);
    Ok(whole)
}

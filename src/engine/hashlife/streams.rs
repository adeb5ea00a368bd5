//! HashLife for long streams of gliders that pass each other, after Adam P. Goucher's StreamLife.
//!
//! If the streams are irregular, then wherever they pass they make squares that have never been seen. So the
//! cells are kept in two *layers*: what flies north, and all the rest. Where the layers are sure to pass, each
//! has its own future, which plain HashLife remembers. Elsewhere the usual recursion runs on both at once,
//! and merges them only in the smallest squares.

use std::array::from_fn;

use arrayvec::ArrayVec;
use rustc_hash::FxHashSet;

use super::Root;
use super::arena::Full;
use super::evolve::{Abandoned, Attempt, Batch, LARGEST_BATCH, Plain, Question, Recursion};
use super::motion::Motions;
use super::store::{Id, Span, Store, Writer, pair_of};
use crate::model::pattern::{TILE_LEVEL, Tile};

/// A shorter leap is over before the layers have paid for being sorted.
pub const SHORTEST_LEAP: u64 = if cfg!(test) { 16 } else { 1 << 13 };

const LEAST_LEVEL: u32 = TILE_LEVEL + 1;

/// The nine parts of each pair in a batch.
const MOST_PAIRS: usize = 9 * LARGEST_BATCH / 2;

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

/// The recursion for a leap of a power of two. Its nodes are pairs of layers. Where it is given squares, they are
/// all the first layers and then all the second.
pub struct InLayers<'a>(pub &'a mut Motions);

impl InLayers<'_> {
    /// The middle of `square` at the end of the leap.
    pub fn leap(
        &mut self,
        attempt: &mut Attempt<Tile>,
        square: Id,
        level: u32,
    ) -> Result<Id, Abandoned> {
        let layers = attempt.leap(self, in_layer(square, false), level)?;
        Ok(merged(&mut attempt.store, layers, level - 1)?)
    }

    /// The layers whose plain futures will do for these, if there are any. It may move cells between them.
    fn as_plain(
        &mut self,
        store: &mut Writer<Tile>,
        layers: Layers,
        level: u32,
    ) -> Result<Option<Layers>, Full> {
        let [first, second] = self.0.of(store, layers, level)?;
        let is_alone = layers.contains(&Id::EMPTY);
        if !is_alone && first.passes(second) {
            Ok(Some(layers))
        } else if level == LEAST_LEVEL || (is_alone && first.flies() && second.flies()) {
            let whole = merged(store, layers, level)?;
            Ok(Some(in_layer(whole, self.0.of(store, [whole], level)?[0].flies_north())))
        } else {
            Ok(None)
        }
    }
}

impl Recursion<Tile> for InLayers<'_> {
    const LAYERS: usize = 2;

    fn find_futures(
        &mut self,
        attempt: &mut Attempt<Tile>,
        question: Question,
        futures: &mut [Id],
    ) -> Result<(), Abandoned> {
        let count = question.squares.len() / 2;
        let [pairs, known] = &mut [[Id::EMPTY; MOST_PAIRS]; 2];
        find_pairs(&mut attempt.store, question.squares, &mut pairs[..count])?;
        attempt.recall_or_work_out(
            self,
            Question { squares: &pairs[..count], ..question },
            known,
        )?;
        for (place, &pair) in known[..count].iter().enumerate() {
            [futures[place], futures[count + place]] = attempt.store.unpaired(pair);
        }
        Ok(())
    }

    fn work_out(
        &mut self,
        attempt: &mut Attempt<Tile>,
        batch: Question,
        futures: &mut [Id],
    ) -> Result<u64, Abandoned> {
        let (mut plain, mut divided) = (Batch::new(), Batch::new());
        for (place, &pair) in batch.squares.iter().enumerate() {
            let layers = attempt.store.unpaired(pair);
            match self.as_plain(&mut attempt.store, layers, batch.level)? {
                Some(layers) => plain.push((place, layers)),
                None => divided.push((place, layers)),
            }
        }
        for (some, are_plain) in
            [(&plain, true), (&divided, false)].into_iter().filter(|it| !it.0.is_empty())
        {
            let [squares, found, pairs] = &mut [[Id::EMPTY; LARGEST_BATCH]; 3];
            for (index, &(_, layers)) in some.iter().enumerate() {
                [squares[index], squares[some.len() + index]] = layers;
            }
            let (question, found) = (
                Question { squares: &squares[..2 * some.len()], ..batch },
                &mut found[..2 * some.len()],
            );
            match are_plain {
                true => Plain.find_futures(attempt, question, found)?,
                false => attempt.divide(self, question, found)?,
            }
            find_pairs(&mut attempt.store, found, pairs)?;
            some.iter().zip(pairs).for_each(|(&(place, _), pair)| futures[place] = *pair);
        }
        Ok(divided.len() as u64)
    }
}

/// The pairs of all the first `layers` with all the second.
#[inline(never)]
fn find_pairs(store: &mut Writer<Tile>, layers: &[Id], pairs: &mut [Id]) -> Result<(), Full> {
    let ((firsts, seconds), mut all) =
        (layers.split_at(layers.len() / 2), ArrayVec::<_, MOST_PAIRS>::new());
    firsts.iter().zip(seconds).for_each(|(&first, &second)| all.push(pair_of([first, second])));
    store.find_branches(&all, pairs)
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
    let pair = store.branch(pair_of([pair, b]))?;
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

//! The leaves for Life itself. Its circuit is so quick that a leaf is a whole tile of a pattern.

use std::sync::Mutex;

use super::arena::Full;
use super::evolve::Attempt;
use super::four_tiles::{Evolve, MARGIN};
use super::store::{Id, Store, Writer};
use super::streams::InLayers;
use super::{HashLife, Leaf, Root};
use crate::base::control::Control;
use crate::base::lock::locked;
use crate::engine::Halt;
use crate::engine::circuit::Rules;
use crate::model::pattern::{Node, TILE_LEVEL, TILE_SIDE, Tile};
use crate::model::rule::Rule;

impl Leaf for Tile {
    const LEVEL: u32 = TILE_LEVEL;
    const WORK_PER_UNIT: u64 = 2;
    const PRICE_OF_UNIT: u64 = 6;

    fn work_to_step(_: [&Tile; 4]) -> u64 {
        3
    }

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
        assert!(rules.iter().all(|rule| rule.acts_like(&Rule::LIFE)));
        let simd = engine.resources.simd;
        let evolver =
            || move |quarters: [&Tile; 4], generations| simd.run(Evolve { quarters, generations });
        let Some(motions) = engine.motions_for(generations).map(Mutex::new) else {
            return engine.leap_by(rules, &evolver, generations, control);
        };
        let leap = |attempt: &mut Attempt<Tile>, root: Root| {
            InLayers(&mut locked(&motions)).leap(attempt, root.id, root.level)
        };
        engine.leap_with(rules, &evolver, &leap, 1, generations, control)
    }
}

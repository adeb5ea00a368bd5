//! The leaves for rules of many states. Each cell has to be looked up by itself, which is slow
//! beside a circuit, so it pays to remember the futures of far smaller squares.

use super::arena::Full;
use super::store::{Id, Store, Writer};
use super::two_halves::in_two_halves;
use super::{HashLife, Leaf};
use crate::base::control::Control;
use crate::engine::Halt;
use crate::engine::circuit::Rules;
use crate::engine::quads::{Patch, QuadRule, SIDE, cells_of, middle_of, patch_of};
use crate::model::pattern::{Bytes, Node, TILE_LEVEL};

impl Leaf for Patch {
    const LEVEL: u32 = SIDE.ilog2();
    const WORK_PER_UNIT: u64 = 1;
    const PRICE_OF_UNIT: u64 = 2;

    fn work_to_step(_: [&Patch; 4]) -> u64 {
        1
    }

    fn centre([nw, ne, sw, se]: [&Patch; 4]) -> Patch {
        [nw[3], ne[2], sw[1], se[0]]
    }

    fn import(store: &mut Writer<Patch>, leaf: &Node) -> Result<Id, Full> {
        let bytes = leaf.to_bytes();
        let patch_at = |[x, y]: [usize; 2]| patch_of(|at| bytes[y + at / SIDE][x + at % SIDE]);
        store.import_parts(leaf.tile(), TILE_LEVEL, [0; 2], &patch_at)
    }

    fn export(store: &Store<Patch>, id: Id) -> Node {
        let mut bytes = Bytes::default();
        store.export_parts(id, TILE_LEVEL, [0; 2], &mut |[x, y], patch| {
            for (row, cells) in bytes[y..].iter_mut().zip(cells_of(patch).chunks_exact(SIDE)) {
                row[x..][..SIDE].copy_from_slice(cells);
            }
        });
        Node::from_bytes(&bytes)
    }

    fn leap(
        engine: &mut HashLife<Patch>,
        rules: Rules,
        generations: u64,
        control: &Control,
    ) -> Result<(), Halt> {
        let for_a_thread = || {
            let [even, odd] = rules.map(QuadRule::of);
            move |quarters: [&Patch; 4], generations| {
                in_two_halves(
                    quarters,
                    #[inline(always)]
                    |patch| even.next(patch),
                    #[inline(always)]
                    |patch| if generations == 1 { middle_of(patch) } else { odd.next(patch) },
                )
            }
        };
        engine.leap_by(rules, &for_a_thread, generations, control)
    }
}

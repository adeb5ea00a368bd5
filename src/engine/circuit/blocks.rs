//! The circuit for rules that depend on how the neighbours lie.

use std::sync::Arc;

use super::compiled::CompiledDiagram;
use super::decisions::DecisionDiagram;
use super::lookup::Lookup;
use super::{BATCH, Batch, Circuit, Row, STACKED};
use crate::base::recent::Recent;
use crate::engine::simd::Vector;
use crate::model::rule::Rule;

/// Any rule at all, in whichever form is faster for it.
#[derive(Clone)]
pub enum AnyBlocks {
    Diagram(Arc<CompiledDiagram>),
    Lookup(Lookup),
}

impl AnyBlocks {
    /// Finding a diagram takes longer than most steps, so the last few circuits are kept.
    pub fn of(rule: Rule) -> Self {
        thread_local!(static RECENT: Recent<Rule, AnyBlocks> = const { Recent::new() });
        let make = |rule| match DecisionDiagram::find(rule) {
            Some(diagram) => Self::Diagram(CompiledDiagram::new(&diagram).into()),
            None => Self::Lookup(Lookup::of(rule)),
        };
        RECENT.with(|recent| recent.get_or_make(rule, make))
    }
}

impl Circuit for AnyBlocks {
    /// Interpreting the rule's steps takes longer than the gates themselves, unless it is done once for
    /// several rows.
    const LIKES_BATCHES: bool = true;

    /// One row takes as long as a whole batch, so `next_each` is better wherever it can be used.
    #[inline(always)]
    fn next<V: Vector>(&self, rows: [Row<V>; 3]) -> V {
        let mut batch = Batch::<V, STACKED>::new();
        for (y, row) in rows.into_iter().enumerate() {
            batch.set(y, row);
        }
        self.next_each(&mut batch)[0]
    }

    #[inline(always)]
    fn next_each<V: Vector, const ROWS: usize>(&self, batch: &mut Batch<V, ROWS>) -> [V; BATCH] {
        match self {
            Self::Diagram(diagram) => V::apart(
                #[inline(always)]
                || diagram.next(batch),
            ),
            Self::Lookup(lookup) => V::apart(
                #[inline(always)]
                || lookup.next_each(batch),
            ),
        }
    }
}

#[cfg(test)]
#[test]
fn both_forms_give_the_outcome_of_every_block() {
    use crate::engine::simd::{Kernel, Simd};
    use crate::model::rule::Block;
    use crate::testing::{Dice, seeds};

    struct Check<'a>(&'a AnyBlocks, Rule);
    impl Kernel for Check<'_> {
        type Output = ();

        fn run<V: Vector>(self) {
            let Check(circuit, rule) = self;
            for block in Block::all() {
                let cell = |bit: u16| V::splat((block.0 >> bit & 1).into());
                let rows = [6, 3, 0].map(|low| Row::new(cell(low + 2), cell(low + 1), cell(low)));
                let next = circuit.next(rows);
                assert_eq!(next.any_lane() & 1 == 1, rule.outcome(block), "{rule}, {block:?}");
            }
        }
    }

    let named =
        ["B/S", "B012345678/S012345678", "B/S012345678", "B012345678/S", "B2/S34H", "B13/S012V"];
    let mut rules = named.map(|rule| rule.parse::<Rule>().unwrap()).to_vec();
    for seed in seeds(40) {
        // Each change takes it further from Life, and at last past the largest diagram.
        let (mut dice, mut rule) = (Dice::new(seed), Rule::LIFE);
        for _ in 0..dice.below(50) {
            let block = Block(dice.below(512) as u16);
            let letter = crate::model::rule::letter_of(block);
            rule = rule.with(block.is_alive(), rule.count(block), letter, !rule.outcome(block));
        }
        rules.push(rule);
    }
    for rule in rules {
        for circuit in [AnyBlocks::of(rule), AnyBlocks::Lookup(Lookup::of(rule))] {
            Simd::available().for_each(|simd| simd.run(Check(&circuit, rule)));
        }
    }
}

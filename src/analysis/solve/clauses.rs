//! A rule as few short clauses.
//!
//! A *cube* says of each of a block's nine cells that it is alive, is dead or may be either. If all
//! the blocks in a cube have one outcome, that is a clause. The widest cubes are picked greedily
//! until every block is in one. Life then takes 190 clauses, and not 512.

use std::sync::Arc;

use crate::base::recent::Recent;
use crate::model::rule::{Block, Rule};

#[derive(Clone, Copy)]
pub struct Cube {
    /// The bits of a block that matter, and what they must be.
    pub cared: u16,
    pub bits: u16,
}

/// The cubes that give death, and those that give life.
pub type Cover = [Vec<Cube>; 2];

/// For a dead cell and a live one, the outcome for each count of neighbours, if only the count matters.
pub fn outcomes_by_count(rule: &Rule) -> Option<[[bool; 9]; 2]> {
    let mut outcomes = [[None; 9]; 2];
    let agrees = (0..Block::COUNT).all(|bits| {
        let (centre, outcome) = (bits & Block::CENTRE.0, rule.outcome(Block(bits)));
        *outcomes[usize::from(centre != 0)][(bits ^ centre).count_ones() as usize]
            .get_or_insert(outcome)
            == outcome
    });
    agrees.then(|| outcomes.map(|row| row.map(|it| it == Some(true))))
}

/// The last few are kept, as a large puzzle asks again for each of its windows.
pub fn cover_of(rule: &Rule) -> Arc<Cover> {
    thread_local!(static RECENT: Recent<Rule, Arc<Cover>> = const { Recent::new() });
    let make = |rule| Arc::new([false, true].map(|outcome| cubes_giving(&rule, outcome)));
    RECENT.with(|recent| recent.get_or_make(*rule, make))
}

fn cubes_giving(rule: &Rule, outcome: bool) -> Vec<Cube> {
    let all = Block::FULL.0;
    let blocks_in =
        |Cube { cared, bits }| subsets(all & !cared).map(move |free| Block(bits | free));
    let is_sure = |cube| blocks_in(cube).all(|block| rule.outcome(block) == outcome);
    let is_widest = |&Cube { cared, bits }: &Cube| {
        (0..9)
            .map(|bit| 1 << bit)
            .all(|bit| cared & bit == 0 || !is_sure(Cube { cared: cared ^ bit, bits: bits & !bit }))
    };
    let cubes = subsets(all).flat_map(|cared| subsets(cared).map(move |bits| Cube { cared, bits }));
    let widest: Vec<_> = cubes.filter(|&cube| is_sure(cube)).filter(is_widest).collect();
    let (mut is_covered, mut chosen) = ([false; Block::COUNT as usize], Vec::new());
    loop {
        let gain = |&cube: &Cube| {
            blocks_in(cube).filter(|block| !is_covered[usize::from(block.0)]).count()
        };
        let Some(best) = widest.iter().copied().max_by_key(gain).filter(|best| gain(best) > 0)
        else {
            return chosen;
        };
        blocks_in(best).for_each(|block| is_covered[usize::from(block.0)] = true);
        chosen.push(best);
    }
}

fn subsets(set: u16) -> impl Iterator<Item = u16> {
    std::iter::successors(Some(set), move |&subset| subset.checked_sub(1).map(|less| less & set))
}

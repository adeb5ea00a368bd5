//! Where Golly takes a file to mean something other than we do.

use crate::model::rule::{Family, Rule};
use crate::model::topology::Topology;

/// Whether Golly would take a file's live cells for dead ones. Under B0 it stores the cells that differ
/// from the background. So do we on an endless board, but our files of finite boards hold the true cells.
pub fn inverts(rule: Rule, topology: Topology, generation: u64) -> bool {
    topology.size().is_some() && rule.without_marks().has_live_background(generation)
}

/// A way in which Golly would not read back what we write.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Mismatch {
    #[error("Golly would read this B0 pattern inverted")]
    Inverted,
    #[error("Golly cannot open a B0 pattern as macrocell")]
    B0Macrocell,
    #[error("Golly would misplace cells beyond 2^31, except in macrocell")]
    TooFar,
    #[error("Golly cannot open Larger than Life as macrocell")]
    RangeMacrocell,
    #[error("Golly runs Larger than Life only on the plane, a plain torus or a bounded board")]
    RangeBoard,
    #[error(
        "Golly would misread this rule: with M in it, it takes just one span of counts for each of S and B"
    )]
    RangeList,
    #[error("Golly does not read letters in a hexagonal rule, though LifeViewer does")]
    HexagonalLetters,
}

/// What Golly would make of the rule and its board, if not what we do.
pub fn rule_mismatch(rule: Rule, topology: Topology) -> Option<Mismatch> {
    match rule.family() {
        Family::Range(_) if !topology.is_plain_board() && topology != Topology::Plane => {
            Some(Mismatch::RangeBoard)
        }
        Family::Range(rule) if rule.is_misread_by_golly() => Some(Mismatch::RangeList),
        _ => rule.has_hexagonal_letters().then_some(Mismatch::HexagonalLetters),
    }
}

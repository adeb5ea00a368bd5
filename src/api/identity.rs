//! What a pattern is, as other programs see it.

use crate::analysis::identify::{self, Kind as Found};
use crate::analysis::objects::cycle::Cycle;

/// The answer of [`World::identify`](super::World::identify). Nothing in it is a guess.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// What sort of pattern it is.
    pub kind: Kind,
    /// The generations after which it repeats. For what settles this is the period of what it
    /// becomes, and for what grows, that of its engine.
    pub period: Option<u64>,
    /// How far it moves in one period: to the right, and down.
    pub displacement: Option<(i128, i128)>,
    /// The generation at which it dies or settles.
    pub generation: Option<u64>,
    /// Its common name, if it has one that we know.
    pub name: Option<String>,
    /// The code by which Catagolue knows it, such as `xq4_153`.
    pub apgcode: Option<String>,
}

/// The sorts of pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back in another place.
    Spaceship,
    /// It comes back, and has sent out spaceships meanwhile.
    Gun,
    /// No cell is left in the end.
    Dies,
    /// It turns into objects that repeat and never meet.
    Settles,
    /// Its population grows without end.
    Grows,
    /// A few seconds of work were not enough to prove any of those.
    Unknown,
}

impl Identity {
    pub(super) fn of(found: identify::Identity) -> Self {
        let kind = match found.kind {
            Found::Repeats(cycle) if cycle.moves() => Kind::Spaceship,
            Found::Repeats(Cycle::STILL) => Kind::StillLife,
            Found::Repeats(_) => Kind::Oscillator,
            Found::Gun { .. } => Kind::Gun,
            Found::Dies { .. } => Kind::Dies,
            Found::Settles { .. } => Kind::Settles,
            Found::Grows => Kind::Grows,
            Found::Unknown(_) => Kind::Unknown,
        };
        Self {
            kind,
            period: found.cycle().map(|cycle| cycle.period),
            displacement: found.cycle().map(|cycle| (cycle.shift.x, cycle.shift.y)),
            generation: found.kind.generation(),
            name: found.name,
            apgcode: found.apgcode,
        }
    }
}

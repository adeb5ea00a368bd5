//! Picks the objects out of some cells.

use rustc_hash::FxHashSet;

use super::lift::unwrapped;
use super::orbit::Object;
use super::physics::Physics;
use super::separate::{Group, separate};
use super::shape::{sorted, step};
use crate::analysis::Analyst;
use crate::analysis::limits::price_of_list;
use crate::base::geom::Cell;
use crate::engine::Halt;
use crate::model::topology::Topology;

/// Enough for still lifes, blinkers and the common spaceships.
pub const COMMON_PERIOD: u64 = 4;

pub struct Found {
    pub objects: Vec<Object>,
    /// The groups of cells that do not repeat.
    pub others: Vec<Vec<Cell>>,
}

/// Splits `cells` into objects and the rest. A group of cells counts as an object if nothing else affects it
/// for `horizon` generations, and it repeats within them.
pub fn find_objects(
    analyst: &mut Analyst,
    cells: &[Cell],
    physics: &Physics,
    horizon: u64,
) -> Result<Found, Halt> {
    let (mut objects, mut others) = (Vec::new(), Vec::new());
    for group in separate(cells, physics, horizon, &analyst.control, &mut analyst.budget)? {
        match as_object(analyst, &group.first, physics, horizon) {
            Some(object) => objects.push(object),
            None => others.push(group),
        }
    }
    if others.iter().any(|group| group.last.is_empty()) {
        objects.extend(reunite_sparks(analyst, &mut others, physics, horizon));
    }
    // This fails if the budget ran out, as a group that was not traced to the end may yet be an object.
    analyst.budget.check()?;
    Ok(Found { objects, others: others.into_iter().map(|group| group.first).collect() })
}

/// Finds the objects that were parted from their *sparks*, cells that die without touching anything. A spark
/// is a group of its own, so the rest of its object seems not to repeat. But later sparks descend from that
/// rest, so the object is recognised in the group's last generation, and traced back.
fn reunite_sparks(
    analyst: &mut Analyst,
    groups: &mut Vec<Group>,
    physics: &Physics,
    horizon: u64,
) -> Vec<Object> {
    let mut unclaimed: FxHashSet<Cell> =
        groups.iter().flat_map(|group| group.first.clone()).collect();
    let mut reunite = |group: &Group| {
        let earlier = as_object(analyst, &group.last, &physics.after(horizon), horizon)?;
        let whole =
            earlier.cells_after(-i128::from(horizon)).map(|cell| physics.topology.locate(cell));
        let whole: FxHashSet<Cell> = whole.collect::<Option<_>>()?;
        if !whole.is_subset(&unclaimed) || !group.first.iter().all(|cell| whole.contains(cell)) {
            return None;
        }
        let object = as_object(analyst, &Vec::from_iter(whole.iter().copied()), physics, horizon)?;
        for cell in &whole {
            unclaimed.remove(cell);
        }
        Some(object)
    };
    let objects = groups.iter().filter_map(&mut reunite).collect();
    groups.retain_mut(|group| {
        group.first.retain(|cell| unclaimed.contains(cell));
        !group.first.is_empty()
    });
    objects
}

fn as_object(
    analyst: &mut Analyst,
    cells: &[Cell],
    physics: &Physics,
    longest: u64,
) -> Option<Object> {
    let cells = unwrapped(cells, physics.topology);
    let object = analyst.catalogue.object(&cells, physics, longest, &mut analyst.budget)?;
    // It must have room to go through its phases without meeting an edge, or itself.
    let (area, board) = (object.envelope(), physics.topology.area());
    let has_room = match physics.topology {
        Topology::Plane | Topology::Bounded(_) => board.encloses(area),
        Topology::Torus(_) => area.width + 2 <= board.width && area.height + 2 <= board.height,
        _ => behaves_as_on_the_plane(analyst, &object, physics, longest),
    };
    has_room.then_some(object)
}

/// Runs an object on the board, to check that it does what it would on the plane. On the stranger boards,
/// room is not enough: it may meet its own image at a corner, or cross a twisted seam under a rule that tells
/// left from right.
fn behaves_as_on_the_plane(
    analyst: &mut Analyst,
    object: &Object,
    physics: &Physics,
    longest: u64,
) -> bool {
    let on_board = |generation: u64| {
        let cells = object.cells_after(generation.into()).map(|it| physics.topology.locate(it));
        let cells = sorted(cells.collect::<Option<Vec<_>>>()?);
        cells.windows(2).all(|pair| pair[0] != pair[1]).then_some(cells)
    };
    let cycle = object.orbit.cycle;
    (0..if cycle.moves() { longest } else { cycle.period }).all(|generation| {
        on_board(generation).is_some_and(|cells| {
            let next = sorted(step(&cells, &physics.after(generation)));
            analyst.budget.spend(price_of_list(cells.len())).is_ok()
                && Some(next) == on_board(generation + 1)
        })
    })
}

//! Keeping up with a pattern that moves or grows.

use crate::analysis::bounds_across_seams;
use crate::base::geom::{Area, Cell, Coord};
use crate::model::world::World;

/// A frame round the live cells, which moves no more than it must. A spaceship's bounds jump back
/// and forth from phase to phase, but such a frame only ever goes forward with it.
#[derive(Clone, Copy, Default)]
pub struct Follower {
    frame: Option<Area>,
    generation: Option<u64>,
}

impl Follower {
    /// The frame, if the world is at a new generation. It may reach over a seam.
    pub fn track(&mut self, world: &World) -> Option<Area> {
        if self.generation.replace(world.generation) == Some(world.generation) {
            return None;
        }
        let bounds = bounds_across_seams(world, self.frame.map(Area::centre))?;
        // If the pattern has become much smaller than the old frame, the frame starts afresh.
        let old = self
            .frame
            .filter(|old| old.width + old.height <= 2 * (bounds.width + bounds.height) + 16);
        let old = old.unwrap_or(bounds);
        let (width, height) = (old.width.max(bounds.width), old.height.max(bounds.height));
        let pushed = |first: Coord, length: Coord, least: Coord, end: Coord| {
            first.clamp(end - length, least)
        };
        let corner = Cell::new(
            pushed(old.x, width, bounds.x, bounds.right()),
            pushed(old.y, height, bounds.y, bounds.bottom()),
        );
        Some(*self.frame.insert(Area::new(corner, width, height)))
    }
}

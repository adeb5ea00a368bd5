//! Steps the plane in *bricks* of 8x8 cells, for rules that do not go by counts.
//!
//! Stepping a cell then costs far more than finding it, so it pays to step as few as possible. A brick is one word. The
//! bricks of one layer lie over the joints of the other's, as in a wall: layer 1 is four cells further right and down.
//! So a brick's next cells depend on just four bricks, its *corners*, and it is in turn a corner of those four.
//!
//! Deciding afresh in every generation which bricks are awake would take longer than stepping them. So a brick that is
//! woken stays on the [`Roster`] until its corners have been quiet for some generations.

mod roster;
mod step;
mod tile;

use super::layers::{Advance, Layered, own_and_other};
use super::map::{Place, TileMap};
use super::square::SIDE;
use crate::base::bits::ones;
use crate::engine::Extent;
use crate::engine::circuit::{Lookup, Rules};
use crate::engine::simd::{Simd, Vector};
use crate::model::pattern::Pattern;
use crate::model::topology::Topology;
use roster::{Roster, Slot};
use step::corners_that_see;
use tile::BrickTile;

/// The side of a brick, how many lie across a tile, and how many a tile has in each layer.
const BRICK: usize = 8;
const ACROSS: usize = SIDE / BRICK;
const PER_TILE: usize = ACROSS * ACROSS;

/// Bricks are numbered tile by tile, and within a tile in reading order.
type Brick = u32;

/// Quiet bricks are put to sleep once in so many generations. It is odd, so that the layers take turns.
const BETWEEN_RESTS: u64 = 9;

#[derive(Default)]
struct Layer {
    /// Each brick's cells, with a byte for each row.
    cells: Vec<u64>,
    /// Where each brick is on the roster, or 0 if it is asleep.
    slots: Vec<Slot>,
    roster: Roster,
}

pub struct Bricks {
    map: TileMap,
    simd: Simd,
    layers: [Layer; 2],
    /// The generations since the cells were loaded, into layer 0.
    age: u64,
    /// At this many tiles, the dead ones are cleared away.
    sweep_at: usize,
    /// Room for the slots that a step or a rest picks out.
    picked: Vec<Slot>,
    /// How many tiles' worth of bricks the last generation stepped, and how many all the generations did.
    pub last_work: u64,
    pub work: u64,
}

/// How many tiles of bricks fit in so many `bytes`, even if they are all awake.
pub fn most_tiles_in(bytes: usize) -> usize {
    /// What a brick takes, with its slot and its share of the lists that grow by doubling.
    const BYTES_PER_BRICK: usize = 100;
    (bytes / (2 * PER_TILE * BYTES_PER_BRICK)).min(Brick::MAX as usize / PER_TILE / 16)
}

/// The corners of a brick in `layer`, in reading order. Each is one of the nine tiles round the brick's own, and a place in that.
#[inline(always)]
fn corners_of(brick: usize, layer: usize) -> [(usize, usize); 4] {
    let first = |along: usize| ACROSS - 1 + layer + along % ACROSS;
    let (x, y) = (first(brick), first(brick / ACROSS));
    let at = |x: usize, y: usize| (y / ACROSS * 3 + x / ACROSS, y % ACROSS * ACROSS + x % ACROSS);
    [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)]
}

impl Bricks {
    pub fn new(cells: &Pattern, simd: Simd) -> Self {
        let mut words = vec![0; PER_TILE];
        let map = TileMap::of(cells, Topology::Plane, |square| {
            words.extend(BrickTile::of(&square).0.as_flattened())
        });
        let mut bricks = Self::on(map, words, simd);
        for brick in 0..bricks.layers[0].cells.len() {
            // The cells are new, so their corners wake. They do not follow from layer 1, which is dead, so they wake too.
            let cells = bricks.layers[0].cells[brick];
            if cells != 0 {
                let slot = bricks.wake(0, brick);
                bricks.wake_corners(0, slot, cells);
            }
        }
        Self { last_work: bricks.len() as u64, sweep_at: bricks.next_sweep(), ..bricks }
    }

    /// With these `cells` in layer 0 of the `map`'s tiles, all asleep.
    fn on(map: TileMap, cells: Vec<u64>, simd: Simd) -> Self {
        let layers = [Layer { cells, ..Layer::default() }, Layer::default()];
        let mut bricks = Self {
            map,
            simd,
            layers,
            age: 0,
            sweep_at: 0,
            picked: Vec::new(),
            last_work: 0,
            work: 0,
        };
        bricks.make_room();
        bricks
    }

    fn make_room(&mut self) {
        for layer in &mut self.layers {
            layer.cells.resize(self.map.len() * PER_TILE, 0);
            layer.slots.resize(self.map.len() * PER_TILE, 0);
        }
    }

    /// How many tiles there are.
    pub fn len(&self) -> usize {
        self.map.len()
    }

    /// Whether it is too soon to tell how much will sleep.
    pub fn is_waking(&self) -> bool {
        self.age <= 3
    }

    /// Whether so many bricks are awake that stepping whole halves of tiles would be quicker.
    pub fn is_crowded(&self) -> bool {
        !self.is_waking() && self.last_work > self.len() as u64 / 2
    }

    fn present(&self) -> usize {
        (self.age % 2) as usize
    }

    #[cold]
    fn tile_at(&mut self, place: Place) -> usize {
        let tile = self.map.tile_at(place);
        self.make_room();
        tile
    }

    /// The corners of a `brick`, whose tiles are made if need be.
    #[inline(always)]
    fn make_corners(&mut self, layer: usize, brick: usize) -> [Brick; 4] {
        let (own, mut corners) = (brick / PER_TILE, [0; 4]);
        for (corner, (side, place)) in corners.iter_mut().zip(corners_of(brick, layer)) {
            let tile = match self.map.links[own].around[side] {
                0 => self.tile_at(self.map.beside(own, side)),
                tile => tile as usize,
            };
            *corner = (tile * PER_TILE + place) as Brick;
        }
        corners
    }

    /// For a `brick` that is asleep.
    #[inline(always)]
    fn wake(&mut self, layer: usize, brick: usize) -> Slot {
        let corners = self.make_corners(layer, brick);
        let (own, other) = own_and_other(&mut self.layers, layer);
        let mut asleep = 0;
        for (index, corner) in corners.into_iter().enumerate() {
            let slot = other.slots[corner as usize];
            asleep |= u8::from(slot == 0) << index;
            other.roster.watch_for(slot, 3 - index, false);
        }
        own.slots[brick] = own.roster.add(brick as Brick, own.cells[brick], corners, asleep);
        own.slots[brick]
    }

    /// Wakes the corners that can see the cells that have `changed` in a `slot`.
    #[inline(always)]
    fn wake_corners(&mut self, layer: usize, slot: Slot, changed: u64) {
        let entry = self.layers[layer].roster.entry(slot);
        for index in ones((corners_that_see(changed) & entry.asleep).into()) {
            self.wake(layer ^ 1, entry.corners[index % 4] as usize);
        }
    }

    /// As [`Tiles::advance`](super::Tiles::advance). The rules must not have B0.
    pub fn advance(
        &mut self,
        rules: Rules,
        generations: u64,
        goes_on: &dyn Fn(&Self) -> bool,
    ) -> u64 {
        let simd = self.simd;
        simd.run(Advance { cells: self, circuits: &rules.map(Lookup::of), generations, goes_on })
    }

    /// Puts to sleep the bricks of `layer` that have seen no change since its last rest. It must be the next to be stepped.
    #[inline(never)]
    fn rest(&mut self, layer: usize) {
        let (own, other) = own_and_other(&mut self.layers, layer);
        own.roster.pick_quiet(
            |corner| other.roster.changes_in(other.slots[corner as usize]),
            &mut self.picked,
        );
        other.roster.forget_changes();
        // The roster's last entry fills each gap, so going backwards moves none that is picked.
        for &slot in self.picked.iter().rev() {
            let (entry, moved) = own.roster.remove(slot);
            own.slots[moved as usize] = slot;
            own.slots[entry.brick as usize] = 0;
            for (index, corner) in entry.corners.into_iter().enumerate() {
                other.roster.watch_for(other.slots[corner as usize], 3 - index, true);
            }
            mark_unshown(&mut self.map, layer, entry.corners);
        }
    }

    fn next_sweep(&self) -> usize {
        self.len() * 3 / 2 + 256
    }

    /// Keeps only the tiles that have a corner of a brick which is alive or awake.
    #[cold]
    fn sweep(&mut self) {
        let mut swept = Self::on(self.map.emptied(), Vec::new(), self.simd);
        for (layer, old) in self.layers.iter().enumerate() {
            let tiles = old.cells.chunks(PER_TILE).zip(old.slots.chunks(PER_TILE));
            for (&place, (cells, slots)) in self.map.places.iter().zip(tiles) {
                let mut tile = None;
                for index in (0..PER_TILE).filter(|&it| cells[it] | u64::from(slots[it]) != 0) {
                    let brick =
                        *tile.get_or_insert_with(|| swept.tile_at(place)) * PER_TILE + index;
                    swept.layers[layer].cells[brick] = cells[index];
                    if slots[index] != 0 {
                        swept.wake(layer, brick);
                    } else {
                        swept.make_corners(layer, brick);
                    }
                }
            }
        }
        let Self { age, last_work, work, .. } = *self;
        *self = Self { age, last_work, work, sweep_at: swept.next_sweep(), ..swept };
    }

    pub fn extent(&self) -> Extent {
        let (layer, cells) = (self.present(), &self.layers[self.present()].cells);
        self.map.extent(
            self.simd,
            #[inline(always)]
            |around| BrickTile::in_layer(layer, cells, around).extent(),
        )
    }

    pub fn pattern(&mut self) -> Pattern {
        let layer = self.present();
        let Layer { cells, roster, .. } = &self.layers[layer];
        roster.entries().for_each(|entry| mark_unshown(&mut self.map, layer, entry.corners));
        self.map.pattern(
            layer,
            self.simd,
            #[inline(always)]
            |around| BrickTile::in_layer(layer, cells, around).square(),
        )
    }
}

/// A brick's cells all lie in the tiles of its `corners`.
fn mark_unshown(map: &mut TileMap, layer: usize, corners: [Brick; 4]) {
    for corner in corners {
        map.links[corner as usize / PER_TILE].is_unshown[layer] = true;
    }
}

impl Layered<Lookup> for Bricks {
    #[inline(always)]
    fn step<V: Vector>(&mut self, lookup: &Lookup) {
        self.age += 1;
        let layer = self.present();
        let (own, other) = own_and_other(&mut self.layers, layer);
        own.roster.step::<V>(lookup, &other.cells, &mut own.cells, &mut self.picked);
        self.last_work = own.roster.len().div_ceil(PER_TILE) as u64;
        self.work += self.last_work;
        for index in 0..self.picked.len() {
            let slot = self.picked[index];
            self.wake_corners(layer, slot, self.layers[layer].roster.changes_in(slot));
        }
        match self.age {
            // What the first generation was written over was no generation, so its changes mean nothing.
            1 => self.layers[layer].roster.forget_changes(),
            // Most of what was loaded may be still, so each layer has its first rest as soon as it can.
            age if age <= 3 || age.is_multiple_of(BETWEEN_RESTS) => self.rest(layer ^ 1),
            _ => {}
        }
        if self.len() >= self.sweep_at {
            self.sweep();
        }
    }

    #[inline(always)]
    fn is_asleep(&self) -> bool {
        self.layers.iter().all(|layer| layer.roster.len() == 0)
    }

    fn sleep_for(&mut self, generations: u64) {
        self.age += generations;
    }
}

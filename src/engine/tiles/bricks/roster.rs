//! The bricks of one layer that are awake. They lie side by side, so that a vector steps one in each lane.

use super::Brick;
use super::step::{SEEN_BY, next_of, seen_by_any};
use crate::base::bits::ones;
use crate::engine::circuit::Lookup;
use crate::engine::simd::{MAX_LANES, Vector};

/// A place on the roster. Slot 0 stands for every brick that is asleep. Like the slots past the end, it has a brick of
/// tile 0, which never changes.
pub type Slot = u32;

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub brick: Brick,
    pub corners: [Brick; 4],
    /// A bit for each of those that is asleep.
    pub asleep: u8,
}

/// As many slots as the widest vector has lanes.
#[derive(Clone, Default)]
#[repr(C, align(64))]
struct Group {
    /// A copy of each brick's cells.
    cells: [u64; MAX_LANES],
    /// The cells that have changed since the changes were last forgotten.
    changes: [u64; MAX_LANES],
    /// The cells that a sleeping corner can see.
    watched: [u64; MAX_LANES],
    entries: [Entry; MAX_LANES],
}

pub struct Roster {
    groups: Vec<Group>,
    last: Slot,
}

impl Default for Roster {
    fn default() -> Self {
        Self { groups: vec![Group::default()], last: 0 }
    }
}

impl Roster {
    pub fn len(&self) -> usize {
        self.last as usize
    }

    #[inline(always)]
    fn at(&mut self, slot: Slot) -> (&mut Group, usize) {
        (&mut self.groups[slot as usize / MAX_LANES], slot as usize % MAX_LANES)
    }

    #[inline(always)]
    pub fn entry(&self, slot: Slot) -> Entry {
        self.groups[slot as usize / MAX_LANES].entries[slot as usize % MAX_LANES]
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        (1..self.last + 1).map(|slot| self.entry(slot))
    }

    #[inline(always)]
    pub fn changes_in(&self, slot: Slot) -> u64 {
        self.groups[slot as usize / MAX_LANES].changes[slot as usize % MAX_LANES]
    }

    pub fn forget_changes(&mut self) {
        self.groups.iter_mut().for_each(|group| group.changes = [0; MAX_LANES]);
    }

    #[inline(always)]
    pub fn add(&mut self, brick: Brick, cells: u64, corners: [Brick; 4], asleep: u8) -> Slot {
        self.last += 1;
        if self.len() == self.groups.len() * MAX_LANES {
            self.groups.push(Group::default());
        }
        self.put(self.last, Entry { brick, corners, asleep }, cells, 0);
        self.last
    }

    /// Returns the entry that was in the `slot`, and the brick that has moved there from the last.
    pub fn remove(&mut self, slot: Slot) -> (Entry, Brick) {
        let (removed, (group, lane)) = (self.entry(slot), self.at(self.last));
        let (moved, cells, changes) = (group.entries[lane], group.cells[lane], group.changes[lane]);
        self.put(slot, moved, cells, changes);
        self.put(self.last, Entry::default(), 0, 0);
        self.last -= 1;
        self.groups.truncate(self.len() / MAX_LANES + 1);
        (removed, moved.brick)
    }

    #[inline(always)]
    fn put(&mut self, slot: Slot, entry: Entry, cells: u64, changes: u64) {
        let (group, lane) = self.at(slot);
        (group.entries[lane], group.watched[lane]) = (entry, seen_by_any(entry.asleep));
        (group.cells[lane], group.changes[lane]) = (cells, changes);
    }

    /// Notes whether one `corner` of the brick in a `slot` is asleep.
    #[inline(always)]
    pub fn watch_for(&mut self, slot: Slot, corner: usize, is_asleep: bool) {
        let (group, lane) = self.at(slot);
        let asleep = &mut group.entries[lane].asleep;
        *asleep = *asleep & !(1 << corner) | u8::from(is_asleep) << corner;
        group.watched[lane] = seen_by_any(*asleep);
    }

    /// Steps every brick from the `old` layer's cells into the `new`. It lists as `alarms` the slots that have a change
    /// which a sleeping corner can see.
    #[inline(always)]
    pub fn step<V: Vector>(
        &mut self,
        lookup: &Lookup,
        old: &[u64],
        new: &mut [u64],
        alarms: &mut Vec<Slot>,
    ) {
        // Each group's corners are fetched while the group before it is stepped.
        let (groups, mut corners) = (&mut self.groups[..], [Corners::default(); 2]);
        groups[0].fetch_corners(old, &mut corners[0]);
        alarms.clear();
        // An alarm cannot be foreseen, so they are gathered a word at a time.
        for first in (0..groups.len()).step_by(64 / MAX_LANES) {
            let mut alarmed = 0;
            for index in first..groups.len().min(first + 64 / MAX_LANES) {
                if let Some(next) = groups.get(index + 1) {
                    next.fetch_corners(old, &mut corners[(index + 1) % 2]);
                }
                let group = &mut groups[index];
                alarmed |= group.step::<V>(lookup, &corners[index % 2]) << (index * MAX_LANES % 64);
                for (entry, &cells) in group.entries.iter().zip(&group.cells) {
                    new[entry.brick as usize] = cells;
                }
            }
            alarms.extend(ones(alarmed).map(|lane| (first * MAX_LANES + lane) as Slot));
        }
    }

    /// Lists, in order, the slots whose bricks can see none of the changes in their corners.
    #[inline(always)]
    pub fn pick_quiet(&self, changes_in: impl Fn(Brick) -> u64, quiet: &mut Vec<Slot>) {
        // A brick that has changed is not quiet, and that is far quicker to see.
        quiet.clear();
        quiet.extend(1..self.last + 1);
        keep_if(quiet, |slot| self.changes_in(slot) == 0);
        keep_if(quiet, |slot| {
            let corners = self.entry(slot).corners;
            (0..4).fold(0, |any, it| any | changes_in(corners[it]) & SEEN_BY[3 - it]) == 0
        });
    }
}

/// As [`Vec::retain`], but with no jump that the processor could not foresee.
#[inline(always)]
fn keep_if(slots: &mut Vec<Slot>, is_kept: impl Fn(Slot) -> bool) {
    let (all, mut count) = (&mut slots[..], 0);
    for index in 0..all.len() {
        let slot = all[index];
        all[count] = slot;
        count += usize::from(is_kept(slot));
    }
    slots.truncate(count);
}

/// The cells of each corner, for each lane of a group.
type Corners = [[u64; MAX_LANES]; 4];

impl Group {
    #[inline(always)]
    fn fetch_corners(&self, old: &[u64], corners: &mut Corners) {
        for (index, words) in corners.iter_mut().enumerate() {
            for (word, entry) in words.iter_mut().zip(&self.entries) {
                *word = old[entry.corners[index] as usize];
            }
        }
    }

    /// Returns a bit for each lane in which a watched cell has changed.
    #[inline(always)]
    fn step<V: Vector>(&mut self, lookup: &Lookup, [nw, ne, sw, se]: &Corners) -> u64 {
        let mut alarmed = 0;
        for part in 0..MAX_LANES / V::LANES {
            let lane = part * V::LANES;
            let corners = [
                V::load(&nw[lane..]),
                V::load(&ne[lane..]),
                V::load(&sw[lane..]),
                V::load(&se[lane..]),
            ];
            let cells = next_of(corners, lookup);
            let changed = cells ^ V::load(&self.cells[lane..]);
            cells.store(&mut self.cells[lane..]);
            (changed | V::load(&self.changes[lane..])).store(&mut self.changes[lane..]);
            alarmed |= (changed & V::load(&self.watched[lane..])).live_lanes() << lane;
        }
        alarmed
    }
}

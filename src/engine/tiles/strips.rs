//! A tile's cells for a rule whose circuit is long, on the plane.
//!
//! Stepping a cell then costs far more than finding it, so it pays to step as few as possible. A tile is
//! sixteen *parts* of 16x16 cells, which sleep apart. The parts that are awake are gathered from all
//! the tiles, so that every batch is full.

use super::square::{SIDE, Square};
use super::{Change, Layout, Links, Number, Parts, Tiles, each_awake};
use crate::base::bits::ones;
use crate::engine::circuit::{AnyBlocks, BATCH, Batch, Circuit, Row, Rules, SCATTERED};
use crate::engine::simd::{MAX_LANES, Vector};

/// The side of a part, and how many parts lie across a tile.
const PART: usize = 16;
const ACROSS: usize = SIDE / PART;
const PARTS: usize = ACROSS * ACROSS;
/// The words that a part takes, with four rows in each.
const WORDS: usize = PART / 4;
/// The first and last columns of each of those rows.
const FIRST_COLUMN: u64 = 0x0001_0001_0001_0001;
const LAST_COLUMN: u64 = FIRST_COLUMN << (PART - 1);

/// A column of parts, with a number for each row. Before and after its own rows it has a copy of the
/// nearest row of the tiles above and below. So the rows above or below a part's rows can be read in one piece.
type Strip = [u16; SIDE + 2];

#[derive(Clone, PartialEq)]
pub struct Strips([Strip; ACROSS]);

/// A part that is to be stepped. A tile's parts are numbered in reading order.
#[derive(Clone, Copy)]
struct Due {
    tile: Number,
    part: u8,
}

/// Which parts can see a change in a tile, among its own and the ring round them. There is a byte for each
/// of those six rows, with a bit for each column.
type Seen = u64;

impl Layout for Strips {
    const DEAD: Self = Self([[0; SIDE + 2]; ACROSS]);
    const PARTS: u32 = PARTS as u32;

    fn put(tiles: &mut Tiles<Self>, number: usize, square: Square) {
        let mut seen = 0;
        for (column, strip) in tiles.layers[0][number].0.iter_mut().enumerate() {
            for (row, cells) in strip[1..].as_chunks_mut::<PART>().0.iter_mut().enumerate() {
                *cells =
                    std::array::from_fn(|y| (square.row(PART * row + y) >> (PART * column)) as u16);
                seen |= seeing(bytemuck::cast(*cells), ACROSS * row + column);
            }
        }
        tiles.spread(0, number, seen);
    }

    #[inline(always)]
    fn with_square<T>(&self, look: impl FnOnce(&Square) -> T) -> T {
        let mut square = Square::DEAD;
        for (column, strip) in self.0.iter().enumerate() {
            for (y, &cells) in strip[1..=SIDE].iter().enumerate() {
                *square.row_mut(y) |= u64::from(cells) << (PART * column);
            }
        }
        look(&square)
    }

    fn advance(
        tiles: &mut Tiles<Self>,
        rules: Rules,
        generations: u64,
        goes_on: &dyn Fn(&Tiles<Self>) -> bool,
    ) -> u64 {
        tiles.advance_by(&rules.map(AnyBlocks::of), generations, goes_on)
    }

    #[inline(always)]
    fn step<V: Vector>(
        tiles: &mut Tiles<Self>,
        awake: &mut [Parts],
        circuit: &impl Circuit,
    ) -> u64 {
        let (mut due, mut seen_in) = (Vec::with_capacity(512), Vec::with_capacity(128));
        each_awake(
            awake,
            #[inline(always)]
            |tile, parts| {
                due.extend(
                    ones(parts.into()).map(|part| Due { tile: tile as Number, part: part as u8 }),
                );
                seen_in.push((tile, 0));
            },
        );

        let next = tiles.present ^ 1;
        let [first, second] = &mut tiles.layers;
        let (old, new) = if next == 1 { (first, second) } else { (second, first) };
        let mut batch = Batch::<V, SCATTERED>::new();
        // The last tile that was written to, and its index in `seen_in`.
        let (mut last, mut index) = (due.first().map_or(0, |it| it.tile), 0);
        for due in due.chunks(BATCH * V::LANES / WORDS) {
            gather(old, &tiles.links, due, &mut batch);
            let mut words = [0; BATCH * MAX_LANES];
            for (y, cells) in circuit.next_each(&mut batch).iter().enumerate() {
                cells.store(&mut words[y * V::LANES..]);
            }
            for (&Due { tile, part }, cells) in due.iter().zip(words.as_chunks().0) {
                (last, index) = (tile, index + usize::from(tile != last));
                seen_in[index].1 |= new[tile as usize].replace(part.into(), cells);
            }
        }
        for (number, seen) in seen_in {
            tiles.links[number].is_unshown[next] |= seen != 0;
            tiles.spread(next, number, seen);
        }
        due.len() as u64
    }
}

impl Strips {
    /// The rows of a part, between the rows above and below it.
    #[inline(always)]
    fn rows(&self, column: usize, row: usize) -> &[u16] {
        &self.0[column % ACROSS][row % ACROSS * PART..][..PART + 2]
    }

    #[inline(always)]
    fn replace(&mut self, part: usize, cells: &[u64; WORDS]) -> Seen {
        let rows = &mut self.0[part % ACROSS][part / ACROSS % ACROSS * PART + 1..][..PART];
        let mut changed: [u64; WORDS] = bytemuck::pod_read_unaligned(bytemuck::cast_slice(rows));
        changed.iter_mut().zip(cells).for_each(|(old, new)| *old ^= new);
        rows.copy_from_slice(bytemuck::cast_slice(cells));
        seeing(changed, part % PARTS)
    }
}

/// Fills as much of `batch` as there are parts `due`. A vector may hold half of a part, or two.
#[inline(always)]
fn gather<V: Vector>(
    layer: &[Strips],
    links: &[Links],
    due: &[Due],
    batch: &mut Batch<V, SCATTERED>,
) {
    for (y, first_word) in (0..due.len() * WORDS).step_by(V::LANES).enumerate() {
        // For the rows above, the parts' own and those below: the left neighbours, the cells and the right neighbours.
        let mut words = [[[0; MAX_LANES]; 3]; 3];
        for index in 0..V::LANES.div_ceil(WORDS) {
            let part = due[(first_word / WORDS + index).min(due.len() - 1)];
            let [west, own, east] = with_sides(part, layer, links);
            for (down, words) in words.iter_mut().enumerate() {
                let mut rows = [[0; PART]; 3];
                for y in 0..PART {
                    let (west, own, east) = (west[down + y], own[down + y], east[down + y]);
                    rows[0][y] = own << 1 | west >> (PART - 1);
                    rows[1][y] = own;
                    rows[2][y] = own >> 1 | east << (PART - 1);
                }
                for (words, rows) in words.iter_mut().zip(rows) {
                    words[index * WORDS..][..WORDS]
                        .copy_from_slice(&bytemuck::cast::<_, [u64; WORDS]>(rows));
                }
            }
        }
        let lane = first_word % WORDS;
        for (down, [left, cells, right]) in words.iter().enumerate() {
            let [left, cells, right] =
                [V::load(&left[lane..]), V::load(&cells[lane..]), V::load(&right[lane..])];
            batch.set(down * BATCH + y, Row::new(left, cells, right));
        }
    }
}

/// The [rows](Strips::rows) of a part, between those of the parts to its west and east.
#[inline(always)]
fn with_sides<'a>(Due { tile, part }: Due, layer: &'a [Strips], links: &[Links]) -> [&'a [u16]; 3] {
    let (around, part) = (&links[tile as usize].around, usize::from(part));
    let (column, row) = (part % ACROSS, part / ACROSS);
    [
        layer[around[4 - usize::from(column == 0)] as usize].rows(column + ACROSS - 1, row),
        layer[tile as usize].rows(column, row),
        layer[around[4 + usize::from(column == ACROSS - 1)] as usize].rows(column + 1, row),
    ]
}

/// The parts that can see the cells that have `changed` in `part`.
#[inline(always)]
fn seeing(changed: [u64; WORDS], part: usize) -> Seen {
    // Whether the part to the west, this one and the one to the east see any of some rows.
    let across = |rows: u64| {
        u64::from(rows & FIRST_COLUMN != 0)
            | u64::from(rows != 0) << 1
            | u64::from(rows & LAST_COLUMN != 0) << 2
    };
    let [top, .., bottom]: [u16; PART] = bytemuck::cast(changed);
    let all = changed[0] | changed[1] | changed[2] | changed[3];
    (across(top.into()) | across(all) << 8 | across(bottom.into()) << 16)
        << (part / ACROSS * 8 + part % ACROSS)
}

impl Tiles<Strips> {
    /// Whether so many of the parts are awake that stepping whole halves of tiles would be quicker.
    pub fn is_crowded(&self) -> bool {
        /// Half of a tile takes about as long as this many parts.
        const PRICE_OF_HALF: u64 = 5;
        let (mut parts, mut halves) = (0, 0);
        for half in self.awake[1..].iter().flat_map(|parts| parts.to_le_bytes()) {
            parts += u64::from(half.count_ones());
            halves += u64::from(half != 0);
        }
        !self.is_waking() && parts > PRICE_OF_HALF * halves
    }

    /// Wakes the parts that have `seen` a change in tile `number` of `layer`, and brings the copies of its first
    /// and last rows up to date.
    #[inline(always)]
    fn spread(&mut self, layer: usize, number: usize, seen: Seen) {
        // Four rows of four parts, from the low halves of four bytes.
        let parts_of = |rows: Seen| {
            let rows = rows & 0x0f0f_0f0f;
            let pairs = (rows | rows >> 4) & 0x00ff_00ff;
            (pairs | pairs >> 8) as Parts
        };
        const OWN: Seen = 0x001e_1e1e_1e00;
        if seen & !OWN == 0 {
            self.awake[number] |= parts_of(seen >> 9);
            return;
        }
        // The ring's first column is the last of the tile to the west, and its last the first of that to the east.
        let across = |rows: Seen| {
            [
                parts_of(rows << 3 & 0x0808_0808),
                parts_of(rows >> 1),
                parts_of(rows >> 5 & 0x0101_0101),
            ]
        };
        let (above, below) = (seen & 0xff, seen >> 40);
        self.wake(
            number,
            Change(bytemuck::cast([across(above << 24), across(seen >> 8), across(below)])),
        );

        // The tiles that have just been woken exist, so tile 0 stays dead.
        let (layer, around) = (&mut self.layers[layer], &self.links[number].around);
        for (has_changed, side, from, to) in
            [(above != 0, 1, 1, SIDE + 1), (below != 0, 7, SIDE, 0)]
        {
            if has_changed {
                let rows = layer[number].0.each_ref().map(|strip| strip[from]);
                let strips = layer[around[side] as usize].0.iter_mut();
                strips.zip(rows).for_each(|(strip, row)| strip[to] = row);
            }
        }
    }
}

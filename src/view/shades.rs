//! What every view draws from: a *shade* for each place in view, and a colour for each shade. A place is a
//! cell, or a square of cells when zoomed out, and its shade is a number that says how it should look.
//! Marks, history and zooming out are all settled here, so the views cannot disagree on them.

use super::look::{FADE_LENGTH, Look, Theme, Trails};
use crate::base::bits::ones;
use crate::base::colour::Colour;
use crate::base::geom::{Area, Cell, Coord};
use crate::engine::tracked::TrackedWorld;
use crate::model::pattern::{Node, Pattern, State, TILE_LEVEL, TILE_SIDE, Tile};

pub type Shade = u16;

pub const SHADES: usize = 512;

// A shade below 64 has a bit for each of the last six generations in which the cell was alive, with
// the present in the top bit.
pub const DEAD: Shade = 0;
pub const LIVE: Shade = 63;
pub const CREATED: Shade = 64;
pub const KILLED: Shade = 65;
/// A cell of the pattern in hand, before it is put down.
const GHOST: Shade = 66;
/// A dead cell that the forecast says will be alive.
const FORESEEN: Shade = 67;
/// A dead cell that has been alive.
const VISITED: Shade = 68;
/// The first of `FADE_LENGTH` shades, for a cell that died one generation ago.
const FADED: Shade = 69;
/// When zoomed out, the shades from here up say how crowded with live cells a place is.
const SPARSEST: Shade = 128;
/// The shades from here up are this plus a cell's state, for states that do not have the live colour.
pub const STATES: Shade = 256;

pub fn colours(look: &Look) -> [Colour; SHADES] {
    let palette = &look.palette;
    let towards_live = |amount: f32| palette.dead.mix(palette.live, (amount * 255.0).round() as u8);
    std::array::from_fn(|shade| match shade as Shade {
        DEAD..=LIVE => towards_live(shade as f32 / f32::from(LIVE)),
        CREATED => palette.created,
        KILLED => palette.killed,
        GHOST => palette.dead.mix(palette.created, 170),
        FORESEEN => palette.dead.mix(palette.created, 76),
        VISITED => towards_live(0.2),
        FADED..SPARSEST => towards_live(
            0.55 * (1.0 - f32::from(shade as Shade - FADED) / FADE_LENGTH as f32).powi(2),
        ),
        // A lone glider must show from any distance, and a soup must not be a solid sheet.
        SPARSEST..STATES => {
            towards_live(0.5 + 0.5 * (f32::from(shade as Shade - SPARSEST) / 48.0).sqrt())
        }
        STATES.. => look.colour_of(shade as State),
    })
}

/// The colour of the lines between cells, if there are to be any.
pub fn grid_line(look: &Look, grain: i32) -> Option<Colour> {
    /// Smaller cells would be more line than cell.
    const SMALLEST_LINED_GRAIN: i32 = 5;
    // These two themes are for projectors, which wash faint lines out.
    let is_projected = matches!(look.theme, Theme::Light | Theme::Contrast);
    let contrast = [[1.13, 1.25], [1.5, 1.9]][usize::from(is_projected)][usize::from(grain >= 10)];
    (look.grid_lines && grain >= SMALLEST_LINED_GRAIN)
        .then(|| look.palette.dead.ink_with_contrast(contrast))
}

/// How many places it takes to cover a row of `cells`.
pub fn places_across(cells: Coord, shrink: u32) -> Coord {
    ((cells - 1) >> shrink) + 1
}

/// Cells that are shown, but are not on the board.
#[derive(Default)]
pub struct Ghosts {
    pub in_hand: Pattern,
    pub foreseen: Pattern,
}

/// A rectangle of *places*. A place is a square of 2^`shrink` cells a side.
#[derive(Clone)]
pub struct Shades {
    places: Area,
    shrink: u32,
    shades: Vec<Shade>,
}

impl Shades {
    /// All dead.
    pub fn new(places: Area, shrink: u32) -> Self {
        Self { places, shrink, shades: vec![DEAD; (places.width * places.height) as usize] }
    }

    /// Every row, and how long each is.
    pub fn all(&self) -> (&[Shade], usize) {
        (&self.shades, self.places.width as usize)
    }

    /// Row `y`, counted from the top of the rectangle.
    pub fn row(&self, y: usize) -> &[Shade] {
        let width = self.places.width as usize;
        &self.shades[y * width..][..width]
    }

    /// Draws `tracked`, with its cells moved by `offset`.
    pub fn add_world(&mut self, tracked: &TrackedWorld, look: &Look, offset: Cell) {
        let now = tracked.world.cells.moved(offset);
        if look.trails == Trails::Envelope {
            self.add_any(&tracked.envelope.moved(offset), |shade| shade.max(VISITED));
        }
        if self.shrink > 0 && tracked.world.rule.states() > 2 {
            return self.add_crowds_of_states(&now, tracked.world.rule.has_marks());
        }
        if self.shrink > 0 {
            return self.add_crowds(&now, |shade, crowd| shade.max(SPARSEST + crowd));
        }
        let all = now.clone();
        let now = match tracked.world.rule.has_marks() {
            true => now.within(self.places).odd_ones(),
            false => now,
        };
        let past = tracked.past.iter().take(look.past_needed()).map(|cells| cells.moved(offset));
        match look.trails {
            Trails::None | Trails::Envelope => self.add_cells(&now, |_| LIVE),
            Trails::Fading => {
                for (age, cells) in past.enumerate().rev() {
                    self.add_cells(&cells, |_| FADED + age as Shade);
                }
                self.add_cells(&now, |_| LIVE);
            }
            Trails::Six => {
                for (age, cells) in std::iter::once(now.clone()).chain(past).enumerate() {
                    self.add_cells(&cells, |shade| shade | 32 >> age);
                }
            }
        }
        if !tracked.world.rule.is_plain() {
            self.add_states(&all, look.colour_of(1) == look.palette.live);
        }
        let before = tracked
            .past
            .first()
            .filter(|_| !look.highlights.only_edits)
            .map(|cells| cells.moved(offset));
        let in_view = |cells: &Pattern, shades: &Shades| cells.within(shades.places);
        if look.highlights.created {
            let now = in_view(&now, self);
            let born = before.iter().map(|before| now.without(before));
            for cells in born.chain([now.intersection(&tracked.inserted.moved(offset))]) {
                self.add_cells(&cells, |_| CREATED);
            }
        }
        if look.highlights.killed {
            for cells in before.iter().chain([&tracked.removed.moved(offset)]) {
                self.add_cells(&in_view(cells, self).without(&now), |_| KILLED);
            }
        }
    }

    pub fn add_ghosts(&mut self, ghosts: &Ghosts, offset: Cell) {
        self.add_any(&ghosts.foreseen.moved(offset), |shade| {
            if shade == DEAD || shade == VISITED { FORESEEN } else { shade }
        });
        self.add_any(&ghosts.in_hand.moved(offset), |_| GHOST);
    }

    /// Updates each place that has any of `cells`.
    pub fn add_any(&mut self, cells: &Pattern, update: impl Fn(Shade) -> Shade) {
        if self.shrink > 0 {
            self.add_crowds(cells, |shade, _| update(shade))
        } else {
            self.add_cells(cells, update)
        }
    }

    /// If `are_ones_live`, cells in state 1 keep the shades that they have.
    fn add_states(&mut self, cells: &Pattern, are_ones_live: bool) {
        self.add_rows(cells, |leaf, y| {
            let states = leaf.row_of_states(y);
            move |x, shade| {
                if states[x] == 1 && are_ones_live {
                    shade
                } else {
                    STATES + Shade::from(states[x])
                }
            }
        });
    }

    fn add_cells(&mut self, cells: &Pattern, update: impl Fn(Shade) -> Shade) {
        self.add_rows(cells, |_, _| |_, shade| update(shade));
    }

    /// `for_row` is given each row of each leaf. What it returns is given the column and the shade of
    /// each cell there that is not dead.
    fn add_rows<F: Fn(usize, Shade) -> Shade>(
        &mut self,
        cells: &Pattern,
        for_row: impl Fn(&Node, usize) -> F,
    ) {
        let (width, height) = (self.places.width as isize, self.places.height as isize);
        let origin = self.places.corner();
        cells.visit_nodes(self.places, TILE_LEVEL, &mut |corner, leaf| {
            let (left, top) = ((corner.x - origin.x) as isize, (corner.y - origin.y) as isize);
            let below = |column: isize| ((1u64 << column.clamp(0, 32)) - 1) as u32;
            let inside = below(width - left) & !below(-left);
            for (y, &row) in (top..height).zip(leaf.tile()).filter(|&(y, _)| y >= 0) {
                let update = for_row(leaf, (y - top) as usize);
                for x in ones((row & inside).into()) {
                    let shade = &mut self.shades[(y * width + left + x as isize) as usize];
                    *shade = update(x, *shade);
                }
            }
        });
    }

    /// A place that stands for many cells shows its lowest state, which in most rules is the liveliest,
    /// such as an electron on a wire. With marks, live states come before dead ones.
    fn add_crowds_of_states(&mut self, cells: &Pattern, has_marks: bool) {
        let (places, shrink) = (self.places, self.shrink);
        let area = Area::new(
            Cell::new(places.x << shrink, places.y << shrink),
            places.width << shrink,
            places.height << shrink,
        );
        let rank = |shade: Shade| (shade < STATES, has_marks && shade.is_multiple_of(2), shade);
        cells.visit_nodes(area, shrink.max(TILE_LEVEL), &mut |corner, mut node| {
            // If a place covers more than one tile, one tile stands for it, found by following the
            // fullest quarters down.
            while let Node::Branch(_) = node {
                node = node.quarters().iter().max_by_key(|it| it.population()).unwrap_or(node);
            }
            let [left, top] = [corner.x - area.x, corner.y - area.y];
            for (y, &bits) in node.tile().iter().enumerate().filter(|&(_, &bits)| bits != 0) {
                let (row, states) = ((top + y as Coord) >> shrink, node.row_of_states(y));
                for x in ones(bits.into()).filter(|_| (0..places.height).contains(&row)) {
                    if let column @ 0.. = (left + x as Coord) >> shrink
                        && column < places.width
                    {
                        let shade = &mut self.shades[(row * places.width + column) as usize];
                        *shade =
                            std::cmp::min_by_key(*shade, STATES + Shade::from(states[x]), |&it| {
                                rank(it)
                            });
                    }
                }
            }
        });
    }

    /// Gives `update` the shade and the crowding, from 0 to 127, of each place that has live cells.
    /// It reads the tree no deeper than a place, so the cost follows the view's size and not the
    /// pattern's. A node counts towards the place that holds its corner, so cells are drawn less
    /// than one pixel from where they are.
    fn add_crowds(&mut self, cells: &Pattern, update: impl Fn(Shade, Shade) -> Shade) {
        let (places, shrink) = (self.places, self.shrink);
        let (width, height) = (places.width as isize, places.height as isize);
        let area = Area::new(
            Cell::new(places.x << shrink, places.y << shrink),
            places.width << shrink,
            places.height << shrink,
        );
        let place_of = |at: Coord, first: Coord| ((at >> shrink) - first) as isize;
        let mut put = |x: isize, y: isize, crowd: u8| {
            if (0..width).contains(&x) && (0..height).contains(&y) {
                let shade = &mut self.shades[(y * width + x) as usize];
                *shade = update(*shade, crowd.min(127).into());
            }
        };
        cells.visit_nodes(area, shrink, &mut |corner, node| {
            let (left, top) = (place_of(corner.x, places.x), place_of(corner.y, places.y));
            if shrink >= TILE_LEVEL {
                let crowd = node.population().saturating_mul(128).unbounded_shr(2 * shrink);
                return put(left.max(0), top.max(0), crowd as u8);
            }
            count_squares(node.tile(), shrink, |x, y, count| {
                put(left + x, top + y, ((count * 128) >> (2 * shrink)) as u8)
            });
        });
    }
}

/// Visits the live squares of 2^`shrink` cells a side in a tile, with their populations.
fn count_squares(tile: &Tile, shrink: u32, mut visit: impl FnMut(isize, isize, u32)) {
    // These are the first rounds of the usual parallel count of bits. They leave each field of
    // 2^shrink bits holding its own count.
    const FIELDS: [u32; 4] = [0x5555_5555, 0x3333_3333, 0x0f0f_0f0f, 0x00ff_00ff];
    let mut sums = *tile;
    for (round, mask) in FIELDS.into_iter().enumerate().take(shrink as usize) {
        sums.iter_mut().for_each(|row| *row = (*row & mask) + (*row >> (1 << round) & mask));
    }
    let side = 1 << shrink;
    let (field, even_fields) = ((1 << side) - 1, u32::MAX / ((1 << side) + 1));
    for (y, rows) in sums.chunks_exact(side).enumerate() {
        // Odd and even fields are added apart, so that each has room to carry.
        let even: u32 = rows.iter().map(|row| row & even_fields).sum();
        let odd: u32 = rows.iter().map(|row| row >> side & even_fields).sum();
        for (parity, totals) in
            [even, odd].into_iter().enumerate().filter(|&(_, totals)| totals != 0)
        {
            for x in (0..TILE_SIDE / side).step_by(2) {
                match totals >> (x * side) & (field | field << side) {
                    0 => {}
                    count => visit((x + parity) as isize, y as isize, count),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geom::Size;
    use crate::base::rng::Seed;
    use crate::model::pattern::Soup;

    #[test]
    fn crowds_match_a_plain_count() {
        for density in [0.02, 0.6, 1.0] {
            let cells = Soup { size: Size::square(128), density, seed: Seed::new(1) }.pattern();
            for shrink in 1..=7 {
                let side: Coord = 128 >> shrink;
                let mut shades = Shades::new(Area::new(Cell::default(), side, side), shrink);
                shades.add_crowds(&cells, |_, crowd| SPARSEST + crowd);
                for (x, y) in (0..side).flat_map(|x| (0..side).map(move |y| (x, y))) {
                    let square =
                        Area::new(Cell::new(x << shrink, y << shrink), 1 << shrink, 1 << shrink);
                    let expected = match cells.within(square).population() {
                        0 => DEAD,
                        count => SPARSEST + ((count * 128) >> (2 * shrink)).min(127) as Shade,
                    };
                    assert_eq!(shades.row(y as usize)[x as usize], expected, "shrink {shrink}");
                }
            }
        }
    }
}

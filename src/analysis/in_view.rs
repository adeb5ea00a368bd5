//! Finds the objects in part of a board that may be far from settled.

use super::fate::growth::{are_ships, gun_name};
use super::objects::find::{COMMON_PERIOD, find_objects};
use super::objects::lift::unwrapped;
use super::objects::measures::reached;
use super::objects::orbit::Object;
use super::objects::physics::Physics;
use super::objects::shape::{bounds, most_swollen, step};
use super::objects::tally::{Count, counts_of};
use super::{Analyst, NoObjects, check_for_objects};
use crate::base::budget::Budget;
use crate::base::geom::{Area, Cell, Coord};
use crate::base::job::JobFailed;
use crate::engine::Halt;
use crate::model::pattern::Pattern;
use crate::model::topology::Topology;
use crate::model::world::World;

/// Cells this far out of view are looked at too, so that no object is seen cut in half.
const MARGIN: Coord = 64;
const MOST_CELLS: u128 = 60_000;
/// The most generations to look ahead for slow oscillators, and the most cells times generations.
const LONGEST_LOOK: u64 = 128;
const LOOK_WORK: u64 = 1 << 17;

/// A group of more cells is not tried as a gun.
const LARGEST_GUN: usize = 400;

pub struct VisibleObjects {
    pub generation: u64,
    pub objects: Vec<Object>,
    pub counts: Vec<Count>,
    pub guns: Vec<Gun>,
}

pub struct Gun {
    pub title: String,
    /// It may reach over a seam.
    pub area: Area,
    cells: Vec<Cell>,
}

/// Why no objects were looked for.
#[derive(Clone, Debug, thiserror::Error)]
pub enum NotSearched {
    #[error("too many cells are in view. Zoom in")]
    TooMany,
    #[error(transparent)]
    NoObjects(#[from] NoObjects),
    #[error(transparent)]
    Halt(#[from] Halt),
}

impl From<JobFailed> for NotSearched {
    fn from(cause: JobFailed) -> Self {
        Halt::from(cause).into()
    }
}

/// The cells of the object at `cell` or beside it, laid out round there. What does not repeat
/// is taken to be all the cells that share neighbours, from one to the next.
pub fn object_at(analyst: &mut Analyst, world: &World, cell: Cell) -> Result<Pattern, Halt> {
    const REACH: Coord = 512;
    let (near, board) = (Area::new(cell, 1, 1), world.topology.area());
    let half = |side: Coord| {
        if world.topology.has_seams() { ((side - 1) / 2).min(REACH) } else { REACH }
    };
    let (across, down) = (half(board.width), half(board.height));
    let around = world.topology.unwrap(
        &world.cells,
        Area::spanning(cell - Cell::new(across, down), cell + Cell::new(across, down)),
    );
    let seeds =
        (0..=2).map(|gap| around.within(near.grown(gap)).cells()).find(|cells| !cells.is_empty());
    let Some(&[seed, ..]) = seeds.as_deref() else { return Ok(Pattern::default()) };

    let alone = World { cells: around.clone(), topology: Topology::Plane, ..world.clone() };
    if !Physics::of(world).rule().has_b0()
        && let Ok(seen) = visible_objects(analyst, &alone, Area::new(seed, 1, 1))
    {
        let object = seen.objects.first().map(|object| object.cells_now().collect());
        if let Some(whole) = object.or(seen.guns.first().map(|gun| gun.cells.clone())) {
            return Ok(around.intersection(&Pattern::from_iter(whole)));
        }
    }
    analyst.control.check()?;
    let close =
        |cell: Cell| (-2..=2).flat_map(move |y| (-2..=2).map(move |x| cell + Cell::new(x, y)));
    let joined = reached(seed, |cell| close(cell).filter(|&it| around.is_alive(it)));
    Ok(around.intersection(&Pattern::from_iter(joined)))
}

/// `cells` as a gun, if after some period they are all back, with spaceships besides.
fn as_gun(
    analyst: &mut Analyst,
    cells: &[Cell],
    world: &World,
    share: &mut Budget,
) -> Result<Option<Gun>, Halt> {
    let (physics, cells) = (Physics::of(world).on_the_plane(), unwrapped(cells, world.topology));
    let first = World {
        cells: cells.iter().copied().collect(),
        topology: Topology::Plane,
        ..world.clone()
    };
    let mut later = cells.clone();
    for period in 1..=LONGEST_LOOK {
        later = step(&later, &physics.after(period - 1));
        if share.spend(later.len() as u64).is_err() || later.len() > most_swollen(cells.len()) {
            break;
        }
        if later.iter().filter(|&&cell| first.cells.is_alive(cell)).count() < cells.len()
            || !period.is_multiple_of(physics.beat)
        {
            continue;
        }
        let firing = analyst.advanced(&first, 4 * period)?;
        let further = analyst.advanced(&firing, period)?.cells;
        let fired = further.without(&firing.cells);
        if !fired.is_empty()
            && first.cells.without(&further).is_empty()
            && are_ships(analyst, &fired, &physics)?
        {
            let title = gun_name(analyst, &firing, period)?.unwrap_or(format!("p{period} gun"));
            return Ok(Some(Gun { title, area: bounds(&cells), cells }));
        }
    }
    Ok(None)
}

/// The objects that touch `view`, which may reach over seams.
pub fn visible_objects(
    analyst: &mut Analyst,
    world: &World,
    view: Area,
) -> Result<VisibleObjects, NotSearched> {
    check_for_objects(world)?;
    let world = &world.unmarked();
    let topology = world.topology;
    let physics = Physics::of(world);
    let (near, visible) = (cells_in(world, view.grown(MARGIN)), cells_in(world, view));
    if near.population() > MOST_CELLS {
        return Err(NotSearched::TooMany);
    }
    let mut rest = near.cells();
    let (mut objects, mut guns) = (Vec::new(), Vec::new());
    let mut share = Budget(LOOK_WORK);
    // A long look finds the slow oscillators. A short one then finds what is about to be hit.
    let affordable = (LOOK_WORK / rest.len().max(1) as u64).min(LONGEST_LOOK);
    let long_look = Some(affordable).filter(|&look| look > COMMON_PERIOD);
    for horizon in long_look.into_iter().chain([COMMON_PERIOD]) {
        let found = find_objects(analyst, &rest, &physics, horizon)?;
        objects.extend(found.objects);
        rest.clear();
        for group in found.others {
            let may_be_gun = horizon > COMMON_PERIOD && (16..=LARGEST_GUN).contains(&group.len());
            match if may_be_gun { as_gun(analyst, &group, world, &mut share)? } else { None } {
                Some(gun) => guns.push(gun),
                None => rest.extend(group),
            }
        }
    }
    let is_visible = |cell| topology.locate(cell).is_some_and(|cell| visible.is_alive(cell));
    objects.retain(|object| object.cells_now().any(is_visible));
    guns.retain(|gun| gun.cells.iter().copied().any(is_visible));
    let counts = counts_of(&objects);
    Ok(VisibleObjects { generation: world.generation, objects, counts, guns })
}

/// The board's own cells, of those that show in `area`.
fn cells_in(world: &World, mut area: Area) -> Pattern {
    if world.topology.has_seams() {
        // Twice the board's size holds a whole copy of it.
        let board = world.topology.area();
        area.width = area.width.min(2 * board.width);
        area.height = area.height.min(2 * board.height);
    }
    let charts = world.topology.charts(area).into_iter();
    let parts = charts.filter_map(|chart| Some(chart.area_on_board(chart.area.overlap(area)?)));
    parts.fold(Pattern::default(), |all, part| all.union(&world.cells.within(part)))
}

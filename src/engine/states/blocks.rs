//! The engine for any rule on any board.
//!
//! The cells stay a pattern. A *pass* copies each square *block* of it onto a sheet, with a margin
//! from wherever the topology says, takes as many generations as that margin allows, and puts the
//! block back. Where a pass changed nothing within that margin, the next will change nothing.
//!
//! With a long range the margins would be most of the work. So a small pattern that is clear of every
//! edge gets one sheet for all of it, and stays there until it has flown or grown to the side.

use super::bits::{self, Bits};
use super::bytes::Bytes;
use super::sheet::{Lookups, Sheet, TilePart, Window};
use crate::base::control::{Cancelled, Control};
use crate::base::geom::{Area, Cell, Coord};
use crate::base::threads::in_parallel;
use crate::engine::circuit::{Rules, rules_from};
use crate::engine::stepper::{Effort, Stepper, check_clear_of_limit};
use crate::engine::{Halt, Resources, Run};
use crate::model::pattern::{Node, Pattern, TILE_LEVEL, level_for, quarter_offset};
use crate::model::rule::{Family, Rule};
use crate::model::topology::Topology;

/// A thread is worth starting for this much work, which takes about a millisecond.
const WORK_PER_THREAD: u64 = 1 << 13;

/// The widest pattern that gets a sheet to itself, the room that it has on each side, and its longest pass.
const WIDEST_ALONE: Coord = 320;
const ROOM: Coord = 48;
const LONGEST_ALONE: u64 = 256;

/// Where a block has changed, and then its corner and what it now is.
type Changed = (Area, (Cell, Node));

pub struct Blocks {
    rule: Rule,
    /// What steps the cells in the next generation and the one after. Under B0 they may differ.
    rules: Rules,
    topology: Topology,
    resources: Resources,
    cells: Pattern,
    level: u32,
    longest_pass: u64,
    /// How long the last pass was, and where it changed anything.
    last_pass: Option<(u64, Vec<Area>)>,
    effort: Effort,
}

/// The cells of margin round each block, and the level of a block. Large blocks waste less on their
/// margins, and small ones less on empty space.
fn shape_for(rule: &Rule, topology: Topology) -> (u32, u32) {
    let is_dense = bits::suits(rule) && topology.size().is_some();
    let margin = if is_dense { 64 } else { 8 * rule.range().min(2) }.max(rule.range());
    (margin, if is_dense { 10 } else { (8 * margin).next_power_of_two().ilog2().min(10) })
}

/// The units of work for one generation of one block.
fn block_price(rule: &Rule, topology: Topology) -> u64 {
    let (side, board) = (1 << shape_for(rule, topology).1, topology.area());
    price_of_cells(rule, board.width.min(side) * board.height.min(side))
}

fn price_of_cells(rule: &Rule, cells: Coord) -> u64 {
    (cells as u64).div_ceil(match rule.family() {
        _ if bits::suits(rule) => 512,
        Family::Range(rule) => (64 / rule.weights.rectangles.len() as u64).clamp(1, 32),
        _ => 32,
    })
}

/// Under a range of 1, what one generation of a block takes in tile steps, besides its lookups, and how many
/// of those take a tile step.
const BLOCK_OVERHEAD: u64 = 20;
const LOOKUPS_PER_TILE_STEP: u64 = 16;
/// Working out a quad takes about as long as looking up this many.
const PRICE_OF_MISS: u64 = 8;

/// The tile steps for one generation of a block with cells. It wakes about one more, and some cells change in each.
const USUAL_PRICE: u64 = 128;

impl Stepper for Blocks {
    const SHORTEST_TRIAL: u64 = 16;
    const LIKELY_GROWTH: u64 = 768;
    const HANDOVER: u64 = 2;

    fn new(
        cells: &Pattern,
        topology: Topology,
        rule: Rule,
        resources: Resources,
    ) -> Result<Self, Halt> {
        check_clear_of_limit(cells)?;
        let (margin, level) = shape_for(&rule, topology);
        // A margin that is turned over would be stepped under the rule's mirror image.
        let is_twisted = matches!(
            topology,
            Topology::Klein(..) | Topology::CrossSurface(_) | Topology::Sphere(_)
        );
        let narrowest = topology.sides().into_iter().flatten().fold(margin, u32::min);
        let longest_pass = if is_twisted { 1 } else { (narrowest / rule.range()).max(1).into() };
        let (cells, effort) = (topology.align(cells, level), Effort::default());
        let mut blocks = Self {
            rule,
            rules: [rule; 2],
            topology,
            resources,
            cells,
            level,
            longest_pass,
            last_pass: None,
            effort,
        };
        blocks.check_memory().map(|()| blocks)
    }

    fn step(&mut self, run: &mut Run, _: u64) -> Result<(), Halt> {
        self.check_memory()?;
        if self.topology.size().is_none() {
            let rules = rules_from(self.rule, run.generation);
            self.last_pass.take_if(|_| rules != self.rules);
            self.rules = rules;
        }
        let (taken, work) = match self.sheet_for_all() {
            Some(areas) if bits::suits(&self.rule) => {
                self.pass_alone::<Bits>(areas, run.remaining())
            }
            Some(areas) => self.pass_alone::<Bytes>(areas, run.remaining()),
            None => self.pass(run)?,
        };
        run.took(taken);
        run.budget.deduct(work);
        Ok(())
    }

    fn pattern(&mut self) -> Pattern {
        self.cells.clone()
    }

    fn effort(&self) -> Effort {
        self.effort
    }

    fn price_of(cells: &Pattern, rule: Rule) -> u64 {
        let (_, level) = shape_for(&rule, Topology::Plane);
        cells.node_count(level).saturating_mul(USUAL_PRICE)
    }

    /// Blocks do not take a pattern that is mostly copies of a few squares.
    fn suits(cells: &Pattern, _: Resources) -> bool {
        let count = cells.node_count(TILE_LEVEL + 1);
        count < 1024 || count < (cells.bytes_beyond(&Pattern::default()) / 64) as u64
    }
}

impl Blocks {
    /// Counts the blocks that have cells, which on an endless board must fit the memory.
    fn check_memory(&mut self) -> Result<(), Halt> {
        // On a torus or the like, nothing asks for the count, and the board's size limits the memory.
        if self.topology.size().is_some() && self.topology.has_seams() {
            return Ok(());
        }
        let count = self.cells.node_count(self.level);
        self.effort.all_awake = count.saturating_mul(USUAL_PRICE);
        let planes = 2 + (self.rule.states() - 1).ilog2();
        let bytes = count.saturating_mul(u64::from(planes) << (2 * self.level - 2));
        if self.topology.size().is_none() && bytes > self.resources.memory as u64 {
            return Err(self.resources.out_of_memory());
        }
        Ok(())
    }

    /// Takes some of the generations that remain. Returns how many, and the work that they took.
    fn pass(&mut self, run: &Run) -> Result<(u64, u64), Cancelled> {
        let (generations, control) = (run.remaining(), run.control);
        let length = generations.min(self.longest_pass);
        let changes = match self.last_pass.take().filter(|(last, _)| *last == length) {
            Some((_, changes)) => changes,
            None => self.wherever_anything_may_change(),
        };
        let due = self.blocks_near(&changes, self.margin(length));
        let work = due.len() as u64 * length * block_price(&self.rule, self.topology);
        let threads = self.resources.threads.min((work / WORK_PER_THREAD) as usize).max(1);
        let shares =
            in_parallel(threads, due.chunks(due.len().div_ceil(threads).max(1)), |share| {
                match bits::suits(&self.rule) {
                    true => self.step_each::<Bits>(share, length, control),
                    false => self.step_each::<Bytes>(share, length, control),
                }
            });
        let (changed, lookups): (Vec<_>, Vec<_>) = shares.into_iter().collect::<Result<_, _>>()?;
        // The effort decides HashLife's trials, and a run that has a budget must go the same way every time.
        let price_of_miss = if run.budget.is_unlimited() { PRICE_OF_MISS } else { 0 };
        let lookups: u64 =
            lookups.iter().flatten().map(|it| it.all + price_of_miss * it.missed).sum();
        let tile_steps =
            due.len() as u64 * length * BLOCK_OVERHEAD + lookups / LOOKUPS_PER_TILE_STEP;
        let (total, last_generation) = (self.effort.total + tile_steps, tile_steps / length);
        self.effort = Effort { total, last_generation, is_known: true, ..self.effort };
        let (changes, nodes): (Vec<_>, _) = changed.into_iter().flatten().unzip();
        self.cells = self.cells.with_nodes(self.level, nodes);
        let comes_round = self.rules[0] == self.rules[1] || length.is_multiple_of(2);
        let taken =
            if changes.is_empty() && comes_round { generations / length * length } else { length };
        self.last_pass = Some((length, changes));
        Ok((taken, work))
    }

    /// The pattern's bounds and a sheet round them, if it is to have one to itself.
    fn sheet_for_all(&self) -> Option<[Area; 2]> {
        let is_suited =
            self.rule.range() > 1 && self.rules[0] == self.rules[1] && !self.rules[0].has_b0();
        let bounds = is_suited
            .then(|| self.cells.bounds())?
            .filter(|it| it.width.max(it.height) <= WIDEST_ALONE)?;
        // On a finite board the sheet stops at the edge, and there must be room for one generation.
        let whole = bounds.grown(self.margin(2) + ROOM).overlap(self.topology.area())?;
        whole.encloses(bounds.grown(self.margin(2))).then_some([bounds, whole])
    }

    /// Like [`Self::pass`], on one sheet of `whole`. Only the cells in range of a live one are stepped.
    fn pass_alone<S: Sheet>(&mut self, [bounds, whole]: [Area; 2], generations: u64) -> (u64, u64) {
        let [from, to] = &mut <[S; 2]>::default();
        to.reset(whole);
        self.paint(from, whole);
        // What the other sheet has left from two generations ago must be written over too.
        let (mut live, mut stale, mut taken, mut work) = (Some(bounds), None, 0, 0);
        while let Some(bounds) = live.filter(|_| taken < generations.min(LONGEST_ALONE)) {
            let window = bounds.grown(self.margin(1)).joined(stale.unwrap_or(bounds));
            if !whole.encloses(window.grown(self.margin(1))) {
                break;
            }
            from.step(&self.rules[0], to, Window::of(window, whole), self.resources.simd);
            std::mem::swap(from, to);
            (live, stale) = (from.bounds(window, whole), live);
            (taken, work) =
                (taken + 1, work + price_of_cells(&self.rule, window.width * window.height));
        }
        let leaf_at = |tile| {
            live.and_then(|it| TilePart::of(tile, it, whole))
                .map_or(Node::Empty, |part| from.leaf(part))
        };
        let level = level_for(whole.width.max(whole.height)).max(TILE_LEVEL);
        let cells =
            Pattern::from_tree(node_of(whole.corner(), level, &leaf_at), level, whole.corner());
        (self.cells, self.last_pass) = (self.topology.align(&cells, self.level), None);
        (taken, work)
    }

    fn margin(&self, generations: u64) -> Coord {
        Coord::from(generations) * Coord::from(self.rule.range())
    }

    fn wherever_anything_may_change(&self) -> Vec<Area> {
        if self.rules[0].has_b0() {
            return vec![self.topology.area()];
        }
        let mut areas = Vec::new();
        self.cells.visit_nodes(self.topology.area(), self.level, &mut |corner, node| {
            areas.extend(difference(node, &Node::Empty, corner, self.level));
        });
        areas
    }

    /// Their corners.
    fn blocks_near(&self, areas: &[Area], margin: Coord) -> Vec<Cell> {
        let (origin, level) = (self.cells.tree().2, self.level);
        let lines = |first: Coord, end: Coord, origin: Coord| {
            ((first - origin) >> level..=(end - 1 - origin) >> level)
                .map(move |line| origin + (line << level))
        };
        let mut corners = Vec::new();
        for near in areas.iter().map(|area| area.grown(margin)) {
            for chart in self.topology.charts(near) {
                let Some(part) = chart.area.overlap(near).map(|part| chart.area_on_board(part))
                else {
                    continue;
                };
                for y in lines(part.y, part.bottom(), origin.y) {
                    corners.extend(lines(part.x, part.right(), origin.x).map(|x| Cell::new(x, y)));
                }
            }
        }
        corners.sort_unstable();
        corners.dedup();
        corners
    }

    /// Returns the blocks that changed, and how many lookups that took.
    fn step_each<S: Sheet>(
        &self,
        corners: &[Cell],
        generations: u64,
        control: &Control,
    ) -> Result<(Vec<Changed>, [Lookups; 2]), Cancelled> {
        let mut sheets = <[S; 2]>::default();
        let step = |&corner| {
            control.check().map(|()| self.step(corner, generations, &mut sheets)).transpose()
        };
        let changed = corners.iter().filter_map(step).collect::<Result<_, _>>()?;
        Ok((changed, sheets.each_ref().map(S::lookups)))
    }

    /// Makes `sheet` a copy of `whole`, and returns an area of it that holds every live cell.
    fn paint(&self, sheet: &mut impl Sheet, whole: Area) -> Option<Area> {
        let mut painted: Option<Area> = None;
        sheet.reset(whole);
        for chart in self.topology.charts(whole) {
            let Some(part) = chart.area.overlap(whole) else { continue };
            // Moving the whole pattern is free, but turning it is not.
            let near = if chart.is_turned() {
                &self.cells.within(chart.area_on_board(part))
            } else {
                &self.cells
            };
            chart.cells_in_copy(near).visit_nodes(part, TILE_LEVEL, &mut |corner, leaf| {
                TilePart::of(corner, part, whole)
                    .into_iter()
                    .for_each(|part| sheet.paint(leaf, part));
                let tile = Area::new(corner, 1 << TILE_LEVEL, 1 << TILE_LEVEL);
                painted = Some(painted.map_or(tile, |it| it.joined(tile)));
            });
        }
        painted
    }

    fn step(
        &self,
        corner: Cell,
        generations: u64,
        [from, to]: &mut [impl Sheet; 2],
    ) -> Option<Changed> {
        let board = self.topology.area();
        let own = Area::new(corner, 1 << self.level, 1 << self.level).overlap(board)?;
        let whole = own.grown(self.margin(generations));
        let painted = self.paint(from, whole);
        let painted = if self.rules[0].has_b0() { whole } else { painted? };
        to.reset(whole);
        for left in (0..generations).rev() {
            let known = own.grown(self.margin(left));
            let known = if self.topology.has_seams() { known } else { known.overlap(board)? };
            let (rule, reached) = (
                &self.rules[(generations - 1 - left) as usize % 2],
                painted.grown(self.margin(generations - left)),
            );
            if let Some(window) = known.overlap(reached) {
                from.step(rule, to, Window::of(window, whole), self.resources.simd);
            }
            std::mem::swap(from, to);
        }
        let node = node_of(corner, self.level, &|tile| {
            TilePart::of(tile, own, whole).map_or(Node::Empty, |part| from.leaf(part))
        });
        let change = difference(&node, &self.cells.square(corner, self.level), corner, self.level)?;
        Some((change.overlap(board)?, (corner, node)))
    }
}

fn node_of(corner: Cell, level: u32, leaf_at: &impl Fn(Cell) -> Node) -> Node {
    match level {
        TILE_LEVEL => leaf_at(corner),
        _ => Node::branch(std::array::from_fn(|index| {
            node_of(corner + quarter_offset(index, level), level - 1, leaf_at)
        })),
    }
}

/// An area that holds every leaf in which two nodes differ.
fn difference(a: &Node, b: &Node, corner: Cell, level: u32) -> Option<Area> {
    if level == TILE_LEVEL || a.identity() == b.identity() {
        return (a.planes() != b.planes()).then(|| Area::new(corner, 1 << level, 1 << level));
    }
    let of_quarter = |index: usize| {
        difference(
            &a.quarters()[index],
            &b.quarters()[index],
            corner + quarter_offset(index, level),
            level - 1,
        )
    };
    (0..4).filter_map(of_quarter).reduce(Area::joined)
}

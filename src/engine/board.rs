//! Runs a torus or a bounded board on whichever engine is cheaper: the grid while much is going on,
//! and a stepper while most of the board can sleep.

use super::grid::{Grid, digits_for};
use super::states::Blocks;
use super::stepper::Stepper;
use super::tiles::{self, RIM_PRICE, Tiles};
use super::{Engine, Halt, Resources, Run};
use crate::base::geom::Size;
use crate::model::pattern::{Pattern, Soup};
use crate::model::rule::Rule;
use crate::model::topology::Topology;

/// In the time that it takes to step one tile, the grid steps this many cells.
const GRID_CELLS_PER_TILE: u64 = 1 << 14;

/// On the grid, tiles are tried after this many generations, and then twice as many, and so on.
const FIRST_TRIAL: u64 = 1 << 13;
/// A trial holds the board three times over, so a larger board stays on the grid once it is there.
const MOST_TRIED_CELLS: u64 = 1 << 26;

pub struct Board {
    topology: Topology,
    size: Size,
    resources: Resources,
    /// The binary digits that each cell needs to count its dying.
    digits: usize,
    cells_in: CellsIn,
    /// The generations that the grid is to run before the next trial, and those that it has.
    interval: u64,
    waited: u64,
}

/// Who has the present cells.
enum CellsIn {
    Neither(Pattern),
    Grid(Box<Grid>),
    Tiles(Box<Tiles>),
    /// Tiles have only two states.
    Blocks(Box<Blocks>),
}

impl Board {
    /// Any later rule must have as many states as `rule`.
    pub fn new(topology: Topology, size: Size, rule: &Rule, resources: Resources) -> Self {
        let (digits, cells_in) = (digits_for(rule), CellsIn::Neither(Pattern::default()));
        Self { topology, size, resources, digits, cells_in, interval: FIRST_TRIAL, waited: 0 }
    }

    /// The work, in tiles, that the grid takes for one generation.
    fn price_of_grid(&self) -> u64 {
        self.size.count() / GRID_CELLS_PER_TILE
    }

    fn suits_blocks(&self, price: u64) -> bool {
        price < self.price_of_grid() * (1 + self.digits as u64)
    }

    fn is_sparse(&self, cells: &Pattern) -> bool {
        // Counting the tiles of a full board would take longer than the step that follows.
        let price = self.price_of_grid();
        cells.population() < u128::from(price) * 256 && tiles::needed_for(cells) * 2 < price
    }

    fn empty_grid(&self) -> Result<Box<Grid>, Halt> {
        let wraps = matches!(self.topology, Topology::Torus(_));
        Grid::new(self.size, wraps, self.resources)?.with_digits(self.digits).map(Box::new)
    }

    fn move_to_tiles(&mut self) {
        let tiles = Tiles::new(&self.pattern(), self.topology, self.resources.simd);
        self.cells_in = CellsIn::Tiles(tiles.into());
    }

    fn move_to_grid(&mut self) -> Result<(), Halt> {
        let cells = self.pattern();
        self.cells_in = CellsIn::Neither(cells.clone());
        let mut grid = self.empty_grid()?;
        grid.load(&cells);
        self.cells_in = CellsIn::Grid(grid);
        self.waited = 0;
        Ok(())
    }
}

impl Engine for Board {
    fn load(&mut self, cells: &Pattern) {
        self.interval = FIRST_TRIAL;
        self.waited = 0;
        let is_sparse = self.is_sparse(cells);
        match &mut self.cells_in {
            CellsIn::Grid(grid) if !is_sparse => grid.load(cells),
            _ => self.cells_in = CellsIn::Neither(cells.clone()),
        }
    }

    fn load_soup(&mut self, soup: &Soup) -> Result<(), Halt> {
        let mut grid = self.empty_grid()?;
        grid.load_soup(soup)?;
        self.cells_in = CellsIn::Grid(grid);
        Ok(())
    }

    fn pattern(&mut self) -> Pattern {
        match &mut self.cells_in {
            CellsIn::Neither(cells) => cells.clone(),
            CellsIn::Grid(grid) => grid.pattern(),
            CellsIn::Tiles(tiles) => tiles.pattern(),
            CellsIn::Blocks(blocks) => blocks.pattern(),
        }
    }

    fn into_pattern(mut self: Box<Self>) -> Pattern {
        match self.cells_in {
            CellsIn::Grid(grid) => grid.into_pattern(),
            _ => self.pattern(),
        }
    }

    fn advance(&mut self, run: &mut Run) -> Result<(), Halt> {
        let Run { rule, chance, .. } = *run;
        // Where empty space may come alive, nothing sleeps.
        let can_sleep = rule.is_plain() && !rule.has_b0() && !chance.has_rates();
        let price = self.price_of_grid();
        let has_trials =
            can_sleep && price > 4 * RIM_PRICE && self.size.count() <= MOST_TRIED_CELLS;
        while run.goes_on()? {
            match &mut self.cells_in {
                CellsIn::Neither(_) => {
                    let cells = self.pattern();
                    if can_sleep && self.is_sparse(&cells) {
                        self.move_to_tiles()
                    } else if self.digits > 0
                        && cells.population() < 1 << 20
                        && self.suits_blocks(Blocks::price_of(&cells, rule))
                    {
                        self.cells_in = CellsIn::Blocks(
                            Blocks::new(&cells, self.topology, rule, self.resources)?.into(),
                        );
                    } else {
                        self.move_to_grid()?
                    }
                }
                CellsIn::Grid(_) if has_trials && self.waited >= self.interval => {
                    self.interval *= 2;
                    self.move_to_tiles();
                }
                CellsIn::Grid(grid) => {
                    let wait = if has_trials { self.interval - self.waited } else { u64::MAX };
                    let length = run.remaining().min(wait);
                    let mut leg = Run { target: run.generation + length, ..*run };
                    let outcome = grid.advance(&mut leg);
                    run.generation = leg.generation;
                    outcome?;
                    self.waited += length;
                }
                CellsIn::Blocks(blocks) => {
                    blocks.step(run, 0)?;
                    let price = blocks.effort().last_generation;
                    if !self.suits_blocks(price) {
                        self.move_to_grid()?;
                    }
                }
                CellsIn::Tiles(tiles) => {
                    let is_cheaper = |it: &Tiles| {
                        it.is_waking() || it.last_work + RIM_PRICE * it.last_rim_work <= price
                    };
                    let end = tiles.work + (1 << 15);
                    run.took(tiles.advance([rule; 2], run.remaining(), &|it| {
                        it.work < end && is_cheaper(it)
                    }));
                    if !is_cheaper(tiles) {
                        self.move_to_grid()?;
                    }
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
#[test]
fn a_board_goes_to_the_grid_as_it_fills_and_to_tiles_as_it_settles() {
    use crate::base::rng::Seed;
    for (seed, size) in [Size::new(1100, 1111), Size::new(1280, 1024)].into_iter().enumerate() {
        let topology = [Topology::Torus(size), Topology::Bounded(size)][seed];
        let soup = Soup { size: Size::square(30), density: 0.5, seed: Seed::new(seed as u64) };
        let mut cells = topology.centre(&soup.pattern()).unwrap();
        let mut board = Board::new(topology, size, &Rule::LIFE, Resources::default());
        let mut oracle = board.empty_grid().unwrap();
        // Seeds explodes. With no births, what is left soon stops changing.
        for (rule, legs) in
            [("B2/S", [(9, true), (1500, false)]), ("B/S012", [(9, false), (FIRST_TRIAL, true)])]
        {
            board.load(&cells);
            oracle.load(&cells);
            let (rule, control) = (rule.parse().unwrap(), crate::base::control::Control::default());
            for (generations, is_on_tiles) in legs {
                board.advance(&mut Run::new(rule, generations, &control)).unwrap();
                oracle.advance(&mut Run::new(rule, generations, &control)).unwrap();
                cells = board.pattern();
                assert_eq!(cells, oracle.pattern());
                assert_eq!(
                    matches!(board.cells_in, CellsIn::Tiles(_)),
                    is_on_tiles,
                    "{rule} {generations}"
                );
            }
        }
    }
}

//! Trying a piece on a board, at one place and in one pose: does it act on the board, and is it whole
//! afterwards? Places and catalysts both ask this many thousands of times.
//!
//! The board is run once by itself, to note when it comes near each cell. A piece that stays where it
//! is then need only be run from just before that time, and not at all where nothing ever comes.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::Analyst;
use crate::analysis::fate::growth::gun_period;
use crate::analysis::fate::prove::{Fate, fate_of};
use crate::analysis::identify::quick_cycle;
use crate::analysis::if_known;
use crate::analysis::objects::find::{COMMON_PERIOD, find_objects};
use crate::analysis::objects::physics::Physics;
use crate::base::geom::{Area, Cell};
use crate::engine::Halt;
use crate::model::pattern::{Pattern, State, Turn};
use crate::model::symmetry::turned;
use crate::model::topology::Topology;
use crate::model::world::World;

/// The generations from one look to the next. It is prime, so that it keeps step with no stream, and
/// under 20, so that nothing which is whole for 20 generations is missed.
pub const STRIDE: u64 = 19;
/// A piece has this many looks in which to recover.
pub const LOOKS: u64 = 7;
/// What moves or fires is first looked at after this many strides.
const ROAMING_STRIDES: u64 = 24;
const LONGEST_PERIOD: u64 = 128;

/// Cells, each with the state that it has while the piece is whole.
type Signs = Vec<(Cell, State)>;

/// What a piece does by itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Nature {
    Stays { period: u64 },
    Flies { period: u64 },
    Fires { period: u64 },
    Changes,
}

impl Nature {
    pub fn of(analyst: &mut Analyst, alone: &World) -> Result<Nature, Halt> {
        if let Some(cycle) = quick_cycle(analyst, alone, LONGEST_PERIOD, true)? {
            let period = cycle.period;
            return Ok(if cycle.moves() {
                Nature::Flies { period }
            } else {
                Nature::Stays { period }
            });
        }
        let period = period_as_gun(analyst, alone)?;
        Ok(period.map_or(Nature::Changes, |period| Nature::Fires { period }))
    }

    /// How to tell that the piece is whole. It began within `first`,
    /// and by itself would now be `alone`.
    pub fn signs(self, first: Area, alone: &Pattern) -> Signs {
        let cells: FxHashSet<Cell> = match self {
            Nature::Stays { .. } | Nature::Flies { .. } => {
                alone.cells().into_iter().flat_map(|cell| cell.neighbours().chain([cell])).collect()
            }
            // What becomes of all that a gun has fired is no harm to it.
            Nature::Fires { .. } | Nature::Changes => {
                Pattern::solid(first).cells().into_iter().collect()
            }
        };
        cells.into_iter().map(|cell| (cell, alone.state_at(cell))).collect()
    }
}

pub fn period_as_gun(analyst: &mut Analyst, world: &World) -> Result<Option<u64>, Halt> {
    let on_the_plane = World { topology: Topology::Plane, ..world.clone() };
    let Some(Fate::Growing(grown, trend)) = if_known(fate_of(analyst, &on_the_plane, 2048))? else {
        return Ok(None);
    };
    analyst.if_affordable(analyst.search_work, |analyst| gun_period(analyst, &grown, &trend))
}

pub fn shows(world: &World, signs: &[(Cell, State)], at: Cell) -> bool {
    let state_at = |cell| world.topology.locate(cell + at).map_or(0, |it| world.state_at(it));
    signs.iter().all(|&(cell, state)| state_at(cell) == state)
}

/// A piece in one orientation and one phase, alone on the plane round (0, 0).
pub struct Pose {
    pub first: World,
    nature: Nature,
    /// Every cell that it ever has, if it stays where it is.
    footprint: Option<Vec<Cell>>,
    /// By age: its cells, and the signs that it is whole.
    known: FxHashMap<u64, (Pattern, Signs)>,
}

impl Pose {
    /// Every different pose, the piece's own first. A device that comes with a glider to show what it
    /// does is taken without it.
    pub fn all(analyst: &mut Analyst, piece: &World) -> Result<Vec<Pose>, Halt> {
        let piece = World { topology: Topology::Plane, ..piece.clone() };
        let bare = without_ships(analyst, &piece)?;
        let (mut phase, nature) = match Nature::of(analyst, &bare)? {
            nature @ Nature::Stays { .. } if !bare.cells.is_empty() => (bare, nature),
            _ => (piece.clone(), Nature::of(analyst, &piece)?),
        };
        let period = match nature {
            Nature::Stays { period } | Nature::Flies { period } | Nature::Fires { period } => {
                period
            }
            Nature::Changes => 1,
        };
        let mut poses: Vec<Pose> = Vec::new();
        for _ in 0..period.min(LONGEST_PERIOD) {
            let mut cells = phase.cells.clone();
            // A hexagonal grid has six turns. On squares, the last two of these only repeat.
            for turn in [Turn::Clockwise; 6].into_iter().chain([Turn::Mirror]).cycle().take(13) {
                let first = World { cells: cells.centred_on(Cell::default()), ..piece.clone() };
                if poses.iter().all(|it| it.first.cells != first.cells) {
                    poses.push(Pose::new(analyst, first, nature)?);
                }
                cells = turned(&cells, turn, &piece.rule).unwrap_or(cells);
            }
            phase = analyst.advanced(&phase, 1)?;
        }
        Ok(poses)
    }

    fn new(analyst: &mut Analyst, first: World, nature: Nature) -> Result<Pose, Halt> {
        let mut footprint = None;
        if let Nature::Stays { period } = nature {
            let (mut all, mut phase) = (first.cells.clone(), first.clone());
            for _ in 1..period {
                phase = analyst.advanced(&phase, 1)?;
                all = all.union(&phase.cells);
            }
            footprint = Some(all.cells());
        }
        Ok(Pose { first, nature, footprint, known: FxHashMap::default() })
    }

    pub fn stays(&self) -> bool {
        self.footprint.is_some()
    }

    fn at_age(&mut self, analyst: &mut Analyst, age: u64) -> Result<&(Pattern, Signs), Halt> {
        let age = if let Nature::Stays { period } = self.nature { age % period } else { age };
        if !self.known.contains_key(&age) {
            let cells = analyst.advanced(&self.first, age)?.cells;
            let signs = self.nature.signs(
                self.first.cells.bounds().unwrap_or(Area::new(Cell::default(), 1, 1)),
                &cells,
            );
            self.known.insert(age, (cells, signs));
        }
        Ok(&self.known[&age])
    }
}

fn without_ships(analyst: &mut Analyst, piece: &World) -> Result<World, Halt> {
    let physics = Physics::of(piece);
    if !physics.has_objects() {
        return Ok(piece.clone());
    }
    let found = find_objects(analyst, &piece.cells.cells(), &physics, COMMON_PERIOD)?;
    let ships = found.objects.iter().filter(|it| it.orbit.cycle.moves());
    let ships: Pattern = ships.flat_map(|it| it.cells_now()).collect();
    Ok(World { cells: piece.cells.without(&ships), ..piece.clone() })
}

/// What the board does by itself.
pub struct Scene {
    /// The board after each stride.
    pub history: Vec<World>,
    /// The first and the last age at which a live cell is near enough to share a neighbour with this one.
    pub visits: FxHashMap<Cell, [u64; 2]>,
}

fn note(visits: &mut FxHashMap<Cell, [u64; 2]>, cell: Cell, [first, last]: [u64; 2]) {
    let known = visits.entry(cell).or_insert([first, last]);
    *known = [known[0].min(first), known[1].max(last)];
}

impl Scene {
    /// Notes the visits to `window` in the next `horizon` generations.
    pub fn new(
        analyst: &mut Analyst,
        board: &World,
        window: Area,
        horizon: u64,
    ) -> Result<Scene, Halt> {
        let (mut world, mut history, mut lived) = (board.clone(), Vec::new(), FxHashMap::default());
        for age in 0..=horizon {
            history.extend((age % STRIDE == 0).then(|| world.clone()));
            for cell in world.topology.unwrap(&world.cells, window).cells() {
                note(&mut lived, cell, [age; 2]);
            }
            world = analyst.advanced(&world, 1)?;
        }
        for _ in 0..ROAMING_STRIDES + LOOKS + 2 {
            history.push(analyst.advanced(&history[history.len() - 1], STRIDE)?);
        }
        let mut visits = FxHashMap::default();
        let near = Pattern::solid(
            Area::new(Cell::default(), 1, 1).grown(2 * i128::from(board.rule.range())),
        )
        .cells();
        for (cell, ages) in lived {
            near.iter().for_each(|&by| note(&mut visits, cell + by, ages));
        }
        Ok(Scene { history, visits })
    }

    /// The first and the last age at which the board and the piece could touch.
    pub fn contact(&self, pose: &Pose, at: Cell) -> Option<[u64; 2]> {
        let Some(footprint) = &pose.footprint else { return Some([0; 2]) };
        let visits = footprint.iter().filter_map(|&cell| self.visits.get(&(cell + at)).copied());
        visits.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }
}

/// The board and a piece, running together.
#[derive(Clone)]
pub struct Trial {
    pub world: World,
    pub age: u64,
    at: Cell,
}

impl Trial {
    /// Begins at the last stride before `age`. `None` if the piece has no room there.
    pub fn begin(
        analyst: &mut Analyst,
        scene: &Scene,
        pose: &mut Pose,
        at: Cell,
        age: u64,
    ) -> Result<Option<Trial>, Halt> {
        let (board, age) = (&scene.history[(age / STRIDE) as usize], age / STRIDE * STRIDE);
        let piece = &pose.at_age(analyst, age)?.0;
        let world = World {
            cells: board.cells.union(&board.topology.wrap(&piece.moved(at))),
            ..board.clone()
        };
        let has_room = world.cells.population() == board.cells.population() + piece.population();
        Ok(has_room.then_some(Trial { world, age, at }))
    }

    /// The trial at the first look that finds the piece whole, after it has acted on the board.
    pub fn run(
        analyst: &mut Analyst,
        scene: &Scene,
        pose: &mut Pose,
        at: Cell,
    ) -> Result<Option<Trial>, Halt> {
        let Some([first, last]) = scene.contact(pose, at) else { return Ok(None) };
        let Some(mut trial) = Trial::begin(analyst, scene, pose, at, first)? else {
            return Ok(None);
        };
        if first == 0 {
            // What is touching from the start is part of the board, and no device.
            let (mut next, board) = (trial.clone(), analyst.advanced(&scene.history[0], 1)?);
            next.advance(analyst, 1)?;
            if next.has_acted(analyst, pose, &board)? {
                return Ok(None);
            }
        }
        trial.advance(analyst, if pose.stays() { STRIDE } else { ROAMING_STRIDES * STRIDE })?;
        while !trial.has_acted(analyst, pose, &scene.history[(trial.age / STRIDE) as usize])? {
            if trial.age > last {
                return Ok(None);
            }
            trial.advance(analyst, STRIDE)?;
        }
        Ok(trial.recovers(analyst, pose)?.then_some(trial))
    }

    pub fn advance(&mut self, analyst: &mut Analyst, generations: u64) -> Result<(), Halt> {
        (self.world, self.age) =
            (analyst.advanced(&self.world, generations)?, self.age + generations);
        Ok(())
    }

    /// Whether it differs from the piece and the `board`, each by itself.
    pub fn has_acted(
        &self,
        analyst: &mut Analyst,
        pose: &mut Pose,
        board: &World,
    ) -> Result<bool, Halt> {
        let piece = board.topology.wrap(&pose.at_age(analyst, self.age)?.0.moved(self.at));
        let cells = &self.world.cells;
        Ok(cells.population() != board.cells.population() + piece.population()
            || *cells != board.cells.union(&piece))
    }

    pub fn is_whole(&self, analyst: &mut Analyst, pose: &mut Pose) -> Result<bool, Halt> {
        Ok(shows(&self.world, &pose.at_age(analyst, self.age)?.1, self.at))
    }

    /// Goes on until the piece is whole, if that is soon. A busy one is whole only between its jobs.
    pub fn recovers(&mut self, analyst: &mut Analyst, pose: &mut Pose) -> Result<bool, Halt> {
        for _ in 1..LOOKS {
            if self.is_whole(analyst, pose)? {
                return Ok(true);
            }
            self.advance(analyst, STRIDE)?;
        }
        self.is_whole(analyst, pose)
    }
}

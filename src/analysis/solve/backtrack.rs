//! Fills in cells one after another, with all that follows from each, and goes back at a contradiction.
//! It learns nothing as it goes, and in a small box that makes it far quicker than a SAT solver.

/// The nine cells of a block in reading order, and then the middle one a generation later.
pub const CELLS: usize = 10;
/// Variables 0 and 1 are always dead and alive.
pub type Variable = u32;

const UNKNOWN: u8 = 2;
const POWERS: [u32; CELLS] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];
const TABLE_LENGTH: u32 = 3 * POWERS[CELLS - 1];
const CONTRADICTION: u32 = 1 << 31;

/// What follows from knowing some of the ten cells. It is indexed by their states as digits in base 3,
/// and has a bit for each cell that must be dead, and above those, for each that must be alive.
pub fn implications(outcome: impl Fn(u16) -> bool) -> Vec<u32> {
    const ALL: u32 = (1 << CELLS) - 1;
    // At first each entry has the cells that can be dead, those that can be alive, and the unknown ones.
    let mut table = vec![0u32; TABLE_LENGTH as usize];
    for block in 0..1u16 << 9 {
        let alive = u32::from(block.reverse_bits() >> 7) | u32::from(outcome(block)) << 9;
        let index: u32 = (0..CELLS).map(|cell| (alive >> cell & 1) * POWERS[cell]).sum();
        table[index as usize] = (!alive & ALL) | alive << CELLS;
    }
    for (cell, worth) in POWERS.map(|it| it as usize).into_iter().enumerate() {
        for entries in table.chunks_exact_mut(3 * worth) {
            let (known, unknown) = entries.split_at_mut(2 * worth);
            for ((entry, dead), alive) in unknown.iter_mut().zip(&*known).zip(&known[worth..]) {
                *entry = dead | alive | 1 << (2 * CELLS + cell);
            }
        }
    }
    for entry in &mut table {
        let [dead, alive, unknown] = [0, 1, 2].map(|part| *entry >> (part * CELLS) & ALL);
        let forced = (unknown & !alive) | (unknown & !dead) << CELLS;
        *entry = if dead | alive == 0 { CONTRADICTION } else { forced };
    }
    table
}

pub enum Step {
    /// Every variable has a value. Asking again goes on to the next such filling.
    Filled,
    Exhausted,
    Paused,
}

/// Which fillings need not be tried, as others that are tried are as good.
pub struct Shortcuts {
    /// At least one of the variables up to this must be alive.
    pub front: Variable,
    /// Ways to turn one filling into another, such as a reflection. For each of the first few
    /// variables from 2 on, it says which variable's value that takes.
    pub symmetries: Vec<Vec<Variable>>,
}

/// A constraint that a variable is in, and what its digit is worth there.
#[derive(Clone, Copy)]
struct Use {
    constraint: u32,
    worth: u32,
}

pub struct Backtracker<'a> {
    /// One table of [`implications`] after another.
    tables: &'a [u32],
    constraints: Vec<[Variable; CELLS]>,
    /// Where each constraint is in the tables, as things stand.
    entries: Vec<u32>,
    /// For each variable, the constraints that it is in. These come in batches of a fixed length, as a
    /// loop that ends at a varying point is slow. The last is filled out with uses that change nothing.
    uses: Vec<Box<[[Use; CELLS]]>>,
    pub values: Vec<u8>,
    /// The variables that have been set, in order.
    trail: Vec<Variable>,
    /// The first `queued` of these are the constraints that force something.
    queue: Vec<u32>,
    queued: usize,
    /// The places in the trail of the guesses whose other value is still to be tried.
    guesses: Vec<usize>,
    shortcuts: Shortcuts,
    is_stuck: bool,
}

impl<'a> Backtracker<'a> {
    /// Each constraint comes with the number of its table. Variables are guessed in the order of their numbers.
    pub fn new(
        tables: &'a [u32],
        constraints: &[(u32, [Variable; CELLS])],
        variables: usize,
        shortcuts: Shortcuts,
    ) -> Self {
        let mut values = vec![UNKNOWN; variables];
        (values[0], values[1]) = (0, 1);
        let (mut uses, mut entries) = (vec![Vec::<Use>::new(); variables], Vec::new());
        for (constraint, (table, variables)) in (0..).zip(constraints) {
            let mut entry = table * TABLE_LENGTH;
            for (&variable, worth) in variables.iter().zip(POWERS) {
                entry += u32::from(values[variable as usize]) * worth;
                // By symmetry a variable may be in one block twice.
                match &mut uses[variable as usize][..] {
                    [.., last] if last.constraint == constraint => last.worth += worth,
                    _ => uses[variable as usize].push(Use { constraint, worth }),
                }
            }
            entries.push(entry);
        }
        let idle = Use { constraint: entries.len() as u32, worth: 0 };
        let in_batches = |mut uses: Vec<Use>| {
            uses.resize(uses.len().next_multiple_of(CELLS), idle);
            uses.as_chunks().0.into()
        };
        let queued = entries.len();
        // Nothing follows from a block of which nothing is known.
        entries.push(TABLE_LENGTH - 1);
        let mut this = Self {
            tables,
            constraints: constraints.iter().map(|it| it.1).collect(),
            // At first every constraint is in it, and each of its variables can put it there once more.
            queue: (0..).take((CELLS + 1) * entries.len() + 1).collect(),
            queued,
            entries,
            uses: uses.into_iter().map(in_batches).collect(),
            values,
            trail: Vec::new(),
            guesses: Vec::new(),
            shortcuts,
            is_stuck: false,
        };
        this.is_stuck = !this.follow_up();
        this
    }

    /// Returns false at a contradiction.
    #[inline(always)]
    fn set(&mut self, variable: Variable, value: u8) -> bool {
        self.values[variable as usize] = value;
        self.trail.push(variable);
        let (entries, queue) = (&mut self.entries[..], &mut self.queue[..]);
        let (mut queued, mut all) = (self.queued, 0);
        // Nothing here branches on the cells, as the processor could not foresee which way.
        for batch in &self.uses[variable as usize] {
            for &Use { constraint, worth } in batch {
                let entry = &mut entries[constraint as usize];
                *entry -= worth << (1 - value);
                let forced = self.tables[*entry as usize];
                queue[queued] = constraint;
                queued += usize::from(forced != 0);
                all |= forced;
            }
        }
        self.queued = queued;
        all & CONTRADICTION == 0
    }

    /// Sets all that the queued constraints force. Returns false at a contradiction.
    #[inline(always)]
    fn follow_up(&mut self) -> bool {
        let mut followed = 0;
        while followed < self.queued {
            let constraint = self.queue[followed] as usize;
            let forced = self.tables[self.entries[constraint] as usize];
            if forced == 0 {
                followed += 1;
                continue;
            }
            let bit = forced.trailing_zeros() as usize;
            if forced == CONTRADICTION
                || !self.set(self.constraints[constraint][bit % CELLS], (bit / CELLS) as u8)
            {
                return false;
            }
        }
        true
    }

    /// Sets a variable and all that follows from it. Returns false at a contradiction.
    fn assume(&mut self, variable: Variable, value: u8) -> bool {
        self.queued = 0;
        self.set(variable, value) && self.follow_up()
    }

    /// Takes back the last guess, and returns its variable.
    fn go_back(&mut self) -> Option<Variable> {
        let place = self.guesses.pop()?;
        let (guessed, entries) = (self.trail[place], &mut self.entries[..]);
        for variable in self.trail.drain(place..) {
            let value = std::mem::replace(&mut self.values[variable as usize], UNKNOWN);
            for batch in &self.uses[variable as usize] {
                for &Use { constraint, worth } in batch {
                    entries[constraint as usize] += worth << (1 - value);
                }
            }
        }
        Some(guessed)
    }

    /// Whether one of the [`Shortcuts`] rules out what is filled in, which is all before `next`.
    fn is_needless(&self, last: Variable, next: Variable) -> bool {
        let Shortcuts { front, symmetries } = &self.shortcuts;
        // Live cells are guessed first. So an image that has one where the two first differ has been tried.
        let was_tried = |image: &Vec<Variable>| {
            let pairs = image.iter().map(|&it| self.values[it as usize]).zip(&self.values[2..]);
            pairs.into_iter().find(|&(theirs, &own)| theirs != own || own == UNKNOWN)
                == Some((1, &0))
        };
        ((last..next).contains(front) && !self.values[2..=*front as usize].contains(&1))
            || symmetries.iter().take_while(|it| (last as usize) < it.len()).any(was_tried)
    }

    /// Goes on for up to `guesses`, and takes those that it makes from them.
    pub fn run(&mut self, guesses: &mut u64) -> Step {
        let mut next = 2;
        while *guesses > 0 {
            if self.is_stuck {
                let Some(variable) = self.go_back() else { return Step::Exhausted };
                (next, self.is_stuck) = (variable, !self.assume(variable, 0));
                continue;
            }
            let last = next;
            let known = self.values[next as usize..].iter().take_while(|&&it| it != UNKNOWN);
            next += known.count() as Variable;
            if self.is_needless(last, next) {
                self.is_stuck = true;
            } else if next as usize == self.values.len() {
                self.is_stuck = true;
                return Step::Filled;
            } else {
                *guesses -= 1;
                self.guesses.push(self.trail.len());
                // A live cell leaves the empty box behind at once, and so finds oscillators far sooner.
                self.is_stuck = !self.assume(next, 1);
            }
        }
        Step::Paused
    }
}

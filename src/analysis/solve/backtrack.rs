//! Fills in cells one after another, with all that follows from each, and goes back at a contradiction.
//! It learns nothing as it goes, and in a small box that makes it far quicker than a SAT solver.

/// The nine cells of a block in reading order, and then the middle one a generation later.
pub const CELLS: usize = 10;
/// Variables 0 and 1 are always dead and alive.
pub type Variable = u32;

const UNKNOWN: u8 = 2;
const POWERS: [u32; CELLS] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];
const TABLE_LENGTH: u32 = 3 * POWERS[CELLS - 1];
const CONTRADICTION: u32 = u32::MAX;

/// What follows from knowing some of the ten cells. It is indexed by their states as digits in base 3,
/// and has a bit for each cell that must be dead, and above those, for each that must be alive.
pub fn implications(outcome: impl Fn(u16) -> bool) -> Vec<u32> {
    // At first each entry has the states that each cell can have.
    let mut table = vec![0u32; TABLE_LENGTH as usize];
    let digit = |index: usize, cell: usize| index / POWERS[cell] as usize % 3;
    for index in 0..table.len() {
        table[index] = match (0..CELLS).find(|&cell| digit(index, cell) == 2) {
            Some(cell) => {
                table[index - POWERS[cell] as usize] | table[index - 2 * POWERS[cell] as usize]
            }
            None if outcome(
                (0..9).fold(0, |block, cell| block << 1 | digit(index, cell) as u16),
            ) != (digit(index, 9) == 1) =>
            {
                0
            }
            None => (0..CELLS).map(|cell| 1 << (cell + CELLS * digit(index, cell))).sum(),
        };
    }
    let forced = |(index, possible): (usize, u32)| {
        let unknown: u32 = (0..CELLS).map(|cell| u32::from(digit(index, cell) == 2) << cell).sum();
        if possible == 0 {
            CONTRADICTION
        } else {
            (unknown & !(possible >> CELLS)) | (unknown & !possible) << CELLS
        }
    };
    table.into_iter().enumerate().map(forced).collect()
}

pub enum Step {
    /// Every variable has a value. Asking again goes on to the next such filling.
    Filled,
    Exhausted,
    Paused,
}

#[derive(Clone)]
pub struct Backtracker<'a> {
    /// One table of [`implications`] after another.
    tables: &'a [u32],
    constraints: Vec<[Variable; CELLS]>,
    /// Where each constraint is in the tables, as things stand.
    entries: Vec<u32>,
    /// The constraints that a variable is in, each with its digit's worth there.
    uses: Vec<Vec<(u32, u32)>>,
    pub values: Vec<u8>,
    /// The variables that have been set, in order, and how many of them have been followed up.
    trail: Vec<Variable>,
    followed: usize,
    /// The places in the trail of the guesses whose other value is still to be tried.
    guesses: Vec<usize>,
    /// At least one of the variables up to this must be alive.
    front: Variable,

    is_stuck: bool,
}

impl<'a> Backtracker<'a> {
    /// Each constraint comes with the number of its table. Variables are guessed in the order of their numbers.
    pub fn new(
        tables: &'a [u32],
        constraints: &[(u32, [Variable; CELLS])],
        variables: usize,
        front: Variable,
    ) -> Self {
        let mut values = vec![UNKNOWN; variables];
        (values[0], values[1]) = (0, 1);
        let (mut uses, mut entries) = (vec![Vec::new(); values.len()], Vec::new());
        for (number, (table, variables)) in (0..).zip(constraints) {
            let digits = variables.iter().zip(POWERS);
            entries.push(
                table * TABLE_LENGTH
                    + digits
                        .clone()
                        .map(|(&it, worth)| u32::from(values[it as usize]) * worth)
                        .sum::<u32>(),
            );
            digits.for_each(|(&variable, worth)| uses[variable as usize].push((number, worth)));
        }
        let constraints = constraints.iter().map(|it| it.1).collect();
        let (trail, guesses) = (Vec::new(), Vec::new());
        let mut this = Self {
            tables,
            constraints,
            entries,
            uses,
            values,
            trail,
            followed: 0,
            guesses,
            front,
            is_stuck: false,
        };
        this.is_stuck = !(0..this.entries.len()).all(|constraint| this.follow(constraint));
        this
    }

    #[inline]
    fn set(&mut self, variable: Variable, value: u8) {
        self.values[variable as usize] = value;
        self.trail.push(variable);
        for &(constraint, worth) in &self.uses[variable as usize] {
            self.entries[constraint as usize] -= worth << (1 - value);
        }
    }

    /// Sets whatever the constraint now forces. Returns false at a contradiction.
    #[inline]
    fn follow(&mut self, constraint: usize) -> bool {
        let mut forced = self.tables[self.entries[constraint] as usize];
        if forced == CONTRADICTION {
            return false;
        }
        while forced != 0 {
            let bit = forced.trailing_zeros() as usize;
            let variable = self.constraints[constraint][bit % CELLS];
            // By symmetry a variable may be in one block twice. Any clash shows when it is followed up.
            if self.values[variable as usize] == UNKNOWN {
                self.set(variable, (bit / CELLS) as u8);
            }
            forced &= forced - 1;
        }
        true
    }

    fn follow_up(&mut self) -> bool {
        while let Some(&variable) = self.trail.get(self.followed) {
            self.followed += 1;
            if !(0..self.uses[variable as usize].len())
                .all(|it| self.follow(self.uses[variable as usize][it].0 as usize))
            {
                return false;
            }
        }
        true
    }

    /// Takes back the last guess, and sets its variable the other way. Returns that variable.
    fn go_back(&mut self) -> Option<Variable> {
        let place = self.guesses.pop()?;
        let (guessed, guess) = (self.trail[place], self.values[self.trail[place] as usize]);
        for variable in self.trail.drain(place..) {
            let value = std::mem::replace(&mut self.values[variable as usize], UNKNOWN);
            self.uses[variable as usize].iter().for_each(|&(constraint, worth)| {
                self.entries[constraint as usize] += worth << (1 - value)
            });
        }
        self.followed = place;
        self.set(guessed, 1 - guess);
        Some(guessed)
    }

    /// Goes on for up to `guesses`, and takes those that it makes from them.
    pub fn run(&mut self, guesses: &mut u64) -> Step {
        let mut next = 2;
        while *guesses > 0 {
            if std::mem::take(&mut self.is_stuck) || !self.follow_up() {
                let Some(variable) = self.go_back() else {
                    self.is_stuck = true;
                    return Step::Exhausted;
                };
                next = variable;
                continue;
            }
            let was_in_front = next <= self.front;
            next +=
                self.values[next as usize..].iter().take_while(|&&value| value != UNKNOWN).count()
                    as Variable;
            if was_in_front
                && next > self.front
                && !self.values[2..=self.front as usize].contains(&1)
            {
                self.is_stuck = true;
            } else if next as usize == self.values.len() {
                self.is_stuck = true;
                return Step::Filled;
            } else {
                *guesses -= 1;
                self.guesses.push(self.trail.len());
                // A live cell leaves the empty box behind at once, and so finds oscillators far sooner.
                self.set(next, 1);
            }
        }
        Step::Paused
    }
}

//! Rules. Whatever its notation, a plain rule is a map from each of the 512 blocks of 3x3 cells to
//! what becomes of the middle one. The other [`Family`]s add states to such a map, or stand in for it.

mod block;
mod family;
mod file;
mod interned;
mod letters;
mod marks;
mod names;
mod notation;
mod range;
mod range_fault;
#[cfg(test)]
mod tests;
mod weights;

pub use block::{Block, Neighbourhood};
pub use family::{Family, NoSuchState, decayed};
pub use file::{
    Located as RuleFileError, SIGNATURE as RULE_FILE_SIGNATURE, WIREWORLD as WIREWORLD_FILE,
    is_name,
};
pub use letters::{letter_of, letters};
pub use marks::{BOUNDARY, TRAILS};
pub use names::{NAMED_RULES, means_another_rule_in_lifeviewer, named_rules};
pub use notation::RuleError;
pub use range::RangeRule;

/// One bit for each [`Block`].
type Map = [u64; 8];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rule {
    family: Family,
    map: Map,
    notation: Notation,
    /// For dead cells and then for live ones, a bit for each neighbour count that gives life in
    /// every arrangement.
    counts: [u16; 2],
    /// Like `counts`, but for the counts that give life in at least one arrangement.
    possible_counts: [u16; 2],
}

/// How a rule is written. It is part of the rule, so that a file is saved as it came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Notation {
    /// `B3/S23`, with Hensel's letters in the Moore neighbourhood.
    Counts(Neighbourhood),
    Map(Neighbourhood),
    Wolfram(u8),
}

impl Rule {
    pub const LIFE: Rule = {
        let (mut map, mut block) = ([0; 8], 0);
        while block < Block::COUNT {
            let count = Neighbourhood::Moore.count(Block(block));
            let lives = count == 3 || (count == 2 && block & Block::CENTRE.0 != 0);
            map[block as usize / 64] |= (lives as u64) << (block % 64);
            block += 1;
        }
        let (notation, counts) = (Notation::Counts(Neighbourhood::Moore), [0b1000, 0b1100]);
        Rule { family: Family::Plain, map, notation, counts, possible_counts: counts }
    };

    fn from_fn(notation: Notation, outcome: impl Fn(Block) -> bool) -> Rule {
        let mut rule = Rule {
            family: Family::Plain,
            map: [0; 8],
            notation,
            counts: [0; 2],
            possible_counts: [0; 2],
        };
        let mut deadly_counts = [0; 2];
        for block in Block::all() {
            let (state, count) = (usize::from(block.is_alive()), 1 << rule.count(block));
            if outcome(block) {
                rule.map[usize::from(block.0 / 64)] |= 1 << (block.0 % 64);
                rule.possible_counts[state] |= count;
            } else {
                deadly_counts[state] |= count;
            }
        }
        rule.counts = [0, 1].map(|state| rule.possible_counts[state] & !deadly_counts[state]);
        rule
    }

    /// `outcome` must be the same for a block however it is turned.
    pub fn isotropic(outcome: impl Fn(Block) -> bool) -> Rule {
        Rule::from_fn(Notation::Counts(Neighbourhood::Moore), outcome)
    }

    /// Any rule of two states that looks no further than the eight neighbours.
    pub fn of_map(outcome: impl Fn(Block) -> bool) -> Rule {
        Rule::from_fn(Notation::Map(Neighbourhood::Moore), outcome)
    }

    /// Whether the middle cell is alive in the next generation.
    #[inline]
    pub fn outcome(&self, Block(block): Block) -> bool {
        self.map[usize::from(block / 64) % 8] >> (block % 64) & 1 == 1
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        match self.notation {
            Notation::Counts(neighbourhood) | Notation::Map(neighbourhood) => neighbourhood,
            Notation::Wolfram(_) => Neighbourhood::Moore,
        }
    }

    /// The middle cell's live neighbours, of those that count.
    pub fn count(&self, block: Block) -> u8 {
        self.neighbourhood().count(block)
    }

    /// Whether a cell is alive in the next generation, however its live neighbours lie.
    #[inline]
    pub fn next(&self, alive: bool, neighbours: u8) -> bool {
        self.counts[usize::from(alive)] >> neighbours & 1 == 1
    }

    /// Whether a count gives life in some arrangement, or in the one that has this letter.
    pub fn gives_life(&self, alive: bool, neighbours: u8, letter: Option<char>) -> bool {
        match letters(neighbours).find(|(known, _)| Some(*known) == letter) {
            Some((_, block)) => self.outcome(block.with_centre(alive)),
            None => self.counts(alive).any(|count| count == neighbours),
        }
    }

    /// Whether what becomes of such a cell depends on how its live neighbours lie.
    pub fn depends_on_arrangement(&self, alive: bool, neighbours: u8) -> bool {
        let state = usize::from(alive);
        (self.possible_counts[state] ^ self.counts[state]) >> neighbours & 1 == 1
    }

    /// The neighbour counts with which a live cell may survive, or a dead one be born.
    pub fn counts(&self, alive: bool) -> impl Iterator<Item = u8> + use<> {
        let counts = self.possible_counts[usize::from(alive)];
        (0..=8).filter(move |&neighbours| counts >> neighbours & 1 == 1)
    }

    /// Whether all that matters is how many of the eight neighbours are alive.
    pub fn is_totalistic(&self) -> bool {
        self.neighbourhood() == Neighbourhood::Moore && self.counts == self.possible_counts
    }

    /// Whether it is in the B/S notation for eight neighbours, which can take Hensel's letters. It
    /// need not use any.
    pub fn has_letters(&self) -> bool {
        self.notation == Notation::Counts(Neighbourhood::Moore)
    }

    pub fn has_hexagonal_letters(&self) -> bool {
        self.notation == Notation::Counts(Neighbourhood::Hexagonal)
            && self.counts != self.possible_counts
    }

    /// Whether it does just what `other` does, however the two are written.
    pub fn acts_like(&self, other: &Rule) -> bool {
        (self.family, self.map) == (other.family, other.map)
    }

    /// Whether empty space comes alive.
    pub fn has_b0(&self) -> bool {
        self.outcome(Block::default())
    }

    /// Whether B0 can be run on an endless board, by keeping the cells that differ from the background.
    pub fn can_run_on_a_live_background(&self) -> bool {
        matches!(self.family, Family::Plain | Family::Range(_)) && self.states() == 2
    }

    /// Whether the endless empty space round the pattern is alive at this generation. Under B0 it is taken
    /// to be always alive if a full block survives, and otherwise alive at odd generations.
    pub fn has_live_background(&self, generation: u64) -> bool {
        self.can_run_on_a_live_background()
            && self.has_b0()
            && (self.outcome(Block::FULL) || generation % 2 == 1)
    }

    /// The rule that takes the cells which differ from the background on from this generation. It
    /// has no B0, so only finitely many cells need to be stored.
    pub fn against_background(&self, generation: u64) -> Rule {
        if !self.has_b0() || !self.can_run_on_a_live_background() {
            return *self;
        }
        let [now, next] = [generation, generation + 1].map(|at| self.has_live_background(at));
        if let Family::Range(rule) = self.family {
            return Rule::of_range(rule.inverted(now, next));
        }
        self.changed(|block| self.outcome(if now { block.inverted() } else { block }) != next)
    }

    /// This rule with the outcome changed for a count, or for only one of its letters.
    pub fn with(&self, alive: bool, neighbours: u8, letter: Option<char>, next: bool) -> Rule {
        self.changed(|block| {
            let is_meant = (block.is_alive(), self.count(block)) == (alive, neighbours)
                && letter.is_none_or(|letter| letter_of(block) == Some(letter));
            if is_meant { next } else { self.outcome(block) }
        })
    }

    /// The rule with the same counts for birth and survival, in another neighbourhood.
    pub fn counting(&self, neighbourhood: Neighbourhood) -> Rule {
        if neighbourhood == self.neighbourhood() {
            return *self;
        }
        let outcome = |block: Block| self.next(block.is_alive(), neighbourhood.count(block));
        Rule { family: self.family, ..Rule::from_fn(Notation::Counts(neighbourhood), outcome) }
    }

    fn changed(&self, outcome: impl Fn(Block) -> bool) -> Rule {
        let notation = match self.notation {
            Notation::Wolfram(_) => Notation::Map(Neighbourhood::Moore),
            notation => notation,
        };
        Rule { family: self.family, ..Rule::from_fn(notation, outcome) }
    }
}

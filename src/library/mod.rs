//! The patterns that come with the program, from the files in `patterns/`.

use std::sync::LazyLock;

use crate::base::text::folded;
use crate::format::{self, Document, Notes, ReadOptions};
use crate::model::rule::Rule;

/// Pairs each file's name with its text.
macro_rules! files {
    (in $folder:literal: $($id:literal)*) => {
        &[$(($id, include_str!(concat!("../../patterns/", $folder, $id, ".rle")))),*]
    };
}

pub mod collection;
pub mod lessons;

/// In the order in which they are shown.
const FILES: &[(&str, &str)] = files! { in "":
    "block" "beehive" "loaf" "boat" "ship" "tub" "pond" "barge" "long-boat" "long-ship" "long-barge"
    "mango" "eater" "snake" "long-snake" "aircraft-carrier" "ship-tie" "boat-tie" "integral-sign"
    "hat" "paperclip" "shillelagh" "big-s" "bi-pond" "tub-with-tail" "canoe" "loop"
    "dead-spark-coil" "moose-antlers" "blinker" "toad" "beacon" "clock" "bipole" "spark-coil"
    "pulsar" "caterer" "jam" "mold" "mazing" "pinwheel" "octagon" "fumarole" "unix"
    "burloaferimeter" "figure-eight" "galaxy" "blocker" "tumbler" "pentadecathlon"
    "queen-bee-shuttle" "twin-bees-shuttle" "glider" "spaceship" "middleweight-spaceship"
    "heavyweight-spaceship" "loafer" "copperhead" "weekender" "dart" "turtle" "spider"
    "canada-goose" "schick-engine" "coe-ship" "glider-gun" "new-gun" "b-52-bomber"
    "simkin-glider-gun" "first-puffer" "puffer-train" "blinker-puffer" "pufferfish" "space-rake"
    "noahs-ark" "exploder" "century" "herschel" "diehard" "b-heptomino" "pi-heptomino" "thunderbird"
    "r-pentomino" "acorn" "rabbits" "bunnies" "lidka"
    "snark" "buckaroo" "bouncer" "bumper" "rectifier" "eater-2" "eater-3" "tub-with-tail-eater"
    "r64" "fx77" "f117"
    "brain-ship" "brain-butterfly" "brain-wheel" "star-wars-orbiter" "star-wars-gun" "wire-clock"
    "wire-diodes" "wire-xor" "bosco" "bug" "history-gun" "history-sparks"
};

#[derive(Debug, PartialEq)]
pub struct Entry {
    /// The file's name without `.rle`, which is also its name on the command line.
    pub id: &'static str,
    pub document: Document,
}

/// What people call some of them for short.
const NICKNAMES: [(&str, &str); 5] = [
    ("lwss", "spaceship"),
    ("mwss", "middleweight-spaceship"),
    ("hwss", "heavyweight-spaceship"),
    ("gosper", "glider-gun"),
    ("fishhook", "eater"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    StillLifes,
    Oscillators,
    Spaceships,
    Guns,
    Puffers,
    Methuselahs,
    Circuitry,
    /// All that is not for Life's own rule.
    OtherRules,
}

/// Each group, with its heading and the words with which a member's claim (see [`Entry::claim`]) may begin.
pub const GROUPS: [(Group, &str, &[&str]); 8] = [
    (Group::StillLifes, "Still lifes", &["Still"]),
    (Group::Oscillators, "Oscillators", &["Oscillator"]),
    (Group::Spaceships, "Spaceships", &["Spaceship"]),
    (Group::Guns, "Guns", &["Gun"]),
    (Group::Puffers, "Puffers", &["Puffer"]),
    (Group::Methuselahs, "Methuselahs", &["Settles", "Dies"]),
    (Group::Circuitry, "Circuitry", &["Turns", "Eats", "Moves"]),
    (Group::OtherRules, "More rules", &[]),
];

impl Group {
    pub fn heading(self) -> &'static str {
        GROUPS[self as usize].1
    }
}

impl Entry {
    fn read_all(files: &[(&'static str, &str)]) -> Vec<Entry> {
        let read = |text: &str| {
            format::read(text.as_bytes(), ReadOptions::default())
                .expect("the tests read every embedded file")
        };
        files.iter().map(|&(id, text)| Entry { id, document: read(text) }).collect()
    }

    /// The first comment: what is special about it.
    pub fn description(&self) -> &str {
        self.document.notes.comments.first().map_or("", String::as_str)
    }

    /// The second comment: what it does, in a form that the tests check.
    pub fn claim(&self) -> &str {
        self.document.notes.comments.get(1).map_or("", String::as_str)
    }

    /// The period that it claims.
    pub fn period(&self) -> Option<u64> {
        self.claimed_number("period ")
    }

    /// The number after `words` in its claim.
    fn claimed_number(&self, words: &str) -> Option<u64> {
        self.claim().split_once(words)?.1.split([',', '.']).next()?.parse().ok()
    }

    /// Whether it is a still life, an oscillator or a spaceship.
    pub fn repeats(&self) -> bool {
        matches!(self.group(), Group::StillLifes | Group::Oscillators | Group::Spaceships)
    }

    pub fn discoverer(&self) -> Option<&str> {
        self.document.notes.author.as_deref()
    }

    pub fn group(&self) -> Group {
        let is_claimed = |words: &[&str]| words.iter().any(|word| self.claim().starts_with(word));
        let claimed = GROUPS.iter().find(|(.., words)| is_claimed(words));
        claimed
            .filter(|_| self.document.world.rule == Rule::LIFE)
            .map_or(Group::OtherRules, |it| it.0)
    }

    /// Whether every word of `search` is somewhere in what we say about it.
    pub fn matches(&self, search: &str) -> bool {
        let nickname = self.nickname().unwrap_or_default();
        let discoverer = self.discoverer().unwrap_or_default();
        let about =
            [self.id, nickname, self.name(), self.group().heading(), self.claim(), discoverer];
        let about = folded(&about.concat());
        search.split_whitespace().all(|word| about.contains(&folded(word)))
    }

    fn nickname(&self) -> Option<&'static str> {
        NICKNAMES.iter().find(|(_, id)| *id == self.id).map(|(nickname, _)| *nickname)
    }

    pub fn name(&self) -> &str {
        self.document.notes.name.as_deref().unwrap_or(self.id)
    }
}

pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| Entry::read_all(FILES));
    &ENTRIES
}

/// Whether `notes` has the name and the comments of one of the library's patterns.
pub fn has_notes(notes: &Notes) -> bool {
    let is_alike = |own: &Notes| (&own.name, &own.comments) == (&notes.name, &notes.comments);
    entries().iter().any(|entry| is_alike(&entry.document.notes))
}

/// The pattern with just this id. Unlike [`find`], it is quick enough for every frame.
pub fn get(id: &str) -> Option<&'static Entry> {
    entries().iter().find(|entry| entry.id == id)
}

/// Finds a pattern by its id, its full name or its nickname, whatever the case and the punctuation.
pub fn find(name: &str) -> Option<&'static Entry> {
    // `glider.rle` and `./glider` ask for a file.
    let name = Some(name).filter(|name| !name.contains(['.', '/', '\\'])).map(folded)?;
    entries().iter().find(|entry| {
        folded(entry.id) == name || folded(entry.name()) == name || entry.nickname() == Some(&name)
    })
}

#[cfg(test)]
mod tests;

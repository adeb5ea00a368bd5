//! The names by which people know rules.

use crate::base::text::folded;

/// A rule's name, its text, and a line that says how it behaves.
type Named = (&'static str, &'static str, &'static str);

/// The rules that the window offers, under their headings.
pub const NAMED_RULES: [(&str, &[Named]); 4] = [
    ("Rules of two states", &TWO_STATES),
    ("Generations: cells fade before they are dead", &GENERATIONS),
    ("Larger than Life: neighbours from further away", &RANGES),
    ("Circuits and marks", &CIRCUITS),
];

#[rustfmt::skip]
const GENERATIONS: [Named; 6] = [
    ("Brian's Brain", "/2/3", "Cells fire once and rest, and nearly everything is a spaceship"),
    ("Star Wars", "345/2/4", "Ships, guns and fortresses come of any soup"),
    ("Frogs", "12/34/3", "Small things hop about"),
    ("Bloomerang", "234/34678/24", "Slow, curling fronts like a kaleidoscope's"),
    ("Fireworks", "2/13/21", "Each spark bursts and fades"),
    ("Spirals", "2/234/5", "A noisy board winds itself into spirals"),
];

#[rustfmt::skip]
const RANGES: [Named; 3] = [
    ("Bosco's rule", "R5,C0,M1,S34..58,B34..45,NM", "Kellie Evans's rule, in which hollow bugs crawl about"),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM", "Each cell goes along with most of those near it. Try a density of 0.5"),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM", "A blob grows into a lattice"),
];

#[rustfmt::skip]
const CIRCUITS: [Named; 3] = [
    ("WireWorld", "WireWorld", "Electrons run along the wires that you draw"),
    ("LifeHistory", "LifeHistory", "Life that shows where it has been, with marks and boundaries"),
    ("LifeSuper", "LifeSuper", "LifeHistory with more colours to mark in"),
];

#[rustfmt::skip]
const TWO_STATES: [Named; 21] = [
    ("Life", "B3/S23", "Conway's own rule"),
    ("HighLife", "B36/S23", "Like Life, with a small pattern that copies itself"),
    ("Day & Night", "B3678/S34678", "Live and dead regions behave alike"),
    ("Seeds", "B2/S", "Nothing survives, yet nearly everything explodes"),
    ("Maze", "B3/S12345", "Grows winding corridors"),
    ("Coral", "B3/S45678", "Creeps outward like a reef"),
    ("Diamoeba", "B35678/S5678", "Large diamonds with restless edges"),
    ("Replicator", "B1357/S1357", "Every pattern turns into copies of itself"),
    ("2x2", "B36/S125", "Patterns made of 2x2 blocks stay made of them"),
    ("Morley", "B368/S245", "Calm, and rich in slow spaceships"),
    ("Anneal", "B4678/S35678", "A noisy board smooths into blobs"),
    ("Life without Death", "B3/S012345678", "Cells are born as in Life, and stay"),
    ("DryLife", "B37/S23", "Like Life, but large soups go on growing"),
    ("Pedestrian Life", "B38/S23", "Life, and a cell that is surrounded is born"),
    ("HoneyLife", "B38/S238", "Life, and a cell that is surrounded lives"),
    ("tlife", "B3/S2-i34q", "Two letters away from Life, with a T that flies"),
    ("Just Friends", "B2-a/S12", "A cell is born to two parents that are not side by side"),
    ("LeapLife", "B2n3/S23-q", "Two letters away from Life, with ships that fly askew"),
    ("Hex Life", "B2/S34H", "On hexagons, with many small oscillators"),
    ("Rule 30", "W30", "Each row makes the one below it, and one cell makes chaos"),
    ("Rule 110", "W110", "Each row makes the one below it, and that is enough to compute"),
];

/// Names that are accepted as rules, but that the window does not offer.
#[rustfmt::skip]
const OTHER_NAMES: [(&str, &str); 30] = [
    ("Bosco", RANGES[0].1), ("Bugs", RANGES[0].1),
    ("Conway", "B3/S23"), ("Conway's Life", "B3/S23"), ("Conway's Game of Life", "B3/S23"),
    ("Game of Life", "B3/S23"), ("Move", "B368/S245"), ("EightLife", "B3/S238"),
    ("LowDeath", "B368/S238"), ("DotLife", "B3/S023"), ("Flock", "B3/S12"),
    ("Mazectric", "B3/S1234"), ("34 Life", "B34/S34"), ("Long Life", "B345/S5"),
    ("Serviettes", "B234/S"), ("Persian Rug", "B234/S"), ("Gnarl", "B1/S1"),
    ("Amoeba", "B357/S1358"), ("Assimilation", "B345/S4567"), ("Coagulations", "B378/S235678"),
    ("Stains", "B3678/S235678"), ("Walled Cities", "B45678/S2345"), ("Pseudo Life", "B357/S238"),
    ("Live Free or Die", "B2/S0"), ("Fredkin", "B1357/S02468"), ("Vote", "B5678/S45678"),
    ("AntiLife", "B0123478/S01234678"), ("Salad", "B2i34c/S2-i3"),
    ("Conway++", "B3/S234c"), ("Conway--", "B3/S2-ei3"),
];

/// Every rule in [`NAMED_RULES`], without the headings.
pub fn named_rules() -> impl Iterator<Item = Named> {
    NAMED_RULES.into_iter().flat_map(|(_, rules)| rules).copied()
}

/// What two ways of writing one name have in common. Blanks, capitals and a hyphen between words make
/// no difference, but the signs in `Conway++` and `Conway--` do.
fn key(name: &str) -> String {
    let name = name.trim().replace('&', "and");
    let hyphens = name.len() - name.trim_end_matches('-').len();
    folded(&name)
        + &name.matches(['+', '*', '#', '^', '~']).collect::<String>()
        + &"-".repeat(hyphens)
}

/// LifeViewer gives the name of our `B2/S34H` to other rules.
pub fn means_another_rule_in_lifeviewer(name: &str) -> bool {
    key(name) == "hexlife"
}

/// The rule of that name, however it is spaced or capitalised.
pub fn look_up(name: &str) -> Option<&'static str> {
    let wanted = key(name);
    let mut known = named_rules().map(|(name, rule, _)| (name, rule)).chain(OTHER_NAMES);
    known.find(|(name, _)| key(name) == wanted).map(|(_, rule)| rule)
}

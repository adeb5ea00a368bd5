//! Reading and writing rules, in Golly's notations and its canonical forms.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::block::{Block, Neighbourhood};

use super::range::RangeRule;
use super::range_fault::RangeFault;
use super::{Family, Notation, Rule, names};
use crate::base::geom::Cell;
use crate::base::text::excerpt;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

const SUFFIXES: [(Neighbourhood, &str); 3] =
    [(Neighbourhood::Hexagonal, "H"), (Neighbourhood::VonNeumann, "V"), (Neighbourhood::Moore, "")];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the rule '{rule}' is not supported: {cause}")]
pub struct RuleError {
    rule: String,
    cause: Fault,
}

impl RuleError {
    /// Whether the text is in no notation at all, and so may well name a rule file.
    pub fn is_unknown(&self) -> bool {
        self.cause == Fault::OtherFamily
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
enum Fault {
    #[error(
        "a rule is like B3/S23, B2-a/S12, 345/2/4, LifeHistory or R2,C2,S6-9,B7-8, or names a rule file"
    )]
    OtherFamily,
    #[error("it is code inside Golly, and has no rule file")]
    CodeInGolly,
    #[error("Generations has from 2 to 256 states")]
    States,
    #[error("only a plain rule of two states can end in History or Super")]
    Marks,
    #[error(transparent)]
    Range(#[from] RangeFault),
    #[error("at '{0}': a cell has at most {1} neighbours")]
    TooManyNeighbours(u8, u8),
    #[error(
        "at '{0}{1}': there is no such letter for {words}",
        words = ["no neighbours", "one neighbour", "two neighbours", "three neighbours", "four neighbours",
            "five neighbours", "six neighbours", "seven neighbours", "eight neighbours"][usize::from(*.0)]
    )]
    NoSuchLetter(u8, char),
    #[error("at '{0}{1}': a rule that ends in V has no letters")]
    LetterWithSuffix(u8, char),
    #[error("at '{0}': only a count, a minus sign and letters can stand there, in that order")]
    Misplaced(String),
    #[error("W takes an even number from 0 to 254")]
    WolframNumber,
    #[error("MAP takes 86, 22 or 6 characters, and this has {0}")]
    MapLength(usize),
    #[error("at '{0}': MAP takes only letters, digits, + and /")]
    MapCharacter(String),
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        read(text).map_err(|cause| RuleError { rule: excerpt(text.trim()), cause })
    }
}

fn read(text: &str) -> Result<Rule, Fault> {
    let compact: String = names::look_up(text).unwrap_or(text).split_whitespace().collect();
    let lower = compact.to_ascii_lowercase();
    let unmarked = read_unmarked(&compact, true);
    for (suffix, family) in [("history", Family::History), ("super", Family::Super)] {
        // A MAP rule's base 64 may happen to end in these letters, so they are a suffix only if the
        // whole text is no rule.
        if let Some(base) = lower.strip_suffix(suffix).filter(|_| unmarked.is_err()) {
            let base = &compact[..base.len()];
            let plain = Some(read_unmarked(names::look_up(base).unwrap_or(base), false)?)
                .filter(Rule::is_plain);
            return Ok(plain.ok_or(Fault::Marks)?.in_family(family));
        }
    }
    unmarked
}

/// Reads a rule that has no History or Super suffix. `is_plain` is false if the caller has taken
/// such a suffix off, which matters for the order of a hexagonal MAP's bits.
fn read_unmarked(text: &str, is_plain: bool) -> Result<Rule, Fault> {
    let lower = text.to_ascii_lowercase();
    let after = |letter| {
        lower.strip_prefix(letter).filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_number = |digits: &str| digits.bytes().all(|c| c.is_ascii_digit());
    match lower.as_str() {
        "wireworld" => Ok(Rule::wireworld()),
        "jvn29" | "nobili32" | "hutton32" => Err(Fault::CodeInGolly),
        _ if lower.starts_with("map") => {
            let digits = &text["map".len()..];
            // A slash is one of base 64's digits, so only the length tells whether states follow.
            read_map(digits, is_plain).or_else(|fault| match digits.rsplit_once('/') {
                Some((map, states)) if is_number(states) && read_map(map, false).is_ok() => {
                    decaying(read_map(map, false)?, states)
                }
                _ => Err(fault),
            })
        }
        _ if lower.starts_with('w') && is_number(&lower[1..]) => read_wolfram(&lower[1..]),
        _ if (after('r').is_some() && lower.contains(','))
            || (lower.matches(',').count() == 4 && lower.split(',').all(is_number)) =>
        {
            Ok(Rule::of_range(RangeRule::read(&lower)?))
        }
        _ if is_triangular(&lower) => Err(RangeFault::Triangular.into()),
        _ => {
            // Catagolue writes the states first: g4b2s345.
            let split = after('g').and_then(|rest| Some(rest.split_at(rest.find(['b', 'r'])?)));
            let split = split.filter(|(states, _)| is_number(states));
            let (states, rest) = split.unwrap_or(("2", &lower));
            match (RangeRule::read_catagolue(rest, states), split) {
                (Some(rule), _) => Ok(Rule::of_range(rule?)),
                (None, Some(_)) => decaying(read_counts(rest)?, states),
                (None, None) => read_generations(&lower).unwrap_or_else(|| read_counts(&lower)),
            }
        }
    }
}

/// Such as `b4/s345l`. Counts of 10 to 12 are `x`, `y` and `z`.
fn is_triangular(text: &str) -> bool {
    let counts = ["l", "le", "lv", "li", "lo"].iter().find_map(|suffix| text.strip_suffix(suffix));
    counts.is_some_and(|it| {
        it.contains(char::is_numeric)
            && it.chars().all(|c| c.is_ascii_digit() || "bscxyz/".contains(c))
    })
}

/// `345/2/4` or `b2/s345/c4`, with any suffix last. `None` if there is no third part.
fn read_generations(text: &str) -> Option<Result<Rule, Fault>> {
    let (counts, last) = text.rsplit_once('/').filter(|(counts, _)| counts.contains('/'))?;
    let last = last.strip_prefix(['c', 'g']).unwrap_or(last);
    let (states, suffix) = last.split_at(last.strip_suffix(['h', 'v']).unwrap_or(last).len());
    Some(read_counts(&format!("{counts}{suffix}")).and_then(|rule| decaying(rule, states)))
}

fn decaying(rule: Rule, states: &str) -> Result<Rule, Fault> {
    let states = states.parse().ok().filter(|states| (2..=256).contains(states));
    Ok(rule.in_family(Family::Generations(states.ok_or(Fault::States)?)))
}

/// Reads one of Wolfram's one-dimensional rules, in which each row makes the next. A live cell
/// stays alive, and a dead one is born or not according to the three cells above it.
fn read_wolfram(digits: &str) -> Result<Rule, Fault> {
    let number: u8 =
        digits.parse().ok().filter(|number| number % 2 == 0).ok_or(Fault::WolframNumber)?;
    Ok(Rule::from_fn(Notation::Wolfram(number), |block| {
        block.is_alive() || number >> (block.0 >> 6) & 1 == 1
    }))
}

/// The blocks that differ only in cells that count, in the order of a MAP's bits.
fn mapped_blocks(neighbourhood: Neighbourhood, is_plain: bool) -> impl Iterator<Item = Block> {
    let counted = neighbourhood.cells().with_centre(true).0;
    // Golly's engines for two states list a hexagon's rows from the bottom up. Its others do not.
    let is_flipped = is_plain && neighbourhood == Neighbourhood::Hexagonal;
    let place = move |at: Cell| if is_flipped { Cell::new(at.x - at.y, -at.y) } else { at };
    Block::all().filter(move |block| block.0 & !counted == 0).map(move |block| block.moved(place))
}

fn read_map(text: &str, is_plain: bool) -> Result<Rule, Fault> {
    let text = text.strip_suffix("==").unwrap_or(text);
    let neighbourhood = match text.chars().count() {
        86 => Neighbourhood::Moore,
        22 => Neighbourhood::Hexagonal,
        6 => Neighbourhood::VonNeumann,
        length => return Err(Fault::MapLength(length)),
    };
    let bytes = BASE64.decode(text).ok().filter(|_| !text.contains('=')).ok_or_else(|| {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "+/".contains(c);
        Fault::MapCharacter(excerpt(text.trim_start_matches(is_allowed)))
    })?;
    let mut lives = [false; Block::COUNT as usize];
    for (index, block) in mapped_blocks(neighbourhood, is_plain).enumerate() {
        lives[usize::from(block.0)] = bytes[index / 8] << (index % 8) & 0x80 != 0;
    }
    let counted = neighbourhood.cells().with_centre(true).0;
    Ok(Rule::from_fn(Notation::Map(neighbourhood), |block| lives[usize::from(block.0 & counted)]))
}

/// Reads `b3/s23`, `b3s23`, `s23/b3` and the older `23/3`, each with letters or a suffix.
fn read_counts(rule: &str) -> Result<Rule, Fault> {
    let suffixed = SUFFIXES.iter().find_map(|&(neighbourhood, suffix)| {
        Some((neighbourhood, rule.strip_suffix(&suffix.to_ascii_lowercase())?))
    });
    let (neighbourhood, rule) = suffixed.ok_or(Fault::OtherFamily)?;
    // The name of a rule file, such as Banks-I, may begin like a rule, and must not be reported as
    // a faulty one.
    let is_counts = |half: &str| {
        !half.starts_with(|c: char| !c.is_ascii_digit()) && !half.contains(['/', '_', ','])
    };
    let halves =
        split_halves(rule).filter(|&(birth, survival)| is_counts(birth) && is_counts(survival));
    let (birth, survival) = halves.ok_or(Fault::OtherFamily)?;
    let halves = [read_half(birth, neighbourhood)?, read_half(survival, neighbourhood)?];
    Ok(Rule::from_fn(Notation::Counts(neighbourhood), |block| {
        let (terms, count) = (&halves[usize::from(block.is_alive())], neighbourhood.count(block));
        terms.contains(&(count, None)) || terms.contains(&(count, neighbourhood.letter_of(block)))
    }))
}

/// The birth part and the survival part.
fn split_halves(rule: &str) -> Option<(&str, &str)> {
    fn parts(rest: &str, second: char) -> (&str, &str) {
        let split = rest.split_once(second).or_else(|| rest.split_once(['/', '_']));
        let (first, second) = split.unwrap_or((rest, ""));
        (first.strip_suffix(['/', '_']).unwrap_or(first), second)
    }
    if let Some(rest) = rule.strip_prefix('b') {
        return Some(parts(rest, 's'));
    }
    let (survival, birth) = match rule.strip_prefix('s') {
        Some(rest) => parts(rest, 'b'),
        None => rule.split_once(['/', '_'])?,
    };
    Some((birth, survival))
}

/// Reads the birth part or the survival part, as a list of the counts that give life. Each comes
/// with one Hensel letter, or with `None` if it holds for every arrangement.
fn read_half(
    mut text: &str,
    neighbourhood: Neighbourhood,
) -> Result<Vec<(u8, Option<char>)>, Fault> {
    let mut terms = Vec::new();
    while let Some(digit) = text.bytes().next() {
        let end = text[1..].find(|c: char| c.is_ascii_digit()).map_or(text.len(), |next| next + 1);
        let (count, term) = (digit - b'0', &text[..end]);
        if count > neighbourhood.size() {
            return Err(Fault::TooManyNeighbours(count, neighbourhood.size()));
        }
        let given = term[1..].strip_prefix('-').unwrap_or(&term[1..]);
        let is_negated = given.len() + 1 < term.len();
        let letters = neighbourhood.letters(count);
        for letter in given.chars() {
            if !letter.is_ascii_lowercase() {
                return Err(Fault::Misplaced(excerpt(term)));
            } else if neighbourhood == Neighbourhood::VonNeumann {
                return Err(Fault::LetterWithSuffix(count, letter));
            } else if letters.iter().all(|&(known, _)| known != letter) {
                return Err(Fault::NoSuchLetter(count, letter));
            }
        }
        let chosen =
            letters.into_iter().filter(|(letter, _)| given.contains(*letter) != is_negated);
        match given {
            "" => terms.push((count, None)),
            _ => terms.extend(chosen.map(|(letter, _)| (count, Some(letter)))),
        }
        terms.sort_unstable();
        terms.dedup();
        text = &text[end..];
    }
    Ok(terms)
}

impl Rule {
    /// How the rule's text writes this neighbour count: `3`, `4q` or `2-i`. It is empty if the
    /// count never gives life.
    pub fn term(&self, alive: bool, count: u8) -> String {
        if !self.depends_on_arrangement(alive, count) {
            return if self.next(alive, count) { count.to_string() } else { String::new() };
        }
        let giving = |life: bool| -> String {
            let letters = self.neighbourhood().letters(count).into_iter();
            let alike = letters.filter(|(_, block)| self.outcome(block.with_centre(alive)) == life);
            alike.map(|(letter, _)| letter).collect()
        };
        let (with, without) = (giving(true), giving(false));
        if without.len() + 1 < with.len() {
            format!("{count}-{without}")
        } else {
            format!("{count}{with}")
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let decay = match self.family {
            Family::Plain => String::new(),
            Family::Generations(states) => format!("/{states}"),
            Family::Range(rule) => return rule.fmt(f),
            Family::File(file) => return f.write_str(&file.name),
            Family::History | Family::Super if self.without_marks() == Rule::LIFE => {
                return write!(f, "Life{}", self.variant().unwrap_or_default());
            }
            Family::History | Family::Super => String::new(),
        };
        match self.notation {
            Notation::Wolfram(number) => write!(f, "W{number}"),
            Notation::Map(neighbourhood) => {
                let bits: Vec<_> = mapped_blocks(neighbourhood, self.is_plain())
                    .map(|it| self.outcome(it))
                    .collect();
                let byte =
                    |bits: &[bool]| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
                write!(
                    f,
                    "MAP{}{decay}",
                    BASE64.encode(bits.chunks(8).map(byte).collect::<Vec<_>>())
                )
            }
            Notation::Counts(neighbourhood) => {
                let half =
                    |alive| self.counts(alive).map(|it| self.term(alive, it)).collect::<String>();
                let suffix = SUFFIXES.iter().find(|it| it.0 == neighbourhood).map_or("", |it| it.1);
                match self.family {
                    Family::Generations(_) => {
                        write!(f, "{}/{}{decay}{suffix}", half(true), half(false))
                    }
                    _ => write!(f, "B{}/S{}{suffix}", half(false), half(true)),
                }
            }
        }?;
        f.write_str(self.variant().unwrap_or_default())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

//! Golly's rule files: a name, a table or a tree, and perhaps the states' colours and names.

mod compile;
mod matcher;
mod table;
mod tree;

use std::array::from_fn;
use std::hash::{Hash, Hasher};
use std::iter::Peekable;

use matcher::Matcher;
use tree::Tree;

use super::Neighbourhood;
use crate::base::colour::Colour;
use crate::base::text::{excerpt, printable, split_lines};
use crate::model::pattern::State;

pub const SIGNATURE: &str = "@RULE";

pub const WIREWORLD: &str = include_str!("WireWorld.rule");

pub struct RuleFile {
    pub name: String,
    pub states: u16,
    pub neighbourhood: Neighbourhood,
    lookup: Lookup,
    /// This list and `names` each have one entry for each state.
    pub colours: Vec<Option<Colour>>,
    pub names: Vec<Option<String>>,
    /// All of the file, made printable, so that it can be kept with a pattern.
    pub text: String,
}

// Only the text is compared, because every other field is derived from it.
impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for RuleFile {}

impl Hash for RuleFile {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.text.hash(hasher);
    }
}

/// What a `@TABLE` or a `@TREE` gives.
struct Machine {
    states: u16,
    neighbourhood: Neighbourhood,
    lookup: Lookup,
}

enum Lookup {
    Tree(Tree),
    Table(Matcher),
}

/// What is wrong with a rule file, and where.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Located {
    line: usize,
    cause: Fault,
}

impl Located {
    /// Corrects the line number, for a file that was read with `count` extra lines put above it.
    pub fn without_first_lines(self, count: usize) -> Self {
        Self { line: self.line.saturating_sub(count).max(1), ..self }
    }
}

/// Every `String` here is an excerpt: short and printable.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
enum Fault {
    #[error("a rule file begins with @RULE and a name of letters, digits, - and _")]
    NoName,
    #[error("there is no @TABLE or @TREE")]
    NoRule,
    #[error("{0} must be given before the rest of this section")]
    Missing(&'static str),
    #[error("expected {1}, not '{0}'")]
    Unexpected(String, &'static str),
    #[error("there is no state {0} in a rule of {1}")]
    NoSuchState(usize, u16),
    #[error("'{0}' is not a state, nor a variable that is defined above")]
    NoSuchVariable(String),
    #[error("this transition has {0} entries, and its neighbourhood needs {1}")]
    Entries(usize, usize),
    #[error(
        "the result '{0}' is a variable that the transition does not use, so it could be any of its states"
    )]
    UnboundResult(String),
    #[error("there is no node {0} of the depth below this one")]
    NoSuchNode(usize),
    #[error("the tree has {0} nodes, and not as many as this says")]
    NodeCount(usize),
    #[error("the last node must be the root, which is deeper by one than there are neighbours")]
    NoRoot,
    #[error("the rule is too large to compile")]
    TooLarge,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    /// The value, if the line is like `key: value`.
    fn setting(self, key: &str) -> Option<Self> {
        let (own, value) = self.text.split_once([':', '='])?;
        key.eq_ignore_ascii_case(&own.trim().replace("bour", "bor"))
            .then_some(Line { text: value.trim(), ..self })
    }

    fn error(self, cause: Fault) -> Located {
        Located { line: self.number, cause }
    }

    fn unexpected(self, wanted: &'static str) -> Located {
        self.error(Fault::Unexpected(excerpt(self.text), wanted))
    }

    fn states(self) -> Result<u16, Located> {
        let states = self.text.parse().ok().filter(|states| (2..=256).contains(states));
        states.ok_or_else(|| self.unexpected("from 2 to 256 states"))
    }
}

struct Section<'a> {
    heading: Line<'a>,
    body: &'a [Line<'a>],
}

impl<'a> Section<'a> {
    /// Without remarks and empty lines.
    fn lines(&self) -> Peekable<impl Iterator<Item = Line<'a>> + use<'a>> {
        let bare = |line: &Line<'a>| Line {
            text: line.text.split('#').next().unwrap_or_default().trim(),
            ..*line
        };
        self.body.iter().map(bare).filter(|line| !line.text.is_empty()).peekable()
    }

    /// The values of `keys`, which come first, in any order.
    fn settings(
        &self,
        lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
        keys: [&'static str; 3],
    ) -> Result<[Line<'a>; 3], Located> {
        let mut values = [None; 3];
        while let Some(&line) = lines.peek()
            && let Some(index) = keys.iter().position(|key| line.setting(key).is_some())
        {
            values[index] = line.setting(keys[index]);
            lines.next();
        }
        let place = *lines.peek().unwrap_or(&self.heading);
        let value = |index: usize| values[index].ok_or(place.error(Fault::Missing(keys[index])));
        Ok([value(0)?, value(1)?, value(2)?])
    }
}

/// Whether `text` could name a rule file. A name has no dots or slashes, so it cannot be a path
/// that leaves its folder.
pub fn is_name(text: &str) -> bool {
    (1..=200).contains(&text.len())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_+".contains(c))
}

impl RuleFile {
    /// `state_at` gives the state at a place of the 3x3 block.
    #[inline(always)]
    pub fn next(&self, state_at: impl Fn(usize) -> State) -> State {
        self.next_each::<1>(|_, place| state_at(place))[0]
    }

    /// The same for several cells, which is quicker. `state_at` is also told which of them it is asked about.
    #[inline(always)]
    pub fn next_each<const N: usize>(
        &self,
        state_at: impl Fn(usize, usize) -> State,
    ) -> [State; N] {
        match &self.lookup {
            Lookup::Tree(tree) => tree.next(state_at),
            Lookup::Table(table) => {
                from_fn(|cell| table.next(from_fn(|place| state_at(cell, place))))
            }
        }
    }

    pub fn read(text: &str) -> Result<Self, Located> {
        Self::read_with(text, compile::USUAL_WORK)
    }

    /// A table is compiled into a tree if that takes no more than `work`.
    pub fn read_with(text: &str, work: usize) -> Result<Self, Located> {
        let lines: Vec<_> = (1..)
            .zip(split_lines(text))
            .map(|(number, text)| Line { number, text: text.trim() })
            .filter(|line| line.number == 1 || !line.text.is_empty())
            .collect();
        let sections: Vec<_> = lines
            .chunk_by(|_, next| !next.text.starts_with('@'))
            .map(|lines| Section { heading: lines[0], body: &lines[1..] })
            .collect();
        let find = |titles: &[&str]| {
            sections.iter().find(|it| {
                it.heading.text.split_whitespace().next().is_some_and(|it| titles.contains(&it))
            })
        };
        let first = find(&[SIGNATURE]).map_or(lines[0], |section| section.heading);
        let name =
            first.text.strip_prefix(SIGNATURE).and_then(|rest| rest.split_whitespace().next());
        let name = name.filter(|name| is_name(name)).ok_or(first.error(Fault::NoName))?.into();
        let rule = find(&["@TABLE", "@TREE"]).ok_or(first.error(Fault::NoRule))?;
        let Machine { states, neighbourhood, lookup } = if rule.heading.text.starts_with("@TREE") {
            tree::read(rule)
        } else {
            table::read(rule, work)
        }?;

        let lines_of =
            |title| find(&[title]).into_iter().flat_map(Section::lines).map(|line| line.text);
        let (mut colours, mut names) = (vec![None; states.into()], vec![None; states.into()]);
        lines_of("@COLORS").for_each(|line| colour(line, &mut colours));
        for (state, name) in
            lines_of("@NAMES").filter_map(|line| line.split_once(char::is_whitespace))
        {
            if let Some(slot) = state.parse().ok().and_then(|state: usize| names.get_mut(state)) {
                *slot = Some(printable(name.trim()));
            }
        }
        let text = Vec::from_iter(split_lines(text.trim()).map(printable)).join("\n");
        Ok(Self { name, states, neighbourhood, lookup, colours, names, text })
    }
}

/// Reads one line of `@COLORS`: either a state and its colour, or the two ends of a gradient over
/// all live states. As in Golly, any other line is ignored.
fn colour(line: &str, colours: &mut [Option<Colour>]) {
    let words = line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    match words.map_while(|word| word.parse::<u8>().ok()).collect::<Vec<_>>()[..] {
        [red, green, blue, last_red, last_green, last_blue, ..] => {
            let [first, last] =
                [[red, green, blue], [last_red, last_green, last_blue]].map(Colour::from_channels);
            let steps = (colours.len() - 2).max(1);
            for (step, colour) in colours[1..].iter_mut().enumerate() {
                *colour = Some(first.mix(last, (step * 255 / steps) as u8));
            }
        }
        [state, red, green, blue, ..] if usize::from(state) < colours.len() => {
            colours[usize::from(state)] = Some(Colour::from_channels([red, green, blue]));
        }
        _ => {}
    }
}

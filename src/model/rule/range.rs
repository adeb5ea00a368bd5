//! Larger than Life: rules that count the live cells within some range.

use std::fmt;
use std::ops::RangeInclusive;

use super::decayed;
use super::range_fault::{LONGEST_RANGE, RangeFault};
use super::weights::{Weights, hex_digits};
use crate::base::text::excerpt;
use crate::model::pattern::State;

/// Spans of neighbour counts, in rising order, with any that touch or overlap joined into one.
pub type Counts = Vec<RangeInclusive<i32>>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RangeRule {
    pub range: u32,
    pub states: u16,
    pub weights: Weights,
    /// Whether a cell counts itself. In the newer notation it never does, and that is `None`.
    counts_middle: Option<bool>,
    birth: Counts,
    survival: Counts,
}

impl RangeRule {
    /// `text` is in lower case, with no blanks.
    pub fn read(text: &str) -> Result<Self, RangeFault> {
        // Kellie Evans's notation is five numbers: the range, then the limits for birth, then those
        // for survival.
        if let [range, b_least, b_most, s_least, s_most] = text.split(',').collect::<Vec<_>>()[..]
            && !text.starts_with('r')
        {
            return Self::read(&format!(
                "r{range},c0,m1,s{s_least}..{s_most},b{b_least}..{b_most},nm"
            ));
        }
        let form = |part: &str| RangeFault::Form(excerpt(&part.to_ascii_uppercase()));
        let (counts, shape) = text.split_once(",n").unwrap_or((text, "m"));
        let mut parts = counts.split(',').peekable();
        // Takes the field that begins with `letter`, such as `s2-3,5`. Its list may go on over
        // several commas.
        let mut field = |letter: char| {
            let first = parts.next_if(|part| part.starts_with(letter))?;
            let more =
                std::iter::from_fn(|| parts.next_if(|it| !it.starts_with(char::is_alphabetic)));
            let numbers = std::iter::once(&first[1..]).chain(more);
            Some(numbers.filter(|it| !it.is_empty()).collect::<Vec<_>>())
        };
        let [range, states, middle, survival, birth] = ['r', 'c', 'm', 's', 'b'].map(&mut field);
        if let Some(stray) = parts.next() {
            return Err(form(stray));
        }
        let number =
            |field: Vec<&str>, most: u32| field.join(",").parse().ok().filter(|&it| it <= most);
        let range = range.and_then(|it| number(it, LONGEST_RANGE)).filter(|&it| it > 0);
        let range = range.ok_or(RangeFault::Range)?;
        let states = states.map_or(Some(2), |it| number(it, 256)).ok_or(RangeFault::States)?;
        let states = states.max(2) as u16;
        let weights = Weights::read(&shape.to_ascii_uppercase(), range as i32, states)?;
        let middle = middle.map(|it| number(it, 1).ok_or(form("m"))).transpose()?;
        let mut rule = RangeRule {
            range,
            states,
            weights,
            counts_middle: middle.map(|it| it == 1),
            birth: Vec::new(),
            survival: Vec::new(),
        };
        rule.survival = rule.read_counts(survival.ok_or(form(text))?)?;
        rule.birth = rule.read_counts(birth.ok_or(form(text))?)?;
        Ok(rule)
    }

    /// Reads Catagolue's two notations, once any leading `g` and number of states has been split off. In
    /// `r2b7t8s6t9`, `t` means "to" and the middle cell is counted. In `r2b0000c0s0001e0`, the hexadecimal
    /// digits have a bit for each count from 1, and a final `z` means survival with no neighbours.
    pub fn read_catagolue(text: &str, states: &str) -> Option<Result<Self, RangeFault>> {
        let (range, rest) = text.strip_prefix('r')?.split_once('b')?;
        let (range, (birth, survival)) = (range.parse::<u16>().ok()?, rest.split_once('s')?);
        if birth.contains('t') && survival.contains('t') {
            let [birth, survival] = [birth, survival].map(|it| it.replace('t', ".."));
            return Some(Self::read(&format!("r{range},c{states},m1,s{survival},b{birth}")));
        }
        let counts = |text: &str| {
            let length = usize::from(range) * (usize::from(range) + 1);
            let digits = hex_digits(text).filter(|it| it.len() == length)?;
            let is_set =
                |count: &usize| digits[length - 1 - (count - 1) / 4] >> ((count - 1) % 4) & 1 == 1;
            Some(Vec::from_iter((1..=4 * length).filter(is_set).map(|it| it.to_string())).join(","))
        };
        let zero = if survival.ends_with('z') { "0," } else { "" };
        let (birth, survival) = (counts(birth)?, counts(survival.trim_end_matches('z'))?);
        Some(Self::read(&format!("r{range},c{states},s{zero}{survival},b{birth}")))
    }

    fn read_counts(&self, spans: Vec<&str>) -> Result<Counts, RangeFault> {
        let dearest = self.weights.of_states.iter().max().map_or(1, |&it| it.into());
        let cells = self.weights.sum(|weight| weight > 0) * dearest;
        let read = |span: &str| {
            let (least, most) =
                span.split_once("..").or(span.split_once('-')).unwrap_or((span, span));
            let ends = least.parse().ok().zip(most.parse().ok());
            let (least, most) = ends.ok_or_else(|| RangeFault::Form(excerpt(span)))?;
            let is_sound = 0 <= least && least <= most && most <= cells;
            is_sound.then_some(least..=most).ok_or_else(|| RangeFault::Count(excerpt(span), cells))
        };
        let mut counts = spans.into_iter().map(read).collect::<Result<Counts, _>>()?;
        counts.sort_by_key(|span| *span.start());
        counts.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end() + 1;
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        Ok(counts)
    }

    /// The *totals* with which a live cell survives, or a dead one is born. A total is the weight of
    /// all the cells in range, the middle one too.
    pub fn totals(&self, alive: bool) -> impl Iterator<Item = RangeInclusive<i32>> {
        let own =
            i32::from(alive && self.counts_middle != Some(true) && !self.weights.weighs_middle());
        let counts = if alive { &self.survival } else { &self.birth };
        counts.iter().map(move |span| span.start() + own..=span.end() + own)
    }

    pub fn gives_life(&self, alive: bool, total: i32) -> bool {
        self.totals(alive).any(|span| span.contains(&total))
    }

    /// `state_at` takes an offset from the middle cell.
    pub fn total(&self, state_at: impl Fn(i32, i32) -> State) -> i32 {
        self.weights
            .offsets()
            .map(|(x, y, weight)| weight * self.weights.of_state(state_at(x, y)))
            .sum()
    }

    pub fn next_state(&self, state_at: impl Fn(i32, i32) -> State) -> State {
        let own = state_at(0, 0);
        decayed(own, self.gives_life(own != 0, self.total(state_at)), self.states)
    }

    /// The total where every cell is alive, or every cell is dead.
    fn total_of_space(&self, alive: bool) -> i32 {
        self.weights.sum(|_| true) * self.weights.of_state(alive.into())
    }

    /// Whether space that is all alive, or all dead, is alive in the next generation.
    pub fn space_lives(&self, alive: bool) -> bool {
        self.gives_life(alive, self.total_of_space(alive))
    }

    /// For a rule of two states, the equivalent rule on inverted cells. `given` says whether its
    /// input has live and dead swapped, and `giving` says the same of its output. This is how B0
    /// runs on an endless board.
    pub fn inverted(&self, given: bool, giving: bool) -> RangeRule {
        let both = self.total_of_space(false) + self.total_of_space(true);
        let lowest = self.weights.sum(|weight| weight < 0) * 15;
        let highest = self.weights.sum(|weight| weight > 0) * 15;
        let totals = |alive: bool| {
            let mirrored = |span: RangeInclusive<i32>| both - span.end()..=both - span.start();
            let mut spans: Counts = self
                .totals(alive != given)
                .map(|it| if given { mirrored(it) } else { it })
                .collect();
            spans.sort_by_key(|span| *span.start());
            if !giving {
                return spans;
            }
            let starts = std::iter::once(lowest).chain(spans.iter().map(|span| span.end() + 1));
            let ends = spans.iter().map(|span| span.start() - 1).chain([highest]);
            starts.zip(ends).map(|(start, end)| start..=end).filter(|gap| !gap.is_empty()).collect()
        };
        RangeRule {
            counts_middle: Some(true),
            birth: totals(false),
            survival: totals(true),
            ..self.clone()
        }
    }

    /// With `M` in a rule, Golly reads just one span of counts for each of `S` and `B`.
    pub fn is_misread_by_golly(&self) -> bool {
        self.counts_middle.is_some() && (self.birth.len(), self.survival.len()) != (1, 1)
    }
}

impl fmt::Display for RangeRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list = |counts: &Counts| {
            let span = |span: &RangeInclusive<i32>| match (span.start(), span.end()) {
                (least, most) if self.counts_middle.is_some() => format!("{least}..{most}"),
                (least, most) if least == most => least.to_string(),
                (least, most) => format!("{least}-{most}"),
            };
            counts.iter().map(span).collect::<Vec<_>>().join(",")
        };
        let (range, survival, birth) = (self.range, list(&self.survival), list(&self.birth));
        let shape = &self.weights.name;
        match self.counts_middle.map(u8::from) {
            Some(middle) => {
                let states = if self.states == 2 { 0 } else { self.states };
                write!(f, "R{range},C{states},M{middle},S{survival},B{birth},N{shape}")
            }
            None if self.weights.is_square() => {
                write!(f, "R{range},C{},S{survival},B{birth}", self.states)
            }
            None => write!(f, "R{range},C{},S{survival},B{birth},N{shape}", self.states),
        }
    }
}

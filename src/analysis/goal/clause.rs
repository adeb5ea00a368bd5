//! The clauses that a goal is made of, and how they are written.

use std::str::FromStr;

use crate::analysis::objects::names::{self, UnknownObject};
use crate::base::geom::Cell;
use crate::base::text::{did_you_mean, excerpt, nearest};

#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    /// The kind of pattern, in the words that `Kind::word` gives, such as "oscillator".
    Kind(&'static str),
    Period(u64),
    LivesAtLeast(u64),
    /// The object's name or its apgcode, and whether nothing else may be left.
    Leaves(String, bool),
    AtLeast(u64),
    AtMost(u64),
    ChangesAtMost(u64),
    KeepsGivenCells,
    IsNextGeneration,
    BecomesGivenCells(u64),
    AliveAfter(u64),
    /// The cell's place is counted from the middle of the board, as in a pattern file.
    CellAliveAfter(Cell, u64),
}

/// Makes a clause from the numbers in it.
type Make = fn(&[i64]) -> Clause;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BadTask {
    #[error("it has no goal: a task needs a comment such as 'Goal: oscillator; period 2'")]
    NoGoal,
    #[error("the goal '{}' is not understood{}", .0, did_you_mean(Some(.1)))]
    Clause(String, String),
    #[error("in the goal, {0}")]
    Object(#[from] UnknownObject),
    #[error("the comment that says how the task began is damaged")]
    DamagedStart,
}

/// Each way to write a clause, with `N` for a number. A plural may be written as a singular.
#[rustfmt::skip]
const FORMS: [(&str, Make); 16] = [
    ("still life", |_| Clause::Kind("still life")),
    ("oscillator", |_| Clause::Kind("oscillator")),
    ("spaceship", |_| Clause::Kind("spaceship")),
    ("gun", |_| Clause::Kind("gun")),
    ("dies", |_| Clause::Kind("dies")),
    ("grows", |_| Clause::Kind("grows")),
    ("period N", |n| Clause::Period(n[0] as u64)),
    ("lives at least N generations", |n| Clause::LivesAtLeast(n[0] as u64)),
    ("at least N cells", |n| Clause::AtLeast(n[0] as u64)),
    ("at most N cells", |n| Clause::AtMost(n[0] as u64)),
    ("change at most N cells", |n| Clause::ChangesAtMost(n[0] as u64)),
    ("keeps the given cells", |_| Clause::KeepsGivenCells),
    ("is the next generation", |_| Clause::IsNextGeneration),
    ("becomes the given cells after N generations", |n| Clause::BecomesGivenCells(n[0] as u64)),
    ("is alive after N generations", |n| Clause::AliveAfter(n[0] as u64)),
    ("cell N N is alive after N generations", |n| Clause::CellAliveAfter(Cell::new(n[0].into(), n[1].into()), n[2] as u64)),
];
const LEAVES: [(&str, bool); 4] =
    [("leaves only a", true), ("leaves only an", true), ("leaves a", false), ("leaves an", false)];

/// The numbers in `words`, if those are of this form. Only a cell's place may be negative.
fn numbers_in(words: &[&str], form: &str) -> Option<Vec<i64>> {
    let (wanted, mut numbers) = (Vec::from_iter(form.split(' ')), Vec::new());
    for (&word, &wanted) in words.iter().zip(&wanted) {
        match wanted {
            "N" => numbers.push(word.replace(',', "").parse().ok()?),
            "cells" | "generations" if word == &wanted[..wanted.len() - 1] => {}
            _ => (word == wanted).then_some(())?,
        }
    }
    (words.len() == wanted.len() && numbers.last().is_none_or(|&last| last >= 0)).then_some(numbers)
}

impl FromStr for Clause {
    type Err = BadTask;

    fn from_str(text: &str) -> Result<Self, BadTask> {
        let lower = text.to_lowercase();
        let lower = match lower.split_once(" is ").filter(|_| lower.starts_with("cell ")) {
            Some((place, rest)) => format!("{} is {rest}", place.replacen(',', " ", 1)),
            None => lower,
        };
        let words: Vec<_> = lower.split_whitespace().collect();
        if let Some(clause) =
            FORMS.iter().find_map(|(form, make)| Some(make(&numbers_in(&words, form)?)))
        {
            return Ok(clause);
        }
        let spaced = words.join(" ");
        for (form, is_alone) in LEAVES {
            if let Some(name) = spaced.strip_prefix(form).and_then(|rest| rest.strip_prefix(' ')) {
                return Ok(Clause::Leaves(names::checked(name)?, is_alone));
            }
        }
        let blanked =
            words.iter().map(|&word| if word.parse::<i64>().is_ok() { "N" } else { word });
        let forms = FORMS.iter().map(|(form, _)| *form).chain(["leaves a NAME"]);
        let like = nearest(&Vec::from_iter(blanked).join(" "), forms.clone());
        let like = like
            .or_else(|| forms.clone().find(|form| form.starts_with(words[0])))
            .unwrap_or("oscillator; period 2");
        Err(BadTask::Clause(excerpt(text), like.into()))
    }
}

//! Whether a pattern meets a task's goal and, if not, why.

use rustc_hash::FxHashMap;

use super::Task;
use super::clause::Clause;
use crate::analysis::census::census;
use crate::analysis::identify::{Kind, identify};
use crate::analysis::words::listed;
use crate::analysis::{Analyst, NoAnswer, check_for_objects, default_limit};
use crate::base::geom::Cell;
use crate::base::text::{counted, grouped};
use crate::engine::Halt;
use crate::model::pattern::Pattern;
use crate::model::world::World;

/// The budget for judging. Pupils' answers are small, and one that takes more work than this is most likely
/// an explosion.
const WORK: u64 = 1 << 21;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Met,
    /// The first clause that fails, and why.
    Fails(String),
}

/// One answer, with what has been found out about it.
struct Trial<'a> {
    analyst: &'a mut Analyst,
    start: &'a World,
    answer: World,
    kind: Option<Kind>,
}

impl Task {
    /// `answer` lies on the board just where the pupil drew it.
    pub fn judge(&self, analyst: &mut Analyst, answer: &World) -> Result<Verdict, Halt> {
        let start = &self.start;
        if !answer.rule.acts_like(&start.rule) || !answer.chance.is_certain() {
            let [own, wanted] = [answer, start].map(|it| it.rule.short_name());
            return Ok(Verdict::Fails(format!("the rule is {own}, and the task's is {wanted}")));
        }
        if answer.topology != start.topology {
            let [own, wanted] = [answer, start].map(|it| it.topology.in_words());
            return Ok(Verdict::Fails(format!("the board is {own}, and the task's is {wanted}")));
        }
        // A puffer shows its period only after thousands of generations.
        let wants_growth = self.clauses.iter().any(|(_, clause)| *clause == Clause::Kind("grows"));
        analyst.search_work = if wants_growth { 8 * WORK } else { WORK };
        let mut trial =
            Trial { analyst, start, answer: World { generation: 0, ..answer.clone() }, kind: None };
        for (words, clause) in self.clauses.iter() {
            let why = match trial.fault(clause) {
                Ok(why) => why,
                Err(why) => Some(format!("it cannot be proved, as {}", why.unsettled()?)),
            };
            if let Some(why) = why {
                return Ok(Verdict::Fails(format!("{words}: {why}")));
            }
        }
        Ok(Verdict::Met)
    }

    /// Many programs save a pattern without its place, so an answer from a file is also tried where
    /// it lies best on the task's own cells.
    pub fn judge_file(&self, analyst: &mut Analyst, answer: &World) -> Result<Verdict, Halt> {
        let verdict = self.judge(analyst, answer)?;
        let cells = answer.cells.moved(best_shift(&answer.cells, &self.start.cells));
        let is_on_board =
            cells.bounds().is_some_and(|bounds| answer.topology.area().encloses(bounds));
        if verdict == Verdict::Met || cells == answer.cells || !is_on_board {
            return Ok(verdict);
        }
        self.judge(analyst, &World { cells, ..answer.clone() })
    }
}

/// The move that puts the most of `cells` on `target`, and of those the shortest.
fn best_shift(cells: &Pattern, target: &Pattern) -> Cell {
    const MOST_PAIRS: u128 = 1 << 20;
    let mut overlaps = FxHashMap::<Cell, u32>::default();
    if cells.population().max(1).saturating_mul(target.population().max(1)) <= MOST_PAIRS {
        let target = target.cells();
        for from in cells.cells() {
            target.iter().for_each(|&to| *overlaps.entry(to - from).or_default() += 1);
        }
    }
    let best =
        overlaps.into_iter().max_by_key(|&(by, count)| (count, -by.x.abs() - by.y.abs(), by));
    best.map(|(by, _)| by).unwrap_or_default()
}

impl Trial<'_> {
    fn kind(&mut self) -> Result<Kind, NoAnswer> {
        let kind = match self.kind.take() {
            Some(kind) => kind,
            None => identify(self.analyst, &self.answer, default_limit(self.answer.topology))?.kind,
        };
        match self.kind.insert(kind).clone() {
            Kind::Unknown(why) => Err(why.into()),
            kind => Ok(kind),
        }
    }

    fn after(&mut self, world: &World, generations: u64) -> Result<World, NoAnswer> {
        self.analyst
            .spending(WORK, |analyst| Ok(analyst.advanced(world, generations.min(1 << 60))?))
    }

    /// Why the clause fails, if it does.
    fn fault(&mut self, clause: &Clause) -> Result<Option<String>, NoAnswer> {
        let (answer, start) = (self.answer.clone(), self.start);
        let cells = |count: u128| counted(count, "cell");
        let (holds, why) = match *clause {
            Clause::Kind(word) => (self.kind()?.word() == word, self.kind()?.plainly()),
            Clause::Period(wanted) => {
                let period = self.kind()?.cycle().map(|cycle| cycle.period);
                (
                    period == Some(wanted),
                    period.map_or(self.kind()?.plainly(), |it| {
                        format!("its period is {}", grouped(it))
                    }),
                )
            }
            Clause::LivesAtLeast(least) => {
                let kind = self.kind()?;
                let end = kind.generation().or(matches!(kind, Kind::Repeats(_)).then_some(0));
                let aside =
                    if matches!(kind, Kind::Repeats(_)) { ", which counts as settled" } else { "" };
                (end.is_some_and(|end| end >= least), kind.plainly() + aside)
            }
            Clause::Leaves(ref name, is_alone) => {
                if let Err(why) = check_for_objects(&answer) {
                    return Ok(Some(why.to_string()));
                }
                let (_, left) = census(self.analyst, &answer, default_limit(answer.topology))?;
                let wanted: u64 =
                    left.iter().filter(|it| it.is_called(name)).map(|it| it.count).sum();
                (
                    wanted > 0 && (!is_alone || (wanted, left.len()) == (1, 1)),
                    format!("it leaves {}", listed(&left)),
                )
            }
            Clause::AtLeast(least) => (
                answer.population() >= least.into(),
                format!("it has {}", cells(answer.population())),
            ),
            Clause::AtMost(most) => (
                answer.population() <= most.into(),
                format!("it has {}", cells(answer.population())),
            ),
            Clause::ChangesAtMost(most) => {
                let changed = answer.cells.differences(&start.cells).population();
                (changed <= most.into(), format!("you have changed {}", cells(changed)))
            }
            Clause::KeepsGivenCells => {
                let lost = start.cells.unlike(&answer.cells).population();
                (lost == 0, format!("you have taken away {}", cells(lost)))
            }
            Clause::IsNextGeneration => {
                let wrong = answer.cells.differences(&self.after(start, 1)?.cells).population();
                (wrong == 0, format!("you have {} still to put right", cells(wrong)))
            }
            Clause::BecomesGivenCells(generations) => {
                let wrong =
                    self.after(&answer, generations)?.cells.differences(&start.cells).population();
                (
                    wrong == 0,
                    format!(
                        "it does not turn into the given cells, and is out by {}",
                        cells(wrong)
                    ),
                )
            }
            Clause::AliveAfter(generations) => (
                self.after(&answer, generations)?.population() > 0,
                format!("everything is dead after {}", counted(generations, "generation")),
            ),
            Clause::CellAliveAfter(cell, generations) => {
                let state =
                    self.after(&answer, generations)?.state_at(cell + answer.topology.middle());
                (
                    answer.rule.is_alive(state),
                    format!("the cell is not alive after {}", counted(generations, "generation")),
                )
            }
        };
        Ok((!holds).then_some(why))
    }
}

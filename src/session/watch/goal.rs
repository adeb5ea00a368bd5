//! While a task is open: whether the pattern, as it was drawn, meets the goal.

use std::time::Duration;

use crate::analysis::goal::{Task, Verdict};
use crate::engine::Resources;
use crate::model::world::World;
use crate::session::inquiry::Inquiry;

#[derive(Default)]
pub struct GoalWatch(Inquiry<(Task, World), Verdict>);

impl GoalWatch {
    /// Returns whether there is anything new to see.
    pub fn tick(
        &mut self,
        task: Option<&Task>,
        drawn: &World,
        resources: Resources,
        patience: Duration,
    ) -> bool {
        let Some(task) = task else { return std::mem::take(self).0.answer.is_some() };
        if !self.0.is_about(|(asked, seen)| asked.is_clone_of(task) && seen.is_clone_of(drawn)) {
            let question = (task.clone(), drawn.clone());
            let (task, drawn) = question.clone();
            self.0.ask_analyst(question, resources, move |analyst| task.judge(analyst, &drawn));
        }
        self.0.collect(Duration::ZERO, patience)
    }

    /// The last one, which stays up while the next is found.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.0.found()
    }

    pub fn is_met(&self) -> bool {
        !self.0.is_under_way() && self.verdict() == Some(&Verdict::Met)
    }
}

//! The gallery, where every search shows its finds. A search is a job that sends all its results so
//! far, again and again. It pauses when they are not collected.

mod building;
mod collide;
mod commands;
mod discover;
mod solve;

use std::time::Duration;

use crate::analysis::objects::cycle::Cycle;
use crate::analysis::search::soups::{Recipe, Soups};
use crate::base::control::Control;
use crate::base::job::{Deliver, Job, Worker};
use crate::base::text::sentence;
use crate::engine::Halt;
use crate::format::{Document, Notes};
use crate::model::catagolue::SoupSymmetry;
use crate::model::pattern::Pattern;
use crate::model::world::World;

/// More would never be scrolled to.
const MOST_FINDS: usize = 400;

/// The searches that start from the selection, or from the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Search {
    Collide,
    Catalysts,
    Synthesis,
    /// So many generations back.
    Parent(u64),
    Complete,
    /// This one starts from the rule alone.
    Periodic(Cycle),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FindKind {
    StillLife,
    Oscillator,
    Spaceship,
    Growing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FindUse {
    /// What a click on its picture does: see [`Action`].
    Choose,
    PickUp,
    /// Goes on to another start that has the same outcome.
    NextStart,
}

pub enum Action {
    /// Opens the first in a tab.
    Open(Vec<Document>),
    /// Changes the board that was searched.
    Exchange { gone: Pattern, come: Pattern },
}

pub struct Find {
    pub title: String,
    pub caption: String,
    pub picture: Pattern,
    pub kind: Option<FindKind>,
    pub action: Action,
    /// What can be picked up, if not the start that would be opened.
    pub object: Option<Pattern>,
}

impl Find {
    fn new(title: String, caption: String, picture: Pattern, action: Action) -> Self {
        Self { title, caption, picture, kind: None, action, object: None }
    }
}

#[derive(Default)]
pub struct Results {
    /// What has been done, or why nothing can be.
    pub summary: String,
    pub finds: Vec<Find>,
    /// Whether more will come.
    pub goes_on: bool,
}

impl Results {
    fn refusal(why: impl ToString) -> Results {
        Results { summary: sentence(&format!("{}.", why.to_string())), ..Results::default() }
    }
}

#[derive(Default)]
pub struct Gallery {
    pub title: String,
    pub results: Results,
    pub filter: Option<FindKind>,
    pub is_paused: bool,
    /// While the pointer is on the finds they stay as they are, and the newest wait.
    pub is_held: bool,
    waiting: Option<Vec<Find>>,
    /// What Discover is searching.
    pub soups: Option<Soups>,
    /// For a search that counts its work and not its starts, how much it may do before it gives up.
    pub most_work: Option<u64>,
    job: Option<Job<Results, Halt>>,
}

fn document(world: World, name: String, comment: String) -> Document {
    Document {
        world,
        notes: Notes { name: Some(name), comments: vec![comment], ..Notes::default() },
    }
}

impl Gallery {
    /// `search` may deliver results as it goes, and returns the last.
    fn start(
        title: &str,
        search: impl FnOnce(&Control, Deliver<Results>) -> Result<Results, Halt> + Send + 'static,
    ) -> Self {
        let job = Worker::new(|| ())
            .stream(|(), control, deliver| Ok(deliver(search(control, deliver)?)?));
        let results = Results { summary: "Searching…".into(), finds: Vec::new(), goes_on: true };
        Self { title: title.into(), results, job: Some(job), ..Self::default() }
    }

    /// The one that Discover last searched.
    pub fn symmetry(&self) -> SoupSymmetry {
        match self.soups {
            Some(Soups { recipe: Recipe::Catagolue { symmetry, .. }, .. }) => symmetry,
            _ => SoupSymmetry::default(),
        }
    }

    /// How many starts have been tried, or how much work has been done, while a search is under way.
    pub fn progress(&self) -> Option<u64> {
        self.job.as_ref().map(|job| job.control.progress())
    }

    /// Returns whether there is anything new to see.
    fn tick(&mut self) -> bool {
        let answer = self
            .job
            .as_ref()
            .filter(|_| !self.is_paused)
            .and_then(|job| job.answer(Duration::ZERO));
        let has_news = answer.is_some();
        if let Some(Results { summary, finds, goes_on }) =
            answer.map(|it| it.unwrap_or_else(Results::refusal))
        {
            self.job.take_if(|_| !goes_on);
            (self.results.summary, self.results.goes_on, self.waiting) =
                (summary, goes_on, Some(finds));
        }
        let may_change = !self.is_held || self.results.finds.is_empty();
        let finds = self.waiting.take_if(|_| may_change);
        finds.map(|finds| self.results.finds = finds).is_some() || has_news
    }
}

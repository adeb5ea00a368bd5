//! While Identify is on: what the board or the selection is, and which objects are in view.

use std::time::Duration;

use crate::analysis::default_limit;
use crate::analysis::identify::Identity;
use crate::analysis::in_view::{NotSearched, VisibleObjects};
use crate::base::geom::Area;
use crate::engine::{Halt, Resources};
use crate::model::world::World;
use crate::session::background_job::BackgroundJob;
use crate::session::editor::Selection;
use crate::session::timeline::Timeline;

/// While the board runs, an answer stands for this long, and for longer if it was slow to find.
const SHELF_LIFE: Duration = Duration::from_millis(700);
/// An old answer stays up this long while a new one is sought, so that quick ones do not flicker.
const GRACE: Duration = Duration::from_millis(200);

/// What there is to identify.
pub struct Subject<'a> {
    pub timeline: &'a Timeline,
    pub selection: Option<&'a Selection>,
    pub view: Area,
    pub is_running: bool,
}

/// What a verdict is about.
struct Question {
    world: World,
    lineage: u64,
    selected: Option<Area>,
}

#[derive(Default)]
pub struct IdentifyWatch {
    resources: Resources,
    pub verdict: Option<Result<Identity, Halt>>,
    /// `None` until they are found.
    pub objects: Option<Result<Result<VisibleObjects, NotSearched>, Halt>>,
    asked: Option<Question>,
    asking: Option<BackgroundJob<Identity>>,
    /// Whether that only brings the verdict up to date with a run.
    is_refreshing: bool,
    shelf_life: Duration,
    searched: Option<(World, Area)>,
    searching: Option<BackgroundJob<Result<VisibleObjects, NotSearched>>>,
}

impl IdentifyWatch {
    pub fn new(resources: Resources) -> Self {
        Self { resources, ..Self::default() }
    }

    /// The generation that the search has reached, if it is taking a while.
    pub fn progress(&self) -> Option<u64> {
        let slow = self.asking.as_ref().filter(|job| job.age > GRACE && !self.is_refreshing);
        slow.map(BackgroundJob::progress)
    }

    /// Returns whether there is anything new to see.
    pub fn tick(&mut self, elapsed: Duration, subject: &Subject, patience: Duration) -> bool {
        self.shelf_life = self.shelf_life.saturating_sub(elapsed);
        // Only work that has just begun is waited for.
        let wait_if = |has_begun| if has_begun { patience } else { Duration::ZERO };
        let wait = wait_if(self.ask_if_outdated(subject));
        let changed = self.collect_verdict(elapsed, wait);
        let wait = wait_if(self.search_if_outdated(subject));
        self.collect_objects(wait) || changed
    }

    fn ask_if_outdated(&mut self, subject: &Subject) -> bool {
        let world = subject.timeline.world().clone();
        let lineage = subject.timeline.checkpoints.lineage();
        let selected = subject.selection.map(|selection| selection.area);
        let asked =
            self.asked.as_ref().filter(|it| it.lineage == lineage && it.selected == selected);
        let is_current = asked.is_some_and(|asked| asked.world.is_clone_of(&world));
        let has_only_run = asked.is_some() && subject.is_running;
        let can_wait = has_only_run && (self.asking.is_some() || !self.shelf_life.is_zero());
        if is_current || can_wait {
            return false;
        }
        self.is_refreshing = has_only_run;
        self.asked = Some(Question { world: world.clone(), lineage, selected });
        let selection = subject.selection.cloned();
        self.asking = Some(BackgroundJob::ask(self.resources, move |analyst| {
            let world = match selection {
                Some(selection) => {
                    World { generation: world.generation, ..selection.alone(&world) }
                }
                None => world,
            };
            analyst.identify(&world, default_limit(world.topology))
        }));
        true
    }

    fn collect_verdict(&mut self, elapsed: Duration, patience: Duration) -> bool {
        let Some(job) = &mut self.asking else { return false };
        job.age += elapsed;
        if let Some(verdict) = job.answer(patience) {
            self.shelf_life = SHELF_LIFE + job.age * 4;
            self.verdict = Some(verdict);
            self.asking = None;
        }
        true
    }

    fn search_if_outdated(&mut self, &Subject { timeline, view, .. }: &Subject) -> bool {
        let world = timeline.world().clone();
        let is_current = self
            .searched
            .as_ref()
            .is_some_and(|(seen, area)| seen.is_clone_of(&world) && *area == view);
        // One that is under way may finish, or a fast run would never get any.
        if is_current || self.searching.is_some() {
            return false;
        }
        self.searched = Some((world.clone(), view));
        self.searching = Some(BackgroundJob::ask(self.resources, move |analyst| {
            analyst.visible_objects(&world, view)
        }));
        true
    }

    fn collect_objects(&mut self, patience: Duration) -> bool {
        let Some(objects) = self.searching.as_ref().and_then(|job| job.answer(patience)) else {
            return false;
        };
        self.objects = Some(objects);
        self.searching = None;
        true
    }
}

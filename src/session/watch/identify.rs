//! While Identify is on: what the board or the selection is, and which objects are in view.

use std::time::Duration;

use crate::analysis::default_limit;
use crate::analysis::identify::{Identity, identify};
use crate::analysis::in_view::{NotSearched, VisibleObjects, visible_objects};
use crate::base::geom::Area;
use crate::engine::Resources;
use crate::model::world::World;
use crate::session::editor::Selection;
use crate::session::inquiry::Inquiry;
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
pub struct Question {
    world: World,
    lineage: u64,
    selected: Option<Area>,
}

#[derive(Default)]
pub struct IdentifyWatch {
    resources: Resources,
    pub verdict: Inquiry<Question, Identity>,
    pub objects: Inquiry<(World, Area), VisibleObjects, NotSearched>,
    /// Whether the verdict is only being brought up to date with a run.
    is_refreshing: bool,
    shelf_life: Duration,
}

impl IdentifyWatch {
    pub fn new(resources: Resources) -> Self {
        Self { resources, ..Self::default() }
    }

    /// The generation that the search has reached, if it is taking a while.
    pub fn progress(&self) -> Option<u64> {
        self.verdict.progress().filter(|_| self.verdict.age > GRACE && !self.is_refreshing)
    }

    /// Returns whether there is anything new to see.
    pub fn tick(&mut self, elapsed: Duration, subject: &Subject, patience: Duration) -> bool {
        self.shelf_life = self.shelf_life.saturating_sub(elapsed);
        self.ask_if_stale(subject);
        let changed = self.verdict.collect(elapsed, patience);
        if changed {
            self.shelf_life = SHELF_LIFE + self.verdict.age * 4;
        }
        self.search_if_stale(subject);
        self.objects.collect(elapsed, patience) || changed
    }

    fn ask_if_stale(&mut self, subject: &Subject) {
        let world = subject.timeline.world().clone();
        let lineage = subject.timeline.checkpoints.lineage();
        let selected = subject.selection.map(|selection| selection.area);
        let is_unedited =
            self.verdict.is_about(|it| it.lineage == lineage && it.selected == selected);
        let is_current = is_unedited && self.verdict.is_about(|it| it.world.is_clone_of(&world));
        let has_only_run = is_unedited && subject.is_running;
        if is_current
            || (has_only_run && (self.verdict.is_under_way() || !self.shelf_life.is_zero()))
        {
            return;
        }
        self.is_refreshing = has_only_run;
        let question = Question { world: world.clone(), lineage, selected };
        let selection = subject.selection.cloned();
        self.verdict.ask_analyst(question, self.resources, move |analyst| {
            let world = match selection {
                Some(selection) => {
                    World { generation: world.generation, ..selection.alone(&world) }
                }
                None => world,
            };
            identify(analyst, &world, default_limit(world.topology))
        });
    }

    fn search_if_stale(&mut self, &Subject { timeline, view, .. }: &Subject) {
        let world = timeline.world().clone();
        let is_current =
            self.objects.is_about(|(seen, area)| seen.is_clone_of(&world) && *area == view);
        // One that is under way may finish, or a fast run would never get any.
        if !is_current && !self.objects.is_under_way() {
            let question = (world.clone(), view);
            let search = move |analyst: &mut _| visible_objects(analyst, &world, view);
            self.objects.ask_analyst(question, self.resources, search);
        }
    }
}

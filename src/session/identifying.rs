//! While Identify is on: what the board or the selection is, and which objects are in view.

use std::time::Duration;

use super::Session;
use super::errand::Errand;
use crate::analysis::default_limit;
use crate::analysis::identify::Identity;
use crate::analysis::survey::Survey;
use crate::engine::Halt;
use crate::geom::{Area, Pixel};
use crate::world::World;

/// While the board runs, an answer stands for this long, and for longer if it was slow to find.
const SHELF_LIFE: Duration = Duration::from_millis(700);
/// An old answer stays up this long while a new one is sought, so that quick ones do not flicker.
const GRACE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Identifying {
    pub verdict: Option<Result<Identity, Halt>>,
    /// `None` until there is one, and `Some(None)` if there are too many cells in view.
    pub survey: Option<Option<Survey>>,
    /// What the verdict is about: the world, its lineage and the selection.
    asked: Option<(World, u64, Option<Area>)>,
    asking: Option<Errand<Identity>>,
    /// Whether that only brings the verdict up to date with a run.
    is_refreshing: bool,
    shelf_life: Duration,
    surveyed: Option<(World, Area)>,
    surveying: Option<Errand<Option<Survey>>>,
}

impl Identifying {
    /// The generation that the search has reached, if it is taking a while.
    pub fn progress(&self) -> Option<u64> {
        self.asking
            .as_ref()
            .filter(|errand| errand.age > GRACE && !self.is_refreshing)
            .map(Errand::progress)
    }
}

impl Session {
    pub(super) fn toggle_identifying(&mut self) {
        self.identifying = self.identifying.is_none().then(Identifying::default);
    }

    /// Returns whether there is anything new to see.
    pub(super) fn keep_identifying(&mut self, elapsed: Duration) -> bool {
        let Some(mut state) = self.identifying.take() else { return false };
        let changed = self.update_verdict(&mut state, elapsed) | self.update_survey(&mut state);
        self.identifying = Some(state);
        changed
    }

    fn update_verdict(&self, state: &mut Identifying, elapsed: Duration) -> bool {
        let (lineage, selected) = (self.checkpoints.lineage(), self.selection().map(|it| it.area));
        let asked = state.asked.as_ref().filter(|asked| (asked.1, asked.2) == (lineage, selected));
        let is_current = asked.is_some_and(|asked| asked.0.is_clone_of(self.world()));
        let has_only_run = asked.is_some() && self.settings.running;
        state.shelf_life = state.shelf_life.saturating_sub(elapsed);
        let can_wait = has_only_run && (state.asking.is_some() || !state.shelf_life.is_zero());
        let mut patience = Duration::ZERO;
        if !is_current && !can_wait {
            state.is_refreshing = has_only_run;
            let world = World { generation: self.world().generation, ..self.chosen_world() };
            let identify = move |analyst: &mut crate::analysis::Analyst| {
                analyst.identify(&world, default_limit(world.topology))
            };
            state.asking = Some(Errand::start(self.settings.resources, identify));
            (state.asked, patience) =
                (Some((self.world().clone(), lineage, selected)), self.patience);
        }
        let Some(errand) = &mut state.asking else { return false };
        errand.age += elapsed;
        if let Some(verdict) = errand.answer(patience) {
            (state.shelf_life, state.verdict, state.asking) =
                (SHELF_LIFE + errand.age * 4, Some(verdict), None);
        }
        true
    }

    fn update_survey(&self, state: &mut Identifying) -> bool {
        let (world, view) = (self.world().clone(), self.cells_in_view());
        let is_current = state
            .surveyed
            .as_ref()
            .is_some_and(|(seen, area)| seen.is_clone_of(&world) && *area == view);
        let mut patience = Duration::ZERO;
        // One that is under way may finish, or a fast run would never get any.
        if !is_current && state.surveying.is_none() {
            (state.surveyed, patience) = (Some((world.clone(), view)), self.patience);
            state.surveying = Some(Errand::start(self.settings.resources, move |analyst| {
                analyst.survey(&world, view)
            }));
        }
        let Some(survey) = state.surveying.as_ref().and_then(|errand| errand.answer(patience))
        else {
            return false;
        };
        (state.survey, state.surveying) = (survey.ok(), None);
        true
    }

    fn cells_in_view(&self) -> Area {
        let rect = self.camera.viewport();
        let corners = [Pixel::new(rect.x, rect.y), Pixel::new(rect.right() - 1, rect.bottom() - 1)];
        let [first, last] = corners.map(|pixel| self.camera.unwrapped_cell(pixel));
        if self.shows_sphere() { self.world().topology.area() } else { Area::spanning(first, last) }
    }
}

//! While Forecast is on: what would come of the pattern in hand, or of the selection, where it is.

use std::time::Duration;

use crate::analysis::forecast::{EatingPlaces, Forecast};
use crate::base::geom::{Area, Cell};
use crate::engine::{Halt, Resources};
use crate::model::pattern::Pattern;
use crate::model::world::World;
use crate::session::background_job::BackgroundJob;
use crate::session::editor::{Blend, Editor};

/// What a forecast is about, besides the world.
#[derive(Clone)]
enum Subject {
    InHand(Pattern, Blend),
    Selected(Area),
}

impl Subject {
    fn of(editor: &Editor) -> Option<Subject> {
        let in_hand = editor.armed().zip(editor.cursor.cell());
        let in_hand = in_hand
            .map(|(armed, cell)| Subject::InHand(armed.piece.cells.moved(cell), editor.blend));
        in_hand.or(editor.selection().map(|selection| Subject::Selected(selection.area)))
    }

    fn is(&self, other: &Subject) -> bool {
        match (self, other) {
            (Subject::InHand(cells, blend), Subject::InHand(others, same)) => {
                cells.is_clone_of(others) && blend == same
            }
            (Subject::Selected(area), Subject::Selected(same)) => area == same,
            _ => false,
        }
    }
}

#[derive(Default)]
pub struct ForecastWatch {
    resources: Resources,
    /// The last answer stays up until the next comes, so that it does not flicker.
    pub forecast: Option<Result<Forecast, Halt>>,
    pub eating_places: Option<EatingPlaces>,
    asked: Option<(World, Subject)>,
    asking: Option<BackgroundJob<Forecast>>,
    searching: Option<BackgroundJob<Option<EatingPlaces>>>,
}

impl ForecastWatch {
    pub fn new(resources: Resources) -> Self {
        Self { resources, ..Self::default() }
    }

    /// Returns whether there is anything new to see.
    pub fn tick(
        &mut self,
        world: &World,
        editor: &Editor,
        is_running: bool,
        patience: Duration,
    ) -> bool {
        let Some(subject) = Subject::of(editor) else {
            return std::mem::replace(self, Self::new(self.resources)).forecast.is_some();
        };
        // While the board runs, one that is under way may finish, or none ever would.
        let is_current = self.asked.as_ref().is_some_and(|(seen, asked)| {
            asked.is(&subject) && (seen.is_clone_of(world) || (is_running && self.asking.is_some()))
        });
        if !is_current {
            self.asked = Some((world.clone(), subject));
            self.ask(world.clone(), editor.clone());
        }
        let patience = if is_current { Duration::ZERO } else { patience };
        if let Some(forecast) = self.asking.as_ref().and_then(|job| job.answer(patience)) {
            self.asking = None;
            match (&forecast, editor.cursor.cell()) {
                (Ok(Forecast { eats: false, .. }), Some(cell))
                    if editor.armed().is_some() && !is_running =>
                {
                    self.search(world.clone(), editor.armed_at(cell, &world.rule), cell)
                }
                _ => self.eating_places = None,
            }
            self.forecast = Some(forecast);
            return true;
        }
        let Some(eating_places) =
            self.searching.as_ref().and_then(|job| job.answer(Duration::ZERO))
        else {
            return false;
        };
        self.searching = None;
        self.eating_places = eating_places.unwrap_or(None);
        true
    }

    fn ask(&mut self, world: World, editor: Editor) {
        self.searching = None;
        self.asking = Some(BackgroundJob::ask(self.resources, move |analyst| {
            let (piece, cells) = match editor.selection() {
                Some(selection) => {
                    let (inside, outside) = selection.split(&world);
                    (world.topology.wrap(&inside), outside)
                }
                None => {
                    let cell = editor.cursor.cell().unwrap_or_default();
                    let held = editor.armed_at(cell, &world.rule);
                    let [gone, come] = editor.blend.changes(&held, &world);
                    // It could not be dropped in states that the rule lacks.
                    let is_fit = world.rule.check_states(&come).is_ok();
                    (if is_fit { come } else { Pattern::default() }, world.cells.without(&gone))
                }
            };
            analyst.forecast(&World { cells, ..world }, &piece)
        }));
    }

    fn search(&mut self, world: World, piece: Pattern, middle: Cell) {
        let is_fit = world.rule.check_states(&piece).is_ok();
        self.searching = is_fit.then(|| {
            BackgroundJob::ask(self.resources, move |analyst| {
                analyst.eating_places(&world, &piece, middle)
            })
        });
    }
}

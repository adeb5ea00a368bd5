//! While Forecast is on: what would come of the pattern in hand, or of the selection, where it is.

use std::time::Duration;

use crate::analysis::forecast::{EatingPlaces, Forecast, eating_places, forecast};
use crate::base::geom::{Area, Cell};
use crate::engine::Resources;
use crate::model::pattern::Pattern;
use crate::model::world::World;
use crate::session::editor::{Blend, Editor};
use crate::session::inquiry::Inquiry;

/// What a forecast is about, besides the world.
#[derive(Clone)]
pub enum Subject {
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
    pub forecast: Inquiry<(World, Subject), Forecast>,
    places: Inquiry<(), Option<EatingPlaces>>,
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
            return std::mem::replace(self, Self::new(self.resources)).forecast.answer.is_some();
        };
        // While the board runs, one that is under way may finish, or none ever would.
        let may_finish = is_running && self.forecast.is_under_way();
        if !self
            .forecast
            .is_about(|(seen, asked)| asked.is(&subject) && (seen.is_clone_of(world) || may_finish))
        {
            self.ask(subject, world.clone(), editor.clone());
        }
        if !self.forecast.collect(Duration::ZERO, patience) {
            return self.places.collect(Duration::ZERO, Duration::ZERO);
        }
        let could_eat =
            self.forecast.found().is_some_and(|it| !it.eats()) && editor.armed().is_some();
        match editor.cursor.cell().filter(|_| could_eat && !is_running) {
            Some(cell) => self.search(world.clone(), editor.armed_at(cell, &world.rule), cell),
            None => self.places = Inquiry::default(),
        }
        true
    }

    pub fn eating_places(&self) -> Option<&EatingPlaces> {
        self.places.found()?.as_ref()
    }

    fn ask(&mut self, subject: Subject, world: World, editor: Editor) {
        self.places.cancel();
        self.forecast.ask_analyst((world.clone(), subject), self.resources, move |analyst| {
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
            forecast(analyst, &World { cells, ..world }, &piece)
        });
    }

    fn search(&mut self, world: World, piece: Pattern, middle: Cell) {
        if world.rule.check_states(&piece).is_ok() {
            let search = move |analyst: &mut _| eating_places(analyst, &world, &piece, middle);
            self.places.ask_analyst((), self.resources, search);
        }
    }
}

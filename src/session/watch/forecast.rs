//! While Forecast is on: what would come of the pattern in hand, or of the selection, where it is,
//! and the places nearby at which the pattern in hand would do something.

use std::time::Duration;

use crate::analysis::forecast::{Forecast, forecast};
use crate::analysis::search::places::{Place, places};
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
    places: Inquiry<(), Vec<Place>>,
    /// Which of the places the pattern was last taken to.
    visited: Option<usize>,
    /// Whether the next place has been asked for, and has not yet been gone to.
    pub wants_next: bool,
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
            // Going from place to place keeps the list, for as long as the board is the same.
            let keeps_places = self.is_at_visited(editor)
                && self.forecast.is_about(|(seen, _)| seen.is_clone_of(world));
            if !keeps_places {
                (self.places, self.visited) = (Inquiry::default(), None);
            }
            self.ask(subject, world.clone(), editor.clone());
        }
        let has_news = self.forecast.collect(Duration::ZERO, patience);
        let is_due = self.places.question.is_none() && !self.forecast.is_under_way() && !is_running;
        if let Some(cell) = editor.cursor.cell().filter(|_| is_due && editor.armed().is_some()) {
            self.search(world.clone(), editor.armed_at(cell, &world.rule), cell);
        }
        self.places.collect(Duration::ZERO, Duration::ZERO) || has_news
    }

    /// `None` until the search has ended.
    pub fn places(&self) -> Option<&[Place]> {
        self.places.found().map(Vec::as_slice)
    }

    pub fn is_searching(&self) -> bool {
        self.places.is_under_way()
    }

    pub fn visited(&self) -> Option<usize> {
        self.visited
    }

    /// The place to go to now, if one has been asked for and the search has ended.
    pub fn take_next(&mut self) -> Option<Place> {
        let count = self.places()?.len();
        let next = (std::mem::take(&mut self.wants_next) && count > 0)
            .then(|| self.visited.map_or(0, |it| (it + 1) % count))?;
        self.visited = Some(next);
        self.places()?.get(next).cloned()
    }

    fn is_at_visited(&self, editor: &Editor) -> bool {
        let place = self.visited.and_then(|index| self.places()?.get(index));
        place.zip(editor.armed()).is_some_and(|(place, armed)| {
            editor.cursor.cell() == Some(place.at) && armed.piece.cells.is_clone_of(&place.pose)
        })
    }

    fn ask(&mut self, subject: Subject, world: World, editor: Editor) {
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
            let search = move |analyst: &mut _| places(analyst, &world, &piece, middle);
            self.places.ask_analyst((), self.resources, search);
        }
    }
}

//! Which parts of the interface are showing.

use super::command::Panel;
use super::inquiry::Inquiry;
use super::timeline::Note;
use crate::analysis::Analyst;
use crate::base::geom::Size;
use crate::base::rng::Seed;
use crate::engine::{Halt, Resources};
use crate::format::Notes;
use crate::library;
use crate::model::pattern::Soup;
use crate::model::rule::{Block, Rule, named_rules};
use crate::model::topology::Topology;
use crate::model::world::World;
use crate::settings::{Face, Scheme, Settings};

pub struct Panels {
    pub open: Option<Panel>,
    /// The text in the open panel's field.
    pub typed: String,
    /// In the Rule panel, the count whose letters show: for live cells or dead ones.
    pub opened_count: Option<(bool, u8)>,
    /// In the Notes panel, the line that the field edits, and whether it has been typed in.
    pub note: Note,
    pub has_typed_note: bool,
    /// Pixels for each point of the interface.
    pub scale: f32,
    pub shows_graph: bool,
    pub buttons_hidden: bool,
    /// Whether lifecv's one row of buttons stands in for all of them.
    pub is_compact: bool,
    pub face: Face,
    /// Which page of the open panel shows.
    pub page: usize,
    pub shows_details: bool,
    pub hides_labels: bool,
    /// Whether Back has been pressed with no earlier generation to go to.
    pub offers_parent: bool,
    /// What a soup comes to under each of the named rules, once the Rule panel has been opened.
    pub rule_pictures: Inquiry<(), Vec<World>>,
}

impl Panels {
    pub fn new(settings: &Settings) -> Self {
        Self {
            open: None,
            typed: String::new(),
            opened_count: None,
            note: Note::Name,
            has_typed_note: false,
            shows_graph: false,
            buttons_hidden: false,
            scale: settings.scale.unwrap_or(1.0),
            is_compact: settings.scheme == Scheme::Lifecv,
            face: settings.face.unwrap_or(if settings.scheme == Scheme::Lifecv {
                Face::Workbench
            } else {
                settings.preferences.face
            }),
            page: 0,
            shows_details: false,
            hides_labels: false,
            offers_parent: false,
            rule_pictures: Inquiry::default(),
        }
    }

    pub fn toggle(&mut self, panel: Panel) {
        self.open = (self.open != Some(panel)).then_some(panel);
        self.typed.clear();
        self.page = 0;
        if panel == Panel::Rule && self.rule_pictures.question.is_none() {
            self.rule_pictures.ask_analyst((), Resources::default(), |analyst| {
                named_rules()
                    .map(|(_, text, _)| sample_of(text.parse().unwrap_or(Rule::LIFE), analyst))
                    .collect()
            });
        }
    }

    pub fn toggle_count(&mut self, alive: bool, count: u8) {
        self.opened_count = (self.opened_count != Some((alive, count))).then_some((alive, count));
    }

    pub fn edit_note(&mut self, note: Note, notes: &Notes) {
        self.note = note;
        self.has_typed_note = false;
        self.typed = note.text(notes).into();
    }

    pub fn rescale(&mut self, is_larger: bool) {
        let mut stops = [0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0].into_iter();
        let next = match is_larger {
            true => stops.find(|&stop| stop > self.scale),
            false => stops.rfind(|&stop| stop < self.scale),
        };
        self.scale = next.unwrap_or(self.scale);
    }

    pub fn has_field(&self) -> bool {
        self.open.is_some_and(|panel| {
            !matches!(panel, Panel::Help | Panel::Finds | Panel::Discover | Panel::Learn)
        })
    }
}

/// A small board that shows a rule's character.
fn sample_of(rule: Rule, analyst: &mut Analyst) -> Result<World, Halt> {
    if let Some(entry) =
        library::entries().iter().find(|it| it.document.world.rule == rule && !rule.is_plain())
    {
        return analyst.advanced(&entry.document.world, 12);
    }
    let (board, is_wide) = (Size::new(56, 26), rule.range() > 1 || rule.outcome(Block::FULL));
    let size = if is_wide || !rule.is_plain() { board } else { Size::new(26, 14) };
    let soup =
        Soup { size, density: if is_wide { 0.5 } else { 0.35 }, seed: Seed::new(3) }.pattern();
    let start = World::new(soup.centred_on(board.area().centre()), Topology::Torus(board), rule);
    analyst.advanced(&start, 24)
}

//! The commands that edit, where they take several parts: the tool, the view and the timeline.

use super::Session;
use super::command::Command;
use super::editor::{Armed, Edit, Selection, Stamp, Tool};
use super::playback::Player;
use super::tab::Tab;
use crate::base::geom::{Area, Cell, Size};
use crate::library;
use crate::model::rule::Rule;
use crate::model::topology::Edges;
use crate::model::world::World;
use crate::view::look::Surface;

impl Session {
    pub(super) fn edit(&mut self, edit: Edit, begins_stroke: bool) {
        self.play(Player::interrupt);
        self.pending_edit.begins_stroke = begins_stroke;
        let (from, resources) = (self.tab.timeline.present().clone(), self.settings.resources);
        if let Some(outcome) = self.pending_edit.begin(edit, from, resources, self.patience) {
            self.take_edited(outcome);
        }
    }

    pub(super) fn nudge(&mut self, by: Cell) {
        let Self { editor, tab: Tab { viewport, timeline, .. }, .. } = self;
        if editor.selection().is_some() && editor.cursor.stretched().is_none() {
            return self.apply(Command::MoveSelection { by, begins_stroke: true });
        }
        let cell = editor.cursor.move_by(by, viewport.middle_cell(), timeline.world().topology);
        viewport.camera.reveal(Area::new(viewport.camera.sheet_cell(cell), 1, 1));
        if let Some(area) = editor.cursor.stretched().filter(|_| editor.is_selecting()) {
            self.select(Some(area));
        }
    }

    pub(super) fn press(&mut self) {
        let Self { editor, tab: Tab { viewport, timeline, .. }, .. } = self;
        let was_nowhere = editor.cursor.cell().is_none();
        let world = timeline.world();
        let cell = editor.cursor.move_by(Cell::default(), viewport.middle_cell(), world.topology);
        match editor.tool {
            // The first press only shows where the next would act.
            _ if was_nowhere => {}
            Tool::Armed(_) => self.apply(Command::Drop(cell)),
            Tool::Select(_) => {
                editor.cursor.toggle_stretch(cell);
                if let Some(area) = editor.cursor.stretched() {
                    self.select(Some(area));
                }
            }
            Tool::Draw | Tool::Hand => {
                let (cells, alive) = Stamp::Cell.click(cell, world, editor.state);
                self.apply(Command::Paint { cells, alive, begins_stroke: true });
            }
        }
    }

    /// Returns whether the pattern in hand has gone to the place that was asked for.
    pub(super) fn go_to_next_place(&mut self) -> bool {
        let Some(place) = self.watches.forecast.as_mut().and_then(|watch| watch.take_next()) else {
            return false;
        };
        self.editor.hold_at(place.at, place.pose, self.tab.timeline.world().unmarked().rule);
        true
    }

    pub(super) fn edit_selection(
        &mut self,
        edit: impl FnOnce(Selection) -> Edit,
        begins_stroke: bool,
    ) {
        if let Some(selection) = self.editor.selection().cloned() {
            self.edit(edit(selection), begins_stroke);
        }
    }

    /// Without a `size`, the cells get one that holds them.
    pub(super) fn set_board(&mut self, edges: Edges, size: Option<Size>) {
        let size = size.unwrap_or_else(|| self.settings.start.size_to_hold(&self.world().cells));
        self.edit(Edit::SetBoard(edges.topology(size)), true);
    }

    pub(super) fn reset(&mut self, to: World) {
        if !self.player.is_running() {
            self.player.stop();
        }
        self.edit(Edit::Reset(to), true);
    }

    pub(super) fn select(&mut self, area: Option<Area>) {
        // A rectangle cannot be drawn on a ball.
        self.tab.viewport.look.surface = Surface::Flat;
        self.editor.select(area, self.tab.timeline.world().topology);
    }

    pub(super) fn arm_from_library(&mut self, id: &'static str) {
        if self.is_on(&Command::Arm(id)) && self.panels.open.is_none() {
            self.editor.tool = Tool::Draw;
        } else if let Some(entry) = library::get(id) {
            // The classics are for trying under any rule that has room for them.
            let mut world = entry.document.world.clone();
            if world.rule == Rule::LIFE && self.world().rule.without_marks().is_plain() {
                world.rule = self.world().rule;
            }
            self.arm_with_rule(Some(id), entry.name(), &world);
        }
    }

    /// Arms a world's cells. An empty board takes its rule too.
    pub(super) fn arm_with_rule(&mut self, id: Option<&'static str>, name: &str, world: &World) {
        let (rule, own) = (world.rule, self.world().rule);
        if !self.arm(Armed::new(id, name, &world.cells, rule)) || rule == own {
            return;
        }
        let name = rule.short_name();
        if self.world().cells.is_empty() && rule != own.without_marks() {
            self.outbox.inform(format!("The rule is now {name}, which the pattern was made for"));
            self.apply(Command::SetRule(rule.into()));
        } else if rule.without_marks() != own.without_marks() {
            let advice = match self.editor.rule_needed(&own) {
                Some(_) => "Clear the board, and it will bring that rule",
                None => "To change to that, choose Rule, under More",
            };
            self.outbox.inform(format!("This pattern was made for {name}. {advice}"));
        } else if own.adopt(&world.cells, &rule) != world.cells {
            let own = own.short_name();
            self.outbox.inform(format!("This pattern has marks that {own} lacks, and they are left out. To keep them, change the rule to {name}"));
        }
    }

    /// Returns whether the pattern fits the board.
    pub(super) fn arm(&mut self, armed: Armed) -> bool {
        let outcome = self.editor.arm(armed, self.tab.timeline.world().topology);
        match &outcome {
            Ok(()) => self.panels.open = None,
            Err(cause) => {
                self.outbox.complain(format!("{cause}. Under Size, you can take the edges away"))
            }
        }
        outcome.is_ok()
    }
}

//! What each command does, when it may be given, and whether what it switches is on.

use super::task::Task;
use super::{Command, Effect, Panel, Session, Tool};
use crate::look::History;
use crate::settings::{Edges, Scheme, Settings};

impl Session {
    /// Whether `command` can be applied now. Its button is disabled if not.
    pub fn allows(&self, command: &Command) -> bool {
        let Settings { running, speed, scheme, .. } = self.settings;
        match command {
            Command::Start => !running,
            Command::Stop => running || self.is_stepping(),
            Command::Slower => speed.slower(self.world().topology) != speed,
            Command::Faster => speed.faster(self.world().topology) != speed,
            Command::Paint { .. } | Command::Drop(_) => !(running && scheme == Scheme::Classic),
            Command::Back => self.generation_behind().is_some(),
            Command::Undo => self.undo.can_undo(),
            Command::Redo => self.undo.can_redo(),
            Command::Turn(_) => matches!(self.tool, Tool::Armed(_) | Tool::Select(Some(_))),
            Command::Cut | Command::Delete => self.selection().is_some(),
            Command::Copy | Command::SelectAll => !self.world().cells.is_empty(),
            Command::ToggleSphere => self.world().topology.size().is_some(),
            _ => true,
        }
    }

    /// Whether what `command` switches is on. Its button shows as selected if so.
    pub fn is_on(&self, command: &Command) -> bool {
        match command {
            Command::Arm(id) => matches!(&self.tool, Tool::Armed(armed) if armed.id == Some(id)),
            Command::CycleHistory => self.settings.look.history != History::None,
            Command::Show(panel) => self.panel == Some(*panel),
            Command::ToggleSphere => self.shows_sphere(),
            Command::ToggleExplaining => self.explains,
            Command::ToggleIdentifying => self.identifying.is_some(),
            Command::ToggleGraph => self.shows_graph,
            Command::ToggleSelecting => matches!(self.tool, Tool::Select(_)),
            Command::SetRule(rule) => self.world().rule == *rule,
            Command::ToggleCount { alive, neighbours } => {
                self.world().rule.next(*alive, *neighbours)
            }
            Command::SetEdges(edges) => {
                let topology = self.world().topology;
                edges.topology(topology.size().unwrap_or(self.settings.start.default_size))
                    == topology
            }
            Command::SetSize(size) => self.world().topology.size() == Some(*size),
            Command::Open(path) => self.browser.chosen.as_ref() == Some(path),
            // A button that empties the field stands for what is in it.
            Command::Type(text) => text.is_empty() || self.typed == *text,
            _ => false,
        }
    }

    pub fn apply(&mut self, command: Command) {
        if !self.allows(&command) {
            return;
        }
        match command {
            Command::Start => self.start_running(),
            Command::Stop => {
                self.stop();
                self.globe.frozen = true;
            }
            Command::Next => self.step_once(),
            Command::Back => self.step_back(),
            Command::Reset => self.reset(),
            Command::Slower => {
                self.settings.speed = self.settings.speed.slower(self.world().topology)
            }
            Command::Faster => {
                self.settings.speed = self.settings.speed.faster(self.world().topology)
            }
            Command::ToggleGenerationsPerView => self.toggle_generations_per_view(),
            Command::Remember => self.remember(),
            Command::WriteRemembered => self.write_remembered(),
            Command::ToggleStatistics => {
                (self.settings.prints_statistics, self.edited) =
                    (!self.settings.prints_statistics, [0; 2])
            }

            Command::Clear => self.clear(),
            Command::Random => self.fill_at_random(),
            Command::Create => self.adjust_population(true),
            Command::Destroy => self.adjust_population(false),
            Command::Paint { cells, alive, begins_stroke } => {
                self.paint(&cells, alive, begins_stroke)
            }
            Command::Arm(id) => self.arm(id),
            Command::Drop(cell) => self.drop_armed(cell),
            Command::Turn(turn) => self.turn(turn),
            Command::Cancel => self.cancel(),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),

            Command::ToggleSelecting => self.toggle_selecting(),
            Command::Select(area) => self.select(area),
            Command::SelectAll => self.select_all(),
            Command::MoveSelection { by, begins_stroke } => self.move_selection(by, begins_stroke),
            Command::Cut => {
                self.copy();
                self.delete_selection();
            }
            Command::Copy => self.copy(),
            Command::Paste if self.panel.is_some_and(|panel| panel != Panel::Help) => {
                self.order(Task::PasteText)
            }
            Command::Paste => self.order(Task::Paste),
            Command::Delete => self.delete_selection(),

            Command::SetRule(rule) => self.set_rule(rule),
            Command::ToggleCount { alive, neighbours } => {
                let rule = self.world().rule;
                self.set_rule(rule.with(alive, neighbours, !rule.next(alive, neighbours)));
            }
            Command::SetEdges(edges) => self.set_board(edges, None),
            Command::SetSize(size) => {
                let has_walls = self.is_on(&Command::SetEdges(Edges::Bounded));
                self.set_board(if has_walls { Edges::Bounded } else { Edges::Torus }, Some(size));
            }

            Command::Type(text) => (self.typed, self.browser.in_the_way) = (text, None),
            Command::List(folder) => self.order(Task::List(folder)),
            Command::Preview(path) => self.preview(path),
            Command::Open(path) => self.open(path),
            Command::Save { path, overwrite } => self.save(path, overwrite),
            Command::RestoreLeftover => self.restore_leftover(),
            Command::DiscardLeftovers(count) => self.discard_leftovers(count),

            Command::Fit => self.fit(),
            Command::Pan(dx, dy) => self.pan(dx, dy),
            Command::Zoom(steps, anchor) => self.zoom(steps, anchor),
            Command::Scroll(by) => self.camera.scroll(by),
            Command::ToggleSphere => self.toggle_sphere(),
            Command::Spin(axis, spin) => self.globe.set_spin(axis, spin),

            Command::HaltSphere => self.globe.spins = [0.0; 3],
            Command::ResetSphere => (self.globe.spins, self.globe.angles) = Default::default(),
            Command::ToggleMore => self.is_compact ^= true,
            Command::SetHistory(history) => self.settings.look.history = history,
            Command::CycleHistory => self.cycle_history(),
            Command::ToggleExplaining => self.toggle_explaining(),
            Command::ToggleIdentifying => self.toggle_identifying(),
            Command::ToggleGraph => self.shows_graph ^= true,
            Command::ToggleButtons => self.buttons_hidden ^= true,

            Command::Show(panel) => self.show(panel),
            Command::PrintHelp => {
                self.panel = Some(Panel::Help);
                self.effects.push(Effect::PrintHelp);
            }
            Command::Quit => self.effects.push(Effect::Quit),
        }
    }

    fn show(&mut self, panel: Panel) {
        self.panel = Some(panel).filter(|&panel| self.panel != Some(panel));
        self.typed.clear();
        if let Some(panel @ (Panel::Open | Panel::Save)) = self.panel {
            self.begin_browsing(panel);
        }
    }

    /// Backs out of one thing at a time, the topmost first.
    fn cancel(&mut self) {
        (self.notice, self.browser.opening) = (None, None);
        if self.browser.in_the_way.take().is_none() && self.panel.take().is_none() {
            match self.tool {
                Tool::Draw => self.identifying = None,
                Tool::Select(Some(_)) => self.tool = Tool::Select(None),
                _ => self.tool = Tool::Draw,
            }
        }
    }

    fn cycle_history(&mut self) {
        let (history, text) = match self.settings.look.history {
            History::None => (History::Fading, "Trails: dead cells fade away"),
            History::Fading => (History::Six, "Trails: a cell's colour tells its last six states"),
            History::Six => (History::None, "Trails: off"),
        };
        self.settings.look.history = history;
        self.inform(text);
    }

    fn toggle_generations_per_view(&mut self) {
        self.settings.generations_per_view =
            if self.settings.generations_per_view == 1 { 4 } else { 1 };
    }
}

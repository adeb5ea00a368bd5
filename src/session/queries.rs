//! When a command may be given, and whether what it switches is on.

use super::Session;
use super::command::Command;
use super::editor::Tool;
use super::gallery::Search;
use super::tab::Tab;
use crate::settings::Scheme;
use crate::view::look::Trails;

impl Session {
    /// Whether `command` can be applied now. Its button is disabled if not.
    pub fn allows(&self, command: &Command) -> bool {
        let Self { player, editor, tab: Tab { timeline, reading, .. }, .. } = self;
        let world = self.world();
        match command {
            Command::Quit => !self.settings.is_in_browser,
            Command::Start => !player.is_running(),
            Command::Stop => player.is_running() || player.is_stepping(),
            Command::Slower => player.speed.slower(world.topology) != player.speed,
            Command::Faster => player.speed.faster(world.topology) != player.speed,
            Command::Paint { .. } | Command::Drop(_) => {
                !(player.is_running() && self.settings.scheme == Scheme::Classic)
            }
            Command::Back => {
                player.generation_behind(timeline).is_some() || self.can_search(Search::Parent(1))
            }
            &Command::Search(search) => self.can_search(search),
            Command::CycleTab(_) => !self.tabs.open.is_empty(),
            Command::SignAnswer => !self.panels.typed.trim().is_empty(),
            Command::ClearTrail => world.rule.has_marks(),
            Command::ToggleWords => reading.has_words(),
            Command::ShowHint => reading.hints_shown < reading.hints.len(),
            Command::RestartTask => reading.task.is_some(),
            &Command::LookAt(cell) => world.topology.area().contains(cell),
            Command::Undo => timeline.undo.can_undo(),
            Command::Redo => timeline.undo.can_redo(),
            Command::NextPlace => editor.armed().is_some(),
            Command::AddToLibrary => !self.settings.is_in_browser && !world.cells.is_empty(),
            Command::Turn(_) | Command::Age(_) => {
                editor.armed().is_some() || editor.selection().is_some()
            }

            Command::FitSelection
            | Command::Cut
            | Command::Delete
            | Command::Shrink
            | Command::ClearOutside => editor.selection().is_some(),
            Command::Copy | Command::SelectAll => !world.cells.is_empty(),
            Command::ToggleSphere => world.topology.size().is_some(),
            Command::PickState(state) => (1..world.rule.states()).contains(&u16::from(*state)),
            Command::CycleState(_) => world.rule.states() > 2,
            Command::ToggleCount { .. } => world.rule.has_map(),
            Command::Choose(command) => self.allows(command),
            _ => true,
        }
    }

    /// Whether what `command` switches is on. Its button shows as selected if so.
    pub fn is_on(&self, command: &Command) -> bool {
        let Self { tab: Tab { viewport, reading, .. }, editor, panels, .. } = self;
        let world = self.world();
        match command {
            Command::Arm(id) => editor.armed().is_some_and(|armed| armed.id == Some(id)),
            Command::CycleTrails => viewport.look.trails != Trails::None,
            Command::PickState(state) => editor.state == *state,
            Command::Show(panel) => panels.open == Some(*panel),
            Command::ToggleSphere => viewport.shows_sphere(),
            Command::ToggleExplaining => viewport.explains,
            Command::ToggleIdentifying => self.watches.identify.is_some(),
            Command::ToggleGraph => panels.shows_graph,
            &Command::Discover(symmetry) => self.gallery.symmetry() == symmetry,
            Command::PauseSearch => self.gallery.is_paused,
            &Command::FilterFinds(kind) => self.gallery.filter == kind,
            &Command::ShowTab(place) => self.tabs.place == place,
            &Command::SaveAsDrawn(as_drawn) => self.files.saves_as_drawn == as_drawn,
            &Command::Page(page) => panels.page == page,
            Command::ToggleDetails => panels.shows_details,
            Command::ToggleWords => reading.has_words() && !reading.is_put_away,
            Command::ToggleLabels => {
                !panels.hides_labels && !reading.labels.script.markings.is_empty()
            }
            Command::ToggleForecast => self.watches.forecast.is_some(),
            Command::ToggleFollow => viewport.follower.is_some(),
            Command::SetBlend(blend) => editor.blend == *blend,
            Command::EditNote(note) => panels.note == *note,
            Command::ToggleSelecting => editor.is_selecting(),
            Command::ToggleHand => matches!(editor.tool, Tool::Hand),
            Command::SetRule(chosen) => world.rule == chosen.rule,
            Command::OpenCount(alive, count) => panels.opened_count == Some((*alive, *count)),
            &Command::ToggleCount { alive, neighbours, letter } => {
                world.rule.gives_life(alive, neighbours, letter)
            }
            Command::SetEdges(edges) => world.topology.edges() == *edges,
            Command::SetSize(size) => world.topology.size() == Some(*size),
            Command::Open(path) => self.files.dialog.chosen.as_ref() == Some(path),
            // A button that empties the field stands for what is in it.
            Command::Type(text) => text.is_empty() || panels.typed == *text,
            _ => false,
        }
    }
}

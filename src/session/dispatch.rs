//! Which part each command goes to.

use super::command::{Command, Panel};
use super::editor::{Edit, Motion, Tool};
use super::outbox::Effect;
use super::playback::Player;
use super::task::Task;
use super::timeline::Note;
use super::watch::forecast::ForecastWatch;
use super::watch::identify::IdentifyWatch;
use super::{Session, files, gallery};
use crate::model::topology::{Edges, Topology};
use crate::view::look::Surface;
use crate::view::picture::PictureKind;

impl Session {
    pub fn apply(&mut self, command: Command) {
        if self.pending_edit.is_under_way() && command.needs_the_cells() {
            return self.pending_edit.hold(command);
        }
        if !self.allows(&command) {
            return;
        }
        let Self { player, timeline, viewport, editor, files, panels, outbox, .. } = self;
        let world = timeline.world().clone();
        match command {
            Command::Start => {
                player.start(timeline);
                viewport.globe.frozen = false;
            }
            Command::Stop => {
                player.stop();
                viewport.globe.frozen = true;
            }
            Command::Next => self.play(|player, stage| player.step(1, stage)),
            Command::Step => {
                self.play(|player, stage| player.step(player.generations_per_view, stage))
            }
            Command::SetStep(step) => player.generations_per_view = step,
            Command::GoTo(generation) => self.play(|player, stage| player.go_to(generation, stage)),
            Command::Reset => self.reset(self.timeline.last_edit_or_start().clone()),
            Command::Back => self.play(Player::step_back),
            Command::Restart => self.reset(self.timeline.start().world),
            Command::Slower => player.speed = player.speed.slower(world.topology),
            Command::Faster => player.speed = player.speed.faster(world.topology),
            Command::ToggleGenerationsPerView => player.toggle_generations_per_view(),
            Command::Remember => {
                self.play(Player::interrupt);
                self.timeline.remember();
                self.outbox.inform("State saved in memory: Reset or r brings it back");
            }
            Command::WriteRemembered => {
                outbox.order(files::write_start(timeline.start(), self.settings.seed))
            }
            Command::ToggleStatistics => player.toggle_statistics(timeline),

            Command::Clear => {
                player.stop();
                outbox.notice = None;
                self.edit(Edit::Clear, true);
                if let Some(rule) = self.editor.rule_needed(&world.rule) {
                    self.apply(Command::SetRule(rule.into()));
                }
            }
            Command::Random | Command::Create | Command::Destroy => {
                let chances = editor.chances(viewport.working_area());
                let edit = match command {
                    Command::Random => Edit::Fill(chances),
                    Command::Create => Edit::Create(chances),
                    _ => Edit::Destroy(chances),
                };
                self.edit(edit, true);
            }
            Command::Paint { cells, alive, begins_stroke } => {
                let cells = cells.in_state(editor.state);
                self.edit(Edit::Paint { cells, alive }, begins_stroke)
            }
            Command::PickState(state) => editor.pick_state(state),
            Command::CycleState(by) => editor.cycle_state(by, world.rule),
            Command::Stamp(stamp, cell) => {
                self.play(Player::interrupt);
                let (cells, alive) = stamp.click(cell, self.world(), self.editor.state);
                self.edit(Edit::Paint { cells, alive }, true);
            }
            Command::Arm(id) => self.arm_from_library(id),
            Command::Drop(cell) => {
                let drop = Edit::Drop(editor.armed_at(cell, &world.rule), editor.blend);
                self.edit(drop, true);
            }
            Command::Turn(turn) => {
                match editor.armed().map(|armed| armed.turned(turn, &world.rule)) {
                    Some(Ok(armed)) => _ = self.arm(armed),
                    Some(Err(cause)) => outbox.complain(cause),
                    None => self.edit_selection(|it| Edit::Rearrange(it, Motion::Turn(turn)), true),
                }
            }
            Command::Age(is_onward) => match editor.armed().cloned() {
                Some(armed) => self.edit(Edit::Age(armed, is_onward), true),
                None => self.edit_selection(|it| Edit::Rearrange(it, Motion::Age(is_onward)), true),
            },
            Command::SetBlend(blend) => editor.blend = blend,
            Command::ToggleForecast => {
                let is_off = self.forecast_watch.is_none();
                self.forecast_watch = is_off.then(|| ForecastWatch::new(self.settings.resources));
            }
            Command::Point(cell) => editor.cursor.point(cell),
            Command::Nudge(by) => self.nudge(by),
            Command::Press => self.press(),
            Command::ToggleHand if matches!(editor.tool, Tool::Hand) => editor.tool = Tool::Draw,
            Command::ToggleHand => editor.tool = Tool::Hand,
            Command::Cancel => self.cancel(),
            Command::Undo => {
                player.stop();
                timeline.undo();
            }
            Command::Redo => {
                player.stop();
                timeline.redo();
            }

            Command::ToggleSelecting if editor.is_selecting() => editor.tool = Tool::Draw,
            Command::ToggleSelecting => self.select(None),
            Command::Select(area) => self.select(area),
            Command::SelectAll => self.select(world.cells.bounds()),
            Command::SelectObject { cell, undoes_click } => {
                if undoes_click {
                    self.apply(Command::Undo);
                }
                self.viewport.look.surface = Surface::Flat;
                self.edit(Edit::SelectObject(cell), false);
            }
            Command::Shrink => self.edit_selection(Edit::Shrink, false),
            Command::ClearOutside => self.edit_selection(Edit::ClearOutside, true),
            Command::MoveSelection { by, begins_stroke } => {
                self.edit_selection(|it| Edit::Rearrange(it, Motion::Move(by)), begins_stroke)
            }
            Command::Cut => {
                self.apply(Command::Copy);
                self.apply(Command::Delete);
            }
            Command::Copy => {
                let copy = Edit::Copy(editor.selection().cloned(), timeline.notes().clone());
                self.edit(copy, false);
            }
            Command::CopyText(text) => outbox.order(Task::CopyText(text)),
            Command::Paste if panels.has_field() => outbox.order(Task::PasteText),
            Command::Paste => {
                outbox.order(Task::Paste { rule: world.rule, beside: files.current.clone() })
            }
            Command::Delete => self.edit_selection(Edit::Delete, true),

            Command::SetRule(rule) => self.edit(Edit::SetRule(rule), true),
            Command::FindRule(text) => {
                outbox.order(Task::FindRule { text, beside: files.current.clone() })
            }
            Command::ToggleCount { alive, neighbours, letter } => {
                let next = !world.rule.gives_life(alive, neighbours, letter);
                let rule = world.rule.with(alive, neighbours, letter, next);
                self.edit(Edit::SetRule(rule.into()), true);
            }
            Command::OpenCount(alive, count) => panels.toggle_count(alive, count),
            Command::SetEdges(edges) => self.set_board(edges, world.topology.size()),
            Command::SetSize(size) => match world.topology {
                Topology::Plane => self.set_board(Edges::Torus, Some(size)),
                finite => self.set_board(finite.edges(), Some(size)),
            },

            Command::Type(text) => self.type_in(text),
            Command::EditNote(note) => panels.edit_note(note, timeline.notes()),
            Command::RemoveNote => {
                timeline.set_note(panels.note, None, true);
                panels.edit_note(panels.note, timeline.notes());
            }
            Command::List(folder) => {
                if panels.open == Some(Panel::Open) {
                    panels.typed.clear();
                }
                outbox.order(files.dialog.list(folder));
            }
            Command::Preview(path) => outbox.order(files.preview(path)),
            Command::Open(path) => outbox.order(files.open(path)),
            Command::Save { path, overwrite } => match PictureKind::of(&path) {
                Some(kind) => {
                    let selected = editor.selection().map(|selection| selection.area);
                    let shot = files::shot(kind, selected, timeline, viewport, player);
                    outbox.order(files.draw(path, overwrite, shot));
                }
                None => outbox.order(files.save(path, overwrite, timeline)),
            },
            Command::Discover(symmetry) => {
                self.gallery.discover(gallery::soups(self.settings.seed, world.rule, symmetry))
            }
            Command::Load(document) => {
                player.stop();
                self.edit(Edit::Open(*document, None), true);
            }
            Command::RestoreLeftover => {
                outbox.effects.extend(files.restore_leftover().map(Effect::Do))
            }
            Command::DiscardLeftovers(count) => outbox.order(files.autosave.discard(count)),

            Command::Fit => viewport.fit(&world, panels.scale),
            Command::ToggleFollow => viewport.toggle_following(),
            Command::Pan(dx, dy) => viewport.pan(dx, dy),
            Command::Zoom(steps, anchor) => viewport.zoom(steps, anchor, &world),
            Command::Scroll(by) => viewport.camera.scroll(by),
            Command::ToggleSphere => {
                viewport.toggle_sphere();
                if editor.is_selecting() {
                    editor.tool = Tool::Draw;
                }
            }
            Command::Spin(axis, spin) => viewport.globe.set_spin(axis, spin),
            Command::HaltSphere => viewport.globe.halt(),
            Command::ResetSphere => viewport.globe.reset(),
            Command::SetTrails(trails) => viewport.look.trails = trails,
            Command::CycleTrails => outbox.inform(viewport.cycle_trails()),
            Command::ToggleExplaining => {
                viewport.toggle_explaining(&world, editor.cursor.cell(), panels.scale)
            }
            Command::ToggleIdentifying => {
                let is_off = self.identify_watch.is_none();
                self.identify_watch = is_off.then(|| IdentifyWatch::new(self.settings.resources));
            }
            Command::ToggleGraph => panels.shows_graph ^= true,
            Command::ToggleButtons => panels.buttons_hidden ^= true,
            Command::Rescale(is_larger) => {
                panels.rescale(is_larger);
                outbox.inform(format!("The interface is at {:.0}%", panels.scale * 100.0));
            }
            Command::CycleTheme => outbox.inform(format!("Theme: {}", viewport.look.cycle_theme())),
            Command::ToggleMore => panels.is_compact ^= true,

            Command::Show(panel) => self.show(panel),
            Command::Choose(command) => {
                panels.open = None;
                self.apply(*command);
            }
            Command::PrintHelp => {
                panels.open = Some(Panel::Help);
                outbox.effects.push(Effect::PrintHelp);
            }
            Command::Quit => outbox.effects.push(Effect::Quit),
        }
        self.follow_board();
    }

    fn type_in(&mut self, text: String) {
        let Self { timeline, files, panels, outbox, .. } = self;
        files.dialog.in_the_way = None;
        match panels.open {
            Some(Panel::Open) => outbox.effects.extend(files.dialog.follow(&text).map(Effect::Do)),
            Some(Panel::Notes) if text != panels.typed => {
                timeline.set_note(panels.note, Some(&text), !panels.has_typed_note);
                panels.has_typed_note = true;
            }
            _ => {}
        }
        panels.typed = text;
    }

    fn show(&mut self, panel: Panel) {
        let Self { settings, timeline, editor, files, panels, gallery, outbox, .. } = self;
        let world = timeline.world();
        panels.toggle(panel);
        match (panels.open, editor.selection()) {
            (Some(Panel::Open), _) => outbox.order(files.browse()),
            (Some(Panel::Save), _) => {
                outbox.order(files.browse());
                panels.typed = files.name_to_save_as(timeline.notes());
            }
            (Some(Panel::Notes), _) => panels.edit_note(Note::Name, timeline.notes()),
            (Some(Panel::Discover), _) => {
                gallery.discover(gallery::soups(settings.seed, world.rule, gallery.symmetry()))
            }
            (Some(Panel::Collide), Some(selection)) => {
                gallery.collide(selection.clone(), world.clone(), settings.resources)
            }
            _ => {}
        }
    }

    /// Backs out of one thing at a time, the topmost first.
    fn cancel(&mut self) {
        self.outbox.notice = None;
        if self.files.dialog.opening.take().is_some() || self.panels.open == Some(Panel::Open) {
            self.outbox.order(Task::StopReading);
        }
        if self.panels.open == Some(Panel::Save) && std::mem::take(&mut self.files.is_drawing) {
            self.outbox.order(Task::StopDrawing);
            self.outbox.inform("Stopped drawing the picture");
        }
        let was_anything = self.files.dialog.in_the_way.take().is_some()
            || self.panels.open.take().is_some()
            || self.pending_edit.cancel()
            || self.player.cancel_slow_step()
            || self.editor.put_away();
        if !was_anything {
            self.identify_watch = None;
            self.forecast_watch = None;
        }
    }
}

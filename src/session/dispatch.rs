//! Which part each command goes to.

use super::command::{Command, Panel};
use super::editor::{Edit, Motion, Tool};
use super::outbox::Effect;
use super::playback::Player;
use super::tab::Tab;
use super::task::Task;
use super::timeline::Note;
use super::watch::forecast::ForecastWatch;
use super::watch::identify::IdentifyWatch;
use super::{Session, files};
use crate::analysis::goal;
use crate::model::topology::{Edges, Topology};
use crate::settings::{Face, Preference, Scheme};
use crate::view::look::Surface;
use crate::view::picture::PictureKind;

const NOTHING_TO_RUN: &str = "There is nothing to run yet. Click the board to draw some cells, pick a pattern, or press Random";

impl Session {
    pub fn apply(&mut self, command: Command) {
        if self.pending_edit.is_under_way() && command.needs_the_cells() {
            return self.pending_edit.hold(command);
        }
        if !self.allows(&command) {
            return;
        }
        let is_lifeless = self.is_lifeless();
        let Self { player, tab, tabs, editor, files, panels, gallery, outbox, .. } = self;
        let Tab { id, timeline, viewport, file, reading, .. } = tab;
        // If drawing closed the card, the board would change its size in the middle of the stroke.
        panels.offers_parent &= matches!(
            command,
            Command::Point(_) | Command::Pan(..) | Command::Zoom(..) | Command::Paint { .. }
        );
        let world = timeline.world().clone();
        match command {
            Command::Start if is_lifeless => outbox.inform(NOTHING_TO_RUN),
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
            Command::Reset => self.reset(self.tab.timeline.last_edit_or_start().clone()),
            Command::Back if player.generation_behind(timeline).is_none() => {
                player.stop();
                panels.offers_parent = true;
            }
            Command::Back => self.play(Player::step_back),
            Command::Restart => self.reset(self.tab.timeline.start().world),
            Command::Slower => player.speed = player.speed.slower(world.topology),
            Command::Faster => player.speed = player.speed.faster(world.topology),
            Command::ToggleGenerationsPerView => player.toggle_generations_per_view(),
            Command::Remember => {
                self.play(Player::interrupt);
                self.tab.timeline.remember();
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
            Command::Fetch(item) => {
                (panels.open, files.pastes_in_a_tab) = (None, false);
                outbox.order(Task::Fetch(item));
            }
            // It takes its name from the field of the Save panel.
            Command::AddToLibrary if panels.open != Some(Panel::Save) => self.show_save(),
            Command::AddToLibrary => {
                let selected = editor.selection().map(|selection| selection.alone(&world));
                outbox.order(files.collect(panels.typed.trim(), selected, timeline));
            }
            Command::Drop(cell) => {
                let cell = editor.cursor.unpin().unwrap_or(cell);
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
                let is_off = self.watches.forecast.is_none();
                self.watches.forecast = is_off.then(|| ForecastWatch::new(self.settings.resources));
            }
            Command::NextPlace => {
                player.stop();
                if editor.cursor.cell().is_none() {
                    editor
                        .cursor
                        .put_at(editor.cursor.last_meant().unwrap_or(viewport.middle_cell()));
                }
                let resources = self.settings.resources;
                self.watches
                    .forecast
                    .get_or_insert_with(|| ForecastWatch::new(resources))
                    .wants_next = true;
            }
            Command::Point(cell) => editor.cursor.point(cell),
            Command::Nudge(by) => self.nudge(by),
            Command::Press => self.press(),
            Command::ToggleHand if matches!(editor.tool, Tool::Hand) => editor.tool = Tool::Draw,
            Command::ToggleHand => editor.tool = Tool::Hand,
            Command::Cancel => self.cancel(),
            Command::Undo => {
                player.stop();
                outbox.notice = None;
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
            Command::SelectObject(cell) => {
                self.tab.viewport.look.surface = Surface::Flat;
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
            Command::Share => self.share(),
            Command::Paste if panels.has_field() => outbox.order(Task::PasteText),
            Command::Paste | Command::OpenClipboard => {
                files.pastes_in_a_tab = command == Command::OpenClipboard;
                outbox.order(Task::Paste { rule: world.rule, beside: file.clone() })
            }
            Command::ClearTrail => self.edit(Edit::ClearTrail, true),
            Command::Delete => self.edit_selection(Edit::Delete, true),

            Command::SetRule(rule) => self.edit(Edit::SetRule(rule), true),
            Command::FindRule(text) => outbox.order(Task::FindRule { text, beside: file.clone() }),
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
                None => outbox.order(files.save(path, overwrite, *id, timeline)),
            },
            Command::SaveAsDrawn(as_drawn) => files.saves_as_drawn = as_drawn,
            Command::SignAnswer => {
                timeline.set_note(Note::Author, Some(&panels.typed), true);
                panels.open = None;
                if files.signs_a_link { self.share() } else { self.show_save() }
            }
            Command::Discover(symmetry) => self.discover(symmetry),
            Command::Search(search) => self.search(search),
            Command::PauseSearch => gallery.is_paused ^= true,
            Command::FilterFinds(kind) => gallery.filter = kind,
            Command::HoldFinds(is_held) => gallery.is_held = is_held,
            Command::UseFind(index, how) => self.use_find(index, how),
            Command::Load(document, file) => self.open_tab(*document, file),
            Command::NewTab => self.open_empty_tab(),
            Command::CloseTab(place) => {
                let place = place.unwrap_or(tabs.place);
                self.close_tab(place)
            }
            Command::ShowTab(place) => self.show_tab(place),
            Command::CycleTab(is_onward) => {
                let (place, count) = (tabs.place, tabs.open.len() + 1);
                self.show_tab((place + if is_onward { 1 } else { count - 1 }) % count);
            }
            Command::RestoreLeftover => self.restore(),
            Command::DiscardLeftovers(count) => self.discard(count),
            Command::OpenLesson(index) => self.open_lesson(index),
            Command::ShowHint => reading.hints_shown += 1,
            Command::RestartTask => {
                if let Some(Ok(task)) = &reading.task {
                    let start = task.start().clone();
                    player.stop();
                    self.edit(Edit::Replace(start), true);
                }
            }
            Command::ToggleWords => reading.is_put_away ^= true,
            Command::ToggleLabels => panels.hides_labels ^= true,
            Command::ToggleDetails => panels.shows_details ^= true,
            Command::Page(page) => panels.page = page,
            Command::FitSelection => {
                editor.selection().into_iter().for_each(|it| viewport.fit_to(it.area))
            }
            Command::LookAt(cell) => {
                editor.cursor.put_at(cell);
                viewport.look_at_cell(cell);
            }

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
                let is_off = self.watches.identify.is_none();
                self.watches.identify = is_off.then(|| IdentifyWatch::new(self.settings.resources));
            }
            Command::ToggleGraph => panels.shows_graph ^= true,
            Command::ToggleButtons => panels.buttons_hidden ^= true,
            Command::Rescale(is_larger) => {
                panels.rescale(is_larger);
                outbox.inform(format!("The interface is at {:.0}%", panels.scale * 100.0));
                let scale = panels.scale;
                self.remember(Preference::Scale(scale));
            }
            Command::CycleTheme => {
                outbox.inform(format!("Theme: {}", viewport.look.cycle_theme()));
                let theme = viewport.look.theme;
                self.remember(Preference::Theme(theme));
            }
            Command::ToggleMore if self.settings.scheme == Scheme::Lifecv => {
                panels.is_compact ^= true
            }
            Command::ToggleMore => {
                let face = if panels.face == Face::First { Face::Workbench } else { Face::First };
                // The first face has no way to put these tools down.
                if face == Face::First && editor.armed().is_none() {
                    editor.tool = Tool::Draw;
                }
                panels.face = face;
                self.remember(Preference::Face(face));
            }

            Command::Show(panel) => self.show(panel),
            Command::Choose(command) => {
                panels.open = None;
                self.apply(*command);
            }
            Command::PrintHelp => {
                panels.open = Some(Panel::Help);
                outbox.effects.push(Effect::PrintHelp);
            }
            Command::Quit => {
                if self.may_quit() {
                    self.outbox.effects.push(Effect::Quit);
                }
            }
        }
        self.follow_board();
    }

    fn type_in(&mut self, text: String) {
        let Self { tab: Tab { timeline, .. }, files, panels, outbox, .. } = self;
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
        let needs_a_name = panel == Panel::Save && self.needs_a_name();
        let Self { tab: Tab { timeline, file, .. }, files, panels, gallery, outbox, .. } = self;
        panels.toggle(panel);
        match panels.open {
            Some(Panel::Open) => outbox.order(files.browse(file.as_deref())),
            Some(Panel::Save) if needs_a_name => {
                (panels.open, files.signs_a_link) = (Some(Panel::Pupil), false)
            }
            Some(Panel::Save) => self.show_save(),
            Some(Panel::Notes) => panels.edit_note(Note::Name, timeline.notes()),
            Some(Panel::Discover) => {
                let symmetry = gallery.symmetry();
                self.discover(symmetry)
            }
            _ => {}
        }
    }

    /// Whether the tab in view is a pupil's copy of a task.
    pub fn is_answer(&self) -> bool {
        self.tab.timeline.notes().comments.iter().any(|comment| goal::is_start(comment))
    }

    /// Whether it has an answer that nobody has signed. A copy that is just as it was given is still the task, and
    /// a name on that would be passed on to every pupil.
    fn needs_a_name(&self) -> bool {
        let Tab { timeline, reading, .. } = &self.tab;
        let is_as_given = matches!(&reading.task, Some(Ok(task)) if task.start().cells == timeline.as_drawn().cells);
        self.is_answer()
            && timeline.notes().author.is_none()
            && (!is_as_given || self.watches.goal.is_met())
    }

    /// A task, or an answer to one, is shared as it was drawn.
    fn share(&mut self) {
        let timeline = &self.tab.timeline;
        if self.needs_a_name() {
            self.panels.toggle(Panel::Pupil);
            self.files.signs_a_link = true;
        } else {
            self.files.saves_as_drawn =
                self.tab.reading.task.is_some() || timeline.world().population() == 0;
            self.outbox.order(Task::Share(self.files.document_to_save(timeline).into()));
        }
    }

    fn show_save(&mut self) {
        let is_answer = self.is_answer();
        let Self { tab: Tab { timeline, file, reading, .. }, files, panels, outbox, .. } = self;
        files.saves_as_drawn = reading.task.is_some() || timeline.world().population() == 0;
        outbox.order(files.browse(file.as_deref()));
        panels.open = Some(Panel::Save);
        panels.typed = files::name_to_save_as(file.as_deref(), timeline.notes(), is_answer);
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
            self.watches.identify = None;
            self.watches.forecast = None;
        }
    }
}

//! The commands that start searches, and that use what they find.

use super::{Action, FindUse, Gallery, Search, building, collide, discover, solve};
use crate::analysis::solve::Effort;
use crate::model::catagolue::SoupSymmetry;
use crate::model::world::World;
use crate::session::editor::Edit;
use crate::session::{Panel, Session};

impl Session {
    /// Goes on from where it was, if those are the soups that it was searching.
    pub(in crate::session) fn discover(&mut self, symmetry: SoupSymmetry) {
        let (soups, resources) = (
            discover::soups(self.settings.seed, self.world().rule, symmetry),
            self.settings.resources,
        );
        if self.gallery.soups.as_ref() != Some(&soups) {
            let (title, own) = (format!("Discover in {}", soups.rule.plain_name()), soups.clone());
            let gallery = Gallery::start(&title, move |control, deliver| {
                discover::search(&own, resources, control, deliver)
            });
            self.gallery = Gallery { soups: Some(soups), ..gallery };
        }
    }

    pub(in crate::session) fn can_search(&self, search: Search) -> bool {
        match search {
            Search::Catalysts => !self.world().cells.is_empty(),
            Search::Collide | Search::Complete | Search::Synthesis => {
                self.editor.selection().is_some()
            }
            Search::Parent(_) => {
                let World { cells, rule, .. } = self.world();
                !cells.is_empty() && rule.without_marks().is_plain() && !rule.has_b0()
            }
            Search::Periodic(_) => true,
        }
    }

    pub(in crate::session) fn search(&mut self, search: Search) {
        self.player.stop();
        let (world, selection, resources) =
            (self.world().clone(), self.editor.selection().cloned(), self.settings.resources);
        let rule = world.rule;
        let subject = move || selection.map_or(world.clone(), |selection| selection.alone(&world));
        self.gallery = match search {
            Search::Collide => Gallery::start("Collide", move |control, _| {
                collide::search(&subject(), resources, control)
            }),
            Search::Catalysts => Gallery::start("Catalysts", move |control, _| {
                Ok(building::catalysts(&subject(), resources, control))
            }),
            Search::Synthesis => Gallery::start("Synthesis", move |control, _| {
                Ok(building::synthesis(&subject(), resources, control))
            }),
            Search::Parent(steps) => Gallery {
                most_work: Some(Effort::USUAL),
                ..Gallery::start("Going backwards", move |control, _| {
                    Ok(solve::parent(&subject(), steps, control))
                })
            },
            Search::Complete => Gallery::start("Complete", move |control, deliver| {
                solve::complete(&subject(), &control.without_progress(), deliver)
            }),
            Search::Periodic(cycle) => Gallery::start("Search", move |control, deliver| {
                solve::periodic(rule, cycle, control, deliver)
            }),
        };
        self.panels.open = Some(Panel::Finds);
    }

    pub(in crate::session) fn use_find(&mut self, index: usize, how: FindUse) {
        let Some(find) = self.gallery.results.finds.get_mut(index) else { return };
        match (how, &mut find.action) {
            (FindUse::NextStart, Action::Open(starts)) => {
                starts.rotate_left(1);
                find.picture = starts[0].world.cells.clone();
            }
            (FindUse::Choose, Action::Open(starts)) => {
                let start = starts[0].clone();
                self.open_tab(start, None);
            }
            (_, Action::Open(starts)) => {
                let (mut world, name) = (starts[0].world.clone(), find.title.clone());
                world.cells = find.object.clone().unwrap_or(world.cells);
                self.arm_with_rule(None, &name, &world);
            }
            (_, Action::Exchange { gone, come }) => {
                let edit = Edit::Exchange { gone: gone.clone(), come: come.clone() };
                self.panels.open = None;
                self.edit(edit, true);
            }
        }
    }

    /// Discover pauses while its panel is closed. Any other search is given up. Returns whether there
    /// is anything new to see.
    pub(in crate::session) fn tick_gallery(&mut self) -> bool {
        if matches!(self.panels.open, Some(Panel::Finds | Panel::Discover)) {
            return self.gallery.tick();
        }
        self.gallery.is_held = false;
        if self.gallery.soups.is_none() {
            self.gallery = Gallery::default();
        }
        false
    }
}

//! Changing the rule and the board.

use super::{Session, Tool};
use crate::chance::Chance;
use crate::geom::{Cell, Size};
use crate::rule::Rule;
use crate::settings::Edges;
use crate::world::{Topology, World};

impl Session {
    /// The new rule is certain: it replaces lifecv's rates too.
    pub(super) fn set_rule(&mut self, rule: Rule) {
        self.change_laws(|world| {
            Ok(World {
                rule,
                chance: Chance { rates: Default::default(), ..world.chance },
                ..world.clone()
            })
        });
    }

    /// Without a `size`, a finite board keeps its own, and the plane's cells get one that holds them.
    pub(super) fn set_board(&mut self, edges: Edges, size: Option<Size>) {
        let start = self.settings.start.clone();
        self.change_laws(|world| {
            let size =
                size.or(world.topology.size()).unwrap_or_else(|| start.size_to_hold(&world.cells));
            let topology = edges.topology(size);
            let cells = match topology {
                _ if topology.size() == world.topology.size() => world.cells.clone(),
                Topology::Plane => world.cells.centred_on(Cell::default()),
                _ => topology.centre(&world.cells)?,
            };
            if topology == Topology::Plane && !world.chance.is_certain() {
                return Err("rates and bounds of chance need a finite board".into());
            }
            Ok(World { cells, topology, ..world.clone() })
        });
    }

    fn change_laws(&mut self, changed: impl FnOnce(&World) -> Result<World, String>) {
        self.interrupt();
        match changed(self.world()).and_then(|world| world.check_rule().map(|()| world)) {
            Ok(world) => self.edit(true, |scene| *scene = crate::scene::Scene::new(world)),
            Err(cause) => self.complain(cause),
        }
    }

    /// Call after anything that may have changed the board.
    pub(super) fn follow_topology(&mut self) {
        if self.camera.topology() != self.world().topology {
            self.tool = Tool::Draw;
            self.aim_camera(None);
        }
    }
}

//! What Save makes a picture of.

use crate::base::geom::Area;
use crate::session::playback::Player;
use crate::session::task::Shot;
use crate::session::timeline::Timeline;
use crate::session::viewport::Viewport;
use crate::settings::Speed;
use crate::view::picture::{FilmOptions, PictureKind, PictureOptions};

/// The `selected` area, or else the view, as the window shows and runs it.
pub fn shot(
    kind: PictureKind,
    selected: Option<Area>,
    timeline: &Timeline,
    viewport: &Viewport,
    player: &Player,
) -> Shot {
    let in_view = (!viewport.shows_sphere()).then(|| viewport.board_in_view());
    let region = selected.or(in_view).and_then(|area| timeline.world().topology.clip(area));
    let zoom = viewport.camera.zoom;
    let grain = (zoom.shrink() == 0 && selected.is_none()).then(|| zoom.grain());
    let rate = if let Speed::Rate(rate) = player.speed { rate } else { f64::MAX };
    Shot {
        tracked: timeline.present().clone(),
        options: PictureOptions { look: viewport.look, size: None, grain, region },
        film: FilmOptions {
            kind,
            frames: None,
            every: player.generations_per_view,
            frames_a_second: rate.clamp(1.0, 50.0) as u16,
            follows: viewport.follower.is_some() && selected.is_none(),
        },
    }
}

//! Arrowheads round a board that show how its edges join. Two edges that are joined, a *seam*, have the same
//! number of arrowheads, and meet so that the arrowheads point the same way.

use crate::base::geom::{Area, Cell, Pixel};
use crate::model::topology::Topology;
use crate::ui::widgets::Ui;

/// A place just outside an edge: the board's cell there, and the ways along the edge and out of it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Post {
    cell: Cell,
    along: Cell,
    out: Cell,
}

/// For each seam, a post near `middle` and the one that it meets. They are found by asking the
/// topology, so they cannot disagree with it.
fn posts(topology: Topology, middle: Cell) -> Vec<[Post; 2]> {
    let board = topology.area();
    let (top, right) = (Cell { y: board.y, ..middle }, Cell { x: board.right() - 1, ..middle });
    let firsts = [
        Post { cell: top, along: Cell::new(1, 0), out: Cell::new(0, -1) },
        Post { cell: right, along: Cell::new(0, 1), out: Cell::new(1, 0) },
    ];
    let pair = |post: Post| {
        let beyond = post.cell + post.out;
        let chart = topology.chart_at(beyond)?;
        let cell = chart.cell_on_board(beyond);
        let way = |by| chart.cell_on_board(beyond + by) - cell;
        Some([post, Post { cell, along: way(post.along), out: way(-post.out) }])
    };
    firsts.into_iter().filter_map(pair).collect()
}

pub fn draw(ui: &mut Ui) {
    let (theme, camera) = (ui.theme, &ui.session.tab.viewport.camera);
    let topology = camera.topology();
    // An ordinary board, such as the torus that everyone starts on, is left free of arrowheads.
    if topology.is_plain_board() {
        return;
    }
    let middle =
        topology.size().map_or(ui.session.tab.viewport.middle_cell(), |_| topology.middle());
    let (size, room) = (theme.px(5), theme.margin());
    for (heads, pair) in (1..).zip(posts(topology, middle)) {
        for Post { cell, along, out } in pair {
            let rect = camera.projection().rect_of(Area::new(cell, 1, 1));
            let step = |at: Pixel, way: Cell, by: i32| {
                Pixel::new(at.x + way.x as i32 * by, at.y + way.y as i32 * by)
            };
            let centre = step(rect.centre(), out, rect.width / 2 + size + theme.px(2));
            let way = step(Pixel::default(), along, 1);
            ui.canvas.clipped(camera.viewport().inset(-room, -room), |canvas| {
                for head in 0..heads {
                    let base = step(centre, along, (2 * head - heads) * size);
                    canvas.arrowhead(base, way, 2 * size, theme.accent);
                }
            });
        }
    }
}

#[cfg(test)]
#[test]
fn a_twist_turns_an_arrow_round_and_a_shift_moves_it() {
    let partners = |suffix| {
        let pairs = posts(Topology::from_suffix(suffix).unwrap(), Cell::new(4, 4));
        let seen = pairs.iter().map(|[_, it]| (it.cell.x, it.cell.y, it.along.x, it.along.y));
        seen.collect::<Vec<_>>()
    };
    assert_eq!(partners("K10*,10"), [(5, 9, -1, 0), (0, 4, 0, 1)]);
    assert_eq!(partners("T10+3,10"), [(1, 9, 1, 0), (0, 4, 0, 1)]);
    assert_eq!(partners("S10"), [(0, 4, 0, 1), (4, 9, 1, 0)]);
    assert_eq!((partners("T0,10"), partners("P0,10")), (vec![(4, 9, 1, 0)], vec![]));
}

//! Divides the window among the board, the buttons and the status line.

use super::sliders::{self, Slider};
use super::theme::{REFERENCE_WINDOW, Theme};
use crate::geom::{Rect, Size};
use crate::session::Session;
use crate::settings::{Scheme, Settings};
use crate::world::Topology;

const STATUS_HEIGHT: i32 = 30;
const SIDEBAR_WIDTH: i32 = 288;
const CLASSIC_SIDEBAR_WIDTH: i32 = 96;

pub struct Layout {
    /// All but the status line.
    pub body: Rect,
    pub board: Rect,
    /// Empty unless there are unsaved edits to offer back.
    pub offer: Rect,
    /// Each of these three is empty unless it is switched on.
    pub lesson: Rect,
    pub tally: Rect,
    pub graph: Rect,
    pub sliders: Option<[Slider; 3]>,
    pub buttons: Rect,
    pub status: Rect,
}

impl Layout {
    pub fn new(window: Rect, theme: &Theme, session: &Session) -> Self {
        let mut body = window;
        let status = body.cut_bottom(theme.px(STATUS_HEIGHT));
        let margin = if session.is_compact { theme.gap() } else { theme.margin() };
        let mut board = body.inset(margin, margin);
        let mut buttons = Rect::default();
        if !session.buttons_hidden && session.is_compact {
            buttons = board.cut_bottom(theme.button_height());
            board.cut_bottom(margin);
        } else if !session.buttons_hidden {
            let width = match session.settings.scheme {
                Scheme::Classic => CLASSIC_SIDEBAR_WIDTH,
                _ if theme.cramped => SIDEBAR_WIDTH - 22,
                _ => SIDEBAR_WIDTH,
            };
            buttons = board.cut_right(theme.px(width));
            board.cut_right(theme.margin());
        }
        let has_column = board.width >= theme.px(520);
        let graph_height = theme.px(140).min(board.height / 3);
        let mut cut = |is_on: bool, cut: fn(&mut Rect, i32) -> Rect, length: i32| {
            let strip = is_on.then(|| (cut(&mut board, length), cut(&mut board, theme.gap())).0);
            strip.unwrap_or_default()
        };
        let offer = cut(!session.recovery.leftovers.is_empty(), Rect::cut_top, theme.px(34));
        let graph = cut(session.shows_graph, Rect::cut_bottom, graph_height);
        let lesson =
            cut(session.explains, Rect::cut_bottom, theme.px(if has_column { 58 } else { 74 }));
        let tally = match has_column {
            true => cut(session.identifying.is_some(), Rect::cut_right, theme.px(176)),
            false => cut(session.identifying.is_some(), Rect::cut_bottom, theme.px(74)),
        };
        let arranged = session.shows_sphere().then(|| sliders::arrange(board, theme));
        Self {
            body,
            offer,
            lesson,
            tally,
            graph,
            board: arranged.map_or(board, |(_, rest)| rest),
            sliders: arranged.map(|(sliders, _)| sliders),
            buttons,
            status,
        }
    }
}

/// The size at which to open the window.
pub fn preferred_size(settings: &Settings, topology: Topology) -> Size {
    let largest = Size::new(1340, 700);
    let around_board = |sidebar: i32, least: Size| {
        let board = topology.size().unwrap_or(Size::square(1));
        let grain = settings.grain.unwrap_or(0) as u32;
        let wanted = Size::new(
            board.width * grain + sidebar as u32 + 3 * 16,
            board.height * grain + STATUS_HEIGHT as u32 + 2 * 16,
        );
        Size::new(
            wanted.width.clamp(least.width, largest.width),
            wanted.height.clamp(least.height, largest.height),
        )
    };
    settings.window.unwrap_or_else(|| match settings.scheme {
        Scheme::Lifecv => Size::square(600),
        Scheme::Standard => around_board(SIDEBAR_WIDTH, REFERENCE_WINDOW),
        Scheme::Classic => around_board(CLASSIC_SIDEBAR_WIDTH, Size::new(560, 520)),
    })
}

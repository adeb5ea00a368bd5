//! Divides the window among the board, the buttons and the status line.

use super::cards;
use super::controls::sliders::{self, Slider};
use super::controls::tools;
use super::theme::Theme;
use crate::base::geom::{Rect, Size};
use crate::model::topology::Topology;
use crate::session::Session;
use crate::settings::{Face, Scheme, Settings};

const MARGIN: u32 = 16;
const STATUS_HEIGHT: i32 = 30;
const SIDEBAR_WIDTH: i32 = 288;
const CRAMPED_SIDEBAR_WIDTH: i32 = 266;
const CLASSIC_SIDEBAR_WIDTH: i32 = 96;

pub struct Layout {
    pub theme: Theme,
    /// All but the status line.
    pub body: Rect,
    /// The space that the board shares with the tools, the cards, the graph and the sliders.
    pub room: Rect,
    pub board: Rect,
    /// Empty unless there are unsaved edits to offer back.
    pub unsaved_edits: Rect,
    /// Empty unless there are states to pick.
    pub states: Rect,
    /// Each of these is empty unless it is switched on, or applies.
    pub tabs: Rect,
    pub tools: Rect,
    pub cards: Rect,
    pub graph: Rect,
    pub sliders: Option<[Slider; 3]>,
    pub buttons: Rect,
    pub status: Rect,
}

impl Layout {
    pub fn new(window: Size, session: &Session) -> Self {
        let theme = Theme::new(&session.tab.viewport.look.palette, window, session.panels.scale);
        let mut body = Rect::of(window);
        let mut status = body.cut_bottom(theme.px(STATUS_HEIGHT));
        let margin = if session.panels.is_compact { theme.gap() } else { theme.margin() };
        let mut board = body.inset(margin, margin);
        let buttons = cut_buttons(&mut board, &theme, session);

        let cut_if =
            |board: &mut Rect, is_on: bool, cut: fn(&mut Rect, i32) -> Rect, length: i32| {
                if !is_on {
                    return Rect::default();
                }
                let strip = cut(board, length);
                cut(board, theme.gap());
                strip
            };
        let shows_buttons = !session.panels.buttons_hidden;
        let has_offer =
            !session.files.autosave.leftovers.is_empty() || !session.tabs.closed.is_empty();
        let tabs = cut_if(&mut board, !session.tabs.open.is_empty(), Rect::cut_top, theme.px(26));
        // The classic window has just room for its whole board, so there the offer shares the status line.
        let unsaved_edits = match session.settings.scheme {
            Scheme::Classic if has_offer => status.cut_right(status.width * 2 / 3),
            _ => cut_if(&mut board, has_offer, Rect::cut_top, theme.px(34)),
        };
        let states = cut_if(
            &mut board,
            session.world().rule.states() > 2 && shows_buttons,
            Rect::cut_top,
            theme.px(26),
        );
        let room = board;
        let tools = cut_if(
            &mut board,
            !tools::groups(session).is_empty(),
            Rect::cut_right,
            theme.px(tools::width(session)),
        );
        let has_cards = cards::any_is_on(session);
        let (card_width, card_height) =
            ((board.width * 3 / 10).clamp(theme.px(200), theme.px(300)), board.height * 9 / 20);
        let cards = match board.width >= theme.px(500) && board.width > board.height * 9 / 10 {
            true => cut_if(&mut board, has_cards, Rect::cut_right, card_width),
            false => {
                cut_if(&mut board, has_cards, Rect::cut_bottom, card_height.min(theme.px(190)))
            }
        };
        let graph_height = theme.px(140).min(board.height * 2 / 5);
        let graph = cut_if(&mut board, session.panels.shows_graph, Rect::cut_bottom, graph_height);
        let sliders = session.tab.viewport.shows_sphere().then(|| sliders::cut(&mut board, &theme));
        Self {
            theme,
            body,
            room,
            board,
            unsaved_edits,
            states,
            tabs,
            tools,
            cards,
            graph,
            sliders,
            buttons,
            status,
        }
    }
}

fn cut_buttons(room: &mut Rect, theme: &Theme, session: &Session) -> Rect {
    if session.panels.buttons_hidden {
        return Rect::default();
    }
    if session.panels.is_compact {
        let row = room.cut_bottom(theme.button_height());
        room.cut_bottom(theme.gap());
        return row;
    }
    if theme.is_upright && session.settings.scheme != Scheme::Classic {
        let rows = if session.panels.face == Face::First { 262 } else { 420 };
        let block = room.cut_bottom(theme.px(rows).min(room.height * 3 / 5));
        room.cut_bottom(theme.gap());
        return block;
    }
    let sidebar = room.cut_right(theme.px(match session.settings.scheme {
        Scheme::Classic => CLASSIC_SIDEBAR_WIDTH,
        _ if theme.cramped && session.panels.face == Face::First => CRAMPED_SIDEBAR_WIDTH - 40,
        _ if theme.cramped => CRAMPED_SIDEBAR_WIDTH,
        _ => SIDEBAR_WIDTH,
    }));
    room.cut_right(theme.margin());
    sidebar
}

/// The size at which to open the window.
pub fn preferred_size(settings: &Settings, topology: Topology) -> Size {
    let (sidebar, least) = match (settings.window, settings.scheme) {
        (Some(given), _) => return given,
        (None, Scheme::Lifecv) => (0, Size::square(600)),
        (None, Scheme::Standard) => (SIDEBAR_WIDTH, Size::new(1080, 664)),
        (None, Scheme::Classic) => (CLASSIC_SIDEBAR_WIDTH, Size::new(560, 520)),
    };
    let largest = if settings.scheme == Scheme::Lifecv { least } else { Size::new(1340, 700) };
    let px = |points: u32| (points as f32 * settings.scale.unwrap_or(1.0)).round() as u32;
    let board = topology.size().unwrap_or(Size::square(1));
    let grain = settings.grain.unwrap_or(0) as u32;
    let width = board.width * grain + px(sidebar as u32 + 3 * MARGIN);
    let height = board.height * grain + px(STATUS_HEIGHT as u32 + 2 * MARGIN);
    Size::new(
        width.clamp(px(least.width), px(largest.width)),
        height.clamp(px(least.height), px(largest.height)),
    )
}

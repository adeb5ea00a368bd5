//! Divides the window among the board, the buttons and the status line.

use super::controls::sliders::{self, Slider};
use super::controls::tools;
use super::theme::Theme;
use crate::base::geom::{Rect, Size};
use crate::model::topology::Topology;
use crate::session::Session;
use crate::settings::{Scheme, Settings};

const MARGIN: u32 = 16;
const STATUS_HEIGHT: i32 = 30;
const SIDEBAR_WIDTH: i32 = 288;
const CRAMPED_SIDEBAR_WIDTH: i32 = 266;
const CLASSIC_SIDEBAR_WIDTH: i32 = 96;

pub struct Layout {
    pub theme: Theme,
    /// All but the status line.
    pub body: Rect,
    /// For the board and the cards that can be switched on.
    pub room: Rect,
    pub board: Rect,
    /// Empty unless there are unsaved edits to offer back.
    pub unsaved_edits: Rect,
    /// Empty unless there are states to pick.
    pub states: Rect,
    /// Each of these is empty unless it is switched on, or applies.
    pub tools: Rect,
    pub forecast: Rect,
    pub explain: Rect,
    pub identify: Rect,
    pub graph: Rect,
    pub sliders: Option<[Slider; 3]>,
    pub buttons: Rect,
    pub status: Rect,
}

impl Layout {
    pub fn new(window: Size, session: &Session) -> Self {
        let theme = Theme::new(&session.viewport.look.palette, window, session.panels.scale);
        let mut body = Rect::of(window);
        let status = body.cut_bottom(theme.px(STATUS_HEIGHT));
        let margin = if session.panels.is_compact { theme.gap() } else { theme.margin() };
        let mut board = body.inset(margin, margin);
        let buttons = cut_buttons(&mut board, &theme, session);

        let has_offer = !session.files.autosave.leftovers.is_empty();
        let unsaved_edits = board.cut_top(if has_offer { theme.px(34) } else { 0 });
        board.cut_top(if has_offer { theme.gap() } else { 0 });
        let has_states = session.world().rule.states() > 2 && !session.panels.buttons_hidden;
        let states = board.cut_top(if has_states { theme.px(26) } else { 0 });
        board.cut_top(if has_states { theme.px(8) } else { 0 });
        let room = board;

        let is_wide = board.width >= theme.px(520);
        let graph_height = theme.px(140).min(board.height / 3);
        let mut cut_if = |is_on: bool, cut: fn(&mut Rect, i32) -> Rect, length: i32| {
            if !is_on {
                return Rect::default();
            }
            let strip = cut(&mut board, length);
            cut(&mut board, theme.gap());
            strip
        };
        let tools = cut_if(!tools::groups(session).is_empty(), Rect::cut_right, theme.px(64));
        let forecast = cut_if(
            session.forecast_watch.is_some(),
            Rect::cut_bottom,
            theme.px(12) + theme.text.line_height() * if is_wide { 3 } else { 4 },
        );
        let graph = cut_if(session.panels.shows_graph, Rect::cut_bottom, graph_height);
        let explain_height = theme.px(if is_wide { 58 } else { 74 });
        let explain = cut_if(session.viewport.explains, Rect::cut_bottom, explain_height);
        let identifies = session.identify_watch.is_some();
        let identify = match is_wide {
            true => cut_if(identifies, Rect::cut_right, theme.px(176)),
            false => cut_if(identifies, Rect::cut_bottom, theme.px(74)),
        };
        let sliders = session.viewport.shows_sphere().then(|| sliders::cut(&mut board, &theme));
        Self {
            theme,
            body,
            room,
            board,
            unsaved_edits,
            states,
            tools,
            forecast,
            explain,
            identify,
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
    let sidebar = room.cut_right(theme.px(match session.settings.scheme {
        Scheme::Classic => CLASSIC_SIDEBAR_WIDTH,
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

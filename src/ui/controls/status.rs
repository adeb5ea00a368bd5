//! The status line, and the notices that show above it.

use crate::base::geom::Rect;
use crate::base::text::{grouped, rounded};
use crate::gfx::Align;
use crate::model::topology::Topology;
use crate::session::{Command, Session, Tool};
use crate::settings::{Face, Scheme, Speed};
use crate::ui::board;
use crate::ui::layout::Layout;
use crate::ui::widgets::Ui;

pub fn draw(ui: &mut Ui, layout: &Layout) {
    let theme = ui.theme;
    notice(ui, layout);
    ui.canvas.fill(Rect { height: 1, ..layout.status }, theme.line);
    let mut line = layout.status.inset(theme.margin(), 0);

    // The first face has no Fit among its buttons, and gets one only when it may be needed.
    let Session { panels, settings, tab, .. } = ui.session;
    if panels.face == Face::First
        && settings.scheme == Scheme::Standard
        && !tab.viewport.shows_all(ui.session.world())
    {
        ui.action(line.cut_right(theme.px(44)).inset(0, theme.px(4)), Command::Fit);
        line.cut_right(theme.gap());
    }
    let hint = ui.hovered().map(|hotspot| hotspot.hint.clone()).filter(|hint| !hint.is_empty());
    let pointed = board::pointed_cell(ui)
        .filter(|_| panels.face == Face::Workbench)
        .map(|cell| format!("{}, {}", cell.x, cell.y));
    let (aside, style) = (hint.clone().or(pointed).unwrap_or_default(), theme.text);
    let width = ui.font.width(&aside, style);
    if hint.is_some() && width > line.width / 2 {
        return ui.text(line, &aside, style, Align::Left);
    }
    ui.text(line.cut_right(width.min(line.width / 2)), &aside, style, Align::Right);
    line.cut_right(theme.gap());

    let is_narrow = layout.status.width < theme.px(900);
    let space = theme.px(if is_narrow { 12 } else { 20 });
    let advice = advice(ui.session).filter(|_| hint.is_none()).unwrap_or_default();
    let advice_width =
        if advice.is_empty() { 0 } else { space + ui.font.width(&advice, theme.faint) };
    for (index, (name, value)) in figures(ui.session, is_narrow).into_iter().enumerate() {
        // That the board has settled matters most after the generation and the population, so it comes third.
        if index == 2
            && let Some(news) = settled(ui.session, is_narrow)
        {
            ui.inline(&mut line, &news, theme.text.coloured(theme.accent));
            line.cut_left(space);
        }
        // The rule, the board and the zoom give way to advice.
        let room = line.width - if index > 2 { advice_width } else { 0 };
        if ui.font.width(name, theme.faint) + ui.font.width(&value, theme.text) > room {
            break;
        }
        ui.inline(&mut line, name, theme.faint);
        ui.inline(&mut line, &value, theme.text);
        line.cut_left(space);
    }
    if line.width > theme.px(120) {
        ui.text(line, &advice, theme.faint, Align::Left);
    }
}

/// The status line's figures as pairs of name and value, the most needed first.
pub fn figures(session: &Session, is_narrow: bool) -> Vec<(&'static str, String)> {
    let (world, player) = (session.world(), &session.player);
    let count = |number: u128| {
        if is_narrow && number >= 10_000_000 { rounded(number as f64) } else { grouped(number) }
    };
    let slow_step = player
        .slow_step()
        .map(|[done, goal]| format!("at {} of {}…", count(done.into()), count(goal.into())));
    let speed = match player.speed {
        _ if player.is_waiting() || session.pending_edit.is_slow() => "working…".into(),
        _ if player.is_running() && player.waits_for_output() => "waiting for stdout".into(),
        Speed::Max if player.is_running() => {
            format!("max, {}/s", rounded(session.player.measured_rate()))
        }
        speed => speed.describe(player.generations_per_view),
    };
    let is_plain = session.panels.face == Face::First;
    let rule = format!(
        "{}{}",
        if is_plain { world.rule.plain_name() } else { world.rule.short_name() },
        if world.chance.has_rates() { " with chance" } else { "" }
    );
    let figures = [
        ("Generation ", "Gen ", count(world.generation.into())),
        ("Population ", "Pop ", count(world.population())),
        slow_step.map_or(("Speed ", "", speed), |slow_step| ("Going: ", "", slow_step)),
        ("Rule ", "", rule),
        (
            "Board ",
            "",
            if is_plain { edges_in_words(world.topology) } else { world.topology.to_string() },
        ),
        ("Zoom ", "", session.tab.viewport.camera.zoom.to_string()),
    ];
    let shown = figures.len() - usize::from(is_plain || session.tab.viewport.shows_sphere());
    let named = figures.map(|(long, short, value)| (if is_narrow { short } else { long }, value));
    named.into_iter().take(shown).collect()
}

fn edges_in_words(topology: Topology) -> String {
    match topology {
        Topology::Torus(_) => "edges wrap".into(),
        Topology::Bounded(_) => "walls all round".into(),
        Topology::Plane => "no edges".into(),
        _ => topology.to_string(),
    }
}

/// Whether the board has died, frozen or begun to repeat, and when.
pub fn settled(session: &Session, is_narrow: bool) -> Option<String> {
    let settling = session.watches.settle.settling(&session.tab.timeline)?;
    // A glider on a torus has its own period, as Identify gives it, and not that of its whole lap.
    let cycle = settling.flight.filter(|flight| flight.moves()).unwrap_or(settling.cycle);
    let is_plain = session.panels.face == Face::First;
    let what = match cycle.period {
        _ if settling.has_died() => "Died at".into(),
        period @ 2.. if is_plain => format!("Repeats every {} steps since", grouped(period)),
        1 if !settling.scatters && !cycle.moves() => "Frozen since".into(),
        1 if is_plain => "Steady since".into(),
        period => format!("Period {} since", grouped(period)),
    };
    let (when, generation) =
        (if is_narrow { "" } else { " generation" }, grouped(settling.world.generation));
    let ships = if settling.scatters && !is_narrow { ", with ships leaving" } else { "" };
    let speed = cycle.speed().filter(|_| !settling.scatters);
    let moving = speed.map(|speed| {
        if is_narrow || is_plain { ", moving".into() } else { format!(", moving at {speed}") }
    });
    Some(format!("{what}{when} {generation}{ships}{}", moving.unwrap_or_default()))
}

/// A short tip on what a click or a key would do now, where that is not plain to see.
fn advice(session: &Session) -> Option<String> {
    match &session.editor.tool {
        _ if session.pending_edit.is_slow() => Some("Esc gives up this edit".into()),
        _ if session.player.slow_step().is_some() => Some("Esc stops".into()),
        _ if session.panels.buttons_hidden => Some("Tab brings the buttons back".into()),
        Tool::Armed(armed) if session.editor.is_pinned() => {
            Some(format!("{}: click to drop it there, Esc to move it freely", armed.name))
        }
        Tool::Armed(armed) => {
            Some(format!("{}: click to drop, [ ] m to turn, Esc to put away", armed.name))
        }
        Tool::Hand => Some("Drag to pan. Esc goes back to drawing".into()),
        Tool::Select(_) if session.editor.cursor.stretched().is_some() => {
            Some("Shift+arrows stretch it, and Enter ends".into())
        }
        Tool::Select(Some(selection)) => {
            Some(format!("Selected {}x{}", selection.area.width, selection.area.height))
        }
        Tool::Draw if session.editor.cursor.keyed().is_some() => {
            Some("Enter toggles this cell".into())
        }
        Tool::Draw
            if session.settings.scheme == Scheme::Classic
                && session.world().cells.is_empty()
                && !session.player.is_running() =>
        {
            Some("Paint cells, then press Go".into())
        }
        _ => None,
    }
}

fn notice(ui: &mut Ui, layout: &Layout) {
    let (Some(notice), theme) = (&ui.session.outbox.notice, ui.theme) else { return };
    let ground = if notice.is_error { theme.alarm } else { theme.card };
    let (style, padding) = (theme.text.coloured(ground.ink_with_contrast(12.0)), theme.px(10));
    let over_board = ui.session.panels.open.is_none() && layout.board.width > theme.px(300);
    let mut room = if over_board { layout.board } else { layout.body }.inset(padding, padding);
    let (width, height) = ui.measure(&notice.text, style, room.width - 2 * padding);
    let card = room.cut_bottom(height + padding).centred(width + 2 * padding, height + padding);
    ui.card(card, ground);
    ui.paragraph(&mut card.inset(padding, padding / 2), &notice.text, style, Align::Left);
}

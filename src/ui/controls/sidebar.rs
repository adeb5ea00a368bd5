//! The buttons beside the board.

use crate::base::geom::Rect;
use crate::base::text::rounded;
use crate::library;
use crate::session::Command;
use crate::session::Command::*;
use crate::session::Panel;
use crate::settings::{Face, Scheme};
use crate::ui::input::actions;
use crate::ui::layout::Layout;
use crate::ui::panels::library::tile;
use crate::ui::widgets::Ui;

/// The patterns that have a button of their own under Life and its like: the label, and the id in the library.
const CLASSICS: [(&str, &str); 5] = [
    ("Glider", "glider"),
    ("Exploder", "exploder"),
    ("Tumbler", "tumbler"),
    ("Spaceship", "spaceship"),
    ("Glider gun", "glider-gun"),
];

/// The rows of buttons that the first face and the workbench both have, in the same order.
const RUN: &[Command] = &[Start, Stop];
const PACE: &[Command] = &[Back, Next, Slower, Faster];
const FILL: &[Command] = &[Clear, Random, Undo];
const UNDERSTAND: &[Command] = &[ToggleExplaining, ToggleIdentifying, Show(Panel::Learn)];
const PROGRAM: &[Command] =
    &[Show(Panel::Open), Show(Panel::Save), Show(Panel::Help), ToggleMore, Quit];

/// The headed groups of buttons that More adds to make the workbench.
#[rustfmt::skip]
const WORKBENCH: [(&str, &[&[Command]]); 4] = [
    ("Edit", &[&[ToggleSelecting, Copy, Paste, Redo], &[Show(Panel::Rule), Show(Panel::Size), Show(Panel::Notes), NewTab]]),
    ("Time", &[&[Reset, Show(Panel::Go), Step, ToggleGraph]]),
    ("View", &[&[Zoom(1, None), Zoom(-1, None), ToggleHand, ToggleFollow], &[Fit, ToggleSphere, CycleTrails, CycleTheme]]),
    ("Search", &[&[Show(Panel::Discover), Show(Panel::Hunt), Show(Panel::Find)]]),
];

pub fn draw(ui: &mut Ui, layout: &Layout) {
    if layout.buttons.is_empty() {
        return;
    }
    // While a panel is open, the buttons behind it do not light up.
    let pointer = ui.pointer;
    ui.pointer = pointer.filter(|_| ui.session.panels.open.is_none());
    match ui.session.settings.scheme {
        Scheme::Classic => classic(ui, layout.buttons),
        _ if ui.session.panels.is_compact => one_row(ui, layout.buttons),
        _ => full(ui, layout.buttons),
    }
    ui.pointer = pointer;
}

/// Draws a row of buttons. The Step button is labelled with its length, if that is more than one generation.
fn draw_row(ui: &mut Ui, rect: Rect, commands: &[Command]) {
    let step = format!("+{}", rounded(ui.session.player.generations_per_view as f64));
    let label = |command: &Command| match command {
        Step if ui.session.player.generations_per_view > 1 => step.as_str(),
        ToggleMore if ui.session.panels.face == Face::Workbench => "Less",
        _ => actions::for_command(command).map_or("", |action| action.label),
    };
    let labels: Vec<_> = commands.iter().map(label).collect();
    for ((place, label), command) in ui.row(rect, &labels).into_iter().zip(labels).zip(commands) {
        ui.relabelled_action(place, Some(label), command.clone());
    }
}

fn one_row(ui: &mut Ui, rect: Rect) {
    let run = if ui.session.player.is_running() { Stop } else { Start };
    let buttons = [
        (run, None),
        (Next, None),
        (Clear, None),
        (Random, None),
        (Show(Panel::Library), Some("Patterns")),
        (ToggleMore, None),
    ];
    for (index, (command, label)) in buttons.into_iter().enumerate() {
        ui.relabelled_action(rect.column(index, 6, ui.theme.gap()), label, command);
    }
}

fn classic(ui: &mut Ui, mut rect: Rect) {
    let height = ui.theme.px(36);
    if ui.session.player.is_running() {
        ui.action(rect.cut_top(height), Stop);
    } else {
        ui.relabelled_action(rect.cut_top(height), Some("Go"), Start);
    }
    ui.action(rect.cut_bottom(height), Quit);
}

/// As room runs short the pictures shrink first, then the headings go, and then the rows get lower.
fn full(ui: &mut Ui, mut rect: Rect) {
    let (theme, gap) = (ui.theme, ui.theme.gap());
    let groups = if ui.session.panels.face == Face::First { &[] } else { &WORKBENCH[..] };
    let rows = 7 + groups.iter().map(|(_, rows)| rows.len() as i32).sum::<i32>();
    let usual = theme.px(if groups.is_empty() { 36 } else { 30 }) + gap;
    let pitch = usual.min((rect.height + gap) / rows);
    let mut spare = rect.height + gap - rows * pitch;
    // Gives each of `count` things up to `most` points of the spare height, or nothing if they cannot have
    // `least` each. It returns the pixels for each.
    let mut share = |count: i32, least: i32, most: i32| {
        let each = Some(spare / count.max(1))
            .filter(|&each| each >= theme.px(least))
            .map_or(0, |each| each.min(theme.px(most)));
        spare -= each * count;
        each
    };
    let heading = share(groups.len() as i32, 18, 26);
    let picture = share(2, 14, 34);
    // This leaves a gap above the last row, which belongs to no group.
    share(1, 0, 10);
    let (tall, space) = (share(1, 0, 16), share(3, 0, 22));
    let row = |ui: &mut Ui, rect: &mut Rect, commands, extra| {
        draw_row(ui, rect.cut_top(pitch + extra).cut_top(pitch + extra - gap), commands)
    };
    // More and Less stand in one place, so that a second click does not land on Close.
    let last_row = rect.cut_bottom(pitch - gap);
    row(ui, &mut rect, RUN, tall);
    row(ui, &mut rect, PACE, 0);
    rect.cut_top(space);
    patterns(ui, rect.cut_top(2 * (pitch + picture)));
    row(ui, &mut rect, FILL, 0);
    rect.cut_top(space);
    row(ui, &mut rect, UNDERSTAND, 0);
    for (name, rows) in groups {
        let mut room = rect.cut_top(heading).cut_bottom(theme.px(20));
        if heading > 0 {
            ui.heading(&mut room, name);
        }
        rows.iter().for_each(|commands| row(ui, &mut rect, commands, 0));
    }
    match ui.session.settings.scheme {
        Scheme::Lifecv => draw_row(ui, last_row, &[&PROGRAM[..3], &[Quit, ToggleMore]].concat()),
        // A page cannot close itself.
        _ if ui.session.settings.is_in_browser => {
            draw_row(ui, last_row, &[&PROGRAM[..4], &[Share]].concat())
        }
        _ => draw_row(ui, last_row, PROGRAM),
    }
}

/// Draws buttons for the classic patterns. Under a rule in which those mean nothing, it draws the library's
/// patterns for that rule instead.
fn patterns(ui: &mut Ui, rect: Rect) {
    let (gap, pitch, rule) = (ui.theme.gap(), rect.height / 2, ui.session.world().rule);
    let own = library::entries()
        .iter()
        .filter(|it| it.document.world.rule == rule)
        .map(|it| (it.name(), it));
    let shown: Vec<_> = match rule.without_marks().is_plain() {
        true => {
            CLASSICS.iter().filter_map(|&(label, id)| Some((label, library::get(id)?))).collect()
        }
        false => own.take(CLASSICS.len()).collect(),
    };
    let slot = |index: usize| {
        Rect::new(rect.x, rect.y + index as i32 / 3 * pitch, rect.width, pitch - gap).column(
            index % 3,
            3,
            gap,
        )
    };
    for (index, &(label, entry)) in shown.iter().enumerate() {
        tile(ui, slot(index), label, entry);
    }
    ui.action(slot(shown.len()), Show(Panel::Library));
}

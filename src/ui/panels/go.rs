//! The Go panel: a generation to go to or the length of a step, and on a second page a cell to look at.

use super::{PanelState, frame};
use crate::base::geom::{Cell, Rect};
use crate::base::text::{BadCount, count, counted, grouped, sentence};
use crate::gfx::Align;
use crate::session::{Command, Session};
use crate::ui::widgets::Ui;

/// The generation that was typed. With a sign, it is counted from the present one.
fn target(session: &Session) -> Result<u64, BadCount> {
    let (typed, now) = (session.panels.typed.replace(' ', ""), session.world().generation);
    match typed.split_at_checked(1) {
        Some(("+", further)) => Ok(now + count(further)?),
        Some(("-", back)) => Ok(now.saturating_sub(count(back)?)),
        _ => count(&typed),
    }
}

fn typed_cell(session: &Session) -> Option<Cell> {
    let mut numbers =
        session.panels.typed.split([',', ' ']).filter(|it| !it.is_empty()).map(str::parse::<i64>);
    let cell = Cell::new(numbers.next()?.ok()?.into(), numbers.next()?.ok()?.into());
    numbers.next().is_none().then_some(cell)
}

/// What Enter does.
pub fn choice(session: &Session) -> Option<Command> {
    let command = match session.panels.page {
        0 => Command::GoTo(target(session).ok()?),
        _ => Command::LookAt(typed_cell(session)?),
    };
    Some(Command::Choose(command.into()))
}

fn draw_for_a_cell(ui: &mut Ui, mut inside: Rect, state: &PanelState) {
    state.field.draw(ui, &mut inside, "Type its column and row, such as 120, -45");
    let cell = typed_cell(ui.session).unwrap_or(ui.session.world().topology.middle());
    let label = format!("Look at {}, {}", cell.x, cell.y);
    ui.button_row(
        &mut inside,
        &[(
            &label,
            "Put that cell in the middle of the view",
            Command::Choose(Command::LookAt(cell).into()),
        )],
    );
    ui.paragraph(
        &mut inside,
        "The status line gives the place of the cell that you point at.",
        ui.theme.faint,
        Align::Left,
    );
}

pub fn draw(ui: &mut Ui, body: Rect, state: &PanelState) {
    let (theme, session, gap) = (ui.theme, ui.session, ui.theme.gap());
    let mut inside = frame(ui, body, "Go to", "Cancel", (520, 252));
    ui.pages(&mut inside, &["A generation", "A cell"]);
    if session.panels.page == 1 {
        return draw_for_a_cell(ui, inside, state);
    }
    state.field.draw(ui, &mut inside, "Type a generation, such as 11040, +30, -5 or 2^20");
    let (row, typed) = (inside.cut_top(theme.button_height()), &session.panels.typed);
    inside.cut_top(2 * gap);
    if target(session).is_err() {
        let ahead =
            |by: u64| Command::Choose(Command::GoTo(session.world().generation + by).into());
        ui.buttons(
            row,
            &[
                ("100 on", "", ahead(100)),
                ("1,000 on", "", ahead(1000)),
                ("A million on", "", ahead(1_000_000)),
            ],
        );
    }
    if let (Ok(generation), Some(command)) = (target(session), choice(session)) {
        let ink = ui.button_face(
            row.column(0, 2, gap),
            "Go there",
            "Forward or back  ( Enter )".into(),
            command,
        );
        ui.label(row.column(0, 2, gap), &format!("Go to {}", grouped(generation)), ink);
    }
    if let Ok(step @ 1..) = count(typed.replace(' ', "").trim_start_matches('+')) {
        let (hint, command) = (
            "A run then shows only every such step".into(),
            Command::Choose(Command::SetStep(step).into()),
        );
        let ink = ui.button_face(row.column(1, 2, gap), "Make it the step", hint, command);
        ui.label(row.column(1, 2, gap), &format!("Make the step {}", grouped(step)), ink);
    }
    let earliest = session.tab.timeline.checkpoints.earliest();
    let about = match target(session) {
        Err(problem) if !typed.trim_start_matches(['+', '-']).is_empty() => {
            sentence(&format!("{problem}."))
        }
        _ => format!(
            "You can go back as far as generation {}. The Step button takes {}.",
            grouped(earliest),
            counted(session.player.generations_per_view, "generation")
        ),
    };
    ui.paragraph(&mut inside, &about, theme.faint, Align::Left);
}

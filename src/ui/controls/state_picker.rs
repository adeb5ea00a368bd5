//! The strip above the board that picks the state to draw in, under a rule that has several.

use crate::base::geom::Rect;
use crate::gfx::Align;
use crate::model::pattern::State;
use crate::model::rule::Rule;
use crate::session::Command;
use crate::ui::widgets::Ui;

/// A state's number, with its name if it has one, such as `state 3 (wire)`.
pub fn in_words(rule: &Rule, state: State) -> String {
    rule.state_name(state)
        .map_or(format!("state {state}"), |name| format!("state {state} ({name})"))
}

pub fn draw(ui: &mut Ui, mut strip: Rect) {
    if strip.is_empty() {
        return;
    }
    let (theme, gap, session) = (ui.theme, ui.theme.gap(), ui.session);
    let (rule, chosen) = (session.world().rule, i32::from(session.editor.state));
    let count = i32::from(rule.states()) - 1;
    if strip.width > theme.px(400) {
        ui.inline(&mut strip, "Draw", theme.faint);
        strip.cut_left(theme.px(10));
    }
    let (side, padding) = (theme.px(14), theme.px(7));
    let name_of = |state: i32| rule.state_name(state as State).unwrap_or(state.to_string());
    let width_of = |ui: &mut Ui, label: &str| ui.font.width(label, theme.text) + side + 3 * padding;

    // The states are labelled by name if the names all fit, and differ. Otherwise they are numbered, and only
    // as many as fit are shown, including the chosen one.
    let mut labels: Vec<String> = (1..=count).map(name_of).collect();
    let is_named = labels.windows(2).all(|pair| pair[0] != pair[1])
        && labels.iter().map(|label| width_of(ui, label) + gap).sum::<i32>() <= strip.width;
    let mut first = 1;
    if !is_named {
        let pitch = width_of(ui, &"0".repeat(count.to_string().len())) + gap;
        if count * pitch > strip.width {
            ui.relabelled_action(strip.cut_right(theme.px(30)), Some(">"), Command::CycleState(1));
            strip.cut_right(gap);
            ui.relabelled_action(strip.cut_right(theme.px(30)), Some("<"), Command::CycleState(-1));
        }
        let shown = (strip.width / pitch).clamp(1, count);
        first = ((chosen - 1) / shown * shown + 1).min(count + 1 - shown);
        labels = (first..first + shown).map(|state| state.to_string()).collect();
    }
    for (state, label) in (first..).zip(labels) {
        let (state, width) = (state as State, width_of(ui, &label));
        let mut rect = strip.cut_left(width + gap).cut_left(width);
        let hint = format!("Draw in {}", in_words(&rule, state));
        let ink = ui.button_face(rect, &format!("State {state}"), hint, Command::PickState(state));
        rect.cut_left(padding);
        let swatch = rect.cut_left(side).centred(side, side);
        ui.canvas.fill(swatch.inset(-1, -1), session.tab.viewport.look.palette.dead);
        ui.canvas.fill(swatch, session.tab.viewport.look.colour_of(state));
        rect.cut_left(padding);
        ui.text(rect, &label, theme.text.coloured(ink), Align::Left);
    }
}

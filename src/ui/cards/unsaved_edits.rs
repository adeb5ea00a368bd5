//! The strip above the board that offers back the unsaved edits of a closed tab, or of an earlier window.

use std::time::Duration;

use crate::base::geom::Rect;
use crate::base::text::{counted, excerpt};
use crate::format::journal::Summary;
use crate::gfx::{Align, Style};
use crate::session::Command;
use crate::session::files::autosave::Leftover;
use crate::ui::widgets::Ui;

pub fn draw(ui: &mut Ui, strip: Rect) {
    let (theme, leftovers) = (ui.theme, &ui.session.files.autosave.leftovers);
    let closed = &ui.session.tabs.closed;
    let just_closed = closed.last().and_then(|tab| tab.timeline.unsaved());
    let just_closed = just_closed.map(|it| Leftover {
        path: Default::default(),
        age: Duration::ZERO,
        summary: Some(Summary::of(it)),
    });
    let Some(newest) = just_closed.as_ref().or(leftovers.first()) else { return };
    let count = closed.len() + leftovers.len();
    ui.card(strip, theme.card);
    let mut line = strip.inset(theme.gap(), theme.px(4));
    let is_narrow = strip.width < theme.px(520);
    let all = (
        "Discard all",
        format!("Delete the unsaved edits of {}", counted(count as u64, "tab")),
        Command::DiscardLeftovers(count),
    );
    let buttons = [
        ("Discard", "Delete these edits for good".into(), Command::DiscardLeftovers(1)),
        ("Restore", "Open these edits in a tab".into(), Command::RestoreLeftover),
    ];
    for (label, hint, command) in
        Some(all).filter(|_| count > 1 && !is_narrow).into_iter().chain(buttons)
    {
        let width = ui.font.width(label, theme.text) + theme.px(18);
        ui.button(line.cut_right(width), label, hint, command);
        line.cut_right(theme.gap());
    }
    let line = line.inset(theme.gap(), 0);
    let age = roughly(newest.age);
    let Some(summary) = &newest.summary else {
        let wordings = [format!("There are unsaved edits from {age} ago."), "Unsaved edits".into()];
        return write_fitting(ui, line, &wordings, theme.text);
    };
    let [full, brief] = contents(summary);
    let one_line = format!("Unsaved edits from {age} ago: {full}");
    if ui.font.width(&one_line, theme.text) <= line.width {
        return ui.text(line, &one_line, theme.text, Align::Left);
    }
    // Two small lines, so that a long name cannot push out the rest.
    let mut lower = line;
    let upper = lower.cut_top(line.height / 2);
    let small = |style: Style| Style { size: style.size.min(upper.height - 1), ..style };
    let name = summary.name.as_deref().map(excerpt);
    let heading = name.map_or("Unsaved edits".into(), |name| format!("Unsaved: {name}"));
    let headings = [format!("{heading}, from {age} ago"), heading];
    write_fitting(ui, upper, &headings, small(theme.text));
    let [unnamed, _] = contents(&Summary { name: None, ..*summary });
    write_fitting(ui, lower, &[unnamed, brief], small(theme.faint));
}

/// The first of `wordings` that fits, or else the last.
fn write_fitting(ui: &mut Ui, rect: Rect, wordings: &[String; 2], style: Style) {
    let fits = ui.font.width(&wordings[0], style) <= rect.width;
    ui.text(rect, &wordings[usize::from(!fits)], style, Align::Left);
}

/// What Restore would bring back: in full, and with only the cells and the size.
fn contents(Summary { name, population, topology }: &Summary) -> [String; 2] {
    let size = topology.size().map(|size| format!("{}x{}", size.width, size.height));
    let (size, board) = (size.unwrap_or(topology.name().into()), topology.in_words());
    // U+200E, the left-to-right mark, keeps the count from being shown as part of a right-to-left name.
    let name = name.as_deref().map(|name| format!("{}\u{200e}, ", excerpt(name)));
    let cells = counted(*population, "cell");
    [format!("{}{cells} on {board}", name.unwrap_or_default()), format!("{cells}, {size}")]
}

fn roughly(time: Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|&(seconds, _)| time.as_secs() >= seconds);
    unit.map_or("a moment".into(), |(seconds, name)| counted(time.as_secs() / seconds, name))
}

#[test]
fn the_offer_gives_the_name_the_cells_and_the_board() {
    use crate::model::topology::Topology;
    let topology = Topology::Torus(crate::base::geom::Size::new(30, 20));
    let named = Summary { name: Some("Gun\u{1b}".into()), population: 1200, topology };
    let full = "Gun\u{fffd}\u{200e}, 1,200 cells on a 30x20 torus";
    assert_eq!(contents(&named), [full, "1,200 cells, 30x20"]);
    let bare = Summary { name: None, population: 1, topology: Topology::Plane };
    assert_eq!(contents(&bare), ["1 cell on the plane", "1 cell, plane"]);
}

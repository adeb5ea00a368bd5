//! The Help panel: the rules as pictures and the mouse, and on a second page the keys.

use super::{PanelState, frame, scrolled};
use crate::base::geom::{Pixel, Rect};
use crate::gfx::{Align, Style};
use crate::model::rule::{Block, Neighbourhood, Rule};
use crate::ui::help::{self, Section};
use crate::ui::widgets::Ui;

/// The width, in points, of the column that names the key or the click.
const INPUT_WIDTH: i32 = 92;

const RULE_HEIGHT: i32 = 156;
const OPENING: &str = "The board is made of cells, each alive or dead. At every step, each cell counts the live ones among its eight neighbours. That decides what happens to it. Here is the cell with the dot:";
/// A name, the rest of the rule, and a cell among its neighbours.
const PICTURED_RULES: [(&str, &str, Block); 4] = [
    ("Too lonely", "With 0 or 1 it dies", Block(0b100_010_000)),
    ("Just right", "With 2 or 3 it survives", Block(0b010_011_100)),
    ("Too crowded", "With 4 or more it dies", Block(0b110_011_010)),
    ("A birth", "With exactly 3, a dead cell comes alive", Block(0b010_100_001)),
];

/// Draws one rule: a cell among its neighbours, an arrow, and what becomes of the cell.
fn picture(ui: &mut Ui, mut rect: Rect, &(name, words, block): &(&str, &str, Block)) {
    let (theme, side) = (ui.theme, ui.theme.px(58));
    ui.text(rect.cut_top(theme.px(26)), name, Style { bold: true, ..theme.text }, Align::Centre);
    let mut pair = rect.cut_top(side + theme.px(10)).centred(2 * side + theme.px(26), side);
    ui.block(pair.cut_left(side), block, Neighbourhood::Moore);
    ui.block(
        pair.cut_right(side),
        block.with_centre(Rule::LIFE.outcome(block)),
        Neighbourhood::Moore,
    );
    let base = Pixel::new(pair.centre().x - theme.px(5), pair.centre().y);
    ui.canvas.arrowhead(base, Pixel::new(1, 0), theme.px(11), theme.faint.colour);
    ui.paragraph(&mut rect, words, theme.faint, Align::Centre);
}

pub fn draw(ui: &mut Ui, body: Rect, state: &PanelState) {
    let (theme, gap) = (ui.theme, ui.theme.px(10));
    let is_keys = ui.session.panels.page == 1;
    let mut inside =
        frame(ui, body, "How to play", "Done", if is_keys { (1060, 640) } else { (720, 480) });
    ui.pages(&mut inside, &["The rules", "The keys"]);
    let mut sections = help::sections(ui.session.settings.scheme);
    let keys = sections.split_off(1);
    let sections = if is_keys { keys } else { sections };
    let count = (inside.width / theme.px(310)).clamp(1, 3).min(sections.len() as i32) as usize;
    let width = inside.column(0, count, gap).width;

    // Each section goes to the column that is shortest so far.
    let mut columns: Vec<(i32, Vec<&Section>)> = vec![(0, Vec::new()); count];
    for section in &sections {
        let rows: i32 = section.1.iter().map(|row| row_height(ui, row, width)).sum();
        if let Some((height, members)) = columns.iter_mut().min_by_key(|(height, _)| *height) {
            *height += theme.px(22) + rows + gap;
            members.push(section);
        }
    }
    let across = if inside.width >= theme.px(560) { 4 } else { 2 };
    let opening = ui.measure(OPENING, theme.text, inside.width).1 + gap;
    let rules_height = if is_keys { 0 } else { opening + 4 / across * theme.px(RULE_HEIGHT) };
    let height = rules_height + columns.iter().map(|(height, _)| *height - gap).max().unwrap_or(0);
    scrolled(ui, inside, height, state, |ui, mut page| {
        if !is_keys {
            ui.paragraph(&mut page.cut_top(opening), OPENING, theme.text, Align::Left);
            for rules in PICTURED_RULES.chunks(across as usize) {
                let strip = page.cut_top(theme.px(RULE_HEIGHT));
                rules.iter().enumerate().for_each(|(index, rule)| {
                    picture(ui, strip.column(index, rules.len(), gap), rule)
                });
            }
        }
        for (index, (_, members)) in columns.iter().enumerate() {
            let mut column = Rect { width, ..page.column(index, count, gap) };
            for (heading, rows) in members {
                ui.heading(&mut column, heading);
                for row @ (input, does) in rows {
                    let mut line = column.cut_top(row_height(ui, row, width));
                    let mut keys = line.cut_left(theme.px(INPUT_WIDTH));
                    ui.paragraph(&mut keys, input, ui.theme.text, Align::Left);
                    ui.paragraph(&mut line, does, theme.faint, Align::Left);
                }
                column.cut_top(gap);
            }
        }
    });
}

fn row_height(ui: &mut Ui, (input, does): &(String, &str), width: i32) -> i32 {
    let input_width = ui.theme.px(INPUT_WIDTH);
    let keys = ui.measure(input, ui.theme.text, input_width).1;
    keys.max(ui.measure(does, ui.theme.faint, width - input_width).1)
}

//! The Rule panel: a toggle for each count and each of its letters, the board, and the named rules.

use super::{PanelState, board, frame, scrolled};
use crate::base::geom::Rect;
use crate::base::text::{counted, sentence};
use crate::gfx::Align;
use crate::model::rule::{Family, NAMED_RULES, Neighbourhood, Rule, is_name, letters, named_rules};
use crate::model::topology::RuleOnBoard;
use crate::session::Command;
use crate::ui::widgets::Ui;

const NEIGHBOURHOODS: [(&str, Neighbourhood, &str); 3] = [
    (
        "8 neighbours",
        Neighbourhood::Moore,
        "Squares, with those at the corners: Moore's neighbourhood",
    ),
    ("6, as hexagons", Neighbourhood::Hexagonal, "The same counts, on hexagons"),
    (
        "4, at the sides",
        Neighbourhood::VonNeumann,
        "Squares, without those at the corners: von Neumann's",
    ),
];

#[rustfmt::skip]
const FAMILIES: [(&str, Family, &str); 6] = [
    ("2 states", Family::Plain, "A cell is alive or dead"),
    ("3 states", Family::Generations(3), "Generations: a cell rests for one generation as it dies"),
    ("4 states", Family::Generations(4), "Generations: a cell rests for two generations as it dies"),
    ("8 states", Family::Generations(8), "Generations: a cell rests for six generations as it dies"),
    ("History", Family::History, "The same rule, with a trail, marks and boundary cells"),
    ("Super", Family::Super, "History, with more colours to mark in"),
];

/// In points: the tab that opens a count, and a letter with its picture.
const TAB_HEIGHT: i32 = 18;
const LETTER_HEIGHT: i32 = 56;
const NAMES_IN_A_ROW: usize = 3;

fn may_name_a_file(typed: &str) -> bool {
    typed.split(':').next().is_some_and(|name| is_name(name.trim()))
}

/// What Enter does with a typed rule.
pub fn choice(typed: &str) -> Option<Command> {
    let found = typed.parse().ok().map(Command::SetRule);
    found.or_else(|| may_name_a_file(typed).then(|| Command::FindRule(typed.into())))
}

pub fn draw(ui: &mut Ui, body: Rect, state: &PanelState) {
    let (theme, gap, typed) = (ui.theme, ui.theme.gap(), &ui.session.panels.typed);
    let rule = ui.session.world().rule;
    let mut inside = frame(ui, body, &format!("Rule {}", rule.short_name()), "Done", (640, 860));
    state.field.draw(
        ui,
        &mut inside,
        "Type a rule, such as B36/S23, 345/2/4 or a rule file's name, and press Enter",
    );
    let text = rule.to_string();
    let named = named_rules().find(|it| it.1 == text);
    let about = match (typed.parse::<RuleOnBoard>(), named) {
        (Err(_), _)
            if may_name_a_file(typed) && typed.parse::<Rule>().is_err_and(|it| it.is_unknown()) =>
        {
            "Enter looks for a rule file of that name.".into()
        }
        (Err(problem), _) if !typed.is_empty() => sentence(&problem.to_string()),
        (_, Some((name, _, blurb))) => format!("{name}. {blurb}."),
        _ => String::new(),
    };
    let lines = ui.measure(&about, theme.faint, inside.width).1.max(theme.faint.line_height());
    let mut footer = inside.cut_bottom(lines);
    inside.cut_bottom(gap);
    ui.paragraph(&mut footer, &about, theme.faint, Align::Left);

    let pitch = theme.button_height() + gap;
    let group_height = |(_, rules): (_, &[_])| {
        theme.px(22) + gap + rules.len().div_ceil(NAMES_IN_A_ROW) as i32 * pitch
    };
    let opened =
        i32::from(ui.session.panels.opened_count.is_some()) * (theme.px(LETTER_HEIGHT) + gap);
    let lettering = if rule.has_letters() { 2 * theme.px(TAB_HEIGHT + 2) + opened } else { 0 };
    let toggles =
        if rule.has_map() { 2 * (theme.px(22) + gap) + 4 * pitch + gap + lettering } else { 0 };
    let height =
        toggles + board::height(&theme) + NAMED_RULES.map(group_height).iter().sum::<i32>();
    scrolled(ui, inside, height, state, |ui, mut page| {
        if rule.has_map() {
            ui.heading(&mut page, "A dead cell is born with this many live neighbours");
            counts(ui, &mut page, &rule, false);
            ui.heading(&mut page, "A live cell survives with this many");
            counts(ui, &mut page, &rule, true);
            variations(
                ui,
                &mut page,
                &NEIGHBOURHOODS.map(|(label, it, hint)| (label, rule.counting(it), hint)),
            );
            variations(
                ui,
                &mut page,
                &FAMILIES.map(|(label, it, hint)| (label, rule.in_family(it), hint)),
            );
            page.cut_top(gap);
        }
        board::buttons(ui, &mut page);
        for (heading, rules) in NAMED_RULES {
            ui.heading(&mut page, heading);
            for rules in rules.chunks(NAMES_IN_A_ROW) {
                let strip = page.cut_top(pitch).cut_top(theme.button_height());
                for (index, (name, text, blurb)) in rules.iter().enumerate() {
                    let Ok(rule) = text.parse() else { continue };
                    let rect = strip.column(index, NAMES_IN_A_ROW, gap);
                    ui.button(rect, name, format!("{text}: {blurb}"), Command::SetRule(rule));
                }
            }
            page.cut_top(gap);
        }
    });
}

/// A row of rules that differ from the present one in one way.
fn variations(ui: &mut Ui, page: &mut Rect, rules: &[(&str, Rule, &str)]) {
    let (height, gap) = (ui.theme.button_height(), ui.theme.gap());
    let strip = page.cut_top(height + gap).cut_top(height);
    for (index, &(label, rule, hint)) in rules.iter().enumerate() {
        ui.button(
            strip.column(index, rules.len(), gap),
            label,
            hint.into(),
            Command::SetRule(rule.into()),
        );
    }
}

fn counts(ui: &mut Ui, page: &mut Rect, rule: &Rule, alive: bool) {
    let (theme, gap) = (ui.theme, ui.theme.gap());
    let (initial, fate) = if alive { ('S', "survives") } else { ('B', "is born") };
    let most = rule.neighbourhood().size();
    let column = |strip: Rect, count: u8| strip.column(count.into(), usize::from(most) + 1, gap);
    let strip = page.cut_top(theme.button_height());
    for neighbours in 0..=most {
        let hint = format!("Whether a cell with {} {fate}", counted(neighbours, "live neighbour"));
        let command = Command::ToggleCount { alive, neighbours, letter: None };
        let rect = column(strip, neighbours);
        let ink = ui.button_face(rect, &format!("{initial}{neighbours}"), hint, command);
        let text = match rule.depends_on_arrangement(alive, neighbours) {
            true if rule.has_letters() => rule.term(alive, neighbours),
            true => format!("{neighbours}, some"),
            false => neighbours.to_string(),
        };
        ui.label(rect, &text, ink);
    }
    if rule.has_letters() {
        let tabs = page.cut_top(theme.px(TAB_HEIGHT + 2)).cut_bottom(theme.px(TAB_HEIGHT));
        for count in 1..8 {
            let hint = "Choose by how the neighbours lie, and not only by how many they are".into();
            let (rect, label) = (column(tabs, count), format!("{initial}{count} letters"));
            let ink = ui.button_face(rect, &label, hint, Command::OpenCount(alive, count));
            ui.text(
                rect,
                "letters",
                theme.heading.coloured(ink.mix(theme.button, 50)),
                Align::Centre,
            );
        }
        if let Some((_, count)) = ui.session.panels.opened_count.filter(|it| it.0 == alive) {
            let strip =
                page.cut_top(theme.px(LETTER_HEIGHT) + gap).cut_bottom(theme.px(LETTER_HEIGHT));
            arrangements(ui, strip, alive, count);
        }
    }
    page.cut_top(2 * gap);
}

fn arrangements(ui: &mut Ui, strip: Rect, alive: bool, neighbours: u8) {
    let (initial, fate) = if alive { ('S', "survives") } else { ('B', "is born") };
    for (index, (letter, block)) in letters(neighbours).enumerate() {
        let mut rect = strip.column(index, letters(neighbours).count().max(9), ui.theme.px(3));
        let hint = format!("Whether a cell {fate} when its neighbours lie so, turned any way");
        let command = Command::ToggleCount { alive, neighbours, letter: Some(letter) };
        let ink = ui.button_face(rect, &format!("{initial}{neighbours}{letter}"), hint, command);
        ui.label(rect.cut_bottom(ui.theme.px(20)), &format!("{neighbours}{letter}"), ink);
        rect.cut_top(ui.theme.px(4));
        ui.block(rect.inset(ui.theme.px(3), 0), block.with_centre(alive), Neighbourhood::Moore);
    }
}

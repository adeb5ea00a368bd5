//! The Rule panel. One page has the named rules with their pictures. The other has a toggle for each count of
//! neighbours, and for each *letter*, which names one arrangement of that many neighbours.

use super::{PanelState, frame, scrolled};
use crate::base::geom::Rect;
use crate::base::text::{counted, sentence};
use crate::gfx::Align;
use crate::model::rule::{Family, NAMED_RULES, Neighbourhood, Rule, is_name, letters, named_rules};
use crate::model::topology::RuleOnBoard;
use crate::model::world::World;
use crate::session::Command;
use crate::ui::widgets::Ui;
use crate::view::flat;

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

/// Heights in points: of the tab that shows a count's letters, of a letter with its picture, and of a named
/// rule's tile.
const TAB_HEIGHT: i32 = 18;
const LETTER_HEIGHT: i32 = 56;
const TILE_HEIGHT: i32 = 92;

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
    let mut inside = frame(
        ui,
        body,
        &format!("Rule: {}", rule.plain_name()),
        "Done",
        (780, if ui.session.panels.page == 0 { 860 } else { 530 }),
    );
    state.field.draw(ui, &mut inside, "Type a rule, such as B36/S23, and press Enter");
    let text = rule.to_string();
    let named = named_rules().find(|it| it.1 == text);
    let about = match (typed.parse::<RuleOnBoard>(), named) {
        (Err(_), _)
            if may_name_a_file(typed) && typed.parse::<Rule>().is_err_and(|it| it.is_unknown()) =>
        {
            "Enter looks for a rule file of that name.".into()
        }
        (Err(problem), _) if !typed.is_empty() => sentence(&problem.to_string()),
        (_, Some((name, _, blurb))) => format!("{name} is {text}. {blurb}."),
        _ => String::new(),
    };
    let lines = ui.measure(&about, theme.faint, inside.width).1.max(theme.faint.line_height());
    let mut footer = inside.cut_bottom(lines);
    inside.cut_bottom(gap);
    ui.paragraph(&mut footer, &about, theme.faint, Align::Left);

    ui.pages(&mut inside, &["Named rules", "Make your own"]);
    if ui.session.panels.page == 0 {
        named_tiles(ui, inside, state)
    } else {
        toggles(ui, inside, &rule, state)
    }
}

fn named_tiles(ui: &mut Ui, inside: Rect, state: &PanelState) {
    let (theme, gap, pitch) = (ui.theme, ui.theme.gap(), ui.theme.px(TILE_HEIGHT));
    let columns = (inside.width / theme.px(132)).max(1) as usize;
    let height = NAMED_RULES
        .iter()
        .map(|(_, rules)| theme.px(22) + gap + rules.len().div_ceil(columns) as i32 * pitch)
        .sum();
    let mut samples = ui.session.panels.rule_pictures.found().into_iter().flatten();
    scrolled(ui, inside, height, state, |ui, mut page| {
        for (heading, rules) in NAMED_RULES {
            ui.heading(&mut page, heading);
            for rules in rules.chunks(columns) {
                let strip = page.cut_top(pitch).cut_top(pitch - gap);
                for (index, (name, text, blurb)) in rules.iter().enumerate() {
                    let (Ok(rule), sample) = (text.parse(), samples.next()) else { continue };
                    let mut face = strip.column(index, columns, gap);
                    let ink = ui.button_face(
                        face,
                        name,
                        format!("{text}: {blurb}"),
                        Command::SetRule(rule),
                    );
                    ui.label(face.cut_bottom(theme.px(22)), name, ink);
                    let Some(World { cells, rule, .. }) = sample else { continue };
                    let (look, picture) = (
                        ui.session.tab.viewport.look.under(*rule),
                        face.inset(theme.px(4), theme.px(3)),
                    );
                    ui.canvas.fill_rounded(picture, theme.px(3), look.palette.dead);
                    flat::thumbnail(
                        ui.canvas,
                        picture,
                        cells,
                        |state| look.colour_of(state),
                        theme.px(4),
                    );
                }
            }
            page.cut_top(gap);
        }
    });
}

fn toggles(ui: &mut Ui, mut inside: Rect, rule: &Rule, state: &PanelState) {
    let (theme, gap) = (ui.theme, ui.theme.gap());
    if !rule.has_map() {
        let advice = "This rule does not go by counts of the nearest neighbours. Type a change to it, or begin from a named rule of two states.";
        return ui.paragraph(&mut inside, advice, theme.faint, Align::Left);
    }
    let opened =
        i32::from(ui.session.panels.opened_count.is_some()) * (theme.px(LETTER_HEIGHT) + gap);
    let lettering = if rule.has_letters() { 2 * theme.px(TAB_HEIGHT + 2) + opened } else { 0 };
    let height = 2 * (theme.px(22) + gap) + 4 * (theme.button_height() + gap) + lettering;
    scrolled(ui, inside, height, state, |ui, mut page| {
        ui.heading(&mut page, "Live neighbours for a birth");
        counts(ui, &mut page, rule, false);
        ui.heading(&mut page, "Live neighbours to survive");
        counts(ui, &mut page, rule, true);
        let choice = |label, hint, rule: Rule| (label, hint, Command::SetRule(rule.into()));
        ui.button_row(
            &mut page,
            &NEIGHBOURHOODS.map(|(label, it, hint)| choice(label, hint, rule.counting(it))),
        );
        ui.button_row(
            &mut page,
            &FAMILIES.map(|(label, it, hint)| choice(label, hint, rule.in_family(it))),
        );
    });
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

//! The cards that hold a pattern's own words: its comments, or its task.

use super::card::{Card, Line};
use crate::analysis::goal::Verdict;
use crate::base::text::sentence;
use crate::gfx::Style;
use crate::library::lessons;
use crate::session::gallery::Search;
use crate::session::{Command, Panel, Session};
use crate::settings::Scheme;
use crate::ui::widgets::Ui;

pub fn is_on(session: &Session) -> bool {
    session.settings.scheme == Scheme::Standard && session.is_on(&Command::ToggleWords)
}

fn prose<'a>(ui: &'a Ui) -> impl Iterator<Item = Line> + 'a {
    ui.session.tab.reading.paragraphs.iter().map(|text| Line::Words(text.clone(), ui.theme.text))
}

pub fn comments(ui: &Ui) -> Option<Card> {
    let notes = Some(ui.session.tab.timeline.notes())
        .filter(|_| is_on(ui.session) && ui.session.tab.reading.task.is_none())?;
    let name =
        notes.name.clone().map(|name| Line::Words(name, Style { bold: true, ..ui.theme.text }));
    let author = notes.author.clone().map(|author| Line::Words(author, ui.theme.faint));
    Some(Card::new(
        "Comments",
        Command::ToggleWords,
        name.into_iter().chain(author).chain(prose(ui)).collect(),
    ))
}

pub fn task(ui: &Ui) -> Option<Card> {
    let (session, theme, reading) = (ui.session, ui.theme, &ui.session.tab.reading);
    let task = reading.task.as_ref().filter(|_| is_on(session))?;
    let (bold, lesson) = (Style { bold: true, ..theme.text }, session.lesson());
    let name = session.tab.timeline.notes().name.clone().map(|name| Line::Words(name, bold));
    let mut lines: Vec<_> = name.into_iter().chain(prose(ui)).collect();
    let (heading, count) = ("Task".to_string(), lessons::all().len());
    let heading = lesson.map_or(heading, |step| format!("Step {} of {count}", step + 1));
    let task = match task {
        Ok(task) => task,
        Err(fault) => {
            lines.push(Line::Words(sentence(&format!("{fault}")), bold));
            return Some(Card { heading, close: None, lines, least_lines: 0 });
        }
    };
    // A lesson's prose already explains its goal, so only other tasks show the goal as it is written.
    lines.extend(
        lesson.is_none().then(|| Line::Words(format!("Goal: {}", task.in_words()), theme.text)),
    );
    let again = ("Start again", "Put the task's own cells back", Command::RestartTask);
    let hint =
        (!reading.hints.is_empty()).then_some(("Hint", "Show the next hint", Command::ShowHint));
    let onward = match lesson.map(|step| step + 1) {
        Some(next) if next < count => {
            ("Next step", "Go on with the course", Command::OpenLesson(next))
        }
        Some(_) => ("All the steps", "See the whole course", Command::Show(Panel::Learn)),
        None => {
            ("Save answer", "Save it as you drew it, with your name", Command::Show(Panel::Save))
        }
    };
    if session.watches.goal.verdict() == Some(&Verdict::Met) {
        let link =
            ("Copy a link", "Copy a link to it as you drew it, with your name", Command::Share);
        let buttons = [onward].into_iter().chain(lesson.is_none().then_some(link)).collect();
        let praise = "Well done: the goal is met! Next and Start show what it does.";
        // The praise and its buttons go first, where even a small card shows them.
        lines.splice(
            ..0,
            [Line::Words(praise.into(), bold.coloured(theme.accent)), Line::Buttons(buttons)],
        );
    } else {
        lines.push(Line::Buttons(hint.into_iter().chain([again]).collect()));
        if let Some(Verdict::Fails(why)) = session.watches.goal.verdict() {
            let words = match why.split_once(": ") {
                Some((clause, why)) if lesson.is_none() => {
                    format!("Not yet. The goal says “{clause}”, but {why}.")
                }
                split => format!("Not yet: {}.", split.map_or(why.as_str(), |(_, why)| why)),
            };
            lines.push(Line::Words(words, theme.faint));
            let timeline = &session.tab.timeline;
            if timeline.as_drawn().generation > timeline.start().world.generation {
                let words = "You drew after it had run, and the goal now counts from there. Start again puts it back.";
                lines.push(Line::Words(words.into(), theme.text));
            }
        }
        let hints = reading.hints.iter().take(reading.hints_shown);
        lines.extend(
            hints.map(|hint| {
                Line::Words(format!("Hint: {hint}"), theme.text.coloured(theme.accent))
            }),
        );
    }
    Some(Card { heading, close: None, lines, least_lines: 0 })
}

/// The card that offers to search for a parent, when Back has no earlier generation to go to.
pub fn parent_offer(ui: &Ui) -> Option<Card> {
    let words = "A parent is a pattern that turns into this one.";
    let offer = |label, steps| {
        Line::Buttons(vec![(
            label,
            "Search for a pattern that turns into this one",
            Command::Search(Search::Parent(steps)),
        )])
    };
    let lines = vec![
        Line::Words("There is no earlier generation.".into(), ui.theme.text),
        offer("Find a parent", 1),
        offer("Go three steps back", 3),
        Line::Words(words.into(), ui.theme.faint),
    ];
    ui.session.panels.offers_parent.then(|| Card::new("Backwards", Command::Cancel, lines))
}

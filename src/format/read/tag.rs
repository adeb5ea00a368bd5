//! What a line that begins with `#` says. A tag needs no blank after it, and people begin their
//! remarks with any letter, so `#R` is a rule only if what follows is like one.

use super::text::{Line, begins_with_number, is_blank, pair, strip_prefix_ignoring_case};
use crate::base::geom::Cell;
use crate::model::rule::Rule;

pub enum Tag<'a> {
    Name(&'a str),
    Author(&'a str),
    Comment(&'a str),
    /// A comment that may begin with `Name:` or `Author:`.
    Description(&'a str),
    /// Golly's `Pos=x,y Gen=n`.
    Extended(&'a str),
    Generation(&'a str),
    Position(Cell),
    /// A rule's text, with its board if it has one. It may be a rule that we do not run.
    Rule(&'a str),
    /// A `#R` line that has words in place of a rule.
    UnclearRule,
    /// A `#G` or `#P` line that begins with a number, but is not just a generation or a position.
    UnclearNumber,
    Untagged,
}

impl<'a> Tag<'a> {
    pub fn of(line: Line<'a>) -> Self {
        if let Some(fields) = line.text.strip_prefix("#CXRLE") {
            return Tag::Extended(fields);
        }
        if let Some(rest) = strip_prefix_ignoring_case(line.text, "#Rule")
            && let Some(rule) = stated_rule(rest.trim_start_matches(is_separator))
        {
            return Tag::Rule(rule);
        }
        let Some((tag, after)) = line.text.split_at_checked(2) else { return Tag::Untagged };
        let rest = after.trim_matches(is_blank);
        let stands_apart = after.is_empty() || after.starts_with(is_blank) || is_capitalised(after);
        match (tag, pair(rest)) {
            ("#N", _) if stands_apart => Tag::Name(rest),
            ("#O", _) if stands_apart => Tag::Author(rest),
            ("#C" | "#c", _) if stands_apart => Tag::Comment(rest),
            ("#D", _) if stands_apart => Tag::Description(rest),
            ("#P" | "#R", Ok(position)) => Tag::Position(position),
            ("#G", _) if is_number(rest) => Tag::Generation(rest),
            ("#G" | "#P", _) if begins_with_number(rest) => Tag::UnclearNumber,
            ("#R" | "#r", _) if !rest.is_empty() => match stated_rule(rest) {
                Some(rule) => Tag::Rule(rule),
                None if !stands_apart && !begins_with_number(rest) => Tag::Untagged,
                None if rest.contains(is_blank) => Tag::UnclearRule,
                None => Tag::Rule(rest),
            },
            _ => Tag::Untagged,
        }
    }
}

fn is_separator(c: char) -> bool {
    is_blank(c) || c == ':' || c == '='
}

fn is_capitalised(text: &str) -> bool {
    let mut letters = text.chars();
    letters.next().is_some_and(char::is_uppercase) && letters.next().is_some_and(char::is_lowercase)
}

fn is_number(text: &str) -> bool {
    begins_with_number(text) && text.chars().skip(1).all(|c| c.is_ascii_digit() || c == ',')
}

/// All of `text` if that is a rule of ours, or else its first word if that is in a rule's notation.
fn stated_rule(text: &str) -> Option<&str> {
    if text.split(':').next()?.parse::<Rule>().is_ok() {
        return Some(text);
    }
    let word = text.split(is_blank).next()?;
    let counts = word.trim_start_matches(['B', 'b', 'S', 's', 'R', 'W', '/']);
    let is_notation = counts.starts_with(|c: char| c.is_ascii_digit())
        && (word.contains('/') || counts.len() < word.len());
    is_notation.then_some(word)
}

//! From a line as it is stored to its characters as they are seen, left to right.

use std::borrow::Cow;

use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::UnicodeNormalization;

/// Joins accents to their letters, and reverses right-to-left text so that it can be drawn from the left.
pub fn as_seen(line: &str) -> Cow<'_, str> {
    if line.is_ascii() {
        return line.into();
    }
    let composed: String = line.nfc().collect();
    let directions = ParagraphBidiInfo::new(&composed, None);
    if !directions.has_rtl() {
        return composed.into();
    }
    let (levels, runs) = directions.visual_runs(0..composed.len());
    let mut seen = String::new();
    for run in runs {
        if levels[run.start].is_rtl() {
            seen.extend(composed[run].chars().rev().map(mirrored));
        } else {
            seen += &composed[run];
        }
    }
    seen.into()
}

fn mirrored(character: char) -> char {
    let pairs = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>'), ('«', '»')];
    let mut both_ways = pairs.into_iter().flat_map(|(open, close)| [(open, close), (close, open)]);
    both_ways.find(|&(from, _)| from == character).map_or(character, |(_, to)| to)
}

#[test]
fn accents_compose_and_hebrew_runs_from_the_right() {
    assert_eq!(as_seen("E\u{301}lan"), "Élan");
    let seen = as_seen("a \u{5d0}\u{5d1} 12 (\u{5d2}) b");
    assert_eq!(seen, "a (\u{5d2}) 12 \u{5d1}\u{5d0} b");
}

//! Text for people: made safe to show, and numbers as they read and write them.

use super::geom::LIMIT;

/// Whether `c` could act as a command to a terminal, break a line, or change the direction of text.
pub fn steers_terminals(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with each tab made a space, and each character that could steer a terminal replaced by U+FFFD.
pub fn printable(text: &str) -> String {
    text.replace('\t', " ").replace(steers_terminals, "\u{fffd}")
}

/// The start of `text`, printable and short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// `text`, printable and with a capital letter.
pub fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    let capital = characters.next().into_iter().flat_map(char::to_uppercase);
    printable(&capital.chain(characters).collect::<String>())
}

/// Splits at LF, CRLF and CR.
pub fn split_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// 1234567 as `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 cell`, `1,200 cells`.
pub fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// `a block`, `an eater`, `2 loaves`, `2 copies of eater 1`.
pub fn some(number: u64, noun: &str) -> String {
    let takes_an =
        ["a", "e", "i", "o", "R-", "8", "11-", "18-"].iter().any(|start| noun.starts_with(start));
    let (head, rest) = noun.split_at(noun.find(" with ").unwrap_or(noun.len()));
    let plural = match head {
        _ if number == 1 => return format!("{} {noun}", if takes_an { "an" } else { "a" }),
        _ if head.ends_with(|last: char| last.is_ascii_digit()) => format!("copies of {head}"),
        _ if head.ends_with("loaf") => head.replace("loaf", "loaves"),
        _ if head.ends_with(['s', 'S', 'x']) => format!("{head}es"),
        _ if head.ends_with("ry") || head.ends_with("xy") => {
            format!("{}ies", &head[..head.len() - 1])
        }
        _ => format!("{head}s"),
    };
    format!("{} {plural}{rest}", grouped(number))
}

/// `a, b and c`, with `word` before the last.
pub fn in_a_list(mut items: Vec<String>, word: &str) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {word} {last}", items.join(", ")) }
}

/// Three significant figures, for where room is short: `950`, `12.3k`, `4.50M`, `1.2e18`.
pub fn rounded(number: f64) -> String {
    for (unit, suffix) in [(1.0, ""), (1e3, "k"), (1e6, "M"), (1e9, "G"), (1e12, "T")] {
        let value = number / unit;
        if value < 999.5 {
            let whole = suffix.is_empty() || value >= 99.95 || value.fract() == 0.0;
            let decimals = if whole {
                0
            } else if value >= 9.995 {
                1
            } else {
                2
            };
            return format!("{value:.decimals$}{suffix}");
        }
    }
    format!("{number:.1e}")
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadCount {
    #[error("it must be a whole number, such as 500, 1_000, 1e6 or 2^40")]
    NotWhole,
    #[error("it is past the limit of 2^62")]
    PastLimit,
}

/// Reads a whole number up to 2^62, written as `1000`, `1_000`, `1,000`, `1e6`, `2.5e6` or `2^40`.
/// The result is exact, because no float is involved.
pub fn count(text: &str) -> Result<u64, BadCount> {
    // Too many digits saturate, and are then refused as too large.
    let whole =
        |digits: &str| match digits.bytes().all(|c| c.is_ascii_digit()) && !digits.is_empty() {
            true => Ok(digits.parse().unwrap_or(u128::MAX)),
            false => Err(BadCount::NotWhole),
        };
    let power = |base: u128, exponent: u128| base.saturating_pow(exponent.min(200) as u32);
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    let text = text.replace(|c| c == '_' || (c == ',' && is_grouped), "");
    let value = if let Some((base, exponent)) = text.split_once('^') {
        power(whole(base)?, whole(exponent)?)
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let decimals = decimals.trim_end_matches('0');
        let exponent =
            whole(exponent)?.checked_sub(decimals.len() as u128).ok_or(BadCount::NotWhole)?;
        whole(&format!("{units}{decimals}"))?.saturating_mul(power(10, exponent))
    } else {
        whole(&text)?
    };
    value.try_into().ok().filter(|&value| value <= LIMIT).ok_or(BadCount::PastLimit)
}

/// The known name that is most like `word`, if it is close enough for `word` to be a typing mistake.
pub fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |name: &str| {
        strsim::normalized_damerau_levenshtein(&word.to_lowercase(), &name.to_lowercase())
    };
    let scored = known.map(|name| (likeness(name), name)).filter(|&(likeness, _)| likeness > 0.5);
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

/// The ending that suggests `like` in a message about a mistyped name. It is empty if there is no
/// suggestion.
pub fn did_you_mean(like: Option<&str>) -> String {
    like.map(|like| format!("; did you mean '{like}'?")).unwrap_or_default()
}

/// Only the letters and digits, in lower case: names match however they are spaced or hyphenated.
pub fn folded(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_replaced() {
        assert_eq!(printable("a\u{1b}[2J\u{9b}\u{202e}\té"), "a\u{fffd}[2J\u{fffd}\u{fffd} é");
    }

    #[test]
    fn numbers_read_well() {
        assert_eq!([0u32, 999, 1000, 1_234_567].map(grouped), ["0", "999", "1,000", "1,234,567"]);
        let numbers = [950.0, 999.7, 12_345.0, 2e6, 1.23e18];
        assert_eq!(numbers.map(rounded), ["950", "1.00k", "12.3k", "2M", "1.2e18"]);
    }
}

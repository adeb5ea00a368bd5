//! LifeViewer's scripts, which stand between `[[` and `]]` in a pattern's comments.

/// The words of the scripts. A quoted text is one word, with its quotes.
pub fn commands(comments: &[String]) -> impl Iterator<Item = &str> {
    let mut is_inside = false;
    comments.iter().flat_map(|line| words(line)).filter(move |&word| {
        let was_inside = is_inside;
        is_inside = word == "[[" || (is_inside && word != "]]");
        was_inside && is_inside
    })
}

fn words(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        line = line.trim_start();
        let quoted = line.strip_prefix('"').and_then(|rest| rest.find('"')).map(|end| end + 2);
        let word;
        (word, line) =
            line.split_at(quoted.or(line.find(char::is_whitespace)).unwrap_or(line.len()));
        (!word.is_empty()).then_some(word)
    })
}

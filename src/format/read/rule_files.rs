//! Finding the rule that a pattern names, when that is a rule file.

use std::sync::Arc;

use super::error::{Cause, NoRule};
use crate::base::text::{printable, split_lines};
use crate::model::rule::{RULE_FILE_SIGNATURE, Rule, WIREWORLD_FILE};

const MAX_RULE_FILE_BYTES: u64 = 64 << 20;

pub fn check_rule_file_size(bytes: u64) -> Result<(), Cause> {
    if bytes > MAX_RULE_FILE_BYTES { Err(Cause::RuleFileTooLarge) } else { Ok(()) }
}

/// Turns a rule's text into a rule, and looks for its file if need be.
pub type RuleFinder = Arc<dyn Fn(&str) -> Result<Rule, NoRule> + Send + Sync>;

/// The text of a file that may hold a rule, or its colours.
#[derive(Clone)]
pub struct RuleText {
    /// The file's own name, with `.rule`, `.table` or `.tree`.
    pub name: String,
    /// What to call it in a message.
    pub file: String,
    pub text: String,
}

impl RuleText {
    /// Forums post a rule after the pattern that needs it. Returns the pattern's part of `text`.
    pub fn split_off(text: &str) -> Result<(&str, Option<RuleText>), Cause> {
        let (above, rule) = text.split_at(text.find(RULE_FILE_SIGNATURE).unwrap_or(text.len()));
        match rule.split_whitespace().nth(1) {
            Some(name) if above.ends_with(['\n', '\r']) && above.contains(name) => {
                check_rule_file_size(rule.len() as u64)?;
                // Empty lines take the place of the pattern, so that an error in the rule has its
                // line number in the whole file.
                let text = "\n".repeat(above.matches('\n').count()) + rule;
                let file = format!("its {RULE_FILE_SIGNATURE}");
                Ok((above, Some(RuleText { name: format!("{name}.rule"), file, text })))
            }
            _ => Ok((text, None)),
        }
    }
}

/// Life, LifeHistory and LifeSuper are always the built-in rules, even if a rule file has their
/// name, because those are far faster.
pub fn is_always_built_in(rule: &Rule) -> bool {
    rule.without_marks() == Rule::LIFE
}

/// The endings of the files that may hold a rule, the best first.
pub const RULE_EXTENSIONS: [&str; 3] = [".rule", ".table", ".tree"];

/// Finds the rule called `name` in rule files, or else asks `fallback`. `files_named` lists the
/// files that have a given file name, with the preferred one first.
///
/// As in Golly, a file with only colours lends them to the next rule of its name, which may be the
/// `fallback`. A rule with no colours takes those of `PREFIX-shared.rule`.
pub fn rule_in_files(
    name: &str,
    files_named: impl Fn(&str) -> Result<Vec<RuleText>, NoRule>,
    fallback: impl FnOnce() -> Result<Rule, NoRule>,
) -> Result<Rule, NoRule> {
    let (mut colours, mut rule) = (None, None);
    'search: for extension in RULE_EXTENSIONS {
        for file in files_named(&format!("{name}{extension}"))? {
            if file.has_only_colours() {
                colours = colours.or(Some(file));
            } else {
                rule = Some(file.rule()?);
                break 'search;
            }
        }
    }
    let rule = rule.map_or_else(fallback, Ok)?;
    let Some(text) = rule.file_text().or((rule == Rule::wireworld()).then_some(WIREWORLD_FILE))
    else {
        return Ok(rule);
    };
    if let (None, Some((prefix, _))) =
        (&colours, name.rsplit_once('-').filter(|_| !text.contains(COLOURS)))
    {
        colours = files_named(&format!("{prefix}-shared.rule"))?.into_iter().next();
    }
    let Some(lender) = colours else { return Ok(rule) };
    // If two sections have the same heading, the first one counts. So the borrowed sections go just
    // under the `@RULE` line.
    let (heading, rest) = text.split_once('\n').unwrap_or((text, ""));
    let lent = [COLOURS, "@NAMES"].map(|heading| lender.section(heading)).concat();
    Rule::of_file(&format!("{heading}\n{lent}{rest}"))
        .map_err(|cause| NoRule::Faulty { file: lender.file, cause })
}

const COLOURS: &str = "@COLORS";

impl RuleText {
    /// The text of a section with its heading, or an empty string if there is no such section.
    fn section(&self, heading: &str) -> String {
        let mut lines =
            split_lines(&self.text).skip_while(|line| !line.trim_start().starts_with(heading));
        let first = lines.next();
        let body = lines.take_while(|line| !line.trim_start().starts_with('@'));
        first.into_iter().chain(body).map(|line| format!("{line}\n")).collect()
    }

    fn has_only_colours(&self) -> bool {
        let has = |heading| self.text.contains(heading);
        self.name.ends_with(".rule")
            && (has(COLOURS) || has("@ICONS"))
            && !has("@TABLE")
            && !has("@TREE")
    }

    /// The rule takes the file's name, whatever its `@RULE` line says.
    fn rule(&self) -> Result<Rule, NoRule> {
        let (name, extension) = self.name.rsplit_once('.').unwrap_or_default();
        let stated = self
            .text
            .split_once(RULE_FILE_SIGNATURE)
            .map(|(above, rest)| (above, rest.trim_start_matches([' ', '\t'])));
        let outcome = match (extension.to_ascii_uppercase().as_str(), stated) {
            ("RULE", Some((above, rest)))
                if !rest.get(..name.len()).is_some_and(|it| {
                    it.eq_ignore_ascii_case(name)
                        && rest[name.len()..].starts_with(char::is_whitespace)
                }) =>
            {
                let rest = rest.trim_start_matches(|c: char| !c.is_whitespace());
                Rule::of_file(&format!("{above}{RULE_FILE_SIGNATURE} {name}{rest}"))
            }
            ("RULE", _) => Rule::of_file(&self.text),
            (section, _) => {
                Rule::of_file(&format!("{RULE_FILE_SIGNATURE} {name}\n@{section}\n{}", self.text))
                    .map_err(|cause| cause.without_first_lines(2))
            }
        };
        outcome.map_err(|cause| NoRule::Faulty { file: printable(&self.file), cause })
    }
}

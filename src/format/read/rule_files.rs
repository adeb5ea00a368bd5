//! Finding the rule that a pattern names, when that is a rule file.

use std::sync::Arc;

use super::error::{Cause, NoRule};
use crate::base::text::{excerpt, printable};
use crate::model::rule::{RULE_FILE_SIGNATURE, Rule};

const MAX_RULE_FILE_BYTES: u64 = 64 << 20;

pub fn check_rule_file_size(bytes: u64) -> Result<(), Cause> {
    if bytes > MAX_RULE_FILE_BYTES { Err(Cause::RuleFileTooLarge) } else { Ok(()) }
}

/// Turns a rule's text into a rule, and looks for its file if need be.
pub type RuleFinder = Arc<dyn Fn(&str) -> Result<Rule, NoRule> + Send + Sync>;

/// A rule file that came with a pattern.
pub struct Enclosed {
    pub name: String,
    /// What to call it in a message.
    pub file: String,
    pub text: String,
}

impl Enclosed {
    /// Forums post a rule after the pattern that needs it. Returns the pattern's part of `text`.
    pub fn split_off(text: &str) -> Result<(&str, Option<Enclosed>), Cause> {
        let (above, rule) = text.split_at(text.find(RULE_FILE_SIGNATURE).unwrap_or(text.len()));
        match rule.split_whitespace().nth(1) {
            Some(name) if above.ends_with(['\n', '\r']) && above.contains(name) => {
                check_rule_file_size(rule.len() as u64)?;
                // Empty lines stand for the pattern's, so that a message counts lines as the file does.
                let text = "\n".repeat(above.matches('\n').count()) + rule;
                let file = format!("its {RULE_FILE_SIGNATURE}");
                Ok((above, Some(Enclosed { name: name.into(), file, text })))
            }
            _ => Ok((text, None)),
        }
    }
}

/// Life and its marked forms are the same whatever file may bear their names, and far faster.
pub fn is_always_built_in(rule: &Rule) -> bool {
    rule.without_marks() == Rule::LIFE
}

/// The rule in `text`, which is from `file` and should be called `name`.
pub fn rule_in_file(name: &str, file: &str, text: &str) -> Result<Rule, NoRule> {
    let file = printable(file);
    match Rule::of_file(text) {
        Ok(rule) if rule.to_string().eq_ignore_ascii_case(name) => Ok(rule),
        Ok(rule) => Err(NoRule::Misnamed { file, name: excerpt(&rule.to_string()) }),
        Err(cause) => Err(NoRule::Faulty { file, cause }),
    }
}

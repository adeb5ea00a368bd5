//! The system clipboard: RLE goes out, and any format comes in.

use anyhow::{Context, Result};

use super::system_clipboard::SystemClipboard;
use crate::format::{self, Document, Format, Kind, ReadOptions, RuleFinder};
use crate::model::rule::{RULE_FILE_SIGNATURE, Rule};
use crate::session::task::Reply;
use crate::settings::Settings;

/// X11 loses larger texts without a word.
const MOST_BYTES: u64 = 10_000_000;

#[derive(Default)]
pub struct Clipboard(SystemClipboard);

impl Clipboard {
    pub fn copy(&mut self, document: &Document) -> Result<()> {
        let text =
            format::bytes_within(MOST_BYTES, |out| Format::from(Kind::Rle).write(document, out));
        let text = text.context(
            "the pattern is too large for the clipboard, whose limit is 10 MB: save it as a file",
        )?;
        self.copy_text(&String::from_utf8_lossy(&text))
    }

    pub fn copy_text(&mut self, text: &str) -> Result<()> {
        self.0.set(text)
    }

    fn text(&mut self) -> Result<String> {
        let text = Some(self.0.get()?).filter(|text| !text.trim().is_empty());
        text.context("the clipboard holds no text: copy some first")
    }

    /// Printable, and short enough for a text field.
    pub fn first_line(&mut self) -> Result<String> {
        let line: String =
            self.text()?.trim().chars().take_while(|c| !"\r\n".contains(*c)).take(1000).collect();
        Ok(crate::base::text::printable(&line))
    }

    pub fn paste(&mut self, settings: &Settings, finder: RuleFinder) -> Result<Reply> {
        let text = self.text()?;
        if text.trim_start().starts_with(RULE_FILE_SIGNATURE) {
            return Rule::of_file(text.trim_start())
                .map(Reply::PastedRule)
                .context("cannot paste the rule");
        }
        format::read(
            text.as_bytes(),
            ReadOptions {
                seed: settings.seed,
                memory: Some(settings.resources.memory),
                finder: Some(finder),
                any_board: true,
                ..ReadOptions::default()
            },
        )
        .map(|document| Reply::Pasted(document.into()))
        .context("cannot paste")
    }
}

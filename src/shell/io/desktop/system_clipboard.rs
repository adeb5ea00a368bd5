//! Text on the system's clipboard.

use anyhow::{Context, Result};

/// It must stay alive: on X11, what was copied lasts only as long as its owner.
#[derive(Default)]
pub struct SystemClipboard(Option<arboard::Clipboard>);

impl SystemClipboard {
    fn reach(&mut self) -> Result<&mut arboard::Clipboard> {
        Ok(match &mut self.0 {
            Some(clipboard) => clipboard,
            none => none.insert(arboard::Clipboard::new().context("cannot reach the clipboard")?),
        })
    }

    pub fn set(&mut self, text: &str) -> Result<()> {
        self.reach()?.set_text(text).context("cannot copy")
    }

    pub fn get(&mut self) -> Result<String> {
        Ok(self.reach()?.get_text().unwrap_or_default())
    }
}

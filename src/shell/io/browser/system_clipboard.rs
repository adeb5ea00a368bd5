//! Text on the browser's clipboard.

use std::time::Duration;

use anyhow::Result;

use super::host;
use crate::base::threads::sleep;

#[derive(Default)]
pub struct SystemClipboard;

impl SystemClipboard {
    pub fn set(&mut self, text: &str) -> Result<()> {
        host::ask("copy", "", text.as_bytes()).map(drop)
    }

    /// The browser may ask the user first, so the answer can take a while.
    pub fn get(&mut self) -> Result<String> {
        loop {
            if let Some(text) = host::ask("paste", "", &[])? {
                return Ok(String::from_utf8(text)?);
            }
            sleep(Duration::from_millis(10));
        }
    }
}

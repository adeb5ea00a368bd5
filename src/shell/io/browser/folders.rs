//! The only folder that a page can reach is the browser's own for downloads, and it cannot look in.

use std::path::Path;

use anyhow::Result;

use crate::session::task::Listing;

pub fn list(_: &Path) -> Result<Listing> {
    Ok(Listing { folder: "Downloads".into(), items: Vec::new() })
}

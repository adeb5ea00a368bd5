//! Links to the web page. After the `#` come the window's flags, as `name=value` joined by `&`.
//!
//! The field `pattern` holds a whole pattern, as a version, a dot and the data. In version 1 the
//! data is a gzipped pattern file, in base64 for URLs. Its checksum finds a link that was cut short.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use percent_encoding::percent_decode_str;

use super::read::error::Cause;
use super::read::gzip;
use super::write::bytes_within;
use crate::base::text::excerpt;

const VERSION: &str = "1";
/// Browsers take addresses of up to a million characters, and base64 makes three bytes four.
const MOST_BYTES: u64 = 740_000;

/// The fields of `text`, if it is a link. Mail may have wrapped it, or put it in angle brackets.
pub fn fields(text: &str) -> Option<Vec<(String, Option<String>)>> {
    let text = text.trim().trim_start_matches('<').trim_end_matches(['>', '.']);
    let (address, fields) = text.split_once('#')?;
    let is_address = address.contains("://") && !address.contains(char::is_whitespace);
    if !is_address && !text.starts_with("#pattern=") {
        return None;
    }
    Some(fields_after_hash(&fields.replace(char::is_whitespace, "")))
        .filter(|fields| fields.iter().any(|(name, _)| name == "pattern" || name == "source"))
}

pub fn fields_after_hash(text: &str) -> Vec<(String, Option<String>)> {
    let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let field = |text| match str::split_once(text, '=') {
        Some((name, value)) => (decoded(name), Some(decoded(value))),
        None => (decoded(text), None),
    };
    text.split('&').filter(|field| !field.is_empty()).map(field).collect()
}

/// What a link opens.
pub enum Target {
    File(Vec<u8>),
    /// A name from the library, or an apgcode.
    Named(String),
}

/// What the link in `text` opens, or `None` if it is no link. Flags that only affect the look are
/// ignored. One that would change the cells is an error, as it cannot be honoured here.
pub fn target(text: &str) -> Result<Option<Target>, Cause> {
    const BOARD_FLAGS: [&str; 7] = ["rule", "size", "topology", "seed", "generations", "n", "soup"];
    let mut target = None;
    for (name, value) in fields(text).unwrap_or_default() {
        match (name.as_str(), value.unwrap_or_default()) {
            ("pattern", value) => target = Some(Target::File(unpack(&value)?)),
            ("source", value) => target = target.or(Some(Target::Named(value))),
            (flag, _) if BOARD_FLAGS.contains(&flag) => return Err(Cause::LinkSetsBoard(name)),
            _ => {}
        }
    }
    Ok(target)
}

fn unpack(value: &str) -> Result<Vec<u8>, Cause> {
    match value.split_once('.').ok_or(Cause::DamagedLink)? {
        (VERSION, data) => (URL_SAFE_NO_PAD.decode(data).ok())
            .filter(|bytes| bytes.starts_with(&gzip::SIGNATURE))
            .ok_or(Cause::DamagedLink),
        (later, _) => Err(Cause::LaterLink(excerpt(later))),
    }
}

/// A link to `page` for the gzipped file that `write` writes, if that is small enough.
pub fn to_file(page: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Option<String> {
    let data = URL_SAFE_NO_PAD.encode(bytes_within(MOST_BYTES, write)?);
    Some(format!("{page}#pattern={VERSION}.{data}"))
}

//! What all the readers share: unpacking, decoding, telling the kinds apart, and gathering the result.

pub mod archive;
pub mod body;
pub mod detect;
pub mod draft;
pub mod error;
pub mod gzip;
pub mod memory;
pub mod rule_files;
pub mod tag;
pub mod text;
pub mod warning;

//! Zip archives that hold a pattern, and perhaps its rule files. All of it stays in memory.

use std::io::Read;
use std::path::Path;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

use super::draft::Draft;
use super::error::Cause;
use super::rule_files::{RULE_EXTENSIONS, RuleText, check_rule_file_size};
use super::text;
use super::warning::Doubt;
use crate::base::text::excerpt;
use crate::format::{MAX_FILE_BYTES, is_named_as_pattern, is_named_as_script};

pub const SIGNATURE: &[u8] = b"PK\x03\x04";

/// Spreadsheets such as .xlsx and .ods are zip archives too. Files with these names give them away.
const WORKBOOK_PARTS: [&str; 2] = ["[Content_Types].xml", "mimetype"];

fn damaged(cause: impl ToString) -> Cause {
    Cause::DamagedZip(excerpt(&cause.to_string()))
}

/// The bytes of the archive's pattern. Its rule files go to `draft`.
pub fn unpack(packed: &[u8], draft: &mut Draft) -> Result<Vec<u8>, Cause> {
    let archive = ZipArchive::from_slice(packed).map_err(damaged)?;
    let records = archive.entries().collect::<Result<Vec<_>, _>>().map_err(damaged)?;
    let names = records.iter().map(|it| String::from_utf8_lossy(it.file_path().as_bytes()).into());
    let mut files: Vec<(usize, String)> = names.enumerate().collect();
    if files.iter().any(|(_, name)| WORKBOOK_PARTS.contains(&name.as_str())) {
        return Err(Cause::Workbook);
    }

    files.retain(|(_, name)| is_real_file(name));

    let mut room = MAX_FILE_BYTES;
    let mut contents = |index: usize, draft: &mut Draft| {
        let record = &records[index];
        let size = record.uncompressed_size_hint();
        room = room.checked_sub(size).ok_or(Cause::UnpacksTooLarge)?;
        draft.budget.spend(size as usize)?;
        contents_of(&archive, record)
    };
    let (index, _) = choose_pattern(&files, draft)?;
    let pattern = contents(*index, draft)?;
    for (index, file) in &files {
        let name = file.rsplit('/').next().unwrap_or(file);
        if RULE_EXTENSIONS.iter().any(|extension| name.ends_with(extension)) {
            let bytes = contents(*index, draft)?;
            check_rule_file_size(bytes.len() as u64)?;
            let text = text::decode(&bytes)?.into();
            draft.enclosed.push(RuleText { name: name.into(), file: excerpt(file), text });
        }
    }
    Ok(pattern)
}

/// Leaves out folders, and the hidden files that macOS adds to an archive.
fn is_real_file(name: &str) -> bool {
    !name.ends_with('/')
        && !name.split('/').any(|part| part.starts_with("._") || part == ".DS_Store")
}

/// Unpacks one file. It stops just past the size that the archive states, so a false size cannot
/// get round the limits on memory.
fn contents_of(
    archive: &ZipSliceArchive<&[u8]>,
    record: &ZipFileHeaderRecord,
) -> Result<Vec<u8>, Cause> {
    let entry = archive.get_entry(record.wayfinder()).map_err(damaged)?;
    let file = entry.verifying_reader(match record.compression_method() {
        _ if record.flags().is_encrypted() => return Err(damaged("it needs a password")),
        CompressionMethod::STORE => Box::new(entry.data()) as Box<dyn Read>,
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
        _ => return Err(damaged("it is not packed with Deflate")),
    });
    let (size, mut bytes) = (record.uncompressed_size_hint(), Vec::new());
    file.take(size + 1).read_to_end(&mut bytes).map_err(damaged)?;
    if bytes.len() as u64 == size {
        Ok(bytes)
    } else {
        Err(damaged("a file is not of its stated size"))
    }
}

/// For an archive of many patterns: gives `visit` each one's name, its size, and a way to unpack it.
pub fn visit_archive(
    packed: &[u8],
    mut visit: impl FnMut(&str, u64, &dyn Fn() -> Result<Vec<u8>, Cause>),
) -> Result<(), Cause> {
    let archive = ZipArchive::from_slice(packed).map_err(damaged)?;
    for record in archive.entries().collect::<Result<Vec<_>, _>>().map_err(damaged)? {
        let (name, size) = (
            String::from_utf8_lossy(record.file_path().as_bytes()).into_owned(),
            record.uncompressed_size_hint(),
        );
        if is_real_file(&name) && is_named_as_pattern(name.as_ref()) && size <= MAX_FILE_BYTES {
            visit(&name, size, &|| contents_of(&archive, &record));
        }
    }
    Ok(())
}

/// Chooses the file whose name is most surely a pattern's. If several are equally likely, it takes
/// the first and warns.
fn choose_pattern<'a>(
    files: &'a [(usize, String)],
    draft: &mut Draft,
) -> Result<&'a (usize, String), Cause> {
    let doubt_of = |name: &str| match Path::new(name).extension() {
        _ if name.to_lowercase().contains("readme") && !name.ends_with(".rle") => None,
        Some(extension) if extension.eq_ignore_ascii_case("txt") => Some(2),
        Some(extension) if extension.eq_ignore_ascii_case("zip") => None,
        Some(_) => is_named_as_pattern(name.as_ref()).then_some(0),
        None => Some(1),
    };
    let Some(least) = files.iter().filter_map(|(_, name)| doubt_of(name)).min() else {
        let has_script = files.iter().any(|(_, name)| is_named_as_script(name.as_ref()));
        return Err(if has_script { Cause::Script } else { Cause::NoPatternInZip });
    };
    let patterns: Vec<_> = files.iter().filter(|(_, name)| doubt_of(name) == Some(least)).collect();
    if patterns.len() > 1 {
        draft.warn_of_file(Doubt::SeveralPatterns(patterns.len(), excerpt(&patterns[0].1)));
    }
    Ok(patterns[0])
}

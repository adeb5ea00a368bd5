//! Unpacking, within limits.

use std::io::Read;

use flate2::bufread::GzDecoder;

use super::error::Cause;
use super::memory::MemoryBudget;
use crate::format::MAX_FILE_BYTES;

pub const SIGNATURE: [u8; 2] = [0x1f, 0x8b];

pub fn unpack(packed: &[u8], budget: &mut MemoryBudget) -> Result<Vec<u8>, Cause> {
    // Measuring first costs a second pass, but a file past a limit then takes no memory at all.
    let mut length = 0;
    visit_pieces(packed, |piece| {
        length += piece.len();
        if length as u64 > MAX_FILE_BYTES {
            return Err(Cause::UnpacksTooLarge);
        }
        budget.spend(piece.len())
    })?;
    let mut bytes = Vec::with_capacity(length);
    visit_pieces(packed, |piece| {
        bytes.extend_from_slice(piece);
        budget.check(0)
    })?;
    Ok(bytes)
}

fn visit_pieces(
    mut packed: &[u8],
    mut visit: impl FnMut(&[u8]) -> Result<(), Cause>,
) -> Result<(), Cause> {
    let mut piece = vec![0; 1 << 16];
    // A gzip file may hold several members, one after another. Archives and transfers may add zeros
    // or blanks after the last.
    while !packed.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace()) {
        let mut member = GzDecoder::new(packed);
        loop {
            match member.read(&mut piece) {
                Ok(0) => break,
                Ok(length) => visit(&piece[..length])?,
                Err(cause) => return Err(Cause::DamagedGzip(cause.to_string())),
            }
        }
        packed = member.into_inner();
    }
    Ok(())
}

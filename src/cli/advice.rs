//! What to do about an error, at the command line. The lower layers give only its cause.

use crate::analysis::NoAnswer;
use crate::analysis::search::collide::CannotCollide;
use crate::analysis::search::soups::CannotSearch;
use crate::engine::Halt;
use crate::format::{Cause, ReadError};
use crate::view::picture::PictureTooLarge;

/// The halt behind an error, whichever question it ended.
pub fn halt_in(error: &anyhow::Error) -> Option<&Halt> {
    match (error.downcast_ref(), error.downcast_ref(), error.downcast_ref()) {
        (Some(NoAnswer::Halt(halt)), ..)
        | (_, Some(CannotSearch::Halt(halt)), _)
        | (.., Some(CannotCollide::Halt(halt))) => Some(halt),
        _ => error.downcast_ref(),
    }
}

pub fn for_error(error: &anyhow::Error) -> Option<&'static str> {
    match (halt_in(error), error.downcast_ref()) {
        (Some(Halt::OutOfMemory { .. }), _)
        | (_, Some(ReadError { cause: Cause::OutOfMemory { .. }, .. })) => {
            Some("allow more with --memory")
        }
        _ if error.is::<PictureTooLarge>() => Some("lower --grain, or give --window"),
        _ => None,
    }
}

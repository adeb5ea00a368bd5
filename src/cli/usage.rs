//! The error that gives exit status 2.

/// A command line that makes no sense, whatever the files hold.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

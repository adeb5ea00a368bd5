//! What becomes of a whole world: it repeats, falls into ash, or grows for ever.

pub mod ash;
pub mod growth;
pub mod prove;
pub mod puffers;
pub mod settling;

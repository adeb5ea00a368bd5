//! One file for each kind of pattern file, with its reader and, if it has one, its writer.

pub mod apgcode;
pub mod coordinates;
pub mod digits;
pub mod drawing;
pub mod macrocell;
pub mod macrocell_size;
pub mod mcell;
mod mcell_rules;
pub mod rle;
pub mod rows;

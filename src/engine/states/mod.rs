//! Runs the rules that have more states or a longer range, block by block.

mod bits;
mod blocks;
mod bytes;
mod sheet;
#[cfg(test)]
mod tests;

pub use blocks::Blocks;

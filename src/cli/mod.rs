//! The command line, or a web page's link: from flags to settings.

#[cfg(not(target_family = "wasm"))]
mod advice;
#[cfg(feature = "bench")]
pub mod bench;
#[cfg(not(target_family = "wasm"))]
mod dispatch;
mod flags;
mod lifecv;
#[cfg(not(target_family = "wasm"))]
mod manual;
#[cfg(target_family = "wasm")]
mod page;
mod resolve;
mod usage;
mod values;

#[cfg(not(target_family = "wasm"))]
pub use dispatch::main;
#[cfg(any(test, feature = "bench"))]
pub use dispatch::settings_for;

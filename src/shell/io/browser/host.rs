//! The one way to call the page's JavaScript. `web/services.js` has the services.
//!
//! Why the `unsafe` is sound: the page only reads the slices that it is given, and writes just as
//! many bytes as it said that its answer has.
#![allow(unsafe_code)]

use anyhow::{Result, anyhow};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Returns the length of the answer, which `collect` then fetches, or -1 if there is none. For an error,
    /// the answer is its text, and the result is `-2 - length`.
    fn call(request: *const u8, request_length: usize, data: *const u8, length: usize) -> i32;
    fn collect(answer: *mut u8);
}

/// Asks a `service` about something called `name`, and gives it `data`.
pub fn ask(service: &str, name: &str, data: &[u8]) -> Result<Option<Vec<u8>>> {
    let request = format!("{service} {name}");
    // SAFETY: see the top of the file.
    let outcome = unsafe { call(request.as_ptr(), request.len(), data.as_ptr(), data.len()) };
    if outcome == -1 {
        return Ok(None);
    }
    let mut answer = vec![0; outcome.max(-2 - outcome) as usize];
    // SAFETY: see the top of the file.
    unsafe { collect(answer.as_mut_ptr()) };
    if outcome >= 0 {
        Ok(Some(answer))
    } else {
        Err(anyhow!(String::from_utf8_lossy(&answer).into_owned()))
    }
}

/// For a service that cannot fail, and gives no answer.
pub fn tell(service: &str, name: &str) {
    ask(service, name, &[]).ok();
}

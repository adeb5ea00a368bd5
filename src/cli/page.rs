//! Where the web page's script comes in. The part of its address after `#` is its command line.
#![allow(unsafe_code, reason = "an exported name must be unique, and these are")]

use std::cell::RefCell;

use anyhow::{Context, Result, anyhow};
use clap::Parser;

use super::flags::Cli;
use super::resolve;
use crate::base::text::printable;
use crate::format::link;
use crate::settings::Settings;
use crate::shell::io::host;
use crate::shell::page::canvas::{Page, Place};

thread_local!(static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) });

#[unsafe(no_mangle)]
extern "C" fn frame(width: u32, height: u32) {
    let outcome = PAGE.with_borrow_mut(|page| match page {
        Some(page) => page.frame(width, height),
        None => page.insert(open()?).frame(width, height),
    });
    // The script starts the page again after a panic.
    outcome.expect("the script and the program understand each other");
}

/// A link that will not open leaves an empty board, and says why.
fn open() -> Result<Page> {
    std::panic::set_hook(Box::new(|panic| host::tell("log", &panic.to_string())));
    let place: Place = serde_json::from_slice(&host::ask("place", "", &[])?.unwrap_or_default())?;
    let page_for = |link| Page::open(settings_for(link)?, &place);
    page_for(&place.after_hash).context("cannot open the link").or_else(|error| {
        let mut page = page_for("")?;
        page.complain(anyhow!(printable(&format!("{error:#}"))));
        Ok(page)
    })
}

fn settings_for(after_hash: &str) -> Result<Settings> {
    let (mut flags, mut sources) = (vec!["life".to_string()], vec!["--".to_string()]);
    for (name, value) in link::fields_after_hash(after_hash) {
        let dashes = if name.len() == 1 { "-" } else { "--" };
        match (name.as_str(), value) {
            ("pattern", Some(value)) => sources.push(format!("#pattern={value}")),
            ("source", Some(value)) => sources.push(value),
            (_, Some(value)) => flags.push(format!("{dashes}{name}={value}")),
            (_, None) => flags.push(format!("{dashes}{name}")),
        }
    }
    let cli = Cli::try_parse_from(flags.into_iter().chain(sources)).map_err(|error| {
        let message = error.to_string();
        anyhow!(
            message.lines().next().unwrap_or_default().trim_start_matches("error: ").to_string()
        )
    })?;
    Ok(resolve::interactive(&cli.interactive)?)
}

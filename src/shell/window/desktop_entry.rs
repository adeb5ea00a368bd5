//! Puts the program in the user's applications menu, which `cargo install` does not do.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::icon;
use crate::shell::io::{disk, terminal};

const ENTRY: &str = include_str!("life.desktop");
const ICON_SIDE: u32 = 256;

pub fn install() -> Result<()> {
    ensure!(cfg!(all(unix, not(target_os = "macos"))), "desktop entries are for Linux desktops");
    let data = dirs::data_dir().context("there is no home folder")?;
    // A desktop's PATH seldom has Cargo's folder on it.
    let program = std::env::current_exe().context("cannot tell where this program is")?;
    let program = program.to_str().context("this program's path is not UTF-8")?;
    let entry = ENTRY.replace("Exec=life", &format!("Exec={}", quoted(program)));
    write(&data.join(format!("icons/hicolor/{ICON_SIDE}x{ICON_SIDE}/apps")), "life.png", &png()?)?;
    write(&data.join("applications"), "life.desktop", entry.as_bytes())
}

fn write(folder: &Path, name: &str, contents: &[u8]) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let path = folder.join(name);
    disk::replace(&path, |out| Ok(out.write_all(contents)?))?;
    terminal::print(&format!("wrote {}", path.display()))
}

/// An argument is escaped once as an argument, and again as a value in the file.
fn quoted(argument: &str) -> String {
    let escape = |text: String, special| text.replace(special, &format!("\\{special}"));
    let argument = ['\\', '"', '`', '$'].into_iter().fold(argument.to_owned(), escape);
    format!("\"{}\"", argument.replace('\\', "\\\\").replace('\n', "\\n").replace('%', "%%"))
}

fn png() -> Result<Vec<u8>> {
    let rgba =
        icon::pixels(ICON_SIDE).into_iter().flat_map(|argb| argb.rotate_left(8).to_be_bytes());
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, ICON_SIDE, ICON_SIDE);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&rgba.collect::<Vec<_>>())?;
    Ok(file)
}

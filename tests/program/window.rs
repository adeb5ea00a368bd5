//! The real window, under Xvfb, with real clicks and keys.

mod desktop;
mod wine;

use std::collections::BTreeSet;
use std::io::Read;
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

use super::screen::{Running, Screen};
use super::*;

const LIVE: u32 = 0xff00ff;
const DEAD: u32 = 0x000040;
const GRAIN: usize = 5;
const SCREEN: (usize, usize) = (1920, 1080);

/// Waits for something that another process is working on.
fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    for _ in 0..1200 {
        if let Some(found) = look() {
            return found;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    panic!("never saw {what}");
}

struct Shown<'a> {
    screen: &'a Screen,
    program: Running,
    connection: RustConnection,
    /// Where the board's top left pixel is on the screen.
    corner: (usize, usize),
}

impl<'a> Shown<'a> {
    fn open(screen: &'a Screen, line: &str) -> Self {
        Self::launch(screen, screen.command(LIFE), line)
    }

    fn launch(screen: &'a Screen, mut command: Command, line: &str) -> Self {
        let looks = format!(
            "--live-color #{LIVE:06x} --dead-color #{DEAD:06x} --grain {GRAIN} --no-grid-lines {line}"
        );
        // With this input method named and not running, minifb alone would crash.
        command.env("XMODIFIERS", "@im=ibus").args(looks.split_whitespace()).stdout(Stdio::piped());

        let program = Running(command.spawn().unwrap());
        let connection = RustConnection::connect(Some(&screen.display)).unwrap().0;
        let mut shown = Self { screen, program, connection, corner: (0, 0) };
        shown.find_board();
        shown.xdotool(&format!("mousemove {} {}", shown.corner.0, shown.corner.1));
        shown
    }

    fn find_board(&mut self) {
        let first =
            eventually("the board", || self.pixels().iter().position(|&pixel| pixel == DEAD));
        self.corner = (first % SCREEN.0, first / SCREEN.0);
    }

    fn pixels(&self) -> Vec<u32> {
        let root = self.connection.setup().roots[0].root;
        let image = self.connection.get_image(
            ImageFormat::Z_PIXMAP,
            root,
            0,
            0,
            SCREEN.0 as u16,
            SCREEN.1 as u16,
            !0,
        );
        image
            .unwrap()
            .reply()
            .unwrap()
            .data
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| u32::from_le_bytes(bytes) & 0xffffff)
            .collect()
    }

    fn centre_of(&self, (x, y): (usize, usize)) -> (usize, usize) {
        (self.corner.0 + x * GRAIN + 2, self.corner.1 + y * GRAIN + 2)
    }

    fn shows(&self, expected: &BTreeSet<(usize, usize)>) -> bool {
        let pixels = self.pixels();
        let is_live = |(x, y): (usize, usize)| pixels.get(y * SCREEN.0 + x) == Some(&LIVE);
        let cells = (0..100).flat_map(|x| (0..100).map(move |y| (x, y)));
        cells.filter(|&cell| is_live(self.centre_of(cell))).eq(expected.iter().copied())
    }

    fn wait_for_cells(&self, expected: &BTreeSet<(usize, usize)>) {
        eventually("the expected cells", || self.shows(expected).then_some(()));
    }

    fn xdotool(&self, line: &str) {
        assert!(
            self.screen
                .command("xdotool")
                .args(line.split_whitespace())
                .status()
                .expect("xdotool is needed: see tests/run")
                .success()
        );
    }

    fn click(&self, cells: &BTreeSet<(usize, usize)>) {
        let clicks = cells
            .iter()
            .map(|&cell| self.centre_of(cell))
            .map(|(x, y)| format!("mousemove {x} {y} click --delay 0 1 "));
        self.xdotool(&clicks.collect::<String>());
    }

    /// Waits for a clean exit, and returns what was printed.
    fn finish(mut self) -> String {
        let mut printed = String::new();
        self.program.0.stdout.take().unwrap().read_to_string(&mut printed).unwrap();
        assert!(self.program.0.wait().unwrap().success());
        printed
    }
}

#[test]
fn every_fast_click_lands_on_its_cell() {
    let screen = Screen::start();
    let shown = Shown::open(&screen, "");
    let cells: BTreeSet<_> =
        (0..200).map(|index| (index * 37 % 100, (index * 61 + index / 100) % 100)).collect();
    assert_eq!(cells.len(), 200);
    shown.click(&cells);
    shown.wait_for_cells(&cells);
}

#[test]
fn no_key_tap_is_lost() {
    let screen = Screen::start();
    let shown = Shown::open(&screen, "glider --size 100");
    shown.xdotool(&format!("key --delay 0 {}", "period ".repeat(120)));
    shown.wait_for_cells(&[(80, 79), (81, 80), (79, 81), (80, 81), (81, 81)].into());
    shown.xdotool("key --delay 0 question question question q");
    assert_eq!(shown.finish().matches("Each cell has eight neighbours").count(), 3);
}

#[test]
fn lifecvs_help_has_its_args() {
    let screen = Screen::start();
    let shown = Shown::open(&screen, "-r -20");
    shown.xdotool("key --delay 0 question q");
    assert!(shown.finish().contains("b/N/RATE"));
}

#[test]
fn the_window_follows_a_resize_and_closes_cleanly() {
    let screen = Screen::start();
    let _manager = Running(
        screen
            .command("openbox")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("openbox is needed: see tests/run"),
    );
    let wmctrl = |line: &str| {
        let output = screen.command("wmctrl").args(line.split(' ')).output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).lines().count())
    };
    // It announces itself before it listens, and a window that opens in between is never shown.
    eventually("the window manager obey", || {
        wmctrl("-n 1").and(wmctrl("-d")).filter(|&desktops| desktops == 1)
    });
    let mut shown = Shown::open(&screen, "glider --size 100");
    let glider = [(50, 49), (51, 50), (49, 51), (50, 51), (51, 51)].into();
    eventually("the window, by its title", || wmctrl("-r Glider -e 0,0,0,1500,900"));
    eventually("the board to move", || {
        shown.find_board();
        // Centred in the larger window, and whole: on the way there, the screen shows pieces of it.
        ((250..400).contains(&shown.corner.0) && shown.shows(&glider)).then_some(())
    });
    let corner = [(0, 99)].into();
    shown.click(&corner);
    shown.wait_for_cells(&(&glider | &corner));
    wmctrl("-c Life").unwrap();
    assert_eq!(shown.finish(), "");
}

#[test]
fn w_writes_an_init_file_and_never_overwrites() {
    let screen = Screen::start();
    let path = |name: &str| screen.home.path().join(name);
    std::fs::write(path("life_5_0"), "mine").unwrap();
    let shown = Shown::open(&screen, "-r glider S/5");
    shown.xdotool("key w q");
    shown.finish();
    assert_eq!(std::fs::read_to_string(path("life_5_0")).unwrap(), "mine");
    let written = std::fs::read_to_string(path("life_5_0_2")).unwrap();
    assert!(written.ends_with("0\n-\n") && written.contains("08880"));
}

#[test]
fn unsaved_edits_survive_a_kill() {
    let screen = Screen::start();
    let drawn: BTreeSet<_> = [(3, 4), (50, 50), (99, 0)].into();
    let mut shown = Shown::open(&screen, "");
    shown.click(&drawn);
    let kept = || {
        let files = screen
            .home
            .path()
            .join("life/unsaved")
            .read_dir()
            .ok()?
            .flatten()
            .map(|entry| entry.path());
        let file = files
            .into_iter()
            .find(|path| path.extension().is_some_and(|extension| extension == "edits"))?;
        (Folder::new().json(&format!("run {}", file.display()))["population"] == 3).then_some(())
    };
    eventually("the edits on disk", kept);
    shown.program.0.kill().unwrap();
    drop(shown);

    let mut shown = Shown::open(&screen, "--button-color #00ff00");
    // Of the buttons in the strip above the board, Restore is the first.
    let (x, y) = eventually("the offer", || {
        let (pixels, strip) = (shown.pixels(), (0..50).flat_map(|y| (0..700).map(move |x| (x, y))));
        let corner = window_corner(&pixels)?;
        let strip = strip.map(|(x, y)| (corner.0 + x, corner.1 + y));
        strip.filter(|(x, y)| pixels[y * SCREEN.0 + x] == 0x00ff00).min()
    });
    shown.find_board();
    let offered_at = shown.corner;
    shown.xdotool(&format!("mousemove {} {} click 1", x + 8, y));
    eventually("the offer to go", || {
        shown.find_board();
        (shown.corner != offered_at).then_some(())
    });

    eventually("the restored cells", || {
        shown.xdotool("key ctrl+c");
        let copied = clipboard(&screen);
        (copied.contains("Pos=-47,-50") && copied.contains("96bo4$o46$47bo!")).then_some(())
    });
}

/// The screen behind the window is black.
fn window_corner(pixels: &[u32]) -> Option<(usize, usize)> {
    pixels.iter().position(|&pixel| pixel != 0).map(|first| (first % SCREEN.0, first / SCREEN.0))
}

fn clipboard(screen: &Screen) -> String {
    let output = screen.command("xclip").args(["-o", "-selection", "clipboard"]).output();
    String::from_utf8(output.expect("xclip is needed: see tests/run").stdout).unwrap()
}

#[test]
fn the_system_clipboard_carries_any_format_in_and_rle_out() {
    let screen = Screen::start();
    let shown = Shown::open(&screen, "");
    let mut xclip = screen.command("xclip");
    let mut owner = Running(
        xclip
            .args(["-quiet", "-selection", "clipboard"])
            .stdin(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    owner
        .0
        .stdin
        .take()
        .unwrap()
        .write_all(b"Look at this:\r\n[code].O.\r\n..O\r\nOOO[/code]")
        .unwrap();
    eventually("the text to be copied", || clipboard(&screen).contains("Look").then_some(()));
    // On an empty board, a paste would not be a ghost to place.
    shown.click(&[(20, 19)].into());
    shown.wait_for_cells(&[(20, 19)].into());
    let (x, y) = shown.centre_of((20, 20));
    shown.xdotool(&format!("mousemove {x} {y} key ctrl+v"));
    eventually("the ghost", || (shown.pixels()[y * SCREEN.0 + x + GRAIN] != DEAD).then_some(()));
    shown.xdotool("click 1 key Escape");
    shown.wait_for_cells(&[(20, 19), (21, 20), (19, 21), (20, 21), (21, 21)].into());
    shown.xdotool("key ctrl+a ctrl+x");
    shown.wait_for_cells(&[].into());
    eventually("the RLE", || {
        (clipboard(&screen) == "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n").then_some(())
    });
}

#[test]
fn keys_are_answered_while_nobody_reads_stdout() {
    let screen = Screen::start();
    let mut shown = Shown::open(&screen, "block --size 100");
    // Each prints the help, and together they are far more than a pipe holds.
    shown.xdotool(&format!("key --delay 0 {} Escape ctrl+a Delete", "question ".repeat(100)));
    shown.wait_for_cells(&[].into());
    shown.xdotool("key ctrl+z Escape Escape");
    shown.wait_for_cells(&[(49, 49), (49, 50), (50, 49), (50, 50)].into());
    shown.xdotool("key q");
    let status = eventually("the end", || shown.program.0.try_wait().unwrap());
    assert_eq!(status.code(), Some(1), "some of its output was lost");
}

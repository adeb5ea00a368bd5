//! Reading and writing: ten times the cells should take about ten times as long.

use std::time::Instant;

use anyhow::Result;

use super::peers::start_file;
use super::{race, row};

pub fn scaling() -> Result<()> {
    for extension in ["rle", "mc", "cells", "lif", "init", "rle.gz"] {
        let copy = |side: u32| {
            let soup = format!("--random --seed 1 --size {side} --topology plane");
            let (file, begun) = (start_file(&soup, &format!("soup.{extension}"))?, Instant::now());
            start_file(&file.to_string_lossy(), &format!("copy.{extension}"))?;
            Ok((begun.elapsed().as_secs_f64(), 0))
        };
        let [small, large] = race(2, [&|| copy(1300), &|| copy(4111)])?;
        let (measured, result) =
            (format!("{:.2} s", large.0), format!("{:.1} x a tenth of it", large.0 / small.0));
        row(
            &format!("read and write a 4111x4111 soup as .{extension}"),
            &measured,
            &result,
            "about 10",
        );
    }
    Ok(())
}

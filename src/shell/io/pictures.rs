//! Writing a PNG, or a GIF that loops.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};

use super::disk;
use crate::analysis::identify::quick_cycle;
use crate::analysis::objects::cycle::{Cycle, common_period};
use crate::analysis::{Analyst, bounds_across_seams};
use crate::base::colour::Colour;
use crate::base::control::Control;
use crate::base::geom::{Area, Cell, LIMIT};
use crate::engine::simulator::Simulator;
use crate::engine::tracked::TrackedWorld;
use crate::engine::{Halt, Resources};
use crate::gfx::{Canvas, Font};
use crate::model::topology::Topology;
use crate::view::labels::Labels;
use crate::view::picture::{FilmOptions, Framing, Picture, PictureKind, PictureOptions};

/// The longest period that a GIF is made to hold.
const LONGEST_PERIOD: u64 = 1024;
/// The most pixels in all its frames.
const MOST_PIXELS: u64 = 1 << 31;

/// The worlds of a picture. They are made as they are needed, so a long GIF takes little memory.
pub struct Animation {
    pub frames: u64,
    pub labels: Option<Labels>,
    simulator: Simulator,
    first: TrackedWorld,
    options: PictureOptions,
    film: FilmOptions,
    resources: Resources,
    /// How the cells repeat, if that was looked for and found.
    cycle: Option<Cycle>,
}

/// Refuses what is too large.
pub fn framing(
    options: PictureOptions,
    first: &TrackedWorld,
    reach: Option<Area>,
    frames: u64,
) -> Result<Framing> {
    let framing = Framing::new(options, &first.world, reach)?;
    ensure!(
        framing.size.count() * frames <= MOST_PIXELS,
        "{frames} frames of {} are more than the limit of 2^31 pixels: ask for fewer or smaller ones",
        framing.size
    );
    Ok(framing)
}

/// Refuses frames that would run past the last generation that there is.
pub fn check_end(first: u64, film: FilmOptions, frames: u64) -> Result<()> {
    let filmed = u128::from(frames - 1) * u128::from(film.every);
    ensure!(u128::from(first) + filmed <= LIMIT.into(), Halt::GenerationLimit);
    Ok(())
}

impl Animation {
    pub fn new(
        mut first: TrackedWorld,
        options: PictureOptions,
        film: FilmOptions,
        resources: Resources,
        control: &Control,
    ) -> Result<Self> {
        let mut simulator = Simulator::new(first.world.clone(), resources);
        let cycle = match film.kind == PictureKind::Gif && (film.frames.is_none() || film.follows) {
            true => quick_cycle(
                &mut Analyst::new(resources, &control.without_progress()),
                &first.world,
                LONGEST_PERIOD,
                film.follows,
            )?,
            false => None,
        };
        let lap =
            cycle.map_or(1, |cycle| common_period([cycle.period, film.every]) / film.every).max(1);
        let fits = |&frames: &u64| framing(options, &first, None, frames).is_ok();
        let fewest = film.fewest_frames();
        let whole = film.frames.is_none().then(|| fewest.next_multiple_of(lap));
        let frames = whole.filter(fits).unwrap_or(fewest);
        // The first frame needs the trails that the last leads on to.
        if let Some(cycle) =
            cycle.filter(|cycle| film.frames.is_none() && (film.follows || !cycle.moves()))
        {
            let detail = options.look.detail();
            let lead =
                (detail.past as u64).max(detail.envelope.into()).next_multiple_of(cycle.period);
            first = first.advanced(&mut simulator, lead, detail, &control.without_progress())?;
        }
        check_end(first.world.generation, film, frames)?;
        Ok(Self { frames, labels: None, simulator, first, options, film, resources, cycle })
    }

    /// Reports each frame to `control`.
    pub fn write(&mut self, path: &Path, control: &Control) -> Result<()> {
        let labelled = self.labels.as_ref().and_then(|labels| labels.bounds(&self.first.world));
        let reach = self.reach(control)?.map(|reach| labelled.map_or(reach, |it| it.joined(reach)));
        let framing = framing(self.options, &self.first, reach, self.frames)?;
        let (width, height) = (framing.size.width as u16, framing.size.height as u16);
        let mut picture = Picture::new(self.options.look, self.resources.simd, framing);
        picture.labels = self.labels.take().map(|labels| (labels, Font::default()));
        let (film, frames) = (self.film, self.frames);
        disk::replace(path, |out| {
            let mut worlds = self.worlds(control);
            if film.kind == PictureKind::Png {
                return worlds
                    .try_for_each(|tracked| write_png(picture.paint(&tracked?, 0.0), out));
            }
            let mut encoder = gif::Encoder::new(out, width, height, &[])?;
            encoder.set_repeat(gif::Repeat::Infinite)?;
            for (index, tracked) in (0u32..).zip(worlds) {
                let canvas = picture.paint(&tracked?, f64::from(index) / frames as f64);
                let frame = gif::Frame::from_rgb_speed(width, height, &rgb(canvas.pixels()), 10);
                encoder.write_frame(&gif::Frame { delay: film.delay(index.into()), ..frame })?;
            }
            Ok(encoder.into_inner().map(drop)?)
        })
    }

    /// The camera stays put. To follow, it is the cells that are moved back.
    fn worlds(&mut self, control: &Control) -> impl Iterator<Item = Result<TrackedWorld, Halt>> {
        let (mut tracked, for_engine) = (self.first.clone(), control.without_progress());
        let Self { film, options, cycle, .. } = *self;
        let middle = |tracked: &TrackedWorld, near| {
            bounds_across_seams(&tracked.world, near).map(Area::centre)
        };
        let start = film.follows.then(|| middle(&tracked, None)).flatten();
        let mut travel = Cell::default();
        (0..self.frames).map(move |frame| {
            control.report(frame);
            control.check()?;
            if frame > 0 {
                let detail = options.look.detail();
                tracked = tracked.advanced(&mut self.simulator, film.every, detail, &for_engine)?;
            }
            travel = match (start, cycle) {
                (None, _) => travel,
                (_, Some(cycle)) => cycle.travel((frame * film.every).into()),
                (Some(start), None) => {
                    middle(&tracked, Some(start + travel)).map_or(travel, |now| now - start)
                }
            };
            let topology = tracked.world.topology;
            let followed_board = topology.size().filter(|_| film.follows).map(|size| size.area());
            let Some(shown) = options.region.or(followed_board) else {
                return Ok(tracked.map(|cells| cells.moved(-travel)));
            };
            let mut tracked =
                tracked.map(|cells| topology.unwrap(cells, shown.moved(travel)).moved(-travel));
            tracked.world.topology = options.region.map_or(topology, |_| Topology::Plane);
            Ok(tracked)
        })
    }

    /// Where the board is endless, the area that holds every frame's cells.
    fn reach(&mut self, control: &Control) -> Result<Option<Area>, Halt> {
        if self.first.world.topology.size().is_some() || self.options.region.is_some() {
            return Ok(None);
        }
        let follows = self.film.follows;
        self.worlds(control).try_fold(None, |reach, tracked| {
            let TrackedWorld { world, envelope, .. } = tracked?;
            // What is followed leaves its trail behind.
            let shown = if follows { world.living() } else { world.cells.union(&envelope) };
            Ok(shown.bounds().into_iter().chain(reach).reduce(Area::joined))
        })
    }
}

fn rgb(pixels: &[u32]) -> Vec<u8> {
    pixels.iter().flat_map(|&pixel| Colour(pixel).channels()).collect()
}

fn write_png(canvas: &Canvas, out: &mut dyn Write) -> Result<()> {
    let mut encoder = png::Encoder::new(out, canvas.size().width, canvas.size().height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    for row in canvas.pixels().chunks(canvas.size().width as usize) {
        stream.write_all(&rgb(row))?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

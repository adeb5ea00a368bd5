//! The graph of population over time.

use crate::base::geom::Rect;
use crate::base::text::{grouped, rounded};
use crate::gfx::{Align, Style};
use crate::session::timeline::population_log::Sample;
use crate::ui::widgets::Ui;

/// An axis from `first`, with a label at each multiple of `step` up to `last`.
struct Axis {
    first: u128,
    last: u128,
    step: u128,
}

impl Axis {
    /// An axis that covers `first` to `last` in about `most` steps or fewer. A step is 1, 2 or 5 times a
    /// power of ten, and the end is rounded up to a whole step.
    fn over(first: u128, last: u128, most: i32) -> Self {
        let steps = (0..38).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u128.pow(power)));
        let step = steps
            .into_iter()
            .find(|step| (last - first).div_ceil(*step) <= most.max(1) as u128)
            .unwrap_or(last);
        Self { first, last: last.next_multiple_of(step).max(first + 1), step }
    }

    fn labels(&self) -> impl Iterator<Item = (u128, String)> {
        let values =
            (self.first.div_ceil(self.step)..=self.last / self.step).map(|tick| tick * self.step);
        // Rounding must not make two labels alike.
        let is_exact = self.last < 100_000 || self.last / self.step > 100;
        values.map(move |value| {
            (value, if is_exact { grouped(value) } else { rounded(value as f64) })
        })
    }

    /// How far along `pixels` a value is.
    fn place(&self, value: u128, pixels: i32) -> f64 {
        (value - self.first) as f64 / (self.last - self.first) as f64 * f64::from(pixels)
    }
}

pub fn draw(ui: &mut Ui, card: Rect) {
    let (theme, samples) = (ui.theme, ui.session.tab.timeline.population_log.samples());
    let (Some(first), Some(last), false) = (samples.first(), samples.last(), card.is_empty())
    else {
        return;
    };
    let style = Style { bold: false, ..theme.heading };
    let line = style.line_height();
    ui.card(card, theme.card);
    let mut plot = card.inset(theme.px(10), theme.px(4));
    let titles = plot.cut_top(line + line / 3).cut_top(line);
    ui.text(titles, "Population", theme.heading, Align::Left);
    let mut below = plot.cut_bottom(line + 2).cut_bottom(line);
    let title = if card.width < theme.px(400) { "Gen" } else { "Generation" };
    let title_width = ui.font.width(title, theme.heading);
    ui.text(below.cut_right(title_width), title, theme.heading, Align::Right);

    let peak = samples.iter().map(|sample| sample.most).max().unwrap_or(0);
    let up = Axis::over(0, peak, plot.height / (line + 4));
    let width = up.labels().map(|(_, label)| ui.font.width(&label, style)).max().unwrap_or(0);
    let left = plot.cut_left(width + theme.gap()).cut_left(width);
    for (value, label) in up.labels() {
        let y = plot.bottom() - up.place(value, plot.height) as i32;
        ui.canvas.fill(Rect { y, height: 1, ..plot }, theme.line);
        ui.text(Rect { y: y - line / 2, height: line, ..left }, &label, style, Align::Right);
    }
    let end = last.generation.max(first.generation + 10);
    let across = Axis::over(first.generation.into(), end.into(), plot.width / theme.px(70));
    for (value, label) in across.labels() {
        let (x, width) =
            (plot.x + across.place(value, plot.width - 1) as i32, ui.font.width(&label, style));
        ui.canvas.fill(Rect::new(x, plot.bottom(), 1, 3), theme.line);
        if x + width / 2 + theme.gap() <= below.right() && x - width / 2 >= below.x {
            below.cut_left(x - width / 2 - below.x);
            ui.inline(&mut below, &label, style);
        }
    }
    ui.clipped(plot.inset(-1, -1), |ui| curve(ui, plot, samples, (&across, &up)));
}

/// Draws the curve, by filling each column of pixels between the least and the greatest population in it.
fn curve(ui: &mut Ui, plot: Rect, samples: &[Sample], (across, up): (&Axis, &Axis)) {
    let mut columns = vec![(f64::INFINITY, f64::NEG_INFINITY); plot.width.max(1) as usize];
    let point = |sample: &Sample| {
        let heights =
            [sample.least, sample.most].map(|population| up.place(population, plot.height));
        (across.place(sample.generation.into(), (plot.width - 1).max(0)) as usize, heights)
    };
    for (before, sample) in samples[..1].iter().chain(samples).zip(samples) {
        let ((from, old), (to, new)) = (point(before), point(sample));
        let at = |x: usize, edge: usize| {
            old[edge]
                + (new[edge] - old[edge]) * (x.min(to) - from) as f64 / (to - from).max(1) as f64
        };
        for (x, (low, high)) in columns.iter_mut().enumerate().take(to + 1).skip(from) {
            // The populations within a long step were never seen, so the line across it is dashed.
            let is_leap = to - from > 24 && sample.generation - before.generation > 1;
            if is_leap && x != to && (x - from) % 8 >= 4 {
                continue;
            }
            let [least, most] = if x == to { new } else { [0, 1].map(|edge| at(x + 1, edge)) };
            (*low, *high) = (low.min(at(x, 0)).min(least), high.max(at(x, 1)).max(most));
        }
    }
    for (x, (low, high)) in (plot.x..).zip(columns).filter(|(_, (low, high))| low <= high) {
        let [top, bottom] = [high, low].map(|height| plot.bottom() - height.round() as i32);
        ui.canvas.tint(Rect::new(x, bottom, 1, plot.bottom() - bottom), ui.theme.accent, 36);
        ui.canvas.fill(Rect::new(x, top - 1, 1, bottom - top + 2), ui.theme.accent);
    }
}

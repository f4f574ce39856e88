//! The positions at each distance, as a bar chart.

use std::fmt::{self, Display, Formatter};

use super::figure::Escaped;
use super::palette::{ACCENT, INK, MUTED, PAPER, TRAY};

/// In pixels.
const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 400.0;
const LEFT: f64 = 104.0;
const RIGHT: f64 = WIDTH - 28.0;
const TOP: f64 = 60.0;
const BOTTOM: f64 = HEIGHT - 56.0;

/// With more distances than this, a bar is the sum of several.
const MOST_BARS: usize = 200;
const MOST_TICKS: [u64; 2] = [10, 5];

pub struct Histogram<'a> {
    pub counts: &'a [u64],
    pub title: &'a str,
}

impl Display for Histogram<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (title, distances) = (Escaped(self.title), self.counts.len().max(1));
        let span = distances.div_ceil(MOST_BARS);
        let bars = Vec::from_iter(self.counts.chunks(span).map(|counts| counts.iter().sum::<u64>()));
        let tallest = bars.iter().copied().max().unwrap_or(0).max(1);
        let (across, up) = (tick(distances as u64, MOST_TICKS[0]), tick(tallest, MOST_TICKS[1]));
        let (pitch, ceiling) = ((RIGHT - LEFT) / distances as f64, tallest.next_multiple_of(up));
        let level = |count: u64| BOTTOM - (BOTTOM - TOP) * count as f64 / ceiling as f64;
        let unit = if span == 1 { "Positions".to_owned() } else { format!("Positions in {span} distances") };
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" font-family="system-ui,sans-serif" font-size="12" text-anchor="middle" fill="{MUTED}">
<title>{title}</title>
<rect width="{WIDTH}" height="{HEIGHT}" rx="14" fill="{PAPER}"/>
<text x="{}" y="32" font-size="16" fill="{INK}">{title}</text>
<text x="{}" y="{}">Moves from the goal</text>
<text transform="translate(20 {}) rotate(-90)">{unit}</text>"#,
            WIDTH / 2.0,
            LEFT.midpoint(RIGHT),
            HEIGHT - 16.0,
            TOP.midpoint(BOTTOM),
        )?;
        for count in (0..=ceiling / up).map(|index| index * up) {
            let y = level(count);
            writeln!(out, r#"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="{TRAY}"/>"#)?;
            writeln!(out, r#"<text x="{}" y="{:.1}" text-anchor="end">{count}</text>"#, LEFT - 6.0, y + 4.0)?;
        }
        for distance in (0..distances).step_by(across as usize) {
            let x = LEFT + pitch * (distance as f64 + 0.5);
            writeln!(out, r#"<text x="{x:.1}" y="{}">{distance}</text>"#, BOTTOM + 18.0)?;
        }
        for (first, &count) in (0..).step_by(span).zip(&bars) {
            let last = (first + span).min(distances) - 1;
            // Even one position shows.
            let (room, y) = (pitch * (last + 1 - first) as f64, level(count).min(BOTTOM - 1.0));
            let (x, width, height) = (LEFT + pitch * first as f64 + room * 0.1, room * 0.8, BOTTOM - y);
            let name = if last == first { first.to_string() } else { format!("{first} to {last}") };
            writeln!(
                out,
                r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{ACCENT}"><title>{name}: {count}</title></rect>"#
            )?;
        }
        writeln!(out, "</svg>")
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that covers `extent` in `most` steps.
fn tick(extent: u64, most: u64) -> u64 {
    let mut ticks = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    ticks.find(|tick| tick * most >= extent).expect("they grow without end")
}

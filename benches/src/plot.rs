//! Plots, as SVG: solution length against board size, and boards proven against time.

use std::time::Duration;

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 380.0;
/// The edges of the plotting area.
const LEFT: f64 = 64.0;
const RIGHT: f64 = 610.0;
const TOP: f64 = 76.0;
const BOTTOM: f64 = 336.0;
const GRID_STEP: f64 = 0.5;
const BOARDS_A_STEP: usize = 5;
const LEGEND_STEP: f64 = 96.0;

/// It brings its own background, since a page's theme need not be the system's.
/// The lines differ in their dashes too, for readers who cannot tell the colours apart.
const STYLE: &str = "\
rect{fill:#fff}text{fill:#1f2328;font:13px system-ui,sans-serif}.title{font-size:16px;font-weight:600}\
.grid{stroke:#d8dee4}.series{stroke:currentColor;stroke-width:2;fill:none}.series circle{fill:currentColor;stroke:none}\
.s0{color:#bc4c00;stroke-dasharray:2 4}.s1{color:#0969da;stroke-dasharray:8 4}.s2{color:#1a7f37}\
@media(prefers-color-scheme:dark){rect{fill:#0d1117}text{fill:#e6edf3}.grid{stroke:#30363d}\
.s0{color:#f0883e}.s1{color:#58a6ff}.s2{color:#3fb950}}";

pub struct Series {
    pub name: String,
    /// Length over Manhattan distance, for each side; `None` where there was no solution.
    pub ratios: Vec<Option<f64>>,
}

/// A position on an axis, from 0 to 1, and its label.
type Tick = (f64, String);

struct Line {
    name: String,
    /// From 0 to 1 on both axes.
    points: Vec<(f64, f64)>,
    /// Whether it keeps each point's height until the next, from one end of the plot to the other.
    is_stepped: bool,
}

pub fn lengths(sides: &[usize], all: &[Series]) -> String {
    let highest = all.iter().flat_map(|series| series.ratios.iter().flatten().copied()).fold(1.0, f64::max);
    let steps = ((highest - 1.0) / GRID_STEP).floor() as u32 + 1;
    let y = |ratio: f64| (ratio - 1.0) / (f64::from(steps) * GRID_STEP);
    let scale = |side: usize| (side as f64 / sides[0] as f64).ln();
    let x = |side: usize| scale(side) / scale(sides[sides.len() - 1]).max(f64::EPSILON);
    let line = |series: &Series| {
        let points =
            sides.iter().zip(&series.ratios).filter_map(|(&side, &ratio)| Some((x(side), y(ratio?))));
        Line { name: series.name.clone(), points: points.collect(), is_stepped: false }
    };
    svg(
        ["Solution length over Manhattan distance", "by board size and time limit"],
        sides.iter().map(|&side| (x(side), format!("{side}x{side}"))),
        (0..=steps).map(|step| 1.0 + f64::from(step) * GRID_STEP).map(|at| (y(at), format!("{at:.1}"))),
        all.iter().map(line),
    )
}

/// For each server, its name and the times of its proofs, out of so many boards.
pub fn proofs(servers: Vec<(String, Vec<Duration>)>, boards: usize, limit: Duration) -> String {
    let quickest =
        servers.iter().flat_map(|(_, times)| times).fold(limit / 10, |least, &time| least.min(time));
    let (first, last) = (quickest.as_secs_f64().log10().floor(), limit.as_secs_f64().log10());
    let x = |seconds: f64| ((seconds.log10() - first) / (last - first)).min(1.0);
    let top = boards.max(1).next_multiple_of(BOARDS_A_STEP);
    let y = |proven: usize| proven as f64 / top as f64;
    let line = |(name, mut times): (String, Vec<Duration>)| {
        times.sort_unstable();
        let points = times.iter().zip(1..).map(|(time, proven)| (x(time.as_secs_f64()), y(proven)));
        Line { name, points: points.collect(), is_stepped: true }
    };
    let decades = (first as i32..last.ceil() as i32).map(|power| 10f64.powi(power));
    svg(
        ["5x5 boards proven", "by the time allowed for each"],
        decades.chain([limit.as_secs_f64()]).map(|seconds| (x(seconds), format!("{seconds} s"))),
        (0..=top).step_by(BOARDS_A_STEP).map(|proven| (y(proven), proven.to_string())),
        servers.into_iter().map(line),
    )
}

fn place((x, y): (f64, f64)) -> (f64, f64) {
    (LEFT + x * (RIGHT - LEFT), BOTTOM - y * (BOTTOM - TOP))
}

fn svg(
    [title, detail]: [&str; 2],
    across: impl Iterator<Item = Tick>,
    up: impl Iterator<Item = Tick>,
    lines: impl Iterator<Item = Line>,
) -> String {
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" role="img">"#
        ),
        format!(r#"<title>{title}, {detail}</title><style>{STYLE}</style>"#),
        format!(
            r#"<rect width="100%" height="100%" rx="6"/><text class="title" x="{LEFT}" y="28">{title}</text>"#
        ),
    ];
    for (at, text) in up {
        let (_, y) = place((0.0, at));
        parts.push(format!(r#"<path class="grid" d="M{LEFT} {y:.1}H{RIGHT}"/>"#));
        parts.push(label(LEFT - 10.0, y + 4.0, "end", &text));
    }
    parts.extend(across.map(|(at, text)| label(place((at, 0.0)).0, BOTTOM + 22.0, "middle", &text)));
    for (index, line) in lines.enumerate() {
        let (key_x, key_y) = (LEFT + LEGEND_STEP * index as f64, TOP - 24.0);
        parts.push(draw(index, &line));
        parts.push(format!(r#"<path class="series s{index}" d="M{key_x} {key_y}h28"/>"#));
        parts.push(label(key_x + 34.0, key_y + 4.0, "start", &line.name));
    }
    parts.join("\n") + "\n</svg>\n"
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#)
}

fn draw(index: usize, line: &Line) -> String {
    let mut corners = line.points.clone();
    if line.is_stepped {
        let starts = [(0.0, 0.0)].into_iter().chain(corners.clone());
        let ends = corners.iter().map(|&(x, _)| x).chain([1.0]);
        corners = starts.zip(ends).flat_map(|((x, y), end)| [(x, y), (end, y)]).collect();
    }
    let path: Vec<_> = corners.into_iter().map(place).map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    let dot = |(x, y)| format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3.5"/>"#);
    let dots: Vec<_> = line.points.iter().copied().map(place).map(dot).collect();
    format!(r#"<g class="series s{index}"><polyline points="{}"/>{}</g>"#, path.join(" "), dots.concat())
}

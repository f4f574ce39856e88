//! The plot of solution length against board size, as SVG.

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 380.0;
/// The edges of the plotting area.
const LEFT: f64 = 64.0;
const RIGHT: f64 = 610.0;
const TOP: f64 = 76.0;
const BOTTOM: f64 = 336.0;
const GRID_STEP: f64 = 0.5;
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

pub fn svg(sides: &[usize], all: &[Series]) -> String {
    let title = "Solution length over Manhattan distance";
    let highest = all.iter().flat_map(|series| series.ratios.iter().flatten().copied()).fold(1.0, f64::max);
    let steps = ((highest - 1.0) / GRID_STEP).floor() as u32 + 1;
    let y = |ratio: f64| BOTTOM - (ratio - 1.0) / (f64::from(steps) * GRID_STEP) * (BOTTOM - TOP);
    let scale = |side: usize| (side as f64 / sides[0] as f64).ln();
    let x =
        |side: usize| LEFT + scale(side) / scale(sides[sides.len() - 1]).max(f64::EPSILON) * (RIGHT - LEFT);

    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" role="img">"#
        ),
        format!(r#"<title>{title}, by board size and time limit</title><style>{STYLE}</style>"#),
        format!(
            r#"<rect width="100%" height="100%" rx="6"/><text class="title" x="{LEFT}" y="28">{title}</text>"#
        ),
    ];
    for ratio in (0..=steps).map(|step| 1.0 + f64::from(step) * GRID_STEP) {
        parts.push(format!(r#"<path class="grid" d="M{LEFT} {:.1}H{RIGHT}"/>"#, y(ratio)));
        parts.push(label(LEFT - 10.0, y(ratio) + 4.0, "end", &format!("{ratio:.1}")));
    }
    parts
        .extend(sides.iter().map(|&side| label(x(side), BOTTOM + 22.0, "middle", &format!("{side}x{side}"))));
    for (index, series) in all.iter().enumerate() {
        let points =
            sides.iter().zip(&series.ratios).filter_map(|(&side, &ratio)| Some((x(side), y(ratio?))));
        let (key_x, key_y) = (LEFT + LEGEND_STEP * index as f64, TOP - 24.0);
        parts.push(line(index, &points.collect::<Vec<_>>()));
        parts.push(format!(r#"<path class="series s{index}" d="M{key_x} {key_y}h28"/>"#));
        parts.push(label(key_x + 34.0, key_y + 4.0, "start", &series.name));
    }
    parts.join("\n") + "\n</svg>\n"
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#)
}

fn line(index: usize, points: &[(f64, f64)]) -> String {
    let path: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    let dots: Vec<_> =
        points.iter().map(|(x, y)| format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3.5"/>"#)).collect();
    format!(r#"<g class="series s{index}"><polyline points="{}"/>{}</g>"#, path.join(" "), dots.concat())
}

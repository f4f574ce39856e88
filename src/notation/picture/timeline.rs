//! When each piece is where, as SMIL key frames.

use std::fmt::{self, Formatter};

use super::figure::CELL;
use crate::puzzle::{Metric, Move, Playback, Puzzle, Shape};

/// More could not be followed in the time, and would make the picture large.
const MOST_MOVES: usize = 2000;
const MOST_KEY_FRAMES: usize = 16_000;

/// In ticks: a step of one cell, the rest after a move, and that before the start or a stage.
const STEP: u32 = 2;
const REST: u32 = 1;
const PAUSE: u32 = 8;

const TICK_MS: u32 = 110;
/// A long solution plays faster, so as to end by then.
const LONGEST_MS: u32 = 60_000;

pub struct Timeline {
    shape: Shape,
    /// By each piece's anchor at the start: the ticks at which it sets out, turns or stops, and its anchor then.
    tracks: Vec<Vec<(u32, u16)>>,
    /// The tick at which each stage begins.
    stages: Vec<u32>,
    ticks: u32,
}

impl Timeline {
    /// `None` if the solution is too long to draw.
    pub fn new(
        puzzle: &Puzzle,
        mut moves: impl ExactSizeIterator<Item = Move>,
        metric: Metric,
        stages: &[usize],
    ) -> Option<Self> {
        let (shape, whole) = (puzzle.shape(), [Some(moves.len()).filter(|&length| length <= MOST_MOVES)?]);
        let mut timeline =
            Self { shape, tracks: vec![Vec::new(); shape.cells()], stages: Vec::new(), ticks: 0 };
        let (mut playback, mut origins) = (Playback::new(puzzle, metric), Vec::from_iter(0..shape.cells()));
        let mut key_frames = 0;
        for &length in if stages.is_empty() { &whole[..] } else { stages } {
            timeline.stages.push(timeline.ticks);
            timeline.ticks += PAUSE;
            for next in moves.by_ref().take(length) {
                let slide = playback.describe(next);
                let run = std::iter::successors(Some(slide.from), |&cell| shape.step(cell, slide.direction));
                for mut cell in run.take(slide.count) {
                    let (track, mut tick) = (&mut timeline.tracks[origins[cell]], timeline.ticks);
                    track.push((tick, cell as u16));
                    for leg in slide.steps().chunk_by(|a, b| a == b) {
                        cell = leg.iter().try_fold(cell, |cell, &way| shape.step(cell, way))?;
                        tick += STEP * leg.len() as u32;
                        track.push((tick, cell as u16));
                        key_frames += 2;
                    }
                }
                if key_frames > MOST_KEY_FRAMES {
                    return None;
                }
                timeline.ticks += STEP * slide.steps().len() as u32 + REST;
                playback.play_on(next, &mut origins);
            }
        }
        Some(timeline)
    }

    pub fn has_stages(&self) -> bool {
        self.stages.len() > 1
    }

    fn milliseconds(&self, tick: u32) -> u64 {
        u64::from(tick) * u64::from(self.ticks.saturating_mul(TICK_MS).min(LONGEST_MS))
            / u64::from(self.ticks)
    }

    /// The animation of the piece that starts on this anchor, if it ever moves.
    pub fn write_track(&self, out: &mut Formatter, anchor: usize) -> fmt::Result {
        let (track, home) = (&self.tracks[anchor], self.shape.locate(anchor));
        let (Some(&(first, _)), Some(&(last, _))) = (track.first(), track.last()) else { return Ok(()) };
        // It runs only from the piece's first move to its last, which spares a browser most of the work.
        let (begin, end) = (self.milliseconds(first), self.milliseconds(last));
        let duration = (end - begin).max(1);
        write!(
            out,
            r#"<animateTransform attributeName="transform" type="translate" begin="{begin}ms" dur="{duration}ms" fill="freeze" keyTimes="0"#
        )?;
        for &(tick, _) in &track[1..] {
            write!(out, ";{}", (f64::from(tick - first) / f64::from(last - first)) as f32)?;
        }
        out.write_str(r#"" values="0 0"#)?;
        for &(_, cell) in &track[1..] {
            let (row, column) = self.shape.locate(cell.into());
            let offset = |now: usize, before: usize| (now as isize - before as isize) * CELL as isize;
            write!(out, ";{} {}", offset(column, home.1), offset(row, home.0))?;
        }
        out.write_str(r#""/>"#)
    }

    /// The animation of a progress bar.
    pub fn write_growth(&self, out: &mut Formatter, width: usize) -> fmt::Result {
        let duration = self.milliseconds(self.ticks);
        write!(
            out,
            r#"<animate attributeName="width" from="0" to="{width}" dur="{duration}ms" fill="freeze"/>"#
        )
    }

    /// Texts that each show during one stage.
    pub fn write_stages(&self, out: &mut Formatter) -> fmt::Result {
        for (&tick, number) in self.stages.iter().zip(1..) {
            let (begin, stages) = (self.milliseconds(tick), self.stages.len());
            write!(out, r#"<text visibility="hidden">Stage {number} of {stages}"#)?;
            write!(out, r#"<set attributeName="visibility" to="visible" begin="{begin}ms""#)?;
            if let Some(&next) = self.stages.get(number) {
                write!(out, r#" end="{}ms""#, self.milliseconds(next))?;
            }
            writeln!(out, "/></text>")?;
        }
        Ok(())
    }
}

//! The prepared tables of one shape, from which every whole goal puts its partitions together.
//!
//! A table knows its tiles only by their homes, and the blank only by its region. So it serves every goal that
//! has the blank in that region, through any of the board's symmetries.

mod covers;
mod plan;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::bit_goal::BitGoal;
use super::bit_grid::{BitGrid, MAX_OPEN, bits};
use super::layout::LayoutKey;
use super::partition::Partitioner;
use super::pattern::{Dimensions, Pattern, Tracking};
use super::select::{ADDITIVE_PARTITIONS, Collection, MAX_LOOKUPS, Projection, TIERS, peak_bytes};
use crate::puzzle::{Symmetry, TileMetric};
use covers::{Cover, covers};

/// A search chooses among no more partitions than this.
const MOST_ALTERNATIVES: usize = 96;

#[derive(Clone)]
pub struct Catalogue {
    grid: Arc<BitGrid>,
    /// The most wanted first.
    pub patterns: Vec<Pattern>,
}

/// A table as a goal sees it.
struct Image {
    /// The goal's cells that its tiles end on.
    homes: u64,
    pattern: usize,
    /// The table's cell for each of the board's.
    cells: [u8; MAX_OPEN],
}

impl Catalogue {
    pub fn new(grid: &Arc<BitGrid>) -> Self {
        Self { grid: Arc::clone(grid), patterns: Vec::new() }
    }

    /// A line for each table: its tiles' homes and the blank's, as sets of cells in hexadecimal.
    pub fn text(&self) -> String {
        let line = |pattern: &Pattern| format!("{:x} {:x}\n", pattern.required(), pattern.blank_homes);
        self.patterns.iter().map(line).collect()
    }

    /// `None` unless it is such a text, for this board.
    pub fn parse(grid: &Arc<BitGrid>, text: &str) -> Option<Self> {
        let mut catalogue = Self::new(grid);
        for line in text.lines() {
            let (homes, blank) = line.split_once(' ')?;
            let (homes, blank) = (u64::from_str_radix(homes, 16).ok()?, u64::from_str_radix(blank, 16).ok()?);
            let fits =
                homes != 0 && blank.is_power_of_two() && homes & blank == 0 && homes | blank <= grid.all();
            let pattern = fits.then(|| catalogue.pattern(homes, blank))?;
            catalogue.patterns.push(Some(pattern).filter(|pattern| pattern.dimensions.is_possible())?);
        }
        Some(catalogue).filter(|catalogue| !catalogue.patterns.is_empty())
    }

    /// An estimate of the memory that it takes, with room to build any one table again.
    pub fn peak_bytes(&self) -> usize {
        peak_bytes(&Vec::from_iter(&self.patterns))
    }

    /// An estimate of its tables alone. On thin boards it is well above [`Pattern::table_bytes`], and nearer the truth.
    fn table_bytes(&self) -> usize {
        let mut by_tiles = [None; MAX_OPEN];
        let bytes = |pattern: &Pattern| {
            let rows_a_set =
                *by_tiles[pattern.homes.len()].get_or_insert_with(|| LayoutKey::of(pattern).rows_a_set());
            pattern.dimensions.sets() * rows_a_set * pattern.dimensions.orders() / 8.0
        };
        self.patterns.iter().map(bytes).sum::<f64>() as usize
    }

    /// Whether a blank in the corner would still have a partition without the last table.
    pub fn can_spare_one(&self) -> bool {
        let fewer = Self {
            patterns: self.patterns[..self.patterns.len().saturating_sub(1)].to_vec(),
            ..self.clone()
        };
        !covers(&fewer.sets(1), self.grid.all() & !1, 0).is_empty()
    }

    /// What it has for a goal of its shape, with the tier that this stands in for.
    pub fn collection(&self, goal: &BitGoal) -> Option<(usize, Collection)> {
        let images = self.images(goal.blanks.homes);
        let mut found = covers(&self.sets(goal.blanks.homes), tile_homes(goal), 0);
        found.retain(|cover| cover.len() <= MAX_LOOKUPS);
        let partitioner = Partitioner::new(goal);
        let mut found: Vec<_> =
            found.into_iter().map(|cover| (score(&partitioner, goal, &cover), cover)).collect();
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        let found: Vec<_> = found.into_iter().take(MOST_ALTERNATIVES).map(|(_, cover)| cover).collect();

        let partition = |cover: &Cover| {
            let images = cover.iter().filter_map(|&homes| images.iter().find(|image| image.homes == homes));
            images.map(|image| self.projection(goal, image)).collect::<Vec<_>>()
        };
        let (first, _) = unlike_each_other(goal, &found);
        let tiles = found.iter().flatten().map(|homes| homes.count_ones() as usize).max()?;
        let larger = self.dimensions(tiles + 1);
        let tier = TIERS.iter().rposition(|tier| !larger.is_possible() || larger.build_time() > tier.longest);
        let alternatives =
            if found.len() > first.len() { found.iter().map(partition).collect() } else { Vec::new() };
        Some((
            tier.unwrap_or(0),
            Collection {
                partitions: first.into_iter().map(partition).collect(),
                alternatives,
                is_exact: false,
            },
        ))
    }

    /// Each set of cells once, for goals with the blank on this one.
    fn images(&self, blank: u64) -> Vec<Image> {
        let mut images = Vec::<Image>::new();
        for symmetry in Symmetry::keeping(self.grid.shape()) {
            let mut cells = [0; MAX_OPEN];
            cells.iter_mut().zip(symmetry.cells()).for_each(|(image, cell)| *image = cell as u8);
            for (index, pattern) in self.patterns.iter().enumerate() {
                let seen = |set: u64| {
                    bits(self.grid.all()).map(|cell| (set >> cells[cell] & 1) << cell).sum::<u64>()
                };
                let region = self.grid.region(self.grid.all() & !pattern.required(), pattern.blank_homes);
                let homes = seen(pattern.required());
                if seen(region) & blank != 0 && images.iter().all(|known| known.homes != homes) {
                    images.push(Image { homes, pattern: index, cells });
                }
            }
        }
        images
    }

    fn sets(&self, blank: u64) -> Vec<u64> {
        self.images(blank).into_iter().map(|image| image.homes).collect()
    }

    fn projection(&self, goal: &BitGoal, image: &Image) -> Projection {
        let pattern = self.patterns[image.pattern].clone();
        let class = |home: u64| {
            let home = 1 << image.cells[home.trailing_zeros() as usize];
            pattern.homes.iter().position(|&other| other == home).map(|class| class as u8)
        };
        let classes = std::iter::once(None).chain(goal.kinds.iter().map(|kind| class(kind.homes))).collect();
        Projection { pattern, cells: image.cells, classes }
    }

    fn dimensions(&self, tiles: usize) -> Dimensions {
        let (cells, counts) = (self.grid.cells(), vec![1; tiles.min(self.grid.cells() - 1)]);
        Dimensions { cells, counts, tracking: Tracking::Region, metric: TileMetric::Single }
    }

    fn pattern(&self, homes: u64, blank: u64) -> Pattern {
        Pattern {
            grid: Arc::clone(&self.grid),
            dimensions: self.dimensions(homes.count_ones() as usize),
            homes: bits(homes).map(|cell| 1 << cell).collect(),
            wildcards: 0,
            blank_homes: blank,
        }
    }
}

/// Whether a catalogue can serve this goal.
pub fn suits(goal: &BitGoal) -> bool {
    goal.is_whole() && goal.metric.counts_steps() && !goal.grid.has_walls()
}

fn tile_homes(goal: &BitGoal) -> u64 {
    goal.grid.all() & !goal.blanks.homes
}

fn kinds_on(goal: &BitGoal, homes: u64) -> Vec<usize> {
    (0..goal.kinds.len()).filter(|&kind| goal.kinds[kind].homes & homes != 0).collect()
}

fn score(partitioner: &Partitioner, goal: &BitGoal, cover: &Cover) -> f32 {
    partitioner.score(&Vec::from_iter(cover.iter().map(|&homes| kinds_on(goal, homes))))
}

/// The partitions that a search begins with, and a partitioner that is less keen on what they keep together.
fn unlike_each_other<'a, 'b>(goal: &'a BitGoal, covers: &'b [Cover]) -> (Vec<&'b Cover>, Partitioner<'a>) {
    let (mut chosen, mut partitioner) = (Vec::<&Cover>::new(), Partitioner::new(goal));
    for _ in 0..ADDITIVE_PARTITIONS {
        let room = MAX_LOOKUPS - chosen.iter().map(|cover| cover.len()).sum::<usize>();
        let open = covers.iter().filter(|cover| !chosen.contains(cover) && cover.len() <= room);
        let scored = open.map(|cover| (score(&partitioner, goal, cover), cover));
        let Some((_, best)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        best.iter().for_each(|&homes| partitioner.discourage(&kinds_on(goal, homes)));
        chosen.push(best);
    }
    (chosen, partitioner)
}

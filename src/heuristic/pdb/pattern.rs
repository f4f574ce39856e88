//! What a table is a table of: a few classes of tiles, their goal, and which moves count.

use std::sync::Arc;
use std::time::Duration;

use super::bit_grid::{BitGrid, bits};
use super::ranker::{arrangements, digit_bits};
use super::state::{AbstractState, ORDER_BITS};
use crate::puzzle::TileMetric;

/// The builder lists orders as `u16`.
const MAX_ORDERS: f64 = 65_536.0;
/// The nominal building time, by which tables are chosen. Prepared files serve only while it stays as it is.
const NANOS_PER_ENTRY: f64 = 7.5;
const NANOS_PER_IDENTICAL_ENTRY: f64 = 25.0;
const NANOS_PER_VISIT: f64 = 200.0;
/// A row is visited at each depth that it has entries at.
const VISITS_PER_ROW: f64 = 6.0;

/// How much a table knows about the blank, which also decides what it counts. Files hold the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tracking {
    /// Its cell. Every move counts, so such tables combine only by taking the largest.
    Cell = 0,
    /// The region that the pattern's tiles confine it to. Only their moves count, so disjoint tables add up.
    Region = 1,
    /// Nothing, for boards with several blanks: every cell outside the pattern is free. These add up too.
    Ignored = 2,
}

/// The dimensions of a table, which are enough to estimate its cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dimensions {
    pub cells: usize,
    /// How many tiles each class has. Tiles of one class are alike.
    pub counts: Vec<usize>,
    pub tracking: Tracking,
    pub metric: TileMetric,
}

impl Dimensions {
    pub fn tiles(&self) -> usize {
        self.counts.iter().sum()
    }

    pub fn digit_bits(&self) -> u32 {
        digit_bits(self.counts.len())
    }

    pub fn orders(&self) -> f64 {
        arrangements(self.counts.iter().copied())
    }

    pub fn sets(&self) -> f64 {
        arrangements([self.tiles(), self.cells - self.tiles()])
    }

    /// Tiles all alike, around a lone blank. Such a table has its own layout and builder.
    pub fn is_identical(&self) -> bool {
        self.counts.len() == 1 && self.tracking == Tracking::Region
    }

    /// An estimate under [`Tracking::Region`], where denser patterns cut the board into more regions.
    pub fn rows(&self) -> f64 {
        let (cells, tiles) = (self.cells as f64, self.tiles() as f64);
        self.sets()
            * match self.tracking {
                Tracking::Cell => cells - tiles,
                Tracking::Region if self.is_identical() => cells,
                Tracking::Region => (1.0 + tiles * tiles / cells / 3.0).min(cells - tiles),
                Tracking::Ignored => 1.0,
            }
    }

    pub fn is_possible(&self) -> bool {
        self.tiles() as u32 * self.digit_bits() <= ORDER_BITS && self.orders() <= MAX_ORDERS
    }

    /// A nominal time, which decides the tier that a table is in. The builder forecasts the real one.
    pub fn build_time(&self) -> Duration {
        if self.is_identical() {
            return Duration::from_nanos((self.rows() * NANOS_PER_IDENTICAL_ENTRY) as u64);
        }
        let moves_a_row = match self.metric {
            TileMetric::Single => 1.0,
            TileMetric::Multi => 2.0,
        };
        let nanos = self.rows()
            * (self.orders().min(VISITS_PER_ROW) * NANOS_PER_VISIT + self.orders() * NANOS_PER_ENTRY)
            * moves_a_row;
        Duration::from_nanos(nanos as u64)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub grid: Arc<BitGrid>,
    pub dimensions: Dimensions,
    /// For each class, the cells that must hold it.
    pub homes: Vec<u64>,
    /// The cells where the other tiles of the classes may end.
    pub wildcards: u64,
    /// The cells where a lone blank may end.
    pub blank_homes: u64,
}

impl Pattern {
    pub fn build_time(&self) -> Duration {
        self.dimensions.build_time()
    }

    pub fn required(&self) -> u64 {
        self.homes.iter().sum()
    }

    /// The same for all patterns with the same table. Of where the blank may end, only the regions matter.
    pub fn normalised(&self) -> Self {
        let free = self.grid.all() & !self.required();
        let knows_regions = self.dimensions.tracking == Tracking::Region && self.wildcards == 0;
        let blank_homes =
            if knows_regions { self.grid.region(free, self.blank_homes & free) } else { self.blank_homes };
        Self { blank_homes, ..self.clone() }
    }

    pub fn is_goal_set(&self, set: u64) -> bool {
        set & !self.wildcards == self.required()
    }

    /// The digits of an order that the goal cares about on this set, and what they must be.
    pub fn goal_digits(&self, set: u64) -> (u64, u64) {
        let width = self.dimensions.digit_bits();
        let (mut cared, mut wanted) = (0, 0);
        for (place, cell) in bits(set).enumerate() {
            if let Some(class) = self.homes.iter().position(|homes| homes >> cell & 1 == 1) {
                cared |= ((1 << width) - 1) << (place as u32 * width);
                wanted |= (class as u64) << (place as u32 * width);
            }
        }
        (cared, wanted)
    }

    /// Whether the goal is content with a blank that is somewhere in `zone`.
    pub fn is_goal_zone(&self, zone: u64) -> bool {
        self.dimensions.tracking == Tracking::Ignored || zone & self.blank_homes != 0
    }

    pub fn is_goal(&self, state: AbstractState, zone: u64) -> bool {
        let (cared, wanted) = self.goal_digits(state.set());
        self.is_goal_set(state.set()) && state.order() & cared == wanted && self.is_goal_zone(zone)
    }

    /// Bits stored for an entry. One is enough when the position itself tells its distance's parity.
    pub fn planes(&self) -> usize {
        let one_parity = match self.dimensions.tracking {
            Tracking::Cell => self.grid.is_one_colour(self.blank_homes),
            Tracking::Region | Tracking::Ignored => {
                self.required().count_ones() as usize == self.dimensions.tiles()
            }
        };
        if one_parity && self.dimensions.metric.counts_steps() { 1 } else { 2 }
    }

    /// The parity of a position's distance, in a table of one plane.
    pub fn parity(&self, set: u64, blank: usize) -> u32 {
        let lowest_home = self.blank_homes & self.blank_homes.wrapping_neg();
        match self.dimensions.tracking {
            Tracking::Cell => self.grid.parity(1 << blank ^ lowest_home),
            Tracking::Region | Tracking::Ignored => self.grid.parity(set ^ self.required()),
        }
    }

    /// An estimate.
    pub fn table_bytes(&self) -> usize {
        (self.dimensions.rows() * self.dimensions.orders() / 8.0 * self.planes() as f64) as usize
    }

    /// An estimate of the further bytes that building takes at its peak.
    pub fn scratch_bytes(&self) -> usize {
        if self.dimensions.is_identical() {
            return (self.dimensions.sets() * size_of::<[u64; 2]>() as f64) as usize;
        }
        // The builder pads rows to whole words. Its plane of closed entries is gone before the table comes.
        let plane = self.dimensions.rows() * (self.dimensions.orders() / 64.0).ceil() * 8.0;
        let closed_beyond_table = (plane - self.table_bytes() as f64).max(0.0);
        (plane * self.planes() as f64 + closed_beyond_table) as usize
    }
}

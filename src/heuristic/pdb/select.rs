//! Which tables to use for a goal, at each tier of cost.
//!
//! A collection is a list of partitions. The look-ups of a partition add up, and the largest sum is the bound.

use std::time::Duration;

use super::bit_goal::{BitGoal, GoalSymmetry};
use super::bit_grid::{MAX_OPEN, bits};
use super::build::expected_time;
use super::layout::LayoutKey;
use super::partition::Partitioner;
use super::pattern::{Pattern, Tracking};
use crate::puzzle::TileMetric;

pub const MAX_PARTITIONS: usize = 8;
/// Enough for two partitions of 6x6 into threes.
pub const MAX_LOOKUPS: usize = 24;
/// Boards up to these sizes keep to fewer look-ups, so that the search can use smaller nodes.
pub const SMALL_BOARD: usize = 16;
pub const SMALL_LOOKUPS: usize = 8;
const MEDIUM_BOARD: usize = 25;
const MEDIUM_LOOKUPS: usize = 16;
/// On 4x4, tables that tell more tiles apart only in threes need half the nodes that pairs do.
const MULTI_CLASS_TILES: usize = 3;
/// More pay only if they are chosen for the start.
pub const ADDITIVE_PARTITIONS: usize = 2;
/// More symmetric look-ups of one table cost more than they prune.
const SYMMETRIES_A_TABLE: usize = 2;

#[derive(Clone, Copy)]
pub struct Tier {
    /// The longest that one table may take to build.
    pub longest: Duration,
    /// How many tables that count every move to use, where such tables are used.
    pub non_additive_tables: usize,
}

pub const TIERS: [Tier; 6] = [
    Tier { longest: Duration::from_millis(5), non_additive_tables: 2 },
    Tier { longest: Duration::from_millis(35), non_additive_tables: 2 },
    Tier { longest: Duration::from_millis(250), non_additive_tables: 2 },
    Tier { longest: Duration::from_millis(2700), non_additive_tables: 2 },
    Tier { longest: Duration::from_millis(20_000), non_additive_tables: 4 },
    Tier { longest: Duration::from_millis(170_000), non_additive_tables: 2 },
];
pub const TIER_COUNT: usize = TIERS.len();
/// The strongest tier that a server can build for 4x4 before it is ready.
pub const START_UP_TIER: usize = 3;

/// One look-up: a pattern, and how a board maps onto it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Projection {
    pub pattern: Pattern,
    pub cells: [u8; MAX_OPEN],
    /// By [`crate::puzzle::Cell::code`].
    pub classes: Vec<Option<u8>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Collection {
    pub partitions: Vec<Vec<Projection>>,
    /// Partitions that a search may choose in their place.
    pub alternatives: Vec<Vec<Projection>>,
    /// One table holds the whole puzzle, so there is nothing to search.
    pub is_exact: bool,
}

impl Collection {
    /// `None` if no useful tables are that cheap.
    pub fn new(goal: &BitGoal, tier: Tier) -> Option<Self> {
        let mut selector = Selector {
            goal,
            tier,
            symmetries: goal.symmetries(),
            collection: Self::default(),
            seen: Vec::new(),
        };
        if !selector.add_exact() {
            match (goal.metric, goal.blanks.count) {
                (TileMetric::Single, 1) => {
                    selector.add_additive(Tracking::Region);
                    // Sums that leave out many identical tiles miss most of the moves.
                    if selector.kinds().any(|kind| !selector.affords(&apart(&[kind]), Tracking::Region)) {
                        selector.add_non_additive(1);
                    }
                }
                (TileMetric::Single, _) => selector.add_additive(Tracking::Ignored),
                (TileMetric::Multi, 1) => selector.add_non_additive(MULTI_CLASS_TILES),
                (TileMetric::Multi, _) => {}
            }
        }
        Some(selector.collection).filter(|collection| !collection.partitions.is_empty())
    }

    /// Each pattern once, the costliest first.
    pub fn patterns(&self) -> Vec<&Pattern> {
        let mut patterns: Vec<&Pattern> = Vec::new();
        for projection in self.partitions.iter().chain(&self.alternatives).flatten() {
            if !patterns.contains(&&projection.pattern) {
                patterns.push(&projection.pattern);
            }
        }
        patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.build_time()));
        patterns
    }

    pub fn build_time(&self) -> Duration {
        self.patterns().into_iter().map(Pattern::build_time).sum()
    }

    pub fn expected_time(&self) -> Duration {
        self.patterns().into_iter().map(expected_time).sum()
    }

    pub fn peak_bytes(&self) -> usize {
        peak_bytes(&self.patterns())
    }
}

/// An estimate of the most memory that building these takes, one table at a time.
pub fn peak_bytes(patterns: &[&Pattern]) -> usize {
    let layouts: foldhash::HashSet<_> = patterns.iter().map(|pattern| LayoutKey::of(pattern)).collect();
    layouts.iter().map(LayoutKey::bytes).sum::<usize>()
        + patterns.iter().map(|pattern| pattern.table_bytes()).sum::<usize>()
        + patterns.iter().map(|pattern| pattern.scratch_bytes()).max().unwrap_or(0)
}

/// The kinds in each class of a pattern.
type Classes = Vec<Vec<usize>>;

struct Selector<'a> {
    goal: &'a BitGoal,
    tier: Tier,
    symmetries: Vec<GoalSymmetry>,
    collection: Collection,
    /// The partitions added so far, in the board's own kinds.
    seen: Vec<(Tracking, Vec<Classes>)>,
}

fn apart(kinds: &[usize]) -> Classes {
    kinds.iter().map(|&kind| vec![kind]).collect()
}

/// The pattern that tells every position from every other.
fn whole_puzzle(goal: &BitGoal) -> (Classes, Tracking) {
    let mut kinds: Vec<_> = (0..goal.kinds.len()).collect();
    if goal.blanks.count > 1 {
        return (apart(&kinds), Tracking::Ignored);
    }
    // The commonest kind needs no tracking: it is wherever nothing else is.
    let commonest = kinds.iter().copied().max_by_key(|&kind| goal.kinds[kind].count);
    kinds.retain(|&kind| Some(kind) != commonest);
    (apart(&kinds), Tracking::Cell)
}

/// An estimate for the table of the whole puzzle, if there can be one within `most_bytes`.
pub fn exact_build_time(goal: &BitGoal, most_bytes: usize) -> Option<Duration> {
    let (classes, tracking) = whole_puzzle(goal);
    let pattern =
        Some(goal.pattern(&classes, tracking)).filter(|pattern| pattern.dimensions.is_possible())?;
    let bytes = pattern.table_bytes().saturating_add(pattern.scratch_bytes());
    (bytes <= most_bytes).then(|| expected_time(&pattern))
}

impl Selector<'_> {
    fn affords(&self, classes: &[Vec<usize>], tracking: Tracking) -> bool {
        let dimensions = self.goal.dimensions(classes, tracking);
        dimensions.is_possible() && dimensions.build_time() <= self.tier.longest
    }

    fn kinds(&self) -> impl Iterator<Item = usize> + use<> {
        0..self.goal.kinds.len()
    }

    fn is_named(&self, kind: usize) -> bool {
        self.goal.kinds[kind].homes != 0
    }

    fn add_exact(&mut self) -> bool {
        let (classes, tracking) = whole_puzzle(self.goal);
        self.collection.is_exact = self.affords(&classes, tracking);
        if self.collection.is_exact {
            self.add_images(&[classes], tracking, 1);
        }
        self.collection.is_exact
    }

    /// Additive partitions. The unnamed tiles take projection if they can, since their moves cost as much as any.
    fn add_additive(&mut self, tracking: Tracking) {
        let (kinds, too_many): (Vec<_>, Vec<_>) =
            self.kinds().partition(|&kind| self.affords(&apart(&[kind]), tracking));
        if too_many.iter().any(|&kind| self.is_named(kind)) {
            return;
        }
        let mut partitioner = Partitioner::new(self.goal);
        while self.seen.len() < ADDITIVE_PARTITIONS {
            let groups = partitioner.split(&kinds, &|group| self.affords(&apart(group), tracking));
            let known = self.seen.len();
            self.add_images(
                &groups.iter().map(|group| apart(group)).collect::<Vec<_>>(),
                tracking,
                ADDITIVE_PARTITIONS - known,
            );
            if self.seen.len() == known {
                return;
            }
            let added = self.seen[known..].iter().flat_map(|(_, tables)| tables);
            added.for_each(|classes| partitioner.discourage(&classes.concat()));
        }
    }

    /// Tables that count every move, each a partition of its own, for classes of up to `class_tiles` neighbouring tiles.
    fn add_non_additive(&mut self, class_tiles: usize) {
        let named: Vec<_> = self.kinds().filter(|&kind| self.is_named(kind)).collect();
        let nearness = Partitioner::new(self.goal);
        let mut partitioner = Partitioner::new(self.goal);
        let mut uses = vec![0; self.goal.kinds.len()];
        for _ in 0..self.tier.non_additive_tables {
            let tiles =
                |class: &[usize]| class.iter().map(|&kind| self.goal.kinds[kind].count).sum::<usize>();
            let mut left = partitioner.split(&named, &|class| tiles(class) <= class_tiles);
            left.iter().for_each(|class| partitioner.discourage(class));
            let mut chosen = Classes::new();
            while !left.is_empty() {
                let taken = chosen.concat();
                let appeal = |class: &[usize]| {
                    let of_kind = |&kind: &usize| {
                        self.remoteness(kind) / 100.0 + nearness.affinity_to(kind, &taken)
                            - 100.0 * uses[kind] as f32
                    };
                    class.iter().map(of_kind).sum::<f32>() / class.len() as f32
                };
                let best = (0..left.len()).max_by(|&a, &b| appeal(&left[a]).total_cmp(&appeal(&left[b])));
                chosen.push(left.swap_remove(best.expect("a class is left")));
                if !self.affords(&chosen, Tracking::Cell) {
                    chosen.pop();
                }
            }
            if chosen.is_empty() {
                return;
            }
            chosen.sort_unstable();
            let known = self.seen.len();
            self.add_images(&[chosen], Tracking::Cell, SYMMETRIES_A_TABLE);
            self.seen[known..]
                .iter()
                .flat_map(|(_, tables)| tables.concat().concat())
                .for_each(|kind| uses[kind] += 1);
        }
    }

    /// How far a kind ends from where the blank may, on average. Remote tiles are the costly ones.
    fn remoteness(&self, kind: usize) -> f32 {
        let (goal, grid) = (self.goal, &self.goal.grid);
        let (homes, blanks) = (goal.kinds[kind].homes, goal.ends(goal.blanks));
        let from =
            |home| bits(blanks).map(move |blank| grid.shape().distance(grid.place(home), grid.place(blank)));
        bits(homes).flat_map(from).sum::<usize>() as f32 / (homes.count_ones() * blanks.count_ones()) as f32
    }

    /// Adds a partition of these tables as it looks in up to `most` of the goal's symmetries, skipping repeats.
    fn add_images(&mut self, tables: &[Classes], tracking: Tracking, most: usize) {
        let room = match self.goal.grid.cells() {
            ..=SMALL_BOARD if !self.seen.is_empty() => SMALL_LOOKUPS,
            ..=MEDIUM_BOARD => MEDIUM_LOOKUPS,
            _ => MAX_LOOKUPS,
        };
        let most = MAX_PARTITIONS.min(self.seen.len() + most);
        for symmetry in &self.symmetries {
            let lookups: usize = self.collection.partitions.iter().map(Vec::len).sum();
            let mut as_seen: Vec<_> = tables.iter().map(|classes| seen_through(symmetry, classes)).collect();
            as_seen.sort_unstable();
            let as_seen = (tracking, as_seen);
            if self.seen.len() < most && lookups + tables.len() <= room && !self.seen.contains(&as_seen) {
                self.seen.push(as_seen);
                self.collection.partitions.push(
                    tables.iter().map(|classes| self.projection(symmetry, classes, tracking)).collect(),
                );
            }
        }
    }

    fn projection(&self, symmetry: &GoalSymmetry, classes: &Classes, tracking: Tracking) -> Projection {
        let class_of =
            |kind: &usize| classes.iter().position(|class| class.contains(kind)).map(|class| class as u8);
        Projection {
            pattern: self.goal.pattern(classes, tracking),
            cells: symmetry.cells,
            classes: std::iter::once(None).chain(symmetry.kinds.iter().map(class_of)).collect(),
        }
    }
}

/// The board's own kinds that a symmetry puts in each class.
fn seen_through(symmetry: &GoalSymmetry, classes: &Classes) -> Classes {
    let members = |class: &Vec<usize>| {
        (0..symmetry.kinds.len()).filter(|&kind| class.contains(&symmetry.kinds[kind])).collect()
    };
    let mut seen: Classes = classes.iter().map(members).collect();
    seen.sort_unstable();
    seen
}

//! The tables of every goal in use, within a fixed number of bytes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use foldhash::HashMap;
use parking_lot::Mutex;

use super::bit_goal::BitGoal;
use super::bit_grid::MAX_OPEN;
use super::catalogue::Catalogue;
use super::context::BuildContext;
use super::entry::{CacheEntry, Candidate, Upgrade};
use super::eviction;
use super::files::{Folder, Keep};
use super::loader::{IfMissing, Loader, is_worth_saving};
use super::lookup::PdbHeuristic;
use super::select::{Collection, exact_build_time};
use crate::budget::{Budget, Claim, Loan, Memory, Reservation, Stop, Workers};
use crate::puzzle::{Cell, Puzzle, Shape, TileMetric};

const MAX_GOALS: usize = 512;
/// When room is needed, idle tables outlast newer ones by this many times what they took to build.
const GRACE_PER_BUILD_TIME: u32 = 1000;
/// A request builds tables itself only if they should take no longer than this and a third of its time. It
/// stops after this long.
const LONGEST_STALL: Duration = Duration::from_millis(500);
const FOREVER: Duration = Duration::from_secs(100 * 365 * 86_400);

#[derive(PartialEq, Eq, Hash, Clone)]
struct GoalKey {
    shape: Shape,
    goal: Vec<Cell>,
    census: Vec<usize>,
    metric: TileMetric,
}

/// With the time of each one's last use.
type Entries = HashMap<GoalKey, (Arc<CacheEntry>, Instant)>;

pub struct PdbCache {
    pub(super) memory: Memory,
    pub(super) loader: Loader,
    entries: Mutex<Entries>,
    /// Read from the folder when first needed.
    pub(super) catalogues: OnceLock<BTreeMap<Shape, Catalogue>>,
    /// For work that no request waits on. It ends only by being cancelled.
    background_budget: Budget,
    /// The same with every core, for start-up and `prepare`.
    pub(super) preload_budget: Budget,
    /// The one thread that builds in the background.
    pub(super) builder: Workers,
}

impl GoalKey {
    fn new(puzzle: &Puzzle, metric: TileMetric) -> Option<Self> {
        let is_small = puzzle.start().iter().filter(|&&cell| cell != Cell::WALL).nth(MAX_OPEN).is_none();
        is_small.then(|| Self {
            shape: puzzle.shape(),
            goal: puzzle.goal().to_vec(),
            census: puzzle.census(),
            metric,
        })
    }
}

impl PdbCache {
    pub fn new(bytes: usize, folder: Option<PathBuf>) -> Arc<Self> {
        let spare_cores = std::thread::available_parallelism().map_or(0, |cores| cores.get() - 1);
        Arc::new(Self {
            memory: Memory::new(bytes),
            loader: Loader::new(folder.map(Folder::new)),
            entries: Mutex::default(),
            catalogues: OnceLock::new(),
            background_budget: Budget::alone(FOREVER, 0),
            preload_budget: Budget::new(Instant::now() + FOREVER, Memory::new(0), Workers::new(spare_cores)),
            builder: Workers::new(1),
        })
    }

    /// The goal of a canonical puzzle, if it has been met before.
    pub fn known_entry(&self, puzzle: &Puzzle, metric: TileMetric) -> Option<Arc<CacheEntry>> {
        let key = GoalKey::new(puzzle, metric)?;
        let mut entries = self.entries.lock();
        let (entry, used) = entries.get_mut(&key)?;
        *used = Instant::now();
        Some(Arc::clone(entry))
    }

    /// The goal of a canonical puzzle, unless the board is too large for tables.
    pub fn entry(&self, puzzle: &Puzzle, metric: TileMetric) -> Option<Arc<CacheEntry>> {
        self.known_entry(puzzle, metric).or_else(|| {
            let (key, goal) = (GoalKey::new(puzzle, metric)?, BitGoal::new(puzzle, metric)?);
            let catalogued = self.catalogue_for(&goal).and_then(|catalogue| catalogue.collection(&goal));
            let entry = CacheEntry::new(goal, catalogued);
            self.make_room_for_a_goal();
            Some(Arc::clone(&self.entries.lock().entry(key).or_insert((Arc::new(entry), Instant::now())).0))
        })
    }

    /// Gets any tables that the goal has earned: costly ones in the background, cheap ones now if `patience` allows.
    /// Returns the search time after which it is worth asking again.
    pub fn advance(
        self: &Arc<Self>,
        entry: &Arc<CacheEntry>,
        budget: &Budget,
        patience: Duration,
    ) -> Duration {
        loop {
            let upgrade = match entry.claim(
                &self.loader,
                self.memory.limit(),
                budget.remaining(),
                budget.workers().total(),
            ) {
                Ok(upgrade) => upgrade,
                Err(wait) => return wait,
            };
            let Candidate { cost, is_available, is_slow, .. } = upgrade.candidate;
            let if_missing = if is_available { IfMissing::GiveUp } else { IfMissing::Build(Keep::Earned) };
            if is_slow || cost > LONGEST_STALL.min(budget.remaining() / 3) {
                if let Some(builder) = self.builder.borrow_idle() {
                    // Beside a search on every core, the tables that it waits for would come twice as late.
                    let worker = budget.workers().occupy();
                    self.in_background(builder, Some(worker), vec![upgrade], if_missing);
                }
                return Duration::MAX;
            }
            if cost > patience {
                return Duration::MAX;
            }
            let stall = budget.for_at_most(LONGEST_STALL.min(budget.remaining() / 2));
            match self.upgrade(upgrade, if_missing, &stall) {
                // The next round hands tables that took too long to the background.
                Ok(true) | Err(Stop::Time) => {}
                Ok(false) | Err(Stop::Memory | Stop::Cancelled) => return Duration::MAX,
            }
        }
    }

    /// About how long a search takes to earn and build a table that solves every start outright.
    pub fn time_to_exact(&self, entry: &CacheEntry) -> Option<Duration> {
        exact_build_time(&entry.goal, self.memory.limit()).map(|time| time.saturating_mul(3))
    }

    pub(super) fn in_background(
        self: &Arc<Self>,
        builder: Loan,
        worker: Option<Claim>,
        upgrades: Vec<Upgrade>,
        if_missing: IfMissing,
    ) {
        let cache = Arc::clone(self);
        let spawned = std::thread::Builder::new().name("tables".to_owned()).spawn(move || {
            let _held = (worker, builder);
            for upgrade in upgrades {
                // A goal that gets no tables now may earn them again.
                let _ = cache.upgrade(upgrade, if_missing, &cache.background_budget);
            }
        });
        if let Err(fault) = spawned {
            tracing::warn!(%fault, "no thread could be started to build tables");
        }
    }

    /// Returns whether the goal got its tables, which it does not if it gave up on a missing file.
    pub(super) fn upgrade(
        &self,
        upgrade: Upgrade,
        if_missing: IfMissing,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let context = BuildContext { budget, room: &|bytes| self.make_room(bytes), report: &|_| {} };
        let collection = Arc::clone(&upgrade.candidate.collection);
        let patterns = collection.patterns();
        // Tables reserve their memory piece by piece, and nothing should go for pieces that cannot all come.
        let tables = match self.plan_eviction(&self.entries.lock(), self.loader.bytes_to_get(&patterns)) {
            Some(_) => Ok(()),
            None => Err(Stop::Memory),
        };
        let tables = tables.and_then(|()| self.loader.get_all(&patterns, if_missing, &context));
        match &tables {
            Ok(Some(tables)) => {
                let heuristic = PdbHeuristic::new(Arc::clone(&upgrade.entry.goal), &collection, tables);
                upgrade.install(heuristic, self.is_prepared(&collection));
            }
            Err(Stop::Time) => upgrade.postpone(),
            Ok(None) | Err(Stop::Memory | Stop::Cancelled) => upgrade.fail(),
        }
        tables.map(|tables| tables.is_some())
    }

    /// Whether `prepare` has stored all of its tables that are worth a file.
    pub(super) fn is_prepared(&self, collection: &Collection) -> bool {
        let mut costly =
            collection.patterns().into_iter().filter(|pattern| is_worth_saving(pattern)).peekable();
        costly.peek().is_some() && costly.all(|pattern| self.loader.stored(pattern) == Some(Keep::Prepared))
    }

    /// Evicts idle goals if that makes room, and none if it would not.
    pub(super) fn make_room(&self, bytes: usize) -> Result<Reservation, Stop> {
        loop {
            let reserved = self.memory.reserve(bytes);
            if reserved.is_ok() {
                return reserved;
            }
            let mut entries = self.entries.lock();
            let victims = self.plan_eviction(&entries, bytes).ok_or(Stop::Memory)?;
            let evicted: Vec<_> = victims.iter().map(|key| entries.remove(key)).collect();
            // Freeing large tables takes milliseconds, which look-ups must not wait for.
            drop(entries);
            drop(evicted);
        }
    }

    /// The goals whose eviction leaves room for `bytes`, if any do.
    fn plan_eviction(&self, entries: &Entries, bytes: usize) -> Option<Vec<GoalKey>> {
        let Some(lacking @ 1..) = bytes.checked_sub(self.memory.available()) else { return Some(Vec::new()) };
        let mut idle = least_valuable_first(entries);
        idle.retain(|(_, entry)| entry.heuristic().is_some());
        let count = eviction::victims(idle.iter().map(|(_, entry)| entry.heuristic()), lacking)?;
        Some(idle[..count].iter().map(|&(key, _)| key.clone()).collect())
    }

    /// Keeps the number of goals bounded, as many have no tables and so take none of the memory.
    fn make_room_for_a_goal(&self) {
        let mut entries = self.entries.lock();
        if entries.len() >= MAX_GOALS {
            let victim = least_valuable_first(&entries).first().map(|&(key, _)| key.clone());
            let _evicted = victim.and_then(|key| entries.remove(&key));
            drop(entries);
        }
    }

    /// Ends all building that no request waits on, for good.
    pub fn shut_down(&self) {
        self.background_budget.cancel();
        self.preload_budget.cancel();
    }

    pub fn tables(&self) -> usize {
        self.loader.tables()
    }

    pub fn bytes(&self) -> usize {
        self.memory.used()
    }

    pub fn tables_built(&self) -> u64 {
        self.loader.built.load(Relaxed)
    }

    pub fn is_building(&self) -> bool {
        self.builder.busy() > 0
    }
}

/// The goals that no search is using. Prepared ones come last.
fn least_valuable_first(entries: &Entries) -> Vec<(&GoalKey, &CacheEntry)> {
    let mut idle: Vec<_> = entries.iter().filter(|(_, (entry, _))| Arc::strong_count(entry) == 1).collect();
    idle.sort_by_cached_key(|(_, (entry, used))| {
        (entry.is_prepared(), *used + entry.worth() * GRACE_PER_BUILD_TIME)
    });
    idle.into_iter().map(|(key, (entry, _))| (key, &**entry)).collect()
}

//! The tables of every goal in use, within a fixed number of bytes.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use foldhash::HashMap;
use parking_lot::Mutex;

use super::files::{Folder, Keep};
use super::goal::{Goal, Upgrade};
use super::grid::MAX_OPEN;
use super::heuristic::Heuristic;
use super::recipe::exact_build_time;
use super::shelf::{IfMissing, Shelf};
use super::supply::Supply;
use super::target::Target;
use crate::budget::{Budget, Loan, Memory, Reservation, Stop, Workers};
use crate::puzzle::{Cell, Metric, Puzzle, Shape};

const MAX_GOALS: usize = 512;
/// When room is needed, idle tables outlast newer ones by this many times what they took to build.
const GRACE_PER_BUILD_TIME: u32 = 1000;
/// A request builds tables itself only if they take no longer than this, and a third of its time.
const LONGEST_STALL: Duration = Duration::from_millis(500);
const FOREVER: Duration = Duration::from_secs(100 * 365 * 86_400);

#[derive(PartialEq, Eq, Hash, Clone)]
struct GoalKey {
    shape: Shape,
    goal: Vec<Cell>,
    census: Vec<usize>,
    metric: Metric,
}

pub struct Store {
    pub(super) memory: Memory,
    pub(super) shelf: Shelf,
    /// With the time of each one's last use.
    goals: Mutex<HashMap<GoalKey, (Arc<Goal>, Instant)>>,
    /// For work that no request waits on. It ends only by being cancelled.
    unhurried: Budget,
    /// The same with every core, for start-up and `prepare`.
    pub(super) eager: Budget,
    /// The one thread that builds in the background.
    pub(super) builder: Workers,
}

impl GoalKey {
    fn new(puzzle: &Puzzle, metric: Metric) -> Option<Self> {
        let is_small = puzzle.start().iter().filter(|&&cell| cell != Cell::WALL).nth(MAX_OPEN).is_none();
        is_small.then(|| Self {
            shape: puzzle.shape(),
            goal: puzzle.goal().to_vec(),
            census: puzzle.census(),
            metric,
        })
    }
}

impl Store {
    pub fn new(bytes: usize, folder: Option<PathBuf>) -> Arc<Self> {
        let spare_cores = std::thread::available_parallelism().map_or(0, |cores| cores.get() - 1);
        Arc::new(Self {
            memory: Memory::new(bytes),
            shelf: Shelf::new(folder.map(Folder::new)),
            goals: Mutex::default(),
            unhurried: Budget::alone(FOREVER, 0),
            eager: Budget::new(Instant::now() + FOREVER, Memory::new(0), Workers::new(spare_cores)),
            builder: Workers::new(1),
        })
    }

    /// The goal of a canonical puzzle, if it has been met before.
    pub fn known_goal(&self, puzzle: &Puzzle, metric: Metric) -> Option<Arc<Goal>> {
        let key = GoalKey::new(puzzle, metric)?;
        let mut goals = self.goals.lock();
        let (goal, used) = goals.get_mut(&key)?;
        *used = Instant::now();
        Some(Arc::clone(goal))
    }

    /// The goal of a canonical puzzle, unless the board is too large for tables.
    pub fn goal(&self, puzzle: &Puzzle, metric: Metric) -> Option<Arc<Goal>> {
        self.known_goal(puzzle, metric).or_else(|| {
            let (key, goal) = (GoalKey::new(puzzle, metric)?, Goal::new(Target::new(puzzle, metric)?));
            if self.goals.lock().len() >= MAX_GOALS {
                self.evict(|_| true);
            }
            Some(Arc::clone(&self.goals.lock().entry(key).or_insert((Arc::new(goal), Instant::now())).0))
        })
    }

    /// Gets any tables that the goal has earned: costly ones in the background, cheap ones now if `patience` allows.
    /// Returns the search time after which it is worth asking again.
    pub fn advance(self: &Arc<Self>, goal: &Arc<Goal>, budget: &Budget, patience: Duration) -> Duration {
        loop {
            let upgrade = match goal.claim(&self.shelf, self.memory.limit()) {
                Ok(upgrade) => upgrade,
                Err(wait) => return wait,
            };
            let if_missing =
                if upgrade.offer.is_at_hand { IfMissing::GiveUp } else { IfMissing::Build(Keep::Earned) };
            let has_time = upgrade.offer.price <= budget.remaining() / 3;
            if !(has_time && upgrade.offer.price <= LONGEST_STALL)
                && let Some(builder) = self.builder.borrow_idle()
            {
                self.in_background(builder, vec![upgrade], if_missing);
                return Duration::MAX;
            }
            if !has_time || upgrade.offer.price > patience || !self.carry_out(upgrade, if_missing, budget) {
                return Duration::MAX;
            }
        }
    }

    /// About how long a search takes to earn and build a table that solves every start outright.
    pub fn time_to_exact(&self, goal: &Goal) -> Option<Duration> {
        exact_build_time(&goal.target, self.memory.limit()).map(|time| time.saturating_mul(3))
    }

    pub(super) fn in_background(
        self: &Arc<Self>,
        builder: Loan,
        upgrades: Vec<Upgrade>,
        if_missing: IfMissing,
    ) {
        let store = Arc::clone(self);
        let spawned = std::thread::Builder::new().name("tables".to_owned()).spawn(move || {
            let _builder = builder;
            for upgrade in upgrades {
                store.carry_out(upgrade, if_missing, &store.unhurried);
            }
        });
        if let Err(fault) = spawned {
            tracing::warn!(%fault, "no thread could be started to build tables");
        }
    }

    /// Returns whether the goal got its tables.
    pub(super) fn carry_out(&self, upgrade: Upgrade, if_missing: IfMissing, budget: &Budget) -> bool {
        let supply = Supply { budget, room: &|bytes| self.make_room(bytes), report: &|_| {} };
        let recipe = Arc::clone(&upgrade.offer.recipe);
        let Ok(Some(tables)) = self.shelf.get_all(&recipe.patterns(), if_missing, &supply, &|_, _| {}) else {
            upgrade.forfeit();
            return false;
        };
        let heuristic = Heuristic::new(Arc::clone(&upgrade.goal.target), &recipe, &tables);
        upgrade.install(heuristic);
        true
    }

    pub(super) fn make_room(&self, bytes: usize) -> Result<Reservation, Stop> {
        loop {
            let reserved = self.memory.reserve(bytes);
            if reserved.is_ok()
                || bytes > self.memory.limit()
                || !self.evict(|goal| goal.heuristic().is_some())
            {
                return reserved;
            }
        }
    }

    /// Forgets the least valuable goal that is not in use. Returns whether there was one.
    fn evict(&self, is_eligible: impl Fn(&Goal) -> bool) -> bool {
        let mut goals = self.goals.lock();
        let idle = goals.iter().filter(|(_, (goal, _))| Arc::strong_count(goal) == 1 && is_eligible(goal));
        let least = idle.min_by_key(|(_, (goal, used))| *used + goal.worth() * GRACE_PER_BUILD_TIME);
        let evicted = least.map(|(key, _)| key.clone()).and_then(|key| goals.remove(&key));
        // Freeing large tables takes milliseconds, which look-ups must not wait for.
        drop(goals);
        evicted.is_some()
    }

    /// Ends all building that no request waits on, for good.
    pub fn shut_down(&self) {
        self.unhurried.cancel();
        self.eager.cancel();
    }

    pub fn tables(&self) -> usize {
        self.shelf.tables()
    }

    pub fn bytes(&self) -> usize {
        self.memory.used()
    }

    pub fn tables_built(&self) -> u64 {
        self.shelf.built.load(Relaxed)
    }

    pub fn is_building(&self) -> bool {
        self.builder.busy() > 0
    }
}

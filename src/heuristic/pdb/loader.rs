//! Gets tables: those in use already, else from their files, else by building them.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use parking_lot::Mutex;

use super::build::{build, expected_time};
use super::context::BuildContext;
use super::files::{Folder, Keep};
use super::layout::{Layout, LayoutKey};
use super::pattern::Pattern;
use super::table::Table;
use crate::budget::{Budget, Stop};

/// Cheaper tables are not worth a file.
const WORTH_SAVING: Duration = Duration::from_millis(300);
const LOAD_NANOS_PER_BYTE: u64 = 1;

pub fn is_worth_saving(pattern: &Pattern) -> bool {
    pattern.build_time() >= WORTH_SAVING
}

/// Tables stay here only while something else holds them.
pub struct Loader {
    pub folder: Option<Folder>,
    /// By [`Pattern::normalised`], so that goals that name the same cells share them.
    tables: Mutex<HashMap<Pattern, Weak<Table>>>,
    layouts: Mutex<HashMap<LayoutKey, Weak<Layout>>>,
    pub built: AtomicU64,
}

/// What to do about a table that is neither in use nor in a sound file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfMissing {
    GiveUp,
    Build(Keep),
    BuildUnsaved,
}

impl Loader {
    pub fn new(folder: Option<Folder>) -> Self {
        Self { folder, tables: Mutex::default(), layouts: Mutex::default(), built: AtomicU64::new(0) }
    }

    pub fn tables(&self) -> usize {
        self.tables.lock().values().filter(|table| table.strong_count() > 0).count()
    }

    pub fn stored(&self, pattern: &Pattern) -> Option<Keep> {
        self.folder.as_ref()?.holds(pattern)
    }

    /// Whether getting this table takes little time, because it is cheap or has been built before.
    pub fn is_available(&self, pattern: &Pattern) -> bool {
        !is_worth_saving(pattern) || self.in_use(pattern).is_some() || self.stored(pattern).is_some()
    }

    /// An estimate of the time that getting this table takes.
    pub fn cost(&self, pattern: &Pattern) -> Duration {
        if self.in_use(pattern).is_some() {
            Duration::ZERO
        } else if is_worth_saving(pattern) && self.stored(pattern).is_some() {
            Duration::from_nanos(pattern.table_bytes() as u64 * LOAD_NANOS_PER_BYTE)
        } else {
            expected_time(pattern)
        }
    }

    /// An estimate of the most memory that getting these tables adds.
    pub fn bytes_to_get(&self, patterns: &[&Pattern]) -> usize {
        let missing: Vec<_> = patterns.iter().filter(|pattern| self.in_use(pattern).is_none()).collect();
        let layouts: HashSet<_> = missing.iter().map(|pattern| LayoutKey::of(pattern)).collect();
        let unbuilt =
            missing.iter().filter(|pattern| !is_worth_saving(pattern) || self.stored(pattern).is_none());
        layouts.iter().filter(|key| self.layout_in_use(key).is_none()).map(LayoutKey::bytes).sum::<usize>()
            + missing.iter().map(|pattern| pattern.table_bytes()).sum::<usize>()
            + unbuilt.map(|pattern| pattern.scratch_bytes()).max().unwrap_or(0)
    }

    /// Gets every table, with any idle workers. `None` if it gave up on one.
    pub fn get_all(
        &self,
        patterns: &[&Pattern],
        if_missing: IfMissing,
        context: &BuildContext,
    ) -> Result<Option<Vec<Arc<Table>>>, Stop> {
        let get = |index: usize| self.get(patterns[index], if_missing, context);
        let held = Mutex::new(Vec::new());
        in_parallel(patterns.len(), context.budget, &|index| {
            let table = get(index);
            held.lock().push(table);
        });
        // Those made are found in use. One that lacked memory beside another's building gets a second try.
        (0..patterns.len()).map(get).collect()
    }

    pub fn get(
        &self,
        pattern: &Pattern,
        if_missing: IfMissing,
        context: &BuildContext,
    ) -> Result<Option<Arc<Table>>, Stop> {
        if let Some(table) = self.in_use(pattern) {
            return Ok(Some(table));
        }
        context.check()?;
        let folder = self.folder.as_ref().filter(|_| is_worth_saving(pattern));
        let mut table = Table::blank(pattern, self.layout(pattern, context)?, context)?;
        if !folder.map_or(Ok(false), |folder| folder.load(&mut table, context))? {
            if folder.is_some() && if_missing == IfMissing::GiveUp {
                return Ok(None);
            }
            build(&mut table, context)?;
            self.built.fetch_add(1, Relaxed);
            if let (Some(folder), IfMissing::Build(keep)) = (folder, if_missing) {
                folder.report(folder.save(&table, keep));
            }
        }
        Ok(Some(share(&self.tables, pattern.normalised(), table)))
    }

    fn in_use(&self, pattern: &Pattern) -> Option<Arc<Table>> {
        self.tables.lock().get(&pattern.normalised())?.upgrade()
    }

    fn layout_in_use(&self, key: &LayoutKey) -> Option<Arc<Layout>> {
        self.layouts.lock().get(key)?.upgrade()
    }

    fn layout(&self, pattern: &Pattern, context: &BuildContext) -> Result<Arc<Layout>, Stop> {
        let key = LayoutKey::of(pattern);
        self.layout_in_use(&key)
            .map_or_else(|| Ok(share(&self.layouts, key.clone(), Layout::new(key, context)?)), Ok)
    }
}

/// Does a job for each index below `count`, on this thread and any idle workers.
pub fn in_parallel(count: usize, budget: &Budget, job: &(dyn Fn(usize) + Sync)) {
    let next = AtomicUsize::new(0);
    let work = |may_go_on: &dyn Fn() -> bool| {
        while let Some(index) = may_go_on().then(|| next.fetch_add(1, Relaxed)).filter(|&index| index < count)
        {
            job(index);
        }
    };
    std::thread::scope(|scope| {
        for loan in (1..count).map_while(|_| budget.workers().borrow_idle()) {
            // Without the thread, this one does the work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || work(&|| !loan.is_recalled()));
        }
        work(&|| true);
    });
}

/// Offers a new value to later callers, or takes the twin that another thread made meanwhile.
fn share<K: Eq + std::hash::Hash, V>(shared: &Mutex<HashMap<K, Weak<V>>>, key: K, value: V) -> Arc<V> {
    let mut shared = shared.lock();
    shared.retain(|_, value| value.strong_count() > 0);
    let slot = shared.entry(key).or_default();
    slot.upgrade().unwrap_or_else(|| {
        let value = Arc::new(value);
        *slot = Arc::downgrade(&value);
        value
    })
}

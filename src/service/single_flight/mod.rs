//! Single flight: one job serves all the callers that want it at once, each with its own deadline.
//!
//! A job that cannot be done at once on a free worker gets a leader task, which lives for as long as any caller waits.

mod call;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};
use tokio::sync::watch;
use tokio::task::AbortHandle;
use tokio::time::{sleep, sleep_until, timeout};

use super::failure::Failure;
use super::limits::Allowance;
use super::pool::{GRACE, Job, PANICKED, Pool};
use super::queue::Permit;
use crate::budget::{Budget, Stop, Workers};
use call::Call;

pub use call::{Handle, Meter, Status};

/// With less time than this, a search begins with an attempt, which may use the grace.
const SHORT_TIME: Duration = Duration::from_millis(100);

/// What a search still gets once the server is closing: enough for an easy one to finish.
const CLOSING_TIME: Duration = Duration::from_millis(200);

/// And what it gets after that, if it has nothing to show.
const LAST_GRACE: Duration = Duration::from_secs(2);

pub struct SingleFlight<J: Job> {
    pool: Arc<Pool>,
    closing: watch::Receiver<bool>,
    entries: Mutex<Entries<J>>,
    shared: AtomicU64,
}

type Entries<J> = HashMap<Arc<J>, Entry<J>>;

struct Entry<J: Job> {
    call: Arc<Call<J>>,
    deadlines: Vec<Instant>,
    leader: Option<AbortHandle>,
}

/// One caller's interest in a call, until dropped.
pub struct Waiter<'a, J: Job> {
    single_flight: &'a SingleFlight<J>,
    call: Arc<Call<J>>,
    deadline: Instant,
}

impl<J: Job> SingleFlight<J> {
    pub fn new(pool: Arc<Pool>, closing: watch::Receiver<bool>) -> Arc<Self> {
        Arc::new(Self { pool, closing, entries: Mutex::default(), shared: AtomicU64::new(0) })
    }

    /// How many callers have joined a search that was already under way.
    pub fn shared(&self) -> u64 {
        self.shared.load(Relaxed)
    }

    /// A request that takes no stored answer gets one of its own, on the same pool.
    pub fn open_to(self: &Arc<Self>, time: Allowance) -> Arc<Self> {
        if time.uses_cache {
            Arc::clone(self)
        } else {
            Self::new(Arc::clone(&self.pool), self.closing.clone())
        }
    }

    /// The search for this job, if one is under way.
    pub fn find(&self, job: &J) -> Option<Handle<J>> {
        self.entries.lock().get(job).map(|entry| Handle(Arc::clone(&entry.call)))
    }

    async fn wait(&self, call: &Arc<Call<J>>, deadline: Instant) -> Result<Status<J>, Failure> {
        let mut stages = call.stage.subscribe();
        let cut = tokio::select! {
            biased;
            _ = stages.wait_for(|stage| stage.end.is_some()) => Stop::Time,
            () = sleep_until(deadline.into()) => Stop::Time,
            () = self.closing_time() => Stop::Cancelled,
        };
        let presentable = async {
            tokio::select! {
                biased;
                _ = stages.wait_for(|stage| stage.end.is_some() || J::are_presentable(&call.results)) => {}
                never = self.rescue(call) => match never {},
            }
        };
        let left = deadline.saturating_duration_since(Instant::now());
        let _ = timeout(left.min(LAST_GRACE) + GRACE, presentable).await;
        let stage = *stages.borrow();
        let stop = match stage.end {
            Some(end) => end?,
            None if stage.attempted || stage.started.is_some() || J::are_presentable(&call.results) => {
                Some(cut)
            }
            None => return Err(Failure::NeverBegun),
        };
        Ok(Status { handle: Handle(Arc::clone(call)), stop, started: stage.started })
    }

    /// A search that plans for a later deadline may have no answer yet, though an attempt would find one.
    async fn rescue(&self, call: &Arc<Call<J>>) -> Infallible {
        let stage = *call.stage.borrow();
        if stage.started.is_some() && !stage.attempted {
            let _ = self.attempt(call).await;
        }
        std::future::pending().await
    }

    async fn closing_time(&self) {
        let _ = self.closing.clone().wait_for(|&closing| closing).await;
        sleep(CLOSING_TIME).await;
    }

    /// Joins the search, or begins it from `results`.
    pub fn join(self: &Arc<Self>, job: Arc<J>, results: J::Results, deadline: Instant) -> Waiter<'_, J> {
        let mut entries = self.entries.lock();
        let entry = entries.entry(job).or_insert_with_key(|job| {
            let budget = self.pool.solver.budget(deadline);
            let (job, stage) = (Arc::clone(job), watch::Sender::default());
            let call = Arc::new(Call { job, results, budget, stage });
            let leader = Arc::clone(self).begin(Arc::clone(&call));
            Entry { call, deadlines: Vec::new(), leader }
        });
        self.shared.fetch_add(u64::from(!entry.deadlines.is_empty()), Relaxed);
        entry.deadlines.push(deadline);
        entry.follow_deadlines();
        Waiter { single_flight: self, call: Arc::clone(&entry.call), deadline }
    }

    /// Most jobs find a worker free and end there. A leader's wake-ups would be much of their time.
    fn begin(self: Arc<Self>, call: Arc<Call<J>>) -> Option<AbortHandle> {
        let planned = call.budget.deadline();
        let Some(permit) = self.free_worker(&call) else {
            return Some(tokio::spawn(self.lead(call, planned, None)).abort_handle());
        };
        call.start();
        tokio::task::spawn_blocking(move || {
            let end = catch_unwind(AssertUnwindSafe(|| call.run(&self.pool))).or(Err(PANICKED));
            drop(permit);
            let mut entries = self.entries.lock();
            match (end, entries.get_mut(&call.job).filter(|entry| Arc::ptr_eq(&entry.call, &call))) {
                (Ok(stop @ Some(_)), Some(entry)) => {
                    entry.leader =
                        Some(tokio::spawn(Arc::clone(&self).lead(call, planned, stop)).abort_handle());
                }
                _ => Self::end(entries, &call, end),
            }
        });
        None
    }

    fn free_worker(&self, call: &Call<J>) -> Option<Permit> {
        (call.budget.remaining() > SHORT_TIME).then(|| self.pool.hard.try_enter()).flatten()
    }

    /// `stopped` is what cut short the run that it takes over from, which had the deadline `planned`.
    async fn lead(self: Arc<Self>, call: Arc<Call<J>>, mut planned: Instant, mut stopped: Option<Stop>) {
        loop {
            let end = self.work(&call, stopped.take()).await;
            let entries = self.entries.lock();
            // A caller with more time may have joined just as the search was winding up.
            let extended = call.budget.deadline() > planned && call.budget.remaining() > SHORT_TIME;
            if end != Ok(Some(Stop::Time)) || !extended {
                return Self::end(entries, &call, end);
            }
            planned = call.budget.deadline();
        }
    }

    fn end(mut entries: MutexGuard<Entries<J>>, call: &Arc<Call<J>>, end: Result<Option<Stop>, Failure>) {
        if entries.get(&call.job).is_some_and(|entry| Arc::ptr_eq(&entry.call, call)) {
            entries.remove(&call.job);
        }
        drop(entries);
        call.stage.send_modify(|stage| stage.end = Some(end));
    }

    async fn work(&self, call: &Arc<Call<J>>, mut stop: Option<Stop>) -> Result<Option<Stop>, Failure> {
        if stop.is_none() {
            match self.free_worker(call) {
                Some(permit) => stop = self.run(call, permit).await?,
                None if self.attempt(call).await? => return Ok(None),
                None => return self.run(call, self.pool.hard.enter().await?).await,
            }
        }
        // Other searches may hold all the memory, but attempts have their own.
        let rescued = stop == Some(Stop::Memory) && self.attempt(call).await?;
        Ok(stop.filter(|_| !rescued))
    }

    async fn attempt(&self, call: &Arc<Call<J>>) -> Result<bool, Failure> {
        let permit = self.pool.attempt_queue(&*call.job).enter().await?;
        // Nobody is woken for this: it only tells a late answer from one that was never begun.
        call.stage.send_if_modified(|stage| {
            (stage.attempted, stage.threads) = (true, stage.threads + 1);
            false
        });
        let call = Arc::clone(call);
        let attempt = move |pool: &Pool| {
            let deadline = call.budget.deadline() + GRACE;
            let budget = Budget::new(deadline, pool.attempt_memory.clone(), Workers::new(0));
            let finished = call.job.attempt(&pool.solver, &budget, &call.results);
            call.budget.tally().add(budget.tally().nodes(), budget.tally().method());
            call.stage.send_modify(|stage| stage.threads -= 1);
            finished
        };
        self.pool.spawn(permit, attempt).await
    }

    async fn run(&self, call: &Arc<Call<J>>, permit: Permit) -> Result<Option<Stop>, Failure> {
        call.start();
        let call = Arc::clone(call);
        self.pool.spawn(permit, move |pool| call.run(pool)).await
    }
}

impl<J: Job> Entry<J> {
    /// The search lasts as long as its most patient caller. Returns whether it has any.
    fn follow_deadlines(&self) -> bool {
        self.deadlines.iter().max().map(|&latest| self.call.budget.set_deadline(latest)).is_some()
    }
}

impl<J: Job> Waiter<'_, J> {
    pub fn handle(&self) -> Handle<J> {
        Handle(Arc::clone(&self.call))
    }

    /// Waits for the search's end, or the caller's deadline.
    pub async fn wait(self) -> Result<Status<J>, Failure> {
        self.single_flight.wait(&self.call, self.deadline).await
    }
}

impl<J: Job> Drop for Waiter<'_, J> {
    fn drop(&mut self) {
        let mut entries = self.single_flight.entries.lock();
        let entry = entries.get_mut(&self.call.job);
        let Some(entry) = entry.filter(|entry| Arc::ptr_eq(&entry.call, &self.call)) else {
            return;
        };
        if let Some(mine) = entry.deadlines.iter().position(|&deadline| deadline == self.deadline) {
            entry.deadlines.swap_remove(mine);
        }
        if !entry.follow_deadlines() {
            entry.call.budget.cancel();
            entry.leader.iter().for_each(AbortHandle::abort);
            entries.remove(&self.call.job);
        }
    }
}

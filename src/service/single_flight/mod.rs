//! Single flight: one job serves all the callers that want it at once, each with its own deadline.
//!
//! A leader task runs it, and lives for as long as any caller waits.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::task::AbortHandle;
use tokio::time::{sleep, sleep_until, timeout};

use super::failure::Failure;
use super::limits::Allowance;
use super::pool::{GRACE, Job, Pool};
use super::queue::Permit;
use crate::budget::{Budget, Stop, Tally, Workers};

/// With less time than this, a search begins with an attempt, which may use the grace.
const SHORT_TIME: Duration = Duration::from_millis(100);

/// What a search still gets once the server is closing: enough for an easy one to finish.
const CLOSING_TIME: Duration = Duration::from_millis(200);

/// And what it gets after that, if it has nothing to show.
const LAST_GRACE: Duration = Duration::from_secs(2);

pub struct SingleFlight<J: Job> {
    pool: Arc<Pool>,
    closing: watch::Receiver<bool>,
    entries: Mutex<HashMap<Arc<J>, Entry<J>>>,
    shared: AtomicU64,
}

/// How a search stood when one caller stopped waiting for it.
pub struct Status<J: Job> {
    pub handle: Handle<J>,
    /// What cut it short, if anything did.
    pub stop: Option<Stop>,
    /// When it got a worker, if it did.
    pub started: Option<Instant>,
}

/// A view of a search, which does not keep it going.
pub struct Handle<J: Job>(Arc<Call<J>>);

/// A view of the work that a search has done.
pub struct Meter {
    budget: Budget,
    stage: watch::Receiver<Stage>,
}

struct Call<J: Job> {
    job: Arc<J>,
    results: J::Results,
    budget: Budget,
    stage: watch::Sender<Stage>,
}

#[derive(Clone, Copy, Default)]
struct Stage {
    /// Whether an attempt has begun.
    attempted: bool,
    started: Option<Instant>,
    /// The threads that are working on it.
    threads: u32,
    end: Option<Result<Option<Stop>, Failure>>,
}

struct Entry<J: Job> {
    call: Arc<Call<J>>,
    deadlines: Vec<Instant>,
    leader: AbortHandle,
}

/// One caller's interest in a call, until dropped.
pub struct Waiter<'a, J: Job> {
    single_flight: &'a SingleFlight<J>,
    call: Arc<Call<J>>,
    deadline: Instant,
}

impl<J: Job> Handle<J> {
    pub fn job(&self) -> &J {
        &self.0.job
    }

    pub fn results(&self) -> &J::Results {
        &self.0.results
    }

    pub fn meter(&self) -> Meter {
        Meter { budget: self.0.budget.clone(), stage: self.0.stage.subscribe() }
    }
}

impl Meter {
    /// A search adds its last nodes as it ends, just after its caller's deadline.
    pub async fn read(&mut self) -> &Tally {
        let _ = timeout(GRACE, self.stage.wait_for(|stage| stage.threads == 0)).await;
        self.budget.tally()
    }
}

impl<J: Job> Status<J> {
    /// Whether others kept it from the memory that it could have had alone. Attempts have only a little.
    pub fn was_crowded_out(&self) -> bool {
        self.started.is_none() || self.handle.0.budget.memory().is_crowded()
    }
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
            let leader = tokio::spawn(Arc::clone(self).lead(Arc::clone(&call))).abort_handle();
            Entry { call, deadlines: Vec::new(), leader }
        });
        self.shared.fetch_add(u64::from(!entry.deadlines.is_empty()), Relaxed);
        entry.deadlines.push(deadline);
        entry.follow_deadlines();
        Waiter { single_flight: self, call: Arc::clone(&entry.call), deadline }
    }

    async fn lead(self: Arc<Self>, call: Arc<Call<J>>) {
        loop {
            let planned = call.budget.deadline();
            let end = self.work(&call).await;
            let mut entries = self.entries.lock();
            // A caller with more time may have joined just as the search was winding up.
            let extended = call.budget.deadline() > planned && call.budget.remaining() > SHORT_TIME;
            if end == Ok(Some(Stop::Time)) && extended {
                continue;
            }
            if entries.get(&call.job).is_some_and(|entry| Arc::ptr_eq(&entry.call, &call)) {
                entries.remove(&call.job);
            }
            drop(entries);
            return call.stage.send_modify(|stage| stage.end = Some(end));
        }
    }

    async fn work(&self, call: &Arc<Call<J>>) -> Result<Option<Stop>, Failure> {
        if call.budget.remaining() > SHORT_TIME
            && let Some(permit) = self.pool.hard.try_enter()
        {
            let stop = self.run(call, permit).await?;
            // Other searches may hold all the memory, but attempts have their own.
            let rescued = stop == Some(Stop::Memory) && self.attempt(call).await?;
            return Ok(stop.filter(|_| !rescued));
        }
        if self.attempt(call).await? {
            return Ok(None);
        }
        self.run(call, self.pool.hard.enter().await?).await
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
        call.stage.send_modify(|stage| {
            (stage.started, stage.threads) = (stage.started.or(Some(Instant::now())), stage.threads + 1);
        });
        let call = Arc::clone(call);
        let run = move |pool: &Pool| {
            let _claim = pool.solver.workers().occupy();
            let stop = call.job.run(&pool.solver, &call.budget, &call.results).err();
            // The leader is about to tell of the end, unless it was aborted. Waking a thread twice is costly.
            call.stage.send_if_modified(|stage| {
                stage.threads -= 1;
                call.budget.check().is_err()
            });
            stop
        };
        self.pool.spawn(permit, run).await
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
            entry.leader.abort();
            entries.remove(&self.call.job);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::service::shares::{LEAST_MEMORY, Shares};
    use crate::solver::Solver;

    const HOUR: Duration = Duration::from_secs(3600);

    /// Reserves memory, waits until it is told to go on, and then panics or ends.
    #[derive(PartialEq, Eq, Hash)]
    struct Scripted {
        panics: bool,
    }

    impl Job for Scripted {
        type Results = Arc<std::sync::Barrier>;

        fn cost(&self) -> usize {
            0
        }

        fn attempt(&self, solver: &Solver, budget: &Budget, results: &Self::Results) -> bool {
            self.run(solver, budget, results).is_ok()
        }

        fn run(&self, _: &Solver, budget: &Budget, go: &Self::Results) -> Result<(), Stop> {
            let _memory = budget.memory().reserve(1000)?;
            go.wait();
            go.wait();
            assert!(!self.panics, "as the test asked");
            Ok(())
        }

        fn are_presentable(_: &Self::Results) -> bool {
            false
        }
    }

    /// With one worker. The server closes when the sender is dropped.
    fn single_flight() -> (Arc<SingleFlight<Scripted>>, watch::Sender<bool>) {
        let (shares, closing) = (Shares::new(LEAST_MEMORY, None).unwrap(), watch::Sender::new(false));
        let pool = Pool::new(Solver::new(0, shares.searches, 1, None), &shares);
        (SingleFlight::new(Arc::new(pool), closing.subscribe()), closing)
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn a_panic_fails_only_its_own_callers_and_leaks_nothing() {
        let ((flight, _closing), go) = (single_flight(), Arc::new(std::sync::Barrier::new(2)));
        for panics in [true, false] {
            let join =
                || flight.join(Arc::new(Scripted { panics }), Arc::clone(&go), Instant::now() + HOUR).wait();
            // Both callers have joined before the job is let go on.
            let release = async { tokio::task::block_in_place(|| [go.wait(), go.wait()]) };
            let (first, second, _) = tokio::join!(biased; join(), join(), release);
            let expected = if panics { Err(Failure::Bug("a search panicked")) } else { Ok(None) };
            assert_eq!([first, second].map(|status| status.map(|status| status.stop)), [expected; 2]);
            let Pool { solver, hard, .. } = &*flight.pool;
            assert_eq!((solver.search_memory().used(), solver.workers().busy(), hard.running()), (0, 0, 0));
        }
        assert_eq!(flight.shared(), 2);
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn an_attempt_that_outlasts_the_deadline_is_a_timeout_and_no_overload() {
        let ((flight, _closing), go) = (single_flight(), Arc::new(std::sync::Barrier::new(2)));
        let join = flight.join(Arc::new(Scripted { panics: false }), Arc::clone(&go), Instant::now()).wait();
        let (status, _) = tokio::join!(biased; join, async { tokio::task::block_in_place(|| go.wait()) });
        go.wait();
        assert_eq!(status.map(|status| status.stop), Ok(Some(Stop::Time)));
    }
}

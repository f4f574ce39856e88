//! Scripted jobs on a pool with one worker.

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
fn single_flight<J: Job>() -> (Arc<SingleFlight<J>>, watch::Sender<bool>) {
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

/// Is cut short once, and then ends.
#[derive(PartialEq, Eq, Hash)]
struct CutShort {
    lacks_memory: bool,
}

impl Job for CutShort {
    /// What lets its first run end, and a count of its runs and attempts.
    type Results = (Arc<std::sync::Barrier>, AtomicU64);

    fn cost(&self) -> usize {
        0
    }

    fn attempt(&self, solver: &Solver, budget: &Budget, results: &Self::Results) -> bool {
        self.run(solver, budget, results).is_ok()
    }

    fn run(&self, _: &Solver, _: &Budget, (go, runs): &Self::Results) -> Result<(), Stop> {
        if runs.fetch_add(1, Relaxed) > 0 {
            return Ok(());
        }
        go.wait();
        Err(if self.lacks_memory { Stop::Memory } else { Stop::Time })
    }

    fn are_presentable(_: &Self::Results) -> bool {
        false
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_first_run_that_lacks_memory_or_is_given_more_time_is_followed_up() {
    let ((flight, _closing), go) = (single_flight(), Arc::new(std::sync::Barrier::new(2)));
    for (lacks_memory, more_time, runs) in
        [(true, Duration::ZERO, 2), (false, HOUR, 2), (false, Duration::ZERO, 1)]
    {
        let deadline = Instant::now() + HOUR;
        let join = |deadline| {
            flight.join(Arc::new(CutShort { lacks_memory }), (Arc::clone(&go), 0.into()), deadline)
        };
        let (_first, second) = (join(deadline), join(deadline + more_time));
        tokio::task::block_in_place(|| go.wait());
        let Status { stop, handle, .. } = second.wait().await.unwrap();
        assert_eq!((stop, handle.results().1.load(Relaxed)), ((runs == 1).then_some(Stop::Time), runs));
    }
}

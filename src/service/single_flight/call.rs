//! One job under way, and the views that callers have of it.

use std::sync::Arc;
use std::time::Instant;

use tokio::sync::watch;
use tokio::time::timeout;

use crate::budget::{Budget, Stop, Tally};
use crate::service::failure::Failure;
use crate::service::pool::{GRACE, Job, Pool};

/// How a search stood when one caller stopped waiting for it.
pub struct Status<J: Job> {
    pub handle: Handle<J>,
    /// What cut it short, if anything did.
    pub stop: Option<Stop>,
    /// When it got a worker, if it did.
    pub started: Option<Instant>,
}

/// A view of a search, which does not keep it going.
pub struct Handle<J: Job>(pub(super) Arc<Call<J>>);

/// A view of the work that a search has done.
pub struct Meter {
    budget: Budget,
    stage: watch::Receiver<Stage>,
}

pub(super) struct Call<J: Job> {
    pub job: Arc<J>,
    pub results: J::Results,
    pub budget: Budget,
    pub stage: watch::Sender<Stage>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Stage {
    /// Whether an attempt has begun.
    pub attempted: bool,
    pub started: Option<Instant>,
    /// The threads that are working on it.
    pub threads: u32,
    pub end: Option<Result<Option<Stop>, Failure>>,
}

impl<J: Job> Call<J> {
    /// It has a worker, and [`Call::run`] is to follow.
    pub fn start(&self) {
        self.stage.send_modify(|stage| {
            (stage.started, stage.threads) = (stage.started.or(Some(Instant::now())), stage.threads + 1);
        });
    }

    /// Returns what cut it short, if anything did.
    pub fn run(&self, pool: &Pool) -> Option<Stop> {
        let _claim = pool.solver.workers().occupy();
        let stop = self.job.run(&pool.solver, &self.budget, &self.results).err();
        // Callers that still wait are about to hear of the end, and waking a thread twice is costly.
        self.stage.send_if_modified(|stage| {
            stage.threads -= 1;
            self.budget.check().is_err()
        });
        stop
    }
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

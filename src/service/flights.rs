//! Shares one search between all the callers that want it at once, each with its own deadline.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::task::AbortHandle;
use tokio::time::{sleep, sleep_until, timeout};

use super::Failure;
use super::lane::Turn;
use super::pool::{GRACE, Pool, Search};
use crate::budget::{Budget, Stop, Workers};

/// With less time than this, a search begins with an attempt, which may use the grace.
const HURRY: Duration = Duration::from_millis(100);

/// What a search still gets once the server is closing: enough for an easy one to finish.
const LAST_CALL: Duration = Duration::from_millis(200);

/// And what it gets after that, if it has nothing to show.
const LAST_GRACE: Duration = Duration::from_secs(2);

pub struct Flights<S: Search> {
    pool: Arc<Pool>,
    closing: watch::Receiver<bool>,
    bookings: Mutex<HashMap<Arc<S>, Booking<S>>>,
    shared: AtomicU64,
}

/// How a search stood when one caller stopped waiting for it.
pub struct Landing<S: Search> {
    flight: Arc<Flight<S>>,
    /// What cut it short, if anything did.
    pub stop: Option<Stop>,
    /// When it got a worker, if it did.
    pub seated: Option<Instant>,
}

struct Flight<S: Search> {
    search: Arc<S>,
    notes: S::Notes,
    budget: Budget,
    stage: watch::Sender<Stage>,
}

#[derive(Clone, Copy, Default)]
struct Stage {
    attempted: bool,
    seated: Option<Instant>,
    end: Option<Result<Option<Stop>, Failure>>,
}

struct Booking<S: Search> {
    flight: Arc<Flight<S>>,
    deadlines: Vec<Instant>,
    pilot: AbortHandle,
}

/// One caller's interest in a flight, until dropped.
struct Ticket<'a, S: Search> {
    flights: &'a Flights<S>,
    flight: Arc<Flight<S>>,
    deadline: Instant,
}

impl<S: Search> Landing<S> {
    pub fn notes(&self) -> &S::Notes {
        &self.flight.notes
    }
}

impl<S: Search> Flights<S> {
    pub fn new(pool: Arc<Pool>, closing: watch::Receiver<bool>) -> Arc<Self> {
        Arc::new(Self { pool, closing, bookings: Mutex::default(), shared: AtomicU64::new(0) })
    }

    /// How many callers have joined a search that was already under way.
    pub fn shared(&self) -> u64 {
        self.shared.load(Relaxed)
    }

    /// Joins the search, or begins it from `notes`, and waits for its end or the deadline.
    pub async fn fly(
        self: &Arc<Self>,
        search: Arc<S>,
        notes: S::Notes,
        deadline: Instant,
    ) -> Result<Landing<S>, Failure> {
        let ticket = self.book(search, notes, deadline);
        let flight = &ticket.flight;
        let mut stages = flight.stage.subscribe();
        let cut = tokio::select! {
            biased;
            _ = stages.wait_for(|stage| stage.end.is_some()) => Stop::Time,
            () = sleep_until(deadline.into()) => Stop::Time,
            () = self.last_call() => Stop::Cancelled,
        };
        let presentable = async {
            tokio::select! {
                biased;
                _ = stages.wait_for(|stage| stage.end.is_some() || S::will_do(&flight.notes)) => {}
                never = self.rescue(flight) => match never {},
            }
        };
        let left = deadline.saturating_duration_since(Instant::now());
        let _ = timeout(left.min(LAST_GRACE) + GRACE, presentable).await;
        let stage = *stages.borrow();
        let stop = match stage.end {
            Some(end) => end?,
            None if stage.attempted || stage.seated.is_some() || S::will_do(&flight.notes) => Some(cut),
            None => return Err(Failure::NeverBegun),
        };
        Ok(Landing { flight: Arc::clone(flight), stop, seated: stage.seated })
    }

    /// A search that plans for a later deadline may have no answer yet, though an attempt would find one.
    async fn rescue(&self, flight: &Arc<Flight<S>>) -> Infallible {
        let stage = *flight.stage.borrow();
        if stage.seated.is_some() && !stage.attempted {
            let _ = self.attempt(flight).await;
        }
        std::future::pending().await
    }

    async fn last_call(&self) {
        let _ = self.closing.clone().wait_for(|&closing| closing).await;
        sleep(LAST_CALL).await;
    }

    fn book(self: &Arc<Self>, search: Arc<S>, notes: S::Notes, deadline: Instant) -> Ticket<'_, S> {
        let mut bookings = self.bookings.lock();
        let booking = bookings.entry(search).or_insert_with_key(|search| {
            let budget = Budget::new(deadline, self.pool.search_memory.clone(), self.pool.workers.clone());
            let (search, stage) = (Arc::clone(search), watch::Sender::default());
            let flight = Arc::new(Flight { search, notes, budget, stage });
            let pilot = tokio::spawn(Arc::clone(self).pilot(Arc::clone(&flight))).abort_handle();
            Booking { flight, deadlines: Vec::new(), pilot }
        });
        self.shared.fetch_add(u64::from(!booking.deadlines.is_empty()), Relaxed);
        booking.deadlines.push(deadline);
        booking.follow_deadlines();
        Ticket { flights: self, flight: Arc::clone(&booking.flight), deadline }
    }

    async fn pilot(self: Arc<Self>, flight: Arc<Flight<S>>) {
        loop {
            let planned = flight.budget.deadline();
            let end = self.search(&flight).await;
            let mut bookings = self.bookings.lock();
            // A caller with more time may have joined just as the search was winding up.
            let extended = flight.budget.deadline() > planned && flight.budget.remaining() > HURRY;
            if end == Ok(Some(Stop::Time)) && extended {
                continue;
            }
            if bookings.get(&flight.search).is_some_and(|booking| Arc::ptr_eq(&booking.flight, &flight)) {
                bookings.remove(&flight.search);
            }
            drop(bookings);
            return flight.stage.send_modify(|stage| stage.end = Some(end));
        }
    }

    async fn search(&self, flight: &Arc<Flight<S>>) -> Result<Option<Stop>, Failure> {
        if flight.budget.remaining() > HURRY
            && let Some(turn) = self.pool.hard.try_enter()
        {
            let stop = self.run(flight, turn).await?;
            // Other searches may hold all the memory, but attempts have their own.
            let rescued = stop == Some(Stop::Memory) && self.attempt(flight).await?;
            return Ok(stop.filter(|_| !rescued));
        }
        if self.attempt(flight).await? {
            return Ok(None);
        }
        self.run(flight, self.pool.hard.enter().await?).await
    }

    async fn attempt(&self, flight: &Arc<Flight<S>>) -> Result<bool, Failure> {
        let turn = self.pool.attempt_lane(&*flight.search).enter().await?;
        let flight = Arc::clone(flight);
        let attempt = move |pool: &Pool| {
            let deadline = flight.budget.deadline() + GRACE;
            let budget = Budget::new(deadline, pool.attempt_memory.clone(), Workers::new(0));
            let finished = flight.search.attempt(&pool.solver, &budget, &flight.notes);
            flight.stage.send_modify(|stage| stage.attempted = true);
            finished
        };
        self.pool.spawn(turn, attempt).await
    }

    async fn run(&self, flight: &Arc<Flight<S>>, turn: Turn) -> Result<Option<Stop>, Failure> {
        flight.stage.send_modify(|stage| stage.seated = stage.seated.or(Some(Instant::now())));
        let flight = Arc::clone(flight);
        let run = move |pool: &Pool| {
            let _seat = pool.workers.occupy();
            flight.search.run(&pool.solver, &flight.budget, &flight.notes).err()
        };
        self.pool.spawn(turn, run).await
    }
}

impl<S: Search> Booking<S> {
    /// The search lasts as long as its most patient caller. Returns whether it has any.
    fn follow_deadlines(&self) -> bool {
        self.deadlines.iter().max().map(|&latest| self.flight.budget.set_deadline(latest)).is_some()
    }
}

impl<S: Search> Drop for Ticket<'_, S> {
    fn drop(&mut self) {
        let mut bookings = self.flights.bookings.lock();
        let booking = bookings.get_mut(&self.flight.search);
        let Some(booking) = booking.filter(|booking| Arc::ptr_eq(&booking.flight, &self.flight)) else {
            return;
        };
        if let Some(mine) = booking.deadlines.iter().position(|&deadline| deadline == self.deadline) {
            booking.deadlines.swap_remove(mine);
        }
        if !booking.follow_deadlines() {
            booking.flight.budget.cancel();
            booking.pilot.abort();
            bookings.remove(&self.flight.search);
        }
    }
}

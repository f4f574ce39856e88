//! Runs ever wider passes, on this thread and on any workers that are idle.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::Scope;
use std::time::{Duration, Instant};

use super::answer;
use super::pace::{Forecast, Pace, Watch};
use super::view::View;
use crate::budget::{Budget, Stop};
use crate::search::{Problem, Progress};

/// Each pass has this many times as long as the one before, so the early ones cost little.
const GROWTH: u32 = 12;
/// A pass is worth starting when it has this long for each expected layer.
const LEAST_TIME_PER_LAYER: Duration = Duration::from_micros(2);
/// For each move of a constructed solution: the time to build it, check it and offer it.
const FINISHING_TIME_PER_MOVE: Duration = Duration::from_nanos(90);
const LEAST_FINISHING_TIME: Duration = Duration::from_micros(300);
/// Passes on more threads than this add next to nothing.
const MOST_THREADS: usize = 4;

pub struct Improver<'a> {
    problem: &'a Problem,
    views: Vec<View>,
    finishing: Duration,
    threads: AtomicUsize,
}

impl<'a> Improver<'a> {
    pub fn new(problem: &'a Problem, budget: &Budget, progress: &Progress) -> Self {
        let views = View::all(problem, budget, progress);
        let finishing =
            LEAST_FINISHING_TIME + FINISHING_TIME_PER_MOVE * progress.findings().length().unwrap_or(0);
        Self { problem, views, finishing, threads: AtomicUsize::new(1) }
    }

    pub fn run(&self, budget: &Budget, progress: &Progress) -> Result<(), Stop> {
        let watch = Watch { budget, progress, loan: None };
        std::thread::scope(|scope| self.work(watch, 0, || self.recruit(scope, watch)))
    }

    fn recruit<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, watch: Watch<'scope>) {
        while self.threads.load(Relaxed) < MOST_THREADS {
            let Some(loan) = watch.budget.workers().borrow_idle() else { return };
            let number = self.threads.fetch_add(1, Relaxed);
            let help = move || {
                // Whatever stops a helper for good stops the first thread too, which reports it.
                let _ = self.work(Watch { loan: Some(&loan), ..watch }, number, || ());
                self.threads.fetch_sub(1, Relaxed);
            };
            if std::thread::Builder::new().spawn_scoped(scope, help).is_err() {
                self.threads.fetch_sub(1, Relaxed);
                return;
            }
        }
    }

    /// Runs passes until no time is left for one that could do better.
    fn work(&self, watch: Watch, mut style: usize, recruit: impl Fn()) -> Result<(), Stop> {
        let mut last_time = Duration::ZERO;
        loop {
            watch.check()?;
            let (remaining, began) = (watch.budget.remaining(), Instant::now());
            if remaining < last_time / 2 {
                return Ok(());
            }
            recruit();
            let favourite = self.views.iter().min_by_key(|view| view.shortest.load(Relaxed));
            let favourite = favourite.expect("a problem is a view of itself");
            let least = (LEAST_TIME_PER_LAYER * favourite.layers.load(Relaxed) as u32).max(2 * last_time);
            let times = std::iter::successors(Some(remaining / GROWTH), |&time| Some(time / GROWTH));
            let mut may_do_better = false;
            if let Some(time) = times.take_while(|&time| time > least).last() {
                // Early passes also tell which view deserves the last one.
                for view in &self.views {
                    let budget = watch.budget.for_at_most(time);
                    may_do_better |= self.try_pass(view, style, Watch { budget: &budget, ..watch })?;
                }
                last_time = time;
            } else {
                may_do_better = self.try_pass(favourite, style, watch)?;
                // Time is left over when memory kept the beam narrow, or the deadline has moved.
                (last_time, style) = (began.elapsed(), style + MOST_THREADS + 1);
            }
            if !may_do_better {
                return Ok(());
            }
        }
    }

    /// Says whether a wider pass might do better.
    fn try_pass(&self, view: &View, style: usize, watch: Watch) -> Result<bool, Stop> {
        let forecast = Forecast {
            layers: view.layers.load(Relaxed),
            finishing: self.finishing,
            sharers: self.threads.load(Relaxed),
            widest: usize::MAX,
        };
        let mut pace = Pace::new(watch, forecast);
        match view.solve(style, &mut pace) {
            Ok(Some(steps)) => {
                view.shortest.fetch_min(answer::offer(self.problem, &steps, watch.progress), Relaxed);
            }
            Ok(None) => {}
            Err(Stop::Time) => return Ok(true),
            Err(stop) => return Err(stop),
        }
        Ok(pace.was_full || pace.is_spent())
    }
}

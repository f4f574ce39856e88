//! Runs ever wider passes, then shortens stretches of the best solution, on this thread and on idle workers.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::Scope;
use std::time::{Duration, Instant};

use super::pace::{Forecast, Pace, Watch};
use super::score::scatter;
use super::stretch::Stretch;
use super::view::View;
use crate::budget::{Budget, Stop};
use crate::puzzle::Problem;
use crate::search::Progress;
use crate::search::steps::Steps;

/// Each pass has this many times as long as the one before, so the early ones cost little.
const GROWTH: u32 = 16;
/// An early pass is worth starting when it has this long for each expected layer.
const LEAST_TIME_PER_LAYER: Duration = Duration::from_micros(2);
/// For each expected layer: the time to finish by construction, check the solution and offer it.
const FINISHING_TIME_PER_LAYER: Duration = Duration::from_nanos(200);
const LEAST_FINISHING_TIME: Duration = Duration::from_micros(500);
/// Passes on more threads than this add next to nothing.
const MOST_THREADS: usize = 4;
/// The longest stretch, as a share of the solution.
const LONGEST_STRETCH: f64 = 0.7;
/// Any beam gets shorter stretches right the first time.
const FEWEST_MOVES_IN_STRETCH: usize = 24;
/// With time to spare, a pass at the whole problem follows this many stretches.
const STRETCHES_IN_A_ROW: usize = 3;

pub struct Improver<'a> {
    problem: &'a Problem,
    views: Vec<View>,
    finishing: Duration,
    threads: AtomicUsize,
    /// Numbers the tries that follow the widening, so that no two are alike.
    tries: AtomicUsize,
}

impl<'a> Improver<'a> {
    pub fn new(problem: &'a Problem, budget: &Budget, progress: &Progress) -> Self {
        let views = View::all(problem, budget, progress);
        let finishing =
            LEAST_FINISHING_TIME + FINISHING_TIME_PER_LAYER * views[0].layers.load(Relaxed) as u32;
        Self { problem, views, finishing, threads: 1.into(), tries: MOST_THREADS.into() }
    }

    pub fn run(&self, budget: &Budget, progress: &Progress) -> Result<(), Stop> {
        let watch = Watch { budget, progress, loan: None };
        std::thread::scope(|scope| self.work(watch, 0, &|| self.recruit(scope, watch)))
    }

    fn recruit<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, watch: Watch<'scope>) {
        while self.threads.load(Relaxed) < MOST_THREADS {
            let Some(loan) = watch.budget.workers().borrow_idle() else { return };
            let style = self.threads.fetch_add(1, Relaxed);
            let help = move || {
                // The first thread reports any stop that is not the helper's own.
                let _ = self.work(Watch { loan: Some(&loan), ..watch }, style, &|| ());
                self.threads.fetch_sub(1, Relaxed);
            };
            if std::thread::Builder::new().spawn_scoped(scope, help).is_err() {
                self.threads.fetch_sub(1, Relaxed);
                return;
            }
        }
    }

    fn work(&self, watch: Watch, mut style: usize, recruit: &dyn Fn()) -> Result<(), Stop> {
        let mut last_time = Duration::ZERO;
        while let Some(pass_time) = self.widen(watch, style, last_time, recruit)? {
            // Much time is left only when memory kept the beam narrow, or the deadline has moved.
            let mut stretches = 0;
            while stretches < STRETCHES_IN_A_ROW || watch.budget.remaining() < pass_time {
                if !self.shorten(watch, pass_time, stretches)? {
                    break;
                }
                stretches += 1;
            }
            if watch.budget.remaining() < pass_time {
                break;
            }
            (last_time, style) = (pass_time, self.tries.fetch_add(1, Relaxed));
        }
        Ok(())
    }

    /// Runs passes up to one that may use all the time left, and says how long that one took.
    /// `None` when no wider pass can do better.
    fn widen(
        &self,
        watch: Watch,
        style: usize,
        mut last_time: Duration,
        recruit: &dyn Fn(),
    ) -> Result<Option<Duration>, Stop> {
        loop {
            watch.check()?;
            recruit();
            let (favourite, began) = (&self.views[self.favourite()], Instant::now());
            let least = (LEAST_TIME_PER_LAYER * favourite.layers.load(Relaxed) as u32).max(2 * last_time);
            let times = std::iter::successors(Some(watch.budget.remaining()), |&time| Some(time / GROWTH));
            let Some(time) = times.skip(1).take_while(|&time| time > least.max(2 * self.finishing)).last()
            else {
                return Ok(self.try_whole(favourite, style, watch, None)?.then(|| began.elapsed()));
            };
            // Early passes also tell which view deserves the last one.
            let mut may_do_better = false;
            for view in &self.views {
                may_do_better |= match self.try_whole(view, style, watch, Some(time)) {
                    Err(Stop::Memory) if !std::ptr::eq(view, favourite) => false,
                    outcome => outcome?,
                };
            }
            if !may_do_better {
                return Ok(None);
            }
            last_time = time;
        }
    }

    fn try_whole(
        &self,
        view: &View,
        style: usize,
        watch: Watch,
        time: Option<Duration>,
    ) -> Result<bool, Stop> {
        self.try_pass(view, style, watch, time, |steps| {
            view.shortest.fetch_min(steps.offer(self.problem, watch.progress)?, Relaxed);
            Ok(())
        })
    }

    /// Solves a stretch again, as long a one as the time allows at the last pass's width, if there is one.
    fn shorten(&self, watch: Watch, pass_time: Duration, round: usize) -> Result<bool, Stop> {
        let Some(best) = watch.progress.findings().best else { return Ok(false) };
        let time = watch.budget.remaining().min(pass_time.mul_f64(LONGEST_STRETCH));
        let moves = (best.len() as f64 * time.div_duration_f64(pass_time)) as usize;
        if moves < FEWEST_MOVES_IN_STRETCH || time < self.finishing {
            return Ok(false);
        }
        watch.check()?;
        // A beam errs most near its goal, so each end is best solved from that end.
        let (number, latest) = (self.tries.fetch_add(1, Relaxed), best.len() - moves);
        let (first, style) = match round {
            0 => (latest, number | 1),
            1 => (0, number & !1),
            _ => (scatter(number) as usize % (latest + 1), number),
        };
        let stretch = Stretch::new(self.problem, best, first..first + moves);
        let views = View::all(&stretch.problem, watch.budget, &stretch.progress());
        let view = views.get(self.favourite()).unwrap_or(&views[0]);
        self.try_pass(view, style, watch, Some(time), |steps| {
            stretch.replaced_by(steps).offer(self.problem, watch.progress).map(drop)
        })
    }

    /// Says whether a wider pass might do better.
    fn try_pass(
        &self,
        view: &View,
        style: usize,
        watch: Watch,
        time: Option<Duration>,
        found: impl Fn(Steps) -> Result<(), Stop>,
    ) -> Result<bool, Stop> {
        let forecast = Forecast {
            layers: view.layers.load(Relaxed),
            time,
            finishing: self.finishing,
            sharers: self.threads.load(Relaxed),
            widest: usize::MAX,
        };
        let mut pace = Pace::new(watch, forecast);
        view.solve(style, &mut pace)?.map_or(Ok(()), found)?;
        Ok(pace.was_full || pace.is_spent())
    }

    /// The index of the view that has done best.
    fn favourite(&self) -> usize {
        (0..self.views.len()).min_by_key(|&index| self.views[index].shortest.load(Relaxed)).unwrap_or(0)
    }
}

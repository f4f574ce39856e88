//! Runs ever wider passes, then shortens stretches of the best solution, on this thread and on idle workers.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::Scope;
use std::time::Duration;

use super::formulation::Formulation;
use super::hash::mix;
use super::stretch::Stretch;
use super::width::{Context, Forecast, WidthControl};
use crate::budget::{Budget, Stop};
use crate::puzzle::Problem;
use crate::search::progress::Progress;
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

pub struct AnytimeBeam<'a> {
    problem: &'a Problem,
    formulations: Vec<Formulation>,
    finishing: Duration,
    threads: AtomicUsize,
    /// Numbers the tries that follow the widening, so that no two are alike.
    tries: AtomicUsize,
}

impl<'a> AnytimeBeam<'a> {
    pub fn new(problem: &'a Problem, budget: &Budget, progress: &Progress) -> Self {
        let formulations = Formulation::all(problem, budget, progress);
        let finishing =
            LEAST_FINISHING_TIME + FINISHING_TIME_PER_LAYER * formulations[0].layers.load(Relaxed) as u32;
        Self { problem, formulations, finishing, threads: 1.into(), tries: MOST_THREADS.into() }
    }

    pub fn run(&self, budget: &Budget, progress: &Progress) -> Result<(), Stop> {
        let context = Context { budget, progress, loan: None };
        std::thread::scope(|scope| self.work(context, 0, &|| self.spawn_helpers(scope, context)))
    }

    fn spawn_helpers<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, context: Context<'scope>) {
        while self.threads.load(Relaxed) < MOST_THREADS {
            let Some(loan) = context.budget.workers().borrow_idle() else { return };
            let variant = self.threads.fetch_add(1, Relaxed);
            let help = move || {
                // The first thread reports any stop that is not the helper's own.
                let _ = self.work(Context { loan: Some(&loan), ..context }, variant, &|| ());
                self.threads.fetch_sub(1, Relaxed);
            };
            if std::thread::Builder::new().spawn_scoped(scope, help).is_err() {
                self.threads.fetch_sub(1, Relaxed);
                return;
            }
        }
    }

    fn work(&self, context: Context, mut variant: usize, spawn_helpers: &dyn Fn()) -> Result<(), Stop> {
        let mut last_time = Duration::ZERO;
        while let Some(pass_time) = self.widen(context, variant, last_time, spawn_helpers)? {
            // Much time is left only when memory kept the beam narrow, or the deadline has moved.
            let mut stretches = 0;
            while stretches < STRETCHES_IN_A_ROW || context.budget.remaining() < pass_time {
                if !self.shorten(context, pass_time, stretches)? {
                    break;
                }
                stretches += 1;
            }
            if context.budget.remaining() < pass_time {
                break;
            }
            (last_time, variant) = (pass_time, self.tries.fetch_add(1, Relaxed));
        }
        Ok(())
    }

    /// Runs passes up to one that may use all the time left, and says how long that one took.
    /// `None` when no wider pass can do better.
    fn widen(
        &self,
        context: Context,
        variant: usize,
        mut last_time: Duration,
        spawn_helpers: &dyn Fn(),
    ) -> Result<Option<Duration>, Stop> {
        loop {
            context.check()?;
            spawn_helpers();
            let (preferred, began) = (&self.formulations[self.preferred()], context.budget.now());
            let least = (LEAST_TIME_PER_LAYER * preferred.layers.load(Relaxed) as u32).max(2 * last_time);
            let times = std::iter::successors(Some(context.budget.remaining()), |&time| Some(time / GROWTH));
            let Some(time) = times.skip(1).take_while(|&time| time > least.max(2 * self.finishing)).last()
            else {
                return Ok(self
                    .try_whole(preferred, variant, context, None)?
                    .then(|| context.budget.now() - began));
            };
            // Early passes also tell which formulation deserves the last one.
            let mut may_do_better = false;
            for formulation in &self.formulations {
                may_do_better |= match self.try_whole(formulation, variant, context, Some(time)) {
                    Err(Stop::Memory) if !std::ptr::eq(formulation, preferred) => false,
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
        formulation: &Formulation,
        variant: usize,
        context: Context,
        time: Option<Duration>,
    ) -> Result<bool, Stop> {
        self.try_pass(formulation, variant, context, time, |steps| {
            formulation
                .shortest
                .fetch_min(steps.offer_within(self.problem, context.budget, context.progress)?, Relaxed);
            Ok(())
        })
    }

    /// Solves a stretch again, as long a one as the time allows at the last pass's width, if there is one.
    fn shorten(&self, context: Context, pass_time: Duration, round: usize) -> Result<bool, Stop> {
        let Some(best) = context.progress.findings().best else { return Ok(false) };
        let time = context.budget.remaining().min(pass_time.mul_f64(LONGEST_STRETCH));
        let moves = (best.len() as f64 * time.div_duration_f64(pass_time)) as usize;
        if moves < FEWEST_MOVES_IN_STRETCH || time < self.finishing {
            return Ok(false);
        }
        context.check()?;
        // A beam errs most near its goal, so each end is best solved from that end.
        let (number, latest) = (self.tries.fetch_add(1, Relaxed), best.len() - moves);
        let (first, variant) = match round {
            0 => (latest, number | 1),
            1 => (0, number & !1),
            _ => (mix(number) as usize % (latest + 1), number),
        };
        let stretch = Stretch::new(self.problem, best, first..first + moves, context.budget)?;
        let formulations =
            Formulation::all(&stretch.problem, context.budget, &stretch.progress(context.budget)?);
        let formulation = formulations.get(self.preferred()).unwrap_or(&formulations[0]);
        self.try_pass(formulation, variant, context, Some(time), |steps| {
            stretch
                .replaced_by(steps, context.budget)?
                .offer_within(self.problem, context.budget, context.progress)
                .map(drop)
        })
    }

    /// Says whether a wider pass might do better.
    fn try_pass(
        &self,
        formulation: &Formulation,
        variant: usize,
        context: Context,
        time: Option<Duration>,
        found: impl Fn(Steps) -> Result<(), Stop>,
    ) -> Result<bool, Stop> {
        let forecast = Forecast {
            layers: formulation.layers.load(Relaxed),
            time,
            finishing: self.finishing,
            threads: self.threads.load(Relaxed),
            widest: usize::MAX,
        };
        let mut control = WidthControl::new(context, forecast);
        formulation.solve(variant, &mut control)?.map_or(Ok(()), found)?;
        Ok(control.was_full || control.is_out_of_time())
    }

    /// The index of the formulation that has done best.
    fn preferred(&self) -> usize {
        (0..self.formulations.len())
            .min_by_key(|&index| self.formulations[index].shortest.load(Relaxed))
            .unwrap_or(0)
    }
}

//! Runs ever wider passes, and local search in the time that they leave, on this thread and on idle workers.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::Scope;
use std::time::Duration;

use super::formulation::Formulation;
use super::local_search::LocalSearch;
use super::weights::Weights;
use super::width::{Context, Ending, Forecast, Subtrees, WidthControl};
use crate::budget::{Budget, Stop};
use crate::puzzle::TileProblem;
use crate::search::progress::Progress;
use crate::search::steps::Steps;

/// Each pass has this many times as long as the one before, so the early ones cost little.
const GROWTH: u32 = 16;
/// An early pass is worth starting when it has this long for each expected layer.
const LEAST_TIME_PER_LAYER: Duration = Duration::from_micros(2);
/// For each expected layer, for each cell, and besides: the time to finish by construction, check the solution and offer it.
const FINISHING_TIME_PER_LAYER: Duration = Duration::from_nanos(200);
const FINISHING_TIME_PER_CELL: Duration = Duration::from_micros(2);
const LEAST_FINISHING_TIME: Duration = Duration::from_micros(300);
/// Passes on more threads than this add next to nothing.
const MOST_THREADS: usize = 4;
/// A helper's last pass takes a formulation of its own, unless that has done worse than the best by this factor.
const TOLERATED_EXCESS: f64 = 1.08;
/// When passes are this much longer than the best solution, even a far wider one is unlikely to beat it.
const HOPELESS_EXCESS: f64 = 1.2;
/// The last pass then gets only this fraction of the time left.
const HOPELESS_FRACTION: u32 = 4;
/// With more, the best positions of a part would have too few ancestors to fall evenly.
const MOST_PARTS: f64 = 64.0;
/// Restarts begin this wide, and widen by this factor once each formulation has had its turn.
const FIRST_WIDTH: f64 = 120.0;
const WIDENING: f64 = 2.5;
/// After a restart, local search gets this share of the time that it took.
const LOCAL_SHARE: f64 = 0.25;
/// A restart that is unlikely to pay gets this fraction of the time left, and local search this much more.
const DOUBTFUL_FRACTION: u32 = 12;
const LOCAL_SHARE_IN_DOUBT: f64 = 3.0;
/// On a board of up to this size, any restart may be the one that gets through, however badly the others did.
const MOST_LUCKY_CELLS: usize = 64;

/// How one pass differs from the others on its formulation.
#[derive(Clone, Copy)]
struct Pass {
    /// Of the weights.
    variant: usize,
    subtrees: Subtrees,
    time: Option<Duration>,
    widest: usize,
}

const PLAIN: Pass = Pass { variant: 0, subtrees: Subtrees::ALL, time: None, widest: usize::MAX };

/// What kept a pass from doing better.
#[derive(PartialEq)]
enum Limit {
    Nothing,
    Time,
    Memory,
}

pub struct AnytimeBeam<'a> {
    problem: &'a TileProblem,
    formulations: Vec<Formulation>,
    local_search: LocalSearch<'a>,
    ending: Ending,
    finishing: Duration,
    threads: AtomicUsize,
    /// Numbers the early passes, which take the formulations in turn.
    trials: AtomicUsize,
    /// Numbers the passes that vary their weights, so that no two are alike.
    variants: AtomicUsize,
}

impl<'a> AnytimeBeam<'a> {
    pub fn new(problem: &'a TileProblem, formulations: Vec<Formulation>) -> Self {
        let layers = formulations[0].layers.load(Relaxed) as u32;
        Self {
            problem,
            formulations,
            local_search: LocalSearch::new(problem),
            ending: Weights::new(problem).ending(problem.puzzle.shape()),
            finishing: LEAST_FINISHING_TIME
                + FINISHING_TIME_PER_CELL * problem.puzzle.shape().cells() as u32
                + FINISHING_TIME_PER_LAYER * layers,
            threads: 1.into(),
            trials: 0.into(),
            variants: 1.into(),
        }
    }

    pub fn run(&self, budget: &Budget, progress: &Progress) -> Result<(), Stop> {
        let context = Context { budget, progress, loan: None };
        std::thread::scope(|scope| self.work(context, 0, &|| self.spawn_helpers(scope, context)))
    }

    fn spawn_helpers<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, context: Context<'scope>) {
        while self.threads.load(Relaxed) < MOST_THREADS {
            let Some(loan) = context.budget.workers().borrow_idle() else { return };
            let rank = self.threads.fetch_add(1, Relaxed);
            let help = move || {
                // The first thread reports any stop that is not the helper's own.
                let _ = self.work(Context { loan: Some(&loan), ..context }, rank, &|| ());
                self.threads.fetch_sub(1, Relaxed);
            };
            if std::thread::Builder::new().spawn_scoped(scope, help).is_err() {
                self.threads.fetch_sub(1, Relaxed);
                return;
            }
        }
    }

    fn work(&self, context: Context, rank: usize, spawn_helpers: &dyn Fn()) -> Result<(), Stop> {
        let puzzle = &self.problem.puzzle;
        if puzzle.has_walls() || Weights::new(self.problem).is_near_goal {
            self.restart(context, spawn_helpers)
        } else {
            self.widen(context, rank, spawn_helpers)
        }
    }

    /// Where a pass may get stuck at any width, many passes that differ beat one wide one.
    fn restart(&self, context: Context, spawn_helpers: &dyn Fn()) -> Result<(), Stop> {
        let is_large = self.problem.puzzle.shape().cells() > MOST_LUCKY_CELLS;
        loop {
            spawn_helpers();
            let (began, number) = (context.budget.now(), self.trials.fetch_add(1, Relaxed));
            let count = self.formulations.len();
            let widest = (FIRST_WIDTH * WIDENING.powf(number as f64 / count as f64)) as usize;
            // On a large board, passes must first show that they can keep up with local search.
            let is_doubtful = is_large && (number < count || !self.do_passes_lead(context));
            let time = is_doubtful.then(|| context.budget.remaining() / DOUBTFUL_FRACTION);
            let pass = Pass { variant: number / count, time, widest, ..PLAIN };
            if self.pass(&self.formulations[number % count], pass, context)? == Limit::Nothing {
                return Ok(());
            }
            let spent = context.budget.now() - began;
            let share = if is_doubtful { LOCAL_SHARE_IN_DOUBT } else { LOCAL_SHARE };
            let is_last = context.budget.remaining() < 2 * self.finishing;
            if !self.search_locally(context, spent.mul_f64(share))? && is_last {
                return Ok(());
            }
        }
    }

    /// Elsewhere width decides, so one pass gets nearly all the time.
    fn widen(&self, context: Context, rank: usize, spawn_helpers: &dyn Fn()) -> Result<(), Stop> {
        let (budget, mut last_time) = (context.budget, Duration::ZERO);
        spawn_helpers();
        while let Some(time) = self.early_time(budget, last_time) {
            let count = self.early_passes();
            for _ in 0..count {
                let formulation =
                    &self.formulations[self.trials.fetch_add(1, Relaxed) % self.formulations.len()];
                if self.pass(formulation, Pass { time: Some(time / count), ..PLAIN }, context)?
                    == Limit::Nothing
                {
                    return Ok(());
                }
            }
            last_time = time;
            spawn_helpers();
        }
        if self.is_hopeless(context) {
            self.search_locally(context, last_time)?;
        }
        // Time is left for another round only if the pass was short of memory or hope, or the deadline moved.
        for round in 0.. {
            let (began, (formulation, is_own)) = (budget.now(), self.preferred(rank + round));
            let variant = if is_own && round == 0 { 0 } else { self.variants.fetch_add(1, Relaxed) };
            let time = self.is_hopeless(context).then(|| budget.remaining() / HOPELESS_FRACTION);
            let limit = self.pass(formulation, Pass { variant, time, ..PLAIN }, context)?;
            if limit == Limit::Nothing {
                break;
            }
            spawn_helpers();
            let spent = budget.now() - began;
            if limit == Limit::Memory && time.is_none() {
                self.pass_in_parts(formulation, variant, spent, context)?;
            }
            let is_last = time.is_some() || budget.remaining() < spent.max(2 * self.finishing);
            if !self.search_locally(context, if is_last { budget.remaining() } else { spent / 2 })? {
                break;
            }
        }
        Ok(())
    }

    /// How many passes each thread runs in an early round, so that every formulation has one.
    fn early_passes(&self) -> u32 {
        self.formulations.len().div_ceil(self.threads.load(Relaxed)) as u32
    }

    /// The time for the next early round, unless the last pass is due.
    fn early_time(&self, budget: &Budget, last_time: Duration) -> Option<Duration> {
        let layers = self.preferred(0).0.layers.load(Relaxed) as u32;
        let least =
            (LEAST_TIME_PER_LAYER * layers * self.early_passes()).max(2 * last_time).max(2 * self.finishing);
        let times = std::iter::successors(Some(budget.remaining()), |&time| Some(time / GROWTH));
        times.skip(1).take_while(|&time| time > least).last()
    }

    /// Spends time in place of memory, if it has enough for several passes that each take so long.
    fn pass_in_parts(
        &self,
        formulation: &Formulation,
        variant: usize,
        each: Duration,
        context: Context,
    ) -> Result<(), Stop> {
        let parts = context.budget.remaining().div_duration_f64(each).round().min(MOST_PARTS) as u32;
        for part in (0..parts).filter(|_| parts > 1) {
            let time = Some(context.budget.remaining() / (parts - part));
            self.pass(
                formulation,
                Pass { variant, subtrees: Subtrees { part, parts }, time, ..PLAIN },
                context,
            )?;
        }
        Ok(())
    }

    fn pass(&self, formulation: &Formulation, pass: Pass, context: Context) -> Result<Limit, Stop> {
        let Pass { variant, subtrees, time, widest } = pass;
        context.check()?;
        let (layers, threads) = (formulation.layers.load(Relaxed), self.threads.load(Relaxed));
        let forecast =
            Forecast { layers, ending: self.ending, time, finishing: self.finishing, threads, widest };
        let mut control = WidthControl::new(context, forecast);
        control.subtrees = subtrees;
        let offer = |steps: Steps| steps.offer_within(self.problem, context.budget, context.progress);
        match formulation.solve(variant, &mut control).and_then(|steps| steps.map(offer).transpose()) {
            Ok(length) => formulation.shortest.fetch_min(length.unwrap_or(usize::MAX), Relaxed),
            // A stretch needs far less.
            Err(Stop::Memory) => {
                let has_time = self.search_locally(context, context.budget.remaining() / 2)?;
                return Ok(if has_time { Limit::Time } else { Limit::Nothing });
            }
            Err(stop) => return Err(stop),
        };
        let is_whole_space = formulation.is_exact && !control.was_full;
        Ok(match (control.is_out_of_time(), is_whole_space, control.lacked_memory) {
            (false, true, _) => Limit::Nothing,
            (false, false, true) => Limit::Memory,
            _ => Limit::Time,
        })
    }

    /// Says whether time is left for more.
    fn search_locally(&self, context: Context, time: Duration) -> Result<bool, Stop> {
        let end = context.budget.now() + time;
        while self.local_search.step(context, self.threads.load(Relaxed))? {
            if context.budget.now() >= end {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// One of the formulations that have done about best, and whether no lower rank has the same.
    fn preferred(&self, rank: usize) -> (&Formulation, bool) {
        let mut ranked: Vec<_> =
            self.formulations.iter().map(|each| (each.shortest.load(Relaxed), each)).collect();
        ranked.sort_by_key(|&(shortest, _)| shortest);
        let good =
            ranked.partition_point(|&(shortest, _)| shortest as f64 <= TOLERATED_EXCESS * ranked[0].0 as f64);
        (ranked[rank % good].1, rank < good)
    }

    /// Whether a pass made the best solution, but for a little local search.
    fn do_passes_lead(&self, context: Context) -> bool {
        let shortest = self.preferred(0).0.shortest.load(Relaxed);
        context.progress.length().is_none_or(|best| shortest as f64 <= TOLERATED_EXCESS * f64::from(best))
    }

    fn is_hopeless(&self, context: Context) -> bool {
        let shortest = self.preferred(0).0.shortest.load(Relaxed);
        let best = context.progress.length().map_or(f64::INFINITY, f64::from);
        shortest < usize::MAX && shortest as f64 > HOPELESS_EXCESS * best
    }
}

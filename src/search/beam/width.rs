//! Sets a beam's width from its measured speed, so that a pass ends just before its time does.

use std::time::{Duration, Instant};

use crate::budget::{Budget, Loan, Reservation, Stop};
use crate::search::hash::scatter;
use crate::search::progress::Progress;

/// Children made between two looks at the clock.
const WORK_BETWEEN_CHECKS: usize = 2048;
/// A cautious guess, until the first measurement.
const FIRST_SECONDS_PER_NODE: f64 = 150e-9;
/// The speed is averaged over this share of the pass.
const AVERAGING_SHARE: f64 = 0.05;
/// The share of the time that is left unplanned.
const SLACK: f64 = 0.03;
/// A pass always plans for this share of its expected layers, and this many, as it may run over.
const SPARE_LAYERS: (f64, f64) = (0.06, 8.0);
/// Room for a beam to widen when it proves faster than expected.
const HEADROOM: usize = 2;
/// Narrower beams lose their way.
const NARROWEST: usize = 4;
/// Up to this width, an ending gets the same as the other layers.
const EVEN_WIDTH: f64 = 12.0;
/// As a share of the layers.
const LONGEST_ENDING: f64 = 0.5;

/// Measured on boards from 10x10 to 50x50, and rounded down, as it is worse to run out of time than to end early.
const EXTRA_LAYERS_AT_WIDTH_ONE: f64 = 0.5;

/// Every reason for a thread to stop.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub budget: &'a Budget,
    pub progress: &'a Progress,
    /// The worker that this thread has borrowed, if it has.
    pub loan: Option<&'a Loan>,
}

impl Context<'_> {
    pub fn check(&self) -> Result<(), Stop> {
        if self.progress.is_settled() || self.loan.is_some_and(Loan::is_recalled) {
            return Err(Stop::Cancelled);
        }
        self.budget.check()
    }
}

/// The last layers of a pass, where width is worth more than before, or less.
#[derive(Clone, Copy)]
pub struct Ending {
    pub layers: usize,
    /// Their width, over that of the others.
    pub widening: f64,
}

impl Ending {
    pub const EVEN: Self = Self { layers: 0, widening: 1.0 };
}

/// One of so many equal parts of the first layer that a beam cannot hold whole. Passes over all the parts
/// search much as one beam of their joint width would, in the memory of one.
#[derive(Clone, Copy)]
pub struct Subtrees {
    pub part: u32,
    pub parts: u32,
}

impl Subtrees {
    pub const ALL: Self = Self { part: 0, parts: 1 };

    pub fn has(self, hash: u32) -> bool {
        (scatter(hash.into()) % u64::from(self.parts)) as u32 == self.part
    }
}

/// What a pass should expect.
#[derive(Clone, Copy)]
pub struct Forecast {
    /// Those of a very wide beam.
    pub layers: usize,
    pub ending: Ending,
    /// The time to aim for, if not all that the budget has. Running over it does no harm.
    pub time: Option<Duration>,
    /// The time that it takes to finish without search, check the answer and offer it.
    pub finishing: Duration,
    /// How many searches will want memory.
    pub threads: usize,
    pub widest: usize,
}

pub struct WidthControl<'a> {
    context: Context<'a>,
    forecast: Forecast,
    /// The budget, cut to the time that the pass aims for.
    aim: Budget,
    /// The longest that the thread has been held up. On a loaded machine, it will be again.
    longest_pause: f64,
    memory: Option<Reservation>,
    width: usize,
    /// The most that the plan asks for, now or later.
    greatest_width: usize,
    is_out_of_time: bool,
    seconds_per_node: f64,
    averaging_seconds: f64,
    measured_seconds: f64,
    measured_at: Instant,
    nodes_unmeasured: usize,
    work_unchecked: usize,
    layers: usize,
    nodes: usize,
    /// Whether a wider beam would have searched more.
    pub was_full: bool,
    /// Whether memory, rather than time, has limited the width.
    pub lacked_memory: bool,
    pub subtrees: Subtrees,
}

impl<'a> WidthControl<'a> {
    pub fn new(context: Context<'a>, forecast: Forecast) -> Self {
        let aim =
            forecast.time.map_or_else(|| context.budget.clone(), |time| context.budget.for_at_most(time));
        let mut control = Self {
            context,
            forecast,
            memory: None,
            width: NARROWEST,
            greatest_width: NARROWEST,
            is_out_of_time: false,
            seconds_per_node: FIRST_SECONDS_PER_NODE,
            averaging_seconds: AVERAGING_SHARE * aim.remaining().as_secs_f64(),
            aim,
            longest_pause: 0.0,
            measured_seconds: 0.0,
            measured_at: context.budget.now(),
            nodes_unmeasured: 0,
            work_unchecked: 0,
            layers: 0,
            nodes: 0,
            was_full: false,
            lacked_memory: false,
            subtrees: Subtrees::ALL,
        };
        control.plan();
        control
    }

    pub fn budget(&self) -> &'a Budget {
        self.context.budget
    }

    pub fn check(&self) -> Result<(), Stop> {
        self.context.check()
    }

    /// The length of the best solution of the whole problem.
    pub fn shortest(&self) -> Option<usize> {
        self.context.progress.length().map(|length| length as usize)
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// How long the whole search should take at this width.
    pub fn expected_time(&self) -> Duration {
        Duration::from_secs_f64(self.seconds_per_node * (self.width * self.forecast.layers) as f64)
    }

    /// After other work, which says nothing of the beam's speed.
    fn restart_measuring(&mut self) {
        (self.measured_at, self.nodes_unmeasured) = (self.budget().now(), 0);
        self.plan();
    }

    /// The layers that a very wide beam would have taken so far.
    pub fn layers(&self) -> usize {
        (self.layers as f64 / narrowness((self.nodes / self.layers.max(1)).max(NARROWEST) as f64)) as usize
    }

    /// Whether it is time to stop searching and finish.
    pub fn is_out_of_time(&self) -> bool {
        self.is_out_of_time
    }

    /// Reserves memory for the next beam in place of the last one, and gives the number of slots.
    pub fn reserve_slots(&mut self, bytes_per_slot: usize) -> Result<usize, Stop> {
        self.memory = None;
        self.restart_measuring();
        let pool = self.context.budget.memory();
        // Other requests need some too, and so do the back pointers.
        let share = (pool.limit() / (self.forecast.threads + 1)).min(pool.available() / 3 * 2);
        let mut slots = (HEADROOM * self.greatest_width).min(share / bytes_per_slot);
        while slots >= NARROWEST {
            if let Ok(memory) = pool.reserve(slots * bytes_per_slot) {
                self.memory = Some(memory);
                return Ok(slots);
            }
            slots /= 2;
        }
        Err(Stop::Memory)
    }

    pub fn release_slots(&mut self) {
        self.memory = None;
    }

    pub fn note_layer(&mut self, children: usize, kept: usize) -> Result<(), Stop> {
        self.layers += 1;
        self.nodes += kept;
        self.nodes_unmeasured += kept;
        self.work_unchecked += children;
        if self.work_unchecked < WORK_BETWEEN_CHECKS {
            return Ok(());
        }
        let now = self.budget().now();
        let seconds = (now - self.measured_at).as_secs_f64();
        // An average over nodes rather than time, as one long pause says little of the next layers.
        let usual_seconds = self.seconds_per_node * self.nodes_unmeasured as f64;
        self.longest_pause = self.longest_pause.max(seconds - usual_seconds).min(self.averaging_seconds);
        // The first guess counts for no more than what has been measured since.
        let weight = usual_seconds / (usual_seconds + self.averaging_seconds.min(self.measured_seconds));
        self.measured_seconds += seconds;
        self.seconds_per_node += weight * (seconds / self.nodes_unmeasured as f64 - self.seconds_per_node);
        (self.measured_at, self.nodes_unmeasured, self.work_unchecked) = (now, 0, 0);
        self.plan();
        self.check()
    }

    fn plan(&mut self) {
        let time =
            self.aim.remaining().saturating_sub(self.forecast.finishing).as_secs_f64() - self.longest_pause;
        let expected = self.forecast.layers as f64 * narrowness(self.width as f64);
        let Ending { layers: last, widening } = self.forecast.ending;
        let left = (expected - self.layers as f64).max(0.0);
        let early = (left - (last as f64).min(LONGEST_ENDING * expected)).max(0.0);
        let late = left - early + (SPARE_LAYERS.0 * expected).max(SPARE_LAYERS.1);
        let nodes = (1.0 - SLACK) * time / self.seconds_per_node;
        // A narrow beam has nothing to spare, so only the rest is shared unevenly.
        let even = (nodes / (early + late)).min(EVEN_WIDTH);
        let rest = (nodes - even * (early + late)) / (early + widening * late);
        let [early_width, late_width] = [rest, widening * rest]
            .map(|rest| ((even + rest) as usize).clamp(NARROWEST, self.forecast.widest));
        self.width = if early > 0.0 { early_width } else { late_width };
        self.greatest_width = self.width.max(late_width);
        self.is_out_of_time = time <= 0.0;
    }
}

/// How many times the layers of a very wide beam one of this width takes.
fn narrowness(width: f64) -> f64 {
    1.0 + EXTRA_LAYERS_AT_WIDTH_ONE / width.sqrt()
}

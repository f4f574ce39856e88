//! Follows the searches of one request, for its progress and its statistics.

use parking_lot::Mutex;

use super::single_flight::{Handle, Meter};
use crate::puzzle::Problem;
use crate::search::Findings;

#[derive(Default)]
pub struct Trace(Mutex<Followed>);

#[derive(Default)]
struct Followed {
    /// The latest search for the whole puzzle.
    search: Option<Handle<Problem>>,
    meters: Vec<Meter>,
    bounds: Bounds,
    is_staged: bool,
    /// What gave the answer, if no search did.
    source: Option<&'static str>,
}

/// What is known of the answer's length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// Of the best solution so far.
    pub length: Option<u32>,
    pub lower_bound: u32,
}

impl Bounds {
    fn tighten(&mut self, findings: &Findings) {
        self.length = self.length.into_iter().chain(findings.length()).min();
        self.lower_bound = self.lower_bound.max(findings.lower_bound);
    }
}

impl Trace {
    /// They never get looser. A solution in stages has no length until it is whole.
    pub fn bounds(&self) -> Bounds {
        let followed = &mut *self.0.lock();
        if let Some(search) = &followed.search {
            followed.bounds.tighten(&search.results().findings());
        }
        Bounds { length: followed.bounds.length.filter(|_| !followed.is_staged), ..followed.bounds }
    }

    /// The nodes searched, and the method that gave the answer. It waits briefly for searches to wind up.
    pub async fn work(&self) -> (u64, Option<&'static str>) {
        let (meters, source) = {
            let mut followed = self.0.lock();
            (std::mem::take(&mut followed.meters), followed.source)
        };
        let (mut nodes, mut method) = (0, source);
        for mut meter in meters {
            let tally = meter.read().await;
            (nodes, method) = (nodes + tally.nodes(), tally.method().or(method));
        }
        (nodes, method)
    }

    pub(super) fn note(&self, findings: &Findings) {
        self.0.lock().bounds.tighten(findings);
    }

    pub(super) fn credit(&self, source: &'static str) {
        self.0.lock().source = Some(source);
    }

    pub(super) fn begin_stages(&self) {
        self.0.lock().is_staged = true;
    }

    pub(super) fn measure(&self, meter: Meter) {
        self.0.lock().meters.push(meter);
    }

    pub(super) fn follow(&self, search: Handle<Problem>) {
        self.measure(search.meter());
        self.0.lock().search = Some(search);
    }

    /// What an earlier search of this request found, before it was interrupted.
    pub(super) fn earlier(&self, problem: &Problem) -> Option<Findings> {
        let followed = self.0.lock();
        Some(followed.search.as_ref().filter(|search| search.job() == problem)?.results().findings())
    }
}

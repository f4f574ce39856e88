//! The schedule, with scripted methods on a clock that only they move.

use std::cell::RefCell;
use std::sync::Arc;

use parking_lot::Mutex;

use super::*;
use crate::budget::Memory;
use crate::puzzle::Move;
use crate::search::Path;
use crate::testing::clock::TestClock;

const SECOND: Duration = Duration::from_secs(1);
const SHORTEST: usize = 50;

/// What one method does.
#[derive(Clone, Copy)]
struct Script {
    name: &'static str,
    role: Role,
    share: Share,
    /// The time in all after which it posts its result.
    needs: Duration,
    /// The length of the solution that it then has.
    finds: usize,
    /// For shortening: how much longer its solution is at first. That halves with each 10 ms.
    excess: usize,
    /// How many times too high its forecast is.
    pessimism: f64,
    /// The time in all that must pass before it bids.
    absent_for: Duration,
    /// How many of its first slices are refused memory.
    refusals: u32,
    expects_speed_up: bool,
    /// For proof: the time in all after which it has ruled out all shorter solutions, but found none.
    refutes_after: Option<Duration>,
}

const PROOF: Script = Script {
    name: "proof",
    role: Role::Prove,
    share: Share::Part(1),
    needs: Duration::from_secs(1_000_000),
    finds: SHORTEST,
    excess: 0,
    pessimism: 1.0,
    absent_for: Duration::ZERO,
    refusals: 0,
    expects_speed_up: false,
    refutes_after: None,
};
const CONSTRUCTION: Script = Script {
    name: "construction",
    role: Role::Construct,
    needs: Duration::from_millis(1),
    finds: 200,
    ..PROOF
};
const BEAM: Script = Script { name: "beam", role: Role::Shorten, finds: 60, ..PROOF };

#[derive(Debug, PartialEq)]
enum Event {
    Ran(Duration),
    Released,
}

struct Scripted<'a> {
    script: Script,
    bench: &'a Bench,
    spent: Duration,
    holds_memory: bool,
}

impl Method for Scripted<'_> {
    fn name(&self) -> &'static str {
        self.script.name
    }

    fn role(&self) -> Role {
        self.script.role
    }

    fn bid(&self, state: &State) -> Option<Bid> {
        let wanted = state.proving >= self.script.absent_for && self.spent < self.script.needs;
        wanted.then_some(Bid { share: self.script.share, reason: "it is in the script" })
    }

    fn run(&mut self, slice: &Budget, state: &State, nodes: &mut u64) -> Result<(), Stop> {
        let Script { name, role, needs, finds, .. } = self.script;
        if let Some(left) = self.script.refusals.checked_sub(1) {
            self.script.refusals = left;
            return Err(Stop::Memory);
        }
        let time = slice.remaining().min(needs - self.spent);
        self.bench.clock.advance(time);
        self.bench.events.borrow_mut().push((name, Event::Ran(time)));
        (self.spent, self.holds_memory) = (self.spent + time, true);
        *nodes += time.as_micros() as u64 * 10;
        let solution =
            Path::uncharged(vec![
                Move::new(0, 1);
                finds + self.script.excess.unbounded_shr(self.spent.as_millis() as u32 / 10)
            ]);
        if self.script.refutes_after.is_some_and(|time| self.spent >= time) {
            state.progress.raise_bound(finds as u32);
        }
        match role {
            Role::Prove if self.spent == needs => state.progress.prove(solution),
            Role::Construct if self.spent == needs => state.progress.offer(solution),
            Role::Shorten => state.progress.offer(solution),
            Role::Prove | Role::Construct | Role::Bound => {}
        }
        slice.check()
    }

    fn forecast(&self, length: u32, _: f64, _: &State) -> Option<f64> {
        let left = (self.script.needs - self.spent).as_secs_f64();
        let growth = 2_f64.powi(length.saturating_sub(BEAM.finds as u32) as i32);
        (self.script.role == Role::Prove).then_some(left * self.script.pessimism * growth)
    }

    fn expects_speed_up(&self, _: &State) -> bool {
        self.script.expects_speed_up
    }

    fn is_slow_to_find(&self) -> bool {
        self.script.refutes_after.is_some()
    }

    fn release(&mut self) {
        if std::mem::take(&mut self.holds_memory) {
            self.bench.events.borrow_mut().push((self.script.name, Event::Released));
        }
    }
}

struct Bench {
    clock: Arc<TestClock>,
    budget: Budget,
    progress: Progress,
    events: RefCell<Vec<(&'static str, Event)>>,
}

impl Bench {
    fn new(limit: Duration) -> Self {
        let clock = TestClock::new(Duration::ZERO);
        let budget = clock.budget(limit, &Memory::new(0));
        Self { clock, budget, progress: Progress::default(), events: RefCell::default() }
    }

    fn portfolio(&self, scripts: &[Script]) -> Portfolio<'_> {
        let method = |&script| {
            Box::new(Scripted { script, bench: self, spent: Duration::ZERO, holds_memory: false }) as _
        };
        Portfolio::new(scripts.iter().map(method).collect(), &self.budget, &self.progress)
    }

    fn seconds(&self, name: &str) -> f64 {
        let of = |(who, event): &(&str, Event)| match event {
            Event::Ran(time) if *who == name => time.as_secs_f64(),
            _ => 0.0,
        };
        self.events.borrow().iter().map(of).sum()
    }

    fn was_released(&self, name: &'static str) -> bool {
        self.events.borrow().contains(&(name, Event::Released))
    }
}

#[test]
fn an_easy_proof_pays_for_nothing_else() {
    let bench = Bench::new(2 * SECOND);
    assert_eq!(
        bench.portfolio(&[Script { needs: OPENING / 2, ..PROOF }, CONSTRUCTION, BEAM]).solve(),
        Ok(())
    );
    assert_eq!((bench.seconds("construction"), bench.seconds("beam")), (0.0, 0.0));
}

#[test]
fn a_short_limit_has_a_short_opening_unless_a_method_is_sure_of_itself() {
    let microseconds_of_proof = |share| {
        let bench = Bench::new(Duration::from_millis(16));
        bench.portfolio(&[Script { share, ..PROOF }, CONSTRUCTION, BEAM]).open(&bench.budget);
        (bench.seconds("proof") * 1e6).round()
    };
    assert_eq!(microseconds_of_proof(Share::Part(1)), 500.0);
    assert_eq!(microseconds_of_proof(Share::All), 4000.0);
}

#[test]
fn an_attempts_grace_does_not_lengthen_its_proof() {
    let bench = Bench::new(Duration::from_millis(92));
    let for_proof = Portfolio::without_grace(&bench.budget, Duration::from_millis(60));
    let slow = Script { needs: Duration::from_millis(50), ..CONSTRUCTION };
    bench.portfolio(&[Script { share: Share::Part(1), ..PROOF }, slow]).open(&for_proof);
    assert_eq!(((bench.seconds("proof") * 1e6).round(), bench.progress.length()), (1000.0, Some(200)));
}

#[test]
fn an_attempt_is_brief_and_leaves_a_solution() {
    let bench = Bench::new(60 * SECOND);
    bench.portfolio(&[PROOF, CONSTRUCTION, BEAM]).open(&bench.budget);
    assert_eq!(bench.progress.length(), Some(200));
    assert!(60 * SECOND - bench.budget.remaining() < 2 * OPENING);
}

#[test]
fn a_proof_in_sight_keeps_the_time_despite_a_high_forecast() {
    let bench = Bench::new(2 * SECOND);
    let proof = Script { needs: SECOND * 3 / 2, pessimism: 3.0, ..PROOF };
    assert_eq!(bench.portfolio(&[proof, CONSTRUCTION, BEAM]).solve(), Ok(()));
    assert!(bench.seconds("beam") < 0.1 && !bench.was_released("proof"));
}

#[test]
fn a_hopeless_proof_gives_its_time_and_memory_to_shortening() {
    let bench = Bench::new(2 * SECOND);
    assert_eq!(bench.portfolio(&[PROOF, CONSTRUCTION, BEAM]).solve(), Err(Stop::Time));
    assert!(bench.seconds("proof") > 2.0 * FAIR_SHARE * 0.8 && bench.seconds("beam") > 1.8);
    assert!(bench.was_released("proof") && bench.progress.length() == Some(60));
}

#[test]
fn a_proof_is_given_up_soon_after_it_is_due_and_no_try_repeats_another() {
    let bench = Bench::new(20 * SECOND);
    let _ = bench.portfolio(&[Script { needs: 400 * SECOND, ..PROOF }, CONSTRUCTION, BEAM]).solve();
    // It is due at a third of the time, when the forecast is some thirty times what is left.
    assert!((5.0..7.5).contains(&bench.seconds("proof")), "{}", bench.seconds("proof"));
    let events = bench.events.borrow();
    let tries = events
        .iter()
        .filter_map(|event| if let ("beam", Event::Ran(time)) = event { Some(*time) } else { None });
    assert!(tries.is_sorted_by(|&earlier, &later| later >= earlier * TRY_GROWTH));
}

#[test]
fn a_proof_is_not_given_up_while_the_length_that_it_aims_at_is_falling() {
    let bench = Bench::new(2 * SECOND);
    let scripts = [Script { needs: SECOND, ..PROOF }, CONSTRUCTION, Script { excess: 128, ..BEAM }];
    assert_eq!(bench.portfolio(&scripts).solve(), Ok(()));
}

#[test]
fn a_try_after_the_bound_rises_spares_the_proof_its_last_iteration() {
    let bench = Bench::new(60 * SECOND);
    let proof = Script { needs: 10 * SECOND, refutes_after: Some(2 * SECOND), ..PROOF };
    let beam = Script { finds: SHORTEST, excess: 8, ..BEAM };
    assert_eq!(bench.portfolio(&[proof, CONSTRUCTION, beam]).solve(), Ok(()));
    assert!(bench.seconds("proof") < 2.5 && bench.seconds("beam") < 1.0);
}

#[test]
fn a_proof_that_awaits_tables_is_not_given_up() {
    let bench = Bench::new(2 * SECOND);
    let _ = bench.portfolio(&[Script { expects_speed_up: true, ..PROOF }, CONSTRUCTION, BEAM]).solve();
    assert!(bench.seconds("proof") > 1.6 && !bench.was_released("proof"));
}

#[test]
fn the_proof_takes_what_shortening_leaves() {
    let bench = Bench::new(2 * SECOND);
    let _ = bench.portfolio(&[PROOF, CONSTRUCTION, Script { needs: SECOND / 2, ..BEAM }]).solve();
    assert!(bench.seconds("proof") > 1.49);
}

#[test]
fn methods_of_one_role_share_by_their_bids() {
    let bench = Bench::new(10 * SECOND);
    let major = Script { name: "major", share: Share::Part(8), ..PROOF };
    assert_eq!(bench.portfolio(&[PROOF, major]).prove_within(u32::MAX), Err(Stop::Time));
    assert!((7.0..9.0).contains(&(bench.seconds("major") / bench.seconds("proof"))));

    let bench = Bench::new(10 * SECOND);
    let _ = bench.portfolio(&[PROOF, CONSTRUCTION, Script { role: Role::Shorten, ..major }, BEAM]).solve();
    assert!((7.9..8.1).contains(&(bench.seconds("major") / bench.seconds("beam"))));
}

#[test]
fn a_late_method_takes_its_share_from_then_on_and_ends_no_other() {
    let bench = Bench::new(10 * SECOND);
    let _ = bench
        .portfolio(&[PROOF, Script { name: "late", absent_for: 2 * SECOND, ..PROOF }])
        .prove_within(u32::MAX);
    assert!((3.0..5.0).contains(&bench.seconds("late")) && !bench.was_released("proof"));
}

#[test]
fn a_method_that_bids_for_everything_gets_the_time_and_the_memory() {
    let bench = Bench::new(10 * SECOND);
    let tables = Script { name: "tables", share: Share::All, absent_for: SECOND, ..PROOF };
    let _ = bench.portfolio(&[PROOF, tables]).prove_within(u32::MAX);
    assert!(bench.seconds("tables") > 8.8 && bench.was_released("proof"));
}

#[test]
fn a_refusal_of_memory_only_pauses_a_method() {
    let bench = Bench::new(2 * SECOND);
    let refused = Script { name: "refused", needs: SECOND / 10, refusals: 3, ..PROOF };
    assert_eq!(bench.portfolio(&[refused, PROOF]).prove_within(u32::MAX), Ok(()));

    let bench = Bench::new(2 * SECOND);
    let _ = bench.portfolio(&[PROOF, Script { refusals: 2, ..CONSTRUCTION }]).solve();
    assert_eq!(bench.progress.length(), Some(200));
}

#[test]
fn when_nothing_gets_memory_it_says_so_at_once() {
    let bench = Bench::new(2 * SECOND);
    let scripts = [PROOF, CONSTRUCTION, BEAM].map(|script| Script { refusals: u32::MAX, ..script });
    assert_eq!(bench.portfolio(&scripts).solve(), Err(Stop::Memory));
    assert_eq!(bench.budget.remaining(), 2 * SECOND);
}

#[test]
fn the_log_says_which_method_ran_and_why() {
    struct Lines(Arc<Mutex<Vec<u8>>>);
    impl std::io::Write for Lines {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0.lock().write(bytes)
        }
        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let log = Arc::new(Mutex::new(Vec::new()));
    let writer = Arc::clone(&log);
    let subscriber = tracing_subscriber::fmt().with_max_level(tracing::Level::DEBUG).with_ansi(false);
    // With one subscriber alone, `tracing` would let any other test's thread turn the events off for good.
    let _second = tracing::Dispatch::new(tracing_subscriber::registry());
    tracing::subscriber::with_default(
        subscriber.with_writer(move || Lines(Arc::clone(&writer))).finish(),
        || Bench::new(2 * SECOND).portfolio(&[PROOF, CONSTRUCTION, BEAM]).solve().unwrap_err(),
    );
    let log = String::from_utf8(log.lock().clone()).unwrap();
    for name in ["proof", "construction", "beam"] {
        assert!(log.contains(&format!(r#"method="{name}" reason="it is in the script""#)), "{log}");
    }
    assert!(log.contains("the proof is out of reach") && log.lines().count() < 12, "{log}");
}

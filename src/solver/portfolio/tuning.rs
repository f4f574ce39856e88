//! Every number that decides how time is shared among the methods.

use std::time::Duration;

// The opening, in which only proof runs.

/// Puzzles that are proven this soon pay for nothing else.
pub const OPENING: Duration = Duration::from_millis(5);
/// The opening takes no more than this fraction of the time, to leave some for a first solution.
pub const OPENING_FRACTION: u32 = 4;
/// It ends after this fraction, unless a method is sure of itself. A short limit is better spent on shortening.
pub const TRIAL_FRACTION: u32 = 32;
/// On a busy machine the time can pass with little done, and an easy puzzle would be taken for a hard one.
/// So the opening is repeated, this often at most, until it has searched so many nodes.
pub const OPENING_TRIES: usize = 4;
pub const OPENING_NODES: u64 = 20_000;

// Bounds that need no search.

/// Enough for all but the largest boards, and short enough for a first attempt.
pub const FIRST_BOUNDING: Duration = Duration::from_millis(2);
/// They finish in this fraction of the time, or stay partial. A bound makes no solution shorter.
pub const BOUNDING_FRACTION: u32 = 8;

// Rounds: a turn at proof, then a try at a shorter solution.

/// The first turn, unless that is over this fraction of the time.
pub const FIRST_TURN: Duration = Duration::from_millis(20);
pub const FIRST_TURN_FRACTION: u32 = 20;
/// Later ones take this fraction of the time spent on proof, which bounds how late a proof is given up.
pub const TURN_FRACTION: u32 = 4;
/// No turn takes more of the time left, so that some remains for shortening.
pub const LARGEST_TURN: f64 = 0.85;
/// A turn earns this fraction of its time for a try, which is there to tell how far the proof has to go.
pub const TRY_FRACTION: u32 = 6;
/// Each try is at least this many times as long as the one before.
pub const TRY_GROWTH: u32 = 4;

/// Where it could spare the proof its last iteration, each rise of the bound earns a try this
/// fraction of the time since the last rise, if that is long enough for a beam.
pub const RISE_FRACTION: u32 = 3;
pub const SHORTEST_TRY: Duration = Duration::from_millis(10);

// Giving the proof up.

/// Early forecasts run far too high, with weak tables and a long solution. A forecast may overshoot the time
/// left by the inverse of the share of time used, to this power.
pub const OPTIMISM: i32 = 3;
/// The proof gets this share of the time whatever its forecast, unless the bound is past `FAR_FROM_SOLVED`.
pub const FAIR_SHARE: f64 = 0.03;
pub const FAR_FROM_SOLVED: u32 = 200;
/// The last tries before the proof is given up take no more than this fraction of the time left.
pub const LONGEST_TRY_FRACTION: u32 = 8;
/// Without any solution, the proof is as likely to bring one as shortening is.
pub const SHARE_WITHOUT_SOLUTION: f64 = 0.2;
/// How many times faster the next tier of tables may make a search, at best.
pub const GAIN_OF_A_TIER: f64 = 30.0;

// Slices, in which the methods of proof share a turn.

/// Shorter ones would be spent on changing over.
pub const SHORTEST_SLICE: Duration = Duration::from_micros(100);
/// A method alone runs this long before it is checked on, as each check stops its threads.
pub const UNSHARED_SLICE: Duration = Duration::from_millis(5);
/// Slices grow by this fraction of the time spent on proof, which bounds how late any change is noticed.
pub const SLICE_FRACTION: u32 = 8;
/// A method that was refused memory waits this long, in which other requests may give some back.
pub const MEMORY_PAUSE: Duration = Duration::from_millis(20);
/// After this many refusals in a row, bidirectional search frees its memory for the others.
pub const MOST_REFUSALS: u32 = 5;

// Shares of a turn.

/// For the likelier of IDA* without tables and bidirectional search, for neither, and for the other.
pub const MAJOR_SHARE: u32 = 8;
pub const EVEN_SHARE: u32 = 4;
pub const MINOR_SHARE: u32 = 1;
/// For tables that walls or blanks weaken. Other tables leave nothing to the methods without any.
pub const WEAK_TABLES_SHARE: u32 = 54;
/// The shares are even for this long, in case the less likely method is lucky.
pub const EVEN_TIME: Duration = Duration::from_millis(20);
/// Bidirectional search beats IDA* without tables up to this many positions, as a power of two.
pub const LOG2_POSITIONS_AGAINST_NO_TABLES: f64 = 36.0;
/// And it may beat weak tables up to this many.
pub const LOG2_POSITIONS_AGAINST_WEAK_TABLES: f64 = 40.0;
/// Exhausting a space visits each position from each of its neighbours.
pub const NODES_A_POSITION: f64 = 4.0;

// Tables that are tailored to one start.

/// Most boards are proven before this.
pub const TAILORING_AFTER: Duration = Duration::from_millis(20);
/// The first are built for both directions, so they are of the lowest tier if the next takes longer than this.
pub const COSTLIEST_FIRST_TAILORING: Duration = Duration::from_millis(200);
/// They gain more than a goal's own tables, so the search earns them with this fraction of their time.
pub const TAILORING_DISCOUNT: u32 = 2;
/// They take no more than this fraction of the time left.
pub const TAILORING_FRACTION: u32 = 3;
/// How many times faster they may make a search that has had none, at best.
pub const GAIN_OF_TAILORING: f64 = 1000.0;
/// On an open board, they leave the next tier only this much to gain.
pub const GAIN_OF_A_TIER_OVER_TAILORING: f64 = 8.0;
/// A goal's own tables of a higher tier beat any that a request could build. Without walls, a goal tends to be
/// asked for again, so higher tiers are left to it.
pub const STRONGEST_TIER_TAILORED_AGAINST: usize = 2;
/// Tables of a higher tier would keep borrowed workers for many seconds.
pub const LAST_TAILORED_TIER: usize = 3;
/// With so many nodes a stratum, a sampled size is as a rule right within a half, and takes a millisecond or two.
pub const TAILORING_WIDTH: usize = 32;
/// A direction that is this close with a tier less may be the easier. Trying others only delays the next tier.
pub const CLOSE_BEHIND: f64 = 1.5;
/// Samples are taken this far past the bound reached, which is about where better tables will take it.
pub const SAMPLED_AHEAD: u32 = 12;

// The choice among the tables at hand.

/// A goal that can earn a table of the whole puzzle this soon is searched forward.
pub const SOON_EXACT: Duration = Duration::from_millis(500);
/// A search backward reads the tables on each board that meets the goal.
pub const MEASURING_A_START: Duration = Duration::from_micros(5);
/// Partitions are chosen in the first iteration that is forecast to be this large, for a bound so much greater.
pub const NODES_BEFORE_CHOICE: f64 = 1e6;
pub const CHOSEN_AHEAD: u32 = 4;
/// The nodes a stratum of its samples. More, or a second round, make no better choice.
pub const CHOICE_WIDTH: usize = 128;
/// About how long it takes on 5x5. It must be within this fraction of the time left.
pub const CHOOSING: Duration = Duration::from_millis(30);
pub const CHOOSING_FRACTION: u32 = 8;
/// How many times faster it makes a search, as a rule.
pub const GAIN_OF_CHOICE: f64 = 3.0;

// The race between searching forward and backward.

/// Most walled boards are proven before this, and need no second set of tables.
pub const RACE_AFTER: Duration = Duration::from_millis(30);
/// Long enough for an iteration or two.
pub const RACE: Duration = Duration::from_millis(50);
/// Short enough that the faster direction finishes an iteration first.
pub const RACE_SLICE: Duration = Duration::from_millis(2);

//! What a server puts round the solver: the cache, single flight, queues, the pool and the shared store. No HTTP.

mod batch_memory;
mod cache;
mod failure;
mod jobs;
mod limits;
mod memo;
mod pool;
mod preemption;
mod queries;
mod queue;
mod reply_memory;
mod shares;
mod single_flight;
mod solving;
mod staging;
mod state;
mod stats;
mod store;
mod trace;

pub use batch_memory::BatchMemory;
pub use failure::Failure;
pub use jobs::Scramble;
pub use limits::{Allowance, is_bulky};
pub use queries::Advice;
pub use reply_memory::ReplyMemory;
pub use shares::{LEAST_MEMORY, Shares};
pub use staging::InStages;
pub use state::Service;
pub use stats::{Figure, Sample};
pub use trace::{Bounds, Trace};

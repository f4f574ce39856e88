//! Many requests to solve, answered in order.

mod line;
mod pipeline;
mod split;

pub use line::{BatchRequest, Terms, problem};
pub use pipeline::{answer, working_bytes};
pub use split::{is_json, split};

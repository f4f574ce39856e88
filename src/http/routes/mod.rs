//! A file a route.

pub mod analyze;
pub mod batch;
pub mod fallback;
pub mod hint;
pub mod probes;
pub mod scramble;
pub mod solve;
pub mod verify;

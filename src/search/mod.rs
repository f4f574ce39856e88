//! The search algorithms, one to a file or folder. None of them chooses when to run, or for how long.

mod a_star;
mod any_goal;
mod back_pointers;
pub mod beam;
pub mod bidirectional;
mod bucket_queue;
pub mod construction;
pub mod count;
mod hash;
pub mod ida;
pub mod line;
mod marks;
mod path;
pub mod pieces;
mod progress;
mod space;
mod steps;
#[cfg(test)]
mod tests;
pub mod tiles;
mod visited;

pub use any_goal::AnyGoal;
pub use path::Path;
pub use progress::{Findings, Progress};

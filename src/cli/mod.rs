//! The binary: its flags, its commands and its log.

mod allocator;
mod arguments;
mod batch_file;
mod commands;
mod config;
mod input;
mod json_lines;
mod logging;
mod puzzles;
mod session;
mod warm_up;

pub use allocator::Allocator;
pub use commands::run;

//! The binary: its flags, its commands and its log.

mod allocator;
mod arguments;
mod batch_file;
mod commands;
mod config;
mod input;
mod logging;
mod puzzles;
mod session;

pub use allocator::Allocator;
pub use commands::run;

//! The binary: its flags, its commands and its log.

mod commands;
mod config;
mod logging;

pub use commands::run;

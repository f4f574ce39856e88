//! The inside of the `slide-solver` binary, shared with its tests and fuzz target.
//!
//! None of this is a stable interface: the HTTP API and the command line are.
//! Each module imports only from those listed before it.
#![doc(hidden)]

pub mod puzzle;

pub mod notation;

pub mod budget;

mod tables;

pub mod search;

mod service;

mod host;

mod logging;

mod config;

mod http;

mod commands;

pub use commands::run;

#[cfg(test)]
mod testing;

//! Requests and their replies, whether they come over HTTP, in a batch or from the command line.

pub mod analyze;
pub mod batch;
pub mod ending;
pub mod error;
pub mod reply;
pub mod request;
pub mod schemas;
pub mod scramble;
pub mod solve;

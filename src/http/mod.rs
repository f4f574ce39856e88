//! The HTTP API: its routes, how requests are read and replies written, and the server.

mod access;
mod app;
mod compression;
mod error;
mod metrics;
mod observe;
mod openapi;
mod reply;
mod request;
mod router;
mod routes;
mod schemas;
mod server;
mod site;

pub use access::Access;
pub use server::Server;

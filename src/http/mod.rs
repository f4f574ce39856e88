//! The HTTP API: its routes, its pages and the server.

mod access;
mod app;
mod body;
mod compression;
mod events;
mod media;
mod metrics;
mod observe;
mod openapi;
mod refusals;
mod respond;
mod router;
mod routes;
mod server;
mod shortcut;
mod site;

pub use access::Access;
pub use server::Server;

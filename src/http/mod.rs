//! The HTTP API: its routes, how requests are read and replies written, and the server.

mod access;
mod compression;
mod metrics;
mod observe;
mod openapi;
mod problem;
mod reply;
mod request;
mod routes;
mod server;
mod site;

use std::sync::Arc;

use axum::Router;
use axum::response::IntoResponse;
use tower::ServiceBuilder;
use tower_http::catch_panic::CatchPanicLayer;

use crate::config::Access;
use crate::service::{Failure, Service};
use metrics::Metrics;
use problem::Problem;

pub use server::Server;

/// What every handler shares.
struct App {
    service: Arc<Service>,
    metrics: Metrics,
    max_time_ms: u64,
}

fn router(app: Arc<App>, access: &Access) -> Router {
    let on_panic = |_| Problem::from(Failure::Bug("a handler panicked")).into_response();
    // CORS is outermost, so that a page can read every refusal, the key check's included.
    let layers = ServiceBuilder::new()
        .layer(access::cors(&access.cors_origin))
        .layer(compression::layer())
        .map_response(compression::rationer())
        .layer(CatchPanicLayer::custom(on_panic));
    access::guard(routes::guarded(), access.api_key.as_deref())
        .merge(routes::open())
        .merge(site::routes())
        .fallback(routes::not_found)
        .method_not_allowed_fallback(routes::method_not_allowed)
        .with_state(app)
        .layer(layers)
}

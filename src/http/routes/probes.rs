//! `GET /healthz`, `/readyz` and `/metrics`.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderValue, header};
use axum::response::IntoResponse;

use crate::api::error::{ApiError, Code};
use crate::http::app::App;
use crate::http::media::{JSON, PROBLEM_JSON};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Whether the process is alive
///
/// It never waits behind a search, and needs no key.
#[utoipa::path(get, path = "/healthz", tag = "Operations", security(()), responses(
    (status = 200, description = "The process is alive.", body = Object, example = json!({"status": "ok"})),
))]
pub async fn healthz() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, HeaderValue::from_static(JSON))], "{\"status\":\"ok\"}\n")
}

/// Whether the server should be sent requests
///
/// It is ready once the start-up tables and any prepared ones are loaded, and until it is told to stop.
#[utoipa::path(get, path = "/readyz", tag = "Operations", security(()), responses(
    (status = 200, description = "The server is ready.", body = Object, example = json!({"status": "ok"})),
    (status = 503, description = "It is starting or stopping.", body = ApiError, content_type = PROBLEM_JSON),
))]
pub async fn readyz(State(app): State<Arc<App>>) -> Result<impl IntoResponse, ApiError> {
    if app.service.is_closing() {
        Err(ApiError::new(Code::Overloaded, "The server is shutting down."))
    } else if app.service.is_warm() {
        Ok(healthz().await)
    } else {
        Err(ApiError::new(Code::Overloaded, "The server is still loading its tables."))
    }
}

/// Metrics for Prometheus
///
/// Outcomes, latency, the queue, the cache, tables and memory.
#[utoipa::path(get, path = "/metrics", tag = "Operations", responses(
    (status = 200, description = "The metrics, as OpenMetrics text.", body = String, content_type = OPEN_METRICS),
    (status = 401, description = "The API key is missing or wrong.", body = ApiError, content_type = PROBLEM_JSON),
))]
pub async fn metrics(State(app): State<Arc<App>>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, OPEN_METRICS)], app.metrics.text())
}

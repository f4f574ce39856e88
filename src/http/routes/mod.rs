//! A file a route.

pub mod hint;
pub mod probes;
pub mod scramble;
pub mod solve;
pub mod verify;

use std::sync::Arc;

use axum::Router;
use axum::http::{Method, Uri};
use axum::routing::{get, post};

use super::problem::{Code, Problem, excerpt};
use super::{App, openapi};

const POSTED: [&str; 4] = ["/solve", "/hint", "/verify", "/scramble"];

/// The routes that need the API key, when there is one.
pub fn guarded() -> Router<Arc<App>> {
    Router::new()
        .route("/solve", post(solve::solve))
        .route("/hint", post(hint::hint))
        .route("/verify", post(verify::verify))
        .route("/scramble", post(scramble::scramble))
        .route("/metrics", get(probes::metrics))
}

pub fn open() -> Router<Arc<App>> {
    Router::new()
        .route("/healthz", get(probes::healthz))
        .route("/readyz", get(probes::readyz))
        .route("/openapi.yaml", get(openapi::yaml))
        .route("/docs/openapi.json", get(openapi::json))
}

pub async fn not_found(uri: Uri) -> Problem {
    let (path, posted) = (excerpt(uri.path()), POSTED.join(", "));
    Problem::new(
        Code::NotFound,
        format!("There is no {path}. Send a POST to one of {posted}, or read /docs."),
    )
}

pub async fn method_not_allowed(method: Method, uri: Uri) -> Problem {
    let (method, path) = (excerpt(method.as_str()), uri.path());
    let advice = match path {
        "/" => "Send puzzles to /solve, or GET the playground",
        path if POSTED.contains(&path) => "Send a POST with a JSON body, as /docs shows",
        _ => "Send a GET",
    };
    Problem::new(Code::MethodNotAllowed, format!("{path} does not take {method}. {advice}."))
}

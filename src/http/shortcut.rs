//! Takes the usual `POST /solve` past the router and its layers, whose cost shows in an easy request.
//!
//! The reply is the one that they would give. Whatever they might refuse or treat apart is left to them.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{self, HeaderName, HeaderValue, Method, header};
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;

use super::access::{self, Access, Guard};
use super::app::App;
use super::compression::Compressors;
use super::respond;
use super::routes::solve;

pub struct Shortcut {
    app: Arc<App>,
    guard: Guard,
    cors: Vec<(HeaderName, HeaderValue)>,
    compressors: Compressors,
}

impl Shortcut {
    pub fn new(app: Arc<App>, access: &Access, compressors: Compressors) -> Self {
        Self { app, guard: Guard::new(access), cors: access::usual_cors(&access.origins), compressors }
    }

    pub fn takes<B>(&self, request: &http::Request<B>) -> bool {
        let headers = request.headers();
        // Only a weight can rule out a plain reply.
        let has_weight = |line: &HeaderValue| line.as_bytes().contains(&b';');
        request.method() == Method::POST
            && request.uri().path() == "/solve"
            && self.guard.is_usual(headers)
            && !headers.get_all(header::ACCEPT_ENCODING).iter().any(has_weight)
    }

    pub async fn respond(&self, request: Request) -> Response {
        let encodings = Vec::from_iter(request.headers().get_all(header::ACCEPT_ENCODING).iter().cloned());
        let solving = AssertUnwindSafe(solve::solve(State(Arc::clone(&self.app)), request));
        let mut response =
            solving.catch_unwind().await.map_or_else(respond::panicked, IntoResponse::into_response);
        if Compressors::is_large(&response) {
            response = Box::pin(self.compressors.apply(encodings, response)).await;
        }
        for (name, value) in &self.cors {
            response.headers_mut().append(name, value.clone());
        }
        response
    }
}

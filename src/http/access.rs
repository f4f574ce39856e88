//! Who may call: the API key, and the origins of pages.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, Method, header};
use axum::middleware::{Next, from_fn};
use axum::response::IntoResponse;
use subtle::ConstantTimeEq;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::observe::REQUEST_ID;
use crate::api::error::{ApiError, Code};

const PREFLIGHT_LIFE: Duration = Duration::from_secs(7200);

/// Who may call, and for how long.
pub struct Access {
    pub max_time_ms: u64,
    /// No origins means any.
    pub origins: Vec<HeaderValue>,
    pub api_key: Option<String>,
}

pub fn cors(origins: &[HeaderValue]) -> CorsLayer {
    let is_open = origins.is_empty() || origins.iter().any(|origin| origin == "*");
    CorsLayer::new()
        .allow_origin(if is_open { AllowOrigin::any() } else { AllowOrigin::list(origins.iter().cloned()) })
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::RETRY_AFTER, REQUEST_ID])
        .max_age(PREFLIGHT_LIFE)
}

/// Makes the routes require the key, if there is one.
pub fn guard<S: Clone + Send + Sync + 'static>(routes: Router<S>, key: Option<&str>) -> Router<S> {
    let Some(key) = key.map(|key| Arc::<str>::from(key.trim())) else { return routes };
    routes.route_layer(from_fn(move |request: Request, next: Next| {
        let checked = check(request.headers(), &key);
        async move {
            match checked {
                Ok(()) => next.run(request).await,
                Err(detail) => ApiError::new(Code::Unauthorized, detail).into_response(),
            }
        }
    }))
}

fn check(headers: &HeaderMap, key: &str) -> Result<(), &'static str> {
    let credentials =
        headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let Some((_, sent)) = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) else {
        return Err("This server needs an API key. Send it in the header `Authorization: Bearer KEY`.");
    };
    let is_right: bool = sent.trim().as_bytes().ct_eq(key.as_bytes()).into();
    is_right.then_some(()).ok_or("The key in the `Authorization` header is not this server's.")
}

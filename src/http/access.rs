//! Who may call: the API key, and the origins of pages.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, header};
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use futures_util::{FutureExt, future};
use subtle::ConstantTimeEq;
use tower::{Layer, ServiceExt, service_fn};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::observe::REQUEST_ID;
use crate::api::error::{ApiError, Code, excerpt};

const PREFLIGHT_LIFE: Duration = Duration::from_secs(7200);

const SEC_FETCH_SITE: HeaderName = HeaderName::from_static("sec-fetch-site");
const FORWARDED_HOST: HeaderName = HeaderName::from_static("x-forwarded-host");

/// Who may call, and for how long.
pub struct Access {
    pub max_time_ms: u64,
    /// How long a connection may wait for its next request.
    pub idle_timeout: Duration,
    /// No origins means any.
    pub origins: Vec<HeaderValue>,
    pub api_key: Option<String>,
}

fn is_open(origins: &[HeaderValue]) -> bool {
    origins.is_empty() || origins.iter().any(|origin| origin == "*")
}

pub fn cors(origins: &[HeaderValue]) -> CorsLayer {
    CorsLayer::new()
        .allow_origin(if is_open(origins) {
            AllowOrigin::any()
        } else {
            AllowOrigin::list(origins.iter().cloned())
        })
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::RETRY_AFTER, REQUEST_ID])
        .max_age(PREFLIGHT_LIFE)
}

/// What [`cors`] adds to the reply to any POST that [`Guard::is_usual`].
pub fn usual_cors(origins: &[HeaderValue]) -> Vec<(HeaderName, HeaderValue)> {
    let empty = service_fn(|_| future::ok::<_, Infallible>(Response::new(())));
    let request = Request::post("/").body(()).expect("it is a valid request");
    let Ok(response) = cors(origins).layer(empty).oneshot(request).now_or_never().expect("nothing waits");
    response.headers().iter().map(|(name, value)| (name.clone(), value.clone())).collect()
}

/// Asks for the key and an allowed origin, where those are set.
#[derive(Clone)]
pub struct Guard {
    key: Option<Arc<str>>,
    origins: Option<Arc<[HeaderValue]>>,
}

impl Guard {
    pub fn new(access: &Access) -> Self {
        Self {
            key: access.api_key.as_deref().map(|key| key.trim().into()),
            origins: (!is_open(&access.origins)).then(|| access.origins[..].into()),
        }
    }

    /// Whether a request is let in, and its origin makes no difference to the reply.
    pub fn is_usual(&self, headers: &HeaderMap) -> bool {
        !(self.origins.is_some() && headers.contains_key(header::ORIGIN)) && self.check(headers).is_ok()
    }

    pub fn protect<S: Clone + Send + Sync + 'static>(self, routes: Router<S>) -> Router<S> {
        if self.key.is_none() && self.origins.is_none() {
            return routes;
        }
        routes.route_layer(from_fn(move |request: Request, next: Next| {
            let checked = self.check(request.headers());
            async move {
                match checked {
                    Ok(()) => next.run(request).await,
                    Err(refusal) => refusal.into_response(),
                }
            }
        }))
    }

    fn check(&self, headers: &HeaderMap) -> Result<(), ApiError> {
        self.origins.as_ref().map_or(Ok(()), |origins| check_origin(headers, origins))?;
        let checked = self.key.as_ref().map_or(Ok(()), |key| check_key(headers, key));
        checked.map_err(|detail| ApiError::new(Code::Unauthorized, detail))
    }
}

/// CORS only hides a reply: a browser sends a plain POST from any page without asking first.
fn check_origin(headers: &HeaderMap, origins: &[HeaderValue]) -> Result<(), ApiError> {
    let Some(origin) = headers.get(header::ORIGIN).filter(|origin| !origins.contains(origin)) else {
        return Ok(());
    };
    let origin = String::from_utf8_lossy(origin.as_bytes());
    // Browsers send `Sec-Fetch-Site` only over HTTPS and to loopback.
    let is_own = headers.get(SEC_FETCH_SITE).map_or_else(
        || {
            let hosts = [header::HOST, FORWARDED_HOST].map(|name| headers.get(name)?.to_str().ok());
            let own = origin.split_once("://").map(|(_, host)| host);
            hosts.into_iter().flatten().any(|host| own.is_some_and(|own| own.eq_ignore_ascii_case(host)))
        },
        |site| site == "same-origin",
    );
    is_own.then_some(()).ok_or_else(|| {
        let detail = format!(
            "Pages at {} may not call this server. Its operator can allow them with --cors-origin.",
            excerpt(&origin)
        );
        ApiError::new(Code::ForbiddenOrigin, detail)
    })
}

fn check_key(headers: &HeaderMap, key: &str) -> Result<(), &'static str> {
    let credentials =
        headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let Some((_, sent)) = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) else {
        return Err("This server needs an API key. Send it in the header `Authorization: Bearer KEY`.");
    };
    let is_right: bool = sent.trim().as_bytes().ct_eq(key.as_bytes()).into();
    is_right.then_some(()).ok_or("The key in the `Authorization` header is not this server's.")
}

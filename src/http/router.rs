//! Which handler takes which path, and the layers round them.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::http::Request;
use axum::response::Response;
use axum::routing::{get, post};
use hyper::body::Incoming;
use tower::{ServiceBuilder, ServiceExt};
use tower_http::catch_panic::CatchPanicLayer;

use super::access::{self, Access, Guard};
use super::app::App;
use super::compression::{self, Compressors};
use super::routes::{analyze, batch, fallback, hint, probes, scramble, solve, verify};
use super::shortcut::Shortcut;
use super::{openapi, respond, site};

pub struct Routes {
    shortcut: Shortcut,
    router: Router,
}

impl Routes {
    pub fn new(app: Arc<App>, access: &Access) -> Self {
        let compressors = Compressors::new();
        let shortcut = Shortcut::new(Arc::clone(&app), access, compressors.clone());
        Self { shortcut, router: router(app, access, compressors) }
    }

    pub async fn respond(&self, request: Request<Incoming>) -> Response {
        if self.shortcut.takes(&request) {
            return Box::pin(self.shortcut.respond(request.map(Body::new))).await;
        }
        let Ok(response) = self.router.clone().oneshot(request).await;
        response
    }
}

/// A layer that is added here needs its part in [`Shortcut`].
fn router(app: Arc<App>, access: &Access, compressors: Compressors) -> Router {
    // CORS is outermost, so that a page can read every refusal, the key check's included.
    let layers = ServiceBuilder::new()
        .layer(access::cors(&access.origins))
        .map_response(compression::explain_refusal)
        .layer(compression::layer())
        .map_response(move |response| compressors.ration(response))
        .layer(CatchPanicLayer::custom(respond::panicked));
    Guard::new(access)
        .protect(guarded())
        .merge(open())
        .merge(site::routes())
        .fallback(fallback::not_found)
        .method_not_allowed_fallback(fallback::method_not_allowed)
        .with_state(app)
        .layer(layers)
}

/// The routes that need the API key and an allowed origin, where those are set.
fn guarded() -> Router<Arc<App>> {
    Router::new()
        .route("/solve", post(solve::solve))
        .route("/batch", post(batch::batch))
        .route("/hint", post(hint::hint))
        .route("/verify", post(verify::verify))
        .route("/scramble", post(scramble::scramble))
        .route("/analyze", post(analyze::analyze))
        .route("/metrics", get(probes::metrics))
}

fn open() -> Router<Arc<App>> {
    Router::new()
        .route("/healthz", get(probes::healthz))
        .route("/readyz", get(probes::readyz))
        .route("/openapi.yaml", get(openapi::yaml))
        .route("/docs/openapi.json", get(openapi::json))
}

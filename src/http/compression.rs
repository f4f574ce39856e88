//! Gzip for large replies.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::http::{Extensions, HeaderMap, HeaderValue, Request, StatusCode, Version, header};
use axum::response::{IntoResponse, Response};
use futures_util::future;
use http_body_util::BodyExt;
use tokio::sync::Semaphore;
use tower::{Layer, ServiceExt, service_fn};
use tower_http::compression::{CompressionLayer, CompressionLevel, Predicate};

use super::media::EVENTS;
use crate::api::error::{ApiError, Code};

/// A smaller reply goes out in the first few packets anyway.
const LEAST_BYTES: u64 = 8 << 10;

/// A compressor holds some 400 KiB for as long as its client takes to read. Further replies go as they are.
const MOST_AT_ONCE: usize = 8;

#[derive(Clone)]
struct MayCompress;

pub fn layer() -> CompressionLayer<impl Predicate> {
    let is_marked =
        |_: StatusCode, _: Version, _: &HeaderMap, marks: &Extensions| marks.get::<MayCompress>().is_some();
    CompressionLayer::new().quality(CompressionLevel::Fastest).compress_when(is_marked)
}

/// [`layer`] refuses an `Accept-Encoding` by changing only the status.
pub fn explain_refusal<B>(response: Response<B>) -> Response
where
    B: HttpBody<Data = bytes::Bytes, Error: Into<axum::BoxError>> + Send + 'static,
{
    if response.status() != StatusCode::NOT_ACCEPTABLE {
        return response.map(Body::new);
    }
    let detail = "`Accept-Encoding` rules out every reply. Allow gzip or identity, or leave the header out.";
    ([(header::VARY, "accept-encoding")], ApiError::new(Code::NotAcceptable, detail)).into_response()
}

/// The places for replies that are being compressed.
#[derive(Clone)]
pub struct Compressors(Arc<Semaphore>);

impl Compressors {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(MOST_AT_ONCE)))
    }

    pub fn is_large(response: &Response<impl HttpBody>) -> bool {
        match response.body().size_hint().exact() {
            Some(bytes) => bytes >= LEAST_BYTES,
            // Events are small, and something on their way might hold them back to decompress them.
            None => {
                response.headers().get(header::CONTENT_TYPE).is_none_or(|media_type| media_type != EVENTS)
            }
        }
    }

    /// Marks a reply that [`layer`] may compress.
    pub fn ration<B>(&self, mut response: Response<B>) -> Response
    where
        B: HttpBody<Data = bytes::Bytes, Error: Into<axum::BoxError>> + Send + 'static,
    {
        let slot = Self::is_large(&response).then(|| Arc::clone(&self.0).try_acquire_owned().ok());
        let Some(slot) = slot.flatten() else { return response.map(Body::new) };
        response.extensions_mut().insert(MayCompress);
        // The closure is only a place for the slot to live as long as the body.
        let hold = move |error| {
            let _slot = &slot;
            error
        };
        response.map(|body| Body::new(body.map_err(hold)))
    }

    /// Every step at once, for a reply that is made already. `encodings` has the lines of `Accept-Encoding`.
    pub async fn apply(&self, encodings: Vec<HeaderValue>, response: Response) -> Response {
        let (mut request, mut response) = (Request::new(()), Some(self.ration(response)));
        request.headers_mut().extend(encodings.into_iter().map(|line| (header::ACCEPT_ENCODING, line)));
        let made =
            service_fn(move |_| future::ok::<_, Infallible>(response.take().expect("it is called once")));
        let Ok(response) = layer().layer(made).oneshot(request).await;
        explain_refusal(response)
    }
}

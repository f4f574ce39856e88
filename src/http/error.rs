//! Errors, as `application/problem+json` (RFC 9457).

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use super::observe::Ending;
use crate::notation::{ErrorKind, ReadError};
use crate::service::Failure;

pub const PROBLEM_JSON: &str = "application/problem+json";

const RETRY_AFTER_SECONDS: &str = "1";

/// How much of a user's text a message repeats.
const EXCERPT_CHARS: usize = 40;

/// The kind of error. These names never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    MalformedJson,
    InvalidRequest,
    InvalidBoard,
    GoalMismatch,
    BoardTooLarge,
    Unauthorized,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    BodyTooLarge,
    Internal,
    Overloaded,
}

impl Code {
    /// The status, the name for logs and metrics, and the title.
    fn facts(self) -> (StatusCode, &'static str, &'static str) {
        match self {
            Self::MalformedJson => (StatusCode::BAD_REQUEST, "malformed_json", "Malformed JSON"),
            Self::InvalidRequest => (StatusCode::BAD_REQUEST, "invalid_request", "Invalid request"),
            Self::InvalidBoard => (StatusCode::BAD_REQUEST, "invalid_board", "Invalid board"),
            Self::GoalMismatch => {
                (StatusCode::BAD_REQUEST, "goal_mismatch", "The goal does not fit the start")
            }
            Self::BoardTooLarge => (StatusCode::BAD_REQUEST, "board_too_large", "Board too large"),
            Self::Unauthorized => (StatusCode::UNAUTHORIZED, "unauthorized", "Unauthorized"),
            Self::NotFound => (StatusCode::NOT_FOUND, "not_found", "Not found"),
            Self::MethodNotAllowed => {
                (StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed", "Method not allowed")
            }
            Self::RequestTimeout => (StatusCode::REQUEST_TIMEOUT, "request_timeout", "Request timeout"),
            Self::BodyTooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "body_too_large", "Body too large"),
            Self::Internal => (StatusCode::INTERNAL_SERVER_ERROR, "internal", "Internal error"),
            Self::Overloaded => (StatusCode::SERVICE_UNAVAILABLE, "overloaded", "Service unavailable"),
        }
    }
}

/// An error, in the form of RFC 9457.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct ApiError {
    /// The HTTP status.
    pub status: u16,
    title: &'static str,
    #[schema(inline)]
    pub code: Code,
    /// For a person: what is wrong, where, and what to send instead.
    pub detail: String,
}

impl ApiError {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        let (status, _, title) = code.facts();
        Self { status: status.as_u16(), title, code, detail: detail.into() }
    }

    pub fn invalid(detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidRequest, detail)
    }
}

impl From<ReadError> for ApiError {
    fn from(error: ReadError) -> Self {
        let code = match error.kind {
            ErrorKind::InvalidRequest => Code::InvalidRequest,
            ErrorKind::InvalidBoard => Code::InvalidBoard,
            ErrorKind::GoalMismatch => Code::GoalMismatch,
            ErrorKind::BoardTooLarge => Code::BoardTooLarge,
        };
        Self::new(code, error.detail)
    }
}

impl From<Failure> for ApiError {
    fn from(failure: Failure) -> Self {
        let cause = match failure {
            Failure::QueueFull => "Every worker is busy, and the queue for them is full",
            Failure::NeverBegun => {
                "The server is so busy that `time_limit_ms` ran out before work could begin"
            }
            Failure::NoMemory => "Other large requests hold the memory that this one needs",
            Failure::Bug(bug) => {
                let detail =
                    format!("This is a bug in the server: {bug}. Please report it, with the request.");
                return Self::new(Code::Internal, detail);
            }
        };
        Self::new(Code::Overloaded, format!("{cause}. Try again shortly."))
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let (status, name, _) = self.code.facts();
        let body = serde_json::to_string(&self).expect("a problem is plain data") + "\n";
        let mut response = (status, [(header::CONTENT_TYPE, PROBLEM_JSON)], body).into_response();
        let mut set = |name, value| response.headers_mut().insert(name, HeaderValue::from_static(value));
        match self.code {
            Code::Overloaded => set(header::RETRY_AFTER, RETRY_AFTER_SECONDS),
            Code::Unauthorized => set(header::WWW_AUTHENTICATE, "Bearer"),
            _ => None,
        };
        let bug = (self.code == Code::Internal).then_some(self.detail);
        response.extensions_mut().insert(Ending { bug, ..Ending::new(name) });
        response
    }
}

/// The beginning of a user's text, with nothing in it that would steer a terminal.
pub fn excerpt(text: &str) -> String {
    let mut characters = text.chars();
    let mut shown = String::new();
    for character in characters.by_ref().take(EXCERPT_CHARS) {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown.extend(characters.next().map(|_| '…'));
    shown
}

//! The replies to a path or a method that no route takes.

use axum::http::{Method, Uri};

use crate::api::error::{ApiError, Code, excerpt};

const POSTED: [&str; 6] = ["/solve", "/batch", "/hint", "/verify", "/scramble", "/analyze"];

pub async fn not_found(uri: Uri) -> ApiError {
    let (path, posted) = (excerpt(uri.path()), POSTED.join(", "));
    ApiError::new(
        Code::NotFound,
        format!("There is no {path}. Send a POST to one of {posted}, or read /docs."),
    )
}

pub async fn method_not_allowed(method: Method, uri: Uri) -> ApiError {
    let (method, path) = (excerpt(method.as_str()), uri.path());
    let advice = match path {
        "/" => "Send puzzles to /solve, or GET the playground",
        path if POSTED.contains(&path) => "Send a POST with a JSON body, as /docs shows",
        _ => "Send a GET",
    };
    ApiError::new(Code::MethodNotAllowed, format!("{path} does not take {method}. {advice}."))
}

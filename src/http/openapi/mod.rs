//! The OpenAPI document, written from the routes' own types.

mod schemas;

use std::sync::LazyLock;

use axum::http::header;
use axum::response::IntoResponse;
use utoipa::openapi::schema::{AdditionalProperties, Object};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{OpenApi, PartialSchema};

use super::reply::JSON;
use super::routes::{hint, probes, scramble, solve, verify};

pub use schemas::{Board, Cell, PlayerMoves, Refusals, Rows, Seed};

const DESCRIPTION: &str = "Solves sliding puzzles of any rectangle, for any goal: with wildcards, repeated \
tiles, several blanks and walls.

A body is read as JSON whatever its `Content-Type`, so plain `curl -d` works. Form fields work too. Every error \
is `application/problem+json`, with a stable `code` and a `detail` that says what to send instead.";

#[derive(OpenApi)]
#[openapi(
    info(description = DESCRIPTION),
    paths(solve::solve, hint::hint, verify::verify, scramble::scramble, probes::healthz, probes::readyz, probes::metrics),
    security((), ("api_key" = [])),
    tags(
        (name = "Puzzles", description = "Solving, hinting, checking and dealing."),
        (name = "Operations", description = "For load balancers and monitoring."),
    ),
)]
struct Api;

fn document() -> utoipa::openapi::OpenApi {
    let mut document = Api::openapi();
    let components = document.components.get_or_insert_default();
    let mut key = Http::new(HttpAuthScheme::Bearer);
    key.description = Some("Needed only when the server runs with `--api-key`.".to_owned());
    components.add_security_scheme("api_key", SecurityScheme::Http(key));
    for (name, schema) in &mut components.schemas {
        let Some(mut object) = flattened(schema).filter(|object| !object.properties.is_empty()) else {
            continue;
        };
        if name.ends_with("Request") {
            object.properties.sort_by_key(|name, _| rank(name));
            object.additional_properties = Some(Box::new(AdditionalProperties::FreeForm(false)));
        } else {
            // A reply's fields are always present, and null when they have nothing to say.
            object.required = object.properties.keys().cloned().collect();
        }
        *schema = object.into();
    }
    document
}

/// A struct's schema as one object, with the fields of its flattened parts.
fn flattened(schema: &RefOr<Schema>) -> Option<Object> {
    match schema {
        RefOr::T(Schema::Object(object)) => Some(object.clone()),
        RefOr::T(Schema::AllOf(parts)) => {
            let mut whole = Object::new();
            whole.description.clone_from(&parts.description);
            // The struct's own fields are the last part, and read best first.
            let (own, borrowed) = parts.items.split_last()?;
            for part in std::iter::once(own).chain(borrowed) {
                let part = flattened(part)?;
                whole.properties.extend(part.properties);
                whole.required.extend(part.required);
            }
            Some(whole)
        }
        _ => None,
    }
}

/// The fields that a route accepts are those that its schema documents.
pub fn field_names<Request: PartialSchema>() -> Vec<String> {
    let request = flattened(&Request::schema()).expect("a request is a struct");
    let mut names: Vec<_> = request.properties.into_keys().collect();
    names.sort_by_key(|name| rank(name));
    names
}

/// Orders a request's fields: the boards come first, and the overrides last.
fn rank(field: &str) -> u8 {
    match field {
        "start" | "goal" => 0,
        "width" | "height" | "blank" | "wildcard" => 2,
        _ => 1,
    }
}

pub async fn yaml() -> impl IntoResponse {
    static YAML: LazyLock<String> =
        LazyLock::new(|| document().to_yaml().expect("the document is plain data"));
    ([(header::CONTENT_TYPE, "application/yaml")], YAML.as_str())
}

pub async fn json() -> impl IntoResponse {
    static TEXT: LazyLock<String> =
        LazyLock::new(|| document().to_json().expect("the document is plain data"));
    ([(header::CONTENT_TYPE, JSON)], TEXT.as_str())
}

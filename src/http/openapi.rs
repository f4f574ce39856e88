//! The OpenAPI document, written from the routes' own types.

use std::sync::LazyLock;

use axum::http::header;
use axum::response::IntoResponse;
use utoipa::OpenApi;
use utoipa::openapi::schema::AdditionalProperties;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{RefOr, Schema};

use super::events::Progress;
use super::media::JSON;
use super::routes::{analyze, batch, hint, probes, scramble, solve, verify};
use crate::api::schemas::{flattened, rank};

const DESCRIPTION: &str = "Solves sliding puzzles of any rectangle, for any goal: with wildcards, repeated \
tiles, several blanks and walls, and with blocks or cars of any shape.

A body is read as JSON whatever its `Content-Type`, so plain `curl -d` works. Form fields work too. Every error \
is `application/problem+json`, with a stable `code` and a `detail` that says what to send instead.";

#[derive(OpenApi)]
#[openapi(
    info(description = DESCRIPTION),
    paths(solve::solve, batch::batch, hint::hint, verify::verify, scramble::scramble, analyze::analyze, probes::healthz, probes::readyz, probes::metrics),
    components(schemas(Progress)),
    security((), ("api_key" = [])),
    tags(
        (name = "Puzzles", description = "Solving, hinting, checking, dealing and analysing."),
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
        object.properties.values_mut().for_each(lift_description);
        if name.ends_with("Request") {
            object.properties.sort_by_key(|name, _| rank(name));
            object.additional_properties = Some(Box::new(AdditionalProperties::FreeForm(false)));
        } else {
            // A reply's fields are always present, and null when they have nothing to say.
            // But a move, of which there may be millions, has `path` only where that tells something.
            object.required = object.properties.keys().filter(|name| *name != "path").cloned().collect();
        }
        *schema = object.into();
    }
    document
}

/// An optional reference has its description inside a `oneOf`, where neither viewers nor generators look.
fn lift_description(field: &mut RefOr<Schema>) {
    let RefOr::T(Schema::OneOf(choice)) = field else { return };
    if let Some(RefOr::Ref(reference)) = choice.items.first_mut().filter(|_| choice.description.is_none()) {
        choice.description = Some(std::mem::take(&mut reference.description)).filter(|text| !text.is_empty());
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

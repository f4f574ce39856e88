//! The media types of replies, and the choice among them.

use axum::http::header::{self, GetAll};
use axum::http::{HeaderMap, HeaderValue};

pub const JSON: &str = "application/json";
pub const PROBLEM_JSON: &str = "application/problem+json";
pub const JSON_LINES: &str = "application/x-ndjson";
pub const TEXT: &str = "text/plain; charset=utf-8";
pub const CSV: &str = "text/csv; charset=utf-8";
pub const SVG: &str = "image/svg+xml";
pub const EVENTS: &str = "text/event-stream";

/// The offer that `Accept` ranks highest: by quality, then by naming it more exactly. A tie goes to the earlier.
pub fn choose<T: Copy, const N: usize>(
    headers: &HeaderMap,
    offers: [(&'static str, T); N],
) -> (&'static str, T) {
    let (accepts, mut best) = (headers.get_all(header::ACCEPT), (offers[0], None));
    if accepts.iter().all(|line| line == "*/*") {
        return offers[0];
    }
    for offer in offers {
        let rank = rank(&accepts, offer.0);
        if rank > best.1 {
            best = (offer, rank);
        }
    }
    best.0
}

fn rank(accepts: &GetAll<HeaderValue>, media_type: &str) -> Option<(f32, usize)> {
    let lines = accepts.iter().filter_map(|line| line.to_str().ok());
    let matches = lines.flat_map(|line| line.split(',')).filter_map(|range| {
        let mut parts = range.split(';').map(str::trim);
        let exactness = exactness(parts.next()?, media_type)?;
        let quality = parts.find_map(|part| part.strip_prefix("q=").or(part.strip_prefix("Q=")));
        Some((quality.map_or(1.0, |quality| quality.parse().unwrap_or(0.0_f32)), exactness))
    });
    matches.max_by_key(|&(_, exactness)| exactness).filter(|&(quality, _)| quality > 0.0)
}

/// `None` unless the range takes the type.
fn exactness(range: &str, media_type: &str) -> Option<usize> {
    if range == "*/*" {
        return Some(0);
    }
    let name = media_type.split(';').next()?;
    match range.strip_suffix("/*") {
        Some(family) => family.eq_ignore_ascii_case(name.split('/').next()?).then_some(1),
        None => range.eq_ignore_ascii_case(name).then_some(2),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_type_is_sent_only_when_it_outranks_json() {
        let text = [
            "text/plain",
            "Text/Plain; charset=utf-8",
            "text/*",
            "text/plain, */*",
            "text/plain, application/json;q=0.9",
        ];
        let json = [
            "*/*",
            "",
            "application/json, text/plain, */*",
            "text/plain;q=0",
            "text/plain;q=0.5, */*",
            "text/html",
        ];
        for (expected, accepts) in [
            (TEXT, &text[..]),
            (JSON, &json),
            (SVG, &["image/*", "text/*;q=0.5, image/svg+xml"]),
            (EVENTS, &[EVENTS]),
        ] {
            for accept in accepts {
                let headers = HeaderMap::from_iter([(header::ACCEPT, accept.parse().unwrap())]);
                assert_eq!(
                    choose(&headers, [JSON, TEXT, SVG, EVENTS].map(|offer| (offer, ()))).0,
                    expected,
                    "{accept}"
                );
            }
        }
    }
}

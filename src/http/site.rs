//! The playground and the API reference: the files of `web/` and Swagger UI, embedded in the binary.

use std::borrow::Cow;
use std::sync::Arc;

use axum::Router;
use axum::http::header;
use axum::routing::get;

use super::media::{SVG, TEXT};

/// The playground may load this server's own files and call its API, and nothing else. With Trusted Types
/// required and none allowed, the browser refuses to turn any string, such as a tile's label, into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

/// Swagger UI renders the document's Markdown, and shows images that it holds itself.
const REFERENCE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct File {
    route: &'static str,
    name: &'static str,
    text: &'static str,
}

macro_rules! embed {
    ($route:expr => $name:literal) => {
        File { route: $route, name: $name, text: include_str!(concat!("../../web/", $name)) }
    };
}

macro_rules! assets {
    ($($name:literal),+ $(,)?) => {
        &[$(embed!(concat!("/assets/", $name) => $name)),+]
    };
}

const PAGES: &[File] = &[embed!("/" => "playground/index.html"), embed!("/docs" => "reference/index.html")];

const ASSETS: &[File] = assets![
    "playground/api.js",
    "playground/base.css",
    "playground/board.css",
    "playground/boards.js",
    "playground/classics.js",
    "playground/client.js",
    "playground/curl.js",
    "playground/dom.js",
    "playground/drag.js",
    "playground/editor.js",
    "playground/edits.js",
    "playground/events.js",
    "playground/figures.js",
    "playground/game.js",
    "playground/gestures.js",
    "playground/grid.js",
    "playground/icon.svg",
    "playground/json.js",
    "playground/label-prompt.js",
    "playground/layout.css",
    "playground/link.js",
    "playground/looks.js",
    "playground/main.js",
    "playground/move-list.js",
    "playground/moves.js",
    "playground/options.js",
    "playground/picture.js",
    "playground/piece-controls.js",
    "playground/piece-edits.js",
    "playground/piece-tools.js",
    "playground/pieces.js",
    "playground/player.js",
    "playground/progress.js",
    "playground/prompt.js",
    "playground/protocol.js",
    "playground/rule-menus.js",
    "playground/rules.js",
    "playground/solver.js",
    "playground/sources.js",
    "playground/status.js",
    "playground/tile-controls.js",
    "playground/tile-tools.js",
    "playground/wording.js",
    "reference/main.js",
    "reference/page.css",
];

/// Of the files that its crate embeds. The bundle's first line names the file with its licences.
const SWAGGER_UI: [&str; 3] = ["swagger-ui-bundle.js", "swagger-ui-bundle.js.LICENSE.txt", "swagger-ui.css"];

/// `/`, `/docs` and their assets. They hold nothing secret, so they need no API key.
pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let own = PAGES
        .iter()
        .chain(ASSETS)
        .map(|file| (file.route.to_owned(), file.name, Cow::from(file.text.as_bytes())));
    let swagger_ui = SWAGGER_UI.into_iter().filter_map(|name| {
        let file = utoipa_swagger_ui::serve(name, Arc::default()).ok()??;
        Some((format!("/assets/swagger-ui/{name}"), name, file.bytes))
    });
    own.chain(swagger_ui).fold(Router::new(), |router, (route, name, bytes)| {
        let headers = [
            (header::CONTENT_TYPE, media_type(name)),
            (header::CONTENT_SECURITY_POLICY, if route == "/docs" { REFERENCE_POLICY } else { POLICY }),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            // A browser must never mix the modules of two releases.
            (header::CACHE_CONTROL, "no-cache"),
        ];
        router.route(&route, get((headers, bytes)))
    })
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => SVG,
        _ => TEXT,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::Path;

    use super::*;

    #[test]
    fn every_file_of_the_site_is_embedded() {
        let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
        let list = |folder: &Path| folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
        let on_disk: BTreeSet<_> = list(&web)
            .flat_map(|folder| list(&folder))
            .filter(|path| {
                path.extension()
                    .is_some_and(|kind| ["html", "css", "js", "svg"].map(Some).contains(&kind.to_str()))
            })
            .collect();
        let embedded: BTreeSet<_> = PAGES.iter().chain(ASSETS).map(|file| web.join(file.name)).collect();
        assert_eq!(embedded, on_disk);
    }
}

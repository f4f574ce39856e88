//! The playground and the API reference: the files of `web/`, embedded in the binary.

use axum::Router;
use axum::http::header;
use axum::routing::get;

/// The pages may load this server's own files and call its API, and nothing else. With Trusted Types
/// required and none allowed, the browser refuses to turn any string, such as a tile's label, into markup.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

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
    "common/api.js",
    "common/base.css",
    "common/curl.js",
    "common/dom.js",
    "common/icon.svg",
    "common/json.js",
    "common/prompt.js",
    "playground/board.css",
    "playground/boards.js",
    "playground/classics.js",
    "playground/client.js",
    "playground/drag.js",
    "playground/editor.js",
    "playground/edits.js",
    "playground/figures.js",
    "playground/game.js",
    "playground/gestures.js",
    "playground/grid.js",
    "playground/label-prompt.js",
    "playground/layout.css",
    "playground/link.js",
    "playground/looks.js",
    "playground/main.js",
    "playground/move-list.js",
    "playground/moves.js",
    "playground/options.js",
    "playground/piece-controls.js",
    "playground/piece-edits.js",
    "playground/piece-tools.js",
    "playground/pieces.js",
    "playground/player.js",
    "playground/protocol.js",
    "playground/rule-menus.js",
    "playground/rules.js",
    "playground/solver.js",
    "playground/sources.js",
    "playground/status.js",
    "playground/tile-controls.js",
    "playground/tile-tools.js",
    "playground/wording.js",
    "reference/layout.css",
    "reference/main.js",
    "reference/markdown.js",
    "reference/openapi.js",
    "reference/runner.js",
    "reference/schema.js",
];

impl File {
    fn media_type(&self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/plain; charset=utf-8",
        }
    }
}

/// `/`, `/docs` and their assets. They hold nothing secret, so they need no API key.
pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    PAGES.iter().chain(ASSETS).fold(Router::new(), |router, file| {
        let headers = [
            (header::CONTENT_TYPE, file.media_type()),
            (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            // A browser must never mix the modules of two releases.
            (header::CACHE_CONTROL, "no-cache"),
        ];
        router.route(file.route, get((headers, file.text)))
    })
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

//! The API key, CORS and the log.

use serde_json::json;

use crate::harness::{SMALL, Server, binary, shared};
use crate::referee::founding;

const KEY: &str = "open-sesame";
const SITE: &str = "https://puzzles.example";

#[test]
fn a_key_guards_the_api_but_not_the_probes_and_is_never_logged() {
    let server = Server::spawn(binary().args(SMALL).env("SLIDE_API_KEY", KEY));
    let body = founding().to_string();
    let solve =
        |authorization| server.send("POST", "/solve", &[("authorization", authorization)], body.as_bytes());
    for wrong in [KEY, "Bearer open-sesam", "Bearer open-sesame!", "Basic open-sesame", "Bearer"] {
        solve(wrong).refusal(401, "unauthorized");
    }
    assert_eq!((solve("Bearer open-sesame").status, solve("bearer  open-sesame").status), (200, 200));

    for path in ["/batch", "/hint", "/verify", "/scramble"] {
        let reply = server.send("POST", path, &[("origin", SITE)], b"{}");
        reply.refusal(401, "unauthorized");
        assert_eq!(reply.header("www-authenticate"), Some("Bearer"));
        assert_eq!(reply.header("access-control-allow-origin"), Some("*"));
    }
    server.get(&format!("/metrics?key={KEY}")).refusal(401, "unauthorized");
    for path in ["/healthz", "/", "/docs", "/openapi.yaml"] {
        assert_eq!(server.get(path).status, 200, "{path}");
    }
    assert_ne!(server.get("/readyz").status, 401);
    let asking = [("origin", SITE), ("access-control-request-headers", "authorization")];
    let preflight = server.send("OPTIONS", "/solve", &asking, b"");
    assert_eq!(
        (preflight.status, preflight.header("access-control-allow-headers")),
        (200, Some("authorization"))
    );

    server.logged("OPTIONS");
    assert!(server.log().iter().all(|line| !line.contains("sesam")));
    let help = binary().arg("--help").env("SLIDE_API_KEY", KEY).output().unwrap();
    assert!(!String::from_utf8_lossy(&help.stdout).contains(KEY));
}

#[test]
fn only_the_named_origins_and_its_own_pages_may_call() {
    let server = Server::start(
        &[&SMALL[..], &["--cors-origin", "http://localhost:3000,https://Puzzles.example:443/"]].concat(),
    );
    let from = |origin| server.send("GET", "/healthz", &[("origin", origin)], b"");
    assert_eq!(from(SITE).header("access-control-allow-origin"), Some(SITE));
    assert!(from(SITE).header("access-control-expose-headers").unwrap().contains("retry-after"));
    assert_eq!(from("https://other.example").header("access-control-allow-origin"), None);

    let solve =
        |headers: &[(&str, &str)]| server.send("POST", "/solve", headers, founding().to_string().as_bytes());
    let (own, proxy) = (format!("http://{}", server.address), ("origin", "http://proxy.example"));
    let allowed: [&[_]; 5] = [
        &[],
        &[("origin", SITE)],
        &[("origin", &own)],
        &[proxy, ("sec-fetch-site", "same-origin")],
        &[proxy, ("x-forwarded-host", "proxy.example")],
    ];
    assert_eq!(allowed.map(|headers| solve(headers).status), [200; 5]);
    for headers in
        [&[proxy][..], &[("origin", "null")], &[("origin", &own), ("sec-fetch-site", "cross-site")]]
    {
        assert!(solve(headers).refusal(403, "forbidden_origin").contains("--cors-origin"));
    }
}

/// A weight in `Accept-Encoding` sends a request through the router, which others to `/solve` go past.
#[test]
fn solve_replies_alike_with_and_without_the_router() {
    let guarded = Server::spawn(binary().args(SMALL).args(["--cors-origin", SITE]).env("SLIDE_API_KEY", KEY));
    // Long labels make a reply that is worth compressing.
    let start = [8, 6, 7, 2, 5, 4, 3, 0, 1].map(|tile| format!("{tile:060}"));
    let bodies = [founding().to_string(), json!({"start": start, "goal": "ordered"}).to_string(), "{".into()];
    let others: [&[_]; 4] = [
        &[],
        &[("authorization", "Bearer open-sesame")],
        &[("authorization", "Bearer open-sesame"), ("origin", SITE)],
        &[("authorization", "Bearer open-sesame"), ("accept", "image/svg+xml")],
    ];
    let mut compressed = 0;
    for (server, body) in
        [shared(), &guarded].into_iter().flat_map(|server| bodies.iter().map(move |body| (server, body)))
    {
        for (other, encoding) in
            others.iter().flat_map(|other| ["gzip", "br", "*"].map(|encoding| (other, encoding)))
        {
            let [direct, routed] = [encoding.to_owned(), format!("{encoding};q=1")].map(|encoding| {
                let headers = [other, &[("accept-encoding", &*encoding)][..]].concat();
                let mut reply = server.send("POST", "/solve", &headers, body.as_bytes());
                // These differ from one reply to the next.
                let are_there = ["date", "x-request-id", "content-length"]
                    .map(|name| reply.headers.remove(name).is_some());
                (reply.status, are_there, reply.headers)
            });
            assert_eq!(direct, routed, "{other:?} {encoding} {body}");
            compressed += usize::from(direct.2.contains_key("content-encoding"));
        }
    }
    assert!(compressed > 0);
}

#[test]
fn each_request_has_an_id_and_one_line_in_the_log() {
    let (server, body) = (shared(), founding().to_string());
    let id_for = |sent| {
        let reply = server.send("POST", "/solve", &[("x-request-id", sent)], body.as_bytes());
        reply.header("x-request-id").unwrap().to_owned()
    };
    assert_eq!(id_for("trace-42"), "trace-42");
    let fresh = id_for("\", \"level\": \"ERROR");
    assert!(fresh.bytes().all(|byte| byte.is_ascii_hexdigit()) && fresh != id_for(""));

    let line = server.logged(&fresh);
    assert!(line["path"] == "/solve" && line["status"] == 200 && line["outcome"] == "optimal", "{line}");
    assert_eq!(server.log().iter().filter(|line| line.contains("trace-42")).count(), 1);
    assert!(server.metric(r#"requests_total{route="/solve",outcome="optimal"}"#) >= 3);
    assert!(server.metric(r#"request_duration_seconds_count{route="/solve"}"#) >= 3);
}

//! Clients that are slow, silent or too many.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use crate::harness::{SMALL, Server, eventually, finish};
use crate::referee::{Game, founding};

/// The cap with `--memory 64MiB`.
const MOST_CONNECTIONS: u64 = 320;

#[test]
fn a_silent_trickling_or_deaf_client_is_dropped_within_thirty_seconds() {
    let server = Server::start(&SMALL);
    let began = Instant::now();
    let mut silent = server.connect("");
    let mut slow_head = server.connect("GET /healthz HTTP/1.1\r\nX-Padding: ");
    let mut slow_body = server.connect("POST /solve HTTP/1.0\r\nContent-Length: 4000\r\n\r\n");
    let _idle = server.connect("GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n");
    let _deaf_to_many = server.connect(&"GET /openapi.yaml HTTP/1.1\r\nHost: test\r\n\r\n".repeat(600));
    let _deaf_to_one = server.begin("/solve", &Game::shuffled(50, 0).request(1000));
    // The seventh is the one that asks.
    server.await_metric("connections", 7);

    let timeouts = r#"requests_total{route="/solve",outcome="request_timeout"}"#;
    while server.metric("connections") > 1 {
        assert!(began.elapsed() < Duration::from_secs(30));
        let _ = slow_head.write_all(b"x");
        if began.elapsed() < Duration::from_secs(9) {
            slow_body.write_all(b" ").unwrap();
        }
        std::thread::sleep(Duration::from_millis(250));
    }
    assert_eq!((silent.read(&mut [0]).unwrap(), server.metric(timeouts)), (0, 1));
    finish(slow_body).refusal(408, "request_timeout");
    server.await_metric("memory_replies_bytes", 0);
}

#[test]
fn connections_are_capped_and_idle_ones_make_room() {
    let server = Server::start(&["--memory", "64MiB"]);
    let mut crowd = Vec::from_iter((0..MOST_CONNECTIONS + 30).map(|_| server.connect("")));
    assert_eq!(server.ask("/solve", &founding())["length"], 17);
    assert!(server.metric("connections") <= MOST_CONNECTIONS);
    crowd[0].set_nonblocking(true).unwrap();
    let began = Instant::now();
    eventually("the oldest is closed", || matches!(crowd[0].read(&mut [0]), Ok(0)));
    assert!(began.elapsed() < Duration::from_secs(10), "only the time limit on headers closed it");
}

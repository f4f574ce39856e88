//! One process under pressure: queues, shared searches, memory and shutdown.

use std::net::TcpStream;

use serde_json::json;

use crate::harness::{SMALL, Server, eventually, finish};
use crate::referee::{Game, founding, with};

const LONG_MS: u64 = 60_000;
const QUEUE_PER_WORKER: u64 = 32;

/// Keeps the only worker busy until the connection is dropped.
fn occupy(server: &Server, game: &Game) -> TcpStream {
    let stream = server.begin("/solve", &game.request(LONG_MS));
    server.await_metric("searches_running", 1);
    stream
}

#[test]
fn easy_requests_pass_a_full_queue_and_hard_ones_are_refused() {
    let server = Server::start(&SMALL);
    let first = occupy(server.ready(), &Game::shuffled(6, 0));

    let waiting = Game::shuffled(6, 100);
    let reply = server.ask("/solve", &waiting.request(1000));
    waiting.judge(&reply);
    assert_eq!(reply["optimal"], false);

    let queue = Vec::from_iter(
        (1..=QUEUE_PER_WORKER).map(|seed| server.begin("/solve", &Game::shuffled(6, seed).request(LONG_MS))),
    );
    server.await_metric("searches_queued", QUEUE_PER_WORKER);
    // The answer that came from the queue had no search behind it, so the cache does not serve it.
    let refused = server.post("/solve", &waiting.request(1000));
    refused.refusal(503, "overloaded");
    assert_eq!(refused.header("retry-after"), Some("1"));

    let near = json!({"start": "1 2 3 4/5 6 7 8/9 . 10 11/13 14 15 12", "goal": "ordered"});
    assert_eq!(server.ask("/solve", &near)["length"], 3);
    assert_eq!(server.ask("/solve", &near)["cached"], true);
    assert_eq!(server.ask("/hint", &near)["distance"], 3);
    assert_eq!((server.get("/healthz").status, server.get("/readyz").status), (200, 200));
    assert_eq!(server.metric("searches_queued"), QUEUE_PER_WORKER);

    drop((first, queue));
    for gauge in ["searches_queued", "searches_running", "memory_searches_bytes"] {
        server.await_metric(gauge, 0);
    }
}

#[test]
fn callers_share_a_search_which_lasts_until_the_last_one_leaves() {
    let (server, game) = (Server::start(&SMALL), Game::shuffled(6, 0));
    let first = occupy(&server, &game);
    let second = server.begin("/hint", &game.request(LONG_MS));
    game.judge(&server.ask("/solve", &game.request(1000)));
    server.await_metric("searches_shared_total", 2);

    drop(first);
    server.await_metric(r#"requests_total{route="/solve",outcome="disconnected"}"#, 1);
    assert_eq!((server.metric("searches_running"), server.metric("searches_queued")), (1, 0));

    drop(second);
    let left = std::time::Instant::now();
    server.await_metric("searches_running", 0);
    assert!(left.elapsed().as_millis() < u128::from(LONG_MS / 2), "the search ran on toward its deadline");
}

#[test]
fn a_patient_caller_outlasts_the_one_who_began_the_search() {
    let (server, game) = (Server::start(&SMALL), Game::shuffled(6, 0));
    let hasty = server.begin("/solve", &game.request(1000));
    let patient = server.begin("/solve", &game.request(LONG_MS));
    game.judge(&finish(hasty).json());
    std::thread::sleep(std::time::Duration::from_millis(300));
    server.await_metric("searches_running", 1);
    assert_eq!(server.metric(r#"requests_total{route="/solve",outcome="unproven"}"#), 1);
    drop(patient);
}

#[test]
fn large_requests_are_refused_before_memory_runs_out() {
    let server = Server::start(&SMALL);
    let head = format!("POST /solve HTTP/1.0\r\nContent-Length: {}\r\n\r\n", 1 << 20);
    let unfinished =
        Vec::from_iter((0..24).map(|_| server.connect(&(head.clone() + &" ".repeat(900 << 10)))));
    let huge = Vec::from_iter(
        (0..24).map(|seed| server.begin("/solve", &Game::shuffled(50, seed).request(LONG_MS))),
    );
    let refusals = r#"requests_total{route="/solve",outcome="overloaded"}"#;
    eventually("most are refused", || server.metric(refusals) >= 30);

    assert_eq!(server.ask("/solve", &with(&founding(), json!({"time_limit_ms": LONG_MS})))["length"], 17);
    assert!(server.metric("memory_peak_bytes") <= server.metric("memory_limit_bytes"));
    drop((unfinished, huge));
    for gauge in ["memory_bodies_bytes", "memory_replies_bytes", "memory_searches_bytes"] {
        server.await_metric(gauge, 0);
    }
}

#[test]
#[cfg(unix)]
fn on_sigterm_searches_reply_readiness_fails_and_the_exit_is_clean() {
    let server = Server::start(&SMALL);
    let games = [Game::shuffled(6, 0), Game::shuffled(6, 1)];
    let running = occupy(server.ready(), &games[0]);
    let queued = server.begin("/solve", &games[1].request(LONG_MS));
    server.await_metric("searches_queued", 1);
    let _silent = server.connect("POST /solve HTT");

    server.terminate();
    let signalled = std::time::Instant::now();
    eventually("readiness fails", || server.get("/readyz").status == 503);
    for (game, caller) in games.iter().zip([running, queued]) {
        game.judge(&finish(caller).json());
    }
    eventually("the process ends", || server.exit_status().is_some());
    assert!(server.exit_status().unwrap().success() && signalled.elapsed().as_secs() < 10);
}

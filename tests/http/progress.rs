//! Progress events, `stats` and `cache`.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::harness::{Reply, SMALL, Server, shared};
use crate::referee::{Game, founding, with};

fn watch(request: &Value) -> Reply {
    let headers = [("accept", "text/event-stream"), ("accept-encoding", "gzip")];
    shared().send("POST", "/solve", &headers, request.to_string().as_bytes())
}

/// The data of the `progress` events, and of the `result`.
fn events(reply: &Reply) -> (Vec<Value>, Value) {
    assert_eq!(
        (reply.header("content-type"), reply.header("content-encoding")),
        (Some("text/event-stream"), None)
    );
    let text = reply.text();
    let events: Vec<_> = text.strip_suffix("\n\n").unwrap().split("\n\n").collect();
    let data = |event: &str, name| {
        serde_json::from_str(event.strip_prefix(&format!("event: {name}\ndata: ")).unwrap()).unwrap()
    };
    let (result, progress) = events.split_last().unwrap();
    (progress.iter().map(|event| data(event, "progress")).collect(), data(result, "result"))
}

#[test]
fn lengths_never_rise_and_bounds_never_fall() {
    let game = Game::shuffled(7, 14);
    let (progress, result) = events(&watch(&game.request(1500)));
    game.judge(&result);
    let bounds =
        |data: &Value| (data["length"].as_u64().unwrap_or(u64::MAX), data["lower_bound"].as_u64().unwrap());
    let all: Vec<_> = progress.iter().chain([&result]).map(bounds).collect();
    assert!(all.is_sorted_by(|before, after| before.0 >= after.0 && before.1 <= after.1), "{all:?}");
    let is_news = |pair: &[Value]| {
        let gap = pair[1]["elapsed_ms"].as_f64().unwrap() - pair[0]["elapsed_ms"].as_f64().unwrap();
        bounds(&pair[0]) != bounds(&pair[1]) && gap >= 99.9
    };
    assert!(!progress.is_empty() && progress.windows(2).all(is_news), "{progress:?}");
}

#[test]
fn every_outcome_ends_the_events_and_a_bad_request_gets_its_error() {
    let (progress, result) = events(&watch(&founding()));
    assert_eq!((progress.is_empty(), &result["length"]), (false, &json!(17)));
    assert_eq!(events(&watch(&json!({"start": "123/456/87.", "goal": "ordered"}))).1["status"], "unsolvable");
    watch(&json!({"start": "12/34", "goal": "12/35"})).refusal(400, "goal_mismatch");

    let staged = with(&Game::shuffled(6, 15).request(1000), json!({"stages": "rows"}));
    let (progress, result) = events(&watch(&staged));
    assert!(progress.iter().all(|data| data["length"].is_null()) && result["stages"].is_array());
    let mut swapped = Game::shuffled(6, 15).goal;
    swapped[0].swap(0, 1);
    assert!(
        watch(&with(&staged, json!({"stages": [swapped]})))
            .refusal(400, "invalid_request")
            .contains("Stage 1")
    );
}

#[test]
fn a_brief_request_takes_the_best_so_far_and_closing_the_stream_frees_the_worker() {
    let (server, game) = (Server::start(&SMALL), Game::shuffled(7, 0));
    let first = server.ask("/solve", &game.request(1))["length"].as_u64().unwrap_or(u64::MAX);
    let body = game.request(20_000).to_string();
    let head = format!(
        "POST /solve HTTP/1.1\r\nHost: test\r\nAccept: text/event-stream\r\nContent-Length: {}",
        body.len()
    );
    let mut stream = BufReader::new(server.connect(&format!("{head}\r\n\r\n{body}")));
    let length = |line: String| {
        serde_json::from_str::<Value>(line.strip_prefix("data: ")?).unwrap()["length"].as_u64()
    };
    let told = (&mut stream)
        .lines()
        .find_map(|line| length(line.unwrap()).filter(|&length| length < first))
        .unwrap();
    let taken = server.ask("/solve", &game.request(1));
    game.judge(&taken);
    assert!(taken["length"].as_u64().unwrap() <= told);

    let began = std::time::Instant::now();
    drop(stream);
    server.await_metric("searches_running", 0);
    assert!(began.elapsed().as_secs() < 10, "only its time limit ended the search");
    assert!(server.ask("/solve", &game.request(1))["length"].as_u64() <= taken["length"].as_u64());
}

#[test]
fn stats_tell_the_work_of_this_request_and_cache_false_searches_again() {
    let server = Server::start(&SMALL);
    let ask = |request: &Value, fields| server.ready().ask("/solve", &with(request, fields));
    let near = json!({"start": "5 1 2 4/9 6 3 8/. 10 7 11/13 14 15 12", "goal": "ordered", "stats": true});
    let (first, again, fresh) =
        (ask(&near, json!({})), ask(&near, json!({})), ask(&near, json!({"cache": false})));
    assert_eq!(again["stats"], json!({"nodes": 0, "method": "cache", "manhattan": 8}));
    for searched in [&first, &fresh] {
        assert!(
            searched["cached"] == false && searched["stats"]["method"].as_str().unwrap().starts_with("IDA*")
        );
    }
    assert_eq!(ask(&near, json!({"stats": false}))["stats"], Value::Null);

    let unproven = ask(&Game::shuffled(6, 0).request(300), json!({"stats": true}));
    server.await_metric("searches_running", 0);
    let nodes = [first, fresh, unproven].map(|reply| reply["stats"]["nodes"].as_u64().unwrap());
    assert!(
        !nodes.contains(&0) && nodes.iter().sum::<u64>() <= server.metric("search_nodes_total"),
        "{nodes:?}"
    );

    for (request, manhattan) in [
        (founding(), json!(4)),
        (json!({"start": "123/456/87.", "goal": "ordered"}), json!(2)),
        (json!({"start": "123/456/7.8", "goals": ["blank_first", "ordered"]}), json!(1)),
        (json!({"start": "AA./BCD", "goal": "*AA/***"}), Value::Null),
        (json!({"pieces": "blocks", "start": "AA/..", "goal": "**/AA"}), Value::Null),
    ] {
        assert_eq!(ask(&request, json!({"stats": true}))["stats"]["manhattan"], manhattan, "{request}");
    }
}

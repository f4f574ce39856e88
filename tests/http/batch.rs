//! `POST /batch`.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::harness::{SMALL, Server, eventually, finish, json_lines, shared};
use crate::referee::{Game, founding, with};

const LONG_MS: u64 = 60_000;

fn lines(requests: impl IntoIterator<Item = Value>) -> String {
    requests.into_iter().map(|request| format!("{request}\n")).collect()
}

#[test]
fn a_bad_line_and_a_slow_line_harm_neither_the_order_nor_the_other_answers() {
    let games: Vec<_> = (0..400).map(|seed| Game::shuffled(if seed == 3 { 6 } else { 3 }, seed)).collect();
    let limit = |index| if index == 3 { 500 } else { LONG_MS };
    let request =
        |(index, game): (usize, &Game)| with(&game.request(limit(index)), json!({"id": [index]})).to_string();
    let mut body: Vec<_> = games.iter().enumerate().map(request).collect();
    body[5] = "{\"start\": ".to_owned();
    body[7] = r#"{"id": "kept", "start": "12/3.", "goal": "ordered", "colour": 1}"#.to_owned();
    let reply = shared().post("/batch", &body.join("\r\n"));
    assert_eq!(reply.header("content-type"), Some("application/x-ndjson"));
    let answers = json_lines(&reply.text());
    assert_eq!(answers.len(), games.len());
    for (index, (game, answer)) in games.iter().zip(&answers).enumerate() {
        assert_eq!(answer["index"], index);
        match index {
            5 => assert_eq!((&answer["code"], &answer["id"]), (&json!("malformed_json"), &Value::Null)),
            7 => assert_eq!((&answer["code"], &answer["id"]), (&json!("invalid_request"), &json!("kept"))),
            _ => {
                game.judge(answer);
                assert_eq!((&answer["id"], &answer["optimal"]), (&json!([index]), &json!(index != 3)));
            }
        }
    }
}

#[test]
fn an_array_takes_every_kind_of_request_and_ids_come_back_as_they_were_sent() {
    let large = Game::shuffled(20, 0);
    let requests = json!([
        {"pieces": "blocks", "start": "ABBC/ABBC/DEEF/DGHF/I..J", "goal": "exit", "time_limit_ms": LONG_MS},
        {"start": "724/5.6/831", "goals": ["snail", "ordered"]},
        {"start": "724/5.6/831", "goal": "ordered", "stages": "rows", "id": {"a": [1, "\n"]}},
        {"start": "123/456/87.", "goal": "ordered", "id": "HUGE"},
        large.request(200),
        7,
    ]);
    let body = serde_json::to_string_pretty(&requests).unwrap().replace("\"HUGE\"", &"9".repeat(30));
    let text = shared().post("/batch", &body).text();
    let answers = json_lines(&text);
    assert_eq!((&answers[0]["length"], &answers[1]["goal_index"]), (&json!(81), &json!(1)));
    assert_eq!((&answers[2]["id"], answers[2]["stages"].is_array()), (&requests[2]["id"], true));
    assert!(text.contains(&format!(r#"{{"index":3,"id":{},"status":"unsolvable""#, "9".repeat(30))));
    large.judge(&answers[4]);
    assert_eq!(answers[5]["code"], "invalid_request");
}

#[test]
fn a_batch_has_limits() {
    let line =
        format!("{}\n", with(&founding(), json!({"boards": false, "moves": false, "id": "x".repeat(60)})));
    assert_eq!(shared().post("/batch", &line.repeat(10_000)).text().lines().count(), 10_000);
    assert!(shared().post("/batch", &line.repeat(10_001)).refusal(400, "invalid_request").contains("10000"));
    shared().post("/batch", "").refusal(400, "malformed_json");
    let announced =
        shared().connect(&format!("POST /batch HTTP/1.0\r\nContent-Length: {}\r\n\r\n", (8 << 20) + 1));
    assert!(finish(announced).refusal(413, "body_too_large").contains("8 MiB"));
    let long =
        lines([with(&founding(), json!({"id": "x".repeat(5000)})), json!("x".repeat(1 << 20)), founding()]);
    let answers = json_lines(&shared().post("/batch", &long).text());
    assert_eq!(
        json!([answers[0]["code"], answers[1]["code"], answers[2]["length"]]),
        json!(["invalid_request", "body_too_large", 17])
    );
}

#[test]
fn csv_has_a_row_a_request_and_no_formula() {
    let body = lines([
        with(&founding(), json!({"id": "=1+1", "cache": false})),
        json!({"id": -4, "pieces": "blocks", "start": [["@SUM(\"A\",1)", "."]], "goal": [[".", "*"]]}),
        json!({"start": "123/456/87.", "goal": "ordered"}),
        json!({"=cmd": 1}),
    ]);
    let reply = shared().send("POST", "/batch", &[("accept", "text/csv")], body.as_bytes());
    let rows: Vec<HashMap<String, String>> =
        csv::Reader::from_reader(&reply.body[..]).deserialize().map(Result::unwrap).collect();
    let cells = |row: usize, names: &[&str]| {
        names.iter().map(|&name| &*rows[row][name]).collect::<Vec<_>>().join("|")
    };
    assert_eq!(
        cells(0, &["id", "length", "optimal", "solution", "manhattan"]),
        "'=1+1|17|true|UL2DR2ULDRDL2U2RD|4"
    );
    assert_eq!(cells(1, &["id", "solution", "start"]), r#"-4|'@SUM("A",1)R|[["@SUM(\"A\",1)","."]]"#);
    assert_eq!(cells(2, &["index", "status", "code", "length"]), "2|unsolvable|parity|");
    assert_eq!(cells(3, &["status", "code"]), "error|invalid_request");
}

#[test]
fn a_batch_streams_gives_way_and_stops_when_its_caller_leaves() {
    let server = Server::start(&SMALL);
    let body =
        lines([founding(), Game::shuffled(6, 0).request(LONG_MS), Game::shuffled(6, 1).request(LONG_MS)]);
    let mut batch = BufReader::new(server.ready().begin("/batch", &body));
    assert!((&mut batch).lines().any(|line| line.unwrap().contains(r#""length":17"#)));
    server.await_metric("searches_running", 1);

    // Only a request that has had a worker for its time is served from the cache afterwards.
    let single = Game::shuffled(6, 2);
    single.judge(&server.ask("/solve", &single.request(2000)));
    assert_eq!(server.ask("/solve", &single.request(1000))["cached"], true);

    server.await_metric("searches_running", 1);
    drop(batch);
    for gauge in ["searches_running", "memory_searches_bytes", "memory_replies_bytes"] {
        server.await_metric(gauge, 0);
    }
}

#[test]
fn a_line_waits_for_an_idle_worker_with_its_clock_stopped() {
    let (server, game) = (Server::start(&SMALL), Game::shuffled(6, 1));
    let single = server.ready().begin("/solve", &Game::shuffled(6, 0).request(2000));
    server.await_metric("searches_running", 1);
    game.judge(&server.post("/batch", &game.request(1000)).json());
    assert_eq!(server.ask("/solve", &game.request(500))["cached"], true);
    assert_eq!(finish(single).status, 200);
}

#[test]
fn a_reader_that_stalls_holds_the_batch_back() {
    let server = Server::start(&[]);
    // Some 200 MB of replies, of which the sockets hold a few.
    let long = json!({"start": format!("{}.", "a/".repeat(49)), "goal": format!(".{}", "/a".repeat(49))});
    let _stalled = server.begin("/batch", &lines(vec![long; 10_000]));
    let (answered, mut before) = (|| server.metric("cache_hits_total"), 0);
    eventually("the batch stands still", || {
        std::thread::sleep(std::time::Duration::from_millis(300));
        std::mem::replace(&mut before, answered()) == before && before > 0
    });
    assert!(before < 2000 && server.metric("memory_replies_bytes") < 8 << 20, "{before}");
}

#[cfg(unix)]
#[test]
fn at_shutdown_every_line_still_gets_its_reply() {
    let server = Server::start(&SMALL);
    let batch =
        server.ready().begin("/batch", &lines((0..3).map(|seed| Game::shuffled(6, seed).request(LONG_MS))));
    server.await_metric("searches_running", 1);
    server.terminate();
    let answers = json_lines(&finish(batch).text());
    Game::shuffled(6, 0).judge(&answers[0]);
    assert_eq!((answers.len(), &answers[2]["code"]), (3, &json!("overloaded")));
}

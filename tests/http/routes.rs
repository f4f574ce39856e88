//! What each route answers.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::harness::{eventually, shared};
use crate::referee::{Game, board, founding, with};

const AMPLE_MS: u64 = 60_000;

#[test]
fn the_founding_puzzle_takes_seventeen_moves() {
    let reply = shared().ask("/solve", &with(&founding(), json!({"max_solutions": 5})));
    Game { start: board("A B C/. D E/F G H"), goal: board("* * */* * */H G F"), metric: "single" }
        .judge(&reply);
    assert_eq!((&reply["length"], &reply["optimal"]), (&json!(17), &json!(true)));
    assert_eq!(reply["boards"][17], json!(board("B C D/A . E/H G F")));
    assert_eq!(
        reply["notation"],
        json!({"tiles": "UL2DR2ULDRDL2U2RD", "blank": "DRRULLDRULURRDDLU", "pieces": null})
    );
    assert_eq!(reply["solutions"], json!({"count": 1, "exact": true, "moves": [reply["moves"]]}));
}

#[test]
fn solutions_counts_and_hints_agree_with_breadth_first_search() {
    let (server, mut solvable) = (shared(), 0);
    for game in (0..120).map(Game::small) {
        let request = game.request(AMPLE_MS);
        let reply = server.ask("/solve", &with(&request, json!({"max_solutions": 3})));
        let hint = server.ask("/hint", &request);
        let Some((length, count)) = game.shortest(&game.start) else {
            assert!(reply["status"] == "unsolvable" && hint["status"] == "unsolvable", "{game:?}");
            assert!(reply["reason"].is_string() && reply["detail"].is_string());
            continue;
        };
        solvable += 1;
        game.judge(&reply);
        assert!(reply["length"] == length && reply["optimal"] == true, "{game:?}");

        let solutions = &reply["solutions"];
        assert!(solutions["count"] == count && solutions["exact"] == true, "{game:?}");
        let listed: HashSet<_> = solutions["moves"].as_array().unwrap().iter().collect();
        assert_eq!(listed.len() as u64, count.min(3));
        listed.into_iter().for_each(|moves| game.replay(moves, &Value::Null));

        let children = game.children(&game.start).into_iter();
        let best = children.filter(|(_, child)| game.shortest(child).unwrap().0 + 1 == length);
        let given: HashSet<_> = hint["best_moves"].as_array().unwrap().iter().cloned().collect();
        assert_eq!(given, best.map(|(next, _)| next).collect(), "{game:?}");
        assert!(hint["distance"] == length && hint["complete"] == true);
    }
    assert!((40..110).contains(&solvable), "{solvable} of 120 are solvable");
}

#[test]
fn a_board_beyond_proof_gets_a_true_answer_and_one_hint() {
    let game = Game::shuffled(8, 1);
    let reply = shared().ask("/solve", &with(&game.request(1000), json!({"max_solutions": 1})));
    game.judge(&reply);
    assert!(reply["optimal"] == false && reply["solutions"].is_null() && reply["boards"].is_array());

    let hint = shared().ask("/hint", &game.request(1000));
    assert!(hint["optimal"] == false && hint["complete"] == false);
    let [first] = &hint["best_moves"].as_array().unwrap()[..] else { panic!("{hint}") };
    assert!(game.children(&game.start).iter().any(|(legal, _)| legal == first));
}

#[test]
fn a_walled_board_with_no_answer_in_time_gets_a_timeout_and_a_bound() {
    let mut game = Game::shuffled(49, 1);
    game.start[0][0] = ".".to_owned();
    for row in game.start.iter_mut().skip(1).step_by(2) {
        row.iter_mut().skip(1).step_by(2).for_each(|cell| *cell = "#".to_owned());
    }
    let request = json!({"start": game.start, "goal": "ordered", "time_limit_ms": 1});
    // On a busy machine, so short a time may end before work begins.
    eventually("the request is served", || {
        let reply = shared().post("/solve", &request).json();
        let is_served = reply["code"] != "overloaded";
        assert!(
            !is_served || (reply["status"] == "timeout" && reply["lower_bound"].is_u64()),
            "{}",
            reply["status"]
        );
        is_served && reply["detail"].as_str().unwrap().contains("time_limit_ms")
    });
}

#[test]
fn a_huge_answer_comes_whole_without_its_boards() {
    let game = Game::shuffled(30, 1);
    let reply = shared().ask("/solve", &game.request(2000));
    game.judge(&reply);
    assert!(reply["boards"].is_null() && reply["boards_omitted"].as_str().unwrap().contains("2000000"));

    let bare = shared().ask("/solve", &with(&game.request(2000), json!({"moves": false, "boards": false})));
    assert!(bare["moves"].is_null() && bare["boards"].is_null() && bare["boards_omitted"].is_null());
    assert_eq!(bare["length"], bare["notation"]["blank"].as_str().unwrap().len());
}

#[test]
fn a_large_reply_is_compressed_for_a_client_that_asks() {
    let request = Game::shuffled(8, 2).request(1000).to_string();
    let reply = shared().send("POST", "/solve", &[("accept-encoding", "gzip")], request.as_bytes());
    assert_eq!(reply.header("content-encoding"), Some("gzip"));
    // A gzip stream ends with the size of what it holds.
    let plain_bytes = u32::from_le_bytes(*reply.body.last_chunk().unwrap()) as usize;
    assert!(plain_bytes > 3 * reply.body.len() && plain_bytes < 10 << 20);
}

#[test]
fn cells_come_back_as_they_were_spelled() {
    let reply = shared().ask("/solve", &json!({"start": [[1, "02"], [null, 3.0]], "goal": "1 2/3 ."}));
    assert_eq!(reply["boards"][1], json!([[1, "02"], [3.0, null]]));
    assert_eq!((&reply["blank"], &reply["moves"][0]["tile"]), (&Value::Null, &json!(3.0)));
}

#[test]
fn a_terminal_gets_text() {
    let text = |request: Value| {
        let reply =
            shared().send("POST", "/solve", &[("accept", "text/plain")], request.to_string().as_bytes());
        assert_eq!(reply.header("content-type"), Some("text/plain; charset=utf-8"));
        reply.text()
    };
    let request = json!({"start": "123/.45", "goal": "ordered", "metric": "multi"});
    assert_eq!(
        text(request),
        "1 move, proven shortest.\n\n1 2 3\n. 4 5\n\n1. 5 left (2 tiles)\n1 2 3\n4 5 .\n"
    );
    assert!(text(json!({"start": "213/45.", "goal": "ordered"})).starts_with("Unsolvable. "));
}

#[test]
fn verify_takes_a_solution_in_every_form_that_solve_gives() {
    let solved = shared().ask("/solve", &founding());
    let tiles: Vec<_> = solved["moves"].as_array().unwrap().iter().map(|next| &next["tile"]).collect();
    for moves in [
        json!({"moves": solved["moves"]}),
        json!({"moves": tiles}),
        json!({"moves": solved["notation"]["tiles"]}),
        json!({"moves": solved["notation"]["blank"], "directions": "blank"}),
    ] {
        let wanted = json!({"legal": true, "solved": true, "goal_index": 0, "length": 17, "board": solved["boards"][17], "illegal": null, "warnings": []});
        assert_eq!(shared().ask("/verify", &with(&founding(), moves)), wanted);
    }
    let reply = shared().ask("/verify", &with(&founding(), json!({"moves": "UU"})));
    assert!(reply["legal"] == false && reply["solved"] == false && reply["length"] == 1);
    assert!(reply["illegal"]["index"] == 1 && reply["board"] == solved["boards"][1]);
}

#[test]
fn a_scramble_has_its_distance_and_follows_its_seed() {
    for (metric, distance) in [("single", 0), ("single", 13), ("multi", 9)] {
        let request =
            json!({"goal": "1 2 3/4 5 .", "metric": metric, "distance": distance, "time_limit_ms": AMPLE_MS});
        let dealt = shared().ask("/scramble", &request);
        let game = Game {
            start: serde_json::from_value(dealt["start"].clone()).unwrap(),
            goal: board("1 2 3/4 5 ."),
            metric,
        };
        assert_eq!(game.shortest(&game.start).unwrap().0, distance);
        assert_eq!(
            shared().ask("/scramble", &with(&request, json!({"seed": dealt["seed"]})))["start"],
            dealt["start"]
        );
    }
    let too_far = json!({"goal": "ordered", "width": 2, "height": 2, "distance": 7});
    assert!(shared().post("/scramble", &too_far).refusal(400, "invalid_request").contains("distance"));
}

#[test]
fn a_seed_is_its_text() {
    let deal = |seed: &str| {
        let body = format!(r#"{{"goal": "ordered", "width": 5, "height": 5, "seed": {seed}}}"#);
        let reply = shared().post("/scramble", &body).json();
        (reply["seed"].as_str().unwrap().to_owned(), reply["start"].clone())
    };
    assert!(deal("5") == deal("\"5\"") && deal("5.0") == deal("5") && deal("5").1 != deal("6").1);
    assert_eq!(deal("123456789012345678901234567890").0, "123456789012345678901234567890");
    assert_ne!(deal("null"), deal("null"));
}

#[test]
fn a_scramble_that_runs_out_of_time_says_so() {
    let request =
        json!({"goal": "ordered", "width": 5, "height": 5, "distance": 140, "seed": 1, "time_limit_ms": 300});
    let reply = shared().ask("/scramble", &request);
    assert!(
        reply["status"] == "timeout" && reply["start"].is_null() && reply["detail"].is_string(),
        "{reply}"
    );
}

//! Dealing to a wish, `/analyze`, warnings, and text that can be followed.

use serde_json::{Value, json};

use crate::harness::shared;

fn text(path: &str, accept: &str, body: &Value) -> String {
    shared().send("POST", path, &[("accept", accept)], body.to_string().as_bytes()).text()
}

#[test]
fn an_analysis_comes_as_figures_and_as_a_chart() {
    let request = json!({"goal": "ordered", "width": 2, "height": 2});
    let reply = shared().ask("/analyze", &request);
    let fields =
        ["status", "complete", "histogram", "positions", "max_distance", "hardest"].map(|name| &reply[name]);
    assert_eq!(json!(fields), json!(["analyzed", true, [1, 2, 2, 2, 2, 2, 1], 12, 6, [[[0, 3], [2, 1]]]]));
    let chart = text("/analyze", "image/svg+xml", &request);
    assert!(
        chart.contains("<title>12 positions, the hardest 6 moves") && chart.contains("<title>5: 2</title>"),
        "{chart}"
    );

    let vast =
        shared().ask("/analyze", &json!({"goal": "ordered", "width": 4, "height": 4, "time_limit_ms": 500}));
    let counts: Vec<u64> = serde_json::from_value(vast["histogram"].clone()).unwrap();
    assert!(
        vast["complete"] == false
            && counts.iter().zip([1, 2, 4, 10, 24, 54]).all(|(&found, known)| found == known)
    );
    assert!(
        vast["positions"] == counts.iter().sum::<u64>()
            && vast["detail"].as_str().unwrap().contains("ran out")
    );

    let stuck = json!({"pieces": "cars", "tiles": "AA.BB/.....", "goal": "exit"});
    assert!(shared().post("/analyze", &stuck).refusal(400, "invalid_request").contains("`tiles`"));
}

#[test]
fn a_distance_is_a_number_a_range_or_max() {
    let deal = |distance: Value| shared().post("/scramble", &json!({"goal": "12/3.", "distance": distance}));
    assert_eq!(
        [json!("max"), json!([6, 9]), json!([4, 4])].map(|wish| deal(wish).json()["distance"].clone()),
        [6, 6, 4]
    );
    assert_eq!(shared().post("/scramble", "goal=12/3.&distance=[6,9]&deal=typical").json()["distance"], 6);
    for bad in [json!([5, 4]), json!([1]), json!([1, 2, 3]), json!([1, "2"]), json!("most"), json!(-1)] {
        assert!(deal(bad).refusal(400, "invalid_request").contains("[20, 25]"));
    }
    let refusal = deal(json!([7, 9])).refusal(400, "invalid_request");
    assert!(
        refusal.contains("[7, 9], but no start is more than 6 from this goal. That maximum is exact."),
        "{refusal}"
    );
}

#[test]
fn every_route_tells_of_a_mistyped_number() {
    let (board, told) = ("1 2/1 0", "the tile 1 twice");
    let (solve, deal) =
        (json!({"start": board, "goal": "ordered"}), json!({"tiles": board, "goal": "ordered"}));
    let verify = json!({"start": board, "goal": "ordered", "moves": ""});
    for (path, request) in [
        ("/solve", &solve),
        ("/hint", &solve),
        ("/verify", &verify),
        ("/scramble", &deal),
        ("/analyze", &deal),
    ] {
        assert!(shared().ask(path, request)["warnings"][0].as_str().unwrap().contains(told), "{path}");
    }
    assert!(
        text("/solve", "text/plain", &solve).contains(told)
            && text("/batch", "text/csv", &solve).contains(told)
    );
}

#[test]
fn a_text_reply_can_be_followed() {
    let lines = |start: &str, goal: &str, mut request: Value| {
        (request["start"], request["goal"], request["boards"]) = (start.into(), goal.into(), false.into());
        text("/solve", "text/plain", &request).split_once('\n').unwrap().1.to_owned()
    };
    assert_eq!(lines("oo/..", ".o/o.", json!({})), "1. o (row 1, column 1) down\n");
    assert_eq!(lines(".AB/##C", "ABC/##.", json!({})), "1-2. A, B left\n3. C up\n");
    assert_eq!(lines("A..", "..A", json!({"width": 3})), "1-2. A right 2\n");
    assert!(
        lines("A..", "..A", json!({"width": 3, "stages": [".A."]}))
            .contains("1. A right\nThe board is now\n. A .\n")
    );
    let three = lines("A../...", ".../..A", json!({"max_solutions": 3}));
    let ways = [
        "1-2. A right 2\n3. A down\n",
        "1. A down\n2-3. A right 2\n",
        "2. A down\n3. A right\n",
        "Solution 3:",
    ];
    assert!(ways.iter().all(|way| three.contains(way)), "{three}");
}

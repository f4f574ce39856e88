//! Hints that keep to a plan, and `known`.

use serde_json::{Value, json};

use crate::harness::{SMALL, Server, shared};

/// Plays the first best move so many times, on each server in turn, and checks that the distance falls.
fn obey(servers: &[&Server], mut request: Value, sends_plan: bool, hints: usize) {
    let (mut last, mut unproven) = (u64::MAX, 0);
    for server in servers.iter().cycle().take(hints) {
        let hint = server.ask("/hint", &request);
        let distance = hint["distance"].as_u64().unwrap_or_else(|| panic!("{hint}"));
        assert!(distance < last && hint["warnings"] == json!([]), "after {last}: {hint}");
        let Some(first) = hint["best_moves"].get(0) else { break };
        let mut check = json!({"moves": [first]});
        ["start", "goal", "pieces", "metric"]
            .into_iter()
            .for_each(|field| check[field] = hint[field].clone());
        request["start"] = server.ask("/verify", &check)["board"].clone();
        (check["start"], check["moves"]) = (request["start"].clone(), hint["plan"].clone());
        let rest = server.ask("/verify", &check);
        assert!(rest["solved"] == true && rest["length"] == distance - 1, "{rest}");
        if sends_plan {
            request["known"] = hint["plan"].clone();
        }
        // A long limit finds the first solution on any machine, and a short one could never match it afresh.
        request["time_limit_ms"] = 2.into();
        (last, unproven) = (distance, unproven + usize::from(hint["optimal"] == false));
    }
    assert!(unproven > 0, "every hint was proven");
}

fn games() -> [Value; 2] {
    [("single", 1), ("multi", 3)].map(|(metric, blanks)| {
        let goal = Vec::from_iter((1..=36).map(|tile| if tile > 36 - blanks { 0 } else { tile }));
        let start = &shared().ask("/scramble", &json!({"goal": goal, "seed": 1}))["start"];
        json!({"start": start, "goal": goal, "metric": metric, "time_limit_ms": 300})
    })
}

#[test]
fn the_server_remembers_its_plan() {
    let server = Server::start(&SMALL);
    games().into_iter().for_each(|game| obey(&[server.ready()], game, false, 50));
}

#[test]
fn known_carries_the_plan_between_servers() {
    let servers = [(); 2].map(|()| Server::start(&[&SMALL[..], &["--cache-size", "0"]].concat()));
    games().into_iter().for_each(|game| obey(&servers.each_ref().map(Server::ready), game, true, 30));
}

#[test]
fn the_plan_follows_the_first_of_several_best_moves() {
    for (start, goal, pieces) in [(".3/21", "12/3.", "tiles"), ("A../.../..B", "B../.../..A", "blocks")] {
        let request = json!({"start": start, "goal": goal, "pieces": pieces, "metric": "single"});
        let (hint, mut next) = (shared().ask("/hint", &request), request.clone());
        assert!(hint["best_moves"].as_array().unwrap().len() > 1);
        next["moves"] = json!([hint["best_moves"][0]]);
        next["start"] = shared().ask("/verify", &next)["board"].clone();
        next["moves"] = hint["plan"].clone();
        assert_eq!(shared().ask("/verify", &next)["solved"], true, "{hint}");
    }
}

#[test]
fn a_known_that_is_no_solution_is_ignored_with_a_warning() {
    let ask = |known: Value| {
        shared().post("/solve", &json!({"start": "123/4.6/758", "goal": "ordered", "known": known}))
    };
    for known in [json!("ULRL"), json!("DR"), json!([5, 8])] {
        let reply = ask(known).json();
        assert_eq!((&reply["length"], &reply["warnings"]), (&json!(2), &json!([])));
    }
    for (known, why) in
        [(json!("U"), "miss the goal"), (json!([1]), "is illegal"), (json!("hello"), "`known` has")]
    {
        let reply = ask(known).json();
        let warning = reply["warnings"][0].as_str().unwrap();
        assert!(
            reply["length"] == 2 && warning.starts_with("`known` is ignored") && warning.contains(why),
            "{reply}"
        );
    }
    assert!(ask(json!(5)).refusal(400, "invalid_request").starts_with("`known` is 5."));
}

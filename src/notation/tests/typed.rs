//! The cases of `typed.jsonl` that are about boards. Those about the body and its fields go over HTTP.

use serde_json::Value;

use super::{assert_none, code, read, spelled};

fn is_about_boards(case: &Value) -> bool {
    let is_known = |field: &String| ["start", "goal", "width", "blank", "wildcard"].contains(&field.as_str());
    case["request"]
        .as_object()
        .is_some_and(|fields| fields.contains_key("goal") && fields.keys().all(is_known))
}

fn fault(case: &Value) -> Option<String> {
    let outcome = read(&case["request"]);
    let is_right = match (&outcome, case["error"].as_str()) {
        (Ok(reading), None) => {
            let (start, goal) = spelled(reading);
            // A wildcard over a wall is the wall.
            let walls = start.split([' ', '/']).map(|cell| cell == "#");
            let wanted = case["goal"].as_str().unwrap().split([' ', '/']);
            let goals = goal.split([' ', '/']).zip(wanted).zip(walls).all(|((a, b), wall)| wall || a == b);
            case["start"] == start && goals
        }
        (Err(error), Some(codes)) => {
            let mut words = case["mentions"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
            codes.split('|').any(|known| known == code(error))
                && words.all(|word| error.detail.contains(word))
        }
        _ => false,
    };
    (!is_right).then(|| format!("{}: {:?}", case["id"], outcome.map(|reading| spelled(&reading))))
}

#[test]
fn typed_boards_are_read_or_refused_as_listed() {
    let cases =
        include_str!("../../../tests/typed.jsonl").lines().map(|line| serde_json::from_str(line).unwrap());
    let cases: Vec<Value> = cases.filter(is_about_boards).collect();
    assert!(cases.len() >= 59, "only {} cases", cases.len());
    assert_none(cases.iter().filter_map(fault));
}

//! The reader of plain boards against the general one.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::notation::{Overrides, Plain, read_puzzle};

/// Whether the boards are plain. If so, both readers must agree on them.
fn is_read_alike(start: &str, goal: &str) -> bool {
    let parse = |json| serde_json::from_str::<Value>(json).ok();
    let Some((start_value, goal_value)) = parse(start).zip(parse(goal)) else { return false };
    let Some((first, second)) = Plain::scan(start.trim()).zip(Plain::scan(goal.trim())) else { return false };
    assert_eq!((&first.to_value(), &second.to_value()), (&start_value, &goal_value));
    let Some(reading) = first.read_with(&second) else { return false };
    assert_eq!(
        Ok(reading),
        read_puzzle(&start_value, &goal_value, &Overrides::default()),
        "{start} to {goal}"
    );
    true
}

fn written(random: &mut Rng, cells: &[String], width: usize) -> String {
    let rows = |gap: &str| cells.chunks(width).map(|row| row.join(gap)).collect::<Vec<_>>();
    let (gap, has_numbers) = (["", " "][random.usize(..2)], random.bool());
    let cell =
        |cell: &String| cell.parse::<u8>().ok().filter(|_| has_numbers).map_or(json!(cell), Value::from);
    let board = match random.u8(..3) {
        0 => json!(rows(gap)),
        1 => json!(rows(gap).join("/")),
        _ => cells.chunks(width).map(|row| row.iter().map(cell).collect::<Value>()).collect(),
    };
    if random.bool() { format!("{board}") } else { format!("{board:#}") }
}

/// A start and a goal, of which most are plain.
fn boards(random: &mut Rng) -> [String; 2] {
    let (width, height) = (random.usize(1..=4), random.usize(2..=3));
    let numbers = |last: usize| (1..=last).map(|number| number.to_string());
    let mut cells: Vec<_> = match random.u8(..4) {
        0 => numbers(width * height).collect(),
        1 => numbers(101).collect(),
        2 => ('A'..='Z').map(String::from).collect(),
        _ => numbers(9).chain("AENX".chars().map(String::from)).collect(),
    };
    let blank = |random: &mut Rng| random.choice([".", "_", "0"]).unwrap().to_owned();
    random.shuffle(&mut cells);
    cells.truncate(width * height);
    cells[0] = blank(random);
    let mut goal = cells.clone();
    goal[0] = blank(random);
    let wildcards = random.usize(..=goal.len()) * usize::from(random.bool());
    random.shuffle(&mut goal);
    goal[..wildcards].fill("*".into());
    random.shuffle(&mut goal);
    random.shuffle(&mut cells);
    let goal = if random.u8(..4) == 0 { "\"ordered\"".into() } else { written(random, &goal, width) };
    [written(random, &cells, width), goal]
}

#[test]
fn the_usual_forms_are_plain() {
    for (start, goal) in [
        (r#"["ABC", ".DE", "FGH"]"#, r#"["***", "***", "HGF"]"#),
        (r#""724/5.6/831""#, r#""ordered""#),
        (r#""12 1 3/7 0 11""#, r#"[["1","3","7"],["11","12","."]]"#),
        ("[[7, 2, 4], [5, 0, 6], [8, 3, 1]]", "[[1, 2, 3], [4, 5, 6], [7, 8, 0]]"),
    ] {
        assert!(is_read_alike(start, goal), "{start} to {goal}");
    }
}

#[test]
fn both_readers_agree_on_plain_boards_and_on_slips_in_them() {
    const SLIPS: &[u8] = b"0011223789AEXxe._*?#=- /,[]\"\\";
    let (mut random, mut plain, mut plain_with_slips) = (Rng::with_seed(0), 0, 0);
    for _ in 0..20_000 {
        let mut boards = boards(&mut random);
        plain += usize::from(is_read_alike(&boards[0], &boards[1]));
        for _ in 0..3 {
            let board = &mut boards[random.usize(..2)];
            let (at, slip) = (random.usize(..board.len()), char::from(SLIPS[random.usize(..SLIPS.len())]));
            board.replace_range(at..at + random.usize(..2), &slip.to_string().repeat(random.usize(..2)));
            plain_with_slips += usize::from(is_read_alike(&boards[0], &boards[1]));
        }
    }
    assert!(plain > 5000 && plain_with_slips > 3000, "only {plain} and {plain_with_slips} were plain");
}

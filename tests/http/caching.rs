//! What the cache serves, and to whom.

use serde_json::json;

use crate::harness::{SMALL, Server, eventually, shared};
use crate::referee::{Board, Game, board, founding};

fn map(game: &Game, change: impl Fn(&Board) -> Board) -> Game {
    Game { start: change(&game.start), goal: change(&game.goal), metric: game.metric }
}

fn turned(board: &Board) -> Board {
    (0..board[0].len()).map(|column| board.iter().rev().map(|row| row[column].clone()).collect()).collect()
}

fn relabelled(board: &Board) -> Board {
    board.iter().map(|row| row.iter().map(|cell| cell.to_lowercase()).collect()).collect()
}

#[test]
fn one_search_serves_every_image_and_every_later_position() {
    let server = Server::start(&SMALL);
    // A goal that mirrors itself lets a later position take another canonical form.
    for goal in ["A B C/D E F/G H .", "* * */* * */H G F"] {
        let game = Game { start: board("H B D/. A F/C E G"), goal: board(goal), metric: "single" };
        let first = server.ask("/solve", &game.request(60_000));
        assert!(first["cached"] == false && first["optimal"] == true, "{first}");

        let boards: Vec<Board> = serde_json::from_value(first["boards"].clone()).unwrap();
        for (left, start) in boards.into_iter().rev().enumerate() {
            let later = Game { start, ..game.clone() };
            let mirrored = map(&later, |board| board.iter().rev().cloned().collect());
            for image in [map(&later, turned), map(&mirrored, relabelled), later] {
                let reply = server.ask("/solve", &image.request(1));
                image.judge(&reply);
                assert!(reply["cached"] == true && reply["optimal"] == true && reply["length"] == left);
            }
        }
    }
    assert_eq!((server.metric("cache_misses_total"), server.metric("cache_entries")), (2, 2));
}

#[test]
fn an_unproven_answer_serves_only_requests_with_no_more_time() {
    let (server, game) = (shared(), Game::shuffled(7, 3));
    let ask = |time_limit_ms| server.ask("/solve", &game.request(time_limit_ms));
    // A search that waited behind those of other tests is worth less than its limit.
    eventually("the answer is cached", || ask(400)["cached"] == true);
    let (quick, patient) = (ask(100), ask(800));
    assert!(quick["cached"] == true && patient["cached"] == false);
    assert!(patient["length"].as_u64() <= quick["length"].as_u64());
    assert!(patient["lower_bound"].as_u64() >= quick["lower_bound"].as_u64());
    assert_eq!(ask(100)["length"], patient["length"]);
}

#[test]
fn a_size_of_zero_turns_the_cache_off() {
    let server = Server::start(&[&SMALL[..], &["--cache-size", "0"]].concat());
    let cached = [(); 2].map(|()| server.ask("/solve", &founding())["cached"].clone());
    assert_eq!((json!(cached), server.metric("cache_bytes")), (json!([false, false]), 0));
}

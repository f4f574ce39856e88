//! The rules of the game, written apart from the product's, and puzzles to try them on.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

pub type Board = Vec<Vec<String>>;

const STEPS: [(&str, isize, isize); 4] = [("up", -1, 0), ("down", 1, 0), ("left", 0, -1), ("right", 0, 1)];

/// Rows are split by `/` and cells by spaces.
pub fn board(text: &str) -> Board {
    text.split('/').map(|row| row.split(' ').map(str::to_owned).collect()).collect()
}

pub fn founding() -> Value {
    json!({"start": ["ABC", ".DE", "FGH"], "goal": ["***", "***", "HGF"]})
}

/// The request, with more fields.
pub fn with(request: &Value, fields: Value) -> Value {
    let mut request = request.clone();
    request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    request
}

#[derive(Clone, Debug)]
pub struct Game {
    pub start: Board,
    pub goal: Board,
    pub metric: &'static str,
}

impl Game {
    /// A small puzzle with any mix of walls, blanks, repeats and wildcards. It is often unsolvable.
    pub fn small(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let (width, height) = random.choice([(2, 2), (3, 2), (2, 3), (3, 2), (5, 1), (1, 4)]).unwrap();
        let mut cells: Vec<_> = [".", "A", "B", "C", "D", "E"][..width * height].to_vec();
        cells[1] = random.choice(["A", "A", "A", ".", "B", "#"]).unwrap();
        random.shuffle(&mut cells);
        let mut loose: Vec<_> = cells.iter().copied().filter(|&cell| cell != "#").collect();
        random.shuffle(&mut loose);
        let wildness = random.usize(..3);
        let mut wish = |held| match held {
            "#" => held,
            _ => loose.pop().filter(|_| random.usize(..4) >= wildness).unwrap_or("*"),
        };
        let goal: Vec<_> = cells.iter().map(|&held| wish(held)).collect();
        let rows = |cells: &[&str]| {
            cells.chunks(width).map(|row| row.iter().map(|&cell| cell.into()).collect()).collect()
        };
        Self { start: rows(&cells), goal: rows(&goal), metric: ["single", "multi"][seed as usize % 2] }
    }

    /// A solvable square, shuffled well. From 6x6 up, no search can prove it.
    pub fn shuffled(side: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let ordered: Vec<_> = (1..side * side).map(|tile| tile.to_string()).chain([".".to_owned()]).collect();
        let mut cells = ordered.clone();
        let tiles = cells.len() - 1;
        for _ in 0..4 * tiles {
            let first = random.usize(..tiles);
            cells.swap(first, (first + random.usize(1..tiles)) % tiles);
        }
        let rows = |cells: &[String]| cells.chunks(side).map(<[_]>::to_vec).collect();
        Self { start: rows(&cells), goal: rows(&ordered), metric: "single" }
    }

    pub fn request(&self, time_limit_ms: u64) -> Value {
        json!({"start": self.start, "goal": self.goal, "metric": self.metric, "time_limit_ms": time_limit_ms})
    }

    pub fn is_goal(&self, board: &Board) -> bool {
        self.goal
            .iter()
            .flatten()
            .zip(board.iter().flatten())
            .all(|(wanted, held)| wanted == "*" || wanted == held)
    }

    /// Plays the move that pushes the tile at `from`, if it is legal, and returns it as the API spells it.
    fn push(&self, board: &mut Board, from: (usize, usize), direction: &str) -> Option<Value> {
        let &(_, down, right) = STEPS.iter().find(|step| step.0 == direction)?;
        let mut run = vec![from];
        loop {
            let &(row, column) = run.last()?;
            match board.get(row)?.get(column)?.as_str() {
                "." => break,
                "#" => return None,
                _ => run.push((row.checked_add_signed(down)?, column.checked_add_signed(right)?)),
            }
        }
        let (count, tile) = (run.len() - 1, board[from.0][from.1].clone());
        if count == 0 || (count > 1 && self.metric == "single") {
            return None;
        }
        let mut carried = ".".to_owned();
        run.iter().for_each(|&(row, column)| std::mem::swap(&mut carried, &mut board[row][column]));
        Some(json!({"tile": tile, "direction": direction, "from": from, "to": run[1], "count": count}))
    }

    /// Every legal move, with the board after it.
    pub fn children(&self, board: &Board) -> Vec<(Value, Board)> {
        let cells = (0..board.len()).flat_map(|row| (0..board[0].len()).map(move |column| (row, column)));
        let tries = cells.flat_map(|from| STEPS.map(|(direction, ..)| (from, direction)));
        let child = |(from, direction)| {
            let mut child = board.clone();
            self.push(&mut child, from, direction).map(|next| (next, child))
        };
        tries.filter_map(child).collect()
    }

    /// By breadth-first search, the shortest length from a board and the number of shortest solutions.
    pub fn shortest(&self, from: &Board) -> Option<(u64, u64)> {
        let (mut seen, mut layer) = (HashSet::new(), HashMap::from([(from.clone(), 1)]));
        for length in 0.. {
            let solutions = layer.iter().filter(|(board, _)| self.is_goal(board)).map(|(_, ways)| ways).sum();
            if solutions > 0 || layer.is_empty() {
                return (solutions > 0).then_some((length, solutions));
            }
            seen.extend(layer.keys().cloned());
            for (board, ways) in std::mem::take(&mut layer) {
                for (_, child) in self.children(&board).into_iter().filter(|(_, child)| !seen.contains(child))
                {
                    *layer.entry(child).or_default() += ways;
                }
            }
        }
        None
    }

    /// Checks that the moves are legal, are described truly, pass through any boards given, and end at the goal.
    pub fn replay(&self, moves: &Value, boards: &Value) {
        let mut board = self.start.clone();
        for (index, next) in moves.as_array().unwrap().iter().enumerate() {
            assert!(boards.is_null() || boards[index] == json!(board), "board {index} of {self:?}");
            let from = serde_json::from_value(next["from"].clone()).unwrap();
            assert_eq!(self.push(&mut board, from, next["direction"].as_str().unwrap()).as_ref(), Some(next));
        }
        assert!(
            self.is_goal(&board)
                && boards.as_array().is_none_or(|boards| boards.last() == Some(&json!(board)))
        );
    }

    /// Checks all that a solved reply says of itself.
    pub fn judge(&self, reply: &Value) {
        assert_eq!(reply["status"], "solved", "{}", reply["detail"]);
        self.replay(&reply["moves"], &reply["boards"]);
        let (length, bound) = (reply["length"].as_u64().unwrap(), reply["lower_bound"].as_u64().unwrap());
        assert_eq!(reply["moves"].as_array().unwrap().len() as u64, length);
        assert!(bound <= length && reply["optimal"] == (bound == length));
    }
}

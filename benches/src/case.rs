//! A puzzle to measure, and the referee of its answers. It shares no code with the server.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

pub const BLANK: &str = ".";
pub const WALL: &str = "#";
pub const WILDCARD: &str = "*";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    Solvable,
    Shortest(usize),
    Unsolvable,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub id: String,
    pub width: usize,
    pub start: Vec<String>,
    pub goal: Vec<String>,
    pub multi: bool,
    pub truth: Truth,
    /// A length that someone has reached.
    pub best: Option<usize>,
    /// A length that nobody can beat.
    pub floor: Option<usize>,
}

#[derive(Deserialize)]
pub struct Reply {
    status: String,
    optimal: Option<bool>,
    pub length: Option<usize>,
    lower_bound: Option<usize>,
    moves: Option<Vec<Move>>,
}

#[derive(Deserialize)]
struct Move {
    from: [usize; 2],
    to: [usize; 2],
    count: usize,
}

impl Reply {
    pub fn is_proven(&self) -> bool {
        self.optimal == Some(true) || self.status == "unsolvable"
    }
}

impl Case {
    /// Rows are split by `/`, and cells by spaces.
    pub fn new(id: &str, start: &str, goal: &str, truth: Truth) -> Self {
        let cells = |board: &str| board.split([' ', '/']).map(str::to_owned).collect::<Vec<_>>();
        let width = cells(start).len() / start.split('/').count();
        Self {
            id: id.to_owned(),
            width,
            start: cells(start),
            goal: cells(goal),
            multi: false,
            truth,
            best: None,
            floor: None,
        }
    }

    /// Reads one JSON object a line. Those that are not one puzzle of tiles are skipped.
    pub fn read_all(path: &Path) -> Result<Vec<Self>> {
        let mut cases = Vec::new();
        for line in std::fs::read_to_string(path)?.lines().filter(|line| !line.trim().is_empty()) {
            let fields: Value = serde_json::from_str(line)?;
            if ["request", "goals", "pieces"].iter().any(|key| fields.get(key).is_some())
                || fields.get("start").is_none()
            {
                continue;
            }
            let text = |key: &str| fields[key].as_str().with_context(|| format!("a case has no `{key}`"));
            let truth = match fields.get("length") {
                None => Truth::Solvable,
                Some(Value::Null) => Truth::Unsolvable,
                Some(length) => Truth::Shortest(length.as_u64().context("a `length` is no number")? as usize),
            };
            let case = Self::new(text("id")?, text("start")?, text("goal")?, truth);
            let [best, floor] =
                ["best", "floor"].map(|key| fields[key].as_u64().map(|length| length as usize));
            cases.push(Self { multi: fields["metric"] == "multi", best, floor, ..case });
        }
        Ok(cases)
    }

    pub fn height(&self) -> usize {
        self.start.len() / self.width
    }

    pub fn distance(&self, a: usize, b: usize) -> usize {
        (a / self.width).abs_diff(b / self.width) + (a % self.width).abs_diff(b % self.width)
    }

    /// The goal cell of what each cell holds, if the goal gives everything one home.
    pub fn homes(&self) -> Option<Vec<usize>> {
        let homes: HashMap<_, _> = self.goal.iter().zip(0..).collect();
        self.start
            .iter()
            .map(|held| homes.get(held).copied().filter(|_| homes.len() == self.goal.len()))
            .collect()
    }

    pub fn manhattan(&self) -> Option<usize> {
        let tiles = self.homes()?.into_iter().enumerate().filter(|&(cell, _)| self.start[cell] != BLANK);
        Some(tiles.map(|(cell, home)| self.distance(cell, home)).sum())
    }

    /// Fails on any wrong claim. Running out of time is not one.
    pub fn check(&self, reply: &Reply) -> Result<()> {
        let bound = reply.lower_bound.unwrap_or(0);
        match (reply.status.as_str(), self.truth) {
            ("unsolvable", Truth::Unsolvable) | ("timeout", _) => {}
            ("solved", Truth::Solvable | Truth::Shortest(_)) => {
                let moves = reply.moves.as_deref().context("the reply has no moves")?;
                ensure!(reply.length == Some(moves.len()), "`length` is not the number of moves");
                ensure!(bound <= moves.len(), "the bound is above the length");
                ensure!(reply.optimal == Some(bound == moves.len()), "`optimal` disagrees with the bound");
                self.replay(moves)?;
            }
            (status, truth) => bail!("the reply says {status}, but the truth is {truth:?}"),
        }
        ensure!(self.best.is_none_or(|best| bound <= best), "the bound is above a known solution");
        if let Truth::Shortest(truth) = self.truth {
            let length = reply.length.unwrap_or(usize::MAX);
            ensure!((bound..=length).contains(&truth), "the shortest is {truth}, outside {bound}..={length}");
        }
        Ok(())
    }

    fn replay(&self, moves: &[Move]) -> Result<()> {
        let mut board: Vec<_> = self.start.iter().map(String::as_str).collect();
        for (index, next) in moves.iter().enumerate() {
            self.play(&mut board, next).with_context(|| format!("move {index} is illegal"))?;
        }
        let is_met = self.goal.iter().zip(board).all(|(wanted, held)| wanted == WILDCARD || wanted == held);
        ensure!(is_met, "the moves miss the goal");
        Ok(())
    }

    fn play(&self, board: &mut [&str], &Move { from, to, count }: &Move) -> Option<()> {
        let heading = [0, 1].map(|axis| to[axis] as isize - from[axis] as isize);
        let along = |steps: usize| {
            let [row, column] =
                [0, 1].map(|axis| from[axis].wrapping_add_signed(heading[axis] * steps as isize));
            (row < self.height() && column < self.width).then(|| row * self.width + column)
        };
        let is_one_move =
            heading[0].abs() + heading[1].abs() == 1 && (count == 1 || (self.multi && count > 1));
        is_one_move.then_some(())?;
        (0..count).rev().try_for_each(|steps| {
            let (tile, blank) = (along(steps)?, along(steps + 1)?);
            (board[blank] == BLANK && ![BLANK, WALL].contains(&board[tile])).then(|| board.swap(tile, blank))
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_referee_accepts_only_true_answers() {
        let single = Case::new("push", "A B .", ". A B", Truth::Shortest(2));
        let multi = Case { multi: true, truth: Truth::Shortest(1), ..single.clone() };
        let passes = |case: &Case, moves: &[(usize, usize)]| {
            let moves: Vec<_> = moves
                .iter()
                .map(|(from, count)| json!({"from": [0, from], "to": [0, from + 1], "count": count}))
                .collect();
            let reply = json!({"status": "solved", "optimal": true, "length": moves.len(), "lower_bound": moves.len(), "moves": moves});
            case.check(&serde_json::from_value(reply).unwrap()).is_ok()
        };
        assert!(passes(&single, &[(1, 1), (0, 1)]) && passes(&multi, &[(0, 2)]));
        assert!(!passes(&single, &[(0, 1), (1, 1)]), "illegal");
        assert!(!passes(&single, &[(0, 2)]), "a run is not a single move");
        assert!(!passes(&multi, &[(1, 1)]), "misses the goal");
        assert!(!passes(&multi, &[(1, 1), (0, 1)]), "a false proof");
    }
}

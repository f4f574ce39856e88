//! The referee of the server's answers. It shares no code with the server.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::case::{BLANK, Case, Heading, Metric, Pieces, Truth, WALL, WILDCARD};

#[derive(Deserialize)]
pub struct Reply {
    status: String,
    optimal: Option<bool>,
    pub length: Option<usize>,
    pub lower_bound: Option<usize>,
    moves: Option<Vec<Move>>,
}

#[derive(Deserialize)]
struct Move {
    from: [usize; 2],
    to: [usize; 2],
    count: usize,
    path: Option<String>,
}

impl Reply {
    pub fn is_proven(&self) -> bool {
        self.optimal == Some(true) || self.status == "unsolvable"
    }
}

impl Move {
    fn steps(&self) -> Option<Vec<Heading>> {
        let whole = [0, 1].map(|axis| self.to[axis] as isize - self.from[axis] as isize);
        let Some(path) = &self.path else {
            return Case::HEADINGS.contains(&whole).then(|| vec![whole]);
        };
        let steps = path.chars().map(|letter| Some(Case::HEADINGS["UDLR".find(letter)?]));
        let steps = steps.collect::<Option<Vec<_>>>()?;
        ([0, 1].map(|axis| steps.iter().map(|step| step[axis]).sum::<isize>()) == whole).then_some(steps)
    }
}

/// Fails on any wrong claim. Running out of time is not one.
pub fn check(case: &Case, reply: &Reply) -> Result<()> {
    let bound = reply.lower_bound.unwrap_or(0);
    match (reply.status.as_str(), case.truth) {
        ("unsolvable", Truth::Unsolvable) | ("timeout", _) => {}
        ("solved", Truth::Solvable | Truth::Shortest(_)) => {
            let moves = reply.moves.as_deref().context("the reply has no moves")?;
            ensure!(reply.length == Some(moves.len()), "`length` is not the number of moves");
            ensure!(bound <= moves.len(), "the bound is above the length");
            ensure!(reply.optimal == Some(bound == moves.len()), "`optimal` disagrees with the bound");
            replay(case, moves)?;
        }
        (status, truth) => bail!("the reply says {status}, but the truth is {truth:?}"),
    }
    ensure!(case.best.is_none_or(|best| bound <= best), "the bound is above a known solution");
    if let Truth::Shortest(truth) = case.truth {
        let length = reply.length.unwrap_or(usize::MAX);
        ensure!((bound..=length).contains(&truth), "the shortest is {truth}, outside {bound}..={length}");
    }
    Ok(())
}

fn replay(case: &Case, moves: &[Move]) -> Result<()> {
    let mut board: Vec<_> = case.start.iter().map(String::as_str).collect();
    for (index, next) in moves.iter().enumerate() {
        play(case, &mut board, next).with_context(|| format!("move {index} is illegal"))?;
    }
    ensure!(case.goals().any(|goal| meets(case, &board, goal)), "the moves miss the goal");
    Ok(())
}

fn meets(case: &Case, board: &[&str], goal: &[String]) -> bool {
    goal.iter().enumerate().all(|(cell, wanted)| match wanted.as_str() {
        WILDCARD => true,
        BLANK | WALL => wanted == board[cell],
        _ if case.by_shape => case.piece_at(goal, cell) == case.piece_at(board, cell),
        _ => wanted == board[cell],
    })
}

fn play(case: &Case, board: &mut [&str], next: &Move) -> Option<()> {
    let (steps, [row, column]) = (next.steps()?, next.from);
    let first = *steps.first()?;
    let is_one_move = match case.metric {
        Metric::Single => steps.len() == 1 && next.count == 1,
        Metric::Multi => steps.len() == 1 && next.count >= 1,
        Metric::Straight => steps.iter().all(|&step| step == first) && next.count == 1,
        Metric::Piece => next.count == 1,
    };
    (is_one_move && row < case.height() && column < case.width).then_some(())?;
    (0..next.count as isize).rev().try_for_each(|ahead| {
        let cell = case.step(row * case.width + column, first.map(|length| length * ahead))?;
        steps.iter().try_fold(cell, |cell, &step| slide(case, board, cell, step)).map(drop)
    })
}

/// Slides the piece whose first cell is `first` by one cell, if it may, and gives its new first cell.
pub fn slide(case: &Case, board: &mut [&str], first: usize, heading: Heading) -> Option<usize> {
    let (label, piece) = (board[first], case.piece_at(board, first));
    let is_allowed = case.pieces != Pieces::Cars || case.is_along(&piece, heading);
    (piece.first() == Some(&first) && is_allowed).then_some(())?;
    let moved = piece.iter().map(|&cell| case.step(cell, heading)).collect::<Option<Vec<_>>>()?;
    moved.iter().all(|cell| board[*cell] == BLANK || piece.contains(cell)).then_some(())?;
    piece.iter().for_each(|&cell| board[cell] = BLANK);
    moved.iter().for_each(|&cell| board[cell] = label);
    Some(moved[0])
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn accepts(case: &Case, moves: Vec<Value>) -> bool {
        let length = moves.len();
        let reply = json!({"status": "solved", "optimal": true, "length": length, "lower_bound": length, "moves": moves});
        check(case, &serde_json::from_value(reply).unwrap()).is_ok()
    }

    #[test]
    fn the_referee_accepts_only_true_answers() {
        let single = Case::new("push", "A B .", ". A B", Truth::Shortest(2));
        let multi = Case { metric: Metric::Multi, truth: Truth::Shortest(1), ..single.clone() };
        let passes = |case: &Case, moves: &[(usize, usize)]| {
            let push = |&(from, count): &(usize, usize)| json!({"from": [0, from], "to": [0, from + 1], "count": count});
            accepts(case, moves.iter().map(push).collect())
        };
        assert!(passes(&single, &[(1, 1), (0, 1)]) && passes(&multi, &[(0, 2)]));
        assert!(!passes(&single, &[(0, 1), (1, 1)]), "illegal");
        assert!(!passes(&single, &[(0, 2)]), "a run is not a single move");
        assert!(!passes(&multi, &[(1, 1)]), "misses the goal");
        assert!(!passes(&multi, &[(1, 1), (0, 1)]), "a false proof");
    }

    #[test]
    fn the_referee_holds_pieces_to_their_rules() {
        let corner = Case::new("corner", "A A ./B . .", "* * */* A A", Truth::Solvable);
        let blocks = Case { pieces: Pieces::Blocks, metric: Metric::Piece, ..corner };
        let passes = |case: &Case, path: &str| {
            accepts(case, vec![json!({"from": [0, 0], "to": [1, 1], "count": 1, "path": path})])
        };
        assert!(passes(&blocks, "RD"));
        assert!(!passes(&blocks, "DR"), "through another piece");
        assert!(!passes(&Case { metric: Metric::Straight, ..blocks.clone() }, "RD"), "round a corner");
        assert!(!passes(&Case { pieces: Pieces::Cars, ..blocks.clone() }, "RD"), "a car sideways");
        let other = Case { goal: ["*", "*", "*", "*", "Z", "Z"].map(str::to_owned).into(), ..blocks.clone() };
        assert!(!passes(&other, "RD"), "another label");
        assert!(passes(&Case { by_shape: true, ..other.clone() }, "RD"));
        assert!(passes(&Case { other_goals: vec![blocks.goal], ..other }, "RD"));
    }
}

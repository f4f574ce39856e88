//! Whether a batch should begin by getting the tables that a server starts with for its goal.
//!
//! Otherwise a goal earns its tables by searching without them, which is cheaper only for a few puzzles.

use std::time::Duration;

use bytes::Bytes;
use tokio::sync::mpsc::Receiver;
use tokio::time::timeout;

use crate::api::batch::{self, Terms};
use crate::puzzle::{Cell, Metric, Problem};
use crate::service::Service;

/// About as many random 4x4 boards as repay the tables.
const SAMPLE: usize = 16;

/// A program that keeps the pipe open may send no more until it is answered.
const PATIENCE: Duration = Duration::from_millis(10);

/// Nearly every random board is further than this. Nearer ones take little search.
const LEAST_MANHATTAN: usize = 25;

/// Returns the lines that it took to tell.
pub async fn if_worthwhile(service: &Service, terms: &Terms, lines: &mut Receiver<Bytes>) -> Vec<Bytes> {
    let (mut sample, mut served) = (Vec::new(), Vec::new());
    while sample.len() < SAMPLE
        && let Ok(Some(line)) = timeout(PATIENCE, lines.recv()).await
    {
        served.extend(batch::problem(service, terms, &line).await.filter(is_served));
        sample.push(line);
    }
    if sample.len() == SAMPLE && 2 * served.len() > SAMPLE {
        tokio::task::block_in_place(|| service.warm_up_for(&served[0]));
    }
    sample
}

/// Whether it is a hard 15-puzzle with a whole goal, whose blank is in a corner.
fn is_served(Problem { puzzle, metric }: &Problem) -> bool {
    let goal = puzzle.goal();
    puzzle.shape().lines() == [4, 4]
        && *metric == Metric::Single
        && goal.iter().filter(|cell| cell.is_tile()).count() == 15
        && [0, 3, 12, 15].iter().any(|&corner| goal[corner] == Cell::BLANK)
        && puzzle.manhattan(0) >= Some(LEAST_MANHATTAN)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::puzzle;

    #[test]
    fn only_hard_whole_goals_with_the_blank_in_a_corner_are_served() {
        let (far, ordered) = ("O N M L/K J I H/G F E D/C B A .", "A B C D/E F G H/I J K L/M N O .");
        for (start, goal, metric, expected) in [
            (far, ordered, Metric::Single, true),
            (far, ordered, Metric::Multi, false),
            (ordered, ordered, Metric::Single, false),
            (far, "A B C D/E F G H/I J K L/M * * .", Metric::Single, false),
            (far, "A B C D/E F G H/I J K L/M N . O", Metric::Single, false),
            ("C B/A .", "A B/C .", Metric::Single, false),
        ] {
            assert_eq!(is_served(&Problem { puzzle: puzzle(start, goal), metric }), expected, "{goal}");
        }
    }
}

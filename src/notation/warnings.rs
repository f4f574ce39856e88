//! Input that is valid, but probably not meant.

use super::draft::Draft;
use super::error::{place, quote};
use super::token::{Key, Token};
use crate::puzzle::Puzzle;

/// Among this many tiles one repeat may be a slip. More repeats are a board of colours.
const TILES_A_SLIP: usize = 8;

pub(super) fn on_title(field: &str, draft: &Draft) -> Option<String> {
    draft.title.map(|title| {
        format!("In `{field}`, the line {} was left out as a title. It is no row of the board.", quote(title))
    })
}

/// For a goal that puts the tiles in order, whatever they are. `tokens` spells the puzzle's start.
pub(super) fn on_numbers(field: &str, puzzle: &Puzzle, tokens: &[Token]) -> Option<String> {
    let (start, cells) = (puzzle.start(), tokens.len());
    let (tiles, kinds) = (start.iter().filter(|cell| cell.is_tile()).count(), puzzle.census().len() - 1);
    if !(1..=(tiles / TILES_A_SLIP).max(1)).contains(&tiles.saturating_sub(kinds)) {
        return None;
    }
    let (mut holders, mut repeat) = (vec![None; cells + 1], None);
    for (cell, token) in tokens.iter().enumerate() {
        match token.key {
            Key::Number(number) => {
                let first = *holders.get_mut(usize::try_from(number).ok()?)?.get_or_insert(cell);
                repeat = repeat.or((first != cell && start[cell].is_tile()).then_some((number, first, cell)));
            }
            _ if start[cell].is_tile() => return None,
            _ => {}
        }
    }
    let (number, first, second) = repeat?;
    let missing = (1..=cells).find(|&number| holders[number].is_none())?;
    let [first, second] = [first, second].map(|cell| place(puzzle.shape().width(), cell));
    Some(format!(
        "`{field}` has the tile {number} twice ({first}, and {second}) and no {missing}, so the goal repeats \
         {number} too. If one of them was meant as {missing}, mend it."
    ))
}

#[cfg(test)]
mod tests {
    use crate::notation::{Overrides, read_puzzle};

    fn warnings(start: &str, goal: &str) -> Vec<String> {
        read_puzzle(&start.into(), &goal.into(), &Overrides::default()).unwrap().warnings
    }

    #[test]
    fn a_mistyped_number_and_a_title_are_told() {
        for (start, goal, told) in [
            ("1 2 3/4 5 6/6 8 0", "ordered", "6 twice (row 2, column 3, and row 3, column 1) and no 7"),
            ("1 2 3/4 5 6/7 1 .", "snail", "1 twice (row 1, column 1, and row 3, column 2) and no 8"),
            ("My daily puzzle\n\n1 2\n3 .", "ordered", "In `start`, the line \"My daily puzzle\""),
            ("1 2/3 .", "The goal is:\n1 2\n3 .", "In `goal`, the line \"The goal is:\""),
        ] {
            let found = warnings(start, goal);
            assert!(matches!(&found[..], [only] if only.contains(told)), "{start}: {found:?}");
        }
    }

    #[test]
    fn what_is_plainly_meant_gets_none() {
        for (start, goal) in [
            ("1 2 3/4 5 6/7 8 0", "ordered"),
            ("1 2 3/4 5 6/7 0 0", "ordered"),
            ("1 1 2/2 3 3/4 4 .", "ordered"),
            ("A A B/C D .", "ordered"),
            ("1 2 3/4 5 6/6 8 0", "1 2 3/4 5 6/6 0 8"),
            ("# a comment on it\n1 2\n3 .", "ordered"),
            ("+---+---+\n| 1 | 2 |\n+---+---+\n| 3 | . |\n+---+---+", "ordered"),
        ] {
            assert_eq!(warnings(start, goal), [""; 0], "{start}");
        }
    }
}

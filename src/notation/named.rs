//! Goals that are given by name.

use serde_json::Value;

use super::token::{Key, Token, trim};
use crate::puzzle::{Cell, Direction, Pieces, Shape};

pub(super) const NAMES: &str = "\"ordered\", \"blank_first\" or \"snail\"";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    Ordered,
    BlankFirst,
    Snail,
    Exit,
}

impl Name {
    /// Takes any letter case, and any way of joining the words. Among tiles, "exit" may be a board.
    pub fn read(goal: &Value, pieces: Pieces) -> Option<Self> {
        let text = trim(goal.as_str()?);
        let letters =
            || text.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase());
        // With a mark at an end, or in a name of one word, the text is a board: "snail_", "sn ail".
        let is = |name: &str, joints: usize| text.len() <= name.len() + joints && letters().eq(name.bytes());
        [("ordered", 0, Self::Ordered), ("blankfirst", 1, Self::BlankFirst), ("snail", 0, Self::Snail)]
            .into_iter()
            .chain((pieces != Pieces::Tiles).then_some(("exit", 0, Self::Exit)))
            .find_map(|(name, joints, goal)| is(name, joints).then_some(goal))
    }

    /// For an order of tiles: for each cell of the goal, the cell of the start whose content belongs there.
    pub fn arrange(self, shape: Shape, start: &[Cell], tokens: &[Token]) -> Vec<usize> {
        let mut sources = Vec::with_capacity(start.len());
        sources.extend((0..start.len()).filter(|&cell| start[cell].is_tile()));
        sort_naturally(&mut sources, tokens);
        let tiles = sources.len();
        sources.extend((0..start.len()).filter(|&cell| start[cell] == Cell::BLANK));
        if self == Self::BlankFirst {
            sources.rotate_left(tiles);
        }
        let mut arranged: Vec<_> = (0..start.len()).collect();
        let homes = if self == Self::Snail { spiral(shape) } else { arranged.clone() };
        for (home, source) in homes.into_iter().filter(|&home| start[home] != Cell::WALL).zip(sources) {
            arranged[home] = source;
        }
        arranged
    }
}

/// The cells clockwise from the top left, inward.
fn spiral(shape: Shape) -> Vec<usize> {
    const CLOCKWISE: [Direction; 4] = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    let (mut cells, mut seen) = (vec![0], vec![false; shape.cells()]);
    let (mut at, mut turns) = (0, 0);
    while cells.len() < shape.cells() {
        seen[at] = true;
        match shape.step(at, CLOCKWISE[turns % CLOCKWISE.len()]).filter(|&next| !seen[next]) {
            Some(next) => {
                cells.push(next);
                at = next;
            }
            None => turns += 1,
        }
    }
    cells
}

/// Numbers by value, then words as in a dictionary, then tiles without a name.
fn sort_naturally(cells: &mut [usize], tokens: &[Token]) {
    let simple = |cell: &usize| match tokens[*cell].key {
        Key::Number(number) => Some((0, number, 0)),
        Key::Char(letter) if letter.is_ascii_alphabetic() => {
            Some((1, i64::from(letter.to_ascii_lowercase() as u8), letter as u8))
        }
        _ => None,
    };
    if cells.iter().all(|cell| simple(cell).is_some()) {
        cells.sort_unstable_by_key(simple);
    } else {
        cells.sort_by_cached_key(|&cell| Rank::of(&tokens[cell].key));
    }
}

/// Fields in the order that they decide.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    nameless: bool,
    /// The number that the label begins with, as bits that sort as the number does.
    value: i64,
    /// Runs of digits by length and then by digit, and runs of anything else in lower case.
    runs: Vec<(usize, String)>,
    exact: String,
}

impl Rank {
    fn of(key: &Key) -> Self {
        let exact = match key {
            Key::Empty => String::new(),
            Key::Number(number) => number.to_string(),
            Key::Char(character) => character.to_string(),
            Key::Word(word) => word.to_string(),
        };
        let numeric = exact.find(|next: char| !next.is_ascii_digit() && !"-.".contains(next));
        let value: f64 = exact[..numeric.unwrap_or(exact.len())].parse().unwrap_or(f64::INFINITY);
        let magnitude = value.abs().to_bits() as i64;
        let letters: Vec<_> = exact.to_lowercase().chars().collect();
        let run = |run: &[char]| {
            if run[0].is_ascii_digit() {
                let digits: String = run.iter().skip_while(|&&digit| digit == '0').collect();
                (digits.len(), digits)
            } else {
                (usize::MAX, run.iter().collect())
            }
        };
        Self {
            nameless: key.is_star(),
            value: if value < 0.0 { -magnitude } else { magnitude },
            runs: letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(run).collect(),
            exact,
        }
    }
}

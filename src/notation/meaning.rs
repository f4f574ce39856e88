//! What the cells of a start and a goal stand for: tiles, blanks, walls and wildcards.

use std::cell::OnceCell;

use super::error::{ReadError, Result, count, place};
use super::kinds::Kinds;
use super::marks::{Blanks, Marks, as_spelled, lone_x, open_cells};
use super::named::Name;
use super::reading::{Labels, Reading};
use super::token::{Key, Token};
use crate::puzzle::{Cell, Flaw, Puzzle, Shape};

/// A start whose cells are understood.
pub(super) struct Start<'t, 'a> {
    /// The request's name for it.
    field: &'static str,
    shape: Shape,
    tokens: &'t [Token<'a>],
    cells: Vec<Cell>,
    first_blank: usize,
    kinds: Kinds<'a>,
    folded: OnceCell<Option<Box<Kinds<'a>>>>,
}

impl<'t, 'a> Start<'t, 'a> {
    pub fn new(
        field: &'static str,
        shape: Shape,
        tokens: &'t [Token<'a>],
        marks: &Marks<'a>,
    ) -> Result<Self> {
        let blanks = Blanks::find(field, tokens, marks)?;
        let mut kinds = Kinds::with_capacity(tokens.len());
        let read = |(cell, Token { key, .. }): (usize, &Token<'a>)| match key {
            _ if blanks.include(key) => Cell::BLANK,
            _ if key.is_wall() => Cell::WALL,
            _ => kinds.add(key, cell),
        };
        let cells: Vec<_> = tokens.iter().enumerate().map(read).collect();
        let first_blank = cells.iter().position(|&cell| cell == Cell::BLANK).expect("a blank was found");
        Ok(Self { field, shape, tokens, cells, first_blank, kinds, folded: OnceCell::new() })
    }

    pub fn with_named_goal(&self, name: Name) -> Result<Reading> {
        let wanted = |source: usize| match self.cells[source] {
            tile if tile.is_tile() && self.tokens[source].key.is_star() => Cell::ANY,
            other => other,
        };
        self.finish(name.arrange(self.shape, &self.cells, self.tokens).into_iter().map(wanted).collect())
    }

    pub fn with_goal(&self, goal: &[Token<'a>], marks: &Marks<'a>) -> Result<Reading> {
        let wildcard = marks.wildcard.as_ref().and_then(|mark| match self.kinds.get(&mark.key) {
            // In another case the mark may be a tile's label, which the goal then names.
            None if self.tile(&mark.key).is_none() => as_spelled(mark, goal),
            _ => Some(mark.key.clone()),
        });
        let detected = marks.wildcard.is_none();
        let wild_xs = if detected { self.wild_xs(goal) } else { Vec::new() };
        let mut cells = Vec::with_capacity(goal.len());
        for (cell, Token { key, .. }) in goal.iter().enumerate() {
            cells.push(
                if wildcard.as_ref() == Some(key) || wild_xs.contains(key) || (detected && key.is_star()) {
                    Cell::ANY
                } else if let Some(tile) = self.kinds.get(key) {
                    tile
                } else {
                    self.other_meaning(key, goal).ok_or_else(|| self.unknown_tile(goal, cell))?
                },
            );
        }
        self.finish(cells)
    }

    /// The tile with a label, in any letter case unless case tells tiles apart.
    fn tile(&self, key: &Key<'a>) -> Option<Cell> {
        let folded = || self.folded.get_or_init(|| self.kinds.folded(self.tokens).map(Box::new)).as_ref();
        self.kinds.get(key).or_else(|| folded()?.get(&key.folded()))
    }

    /// What a cell of the goal means when no tile has exactly its label.
    fn other_meaning(&self, key: &Key<'a>, goal: &[Token<'a>]) -> Option<Cell> {
        let blank = &self.tokens[self.first_blank].key;
        if key == blank || key.is_gap() || *key == Key::Number(0) {
            return Some(Cell::BLANK);
        }
        if key.is_wall() {
            return Some(Cell::WALL);
        }
        self.tile(key).or_else(|| {
            let is_blank = key.folded() == blank.folded()
                || key.is_rare_gap()
                || (key.is_x() && lone_x(goal).is_some())
                || self.is_last_number(key);
            let is_wild = key.is_star() || key.is_padded_star();
            is_blank.then_some(Cell::BLANK).or(is_wild.then_some(Cell::ANY))
        })
    }

    /// Whether this is the number N, and the tiles are those below it.
    fn is_last_number(&self, key: &Key) -> bool {
        let Key::Number(last) = *key else { return false };
        last == open_cells(self.tokens) && (1..last).all(|tile| self.kinds.get(&Key::Number(tile)).is_some())
    }

    /// Those of `x` and `X` that are wildcards in this goal.
    fn wild_xs(&self, goal: &[Token<'a>]) -> Vec<Key<'a>> {
        if !goal.iter().any(|token| token.key.is_x()) {
            return Vec::new();
        }
        let xs = [Key::Char('x'), Key::Char('X')];
        let counts =
            |tokens: &[Token]| xs.each_ref().map(|x| tokens.iter().filter(|token| token.key == *x).count());
        let (held, wanted) = (counts(self.tokens), counts(goal));
        let has_blank = goal.iter().any(|token| {
            !token.key.is_x()
                && self.kinds.get(&token.key).is_none()
                && self.other_meaning(&token.key, &[]) == Some(Cell::BLANK)
        });
        if !has_blank && lone_x(goal).is_some() {
            return Vec::new();
        }
        // A board that uses both cases means two things by them.
        let apart = !held.contains(&0) || !wanted.contains(&0);
        let is_wild = |case: usize| wanted[case] > if apart { held[case] } else { held[0] + held[1] };
        (0..xs.len()).filter(|&case| is_wild(case)).map(|case| xs[case].clone()).collect()
    }

    fn finish(&self, goal: Vec<Cell>) -> Result<Reading> {
        let blank = match self.tokens[self.first_blank].spelled() {
            // A blank left empty in text is spelled as a dot, which `blank` may have made a tile.
            dot if dot == "." && self.kinds.get(&Key::Char('.')).is_some() => "".into(),
            blank => blank,
        };
        let spell_start = |(token, &cell): (&Token, &Cell)| match cell {
            Cell::BLANK => blank.clone(),
            _ => token.spelled(),
        };
        let start: Vec<_> = self.tokens.iter().zip(&self.cells).map(spell_start).collect();
        let spell_goal = |&cell: &Cell| match self.kinds.first_cell(cell) {
            Some(first) => start[first].clone(),
            None if cell == Cell::BLANK => blank.clone(),
            None => if cell == Cell::WALL { "#" } else { "*" }.into(),
        };
        let labels = Labels { goal: goal.iter().map(spell_goal).collect(), start, blank };
        let puzzle = Puzzle::new(self.shape, self.cells.clone(), goal).map_err(|flaw| self.explain(flaw))?;
        Ok(Reading { puzzle, labels })
    }

    fn unknown_tile(&self, goal: &[Token], cell: usize) -> ReadError {
        ReadError::mismatch(format!(
            "`goal` has {} at {}, but `{}` has no such tile (its blank was read as {}). \
             Name one of its tiles there, or write * for a cell that may hold anything.",
            goal[cell].shown(),
            place(self.shape.width(), cell),
            self.field,
            self.tokens[self.first_blank].shown(),
        ))
    }

    fn explain(&self, flaw: Flaw) -> ReadError {
        let field = self.field;
        ReadError::mismatch(match flaw {
            Flaw::NoBlank => unreachable!("a start has a blank"),
            Flaw::WallDiffers { cell } => {
                let (with, without) =
                    if self.cells[cell] == Cell::WALL { (field, "goal") } else { ("goal", field) };
                format!(
                    "`{with}` has a wall (#) at {}, but `{without}` has none there. \
                     Walls never move: put them on the same cells of both boards.",
                    place(self.shape.width(), cell)
                )
            }
            Flaw::Shortage { of, wanted, held } => match self.kinds.first_cell(of) {
                Some(first) => format!(
                    "`goal` asks for the tile {} on {}, but `{field}` has {held}. \
                     Name another tile, or write * for a cell that may hold anything.",
                    self.tokens[first].shown(),
                    count(wanted, "cell"),
                ),
                None => format!(
                    "`goal` has {}, but `{field}` has {held} (read from {}). \
                     For a cell that may hold anything, write * or give its spelling as `wildcard`.",
                    count(wanted, "blank"),
                    self.tokens[self.first_blank].shown(),
                ),
            },
        })
    }
}

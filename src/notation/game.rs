//! A board of tiles in play, which finds the move that a player's words describe.

use super::error::{count, quote};
use super::holders::Holders;
use super::reading::Reading;
use super::script::{Entry, Place};
use super::token::Token;
use crate::puzzle::{Cell, Direction, Grid, Move, Shape, TileMetric};

/// Why a description is no move.
pub(super) enum Refusal {
    Illegal(String),
    /// It fits both of these.
    Ambiguous(Move, Move),
}

type Found = Result<Move, Refusal>;

pub(super) struct Game<'a> {
    reading: &'a Reading,
    shape: Shape,
    grid: Grid,
    metric: TileMetric,
    cells: Vec<Cell>,
    /// For each cell, the cell of the start whose content lies there.
    origins: Vec<usize>,
    /// The reverse: where the content of each cell of the start lies now.
    positions: Vec<usize>,
    holders: Holders<'a>,
}

impl<'a> Game<'a> {
    pub fn new(reading: &'a Reading, metric: TileMetric) -> Self {
        let (holders, shape) = (Holders::new(reading), reading.puzzle.shape());
        let (cells, origins) = (holders.cells.clone(), Vec::from_iter(0..shape.cells()));
        Self {
            reading,
            shape,
            grid: reading.puzzle.grid(),
            metric,
            cells,
            positions: origins.clone(),
            origins,
            holders,
        }
    }

    pub fn origins(&self) -> &[usize] {
        &self.origins
    }

    pub fn play(&mut self, next: Move) {
        for step in next.steps(self.shape) {
            self.cells.swap(step.from(), step.blank());
            self.positions.swap(self.origins[step.from()], self.origins[step.blank()]);
            self.origins.swap(step.from(), step.blank());
        }
    }

    /// The move in which `tiles` tiles go the given way.
    pub fn by_direction(&self, direction: Direction, tiles: usize) -> Found {
        let pull = |blank| self.pulls(blank, direction.opposite()).nth(tiles.checked_sub(1)?);
        only(self.cells_of(Cell::BLANK).filter_map(pull), || {
            let side = match direction {
                Direction::Up => "below",
                Direction::Down => "above",
                Direction::Left => "to the right of",
                Direction::Right => "to the left of",
            };
            let blanks: Vec<_> = self.cells_of(Cell::BLANK).collect();
            let blank = if let [only] = blanks[..] {
                format!("the blank at {}", self.at(only))
            } else {
                "a blank".into()
            };
            format!(
                "there is no {} {side} {blank}",
                if tiles == 1 { "tile" } else { "run of that many tiles" }
            )
        })
    }

    pub fn by_entry(&self, entry: &Entry) -> Found {
        let (from, to, tiles, tile) = match entry {
            Entry::Tile(label) => return self.by_label(label),
            Entry::Slide { from, to, count, tile, .. } => (self.cell(*from)?, self.cell(*to)?, count, tile),
        };
        let illegal = |why: String| Err(Refusal::Illegal(why));
        if !self.cells[from].is_tile() {
            return illegal(format!("`from` is {}, which holds no tile", self.at(from)));
        }
        let Some(direction) = Direction::ALL.into_iter().find(|&way| self.shape.step(from, way) == Some(to))
        else {
            return illegal(format!("`to` is {}, which is not next to {}", self.at(to), self.at(from)));
        };
        let Some(found) = self.push(from, direction) else {
            return illegal(format!("{} {}", self.describe(from), self.why_stuck("that way")));
        };
        let shifted = found.count(self.shape);
        match tile {
            Some(tile) if self.holders.tile(&tile.key) != Some(self.cells[from]) => {
                illegal(format!("`tile` is {}, but `from` is {}", tile.shown(), self.describe(from)))
            }
            _ if tiles.is_some_and(|tiles| tiles != shifted as u64) => {
                illegal(format!("it shifts {}, which is not its `count`", count(shifted, "tile")))
            }
            _ => Ok(found),
        }
    }

    fn by_label(&self, label: &Token) -> Found {
        let tile = self
            .holders
            .tile(&label.key)
            .ok_or_else(|| Refusal::Illegal(format!("the board has no tile {}", label.shown())))?;
        let holders = |cell: Cell| self.holders.of(cell).len();
        let why = || format!("the tile {} {}", label.shown(), self.why_stuck("any way"));
        // Look from whichever are fewer, so that a long list stays cheap on a board of like tiles.
        if holders(tile) <= holders(Cell::BLANK) {
            let pushes =
                |from| Direction::ALL.into_iter().filter_map(move |direction| self.push(from, direction));
            return only(self.cells_of(tile).flat_map(pushes), why);
        }
        let pulls = |blank| {
            let moves = self.grid.moves_into(&self.cells, blank, self.metric);
            moves.filter(move |pull| self.cells[pull.from()] == tile)
        };
        only(self.cells_of(Cell::BLANK).flat_map(pulls), why)
    }

    fn push(&self, from: usize, direction: Direction) -> Option<Move> {
        self.grid.push(&self.cells, from, direction, self.metric)
    }

    fn pulls(&self, blank: usize, side: Direction) -> impl Iterator<Item = Move> {
        self.grid.pulls(&self.cells, blank, side, self.metric)
    }

    fn why_stuck(&self, way: &str) -> String {
        match self.metric {
            TileMetric::Single => format!("has no blank beside it {way}"),
            TileMetric::Multi => format!("cannot be pushed to a blank {way}"),
        }
    }

    fn cells_of(&self, held: Cell) -> impl Iterator<Item = usize> {
        self.holders.of(held).iter().map(|&origin| self.positions[origin])
    }

    fn cell(&self, place: Place) -> Result<usize, Refusal> {
        place.on(self.shape).map_err(Refusal::Illegal)
    }

    /// A cell as a move object spells it.
    pub fn at(&self, cell: usize) -> String {
        Place::of(self.shape, cell).to_string()
    }

    pub fn describe(&self, cell: usize) -> String {
        format!("the tile {} at {}", quote(&self.reading.labels.text(self.origins[cell])), self.at(cell))
    }
}

fn only(mut moves: impl Iterator<Item = Move>, why_none: impl FnOnce() -> String) -> Found {
    match (moves.next(), moves.next()) {
        (Some(first), Some(second)) => Err(Refusal::Ambiguous(first, second)),
        (first, _) => first.ok_or_else(|| Refusal::Illegal(why_none())),
    }
}

//! Pieces of any shape: what kinds of them there are, and finding them on a board.

use super::cell::Cell;
use super::metric::Metric;
use super::shape::{Direction, Shape};

/// What a piece is. Under `tiles` it is one cell. Under `blocks` it is all the cells with one label. Under `cars`
/// it is such a block that is a straight bar, and it moves only along its length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "server", derive(serde::Serialize, utoipa::ToSchema), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Pieces {
    /// One cell.
    #[default]
    Tiles,
    /// All the cells with one label, as in Klotski.
    Blocks,
    /// A straight bar of two or more cells that moves only along its length, as in Rush Hour.
    Cars,
}

impl Pieces {
    pub(crate) const ALL: [Self; 3] = [Self::Tiles, Self::Blocks, Self::Cars];

    /// As requests spell it.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Tiles => "tiles",
            Self::Blocks => "blocks",
            Self::Cars => "cars",
        }
    }

    /// Its number in the shared store, which never changes.
    pub(crate) const fn stored_id(self) -> u8 {
        match self {
            Self::Tiles => 0,
            Self::Blocks => 1,
            Self::Cars => 2,
        }
    }

    /// The way that each puzzle's own literature counts.
    pub(crate) const fn default_metric(self) -> Metric {
        match self {
            Self::Tiles => Metric::Single,
            Self::Blocks => Metric::Piece,
            Self::Cars => Metric::Straight,
        }
    }

    /// Whether the piece that `part` belongs to may go this way, given room.
    pub(crate) const fn allow(self, part: Cell, way: Direction) -> bool {
        match self {
            Self::Tiles | Self::Blocks => true,
            Self::Cars => part.is_joined(way) || part.is_joined(way.opposite()),
        }
    }
}

/// One piece of a board or a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Its first cell in reading order.
    pub anchor: usize,
    pub form: Form,
}

/// A piece apart from its place: each part, by its cell's distance from the anchor in reading order.
/// Pieces of one board are interchangeable just when their forms are equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Form(Vec<(u16, Cell)>);

impl Form {
    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// The part on the anchor.
    pub fn first(&self) -> Cell {
        self.0[0].1
    }

    pub fn parts(&self, anchor: usize) -> impl Iterator<Item = (usize, Cell)> + Clone {
        self.0.iter().map(move |&(offset, part)| (anchor + usize::from(offset), part))
    }

    pub fn cells(&self, anchor: usize) -> impl Iterator<Item = usize> + Clone {
        self.parts(anchor).map(|(cell, _)| cell)
    }

    /// Its cells that are first to meet anything when it goes this way.
    pub fn front(&self, anchor: usize, way: Direction) -> impl Iterator<Item = usize> {
        self.parts(anchor).filter(move |(_, part)| !part.is_joined(way)).map(|(cell, _)| cell)
    }

    /// Whether it is two or more cells in one row or column.
    pub fn is_bar(&self) -> bool {
        let extends = |way| self.0.iter().any(|(_, part)| part.is_joined(way));
        extends(Direction::Down) != extends(Direction::Right)
    }

    /// The same whatever its kind.
    pub fn outline(&self) -> Self {
        Self(self.0.iter().map(|&(offset, part)| (offset, part.with_kind_of(Cell::tile(0)))).collect())
    }

    pub fn draw(&self, anchor: usize, board: &mut [Cell]) {
        self.parts(anchor).for_each(|(cell, part)| board[cell] = part);
    }
}

impl Piece {
    /// The piece that covers a cell, which must hold a tile.
    pub fn at(shape: Shape, board: &[Cell], cell: usize) -> Self {
        let mut cells = vec![cell];
        if board[cell] != board[cell].loose() {
            // A bit a cell keeps a large piece from being quadratic.
            let mut seen = vec![0_u64; shape.cells().div_ceil(64)];
            let mut is_new = |cell: usize| {
                let was = seen[cell / 64];
                seen[cell / 64] |= 1 << (cell % 64);
                seen[cell / 64] != was
            };
            is_new(cell);
            let mut head = 0;
            while let Some(&from) = cells.get(head) {
                let joints = Direction::ALL.into_iter().filter(|&side| board[from].is_joined(side));
                cells.extend(joints.filter_map(|side| shape.step(from, side)).filter(|&next| is_new(next)));
                head += 1;
            }
            cells.sort_unstable();
        }
        let anchor = cells[0];
        Self {
            anchor,
            form: Form(cells.into_iter().map(|cell| ((cell - anchor) as u16, board[cell])).collect()),
        }
    }

    /// In reading order of their anchors.
    pub fn all(shape: Shape, board: &[Cell]) -> Vec<Self> {
        let (mut pieces, mut is_taken) = (Vec::new(), vec![false; board.len()]);
        for cell in 0..board.len() {
            if board[cell].is_tile() && !is_taken[cell] {
                let piece = Self::at(shape, board, cell);
                piece.cells().for_each(|cell| is_taken[cell] = true);
                pieces.push(piece);
            }
        }
        pieces
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.form.cells(self.anchor)
    }

    pub fn covers(&self, cell: usize) -> bool {
        let offset = cell.wrapping_sub(self.anchor);
        self.form.0.binary_search_by_key(&offset, |&(offset, _)| offset.into()).is_ok()
    }
}

/// Joins each tile to those of its kind that it touches.
pub fn join(shape: Shape, loose: &[Cell]) -> Vec<Cell> {
    let joined = |(cell, &held): (usize, &Cell)| {
        let touches = |&side: &Direction| shape.step(cell, side).is_some_and(|next| loose[next] == held);
        Direction::ALL.into_iter().filter(|side| held.is_tile() && touches(side)).fold(held, Cell::joined)
    };
    loose.iter().enumerate().map(joined).collect()
}

//! What a cell of a board or a goal holds.

use super::shape::MAX_CELLS;

/// A blank, a wall, a kind of tile or, in a goal, a wildcard. Tiles of one kind are interchangeable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u16);

impl Cell {
    pub const BLANK: Self = Self(0);
    pub const WALL: Self = Self(u16::MAX - 1);
    /// The wildcard, which only goals hold.
    pub const ANY: Self = Self(u16::MAX);

    /// The tile of the given kind. Kinds count from 0.
    pub const fn tile(kind: usize) -> Self {
        assert!(kind < 2 * MAX_CELLS, "a start and a goal cannot hold that many kinds");
        Self(kind as u16 + 1)
    }

    pub const fn is_tile(self) -> bool {
        self.0 != Self::BLANK.0 && self.0 < Self::WALL.0
    }

    /// The kind of a tile; `None` for anything else.
    pub const fn kind(self) -> Option<usize> {
        if self.is_tile() { Some(self.0 as usize - 1) } else { None }
    }

    /// A number for hashing and packing: 0 for the blank, the kind plus one for a tile.
    pub const fn code(self) -> u16 {
        self.0
    }

    /// The code, for arrays by kind.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The blank or the tile with this [`Cell::index`].
    pub const fn from_index(index: usize) -> Self {
        if index == 0 { Self::BLANK } else { Self::tile(index - 1) }
    }

    /// Whether this cell of a goal is content with `held`.
    pub fn accepts(self, held: Self) -> bool {
        self == Self::ANY || self == held
    }
}

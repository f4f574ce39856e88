//! What a cell of a board or a goal holds.

use super::shape::Direction;

/// The low bits of a code hold the kind, and the four above them the joints.
const KIND_BITS: u32 = 12;
const KIND_MASK: u16 = (1 << KIND_BITS) - 1;
/// With more, a tile that is joined on every side would have the code of a wall.
pub const MAX_KINDS: usize = KIND_MASK as usize - 2;

/// A blank, a wall, a kind of tile or, in a goal, a wildcard. Tiles of one kind are interchangeable.
///
/// A larger piece is tiles joined side to side. So a board tells its own pieces, and those of one kind and
/// outline are interchangeable too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u16);

impl Cell {
    pub const BLANK: Self = Self(0);
    pub const WALL: Self = Self(u16::MAX - 1);
    /// The wildcard, which only goals hold.
    pub const ANY: Self = Self(u16::MAX);

    /// The tile of the given kind. Kinds count from 0.
    pub const fn tile(kind: usize) -> Self {
        assert!(kind < MAX_KINDS, "a board cannot hold that many kinds");
        Self(kind as u16 + 1)
    }

    pub const fn is_tile(self) -> bool {
        self.0 != Self::BLANK.0 && self.0 < Self::WALL.0
    }

    /// The kind of a tile; `None` for anything else.
    pub const fn kind(self) -> Option<usize> {
        if self.is_tile() { Some((self.0 & KIND_MASK) as usize - 1) } else { None }
    }

    /// This tile, joined to the one on a side of it.
    pub const fn joined(self, side: Direction) -> Self {
        Self(self.0 | 1 << (KIND_BITS + side as u32))
    }

    /// For a tile.
    pub const fn is_joined(self, side: Direction) -> bool {
        self.0 == self.joined(side).0
    }

    /// Without its joints.
    pub const fn loose(self) -> Self {
        if self.is_tile() { Self(self.0 & KIND_MASK) } else { self }
    }

    /// A tile with the joints of this one, and the kind of `other`. Anything else stays as it is.
    pub const fn with_kind_of(self, other: Self) -> Self {
        if self.is_tile() { Self(self.0 & !KIND_MASK | other.loose().0) } else { self }
    }

    /// A number for hashing and packing: 0 for the blank, the kind plus one for a loose tile.
    pub const fn code(self) -> u16 {
        self.0
    }

    /// The code of a blank or a loose tile, for arrays by kind.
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

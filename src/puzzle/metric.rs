//! The ways to count moves. Code that depends on one uses an exhaustive `match`, never `==`.

/// How moves are counted. Under `single` a move slides one tile. Under `multi` it pushes a straight run of
/// one or more tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "server", derive(serde::Serialize, utoipa::ToSchema), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Metric {
    /// A move slides one tile.
    #[default]
    Single,
    /// A move pushes a straight run of one or more tiles.
    Multi,
}

impl Metric {
    pub(crate) const ALL: [Self; 2] = [Self::Single, Self::Multi];

    /// As requests and the command line spell it.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Single => "single",
            Self::Multi => "multi",
        }
    }

    /// Its number in table files and in the shared store, which never changes.
    pub(crate) const fn stored_id(self) -> u8 {
        match self {
            Self::Single => 0,
            Self::Multi => 1,
        }
    }

    /// The most tiles that one move shifts.
    #[inline]
    pub(crate) const fn longest_run(self) -> usize {
        match self {
            Self::Single => 1,
            Self::Multi => usize::MAX,
        }
    }

    /// Whether every move takes one tile one cell. Only then do distances of tiles add up to a bound, and
    /// does each move take a blank to the other chessboard colour.
    #[inline]
    pub(crate) const fn counts_steps(self) -> bool {
        match self {
            Self::Single => true,
            Self::Multi => false,
        }
    }
}

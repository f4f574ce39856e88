//! The ways to count moves. Code that depends on one uses an exhaustive `match`, never `==`.

/// How moves are counted. Under `single` a move slides one piece one cell. Under `multi` it pushes a straight
/// run of tiles one cell. Under `straight` it slides one piece any distance in one direction, and under `piece`
/// along any path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "server", derive(serde::Serialize, utoipa::ToSchema), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Metric {
    /// A move slides one piece one cell.
    #[default]
    Single,
    /// A move pushes a straight run of one or more tiles. A block or a car moves alone, as under `Single`.
    Multi,
    /// A move slides one piece any distance in one direction.
    Straight,
    /// A move slides one piece along any path.
    Piece,
}

/// The metrics in which a move takes tiles one cell. The tables and the tuned searches know only these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TileMetric {
    #[default]
    Single,
    Multi,
}

impl Metric {
    pub(crate) const ALL: [Self; 4] = [Self::Single, Self::Multi, Self::Straight, Self::Piece];

    /// As requests and the command line spell it.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Single => "single",
            Self::Multi => "multi",
            Self::Straight => "straight",
            Self::Piece => "piece",
        }
    }

    /// Its number in table files and in the shared store, which never changes.
    pub(crate) const fn stored_id(self) -> u8 {
        match self {
            Self::Single => 0,
            Self::Multi => 1,
            Self::Straight => 2,
            Self::Piece => 3,
        }
    }

    /// `None` if a move may take a piece further than one cell.
    pub(crate) const fn of_tiles(self) -> Option<TileMetric> {
        match self {
            Self::Single => Some(TileMetric::Single),
            Self::Multi => Some(TileMetric::Multi),
            Self::Straight | Self::Piece => None,
        }
    }
}

impl From<TileMetric> for Metric {
    fn from(metric: TileMetric) -> Self {
        match metric {
            TileMetric::Single => Self::Single,
            TileMetric::Multi => Self::Multi,
        }
    }
}

impl TileMetric {
    pub(crate) const ALL: [Self; 2] = [Self::Single, Self::Multi];

    pub(crate) fn name(self) -> &'static str {
        Metric::from(self).name()
    }

    pub(crate) fn stored_id(self) -> u8 {
        Metric::from(self).stored_id()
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

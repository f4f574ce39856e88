//! What is asked of a start.

use std::fmt;
use std::ops::RangeInclusive;

use twox_hash::XxHash3_64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wish {
    pub distance: Distance,
    pub deal: Deal,
    /// It must have exactly one shortest solution.
    pub unique: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Distance {
    /// Any but 0, unless there is no other.
    #[default]
    Any,
    Exactly(u32),
    /// The first is the less.
    Between(u32, u32),
    Max,
}

/// How a start at a distance is found. `direct` is quickest, but far starts on large boards have solutions that take
/// every tile straight home. `typical` gives one like any other at that distance, and needs a proof by search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema), schema(rename_all = "snake_case"))]
pub enum Deal {
    #[default]
    Direct,
    Typical,
}

impl Distance {
    pub fn exact(self) -> Option<u32> {
        if let Self::Exactly(distance) = self { Some(distance) } else { None }
    }

    /// The distances that may do.
    pub fn range(self) -> RangeInclusive<u32> {
        match self {
            Self::Any | Self::Max => 0..=u32::MAX,
            Self::Exactly(distance) => distance..=distance,
            Self::Between(least, most) => least..=most,
        }
    }

    /// Where all starts are listed, one is dealt from among those whose distances have the least priority.
    pub(super) fn priority(self, distance: u32, salt: u64) -> Option<u64> {
        self.range().contains(&distance).then(|| match self {
            Self::Any | Self::Exactly(_) => u64::from(distance == 0),
            Self::Between(..) => XxHash3_64::oneshot_with_seed(salt, &distance.to_le_bytes()),
            Self::Max => u64::from(u32::MAX - distance),
        })
    }
}

/// As a request spells it.
impl fmt::Display for Distance {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Any => write!(out, "null"),
            Self::Exactly(distance) => write!(out, "{distance}"),
            Self::Between(least, most) => write!(out, "[{least}, {most}]"),
            Self::Max => write!(out, "\"max\""),
        }
    }
}

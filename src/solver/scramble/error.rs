use super::wish::{Distance, Wish};
use crate::budget::Stop;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScrambleError {
    #[error(
        "`distance` is {distance}, but no start{} is more than {most} from this goal. {} \
         Send a smaller one, or leave it out.",
        if *maximum == Maximum::OfUnique { " with just one shortest solution" } else { "" },
        if *maximum == Maximum::UpperBound {
            "That is only an upper bound: the farthest start may be nearer."
        } else {
            "That maximum is exact."
        },
    )]
    NoSuchDistance { distance: Distance, most: u32, maximum: Maximum },
    #[error(
        "No position that `tiles` can reach meets `goal`. \
         Send as `tiles` a board from which the goal can be met."
    )]
    Unsolvable,
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// What is known of the distance that no start exceeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Maximum {
    Exact,
    /// Exact, among the starts with one shortest solution.
    OfUnique,
    UpperBound,
}

impl ScrambleError {
    /// For a wish that is refused after every start has been listed.
    pub(super) fn exhausted(Wish { distance, unique, .. }: Wish, most: u32) -> Self {
        Self::NoSuchDistance {
            distance,
            most,
            maximum: if unique { Maximum::OfUnique } else { Maximum::Exact },
        }
    }
}

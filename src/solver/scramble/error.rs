use crate::budget::Stop;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScrambleError {
    #[error(
        "`distance` is {distance}, but no start is more than {most} from this goal. \
         Send a smaller one, or leave it out."
    )]
    NoSuchDistance { distance: u32, most: u32 },
    #[error(
        "No position that `tiles` can reach meets `goal`, so none can be dealt. \
         Send as `tiles` a board from which the goal can be met."
    )]
    Unsolvable,
    #[error(transparent)]
    Stopped(#[from] Stop),
}

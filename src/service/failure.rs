use crate::solver::Bug;

/// Why a request that was read gets no answer. But for a bug, it is always one that a retry may get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    QueueFull,
    /// The request's time ran out before any work on it could begin.
    NeverBegun,
    /// Other requests hold the memory that it needs.
    NoMemory,
    Bug(&'static str),
}

impl From<Bug> for Failure {
    fn from(Bug(what): Bug) -> Self {
        Self::Bug(what)
    }
}

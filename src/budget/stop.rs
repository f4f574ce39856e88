/// Why work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("out of time")]
    Time,
    #[error("out of memory")]
    Memory,
    #[error("cancelled")]
    Cancelled,
}

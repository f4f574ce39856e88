//! Splits `--memory` between everything that can grow.

const MIB: usize = 1 << 20;

/// The least `--memory` that leaves room for every share.
pub const LEAST_MEMORY: usize = 64 * MIB;

/// A connection's buffers, with a small request and its reply.
const CONNECTION_BYTES: usize = 32 << 10;

/// Below this, tables and searches could do nothing of use.
const LEAST_FOR_SOLVING: usize = 16 * MIB;

/// In bytes, but for `connections`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shares {
    pub ceiling: usize,
    pub tables: usize,
    pub searches: usize,
    /// Apart from `searches`, so that a greedy search cannot starve an easy puzzle.
    pub attempts: usize,
    pub cache: usize,
    /// Large request bodies, while they arrive and are parsed.
    pub bodies: usize,
    /// Large boards and their solutions, from reading to the end of the reply.
    pub replies: usize,
    pub connections: usize,
}

impl Shares {
    /// `None` if the cache would leave too little for solving.
    pub fn new(ceiling: usize, cache: Option<usize>) -> Option<Self> {
        let cache = cache.unwrap_or(ceiling / 16);
        let connections = 256 + ceiling / MIB;
        let bodies = 6 * MIB + ceiling / 80;
        let replies = (14 * MIB + ceiling / 32).min(ceiling / 10);
        // The program, its stacks, logs, compressors, and what the allocator keeps.
        let overhead = 14 * MIB + ceiling / 24;
        let spoken_for = overhead + connections * CONNECTION_BYTES + bodies + replies;
        let solving = ceiling.checked_sub(spoken_for)?.checked_sub(cache)?;
        if solving < LEAST_FOR_SOLVING {
            return None;
        }
        // 576 MiB of 1 GiB, which holds the strongest 4x4 tables. The fixed costs weigh more below that.
        let tables = (ceiling.saturating_sub(96 * MIB) * 18 / 29).clamp(solving / 3, solving / 4 * 3);
        let attempts = ((solving - tables) / 8).max(4 * MIB).min((solving - tables) / 2);
        let searches = solving - tables - attempts;
        Some(Self { ceiling, tables, searches, attempts, cache, bodies, replies, connections })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shares_stay_under_every_ceiling() {
        for ceiling in [LEAST_MEMORY, 100 * MIB, 256 * MIB, 1024 * MIB, 65536 * MIB] {
            let Shares { tables, searches, attempts, cache, bodies, replies, connections, .. } =
                Shares::new(ceiling, None).unwrap();
            let pools = tables + searches + attempts + cache + bodies + replies;
            assert!(pools + connections * CONNECTION_BYTES < ceiling - ceiling / 24);
        }
        assert_eq!(Shares::new(1024 * MIB, None).unwrap().tables, 576 * MIB);
        assert_eq!(Shares::new(1024 * MIB, Some(0)).unwrap().tables, 576 * MIB);
        assert_eq!(Shares::new(256 * MIB, Some(250 * MIB)), None);
    }
}

//! The bytes of an answer in the shared store.
//!
//! A record is the whole problem, the findings, the moves and a checksum, all little-endian. The problem
//! is there because two keys may collide, and the checksum because a replay cannot vouch for a bound.
//! The problem is the width, the height, a byte of rules, the number of goals if there are several, and the boards.

use std::time::Duration;

use bytes::{Buf, BufMut};
use twox_hash::XxHash3_64;

use crate::puzzle::{Move, Problem};
use crate::search::{Findings, Path};
use crate::service::cache::Known;
use crate::service::limits::most_moves;

/// Change it with the layout, with the canonical form, or when old answers must not be trusted.
const KEY_PREFIX: &str = "slide-solver:v1:";

const MOVE_BYTES: usize = 4;

/// The lower bound, the effort, the unsolvable flag and the checksum.
const FIXED_BYTES: usize = 4 + 8 + 1 + 8;

pub struct Record<'a> {
    problem: &'a Problem,
    header: Vec<u8>,
}

impl<'a> Record<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let (puzzle, shape) = (&problem.puzzle, problem.puzzle.shape());
        let rules = problem.metric.stored_id()
            | puzzle.pieces().stored_id() << 4
            | u8::from(!puzzle.has_one_goal()) << 7;
        let mut header = vec![shape.width() as u8, shape.height() as u8, rules];
        if !puzzle.has_one_goal() {
            header.put_u32_le(puzzle.goals().count() as u32);
        }
        puzzle.start().iter().chain(puzzle.goals().flatten()).for_each(|cell| header.put_u16_le(cell.code()));
        Self { problem, header }
    }

    pub fn key(&self) -> String {
        format!("{KEY_PREFIX}{:016x}", XxHash3_64::oneshot(&self.header))
    }

    /// No more than this is fetched, whatever the store holds.
    pub fn most_bytes(&self) -> usize {
        self.header.len() + FIXED_BYTES + MOVE_BYTES * most_moves(self.problem.puzzle.shape())
    }

    pub fn encode(&self, known: &Known) -> Vec<u8> {
        let mut bytes = self.header.clone();
        bytes.put_u32_le(known.findings.lower_bound);
        bytes.put_u64_le(known.effort.as_millis() as u64);
        bytes.put_u8(u8::from(known.findings.unsolvable));
        for next in known.findings.best.as_deref().unwrap_or_default() {
            bytes.put_u16_le(next.from() as u16);
            bytes.put_u16_le(next.blank() as u16);
        }
        bytes.put_u64_le(XxHash3_64::oneshot(&bytes));
        bytes
    }

    /// `None` unless the bytes are whole, are about this problem, and hold moves that solve it.
    pub fn decode(&self, bytes: &[u8]) -> Option<Known> {
        let (bytes, checksum) = bytes.split_last_chunk()?;
        if XxHash3_64::oneshot(bytes) != u64::from_le_bytes(*checksum) {
            return None;
        }
        let mut rest = bytes.strip_prefix(self.header.as_slice())?;
        let lower_bound = rest.try_get_u32_le().ok()?;
        let effort = Duration::from_millis(rest.try_get_u64_le().ok()?);
        let unsolvable = rest.try_get_u8().ok()? != 0;
        let read_move = |mut pair: &[u8]| Move::new(pair.get_u16_le().into(), pair.get_u16_le().into());
        let best =
            (!unsolvable).then(|| Path::uncharged(rest.chunks_exact(MOVE_BYTES).map(read_move).collect()));
        let known = Known { findings: Findings { best, lower_bound, unsolvable }, effort };
        let solves =
            |moves: &[Move]| self.problem.puzzle.replay(moves.iter().copied(), self.problem.metric).is_ok();
        (known.findings.is_coherent() && known.findings.best.as_deref().is_none_or(solves))
            .then(|| known.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Metric, Pieces};
    use crate::testing::{of_pieces, puzzle};

    fn known(moves: &[Move], lower_bound: u32) -> Known {
        let findings = Findings { best: Some(Path::uncharged(moves.into())), lower_bound, unsolvable: false };
        Known { findings, effort: Duration::from_millis(1500) }
    }

    /// Replicas of different releases share a store, so these never change.
    #[test]
    fn keys_and_bytes_are_pinned() {
        let pinned = |metric| {
            let problem = Problem { puzzle: puzzle(". A B", "A B ."), metric };
            let record = Record::new(&problem);
            (
                record.key(),
                XxHash3_64::oneshot(&record.encode(&known(&[Move::new(1, 0), Move::new(2, 1)], 1))),
            )
        };
        assert_eq!(
            [Metric::Single, Metric::Multi].map(pinned),
            [
                ("slide-solver:v1:8b3bce6e58d8723f".into(), 0x580baa56c7c43a4d),
                ("slide-solver:v1:0c70c142e7c725b5".into(), 0xd52d6cd2028af385)
            ]
        );
    }

    #[test]
    fn pieces_and_several_goals_have_records_of_their_own() {
        let block = of_pieces(Pieces::Blocks, "AA../....", "**AA/****");
        let (other_goal, moves) = (of_pieces(Pieces::Blocks, "AA../....", "****/**AA"), [Move::new(0, 2)]);
        let problems = [
            (block.clone(), Metric::Piece),
            (block.clone(), Metric::Straight),
            (block.clone().with_pieces(Pieces::Cars), Metric::Straight),
            (block.with_other_goals(other_goal.goal().to_vec()), Metric::Straight),
        ]
        .map(|(puzzle, metric)| Problem { puzzle, metric });
        let records = problems.each_ref().map(Record::new);
        for (index, record) in records.iter().enumerate() {
            let bytes = record.encode(&known(&moves, 1));
            assert_eq!(
                records.each_ref().map(|reader| reader.decode(&bytes).is_some()),
                [0, 1, 2, 3].map(|at| at == index)
            );
            assert_eq!(record.decode(&record.encode(&known(&[Move::new(0, 3)], 1))), None);
        }
        assert_eq!(
            records.map(|record| record.key()),
            ["a67e9441ec7c3ce1", "403c3d2ff81977a8", "8a7564bc77bc0428", "e6dfa70d5f0e7fd3"]
                .map(|hash| KEY_PREFIX.to_owned() + hash)
        );
    }

    #[test]
    fn only_a_whole_true_record_of_the_same_problem_is_read() {
        let problem = Problem { puzzle: puzzle(". A B", "A B ."), metric: Metric::Single };
        let (record, moves) = (Record::new(&problem), [Move::new(1, 0), Move::new(2, 1)]);
        let bytes = record.encode(&known(&moves, 2));
        assert_eq!(record.decode(&bytes), Some(known(&moves, 2)));

        for at in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[at] ^= 1;
            assert_eq!((record.decode(&damaged), record.decode(&bytes[..at])), (None, None));
        }
        assert_eq!(Record::new(&Problem { metric: Metric::Multi, ..problem.clone() }).decode(&bytes), None);
        for untrue in [known(&moves[..1], 1), known(&moves, 3), known(&[Move::new(900, 0)], 1)] {
            assert_eq!(record.decode(&record.encode(&untrue)), None);
        }
    }
}

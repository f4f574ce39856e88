//! The answers to canonical problems, least recently used first out, bounded in bytes.
//!
//! Every later position on a proven solution is proven too, and the next few on an unproven one have the rest
//! of it to start from. Such a position costs one slot of an index, which points at the solution and an offset.
//! The index is keyed by a hash that follows each move cheaply, and a hit counts only once replaying the
//! solution has led to that very position.

mod recency;

use std::hash::BuildHasher;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use foldhash::quality::RandomState;
use hashbrown::HashTable;
use parking_lot::Mutex;

use crate::puzzle::{Cell, Move, Playback, Problem};
use crate::search::{Findings, Path};
use recency::Recency;

/// The index is split so that each table grows in small steps, and none holds the lock for long.
const BYTES_PER_TABLE: usize = 256 << 10;

/// An entry's fixed parts, its node in the LRU, and the allocator's headers.
const ENTRY_OVERHEAD: usize = 384;

/// No entry may take more than this fraction of the cache.
const LARGEST_SHARE: usize = 4;

/// The positions of an unproven solution that are indexed. Asking about one of them indexes the next so many.
const UNPROVEN_STRETCH: usize = 32;

/// Findings, and the time limit that they are worth.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Known {
    pub findings: Findings,
    pub effort: Duration,
}

impl Known {
    /// Whether a request that allows `time` should be given this rather than a search.
    pub fn serves(&self, time: Duration) -> bool {
        self.findings.is_settled() || (self.findings.best.is_some() && time <= self.effort)
    }

    /// The better of the two in each respect. If they contradict each other, `self` stands.
    pub fn merged(&self, other: &Self) -> Self {
        let (mine, theirs) = (&self.findings, &other.findings);
        let findings = Findings {
            best: mine.best.iter().chain(&theirs.best).min_by_key(|moves| moves.len()).cloned(),
            lower_bound: mine.lower_bound.max(theirs.lower_bound),
            unsolvable: mine.unsolvable || theirs.unsolvable,
        };
        let merged = Self { findings, effort: self.effort.max(other.effort) };
        if merged.findings.is_coherent() { merged } else { self.clone() }
    }

    pub fn with(&self, findings: Findings) -> Self {
        self.merged(&Self { findings, effort: Duration::ZERO })
    }

    /// What is known after the first moves of a solution, each of which lowers the distance by one at most.
    pub fn after(played: usize, solution: &[Move], lower_bound: u32) -> Self {
        let best = Some(Path::uncharged(solution[played..].to_vec()));
        let findings =
            Findings { best, lower_bound: lower_bound.saturating_sub(played as u32), unsolvable: false };
        Self { findings, effort: Duration::ZERO }
    }
}

pub struct Cache {
    limit: usize,
    hasher: RandomState,
    contents: Mutex<Contents>,
}

struct Contents {
    entries: Recency<Arc<Entry>>,
    /// It points only at entries that are there.
    index: Vec<HashTable<Position>>,
    bytes: usize,
}

struct Entry {
    problem: Problem,
    known: Known,
}

#[derive(Clone, Copy)]
struct Position {
    hash: u64,
    entry: u32,
    offset: u32,
}

/// The moves left, whether they lack a proof, and whether they also lack a search of their own. Less is better.
type Rank = (u32, bool, bool);

impl Cache {
    pub fn new(limit: usize) -> Self {
        let index = vec![HashTable::new(); limit / BYTES_PER_TABLE + 1];
        let contents = Contents { entries: Recency::new(), index, bytes: 0 };
        Self { limit, hasher: RandomState::default(), contents: Mutex::new(contents) }
    }

    /// The number of entries, and the bytes in use.
    pub fn size(&self) -> (usize, usize) {
        let contents = self.contents.lock();
        (contents.entries.len(), contents.bytes)
    }

    pub fn get(&self, problem: &Problem) -> Option<Known> {
        if self.limit == 0 {
            return None;
        }
        let hash = self.hash(problem);
        let (position, entry) = self.contents.lock().find(hash)?;
        entry.known_at(position.offset as usize, problem)
    }

    /// Adds to what is known of the problem. The moves must have been replayed.
    pub fn insert(&self, problem: Problem, known: Known) {
        self.add(problem, known, false);
    }

    /// The same for an answer that is cheap to find again. Where it joins a stored solution, it leaves the later
    /// positions to that one, and loses them when that is evicted. Most answers from one table soon join another.
    pub fn insert_cheap(&self, problem: Problem, known: Known) {
        self.add(problem, known, true);
    }

    fn add(&self, problem: Problem, known: Known, may_join: bool) {
        let mut entry = Entry { problem, known };
        if entry.bytes() + entry.indexed().len() * size_of::<Position>() > self.limit / LARGEST_SHARE {
            return;
        }
        let hash = self.hash(&entry.problem);
        let mut contents = self.contents.lock();
        if let Some((position, old)) = contents.find(hash)
            && let Some(known) = old.known_at(position.offset as usize, &entry.problem)
        {
            if known.findings.is_settled() {
                return;
            }
            entry.known = known.merged(&entry.known);
            if position.offset == 0 {
                self.remove(&mut contents, position.entry);
            }
        }
        let entry = Arc::new(entry);
        let id = contents.entries.push(Arc::clone(&entry));
        contents.bytes += entry.bytes();
        let is_settled = entry.known.findings.is_settled();
        self.for_each_position(&entry, |hash, offset| {
            if may_join && offset > 0 && contents.has_proven(hash, &entry.indexed()[offset as usize..]) {
                return ControlFlow::Break(());
            }
            if is_settled || !contents.has_better(hash, entry.rank(offset)) {
                contents.point(Position { hash, entry: id, offset });
            }
            ControlFlow::Continue(())
        });
        while contents.bytes > self.limit
            && let Some(oldest) = contents.entries.oldest()
        {
            self.remove(&mut contents, oldest);
        }
    }

    fn remove(&self, contents: &mut Contents, id: u32) {
        let entry = contents.entries.remove(id);
        contents.bytes -= entry.bytes();
        self.for_each_position(&entry, |hash, _| {
            contents.unpoint(hash, id);
            ControlFlow::Continue(())
        });
    }

    /// A sum over the cells, so that a move changes only a few terms.
    fn hash(&self, problem: &Problem) -> u64 {
        let puzzle = &problem.puzzle;
        let goal = self.hasher.hash_one((
            puzzle.shape(),
            puzzle.pieces(),
            problem.metric,
            puzzle.goal(),
            puzzle.other_goals(),
        ));
        puzzle.start().iter().enumerate().fold(goal, |sum, (at, &cell)| sum.wrapping_add(self.term(at, cell)))
    }

    fn term(&self, at: usize, cell: Cell) -> u64 {
        if cell == Cell::BLANK { 0 } else { self.hasher.hash_one((at as u64) << 16 | u64::from(cell.code())) }
    }

    fn for_each_position(&self, entry: &Entry, mut visit: impl FnMut(u64, u32) -> ControlFlow<()>) {
        let Problem { puzzle, metric } = &entry.problem;
        let (mut playback, mut board) = (Playback::new(puzzle, *metric), puzzle.start().to_vec());
        let mut hash = self.hash(&entry.problem);
        let (mut moves, mut offset) = (entry.indexed().iter(), 0);
        while visit(hash, offset).is_continue()
            && let Some(&next) = moves.next()
        {
            playback.play_with(next, |from, to| {
                hash =
                    hash.wrapping_sub(self.term(from, board[from])).wrapping_add(self.term(to, board[from]));
                board.swap(from, to);
            });
            offset += 1;
        }
    }
}

impl Contents {
    /// The tables use a hash's lowest and highest bits, so the middle ones choose among them.
    fn table(&mut self, hash: u64) -> &mut HashTable<Position> {
        let chosen = (u64::from((hash >> 24) as u32) * self.index.len() as u64) >> 32;
        &mut self.index[chosen as usize]
    }

    fn find(&mut self, hash: u64) -> Option<(Position, Arc<Entry>)> {
        let position = *self.table(hash).find(hash, |held| held.hash == hash)?;
        Some((position, Arc::clone(self.entries.get(position.entry))))
    }

    /// Where equal solutions meet, the newest takes over the position, as it is the last to be evicted.
    fn has_better(&mut self, hash: u64, rank: Rank) -> bool {
        self.peek(hash).is_some_and(|(offset, entry)| entry.rank(offset) < rank)
    }

    fn has_proven(&mut self, hash: u64, rest: &[Move]) -> bool {
        self.peek(hash).is_some_and(|(offset, entry)| {
            entry.known.findings.is_optimal() && entry.indexed().get(offset as usize..) == Some(rest)
        })
    }

    /// The offset and the entry that a hash points at, which does not count as a use.
    fn peek(&mut self, hash: u64) -> Option<(u32, &Entry)> {
        let held = *self.table(hash).find(hash, |held| held.hash == hash)?;
        Some((held.offset, self.entries.peek(held.entry)))
    }

    fn point(&mut self, position: Position) {
        self.change_table(position.hash, |table| {
            table.entry(position.hash, |held| held.hash == position.hash, |held| held.hash).insert(position);
        });
    }

    fn unpoint(&mut self, hash: u64, id: u32) {
        self.change_table(hash, |table| {
            if let Ok(found) = table.find_entry(hash, |held| held.hash == hash && held.entry == id) {
                found.remove();
            }
            if table.len() <= table.capacity() / 8 {
                table.shrink_to(2 * table.len(), |held| held.hash);
            }
        });
    }

    fn change_table(&mut self, hash: u64, change: impl FnOnce(&mut HashTable<Position>)) {
        let table = self.table(hash);
        let before = table.allocation_size();
        change(table);
        let after = table.allocation_size();
        self.bytes = self.bytes + after - before;
    }
}

impl Entry {
    /// The moves whose positions are indexed.
    fn indexed(&self) -> &[Move] {
        let moves = self.known.findings.best.as_deref().unwrap_or_default();
        if self.known.findings.is_optimal() { moves } else { &moves[..moves.len().min(UNPROVEN_STRETCH)] }
    }

    fn rank(&self, offset: u32) -> Rank {
        let findings = &self.known.findings;
        let (left, is_open) = (findings.length().unwrap_or(0).saturating_sub(offset), !findings.is_settled());
        (left, is_open, is_open && offset > 0)
    }

    fn bytes(&self) -> usize {
        let moves = self.known.findings.best.as_deref().unwrap_or_default();
        ENTRY_OVERHEAD + self.problem.puzzle.cells_in_all() * size_of::<Cell>() + size_of_val(moves)
    }

    /// What is known of `problem`, if that is where the first `offset` moves lead.
    fn known_at(&self, offset: usize, problem: &Problem) -> Option<Known> {
        if offset == 0 {
            return (self.problem == *problem).then(|| self.known.clone());
        }
        let Findings { best, lower_bound, .. } = &self.known.findings;
        let (played, solution) = (self.indexed().get(..offset)?, best.as_ref()?);
        (self.problem.after(played) == *problem).then(|| Known::after(offset, solution, *lower_bound))
    }
}

#[cfg(test)]
mod tests;

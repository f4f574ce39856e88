//! Every bit of a table against plain breadth-first search, for each way of building it.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{ANY_LENGTH, bottom_up, build, fill};
use crate::budget::{Memory, Stop};
use crate::heuristic::pdb::bit_grid::{BitGrid, bits};
use crate::heuristic::pdb::context::BuildContext;
use crate::heuristic::pdb::layout::{Layout, LayoutKey};
use crate::heuristic::pdb::pattern::{Dimensions, Pattern, Tracking};
use crate::heuristic::pdb::ranker::Ranker;
use crate::heuristic::pdb::state::AbstractState;
use crate::heuristic::pdb::table::Table;
use crate::puzzle::{Cell, Shape, TileMetric};
use crate::testing::ample_budget;

/// Any board of this size, with or without walls and wildcards.
pub(super) fn random_pattern(
    seed: u64,
    (width, height): (usize, usize),
    counts: &[usize],
    tracking: Tracking,
) -> Pattern {
    let (mut random, tiles) = (fastrand::Rng::with_seed(seed), counts.iter().sum::<usize>());
    let mut board = vec![Cell::BLANK; width * height];
    board[..random.usize(..3.min(width * height - tiles))].fill(Cell::WALL);
    random.shuffle(&mut board);
    let grid = Arc::new(BitGrid::new(Shape::new(width, height).unwrap(), &board).unwrap());
    let mut cells: Vec<u64> = (0..grid.cells()).map(|cell| 1 << cell).collect();
    random.shuffle(&mut cells);
    let has_spares = random.bool();
    let mut homes_of = |&count: &usize| -> u64 {
        cells.drain(..if has_spares { random.usize(..=count) } else { count }).sum()
    };
    let homes: Vec<_> = counts.iter().map(&mut homes_of).collect();
    let left: u64 = cells.iter().sum();
    let metric =
        if tracking == Tracking::Region || random.bool() { TileMetric::Single } else { TileMetric::Multi };
    Pattern {
        dimensions: Dimensions { cells: grid.cells(), counts: counts.to_vec(), tracking, metric },
        grid,
        homes,
        wildcards: if has_spares { left & (random.u64(..) | random.u64(..)) } else { 0 },
        blank_homes: if random.bool() { left } else { cells[0] },
    }
}

/// Each cell's class, and the blank's cell.
type Position = ([Option<u8>; 36], usize);

fn goals(pattern: &Pattern) -> Vec<Position> {
    let Dimensions { cells, counts, tracking, .. } = &pattern.dimensions;
    let (tiles, width) = (pattern.dimensions.tiles(), pattern.dimensions.digit_bits());
    let (orders, mut goals) = (Ranker::new(counts), Vec::new());
    for &set in Ranker::new(&[cells - tiles, tiles]).all().iter().filter(|&&set| pattern.is_goal_set(set)) {
        for order in orders.all() {
            let mut board = [None; _];
            for (place, cell) in bits(set).enumerate() {
                board[cell] = Some((order >> (place as u32 * width)) as u8 & ((1 << width) - 1));
            }
            if pattern
                .homes
                .iter()
                .zip(0..)
                .all(|(&homes, class)| bits(homes).all(|at| board[at] == Some(class)))
            {
                let blanks =
                    if *tracking == Tracking::Ignored { pattern.grid.all() } else { pattern.blank_homes };
                goals.extend(bits(blanks & !set).map(|blank| (board, blank)));
            }
        }
    }
    goals
}

fn distances(pattern: &Pattern) -> HashMap<Position, u64> {
    let Dimensions { cells, tracking, metric, .. } = pattern.dimensions;
    let mut queue: VecDeque<_> = goals(pattern).into_iter().map(|goal| (goal, 0)).collect();
    let mut distances = HashMap::new();
    while let Some(((board, blank), distance)) = queue.pop_front() {
        if distances.contains_key(&(board, blank)) {
            continue;
        }
        distances.insert((board, blank), distance);
        if tracking == Tracking::Ignored {
            (0..cells)
                .filter(|&at| board[at].is_none())
                .for_each(|at| queue.push_front(((board, at), distance)));
        }
        for way in 0..4 {
            let (mut next, mut free) = (board, blank);
            for from in pattern.grid.ray(blank, way).take(metric.longest_run()) {
                if tracking != Tracking::Cell && board[from].is_none() {
                    if free == blank {
                        queue.push_front(((board, from), distance));
                    }
                    break;
                }
                next.swap(std::mem::replace(&mut free, from), from);
                queue.push_back(((next, from), distance + 1));
            }
        }
    }
    distances
}

fn expected_words(table: &Table) -> Vec<u64> {
    let (planes, width) = (table.pattern.planes(), table.pattern.dimensions.digit_bits());
    let mut words = vec![0; table.words.len()];
    for ((board, blank), distance) in distances(&table.pattern) {
        let set = board.iter().rev().fold(0, |set, class| set << 1 | u64::from(class.is_some()));
        let order = board.iter().rev().flatten().fold(0, |order, &class| order << width | u64::from(class));
        let entry = table.reader().entry(AbstractState::new(set, order), blank);
        words[entry / 64] |= (distance % 4) >> (2 - planes) << (entry % 64);
    }
    words
}

fn built(
    pattern: &Pattern,
    bytes: usize,
    builder: impl Fn(&mut Table, &BuildContext) -> Result<(), Stop>,
) -> Result<Table, Stop> {
    let (budget, memory) = (ample_budget(), Memory::new(bytes));
    let context = BuildContext { budget: &budget, room: &|bytes| memory.reserve(bytes), report: &|_| {} };
    let mut table =
        Table::blank(pattern, Arc::new(Layout::new(LayoutKey::of(pattern), &context)?), &context)?;
    builder(&mut table, &context).map(|()| table)
}

const AMPLE: usize = 1 << 30;

#[test]
fn tables_of_every_length_of_row_hold_the_distances() {
    let cases: [(&[usize], _); 10] = [
        (&[3], (4, 3)),
        (&[1, 1], (6, 5)),
        (&[1, 1, 1], (3, 4)),
        (&[3, 3], (3, 3)),
        (&[1; 4], (5, 2)),
        (&[3, 4], (3, 3)),
        (&[1; 5], (4, 2)),
        (&[2, 2, 1, 1], (2, 4)),
        (&[2, 1, 1, 1, 1], (4, 2)),
        (&[1; 6], (4, 2)),
    ];
    let mut filled = 0;
    for (seed, (counts, size)) in (0..).zip(cases.into_iter().cycle().take(4 * cases.len())) {
        for tracking in [Tracking::Cell, Tracking::Region, Tracking::Ignored] {
            let pattern = random_pattern(3 * seed + tracking as u64, size, counts, tracking);
            let table = built(&pattern, AMPLE, build).unwrap();
            assert!(*table.words == expected_words(&table), "{pattern:?}");
            filled += usize::from(table.words.iter().any(|&word| word != 0));
            if pattern.dimensions.is_identical() {
                continue;
            }
            let unstored = built(&pattern, AMPLE, |table, context| fill(table, false, context));
            let portable =
                built(&pattern, AMPLE, |table, context| bottom_up::fill::<ANY_LENGTH>(table, true, context));
            assert!(
                [unstored, portable].into_iter().all(|other| *other.unwrap().words == *table.words),
                "{pattern:?}"
            );
        }
    }
    assert!(filled > 80, "only {filled} tables had anything");
}

#[test]
fn tables_of_identical_tiles_hold_the_distances() {
    let cases = [(1, (5, 1)), (2, (6, 6)), (3, (7, 3)), (5, (4, 4)), (9, (3, 4)), (11, (4, 4)), (33, (6, 6))];
    for (seed, (tiles, size)) in (0..).zip(cases.into_iter().cycle().take(6 * cases.len())) {
        let table = built(&random_pattern(seed, size, &[tiles], Tracking::Region), AMPLE, build).unwrap();
        assert!(*table.words == expected_words(&table), "{:?}", table.pattern);
    }
}

#[test]
fn a_table_is_built_without_room_to_store_its_moves() {
    let pattern = random_pattern(1, (4, 4), &[1; 4], Tracking::Region);
    let peak = AtomicUsize::new(0);
    let roomy = built(&pattern, AMPLE, |table, context| {
        let room =
            |bytes| context.reserve(bytes).inspect(|taken| _ = peak.fetch_max(taken.pool().used(), Relaxed));
        fill(table, false, &BuildContext { room: &room, ..*context })
    });
    let bytes = peak.into_inner();
    assert_eq!(built(&pattern, bytes, |table, context| fill(table, true, context)).err(), Some(Stop::Memory));
    assert!(*built(&pattern, bytes, build).unwrap().words == *roomy.unwrap().words);
}

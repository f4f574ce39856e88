//! A room with a junction and several blanks: each cell in turn gets a tile of its own class.
//!
//! Some blanks must stay in the open cells to the end. So the goal is first moved to one that has them on the
//! cells that are finished last, and those moves are undone afterwards.

use std::collections::HashMap;
use std::mem::replace;

use super::builder::Builder;
use super::schedule::Schedule;
use super::train::Train;
use super::transport::vacate_from;
use crate::puzzle::Cell;
use crate::puzzle::solvability::classes::Classes;
use crate::search::steps::Steps;

/// Solves the open cells, whose blanks may end on `homes`.
pub fn solve(builder: &mut Builder, homes: &[usize], classes: &Classes) -> Option<()> {
    let schedule = Schedule::new(&builder.grid, homes[0])?;
    let closing = fill(builder, homes, classes, &schedule)?;
    builder.steps.append(closing);
    Some(())
}

/// Fills the ears of a schedule for the goal that was moved, and gives the steps that move it back.
pub fn fill(builder: &mut Builder, homes: &[usize], classes: &Classes, schedule: &Schedule) -> Option<Steps> {
    let Schedule { ears, cells, .. } = schedule;
    let marks = |cells: &[usize]| {
        let mut marks = vec![false; builder.board.len()];
        cells.iter().for_each(|&cell| marks[cell] = true);
        marks
    };
    let last_cells = &cells[cells.len() - classes.blanks_needed..];
    let (is_home, is_last) = (marks(homes), marks(last_cells));
    let mut class_of_cell = classes.of_tiles(|cell| is_home[cell]);
    let class_of_kind = split_kinds(builder, cells, classes, &class_of_cell);

    let (origins, closing) = gather_homes(builder, &is_home, last_cells, &is_last)?;
    let goal = builder.goal.clone();
    for &cell in cells {
        builder.goal[cell] = origins[cell].map_or(Cell::BLANK, |origin| goal[origin]);
    }
    class_of_cell = origins.iter().map(|origin| origin.map_or(0, |origin| class_of_cell[origin])).collect();
    let may_take =
        |cell: usize, held: Cell| held.kind().is_none_or(|kind| class_of_kind[kind] == class_of_cell[cell]);

    builder.take_stock();
    for ear in ears {
        let own = &ear.cells[..ear.cells.partition_point(|&cell| !is_last[cell])];
        if builder.are_met(own) && own.iter().all(|&cell| may_take(cell, builder.board[cell])) {
            builder.keep(own);
            continue;
        }
        Train::fill(builder, ear, own.len(), |builder, cell, near| {
            let wanted = builder.goal[cell];
            let piece = builder.find_among(wanted, near, |_, held| may_take(cell, held))?;
            builder.claim(piece, wanted);
            Some(piece)
        })?;
    }
    Some(closing)
}

/// Tells like tiles of different classes apart, on the board and in the goal. Gives the class of each new kind.
fn split_kinds(builder: &mut Builder, cells: &[usize], classes: &Classes, goal_classes: &[u16]) -> Vec<u16> {
    let start_classes = classes.of_tiles(|cell| builder.board[cell] == Cell::BLANK);
    let (mut kinds, mut class_of_kind) = (HashMap::new(), Vec::new());
    for (board, classes) in [(&mut builder.board, &start_classes[..]), (&mut builder.goal, goal_classes)] {
        for &cell in cells {
            if board[cell].is_tile() {
                board[cell] = *kinds.entry((board[cell], classes[cell])).or_insert_with(|| {
                    class_of_kind.push(classes[cell]);
                    Cell::tile(class_of_kind.len() - 1)
                });
            }
        }
    }
    class_of_kind
}

/// Slides the goal until the nearest of its blanks are on the last cells. Gives, by cell, where its wish came
/// from unless it is one of those blanks; and the steps that undo it all.
fn gather_homes(
    builder: &mut Builder,
    is_home: &[bool],
    last_cells: &[usize],
    is_last: &[bool],
) -> Option<(Vec<Option<usize>>, Steps)> {
    let mut labels: Vec<_> = (0..is_home.len()).map(Cell::tile).collect();
    let nearest = builder.grid.by_distance(last_cells).into_iter().filter(|&cell| is_home[cell]);
    nearest.take(last_cells.len()).for_each(|cell| labels[cell] = Cell::BLANK);

    let no_steps = Steps::new(builder.steps.memory());
    let (board, steps) = (replace(&mut builder.board, labels), replace(&mut builder.steps, no_steps));
    for &cell in last_cells {
        if builder.board[cell] != Cell::BLANK {
            vacate_from(builder, cell, |source| !is_last[source])?;
        }
    }
    let origins = replace(&mut builder.board, board).into_iter().map(Cell::kind).collect();
    Some((origins, replace(&mut builder.steps, steps).reversed()))
}

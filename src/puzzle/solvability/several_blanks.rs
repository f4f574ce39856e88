//! A room with a junction and several blanks.
//!
//! The blanks can go anywhere, and where they are fixes the cells of each class. So the room is solvable if they
//! have homes at which every class holds what its cells want. Wildcards leave a choice of homes, which is made
//! by dynamic programming over the tree of areas, on the number of blanks in each subtree.

use super::classes::Classes;
use super::cover::{Outlet, Shares, share_blanks};
use super::obstacle::{Obstacle, Trapped, telling_cell};
use super::order::{Track, lay_out, spacings};
use super::pairing::{pick, shortfall};
use crate::puzzle::{Cell, Puzzle};

/// An area, with the corridor to its parent.
#[derive(Default)]
struct Subtree {
    tiles: Vec<Cell>,
    children: Vec<usize>,
    /// From the area to its parent. The root has none.
    corridor: Vec<usize>,
    /// Where the corridor's trapped tiles start.
    trapped: Vec<usize>,
    /// By the number of blanks that end above the area's tiles: how many then end in each child.
    shares: Vec<Option<Vec<usize>>>,
    /// By the number of blanks that end in the subtree: how many of them are beyond the trapped tiles.
    inner_blanks: Vec<Option<u16>>,
}

struct Tree<'a> {
    puzzle: &'a Puzzle,
    room: &'a [usize],
    classes: &'a Classes,
    subtrees: Vec<Subtree>,
    /// Whether every way to share the blanks has been followed so far.
    is_complete: bool,
}

/// Cells where the blanks may end. Where they have a choice of wildcards, they take those late in `room`.
/// `None` means that there were too many choices to try, and those tried failed.
pub fn homes(puzzle: &Puzzle, room: &[usize], classes: &Classes) -> Result<Option<Vec<usize>>, Obstacle> {
    let mut tree = Tree::new(puzzle, room, classes);
    // Dead ends give the plainest proofs, so they go first.
    let (dead_ends, others): (Vec<_>, Vec<_>) =
        (0..classes.areas.len()).rev().partition(|&area| tree.is_dead_end(area));
    match dead_ends.into_iter().chain(others).try_for_each(|area| tree.solve(area)) {
        Ok(()) => Ok(Some(tree.homes())),
        Err(obstacle) if tree.is_complete => Err(obstacle),
        Err(_) => Ok(None),
    }
}

impl<'a> Tree<'a> {
    fn new(puzzle: &'a Puzzle, room: &'a [usize], classes: &'a Classes) -> Self {
        let start = puzzle.start();
        let class_of = classes.of_tiles(|cell| start[cell] == Cell::BLANK);
        let mut subtrees: Vec<_> = classes.areas.iter().map(|_| Subtree::default()).collect();
        for &cell in room.iter().filter(|&&cell| start[cell].is_tile()) {
            if let Some(subtree) = subtrees.get_mut(usize::from(class_of[cell])) {
                subtree.tiles.push(start[cell]);
            }
        }
        let mut next_class = classes.areas.len();
        for (corridor, area) in classes.corridors.iter().zip(1..) {
            let own = next_class..next_class + corridor.cells.len() - classes.blanks;
            let is_trapped = |&cell: &usize| start[cell].is_tile() && own.contains(&class_of[cell].into());
            subtrees[area].trapped = corridor.cells.iter().copied().filter(is_trapped).collect();
            subtrees[area].corridor.clone_from(&corridor.cells);
            subtrees[corridor.parent].children.push(area);
            next_class = own.end;
        }
        Self { puzzle, room, classes, subtrees, is_complete: true }
    }

    fn is_dead_end(&self, area: usize) -> bool {
        self.classes.areas[area].len() == 1 && self.subtrees[area].children.is_empty()
    }

    /// The cells of a child's corridor that its parent's tiles can reach, furthest first.
    fn reach_down(&self, child: usize) -> &[usize] {
        let corridor = &self.subtrees[child].corridor;
        &corridor[corridor.len() - self.classes.blanks..]
    }

    /// The same for the area's own corridor.
    fn reach_up(&self, area: usize) -> Vec<usize> {
        self.subtrees[area].corridor.iter().take(self.classes.blanks).rev().copied().collect()
    }

    /// Every cell that an area's tiles can reach.
    fn reach(&self, area: usize) -> Vec<usize> {
        let up = self.reach_up(area);
        let corridors =
            self.subtrees[area].children.iter().map(|&child| self.reach_down(child)).chain([&up[..]]);
        let beyond_the_ends = corridors.flat_map(|cells| cells.iter().rev().skip(1));
        self.classes.areas[area].iter().chain(beyond_the_ends).copied().collect()
    }

    /// Finds the numbers of blanks that may end in a subtree, once its children have theirs.
    fn solve(&mut self, area: usize) -> Result<(), Obstacle> {
        let (goal, blanks, subtree) = (self.puzzle.goal(), self.classes.blanks, &self.subtrees[area]);
        let outlet = |&child: &usize| Outlet {
            wishes: pick(goal, self.reach_down(child)),
            allowed: (0..=blanks)
                .filter(|&count| self.subtrees[child].inner_blanks[count].is_some())
                .collect(),
        };
        let outlets: Vec<_> = subtree.children.iter().map(outlet).collect();
        let reach = self.reach(area);
        let mut missing = shortfall(subtree.tiles.clone(), pick(goal, &reach));
        let spare = blanks - missing.extract_if(.., |wish| *wish == Cell::BLANK).count();
        let Shares { by_last: shares, is_complete } =
            share_blanks(missing.clone(), spare, &outlets, &pick(goal, &self.reach_up(area)));
        self.is_complete &= is_complete;
        if shares.iter().all(Option::is_none) {
            return Err(self.blame_area(&reach, &missing));
        }
        if area > 0 {
            let leading = (0..=blanks).filter(|&count| shares[blanks - count].is_some());
            let tiles = pick(self.puzzle.start(), &subtree.trapped);
            let inner_blanks = spacings(&tiles, &pick(goal, &subtree.corridor), leading);
            if inner_blanks.iter().all(Option::is_none) {
                return Err(self.blame_corridor(area));
            }
            self.subtrees[area].inner_blanks = inner_blanks;
        }
        self.subtrees[area].shares = shares;
        Ok(())
    }

    fn blame_area(&self, reach: &[usize], missing: &[Cell]) -> Obstacle {
        let wants_missing = |&cell: &usize| missing.binary_search(&self.puzzle.goal()[cell]).is_ok();
        let suspects: Vec<_> = reach.iter().copied().filter(wants_missing).collect();
        // With nothing missing, the corridors want more blanks than there are.
        let suspects = if suspects.is_empty() { self.room } else { &suspects };
        Obstacle::FewBlanks { cell: telling_cell(self.puzzle, suspects), blanks: self.classes.blanks }
    }

    fn blame_corridor(&self, area: usize) -> Obstacle {
        let Subtree { corridor, trapped, .. } = &self.subtrees[area];
        let trapped = Trapped { tiles: trapped.clone(), blanks: self.classes.blanks };
        if self.is_dead_end(area) {
            Obstacle::DeadEnd { cell: corridor[0], trapped }
        } else {
            Obstacle::Corridor { ends: [corridor[0], corridor[corridor.len() - 1]], trapped }
        }
    }

    /// Follows the choices down from the root.
    fn homes(&self) -> Vec<usize> {
        let (goal, blanks) = (self.puzzle.goal(), self.classes.blanks);
        let (mut homes, mut inner) = (Vec::new(), vec![blanks; self.subtrees.len()]);
        // By cell, the area whose tiles or blanks end on it; and by area, its blanks that are yet to be placed.
        let (mut owners, mut left) = (vec![None; goal.len()], Vec::new());
        for (area, subtree) in self.subtrees.iter().enumerate() {
            let shares =
                subtree.shares[blanks - inner[area]].as_ref().expect("the parent chose what is allowed");
            let own = self.classes.areas[area].iter().filter(|&cell| subtree.corridor.first() != Some(cell));
            own.chain(subtree.corridor.iter().take(inner[area]))
                .for_each(|&cell| owners[cell] = Some(area as u16));
            for (&child, &share) in subtree.children.iter().zip(shares) {
                let Subtree { corridor, trapped, inner_blanks, .. } = &self.subtrees[child];
                inner[child] = inner_blanks[share].expect("the share is allowed").into();
                let (between, near) = corridor[inner[child]..].split_at(share - inner[child] + trapped.len());
                near.iter()
                    .take(near.len().saturating_sub(1))
                    .for_each(|&cell| owners[cell] = Some(area as u16));
                between.iter().for_each(|&cell| owners[cell] = None);
                let places = lay_out(&pick(self.puzzle.start(), trapped), &pick(goal, between), Track::Line)
                    .expect("the spacing was found");
                homes.extend(
                    (0..between.len()).filter(|at| places.binary_search(at).is_err()).map(|at| between[at]),
                );
            }
            left.push(inner[area] - shares.iter().sum::<usize>());
        }
        for sort in [Cell::BLANK, Cell::ANY] {
            for &cell in self.room.iter().rev().filter(|&&cell| goal[cell] == sort) {
                if let Some(left) =
                    owners[cell].map(|area| &mut left[usize::from(area)]).filter(|left| **left > 0)
                {
                    *left -= 1;
                    homes.push(cell);
                }
            }
        }
        homes
    }
}

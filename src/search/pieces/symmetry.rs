//! The rotations and reflections that leave a puzzle's pieces and goals as they are, but for their names.
//!
//! A position and its image under one are equally far from the goal, so a search need keep only one of them.

use hashbrown::HashSet;

use super::model::{Class, Model};
use crate::puzzle::{Cell, Piece, Puzzle, Symmetry};

/// Where one symmetry takes pieces.
pub struct Image {
    /// By class.
    pub classes: Vec<usize>,
    /// By cell.
    cells: Vec<usize>,
}

impl Image {
    /// All but the identity.
    pub fn all(model: &Model) -> Vec<Self> {
        let (puzzle, goals) = (&model.puzzle, HashSet::<_>::from_iter(model.puzzle.goals()));
        let image = |symmetry: Symmetry| {
            let kinds = renaming(puzzle, symmetry)?;
            let rename = |cell: Cell| cell.kind().map_or(cell, |kind| cell.with_kind_of(kinds[kind]));
            let turn = |board| Vec::from_iter(symmetry.apply(board).map(rename));
            let keeps_goals = goals.iter().all(|goal| goals.contains(&*turn(goal)));
            keeps_goals.then(|| Self::new(model, symmetry, &turn(puzzle.start())))?
        };
        Symmetry::keeping(puzzle.shape()).skip(1).filter_map(image).collect()
    }

    /// `turned` is the image of the start.
    fn new(model: &Model, symmetry: Symmetry, turned: &[Cell]) -> Option<Self> {
        let shape = model.puzzle.shape();
        let mut cells = vec![0; shape.cells()];
        symmetry.cells().enumerate().for_each(|(image, cell)| cells[cell] = image);
        let image_of = |class: &Class| {
            let piece = Piece::at(shape, turned, cells[model.anchor(model.start[class.pieces.start])]);
            let (image, _) = model.locate(&piece)?;
            (model.classes[image].pieces.len() == class.pieces.len()).then_some(image)
        };
        let classes = model.classes.iter().map(image_of).collect::<Option<_>>()?;
        Some(Self { classes, cells })
    }

    /// Where it takes a piece of a class. Walls are the same in the image, as the goals show them.
    pub fn place(&self, model: &Model, class: usize, place: u32) -> u32 {
        let anchor = model.cells(place).map(|cell| self.cells[cell]).min().unwrap_or(0);
        let track = model.classes[self.classes[class]].track;
        model.place_on(track, anchor).expect("the image of a track is a track")
    }
}

/// By kind, the one whose homes a symmetry takes its own to. Several goals keep their names, as then the
/// symmetries that are found always form a group.
fn renaming(puzzle: &Puzzle, symmetry: Symmetry) -> Option<Vec<Cell>> {
    let kinds = puzzle.start().iter().filter_map(|cell| cell.kind()).max()? + 1;
    let mut names: Vec<_> = (0..kinds).map(Cell::tile).collect();
    if puzzle.has_one_goal() {
        for (turned, home) in symmetry.apply(puzzle.goal()).zip(puzzle.goal()) {
            if let Some((kind, _)) = turned.kind().zip(home.kind()) {
                names[kind] = home.loose();
            }
        }
    }
    let is_one_to_one = HashSet::<_>::from_iter(&names).len() == kinds;
    is_one_to_one.then_some(names)
}

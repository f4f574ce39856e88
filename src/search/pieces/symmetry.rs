//! The rotations and reflections that leave a puzzle's pieces and goals as they are.
//!
//! A position and its image under one are equally far from the goal, so a search need keep only one of them.

use hashbrown::HashSet;

use super::model::{Class, Model};
use crate::puzzle::{Cell, Piece, Symmetry};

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
        let goals: HashSet<_> = model.puzzle.goals().collect();
        let keeps_goals = |symmetry: &Symmetry| {
            goals.iter().all(|goal| goals.contains(&*Vec::from_iter(symmetry.apply(goal))))
        };
        let symmetries = Symmetry::keeping(model.puzzle.shape()).skip(1).filter(keeps_goals);
        symmetries.filter_map(|symmetry| Self::new(model, symmetry)).collect()
    }

    fn new(model: &Model, symmetry: Symmetry) -> Option<Self> {
        let shape = model.puzzle.shape();
        let mut cells = vec![0; shape.cells()];
        symmetry.cells().enumerate().for_each(|(image, cell)| cells[cell] = image);
        let turned: Vec<Cell> = symmetry.apply(model.puzzle.start()).collect();
        let image_of = |class: &Class| {
            let piece = Piece::at(shape, &turned, cells[model.anchor(model.start[class.pieces.start])]);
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

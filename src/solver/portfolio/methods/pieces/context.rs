//! What the methods for one puzzle of pieces share.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::budget::{Budget, Stop};
use crate::puzzle::{Problem, TileMetric, TileProblem};
use crate::search::Progress;
use crate::search::pieces::Model;

pub struct Context<'a> {
    pub(super) problem: &'a Problem,
    /// For loose tiles and one goal: the same puzzle in single steps, and what is known of that.
    pub(super) in_steps: Option<(TileProblem, Progress)>,
    model: OnceCell<Arc<Model>>,
}

impl<'a> Context<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let puzzle = Some(&problem.puzzle).filter(|puzzle| puzzle.has_loose_tiles() && puzzle.has_one_goal());
        let in_steps =
            puzzle.map(|puzzle| TileProblem { puzzle: puzzle.clone(), metric: TileMetric::Single });
        Self { problem, in_steps: in_steps.map(|steps| (steps, Progress::default())), model: OnceCell::new() }
    }

    /// Give it the whole budget, since it cannot be built a slice at a time.
    pub(super) fn model(&self, budget: &Budget) -> Result<&Arc<Model>, Stop> {
        if let Some(model) = self.model.get() {
            return Ok(model);
        }
        let model = Arc::new(Model::new(self.problem, budget)?);
        Ok(self.model.get_or_init(|| model))
    }
}

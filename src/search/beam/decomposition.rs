//! A board with one blank as several puzzles, one for each biconnected component.
//!
//! No tile leaves its component, and a trip beyond an articulation point changes nothing on this side of it. So
//! each component can be shortened alone, where a beam over them all would flit from one to another.

use super::crop::Crop;
use crate::budget::{Budget, Stop};
use crate::puzzle::solvability::components::Components;
use crate::puzzle::{Cell, Move, Puzzle, Region, TileProblem};
use crate::search::progress::Progress;
use crate::search::steps::{Steps, in_batches};

/// With more of the moves in one component, a search of the whole board does as well.
const LARGEST_SHARE: f64 = 0.9;

pub struct Decomposition<'a> {
    problem: &'a TileProblem,
    components: Components,
    /// The cell where the blank ends.
    end: usize,
    /// The components with cycles that a solution enters, those with the fewest moves first.
    pub parts: Vec<Part>,
}

pub struct Part {
    component: usize,
    crop: Crop,
    pub problem: TileProblem,
    /// It always holds a solution.
    pub progress: Progress,
}

impl Part {
    pub fn length(&self) -> u32 {
        self.progress.length().unwrap_or(0)
    }
}

impl<'a> Decomposition<'a> {
    /// `None` unless there is one blank, and the solution's moves are spread over components.
    pub fn new(problem: &'a TileProblem, solution: &[Move], budget: &Budget) -> Result<Option<Self>, Stop> {
        let (puzzle, shape) = (&problem.puzzle, problem.puzzle.shape());
        let (Some(first), Some(last)) = (solution.first(), solution.last()) else { return Ok(None) };
        if !puzzle.has_walls() || puzzle.blanks().count() > 1 {
            return Ok(None);
        }
        let components = Components::new(&puzzle.region(), first.blank());
        if components.all.iter().filter(|component| component.cycles > 0).count() < 2 {
            return Ok(None);
        }
        let mut shares: Vec<_> = components.all.iter().map(|_| Steps::new(budget.memory())).collect();
        in_batches(solution, budget, |batch| {
            for step in batch.iter().flat_map(|next| next.steps(shape)) {
                // The cell that is nearer to the root belongs to an earlier component, if to another.
                let component = components.above(step.from()).max(components.above(step.blank()));
                shares[component.expect("a step has two cells")].push(step);
            }
        })?;
        let lengths = || shares.iter().map(|steps| steps.len());
        if lengths().max().unwrap_or(0) as f64 > LARGEST_SHARE * lengths().sum::<usize>() as f64 {
            return Ok(None);
        }
        let mut whole = Self { problem, components, end: last.from(), parts: Vec::new() };
        for (component, steps) in shares.into_iter().enumerate() {
            steps.check().and(budget.check())?;
            if whole.components.all[component].cycles > 0 && !steps.is_empty() {
                whole.parts.push(whole.part(component, &steps)?);
            }
        }
        whole.parts.sort_by_key(Part::length);
        Ok(Some(whole))
    }

    /// The blank comes in by the cell nearest the root, and ends where `steps` leave it.
    fn part(&self, component: usize, steps: &Steps) -> Result<Part, Stop> {
        let (puzzle, cells) = (&self.problem.puzzle, &self.components.all[component].cells);
        let mut is_inside = vec![false; puzzle.shape().cells()];
        cells.iter().for_each(|&cell| is_inside[cell] = true);
        let (mut start, mut goal) = (puzzle.start().to_vec(), puzzle.goal().to_vec());
        (start[cells[0]], goal[steps[steps.len() - 1].from()]) = (Cell::BLANK, Cell::BLANK);
        let crop = Crop::new(puzzle.shape(), &is_inside);
        let [start, goal] = crop.boards([&start, &goal]);
        let problem = TileProblem { puzzle: Puzzle::derived(crop.shape, start, goal), ..*self.problem };
        let (mut cropped, progress) = (Steps::new(steps.memory()), Progress::default());
        cropped.extend(steps.iter().map(|&step| crop.to_part(step)));
        cropped.offer(&problem, &progress)?;
        Ok(Part { component, crop, problem, progress })
    }

    /// A solution of the whole, from the best of each part.
    pub fn join(&self, budget: &Budget) -> Result<Steps, Stop> {
        let (puzzle, all) = (&self.problem.puzzle, &self.components.all);
        let mut parts = vec![None; all.len()];
        self.parts.iter().for_each(|part| parts[part.component] = Some(part));
        // By cell: the steps that go from it to solve all that lies beyond, and come back.
        let mut trips: Vec<_> = puzzle.start().iter().map(|_| Steps::new(budget.memory())).collect();
        // The steps from the last component on the blank's way to its end, and on.
        let mut onward = Steps::new(budget.memory());
        let mut region = puzzle.region();
        for (component, part) in all.iter().zip(parts).rev() {
            budget.check()?;
            let (entry, is_on_the_way) = (component.cells[0], self.components.leads_to(component, self.end));
            let mut walk = Steps::new(budget.memory());
            if let Some((part, best)) = part.and_then(|part| Some((part, part.progress.findings().best?))) {
                let steps = best.iter().flat_map(|next| next.steps(part.crop.shape));
                walk.extend(steps.map(|step| part.crop.to_whole(step)));
            } else if is_on_the_way {
                walk.push(Move::new(component.cells[1], entry));
            }
            walk.check()?;
            region.open_only(&component.cells);
            let steps = with_trips(&walk, &component.cells, &mut region, &mut trips);
            if is_on_the_way {
                onward = steps.followed_by(onward);
            } else {
                trips[entry].append(steps);
            }
        }
        Ok(trips.swap_remove(self.components.root()).followed_by(onward))
    }
}

/// A walk through a component, with the trips that start from its cells. A cell that the walk misses gets a
/// detour from the nearest that it visits, and the way back undoes that.
fn with_trips(walk: &Steps, cells: &[usize], region: &mut Region, trips: &mut [Steps]) -> Steps {
    let fresh = || Steps::new(walk.memory());
    let mut visited = vec![false; trips.len()];
    visited[cells[0]] = true;
    walk.iter().for_each(|step| visited[step.from()] = true);
    let sources: Vec<_> = cells.iter().copied().filter(|&cell| visited[cell]).collect();
    // The entry's trips belong to the component before.
    let earlier = std::mem::replace(&mut trips[cells[0]], fresh());
    for cell in region.by_distance(&sources).into_iter().rev() {
        if let Some(nearer) =
            region.back(cell).filter(|_| !trips[cell].is_empty() || trips[cell].check().is_err())
        {
            let (trip, step) = (std::mem::replace(&mut trips[cell], fresh()), Move::new(cell, nearer));
            trips[nearer].push(step);
            trips[nearer].append(trip);
            trips[nearer].push(step.reversed());
        }
    }
    let mut steps = std::mem::replace(&mut trips[cells[0]], fresh());
    for &step in walk.iter() {
        steps.push(step);
        steps.append(std::mem::replace(&mut trips[step.from()], fresh()));
    }
    trips[cells[0]] = earlier;
    steps
}

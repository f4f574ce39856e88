//! Stratified sampling (Chen 1992): the size of an iteration, and boards typical of it, without searching it.
//!
//! It goes down the tree a depth at a time. Of the nodes with the same slack under the bound it keeps a few,
//! whose weights stand for the rest. It misses most transpositions, so among walls its sizes run several times
//! too high, but by about the same for any tables.

use std::sync::Arc;

use super::expander::BatchExpander;
use super::pdb_tree::LargeTree;
use super::stack::{Node, NodeStack};
use super::start::Start;
use crate::budget::{Budget, ChargedVec, Stop};
use crate::heuristic::pdb::{MAX_LOOKUPS, MAX_OPEN, PdbHeuristic};
use crate::puzzle::Cell;
use crate::search::back_pointers::{BackPointers, Link};
use crate::search::hash::mix;
use crate::search::ida::tree::Tree;

const TYPICAL_BOARDS: usize = 256;

#[derive(Default)]
pub struct Sample {
    /// An estimate of the iteration's nodes.
    pub nodes: f64,
    /// Encoded, and drawn evenly from its nodes.
    pub boards: Vec<[u8; MAX_OPEN]>,
    /// For each, the cells that a lone blank stepped to on its way there.
    pub walks: Vec<Vec<u8>>,
}

/// Samples the iteration with this bound, over tables that are not exact. It keeps about `width` nodes a stratum.
pub fn sample(
    tables: &Arc<PdbHeuristic>,
    start: &[Cell],
    bound: u32,
    width: usize,
    budget: &Budget,
) -> Result<Sample, Stop> {
    let mut sample = Sample::default();
    let (memory, bound) = (budget.memory(), bound.min(LargeTree::DEEPEST) as u8);
    // A bound of the wrong parity adds nothing to the one below it.
    let root = |start: Start| {
        [bound, bound.saturating_sub(1)].into_iter().find_map(|moves| start.root(tables, None, moves))
    };
    let Some(root) = Start::new(tables, start).and_then(root) else { return Ok(sample) };
    let mut expander = BatchExpander::new(tables);
    let mut stack = NodeStack::new(std::iter::empty(), bound.into(), memory)?;
    let (mut layer, mut met) = (ChargedVec::filled(memory, 1, (root, 1.0))?, ChargedVec::new(memory));
    let (mut children, mut steps) = (ChargedVec::new(memory), BackPointers::new(memory)?);
    for depth in 0..usize::from(root.left) {
        budget.check()?;
        children.truncate(0);
        for batch in layer.chunks(expander.largest_size()) {
            let tried = expander.expand_alone(batch.iter().map(|&(node, _)| node), bound, &mut stack)?;
            sample.nodes +=
                tried as f64 * batch.iter().map(|(_, weight)| weight).sum::<f64>() / batch.len() as f64;
            // Until it is kept, a child has its parent's link.
            children.extend(stack.nodes.iter().enumerate().map(|(nth, &child)| {
                let (parent, weight) = &batch[expander.parent_of(nth)];
                (Node { step: parent.step, ..child }, *weight)
            }))?;
        }
        layer.truncate(0);
        thin_out(&children, width, depth, &mut layer)?;
        let first =
            steps.extend(layer.iter().map(|(node, _)| Link { item: node.blank, previous: node.step }))?;
        layer.iter_mut().zip(first..).for_each(|((node, _), step)| node.step = step);
        met.extend(layer.iter().map(|(node, weight)| (node.board, node.step, *weight)))?;
    }
    let share = met.iter().map(|(.., weight)| weight).sum::<f64>() / TYPICAL_BOARDS as f64;
    let mut owed = 0.0;
    for &(board, step, weight) in met.iter() {
        owed += weight / share;
        for _ in 0..owed as usize {
            sample.boards.push(board);
            sample.walks.push(steps.path_to(step));
        }
        owed = owed.fract();
    }
    Ok(sample)
}

type Weighted = (Node<MAX_OPEN, MAX_LOOKUPS>, f64);

/// Keeps about `width` of each stratum by systematic resampling, which favours none on average.
fn thin_out(
    nodes: &[Weighted],
    width: usize,
    seed: usize,
    kept: &mut ChargedVec<Weighted>,
) -> Result<(), Stop> {
    let mut order = ChargedVec::new(kept.memory());
    let key = |(index, (node, _)): (usize, &Weighted)| {
        (node.tally.least_slack(), twox_hash::XxHash3_64::oneshot(&node.board), index)
    };
    order.extend(nodes.iter().enumerate().map(key))?;
    order.sort_unstable();
    for stratum in order.chunk_by(|a, b| a.0 == b.0) {
        // The search meets each board only once.
        let distinct = || stratum.chunk_by(|a, b| a.1 == b.1).map(|same| &nodes[same[0].2]);
        let share = distinct().map(|(_, weight)| weight).sum::<f64>() / width as f64;
        let mut owed = share * f64::from(mix(seed + kept.len())) / f64::from(u32::MAX);
        for &(node, weight) in distinct() {
            owed += weight.min(share);
            if owed >= share {
                owed -= share;
                kept.push((node, weight.max(share)))?;
            }
        }
    }
    Ok(())
}

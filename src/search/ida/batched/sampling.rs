//! Stratified sampling (Chen 1992): the size of an iteration, and boards typical of it, without searching it.
//!
//! It goes down the tree a depth at a time. Of the nodes with the same slack under the bound it keeps a few,
//! whose weights stand for the rest. It misses most transpositions, so among walls its sizes run several times
//! too high, but by about the same for any tables.

use std::sync::Arc;

use super::expander::BatchExpander;
use super::pdb_tree::LargeTree;
use super::stack::{Node, NodeStack};
use crate::budget::{Budget, ChargedVec, Stop};
use crate::heuristic::pdb::{MAX_LOOKUPS, MAX_OPEN, PdbHeuristic};
use crate::puzzle::Cell;
use crate::search::back_pointers::ROOT;
use crate::search::hash::mix;
use crate::search::ida::tree::Tree;

/// With so many nodes a stratum, a size is as a rule right within a half, and takes a few milliseconds.
const NODES_A_STRATUM: usize = 32;
const TYPICAL_BOARDS: usize = 256;

pub struct Sample {
    /// An estimate of the iteration's nodes.
    pub nodes: f64,
    /// Encoded, and drawn evenly from its nodes.
    pub boards: Vec<[u8; MAX_OPEN]>,
}

/// Samples the iteration with this bound, over tables that are not exact.
pub fn sample(
    tables: &Arc<PdbHeuristic>,
    start: &[Cell],
    bound: u32,
    budget: &Budget,
) -> Result<Sample, Stop> {
    let mut sample = Sample { nodes: 0.0, boards: Vec::new() };
    let Some(tree) = LargeTree::new(tables, start).filter(|tree| tree.first_bound() <= bound) else {
        return Ok(sample);
    };
    let (root, memory) = (Node { left: bound.min(LargeTree::DEEPEST) as u8, ..tree.root }, budget.memory());
    let (mut expander, mut stack) = (BatchExpander::new(tables, None, root), NodeStack::new(root, memory)?);
    let (mut layer, mut met) = (ChargedVec::filled(memory, 1, (root, 1.0))?, ChargedVec::new(memory));
    let mut children = ChargedVec::new(memory);
    for depth in 0..usize::from(root.left) {
        budget.check()?;
        children.truncate(0);
        for &(node, weight) in layer.iter() {
            sample.nodes += weight * expander.expand_alone(Node { step: ROOT, ..node }, &mut stack)? as f64;
            children.extend(stack.nodes.iter().map(|&child| (child, weight)))?;
        }
        layer.truncate(0);
        thin_out(&children, depth, &mut layer)?;
        met.extend(layer.iter().map(|(node, weight)| (node.board, *weight)))?;
    }
    let share = met.iter().map(|(_, weight)| weight).sum::<f64>() / TYPICAL_BOARDS as f64;
    let mut owed = 0.0;
    for &(board, weight) in met.iter() {
        owed += weight / share;
        sample.boards.extend(std::iter::repeat_n(board, owed as usize));
        owed = owed.fract();
    }
    Ok(sample)
}

type Weighted = (Node<MAX_OPEN, MAX_LOOKUPS>, f64);

/// Keeps about [`NODES_A_STRATUM`] of each stratum by systematic resampling, which favours none on average.
fn thin_out(nodes: &[Weighted], seed: usize, kept: &mut ChargedVec<Weighted>) -> Result<(), Stop> {
    let mut order = ChargedVec::new(kept.memory());
    let key = |(index, (node, _)): (usize, &Weighted)| {
        (node.sums.into_iter().max(), twox_hash::XxHash3_64::oneshot(&node.board), index)
    };
    order.extend(nodes.iter().enumerate().map(key))?;
    order.sort_unstable();
    for stratum in order.chunk_by(|a, b| a.0 == b.0) {
        // The search meets each board only once.
        let distinct = || stratum.chunk_by(|a, b| a.1 == b.1).map(|same| &nodes[same[0].2]);
        let share = distinct().map(|(_, weight)| weight).sum::<f64>() / NODES_A_STRATUM as f64;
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

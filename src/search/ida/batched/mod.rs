//! The depth-first search of IDA*, specialised for pattern databases on small boards.

mod expander;
mod moves;
mod pdb_tree;
mod pruning;
mod sampling;
mod stack;
mod transpositions;

pub use pdb_tree::{LargeTree, MediumTree, SmallTree, warm_up};
pub use sampling::{Sample, sample};

//! The depth-first search of IDA*, specialised for pattern databases on small boards.

mod batch;
mod column;
mod columnar;
mod expander;
mod look_up;
mod moves;
mod pdb_tree;
mod pruning;
mod sampling;
mod stack;
mod start;
mod transpositions;

pub use columnar::{ColumnTree, column_words};
pub use pdb_tree::{LargeTree, MEDIUM_LOOKUPS, MediumTree, SmallTree, warm_up};
pub use sampling::{Sample, sample};
pub use start::Start;

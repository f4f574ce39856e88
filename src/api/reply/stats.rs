//! The statistics of a search.

use std::fmt;

use utoipa::ToSchema;

use super::json::json_object;

/// For people who measure.
#[derive(Clone, Copy, ToSchema)]
pub struct Stats {
    /// The positions that were searched for this answer. A stored one takes none.
    pub nodes: u64,
    /// What proved the answer, or else found it, for a person. Null on a timeout.
    pub method: Option<&'static str>,
    /// The Manhattan distance of the start's named tiles from `goal`. Null with blocks or cars, or if a named tile
    /// has a twin.
    pub manhattan: Option<usize>,
}

json_object!(Stats { nodes, method, manhattan });

impl fmt::Display for Stats {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Nodes: {}.", self.nodes)?;
        self.method.map_or(Ok(()), |method| write!(out, " Method: {method}."))?;
        self.manhattan.map_or(Ok(()), |distance| write!(out, " Manhattan distance: {distance}."))
    }
}

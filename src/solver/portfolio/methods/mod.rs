//! The methods: each says when a search is worth running, and keeps it between its slices.

mod beam;
mod bidirectional;
mod bounds;
mod construction;
mod line;
mod pdb_ida;
pub mod pieces;
mod plain_ida;
mod reversal;
mod table_search;

use std::sync::Arc;

use crate::heuristic::pdb::PdbCache;
use crate::puzzle::Domain;

pub use super::method::Method;

/// For tiles. Among equal bids, the earlier goes first.
pub fn all<'a>(domain: &'a Domain, pdbs: &'a Arc<PdbCache>) -> Vec<Box<dyn Method + 'a>> {
    let mut methods = without_tables(domain);
    methods.insert(1, Box::new(pdb_ida::PdbIda::new(domain, pdbs)));
    methods
}

pub fn without_tables<'a>(domain: &'a Domain) -> Vec<Box<dyn Method + 'a>> {
    vec![
        Box::new(line::Line::new(domain)),
        Box::new(plain_ida::PlainIda::new(domain)),
        Box::new(bidirectional::Bidirectional::new(bidirectional::Tiles::new(domain))),
        Box::new(bounds::Bounds::new(domain)),
        Box::new(construction::Construction::new(domain)),
        Box::new(beam::Beam::new(domain)),
    ]
}

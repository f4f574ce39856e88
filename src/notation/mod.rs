//! Boards and moves from text and JSON, and back.
//!
//! A board is read in three steps. `forms` and `text` list the ways in which it could be cut into
//! cells, `meaning` tells what the cells of a start and a goal stand for, and `read` keeps the one
//! pair of ways that makes a puzzle. Two such pairs are an error, never a guess.

mod draft;
mod draw;
mod error;
mod forms;
mod game;
mod kinds;
mod marks;
mod meaning;
mod named;
mod paste;
mod read;
mod reading;
mod script;
mod spell;
#[cfg(test)]
mod tests;
mod text;
mod token;
mod verify;

pub use draw::draw;
pub use error::{ErrorKind, ReadError};
pub use read::{read_puzzle, read_scramble};
pub use reading::{Overrides, Reading};
pub use spell::spell_moves;
pub use verify::{Directions, Verification, verify};

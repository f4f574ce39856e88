//! Boards and moves from text and JSON, and back.
//!
//! A board is read in three steps. `forms` and `text` list the ways in which it could be cut into
//! cells, `meaning` tells what the cells of a start and a goal stand for, and `settle` keeps the one
//! pair of ways that makes a puzzle. Two such pairs are an error, never a guess.
//! `plain` is a shortcut for the commonest boards.

mod advice;
mod cards;
mod code;
mod draft;
mod draw;
mod error;
mod exit;
mod forms;
mod further;
mod game;
mod holders;
mod kinds;
mod labelled;
mod marks;
mod meaning;
mod named;
mod paste;
mod picture;
mod piece_game;
mod pieces;
mod plain;
mod plan;
mod read;
mod reading;
mod script;
mod settle;
mod several;
mod spell;
mod stacked;
#[cfg(test)]
mod tests;
mod text;
mod token;
mod verification;
mod verify;
mod warnings;

pub use cards::spell_cards;
pub use draw::{Measured, draw, harmless};
pub use error::{ErrorKind, ReadError, count, place};
pub use further::read_stages;
pub use labelled::split_start_and_goal;
pub use picture::{Histogram, Picture};
pub use plain::Plain;
pub use plan::{Plan, read_solution};
pub use read::{read_puzzle, read_scramble, read_several};
pub use reading::{GoalLabels, Match, Overrides, Reading};
pub use several::split_boards;
pub use spell::{letter, spell_moves};
pub use verification::{Directions, Verification};
pub use verify::verify;

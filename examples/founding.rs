//! Reverses the bottom row of a 3x3 board, and prints the moves.

use slide_solver::{Options, ParseError, Puzzle, Solver};

fn main() -> Result<(), ParseError> {
    let puzzle = Puzzle::parse("ABC/.DE/FGH", "***/***/HGF")?;
    let outcome = Solver::default().solve(&puzzle, &Options::default());
    if let Some(solution) = outcome.solution() {
        println!("{} moves", solution.length());
        solution.moves().for_each(|next| println!("{} {:?}", next.tile, next.direction));
    }
    Ok(())
}

//! What beam search needs to know of a puzzle.

/// A piece's kind, in as few bytes as the board allows.
pub trait Piece: bytemuck::Pod + Default + Eq + Into<usize> + TryFrom<usize> {}

impl Piece for u8 {}
impl Piece for u16 {}

/// A position, less its board.
#[derive(Clone, Copy, Default)]
pub struct Node<T> {
    /// Lower is better.
    pub score: i32,
    pub hash: u32,
    pub state: T,
}

/// A move, with the score that it is ranked by and the hash that follows it.
#[derive(Clone, Copy, Default)]
pub struct Successor {
    pub score: i32,
    pub hash: u32,
    pub code: u32,
}

/// A position is a board, which the search copies only when it must, and a small [`Node`].
pub trait StateSpace {
    /// All boards are slices of these, of one length.
    type Item: Copy + Default;
    type State: Copy + Default;

    fn start(&self) -> (Node<Self::State>, Vec<Self::Item>);

    fn is_goal(&self, node: &Node<Self::State>) -> bool;

    /// Every move's code is below this.
    fn move_codes(&self) -> usize;

    /// The most successors that a node has.
    fn branching(&self) -> usize;

    fn expand(&self, node: &Node<Self::State>, board: &[Self::Item], visit: impl FnMut(Successor));

    /// Turns a position into one of its successors.
    fn play(&self, node: &mut Node<Self::State>, board: &mut [Self::Item], successor: Successor);

    /// Shows the best board before each layer, so that the ranking can adapt to it.
    fn adapt(&mut self, best: &[Self::Item], width: usize);
}

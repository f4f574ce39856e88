//! A beam's board: one slice, so that one copy takes it all.

use bytemuck::{cast_slice, cast_slice_mut};

use super::conflicts::rank_bytes;
use super::pairs::{CLOSED, Class, Neighbourhood};
use super::space::Piece;
use crate::puzzle::Shape;

/// The piece on each cell, then the classes, then the ranks of the conflicts.
///
/// The classes are a grid with a closed border. With dual pairs, a second grid has each tile's class on its home.
#[derive(Clone, Copy)]
pub struct Layout {
    cells: u16,
    classes: u16,
    ranks: u16,
    /// The length of a row of classes. One border cell serves both sides.
    stride: u8,
}

impl Layout {
    pub fn new(shape: Shape, has_dual: bool) -> Self {
        let stride = shape.width() + 1;
        let grids = 1 + usize::from(has_dual);
        Self {
            cells: shape.cells() as u16,
            classes: ((grids * (shape.height() + 1) + 1) * stride + 1) as u16,
            ranks: rank_bytes(shape) as u16,
            stride: stride as u8,
        }
    }

    /// A board of closed cells. Nothing enters one, so it may pass for a blank, which is in no tile's way.
    pub fn closed<P: Piece>(self) -> Vec<P> {
        let bytes = usize::from(self.classes + self.ranks);
        let mut board = vec![P::default(); usize::from(self.cells) + bytes.div_ceil(size_of::<P>())];
        self.split_mut(&mut board).1.fill(CLOSED);
        board
    }

    #[inline(always)]
    pub fn split<P: Piece>(self, board: &[P]) -> (&[P], &[Class], &[u8]) {
        let (pieces, rest) = board.split_at(self.cells.into());
        let (classes, ranks) = cast_slice(rest).split_at(self.classes.into());
        (pieces, classes, ranks)
    }

    #[inline(always)]
    pub fn split_mut<P: Piece>(self, board: &mut [P]) -> (&mut [P], &mut [Class], &mut [u8]) {
        let (pieces, rest) = board.split_at_mut(self.cells.into());
        let (classes, ranks) = cast_slice_mut(rest).split_at_mut(self.classes.into());
        (pieces, classes, ranks)
    }

    /// The index among the classes of the cell above and to the left of a cell.
    pub fn corner(self, (row, column): (usize, usize)) -> u16 {
        (row * usize::from(self.stride) + column) as u16
    }

    /// The same in the second grid, which shares a row of border with the first.
    pub fn dual_corner(self, (row, column): (usize, usize)) -> u16 {
        let height = usize::from(self.cells) / usize::from(self.stride - 1);
        self.corner((height + 1 + row, column))
    }

    /// The index of a cell's own class.
    #[inline(always)]
    pub fn centre(self, corner: u16) -> usize {
        usize::from(corner) + usize::from(self.stride) + 1
    }

    /// The classes round a cell, in the order of [`super::pairs::AROUND`].
    #[inline(always)]
    pub fn around(self, classes: &[Class], corner: u16) -> Neighbourhood {
        let (above, stride) = (usize::from(corner), usize::from(self.stride));
        let (level, below) = (above + stride, above + 2 * stride);
        let at = |index: usize| usize::from(classes[index]);
        // With the last first, one bounds check serves for all.
        let last = at(below + 2);
        [at(above + 1), at(below + 1), at(level), at(level + 2), at(above), last, at(above + 2), at(below)]
    }
}

//! The rotations and reflections of a rectangle.

use super::cell::Cell;
use super::shape::{Direction, Shape};

#[derive(Clone, Copy)]
pub struct Symmetry {
    real: Shape,
    transpose: bool,
    flip_rows: bool,
    flip_columns: bool,
}

impl Symmetry {
    /// Those that leave the board no wider than it is tall.
    pub fn all(real: Shape) -> impl Iterator<Item = Self> {
        Self::any(real).filter(|symmetry| symmetry.image().width() <= symmetry.image().height())
    }

    /// Those that keep the shape, the identity first.
    pub fn keeping(real: Shape) -> impl Iterator<Item = Self> {
        Self::any(real).filter(move |symmetry| symmetry.image() == real)
    }

    pub fn identity(real: Shape) -> Self {
        Self { real, transpose: false, flip_rows: false, flip_columns: false }
    }

    fn any(real: Shape) -> impl Iterator<Item = Self> {
        let symmetry = move |bits| Self {
            real,
            transpose: bits & 4 != 0,
            flip_rows: bits & 2 != 0,
            flip_columns: bits & 1 != 0,
        };
        (0..8).map(symmetry)
    }

    pub fn image(self) -> Shape {
        if self.transpose { self.real.transposed() } else { self.real }
    }

    /// The image of a board, with its joints turned too.
    pub fn apply(self, board: &[Cell]) -> impl Iterator<Item = Cell> {
        let [up, down, left, right] = Direction::ALL;
        let (vertical, horizontal) =
            if self.transpose { ([left, right], [up, down]) } else { ([up, down], [left, right]) };
        let flipped =
            |[first, second]: [Direction; 2], flip| if flip { [second, first] } else { [first, second] };
        let real_sides = [flipped(vertical, self.flip_rows), flipped(horizontal, self.flip_columns)];
        self.cells().map(move |cell| {
            let held = board[cell];
            let sides = Direction::ALL.into_iter().zip(real_sides.into_iter().flatten());
            let joints = sides.filter(|&(_, real)| held.is_tile() && held.is_joined(real));
            joints.fold(held.loose(), |part, (side, _)| part.joined(side))
        })
    }

    /// The real cell under the image's top left one.
    #[inline]
    pub fn first_cell(self) -> usize {
        let (bottom, right) = if self.transpose {
            (self.flip_columns, self.flip_rows)
        } else {
            (self.flip_rows, self.flip_columns)
        };
        self.real.index(
            usize::from(bottom) * (self.real.height() - 1),
            usize::from(right) * (self.real.width() - 1),
        )
    }

    /// The real cell under each cell of the image.
    #[inline]
    pub fn cells(self) -> impl ExactSizeIterator<Item = usize> {
        let (width, stride) = (self.image().width() as isize, self.real.width() as isize);
        let (down, across) = if self.transpose { (1, stride) } else { (stride, 1) };
        let (down, across) =
            (if self.flip_rows { -down } else { down }, if self.flip_columns { -across } else { across });
        let (mut row_start, mut column) = (self.first_cell() as isize, 0);
        (0..self.real.cells()).map(move |_| {
            let cell = row_start + column * across;
            (row_start, column) =
                if column + 1 == width { (row_start + down, 0) } else { (row_start, column + 1) };
            cell as usize
        })
    }
}

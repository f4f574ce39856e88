//! The rotations and reflections of a rectangle.

use super::shape::Shape;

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
        let symmetry = move |bits| Self {
            real,
            transpose: bits & 4 != 0,
            flip_rows: bits & 2 != 0,
            flip_columns: bits & 1 != 0,
        };
        (0..8).map(symmetry).filter(|symmetry| symmetry.image().width() <= symmetry.image().height())
    }

    pub fn image(self) -> Shape {
        if self.transpose { self.real.transposed() } else { self.real }
    }

    /// The real cell under each cell of the image.
    pub fn cells(self) -> impl ExactSizeIterator<Item = usize> {
        let (width, height) = (self.image().width() as isize, self.image().height() as isize);
        let stride = self.real.width() as isize;
        let (down, across) = if self.transpose { (1, stride) } else { (stride, 1) };
        let walk = |flip: bool, step: isize, length: isize| {
            if flip { (step * (length - 1), -step) } else { (0, step) }
        };
        let ((top, down), (left, across)) =
            (walk(self.flip_rows, down, height), walk(self.flip_columns, across, width));
        let (mut row_start, mut column) = (top + left, 0);
        (0..self.real.cells()).map(move |_| {
            let cell = row_start + column * across;
            (row_start, column) =
                if column + 1 == width { (row_start + down, 0) } else { (row_start, column + 1) };
            cell as usize
        })
    }
}

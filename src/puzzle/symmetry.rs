//! The rotations and reflections of a rectangle.

use super::Shape;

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
    pub fn cells(self) -> impl Iterator<Item = usize> {
        let image = self.image();
        (0..image.height()).flat_map(move |row| {
            (0..image.width()).map(move |column| {
                let row = if self.flip_rows { image.height() - 1 - row } else { row };
                let column = if self.flip_columns { image.width() - 1 - column } else { column };
                if self.transpose { self.real.index(column, row) } else { self.real.index(row, column) }
            })
        })
    }
}

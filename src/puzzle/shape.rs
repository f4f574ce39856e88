//! The geometry of a rectangle. Cells are numbered row by row from the top left.

pub const MAX_CELLS: usize = 2500;
pub const MAX_SIDE: usize = 100;

/// A way to go on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Toward row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Toward column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(crate) const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    width: u16,
    height: u16,
}

impl Shape {
    /// `None` unless the rectangle has 2 to [`MAX_CELLS`] cells and no side over [`MAX_SIDE`].
    pub fn new(width: usize, height: usize) -> Option<Self> {
        let fits = width.max(height) <= MAX_SIDE && (2..=MAX_CELLS).contains(&(width * height));
        fits.then_some(Self { width: width as u16, height: height as u16 })
    }

    pub const fn width(self) -> usize {
        self.width as usize
    }

    pub const fn height(self) -> usize {
        self.height as usize
    }

    pub const fn cells(self) -> usize {
        self.width() * self.height()
    }

    pub const fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    pub const fn index(self, row: usize, column: usize) -> usize {
        row * self.width() + column
    }

    /// The row and column of a cell.
    #[inline]
    pub const fn locate(self, cell: usize) -> (usize, usize) {
        (cell / self.width(), cell % self.width())
    }

    /// The next cell in a direction, unless that leaves the board.
    pub fn step(self, cell: usize, direction: Direction) -> Option<usize> {
        let width = self.width();
        match direction {
            Direction::Up => cell.checked_sub(width),
            Direction::Down => Some(cell + width).filter(|&below| below < self.cells()),
            Direction::Left => (!cell.is_multiple_of(width)).then(|| cell - 1),
            Direction::Right => (!(cell + 1).is_multiple_of(width)).then_some(cell + 1),
        }
    }

    /// Where `cell` goes in the shift that takes `from` to `to`, unless that or `to` is off the board.
    pub fn translate(self, cell: usize, from: usize, to: usize) -> Option<usize> {
        let [(row, column), from, to] = [cell, from, to].map(|cell| self.locate(cell));
        let (row, column) = ((row + to.0).checked_sub(from.0)?, (column + to.1).checked_sub(from.1)?);
        (row.max(to.0) < self.height() && column < self.width()).then(|| self.index(row, column))
    }

    /// The number of rows, then of columns. Axis 0 is vertical throughout.
    pub const fn lines(self) -> [usize; 2] {
        [self.height(), self.width()]
    }

    /// Whether it is a single row or column.
    pub const fn is_line(self) -> bool {
        self.width == 1 || self.height == 1
    }

    /// The Manhattan distance between two cells.
    pub const fn distance(self, a: usize, b: usize) -> usize {
        manhattan(self.locate(a), self.locate(b))
    }
}

/// The Manhattan distance between two places, each a row and a column.
#[inline]
pub const fn manhattan(a: (usize, usize), b: (usize, usize)) -> usize {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}

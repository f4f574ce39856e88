//! A small [`Grid`] for bitboards: its open cells, numbered row by row so that a set of them fits one word.

use crate::puzzle::{Cell, Direction, Grid, Move, Shape};

/// Tables exist for boards with at most this many cells that are not walls.
pub const MAX_OPEN: usize = 36;
/// In place of a neighbour beyond a wall or the edge.
pub const NO_CELL: u8 = u8::MAX;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct BitGrid {
    shape: Shape,
    /// Where each open cell lies on the board.
    places: Vec<u16>,
    neighbours: Vec<[u8; 4]>,
    edges: Vec<(u32, u64)>,
    /// The black cells of a chessboard.
    dark: u64,
    /// The cells with a neighbour to their right. Beside walls, the next cell in number may lie below instead.
    left_of_another: u64,
}

impl BitGrid {
    pub fn new(shape: Shape, board: &[Cell]) -> Option<Self> {
        let places: Vec<u16> =
            (0..board.len() as u16).filter(|&at| board[usize::from(at)] != Cell::WALL).collect();
        if places.len() > MAX_OPEN {
            return None;
        }
        let whole = Grid::new(shape, board);
        let mut grid =
            Self { shape, places, neighbours: Vec::new(), edges: Vec::new(), dark: 0, left_of_another: 0 };
        for cell in 0..grid.cells() {
            let place = grid.place(cell);
            let around = Direction::ALL.map(|way| whole.step(place, way).and_then(|next| grid.cell_at(next)));
            grid.neighbours.push(around.map(|next| next.map_or(NO_CELL, |next| next as u8)));
            for shift in around.iter().flatten().filter_map(|next| next.checked_sub(cell)) {
                match grid.edges.iter_mut().find(|(known, _)| *known == shift as u32) {
                    Some((_, lower)) => *lower |= 1 << cell,
                    None => grid.edges.push((shift as u32, 1 << cell)),
                }
            }
            grid.left_of_another |= u64::from(around[3].is_some()) << cell;
            grid.dark |= (whole.distance(0, place) as u64 & 1) << cell;
        }
        Some(grid)
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn cells(&self) -> usize {
        self.places.len()
    }

    pub fn has_walls(&self) -> bool {
        self.cells() < self.shape.cells()
    }

    pub fn place(&self, cell: usize) -> usize {
        self.places[cell].into()
    }

    pub fn cell_at(&self, place: usize) -> Option<usize> {
        self.places.binary_search(&(place as u16)).ok()
    }

    pub fn board_move(&self, from: usize, blank: usize) -> Move {
        Move::new(self.place(from), self.place(blank))
    }

    /// In the order of [`Direction::ALL`], with [`NO_CELL`] for none.
    #[inline(always)]
    pub fn neighbours(&self, cell: usize) -> [u8; 4] {
        self.neighbours[cell]
    }

    /// For each way, the cell beside each of the first `N`.
    pub fn neighbours_by_way<const N: usize>(&self) -> [[u8; N]; 4] {
        let mut by_way = [[NO_CELL; N]; 4];
        for (cell, around) in self.neighbours.iter().enumerate().take(N) {
            by_way.iter_mut().zip(around).for_each(|(beside, &next)| beside[cell] = next);
        }
        by_way
    }

    /// The cells in a straight line from `cell`, nearest first. `way` indexes [`Direction::ALL`].
    #[inline(always)]
    pub fn ray(&self, mut cell: usize, way: usize) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let next = self.neighbours[cell][way];
            (next != NO_CELL).then(|| {
                cell = next.into();
                cell
            })
        })
    }

    pub fn all(&self) -> u64 {
        (1 << self.cells()) - 1
    }

    /// Whether an odd number of these cells are dark. Each slide of one tile flips it.
    pub fn parity(&self, cells: u64) -> u32 {
        (cells & self.dark).count_ones() & 1
    }

    pub fn is_one_colour(&self, cells: u64) -> bool {
        cells & self.dark == 0 || cells & !self.dark == 0
    }

    /// Pairs of neighbours, as a difference of their numbers and the lower cell of each pair with that difference.
    /// A board without walls has at most two differences.
    #[inline(always)]
    pub fn edges(&self) -> &[(u32, u64)] {
        &self.edges
    }

    /// For each way, the cells whose neighbour there is one of these.
    #[inline(always)]
    pub fn beside(&self, cells: u64) -> [u64; 4] {
        let mut beside = [0; 4];
        for &(shift, lower) in &self.edges {
            let [before, after] = [(cells & lower) << shift, cells >> shift & lower];
            let across = if shift == 1 { self.left_of_another } else { 0 };
            beside[0] |= before & !(across << 1);
            beside[1] |= after & !across;
            beside[2] |= before & across << 1;
            beside[3] |= after & across;
        }
        beside
    }

    /// The cells of `free` that connect to any of `seeds`.
    #[inline(always)]
    pub fn region(&self, free: u64, seeds: u64) -> u64 {
        self.regions([free], [seeds])[0]
    }

    /// Several flood fills side by side, which the compiler turns into vector instructions.
    #[inline(always)]
    pub fn regions<const N: usize>(&self, free: [u64; N], mut regions: [u64; N]) -> [u64; N] {
        loop {
            let before = regions;
            for &(shift, lower) in &self.edges {
                for (region, free) in regions.iter_mut().zip(free) {
                    *region |= ((*region & lower) << shift | *region >> shift & lower) & free;
                }
            }
            if regions.iter().zip(before).fold(0, |grown, (region, before)| grown | region ^ before) == 0 {
                return regions;
            }
        }
    }
}

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

//! Finds the blocks or cars that a board's labels draw, and checks a goal's against the start's.

use super::error::{ReadError, Result, count, place};
use crate::puzzle::{Cell, Piece, Pieces, Shape, join};

/// A board whose cells are joined into pieces, each of its own kind.
pub(super) struct Drawing {
    pub cells: Vec<Cell>,
    pub pieces: Vec<Piece>,
}

/// How a message speaks of one board.
#[derive(Clone, Copy)]
pub(super) struct Naming<'a> {
    pub field: &'a str,
    pub shape: Shape,
    /// Shows the label on a cell.
    pub label: &'a dyn Fn(usize) -> String,
}

impl Naming<'_> {
    fn place(&self, cell: usize) -> String {
        place(self.shape.width(), cell)
    }
}

impl Drawing {
    fn new(shape: Shape, loose: &[Cell]) -> Self {
        let cells = join(shape, loose);
        Self { pieces: Piece::all(shape, &cells), cells }
    }

    pub fn of_start(loose: &[Cell], pieces: Pieces, naming: Naming) -> Result<Self> {
        let drawing = Self::new(naming.shape, loose);
        drawing.check_labels(naming)?;
        match drawing.pieces.iter().find(|piece| pieces == Pieces::Cars && !piece.form.is_bar()) {
            Some(piece) => Err(ReadError::board(format!(
                "In `{}`, the car {} at {} is {}. A car is a straight bar of two or more cells: redraw it, \
                 write # for a wall, or send \"pieces\": \"blocks\".",
                naming.field,
                (naming.label)(piece.anchor),
                naming.place(piece.anchor),
                if piece.form.size() == 1 { "only one cell" } else { "not in one row or column" },
            ))),
            None => Ok(drawing),
        }
    }

    /// A goal that shows pieces of this start by their labels.
    pub fn goal_by_label(&self, loose: &[Cell], naming: Naming) -> Result<Vec<Cell>> {
        let goal = Self::new(naming.shape, loose);
        // Kinds are numbered by their first cells, as pieces are.
        let own = |piece: &Piece| &self.pieces[piece.form.first().kind().expect("a piece is tiles")];
        if let Some(piece) = goal.pieces.iter().find(|piece| own(piece).form != piece.form) {
            let (drawn, real) = (piece.form.size(), own(piece).form.size());
            let fault = if drawn == real {
                "turned or in another shape".to_owned()
            } else {
                format!("on {}, but that piece has {real}", count(drawn, "cell"))
            };
            return Err(ReadError::mismatch(format!(
                "`goal` shows the piece {} at {} {fault}. Draw it whole, as it lies in the start, \
                 or write * on all its cells.",
                (naming.label)(piece.anchor),
                naming.place(piece.anchor),
            )));
        }
        goal.check_labels(naming).map_err(|twice| ReadError::mismatch(twice.detail))?;
        Ok(goal.cells)
    }

    /// A goal whose labels only draw shapes, of which this start must have enough.
    pub fn goal_by_shape(&self, loose: &[Cell], naming: Naming) -> Result<Vec<Cell>> {
        let goal = Self::new(naming.shape, loose);
        goal.check_labels(naming)?;
        let mut spare = hashbrown::HashMap::<_, usize>::new();
        self.pieces.iter().for_each(|piece| *spare.entry(piece.form.outline()).or_default() += 1);
        for piece in &goal.pieces {
            let left = spare.entry(piece.form.outline()).or_default();
            *left = left.checked_sub(1).ok_or_else(|| {
                ReadError::mismatch(format!(
                    "`goal` shows the piece {} at {}, but the start has no piece of that shape left for it. \
                     Draw each piece whole, as it lies in the start, or write * on all its cells.",
                    (naming.label)(piece.anchor),
                    naming.place(piece.anchor),
                ))
            })?;
        }
        Ok(goal.cells)
    }

    fn check_labels(&self, naming: Naming) -> Result<()> {
        let mut anchors = hashbrown::HashMap::new();
        for piece in &self.pieces {
            if let Some(first) = anchors.insert(piece.form.first().loose(), piece.anchor) {
                return Err(ReadError::board(format!(
                    "In `{}`, the label {} is in two places that do not touch: at {}, and at {}. \
                     A piece is all the cells with one label, so give each piece its own.",
                    naming.field,
                    (naming.label)(first),
                    naming.place(first),
                    naming.place(piece.anchor),
                )));
            }
        }
        Ok(())
    }
}

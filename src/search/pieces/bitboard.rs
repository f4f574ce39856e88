//! A board of up to 64 cells in one word, and the move generator that is tuned to it.
//!
//! Whether a step is open cannot be predicted. So steps are written down either way, and kept by counting them.

use std::sync::Arc;

use super::model::{Model, NOWHERE, Step};
use super::occupancy::{Arrival, Occupancy};
use crate::budget::{ChargedVec, Memory, Stop};
use crate::puzzle::Metric;

/// At a bit for each direction.
const PIECES_A_WORD: usize = 16;
const MOST_CELLS: usize = u64::BITS as usize;

pub struct Bitboard {
    covered: u64,
    /// By place.
    masks: ChargedVec<Masks>,
    /// Room for every move and one more, with the way that each last went.
    steps: Vec<Step>,
    ways: Vec<Way>,
}

#[derive(Clone, Copy)]
struct Masks {
    cells: u64,
    /// By direction. A step that leads nowhere enters every cell.
    entered: [u64; 4],
    next: [u32; 4],
    /// The anchors that the steps lead to.
    next_anchors: [u8; 4],
    anchor: u8,
}

#[derive(Clone, Copy, Default)]
struct Way {
    direction: u8,
    is_wanted: bool,
}

impl Bitboard {
    /// Some piece must be left on the board when one is lifted, to be in the way of a step that leads nowhere.
    pub fn fits(model: &Model) -> bool {
        model.puzzle.shape().cells() <= MOST_CELLS && model.start.len() > 1
    }

    /// Lists the first step of each move, and returns how many there are. The piece on the anchor does not set out
    /// in the ways that are `spent`, a bit each.
    #[inline]
    fn first_steps(&mut self, places: &[u32], (anchor, spent): (usize, u8)) -> usize {
        let (masks, mut count) = (&self.masks[..], 0);
        for (first, chunk) in (0..).step_by(PIECES_A_WORD).zip(places.chunks(PIECES_A_WORD)) {
            let open = |&place: &u32| {
                let at = &masks[place as usize];
                let open = at
                    .entered
                    .iter()
                    .rev()
                    .fold(0, |open, entered| open << 1 | u8::from(entered & self.covered == 0));
                u64::from(open & !(spent * u8::from(usize::from(at.anchor) == anchor)))
            };
            let mut open = chunk.iter().rev().fold(0, |all, place| all << 4 | open(place));
            while open != 0 {
                let (piece, way) =
                    (first + open.trailing_zeros() as usize / 4, open.trailing_zeros() as usize % 4);
                self.steps[count] = Step { piece: piece as u32, to: masks[places[piece] as usize].next[way] };
                self.ways[count] = Way { direction: way as u8, is_wanted: false };
                (count, open) = (count + 1, open & (open - 1));
            }
        }
        count
    }

    /// Every cell that the last move touched.
    #[inline]
    fn swept(&self, places: &[u32], Arrival { last, back, .. }: Arrival) -> u64 {
        let mut pieces = places.iter().map(|&place| &self.masks[place as usize]);
        let mut at =
            pieces.find(|at| usize::from(at.anchor) == last.blank()).expect("a piece has moved there");
        let mut swept = at.cells;
        while usize::from(at.anchor) != last.from() {
            at = &self.masks[at.next[back as usize] as usize];
            swept |= at.cells;
        }
        swept
    }

    /// Takes the first steps straight on, if moves `go_far`.
    ///
    /// Two moves that touch no cell in common lead to the same position in either order. So a move that misses
    /// `swept` is wanted only from an anchor that is not before `least`. Of a position's shortest ways, that with
    /// the greatest anchor last is always kept.
    #[inline]
    fn straight_moves(
        &mut self,
        places: &[u32],
        mut count: usize,
        go_far: bool,
        (least, swept): (usize, u64),
    ) -> usize {
        let (masks, steps, ways) = (&self.masks[..], &mut self.steps[..], &mut self.ways[..]);
        let (mut head, mut kept) = (0, 0);
        while head < count {
            let (step @ Step { piece, to }, Way { direction, is_wanted }) = (steps[head], ways[head]);
            let (from, at, way) =
                (&masks[places[piece as usize] as usize], &masks[to as usize], usize::from(direction % 4));
            let is_wanted =
                is_wanted | (usize::from(from.anchor) >= least) | ((from.cells | at.cells) & swept != 0);
            (steps[count], ways[count]) = (Step { piece, to: at.next[way] }, Way { direction, is_wanted });
            count += usize::from(go_far & (at.entered[way] & (self.covered ^ from.cells) == 0));
            steps[kept] = step;
            (head, kept) = (head + 1, kept + usize::from(is_wanted));
        }
        kept
    }

    /// Floods on from the first steps.
    #[inline]
    fn winding_moves(&mut self, places: &[u32], mut count: usize) -> usize {
        let (masks, steps, mut head) = (&self.masks[..], &mut self.steps[..], 0);
        let home = |piece: u32| &masks[places[piece as usize] as usize];
        // By piece, a bit for each anchor.
        let mut reached = [0_u64; MOST_CELLS];
        for &Step { piece, to } in &steps[..count] {
            reached[piece as usize % MOST_CELLS] |= 1 << home(piece).anchor | 1 << masks[to as usize].anchor;
        }
        while head < count {
            let Step { piece, to } = steps[head];
            let (at, others) = (&masks[to as usize], self.covered ^ home(piece).cells);
            let reached = &mut reached[piece as usize % MOST_CELLS];
            for way in 0..4 {
                let is_new = u64::from(at.entered[way] & others == 0) & !*reached >> at.next_anchors[way];
                *reached |= is_new << at.next_anchors[way];
                steps[count] = Step { piece, to: at.next[way] };
                count += is_new as usize;
            }
            head += 1;
        }
        count
    }
}

impl Occupancy for Bitboard {
    fn new(model: &Arc<Model>, memory: &Memory) -> Result<Self, Stop> {
        let mask = |cells: &mut dyn Iterator<Item = usize>| cells.fold(0, |mask, cell| mask | 1 << cell);
        let of_place = |place: u32| {
            let next = model.places[place as usize].next;
            let entered =
                |way| if next[way] == NOWHERE { u64::MAX } else { mask(&mut model.entered(place, way)) };
            Masks {
                cells: mask(&mut model.cells(place)),
                entered: std::array::from_fn(entered),
                next,
                next_anchors: next.map(|next| if next == NOWHERE { 0 } else { model.anchor(next) as u8 }),
                anchor: model.anchor(place) as u8,
            }
        };
        let mut masks = ChargedVec::new(memory);
        masks.extend((0..model.places.len() as u32).map(of_place))?;
        let room = model.class_of.iter().map(|&class| model.places_of(class).len()).sum::<usize>() + 1;
        Ok(Self {
            covered: 0,
            masks,
            steps: vec![Step { piece: 0, to: 0 }; room],
            ways: vec![Way::default(); room],
        })
    }

    #[inline]
    fn clear(&mut self) {
        self.covered = 0;
    }

    #[inline]
    fn flip(&mut self, place: u32) {
        self.covered ^= self.masks[place as usize].cells;
    }

    #[inline]
    fn is_open(&self, place: u32, way: usize) -> bool {
        self.masks[place as usize].entered[way] & self.covered == 0
    }

    #[inline]
    fn is_free(&self, cell: usize) -> bool {
        self.covered >> cell & 1 == 0
    }

    #[inline]
    fn all_moves(&mut self, places: &[u32], metric: Metric, arrival: Option<Arrival>) -> Option<&[Step]> {
        // A move that would undo the last, or merge with it, leads where the last position's own moves do.
        let spent = arrival.map_or((0, 0), |Arrival { last, back, .. }| match metric {
            Metric::Single | Metric::Multi => (last.blank(), 1 << back as u8),
            Metric::Straight => (last.blank(), 1 << back as u8 | 1 << back.opposite() as u8),
            Metric::Piece => (last.blank(), u8::MAX),
        });
        let count = self.first_steps(places, spent);
        let count = match metric {
            Metric::Single | Metric::Multi | Metric::Straight => {
                let sorting = arrival.filter(|arrival| arrival.sorts);
                let order =
                    sorting.map_or((0, 0), |arrival| (arrival.last.from(), self.swept(places, arrival)));
                self.straight_moves(places, count, metric == Metric::Straight, order)
            }
            Metric::Piece => self.winding_moves(places, count),
        };
        Some(&self.steps[..count])
    }
}

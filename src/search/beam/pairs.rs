//! A cost for each two cells that touch, by where their pieces are heading.
//!
//! Distances alone cannot see that neighbours block each other, that a ring of tiles could turn in one go, or
//! that the blank stands well. These terms do, and a move changes only the few round two cells.
//!
//! Dual pairs are the same terms on the inverse permutation: two tiles whose homes touch. They see how tiles will
//! block each other on arrival, which lies beyond a beam's reach.

/// What the pair terms know of a cell: an offset to home, clamped on each axis, or one of the constants.
pub type Class = u8;

/// Offsets beyond this look alike.
pub const REACH: i32 = 2;
const SPAN: i32 = 2 * REACH + 1;
pub const BLANK: Class = (SPAN * SPAN) as Class;
pub const CLOSED: Class = BLANK + 1;
/// A tile on one of several cells where it may end.
pub const CONTENT: Class = BLANK + 2;
/// A power of two, so that a mask can stand in for a bounds check.
pub const CLASSES: usize = 32;

/// The eight cells round a cell. The first four are in the order of `Direction::ALL`, and `^ 1` is opposite.
pub const AROUND: [[i32; 2]; 8] = [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, 1], [-1, 1], [1, -1]];

/// The classes in the order of [`AROUND`]. As bytes, the compiler would pack and unpack them.
pub type Neighbourhood = [usize; 8];

type Table<T> = [[[T; CLASSES]; AROUND.len()]; CLASSES];

pub fn class_of(offset: [i32; 2]) -> Class {
    let [rows, columns] = offset.map(|steps| steps.clamp(-REACH, REACH) + REACH);
    (rows * SPAN + columns) as Class
}

#[inline(always)]
pub fn is_away_from_home(class: Class) -> bool {
    class < BLANK && class != class_of([0, 0])
}

pub struct PairCosts {
    /// By a class, a side and the class there: the pair's cost, less that with a blank in the first's place.
    /// Room at the end lets any byte stand for the other class, with neither a mask nor a bounds check.
    over_blank: [i16; CLASSES * AROUND.len() * CLASSES + u8::MAX as usize],
}

impl PairCosts {
    /// Pairs that are turns or mirror images of each other share a weight.
    pub fn new(weights: &[i8]) -> Self {
        let indices = weight_indices();
        let cost = |own: usize, side: usize, other: usize| {
            weights.get(usize::from(indices[own][side][other])).map_or(0, |&weight| i16::from(weight))
        };
        let mut over_blank = [0; _];
        for (own, side, other) in all_pairs() {
            over_blank[index(own as Class, side, other as Class)] =
                cost(own, side, other) - cost(BLANK.into(), side, other);
        }
        Self { over_blank }
    }

    /// What the pairs of one cell cost more with this class on it than with a blank.
    #[inline(always)]
    pub fn over_blank(&self, class: Class, around: &Neighbourhood) -> i32 {
        let costs = &self.over_blank[index(class, 0, 0)..];
        let terms = around.iter().enumerate().map(|(side, &other)| costs[index(0, side, other as Class)]);
        terms.sum::<i16>().into()
    }

    /// One term of [`PairCosts::over_blank`].
    #[inline(always)]
    pub fn one_over_blank(&self, class: Class, side: usize, other: Class) -> i32 {
        self.over_blank[index(class, side, other)].into()
    }
}

#[inline(always)]
fn index(class: Class, side: usize, other: Class) -> usize {
    (usize::from(class) % CLASSES * AROUND.len() + side) * CLASSES + usize::from(other)
}

fn all_pairs() -> impl Iterator<Item = (usize, usize, usize)> {
    let classes = || 0..=usize::from(CONTENT);
    (0..AROUND.len()).flat_map(move |side| classes().flat_map(move |a| classes().map(move |b| (a, side, b))))
}

/// Numbers the pairs in the order that they first come, and gives a pair's images its number.
pub fn weight_indices() -> Box<Table<u16>> {
    let (mut indices, mut count) = (Box::new([[[u16::MAX; CLASSES]; AROUND.len()]; CLASSES]), 0);
    for (own, side, other) in all_pairs() {
        if indices[own][side][other] != u16::MAX {
            continue;
        }
        for (signs, is_transposed) in AROUND[4..].iter().flat_map(|signs| [(signs, false), (signs, true)]) {
            let image =
                |offset: [i32; 2]| [0, 1].map(|axis| signs[axis] * offset[axis ^ usize::from(is_transposed)]);
            let [own, other] = [own, other].map(|class| {
                let offset = [class as i32 / SPAN - REACH, class as i32 % SPAN - REACH];
                if class < BLANK.into() { class_of(image(offset)).into() } else { class }
            });
            let side = AROUND.iter().position(|&offset| offset == image(AROUND[side])).unwrap_or(side);
            (indices[own][side][other], indices[other][side ^ 1][own]) = (count, count);
        }
        count += 1;
    }
    indices
}

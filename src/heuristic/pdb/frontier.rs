//! The frontier in one row of a table that is being built, as a bit for each order of the tiles, and what
//! becomes of it when a slide changes a tile's place in the order.

use super::pattern::Dimensions;
use super::ranker::Ranker;
use super::state::reorder;

/// In place of a row's length in words, where that is not known when compiling.
pub const ANY_LENGTH: usize = 0;
/// Rows of up to this many words are permuted four bits at a time. In longer ones, the set bits are fewer than
/// the words of all those images.
const SHORT_ROW: usize = 2;
const NIBBLE: usize = 4;

/// What each value of four bits of a short row becomes.
type Images = [[u64; SHORT_ROW]; 1 << NIBBLE];

pub struct Frontier<'a> {
    pub words: Vec<u64>,
    /// The result of [`Frontier::reorder`].
    pub reordered: Vec<u64>,
    size: usize,
    orders: &'a Ranker,
    tiles: usize,
    digit_bits: u32,
    /// By a tile's old and new place. Made when first needed.
    reorderings: Vec<Reordering>,
    /// A long row as a list of orders, and the same part of the way through a move of several tiles.
    listed: Vec<u16>,
    carried: Vec<u16>,
    /// The reordering that `reordered` has had, and `carried` not yet.
    latest: usize,
    is_carried: bool,
}

#[derive(Clone, Default)]
struct Reordering {
    /// What becomes of each order.
    orders: Vec<u16>,
    /// Only for short rows.
    nibbles: Vec<Images>,
}

impl<'a> Frontier<'a> {
    pub fn new(dimensions: &Dimensions, orders: &'a Ranker) -> Self {
        let (tiles, words) = (dimensions.tiles(), vec![0; orders.all().len().div_ceil(64)]);
        Self {
            reordered: words.clone(),
            words,
            size: 0,
            orders,
            tiles,
            digit_bits: dimensions.digit_bits(),
            reorderings: vec![Reordering::default(); tiles * tiles],
            listed: Vec::new(),
            carried: Vec::new(),
            latest: 0,
            is_carried: false,
        }
    }

    /// The most that one allocates.
    pub fn bytes(dimensions: &Dimensions) -> usize {
        let (orders, pairs) = (dimensions.orders() as usize, dimensions.tiles().pow(2));
        let nibbles = if orders <= 64 * SHORT_ROW { orders.div_ceil(NIBBLE) } else { 0 };
        (pairs + 4) * orders * size_of::<u16>()
            + pairs * (size_of::<Reordering>() + nibbles * size_of::<Images>())
    }

    /// Whether the tiles have more than one order.
    #[inline(always)]
    pub fn has_orders(&self) -> bool {
        self.orders.all().len() > 1
    }

    /// Takes in that `words` have changed, and have `size` bits set.
    #[inline(always)]
    pub fn renew(&mut self, size: usize) {
        self.size = size;
        self.listed.clear();
    }

    /// Moves the tile at one place of each order to another. If `goes_on`, it starts from the last result.
    #[inline(always)]
    pub fn reorder<const WORDS: usize>(&mut self, (old, new): (u32, u32), goes_on: bool) {
        let index = old as usize * self.tiles + new as usize;
        if self.reorderings[index].orders.is_empty() {
            self.reorderings[index] = self.reordering(old, new);
        }
        if WORDS == ANY_LENGTH {
            return self.reorder_long(index, goes_on);
        }
        let (source, mut image) = (if goes_on { &self.reordered } else { &self.words }, [0; SHORT_ROW]);
        for (mut word, nibbles) in
            source[..WORDS].iter().copied().zip(self.reorderings[index].nibbles.chunks(64 / NIBBLE))
        {
            for images in nibbles {
                let part = images[word as usize % images.len()];
                image = [image[0] | part[0], image[1] | part[1]];
                word >>= NIBBLE;
            }
        }
        self.reordered[..WORDS].copy_from_slice(&image[..WORDS]);
    }

    #[inline(always)]
    fn reorder_long(&mut self, index: usize, goes_on: bool) {
        if self.listed.is_empty() {
            list_bits(&self.words, self.size, &mut self.listed);
        }
        if goes_on {
            if !self.is_carried {
                self.carried.clone_from(&self.listed);
            }
            let earlier = &self.reorderings[self.latest].orders;
            self.carried.iter_mut().for_each(|order| *order = earlier[usize::from(*order)]);
        }
        (self.latest, self.is_carried) = (index, goes_on);
        let source = if goes_on { &self.carried } else { &self.listed };
        scatter(source, &self.reorderings[index].orders, &mut self.reordered);
    }

    #[cold]
    fn reordering(&self, old: u32, new: u32) -> Reordering {
        let moved = |&order: &u64| self.orders.ranks().of(reorder(order, old, new, self.digit_bits)) as u16;
        let orders: Vec<_> = self.orders.all().iter().map(moved).collect();
        let images = |nibble: &[u16]| -> Images {
            std::array::from_fn(|value| {
                let set = nibble.iter().enumerate().filter(|(bit, _)| value >> bit & 1 == 1);
                let image: u128 = set.map(|(_, &order)| 1 << order).sum();
                [image as u64, (image >> 64) as u64]
            })
        };
        let is_short = self.words.len() <= SHORT_ROW;
        Reordering {
            nibbles: if is_short { orders.chunks(NIBBLE).map(images).collect() } else { Vec::new() },
            orders,
        }
    }
}

/// Lists the positions of the `size` set bits. It writes eight at a time, to spare a branch on each.
#[inline(always)]
fn list_bits(words: &[u64], size: usize, list: &mut Vec<u16>) {
    const STRIDE: usize = 8;
    list.resize(size + STRIDE, 0);
    let mut listed = 0;
    for (index, &word) in words.iter().enumerate() {
        let (mut rest, mut next) = (word, listed);
        listed += word.count_ones() as usize;
        while next < listed {
            for slot in &mut list[next..next + STRIDE] {
                *slot = (index * 64 + rest.trailing_zeros() as usize) as u16;
                rest &= rest.wrapping_sub(1);
            }
            next += STRIDE;
        }
    }
    list.truncate(size);
}

/// Sets the bit of each listed order's image. Neighbours in the list often share a word, and would
/// wait on each other's stores, so it walks four parts of the list abreast.
#[inline(always)]
fn scatter(list: &[u16], reordering: &[u16], words: &mut [u64]) {
    words.fill(0);
    let mut set = |order: u16| {
        let image = usize::from(reordering[usize::from(order)]);
        words[image / 64] |= 1 << (image % 64);
    };
    let part = list.len() / 4;
    for index in 0..part {
        // Not `for_each`, which may stay a call and double the time.
        for lane in 0..4 {
            set(list[lane * part + index]);
        }
    }
    list[4 * part..].iter().for_each(|&order| set(order));
}

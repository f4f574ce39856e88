//! The permutations of a row that moves make, numbered as they are met.

use crate::budget::{Reservation, Stop};
use crate::heuristic::pdb::context::BuildContext;
use crate::heuristic::pdb::state::reorder;
use crate::heuristic::pdb::table::Table;

/// The number of the reordering that changes nothing.
pub const IDENTITY: u16 = 0;
const UNKNOWN: u16 = u16::MAX;

pub struct Reorderings<'a> {
    table: &'a Table,
    tiles: usize,
    /// For each reordering, what becomes of each order.
    images: Vec<Vec<u16>>,
    /// By a reordering and a tile's old and new place, the two together.
    products: Vec<u16>,
    memory: Vec<Reservation>,
}

impl<'a> Reorderings<'a> {
    pub fn new(table: &'a Table, context: &BuildContext) -> Result<Self, Stop> {
        let tiles = table.pattern.dimensions.tiles();
        let mut all = Self { table, tiles, images: Vec::new(), products: Vec::new(), memory: Vec::new() };
        all.number((0..table.orders.all().len()).map(|order| order as u16), context)?;
        Ok(all)
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.images.len()
    }

    /// Adds an item for each reordering that has none, made from what becomes of each order.
    #[cold]
    pub fn extend<T>(&self, items: &mut Vec<T>, make: fn(&[u16]) -> T) {
        items.reserve_exact(self.count() - items.len());
        items.extend(self.images[items.len()..].iter().map(|images| make(images)));
    }

    /// The reordering that is `first`, and then takes the tile at one place to another.
    #[inline(always)]
    pub fn then(&mut self, first: u16, (old, new): (u32, u32), context: &BuildContext) -> Result<u16, Stop> {
        let index = (usize::from(first) * self.tiles + old as usize) * self.tiles + new as usize;
        if self.products[index] == UNKNOWN {
            self.products[index] = if old == new { first } else { self.product(first, old, new, context)? };
        }
        Ok(self.products[index])
    }

    #[cold]
    fn product(&mut self, first: u16, old: u32, new: u32, context: &BuildContext) -> Result<u16, Stop> {
        context.check()?;
        let (orders, width) = (&self.table.orders, self.table.pattern.dimensions.digit_bits());
        let _memory = context.reserve(orders.all().len() * size_of::<u16>())?;
        let moved = |&order: &u16| {
            orders.ranks().of(reorder(orders.all()[usize::from(order)], old.into(), new.into(), width.into()))
        };
        let images: Vec<_> =
            self.images[usize::from(first)].iter().map(|order| moved(order) as u16).collect();
        match self.images.iter().position(|known| *known == images) {
            Some(known) => Ok(known as u16),
            None => self.number(images.into_iter(), context),
        }
    }

    fn number(
        &mut self,
        images: impl ExactSizeIterator<Item = u16>,
        context: &BuildContext,
    ) -> Result<u16, Stop> {
        let number = u16::try_from(self.count()).ok().filter(|&next| next != UNKNOWN).ok_or(Stop::Memory)?;
        let products = self.tiles.pow(2);
        // A vector that grows may hold twice what it needs.
        let listed = 2 * (products * size_of::<u16>() + size_of::<(Vec<u16>, Reservation)>());
        self.memory.push(context.reserve(images.len() * size_of::<u16>() + listed)?);
        self.images.push(images.collect());
        self.products.resize(self.count() * products, UNKNOWN);
        Ok(number)
    }
}

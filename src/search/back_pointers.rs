//! A tree of moves in which each points to the one before, so that many paths share their beginnings.

use crate::budget::{ChargedVec, Memory, Stop};

/// The link that stands for the start.
pub const ROOT: u32 = 0;

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub struct Link<T: Copy> {
    pub item: T,
    /// Always an earlier link.
    pub previous: u32,
}

pub struct BackPointers<T: Copy> {
    links: ChargedVec<Link<T>>,
    /// The length after the last collection.
    live: usize,
}

impl<T: Copy + Default> BackPointers<T> {
    pub fn new(memory: &Memory) -> Result<Self, Stop> {
        Ok(Self { links: ChargedVec::filled(memory, 1, Link::default())?, live: 1 })
    }

    pub fn try_clone(&self) -> Result<Self, Stop> {
        let mut links = ChargedVec::new(self.links.memory());
        links.extend(self.links.iter().copied())?;
        Ok(Self { links, live: self.live })
    }

    #[inline]
    pub fn reserve(&mut self, more: usize) -> Result<(), Stop> {
        self.links.reserve(more)
    }

    /// Returns the number of the first new link.
    #[inline]
    pub fn extend(&mut self, links: impl ExactSizeIterator<Item = Link<T>>) -> Result<u32, Stop> {
        let first = self.links.len() as u32;
        self.links.extend(links).map(|()| first)
    }

    /// Drops every link made after this one.
    #[inline]
    pub fn truncate_after(&mut self, link: u32) {
        self.links.truncate(link as usize + 1);
    }

    /// The items from a link back to the start.
    pub fn back_from(&self, link: u32) -> impl Iterator<Item = T> {
        let links = std::iter::successors(Some(link), |&link| Some(self.links[link as usize].previous));
        links.take_while(|&link| link != ROOT).map(|link| self.links[link as usize].item)
    }

    /// The items from the start to a link.
    pub fn path_to(&self, link: u32) -> Vec<T> {
        let mut path: Vec<_> = self.back_from(link).collect();
        path.reverse();
        path
    }

    /// Whether the tree has doubled, and grown by `slack`, since the last collection.
    #[inline]
    pub fn is_overgrown(&self, slack: usize) -> bool {
        self.links.len() >= 2 * self.live + slack
    }

    /// Drops the links that lead to no leaf, and renumbers the rest in their order. `each_leaf` visits the
    /// numbers that are held outside. A refusal changes nothing.
    pub fn collect_garbage(
        &mut self,
        mut each_leaf: impl FnMut(&mut dyn FnMut(&mut u32)),
    ) -> Result<(), Stop> {
        const LIVE: u32 = 1;
        let mut renumbered = ChargedVec::filled(self.links.memory(), self.links.len(), 0)?;
        each_leaf(&mut |leaf| renumbered[*leaf as usize] = LIVE);
        for link in (1..self.links.len()).rev() {
            if renumbered[link] == LIVE {
                renumbered[self.links[link].previous as usize] = LIVE;
            }
        }
        (renumbered[ROOT as usize], self.live) = (ROOT, 1);
        for link in 1..self.links.len() {
            if renumbered[link] == LIVE {
                let Link { item, previous } = self.links[link];
                self.links[self.live] = Link { item, previous: renumbered[previous as usize] };
                renumbered[link] = self.live as u32;
                self.live += 1;
            }
        }
        self.links.truncate(self.live);
        each_leaf(&mut |leaf| *leaf = renumbered[*leaf as usize]);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_collection_keeps_the_paths_of_the_leaves_and_nothing_else() {
        let (mut random, mut tree) =
            (fastrand::Rng::with_seed(1), BackPointers::new(&Memory::new(1 << 20)).unwrap());
        for item in 1..1000 {
            tree.extend([Link { item, previous: random.u32(..item) }].into_iter()).unwrap();
        }
        let mut leaves = [999, ROOT, 500, 999, 7];
        let paths = leaves.map(|leaf| tree.back_from(leaf).collect::<Vec<_>>());
        tree.collect_garbage(|visit| leaves.iter_mut().for_each(visit)).unwrap();
        assert_eq!(leaves.map(|leaf| tree.back_from(leaf).collect::<Vec<_>>()), paths);
        assert_eq!(tree.links.len(), 1 + std::collections::HashSet::<u32>::from_iter(paths.concat()).len());
    }
}

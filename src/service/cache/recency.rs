//! Values in the order of their last use, each found by an id.
//!
//! An id is an index. The `lru` crate would hash it, at the cost of two more waits for memory at each use.

use slab::Slab;

/// The node that closes the ring: newer than the newest, and older than the oldest.
const END: u32 = 0;

pub struct Recency<T> {
    nodes: Slab<Node<T>>,
}

struct Node<T> {
    value: Option<T>,
    older: u32,
    newer: u32,
}

impl<T> Recency<T> {
    pub fn new() -> Self {
        let mut nodes = Slab::with_capacity(1);
        nodes.insert(Node { value: None, older: END, newer: END });
        Self { nodes }
    }

    pub fn len(&self) -> usize {
        self.nodes.len() - 1
    }

    /// The id may be that of a value that was removed.
    pub fn push(&mut self, value: T) -> u32 {
        let id = self.nodes.insert(Node { value: Some(value), older: END, newer: END });
        let id = u32::try_from(id).expect("no memory holds so many");
        self.link_as_newest(id);
        id
    }

    /// It does not count as a use.
    pub fn peek(&self, id: u32) -> &T {
        self.nodes[id as usize].value.as_ref().expect("it is a value's id")
    }

    pub fn get(&mut self, id: u32) -> &T {
        self.unlink(id);
        self.link_as_newest(id);
        self.peek(id)
    }

    pub fn remove(&mut self, id: u32) -> T {
        self.unlink(id);
        self.nodes.remove(id as usize).value.expect("it is a value's id")
    }

    pub fn oldest(&self) -> Option<u32> {
        Some(self.nodes[END as usize].newer).filter(|&id| id != END)
    }

    fn node(&mut self, id: u32) -> &mut Node<T> {
        &mut self.nodes[id as usize]
    }

    fn unlink(&mut self, id: u32) {
        let &mut Node { older, newer, .. } = self.node(id);
        self.node(older).newer = newer;
        self.node(newer).older = older;
    }

    fn link_as_newest(&mut self, id: u32) {
        let older = std::mem::replace(&mut self.node(END).older, id);
        self.node(older).newer = id;
        let node = self.node(id);
        (node.older, node.newer) = (older, END);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_the_order_of_a_plain_list() {
        let (mut random, mut recency, mut list) = (fastrand::Rng::with_seed(0), Recency::new(), Vec::new());
        for value in 0..5000 {
            if list.is_empty() || random.u8(..5) == 0 {
                list.push((recency.push(value), value));
                continue;
            }
            let at = random.usize(..list.len());
            let (id, value) = list[at];
            match random.u8(..4) {
                0 => assert_eq!(recency.remove(id), list.remove(at).1),
                1 => assert_eq!(*recency.peek(id), value),
                _ => {
                    assert_eq!(*recency.get(id), value);
                    list[at..].rotate_left(1);
                }
            }
            assert_eq!((recency.len(), recency.oldest()), (list.len(), list.first().map(|&(id, _)| id)));
        }
    }
}

//! The biconnected components of a room: its largest parts that no articulation point cuts in two.

use crate::puzzle::Region;

pub struct Component {
    /// The one nearest to the root comes first. In a ring they are in order around it.
    pub cells: Vec<usize>,
    /// The number of independent cycles: none in a bridge, one in a ring.
    pub cycles: usize,
}

/// A depth-first tree of a room, and the components that it reveals (Hopcroft and Tarjan 1973).
pub struct Components {
    /// Each comes after those between it and the root.
    pub all: Vec<Component>,
    /// The room's cells, each after its parent.
    pub preorder: Vec<usize>,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    parent: u16,
    /// The component of the edge to its parent.
    component: u16,
    /// Its place in the preorder, from 1.
    time: u16,
    /// The last time in its subtree.
    latest: u16,
    /// The earliest time that its subtree touches.
    lowpoint: u16,
}

impl Components {
    /// Of the room that holds `root`.
    pub fn new(region: &Region, root: usize) -> Self {
        let (preorder, mut nodes) = depth_first(region, root);
        for &cell in preorder[1..].iter().rev() {
            let node = nodes[cell];
            let lowpoint = region.neighbours(cell).map(|next| nodes[next].time).fold(node.lowpoint, u16::min);
            nodes[cell].lowpoint = lowpoint;
            let parent = &mut nodes[usize::from(node.parent)];
            (parent.lowpoint, parent.latest) =
                (parent.lowpoint.min(lowpoint), parent.latest.max(node.latest));
        }

        let mut all = Vec::new();
        for &cell in &preorder[1..] {
            let Node { parent, time, lowpoint, .. } = nodes[cell];
            let Node { mut component, time: parent_time, .. } = nodes[usize::from(parent)];
            if lowpoint == parent_time {
                component = all.len() as u16;
                all.push(Component { cells: vec![parent.into()], cycles: 0 });
            }
            nodes[cell].component = component;
            let component = &mut all[usize::from(component)];
            component.cells.push(cell);
            component.cycles += region.neighbours(cell).filter(|&next| nodes[next].time < time).count() - 1;
        }
        Self { all, preorder, nodes }
    }

    pub fn root(&self) -> usize {
        self.preorder[0]
    }

    pub fn parent(&self, cell: usize) -> usize {
        self.nodes[cell].parent.into()
    }

    /// The number of the component by which the root reaches a cell other than itself.
    pub fn above(&self, cell: usize) -> Option<usize> {
        (cell != self.root()).then(|| self.nodes[cell].component.into())
    }

    /// Whether the edge from a cell to its parent is on no cycle.
    pub fn hangs_by_bridge(&self, cell: usize) -> bool {
        self.above(cell).is_some_and(|component| self.all[component].cycles == 0)
    }

    /// Whether every way from the root to `cell` takes an edge of `component`.
    pub fn leads_to(&self, component: &Component, cell: usize) -> bool {
        let first = self.nodes[component.cells[1]];
        (first.time..=first.latest).contains(&self.nodes[cell].time)
    }
}

fn depth_first(region: &Region, root: usize) -> (Vec<usize>, Vec<Node>) {
    let (mut preorder, mut nodes) = (Vec::new(), vec![Node::default(); region.shape().cells()]);
    let (mut cell, mut unseen) = (root, Some(root));
    while unseen.is_some() || cell != root {
        if let Some(next) = unseen {
            preorder.push(next);
            let time = preorder.len() as u16;
            nodes[next] = Node { parent: cell as u16, component: 0, time, latest: time, lowpoint: time };
        }
        cell = unseen.unwrap_or(nodes[cell].parent.into());
        unseen = region.neighbours(cell).find(|&next| nodes[next].time == 0);
    }
    (preorder, nodes)
}

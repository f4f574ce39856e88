//! Minimum-cost flow by the primal-dual method, for small whole costs.
//!
//! Each phase finds the shortest distances, and then sends all that it can along shortest paths. There are no
//! more phases than distinct lengths of path, however many units flow.

use crate::budget::{Budget, Stop};

const UNREACHED: i32 = i32::MAX;
const NO_EDGE: u32 = u32::MAX;

/// Edges come in pairs, so `index ^ 1` is the way back.
#[derive(Clone, Copy)]
struct Edge {
    to: u32,
    /// The next edge out of the same node.
    next: u32,
    room: u16,
    cost: i16,
}

#[derive(Clone)]
pub struct Network {
    first: Vec<u32>,
    edges: Vec<Edge>,
}

impl Network {
    pub fn new(nodes: usize) -> Self {
        Self { first: vec![NO_EDGE; nodes], edges: Vec::new() }
    }

    pub fn connect(&mut self, from: usize, to: usize, capacity: u16, cost: u8) {
        for (from, to, room, cost) in [(from, to, capacity, i16::from(cost)), (to, from, 0, -i16::from(cost))]
        {
            let next = std::mem::replace(&mut self.first[from], self.edges.len() as u32);
            self.edges.push(Edge { to: to as u32, next, room, cost });
        }
    }

    /// The least cost of the greatest flow, in which the edges out of `source` take one unit each.
    pub fn least_cost(mut self, source: usize, sink: usize, budget: &Budget) -> Result<u32, Stop> {
        let (mut potentials, mut cost) = (vec![0; self.first.len()], 0);
        while self.raise_potentials(&mut potentials, source, sink) {
            budget.check()?;
            cost += self.augment(&potentials, source, sink) * potentials[sink] as u32;
        }
        Ok(cost)
    }

    /// Dijkstra's search on reduced costs, with a bucket for each distance. False if the sink is out of reach.
    fn raise_potentials(&self, potentials: &mut [i32], source: usize, sink: usize) -> bool {
        let (mut distances, mut buckets) = (vec![UNREACHED; self.first.len()], vec![vec![source]]);
        distances[source] = 0;
        let mut distance = 0;
        while distance < distances[sink] && (distance as usize) < buckets.len() {
            while let Some(node) = buckets[distance as usize].pop() {
                let mut index = if distances[node] == distance { self.first[node] } else { NO_EDGE };
                while let Some(edge) = self.edges.get(index as usize) {
                    let to = edge.to as usize;
                    let reached = distance + i32::from(edge.cost) + potentials[node] - potentials[to];
                    if edge.room > 0 && reached < distances[to] {
                        distances[to] = reached;
                        buckets.resize_with(buckets.len().max(reached as usize + 1), Vec::new);
                        buckets[reached as usize].push(to);
                    }
                    index = edge.next;
                }
            }
            distance += 1;
        }
        let farthest = distances[sink];
        if farthest != UNREACHED {
            potentials.iter_mut().zip(distances).for_each(|(potential, own)| *potential += own.min(farthest));
        }
        farthest != UNREACHED
    }

    /// Sends units along edges of no reduced cost, depth first, and counts them. It tries no edge twice in
    /// vain, so it may leave a few to the next phase, but it always sends one.
    fn augment(&mut self, potentials: &[i32], source: usize, sink: usize) -> u32 {
        let (mut untried, mut on_path) = (self.first.clone(), vec![false; self.first.len()]);
        let (mut path, mut node, mut units) = (Vec::<usize>::new(), source, 0);
        on_path[source] = true;
        loop {
            if node == sink {
                for index in path.drain(..) {
                    self.edges[index].room -= 1;
                    self.edges[index ^ 1].room += 1;
                    on_path[self.edges[index].to as usize] = false;
                }
                (node, units) = (source, units + 1);
            } else if let Some(edge) = self.edges.get(untried[node] as usize) {
                let to = edge.to as usize;
                if edge.room > 0 && !on_path[to] && potentials[node] + i32::from(edge.cost) == potentials[to]
                {
                    path.push(untried[node] as usize);
                    (node, on_path[to]) = (to, true);
                } else {
                    untried[node] = edge.next;
                }
            } else if let Some(index) = path.pop() {
                on_path[node] = false;
                node = self.edges[index ^ 1].to as usize;
                untried[node] = self.edges[index].next;
            } else {
                return units;
            }
        }
    }
}

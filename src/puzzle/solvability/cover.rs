//! Shares out the blanks among the corridors that leave an area.
//!
//! The area's tiles reach as many cells into a corridor as there are blanks that do not end beyond them. So each
//! blank that does relieves them of one wish of the goal, and they must be relieved of all that they cannot meet.
//! With distinct tiles every choice is forced. With repeats this is a covering problem, solved by dynamic
//! programming over what is still missing, which is never more tiles than there are blanks.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::puzzle::Cell;

/// Set cover is NP-hard, so only this many sets of missing tiles are followed. Eight blanks cannot make more.
const MAX_PARTIALS: usize = 256;

/// A corridor, seen from the area.
pub struct Outlet {
    /// The goal on the cells that the area's tiles can reach, furthest first.
    pub wishes: Vec<Cell>,
    /// The numbers of blanks that may end beyond those tiles, in rising order. There is at least one.
    pub allowed: Vec<usize>,
}

impl Outlet {
    /// The wishes that some allowed numbers of blanks relieve, and others do not.
    fn optional(&self) -> &[Cell] {
        &self.wishes[self.allowed[0]..self.allowed[self.allowed.len() - 1]]
    }
}

/// Some choices, and what they leave.
#[derive(Clone)]
struct Partial {
    missing: Vec<Cell>,
    /// The blanks that are left for wildcards.
    spare: usize,
    /// Each outlet that takes more than its least number of blanks, with that number.
    raised: Vec<(usize, usize)>,
}

impl Partial {
    /// Sends one more blank away. Fails if too few are left to relieve all that is missing.
    fn relieve(&mut self, wish: Cell) -> Option<()> {
        if let Ok(found) = self.missing.binary_search(&wish) {
            self.missing.remove(found);
        }
        self.spare = self.spare.checked_sub(usize::from(wish != Cell::BLANK))?;
        (self.missing.len() <= self.spare).then_some(())
    }
}

pub struct Shares {
    /// By the number of blanks that leave by the last corridor: how many may leave by each outlet.
    pub by_last: Vec<Option<Vec<usize>>>,
    /// Whether every choice was followed. If not, a `None` proves nothing.
    pub is_complete: bool,
}

/// `missing` is sorted, and like `spare` it counts all the cells that the area's tiles can reach.
pub fn share_blanks(missing: Vec<Cell>, spare: usize, outlets: &[Outlet], last: &[Cell]) -> Shares {
    let mut shares = vec![None; last.len() + 1];
    let (partials, is_complete) =
        cheapest_covers(missing, spare, outlets, last).unwrap_or((Vec::new(), true));
    for mut partial in partials {
        for (leaving, share) in shares.iter_mut().enumerate() {
            if partial.missing.is_empty() && share.is_none() {
                let mut blanks: Vec<_> = outlets.iter().map(|outlet| outlet.allowed[0]).collect();
                partial.raised.iter().for_each(|&(outlet, raised)| blanks[outlet] = raised);
                *share = Some(blanks);
            }
            if last.get(leaving).and_then(|&wish| partial.relieve(wish)).is_none() {
                break;
            }
        }
    }
    Shares { by_last: shares, is_complete }
}

/// For each set of tiles that `outlets` can leave missing, the choices that spare the most blanks, and whether
/// those are all the sets.
fn cheapest_covers(
    missing: Vec<Cell>,
    spare: usize,
    outlets: &[Outlet],
    last: &[Cell],
) -> Option<(Vec<Partial>, bool)> {
    let mut least = Partial { missing, spare, raised: Vec::new() };
    for Outlet { wishes, allowed } in outlets {
        wishes[..allowed[0]].iter().try_for_each(|&wish| least.relieve(wish))?;
    }
    let order = scarcest_first(outlets, &least.missing);
    let mut last_chances = BTreeMap::new();
    for (turn, &number) in order.iter().enumerate() {
        last_chances.extend(outlets[number].optional().iter().map(|&wish| (wish, turn)));
    }
    last_chances.extend(last.iter().map(|&wish| (wish, order.len())));

    let (mut partials, mut is_complete) = (vec![least], true);
    for (turn, &number) in order.iter().enumerate() {
        let Outlet { wishes, allowed } = &outlets[number];
        for index in 0..partials.len() {
            let mut partial = partials[index].clone();
            for pair in allowed.windows(2) {
                let before = partial.missing.len();
                if before == 0 || wishes[pair[0]..pair[1]].iter().any(|&wish| partial.relieve(wish).is_none())
                {
                    break;
                } else if partial.missing.len() < before {
                    let raised = [&partial.raised[..], &[(number, pair[1])]].concat();
                    partials.push(Partial { missing: partial.missing.clone(), spare: partial.spare, raised });
                }
            }
        }
        let has_a_chance = |wish: &Cell| last_chances.get(wish).is_some_and(|&chance| chance > turn);
        partials.retain(|partial| partial.missing.iter().all(has_a_chance));
        partials.sort_by(|a, b| a.missing.cmp(&b.missing).then(b.spare.cmp(&a.spare)));
        partials.dedup_by(|a, b| a.missing == b.missing);
        if partials.len() > MAX_PARTIALS {
            partials.sort_by_key(|partial| {
                (Reverse(partial.spare.saturating_sub(partial.missing.len())), partial.missing.len())
            });
            partials.truncate(MAX_PARTIALS);
            is_complete = false;
        }
    }
    Some((partials, is_complete))
}

/// The outlets that can relieve something missing, in an order that settles one kind after another. The sets of
/// missing tiles then differ in few kinds at a time, which keeps them few.
fn scarcest_first(outlets: &[Outlet], missing: &[Cell]) -> Vec<usize> {
    let mut by_kind = BTreeMap::<Cell, BTreeSet<usize>>::new();
    for (number, outlet) in outlets.iter().enumerate() {
        for wish in outlet.optional().iter().filter(|wish| missing.binary_search(wish).is_ok()) {
            by_kind.entry(*wish).or_default().insert(number);
        }
    }
    let mut order = Vec::new();
    while let Some(&next) = by_kind.values().min_by_key(|left| left.len()).and_then(BTreeSet::first) {
        order.push(next);
        by_kind.retain(|_, left| {
            left.remove(&next);
            !left.is_empty()
        });
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each outlet relieves two of the kinds, or nothing. There is a blank for each kind.
    fn share_among_all_pairs(kinds: usize) -> Shares {
        let pairs = (1..=kinds).flat_map(|a| (1..a).map(move |b| [a, b].map(Cell::from_index)));
        let outlets: Vec<_> = pairs.map(|pair| Outlet { wishes: pair.into(), allowed: vec![0, 2] }).collect();
        share_blanks((1..=kinds).map(Cell::from_index).collect(), kinds, &outlets, &[])
    }

    #[test]
    fn a_failure_is_a_proof_only_if_every_choice_was_followed() {
        let outcome = |kinds| {
            let Shares { by_last, is_complete } = share_among_all_pairs(kinds);
            (by_last[0].as_ref().map(|shares| shares.iter().sum::<usize>()), is_complete)
        };
        assert_eq!(outcome(7), (None, true));
        assert_eq!(outcome(8), (Some(8), true));
        assert_eq!(outcome(41), (None, false));
    }
}

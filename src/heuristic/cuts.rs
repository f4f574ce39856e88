//! Counts the tiles that must cross each cut between two neighbouring lines.
//!
//! For distinct tiles this sums to the Manhattan distance. It also holds for repeats and wildcards, and
//! it sees the slides that only bring a blank back over a cut, or over to the work.

use crate::puzzle::{Cell, Domain, pieces};

const BLANK: usize = Cell::BLANK.index();

/// The net number of some kind that may cross a cut forward, toward higher lines, on the way to a goal.
#[derive(Clone, Copy, Default)]
struct Flow {
    least: i16,
    most: i16,
}

impl Flow {
    fn of_one(net: i16) -> Self {
        Self { least: net, most: net }
    }

    fn after(self, crossed: i16) -> Self {
        Self { least: self.least - crossed, most: self.most - crossed }
    }

    /// The crossings that cannot be avoided: forward, then backward.
    fn needs(self) -> [i16; 2] {
        [self.least.max(0), (-self.most).max(0)]
    }
}

#[derive(Clone, Copy, Default)]
struct Cut {
    /// The tiles that must cross forward and backward.
    needs: [i16; 2],
    blanks: Flow,
}

impl Cut {
    fn tile_crossings(self) -> u32 {
        (self.needs[0] + self.needs[1]) as u32
    }

    /// Blanks cross against the tiles, so any imbalance beyond their own flow must be undone.
    fn crossings(self) -> u32 {
        let net = self.needs[1] - self.needs[0];
        self.tile_crossings() + u32::from(net.abs_diff(net.max(self.blanks.least).min(self.blanks.most)))
    }
}

#[derive(Clone, Copy)]
enum Role {
    /// A lone tile, bound for this line.
    Homed(u8),
    /// A kind that is counted in bulk, whose flows start at this index.
    Pooled(u32),
}

/// The cuts across one axis. Cut `n` lies between lines `n` and `n + 1`.
#[derive(Clone)]
pub struct Cuts {
    cuts: Vec<Cut>,
    roles: Vec<Role>,
    flows: Vec<Flow>,
    /// A bit for each cut that something must cross.
    busy: u128,
    /// The slides along this axis that the tiles need for their own sake.
    pub tile_crossings: u32,
    crossings: u32,
}

impl Cuts {
    pub fn new(domain: &Domain, axis: usize) -> Self {
        let Domain { grid, only_homes, .. } = domain;
        let count = grid.shape().lines()[axis] - 1;
        let mut pooled = Vec::new();
        let role = |code: usize| match only_homes[code] {
            Some(home) => Role::Homed(grid.line(home.into(), axis) as u8),
            None => {
                pooled.push(code);
                Role::Pooled(((pooled.len() - 1) * count) as u32)
            }
        };
        let roles: Vec<_> = (0..only_homes.len()).map(role).collect();
        let flows = pooled_flows(domain, axis, &roles, &pooled);

        let mut cuts = homed_needs(domain, axis, &roles);
        for (&code, flows) in pooled.iter().zip(flows.chunks(count.max(1))) {
            for (cut, flow) in cuts.iter_mut().zip(flows) {
                match code {
                    BLANK => cut.blanks = *flow,
                    _ => cut.needs = [0, 1].map(|way| cut.needs[way] + flow.needs()[way]),
                }
            }
        }
        Self {
            busy: cuts.iter().rev().fold(0, |busy, cut| busy << 1 | u128::from(cut.crossings() > 0)),
            tile_crossings: cuts.iter().map(|cut| cut.tile_crossings()).sum(),
            crossings: cuts.iter().map(|cut| cut.crossings()).sum(),
            cuts,
            roles,
            flows,
        }
    }

    /// Follows a tile from one line to the next.
    #[inline]
    pub fn slide(&mut self, code: usize, from: usize, to: usize) {
        let (index, crossed) = (from.min(to), to as i16 - from as i16);
        let flow = match self.roles[code] {
            Role::Homed(home) => Flow::of_one(i16::from(usize::from(home) > index) - i16::from(from > index)),
            Role::Pooled(first) => {
                let flow = &mut self.flows[first as usize + index];
                std::mem::replace(flow, flow.after(crossed))
            }
        };
        let (old, before, after) = (self.cuts[index], flow.needs(), flow.after(crossed).needs());
        let needs = [0, 1].map(|way| old.needs[way] + after[way] - before[way]);
        let new = Cut { needs, blanks: old.blanks.after(-crossed) };
        self.cuts[index] = new;
        self.tile_crossings = self.tile_crossings + new.tile_crossings() - old.tile_crossings();
        self.crossings = self.crossings + new.crossings() - old.crossings();
        self.busy = self.busy & !(1 << index) | u128::from(new.crossings() > 0) << index;
    }

    /// All the slides needed along this axis.
    pub fn crossings(&self) -> u32 {
        self.crossings
    }

    /// The other cuts that a lone blank must cross, to reach the busy ones and all of `lines`, its own among them.
    pub fn idle_cuts(&self, lines: u128) -> u32 {
        let lines = lines | self.busy | self.busy << 1;
        lines.ilog2() - lines.trailing_zeros() - self.busy.count_ones()
    }

    /// The pushes of whole runs needed along this axis: each goes one way, and crosses a cut once at most.
    pub fn pushes(&self) -> u32 {
        let most = |of: fn(&Cut) -> u32| self.cuts.iter().map(of).max().unwrap_or(0);
        most(|cut| cut.crossings()).max(most(|cut| cut.needs[0] as u32) + most(|cut| cut.needs[1] as u32))
    }
}

fn homed_needs(domain: &Domain, axis: usize, roles: &[Role]) -> Vec<Cut> {
    let mut changes = vec![[0; 2]; domain.grid.shape().lines()[axis]];
    for (cell, code) in pieces(domain.puzzle.start()) {
        if let Role::Homed(home) = roles[code] {
            let (line, home) = (domain.grid.line(cell, axis), usize::from(home));
            changes[line.min(home)][usize::from(home < line)] += 1;
            changes[line.max(home)][usize::from(home < line)] -= 1;
        }
    }
    changes.pop();
    let mut cut = Cut::default();
    let next_cut = |change: [i16; 2]| {
        cut.needs = [0, 1].map(|way| cut.needs[way] + change[way]);
        cut
    };
    changes.into_iter().map(next_cut).collect()
}

fn pooled_flows(domain: &Domain, axis: usize, roles: &[Role], pooled: &[usize]) -> Vec<Flow> {
    let (count, goal) = (domain.grid.shape().lines()[axis] - 1, domain.puzzle.goal());
    let line = |cell: usize| domain.grid.line(cell, axis);
    // By kind and line: how many more the start holds than the goal names.
    let mut surplus = vec![0_i16; pooled.len() * count];
    for (board, sign) in [(domain.puzzle.start(), 1), (goal, -1)] {
        for (cell, code) in pieces(board).filter(|&(cell, _)| line(cell) < count) {
            if let Role::Pooled(first) = roles[code] {
                surplus[first as usize + line(cell)] += sign;
            }
        }
    }
    let mut wildcards = vec![0_i16; count + 1];
    domain.goal.wildcards().for_each(|cell| wildcards[line(cell)] += 1);
    let all_wildcards: i16 = wildcards.iter().sum();

    let mut flows = Vec::with_capacity(surplus.len());
    for (&code, surplus) in pooled.iter().zip(surplus.chunks(count.max(1))) {
        let (spare, mut behind, mut room_behind) = (domain.goal.spare(code) as i16, 0, 0);
        flows.extend(surplus.iter().zip(&wildcards).map(|(surplus, room)| {
            (behind, room_behind) = (behind + surplus, room_behind + room);
            let must_stay = (spare - (all_wildcards - room_behind)).max(0);
            Flow { least: behind - spare.min(room_behind), most: behind - must_stay }
        }));
    }
    flows
}

//! Starts like any other at a distance, by rejection sampling of unguided random walks.
//!
//! A walk's length is adjusted until its end is as often too near as too far. Long walks end as shuffles do.

use super::random::Random;
use super::request::Request;
use super::walks::RandomWalks;
use crate::budget::Stop;
use crate::puzzle::Cell;

/// The walks of one round.
const SAMPLES: usize = 96;
/// A walk that ends too far is shortened by this fraction.
const SHORTENING: u32 = 8;
/// A walk is at most this many times the distance, and never longer than the next.
const MOST_STRETCH: u32 = 32;
const LONGEST_WALK: u32 = 1 << 14;

pub(super) struct Typical<'a> {
    request: &'a Request<'a>,
    walks: RandomWalks<'a>,
    /// A walk has twice this many moves more than the distance, which keeps its parity.
    slack: u32,
}

impl<'a> Typical<'a> {
    pub fn new(request: &'a Request<'a>) -> Result<Self, Stop> {
        Ok(Self { request, walks: RandomWalks::new(request)?, slack: 0 })
    }

    /// One round, which may find none.
    pub fn attempt(&mut self, random: &mut Random) -> Result<Option<Vec<Cell>>, Stop> {
        let (wanted, mut has_passed) = (self.request.distance, false);
        for _ in 0..SAMPLES {
            let board = self.walks.unguided((wanted + 2 * self.slack).min(LONGEST_WALK), random)?;
            match self.request.measure_within(&board)? {
                Some(distance) if distance == wanted => return Ok(Some(board)),
                Some(distance) => {
                    self.slack = (self.slack + wanted - distance).min(wanted * MOST_STRETCH / 2)
                }
                None => (self.slack, has_passed) = (self.slack - self.slack.div_ceil(SHORTENING), true),
            }
        }
        // Hardly any shuffle is this far, so only a climb gets there.
        if has_passed { Ok(None) } else { self.walks.attempt(random) }
    }
}

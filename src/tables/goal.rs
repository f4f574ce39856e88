//! One goal's tables, and the search time with which it earns better ones.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::heuristic::Heuristic;
use super::recipe::{Recipe, TIER_COUNT, TIERS};
use super::shelf::Shelf;
use super::target::Target;

/// The first tables cost so little that a goal pays only this share of their price.
const FIRST_TIER_DISCOUNT: u32 = 16;
/// Trivial puzzles are solved sooner than their tables could even be chosen.
const BEFORE_ANY_OFFER: Duration = Duration::from_micros(100);
/// Below this price, a tier is not worth a look for stronger tables on disk.
const WORTH_A_LOOK: Duration = Duration::from_millis(10);

pub struct Goal {
    pub target: Arc<Target>,
    /// With the time that it took to build.
    heuristic: Mutex<Option<(Arc<Heuristic>, Duration)>>,
    account: Mutex<Account>,
}

#[derive(Default)]
struct Account {
    /// Search time since the last upgrade.
    spent: Duration,
    /// The tiers below this one are behind.
    next_tier: usize,
    offer: Option<Offer>,
    is_upgrading: bool,
}

/// The next tables that a goal can earn.
#[derive(Clone)]
pub struct Offer {
    pub tier: usize,
    pub recipe: Arc<Recipe>,
    /// An estimate of the time that getting them takes.
    pub price: Duration,
    /// The price counts on files, which may turn out to be damaged.
    pub is_at_hand: bool,
}

/// Leave to install tables for a goal.
pub struct Upgrade {
    pub goal: Arc<Goal>,
    pub offer: Offer,
    /// It keeps other claims away until dropped.
    is_claim: bool,
}

impl Offer {
    pub fn new(target: &Target, tier: usize, shelf: &Shelf, most_bytes: usize) -> Option<Self> {
        let recipe = Recipe::new(target, TIERS[tier]).filter(|recipe| recipe.peak_bytes() <= most_bytes)?;
        let price = recipe.patterns().into_iter().map(|pattern| shelf.price(pattern)).sum();
        let is_at_hand = recipe.patterns().into_iter().all(|pattern| shelf.is_at_hand(pattern));
        Some(Self { tier, recipe: Arc::new(recipe), price, is_at_hand })
    }
}

impl Goal {
    pub fn new(target: Target) -> Self {
        Self { target: Arc::new(target), heuristic: Mutex::default(), account: Mutex::default() }
    }

    pub fn heuristic(&self) -> Option<Arc<Heuristic>> {
        self.heuristic.lock().as_ref().map(|(heuristic, _)| Arc::clone(heuristic))
    }

    /// The time that its tables would take to build again.
    pub(super) fn worth(&self) -> Duration {
        self.heuristic.lock().as_ref().map_or(Duration::ZERO, |&(_, worth)| worth)
    }

    /// Counts search time toward better tables.
    pub fn charge(&self, spent: Duration) {
        self.account.lock().spent += spent;
    }

    /// Whether it has no tables, and none to earn.
    pub fn is_beyond_tables(&self) -> bool {
        self.account.lock().next_tier == TIER_COUNT && self.heuristic().is_none()
    }

    /// The upgrade that is due, or else the search time until one is. A goal earns tables by spending as
    /// long on search as they take to build, so it never wastes more than half its time either way.
    pub(super) fn claim(self: &Arc<Self>, shelf: &Shelf, most_bytes: usize) -> Result<Upgrade, Duration> {
        let mut account = self.account.lock();
        if account.is_upgrading {
            return Err(Duration::MAX);
        }
        let heuristic = self.heuristic();
        if heuristic.is_none() && account.spent < BEFORE_ANY_OFFER {
            return Err(BEFORE_ANY_OFFER - account.spent);
        }
        if account.offer.is_none() && account.next_tier < TIER_COUNT {
            account.offer = self.next_offer(account.next_tier, shelf, most_bytes);
            if account.offer.is_none() {
                account.next_tier = TIER_COUNT;
            }
        }
        let offer = account.offer.clone().ok_or(Duration::MAX)?;
        let due = if heuristic.is_none() { offer.price / FIRST_TIER_DISCOUNT } else { offer.price };
        if account.spent < due {
            return Err(due - account.spent);
        }
        account.is_upgrading = true;
        Ok(Upgrade { goal: Arc::clone(self), offer, is_claim: true })
    }

    /// The price of the tables that it is earning or getting.
    pub fn next_price(&self) -> Option<Duration> {
        self.account.lock().offer.as_ref().map(|offer| offer.price)
    }

    /// Whether tables that it has earned are being built or read.
    pub fn is_upgrading(&self) -> bool {
        self.account.lock().is_upgrading
    }

    /// Leave to install tables that it has not earned. Meanwhile it can still earn cheaper ones.
    pub(super) fn grant(self: &Arc<Self>, offer: Offer) -> Upgrade {
        Upgrade { goal: Arc::clone(self), offer, is_claim: false }
    }

    /// The next tier that is any stronger, or the strongest that has been built before.
    fn next_offer(&self, tier: usize, shelf: &Shelf, most_bytes: usize) -> Option<Offer> {
        let worth = self.worth();
        let offers = (tier..TIER_COUNT).filter_map(|tier| Offer::new(&self.target, tier, shelf, most_bytes));
        let mut stronger = offers.filter(|offer| offer.recipe.is_exact || offer.recipe.build_time() > worth);
        let next = stronger.next()?;
        if worth.is_zero() || next.price < WORTH_A_LOOK || next.recipe.is_exact {
            return Some(next);
        }
        let is_bargain = |offer: &Offer| offer.is_at_hand && offer.price * 4 < offer.recipe.build_time();
        Some(stronger.rfind(is_bargain).unwrap_or(next))
    }
}

impl Upgrade {
    pub fn install(self, heuristic: Heuristic) {
        let Offer { tier, recipe, .. } = &self.offer;
        let next_tier = if recipe.is_exact { TIER_COUNT } else { tier + 1 };
        let mut account = self.goal.account.lock();
        if next_tier > account.next_tier || self.goal.heuristic().is_none() {
            *self.goal.heuristic.lock() = Some((Arc::new(heuristic), recipe.build_time()));
            (account.next_tier, account.spent, account.offer) = (next_tier, Duration::ZERO, None);
        }
    }

    /// After a failure, the goal must earn its next try, at a fresh price.
    pub fn forfeit(self) {
        let mut account = self.goal.account.lock();
        (account.spent, account.offer) = (Duration::ZERO, None);
    }
}

impl Drop for Upgrade {
    fn drop(&mut self) {
        self.goal.account.lock().is_upgrading &= !self.is_claim;
    }
}

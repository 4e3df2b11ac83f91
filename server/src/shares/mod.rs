//! What each identity has used, over all its connections and tables, and what follows from that.
//!
//! Nearly everyone uses far less than their share and meets none of this. Someone who is *busy*
//! takes turns with the other busy people, on threads that give way to everyone else. Someone past
//! a limit is refused.

mod share;
mod turns;
mod workers;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use brink_protocol::Refused;
use brink_table::PlayerId;

use crate::hub::lock;
use crate::{Clock, Config, Limits};
pub(crate) use share::{Payer, Share};
use turns::Turns;
pub(crate) use workers::Workers;

/// What it costs to read a request and send its answer, which no one thread can measure.
const REQUEST_COST: Duration = Duration::from_micros(50);
/// A request that would have to wait longer than this for its share is refused instead.
const PATIENCE: Duration = Duration::from_millis(250);
/// Refusing at full speed would let a flood keep a core busy.
const REBUKE: Duration = Duration::from_millis(50);
/// Between any two things done for busy people. It bounds what they add to the threads that
/// cannot give way: the network's, and the store's.
const SPACING: Duration = Duration::from_millis(5);

pub(crate) struct Shares {
    terms: Arc<Terms>,
    shares: Mutex<HashMap<PlayerId, Arc<Share>>>,
    busy: Arc<Turns>,
}

struct Terms {
    clock: Clock,
    limits: Limits,
}

impl Shares {
    pub fn new(config: &Config, clock: Clock) -> Self {
        let terms = Arc::new(Terms { clock, limits: config.limits.clone() });
        Self { terms, shares: Mutex::default(), busy: Turns::new(1) }
    }

    pub fn of(&self, player: PlayerId) -> Arc<Share> {
        let new = || Arc::new(Share::new(player, self.terms.clone()));
        lock(&self.shares).entry(player).or_insert_with(new).clone()
    }

    /// Forgets those who have gone and owe nothing.
    pub fn forget_settled(&self) {
        lock(&self.shares).retain(|_, share| Arc::strong_count(share) > 1 || !share.is_settled());
    }

    /// Returns when a request may be carried out. Keep what it gives until that is done.
    pub async fn admit(
        &self,
        share: &Arc<Share>,
        is_orders: bool,
    ) -> Result<Option<tokio::sync::OwnedMutexGuard<()>>, Refused> {
        let (payer, mut alone) = (share.for_requests(), None);
        if payer.is_busy() {
            // One at a time, or many connections could each spend the same last of the share.
            alone = Some(share.one_at_a_time.clone().lock_owned().await);
            let wait = share.work_overdrawn(is_orders);
            if wait > PATIENCE {
                tokio::time::sleep(REBUKE).await;
                return Err(share.too_much_work());
            }
            if !wait.is_zero() {
                tokio::time::sleep(wait).await;
            }
            self.take_turn(&payer, true).await;
        }
        payer.charge(REQUEST_COST);
        Ok(alone)
    }

    /// Returns at once, unless the payer is busy.
    pub async fn take_turn(&self, payer: &Payer, awaited: bool) {
        if payer.is_busy() {
            let turn = self.busy.take(payer, awaited).await;
            tokio::spawn(async move {
                tokio::time::sleep(SPACING).await;
                drop(turn);
            });
        }
    }
}

#[cfg(test)]
impl Shares {
    pub fn for_test() -> (Self, Clock) {
        let clock = Clock::by_hand(brink_protocol::Time(0));
        (Self::new(&Config::default(), clock.clone()), clock)
    }
}

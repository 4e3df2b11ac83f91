//! A queue for a few places, which is fair between people however much each has in it.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use brink_table::PlayerId;
use tokio::sync::oneshot;

use super::Payer;
use crate::hub::lock;

/// After this long, work that nobody is waiting for stops giving way.
const LONG_ENOUGH: Duration = Duration::from_secs(10);

/// Nobody holds two places. The next goes to work that somebody is waiting for, and among that to
/// whoever owes least.
pub(super) struct Turns(Mutex<Queue>);

struct Queue {
    places: usize,
    holders: HashSet<PlayerId>,
    waiting: Vec<Waiter>,
}

struct Waiter {
    payer: Payer,
    gives_way_until: Instant,
    tell: oneshot::Sender<Turn>,
}

/// A place, until it is dropped.
pub(super) struct Turn {
    turns: Arc<Turns>,
    player: PlayerId,
}

impl Turns {
    pub fn new(places: usize) -> Arc<Self> {
        Arc::new(Self(Mutex::new(Queue { places, holders: HashSet::new(), waiting: Vec::new() })))
    }

    /// Joins the queue at once. Dropping the future leaves it.
    pub fn take(self: &Arc<Self>, payer: &Payer, awaited: bool) -> oneshot::Receiver<Turn> {
        let (tell, told) = oneshot::channel();
        let gives_way_until = Instant::now() + if awaited { Duration::ZERO } else { LONG_ENOUGH };
        lock(&self.0).waiting.push(Waiter { payer: payer.clone(), gives_way_until, tell });
        self.call_next();
        told
    }

    fn call_next(self: &Arc<Self>) {
        let next = lock(&self.0).next();
        if let Some(Waiter { payer, tell, .. }) = next {
            tell.send(Turn { turns: self.clone(), player: payer.share.player }).ok();
        }
    }
}

impl Queue {
    fn next(&mut self) -> Option<Waiter> {
        if self.holders.len() >= self.places {
            return None;
        }
        self.waiting.retain(|waiter| !waiter.tell.is_closed());
        let now = Instant::now();
        let (index, _) = (self.waiting.iter().enumerate())
            .filter(|(_, waiter)| !self.holders.contains(&waiter.payer.share.player))
            .min_by_key(|(_, waiter)| (waiter.gives_way_until > now, waiter.payer.repaid_at()))?;
        let waiter = self.waiting.remove(index);
        self.holders.insert(waiter.payer.share.player);
        Some(waiter)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        lock(&self.turns.0).holders.remove(&self.player);
        self.turns.call_next();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shares::Shares;

    fn payers() -> [Payer; 3] {
        let (shares, _) = Shares::for_test();
        [1, 2, 3].map(|id| shares.of(PlayerId(id)).for_bots())
    }

    #[test]
    fn twenty_tables_of_one_person_take_one_place() {
        let (turns, [greedy, other, _]) = (Turns::new(2), payers());
        let mut many: Vec<_> = (0..20).map(|_| turns.take(&greedy, true)).collect();
        let held: Vec<_> = many.iter_mut().filter_map(|turn| turn.try_recv().ok()).collect();
        assert_eq!(held.len(), 1);
        assert!(turns.take(&other, true).try_recv().is_ok());
    }

    #[test]
    fn an_awaited_table_goes_first_and_then_whoever_owes_least() {
        let (turns, [heavy, light, absent]) = (Turns::new(1), payers());
        heavy.charge(Duration::from_secs(1));
        light.charge(Duration::from_millis(1));
        let mut held = turns.take(&heavy, true).try_recv().unwrap();
        let left = turns.take(&absent, true);
        let [last, second, first] = [(&absent, false), (&heavy, true), (&light, true)]
            .map(|(payer, awaited)| turns.take(payer, awaited));
        drop(left);
        for mut next in [first, second, last] {
            assert!(next.try_recv().is_err());
            drop(held);
            held = next.try_recv().unwrap();
        }
    }
}

//! One identity's account. Each thing that it uses is a debt, which time repays at the limit's rate.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use brink_protocol::Refused;
use brink_table::PlayerId;

use super::Terms;
use crate::hub::lock;

/// Owing more than this is being busy.
const BUSY: Duration = Duration::from_secs(2);
/// How far ahead of its rate an identity may work, as when it opens a long game's history.
const WORK_AHEAD: Duration = Duration::from_secs(100);
/// Orders may go further, so that reading a history never costs a turn.
const ORDERS_AHEAD: Duration = Duration::from_secs(130);
/// Bots are never refused. Past this rate they give way to other people's.
const BOTS_MS_PER_SECOND: u32 = 50;
const DAY: Duration = Duration::from_secs(24 * 3600);
const HOUR: Duration = Duration::from_secs(3600);
const RENAMES_PER_HOUR: u32 = 5;
const MEGABYTE: u64 = 1_000_000;

/// When a debt will have been repaid, in microseconds of the steady clock.
#[derive(Default)]
struct Debt(AtomicU64);

impl Debt {
    fn add(&self, more: Duration, now: Duration) {
        self.0.fetch_max(now.as_micros() as u64, Relaxed);
        self.0.fetch_add(more.as_micros() as u64, Relaxed);
    }

    fn left(&self, now: Duration) -> Duration {
        Duration::from_micros(self.0.load(Relaxed)).saturating_sub(now)
    }
}

pub(crate) struct Share {
    pub player: PlayerId,
    pub(super) one_at_a_time: Arc<tokio::sync::Mutex<()>>,
    terms: Arc<Terms>,
    requests: Debt,
    bots: Debt,
    written: Debt,
    renames: Debt,
    /// Bytes on disk, as the store last said.
    stored: AtomicU64,
    /// For its other connections, which signed in under the old name.
    new_name: Mutex<Option<String>>,
}

impl Share {
    pub(super) fn new(player: PlayerId, terms: Arc<Terms>) -> Self {
        Self {
            player,
            one_at_a_time: Arc::default(),
            terms,
            requests: Debt::default(),
            bots: Debt::default(),
            written: Debt::default(),
            renames: Debt::default(),
            stored: AtomicU64::new(0),
            new_name: Mutex::default(),
        }
    }

    fn now(&self) -> Duration {
        self.terms.clock.steady()
    }

    pub(super) fn is_settled(&self) -> bool {
        let now = self.now();
        [&self.requests, &self.bots, &self.written, &self.renames]
            .iter()
            .all(|debt| debt.left(now).is_zero())
    }

    pub fn for_requests(self: &Arc<Self>) -> Payer {
        Payer { share: self.clone(), for_bots: false }
    }

    /// For what its tables do by themselves.
    pub fn for_bots(self: &Arc<Self>) -> Payer {
        Payer { share: self.clone(), for_bots: true }
    }

    /// How long until it may have more work done.
    pub fn work_overdrawn(&self, is_orders: bool) -> Duration {
        let ahead = if is_orders { ORDERS_AHEAD } else { WORK_AHEAD };
        self.requests.left(self.now()).saturating_sub(ahead)
    }

    pub(super) fn too_much_work(&self) -> Refused {
        let most = self.terms.limits.work_ms_per_second;
        let reason = format!(
            "This server does {most} ms of work a second for one person; wait a little, then try again"
        );
        Refused::new(Refused::SLOW_DOWN, reason)
    }

    pub fn wrote(&self, bytes: usize) {
        let daily = u64::from(self.terms.limits.written_megabytes_per_day) * MEGABYTE;
        self.written.add(DAY.mul_f64(bytes as f64 / daily as f64), self.now());
    }

    /// How long until it may write more.
    pub fn writing_overdrawn(&self) -> Duration {
        self.written.left(self.now()).saturating_sub(DAY)
    }

    pub fn may_write(&self) -> Result<(), Refused> {
        if self.writing_overdrawn().is_zero() {
            return Ok(());
        }
        let most = self.terms.limits.written_megabytes_per_day;
        let reason = format!("This server writes {most} MB a day for one person; try again later");
        Err(Refused::new(Refused::LIMIT, reason))
    }

    pub fn now_stores(&self, bytes: u64) {
        self.stored.store(bytes, Relaxed);
    }

    /// Games in play may take it to twice the limit, so that they can be finished.
    pub fn may_store(&self, in_play: bool) -> Result<(), Refused> {
        let most = self.terms.limits.stored_megabytes;
        if self.stored.load(Relaxed) < u64::from(most) * MEGABYTE * (1 + u64::from(in_play)) {
            return Ok(());
        }
        let reason = format!(
            "This server keeps {most} MB of games and messages for one person, and yours have \
             reached that; ask its operator"
        );
        Err(Refused::new(Refused::LIMIT, reason))
    }

    pub fn may_rename(&self) -> Result<(), Refused> {
        if self.renames.left(self.now()) + HOUR / RENAMES_PER_HOUR <= HOUR {
            return Ok(());
        }
        let reason = format!("A name can be changed {RENAMES_PER_HOUR} times an hour; try later");
        Err(Refused::new(Refused::LIMIT, reason))
    }

    pub fn renamed(&self, name: String) {
        self.renames.add(HOUR / RENAMES_PER_HOUR, self.now());
        *lock(&self.new_name) = Some(name);
    }

    pub fn new_name(&self) -> Option<String> {
        lock(&self.new_name).clone()
    }
}

/// Whom some work is for, and which of their two debts it adds to.
#[derive(Clone)]
pub(crate) struct Payer {
    pub share: Arc<Share>,
    for_bots: bool,
}

impl Payer {
    fn debt(&self) -> &Debt {
        if self.for_bots { &self.share.bots } else { &self.share.requests }
    }

    pub fn owed(&self) -> Duration {
        self.debt().left(self.share.now())
    }

    /// Orders payers as [`Payer::owed`] does, with no look at the clock.
    pub fn repaid_at(&self) -> u64 {
        self.debt().0.load(Relaxed)
    }

    pub fn is_busy(&self) -> bool {
        self.owed() > BUSY
    }

    pub fn charge(&self, work: Duration) {
        let rate = match self.for_bots {
            true => BOTS_MS_PER_SECOND,
            false => self.share.terms.limits.work_ms_per_second,
        };
        self.debt().add(work * 1000 / rate, self.share.now());
    }

    /// Does a job on this thread, charges for it, and says what it cost.
    pub fn pay_for<T>(&self, job: impl FnOnce() -> T) -> (T, Duration) {
        let before = thread_time();
        let done = job();
        // The limits are meant for optimised code, which is about this much quicker.
        let slowness = if cfg!(debug_assertions) { 20 } else { 1 };
        let cost = thread_time().saturating_sub(before) / slowness;
        self.charge(cost);
        (done, cost)
    }
}

/// Processor time, so that nobody pays for a machine that is busy with others.
#[cfg(unix)]
fn thread_time() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    time.try_into().unwrap_or_default()
}

#[cfg(not(unix))]
fn thread_time() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> =
        std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}

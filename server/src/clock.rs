//! The server's time. It is the wall clock's, unless that has only just been moved.
//!
//! The wall clock is checked against the steady one, which nobody can set. While they disagree, time
//! stands still, so a wall clock that is wrong for a moment resolves nothing and releases nothing.
//! One that stays where it was put is believed. Time that passed unseen, whether the process was
//! stopped, the machine slept or the clock was put forward, counts as the server being away.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use brink_protocol::Time;
use tokio::sync::watch;

use crate::hub::lock;

/// How far, in milliseconds, the two clocks may part between two readings and still agree.
const DRIFT: u64 = 1000;
/// How long a wall clock that has been moved must stay there.
const DOUBT: Duration = Duration::from_secs(10);
/// The server reads its clock every second, so a gap this long means that it was not running.
const STALL: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
struct Reading {
    wall: Time,
    steady: Duration,
}

impl Reading {
    /// Changes only when the wall clock is moved.
    fn offset(self) -> i64 {
        self.wall.0.cast_signed().saturating_sub(self.steady.as_millis() as i64)
    }

    fn agrees_with(self, other: Self) -> bool {
        self.offset().abs_diff(other.offset()) <= DRIFT
    }
}

/// Where a server gets the time: from the machine, or from a test's own hand.
#[derive(Clone)]
pub struct Clock(Source);

#[derive(Clone)]
enum Source {
    System(Instant),
    ByHand(Arc<watch::Sender<Hand>>),
}

#[derive(Clone, Copy)]
struct Hand {
    reading: Reading,
    /// How much of the steady time has passed with the server running.
    watched: Duration,
}

pub(crate) fn wall_time() -> Time {
    Time(0) + SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

impl Clock {
    /// The machine's own. Nothing here can move it.
    pub fn system() -> Self {
        Self(Source::System(Instant::now()))
    }

    /// A clock that starts at that time, and stands still until it or a clone is moved.
    pub fn by_hand(wall: Time) -> Self {
        let reading = Reading { wall, steady: Duration::ZERO };
        Self(Source::ByHand(Arc::new(watch::Sender::new(Hand {
            reading,
            watched: Duration::ZERO,
        }))))
    }

    /// What the wall clock says.
    pub fn wall(&self) -> Time {
        self.read().reading.wall
    }

    /// Lets time pass, with the server running.
    pub fn advance(&self, span: Duration) {
        self.pass(span, span);
    }

    /// Lets time pass, as if the server's process were stopped meanwhile.
    pub fn stall(&self, span: Duration) {
        self.pass(span, Duration::ZERO);
    }

    /// Moves the wall clock, with no time passing.
    pub fn set_wall(&self, wall: Time) {
        self.change(|hand| hand.reading.wall = wall);
    }

    fn pass(&self, span: Duration, watched: Duration) {
        self.change(|hand| {
            hand.reading.wall = hand.reading.wall + span;
            hand.reading.steady += span;
            hand.watched += watched;
        });
    }

    fn change(&self, change: impl FnOnce(&mut Hand)) {
        if let Source::ByHand(hand) = &self.0 {
            hand.send_modify(change);
        }
    }

    fn read(&self) -> Hand {
        match &self.0 {
            Source::System(start) => Hand {
                reading: Reading { wall: wall_time(), steady: start.elapsed() },
                watched: Duration::ZERO,
            },
            Source::ByHand(hand) => *hand.borrow(),
        }
    }

    /// Time since some start of its own. It never goes back.
    pub(crate) fn steady(&self) -> Duration {
        match &self.0 {
            Source::System(start) => start.elapsed(),
            Source::ByHand(hand) => hand.borrow().reading.steady,
        }
    }

    /// Completes when [`Clock::steady`] has reached that.
    pub(crate) async fn sleep_until(&self, steady: Duration) {
        match &self.0 {
            Source::System(start) => tokio::time::sleep_until((*start + steady).into()).await,
            Source::ByHand(hand) => {
                // Boxed, so that no real server's tasks hold room for it.
                let mut hand = hand.subscribe();
                Box::pin(hand.wait_for(|hand| hand.reading.steady >= steady)).await.ok();
            }
        }
    }
}

/// The time, and since when the server has been there without a break.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Moment {
    pub now: Time,
    pub serving_since: Time,
    /// The wall clock has just been moved, and `now` stands still.
    pub in_doubt: bool,
}

/// One server's judgement of what its clock says.
pub(crate) struct Timekeeper {
    pub clock: Clock,
    judged: Mutex<Judged>,
}

struct Judged {
    believed: Hand,
    /// The first of the readings that have agreed with each other but not with `believed`.
    doubted: Option<Reading>,
    serving_since: Time,
}

impl Timekeeper {
    pub fn new(clock: Clock) -> Self {
        let believed = clock.read();
        let judged = Judged { believed, doubted: None, serving_since: believed.reading.wall };
        Self { clock, judged: Mutex::new(judged) }
    }

    pub fn moment(&self) -> Moment {
        let mut judged = lock(&self.judged);
        judged.take(self.clock.read());
        Moment {
            now: judged.believed.reading.wall,
            serving_since: judged.serving_since,
            in_doubt: judged.doubted.is_some(),
        }
    }
}

impl Judged {
    fn take(&mut self, hand: Hand) {
        let (was, is) = (self.believed.reading, hand.reading);
        let away = if is.agrees_with(was) {
            let watched = hand.watched.saturating_sub(self.believed.watched);
            is.steady.saturating_sub(was.steady + watched) >= STALL
        } else {
            let first = self.doubted.filter(|first| first.agrees_with(is)).unwrap_or(is);
            self.doubted = Some(first);
            if is.steady < first.steady + DOUBT {
                return;
            }
            true
        };
        if away {
            let seconds = (is.wall.0.cast_signed() - was.wall.0.cast_signed()) / 1000;
            tracing::warn!(seconds, "time has jumped, which counts as the server being away");
            self.serving_since = is.wall;
        }
        (self.believed, self.doubted) = (hand, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: Time = Time(1_000_000_000);
    const SECOND: Duration = Duration::from_secs(1);
    const DAY: Duration = Duration::from_secs(86_400);

    fn serving(now: Time, serving_since: Time) -> Moment {
        Moment { now, serving_since, in_doubt: false }
    }

    #[test]
    fn a_stall_is_being_away_and_time_that_was_watched_is_not() {
        let time = Timekeeper::new(Clock::by_hand(START));
        time.clock.advance(DAY);
        time.clock.stall(STALL - SECOND);
        assert_eq!(time.moment(), serving(time.clock.wall(), START));
        time.clock.stall(STALL);
        assert_eq!(time.moment(), serving(time.clock.wall(), time.clock.wall()));
    }

    #[test]
    fn a_wall_clock_that_is_moved_is_believed_only_if_it_stays_there() {
        for wrong in [START + DAY, Time(START.0 - DAY.as_millis() as u64)] {
            let time = Timekeeper::new(Clock::by_hand(START));
            let still = Moment { in_doubt: true, ..serving(START, START) };
            time.clock.set_wall(wrong);
            assert_eq!(time.moment(), still);
            time.clock.set_wall(START);
            assert_eq!(time.moment(), serving(START, START));

            time.clock.set_wall(wrong);
            assert_eq!(time.moment(), still);
            time.clock.advance(DOUBT - SECOND);
            assert_eq!(time.moment(), still);
            time.clock.advance(SECOND);
            assert_eq!(time.moment(), serving(wrong + DOUBT, wrong + DOUBT));
        }
    }
}

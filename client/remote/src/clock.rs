//! A clock that never runs backwards, and that counts the time for which the computer slept.

use std::time::Duration;

use brink_protocol::Time;
use web_time::{Instant, SystemTime};

/// The two clocks may drift this far apart between readings without its being called sleep.
const DRIFT: Duration = Duration::from_secs(2);

/// On most systems the steady clock stops while the lid is closed, and the wall clock does not.
/// A wall clock that is put forward looks the same, and costs one ping.
pub(crate) struct Clock {
    last: (Instant, Time),
    slept: Duration,
}

pub(crate) fn wall() -> Time {
    Time(0) + SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

impl Clock {
    pub(crate) fn new() -> Self {
        Self { last: (Instant::now(), wall()), slept: Duration::ZERO }
    }

    pub(crate) fn now(&mut self) -> Instant {
        self.read(Instant::now(), wall())
    }

    fn read(&mut self, steady: Instant, wall: Time) -> Instant {
        let missed = wall.since(self.last.1).saturating_sub(steady - self.last.0);
        if missed > DRIFT {
            self.slept += missed;
        }
        self.last = (steady, wall);
        steady + self.slept
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sleep_counts_and_a_wall_clock_that_is_put_back_does_not() {
        let (start, seconds) = (Instant::now(), Duration::from_secs);
        let mut clock = Clock { last: (start, Time(1_000_000)), slept: Duration::ZERO };
        let mut read = |steady, wall| clock.read(start + seconds(steady), Time(wall)) - start;
        assert_eq!(read(1, 1_001_400), seconds(1));
        assert_eq!(read(2, 4_602_400), seconds(3602));
        assert_eq!(read(3, 5), seconds(3603));
        assert_eq!(read(4, 1005), seconds(3604));
    }
}

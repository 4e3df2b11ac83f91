//! When a decision falls due: after a span, or weekly in a named time zone.

use std::time::Duration;

use brink_protocol::{Clock, OptionError, TableSettings, Time, TimeAllowed};
use jiff::civil::{self, Weekday};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

pub(crate) const MINUTE: Duration = Duration::from_secs(60);
pub(crate) const HOUR: Duration = Duration::from_secs(3600);
pub(crate) const DAY: Duration = Duration::from_secs(24 * 3600);

/// A time of the week on a zone's wall clock, so it follows daylight saving.
#[derive(Debug, Clone)]
pub struct Weekly {
    day: Weekday,
    time: civil::Time,
    zone: TimeZone,
}

impl Weekly {
    /// Reads `tue 12:00` or `Tuesday 9:30`.
    pub fn parse(text: &str, zone: TimeZone) -> Option<Self> {
        brink_league::calendar::weekly(text).map(|(day, time)| Self { day, time, zone })
    }

    /// Its first occurrence after a moment. A time that the spring change skips falls an hour
    /// later, and one that the autumn change repeats is the first of the two.
    pub fn next_after(&self, moment: Time) -> Option<Time> {
        let moment = Timestamp::from_millisecond(moment.0.try_into().ok()?).ok()?;
        let days = self.zone.to_datetime(moment).date().series(1.day()).take(15);
        days.filter(|date| date.weekday() == self.day)
            .filter_map(|date| self.zone.to_timestamp(date.to_datetime(self.time)).ok())
            .find(|&due| due > moment)
            .and_then(|due| due.as_millisecond().try_into().ok().map(Time))
    }
}

/// A table's time zone, in which its weekly deadlines can all be read.
pub(crate) struct Schedule {
    zone: TimeZone,
}

/// What came before a decision, which decides how near a weekly deadline may be.
#[derive(Clone, Copy)]
pub(crate) enum Follows {
    /// The start, which the host chose.
    Nothing,
    /// A decision with this deadline.
    Decision(Option<Time>),
}

impl Schedule {
    pub fn new(settings: &TableSettings) -> Result<Self, OptionError> {
        let zone = TimeZone::get(&settings.time_zone).map_err(|_| {
            let wanted = "a zone's name, such as America/New_York";
            OptionError::value("time_zone", &settings.time_zone, wanted)
        })?;
        let TableSettings { moves, retreats, builds, .. } = settings;
        for (key, allowed) in
            [("moves_at", moves), ("retreats_at", retreats), ("builds_at", builds)]
        {
            if let TimeAllowed::Weekly(when) = allowed
                && Weekly::parse(when, zone.clone()).is_none()
            {
                return Err(OptionError::value(
                    key,
                    when,
                    "a day and a time, such as \"tue 12:00\"",
                ));
            }
        }
        Ok(Self { zone })
    }

    /// A phase that resolves early must not leave the next one only hours. So weekly moves get half
    /// a week, and retreats and builds half a day unless the schedule itself gives them less.
    pub fn deadline(
        &self,
        allowed: &TimeAllowed,
        clock: Clock,
        follows: Follows,
        now: Time,
    ) -> Option<Time> {
        let earliest = match (follows, clock) {
            (Follows::Nothing, _) => now + HOUR,
            (_, Clock::Moves) => now + 7 * DAY / 2,
            (Follows::Decision(due), _) => {
                let as_scheduled = due.unwrap_or(now).max(now) + HOUR;
                as_scheduled.min(now + DAY / 2)
            }
        };
        match allowed {
            TimeAllowed::Span(span) => Some(now + *span),
            TimeAllowed::Weekly(when) => {
                Weekly::parse(when, self.zone.clone())?.next_after(earliest)
            }
            _ => None,
        }
    }

    /// `Tue 29 Dec 2026 12:00 EST`.
    pub fn wall_clock(&self, time: Time) -> String {
        let moment = Timestamp::from_millisecond(time.0 as i64).unwrap_or(Timestamp::MAX);
        moment.to_zoned(self.zone.clone()).strftime("%a %-d %b %Y %H:%M %Z").to_string()
    }
}

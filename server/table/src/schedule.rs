//! Weekly deadlines in a named time zone.

use brink_protocol::Time;
use jiff::civil::{self, Weekday};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

const DAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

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
        let (day, time) = text.trim().split_once(' ')?;
        let day = day.to_lowercase();
        let day = DAYS.iter().position(|name| day.len() >= 3 && name.starts_with(&day))?;
        let (hour, minute) = time.trim().split_once(':')?;
        Some(Self {
            day: Weekday::from_monday_zero_offset(day as i8).ok()?,
            time: civil::Time::new(hour.parse().ok()?, minute.parse().ok()?, 0, 0).ok()?,
            zone,
        })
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

/// `Tue 29 Dec 2026 12:00 EST`.
pub(crate) fn wall_clock(time: Time, zone: &TimeZone) -> String {
    let moment = Timestamp::from_millisecond(time.0 as i64).unwrap_or(Timestamp::MAX);
    moment.to_zoned(zone.clone()).strftime("%a %-d %b %Y %H:%M %Z").to_string()
}

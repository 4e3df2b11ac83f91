//! Slow games' deadlines as an iCalendar file (RFC 5545).

use brink_protocol::{Clock, TableId, TableSettings, Time, TimeAllowed, Turn};
use jiff::civil::{self, Weekday};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

/// Weekly deadlines are listed one by one, in UTC, so that no calendar needs to know the zone.
const WEEKS: usize = 26;

/// Sequence numbers are the seconds from here to the event, which fit 32 bits until 2088.
const EPOCH: i64 = 1_577_836_800;

struct Event {
    time: Timestamp,
    what: &'static str,
    /// What it is known by, wherever its time has moved to.
    name: String,
}

fn stamp(time: Timestamp) -> String {
    time.strftime("%Y%m%dT%H%M%SZ").to_string()
}

pub const DAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

/// One table's part of a calendar.
pub struct Fixture<'a> {
    pub table: TableId,
    pub name: &'a str,
    pub settings: TableSettings,
    /// What each event's description says.
    pub link: &'a str,
    pub deadline: Option<Time>,
    /// The decision that the deadline belongs to, if that is known.
    pub turn: Option<&'a Turn>,
}

pub fn timestamp(time: Time) -> Timestamp {
    let millis = i64::try_from(time.0).ok();
    millis.and_then(|millis| Timestamp::from_millisecond(millis).ok()).unwrap_or(Timestamp::MAX)
}

/// Reads `tue 12:00` or `Tuesday 9:30`.
pub fn weekly(text: &str) -> Option<(Weekday, civil::Time)> {
    let (day, time) = text.trim().split_once(' ')?;
    let day = day.to_lowercase();
    let is_named =
        |it: &Weekday| day.len() >= 3 && format!("{it:?}").to_lowercase().starts_with(&day);
    let day = Weekday::Monday.cycle_forward().take(7).find(is_named)?;
    let (hour, minute) = time.trim().split_once(':')?;
    let time = civil::Time::new(hour.parse().ok()?, minute.parse().ok()?, 0, 0).ok()?;
    Some((day, time))
}

fn events(&Fixture { ref settings, deadline, turn, .. }: &Fixture, now: Time) -> Vec<Event> {
    let now = timestamp(now);
    let zone = TimeZone::get(&settings.time_zone).unwrap_or(TimeZone::UTC);
    let last_week = zone.to_datetime(now).date().saturating_sub(7.days());
    let deadline = deadline.map(timestamp);
    let (mut events, mut slots) = (Vec::new(), Vec::new());
    for (clock, what) in [
        (Clock::Moves, "moves due"),
        (Clock::Retreats, "retreats due"),
        (Clock::Builds, "builds due"),
    ] {
        let TimeAllowed::Weekly(when) = settings.time_allowed(clock) else { continue };
        let Some((day, time)) = weekly(&when) else { continue };
        let dates = last_week.series(1.day()).filter(|it| it.weekday() == day);
        let times = dates.map_while(|date| zone.to_timestamp(date.to_datetime(time)).ok());
        for time in times.take(WEEKS + 1) {
            let own = |turn: &Turn| turn.clock == clock && time > timestamp(turn.opened);
            if Some(time) <= deadline && turn.is_none_or(own) {
                slots.push(events.len());
            }
            events.push(Event { time, what, name: format!("{}-{}", stamp(time), &what[..1]) });
        }
    }
    // A weekly deadline that has been put back is still the event that was scheduled.
    match (deadline, slots.into_iter().max_by_key(|&slot| events[slot].time)) {
        (Some(time), Some(slot)) => events[slot].time = time,
        (Some(time), None) => {
            let name =
                turn.map_or("open".to_owned(), |turn| format!("decision-{}", turn.decision.0));
            events.push(Event { time, what: "deadline", name });
        }
        (None, _) => {}
    }
    events.retain(|event| event.time > now || Some(event.time) == deadline);
    events.sort_by_key(|event| event.time);
    events
}

/// Each open deadline, and half a year of any weekly schedule. Each event has a reminder two hours
/// ahead, and an id by which a later import replaces it. A deadline that is put back keeps its id,
/// and gets a higher sequence number.
pub fn write(fixtures: &[Fixture], now: Time) -> String {
    let events =
        fixtures.iter().flat_map(|it| events(it, now).into_iter().map(move |event| (it, event)));
    let now = timestamp(now);
    let mut lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Brinkmanship//brink//EN"]
        .map(String::from)
        .to_vec();
    for (fixture, Event { time, what, name }) in events {
        let summary = escape(&format!("{}: {what}", fixture.name));
        lines.extend([
            "BEGIN:VEVENT".to_owned(),
            format!("UID:brinkmanship-{}-{name}", fixture.table),
            format!("SEQUENCE:{}", (time.as_second() - EPOCH).clamp(0, i32::MAX.into())),
            format!("DTSTAMP:{}", stamp(now)),
            format!("DTSTART:{}", stamp(time)),
            format!("SUMMARY:{summary}"),
            format!("DESCRIPTION:{}", escape(fixture.link)),
            "BEGIN:VALARM".to_owned(),
            "ACTION:DISPLAY".to_owned(),
            format!("DESCRIPTION:{summary}"),
            "TRIGGER:-PT2H".to_owned(),
            "END:VALARM".to_owned(),
            "END:VEVENT".to_owned(),
        ]);
    }
    lines.push("END:VCALENDAR".to_owned());
    lines.iter().map(|line| fold(line)).collect()
}

fn escape(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace(';', "\\;").replace(',', "\\,");
    text.replace(char::is_control, " ")
}

/// No line may pass 75 bytes.
fn fold(line: &str) -> String {
    let (mut folded, mut width) = (String::new(), 0);
    for letter in line.chars() {
        if width + letter.len_utf8() > 75 {
            folded.push_str("\r\n ");
            width = 1;
        }
        folded.push(letter);
        width += letter.len_utf8();
    }
    folded + "\r\n"
}

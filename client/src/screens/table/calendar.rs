//! A slow game's deadlines as an iCalendar file (RFC 5545).

use brink_protocol::{Link, TableInfo, TableSettings, Time, TimeAllowed};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

use crate::ui::wording;

/// Weekly deadlines are listed one by one, in UTC, so that no calendar needs to know the zone.
const WEEKS: usize = 26;

/// The open deadline, and half a year of any weekly schedule. Each event has a reminder two hours
/// ahead, and an id by which a later import replaces it.
pub fn calendar(table: &TableInfo, link: &Link, deadline: Option<Time>, now: Time) -> String {
    let now = wording::timestamp(now);
    let settings = TableSettings::read(&table.options, table.seats.len());
    let zone = TimeZone::get(&settings.time_zone).unwrap_or(TimeZone::UTC);
    let mut events: Vec<(Timestamp, &str)> = Vec::new();
    for (allowed, what) in [
        (&settings.moves, "moves due"),
        (&settings.retreats, "retreats due"),
        (&settings.builds, "builds due"),
    ] {
        let TimeAllowed::Weekly(when) = allowed else { continue };
        let Some((day, time)) = wording::weekly(when) else { continue };
        let dates = zone.to_datetime(now).date().series(1.day()).filter(|it| it.weekday() == day);
        let times = dates.map_while(|date| zone.to_timestamp(date.to_datetime(time)).ok());
        events.extend(times.filter(|&time| time > now).take(WEEKS).map(|time| (time, what)));
    }
    let open = deadline.map(wording::timestamp);
    let open = open.filter(|open| events.iter().all(|(time, _)| time != open));
    events.extend(open.map(|time| (time, "deadline")));
    events.sort();

    let stamp = |time: Timestamp| time.strftime("%Y%m%dT%H%M%SZ").to_string();
    let mut lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Brinkmanship//brink//EN"]
        .map(String::from)
        .to_vec();
    for (time, what) in events {
        let summary = escape(&format!("{}: {what}", table.name));
        lines.extend([
            "BEGIN:VEVENT".to_owned(),
            format!("UID:brinkmanship-{}-{}-{}", table.id, stamp(time), &what[..1]),
            format!("DTSTAMP:{}", stamp(now)),
            format!("DTSTART:{}", stamp(time)),
            format!("SUMMARY:{summary}"),
            format!("DESCRIPTION:{}", escape(&link.to_table(table.id).to_string())),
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

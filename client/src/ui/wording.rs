//! Times, options and tables in plain words.

use std::time::Duration;

pub(crate) use brink_league::calendar::{DAYS, timestamp, weekly};
use brink_protocol::{
    Occupant, OptionKind, OptionSpec, Profile, SeatId, TableInfo, TableSettings, Time, TimeAllowed,
};
use jiff::tz::TimeZone;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;
const TWO_DAYS: u64 = 2 * DAY;

pub(crate) fn game_name(id: &str) -> &str {
    brink_rules::by_id(id).map_or(id, |rules| rules.info().name)
}

pub(crate) fn count(number: u64, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// Cut to so many letters, with an ellipsis if it was longer.
pub(crate) fn shortened(text: &str, letters: usize) -> String {
    let short: String = text.chars().take(letters).collect();
    if short == text { short } else { short + "…" }
}

/// With a capital letter.
pub(crate) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Exactly, in the largest unit that fits: `90 seconds`, `2 days`.
pub(crate) fn span(seconds: u64) -> String {
    let units = [(DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")];
    let fits = units.into_iter().find(|(unit, _)| seconds > 0 && seconds.is_multiple_of(*unit));
    let (unit, name) = fits.unwrap_or((1, "second"));
    count(seconds / unit, name)
}

/// Rounded as a person would: `35 minutes`, `2½ hours`.
pub(crate) fn roughly(seconds: u64) -> String {
    let nearest = |unit: u64| (seconds + unit / 2) / unit;
    match nearest(HOUR / 2) {
        _ if seconds < 12 * MINUTE => count(nearest(MINUTE).max(1), "minute"),
        _ if seconds < 55 * MINUTE => count(nearest(5 * MINUTE) * 5, "minute"),
        halves @ ..10 if halves % 2 == 1 => format!("{}½ hours", halves / 2),
        _ if seconds < TWO_DAYS => count(nearest(HOUR), "hour"),
        _ if seconds < 21 * DAY => count(nearest(DAY), "day"),
        _ => count(nearest(7 * DAY), "week"),
    }
}

/// What a clock shows, and how long until that changes.
pub(crate) fn countdown(left: Duration) -> (String, Duration) {
    let millis = left.as_millis() as u64;
    let seconds = millis.div_ceil(1000);
    let (words, unit) = match seconds {
        ..HOUR => (format!("{}:{:02}", seconds / MINUTE, seconds % MINUTE), 1),
        HOUR..TWO_DAYS => {
            (format!("{} h {:02} min", seconds / HOUR, seconds % HOUR / MINUTE), MINUTE)
        }
        TWO_DAYS.. => (format!("{} d {} h", seconds / DAY, seconds % DAY / HOUR), HOUR),
    };
    let change = millis.saturating_sub((seconds - seconds % unit).saturating_sub(1) * 1000);
    (words, Duration::from_millis(change))
}

/// In this computer's zone, with the day if it is not today.
pub(crate) fn moment(time: Time, now: Time) -> String {
    let local = |time| timestamp(time).to_zoned(TimeZone::system());
    let today = local(time).date() == local(now).date();
    local(time).strftime(if today { "%H:%M" } else { "%a %-d %b %H:%M" }).to_string()
}

pub(crate) fn date(time: Time) -> String {
    timestamp(time).to_zoned(TimeZone::system()).strftime("%-d %b %Y").to_string()
}

/// An option's value as a player would say it.
pub(crate) fn value(spec: &OptionSpec, value: &str) -> String {
    let timed = spec.key.ends_with("_seconds");
    match (spec.kind, value, value.parse::<u64>()) {
        (OptionKind::Flag, "true", _) => "Yes".to_owned(),
        (OptionKind::Flag, ..) => "No".to_owned(),
        (_, "none", _) if timed => "No clock".to_owned(),
        (_, "datc", _) => "DATC".to_owned(),
        (_, "open_tribute", _) => "OpenTribute".to_owned(),
        (_, "master", _) => "By the game master".to_owned(),
        (_, "", _) if spec.key == "bots" => "The server's usual".to_owned(),
        (_, "", _) => "None".to_owned(),
        _ if spec.key == OptionSpec::POSITION => {
            format!("From {}", value.split(';').next().unwrap_or_default())
        }
        (_, _, Ok(0)) if timed => "None".to_owned(),
        (_, _, Ok(seconds)) if timed => span(seconds),
        (_, _, Ok(millis)) if spec.key.ends_with("_ms") => format!("{millis} ms"),
        (_, _, Ok(seconds)) if spec.key == "start_at" => {
            moment(Time(0) + Duration::from_secs(seconds), Time(0))
        }
        (OptionKind::Text, ..) => sentence(value),
        _ => sentence(&value.replace(['-', '_'], " ")),
    }
}

/// How fast a table moves.
pub(crate) fn pace(settings: &TableSettings) -> String {
    match &settings.moves {
        TimeAllowed::Weekly(when) => weekly(when).map_or("weekly".to_owned(), |(day, time)| {
            format!("{day:?}s at {} {}", time.strftime("%H:%M"), settings.time_zone)
        }),
        TimeAllowed::Span(allowed) => format!("{} a move", span(allowed.as_secs())),
        _ => "no clock".to_owned(),
    }
}

pub(crate) fn seat_name(table: &TableInfo, seat: SeatId) -> &str {
    table.seats.get(seat.index()).map_or("?", |seat| &seat.title.name)
}

/// Every seat, in the order of their names.
pub(crate) fn seats_by_name(table: &TableInfo) -> Vec<SeatId> {
    let mut seats: Vec<SeatId> = SeatId::all(table.seats.len()).collect();
    seats.sort_by_key(|&seat| seat_name(table, seat));
    seats
}

/// `Paris`, `Paris and Brest`, `Paris, Brest, Gascony and 2 more`.
pub(crate) fn listed(names: impl IntoIterator<Item = String>, most: usize, and: &str) -> String {
    let mut names: Vec<String> = names.into_iter().collect();
    let more = names.split_off(most.min(names.len())).len();
    names.extend((more > 0).then(|| format!("{more} more")));
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {and} {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

pub(crate) fn seat_names(table: &TableInfo, seats: impl IntoIterator<Item = SeatId>) -> String {
    seats.into_iter().map(|seat| seat_name(table, seat)).collect::<Vec<_>>().join(", ")
}

pub(crate) fn occupant(occupant: &Occupant) -> String {
    match occupant {
        Occupant::Person { name } => name.clone().unwrap_or_else(|| "Anonymous".to_owned()),
        Occupant::Bot { level } => format!("{} bot", sentence(level)),
        Occupant::NetworkBot { name: Some(name) } => format!("{name} (bot)"),
        Occupant::NetworkBot { name: None } => "Network bot".to_owned(),
    }
}

pub(crate) fn record(profile: &Profile) -> String {
    let games = count(profile.played.into(), "game");
    match (profile.played, profile.deadlines) {
        (0, 0) => "new here".to_owned(),
        (_, 0) => games,
        _ => format!("{games}, {}% reliable", profile.reliability()),
    }
}

/// Where a link's server is. One behind a relay has no address of its own.
pub(crate) fn whereabouts(link: &brink_protocol::Link) -> String {
    link.relay().map_or_else(|| link.authority(), |relay| format!("a host behind {}", relay.host()))
}

/// `1523`, or while it is provisional `1523?`.
pub(crate) fn rating(rating: &brink_protocol::club::Rating) -> String {
    format!("{}{}", rating.rating, if rating.provisional { "?" } else { "" })
}

/// To two decimals, where it has any.
pub(crate) fn points(points: f64) -> String {
    format!("{}", (points * 100.0).round() / 100.0)
}

/// Where a server's pages are. One behind a relay has none.
pub(crate) fn site(link: &brink_protocol::Link) -> Option<String> {
    link.relay().is_none().then(|| format!("https://{}", link.authority()))
}

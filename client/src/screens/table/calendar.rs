//! One table's deadlines as a calendar file.

use brink_league::calendar::{self, Fixture};
use brink_protocol::{Link, TableInfo, TableSettings, Time, Turn};

/// The open deadline, and half a year of any weekly schedule, as an iCalendar file.
pub fn calendar(table: &TableInfo, link: &Link, deadline: Option<Time>, now: Time) -> String {
    write(table, &link.to_table(table.id).to_string(), deadline, None, now)
}

/// As [`calendar`], for someone who knows which decision the deadline belongs to.
pub(super) fn of_turn(table: &TableInfo, link: &str, turn: Option<&Turn>, now: Time) -> String {
    write(table, link, turn.and_then(|turn| turn.deadline), turn, now)
}

fn write(
    table: &TableInfo,
    link: &str,
    deadline: Option<Time>,
    turn: Option<&Turn>,
    now: Time,
) -> String {
    let settings = TableSettings::read(&table.options, table.seats.len());
    calendar::write(
        &[Fixture { table: table.id, name: &table.name, settings, link, deadline, turn }],
        now,
    )
}

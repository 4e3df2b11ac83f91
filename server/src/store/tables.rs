//! Tables, their steps and their messages. What is inside each is the table crate's business.

use std::ops::Range;

use brink_protocol::{Stage, TableId, Time};
use brink_table::{PlayerId, State, Write};
use rusqlite::{Connection, OptionalExtension, params};

use super::journal::Journal;
use super::packing::{pack, unpack};
use super::requests::{self, Record, Remembered};
use super::summaries::{Member, Summary};
use super::{
    Bookmark, Store, Stored, execute, lobby, millis, moderation, players, results, table_ids, texts,
};
use crate::shares::Payer;

/// Between the wakings of tables that were stored with no time to wake, in milliseconds.
const STAGGER: i64 = 100;

/// A write that is more than the journal holds.
pub(super) struct Filing {
    pub write: Write,
    pub packed: Packed,
    pub members: Vec<(PlayerId, Option<Member>)>,
    pub request: Option<Record>,
    /// The lasting bytes in it that are the sponsor's, and those that are its author's.
    pub kept: [(PlayerId, usize); 2],
}

/// A write's snapshot and steps, made ready before the writer's turn.
pub(super) struct Packed {
    snapshot: Option<Vec<u8>>,
    steps: Vec<(u32, Vec<u8>)>,
}

impl Packed {
    pub fn of(write: &Write) -> Self {
        let snapshot = match &write.state {
            State::Snapshot(snapshot) => Some(pack(snapshot)),
            State::Row(_) => None,
        };
        let steps = write.steps.iter().map(|(number, step)| (*number, pack(step)));
        Self { snapshot, steps: steps.collect() }
    }
}

pub(super) struct Filed {
    pub filed_through: i64,
    /// What the table itself counts for, if it is new.
    pub opening_bytes: usize,
    /// What those two people now keep in all, where that has changed.
    pub totals: [Option<u64>; 2],
}

/// A table as it is stored, but for its steps.
pub(crate) struct Found {
    pub snapshot: String,
    pub rows: Vec<String>,
    pub messages: Vec<String>,
    pub held: Vec<String>,
    /// What those who are at it are now called, unless it is over.
    pub names: Vec<(PlayerId, String)>,
    pub sponsor: PlayerId,
    pub bookmark: Bookmark,
}

pub(super) fn add_row(db: &Connection, table: &str, row: &str) -> rusqlite::Result<()> {
    execute(db, "INSERT INTO table_rows (table_id, body) VALUES (?, ?)", [table, row]).map(drop)
}

pub(super) fn set_wake(db: &Connection, table: &str, wake: Option<i64>) -> rusqlite::Result<()> {
    // Setting a column rewrites its index, even to the same value.
    let sql = "UPDATE tables SET wake = ?2 WHERE id = ?1 AND wake IS NOT ?2";
    execute(db, sql, params![table, wake]).map(drop)
}

/// Says whether the table is new.
fn write_state(
    db: &Connection,
    table: &str,
    write: &Write,
    snapshot: Option<Vec<u8>>,
) -> rusqlite::Result<bool> {
    let stage = match write.stage {
        Stage::Gathering | Stage::ReadyCheck => "gathering",
        Stage::Playing => "playing",
        Stage::Finished => "finished",
        Stage::Cancelled => "cancelled",
    };
    let wake = write.wake.map(millis);
    execute(db, "UPDATE tables SET stage = ?2 WHERE id = ?1 AND stage != ?2", [table, stage])?;
    if let State::Row(row) = &write.state {
        add_row(db, table, row)?;
        return set_wake(db, table, wake).map(|()| false);
    }
    let replace = "UPDATE tables SET wake = ?, snapshot = '', packed = ? WHERE id = ?";
    let is_new = execute(db, replace, params![wake, snapshot, table])? == 0;
    if is_new {
        execute(
            db,
            "INSERT INTO tables VALUES (?, ?, ?, '', ?)",
            params![table, stage, wake, snapshot],
        )?;
        Summary::create(db, table)?;
    } else {
        execute(db, "DELETE FROM table_rows WHERE table_id = ?", [table])?;
    }
    Ok(is_new)
}

fn write_records(db: &Connection, table: &str, write: &Write) -> rusqlite::Result<()> {
    for (sql, rows) in [
        ("INSERT INTO messages VALUES (?, ?, ?)", &write.messages),
        ("REPLACE INTO held VALUES (?, ?, ?)", &write.held),
    ] {
        for (number, body) in rows {
            execute(db, sql, params![table, number, body])?;
        }
    }
    if let Some(first) = write.held_from {
        execute(db, "DELETE FROM held WHERE table_id = ? AND number < ?", params![table, first])?;
    }
    for complaint in &write.complaints {
        let is_public = write.open_complaints.contains(&complaint.message);
        moderation::complain(db, table, complaint, write.at, is_public)?;
    }
    write.result.iter().try_for_each(|result| results::write(db, table, result))?;
    write.credits.iter().try_for_each(|credit| players::credit(db, credit))?;
    write.listing.iter().try_for_each(|listing| lobby::write(db, table, listing))
}

pub(super) fn write(db: &Connection, journal: &Journal, filing: Filing) -> rusqlite::Result<Filed> {
    let Filing { write, packed, members, request, kept: [(sponsor, played), (author, said)] } =
        filing;
    let table = write.table.to_string();
    let mut summary = Summary::read(db, write.table)?;
    let retired = matches!(write.state, State::Snapshot(_));
    let filed_through = journal.file(db, write.table, &mut summary, retired)?;
    let is_new = write_state(db, &table, &write, packed.snapshot)?;
    for (number, step) in &packed.steps {
        // A plain insert: were a phase ever resolved twice, the key would refuse it.
        execute(db, "INSERT INTO steps VALUES (?, ?, '', ?)", params![table, number, step])?;
    }
    let opening_bytes = if is_new { players::BLOCK } else { 0 };
    write_records(db, &table, &write)?;

    for (player, member) in members {
        summary.set_member(db, player, member)?;
    }
    request.iter().try_for_each(|record| requests::write(db, &table, &mut summary, record))?;
    summary.sponsor = sponsor;
    summary.save(db)?;
    // With nothing left to wake for, the spectators have seen the end too.
    if matches!(write.stage, Stage::Finished | Stage::Cancelled) && write.wake.is_none() {
        let sql =
            "UPDATE summaries SET ended = ?, cancelled = ? WHERE table_id = ? AND ended IS NULL";
        execute(db, sql, params![millis(write.at), write.stage == Stage::Cancelled, table])?;
    }
    let totals = [
        players::keep(db, &table, sponsor, played + opening_bytes)?,
        players::keep(db, &table, author, said)?,
    ];
    Ok(Filed { filed_through, opening_bytes, totals })
}

fn read(db: &Connection, id: TableId) -> rusqlite::Result<Option<Found>> {
    let table = id.to_string();
    let sql = "SELECT snapshot, packed, wake, stage IN ('gathering', 'playing') FROM tables
        WHERE id = ? AND stage != 'deleted'";
    let columns = |row: &rusqlite::Row| Ok((unpack(row)?, row.get(2)?, row.get(3)?));
    let found = db.prepare_cached(sql)?.query_row([&table], columns).optional()?;
    let Some((snapshot, wake, is_open)): Option<(String, Option<i64>, bool)> = found else {
        return Ok(None);
    };
    let Summary { sponsor, members, .. } = Summary::read(db, id)?;
    let mut names = Vec::new();
    for &player in members.keys().filter(|_| is_open) {
        let name = super::players::name(db, player.0)?;
        names.extend((!name.is_empty()).then_some((player, name)));
    }
    let all = |sql: &str| texts(db, sql, [&table]);
    let wake = wake.map(|wake| Time(wake.cast_unsigned()));
    Ok(Some(Found {
        snapshot,
        rows: all("SELECT body FROM table_rows WHERE table_id = ? ORDER BY id")?,
        messages: all("SELECT body FROM messages WHERE table_id = ? ORDER BY number")?,
        held: all("SELECT body FROM held WHERE table_id = ? ORDER BY number")?,
        names,
        sponsor,
        bookmark: Bookmark::new(Remembered::read(db, &table)?, members, wake),
    }))
}

impl Store {
    pub async fn table(&self, table: TableId, payer: &Payer) -> Stored<Option<Found>> {
        self.file(table).await?;
        self.read_long(payer, move |db| read(db, table)).await
    }

    pub async fn steps(
        &self,
        table: TableId,
        range: Range<u32>,
        payer: &Payer,
    ) -> Stored<Vec<String>> {
        let sql = "SELECT body, packed FROM steps WHERE table_id = ? AND number >= ? AND number < ? ORDER BY number";
        let read = move |db: &Connection| {
            let key = params![table.to_string(), range.start, range.end];
            db.prepare_cached(sql)?.query_map(key, unpack)?.collect()
        };
        self.read_long(payer, read).await
    }

    pub async fn tables_due(&self, by: Time) -> Stored<Vec<TableId>> {
        self.read(move |db| table_ids(db, "SELECT id FROM tables WHERE wake <= ?", [millis(by)]))
            .await
    }

    pub async fn tables_in_play(&self) -> Stored<Vec<TableId>> {
        let sql =
            "SELECT id FROM tables WHERE stage IN ('gathering', 'playing') AND stage = 'playing'";
        self.read(move |db| table_ids(db, sql, [])).await
    }

    /// Gives each table that a migration marked a time to be woken, so that it can set its own.
    pub async fn stagger_marked_tables(&self, from: Time) -> Stored<()> {
        let sql = "UPDATE tables SET wake = ?1 + place * ?2 FROM
            (SELECT id AS marked, row_number() OVER () AS place FROM tables WHERE wake = 0)
            WHERE id = marked";
        self.write(move |db| db.execute(sql, [millis(from), STAGGER]).map(drop)).await
    }
}

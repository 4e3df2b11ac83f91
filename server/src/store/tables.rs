//! Tables, their steps and their messages. What is inside each is the table crate's business.

use std::ops::Range;

use brink_protocol::{Stage, TableId, Time};
use brink_table::Commit;
use rusqlite::{Connection, params};

use super::{Answered, Store, Stored, lobby, millis, players, requests, texts};

/// A row that keeps its size is changed in place, and only the pages that differ are written.
fn padded(commit: &Commit) -> String {
    let step = if commit.stage == Stage::Playing { 4096 } else { 1 };
    let length = commit.snapshot.len();
    commit.snapshot.clone() + &" ".repeat(length.next_multiple_of(step) - length)
}

fn write(db: &Connection, commit: &Commit) -> rusqlite::Result<()> {
    let table = commit.table.to_string();
    let stage = match commit.stage {
        Stage::Gathering | Stage::ReadyCheck => "gathering",
        Stage::Playing => "playing",
        Stage::Finished => "finished",
        Stage::Cancelled => "cancelled",
    };
    let wake = commit.wake.map(millis);
    db.prepare_cached(
        "INSERT INTO tables VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET snapshot = ?4",
    )?
    .execute(params![table, stage, wake, padded(commit)])?;
    // Setting a column rewrites its index, even to the same value.
    db.prepare_cached(
        "UPDATE tables SET stage = ?2, wake = ?3 WHERE id = ?1 AND (stage, wake) IS NOT (?2, ?3)",
    )?
    .execute(params![table, stage, wake])?;
    // A plain insert: were a phase ever resolved twice, the key would refuse it.
    for (number, body) in &commit.steps {
        db.prepare_cached("INSERT INTO steps VALUES (?, ?, ?)")?
            .execute(params![table, number, body])?;
    }
    for (number, body) in &commit.messages {
        db.prepare_cached("INSERT INTO messages VALUES (?, ?, ?)")?
            .execute(params![table, number, body])?;
    }
    for complaint in &commit.complaints {
        db.prepare_cached("INSERT OR IGNORE INTO complaints VALUES (?, ?, ?, ?, ?, ?, ?)")?
            .execute(params![
                table,
                complaint.message.0 as i64,
                complaint.reporter.0,
                complaint.author.0,
                millis(commit.at),
                complaint.text,
                complaint.reason
            ])?;
    }
    commit.credits.iter().try_for_each(|credit| players::credit(db, credit))?;
    lobby::write(db, commit)
}

fn ids(texts: Vec<String>) -> Vec<TableId> {
    texts.iter().filter_map(|text| text.parse().ok()).collect()
}

impl Store {
    pub async fn commit(&self, commit: Commit, answered: Option<Answered>) -> Stored<()> {
        self.write(move |db| {
            write(db, &commit)?;
            answered.map_or(Ok(()), |answered| requests::write(db, &commit, &answered))
        })
        .await
    }

    pub async fn snapshot(&self, table: TableId) -> Stored<Option<String>> {
        self.read(move |db| {
            Ok(texts(db, "SELECT snapshot FROM tables WHERE id = ?", [table.to_string()])?.pop())
        })
        .await
    }

    pub async fn steps(&self, table: TableId, range: Range<u32>) -> Stored<Vec<String>> {
        let sql = "SELECT body FROM steps WHERE table_id = ? AND number >= ? AND number < ? ORDER BY number";
        self.read(move |db| texts(db, sql, params![table.to_string(), range.start, range.end]))
            .await
    }

    pub async fn messages(&self, table: TableId) -> Stored<Vec<String>> {
        let sql = "SELECT body FROM messages WHERE table_id = ? ORDER BY number";
        self.read(move |db| texts(db, sql, [table.to_string()])).await
    }

    pub async fn tables_due(&self, by: Time) -> Stored<Vec<TableId>> {
        self.read(move |db| {
            texts(db, "SELECT id FROM tables WHERE wake <= ?", [millis(by)]).map(ids)
        })
        .await
    }

    pub async fn tables_in_play(&self) -> Stored<Vec<TableId>> {
        let sql =
            "SELECT id FROM tables WHERE stage IN ('gathering', 'playing') AND stage = 'playing'";
        self.read(move |db| texts(db, sql, []).map(ids)).await
    }
}

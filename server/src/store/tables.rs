//! Tables, their steps and their messages. What is inside each is the table crate's business.

use std::ops::Range;

use brink_protocol::{Reply, Stage, TableId, Time, Uuid};
use brink_table::{Commit, PlayerId};
use rusqlite::{Connection, params};

use super::{Store, Stored, json_rows, lobby, millis, players, texts, to_json};

/// A request and its reply, to be stored with its effect.
pub(crate) struct Answered {
    pub player: PlayerId,
    pub id: Uuid,
    pub reply: Reply,
}

fn write(db: &Connection, commit: &Commit) -> rusqlite::Result<()> {
    let table = commit.table.to_string();
    let stage = match commit.stage {
        Stage::Gathering | Stage::ReadyCheck => "gathering",
        Stage::Playing => "playing",
        Stage::Finished => "finished",
        Stage::Cancelled => "cancelled",
    };
    db.prepare_cached(
        "INSERT INTO tables (id, stage, wake, snapshot) VALUES (?1, ?2, ?3, ?4)
         ON CONFLICT DO UPDATE SET stage = ?2, wake = ?3, snapshot = ?4",
    )?
    .execute(params![table, stage, commit.wake.map(millis), commit.snapshot])?;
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
            if let Some(Answered { player, id, reply }) = answered {
                db.prepare_cached("INSERT OR IGNORE INTO requests VALUES (?, ?, ?, ?)")?.execute(
                    params![player.0, id.as_bytes(), millis(commit.at), to_json(&reply)?],
                )?;
            }
            write(db, &commit)
        })
        .await
    }

    /// The reply that this request has already had.
    pub async fn earlier_reply(&self, player: PlayerId, id: Uuid) -> Stored<Option<Reply>> {
        let sql = "SELECT reply FROM requests WHERE player = ? AND id = ?";
        self.read(move |db| Ok(json_rows(texts(db, sql, params![player.0, id.as_bytes()])?).pop()))
            .await
    }

    pub async fn forget_requests(&self, before: Time) -> Stored<()> {
        self.write(move |db| {
            db.execute("DELETE FROM requests WHERE at < ?", [millis(before)]).map(drop)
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

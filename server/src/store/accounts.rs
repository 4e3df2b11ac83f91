//! What a person does with their own account: settings, recovery, a copy of their data, deletion.

use brink_protocol::{TableId, Time};
use brink_table::PlayerId;
use rusqlite::{Connection, params};
use serde_json::{Value, json};

use super::{
    Papers, Store, Stored, execute, json_rows, millis, players, results, rows, texts, to_json,
};
use crate::shares::Payer;

/// Tables in one page of a person's data.
const PAGE: u32 = 5;
/// Every table at which `?1` has sat or spoken.
const THEIR_TABLES: &str = "SELECT table_id FROM my_games WHERE player = ?1
    UNION SELECT table_id FROM placings WHERE player = ?1 UNION SELECT table_id FROM kept WHERE player = ?1";
const BY_THEM: &str = "table_id = ?2 AND json_valid(body) AND body ->> '$.author.member.id' = ?1";

/// Work that waits for a table's room.
pub(crate) struct Chore {
    pub id: i64,
    pub table: Option<TableId>,
    /// A deleted account, with its neutral name.
    pub forget: Option<(PlayerId, String)>,
}

fn table_data(db: &Connection, player: i64, table: &str) -> rusqlite::Result<Value> {
    let sql = format!("SELECT json_object('at', body -> '$.stamp.at', 'to', body -> 'audience', 'text', body -> 'text')
        FROM messages WHERE {BY_THEM} ORDER BY number");
    let messages: Vec<Value> = json_rows(texts(db, &sql, params![player, table])?);
    let placed = texts(
        db,
        "SELECT body FROM placings WHERE player = ? AND table_id = ?",
        params![player, table],
    )?;
    Ok(json!({"table": table, "result": json_rows::<Value>(placed).pop(), "messages": messages}))
}

fn account_data(db: &Connection, player: i64, now: Time) -> rusqlite::Result<Vec<Value>> {
    let Some(account) = players::account(db, "id", player)? else { return Ok(Vec::new()) };
    let (papers, career) = (account.papers, results::career(db, account.person, true)?);
    let blocked: Vec<_> = papers.blocked.iter().map(|(_, name)| name).collect();
    Ok(vec![json!({
        "profile": career.profile, "ratings": career.ratings, "hidden": papers.hidden, "blocked": blocked,
        "moderator": papers.moderator, "mute": papers.mute(now), "reminders": papers.reminders.is_some(),
    })])
}

impl Store {
    pub async fn set_preferences(&self, id: PlayerId, papers: &Papers) -> Stored<()> {
        let row = (
            papers.hidden,
            to_json(&papers.blocked)?,
            papers.reminders.clone(),
            papers.calendar.clone(),
            id.0,
        );
        self.write(move |db| {
            execute(db, "UPDATE players SET hidden = ?, blocked = ?, reminders = ?, calendar = ? WHERE id = ?", row).map(drop)
        })
        .await
    }

    pub async fn calendar_owner(&self, key: String) -> Stored<Option<PlayerId>> {
        let sql = "SELECT id FROM players WHERE calendar = ? AND NOT banned";
        Ok(self.read(move |db| rows(db, sql, [key], |row| row.get(0).map(PlayerId))).await?.pop())
    }

    /// It replaces any earlier one.
    pub async fn set_code(&self, id: PlayerId, hash: [u8; 32], expires: Time) -> Stored<()> {
        self.write(move |db| {
            execute(db, "REPLACE INTO codes VALUES (?, ?, ?, 0)", (id.0, hash, millis(expires)))
                .map(drop)
        })
        .await
    }

    /// Whose code it is, and whether it has been used.
    pub async fn code(&self, hash: [u8; 32], now: Time) -> Stored<Option<(PlayerId, bool)>> {
        let sql = "SELECT player, used FROM codes WHERE hash = ? AND expires > ?";
        let read = |row: &rusqlite::Row| Ok((PlayerId(row.get(0)?), row.get(1)?));
        Ok(self.read(move |db| rows(db, sql, (hash, millis(now)), read)).await?.pop())
    }

    /// Spends a player's code, and makes that secret theirs and nobody else's.
    pub async fn use_code(&self, id: PlayerId, secret: [u8; 32]) -> Stored<bool> {
        self.write(move |db| {
            if execute(db, "UPDATE codes SET used = 1 WHERE player = ? AND NOT used", [id.0])? == 0
            {
                return Ok(false);
            }
            execute(
                db,
                "UPDATE players SET secret_hash = randomblob(32) WHERE secret_hash = ?",
                [secret],
            )?;
            execute(db, "UPDATE players SET secret_hash = ? WHERE id = ?", (secret, id.0))
                .map(|_| true)
        })
        .await
    }

    /// Some entries of the payer's data, and whether there are more.
    pub async fn my_data(&self, page: u32, now: Time, payer: &Payer) -> Stored<(Vec<Value>, bool)> {
        let player = payer.share.player.0;
        self.read_long(payer, move |db| {
            let sql = format!("{THEIR_TABLES} ORDER BY 1 LIMIT ?2 OFFSET ?3");
            let tables = texts(db, &sql, params![player, PAGE, page.saturating_mul(PAGE)])?;
            let mut entries = if page == 0 { account_data(db, player, now)? } else { Vec::new() };
            for table in &tables {
                entries.push(table_data(db, player, table)?);
            }
            Ok((entries, tables.len() == PAGE as usize))
        })
        .await
    }

    /// The row stays, under a neutral name, for the games that refer to it. No real name's likeness
    /// has a space.
    pub async fn delete_account(&self, id: PlayerId) -> Stored<()> {
        let chores = format!(
            "INSERT INTO chores (table_id, player) SELECT table_id, ?1 FROM ({THEIR_TABLES})"
        );
        self.write(move |db| {
            for sql in [
                "UPDATE players SET deleted = 1, name = 'Former player ' || id, likeness = ' ' || id,
                    secret_hash = randomblob(32), moderator = 0, blocked = '[]', mute_reason = '',
                    reminders = NULL, calendar = NULL WHERE id = ?",
                "DELETE FROM former_names WHERE player = ?",
                "DELETE FROM ratings WHERE player = ?",
                "DELETE FROM codes WHERE player = ?",
                &chores,
            ] {
                execute(db, sql, [id.0])?;
            }
            Ok(())
        })
        .await
    }

    /// The table must be loaded afresh afterwards.
    pub async fn rename_author(&self, table: TableId, id: PlayerId, name: String) -> Stored<()> {
        let sql = format!(
            "UPDATE messages SET body = json_set(body, '$.author.member.name', ?3) WHERE {BY_THEM}"
        );
        self.write(move |db| execute(db, &sql, (id.0, table.to_string(), name)).map(drop)).await
    }

    pub async fn chores(&self) -> Stored<Vec<Chore>> {
        let sql = "SELECT chores.id, table_id, player, name FROM chores LEFT JOIN players ON players.id = player
            ORDER BY chores.id DESC LIMIT 16";
        let read = |row: &rusqlite::Row| {
            let (id, table, player, name): (_, String, Option<i64>, Option<String>) =
                row.try_into()?;
            Ok(Chore { id, table: table.parse().ok(), forget: player.map(PlayerId).zip(name) })
        };
        self.read(move |db| rows(db, sql, [], read)).await
    }

    pub async fn chore_done(&self, id: i64) -> Stored<()> {
        self.write(move |db| execute(db, "DELETE FROM chores WHERE id = ?", [id]).map(drop)).await
    }
}

//! Identities, their records, and what the operator does about them.

use brink_protocol::{Profile, Time};
use brink_table::{Credit, Person, PlayerId, text};
use rusqlite::{Connection, OptionalExtension, ToSql, params};

use super::{Store, Stored, millis};
use crate::admin::Report;

pub(crate) struct Account {
    pub person: Person,
    pub banned: bool,
}

fn account(
    db: &Connection,
    column: &'static str,
    value: impl ToSql,
) -> rusqlite::Result<Option<Account>> {
    let sql = format!(
        "SELECT id, banned, name, played, won, drawn, abandoned, deadlines, missed FROM players WHERE {column} = ?"
    );
    let found = db.prepare_cached(&sql)?.query_row([value], |row| {
        let profile = Profile {
            name: row.get(2)?,
            played: row.get(3)?,
            won: row.get(4)?,
            drawn: row.get(5)?,
            abandoned: row.get(6)?,
            deadlines: row.get(7)?,
            missed: row.get(8)?,
        };
        Ok(Account {
            person: Person { id: PlayerId(row.get(0)?), profile, bot: false },
            banned: row.get(1)?,
        })
    });
    found.optional()
}

pub(super) fn credit(db: &Connection, credit: &Credit) -> rusqlite::Result<()> {
    let Credit { player, won, drawn, abandoned, deadlines, missed } = credit;
    db.prepare_cached(
        "UPDATE players SET played = played + 1, won = won + ?, drawn = drawn + ?, abandoned = abandoned + ?,
         deadlines = deadlines + ?, missed = missed + ? WHERE id = ?",
    )?
    .execute(params![won, drawn, abandoned, deadlines, missed, player.0])
    .map(drop)
}

impl Store {
    pub async fn account(&self, id: PlayerId) -> Stored<Option<Account>> {
        self.read(move |db| account(db, "id", id.0)).await
    }

    pub async fn account_with_secret(&self, hash: [u8; 32]) -> Stored<Option<Account>> {
        self.read(move |db| account(db, "secret_hash", hash)).await
    }

    /// Any name that looks the same will do.
    pub async fn account_named(&self, name: &str) -> Stored<Option<Account>> {
        let likeness = text::likeness(name);
        self.read(move |db| account(db, "likeness", likeness)).await
    }

    /// The secret's account, made if need be. `None` if the name is another's.
    pub async fn enrol(&self, hash: [u8; 32], name: String, now: Time) -> Stored<Option<Account>> {
        let likeness = text::likeness(&name);
        self.write(move |db| {
            db.prepare_cached("INSERT OR IGNORE INTO players (secret_hash, name, likeness, created) VALUES (?, ?, ?, ?)")?
                .execute(params![hash, name, likeness, millis(now)])?;
            account(db, "secret_hash", hash)
        })
        .await
    }

    /// False if the name is another's.
    pub async fn rename(&self, id: PlayerId, name: String) -> Stored<bool> {
        let likeness = text::likeness(&name);
        let sql = "UPDATE OR IGNORE players SET name = ?, likeness = ? WHERE id = ?";
        self.write(move |db| Ok(db.execute(sql, params![name, likeness, id.0])? == 1)).await
    }

    pub async fn set_banned(&self, id: PlayerId, banned: bool) -> Stored<()> {
        self.write(move |db| {
            db.execute("UPDATE players SET banned = ? WHERE id = ?", params![banned, id.0])
                .map(drop)
        })
        .await
    }

    /// The latest 500, newest first.
    pub async fn reports(&self) -> Stored<Vec<Report>> {
        self.read(|db| {
            db.prepare(
                "SELECT at, table_id, reporter.name, author.name, text, reason FROM complaints
                 JOIN players reporter ON reporter.id = reporter JOIN players author ON author.id = author
                 ORDER BY at DESC LIMIT 500",
            )?
            .query_map([], |row| {
                Ok(Report {
                    at: row.get(0)?,
                    table: row.get(1)?,
                    reporter: row.get(2)?,
                    author: row.get(3)?,
                    text: row.get(4)?,
                    reason: row.get(5)?,
                })
            })?
            .collect()
        })
        .await
    }
}

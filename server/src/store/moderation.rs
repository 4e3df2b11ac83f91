//! Reports, bans, mutes and the audit log.

use brink_protocol::club::{self, Desk, Logged, OpenReport, Restraint};
use brink_protocol::{MessageId, TableId, Time};
use brink_table::{Complaint, PlayerId, text};
use rusqlite::{Connection, params};

use super::{Store, Stored, execute, millis, players, rows, time};
use crate::shares::Payer;

/// In each of a moderator's lists, and of the operator's.
const MODERATORS_ROWS: u32 = 50;
const OPERATORS_ROWS: u32 = 500;

/// Ids are not in sequence, since a gap would tell a moderator of a report from a game in play.
pub(super) fn complain(
    db: &Connection,
    table: &str,
    it: &Complaint,
    at: Time,
    is_public: bool,
) -> rusqlite::Result<()> {
    let sql =
        "INSERT OR IGNORE INTO complaints VALUES (?, ?, ?, ?, ?, ?, ?, abs(random() >> 16), 0, ?)";
    let row = params![
        table,
        it.message.0 as i64,
        it.reporter.0,
        it.author.0,
        millis(at),
        it.text,
        it.reason,
        is_public
    ];
    execute(db, sql, row).map(drop)
}

/// A report that tells of a game in play is for the operator alone.
const MAY_READ: &str = "(?1 OR public OR NOT EXISTS
    (SELECT 1 FROM listings WHERE listings.table_id = complaints.table_id AND NOT finished))";

/// The open ones, newest first, each with its table.
fn reports(
    db: &Connection,
    is_operator: bool,
    most: u32,
) -> rusqlite::Result<Vec<(OpenReport, String)>> {
    let sql = format!(
        "SELECT complaints.id, at, reporter.name, author.name, text, reason, table_id FROM complaints
        JOIN players reporter ON reporter.id = reporter JOIN players author ON author.id = author
        WHERE NOT closed AND {MAY_READ} ORDER BY at DESC LIMIT ?2"
    );
    rows(db, &sql, params![is_operator, most], |row| {
        let (id, at, reporter, author, text, reason, table) = row.try_into()?;
        Ok((OpenReport { id, at: time(at), reporter, author, text, reason }, table))
    })
}

fn accounts(
    db: &Connection,
    sql: &str,
    key: impl rusqlite::Params,
    now: Time,
) -> rusqlite::Result<Vec<club::Account>> {
    let mut found = Vec::new();
    for id in rows(db, sql, key, |row| row.get::<_, i64>(0))? {
        found.extend(players::account(db, "id", id)?.map(|it| club::Account {
            name: it.person.profile.name,
            moderator: it.papers.moderator,
            ban: it.papers.ban(now).cloned(),
            mute: it.papers.mute(now).cloned(),
        }));
    }
    Ok(found)
}

impl Store {
    pub async fn report_from_the_lobby(&self, complaint: Complaint, now: Time) -> Stored<()> {
        self.write(move |db| complain(db, "lobby", &complaint, now, true)).await
    }

    pub async fn reports(&self) -> Stored<Vec<(OpenReport, String)>> {
        self.read(|db| reports(db, true, OPERATORS_ROWS)).await
    }

    /// Gives the message and its table, or none for the lobby, if there is such a report.
    pub async fn close_report(
        &self,
        id: i64,
        is_operator: bool,
    ) -> Stored<Option<(MessageId, Option<TableId>)>> {
        let sql = format!(
            "UPDATE complaints SET closed = 1 WHERE id = ?2 AND {MAY_READ} RETURNING message, table_id"
        );
        let read = |row: &rusqlite::Row| {
            Ok((MessageId(row.get::<_, i64>(0)? as u64), row.get::<_, String>(1)?.parse().ok()))
        };
        Ok(self.write(move |db| rows(db, &sql, params![is_operator, id], read)).await?.pop())
    }

    /// Players are listed by name, since the newest would be those who have just sat down somewhere.
    pub async fn desk(
        &self,
        search: &str,
        is_operator: bool,
        now: Time,
        payer: &Payer,
    ) -> Stored<Desk> {
        let (from, most) =
            (text::likeness(search), if is_operator { OPERATORS_ROWS } else { MODERATORS_ROWS });
        self.read_long(payer, move |db| {
            let named = "SELECT id FROM players WHERE likeness BETWEEN ?1 AND ?1 || char(1114111) ORDER BY likeness LIMIT ?2";
            let restrained = "SELECT id FROM players WHERE (banned OR muted_until NOT NULL)
                AND (banned AND ifnull(ban_until > ?1, 1) OR muted_until > ?1) ORDER BY id DESC LIMIT ?2";
            let logged = |row: &rusqlite::Row| Ok(Logged { at: time(row.get(0)?), by: row.get(1)?, what: row.get(2)? });
            Ok(Desk {
                reports: reports(db, is_operator, most)?.into_iter().map(|(report, _)| report).collect(),
                players: accounts(db, named, params![from, most], now)?,
                restrained: accounts(db, restrained, params![millis(now), most], now)?,
                audit: rows(db, "SELECT at, actor, what FROM audit ORDER BY id DESC LIMIT ?", [most], logged)?,
            })
        })
        .await
    }

    pub async fn set_ban(&self, id: PlayerId, ban: Option<Restraint>) -> Stored<()> {
        let sql = "UPDATE players SET banned = ?, ban_until = ?, ban_reason = ? WHERE id = ?";
        let row = (
            ban.is_some(),
            ban.as_ref().and_then(|it| it.until).map(millis),
            ban.map(|it| it.reason).unwrap_or_default(),
            id.0,
        );
        self.write(move |db| execute(db, sql, row).map(drop)).await
    }

    pub async fn set_mute(&self, id: PlayerId, mute: Restraint) -> Stored<()> {
        let sql = "UPDATE players SET muted_until = ?, mute_reason = ? WHERE id = ?";
        self.write(move |db| {
            execute(db, sql, (mute.until.map(millis), mute.reason, id.0)).map(drop)
        })
        .await
    }

    pub async fn set_moderator(&self, id: PlayerId, yes: bool) -> Stored<()> {
        let sql = "UPDATE players SET moderator = ? WHERE id = ?";
        self.write(move |db| execute(db, sql, (yes, id.0)).map(drop)).await
    }

    pub async fn log(&self, Logged { at, by, what }: Logged) -> Stored<()> {
        let sql = "INSERT INTO audit (at, actor, what) VALUES (?, ?, ?)";
        self.write(move |db| execute(db, sql, (millis(at), by, what)).map(drop)).await
    }
}

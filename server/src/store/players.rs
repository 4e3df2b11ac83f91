//! Identities and their records.

use std::time::Duration;

use brink_protocol::club::Restraint;
use brink_protocol::{Profile, Time};
use brink_table::{Credit, Person, PlayerId, text};
use rusqlite::{Connection, OptionalExtension, ToSql, params};

use super::{Store, Stored, execute, millis, time};

/// What people keep is counted in whole blocks of this many bytes, so that most writes can leave
/// their row alone. A new table counts as one.
pub(super) const BLOCK: usize = 16_000;
/// Nobody else can take the old name of someone at a table until the longest delay has passed, so
/// that a name which spectators still see is never another person's.
const NAME_RESERVED: Duration = Duration::from_secs(31 * 24 * 3600);

pub(crate) struct Account {
    pub person: Person,
    pub papers: Papers,
    pub stored_bytes: u64,
}

/// How someone stands with the server and its people.
#[derive(Clone, Default)]
pub(crate) struct Papers {
    pub moderator: bool,
    pub hidden: bool,
    /// The address for their reminders, and the key in their calendar's.
    pub reminders: Option<String>,
    pub calendar: Option<String>,
    /// Each with the name that they then had.
    pub blocked: Vec<(PlayerId, String)>,
    ban: Option<Restraint>,
    mute: Option<Restraint>,
}

impl Papers {
    pub fn ban(&self, now: Time) -> Option<&Restraint> {
        self.ban.as_ref().filter(|it| it.until.is_none_or(|until| until > now))
    }

    pub fn mute(&self, now: Time) -> Option<&Restraint> {
        self.mute.as_ref().filter(|it| it.until > Some(now))
    }
}

pub(super) fn account(
    db: &Connection,
    column: &'static str,
    value: impl ToSql,
) -> rusqlite::Result<Option<Account>> {
    let sql = format!(
        "SELECT id, banned, name, played, won, drawn, abandoned, deadlines, missed, kept,
            ban_until, ban_reason, muted_until, mute_reason, moderator, hidden, blocked, reminders, calendar
        FROM players WHERE {column} = ? AND NOT deleted"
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
        let restraint = |at: usize| -> rusqlite::Result<_> {
            Ok(Restraint {
                until: row.get::<_, Option<i64>>(at)?.map(time),
                reason: row.get(at + 1)?,
            })
        };
        let papers = Papers {
            ban: row.get::<_, bool>(1)?.then_some(restraint(10)?),
            mute: Some(restraint(12)?),
            moderator: row.get(14)?,
            hidden: row.get(15)?,
            reminders: row.get(17)?,
            calendar: row.get(18)?,
            blocked: serde_json::from_str(row.get_ref(16)?.as_str()?).unwrap_or_default(),
        };
        Ok(Account {
            person: Person { id: PlayerId(row.get(0)?), profile, bot: false },
            papers,
            stored_bytes: row.get::<_, i64>(9)?.max(0).cast_unsigned(),
        })
    });
    found.optional()
}

/// A deleted account has a neutral one.
pub(super) fn name(db: &Connection, player: i64) -> rusqlite::Result<String> {
    Ok(super::texts(db, "SELECT name FROM players WHERE id = ?", [player])?
        .pop()
        .unwrap_or_default())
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

fn whole_blocks(bytes: i64) -> i64 {
    bytes - bytes % BLOCK as i64
}

/// Counts bytes at a table as a player's. Gives their new total, if it has changed.
pub(super) fn keep(
    db: &Connection,
    table: &str,
    player: PlayerId,
    bytes: usize,
) -> rusqlite::Result<Option<u64>> {
    if bytes == 0 {
        return Ok(None);
    }
    let mut read = db.prepare_cached("SELECT bytes FROM kept WHERE table_id = ? AND player = ?")?;
    let was = read.query_row(params![table, player.0], |row| row.get(0)).optional()?.unwrap_or(0);
    let is = was + bytes as i64;
    let sql = "INSERT INTO kept VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET bytes = ?3";
    execute(db, sql, params![table, player.0, is])?;
    let more = whole_blocks(is) - whole_blocks(was);
    if more == 0 {
        return Ok(None);
    }
    execute(db, "UPDATE players SET kept = kept + ? WHERE id = ?", [more, player.0])?;
    Ok(account(db, "id", player.0)?.map(|account| account.stored_bytes))
}

/// Gives one player back what they kept at a table, and says whether there was anyone.
pub(super) fn refund_one(db: &Connection, table: &str) -> rusqlite::Result<bool> {
    let mut read =
        db.prepare_cached("SELECT player, bytes FROM kept WHERE table_id = ? LIMIT 1")?;
    let Some((player, bytes)) = read.query_row([table], |row| row.try_into()).optional()? else {
        return Ok(false);
    };
    execute(db, "UPDATE players SET kept = kept - ? WHERE id = ?", [whole_blocks(bytes), player])?;
    execute(db, "DELETE FROM kept WHERE table_id = ? AND player = ?", params![table, player])?;
    Ok(true)
}

/// Who last gave up a name, and until when it is still theirs.
fn former_holder(db: &Connection, likeness: &str) -> rusqlite::Result<Option<(i64, i64)>> {
    let sql = "SELECT player, reserved_until FROM former_names WHERE likeness = ?";
    db.prepare_cached(sql)?.query_row([likeness], |row| row.try_into()).optional()
}

fn reserved_for(db: &Connection, likeness: &str, now: Time) -> rusqlite::Result<Option<PlayerId>> {
    let reserved = former_holder(db, likeness)?.filter(|&(_, until)| until > millis(now));
    Ok(reserved.map(|(player, _)| PlayerId(player)))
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

    /// Whoever has that name or, if nobody has, whoever had it last.
    pub async fn account_known_as(&self, name: &str) -> Stored<Option<Account>> {
        let likeness = text::likeness(name);
        self.read(move |db| {
            match (account(db, "likeness", &likeness)?, former_holder(db, &likeness)?) {
                (None, Some((player, _))) => account(db, "id", player),
                (holder, _) => Ok(holder),
            }
        })
        .await
    }

    /// The secret's account, made if need be. `None` if the name is another's.
    pub async fn enrol(&self, hash: [u8; 32], name: String, now: Time) -> Stored<Option<Account>> {
        let likeness = text::likeness(&name);
        self.write(move |db| {
            if reserved_for(db, &likeness, now)?.is_none() {
                let sql = "INSERT OR IGNORE INTO players (secret_hash, name, likeness, created) VALUES (?, ?, ?, ?)";
                execute(db, sql, params![hash, name, likeness, millis(now)])?;
            }
            account(db, "secret_hash", hash)
        })
        .await
    }

    /// False if the name is another's.
    pub async fn rename(&self, id: PlayerId, name: String, now: Time) -> Stored<bool> {
        let likeness = text::likeness(&name);
        self.write(move |db| {
            let holder = account(db, "likeness", &likeness)?.map(|account| account.person.id);
            if holder.or(reserved_for(db, &likeness, now)?).is_some_and(|other| other != id) {
                return Ok(false);
            }
            let remember = "REPLACE INTO former_names SELECT likeness, id,
                iif(EXISTS (SELECT 1 FROM my_games WHERE player = ?1), ?2, ?3) FROM players WHERE id = ?1";
            execute(db, remember, [id.0, millis(now + NAME_RESERVED), millis(now)])?;
            let sql = "UPDATE players SET name = ?, likeness = ? WHERE id = ?";
            Ok(execute(db, sql, params![name, likeness, id.0])? == 1)
        })
        .await
    }
}

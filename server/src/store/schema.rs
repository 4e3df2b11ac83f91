//! Numbered migrations. A released one never changes; `user_version` counts those applied.

use rusqlite::Connection;

use super::{StoreError, Stored};

const MIGRATIONS: &[&str] = &["
    CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        secret_hash BLOB NOT NULL UNIQUE,
        name TEXT NOT NULL,
        likeness TEXT NOT NULL UNIQUE,
        created INTEGER NOT NULL,
        banned INTEGER NOT NULL DEFAULT 0,
        played INTEGER NOT NULL DEFAULT 0,
        won INTEGER NOT NULL DEFAULT 0,
        drawn INTEGER NOT NULL DEFAULT 0,
        abandoned INTEGER NOT NULL DEFAULT 0,
        deadlines INTEGER NOT NULL DEFAULT 0,
        missed INTEGER NOT NULL DEFAULT 0
    ) STRICT;

    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        stage TEXT NOT NULL,
        wake INTEGER,
        snapshot TEXT NOT NULL
    ) STRICT;
    CREATE INDEX tables_to_wake ON tables (wake) WHERE wake IS NOT NULL;
    CREATE INDEX current_tables ON tables (stage) WHERE stage IN ('gathering', 'playing');

    CREATE TABLE steps (
        table_id TEXT NOT NULL REFERENCES tables,
        number INTEGER NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) STRICT;

    CREATE TABLE messages (
        table_id TEXT NOT NULL REFERENCES tables,
        number INTEGER NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) STRICT;

    -- What the lobby shows: as old as each table's feed.
    CREATE TABLE listings (
        table_id TEXT PRIMARY KEY REFERENCES tables,
        listed INTEGER NOT NULL,
        finished INTEGER NOT NULL,
        started INTEGER NOT NULL,
        created INTEGER NOT NULL,
        game TEXT NOT NULL,
        slow INTEGER NOT NULL,
        open_seats INTEGER NOT NULL,
        body TEXT NOT NULL
    ) STRICT;
    CREATE INDEX lobby ON listings (listed, finished, started, created DESC, game, slow, open_seats);

    CREATE TABLE my_games (
        player INTEGER NOT NULL REFERENCES players,
        table_id TEXT NOT NULL REFERENCES tables,
        finished INTEGER NOT NULL,
        created INTEGER NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (player, table_id)
    ) STRICT;

    -- Each request that changed something, stored with its effect, so that a retry acts once.
    CREATE TABLE requests (
        table_id TEXT NOT NULL,
        player INTEGER NOT NULL,
        id BLOB NOT NULL,
        at INTEGER NOT NULL,
        reply TEXT NOT NULL,
        PRIMARY KEY (table_id, player, id)
    ) STRICT, WITHOUT ROWID;

    CREATE TABLE complaints (
        table_id TEXT NOT NULL REFERENCES tables,
        message INTEGER NOT NULL,
        reporter INTEGER NOT NULL REFERENCES players,
        author INTEGER NOT NULL REFERENCES players,
        at INTEGER NOT NULL,
        text TEXT NOT NULL,
        reason TEXT NOT NULL,
        PRIMARY KEY (table_id, message, reporter)
    ) STRICT;
"];

/// How many migrations a database has had, unless it has had some that this version lacks.
pub(super) fn known_format(db: &Connection) -> Stored<u32> {
    let applied: u32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if applied as usize > MIGRATIONS.len() {
        return Err(StoreError(format!(
            "a newer version wrote it (format {applied}; this version reads up to {}), and it has been left untouched",
            MIGRATIONS.len()
        )));
    }
    Ok(applied)
}

pub(super) fn migrate(db: &mut Connection) -> Stored<()> {
    let applied = known_format(db)?;
    // An order changes a little of several pages, and each is written whole.
    db.pragma_update(None, "page_size", 2048)?;
    db.pragma_update(None, "journal_mode", "WAL")?;
    db.pragma_update(None, "synchronous", "FULL")?;
    for (version, sql) in (1..).zip(MIGRATIONS).skip(applied as usize) {
        let transaction = db.transaction()?;
        transaction.execute_batch(sql)?;
        transaction.pragma_update(None, "user_version", version)?;
        transaction.commit()?;
    }
    Ok(())
}

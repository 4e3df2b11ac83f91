//! Numbered migrations. A released one never changes; `user_version` counts those applied.

use rusqlite::Connection;

use super::{StoreError, Stored};

const MIGRATIONS: &[&str] = &[FIRST, JOURNAL, CLUB];

/// A write changes a little of several pages, and each is written whole.
const PAGE_BYTES: u32 = 512;
/// What `auto_vacuum` reads when free pages can be given back on request.
const INCREMENTAL: u32 = 2;

const FIRST: &str = "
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
";

const JOURNAL: &str = "
    -- Small writes, as they came. `journal.rs` says how they are filed.
    CREATE TABLE journal (
        id INTEGER PRIMARY KEY,
        table_id TEXT NOT NULL,
        wake INTEGER,
        state TEXT NOT NULL,
        standings TEXT NOT NULL,
        request TEXT
    ) STRICT;

    -- Changes since each table's snapshot, once they are filed.
    CREATE TABLE table_rows (
        id INTEGER PRIMARY KEY,
        table_id TEXT NOT NULL,
        body TEXT NOT NULL
    ) STRICT;
    CREATE INDEX rows_by_table ON table_rows (table_id);

    -- What waits for the spectators' delay.
    CREATE TABLE held (
        table_id TEXT NOT NULL,
        number INTEGER NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) STRICT, WITHOUT ROWID;

    ALTER TABLE requests RENAME TO first_requests;
    CREATE TABLE requests (
        table_id TEXT NOT NULL,
        number INTEGER NOT NULL,
        player INTEGER NOT NULL,
        id BLOB NOT NULL,
        at INTEGER NOT NULL,
        reply TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) STRICT, WITHOUT ROWID;
    INSERT INTO requests
        SELECT table_id, row_number() OVER (PARTITION BY table_id ORDER BY at), player, id, at, reply
        FROM first_requests;
    DROP TABLE first_requests;

    CREATE TABLE summaries (
        table_id TEXT PRIMARY KEY,
        filed INTEGER NOT NULL DEFAULT 0,
        sponsor INTEGER NOT NULL DEFAULT 0,
        oldest_request INTEGER,
        ended INTEGER,
        cancelled INTEGER NOT NULL DEFAULT 0,
        members TEXT NOT NULL DEFAULT '[]'
    ) STRICT;
    INSERT INTO summaries (table_id, sponsor, ended, cancelled)
        SELECT id,
            ifnull(CAST(iif(json_valid(snapshot), snapshot ->> '$.host.id') AS INTEGER), 0),
            CAST(iif(stage IN ('finished', 'cancelled') AND wake IS NULL AND json_valid(snapshot),
                snapshot ->> 'updated') AS INTEGER),
            stage = 'cancelled'
        FROM tables;
    UPDATE summaries SET members = packed FROM (
        SELECT table_id AS id, json_group_array(json_array(
            player, body -> 'row', json(iif(finished, 'true', 'false')), created, body -> 'seat',
            json_array(body -> 'needs_you', body -> 'deadline'))) AS packed
        FROM my_games WHERE json_valid(body) GROUP BY table_id
    ) WHERE table_id = id;
    INSERT INTO summaries (table_id, oldest_request)
        SELECT table_id, min(at) FROM requests WHERE true GROUP BY table_id
        ON CONFLICT DO UPDATE SET oldest_request = excluded.oldest_request;
    CREATE INDEX requests_to_sweep ON summaries (oldest_request) WHERE oldest_request NOT NULL;
    CREATE INDEX tables_to_sweep ON summaries (cancelled, ended) WHERE ended NOT NULL;

    ALTER TABLE my_games RENAME TO first_games;
    CREATE TABLE my_games (
        player INTEGER NOT NULL,
        finished INTEGER NOT NULL,
        created INTEGER NOT NULL,
        table_id TEXT NOT NULL,
        PRIMARY KEY (player, finished, created, table_id)
    ) STRICT, WITHOUT ROWID;
    INSERT INTO my_games SELECT player, finished, created, table_id FROM first_games;
    DROP TABLE first_games;

    -- A report outlasts its table.
    ALTER TABLE complaints RENAME TO first_complaints;
    CREATE TABLE complaints (
        table_id TEXT NOT NULL,
        message INTEGER NOT NULL,
        reporter INTEGER NOT NULL REFERENCES players,
        author INTEGER NOT NULL REFERENCES players,
        at INTEGER NOT NULL,
        text TEXT NOT NULL,
        reason TEXT NOT NULL,
        PRIMARY KEY (table_id, message, reporter)
    ) STRICT;
    INSERT INTO complaints SELECT * FROM first_complaints;
    DROP TABLE first_complaints;
    CREATE INDEX latest_complaints ON complaints (at);

    -- The bytes that each person keeps at each table, and in all.
    CREATE TABLE kept (
        table_id TEXT NOT NULL,
        player INTEGER NOT NULL,
        bytes INTEGER NOT NULL,
        PRIMARY KEY (table_id, player)
    ) STRICT, WITHOUT ROWID;
    ALTER TABLE players ADD COLUMN kept INTEGER NOT NULL DEFAULT 0;

    CREATE TABLE former_names (
        likeness TEXT PRIMARY KEY,
        player INTEGER NOT NULL,
        reserved_until INTEGER NOT NULL
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX names_to_sweep ON former_names (reserved_until);

    ALTER TABLE tables ADD COLUMN packed BLOB;
    ALTER TABLE steps ADD COLUMN packed BLOB;

    -- A wake of 0 marks an open table that nothing would ever wake.
    UPDATE tables SET snapshot = rtrim(snapshot), wake = ifnull(wake, 0)
        WHERE stage IN ('gathering', 'playing');
";

const CLUB: &str = "
ALTER TABLE players ADD COLUMN ban_until INTEGER;
ALTER TABLE players ADD COLUMN ban_reason TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN muted_until INTEGER;
ALTER TABLE players ADD COLUMN mute_reason TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN moderator INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN blocked TEXT NOT NULL DEFAULT '[]';
ALTER TABLE players ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN reminders TEXT;
ALTER TABLE players ADD COLUMN calendar TEXT;
CREATE INDEX players_by_calendar ON players (calendar) WHERE calendar IS NOT NULL;
CREATE INDEX restrained ON players (id) WHERE banned OR muted_until NOT NULL;
CREATE INDEX kept_by_player ON kept (player);

-- One-time codes that give an identity back.
CREATE TABLE codes (
    player INTEGER PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,
    expires INTEGER NOT NULL,
    used INTEGER NOT NULL
) STRICT;

ALTER TABLE complaints ADD COLUMN id INTEGER;
ALTER TABLE complaints ADD COLUMN closed INTEGER NOT NULL DEFAULT 0;
-- Whether a moderator may read it before its game has ended.
ALTER TABLE complaints ADD COLUMN public INTEGER NOT NULL DEFAULT 0;
UPDATE complaints SET id = rowid;
CREATE INDEX complaints_by_id ON complaints (id);
CREATE INDEX open_complaints ON complaints (at) WHERE NOT closed;

CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    actor TEXT NOT NULL,
    what TEXT NOT NULL
) STRICT;

-- A result outlasts its table. Placings and ratings are worked out from results.
CREATE TABLE results (
    table_id TEXT PRIMARY KEY,
    body TEXT NOT NULL
) STRICT;
CREATE TABLE placings (
    player INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    table_id TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (player, ended, table_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE ratings (
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    rating REAL NOT NULL,
    uncertainty REAL NOT NULL,
    games INTEGER NOT NULL,
    provisional INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX leaders ON ratings (game, provisional, rating DESC);

CREATE TABLE tournaments (
    id TEXT PRIMARY KEY,
    created INTEGER NOT NULL,
    director INTEGER NOT NULL,
    listed INTEGER NOT NULL,
    wake INTEGER,
    summary TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX open_tournaments ON tournaments (wake) WHERE wake NOT NULL;
CREATE INDEX latest_tournaments ON tournaments (created) WHERE listed AND wake IS NULL;

-- Work for a table's room: to forget a deleted account or, with no player, to give its result.
CREATE TABLE chores (
    id INTEGER PRIMARY KEY,
    table_id TEXT NOT NULL,
    player INTEGER
) STRICT;
INSERT INTO chores (table_id) SELECT id FROM tables WHERE stage = 'finished';
";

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
    db.pragma_update(None, "synchronous", "FULL")?;
    for (version, sql) in (1..).zip(MIGRATIONS).skip(applied as usize) {
        if version == 1 {
            set_layout(db)?;
        } else if version == applied + 1 {
            tracing::info!(from = applied, to = MIGRATIONS.len(), "migrating the database");
        }
        let transaction = db.transaction()?;
        transaction.execute_batch(sql)?;
        transaction.pragma_update(None, "user_version", version)?;
        transaction.commit()?;
    }
    // An older file takes the layout only by being written out again, which needs room for a copy.
    if db.pragma_query_value(None, "auto_vacuum", |row| row.get::<_, u32>(0))? != INCREMENTAL
        && let Err(error) = set_layout(db).and_then(|()| db.execute_batch("VACUUM"))
    {
        tracing::warn!(%error, "cannot rewrite the database, so it will not shrink until a later start can");
    }
    Ok(db.pragma_update(None, "journal_mode", "WAL")?)
}

fn set_layout(db: &Connection) -> rusqlite::Result<()> {
    db.pragma_update(None, "journal_mode", "DELETE")?;
    db.pragma_update(None, "page_size", PAGE_BYTES)?;
    db.pragma_update(None, "auto_vacuum", INCREMENTAL)
}

//! A backup's form: a copy of the database, with one more table that holds the key files.

use std::path::Path;

use rusqlite::{Connection, OpenFlags, params};

use super::{StoreError, Stored, schema};

/// Each file's name and contents.
pub(crate) type Files = Vec<(String, Vec<u8>)>;

/// Copies one instant of a database, whether or not a server has it open, into an empty file.
pub(crate) fn pack(database: &Path, files: &Files, into: &Path) -> Stored<()> {
    let name = into.to_str().ok_or_else(|| StoreError("its name is not Unicode".to_owned()))?;
    let live = Connection::open_with_flags(database, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    live.execute("VACUUM INTO ?", [name])?;
    let copy = Connection::open(into)?;
    copy.execute_batch("CREATE TABLE backup_files (name TEXT PRIMARY KEY, contents BLOB) STRICT")?;
    for (name, contents) in files {
        copy.execute("INSERT INTO backup_files VALUES (?, ?)", params![name, contents])?;
    }
    Ok(())
}

/// The files in a backup, if it is whole and this version can run it. Changes nothing.
pub(crate) fn inspect(backup: &Path) -> Stored<Files> {
    let db = Connection::open_with_flags(backup, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let unusable = |cause: String| StoreError(format!("it is damaged, or not a backup ({cause})"));
    let verdict: String = db
        .pragma_query_value(None, "integrity_check", |row| row.get(0))
        .map_err(|error| unusable(error.to_string()))?;
    if verdict != "ok" {
        return Err(unusable(verdict.lines().take(2).collect::<Vec<_>>().join(" ")));
    }
    schema::known_format(&db)?;
    db.prepare("SELECT name, contents FROM backup_files")
        .and_then(|mut files| files.query_map([], |row| row.try_into())?.collect())
        .map_err(|error| unusable(error.to_string()))
}

/// Turns a copy of a backup into a database.
pub(crate) fn unpack(copy: &Path) -> Stored<()> {
    Ok(Connection::open(copy)?
        .execute_batch("PRAGMA secure_delete = ON; DROP TABLE backup_files")?)
}

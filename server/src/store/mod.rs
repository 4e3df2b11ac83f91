//! The database. All SQL is in this folder.
//!
//! One thread writes, putting whatever is waiting into one synced transaction. Another makes the
//! checkpoints. Two more read, so that no lookup waits behind a sync or behind a long read.

mod accounts;
pub(crate) mod archive;
mod bookmark;
mod census;
mod journal;
mod lobby;
mod log;
mod moderation;
mod packing;
mod players;
mod replies;
mod requests;
mod results;
mod schema;
mod summaries;
mod sweep;
mod tables;
mod tournaments;
mod writer;

use std::fs::File;
use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};

use brink_protocol::Refused;
use rusqlite::Connection;
use tokio::sync::{oneshot, watch};

use crate::hub::lock;
use crate::shares::Payer;
pub(crate) use bookmark::Bookmark;
use journal::Journal;
pub(crate) use players::{Account, Papers};
pub(crate) use requests::Answered;
pub(crate) use tables::Found;

#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub(crate) struct StoreError(String);

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<StoreError> for Refused {
    fn from(error: StoreError) -> Self {
        tracing::error!(%error, "the store failed");
        Refused::new(
            Refused::UNAVAILABLE,
            format!("The server could not use its database ({error}), so nothing was changed"),
        )
    }
}

type Stored<T> = Result<T, StoreError>;
type Read = Box<dyn FnOnce(&Connection) + Send>;

pub(crate) struct Store {
    writes: mpsc::Sender<writer::Job>,
    lookups: mpsc::Sender<Read>,
    long_reads: mpsc::Sender<Read>,
    journal: Arc<Journal>,
    open: watch::Receiver<()>,
}

impl Store {
    /// Holds the data folder's lock until its threads have finished.
    pub fn open(path: &Path, claim: File) -> Stored<Self> {
        let failed = |error: std::io::Error| StoreError(error.to_string());
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = Arc::new(options.create(true).append(true).open(path).map_err(failed)?);
        let mut db = connect(path)?;
        schema::migrate(&mut db)?;
        writer::prepare(&db)?;
        let journal = Arc::new(Journal::recover(&db)?);

        let (alive, open) = watch::channel(());
        // Closing any handle on the file drops SQLite's locks, so this one outlasts the connections.
        let held = Arc::new(Mutex::new((file.clone(), claim, alive)));
        let start = |name: &str, db: Connection, run: Read| {
            let held = held.clone();
            let thread = std::thread::Builder::new().name(name.to_owned()).spawn(move || {
                run(&db);
                // The last to close empties the log into the file. Of two that closed together,
                // neither would be the last.
                let _alone = lock(&held);
                drop(db);
            });
            thread.map(drop).map_err(failed)
        };
        let reader = |name: &str| -> Stored<mpsc::Sender<Read>> {
            let (reads, queue) = mpsc::channel::<Read>();
            let run = move |db: &Connection| queue.iter().for_each(|read| read(db));
            start(name, connect(path)?, Box::new(run)).map(|()| reads)
        };
        let (log, copier) = log::pair(file);
        let (writes, queue) = mpsc::channel();
        start("checkpoints", connect(path)?, Box::new(|db| copier.run(db)))?;
        start("writer", db, Box::new(move |db| writer::run(db, &queue, &log)))?;
        let (lookups, long_reads) = (reader("lookups")?, reader("long-reads")?);
        Ok(Self { writes, lookups, long_reads, journal, open })
    }

    /// Completes when the store has been dropped and its files are closed.
    pub fn closed(&self) -> impl Future<Output = ()> + use<> {
        let mut open = self.open.clone();
        async move { while open.changed().await.is_ok() {} }
    }

    /// Returns once the work is durable. If it fails, none of it is kept.
    async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Stored<T> {
        let (job, answered) = writer::job(work);
        self.writes.send(job).map_err(|_| stopped())?;
        answered.await.map_err(|_| stopped())?
    }

    /// For a few rows, found by an index.
    async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Stored<T> {
        ask(&self.lookups, work).await
    }

    /// For many rows. It sees one instant of the database, and the payer pays for its time.
    async fn read_long<T: Send + 'static>(
        &self,
        payer: &Payer,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Stored<T> {
        let payer = payer.clone();
        let at_one_instant = |db: &Connection| work(&*db.unchecked_transaction()?);
        ask(&self.long_reads, move |db| payer.pay_for(|| at_one_instant(db)).0).await
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let db = Connection::open(path)?;
    // On macOS a plain sync leaves the data in the drive's cache.
    db.pragma_update(None, "fullfsync", true)?;
    Ok(db)
}

async fn ask<T: Send + 'static>(
    reader: &mpsc::Sender<Read>,
    work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
) -> Stored<T> {
    let (answer, answered) = oneshot::channel();
    reader.send(Box::new(move |db| drop(answer.send(work(db))))).map_err(|_| stopped())?;
    Ok(answered.await.map_err(|_| stopped())??)
}

fn stopped() -> StoreError {
    StoreError("the store has stopped".to_owned())
}

fn unwritable(error: serde_json::Error) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(error.into())
}

fn to_json(value: &impl serde::Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(unwritable)
}

/// Reads a column of JSON rows, passing over any that is damaged so that the rest still list.
fn json_rows<T: serde::de::DeserializeOwned>(rows: Vec<String>) -> Vec<T> {
    rows.iter().filter_map(|json| serde_json::from_str(json).ok()).collect()
}

fn texts(
    db: &Connection,
    sql: &str,
    params: impl rusqlite::Params,
) -> rusqlite::Result<Vec<String>> {
    db.prepare_cached(sql)?.query_map(params, |row| row.get(0))?.collect()
}

fn table_ids(
    db: &Connection,
    sql: &str,
    params: impl rusqlite::Params,
) -> rusqlite::Result<Vec<brink_protocol::TableId>> {
    Ok(texts(db, sql, params)?.iter().filter_map(|text| text.parse().ok()).collect())
}

/// Says how many rows it changed.
fn execute(db: &Connection, sql: &str, params: impl rusqlite::Params) -> rusqlite::Result<usize> {
    db.prepare_cached(sql)?.execute(params)
}

fn millis(time: brink_protocol::Time) -> i64 {
    time.0.try_into().unwrap_or(i64::MAX)
}

fn time(millis: i64) -> brink_protocol::Time {
    brink_protocol::Time(millis.max(0).cast_unsigned())
}

fn rows<T>(
    db: &Connection,
    sql: &str,
    params: impl rusqlite::Params,
    read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(params, read)?.collect()
}

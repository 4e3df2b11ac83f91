//! The database. All SQL is in this folder.
//!
//! One thread writes, putting whatever is waiting into one synced transaction. Another reads, so
//! that a lookup never waits behind a sync, and a third makes the checkpoints.

pub(crate) mod archive;
mod census;
mod lobby;
mod log;
mod players;
mod requests;
mod schema;
mod tables;
mod titles;

use std::fs::File;
use std::path::Path;
use std::sync::{Arc, mpsc};

use brink_protocol::Refused;
use rusqlite::Connection;
use tokio::sync::{oneshot, watch};

use crate::hub::lock;
pub(crate) use players::Account;
pub(crate) use requests::{Answered, Heard};

/// Writes in one transaction, at most.
const BATCH: usize = 512;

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
/// Gives a write's result to whoever waits, once it is known whether its transaction held.
type Acknowledge = Box<dyn FnOnce(&Stored<()>) + Send>;
type Write = Box<dyn FnOnce(Result<&Connection, &StoreError>) -> (Stored<()>, Acknowledge) + Send>;
type Read = Box<dyn FnOnce(&Connection) + Send>;

pub(crate) struct Store {
    writes: mpsc::Sender<Write>,
    reads: mpsc::Sender<Read>,
    open: watch::Receiver<()>,
}

impl Store {
    /// Holds the data folder's lock until its threads have finished.
    pub fn open(path: &Path, claim: File) -> Stored<Self> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options
            .create(true)
            .append(true)
            .open(path)
            .map_err(|error| StoreError(error.to_string()))?;
        let mut writer = Connection::open(path)?;
        schema::migrate(&mut writer)?;
        writer.pragma_update(None, "wal_autocheckpoint", log::MOST_PAGES)?;
        let (reader, mut checkpointer) = (Connection::open(path)?, Connection::open(path)?);

        let (alive, open) = watch::channel(());
        // Closing any handle on the file drops SQLite's locks, so this one outlasts the connections.
        let held = Arc::new((file, log::Written::default(), claim, alive));
        let (writes, write_queue) = mpsc::channel::<Write>();
        let (reads, read_queue) = mpsc::channel::<Read>();
        let (writing, stop) = mpsc::channel();
        let (held_too, held_three) = (held.clone(), held.clone());
        std::thread::spawn(move || {
            let (file, written, ..) = &*held_three;
            log::keep_short(&mut checkpointer, file, written, &stop);
            drop((checkpointer, held_three));
        });
        std::thread::spawn(move || {
            let (_, written, ..) = &*held;
            while let Ok(first) = write_queue.recv() {
                let mut written = lock(written);
                *written = true;
                write_batch(
                    &writer,
                    std::iter::once(first).chain(write_queue.try_iter()).take(BATCH),
                );
            }
            drop((writer, writing, held));
        });
        std::thread::spawn(move || {
            read_queue.iter().for_each(|read| read(&reader));
            drop((reader, held_too));
        });
        Ok(Self { writes, reads, open })
    }

    /// Completes when the store has been dropped and its files are closed.
    pub fn closed(&self) -> impl Future<Output = ()> + use<> {
        let mut open = self.open.clone();
        async move { while open.changed().await.is_ok() {} }
    }

    /// Returns once the work is durable.
    async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Stored<T> {
        let (answer, answered) = oneshot::channel();
        let write: Write = Box::new(move |db| {
            let result = db.map_err(Clone::clone).and_then(|db| Ok(work(db)?));
            let outcome = result.as_ref().map(drop).map_err(Clone::clone);
            (outcome, Box::new(move |committed| drop(answer.send(committed.clone().and(result)))))
        });
        self.writes.send(write).map_err(|_| stopped())?;
        answered.await.map_err(|_| stopped())?
    }

    async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Stored<T> {
        let (answer, answered) = oneshot::channel();
        self.reads.send(Box::new(move |db| drop(answer.send(work(db))))).map_err(|_| stopped())?;
        Ok(answered.await.map_err(|_| stopped())??)
    }
}

fn stopped() -> StoreError {
    StoreError("the store has stopped".to_owned())
}

/// All of a batch holds or none of it does.
fn write_batch(db: &Connection, writes: impl Iterator<Item = Write>) {
    let mut outcome: Stored<()> = db.execute_batch("BEGIN IMMEDIATE").map_err(Into::into);
    let mut waiting = Vec::new();
    for write in writes {
        let (result, acknowledge) = write(outcome.as_ref().map(|()| db));
        outcome = outcome.and(result);
        waiting.push(acknowledge);
    }
    let outcome = outcome.and_then(|()| Ok(db.execute_batch("COMMIT")?));
    if !db.is_autocommit()
        && let Err(error) = db.execute_batch("ROLLBACK")
    {
        tracing::error!(%error, "cannot roll back");
    }
    for acknowledge in waiting {
        acknowledge(&outcome);
    }
}

fn to_json(value: &impl serde::Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value)
        .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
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

fn millis(time: brink_protocol::Time) -> i64 {
    time.0.try_into().unwrap_or(i64::MAX)
}

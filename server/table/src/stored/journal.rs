//! Rows of the journal. A row is a list of edits to the snapshot's JSON: `[pointer, value]` puts a
//! value there, and `[pointer]` removes one. Applying them knows nothing of games or their rules.

use serde::Serialize;
use serde::de::Error as _;
use serde_json::Value;

use super::to_json;

/// A table has at most this many rows, so that loading it has a bounded cost.
const ROWS: usize = 256;
/// Rows may take this many bytes, or as many as the snapshot if that is more. Writing snapshots
/// then never costs more than writing the rows did.
const BYTES: usize = 32 * 1024;

/// A row being written.
#[derive(Default)]
pub(crate) struct Row {
    pointer: String,
    edits: Vec<String>,
}

impl Row {
    /// `key` is a field's name or a number, so it needs no escaping.
    pub fn within(&mut self, key: &str, write: impl FnOnce(&mut Self)) {
        let length = self.pointer.len();
        self.pointer.extend(["/", key]);
        write(self);
        self.pointer.truncate(length);
    }

    pub fn put(&mut self, value: &impl Serialize) {
        self.edits.push(to_json(&(&self.pointer, value)));
    }

    pub fn remove(&mut self) {
        self.edits.push(to_json(&[&self.pointer]));
    }

    pub fn into_json(self) -> String {
        format!("[{}]", self.edits.join(","))
    }
}

pub(super) fn apply(snapshot: &mut Value, row: &str) -> serde_json::Result<()> {
    for edit in serde_json::from_str::<Vec<Vec<Value>>>(row)? {
        let mut edit = edit.into_iter();
        let (pointer, value) = (edit.next().unwrap_or_default(), edit.next());
        let place = pointer.as_str().and_then(|pointer| {
            let (parent, key) = pointer.rsplit_once('/')?;
            Some((snapshot.pointer_mut(parent)?.as_object_mut()?, key))
        });
        let (parent, key) = place.ok_or_else(|| serde_json::Error::custom("no such place"))?;
        match value {
            Some(value) => parent.insert(key.to_owned(), value),
            None => parent.remove(key),
        };
    }
    Ok(())
}

/// How much is stored of one table.
#[derive(Debug, Clone, Copy)]
pub(crate) struct JournalSize {
    snapshot: usize,
    rows: usize,
    bytes: usize,
}

impl JournalSize {
    pub fn of(snapshot: &str, rows: &[String]) -> Self {
        Self {
            snapshot: snapshot.len(),
            rows: rows.len(),
            bytes: rows.iter().map(String::len).sum(),
        }
    }

    /// Counts one more row, and says whether there was room for it.
    pub fn add(&mut self, row: &str) -> bool {
        self.rows += 1;
        self.bytes += row.len();
        self.rows <= ROWS && self.bytes <= BYTES.max(self.snapshot)
    }
}

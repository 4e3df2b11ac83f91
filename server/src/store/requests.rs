//! Each request that changed something, stored with its effect, so that a retry acts once.

use std::collections::{BTreeMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

use brink_protocol::{Reply, TableId, Time, Uuid};
use brink_table::PlayerId;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::summaries::Summary;
use super::{Bookmark, Store, Stored, execute, millis, replies, texts};

/// How many of one person's requests a table remembers: more than a burst, which is all that a
/// client can have sent and had no answer to.
const REMEMBERED: usize = 128;

/// A request and its reply.
pub(crate) struct Answered<'a> {
    pub id: Uuid,
    /// The orders that it sent, if any.
    pub lines: &'a [String],
    pub reply: &'a Reply,
}

/// Its number at its table, who sent it, its id, when, its reply, and the number of the record that
/// it pushes out.
#[derive(Serialize, Deserialize)]
pub(super) struct Record(u32, PlayerId, Uuid, Time, Box<RawValue>, Option<u32>);

impl Record {
    pub fn bytes(&self) -> usize {
        self.4.get().len() + 64
    }
}

/// The requests that one table remembers, so that a new one needs no lookup.
#[derive(Default)]
pub(super) struct Remembered {
    next_number: u32,
    /// For each person, oldest first: a hash of the id, and the record's number.
    latest: BTreeMap<PlayerId, VecDeque<(u32, u32)>>,
}

fn hash(id: Uuid) -> u32 {
    let mut hasher = DefaultHasher::new();
    id.hash(&mut hasher);
    hasher.finish() as u32
}

impl Remembered {
    pub fn read(db: &Connection, table: &str) -> rusqlite::Result<Self> {
        let sql = "SELECT number, player, id FROM requests WHERE table_id = ? ORDER BY number";
        let mut remembered = Self::default();
        for row in db.prepare_cached(sql)?.query_map([table], |row| row.try_into())? {
            let (number, player, id) = row?;
            remembered.note(number, PlayerId(player), Uuid::from_bytes(id));
        }
        Ok(remembered)
    }

    /// Gives the number of the record that is no longer needed.
    fn note(&mut self, number: u32, player: PlayerId, id: Uuid) -> Option<u32> {
        self.next_number = number.wrapping_add(1);
        let own = self.latest.entry(player).or_default();
        let oldest = if own.len() < REMEMBERED { None } else { own.pop_front() };
        own.push_back((hash(id), number));
        oldest.map(|(_, number)| number)
    }

    pub fn record(
        &mut self,
        player: PlayerId,
        answered: &Answered,
        at: Time,
    ) -> serde_json::Result<Record> {
        let reply = RawValue::from_string(replies::pack(answered.reply, answered.lines)?)?;
        let number = self.next_number;
        Ok(Record(number, player, answered.id, at, reply, self.note(number, player, answered.id)))
    }

    fn numbers_like(&self, player: PlayerId, id: Uuid) -> Vec<u32> {
        let (own, wanted) = (self.latest.get(&player).into_iter().flatten(), hash(id));
        own.filter(|&&(hash, _)| hash == wanted).map(|&(_, number)| number).collect()
    }
}

pub(super) fn write(
    db: &Connection,
    table: &str,
    summary: &mut Summary,
    Record(number, player, id, at, reply, pushed_out): &Record,
) -> rusqlite::Result<()> {
    if let Some(old) = pushed_out {
        execute(db, "DELETE FROM requests WHERE table_id = ? AND number = ?", params![table, old])?;
    }
    let row = params![table, number, player.0, id.as_bytes(), millis(*at), reply.get()];
    execute(db, "REPLACE INTO requests VALUES (?, ?, ?, ?, ?, ?)", row)?;
    summary.note_request(db, *at)
}

impl Store {
    /// The reply that this request has already had. `lines` are the orders that it sends.
    pub async fn earlier_reply(
        &self,
        (table, bookmark): (TableId, &Bookmark),
        player: PlayerId,
        id: Uuid,
        lines: &[String],
    ) -> Stored<Option<Reply>> {
        let numbers = bookmark.requests().numbers_like(player, id);
        if numbers.is_empty() {
            return Ok(None);
        }
        self.file(table).await?;
        let sql = "SELECT reply FROM requests WHERE table_id = ? AND number = ? AND id = ?";
        let found = self.read(move |db| {
            let read = |number| texts(db, sql, params![table.to_string(), number, id.as_bytes()]);
            numbers.into_iter().map(read).collect::<Result<Vec<_>, _>>()
        });
        Ok(found.await?.concat().pop().and_then(|reply| replies::unpack(&reply, lines)))
    }
}

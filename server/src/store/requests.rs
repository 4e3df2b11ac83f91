//! Each request that changed something, stored with its effect, so that a retry acts once.

use brink_protocol::{Reply, TableId, Time, Uuid};
use brink_table::{Commit, PlayerId};
use rusqlite::{Connection, params};

use super::{Store, Stored, json_rows, millis, texts, to_json};

/// A request and its reply.
pub(crate) struct Answered {
    pub player: PlayerId,
    pub id: Uuid,
    pub reply: Reply,
}

/// A Bloom filter of one table's requests, which spares most new ones a lookup.
pub(crate) struct Heard([u64; 128]);

impl Default for Heard {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Heard {
    /// Words, and a bit in each. Ids are random, so they need no hashing.
    fn places(id: Uuid) -> [(usize, u64); 2] {
        let (high, low) = id.as_u64_pair();
        [high >> 32, low].map(|bits| ((bits >> 6) as usize % 128, 1 << (bits % 64)))
    }

    pub fn note(&mut self, id: Uuid) {
        Self::places(id).into_iter().for_each(|(word, bit)| self.0[word] |= bit);
    }

    pub fn may_have(&self, id: Uuid) -> bool {
        Self::places(id).into_iter().all(|(word, bit)| self.0[word] & bit != 0)
    }
}

pub(super) fn write(db: &Connection, commit: &Commit, answered: &Answered) -> rusqlite::Result<()> {
    let Answered { player, id, reply } = answered;
    let (table, at) = (commit.table.to_string(), millis(commit.at));
    db.prepare_cached("INSERT OR IGNORE INTO requests VALUES (?, ?, ?, ?, ?)")?
        .execute(params![table, player.0, id.as_bytes(), at, to_json(reply)?])
        .map(drop)
}

impl Store {
    pub async fn heard(&self, table: TableId) -> Stored<Heard> {
        self.read(move |db| {
            let mut query = db.prepare_cached("SELECT id FROM requests WHERE table_id = ?")?;
            let mut heard = Heard::default();
            for id in query.query_map([table.to_string()], |row| row.get(0))? {
                heard.note(Uuid::from_bytes(id?));
            }
            Ok(heard)
        })
        .await
    }

    /// The reply that this request has already had.
    pub async fn earlier_reply(
        &self,
        table: TableId,
        player: PlayerId,
        id: Uuid,
    ) -> Stored<Option<Reply>> {
        let sql = "SELECT reply FROM requests WHERE table_id = ? AND player = ? AND id = ?";
        self.read(move |db| {
            let key = params![table.to_string(), player.0, id.as_bytes()];
            Ok(json_rows(texts(db, sql, key)?).pop())
        })
        .await
    }

    pub async fn forget_requests(&self, before: Time) -> Stored<()> {
        self.write(move |db| {
            db.execute("DELETE FROM requests WHERE at < ?", [millis(before)]).map(drop)
        })
        .await
    }
}

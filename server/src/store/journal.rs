//! Where an order goes: one row at the end of one table, with no index to keep up.
//!
//! A row holds all that the order changed: the table's state, what a retry must be told, and whom
//! the game now waits for. Memory says which rows are whose. They are *filed*, which puts each part
//! where it is looked up, with their table's next larger write, before anything reads them, or when
//! they have waited a while. Most are filed by a step, whose snapshot retires their state unread.
//! Filed rows are trimmed from the old end.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Mutex;

use brink_protocol::{TableId, Time};
use brink_table::PlayerId;
use rusqlite::{Connection, params};

use super::requests::{self, Record};
use super::summaries::{Standing, Summary};
use super::{Store, Stored, execute, millis, tables, to_json};
use crate::hub::lock;

/// Tables filed in one go.
const HANDFUL: usize = 8;

pub(super) struct Entry {
    pub table: TableId,
    pub wake: Option<Time>,
    pub state: String,
    pub standings: Vec<(PlayerId, Standing)>,
    pub request: Option<Record>,
}

/// The rows that may not have been filed. The database has the last word: a row here may have been
/// rolled back or filed already, and is then passed over.
#[derive(Default)]
pub(super) struct Journal(Mutex<Unfiled>);

#[derive(Default)]
struct Unfiled {
    last_id: i64,
    tables: HashMap<TableId, Rows>,
    by_first_row: BTreeMap<i64, TableId>,
    /// Whose own lists those rows change.
    lists: BTreeSet<(PlayerId, Option<TableId>)>,
}

#[derive(Default)]
struct Rows {
    ids: Vec<i64>,
    players: BTreeSet<PlayerId>,
}

impl Unfiled {
    fn note(&mut self, table: TableId, id: i64, standings: &[(PlayerId, Standing)]) {
        let rows = self.tables.entry(table).or_default();
        if rows.ids.is_empty() {
            self.by_first_row.insert(id, table);
        }
        rows.ids.push(id);
        for &(player, _) in standings {
            rows.players.insert(player);
            self.lists.insert((player, Some(table)));
        }
    }
}

fn standings(json: &str) -> Vec<(PlayerId, Standing)> {
    serde_json::from_str(json).unwrap_or_default()
}

impl Journal {
    /// Finds the rows that the last run left.
    pub fn recover(db: &Connection) -> rusqlite::Result<Self> {
        let last = "SELECT ifnull(max(id), 0) FROM journal";
        let mut unfiled =
            Unfiled { last_id: db.query_row(last, [], |row| row.get(0))?, ..Unfiled::default() };
        let mut left = db.prepare(
            "SELECT id, table_id, standings FROM journal JOIN summaries USING (table_id)
             WHERE id > filed ORDER BY id",
        )?;
        for row in left.query_map([], |row| row.try_into())? {
            let (id, table, json): (i64, String, String) = row?;
            if let Ok(table) = table.parse() {
                unfiled.note(table, id, &standings(&json));
            }
        }
        Ok(Self(Mutex::new(unfiled)))
    }

    pub fn append(&self, db: &Connection, entry: &Entry) -> rusqlite::Result<()> {
        let mut unfiled = lock(&self.0);
        // Never used twice, even after a rollback, so that "filed up to here" stays true.
        unfiled.last_id += 1;
        let id = unfiled.last_id;
        unfiled.note(entry.table, id, &entry.standings);
        drop(unfiled);
        let row = params![
            id,
            entry.table.to_string(),
            entry.wake.map(millis),
            entry.state,
            to_json(&entry.standings)?,
            entry.request.as_ref().map(to_json).transpose()?
        ];
        execute(db, "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?)", row).map(drop)
    }

    /// Files a table's rows, all but their state if that is `retired`. Once the transaction has
    /// held, pass the result to [`Journal::filed`].
    pub fn file(
        &self,
        db: &Connection,
        table: TableId,
        summary: &mut Summary,
        retired: bool,
    ) -> rusqlite::Result<i64> {
        let ids = lock(&self.0).tables.get(&table).map(|rows| rows.ids.clone());
        let Some(ids) = ids else { return Ok(0) };
        let (name, filed, mut wake) = (table.to_string(), summary.filed, None);
        let mut read =
            db.prepare_cached("SELECT wake, state, standings, request FROM journal WHERE id = ?")?;
        for &id in ids.iter().filter(|&&id| id > filed) {
            let mut found = read.query([id])?;
            let Some(row) = found.next()? else { continue };
            if !retired {
                wake = Some(row.get(0)?);
                tables::add_row(db, &name, row.get_ref(1)?.as_str()?)?;
            }
            for (player, standing) in standings(row.get_ref(2)?.as_str()?) {
                summary.set_standing(player, standing);
            }
            let request = row.get_ref(3)?.as_str_or_null()?;
            if let Some(record) = request.and_then(|json| serde_json::from_str(json).ok()) {
                requests::write(db, &name, summary, &record)?;
            }
            summary.filed = id;
        }
        wake.map_or(Ok(()), |wake| tables::set_wake(db, &name, wake))?;
        Ok(ids.last().copied().unwrap_or_default())
    }

    pub fn filed(&self, table: TableId, through: i64) {
        let unfiled = &mut *lock(&self.0);
        let Some(rows) = unfiled.tables.get_mut(&table) else { return };
        unfiled.by_first_row.remove(&rows.ids[0]);
        rows.ids.retain(|&id| id > through);
        if let Some(&first) = rows.ids.first() {
            unfiled.by_first_row.insert(first, table);
        } else if let Some(rows) = unfiled.tables.remove(&table) {
            for player in rows.players {
                unfiled.lists.remove(&(player, Some(table)));
            }
        }
    }

    /// Deletes some of the oldest filed rows, and says whether there were any. The last row stays,
    /// to tell the next run where the ids had got to.
    fn trim(&self, db: &Connection) -> rusqlite::Result<bool> {
        let needed = lock(&self.0).by_first_row.keys().next().copied().unwrap_or(i64::MAX);
        let sql = "DELETE FROM journal WHERE id <
            min(?, (SELECT min(id) + 64 FROM journal), (SELECT max(id) FROM journal))";
        Ok(execute(db, sql, [needed])? > 0)
    }
}

impl Store {
    /// Brings what can be looked up about a table up to date.
    pub async fn file(&self, table: TableId) -> Stored<()> {
        if !lock(&self.journal.0).tables.contains_key(&table) {
            return Ok(());
        }
        let journal = self.journal.clone();
        let filing = self.write(move |db| {
            let mut summary = Summary::read(db, table)?;
            let through = journal.file(db, table, &mut summary, false)?;
            summary.save(db).map(|()| through)
        });
        filing.await.map(|through| self.journal.filed(table, through))
    }

    /// Goes on past a table that fails, and gives the last failure.
    async fn file_each(&self, tables: Vec<TableId>) -> Stored<()> {
        let mut outcome = Ok(());
        for handful in tables.chunks(HANDFUL) {
            let filed = futures_util::future::join_all(handful.iter().map(|&it| self.file(it)));
            outcome = filed.await.into_iter().collect::<Stored<()>>().and(outcome);
        }
        outcome
    }

    pub(super) async fn file_list_of(&self, player: PlayerId) -> Stored<()> {
        let own = |unfiled: &Unfiled| {
            let own = unfiled.lists.range((player, None)..).take_while(|it| it.0 == player);
            own.filter_map(|&(_, table)| table).collect()
        };
        let tables = own(&lock(&self.journal.0));
        self.file_each(tables).await
    }

    /// Where the journal has got to.
    pub fn journal_end(&self) -> i64 {
        lock(&self.journal.0).last_id
    }

    /// Files every row up to an earlier [`Store::journal_end`], and trims what it can.
    pub async fn file_through(&self, end: i64) -> Stored<()> {
        let tables = lock(&self.journal.0).by_first_row.range(..=end).map(|it| *it.1).collect();
        let filed = self.file_each(tables).await;
        let journal = self.journal.clone();
        self.in_slices(move |db| journal.trim(db)).await.and(filed)
    }
}

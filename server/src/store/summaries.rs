//! What the store keeps about a table beside its state, and each player's own list of games.
//!
//! A step changes the table's entry in every member's list. So the entries are kept together, in
//! one row, and `my_games` says only who is where.

use std::collections::BTreeMap;
use std::sync::Arc;

use brink_protocol::{MyGame, TableId, Time};
use brink_table::PlayerId;
use rusqlite::{Connection, OptionalExtension, params};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Store, Stored, execute, lobby, millis, table_ids, texts, to_json};
use crate::shares::Payer;

/// Finished games in a player's own list.
const RECENT: i64 = 20;

/// The part of an entry that an order changes: whether the game needs them, and by when.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Standing(bool, Option<Time>);

/// A table's entry in one member's list.
#[derive(Clone)]
pub(super) struct Member {
    row: Arc<RawValue>,
    finished: bool,
    created: i64,
    seat: Option<String>,
    pub standing: Standing,
}

/// A member as stored. One with no row has the row of the one before.
type Packed<Row, Seat> = (PlayerId, Option<Row>, bool, i64, Option<Seat>, Standing);

impl Member {
    /// Most of the entries that change together have one row, which is written out once.
    pub fn from_games(
        games: &[(PlayerId, Option<MyGame>)],
    ) -> serde_json::Result<Vec<(PlayerId, Option<Self>)>> {
        let mut last: Option<(&MyGame, Arc<RawValue>)> = None;
        let mut member = |game| -> serde_json::Result<Self> {
            let &MyGame { ref row, ref seat, needs_you, deadline } = game;
            let json = match last.take().filter(|(other, _)| other.row == *row) {
                Some((_, json)) => json,
                None => serde_json::value::to_raw_value(row)?.into(),
            };
            Ok(Self {
                row: last.insert((game, json)).1.clone(),
                finished: lobby::is_over(row),
                created: millis(row.created),
                seat: seat.clone(),
                standing: Standing(needs_you, deadline),
            })
        };
        let members =
            games.iter().map(|(id, game)| Ok((*id, game.as_ref().map(&mut member).transpose()?)));
        members.collect()
    }

    pub fn differs_only_in_standing(&self, other: &Self) -> bool {
        self.row.get() == other.row.get() && self.seat == other.seat
    }

    fn into_game(self) -> Option<MyGame> {
        let Standing(needs_you, deadline) = self.standing;
        let row = serde_json::from_str(self.row.get()).ok()?;
        Some(MyGame { row, seat: self.seat, needs_you, deadline })
    }
}

/// Damage gives no members, so that other games still list.
fn unpack(json: &str) -> BTreeMap<PlayerId, Member> {
    let packed: Vec<Packed<Box<RawValue>, String>> = serde_json::from_str(json).unwrap_or_default();
    let mut last: Option<Arc<RawValue>> = None;
    let members = packed.into_iter().filter_map(|(id, row, finished, created, seat, standing)| {
        last = row.map(Arc::from).or(last.take());
        Some((id, Member { row: last.clone()?, finished, created, seat, standing }))
    });
    members.collect()
}

fn pack(members: &BTreeMap<PlayerId, Member>) -> rusqlite::Result<String> {
    let mut last = "";
    let packed = members.iter().map(|(&id, it)| -> Packed<&RawValue, &str> {
        let row = (std::mem::replace(&mut last, it.row.get()) != it.row.get()).then_some(&*it.row);
        (id, row, it.finished, it.created, it.seat.as_deref(), it.standing)
    });
    to_json(&packed.collect::<Vec<_>>())
}

pub(super) struct Summary {
    table: String,
    /// The last row of the journal that has been filed.
    pub filed: i64,
    /// Who pays for what the table does by itself.
    pub sponsor: PlayerId,
    pub members: BTreeMap<PlayerId, Member>,
    has_requests: bool,
}

impl Summary {
    pub fn create(db: &Connection, table: &str) -> rusqlite::Result<()> {
        execute(db, "INSERT OR IGNORE INTO summaries (table_id) VALUES (?)", [table]).map(drop)
    }

    /// An empty one, if the table has gone.
    pub fn read(db: &Connection, table: TableId) -> rusqlite::Result<Self> {
        let table = table.to_string();
        let sql = "SELECT filed, sponsor, oldest_request NOT NULL, members FROM summaries WHERE table_id = ?";
        let row = db.prepare_cached(sql)?.query_row([&table], |row| row.try_into()).optional()?;
        let (filed, sponsor, has_requests, members): (_, _, _, String) = row.unwrap_or_default();
        Ok(Self {
            table,
            filed,
            sponsor: PlayerId(sponsor),
            members: unpack(&members),
            has_requests,
        })
    }

    pub fn save(&self, db: &Connection) -> rusqlite::Result<()> {
        let sql = "UPDATE summaries SET filed = ?, sponsor = ?, members = ? WHERE table_id = ?";
        execute(db, sql, params![self.filed, self.sponsor.0, pack(&self.members)?, self.table])
            .map(drop)
    }

    pub fn note_request(&mut self, db: &Connection, at: Time) -> rusqlite::Result<()> {
        if !std::mem::replace(&mut self.has_requests, true) {
            let sql = "UPDATE summaries SET oldest_request = ? WHERE table_id = ?";
            execute(db, sql, params![millis(at), self.table])?;
        }
        Ok(())
    }

    pub fn set_standing(&mut self, player: PlayerId, standing: Standing) {
        if let Some(member) = self.members.get_mut(&player) {
            member.standing = standing;
        }
    }

    pub fn set_member(
        &mut self,
        db: &Connection,
        player: PlayerId,
        member: Option<Member>,
    ) -> rusqlite::Result<()> {
        let place = |member: &Member| (player.0, member.finished, member.created, &self.table);
        let was = self.members.remove(&player).as_ref().map(place);
        let is = member.as_ref().map(place);
        if let Some(was) = was.filter(|_| was != is) {
            let sql =
                "DELETE FROM my_games WHERE (player, finished, created, table_id) = (?, ?, ?, ?)";
            execute(db, sql, was)?;
        }
        if let Some(is) = is.filter(|_| was != is) {
            execute(db, "INSERT OR IGNORE INTO my_games VALUES (?, ?, ?, ?)", is)?;
        }
        self.members.extend(member.map(|member| (player, member)));
        Ok(())
    }
}

impl Store {
    /// Those that need the player first, then by deadline, then the latest finished.
    pub async fn my_games(&self, payer: &Payer) -> Stored<Vec<MyGame>> {
        let player = payer.share.player;
        // On a full disk the list is a few orders old, which is better than none.
        self.file_list_of(player).await.ok();
        self.read_long(payer, move |db| {
            let sql = "SELECT members FROM my_games JOIN summaries USING (table_id)
                WHERE player = ? AND finished = ? ORDER BY created DESC LIMIT ?";
            let read = |finished: bool, most: i64| -> rusqlite::Result<Vec<MyGame>> {
                let tables = texts(db, sql, params![player.0, finished, most])?;
                Ok(tables.iter().filter_map(|it| unpack(it).remove(&player)?.into_game()).collect())
            };
            let mut games = read(false, -1)?;
            games.sort_by_key(|game| (!game.needs_you, game.deadline.unwrap_or(Time(u64::MAX))));
            games.extend(read(true, RECENT)?);
            Ok(games)
        })
        .await
    }

    /// The unfinished tables that a player is at.
    pub async fn open_tables(&self, player: PlayerId) -> Stored<Vec<TableId>> {
        let sql = "SELECT table_id FROM my_games WHERE player = ? AND finished = 0";
        self.read(move |db| table_ids(db, sql, [player.0])).await
    }
}

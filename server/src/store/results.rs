//! Finished games' results, and the ratings and careers that follow from them.

use brink_league::{GameResult, PROVISIONAL_GAMES, Placing, Skill};
use brink_protocol::TableId;
use brink_protocol::club::{Career, Outcome, PastGame, Rating};
use brink_table::Person;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{Store, Stored, execute, json_rows, millis, players, rows, texts, to_json};
use crate::shares::Payer;

const LEADERS: u32 = 100;
const PAST_GAMES: u32 = 100;

fn skill(db: &Connection, player: Option<i64>, game: &str) -> rusqlite::Result<Skill> {
    let mut read =
        db.prepare_cached("SELECT rating, uncertainty FROM ratings WHERE player = ? AND game = ?")?;
    let skill = |row: &Row| Ok(Skill { rating: row.get(0)?, uncertainty: row.get(1)? });
    Ok(read.query_row(params![player, game], skill).optional()?.unwrap_or_default())
}

/// Does nothing if the table's result is already there.
pub(super) fn write(db: &Connection, table: &str, result: &GameResult) -> rusqlite::Result<()> {
    if execute(db, "INSERT OR IGNORE INTO results VALUES (?, ?)", [table, &to_json(result)?])? == 0
    {
        return Ok(());
    }
    let &GameResult { ref game, ended, rated, .. } = result;
    let people = result.placings.iter().filter(|it| it.player.is_some());
    let field: Vec<_> =
        people.map(|it| Ok((it, skill(db, it.player, game)?))).collect::<rusqlite::Result<_>>()?;
    let after = if rated { brink_league::rate(&field) } else { Vec::new() };
    for (nth, (placing, _)) in field.into_iter().enumerate() {
        let Placing { seat, player, points, won, left, .. } = placing.clone();
        if let Some(Skill { rating, uncertainty }) = after.get(nth) {
            let sql = "INSERT INTO ratings SELECT id, ?2, ?3, ?4, 1, 1 FROM players WHERE id = ?1 AND NOT deleted
                ON CONFLICT DO UPDATE SET rating = ?3, uncertainty = ?4, games = games + 1, provisional = games + 1 < ?5";
            execute(db, sql, params![player, game, rating, uncertainty, PROVISIONAL_GAMES])?;
        }
        let rating = after.get(nth).map(|it| it.rating.round() as i32);
        let past = PastGame {
            table: None,
            game: game.clone(),
            ended,
            seat,
            points,
            won: won && !left,
            left,
            rating,
        };
        execute(
            db,
            "REPLACE INTO placings VALUES (?, ?, ?, ?)",
            params![player, millis(ended), table, to_json(&past)?],
        )?;
    }
    Ok(())
}

pub(super) fn read(db: &Connection, table: TableId) -> rusqlite::Result<Option<GameResult>> {
    Ok(json_rows(texts(db, "SELECT body FROM results WHERE table_id = ?", [table.to_string()])?)
        .pop())
}

fn ratings(
    db: &Connection,
    which: &str,
    key: impl rusqlite::ToSql,
) -> rusqlite::Result<Vec<Rating>> {
    let sql = format!(
        "SELECT name, game, rating, games, provisional FROM ratings JOIN players ON id = player WHERE {which} LIMIT {LEADERS}"
    );
    rows(db, &sql, [key], |row| {
        let (name, game, rating, games, provisional): (_, _, f64, _, _) = row.try_into()?;
        Ok(Rating { name, game, rating: rating.round() as i32, games, provisional })
    })
}

/// A table's id is its invitation, so others get it only if anyone may go there.
pub(super) fn career(db: &Connection, person: Person, is_own: bool) -> rusqlite::Result<Career> {
    let sql = "SELECT placings.body, table_id, listings.body ->> 'name',
            listed AND NOT listings.body ->> 'has_password'
        FROM placings LEFT JOIN listings USING (table_id) WHERE player = ? ORDER BY ended DESC LIMIT ?";
    let games = rows(db, sql, params![person.id.0, PAST_GAMES], |row| {
        let (body, id, name, is_public): (String, String, Option<String>, Option<bool>) =
            row.try_into()?;
        let table = id.parse().ok().zip(name).filter(|_| is_own || is_public == Some(true));
        Ok(serde_json::from_str(&body).ok().map(|game| PastGame { table, ..game }))
    })?;
    let ratings = ratings(db, "player = ?", person.id.0)?;
    Ok(Career { profile: person.profile, ratings, games: games.into_iter().flatten().collect() })
}

fn outcome(db: &Connection, table: TableId) -> rusqlite::Result<Option<Outcome>> {
    let sql = "SELECT body ->> 'has_password' FROM listings WHERE table_id = ? AND listed";
    let has_password = rows(db, sql, [table.to_string()], |row| row.get::<_, bool>(0))?.pop();
    let Some((has_password, result)) = has_password.zip(read(db, table)?) else { return Ok(None) };
    let winner = |it: Placing| match it.player.filter(|_| !has_password && !it.left) {
        Some(player) => Ok(format!("{} ({})", it.seat, players::name(db, player)?)),
        None => Ok(it.seat),
    };
    let winners = result
        .placings
        .into_iter()
        .filter(|it| it.won)
        .map(winner)
        .collect::<rusqlite::Result<_>>()?;
    Ok(Some(Outcome { table, ended: result.ended, winners }))
}

impl Store {
    /// The best first, with provisional ratings after the rest.
    pub async fn leaders(&self, game: String, payer: &Payer) -> Stored<Vec<Rating>> {
        self.read_long(payer, move |db| {
            ratings(db, "game = ? ORDER BY provisional, rating DESC", game)
        })
        .await
    }

    pub async fn career(&self, person: Person, payer: &Payer) -> Stored<Career> {
        let is_own = person.id == payer.share.player;
        self.read_long(payer, move |db| career(db, person, is_own)).await
    }

    pub async fn outcomes(&self, tables: Vec<TableId>, payer: &Payer) -> Stored<Vec<Outcome>> {
        self.read_long(payer, move |db| {
            tables.into_iter().filter_map(|it| outcome(db, it).transpose()).collect()
        })
        .await
    }
}

//! Tournaments. What is inside each is the league crate's business.

use brink_league::{Facts, Tournament};
use brink_protocol::tournament::Summary;
use brink_protocol::{TableId, Time};
use brink_table::PlayerId;
use rusqlite::params;

use super::{
    Store, Stored, execute, json_rows, millis, players, results, rows, table_ids, texts, to_json,
};
use crate::shares::Payer;

impl Store {
    pub async fn tournament(&self, id: TableId) -> Stored<Option<Tournament>> {
        let sql = "SELECT body FROM tournaments WHERE id = ?";
        Ok(json_rows(self.read(move |db| texts(db, sql, [id.to_string()])).await?).pop())
    }

    /// The payer answers for the bytes written.
    pub async fn save_tournament(&self, it: &Tournament, now: Time, payer: &Payer) -> Stored<()> {
        let (body, summary) = (to_json(it)?, to_json(&it.summary(String::new()))?);
        payer.share.wrote(body.len() + summary.len());
        let is_listed = it.format.options.text("visibility") == "public";
        let row = (
            it.id.to_string(),
            millis(now),
            it.director,
            is_listed,
            it.wake().map(millis),
            summary,
            body,
        );
        let sql = "INSERT INTO tournaments VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
            ON CONFLICT DO UPDATE SET listed = ?4, wake = ?5, summary = ?6, body = ?7";
        self.write(move |db| execute(db, sql, row).map(drop)).await
    }

    /// The directors of those that are not over.
    pub async fn directors(&self) -> Stored<Vec<PlayerId>> {
        let sql = "SELECT director FROM tournaments WHERE wake NOT NULL";
        self.read(move |db| rows(db, sql, [], |row| row.get(0).map(PlayerId))).await
    }

    pub async fn tournaments_due(&self, now: Time) -> Stored<Vec<TableId>> {
        self.read(move |db| {
            table_ids(db, "SELECT id FROM tournaments WHERE wake <= ?", [millis(now)])
        })
        .await
    }

    /// The open ones, and then the latest that are over.
    pub async fn tournaments(&self, payer: &Payer) -> Stored<Vec<Summary>> {
        let sql = "SELECT json_set(summary, '$.director', name) FROM (
                SELECT * FROM (SELECT summary, director FROM tournaments WHERE wake NOT NULL ORDER BY wake)
                UNION ALL
                SELECT * FROM (SELECT summary, director FROM tournaments WHERE listed AND wake IS NULL
                    ORDER BY created DESC LIMIT 25)
            ) CROSS JOIN players ON players.id = director";
        self.read_long(payer, move |db| texts(db, sql, []).map(json_rows)).await
    }

    /// Whether the spectators have seen the end of them all, or they are gone.
    pub async fn have_ended(&self, tables: Vec<TableId>) -> Stored<bool> {
        let sql = "SELECT id FROM tables WHERE id = ?1 AND stage IN ('playing', 'finished')
            AND NOT EXISTS (SELECT 1 FROM results WHERE table_id = ?1)";
        self.read(move |db| {
            let mut unended = tables.iter().map(|table| texts(db, sql, params![table.to_string()]));
            unended
                .find(|it| it.as_ref().map_or(true, |it| !it.is_empty()))
                .transpose()
                .map(|it| it.is_none())
        })
        .await
    }

    pub async fn facts(&self, it: &Tournament, now: Time, payer: &Payer) -> Stored<Facts> {
        let tables: Vec<TableId> = it.tables().collect();
        let people: Vec<i64> = it.players().chain([it.director]).collect();
        self.read_long(payer, move |db| {
            let mut facts = Facts::default();
            for table in tables {
                facts.results.extend(results::read(db, table)?.map(|result| (table, result)));
            }
            for player in people {
                let account = players::account(db, "id", player)?;
                facts.barred.extend(
                    account.is_none_or(|it| it.papers.ban(now).is_some()).then_some(player),
                );
                facts.names.insert(player, players::name(db, player)?);
            }
            Ok(facts)
        })
        .await
    }
}

//! What a table's page may say of it to anyone.

use brink_protocol::TableId;
use rusqlite::OptionalExtension;

use super::{Store, Stored};

impl Store {
    /// The table's name, if the public lobby lists it.
    pub async fn listed_name(&self, table: TableId) -> Stored<Option<String>> {
        let sql = "SELECT body ->> 'name' FROM listings WHERE table_id = ? AND listed = 1";
        self.read(move |db| {
            db.prepare_cached(sql)?.query_row([table.to_string()], |row| row.get(0)).optional()
        })
        .await
    }
}

//! What monitoring asks of the database.

use super::{Store, Stored};

pub(crate) struct Census {
    pub identities: u32,
    pub tables: u32,
    /// From the listings, which are as old as each table's feed.
    pub gathering: u32,
    pub playing: u32,
}

impl Store {
    pub async fn census(&self) -> Stored<Census> {
        // No player is ever deleted, so the last id counts them without a scan.
        let sql = "SELECT (SELECT ifnull(max(id), 0) FROM players),
            (SELECT count(*) FROM tables),
            count(*) FILTER (WHERE NOT started), count(*) FILTER (WHERE started)
            FROM listings WHERE listed AND finished = 0";
        self.read(move |db| {
            db.query_row(sql, [], |row| {
                let (identities, tables, gathering, playing) = row.try_into()?;
                Ok(Census { identities, tables, gathering, playing })
            })
        })
        .await
    }

    pub async fn probe_read(&self) -> Stored<()> {
        self.read(|db| db.query_row("SELECT max(id) FROM players", [], |_| Ok(()))).await
    }

    /// A synced commit that changes nothing.
    pub async fn probe_write(&self) -> Stored<()> {
        self.write(|db| {
            let format: u32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
            db.pragma_update(None, "user_version", format)
        })
        .await
    }
}

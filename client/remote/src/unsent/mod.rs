//! Orders that the server has not stored yet, kept so that a crash or a reload cannot lose them.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use brink_protocol::{DecisionId, Stage, TableId};
use serde::{Deserialize, Serialize};

use crate::storage::{Home, Storage};
use crate::{OpenTable, Remote};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Unsent {
    pub decision: DecisionId,
    pub orders: Vec<String>,
    pub ready: bool,
    /// The most sets that the server can have stored, unless another client has sent one since.
    pub version: u32,
}

/// One server's unsent drafts, a file for each table. It comes from
/// [`ProfileFolder::unsent_drafts`](crate::ProfileFolder::unsent_drafts).
///
/// Two tabs on one seat share a table's file, which holds the later edit. Each sends what it finds
/// there only once, on opening, so they never answer each other's orders with their own.
pub struct UnsentDrafts {
    storage: Arc<dyn Storage>,
    folder: String,
    /// From an earlier run, until their tables answer.
    found: BTreeMap<TableId, Unsent>,
    written: BTreeMap<TableId, Unsent>,
    /// The player has been told that the last write failed.
    failing: bool,
    news: Vec<String>,
}

impl UnsentDrafts {
    pub(crate) fn open(storage: Arc<dyn Storage>, folder: String) -> Self {
        let (found, written, news) = Default::default();
        let mut drafts = Self { storage, folder, found, written, failing: false, news };
        for name in drafts.storage.list(&drafts.folder) {
            let table = name.strip_suffix(".json").and_then(|table| table.parse().ok());
            let Some(table) = table else { continue };
            match drafts.read(table) {
                Ok(unsent) => drafts.found.extend(unsent.map(|unsent| (table, unsent))),
                Err(cause) => drafts.set_aside(table, &cause),
            }
        }
        drafts
    }

    /// Call it after every change to the model. It sends what an earlier run left, keeps what is
    /// unsent now, and gives anything that the player should be told.
    pub fn tend(&mut self, remote: &Remote) -> Vec<String> {
        for (id, unsent) in std::mem::take(&mut self.found) {
            match remote.model().table(id) {
                None => remote.open(id, None, None),
                Some(table) if has_answered(table) => {
                    // If the file has moved on, its tab is alive and is seeing to these.
                    if self.holds(id, &unsent) || self.written.contains_key(&id) {
                        self.news.extend(restore(remote, id, table, &unsent));
                        self.written.entry(id).or_insert(unsent);
                    }
                    continue;
                }
                Some(_) => {}
            }
            self.found.insert(id, unsent);
        }

        let model = remote.model();
        let unsent = model.tables.iter().filter_map(|(&id, it)| Some((id, it.draft.unsent()?)));
        let unsent: BTreeMap<TableId, Unsent> = unsent.collect();
        let before = std::mem::take(&mut self.written);
        for (&id, ours) in before.iter().filter(|(id, _)| !unsent.contains_key(id)) {
            if self.holds(id, ours) {
                let _ = self.storage.remove(&self.name(id));
            }
        }
        for (&id, unsent) in unsent.iter().filter(|&(id, it)| before.get(id) != Some(it)) {
            let written = self.write(id, unsent);
            if let Err(cause) = &written {
                // An older copy must not come back in place of these.
                if before.get(&id).is_some_and(|ours| self.holds(id, ours)) {
                    let _ = self.storage.remove(&self.name(id));
                }
                self.news.extend(self.complaint(cause).filter(|_| !self.failing));
            }
            self.failing = written.is_err();
        }
        self.written = unsent;
        std::mem::take(&mut self.news)
    }

    fn name(&self, table: TableId) -> String {
        format!("{}/{table}.json", self.folder)
    }

    fn read(&self, table: TableId) -> io::Result<Option<Unsent>> {
        let bytes = self.storage.read(&self.name(table))?;
        Ok(bytes.map(|bytes| serde_json::from_slice(&bytes)).transpose()?)
    }

    fn holds(&self, table: TableId, unsent: &Unsent) -> bool {
        self.read(table).is_ok_and(|held| held.as_ref() == Some(unsent))
    }

    fn write(&self, table: TableId, unsent: &Unsent) -> io::Result<()> {
        self.storage.write(&self.name(table), &serde_json::to_string_pretty(unsent)?)
    }

    fn complaint(&self, cause: &io::Error) -> Option<String> {
        match (self.storage.home(), cause.kind()) {
            (Home::Disk, _) => {
                let folder = self.storage.path(&self.folder);
                Some(format!("Cannot keep a copy of your orders in {}: {cause}", folder.display()))
            }
            (Home::Page { .. }, ErrorKind::StorageFull) => Some(
                "This browser's storage is full. Free some space, or keep this tab open until \
                 your orders show as saved."
                    .to_owned(),
            ),
            // The profile has already said that storage is blocked.
            (Home::Page { .. }, _) => None,
        }
    }

    fn set_aside(&mut self, table: TableId, cause: &io::Error) {
        let name = self.name(table);
        let aside =
            self.storage.set_aside(&name, &|n| format!("{}/{table}.damaged-{n}", self.folder));
        let place = aside.unwrap_or_else(|_| self.storage.path(&name));
        let place = place.display();
        self.news
            .push(format!("Some unsent orders could not be read ({cause}). They are in {place}"));
    }
}

fn has_answered(table: &OpenTable) -> bool {
    let no_turn_to_come = || table.seat().is_none() || table.stage() != Some(Stage::Playing);
    let described = table.info.is_some() && table.you.is_some();
    table.refused.is_some() || (described && (table.turn.is_some() || no_turn_to_come()))
}

/// Newer orders, from this client or another, are never replaced. Gives the reason if these
/// cannot be sent.
fn restore(remote: &Remote, id: TableId, table: &OpenTable, unsent: &Unsent) -> Option<String> {
    let draft = &table.draft;
    let stored = table.you.as_ref().filter(|you| you.decision == draft.decision);
    let why = if draft.decision != Some(unsent.decision) {
        "that phase has passed"
    } else if draft.saved() && stored.is_none_or(|you| you.version <= unsent.version) {
        remote.set_orders(id, unsent.decision, unsent.orders.clone(), unsent.ready);
        return None;
    } else if draft.orders == unsent.orders {
        return None;
    } else {
        "you have given newer ones"
    };
    let name = table.info.as_ref().map_or("a table", |info| &info.name);
    let orders = unsent.orders.join("; ");
    let news = format!("Your last orders at {name} may not have arrived, and {why}: {orders}");
    (!orders.is_empty()).then_some(news)
}

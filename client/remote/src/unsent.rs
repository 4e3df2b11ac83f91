//! Orders that the server has not stored yet, kept on disk so that a crash cannot lose them.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use brink_protocol::{DecisionId, Stage, TableId};
use serde::{Deserialize, Serialize};

use crate::profile::create_private;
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
pub struct UnsentDrafts {
    folder: PathBuf,
    /// From an earlier run, until their tables answer.
    found: BTreeMap<TableId, Unsent>,
    written: BTreeMap<TableId, Unsent>,
    news: Vec<String>,
}

impl UnsentDrafts {
    pub(crate) fn open(folder: PathBuf) -> Self {
        let (mut found, mut news) = (BTreeMap::new(), Vec::new());
        for path in fs::read_dir(&folder).into_iter().flatten().flatten().map(|it| it.path()) {
            let table = || path.file_name()?.to_str()?.strip_suffix(".json")?.parse().ok();
            let Some(table) = table() else { continue };
            match read(&path) {
                Ok(unsent) => drop(found.insert(table, unsent)),
                Err(cause) => news.push(set_aside(&path, &cause)),
            }
        }
        Self { folder, found, written: BTreeMap::new(), news }
    }

    /// Call it after every change to the model. It sends what an earlier run left, keeps what is
    /// unsent now, and gives anything that the player should be told.
    pub fn tend(&mut self, remote: &Remote) -> Vec<String> {
        for (id, unsent) in std::mem::take(&mut self.found) {
            match remote.model().table(id) {
                None => remote.open(id, None, None),
                Some(table) if has_answered(table) => {
                    self.news.extend(restore(remote, id, table, &unsent));
                    self.written.insert(id, unsent);
                    continue;
                }
                Some(_) => {}
            }
            self.found.insert(id, unsent);
        }

        let model = remote.model();
        let unsent = model.tables.iter().filter_map(|(&id, it)| Some((id, it.draft.unsent()?)));
        let before = std::mem::replace(&mut self.written, unsent.collect());
        for id in before.keys().filter(|id| !self.written.contains_key(id)) {
            let _ = fs::remove_file(self.path(*id));
        }
        for (id, unsent) in self.written.iter().filter(|&(id, it)| before.get(id) != Some(it)) {
            if let Err(cause) = self.write(*id, unsent) {
                let folder = self.folder.display();
                self.news.push(format!("Cannot keep a copy of your orders in {folder}: {cause}"));
            }
        }
        std::mem::take(&mut self.news)
    }

    fn path(&self, table: TableId) -> PathBuf {
        self.folder.join(format!("{table}.json"))
    }

    fn write(&self, table: TableId, unsent: &Unsent) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let fresh = self.path(table).with_extension("new");
        create_private(&fresh)?.write_all(&serde_json::to_vec_pretty(unsent)?)?;
        fs::rename(fresh, self.path(table))
    }
}

fn read(path: &Path) -> io::Result<Unsent> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}

fn set_aside(path: &Path, cause: &io::Error) -> String {
    let mut names = (1..).map(|n| path.with_extension(format!("damaged-{n}")));
    let aside = names.find(|name| !name.exists()).filter(|name| fs::rename(path, name).is_ok());
    let place = aside.as_deref().unwrap_or(path).display();
    format!("Some unsent orders could not be read ({cause}). They are in {place}")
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

//! The table, which makes its parts work together. It has no stored state but theirs.

mod arranging;
mod bots;
mod dealing;
mod delivery;
mod envoys;
mod flow;
mod gathering;
mod history;
mod master;
mod moderation;
mod orders;
mod parley;
mod rematch;
mod requests;
mod results;
mod rooms;
mod seats;
mod showing;
mod storing;
mod time;
mod views;

use brink_league::GameResult;
use brink_protocol::{MessageId, NewTable, Refused, Role, Stage, TableId, Time};
use brink_rules::{Envoy, Rules};

use crate::charter::{Charter, Settings};
use crate::seating::{Seating, WaitingRoom};
use crate::stored::{JournalSize, Parts, Tracked};
use crate::{Complaint, Credit, Entropy, House, Person, PlayerId, Reminder};
pub use bots::BotTask;
use delivery::{Sent, Watchers};
pub use history::HistoryGrant;
pub use rematch::Rematch;
pub use requests::Answer;
pub use showing::Showing;

pub struct Table {
    rules: &'static dyn Rules,
    house: House,
    envoy: Option<Envoy>,
    parts: Parts,
    /// Read from the charter.
    settings: Settings,
    now: Time,
    /// What the clock read before it was set back, until it reads that again.
    set_back_from: Option<Time>,
    /// Absent while the next write must be a snapshot.
    journal: Option<JournalSize>,
    /// What the store knows of [`Table::next_wake`].
    stored_wake: Option<Time>,
    watchers: Watchers,
    sent: Sent,
    rooms: rooms::Rooms,
    outbox: Outbox,
}

/// What goes out with the next changes, and is not the table's to keep.
#[derive(Default)]
struct Outbox {
    credits: Vec<Credit>,
    result: Option<GameResult>,
    open_complaints: Vec<MessageId>,
    complaints: Vec<Complaint>,
    reminder: Option<Reminder>,
    illustrated: bool,
}

impl Table {
    /// A new table, with its host sitting at it or running it. The caller has checked the webhook.
    pub fn create(
        id: TableId,
        rules: &'static dyn Rules,
        wanted: &NewTable,
        host: &Person,
        house: House,
        entropy: Entropy,
        now: Time,
    ) -> Result<Self, Refused> {
        let charter = Charter::new(id, rules, wanted, &house, entropy, now)?;
        let settings = charter.settings().map_err(Refused::invalid)?;
        let parts = Parts {
            updated: Tracked::new(now),
            charter,
            seating: Seating::new(host, wanted.game_master),
            waiting_room: WaitingRoom::new(now),
            attendance: Default::default(),
            applications: Default::default(),
            record: Default::default(),
            clocks: Default::default(),
            drafts: Default::default(),
            votes: Default::default(),
            deals: Default::default(),
            talk: Default::default(),
            feed: Default::default(),
            notes: Default::default(),
            evening: Default::default(),
            minds: Default::default(),
            lists: Default::default(),
        };
        let mut table = Self::assemble(rules, house, parts, settings);
        table.suits(&table.settings)?;
        table.tick(now);
        Ok(table)
    }

    fn assemble(rules: &'static dyn Rules, house: House, parts: Parts, settings: Settings) -> Self {
        Self {
            rules,
            house,
            envoy: None,
            now: *parts.updated,
            parts,
            settings,
            set_back_from: None,
            journal: None,
            stored_wake: None,
            watchers: Watchers::default(),
            sent: Sent::default(),
            rooms: Default::default(),
            outbox: Outbox::default(),
        }
    }

    pub fn id(&self) -> TableId {
        self.parts.charter.id()
    }

    /// The live stage, which spectators may not know yet.
    pub fn stage(&self) -> Stage {
        self.parts.seating.stage()
    }

    fn role(&self, player: PlayerId) -> Role {
        self.parts.seating.role(player)
    }

    /// The stage as someone in this role may know it.
    fn stage_for(&self, role: Role) -> Stage {
        match (role, self.parts.feed.standing()) {
            (Role::Spectator | Role::GameMaster, Some(shown)) => shown.stage,
            _ => self.stage(),
        }
    }

    /// Someone has a new name. It shows at once, to spectators too, wherever the old one did.
    pub fn rename(&mut self, player: PlayerId, name: &str, now: Time) {
        self.tick(now);
        self.parts.seating.rename(player, name);
        self.parts.applications.rename(player, name);
        self.parts.evening.rename(player, name);
    }

    /// Stops the posts to a webhook that does not take them, and tells the table why.
    pub fn webhook_failed(&mut self, reason: &str, now: Time) {
        self.tick(now);
        if self.parts.charter.webhook().is_some() {
            self.parts.charter.drop_webhook();
            self.notice(&format!("The table's webhook has been turned off: {reason}"));
        }
    }
}

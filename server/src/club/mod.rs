//! All that is about a server's people and not about one table.

mod accounts;
mod hall;
mod moderation;
mod people;
mod queue;
mod reminders;
mod tournaments;

use std::sync::Arc;
use std::time::Duration;

use brink_protocol::club::{Look, Personal};
use brink_protocol::{Refused, Reply, Request, Uuid};
use brink_table::{Person, text};

pub(crate) use self::accounts::{do_chores, give_code, reclaim};
pub(crate) use self::hall::broadcast;
pub(crate) use self::moderation::{Authority, banned, known_as, moderate, name_moderator};
pub(crate) use self::queue::start_due_queues;
pub(crate) use self::reminders::{calendar, remind};
pub(crate) use self::tournaments::run_tournaments;
use crate::hub::Hub;
use crate::net::peer::Peer;
use crate::shares::Share;
use crate::store::Account;

const HOUR: Duration = Duration::from_secs(3600);
const LOBBY_ROWS: usize = 25;

#[derive(Default)]
pub(crate) struct Club {
    pub hall: hall::Hall,
    pub people: people::People,
    queues: queue::Queues,
    reminders: reminders::Reminders,
    /// Held while a tournament is read, changed and stored.
    tournaments: tokio::sync::Mutex<()>,
}

/// Who asks, and by what connection.
pub(crate) struct Caller<'a> {
    pub hub: &'a Arc<Hub>,
    pub peer: &'a Arc<Peer>,
    pub person: Person,
    pub share: Arc<Share>,
    pub secret: [u8; 32],
    pub call: Uuid,
}

impl Caller<'_> {
    pub async fn perform(&self, request: Request) -> Result<Reply, Refused> {
        let (hub, id) = (self.hub, self.person.id);
        match request {
            Request::Look { at } => return self.look(at).await,
            Request::Tournament { step } => return self.take_step(step).await,
            Request::Personal { act } => self.personal(act).await?,
            Request::Moderate { act } => moderate(hub, self.as_moderator()?, act).await?,
            Request::WatchHall { on: true } => {
                hub.club.hall.enter(hub, &self.person, self.peer);
                hub.club.people.tell(hub, id);
            }
            _ => hub.club.hall.leave(self.peer),
        }
        Ok(Reply::Ok {})
    }

    fn as_moderator(&self) -> Result<Authority<'_>, Refused> {
        match self.hub.club.people.papers(self.person.id).moderator {
            true => Ok(Authority::Moderator(&self.person.profile.name)),
            false => Err(Refused::forbidden("Only a moderator can do that")),
        }
    }

    async fn named(&self, name: &str) -> Result<Account, Refused> {
        let account =
            self.hub.store.account_named(&text::name(name, self.hub.house.name_chars)?).await?;
        account
            .ok_or_else(|| Refused::new(Refused::NOT_FOUND, "Nobody on this server has that name"))
    }

    async fn personal(&self, act: Personal) -> Result<(), Refused> {
        match act {
            Personal::Say { text } => self.say(&text),
            Personal::Report { message, reason } => self.report(message, &reason).await,
            Personal::Hide { hidden } => self.prefer(|papers| papers.hidden = hidden).await,
            Personal::Block { name, blocked } => self.block(&name, blocked).await,
            Personal::Invite { name, table } => self.invite(&name, table).await,
            Personal::Dismiss { invitation } => {
                self.hub.club.people.dismiss(self.hub, self.person.id, invitation);
                Ok(())
            }
            Personal::Seek { seek } => self.seek(seek).await,
            Personal::Reminders { url } => self.set_reminders(url).await,
            Personal::Calendar { on } => self.set_calendar(on).await,
            Personal::Reclaim { code } => self.become_another(&code).await,
            Personal::DeleteAccount { name } => self.delete_account(&name).await,
        }
    }

    async fn look(&self, at: Look) -> Result<Reply, Refused> {
        let (store, payer, now) = (&self.hub.store, &self.share.for_requests(), self.hub.now());
        Ok(match at {
            Look::Leaders { game } => {
                let game = brink_rules::by_id(&game).map_err(Refused::invalid)?.info().id;
                Reply::Leaders { ratings: store.leaders(game.to_owned(), payer).await? }
            }
            Look::Career { name } => Reply::Career {
                career: store.career(self.named(&name).await?.person, payer).await?,
            },
            Look::Results { tables } if tables.len() > LOBBY_ROWS => {
                return Err(Refused::new(
                    Refused::LIMIT,
                    format!("Ask for {LOBBY_ROWS} results at a time"),
                ));
            }
            Look::Results { tables } => {
                Reply::Results { outcomes: store.outcomes(tables, payer).await? }
            }
            Look::Tournaments => {
                Reply::Tournaments { tournaments: store.tournaments(payer).await? }
            }
            Look::Tournament { id } => Reply::Tournament { sheet: self.sheet(id).await? },
            Look::Standings { id } => {
                let text =
                    brink_league::to_csv(&*self.sheet(id).await?).map_err(Refused::invalid)?;
                Reply::Data { text, more: false }
            }
            Look::Desk { search } => {
                self.as_moderator()?;
                let search: String = search.chars().take(self.hub.house.name_chars).collect();
                Reply::Desk { desk: store.desk(&search, false, now, payer).await? }
            }
            Look::MyData { page } => {
                let (entries, more) = store.my_data(page, now, payer).await?;
                Reply::Data {
                    text: entries.iter().map(|entry| format!("{entry}\n")).collect(),
                    more,
                }
            }
        })
    }
}

/// Someone's last connection has ended.
pub(crate) fn departed(hub: &Hub, player: brink_table::PlayerId) {
    hub.club.people.depart(player, hub.now());
    hub.club.queues.leave(hub, player);
}

//! Find me a game: a queue for each game and pace.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use brink_protocol::club::{Invitation, Queue, Seek};
use brink_protocol::{NewTable, Options, Pace, Refused, TableId, Time};
use brink_table::{Person, PlayerId};

use super::Caller;
use crate::hub::{Hub, lock};
use crate::rooms::Task;

/// How long the first in a queue waits before bots fill the table.
fn patience(pace: Pace) -> Duration {
    Duration::from_secs(if pace == Pace::Live { 120 } else { 600 })
}

struct Waiting {
    seek: Seek,
    seats: usize,
    /// Each with when they came.
    people: Vec<(Person, Time)>,
}

impl Waiting {
    fn starts(&self) -> Time {
        self.people.first().map_or(Time(0), |(_, since)| *since + patience(self.seek.pace))
    }

    /// A table of people alone is rated.
    fn table(&self) -> NewTable {
        let mut options = Options::default()
            .with("rated", self.people.len() == self.seats)
            .with("turn_limit", 20);
        if self.seek.pace == Pace::Slow {
            options = options
                .with("move_seconds", 86_400)
                .with("retreat_seconds", 43_200)
                .with("build_seconds", 43_200);
        }
        NewTable { game: self.seek.game.clone(), options, ..NewTable::default() }
    }
}

/// None is empty.
#[derive(Default)]
pub(super) struct Queues(Mutex<Vec<Waiting>>);

impl Queues {
    pub fn all(&self) -> Vec<Queue> {
        let shown = |it: &Waiting| Queue {
            seek: it.seek.clone(),
            waiting: it.people.len() as u8,
            seats: it.seats as u8,
            starts: it.starts(),
        };
        lock(&self.0).iter().map(shown).collect()
    }

    pub fn sought_by(&self, player: PlayerId) -> Option<Seek> {
        let all = lock(&self.0);
        all.iter()
            .find(|it| it.people.iter().any(|(person, _)| person.id == player))
            .map(|it| it.seek.clone())
    }

    pub fn leave(&self, hub: &Hub, player: PlayerId) {
        if self.sought_by(player).is_some() {
            lock(&self.0).retain_mut(|queue| {
                queue.people.retain(|(person, _)| person.id != player);
                !queue.people.is_empty()
            });
            hub.club.hall.note_change();
        }
    }

    /// Gives the queue if that fills it.
    fn join(&self, seek: Seek, seats: usize, person: (Person, Time)) -> Option<Waiting> {
        let mut all = lock(&self.0);
        let found = all.extract_if(.., |it| it.seek == seek).next();
        let mut queue = found.unwrap_or(Waiting { seek, seats, people: Vec::new() });
        queue.people.retain(|(other, _)| other.id != person.0.id);
        queue.people.push(person);
        if queue.people.len() >= seats {
            return Some(queue);
        }
        all.push(queue);
        None
    }
}

/// Makes a table that starts at once, and tells its players.
pub(super) async fn convene(
    hub: &Arc<Hub>,
    table: TableId,
    host: Person,
    wanted: NewTable,
    seated: Vec<(Person, Option<brink_protocol::SeatId>)>,
) -> Result<(), Refused> {
    let players: Vec<PlayerId> = seated.iter().map(|(person, _)| person.id).collect();
    hub.ask(
        table,
        Task::Create { share: hub.shares.of(host.id), host, wanted, follows: None, seated },
    )
    .await?;
    let name = hub.store.table_name(table).await?.unwrap_or_default();
    for player in players {
        hub.club.people.invite(
            hub,
            player,
            None,
            Invitation { table, name: name.clone(), from: None },
        );
    }
    Ok(())
}

async fn start(hub: &Arc<Hub>, queue: Waiting) {
    let (table, wanted) = (TableId::derive(&rand::random::<[u8; 32]>()), queue.table());
    let seated: Vec<_> = queue.people.into_iter().map(|(person, _)| (person, None)).collect();
    hub.club.hall.note_change();
    if let Err(error) = convene(hub, table, seated[0].0.clone(), wanted, seated.clone()).await {
        tracing::error!(%error, "cannot start a queue's table");
        seated.iter().for_each(|(person, _)| hub.club.people.tell(hub, person.id));
    }
}

pub(crate) async fn start_due_queues(hub: &Arc<Hub>) {
    let now = hub.now();
    let due: Vec<Waiting> =
        lock(&hub.club.queues.0).extract_if(.., |it| it.starts() <= now).collect();
    for queue in due {
        start(hub, queue).await;
    }
}

impl Caller<'_> {
    pub(super) async fn seek(&self, seek: Option<Seek>) -> Result<(), Refused> {
        let (hub, id) = (self.hub, self.person.id);
        if hub.club.queues.sought_by(id) == seek {
            return Ok(());
        }
        let Some(Seek { game, pace }) = seek else {
            hub.club.queues.leave(hub, id);
            hub.club.people.tell(hub, id);
            return Ok(());
        };
        if self.person.bot {
            return Err(Refused::forbidden("The queues are for people"));
        }
        let rules = brink_rules::by_id(&game).map_err(Refused::invalid)?;
        let seats = rules
            .seats(&Options::default(), rules.info().usual_players)
            .map_err(Refused::invalid)?;
        self.share.may_write().and(self.share.may_store(false))?;
        hub.room_for_a_table(id, None).await?;
        hub.club.queues.leave(hub, id);
        let seek = Seek { game: rules.info().id.to_owned(), pace };
        if let Some(full) =
            hub.club.queues.join(seek, seats.len(), (self.person.clone(), hub.now()))
        {
            // By itself, so that it starts even if this connection ends.
            let shared = hub.clone();
            hub.spawn(async move { start(&shared, full).await });
        }
        hub.club.people.tell(hub, id);
        hub.club.hall.note_change();
        Ok(())
    }
}

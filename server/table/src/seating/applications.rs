//! People who have asked to take over a seat.

use brink_protocol::{Profile, Refused, SeatId};
use serde::{Deserialize, Serialize};

use crate::stored::{Tracked, TrackedMap, part};
use crate::{Person, PlayerId};

/// Applications that one table keeps waiting.
const WAITING: usize = 50;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Application {
    pub seat: SeatId,
    pub player: PlayerId,
    pub profile: Profile,
    #[serde(default)]
    pub bot: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Applications {
    /// By number. A person has at most one.
    waiting: TrackedMap<u32, Application>,
    /// The last one's number.
    tickets: Tracked<u32>,
}

part!(Applications { waiting, tickets });

impl Applications {
    pub fn all(&self) -> impl Iterator<Item = (u32, &Application)> {
        self.waiting.iter().map(|(&number, application)| (number, application))
    }

    pub fn numbered(&self, number: u32) -> Result<&Application, Refused> {
        let found = self.waiting.get(&number);
        found.ok_or_else(|| Refused::invalid("That request for a seat has been withdrawn"))
    }

    pub fn by(&self, player: PlayerId) -> Option<(u32, &Application)> {
        self.all().find(|(_, application)| application.player == player)
    }

    pub fn add(&mut self, person: &Person, seat: SeatId) -> Result<(), Refused> {
        if !self.withdraw(person.id) && self.waiting.len() >= WAITING {
            let reason = format!("{WAITING} people are already waiting for the host's answer");
            return Err(Refused::new(Refused::LIMIT, reason));
        }
        *self.tickets.edit() += 1;
        let Person { id: player, profile, bot } = person.clone();
        self.waiting.insert(*self.tickets, Application { seat, player, profile, bot });
        Ok(())
    }

    /// Says whether there was one.
    pub fn withdraw(&mut self, player: PlayerId) -> bool {
        let number = self.by(player).map(|(number, _)| number);
        number.and_then(|number| self.waiting.remove(number)).is_some()
    }

    pub fn rename(&mut self, player: PlayerId, name: &str) {
        let number = self.by(player).map(|(number, _)| number);
        if let Some(application) = number.and_then(|number| self.waiting.edit(number)) {
            name.clone_into(&mut application.profile.name);
        }
    }
}

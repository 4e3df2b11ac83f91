//! Who is waiting for a seat, and which seats the guests would like.

use brink_protocol::{Profile, Refused, SeatId};
use serde::{Deserialize, Serialize};

use crate::stored::{Tracked, TrackedMap, part};
use crate::{Person, PlayerId};

const WAITING: usize = 50;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Lists {
    /// By number, each with whether it is a program.
    waiting: TrackedMap<u32, (PlayerId, Profile, bool)>,
    /// The last one's number.
    tickets: Tracked<u32>,
    /// By guest: the best first.
    rankings: TrackedMap<u32, Vec<SeatId>>,
    /// The open seats for which a standby has been called.
    called: Tracked<Vec<SeatId>>,
}

part!(Lists { waiting, tickets, rankings, called });

impl Lists {
    /// From the longest waiting.
    pub fn waiting(&self) -> impl ExactSizeIterator<Item = (u32, PlayerId, &Profile)> {
        self.waiting.iter().map(|(&number, (player, profile, _))| (number, *player, profile))
    }

    pub fn add(&mut self, person: &Person) -> Result<(), Refused> {
        if self.number_of(person.id).is_some() {
            return Ok(());
        } else if self.waiting.len() >= WAITING {
            return Err(Refused::new(
                Refused::LIMIT,
                format!("A table's list holds {WAITING} people"),
            ));
        }
        *self.tickets.edit() += 1;
        self.waiting.insert(*self.tickets, (person.id, person.profile.clone(), person.bot));
        Ok(())
    }

    fn number_of(&self, player: PlayerId) -> Option<u32> {
        self.waiting().find(|it| it.1 == player).map(|it| it.0)
    }

    pub fn take(&mut self, number: u32) -> Option<Person> {
        self.waiting.remove(number).map(|(id, profile, bot)| Person { id, profile, bot })
    }

    pub fn take_first(&mut self) -> Option<Person> {
        self.take(*self.waiting.keys().next()?)
    }

    pub fn withdraw(&mut self, player: PlayerId) {
        self.number_of(player).and_then(|number| self.take(number));
    }

    /// Those of the open seats that no standby has been called for.
    pub fn newly_open(&mut self, open: Vec<SeatId>) -> Vec<SeatId> {
        let new = open.iter().copied().filter(|it| !self.called.contains(it)).collect();
        self.called.set(open);
        new
    }

    /// Has the next standby called for a seat.
    pub fn call_again(&mut self, seat: SeatId) {
        self.called.set(self.called.iter().copied().filter(|&it| it != seat).collect());
    }

    pub fn ranking(&self, guest: u32) -> &[SeatId] {
        self.rankings.get(&guest).map_or(&[], Vec::as_slice)
    }

    pub fn rank(&mut self, guest: u32, seats: Vec<SeatId>) {
        self.rankings.insert(guest, seats);
    }

    pub fn keep_rankings(&mut self, of: impl Fn(u32) -> bool) {
        self.rankings.retain(|guest, _| of(guest));
    }
}

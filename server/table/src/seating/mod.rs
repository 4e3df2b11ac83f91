//! Who is at the table, and in what role.

mod applications;
mod attendance;
mod evening;
mod lists;
mod waiting_room;

use brink_protocol::{Role, SeatId, Stage};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use crate::stored::{Tracked, TrackedMap, part};
use crate::{Person, PlayerId};
pub(crate) use applications::{Application, Applications};
pub(crate) use attendance::Attendance;
pub use attendance::Credit;
pub(crate) use evening::{Evening, Scores};
pub(crate) use lists::Lists;
pub(crate) use waiting_room::{WaitingRoom, has_the_record};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub id: PlayerId,
    pub name: String,
    /// A program that plays over the network.
    #[serde(default)]
    pub bot: bool,
}

impl From<&Person> for Member {
    fn from(person: &Person) -> Self {
        Self { id: person.id, name: person.profile.name.clone(), bot: person.bot }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Holder {
    Person(PlayerId),
    /// One of the server's, at this level.
    Bot(String),
}

impl Holder {
    pub fn person(&self) -> Option<PlayerId> {
        match self {
            Self::Person(player) => Some(*player),
            Self::Bot(_) => None,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Guest {
    pub holder: Holder,
    pub chosen: Option<SeatId>,
    pub confirmed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Presence {
    Here,
    /// Missed too many deadlines.
    Away,
    /// Left, or was removed by the game master.
    Gone,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub holder: Holder,
    pub presence: Presence,
}

impl Seat {
    /// The person who is playing it, unless a bot is.
    pub fn attendant(&self) -> Option<PlayerId> {
        self.holder.person().filter(|_| self.presence == Presence::Here)
    }

    /// The person who has not given it up.
    pub fn owner(&self) -> Option<PlayerId> {
        self.holder.person().filter(|_| self.presence != Presence::Gone)
    }

    /// A bot's own seat, not one that it minds.
    pub fn is_bots(&self) -> bool {
        self.holder.person().is_none() && self.presence == Presence::Here
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Seating {
    stage: Tracked<Stage>,
    host: Tracked<PlayerId>,
    /// The host runs the table with no seat.
    game_master: Tracked<bool>,
    /// The one copy of each name, so that a new name shows everywhere. It keeps those who have been
    /// replaced, since the feed may still show them.
    people: TrackedMap<PlayerId, Member>,
    /// By number. Empty from the start on.
    guests: TrackedMap<u32, Guest>,
    /// The last guest's number.
    tickets: Tracked<u32>,
    /// Empty until the start.
    seats: TrackedMap<SeatId, Seat>,
}

part!(Seating { stage, host, game_master, people, guests, tickets, seats });

impl Seating {
    pub fn new(host: &Person, game_master: bool) -> Self {
        let mut seating = Self {
            stage: Tracked::new(Stage::Gathering),
            host: Tracked::new(host.id),
            game_master: Tracked::new(game_master),
            people: TrackedMap::default(),
            guests: TrackedMap::default(),
            tickets: Tracked::default(),
            seats: TrackedMap::default(),
        };
        let holder = seating.enrol(host.into());
        if !game_master {
            seating.add_guest(holder);
        }
        seating
    }

    pub fn stage(&self) -> Stage {
        *self.stage
    }

    pub fn is_gathering(&self) -> bool {
        matches!(*self.stage, Stage::Gathering | Stage::ReadyCheck)
    }

    pub fn has_started(&self) -> bool {
        matches!(*self.stage, Stage::Playing | Stage::Finished)
    }

    pub fn host(&self) -> PlayerId {
        *self.host
    }

    pub fn has_game_master(&self) -> bool {
        *self.game_master
    }

    pub fn game_master(&self) -> Option<PlayerId> {
        self.game_master.then_some(*self.host)
    }

    /// The host or, while the host is away, the first player who is not.
    pub fn acting_host(&self) -> Option<PlayerId> {
        let mut here = self.seats.values().filter_map(Seat::attendant);
        if *self.game_master || !self.has_started() || here.clone().any(|it| it == *self.host) {
            Some(*self.host)
        } else {
            here.next()
        }
    }

    pub fn role(&self, player: PlayerId) -> Role {
        let theirs = |holder: &Holder| holder.person() == Some(player);
        if self.game_master() == Some(player) {
            Role::GameMaster
        } else if let Some((&seat, _)) = self.seats.iter().find(|(_, seat)| theirs(&seat.holder)) {
            Role::Player(seat)
        } else if let Some((&number, _)) = self.guests.iter().find(|(_, it)| theirs(&it.holder)) {
            Role::Guest(number)
        } else {
            Role::Spectator
        }
    }

    /// Everyone who is not a spectator.
    pub fn members(&self) -> impl Iterator<Item = PlayerId> {
        let guests = self.guests.values().map(|guest| &guest.holder);
        let holders = guests.chain(self.seats.values().map(|seat| &seat.holder));
        holders.filter_map(Holder::person).chain(self.game_master())
    }

    pub fn person(&self, player: PlayerId) -> Option<&Member> {
        self.people.get(&player)
    }

    pub fn enrol(&mut self, member: Member) -> Holder {
        let holder = Holder::Person(member.id);
        self.people.insert(member.id, member);
        holder
    }

    pub fn rename(&mut self, player: PlayerId, name: &str) {
        if self.person(player).is_some_and(|member| member.name != name)
            && let Some(member) = self.people.edit(player)
        {
            name.clone_into(&mut member.name);
        }
    }

    pub fn guests(&self) -> impl ExactSizeIterator<Item = (u32, &Guest)> + Clone {
        self.guests.iter().map(|(&number, guest)| (number, guest))
    }

    /// The guests who are people, with their numbers, from the longest waiting.
    pub fn people_waiting(&self) -> impl Iterator<Item = (u32, PlayerId)> + Clone {
        self.guests().filter_map(|(number, guest)| Some((number, guest.holder.person()?)))
    }

    pub fn add_guest(&mut self, holder: Holder) {
        *self.tickets.edit() += 1;
        let confirmed = holder.person().is_none();
        self.guests.insert(*self.tickets, Guest { holder, chosen: None, confirmed });
    }

    /// A host who goes is succeeded. Says whether the table still has one.
    pub fn drop_guest(&mut self, number: u32) -> bool {
        self.stage.set(Stage::Gathering);
        let Some(player) = self.guests.remove(number).and_then(|it| it.holder.person()) else {
            return true;
        };
        if player == *self.host {
            let Some((_, heir)) = self.people_waiting().next() else { return false };
            self.host.set(heir);
        }
        self.people.remove(player);
        true
    }

    pub fn make_host(&mut self, player: PlayerId) {
        self.host.set(player);
    }

    pub fn choose(&mut self, number: u32, seat: Option<SeatId>) {
        if let Some(guest) = self.guests.edit(number) {
            guest.chosen = seat;
        }
    }

    /// A no calls the ready check off.
    pub fn confirm(&mut self, number: u32, ready: bool) {
        if let Some(guest) = self.guests.edit(number) {
            guest.confirmed = ready;
        }
        if !ready {
            self.stage.set(Stage::Gathering);
        }
    }

    /// Opens the ready check, with the answers that stand.
    pub fn check_ready(&mut self) {
        self.stage.set(Stage::ReadyCheck);
    }

    /// The host's own ready check. An answer from an hour ago does not show that anyone is there.
    pub fn ask_who_is_ready(&mut self) {
        let again = *self.stage == Stage::ReadyCheck;
        for guest in self.guests.edit_range(..) {
            let asked = guest.holder.person().is_some_and(|player| player != *self.host);
            guest.confirmed = !asked || (again && guest.confirmed);
        }
        self.check_ready();
    }

    /// After a change to the table: nobody is ready, and chosen seats stand only if they still can.
    pub fn think_again(&mut self, keep_seats: bool) {
        self.stage.set(Stage::Gathering);
        for guest in self.guests.edit_range(..) {
            guest.confirmed = guest.holder.person().is_none();
            guest.chosen = guest.chosen.filter(|_| keep_seats);
        }
    }

    /// The guests who are people and not programs.
    pub fn humans_waiting(&self) -> usize {
        self.people_waiting().filter(|&(_, it)| self.person(it).is_some_and(|it| !it.bot)).count()
    }

    pub fn cancel(&mut self) {
        self.stage.set(Stage::Cancelled);
        self.guests.clear();
    }

    /// Seats those who chose, draws the rest, and fills what is left with bots.
    pub fn start(
        &mut self,
        seats: impl Iterator<Item = SeatId> + Clone,
        bots: &str,
        seed: [u8; 32],
    ) {
        let chosen = |seat: &SeatId| self.guests.values().any(|guest| guest.chosen == Some(*seat));
        let mut free: Vec<SeatId> = seats.clone().filter(|seat| !chosen(seat)).collect();
        free.shuffle(&mut StdRng::from_seed(seed));
        let guests = self.guests.values();
        let guests =
            guests.filter_map(|it| Some((it.chosen.or_else(|| free.pop())?, it.holder.clone())));
        for (seat, holder) in seats.map(|seat| (seat, Holder::Bot(bots.to_owned()))).chain(guests) {
            self.seats.insert(seat, Seat { holder, presence: Presence::Here });
        }
        self.guests.clear();
        self.stage.set(Stage::Playing);
    }

    pub fn finish(&mut self) {
        self.stage.set(Stage::Finished);
    }

    pub fn seats(&self) -> impl ExactSizeIterator<Item = (SeatId, &Seat)> + Clone {
        self.seats.iter().map(|(&id, seat)| (id, seat))
    }

    /// One of a started game's seats.
    pub fn seat(&self, id: SeatId) -> &Seat {
        &self.seats[&id]
    }

    pub fn set_presence(&mut self, id: SeatId, presence: Presence) {
        if let Some(seat) = self.seats.edit(id) {
            seat.presence = presence;
        }
    }

    /// Gives the person who had the seat.
    pub fn hand_over(&mut self, id: SeatId, to: Seat) -> Option<PlayerId> {
        self.seats.insert(id, to)?.holder.person()
    }

    pub fn dismiss_game_master(&mut self) {
        self.game_master.set(false);
    }

    /// Whether anyone is left for the table to count against.
    pub fn has_an_owner(&self) -> bool {
        *self.game_master || self.seats.values().any(|seat| seat.owner().is_some())
    }
}

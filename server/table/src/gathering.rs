//! Before the start: guests, their choices of seat, the ready check and the draw.

use brink_protocol::{Pace, Refused, Role, SeatId, Stage, Time};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use crate::saved::{Guest, Holder, Seat};
use crate::settings::{DAY, HOUR};
use crate::{Person, PlayerId, Table};

impl Table {
    fn before_start(&self) -> Result<(), Refused> {
        match self.saved.stage {
            Stage::Gathering | Stage::ReadyCheck => Ok(()),
            Stage::Cancelled => Err(Refused::invalid("This table has closed")),
            Stage::Playing | Stage::Finished => {
                Err(Refused::invalid("This game has already started"))
            }
        }
    }

    fn room_for_one_more(&self) -> Result<(), Refused> {
        self.before_start()?;
        let full = self.saved.guests.len() >= self.saved.titles.len();
        if full { Err(Refused::invalid("Every seat at this table is taken")) } else { Ok(()) }
    }

    fn stir(&mut self) {
        self.saved.touched = self.now;
        self.touch();
    }

    fn add_guest(&mut self, holder: Holder) {
        self.saved.tickets += 1;
        let confirmed = holder.person().is_none();
        self.saved.guests.push(Guest {
            number: self.saved.tickets,
            holder,
            chosen: None,
            confirmed,
        });
        self.stir();
    }

    pub(crate) fn seat_guest(&mut self, person: &Person) {
        self.add_guest(Holder::Person(person.member()));
    }

    pub(crate) fn join(&mut self, person: &Person) -> Result<(), Refused> {
        match self.role(person.id) {
            Role::Guest(_) => Ok(()),
            Role::Player(seat) => {
                self.come_home(seat);
                Ok(())
            }
            Role::GameMaster => Err(Refused::forbidden("The game master holds no seat")),
            Role::Spectator => {
                self.room_for_one_more()?;
                self.welcome(person)?;
                if !self.saved.invited.contains(&person.id) {
                    self.has_the_record(person)?;
                }
                self.seat_guest(person);
                Ok(())
            }
        }
    }

    pub(crate) fn welcome(&self, person: &Person) -> Result<(), Refused> {
        let removed = self.saved.removed.contains(&person.id);
        if removed {
            Err(Refused::forbidden("The host has removed you from this table"))
        } else {
            Ok(())
        }
    }

    pub(crate) fn has_the_record(&self, person: &Person) -> Result<(), Refused> {
        let (games, reliability) = (self.settings.min_games, self.settings.min_reliability);
        let profile = &person.profile;
        let completed = profile.played.saturating_sub(profile.abandoned);
        if completed < games {
            Err(Refused::forbidden(format!(
                "This table asks for {games} finished games, and you have {completed}"
            )))
        } else if profile.reliability() < reliability {
            Err(Refused::forbidden(format!(
                "This table asks for a reliability of {reliability}%, and yours is {}%",
                profile.reliability()
            )))
        } else {
            Ok(())
        }
    }

    pub(crate) fn leave(&mut self, player: PlayerId) -> Result<(), Refused> {
        match self.role(player) {
            Role::Guest(number) => self.drop_guest(number),
            Role::Player(seat) => self.abandon(seat),
            Role::GameMaster if self.started() => self.resign_as_master(),
            Role::GameMaster => self.cancel("The game master has closed the table."),
            Role::Spectator => return self.withdraw_application(player),
        }
        Ok(())
    }

    fn drop_guest(&mut self, number: u32) {
        self.saved.guests.retain(|guest| guest.number != number);
        self.saved.stage = Stage::Gathering;
        self.stir();
        if self.role(self.saved.host.id) != Role::Spectator {
            return;
        }
        let heir = self.saved.guests.iter().find_map(|guest| match &guest.holder {
            Holder::Person(member) => Some(member.clone()),
            Holder::Bot(_) => None,
        });
        match heir {
            Some(heir) => self.saved.host = heir,
            None => self.cancel("Everyone has left."),
        }
    }

    pub(crate) fn cancel(&mut self, reason: &str) {
        if self.gathering() {
            self.saved.stage = Stage::Cancelled;
            self.saved.guests.clear();
            self.notice(reason);
        }
    }

    fn change_guest(&mut self, number: u32, change: impl FnOnce(&mut Guest)) {
        if let Some(guest) = self.saved.guests.iter_mut().find(|guest| guest.number == number) {
            change(guest);
        }
        self.stir();
    }

    pub(crate) fn choose_seat(&mut self, number: u32, seat: Option<SeatId>) -> Result<(), Refused> {
        if let Some(seat) = seat {
            self.real_seat(seat)?;
            if !self.settings.choose_powers {
                return Err(Refused::invalid("At this table the powers are drawn"));
            }
            if self
                .saved
                .guests
                .iter()
                .any(|guest| guest.chosen == Some(seat) && guest.number != number)
            {
                return Err(Refused::invalid(format!(
                    "Someone else has chosen {}",
                    self.seat_name(seat)
                )));
            }
        }
        self.change_guest(number, |guest| guest.chosen = seat);
        Ok(())
    }

    pub(crate) fn confirm(&mut self, number: u32, ready: bool) -> Result<(), Refused> {
        self.change_guest(number, |guest| guest.confirmed = ready);
        if !ready {
            self.saved.stage = Stage::Gathering;
        }
        Ok(())
    }

    pub(crate) fn add_bot(&mut self, level: Option<String>) -> Result<(), Refused> {
        self.room_for_one_more()?;
        let level = self.house.bot_level(level.as_ref().unwrap_or(&self.settings.bots));
        self.add_guest(Holder::Bot(level.map_err(Refused::invalid)?));
        Ok(())
    }

    pub(crate) fn remove_guest(&mut self, number: u32) -> Result<(), Refused> {
        self.before_start()?;
        let guest = self.saved.guests.iter().find(|guest| guest.number == number);
        let person =
            guest.ok_or_else(|| Refused::invalid("That guest has already gone"))?.holder.person();
        if person == Some(self.saved.host.id) {
            return Err(Refused::invalid("The host leaves the table rather than being removed"));
        }
        self.saved.removed.extend(person);
        self.drop_guest(number);
        Ok(())
    }

    fn people_waiting(&self) -> usize {
        self.saved.guests.iter().filter_map(|guest| guest.holder.person()).count()
    }

    pub(crate) fn ask_to_start(&mut self) -> Result<(), Refused> {
        self.before_start()?;
        if self.people_waiting() == 0 {
            return Err(Refused::invalid("Nobody has sat down yet"));
        }
        if !self.settings.ready_check {
            return self.start();
        }
        // An answer from an hour ago does not show that anyone is still there.
        let host = Some(self.saved.host.id);
        let again = self.saved.stage == Stage::ReadyCheck;
        for guest in &mut self.saved.guests {
            let person = guest.holder.person();
            guest.confirmed = person.is_none() || person == host || (again && guest.confirmed);
        }
        self.saved.stage = Stage::ReadyCheck;
        self.stir();
        Ok(())
    }

    /// When a table that nobody has touched closes.
    fn stale_at(&self) -> Time {
        let patience = if self.settings.pace == Pace::Live { 6 * HOUR } else { 14 * DAY };
        self.saved.touched.max(self.settings.start_at.unwrap_or(Time(0))) + patience
    }

    pub(crate) fn gathering_wake(&self) -> Time {
        self.settings.start_at.unwrap_or_else(|| self.stale_at())
    }

    /// Starts or closes the table if its time has come. A scheduled start has no ready check.
    pub(crate) fn tick_gathering(&mut self) {
        let people = self.people_waiting();
        let scheduled = self.settings.start_at.is_some_and(|start| start <= self.now);
        let enough = self.settings.start_with.is_some_and(|wanted| people >= wanted);
        let checking = self.saved.stage == Stage::ReadyCheck;
        let confirmed = self.saved.guests.iter().all(|guest| guest.confirmed);

        let outcome = if scheduled && people == 0 {
            Err(Refused::invalid("Nobody had sat down by the scheduled start."))
        } else if scheduled || (checking && confirmed) || (enough && !self.settings.ready_check) {
            self.start()
        } else if self.stale_at() <= self.now {
            Err(Refused::invalid("The table waited too long for its start, and has closed."))
        } else {
            if enough && !checking {
                self.saved.stage = Stage::ReadyCheck;
                self.touch();
            }
            Ok(())
        };
        if let Err(refused) = outcome {
            self.cancel(&refused.reason);
        }
    }

    /// Seats those who chose, draws the rest, and fills what is left with bots.
    fn start(&mut self) -> Result<(), Refused> {
        let position = self.opening().map_err(Refused::invalid)?;
        let guests = std::mem::take(&mut self.saved.guests);
        let bot = Seat::new(Holder::Bot(self.settings.bots.clone()));
        self.saved.seats = vec![bot; self.saved.titles.len()];
        let chosen = |seat: &SeatId| guests.iter().any(|guest| guest.chosen == Some(*seat));
        let mut free: Vec<SeatId> = self.seat_ids().filter(|seat| !chosen(seat)).collect();
        free.shuffle(&mut StdRng::from_seed(self.saved.entropy.derive("seating")));
        for guest in guests {
            if let Some(seat) = guest.chosen.or_else(|| free.pop()) {
                self.saved.seats[seat.index()] = Seat::new(guest.holder);
            }
        }
        self.begin(position);
        Ok(())
    }
}

//! Before the start: guests, their choices of seat, the ready check and the host's role.

use brink_protocol::{Powers, Refused, SeatId, Stage, Time};

use super::Table;
use super::arranging::ALL_PEOPLE;
use crate::seating::{Guest, Holder, has_the_record};
use crate::{Person, PlayerId};

impl Table {
    pub(super) fn before_start(&self) -> Result<(), Refused> {
        match self.stage() {
            Stage::Gathering | Stage::ReadyCheck => Ok(()),
            Stage::Cancelled => Err(Refused::invalid("This table has closed")),
            Stage::Playing | Stage::Finished => {
                Err(Refused::invalid("This game has already started"))
            }
        }
    }

    pub(super) fn room_for_one_more(&self) -> Result<(), Refused> {
        self.before_start()?;
        let full = self.parts.seating.guests().len() >= self.parts.charter.titles().len();
        if full { Err(Refused::invalid("Every seat at this table is taken")) } else { Ok(()) }
    }

    pub(super) fn admit_guest(&mut self, person: &Person) -> Result<(), Refused> {
        self.room_for_one_more()?;
        self.parts.waiting_room.welcome(person.id)?;
        if !self.parts.waiting_room.is_invited(person.id) {
            has_the_record(&person.profile, &self.settings)?;
        }
        if self.settings.rated && person.bot {
            return Err(Refused::invalid(ALL_PEOPLE));
        }
        self.parts.lists.withdraw(person.id);
        let holder = self.parts.seating.enrol(person.into());
        self.parts.seating.add_guest(holder);
        Ok(())
    }

    pub(super) fn add_bot(&mut self, level: Option<String>) -> Result<(), Refused> {
        self.room_for_one_more()?;
        if self.settings.rated {
            return Err(Refused::invalid(ALL_PEOPLE));
        }
        let level = self.house.bot_level(level.as_ref().unwrap_or(&self.settings.bots));
        self.parts.seating.add_guest(Holder::Bot(level.map_err(Refused::invalid)?));
        Ok(())
    }

    pub(super) fn drop_guest(&mut self, number: u32) {
        self.parts.lists.keep_rankings(|guest| guest != number);
        let host = self.parts.seating.host();
        if !self.parts.seating.drop_guest(number) {
            self.close("Everyone has left.");
        } else if host != self.parts.seating.host() {
            self.parts.waiting_room.note_host(true, self.now);
        }
    }

    pub(super) fn guest(&self, number: u32) -> Result<&Guest, Refused> {
        let guest = self.parts.seating.guests().find(|(known, _)| *known == number);
        guest.map(|(_, it)| it).ok_or_else(|| Refused::invalid("That guest has already gone"))
    }

    fn has_its_people(&self) -> Result<(), Refused> {
        let is_short = self.parts.seating.humans_waiting() < self.parts.charter.titles().len();
        if self.settings.rated && is_short { Err(Refused::invalid(ALL_PEOPLE)) } else { Ok(()) }
    }

    pub(super) fn remove_guest(&mut self, number: u32) -> Result<(), Refused> {
        self.before_start()?;
        match self.guest(number)?.holder.person() {
            Some(host) if host == self.parts.seating.host() => {
                return Err(Refused::invalid(
                    "The host leaves the table rather than being removed",
                ));
            }
            Some(player) => self.parts.waiting_room.bar(player),
            None => {}
        }
        self.drop_guest(number);
        Ok(())
    }

    pub(super) fn choose_seat(&mut self, number: u32, seat: Option<SeatId>) -> Result<(), Refused> {
        if self.settings.powers == Powers::Master {
            return Err(Refused::invalid("At this table the game master gives out the powers"));
        }
        if let Some(seat) = seat {
            let title = self.parts.charter.title(self.parts.charter.real_seat(seat)?);
            if self.settings.powers != Powers::Choose {
                return Err(Refused::invalid("At this table the powers are drawn"));
            }
            let mut guests = self.parts.seating.guests();
            if guests.any(|(other, guest)| guest.chosen == Some(seat) && other != number) {
                return Err(Refused::invalid(format!("Someone else has chosen {title}")));
            }
        }
        self.parts.seating.choose(number, seat);
        Ok(())
    }

    pub(super) fn ask_to_start(&mut self) -> Result<(), Refused> {
        self.before_start()?;
        if self.parts.seating.people_waiting().next().is_none() {
            return Err(Refused::invalid("Nobody has sat down yet"));
        }
        self.has_its_people()?;
        if !self.settings.ready_check {
            return self.start();
        }
        self.parts.seating.ask_who_is_ready();
        Ok(())
    }

    /// The guests who do not have the table open.
    pub(super) fn absent_guests(&self) -> Vec<u32> {
        let absent = self.parts.seating.people_waiting().filter(|&(_, it)| !self.is_watching(it));
        absent.map(|(number, _)| number).collect()
    }

    /// Who takes over from a host who is away, and when. A game master is not a guest's to replace,
    /// and a scheduled start needs no host.
    fn heir(&self) -> Option<(PlayerId, Time)> {
        let seating = &self.parts.seating;
        let passes = !seating.has_game_master() && self.settings.start_at.is_none();
        let at = self.parts.waiting_room.host_passes_at(self.settings.pace).filter(|_| passes)?;
        let mut others = seating.people_waiting().map(|(_, player)| player);
        Some((others.find(|&it| it != seating.host() && self.is_watching(it))?, at))
    }

    fn closes_at(&self) -> Time {
        self.parts.waiting_room.stale_at(&self.settings, self.parts.charter.created())
    }

    pub(super) fn gathering_wake(&self) -> Time {
        let gone = self.watchers.has_lost_one().then_some(self.now);
        let due = [gone, self.settings.start_at, self.heir().map(|(_, at)| at)];
        due.into_iter().flatten().fold(self.closes_at(), Time::min)
    }

    /// Starts or closes the table if its time has come. A scheduled start has no ready check.
    pub(super) fn tick_gathering(&mut self) {
        self.admit_from_the_list();
        self.follow_host();
        let seating = &self.parts.seating;
        let people = seating.people_waiting().count();
        let scheduled = self.settings.start_at.is_some_and(|start| start <= self.now);
        let enough = self.settings.start_with.is_some_and(|wanted| people >= wanted);
        let confirmed =
            self.stage() == Stage::ReadyCheck && seating.guests().all(|(_, guest)| guest.confirmed);

        if scheduled && people == 0 {
            self.close("Nobody had sat down by the scheduled start.");
        } else if scheduled || confirmed || (enough && !self.settings.ready_check) {
            self.start().unwrap_or_else(|refused| self.close(&refused.reason));
        } else if self.closes_at() <= self.now {
            self.close("The table waited too long for its start, and has closed.");
        } else if enough {
            self.parts.seating.check_ready();
        }
    }

    fn follow_host(&mut self) {
        let here = self.is_watching(self.parts.seating.host());
        self.parts.waiting_room.note_host(here, self.now);
        if let Some((heir, _)) = self.heir().filter(|&(_, at)| at <= self.now) {
            self.parts.seating.make_host(heir);
            self.parts.waiting_room.note_host(true, self.now);
            self.notice("The host was away, so another guest is now the host.");
        }
    }

    pub(super) fn start(&mut self) -> Result<(), Refused> {
        self.has_its_people()?;
        let opening = self.parts.charter.opening(self.rules).map_err(Refused::invalid)?;
        self.grant_wishes();
        let charter = &self.parts.charter;
        self.parts.seating.start(charter.seats(), &self.settings.bots, charter.seed("seating"));
        self.begin(opening);
        Ok(())
    }
}

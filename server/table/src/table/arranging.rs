//! Arranging a table: the host's changes, who gets which power, and the list of those who wait.

use brink_protocol::{NewTable, Powers, Refused, Role, SeatId, Stage, TableSettings, Time};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::Table;
use crate::seating::has_the_record;
use crate::{Person, PlayerId, text};

pub(super) const ALL_PEOPLE: &str = "A rated table needs a person in every seat, and takes no bots";

impl Table {
    /// Whether these settings fit those who are here.
    pub(super) fn suits(&self, settings: &TableSettings) -> Result<(), Refused> {
        let seating = &self.parts.seating;
        if settings.powers == Powers::Master && !seating.has_game_master() {
            Err(Refused::invalid("Only a game master can give out the powers"))
        } else if settings.rated && seating.humans_waiting() < seating.guests().len() {
            Err(Refused::invalid(ALL_PEOPLE))
        } else {
            Ok(())
        }
    }

    pub(super) fn edit(
        &mut self,
        host: PlayerId,
        wanted: NewTable,
        description: &str,
    ) -> Result<(), Refused> {
        self.before_start()?;
        let amended = self.parts.charter.amended(self.rules, wanted, &self.house, self.now)?;
        let (settings, description) =
            (amended.settings().map_err(Refused::invalid)?, text::remark(description)?);
        self.suits(&settings)?;
        if amended.titles().len() < self.parts.seating.guests().len() {
            return Err(Refused::invalid("That leaves fewer seats than there are guests"));
        }
        // Those who sat down unnamed must stay so.
        if self.settings.anonymous
            && !settings.anonymous
            && self.parts.seating.people_waiting().any(|it| it.1 != host)
        {
            return Err(Refused::invalid("A table stays anonymous once others have sat down"));
        }
        self.parts.attendance.count_announcement(host)?;
        let keep_seats = amended.titles() == self.parts.charter.titles()
            && settings.powers == self.settings.powers;
        self.parts.charter.adopt(amended, description);
        self.settings = settings;
        self.parts.seating.think_again(keep_seats);
        self.parts.lists.keep_rankings(|_| keep_seats);
        self.notice(&format!("The {} has changed the table.", self.hosts_title()));
        Ok(())
    }

    fn hosts_title(&self) -> &'static str {
        if self.parts.seating.has_game_master() { "game master" } else { "host" }
    }

    pub(super) fn rank_seats(&mut self, guest: u32, seats: &[SeatId]) -> Result<(), Refused> {
        if self.settings.powers != Powers::Ranked {
            return Err(Refused::invalid("At this table the powers do not go by preference"));
        }
        let mut ranking = Vec::new();
        for &seat in seats {
            self.parts.charter.real_seat(seat)?;
            ranking.extend((!ranking.contains(&seat)).then_some(seat));
        }
        self.parts.lists.rank(guest, ranking);
        Ok(())
    }

    /// In an order drawn by lot, each guest gets the best seat on their list that is left.
    pub(super) fn grant_wishes(&mut self) {
        let mut guests: Vec<u32> = self.parts.seating.guests().map(|(number, _)| number).collect();
        guests.shuffle(&mut StdRng::from_seed(self.parts.charter.seed("wishes")));
        let mut taken = Vec::new();
        for guest in guests.into_iter().filter(|_| self.settings.powers == Powers::Ranked) {
            let best =
                self.parts.lists.ranking(guest).iter().copied().find(|it| !taken.contains(it));
            self.parts.seating.choose(guest, best);
            taken.extend(best);
        }
        self.parts.lists.keep_rankings(|_| false);
    }

    pub(super) fn assign_seat(
        &mut self,
        master: PlayerId,
        guest: u32,
        seat: Option<SeatId>,
    ) -> Result<(), Refused> {
        self.before_start()?;
        if self.settings.powers != Powers::Master {
            return Err(Refused::invalid(
                "At this table the game master does not give out the powers",
            ));
        }
        self.guest(guest)?;
        let seat = seat.map(|it| self.parts.charter.real_seat(it)).transpose()?;
        self.parts.attendance.count_announcement(master)?;
        let holder =
            self.parts.seating.guests().find(|(_, it)| seat.is_some() && it.chosen == seat);
        if let Some((holder, _)) = holder {
            self.parts.seating.choose(holder, None);
        }
        self.parts.seating.choose(guest, seat);
        let title = seat.map_or("a power by lot", |seat| self.parts.charter.title(seat));
        self.notice(&format!("The game master has given out {title}."));
        Ok(())
    }

    pub(super) fn stand_by(&mut self, person: &Person, yes: bool) -> Result<(), Refused> {
        if !yes {
            self.parts.lists.withdraw(person.id);
            return Ok(());
        }
        self.as_outsider(person.id)?;
        has_the_record(&person.profile, &self.settings)?;
        if matches!(self.stage_for(Role::Spectator), Stage::Finished | Stage::Cancelled) {
            return Err(Refused::invalid("This table has closed"));
        }
        self.parts.lists.add(person)
    }

    /// Before the start, a free seat goes to whoever has waited longest.
    pub(super) fn admit_from_the_list(&mut self) {
        while self.room_for_one_more().is_ok()
            && let Some(next) = self.parts.lists.take_first()
        {
            self.admit_guest(&next).ok();
        }
    }

    /// After it, the first standby asks for each seat that the feed shows to be open.
    pub(super) fn call_standbys(&mut self) {
        let shown = self.parts.feed.standing().filter(|it| it.stage == Stage::Playing);
        let Some(shown) = shown.filter(|_| self.parts.lists.waiting().len() > 0) else { return };
        // Going by the live seat as well would tell a standby of a replacement before the feed does.
        let open =
            shown.seats.iter().filter(|(_, it)| it.minded && !it.eliminated).map(|(&seat, _)| seat);
        for seat in self.parts.lists.newly_open(open.collect()) {
            if let Some(next) = self.parts.lists.take_first() {
                self.ask_for_seat(&next, seat).ok();
            }
        }
    }

    /// Seats these people, in these seats or by lot, and starts. It is for a new table that a queue
    /// or a tournament has made.
    pub fn convene(
        &mut self,
        people: &[(Person, Option<SeatId>)],
        now: Time,
    ) -> Result<(), Refused> {
        self.parts.waiting_room.invite(&people.iter().map(|(it, _)| it.id).collect::<Vec<_>>());
        for (person, seat) in people {
            self.join(person)?;
            let seat = seat.map(|it| self.parts.charter.real_seat(it)).transpose()?;
            if let Role::Guest(number) = self.role(person.id) {
                self.parts.seating.choose(number, seat);
            }
        }
        self.start()?;
        self.tick(now);
        Ok(())
    }
}

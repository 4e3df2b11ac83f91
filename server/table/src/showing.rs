//! The table as wire types, each built up from what its readers may know.

use std::collections::BTreeMap;

use brink_protocol::{
    Applicant, Guest, LobbyRow, MyGame, Occupant, Pace, Pause, Role, Seat, SeatId, Stage,
    TableInfo, Turn, You,
};

use crate::saved::{Application, Holder, Presence};
use crate::settings::Settings;
use crate::{Listing, PlayerId, Table};

impl Table {
    fn occupant(&self, holder: &Holder) -> Occupant {
        let named = !self.settings.anonymous || self.saved.stage == Stage::Finished;
        match holder {
            Holder::Person(member) if member.bot => {
                Occupant::NetworkBot { name: named.then(|| member.name.clone()) }
            }
            Holder::Person(member) => Occupant::Person { name: named.then(|| member.name.clone()) },
            Holder::Bot(level) => Occupant::Bot { level: level.clone() },
        }
    }

    /// The live table, for those who sit at it.
    pub(crate) fn info(&self) -> TableInfo {
        let saved = &self.saved;
        let position = self.steps.back().map(|played| &played.position);
        let survivors = position.map(|position| position.survivors());
        let guests = saved.guests.iter().map(|guest| Guest {
            number: guest.number,
            occupant: self.occupant(&guest.holder),
            host: guest.holder.person() == Some(saved.host.id),
            chosen: guest.chosen,
            confirmed: guest.confirmed,
        });
        let seats = SeatId::all(saved.titles.len()).map(|id| {
            let seat = saved.seats.get(id.index());
            Seat {
                title: saved.titles[id.index()].clone(),
                occupant: seat.map(|seat| self.occupant(&seat.holder)),
                minded: seat.is_some_and(|seat| seat.presence != Presence::Here),
                eliminated: survivors.as_ref().is_some_and(|survivors| !survivors.contains(&id)),
            }
        });
        TableInfo {
            id: saved.id,
            name: saved.name.clone(),
            game: saved.game.clone(),
            options: saved.options.clone(),
            has_password: saved.password.is_some(),
            has_game_master: saved.game_master,
            stage: saved.stage,
            guests: guests.collect(),
            seats: seats.collect(),
            pause: saved
                .pause
                .as_ref()
                .map(|pause| Pause { until: pause.until, reason: pause.reason.clone() }),
            ending: position.and_then(|position| position.ending().cloned()),
            rematch: saved.rematch,
        }
    }

    pub(crate) fn turn(&self) -> Option<Turn> {
        let open = self.saved.open.as_ref()?;
        let decision = self.decision();
        Some(Turn {
            decision: open.id,
            step: self.latest().head.index,
            clock: decision.clock,
            opened: open.opened,
            deadline: self.deadline(),
            awaited: decision.awaited.clone(),
            ready: decision.awaited.iter().copied().filter(|&seat| self.is_ready(seat)).collect(),
            votes: self.tallies(),
            pause_seconds_left: self.pause_budget_left().as_secs(),
        })
    }

    pub(crate) fn you(&self, player: PlayerId) -> You {
        let role = self.role(player);
        let seat = if let Role::Player(seat) = role { Some(seat) } else { None };
        let draft = seat.and_then(|seat| self.draft(seat));
        let host = role != Role::Spectator && self.acting_host() == Some(player);
        let applications = self.saved.applications.iter();
        let for_the_host = |application: &&Application| {
            host && (seat.is_none() || self.is_offered(application.seat))
        };
        let applicants = applications.clone().filter(for_the_host).map(|application| Applicant {
            number: application.number,
            seat: application.seat,
            profile: (!self.settings.anonymous).then(|| application.profile.clone()),
        });
        You {
            role,
            host,
            decision: seat.and(self.saved.open.as_ref()).map(|open| open.id),
            orders: seat.map(|seat| self.draft_lines(seat)).unwrap_or_default(),
            version: draft.map_or(0, |draft| draft.version),
            ready: draft.is_some_and(|draft| draft.ready),
            deals: seat.map(|seat| self.deals_of(seat)).unwrap_or_default(),
            applicants: applicants.collect(),
            applied: applications
                .into_iter()
                .find(|application| application.player == player)
                .map(|application| application.seat),
        }
    }

    /// A row for the table as `info` has it, after that many steps.
    fn row(&self, info: &TableInfo, steps: u32) -> LobbyRow {
        let open_seats = match info.stage {
            Stage::Gathering | Stage::ReadyCheck => info.seats.len() - info.guests.len(),
            Stage::Playing => {
                info.seats.iter().filter(|seat| seat.minded && !seat.eliminated).count()
            }
            Stage::Finished | Stage::Cancelled => 0,
        };
        let played = steps.checked_sub(1).and_then(|last| self.played(last));
        // A vote to turn slow is news too, so the pace comes from the options that `info` shows.
        let pace = if info.options == self.saved.options {
            self.settings.pace
        } else {
            Settings::read(&info.options, info.seats.len()).map_or(Pace::Live, |shown| shown.pace)
        };
        LobbyRow {
            id: info.id,
            name: info.name.clone(),
            game: info.game.clone(),
            host: (!self.settings.anonymous).then(|| self.saved.host.name.clone()),
            options: info.options.clone(),
            pace,
            has_password: info.has_password,
            stage: info.stage,
            seats: info.seats.len() as u8,
            open_seats: open_seats as u8,
            phase: played.map(|played| played.decision.title.clone()).unwrap_or_default(),
            created: self.saved.created,
        }
    }

    pub(crate) fn listing(&self, public: &TableInfo) -> Listing {
        Listing {
            row: self.row(public, self.saved.feed.steps),
            listed: self.settings.listed && public.stage != Stage::Cancelled,
        }
    }

    /// This table's entry in each member's own list.
    pub(crate) fn my_games(
        &self,
        live: &TableInfo,
        listing: &Listing,
    ) -> BTreeMap<PlayerId, MyGame> {
        let saved = &self.saved;
        let row = self.row(live, self.step_count());
        let entry =
            |seat, needs_you, deadline| MyGame { row: row.clone(), seat, needs_you, deadline };
        let guests = saved.guests.iter().filter_map(|guest| {
            let asked = saved.stage == Stage::ReadyCheck && !guest.confirmed;
            Some((guest.holder.person()?, entry(None, asked, self.settings.start_at)))
        });
        let players = self.seat_ids().filter_map(|id| {
            let seat = &saved.seats[id.index()];
            let player = seat.holder.person().filter(|_| seat.presence != Presence::Gone)?;
            let owes = self.decision().awaited.contains(&id) && !self.is_ready(id);
            let needs_you = saved.open.is_some()
                && saved.pause.is_none()
                && (owes || seat.presence == Presence::Away);
            Some((player, entry(Some(self.seat_name(id).to_owned()), needs_you, self.deadline())))
        });
        let master = (saved.game_master && saved.stage != Stage::Cancelled).then(|| {
            let needs_you = listing.row.stage == Stage::Playing && !saved.applications.is_empty();
            (
                saved.host.id,
                MyGame { row: listing.row.clone(), seat: None, needs_you, deadline: None },
            )
        });
        guests.chain(players).chain(master).collect()
    }
}

//! The table as wire types, each built up from what its readers may know.

use brink_protocol::{
    Applicant, ChatMessage, Guest, LobbyRow, MyGame, Occupant, Pact, Pause, Role, Seat, SeatId,
    Stage, TableInfo, TableSettings, Turn, You,
};

use super::Table;
use crate::feed::{SeatStanding, Standing};
use crate::seating::{Holder, Presence};
use crate::talk::{self, Author, Reading};
use crate::{Listing, PlayerId};

impl Table {
    /// The live table.
    pub(super) fn standing(&self) -> Standing {
        let (seating, latest) = (&self.parts.seating, self.parts.record.last());
        let seats = seating.seats().map(|(id, seat)| {
            let (holder, minded) = (seat.holder.clone(), seat.presence != Presence::Here);
            let eliminated = latest.is_some_and(|latest| !latest.survivors.contains(&id));
            (id, SeatStanding { holder, minded, eliminated })
        });
        Standing {
            stage: seating.stage(),
            game_master: seating.has_game_master(),
            slowed: self.parts.charter.is_slowed(),
            pause: self
                .parts
                .clocks
                .pause()
                .map(|it| Pause { until: it.until, reason: it.reason.clone() }),
            ending: latest.and_then(|latest| latest.position.ending().cloned()),
            rematch: self.parts.charter.rematch(),
            seats: seats.collect(),
        }
    }

    /// The table with a standing that is live, or is the feed's.
    pub(super) fn info(&self, standing: &Standing) -> TableInfo {
        let (charter, seating) = (&self.parts.charter, &self.parts.seating);
        let named = !self.settings.anonymous || standing.stage == Stage::Finished;
        let occupant = |holder: &Holder| match holder {
            Holder::Bot(level) => Occupant::Bot { level: level.clone() },
            Holder::Person(player) => {
                let member = seating.person(*player);
                let name = member.filter(|_| named).map(|member| member.name.clone());
                match member.is_some_and(|member| member.bot) {
                    true => Occupant::NetworkBot { name },
                    false => Occupant::Person { name },
                }
            }
        };
        let guests = seating.guests().map(|(number, guest)| Guest {
            number,
            occupant: occupant(&guest.holder),
            host: guest.holder.person() == Some(seating.host()),
            chosen: guest.chosen,
            confirmed: guest.confirmed,
        });
        let seats = charter.seats().zip(charter.titles()).map(|(id, title)| {
            let seat = standing.seats.get(&id);
            Seat {
                title: title.clone(),
                occupant: seat.map(|seat| occupant(&seat.holder)),
                minded: seat.is_some_and(|seat| seat.minded),
                eliminated: seat.is_some_and(|seat| seat.eliminated),
            }
        });
        TableInfo {
            id: charter.id(),
            name: charter.name().to_owned(),
            game: charter.game().to_owned(),
            options: match standing.slowed == charter.is_slowed() {
                true => self.settings.options.clone(),
                false => charter.options(standing.slowed),
            },
            has_password: charter.password().is_some(),
            has_game_master: standing.game_master,
            stage: standing.stage,
            guests: guests.collect(),
            seats: seats.collect(),
            pause: standing.pause.clone(),
            ending: standing.ending.clone(),
            rematch: standing.rematch,
        }
    }

    pub(super) fn turn(&self) -> Option<Turn> {
        let clocks = &self.parts.clocks;
        let (open, latest) = (clocks.open()?, self.parts.record.last()?);
        let awaited = latest.decision.awaited.clone();
        Some(Turn {
            decision: open.id,
            step: latest.head.index,
            clock: latest.decision.clock,
            opened: open.opened,
            deadline: clocks.deadline(),
            ready: awaited.iter().copied().filter(|&seat| self.is_ready(seat)).collect(),
            awaited,
            votes: self.parts.votes.tallies(self.electorate()),
            pause_seconds_left: clocks.budget_left(self.settings.pause_budget).as_secs(),
        })
    }

    pub(super) fn you(&self, player: PlayerId, role: Role) -> You {
        let (applications, drafts) = (&self.parts.applications, &self.parts.drafts);
        let seat = if let Role::Player(seat) = role { Some(seat) } else { None };
        let host = role != Role::Spectator && self.parts.seating.acting_host() == Some(player);
        // A game master sees them all, since which seats are on offer is newer than the feed.
        let for_the_host = applications
            .all()
            .filter(|(_, it)| host && (seat.is_none() || self.is_offered(it.seat)));
        let applicants = for_the_host.map(|(number, application)| Applicant {
            number,
            seat: application.seat,
            profile: (!self.settings.anonymous).then(|| application.profile.clone()),
        });
        let deals = seat.into_iter().flat_map(|seat| self.parts.deals.of(seat));
        You {
            role,
            host,
            decision: seat.and(self.parts.clocks.open()).map(|open| open.id),
            orders: seat.map(|seat| drafts.lines(seat)).unwrap_or_default(),
            version: seat.map_or(0, |seat| drafts.version(seat)),
            ready: seat.is_some_and(|seat| self.is_ready(seat)),
            deals: deals.filter_map(Pact::as_deal).collect(),
            applicants: applicants.collect(),
            applied: applications.by(player).map(|(_, application)| application.seat),
        }
    }

    /// A row for the table as `info` has it, in the phase with that title.
    fn row(&self, info: &TableInfo, phase: Option<&String>) -> LobbyRow {
        let open_seats = match info.stage {
            Stage::Gathering | Stage::ReadyCheck => info.seats.len() - info.guests.len(),
            Stage::Playing => {
                let is_bots = |it: &Seat| {
                    self.settings.latecomers && matches!(it.occupant, Some(Occupant::Bot { .. }))
                };
                info.seats.iter().filter(|it| (it.minded || is_bots(it)) && !it.eliminated).count()
            }
            Stage::Finished | Stage::Cancelled => 0,
        };
        let host = self.parts.seating.person(self.parts.seating.host());
        LobbyRow {
            id: info.id,
            name: info.name.clone(),
            game: info.game.clone(),
            host: host.filter(|_| !self.settings.anonymous).map(|host| host.name.clone()),
            options: info.options.clone(),
            // A vote to turn slow is news too, so the pace comes from the options that `info` shows.
            pace: match info.options == self.settings.options {
                true => self.settings.pace,
                false => TableSettings::read(&info.options, info.seats.len()).pace,
            },
            has_password: info.has_password,
            stage: info.stage,
            seats: info.seats.len() as u8,
            open_seats: open_seats as u8,
            phase: phase.cloned().unwrap_or_default(),
            created: self.parts.charter.created(),
        }
    }

    pub(super) fn listing(&self, public: &TableInfo) -> Listing {
        Listing {
            row: self.row(public, self.parts.feed.step().map(|step| &step.title)),
            listed: self.settings.listed && public.stage != Stage::Cancelled,
        }
    }

    /// This table's entry in someone's own list, if it has one.
    pub(super) fn my_game(
        &self,
        role: Role,
        live: &TableInfo,
        listing: &Listing,
    ) -> Option<MyGame> {
        let (seating, clocks) = (&self.parts.seating, &self.parts.clocks);
        let live_row = || self.row(live, self.parts.record.last().map(|it| &it.decision.title));
        let (row, seat, needs_you, deadline) = match role {
            Role::Guest(number) => {
                let unconfirmed =
                    seating.guests().any(|(it, guest)| it == number && !guest.confirmed);
                let asked = self.stage() == Stage::ReadyCheck && unconfirmed;
                (live_row(), None, asked, self.settings.start_at)
            }
            Role::Player(id) if seating.seat(id).owner().is_some() => {
                let running = clocks.open().is_some() && clocks.pause().is_none();
                let needs_you = running && (self.owes_orders(id) || !self.is_attended(id));
                (
                    live_row(),
                    Some(self.parts.charter.title(id).to_owned()),
                    needs_you,
                    clocks.deadline(),
                )
            }
            Role::GameMaster if self.stage() != Stage::Cancelled => {
                let asked = self.parts.applications.all().next().is_some();
                (
                    listing.row.clone(),
                    None,
                    asked && listing.row.stage == Stage::Playing,
                    clocks.deadline(),
                )
            }
            _ => return None,
        };
        Some(MyGame { row, seat, needs_you, deadline })
    }

    fn owes_orders(&self, seat: SeatId) -> bool {
        self.latest().decision.awaited.contains(&seat) && !self.is_ready(seat)
    }

    pub(super) fn released_messages(&self) -> usize {
        self.parts.feed.messages().unwrap_or(self.parts.talk.messages().len())
    }

    pub(super) fn reading(&self, player: Option<PlayerId>) -> Reading {
        let role = player.map_or(Role::Spectator, |player| self.role(player));
        Reading {
            player,
            seated: matches!(role, Role::Guest(_) | Role::Player(_)),
            master: role == Role::GameMaster,
            over: self.stage_for(role) == Stage::Finished,
            released: self.released_messages(),
            anonymous: self.settings.anonymous,
        }
    }

    pub(super) fn chat(&self, reading: Reading, indices: Vec<usize>) -> Vec<ChatMessage> {
        let hidden = reading.anonymous && !reading.over;
        let sign =
            |by: &Author| talk::signature(by, hidden, &self.parts.charter, &self.parts.seating);
        let blocked = if hidden { &[] } else { self.watchers.blocked_by(reading.player) };
        indices
            .into_iter()
            .map(|index| self.parts.talk.show(reading, index, blocked, sign))
            .collect()
    }

    /// The last page before an index, and whether there is more before that.
    pub(super) fn chat_page(&self, reading: Reading, end: usize) -> (Vec<ChatMessage>, bool) {
        let (page, more) = self.parts.talk.page(reading, end);
        (self.chat(reading, page), more)
    }
}

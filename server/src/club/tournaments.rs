//! Running tournaments. A round's seating is stored before its tables are made, and making a table
//! twice does nothing, so a restart at any moment carries on.

use std::sync::Arc;

use brink_league::Tournament;
use brink_protocol::tournament::{Format, Sheet, Step};
use brink_protocol::{
    NewTable, Refused, Reply, SeatId, TableId, TableSettings, Time, TimeAllowed, limits,
    table_options,
};
use brink_table::{Entropy, Person, PlayerId, Table, text};

use super::{Caller, HOUR, queue};
use crate::hub::Hub;
use crate::shares::Payer;

/// That are not over: for one director, and in all.
const OPEN_EACH: usize = 3;
const OPEN: usize = 100;

fn board(format: &Format, name: String, game_master: bool) -> NewTable {
    let Format { game, players, options, .. } = format.clone();
    NewTable { game, name, players, options, game_master, ..NewTable::default() }
}

async fn load(hub: &Hub, id: TableId) -> Result<Tournament, Refused> {
    hub.store
        .tournament(id)
        .await?
        .ok_or_else(|| Refused::new(Refused::NOT_FOUND, "This server has no such tournament"))
}

async fn person(hub: &Hub, player: i64) -> Result<Option<Person>, Refused> {
    Ok(hub.store.account(PlayerId(player)).await?.map(|account| account.person))
}

async fn seat_round(
    hub: &Hub,
    tournament: Tournament,
    payer: &Payer,
) -> Result<Tournament, Refused> {
    let (facts, mut it) = (hub.store.facts(&tournament, hub.now(), payer).await?, tournament);
    let seat = move || it.seat_next_round(&facts, rand::random()).map(|()| it);
    hub.workers.run(payer, payer.is_busy(), seat).await.0
}

/// The director is each board's game master, unless they play in the tournament.
async fn open_boards(hub: &Arc<Hub>, it: &Tournament) -> Result<(), Refused> {
    let master = person(hub, it.director)
        .await?
        .filter(|_| it.players().all(|player| player != it.director));
    for (number, (table, seats)) in (1..).zip(it.latest_boards()) {
        let mut seated = Vec::new();
        for (seat, player) in SeatId::all(seats.len()).zip(seats) {
            let Some(player) = player else { continue };
            seated.extend(person(hub, player).await?.map(|person| (person, Some(seat))));
        }
        let Some((first, _)) = seated.first() else { continue };
        let label = format!("R{} B{number}", it.rounds_seated());
        let room = hub.house.name_chars.saturating_sub(label.len() + 1);
        let name = it.format.name.chars().take(room).chain([' ']).chain(label.chars());
        let mut wanted =
            board(&it.format, name.take(hub.house.name_chars).collect(), master.is_some());
        if seated.len() < it.seats() {
            wanted.options.set("rated", false);
        }
        match queue::convene(hub, table, master.as_ref().unwrap_or(first).clone(), wanted, seated)
            .await
        {
            Err(refused) if refused.code == Refused::UNAVAILABLE => return Err(refused),
            Err(error) => tracing::error!(%error, %table, "cannot make a tournament's board"),
            Ok(()) => {}
        }
    }
    Ok(())
}

async fn advance(hub: &Arc<Hub>, id: TableId) -> Result<(), Refused> {
    let _alone = hub.club.tournaments.lock().await;
    let (mut it, now) = (load(hub, id).await?, hub.now());
    let payer = hub.shares.of(PlayerId(it.director)).for_bots();
    if it.opened {
        if it.wake().is_none_or(|wake| wake > now)
            || !hub.store.have_ended(it.tables().rev().collect()).await?
        {
            return Ok(());
        }
        it.over = it.next_round().is_none();
        if !it.over {
            it = seat_round(hub, it, &payer).await?;
        }
        hub.store.save_tournament(&it, now, &payer).await?;
    }
    if !it.opened {
        open_boards(hub, &it).await?;
        it.opened = true;
        hub.store.save_tournament(&it, now, &payer).await?;
    }
    Ok(())
}

pub(crate) async fn run_tournaments(hub: &Arc<Hub>) {
    for id in hub.store.tournaments_due(hub.now()).await.unwrap_or_default() {
        if let Err(error) = advance(hub, id).await {
            tracing::error!(%error, %id, "cannot run a tournament");
        }
    }
}

impl Caller<'_> {
    pub(super) async fn sheet(&self, id: TableId) -> Result<Box<Sheet>, Refused> {
        let (hub, payer) = (self.hub, self.share.for_requests());
        let it = load(hub, id).await?;
        let facts = hub.store.facts(&it, hub.now(), &payer).await?;
        Ok(hub.workers.run(&payer, payer.is_busy(), move || Box::new(it.sheet(&facts))).await.0)
    }

    /// With every option filled in, and the titles of a board's seats.
    fn checked(&self, mut format: Format, now: Time) -> Result<(Format, Vec<String>), Refused> {
        let rules = brink_rules::by_id(&format.game).map_err(Refused::invalid)?;
        let info = rules.info();
        let mut options = format
            .options
            .settle(info.options.iter().chain(table_options::ALL))
            .map_err(Refused::invalid)?;
        for key in
            ["powers", "start_at", "start_with", "ready_check", "min_games", "min_reliability"]
        {
            options.remove(key);
        }
        (format.name, format.options) =
            (text::name(&format.name, self.hub.house.name_chars)?, options);
        let (entropy, house) =
            (Entropy { dice: [0; 32], draws: [0; 32], table: [0; 32] }, self.hub.house.clone());
        Table::create(
            TableId::derive(b""),
            rules,
            &board(&format, String::new(), true),
            &self.person,
            house,
            entropy,
            now,
        )?;
        let seats = rules
            .seats(&format.options.only(info.options), format.players.unwrap_or(info.usual_players))
            .map_err(Refused::invalid)?;
        let settings = TableSettings::read(&format.options, seats.len());
        let is_near = |time: &Time| (now..now + HOUR * 24 * 365).contains(time);
        let fault = if !(1..=limits::ROUNDS).contains(&format.rounds.len()) {
            format!("A tournament has from 1 to {} rounds", limits::ROUNDS)
        } else if !format.rounds.is_sorted() || !format.rounds.iter().all(is_near) {
            "The rounds' times must be in order, and within the coming year".to_owned()
        } else if settings.anonymous {
            "A tournament shows who plays what, so it cannot be anonymous".to_owned()
        } else if settings.misses.is_none()
            || [settings.moves, settings.retreats, settings.builds]
                .contains(&TimeAllowed::Unlimited)
        {
            "A tournament needs every clock, and a limit on misses, so that a no-show cannot stop it".to_owned()
        } else {
            return Ok((format, seats.into_iter().map(|title| title.name).collect()));
        };
        Err(Refused::invalid(fault))
    }

    async fn create(&self, id: TableId, format: Format) -> Result<Tournament, Refused> {
        if let Some(made) = self.hub.store.tournament(id).await? {
            return Ok(made);
        }
        self.hub.club.people.may_speak(self.person.id, self.hub.now())?;
        let directors = self.hub.store.directors().await?;
        if directors.len() >= OPEN
            || directors.iter().filter(|&&it| it == self.person.id).count() >= OPEN_EACH
        {
            let reason = format!(
                "One person can direct {OPEN_EACH} tournaments at once, and a server holds {OPEN}"
            );
            return Err(Refused::new(Refused::LIMIT, reason));
        }
        self.share.may_store(false)?;
        let (format, titles) = self.checked(format, self.hub.now())?;
        Ok(Tournament::new(id, self.person.id.0, format, titles))
    }

    async fn changed(&self, id: TableId, step: Step) -> Result<Tournament, Refused> {
        let (hub, me) = (self.hub, self.person.id.0);
        if let Step::Create { format } = step {
            return self.create(id, format).await;
        }
        let mut it = load(hub, id).await?;
        let is_moderator = matches!(step, Step::CallOff { .. }) && self.as_moderator().is_ok();
        match step {
            Step::Register { yes: true, .. } if self.person.bot => {
                return Err(Refused::forbidden("Tournaments are for people"));
            }
            Step::Register { yes, .. } => it.register(me, yes)?,
            Step::CheckIn { yes, .. } => it.check_in(me, yes)?,
            _ if it.director != me && !is_moderator => {
                return Err(Refused::forbidden("Only the director can do that"));
            }
            Step::StartRound { round, .. }
                if it.opened && usize::from(round) == it.rounds_seated() =>
            {
                return seat_round(hub, it, &self.share.for_requests()).await;
            }
            Step::Correct { name, round, points, reason, .. } => {
                let (player, reason) = (
                    self.named(&name).await?.person.id.0,
                    text::message(&reason, limits::LINE_CHARS)?,
                );
                it.correct(player, (round.into(), points), reason, hub.now())?;
            }
            Step::CallOff { .. } => it.call_off(me, hub.now()),
            Step::Create { .. } | Step::StartRound { .. } => {}
        }
        Ok(it)
    }

    pub(super) async fn take_step(&self, step: Step) -> Result<Reply, Refused> {
        let id = match step {
            Step::Create { .. } => TableId::derive(
                &[b"tournament", &self.person.id.0.to_be_bytes()[..], self.call.as_bytes()]
                    .concat(),
            ),
            Step::Register { id, .. }
            | Step::CheckIn { id, .. }
            | Step::StartRound { id, .. }
            | Step::Correct { id, .. }
            | Step::CallOff { id } => id,
        };
        self.share.may_write()?;
        let alone = self.hub.club.tournaments.lock().await;
        let it = self.changed(id, step).await?;
        self.hub.store.save_tournament(&it, self.hub.now(), &self.share.for_requests()).await?;
        drop(alone);
        advance(self.hub, id).await?;
        Ok(Reply::Tournament { sheet: self.sheet(id).await? })
    }
}

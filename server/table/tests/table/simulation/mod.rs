//! Whole tables, played at random from a seed. People in every role send every kind of request,
//! legal, mistyped and late, with restarts and jumps of the clock between. After each, the rig has
//! reloaded the table from the store, and [`Simulation::check`] holds it to its bounds.

mod orders;
mod requests;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use brink_protocol::{
    Audience, Clock, Motion, NewTable, Refused, Request, Role, SeatId, Stage, Terms, Time, Viewer,
};
use brink_rules::{GAMES, Position, Rules};
use brink_table::Entropy;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::Value;

use crate::evening::at_a_window;
use crate::rig::{MASTER, Rig, SPECTATOR, STRANGER, Screen, Who, wanted};
use orders::Players;

/// What one request may store beside its steps, what one step may, and what the table may allocate
/// for a request and for each step that it makes or reads.
const STORED: usize = 96 << 10;
const STEP: usize = 192 << 10;
const WORK: u64 = 48 << 20;

/// Everyone who may send a request: up to eight who sit down, and these.
const OTHERS: [Who; 5] = [MASTER, SPECTATOR, STRANGER, 50, 51];

/// What a series of tables came to, so that a test can tell that it reached everything.
#[derive(Default)]
struct Reached {
    requests: u64,
    steps: u64,
    carried_out: BTreeSet<u16>,
    refusals: BTreeSet<String>,
    events: BTreeSet<&'static str>,
    most_stored: usize,
    largest_step: usize,
    most_work: u64,
}

struct Simulation<'a> {
    rig: Rig,
    dice: StdRng,
    /// People 0 to this, less one, sit down.
    people: Who,
    players: Players,
    /// The last step whose invariants were checked, and how many have been.
    checked: (Option<Position>, usize),
    reached: &'a mut Reached,
}

fn game_of(seed: u64) -> &'static dyn Rules {
    GAMES[seed as usize % GAMES.len()]
}

/// Seeds go round the six games, and each second round has fog or hidden units. Each second dozen
/// has bots that talk.
fn table(seed: u64, dice: &mut StdRng) -> Rig {
    let rules = game_of(seed);
    let (info, hidden) = (rules.info(), (seed as usize / GAMES.len()).is_multiple_of(2));
    let mut options = Vec::new();
    for spec in info.options {
        match (spec.key, spec.kind) {
            ("fog" | "hidden_units", _) => options.push(format!("{}={hidden}", spec.key)),
            ("first_vote_year", _) => {
                options.push(format!("{}={}", spec.key, dice.random_range(2012..2016)))
            }
            (key, brink_protocol::OptionKind::OneOf(words)) => {
                options.push(format!("{key}={}", words.choose(dice).unwrap()));
            }
            _ => {}
        }
    }
    for choices in [
        &[
            "move_seconds=60",
            "move_seconds=none retreat_seconds=none",
            "move_seconds=86400",
            "moves_at=tue_12:00",
        ][..],
        &["delay_seconds=0", "delay_seconds=120", "delay_seconds=2592000", "delay_seasons=2"],
        &[
            "",
            "",
            "anonymous=true",
            "feed=everything",
            "press=public",
            "ready_check=true",
            "misses=1",
        ],
    ] {
        options.push((*choices.choose(dice).unwrap()).to_owned());
    }
    if seed / 12 % 2 == 1 {
        options.push("bots=easy".into());
    }
    let players = if dice.random() { info.usual_players } else { dice.random_range(info.players) };
    let wanted =
        NewTable { game_master: dice.random(), ..wanted(info.id, players, &options.join(" ")) };
    let entropy = Entropy { dice: dice.random(), draws: dice.random(), table: dice.random() };
    Rig::create(rules, &wanted, entropy).unwrap()
}

impl<'a> Simulation<'a> {
    fn run(seed: u64, turns: u32, reached: &'a mut Reached) {
        println!("seed {seed}");
        let mut dice = StdRng::seed_from_u64(seed);
        let (rig, people) = (table(seed, &mut dice), dice.random_range(2..=8));
        let players = Players::new(dice.random());
        let mut table = Self { rig, dice, people, players, checked: (None, 0), reached };
        table.gather();
        // Each table has someone rude, once.
        let rude_at = table.dice.random_range(0..turns);
        for turn in 0..turns {
            match table.dice.random_range(0..100) {
                _ if turn == rude_at => table.pester(),
                0..12 => table.play_a_decision(),
                12..20 => table.let_time_pass(),
                20..24 => table.strike_a_deal(),
                24..27 => table.change_a_player(),
                _ => table.ask_anything(),
            }
        }
        table.wind_up();
    }

    /// Chance seldom gives these: random players soon fire every nuke, and few feeds are live.
    fn run_rare_moments(reached: &mut Reached) {
        for game in ["nuclear-risk", "standard"] {
            let wanted = NewTable { game_master: true, ..wanted(game, 7, "delay_seconds=0") };
            let mut rig = Rig::gathering(&wanted).start_with(7);
            let aim = (game == "nuclear-risk").then(|| at_a_window(&mut rig));
            if aim.is_none() {
                rig.resolve();
            }
            let (dice, players) = (StdRng::seed_from_u64(0), Players::new(0));
            let mut table =
                Simulation { rig, dice, people: 7, players, checked: (None, 0), reached };
            aim.into_iter().for_each(|request| table.ask(0, request));
            table.wind_up();
        }
    }

    fn anyone(&mut self) -> Who {
        match self.dice.random_range(0..10) {
            0..2 => self.founder(),
            2..7 => self.dice.random_range(0..self.people),
            _ => *OTHERS.choose(&mut self.dice).unwrap(),
        }
    }

    /// The first host, whose own requests would otherwise seldom be allowed.
    fn founder(&self) -> Who {
        let mastered = self.rig.has_heard(MASTER).and_then(|it| it.info.as_ref());
        if mastered.is_some_and(|info| info.has_game_master) { MASTER } else { 0 }
    }

    /// The game ends, if it has not, and people go on asking.
    fn wind_up(&mut self) {
        let step = self.rig.store.steps.len().saturating_sub(1) as u32;
        let (extend, vacate) =
            (Request::Decree { motion: Motion::Extend }, Request::Vacate { seat: SeatId(1) });
        for request in [extend, Request::UndoExtension {}, Request::TakeBack { step }, vacate] {
            self.ask(self.founder(), request);
        }
        self.run_the_table();
        self.check(|rig| {
            rig.metered(|table, now| table.shut(now));
            rig.flush();
        });
        for _ in 0..5 {
            self.wake();
            self.ask_anything();
            self.ask_anything();
        }
        self.ask(1, Request::Rematch {});
    }

    /// The rest of what a game master does, which ends with handing the role on.
    fn run_the_table(&mut self) {
        let master = self.founder();
        self.ask(master, Request::Open { password: None, eyes: None });
        self.ask(SPECTATOR, Request::StandBy { yes: true });
        let screen = self.rig.screen(master);
        let decision =
            screen.turn.as_ref().map_or(brink_protocol::DecisionId(0), |turn| turn.decision);
        let (at, to) = (
            self.rig.now + Duration::from_secs(600),
            screen.room.list.first().map_or(0, |it| it.0),
        );
        let announce = Request::Announce { text: "Last year".into() };
        for request in [
            announce,
            Request::Nudge {},
            Request::SetDeadline { decision, at },
            Request::HandOver { to },
        ] {
            self.ask(master, request);
        }
    }

    fn with_a_place(&self) -> Vec<(Who, Role)> {
        let role = |who| Some((who, self.rig.has_heard(who)?.you.as_ref()?.role));
        self.rig
            .watching()
            .into_iter()
            .filter_map(role)
            .filter(|it| it.1 != Role::Spectator)
            .collect()
    }

    fn gather(&mut self) {
        for request in [Request::AddBot { level: None }, Request::Remove { guest: 2 }] {
            self.ask(self.founder(), request);
        }
        self.try_each_way_to_seat();
        for who in (0..self.people).chain([SPECTATOR]) {
            if who != SPECTATOR {
                self.ask(who, Request::Join { password: None });
                self.ask(who, Request::ChooseSeat { seat: (who % 2 == 0).then_some(SeatId(who)) });
            }
            self.ask(who, Request::Open { password: None, eyes: None });
            self.ask_anything();
            self.ask_anything();
        }
        for request in [Request::Start {}, Request::Confirm { ready: true }] {
            (0..self.people).chain(OTHERS).for_each(|who| self.ask(who, request.clone()));
        }
    }

    /// The host changes how the powers go, and then back.
    fn try_each_way_to_seat(&mut self) {
        let (host, options) = (self.founder(), self.rig.info(self.founder()).options.clone());
        self.ask(0, Request::Join { password: None });
        for powers in ["ranked", "master", options.text("powers")] {
            let options = options.clone().with("powers", powers);
            self.ask(
                host,
                Request::Edit {
                    name: String::new(),
                    description: powers.into(),
                    players: None,
                    options,
                },
            );
            self.ask(0, Request::RankSeats { seats: vec![SeatId(1)] });
            let guest = self.rig.info(host).guests.first().map_or(0, |it| it.number);
            self.ask(host, Request::AssignSeat { guest, seat: Some(SeatId(1)) });
        }
    }

    fn ask_anything(&mut self) {
        let who = self.anyone();
        let request = self.any_request(who);
        self.ask(who, request);
    }

    fn any_player(&mut self) -> Option<(Who, SeatId)> {
        match *self.with_a_place().choose(&mut self.dice)? {
            (who, Role::Player(seat)) => Some((who, seat)),
            _ => None,
        }
    }

    /// Requests that follow from each other seldom come together by chance.
    fn strike_a_deal(&mut self) {
        let (Some((who, _)), Some((other, to))) = (self.any_player(), self.any_player()) else {
            return;
        };
        for terms in [Terms::Peace, Terms::NoFirstStrike] {
            self.ask(who, Request::OfferDeal { to, terms, turns: 2 });
        }
        if let Some(deal) = self.rig.you(other).deals.pop() {
            self.ask(other, Request::AnswerDeal { deal: deal.id, yes: true });
        }
        self.ask(who, Request::Say { audience: Audience::Table, text: "Fool".into() });
        if let Some(message) = self.rig.screen(other).chat.last().map(|it| it.id) {
            self.ask(other, Request::ReportMessage { message, reason: String::new() });
        }
    }

    fn change_a_player(&mut self) {
        let (Some((who, seat)), host) = (self.any_player(), self.founder()) else { return };
        let standby = self.dice.random_range(50..52);
        self.ask(who, Request::Leave {});
        self.ask(standby, Request::Open { password: None, eyes: None });
        self.ask(standby, Request::AskForSeat { seat, password: None });
        if let Some(applicant) = self.rig.you(host).applicants.pop() {
            self.ask(host, Request::Approve { applicant: applicant.number, yes: true });
        }
        self.ask(who, Request::Join { password: None });
    }

    /// Someone sends the same two requests again and again.
    fn pester(&mut self) {
        let Some(&(who, _)) = self.with_a_place().choose(&mut self.dice) else { return };
        let pair = self.pair_of_requests(who);
        for request in
            pair.iter().cycle().take(if self.rig.info(who).seats.len() > 10 { 80 } else { 300 })
        {
            self.ask(who, request.clone());
        }
    }

    /// The bots order, and most of the people. If that is not enough, the deadline comes.
    fn play_a_decision(&mut self) {
        let steps = self.rig.store.steps.len();
        for task in self.rig.table.bot_tasks() {
            let lines = self.players.orders(self.rig.rules, &task.view, steps);
            self.check(|rig| {
                rig.metered(|table, now| table.bot_orders(&task, &lines, now));
                rig.flush();
            });
        }
        for (who, _) in self.with_a_place() {
            let turn = self.rig.has_heard(who).and_then(|screen| screen.turn.as_ref());
            if let Some(window) = turn.filter(|turn| matches!(turn.clock, Clock::Seconds(_))) {
                self.ask(who, Request::TakeAim { decision: window.decision });
            }
            if self.rig.store.steps.len() == steps && self.dice.random_bool(0.95) {
                let request = self.orders_from(who, true);
                self.ask(who, request);
            }
        }
        if self.rig.store.steps.len() == steps {
            self.wake();
        }
    }

    fn wake(&mut self) {
        if let Some(wake) = self.rig.table.next_wake() {
            self.tick_at(wake.max(self.rig.now));
        }
    }

    fn tick_at(&mut self, time: Time) {
        self.rig.now = time;
        self.check(|rig| {
            rig.metered(|table, now| table.tick(now));
            rig.flush();
        });
    }

    fn let_time_pass(&mut self) {
        let seconds = *[1, 7, 65, 4000, 86_400].choose(&mut self.dice).unwrap();
        let (now, span) = (self.rig.now, Duration::from_secs(seconds));
        match self.dice.random_range(0..6) {
            0 => self.check(|rig| rig.restart(seconds)),
            1 => {
                self.rig.table.come_back(now + span);
                self.tick_at(now + span);
            }
            // The clock is wrong for a moment, either way.
            2 => [now + span, now].into_iter().for_each(|time| self.tick_at(time)),
            3 => {
                [Time(now.0 - seconds * 1000), now].into_iter().for_each(|time| self.tick_at(time))
            }
            _ => self
                .tick_at(self.rig.table.next_wake().unwrap_or(now + span).clamp(now, now + span)),
        }
    }

    fn ask(&mut self, who: Who, request: Request) {
        self.tick_at(self.rig.now);
        let (kind, written, mut answer) = (request.kind(), self.rig.store.written, Ok(()));
        self.check(|rig| answer = rig.ask(who, request.clone()).map(drop));
        self.reached.requests += 1;
        match answer {
            Ok(()) => drop(self.reached.carried_out.insert(kind)),
            Err(Refused { code, reason }) => {
                assert!(reason.len() < 400 && !reason.is_empty(), "{reason}");
                let changed =
                    self.rig.store.written != written || !self.rig.last_deliveries.is_empty();
                assert!(!changed, "{request:?} was refused ({reason}), and changed something");
                self.reached.refusals.insert(code);
            }
        }
        if self.dice.random_bool(0.1) {
            self.check_a_screen();
        }
    }

    /// Does something, and holds the table to its bounds and its game to its invariants.
    fn check(&mut self, act: impl FnOnce(&mut Rig)) {
        let (written, work, steps) =
            (self.rig.store.written, self.rig.work, self.rig.steps_handled);
        act(&mut self.rig);
        let stored = self.rig.store.written - written;
        let work = (self.rig.work - work) / (self.rig.steps_handled - steps).max(1);
        assert!(stored <= STORED, "one change stored {stored} bytes");
        assert!(work <= WORK, "one change allocated {work} bytes");
        self.reached.most_stored = self.reached.most_stored.max(stored);
        self.reached.most_work = self.reached.most_work.max(work);

        let ended = matches!(self.rig.table.stage(), Stage::Finished | Stage::Cancelled);
        assert!(ended || self.rig.store.wake.is_some(), "the table could stay open for ever");
        self.check_new_steps();
        self.rig.forget_what_was_heard();
    }

    fn check_new_steps(&mut self) {
        let (rules, (last, count)) = (self.rig.rules, &mut self.checked);
        for json in &self.rig.store.steps[*count..] {
            assert!(json.len() <= STEP, "a step of {} bytes", json.len());
            let stored: Value = serde_json::from_str(json).unwrap();
            let position = rules.load(&stored["state"]).unwrap();
            assert_eq!(position.invariants(), Ok(()), "step {count}");
            assert!(position.to_json() == stored["state"], "step {count} loads as another");
            if let Some(before) = last.as_ref().filter(|_| !stored["events"].is_null()) {
                let step = rules.load_step(before, &position, &stored["events"]).unwrap();
                assert_eq!(step.invariants(), Ok(()), "step {count}");
                self.reached.events.extend(step.kinds());
            }
            let retreats =
                rules.board_in(&position.view(Viewer::Everything)).map(|it| it.dislodged);
            let places = retreats.iter().flatten().map(|it| it.unit.province());
            if places.clone().collect::<BTreeSet<_>>().len() < places.count() {
                self.reached.events.insert("two retreats from one pole");
                println!("step {count} has two retreats from one pole");
            }
            (*last, *count) = (Some(position), *count + 1);
            self.reached.largest_step = self.reached.largest_step.max(json.len());
            self.reached.steps += 1;
        }
    }

    /// What someone has been sent bit by bit must be what they would be sent afresh.
    fn check_a_screen(&mut self) {
        let Some(&who) = self.rig.watching().choose(&mut self.dice) else { return };
        let sight = |screen: &Screen| {
            let latest = (
                screen.frames.last().map(|it| it.step),
                screen.chat.iter().map(|it| it.id).collect::<BTreeSet<_>>(),
            );
            (
                (
                    screen.info.clone(),
                    screen.you.clone(),
                    screen.turn.clone(),
                    screen.absent.clone(),
                    latest.0,
                ),
                latest.1,
            )
        };
        let (kept, had) = sight(self.rig.screen(who));
        self.rig.open(who);
        let (fresh, page) = sight(self.rig.screen(who));
        assert_eq!(kept, fresh, "person {who}");
        let last = self.rig.screen(who).chat.last().map(|message| message.id);
        assert!(last.is_none_or(|last| had.contains(&last)), "person {who} missed one of {page:?}");

        let Screen { you: Some(you), turn: Some(turn), info: Some(info), my_game, .. } =
            self.rig.screen(who)
        else {
            return;
        };
        if let (Role::Player(seat), Some(game)) = (you.role, my_game) {
            let owes =
                turn.awaited.contains(&seat) && !you.ready || info.seats[seat.index()].minded;
            assert_eq!(
                (game.needs_you, game.deadline),
                (owes && info.pause.is_none(), turn.deadline)
            );
        }
    }
}

#[test]
fn so_does_every_game_whose_bots_talk() {
    let mut reached = Reached::default();
    (18..24).for_each(|seed| Simulation::run(seed, 40, &mut reached));
    assert!(reached.requests > 200);
}

#[test]
fn every_game_with_and_without_fog_holds_its_invariants_and_bounds() {
    let mut reached = Reached::default();
    (0..12).for_each(|seed| Simulation::run(seed, 120, &mut reached));
    Simulation::run_rare_moments(&mut reached);
    let for_a_table = Request::KINDS.iter().filter(|&&kind| kind >= 20);
    let missed: Vec<_> = for_a_table.filter(|kind| !reached.carried_out.contains(kind)).collect();
    assert!(missed.is_empty(), "no request of kinds {missed:?} was carried out");
    for code in
        [Refused::INVALID, Refused::FORBIDDEN, Refused::LATE, Refused::LIMIT, Refused::NOT_FOUND]
    {
        assert!(reached.refusals.contains(code), "{code}");
    }
}

#[test]
#[ignore = "runs for $MINUTES (10) from $SEED (1000), in every game or in $GAME"]
fn a_long_simulation() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let (end, first) =
        (Instant::now() + Duration::from_secs(60 * setting("MINUTES", 10)), setting("SEED", 1000));
    let mut reached = Reached::default();
    let seeds = (first..).take_while(|_| Instant::now() < end);
    let is_wanted = |id: &str| std::env::var("GAME").ok().is_none_or(|game| game == id);
    let seeds = seeds.filter(|&seed| is_wanted(game_of(seed).info().id));
    let tables = seeds.map(|seed| Simulation::run(seed, 400, &mut reached)).count();
    let Reached { requests, steps, most_stored, largest_step, most_work, events, .. } = reached;
    println!("{tables} tables, {requests} requests, {steps} steps, with these events: {events:?}");
    println!(
        "at most: {most_stored} bytes stored, a step of {largest_step}, {most_work} allocated"
    );
}

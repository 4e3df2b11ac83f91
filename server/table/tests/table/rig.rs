//! A table with a fake clock, a store in memory, and a record of what each person was sent.
//!
//! After every change it loads a second table from what was committed, and requires the same.
//!
//! People are numbers. After [`Rig::seated`], person N plays seat N, and person 0 is the host.

use std::collections::BTreeMap;
use std::time::Duration;

use brink_league::GameResult;
use brink_protocol::club::Room;
use brink_protocol::codec::Encoding;
use brink_protocol::{
    Audience, ChatMessage, Frame, Motion, MyGame, NewTable, Options, Pact, Profile, Receipt,
    Refused, Reply, Request, Score, SeatId, Subject, TableId, TableInfo, Time, Turn, Update, Uuid,
    Verdict, Viewer, You,
};
use brink_rules::Rules;
use brink_table::{
    Answer, Complaint, Credit, Delivery, Entropy, House, Listing, Person, PlayerId, Table,
};

use crate::store::Store;

pub type Who = u8;

pub const SPECTATOR: Who = 100;
pub const MASTER: Who = 101;
/// Has not opened the table.
pub const STRANGER: Who = 102;

/// Monday 4 January 2027, 00:00 UTC.
pub const EPOCH: Time = Time(1_799_020_800_000);
pub const ENTROPY: Entropy = Entropy { dice: [1; 32], draws: [2; 32], table: [3; 32] };

/// What a client would now show.
#[derive(Default, Clone)]
pub struct Screen {
    pub info: Option<TableInfo>,
    pub you: Option<You>,
    pub frames: Vec<Frame>,
    pub turn: Option<Turn>,
    pub chat: Vec<ChatMessage>,
    pub my_game: Option<MyGame>,
    pub absent: Vec<u32>,
    pub pacts: Vec<Pact>,
    pub notes: Vec<(Subject, String)>,
    pub scores: Vec<Score>,
    pub room: Room,
    /// Everything that reached this person, replies and list entries too, and when.
    pub heard: Vec<(Time, Update)>,
}

impl Screen {
    /// The bytes of all that was heard.
    pub fn bytes(&self) -> Vec<(Time, Vec<u8>)> {
        self.heard
            .iter()
            .map(|(at, update)| (*at, Encoding::Binary.encode_update(update)))
            .collect()
    }
}

pub struct Rig {
    pub table: Table,
    pub now: Time,
    pub house: House,
    pub profiles: BTreeMap<Who, Profile>,
    /// The public lobby's row, each time that it changed.
    pub listings: Vec<(Time, Listing)>,
    pub credits: Vec<Credit>,
    pub results: Vec<GameResult>,
    pub complaints: Vec<Complaint>,
    pub reminders: Vec<(Time, String)>,
    pub last_deliveries: Vec<Delivery>,
    pub store: Store,
    pub rules: &'static dyn Rules,
    /// What the table itself has allocated, in bytes: a measure of work that no clock can upset.
    pub work: u64,
    /// How many steps it has made or been given.
    pub steps_handled: u64,
    /// Leaves out of what the game master has heard all that they have live: the clock and the press.
    pub master_is_blinkered: bool,
    reloads: bool,
    reloaded: Option<Table>,
    screens: BTreeMap<Who, Screen>,
    calls: BTreeMap<Who, u64>,
}

pub fn house() -> House {
    let house = House::new(vec!["random".into(), "greedy".into(), "easy".into()], "greedy".into());
    House { adviser: brink_bots::agrees, ..house }
}

pub fn name(who: Who) -> String {
    format!("Name{who}x")
}

pub fn person(who: Who) -> Person {
    Person {
        id: PlayerId(who.into()),
        profile: Profile { name: name(who), ..Profile::default() },
        bot: false,
    }
}

/// `options` are `key=value` pairs between spaces; `_` in a weekly time stands for its space.
pub fn wanted(game: &str, players: u8, options: &str) -> NewTable {
    let pair = |pair: &str| match pair.split_once('=') {
        Some((key, value)) if key.ends_with("_at") => format!("{key}={}", value.replace('_', " ")),
        _ => pair.to_owned(),
    };
    let options = Options::parse(options.split_whitespace().map(pair)).unwrap();
    NewTable { game: game.into(), players: Some(players), options, ..NewTable::default() }
}

fn metered<T>(work: &mut u64, run: impl FnOnce() -> T) -> T {
    let mut result = None;
    *work += allocation_counter::measure(|| result = Some(run())).bytes_total;
    result.unwrap()
}

impl Rig {
    pub fn create(
        rules: &'static dyn Rules,
        wanted: &NewTable,
        entropy: Entropy,
    ) -> Result<Self, Refused> {
        let host = if wanted.game_master { MASTER } else { 0 };
        let table = Table::create(
            TableId::derive(b"rig"),
            rules,
            wanted,
            &person(host),
            house(),
            entropy,
            EPOCH,
        )?;
        let mut rig = Self::round(rules, table, Store::default(), EPOCH);
        rig.open(host);
        Ok(rig)
    }

    /// A table that was stored earlier.
    pub fn resume(rules: &'static dyn Rules, store: Store, now: Time) -> Self {
        let mut rig = Self::round(rules, store.load(rules, house(), now), store, now);
        rig.flush();
        rig
    }

    /// The rematch that a request opens, with its host there.
    pub fn rematch(&mut self, who: Who, request: Request) -> Self {
        let answer = self.table.handle(&person(who), Uuid::nil(), request, self.now);
        let Ok(Answer::Rematch(rematch)) = answer else { panic!("no rematch") };
        let rules = brink_rules::by_id(&rematch.wanted.game).unwrap();
        let (wanted, host) = (&rematch.wanted, &person(who));
        let mut table =
            Table::create(rematch.id, rules, wanted, host, house(), ENTROPY, self.now).unwrap();
        table.follow(&rematch);
        let mut rig = Self::round(rules, table, Store::default(), self.now);
        rig.open(who);
        rig
    }

    /// Another table like this one, with the same people watching.
    pub fn fork(&self) -> Self {
        let table = self.store.load(self.rules, self.house.clone(), Time(0));
        let mut rig = Self::round(self.rules, table, self.store.clone(), self.now);
        rig.calls.clone_from(&self.calls);
        self.watching().into_iter().for_each(|who| rig.open(who));
        rig
    }

    /// For a test of thousands of requests that is not about the store.
    pub fn stop_reloading(&mut self) {
        (self.reloads, self.reloaded) = (false, None);
    }

    /// Calls the table, and counts its work.
    pub fn metered(&mut self, call: impl FnOnce(&mut Table, Time)) {
        metered(&mut self.work, || call(&mut self.table, self.now));
    }

    pub fn watching(&self) -> Vec<Who> {
        let known = self.screens.keys().copied();
        known.filter(|&who| self.table.is_watching(PlayerId(who.into()))).collect()
    }

    fn round(rules: &'static dyn Rules, table: Table, store: Store, now: Time) -> Self {
        Self {
            table: table.with_envoy(brink_bots::envoy),
            now,
            house: house(),
            profiles: BTreeMap::new(),
            listings: Vec::new(),
            credits: Vec::new(),
            results: Vec::new(),
            complaints: Vec::new(),
            reminders: Vec::new(),
            last_deliveries: Vec::new(),
            rules,
            screens: BTreeMap::new(),
            calls: BTreeMap::new(),
            store,
            work: 0,
            steps_handled: 0,
            master_is_blinkered: false,
            reloads: true,
            reloaded: None,
        }
    }

    /// A table with only its host.
    pub fn gathering(wanted: &NewTable) -> Self {
        Self::create(brink_rules::by_id(&wanted.game).unwrap(), wanted, ENTROPY).unwrap()
    }

    /// A started game with a person in every seat, and [`SPECTATOR`] watching.
    pub fn seated(game: &str, players: u8, options: &str) -> Self {
        Self::gathering(&wanted(game, players, options)).start_with(u8::MAX)
    }

    /// Seats that many people, each in the seat of their number, and starts. Bots take the rest.
    pub fn start_with(mut self, people: u8) -> Self {
        let host = if self.screens.contains_key(&MASTER) { MASTER } else { 0 };
        let choose = self.info(host).options.text("powers") == "choose";
        for who in 0..people.min(self.info(host).seats.len() as u8) {
            self.join(who);
            if choose {
                self.ok(who, Request::ChooseSeat { seat: Some(SeatId(who)) });
            }
        }
        self.open(SPECTATOR);
        self.ok(host, Request::Start {});
        self
    }

    pub fn ask(&mut self, who: Who, request: Request) -> Result<Reply, Refused> {
        let calls = self.calls.entry(who).or_default();
        *calls += 1;
        let id = Uuid::from_u64_pair(who.into(), *calls);
        let mut person = person(who);
        if let Some(profile) = self.profiles.get(&who) {
            person.profile = Profile { name: name(who), ..profile.clone() };
        }
        let opens = matches!(request, Request::Open { .. });
        let answer = metered(&mut self.work, || self.table.handle(&person, id, request, self.now));
        if opens && answer.is_ok() {
            let screen = self.screens.entry(who).or_default();
            (screen.absent, screen.room) = Default::default();
        }
        self.flush();
        let reply = answer.map(|answer| match answer {
            Answer::Reply(reply) => reply,
            Answer::History(grant) => {
                self.steps_handled += grant.steps().len() as u64;
                metered(&mut self.work, || grant.render(self.store.steps(grant.steps()))).unwrap()
            }
            Answer::Rematch(rematch) => {
                self.table.rematch_opened(rematch.id);
                self.flush();
                Reply::Table { table: rematch.id }
            }
        });
        self.hear(
            who,
            match reply.clone() {
                Ok(reply) => Update::Done { id, reply },
                Err(refused) => Update::Refused { id, refused },
            },
        );
        reply
    }

    #[track_caller]
    pub fn ok(&mut self, who: Who, request: Request) -> Reply {
        self.ask(who, request).unwrap()
    }

    /// The reason for a refusal.
    #[track_caller]
    pub fn refused(&mut self, who: Who, request: Request) -> String {
        self.ask(who, request).unwrap_err().reason
    }

    pub fn open(&mut self, who: Who) {
        self.ok(who, Request::Open { password: None, eyes: None });
    }

    pub fn join(&mut self, who: Who) {
        self.ok(who, Request::Join { password: None });
        self.open(who);
    }

    /// Sends orders for the decision that this person sees.
    #[track_caller]
    pub fn submit(&mut self, who: Who, orders: &[&str], ready: bool) -> Receipt {
        let (decision, orders) =
            (self.turn(who).decision, orders.iter().map(ToString::to_string).collect());
        match self.ok(who, Request::Submit { decision, orders, ready }) {
            Reply::Receipt { receipt } => receipt,
            other => panic!("{other:?}"),
        }
    }

    /// Sends orders that must all be accepted, without saying ready.
    #[track_caller]
    pub fn order(&mut self, who: Who, orders: &[&str]) {
        let verdicts = self.submit(who, orders, false).verdicts;
        assert!(
            verdicts.iter().all(|verdict| matches!(verdict, Verdict::Accepted { .. })),
            "{orders:?}: {verdicts:?}"
        );
    }

    /// Every awaited person says ready to the orders that they have, and the bots play.
    #[track_caller]
    pub fn resolve(&mut self) {
        let players =
            self.screens.iter().filter_map(|(&who, screen)| match screen.you.as_ref()? {
                You { role: brink_protocol::Role::Player(seat), .. } => Some((who, *seat)),
                _ => None,
            });
        let players: Vec<(Who, SeatId)> = players.collect();
        let turn = self.turn(players[0].0);
        for (who, seat) in players {
            let minded = self.info(who).seats[seat.index()].minded;
            if turn.awaited.contains(&seat) && !minded && self.turn(who).decision == turn.decision {
                let orders = self.you(who).orders;
                self.ok(who, Request::Submit { decision: turn.decision, orders, ready: true });
            }
        }
        if self
            .screens
            .values()
            .any(|screen| screen.turn.as_ref().is_some_and(|now| now.decision == turn.decision))
        {
            self.play_bots();
        }
    }

    /// Answers the bots' tasks as they now stand, once.
    pub fn play_bots(&mut self) {
        for task in self.table.bot_tasks() {
            let (level, promises) =
                (task.level.parse().unwrap(), brink_bots::Promises::of(task.seat, &task.deals));
            let orders = brink_bots::orders_under(level, &task.view, &promises, task.seed).unwrap();
            self.table.bot_orders(&task, &orders, self.now);
        }
        self.flush();
    }

    pub fn say(&mut self, who: Who, audience: Audience, text: &str) -> Result<Reply, Refused> {
        self.ask(who, Request::Say { audience, text: text.into() })
    }

    #[track_caller]
    pub fn vote(&mut self, voters: impl IntoIterator<Item = Who>, motion: Motion) {
        for who in voters {
            self.ok(who, Request::Vote { motion, yes: true });
        }
    }

    pub fn history(&mut self, who: Who, eyes: Option<Viewer>) -> Result<Vec<Frame>, Refused> {
        let mut all = Vec::new();
        loop {
            match self
                .ask(who, Request::History { from: all.len() as u32, count: u32::MAX, eyes })?
            {
                Reply::History { frames, .. } if frames.is_empty() => return Ok(all),
                Reply::History { frames, .. } => all.extend(frames),
                other => panic!("{other:?}"),
            }
        }
    }

    /// Lets time pass, waking the table exactly when it asks to be.
    pub fn wait(&mut self, seconds: u64) {
        self.wait_until(self.now + Duration::from_secs(seconds));
    }

    pub fn wait_until(&mut self, until: Time) {
        while let Some(wake) = self.table.next_wake().filter(|&wake| wake <= until) {
            self.now = self.now.max(wake);
            self.table.tick(self.now);
            self.flush();
            assert_ne!(self.table.next_wake(), Some(wake), "the table asks to wake for ever");
        }
        self.now = until;
    }

    /// The server dies and is back after some seconds. Whoever was watching opens the table again.
    pub fn restart(&mut self, away: u64) {
        let watching = self.watching();
        self.now = self.now + Duration::from_secs(away);
        self.table =
            self.store.load(self.rules, self.house.clone(), self.now).with_envoy(brink_bots::envoy);
        self.table.tick(self.now);
        self.flush();
        for who in watching {
            self.open(who);
        }
    }

    pub fn flush(&mut self) {
        let output = metered(&mut self.work, || {
            if let Some(wanted) = self.table.wanted_steps() {
                self.steps_handled += wanted.len() as u64;
                self.table.supply_steps(wanted.start, self.store.steps(wanted)).unwrap();
            }
            self.table.take_changes()
        });
        if let Some(commit) = output.write {
            self.store.commit(&commit);
            self.steps_handled += commit.steps.len() as u64;
            self.reloaded =
                self.reloads.then(|| self.store.load(self.rules, self.house.clone(), Time(0)));
            self.listings.extend(commit.listing.map(|listing| (self.now, listing)));
            for (player, game) in commit.my_games {
                self.hear(player.0 as Who, Update::MyGames { games: game.into_iter().collect() });
            }
            self.credits.extend(commit.credits);
            self.results.extend(commit.result);
            self.complaints.extend(commit.complaints);
        }
        if let Some(difference) = self.reloaded.as_ref().and_then(|it| self.table.difference(it)) {
            panic!("the table is not what was committed: {difference}");
        }
        for delivery in &output.deliveries {
            for player in &delivery.to {
                self.hear(player.0 as Who, delivery.update.clone());
            }
        }
        self.last_deliveries = output.deliveries;
        self.reminders.extend(output.reminder.map(|reminder| (self.now, reminder.text)));
    }

    fn hear(&mut self, who: Who, update: Update) {
        let screen = self.screens.entry(who).or_default();
        let is_live = matches!(
            update,
            Update::Turn { .. }
                | Update::Chat { .. }
                | Update::Room { .. }
                | Update::MyGames { .. }
        );
        if !(is_live && who == MASTER && self.master_is_blinkered) {
            screen.heard.push((self.now, update.clone()));
        }
        match update {
            Update::Table { info } => screen.info = Some(info),
            Update::You { you, .. } => screen.you = Some(you),
            Update::Frame { frame: None, .. } => screen.frames.clear(),
            Update::Frame { frame, .. } => screen.frames.extend(frame),
            Update::Turn { turn, .. } => screen.turn = turn,
            Update::Chat { messages, fresh: true, .. } => screen.chat = messages,
            Update::Chat { messages, .. } => screen.chat.extend(messages),
            Update::Absent { guests, .. } => screen.absent = guests,
            Update::Pacts { pacts, .. } => screen.pacts = pacts,
            Update::Notes { notes, .. } => screen.notes = notes,
            Update::Scores { scores, .. } => screen.scores = scores,
            Update::Room { room, .. } => screen.room = *room,
            Update::MyGames { mut games } => screen.my_game = games.pop(),
            _ => {}
        }
    }

    /// Keeps a long game's memory flat.
    pub fn forget_what_was_heard(&mut self) {
        for screen in self.screens.values_mut() {
            screen.heard.clear();
            screen.frames.drain(..screen.frames.len().saturating_sub(1));
        }
    }

    pub fn has_heard(&self, who: Who) -> Option<&Screen> {
        self.screens.get(&who)
    }

    pub fn screen(&self, who: Who) -> &Screen {
        &self.screens[&who]
    }

    pub fn info(&self, who: Who) -> TableInfo {
        self.screen(who).info.clone().unwrap()
    }

    pub fn you(&self, who: Who) -> You {
        self.screen(who).you.clone().unwrap()
    }

    #[track_caller]
    pub fn turn(&self, who: Who) -> Turn {
        self.screen(who).turn.clone().expect("no decision is open")
    }

    #[track_caller]
    pub fn frame(&self, who: Who) -> &Frame {
        self.screen(who).frames.last().expect("no frame has come")
    }

    /// What people, not the table, have said in this person's chat.
    pub fn talk(&self, who: Who) -> Vec<&str> {
        let spoken = self.screen(who).chat.iter().filter(|message| message.author.is_some());
        spoken.map(|message| message.text.as_str()).collect()
    }

    pub fn listing(&self) -> &Listing {
        &self.listings.last().unwrap().1
    }

    /// Seconds until the deadline that person 0 sees.
    pub fn time_left(&self) -> u64 {
        self.turn(0).deadline.unwrap().since(self.now).as_secs()
    }
}

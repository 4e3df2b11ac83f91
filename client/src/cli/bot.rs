//! `brink bot`: one game, with no window.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use brink_bots::{Level, Promises};
use brink_protocol::{
    Deal, DealId, DealStanding, Frame, Link, Motion, NewTable, Occupant, Options, Refused, Reply,
    Request, Role, SeatId, Secret, Stage, TableId, Verdict,
};
use brink_remote::{Login, Model, OpenTable, ProfileFolder, Remote, Status, Ticket, Transport};
use brink_rules::{Consultation, Question, Timing};
use serde_json::json;

/// Plays one game with no window.
///
/// Joins the table in the link, or opens one with --rules and prints its link. Prints
/// {"phase":NAME} as each phase opens, and last {"finished":true,"phases":N,"winners":[SEAT,...],"seat":SEAT}.
#[derive(clap::Args)]
pub(crate) struct Bot {
    /// A server's or a table's link: brink://HOST:PORT/TABLE#FINGERPRINT
    link: Link,
    /// Open a table of this game
    #[arg(long, value_name = "R")]
    rules: Option<String>,
    /// An option of the game or the table; may be repeated
    #[arg(long = "option", value_name = "K=V", requires = "rules")]
    options: Vec<String>,
    /// Start when this many network players are in; the server's bots fill the rest [default: 1]
    #[arg(long, value_name = "N", requires = "rules")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    seats: Option<u8>,
    /// How many play, bots included [default: --seats, or the game's minimum if that is more]
    #[arg(long, value_name = "N", requires = "rules")]
    players: Option<u8>,
    /// How well this bot plays, and the server's bots at a table that it opens
    #[arg(long, value_name = "L", default_value_t)]
    level: Level,
    /// Use only this transport
    #[arg(long, value_name = "ws|quic")]
    transport: Option<Transport>,
    /// Keep the bot's identity in this folder, so that it can take its seat again
    #[arg(long, value_name = "DIR")]
    profile: Option<PathBuf>,
    /// The bot's name on the server
    #[arg(long)]
    name: Option<String>,
    /// The password of the table, and of the server if it asks for one
    #[arg(long)]
    password: Option<String>,
}

impl Bot {
    pub(crate) fn run(self) -> Result<()> {
        let wanted = match (&self.rules, self.link.table) {
            (Some(rules), None) => Err(self.new_table(rules)?),
            (None, Some(table)) => Ok(table),
            (Some(_), Some(_)) => bail!("the link names a table, so leave out --rules to join it"),
            (None, None) => bail!("the link names no table; give --rules to open one"),
        };
        let mut login = self.login()?;
        login.inspector = crate::model::inspect;
        let remote = Remote::connect(login, || ());
        let table = match wanted {
            Ok(table) => table,
            Err(table) => {
                let created = answer(&remote, &remote.call(None, Request::CreateTable { table }))?;
                let Reply::Table { table } = created.context("cannot open the table")? else {
                    bail!("the server did not name the new table");
                };
                print(self.link.to_table(table))?;
                table
            }
        };
        let mut player = Player { remote, table, level: self.level, step: 0, phase: String::new() };
        player.sit(self.password)?;
        player.play()
    }

    fn new_table(&self, rules: &str) -> Result<NewTable> {
        let info = brink_rules::by_id(rules)?.info();
        let seats = self.seats.unwrap_or(1);
        let mut options = Options::parse(&self.options)?.or("bots", self.level);
        if self.seats.is_some() || options.get("start_with").is_none() {
            options = options.with("start_with", seats);
        }
        Ok(NewTable {
            game: info.id.to_owned(),
            players: Some(self.players.unwrap_or(seats.max(*info.players.start()))),
            options,
            password: self.password.clone(),
            ..NewTable::default()
        })
    }

    fn login(&self) -> Result<Login> {
        let mut login = match &self.profile {
            Some(folder) => {
                let mut profile = ProfileFolder::open(Some(folder.clone()))?;
                if let Some(warning) = profile.take_warning() {
                    eprintln!("{warning}");
                }
                profile.login(&self.link)?
            }
            None => Login::new(self.link.clone(), Secret(rand::random()), ""),
        };
        if let Some(name) = &self.name {
            login.name.clone_from(name);
        } else if login.name.is_empty() {
            login.name = format!("Bot {}", rand::random_range(100_000_000..1_000_000_000));
        }
        login.password = self.password.clone().or(login.password);
        login.transport = self.transport;
        login.bot = true;
        Ok(login)
    }
}

fn print(line: impl std::fmt::Display) -> Result<()> {
    writeln!(std::io::stdout(), "{line}").context("cannot write to standard output")
}

/// Waits through any number of reconnections.
fn wait<T>(remote: &Remote, mut found: impl FnMut(&Model) -> Option<T>) -> Result<T> {
    let outcome = remote.wait_for(Duration::MAX, |model| match &model.status {
        Status::Stopped(refused) => Some(Err(anyhow!("{refused}"))),
        // A script is better served by an error than by waiting for a host who never came.
        Status::Reconnecting(reason) if model.server.is_none() => Some(Err(anyhow!("{reason}"))),
        _ => found(model).map(Ok),
    });
    outcome.context("the server never answered")?
}

fn answer(remote: &Remote, ticket: &Ticket) -> Result<Result<Reply, Refused>> {
    wait(remote, |_| ticket.answer().cloned())
}

struct Player {
    remote: Remote,
    table: TableId,
    level: Level,
    /// The first step not yet announced, and the phase that was announced last.
    step: u32,
    phase: String,
}

impl Player {
    fn ask(&self, request: Request) -> Result<Result<Reply, Refused>> {
        answer(&self.remote, &self.remote.call(Some(self.table), request))
    }

    /// The table, once `holds` does.
    fn until(&self, mut holds: impl FnMut(&OpenTable) -> bool) -> Result<OpenTable> {
        let table = wait(&self.remote, |model| {
            model.table(self.table).filter(|table| table.refused.is_some() || holds(table)).cloned()
        })?;
        table.refused.clone().map_or(Ok(table), |refused| bail!("cannot open the table: {refused}"))
    }

    fn sit(&mut self, password: Option<String>) -> Result<()> {
        self.remote.open(self.table, password.clone(), None);
        let table = self.until(|table| table.you.is_some() && table.info.is_some())?;
        if table.role() == Role::Spectator {
            self.ask(Request::Join { password })?.context("cannot join the table")?;
        } else if table.seat().is_some() {
            self.step = table.frame().map_or(0, |frame| frame.step);
        }
        Ok(())
    }

    fn play(&mut self) -> Result<()> {
        loop {
            let table = self.until(|table| {
                table.frame().is_some_and(|frame| frame.step >= self.step)
                    || Chore::at(table).is_some()
            })?;
            self.announce(&table)?;
            match Chore::at(&table) {
                None => {}
                Some(Chore::Confirm) => self.insist(Request::Confirm { ready: true })?,
                Some(Chore::TakeSeatBack) => self.insist(Request::Join { password: None })?,
                Some(Chore::Order) => self.order(&table, deals(&table))?,
                Some(Chore::Vote(motion, yes)) => self.insist(Request::Vote { motion, yes })?,
                Some(Chore::Answer(offer)) => self.answer_offer(&table, offer)?,
                Some(Chore::Decline(deal)) => {
                    self.insist(Request::AnswerDeal { deal, yes: false })?
                }
                Some(Chore::Finish) => return self.finish(&table),
                Some(Chore::GiveUp(reason)) => bail!("{reason}"),
            }
        }
    }

    /// For what may be refused only because the table moved on meanwhile.
    fn insist(&self, request: Request) -> Result<()> {
        if let Err(refused) = self.ask(request)? {
            self.back_off(&refused);
        }
        Ok(())
    }

    fn back_off(&self, refused: &Refused) {
        if refused.code != Refused::LATE {
            tracing::warn!(reason = ?refused.reason, "refused");
            std::thread::sleep(Duration::from_secs(1));
        }
    }

    /// Prints each phase up to the present, those that passed while the bot was away included.
    fn announce(&mut self, table: &OpenTable) -> Result<()> {
        let Some(present) = table.frame() else { return Ok(()) };
        while self.step <= present.step {
            let frames = match table.frame_at(self.step) {
                Some(frame) => vec![frame.clone()],
                None => {
                    let (from, count) = (self.step, present.step - self.step);
                    match self.ask(Request::History { from, count, eyes: None })? {
                        Ok(Reply::History { frames, .. }) if !frames.is_empty() => frames,
                        _ => vec![present.clone()],
                    }
                }
            };
            for Frame { step, phase, over, .. } in frames {
                if phase != self.phase && !over {
                    print(json!({ "phase": phase }))?;
                }
                (self.step, self.phase) = (self.step.max(step) + 1, phase);
            }
        }
        Ok(())
    }

    /// Sealed orders are mended first, since the phase may resolve as soon as the answer is in.
    fn answer_offer(&self, table: &OpenTable, offer: Deal) -> Result<()> {
        let (deal, yes) = (offer.id, agrees(table, Question::Offer(&offer)));
        if yes && table.draft.ready && !table.draft.orders.is_empty() {
            let agreed = Deal { standing: DealStanding::Agreed, ..offer };
            self.order(table, &[deals(table), &[agreed]].concat())?;
        }
        self.insist(Request::AnswerDeal { deal, yes })
    }

    fn order(&self, table: &OpenTable, deals: &[Deal]) -> Result<()> {
        let (Some(turn), Some(frame), Some(seat)) = (&table.turn, table.frame(), table.seat())
        else {
            return Ok(());
        };
        let rules = brink_rules::by_id(frame.view.game()).context("update to play this game")?;
        let view = rules.unpack(&frame.view)?;
        let promises = Promises::of(seat, deals);
        let orders = brink_bots::orders_under(self.level, &view, &promises, rand::random())?;
        let sealed = orders.iter().all(|line| rules.timing(&view, line) == Some(Timing::Sealed));

        let submit = |orders, ready| Request::Submit { decision: turn.decision, orders, ready };
        let receipt = match self.ask(submit(orders, sealed))? {
            Ok(Reply::Receipt { receipt }) => receipt,
            Ok(_) => bail!("the server gave no receipt"),
            Err(refused) => {
                self.back_off(&refused);
                return Ok(());
            }
        };
        // The server's rules may be newer than the bot's. What it accepted stands, and the game
        // goes on.
        if receipt.verdicts.iter().any(|verdict| matches!(verdict, Verdict::Refused { .. })) {
            tracing::warn!(verdicts = ?receipt.verdicts, "an order was refused");
            let standing = receipt.verdicts.into_iter().filter_map(|verdict| match verdict {
                Verdict::Accepted { order } if sealed => Some(order),
                _ => None,
            });
            self.insist(submit(standing.collect(), true))?;
        }
        Ok(())
    }

    fn finish(&self, table: &OpenTable) -> Result<()> {
        let ending = table.info.as_ref().and_then(|info| info.ending.as_ref());
        let winners = json!(ending.map_or(&[][..], |ending| &ending.winners));
        let phases = table.frame().map_or(0, |frame| frame.phases_played);
        let seat = json!(table.seat());
        print(format_args!(
            r#"{{"finished":true,"phases":{phases},"winners":{winners},"seat":{seat}}}"#
        ))
    }
}

fn deals(table: &OpenTable) -> &[Deal] {
    table.you.as_ref().map_or(&[], |you| &you.deals)
}

/// The answer that a server's bot would give.
fn agrees(table: &OpenTable, question: Question<'_>) -> bool {
    let (Some(frame), Some(seat)) = (table.frame(), table.seat()) else { return false };
    let (view, deals, seed) = (&frame.view, deals(table), frame.phases_played.into());
    brink_rules::by_id(view.game()).is_ok_and(|rules| {
        brink_bots::agrees(&Consultation { rules, seat, view, deals, seed, question })
    })
}

/// What the table needs from the bot.
enum Chore {
    Confirm,
    TakeSeatBack,
    Order,
    Vote(Motion, bool),
    Answer(Deal),
    /// An offer of a kind that it could not keep.
    Decline(DealId),
    Finish,
    GiveUp(&'static str),
}

impl Chore {
    fn at(table: &OpenTable) -> Option<Self> {
        let info = table.info.as_ref()?;
        match (info.stage, table.role()) {
            (Stage::Finished, _) => Some(Self::Finish),
            (Stage::Cancelled, _) => Some(Self::GiveUp("the table was closed before it started")),
            (_, Role::Spectator) => Some(Self::GiveUp("the bot has lost its place at the table")),
            (Stage::ReadyCheck, Role::Guest(me)) => {
                let waiting =
                    info.guests.iter().any(|guest| guest.number == me && !guest.confirmed);
                waiting.then_some(Self::Confirm)
            }
            (Stage::Playing, Role::Player(seat)) if info.seats.get(seat.index())?.minded => {
                Some(Self::TakeSeatBack)
            }
            (Stage::Playing, _) => Self::talk(table)
                .or((info.pause.is_none() && table.needs_you()).then_some(Self::Order)),
            _ => None,
        }
    }

    /// An offer to answer, or a vote to cast or take back. It never keeps a motion alive that no
    /// person wants.
    fn talk(table: &OpenTable) -> Option<Self> {
        let (seats, seat) = (&table.info.as_ref()?.seats, table.seat()?);
        let turn = table
            .turn
            .as_ref()
            .filter(|_| seats.get(seat.index()).is_some_and(|it| !it.eliminated))?;
        let offer =
            deals(table).iter().find(|it| it.asked == seat && it.standing == DealStanding::Offered);
        let occupant = |seat: &SeatId| seats.get(seat.index())?.occupant.as_ref();
        let mut votes = turn.votes.iter().filter(|tally| tally.motion != Motion::Concede(seat));
        let mut offers = table.pacts.iter().filter(|it| it.standing == DealStanding::Offered);
        let strange = offers.find(|it| it.asked == seat && it.as_deal().is_none());
        offer.cloned().map(Self::Answer).or(strange.map(|it| Self::Decline(it.id))).or_else(|| {
            votes.find_map(|tally| {
                let wanted = tally
                    .yes
                    .iter()
                    .filter_map(occupant)
                    .any(|it| matches!(it, Occupant::Person { .. }));
                let yes = wanted && agrees(table, Question::Motion(tally.motion));
                (yes != tally.yes.contains(&seat)).then_some(Self::Vote(tally.motion, yes))
            })
        })
    }
}

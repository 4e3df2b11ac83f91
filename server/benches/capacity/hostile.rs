//! Signed-in players who each do their worst within the limits, beside others who only play.

use std::collections::BTreeMap;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use brink_protocol::{Link, Refused, Reply, Request, TableId, limits};
use brink_remote::Transport;
use futures_util::future::{join_all, try_join_all};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};

use crate::caller::Caller;
use crate::disk;
use crate::process::Process;
use crate::servers::{self, Build};
use crate::tactics::{LongGames, Plan, Tactic, UNTIMED};

pub const PLAYERS: u8 = 20;
/// For each player.
const CONNECTIONS: usize = 4;
/// More than `History` gives at once.
const LONG_GAME_STEPS: u32 = 60;
const PATIENCE: Duration = Duration::from_secs(120);

/// A stopped server's data, with long games that no server yet has in memory.
pub struct Scene<'a> {
    build: &'a Build,
    data: TempDir,
    games: LongGames,
}

/// What the hostile players' process is told.
#[derive(Serialize, Deserialize)]
struct Brief {
    link: String,
    transport: String,
    seconds: u64,
    tactics: Vec<Tactic>,
    games: LongGames,
}

impl<'a> Scene<'a> {
    pub fn prepare(build: &'a Build) -> Self {
        let data = disk::folder();
        let (_server, link) = build.serve(data.path());
        Self { build, games: long_games(&link.parse().unwrap()), data }
    }

    /// The others' figures. With no tactics there are no hostile players.
    pub fn measure(
        &self,
        others: u32,
        seconds: u64,
        transport: &str,
        tactics: Option<&[Tactic]>,
    ) -> Value {
        let data = disk::copy_of(self.data.path());
        let (server, link) = self.build.serve(data.path());
        let mut hostile = tactics.map(|tactics| {
            let (link, transport, games) = (link.clone(), transport.into(), self.games.clone());
            let brief = Brief { link, transport, seconds, tactics: tactics.into(), games };
            // Real ones have machines of their own, so these yield the cores.
            let mut command = Command::new("nice");
            command.arg(std::env::current_exe().unwrap()).arg("--hostile-players");
            let mut hostile = Process::run(command.arg(json!(brief).to_string()));
            hostile.line();
            hostile
        });
        disk::settle(seconds / 2);
        let mut load = servers::load(&link, others, seconds, &format!("--transport {transport}"));
        load.await_log("playing");
        eprintln!("{}: {others} are playing on process {}", self.build.name, server.id());
        let seated = server.usage();
        hostile.iter_mut().for_each(|hostile| hostile.tell("begin"));
        load.await_log("leaving");
        let played = server.usage();

        let mut figures = load.json();
        figures["run"] = json!(format!("{}: --transport {transport}", self.build.name));
        figures["server"] = json!({
            "resident_mib": played.resident_mib(),
            "cpu_percent_of_a_core": ((played.cpu_seconds - seated.cpu_seconds) * 100.0 / seconds as f64).round(),
            "written_mb": ((played.written_bytes - seated.written_bytes) / 1e6).round(),
        });
        figures["hostile_requests"] = hostile.map_or(Value::Null, |mut hostile| hostile.json());
        println!("{figures}");
        figures
    }
}

#[tokio::main(flavor = "current_thread")]
async fn long_games(link: &Link) -> LongGames {
    let delays = [0, 30, 30].map(|days| days * 24 * 3600);
    let games = (PLAYERS..).zip(delays).map(|(host, delay)| long_game(link, host, delay));
    let mut delayed = timeout(PATIENCE, try_join_all(games)).await.unwrap().unwrap();
    LongGames { open: delayed.remove(0), delayed }
}

async fn long_game(link: &Link, host: u8, delay: u32) -> Result<TableId> {
    let mut caller = Caller::sign_in(link, None, host).await?;
    let table =
        caller.host("nwo", &format!("{UNTIMED} start_with=1 delay_seconds={delay}")).await?;
    for _ in 0..LONG_GAME_STEPS {
        let Some(decision) = caller.decision else { break };
        let submit = Request::Submit { decision, orders: vec![], ready: true };
        // A phase that awaits only bots can pass meanwhile.
        let late = |refused: &Refused| refused.code == Refused::LATE;
        match caller.ask(Some(table), submit).await {
            Err(error) if !error.downcast_ref().is_some_and(late) => return Err(error),
            _ => {}
        }
        while caller.decision == Some(decision) {
            caller.hear().await?;
        }
    }
    // This ends the game, so that its bots do not play on in the run with no hostile players.
    caller.ask(Some(table), Request::Leave {}).await.map(|_| table)
}

/// How many of each tactic's requests had each outcome.
type Outcomes = BTreeMap<Tactic, BTreeMap<String, u32>>;

/// Prints a line when all are in place, begins on reading one, and ends by printing the outcomes.
#[tokio::main(flavor = "current_thread")]
pub async fn run(brief: &str) {
    let brief: Brief = serde_json::from_str(brief).unwrap();
    let (link, transport) = (brief.link.parse().unwrap(), brief.transport.parse().unwrap());
    let people = (0..PLAYERS).flat_map(|person| [person; CONNECTIONS]);
    let mut pests = Vec::new();
    for (person, &tactic) in people.zip(brief.tactics.iter().cycle()) {
        let pest = Pest::take_up(&link, transport, person, tactic, &brief.games);
        pests.push(timeout(PATIENCE, pest).await.unwrap().unwrap());
    }
    println!("ready");
    tokio::task::spawn_blocking(|| std::io::stdin().lines().next()).await.unwrap();

    let end = Instant::now() + Duration::from_secs(brief.seconds);
    let mut outcomes = Outcomes::new();
    for (tactic, answers) in join_all(pests.into_iter().map(|pest| pest.harass(end))).await {
        for answer in answers {
            *outcomes.entry(tactic).or_default().entry(answer).or_default() += 1;
        }
    }
    println!("{}", json!(outcomes));
}

/// One hostile connection.
struct Pest {
    tactic: Tactic,
    caller: Caller,
    plan: Plan,
}

impl Pest {
    async fn take_up(
        link: &Link,
        transport: Transport,
        person: u8,
        tactic: Tactic,
        games: &LongGames,
    ) -> Result<Self> {
        let mut caller = Caller::sign_in(link, Some(transport), person).await?;
        let friend = Caller::sign_in(link, Some(transport), (person + 1) % PLAYERS);
        let plan = tactic.set_up(&mut caller, friend, games).await;
        Ok(Self { tactic, caller, plan: plan.with_context(|| format!("setting up {tactic:?}"))? })
    }

    /// Spends most of the burst at once, and then asks as often as the limit allows.
    async fn harass(mut self, end: Instant) -> (Tactic, Vec<String>) {
        let pace = Duration::from_secs(1) / limits::REQUESTS_PER_SECOND;
        let (start, burst) = (Instant::now(), limits::REQUEST_BURST * 9 / 10);
        let (mut answers, mut last_reply) = (Vec::new(), None::<Reply>);
        let harassment = async {
            for number in 0_u32.. {
                sleep_until(start + pace * number.saturating_sub(burst)).await;
                let (table, request) = (self.plan)(number, last_reply.take());
                match self
                    .caller
                    .ask_once(table, request)
                    .await
                    .map_err(|it| it.downcast::<Refused>())
                {
                    Ok(reply) => {
                        answers.push("done".to_owned());
                        last_reply = Some(reply);
                    }
                    Err(Ok(refused)) => answers.push(refused.code),
                    Err(Err(error)) => return answers.push(format!("cut off: {error}")),
                }
            }
        };
        timeout_at(end, harassment).await.ok();
        (self.tactic, answers)
    }
}

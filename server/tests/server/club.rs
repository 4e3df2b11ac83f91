//! The lobby's people, queues, results and ratings.

use std::time::Duration;

use brink_protocol::club::{Career, Hall, Look, Own, Personal, Seek};
use brink_protocol::tournament::{Format, RoundScore, Step};
use brink_protocol::{
    LobbyQuery, Motion, NewTable, Pace, Refused, Reply, Request, Stage, TableId, Update,
};

use crate::formats::fixtures;
use crate::rig::{Client, DAY, SECOND, Site, soon, wanted};

impl Site {
    pub async fn in_the_lobby(&self, name: &str) -> Client {
        let mut client = self.client(name).await;
        client.ask(None, Request::WatchHall { on: true }).await.unwrap();
        client
    }

    /// Moves the clock on a second at a time, until there are no such rows.
    pub async fn run_until_none(&self, rows: &str) {
        soon(async {
            while self.count(rows) > 0 {
                self.clock.advance(SECOND);
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        })
        .await;
    }
}

impl Client {
    pub async fn personal(&mut self, act: Personal) -> Result<Reply, Refused> {
        self.ask(None, Request::Personal { act }).await
    }

    pub async fn say(&mut self, text: &str) -> Result<Reply, Refused> {
        self.personal(Personal::Say { text: text.into() }).await
    }

    pub async fn look(&mut self, at: Look) -> Reply {
        self.ask(None, Request::Look { at }).await.unwrap()
    }

    pub async fn career(&mut self, name: &str) -> Career {
        let Reply::Career { career } = self.look(Look::Career { name: name.into() }).await else {
            panic!()
        };
        career
    }

    fn latest<T: Default>(&self, pick: impl Fn(&Update) -> Option<T>) -> T {
        self.heard.iter().rev().find_map(pick).unwrap_or_default()
    }

    pub fn hall(&self) -> Hall {
        self.latest(|it| if let Update::Hall { hall } = it { Some(hall.clone()) } else { None })
    }

    pub fn own(&self) -> Own {
        self.latest(|it| if let Update::Own { own } = it { Some(own.clone()) } else { None })
    }

    pub fn lines(&self) -> Vec<brink_protocol::club::Line> {
        self.heard.iter().fold(Vec::new(), |held, update| match update {
            Update::Lines { lines, fresh: true } => lines.clone(),
            Update::Lines { lines, .. } => [held, lines.clone()].concat(),
            _ => held,
        })
    }

    pub async fn until_said(&mut self, text: &str) {
        self.until(|it| it.lines().iter().any(|line| line.text == text)).await;
    }
}

/// A game of two, which the second concedes.
pub async fn duel(winner: &mut Client, loser: &mut Client, table: NewTable) -> TableId {
    let table = winner.create(table).await;
    winner.ok(table, Request::ChooseSeat { seat: Some(brink_protocol::SeatId(0)) }).await;
    loser.join(table).await;
    winner.ok(table, Request::Start {}).await;
    loser
        .ok(table, Request::Vote { motion: Motion::Concede(brink_protocol::SeatId(0)), yes: true })
        .await;
    table
}

#[tokio::test]
async fn the_lobby_shows_the_welcome_and_who_is_there_unless_they_hide() {
    let site = Site::with(|config| config.welcome = Some("Hello".into())).await;
    let (mut ada, mut bob) = (site.in_the_lobby("Ada").await, site.in_the_lobby("Bob").await);
    ada.until(|it| it.hall().names == ["Ada", "Bob"] && it.hall().welcome == "Hello").await;
    bob.personal(Personal::Hide { hidden: true }).await.unwrap();
    ada.until(|it| (it.hall().online, it.hall().names) == (1, vec!["Ada".into()])).await;
    drop((ada, bob));
    assert!(site.restart(|_| {}).await.in_the_lobby("Bob").await.own().hidden);
}

#[tokio::test]
async fn presence_tells_nothing_of_who_sits_where_or_of_a_games_end() {
    let site = Site::new().await;
    let (mut ada, mut bob) = (site.in_the_lobby("Ada").await, site.in_the_lobby("Bob").await);
    ada.until(|it| it.hall().online == 2).await;
    ada.heard.clear();
    // Cy comes by a link, and Bob leaves the lobby for the table and then the server.
    let mut cy = site.client("Cy").await;
    bob.ask(None, Request::WatchHall { on: false }).await.unwrap();
    duel(&mut bob, &mut cy, wanted("cities", 2, "anonymous=true")).await;
    drop((bob, cy));
    for text in ["One", "Two"] {
        ada.say(text).await.unwrap();
        ada.until_said(text).await;
    }
    assert!(!ada.heard.iter().any(|it| matches!(it, Update::Hall { .. })), "{:?}", ada.heard);
}

#[tokio::test]
async fn a_block_stops_messages_and_invitations_and_the_sender_cannot_tell() {
    let site = Site::new().await;
    let [mut ada, mut bob, mut cy] = [
        site.in_the_lobby("Ada").await,
        site.in_the_lobby("Bob").await,
        site.in_the_lobby("Cy").await,
    ];
    ada.personal(Personal::Block { name: "bob".into(), blocked: true }).await.unwrap();
    let table = bob.create(wanted("cities", 3, "")).await;
    for name in ["Ada", "Cy"] {
        assert_eq!(
            bob.personal(Personal::Invite { name: name.into(), table }).await,
            Ok(Reply::Ok {})
        );
    }
    assert_eq!(
        cy.personal(Personal::Invite { name: "Ada".into(), table }).await.unwrap_err().code,
        Refused::FORBIDDEN
    );
    bob.say("Boo").await.unwrap();
    cy.say("Hello").await.unwrap();
    ada.join(table).await;
    bob.ok(table, crate::rig::say("Boo")).await;
    ada.until_said("Hello").await;
    ada.until(|it| !it.talk(table).is_empty()).await;
    cy.until_said("Boo").await;
    assert_eq!((ada.lines().len(), ada.own().invitations.len(), ada.talk(table)), (1, 0, vec![""]));
    assert_eq!(cy.own().invitations[0].from.as_deref(), Some("Bob"));
}

#[tokio::test]
async fn the_lobbys_chat_names_its_limits() {
    let site = Site::new().await;
    let mut ada = site.in_the_lobby("Ada").await;
    assert!(ada.say(&"x".repeat(501)).await.unwrap_err().reason.contains("500 characters"));
    for _ in 0..10 {
        ada.say("Hi").await.unwrap();
    }
    assert!(ada.say("Hi").await.unwrap_err().reason.contains("10 messages a minute"));
    site.clock.advance(6 * SECOND);
    ada.say("Hi").await.unwrap();
}

#[tokio::test]
async fn a_queue_starts_rated_when_full_and_with_bots_after_its_wait() {
    let site = Site::new().await;
    let seek = Personal::Seek { seek: Some(Seek { game: "standard".into(), pace: Pace::Live }) };
    let mut people = Vec::new();
    for number in 0..8 {
        people.push(site.in_the_lobby(&format!("Player {number}")).await);
        people[number].personal(seek.clone()).await.unwrap();
    }
    people[7].until(|it| it.hall().queues.iter().any(|it| (it.waiting, it.seats) == (1, 7))).await;
    site.clock.advance(120 * SECOND);
    for (number, rated) in [(0, "true"), (6, "true"), (7, "false")] {
        let person = &mut people[number];
        person.until(|it| !it.own().invitations.is_empty()).await;
        let table = person.own().invitations[0].table;
        person.open(table).await;
        assert!(person.own().seeking.is_none() && person.seen(table).turn.is_some());
        assert_eq!(person.seen(table).info.as_ref().unwrap().options.text("rated"), rated);
    }
}

#[tokio::test]
async fn ratings_careers_and_finished_rows_wait_for_the_feed_and_keep_a_private_tables_link() {
    let site = Site::new().await;
    let (mut ada, mut bob) = (site.client("Ada").await, site.client("Bob").await);
    let listed = duel(&mut ada, &mut bob, wanted("cities", 2, "rated=true")).await;
    let unlisted =
        duel(&mut ada, &mut bob, wanted("cities", 2, "rated=true visibility=unlisted")).await;
    let (leaders, results) =
        (Look::Leaders { game: "cities".into() }, Look::Results { tables: vec![listed, unlisted] });
    assert_eq!(bob.look(leaders.clone()).await, Reply::Leaders { ratings: Vec::new() });
    assert_eq!(bob.look(results.clone()).await, Reply::Results { outcomes: Vec::new() });
    assert!(bob.career("Ada").await.games.is_empty());
    site.clock.advance(120 * SECOND);
    site.run_until_none("tables WHERE id NOT IN (SELECT table_id FROM results)").await;

    let Reply::Leaders { ratings } = bob.look(leaders).await else { panic!() };
    assert!(ratings[0].name == "Ada" && ratings[0].rating > 1500 && ratings[1].rating < 1500);
    assert!(ratings.iter().all(|it| it.provisional && it.games == 2));
    let Reply::Results { outcomes } = bob.look(results).await else { panic!() };
    assert_eq!(
        outcomes.iter().map(|it| (it.table, &*it.winners[0])).collect::<Vec<_>>(),
        [(listed, "Avaria (Ada)")]
    );
    let links = |career: Career| {
        career.games.iter().filter(|it| it.table.is_some() && it.points == 100.0).count()
    };
    assert_eq!((links(bob.career("Ada").await), links(ada.career("Ada").await)), (1, 2));
}

#[tokio::test]
async fn the_first_releases_finished_games_get_their_results() {
    let site = Site::released(&fixtures().join("v1"), |_| {}).await;
    site.run_until_none("chores").await;
    let mut ada = site.client("Ada").await;
    ada.ask(None, Request::WatchLobby { query: Some(LobbyQuery::default()) }).await.unwrap();
    let finished = ada.my_games.iter().filter(|it| it.row.stage == Stage::Finished).count();
    let career = ada.career("Ada").await;
    assert!(
        finished > 0
            && career.games.len() == finished
            && career.profile.played as usize == finished
    );
}

#[tokio::test]
async fn standings_follow_the_feed_and_only_the_director_directs() {
    let site = Site::new().await;
    let [mut dee, mut ada, mut bob] =
        [site.client("Dee").await, site.client("Ada").await, site.client("Bob").await];
    let step = async |client: &mut Client, step| match client
        .ask(None, Request::Tournament { step })
        .await?
    {
        Reply::Tournament { sheet } => Ok::<_, Refused>(sheet),
        other => panic!("{other:?}"),
    };
    let format = |options| Format {
        name: "Cup".into(),
        game: "cities".into(),
        players: Some(2),
        options: wanted("cities", 2, options).options,
        rounds: vec![site.clock.wall() + DAY],
        ..Format::default()
    };
    for (options, cause) in [
        ("move_seconds=none", "every clock"),
        ("anonymous=true", "anonymous"),
        ("bots=clever", "bots"),
    ] {
        assert!(
            step(&mut dee, Step::Create { format: format(options) })
                .await
                .unwrap_err()
                .reason
                .contains(cause)
        );
    }
    let id = step(&mut dee, Step::Create { format: format("") }).await.unwrap().summary.id;
    for player in [&mut ada, &mut bob] {
        step(player, Step::Register { id, yes: true }).await.unwrap();
        step(player, Step::CheckIn { id, yes: true }).await.unwrap();
    }
    let correct =
        Step::Correct { id, name: "Ada".into(), round: 0, points: 1.0, reason: "Why not".into() };
    for forbidden in [Step::StartRound { id, round: 0 }, Step::CallOff { id }, correct] {
        assert_eq!(step(&mut ada, forbidden).await.unwrap_err().code, Refused::FORBIDDEN);
    }
    let table = step(&mut dee, Step::StartRound { id, round: 0 }).await.unwrap().boards[0][0].table;
    let look = [Look::Tournament { id }, Look::Standings { id }, Look::Tournaments];
    let mut seen = [Vec::new(), Vec::new()];
    for answers in &mut seen {
        for at in &look {
            answers.push(dee.look(at.clone()).await);
        }
        for player in [&mut ada, &mut bob] {
            player.ask(Some(table), Request::Vote { motion: Motion::Draw, yes: true }).await.ok();
        }
        site.clock.advance(100 * SECOND);
    }
    assert_eq!(seen[0], seen[1]);
    site.run_until_none("tournaments WHERE wake NOT NULL").await;
    let Reply::Tournament { sheet } = dee.look(Look::Tournament { id }).await else { panic!() };
    assert!(
        sheet.summary.over
            && sheet.standings.iter().all(|it| it.rounds == [RoundScore::Played(50.0)])
    );
}

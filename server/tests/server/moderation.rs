//! Moderators, bans and mutes, and what a person can do with their own account.

use brink_protocol::club::{Desk, Look, Moderation, Personal};
use brink_protocol::{Audience, NewTable, Refused, Reply, Request, SeatId, TableId};

use crate::club::duel;
use crate::operators::admin;
use crate::rig::{Client, SECOND, Site, TRANSPORTS, say, sign_in, wanted};

impl Client {
    async fn moderate(&mut self, act: Moderation) -> Result<Reply, Refused> {
        self.ask(None, Request::Moderate { act }).await
    }

    async fn desk(&mut self) -> Desk {
        let Reply::Desk { desk } = self.look(Look::Desk { search: String::new() }).await else {
            panic!()
        };
        desk
    }
}

/// A moderator, and Ada and Bob in a game.
async fn scene(site: &Site) -> ([Client; 3], TableId) {
    let [moderator, mut ada, mut bob] = [
        site.in_the_lobby("Mo").await,
        site.in_the_lobby("Ada").await,
        site.in_the_lobby("Bob").await,
    ];
    admin(site, &["moderator", "Mo"]).await.unwrap();
    let table = ada
        .create(NewTable {
            name: "Ada’s table".into(),
            ..wanted("cities", 2, "start_with=2 delay_seconds=0")
        })
        .await;
    ada.ok(table, Request::ChooseSeat { seat: Some(SeatId(0)) }).await;
    bob.join(table).await;
    ([moderator, ada, bob], table)
}

#[tokio::test]
async fn a_moderator_works_the_queue_and_reads_nothing_of_a_game_in_play() {
    let site = Site::new().await;
    let ([mut mo, mut ada, mut bob], table) = scene(&site).await;
    for request in [
        Request::Look { at: Look::Desk { search: String::new() } },
        Request::Moderate { act: Moderation::RemoveName { table } },
    ] {
        assert_eq!(ada.ask(None, request).await.unwrap_err().code, Refused::FORBIDDEN);
    }
    bob.ok(
        table,
        Request::Say { audience: Audience::Seats(vec![SeatId(0)]), text: "Secret".into() },
    )
    .await;
    bob.ok(table, say("Rude")).await;
    ada.until(|it| it.talk(table).len() == 2).await;
    for message in ada.seen(table).chat.clone() {
        ada.ok(table, Request::ReportMessage { message: message.id, reason: String::new() }).await;
    }
    let [report] = &mo.desk().await.reports[..] else { panic!() };
    assert_eq!(report.text, "Rude");
    mo.moderate(Moderation::RemoveReported { report: report.id }).await.unwrap();
    ada.until(|it| it.talk(table) == ["Secret", ""]).await;
    let hidden = admin(&site, &["reports"]).await.unwrap()[0]["id"].as_i64().unwrap();
    assert_eq!(
        mo.moderate(Moderation::CloseReport { report: hidden }).await.unwrap_err().code,
        Refused::NOT_FOUND
    );
    mo.open(table).await;
    assert!(mo.seen(table).turn.is_none() && mo.talk(table) == [""]);

    mo.moderate(Moderation::RemoveName { table }).await.unwrap();
    ada.until_at(table, |it| it.info.as_ref().unwrap().name == "Cities").await;
    bob.say("Spam").await.unwrap();
    ada.until_said("Spam").await;
    mo.moderate(Moderation::RemoveLine { message: ada.lines()[0].id }).await.unwrap();
    ada.until(|it| it.lines().is_empty()).await;
    admin(&site, &["end", &table.to_string()]).await.unwrap();
    let desk = mo.desk().await;
    assert_eq!((&*desk.reports[0].text, desk.audit.len(), &*desk.audit[0].by), ("Secret", 4, "Mo"));
}

#[tokio::test]
async fn a_mute_and_a_ban_give_their_reasons_and_run_out_and_a_ban_opens_the_seat() {
    let site = Site::new().await;
    let ([mut mo, mut ada, mut bob], table) = scene(&site).await;
    mo.moderate(Moderation::Mute { name: "Bob".into(), hours: 2, reason: "Spam".into() })
        .await
        .unwrap();
    for refused in [bob.say("Hi").await, bob.ask(Some(table), say("Hi")).await] {
        assert_eq!(refused.unwrap_err().reason, "You are muted on this server for 2 hours: Spam");
    }
    let ban =
        |name: &str| Moderation::Ban { name: name.into(), hours: Some(3), reason: "Worse".into() };
    assert_eq!(mo.moderate(ban("Mo")).await.unwrap_err().code, Refused::FORBIDDEN);
    mo.moderate(ban("Bob")).await.unwrap();
    assert!(bob.next_told().await.ends_with("for 3 hours: Worse"));
    ada.until_at(table, |it| it.info.as_ref().unwrap().seats[1].minded).await;
    assert_eq!(admin(&site, &["bans"]).await.unwrap()[0]["ban"]["reason"], "Worse");
    let mut again = Client::dial(&site.server.link(), TRANSPORTS[0]).await;
    assert_eq!(again.ask(None, sign_in("Bob", "", None)).await.unwrap_err().code, Refused::BANNED);
    site.clock.advance(3 * 3600 * SECOND);
    site.in_the_lobby("Bob").await.say("Sorry").await.unwrap();
    assert!(mo.desk().await.restrained.is_empty());
}

#[tokio::test]
async fn a_code_gives_an_identity_back_once() {
    let site = Site::new().await;
    let mut lost = site.client("Ada").await;
    let code = async || {
        admin(&site, &["recover", "Ada"]).await.unwrap()[0]["code"].as_str().unwrap().to_owned()
    };
    let enter = async |who: &str, name: &str| {
        let mut client = Client::dial(&site.server.link(), TRANSPORTS[0]).await;
        client
            .ask(None, sign_in(who, name, None))
            .await
            .map(|it| matches!(it, Reply::SignedIn { name, .. } if name == "Ada"))
    };
    let first = code().await;
    assert_eq!(enter("a new laptop", &format!(" {}\n", first.to_uppercase())).await, Ok(true));
    assert!(lost.next_told().await.contains("moved"));
    assert!(enter("a thief", &first).await.unwrap_err().reason.contains("used"));
    assert_eq!(enter("Ada", "Ada").await.unwrap_err().code, Refused::NAME_TAKEN);

    let mut phone = site.client("Stopgap").await;
    let act = Personal::Reclaim { code: code().await };
    phone
        .connection
        .send(&brink_protocol::Call {
            id: brink_protocol::Uuid::new_v4(),
            table: None,
            request: Request::Personal { act },
        })
        .await
        .unwrap();
    phone.next_told().await;
    assert_eq!(enter("Stopgap", "").await, Ok(true));
}

#[tokio::test]
async fn a_player_takes_their_data_and_goes_and_their_games_stay_whole_under_a_neutral_name() {
    let site = Site::new().await;
    let ([mut mo, mut ada, mut bob], playing) = scene(&site).await;
    let over = duel(&mut ada, &mut bob, wanted("cities", 2, "rated=true delay_seconds=0")).await;
    let watched = bob.create(wanted("cities", 2, "")).await;
    ada.open(watched).await;
    ada.ok(watched, Request::Say { audience: Audience::Gallery, text: "Watching".into() }).await;
    ada.ok(over, say("Good game")).await;
    bob.ok(over, say("Not hers")).await;
    let Reply::Data { text, more: false } = ada.look(Look::MyData { page: 0 }).await else {
        panic!()
    };
    assert!(text.lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok()));
    assert!(
        ["Watching", "Good game", "\"points\":100", "\"rating\""]
            .iter()
            .all(|it| text.contains(it))
            && !text.contains("Not hers")
    );

    assert!(ada.personal(Personal::DeleteAccount { name: "Bob".into() }).await.is_err());
    let request = Request::Personal { act: Personal::DeleteAccount { name: "Ada".into() } };
    ada.connection
        .send(&brink_protocol::Call { id: brink_protocol::Uuid::new_v4(), table: None, request })
        .await
        .unwrap();
    assert!(ada.next_told().await.contains("deleted"));
    site.run_until_none("chores").await;
    mo.heard.clear();
    for table in [playing, over, watched] {
        mo.open(table).await;
    }
    mo.look(Look::Results { tables: vec![over] }).await;
    mo.look(Look::Leaders { game: "cities".into() }).await;
    assert_eq!(
        (mo.history(over, None).await.len(), mo.talk(over)),
        (2, vec!["Good game", "Not hers"])
    );
    let heard = format!(
        "{:?}",
        mo.heard
            .iter()
            .filter(|it| !matches!(it, brink_protocol::Update::Hall { .. }))
            .collect::<Vec<_>>()
    );
    assert!(!heard.contains("Ada") && heard.contains("Avaria (Former player 2)"), "{heard}");
    assert_eq!(site.client("Ada").await.career("Ada").await.profile.played, 0);
}

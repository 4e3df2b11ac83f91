//! A whole evening at one table: seven join, negotiate, one drops and is replaced, a pause, a draw
//! and a rematch.

use brink_protocol::{
    Audience, EndingKind, Motion, NewTable, Profile, Reply, Request, Role, SeatId, Stage, TableId,
    Viewer,
};

use crate::rig::{Client, SECOND, Seen, Site, TRANSPORTS, wanted};

const NAMES: [&str; 7] = ["Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey"];
const ITALY: usize = 4;

fn at(stage: Stage) -> impl Fn(&Seen) -> bool {
    move |seen| seen.info.as_ref().is_some_and(|info| info.stage == stage)
}

async fn all_vote(players: &mut [Client], table: TableId, motion: Motion) {
    for player in players {
        player.ok(table, Request::Vote { motion, yes: true }).await;
    }
}

async fn profile(client: &mut Client, name: &str) -> Profile {
    let Ok(Reply::Profile { profile }) =
        client.ask(None, Request::Profile { name: name.into() }).await
    else {
        panic!()
    };
    profile
}

#[tokio::test]
async fn an_evening() {
    let site = Site::new().await;
    let mut players = Vec::new();
    for (number, name) in NAMES.into_iter().enumerate() {
        players.push(site.client_by(name, TRANSPORTS[number % 2]).await);
    }
    let password = || Some("friends".to_owned());
    let options = "ready_check=true move_seconds=8 grace_seconds=0 misses=1 delay_seconds=1";
    let table = players[0]
        .create(NewTable { password: password(), ..wanted("standard", 7, options) })
        .await;
    for (seat, player) in (0..).zip(&mut players) {
        player.ok(table, Request::Join { password: password() }).await;
        player.open(table).await;
        player.ok(table, Request::ChooseSeat { seat: Some(SeatId(seat)) }).await;
    }
    let mut newcomer = site.client("Newcomer").await;
    newcomer.ok(table, Request::Open { password: password(), eyes: None }).await;
    players[0].ok(table, Request::Start {}).await;
    for player in &mut players[1..] {
        player.ok(table, Request::Confirm { ready: true }).await;
    }

    // Italy talks and then vanishes, so spring runs to its deadline.
    let say = |audience, text: &str| Request::Say { audience, text: text.into() };
    players[ITALY].ok(table, say(Audience::Seats(vec![SeatId(2)]), "Piedmont stays empty?")).await;
    drop(players.remove(ITALY));
    for (seat, player) in players.iter_mut().enumerate() {
        player.submit(table, "S1901M", if seat == 2 { &["A par - bur"] } else { &[] }, true).await;
    }
    players[2]
        .ok(table, say(Audience::Seats(vec![SeatId(1), SeatId(3)]), "A western triple?"))
        .await;
    players[1].ok(table, say(Audience::Table, "Good luck")).await;
    site.clock.advance(8 * SECOND);
    players[0].until_at(table, |seen| seen.info.as_ref().unwrap().seats[ITALY].minded).await;
    all_vote(&mut players, table, Motion::Pause).await;

    site.clock.advance(SECOND);
    newcomer.until_at(table, |seen| seen.info.as_ref().unwrap().pause.is_some()).await;
    newcomer.ok(table, Request::AskForSeat { seat: SeatId(4), password: None }).await;
    players[0].until_at(table, |seen| !seen.you.as_ref().unwrap().applicants.is_empty()).await;
    let applicant = players[0].seen(table).you.as_ref().unwrap().applicants[0].number;
    players[0].ok(table, Request::Approve { applicant, yes: true }).await;
    newcomer.open(table).await;
    assert_eq!(newcomer.seen(table).you.as_ref().unwrap().role, Role::Player(SeatId(4)));
    assert_eq!(newcomer.talk(table), ["Good luck"]);
    assert_eq!(players[2].talk(table), ["Piedmont stays empty?", "A western triple?", "Good luck"]);
    assert_eq!(players[3].talk(table), ["A western triple?", "Good luck"]);
    players.insert(ITALY, newcomer);

    let mut dropped = site.client(NAMES[ITALY]).await;
    dropped.ok(table, Request::Open { password: password(), eyes: None }).await;
    assert_eq!(dropped.seen(table).frame.as_ref().unwrap().viewer, Viewer::Public);

    for player in &mut players {
        player.submit(table, "F1901M", &[], true).await;
    }
    players[0].ok(table, Request::Vote { motion: Motion::Resume, yes: true }).await;
    assert_eq!(players[0].seen(table).frame.as_ref().unwrap().phase, "S1902M");
    all_vote(&mut players, table, Motion::Draw).await;
    let ending = players[6].seen(table).info.clone().unwrap().ending.unwrap();
    assert_eq!((ending.kind, ending.winners.len()), (EndingKind::Draw, 7));

    site.clock.advance(SECOND);
    dropped.until_at(table, at(Stage::Finished)).await;
    let (stayed, left) =
        (profile(&mut dropped, "france").await, profile(&mut dropped, "Italy").await);
    assert_eq!((stayed.played, stayed.drawn, stayed.reliability()), (1, 1, 100));
    assert_eq!((left.drawn, left.abandoned, left.reliability()), (0, 1, 0));

    let mut rematches = std::collections::BTreeSet::new();
    for player in &mut players {
        let Reply::Table { table: rematch } = player.ok(table, Request::Rematch {}).await else {
            panic!()
        };
        player.join(rematch).await;
        rematches.insert(rematch);
    }
    let rematch = rematches.pop_first().unwrap();
    assert!(rematches.is_empty());
    assert!(
        dropped
            .ask(Some(rematch), Request::Join { password: None })
            .await
            .unwrap_err()
            .reason
            .contains("password")
    );
    assert_eq!(players[6].seen(rematch).info.as_ref().unwrap().guests.len(), 7);
}

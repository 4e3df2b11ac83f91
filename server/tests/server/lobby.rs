//! The list of tables, and sitting down.

use brink_protocol::{LobbyQuery, Pace, Request, Role, Stage};
use futures_util::future::join_all;

use crate::rig::{Client, Site, TRANSPORTS, wanted};

async fn list(client: &mut Client, query: LobbyQuery) -> (usize, u32) {
    client.ask(None, Request::WatchLobby { query: Some(query) }).await.unwrap();
    (client.lobby.0.len(), client.lobby.1)
}

#[tokio::test]
async fn the_lobby_is_paged_filtered_and_live() {
    let site =
        Site::with(|config| (config.limits.open_tables, config.limits.request_burst) = (40, 200))
            .await;
    let (mut host, mut browser) = (site.client("Host").await, site.client("Browser").await);
    for _ in 0..26 {
        host.create(wanted("cities", 2, "")).await;
    }
    host.create(wanted("mad", 7, "visibility=unlisted")).await;
    host.create(wanted("mad", 7, "start_with=1")).await;
    let slow = host.create(wanted("mad", 7, "move_seconds=86400")).await;

    let all = LobbyQuery::default;
    assert_eq!(list(&mut browser, all()).await, (25, 2));
    assert_eq!(list(&mut browser, LobbyQuery { page: u32::MAX, ..all() }).await, (3, 2));
    assert_eq!(browser.lobby.0[2].stage, Stage::Playing, "tables that can be joined come first");
    assert_eq!(list(&mut browser, LobbyQuery { game: Some("mad".into()), ..all() }).await, (2, 1));
    assert_eq!(
        list(&mut browser, LobbyQuery { game: Some("mad".into()), open_seats: true, ..all() })
            .await,
        (1, 1)
    );
    assert_eq!(list(&mut browser, LobbyQuery { finished: true, ..all() }).await, (0, 1));
    assert_eq!(list(&mut browser, LobbyQuery { pace: Some(Pace::Slow), ..all() }).await, (1, 1));

    host.ok(slow, Request::AddBot { level: None }).await;
    browser.until(|browser| browser.lobby.0[0].open_seats == 5).await;
    host.ok(slow, Request::Leave {}).await;
    browser.until(|browser| browser.lobby.0.is_empty()).await;
}

#[tokio::test]
async fn my_games_puts_those_that_need_me_first() {
    let site = Site::new().await;
    let (mut ada, mut bob) = (site.client("Ada").await, site.client("Bob").await);
    let mut tables = Vec::new();
    for _ in 0..2 {
        tables.push(ada.create(wanted("cities", 2, "start_with=2")).await);
        bob.join(tables[tables.len() - 1]).await;
    }
    list(&mut ada, LobbyQuery::default()).await;
    ada.submit(tables[0], "T1", &[], true).await;
    let order = |ada: &Client| {
        ada.my_games.iter().map(|game| (game.row.id, game.needs_you)).collect::<Vec<_>>()
    };
    ada.until(|ada| order(ada) == [(tables[1], true), (tables[0], false)]).await;
}

#[tokio::test]
async fn someone_at_a_table_gets_no_lobby_and_no_list_for_that_tables_sake() {
    let site = Site::new().await;
    let (mut ada, mut bob) = (site.client("Ada").await, site.client("Bob").await);
    let here = ada.create(wanted("cities", 2, "start_with=2")).await;
    bob.join(here).await;
    list(&mut ada, LobbyQuery::default()).await;
    ada.ask(None, Request::WatchMyGames { besides: Some(here) }).await.unwrap();
    ada.submit(here, "T1", &[], true).await;
    ada.ask(None, Request::Ping {}).await.unwrap();
    assert!(ada.my_games[0].needs_you, "the entry is left as it was");

    ada.create(wanted("mad", 7, "")).await;
    ada.until(|ada| ada.my_games.len() == 2).await;
    assert!(ada.my_games.iter().all(|game| !game.needs_you));
    assert_eq!((ada.lobby.0.len(), list(&mut bob, LobbyQuery::default()).await.0), (1, 2));
}

/// Field report 14, with three too many.
#[tokio::test]
async fn when_everyone_joins_at_once_each_seat_goes_to_exactly_one() {
    let site = Site::new().await;
    let largest = brink_rules::GAMES
        .iter()
        .map(|game| game.info())
        .max_by_key(|info| *info.players.end())
        .unwrap();
    let seats = *largest.players.end();
    let mut master = site.client("Master").await;
    let table = master
        .create(brink_protocol::NewTable { game_master: true, ..wanted(largest.id, seats, "") })
        .await;
    let mut clients = Vec::new();
    for number in 0..usize::from(seats) + 3 {
        clients.push(site.client_by(&format!("Player {number}"), TRANSPORTS[number % 2]).await);
    }
    let answers = join_all(
        clients.iter_mut().map(|client| client.ask(Some(table), Request::Join { password: None })),
    )
    .await;
    let refusals: Vec<String> =
        answers.into_iter().filter_map(Result::err).map(|refused| refused.reason).collect();
    assert_eq!(refusals, ["Every seat at this table is taken"; 3]);

    master.ok(table, Request::Start {}).await;
    let mut seated = std::collections::BTreeSet::new();
    for client in &mut clients {
        client.open(table).await;
        if let Role::Player(seat) = client.seen(table).you.as_ref().unwrap().role {
            seated.insert(seat);
        }
    }
    assert_eq!(seated.len(), usize::from(seats));
}

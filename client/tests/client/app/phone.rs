//! Every screen and every game's panel, at the smallest size and both ways up.

use brink_protocol::{Audience, NewTable, Options, Request, SeatId, Stage};
use egui::{Vec2, vec2};

use super::desk::Desk;
use super::server::{TestServer, cities};
use super::talk::Three;
use super::years::Sitting;
use crate::small_screen::{SIDEWAYS, UPRIGHT};

macro_rules! both_ways_up {
    ($($walk:ident),* $(,)?) => {$(
        mod $walk {
            #[test]
            fn upright() {
                super::$walk(super::UPRIGHT);
            }

            #[test]
            fn sideways() {
                super::$walk(super::SIDEWAYS);
            }
        }
    )*};
}

both_ways_up!(
    home_and_its_dialogs,
    from_the_lobby_to_the_waiting_room,
    a_season_of_diplomacy,
    the_accounts_of_nuclear_diplomacy,
    a_go_of_nuclear_risk,
    a_whole_game_of_cities,
    talk_above_a_keyboard,
);

fn home_and_its_dialogs(size: Vec2) {
    let mut ada = Desk::new("Ada");
    ada.resize(size).check("home");
    ada.tap("Settings").check("settings").tap("Close");
    ada.tap("Rules").check("rules").tap("Close");
    ada.tap("Open an exported game").check("opening a file").tap("Close");
    ada.tap("Play now").see("Play as");
    ada.check("against bots").taps("Back to Home, Learn to play").see("You are France");
    ada.check("the guide").tap("Do it for me").see("Support that move");
    ada.taps("Back to Home, Play now, Start").see("Spring 1901");
    ada.tap("Back to Home").see("Resume");
    ada.check("home with a game");
}

fn from_the_lobby_to_the_waiting_room(size: Vec2) {
    let server = TestServer::start();
    let boris = server.player("Boris");
    boris.create(cities("A table with a long name", 3, &[]));
    let mut ada = Desk::joining("Ada", &server.link);
    ada.resize(size).see("A table with a long name");
    ada.check("lobby").tap("Your account").check("account").tap("Close");
    ada.tap("New table").check("new table").tap("Game").check("list of games").escape();
    for fold in [
        "Game options",
        "Clocks",
        "Talk and spectators",
        "Who may join, and the start",
        "Game master and reminders",
    ] {
        ada.click(fold);
    }
    ada.settle().check("new table unfolded").tap("Create table").see("AT THE TABLE · 1 OF 7");
    ada.check("waiting room").taps("Choose France, Add a bot, Easy").see("AT THE TABLE · 2 OF 7");
    ada.tap("QR code").check("invitation").tap("Close");
    ada.tap("Chat").check("waiting room chat").taps("Table, Start the game").see("Spring 1901");
}

/// In the first seat of a game against bots.
fn seated(server: &TestServer, size: Vec2, game: &str, options: &[&str]) -> Sitting {
    let mut sitting = Sitting::begin(server, game, options);
    sitting.desk.resize(size).see("Powers");
    sitting.desk.check(game);
    sitting
}

fn open_each(desk: &mut Desk, game: &str, tabs: &[&str]) {
    for tab in tabs {
        desk.tap(tab).check(&format!("{game} {tab}"));
    }
    desk.tap(tabs[tabs.len() - 1]);
}

fn a_season_of_diplomacy(size: Vec2) {
    let server = TestServer::start();
    let Sitting { mut desk, witness, table } = seated(&server, size, "standard", &[]);
    assert!(
        desk.place_of("Europe, 1901").area() > 0.7 * size.x * size.y,
        "the map fills the screen"
    );
    desk.tap("Austrian army in Vienna").check("verbs").tap("Cancel").see_no("Pick a lit province");
    desk.taps("Austrian army in Vienna, Galicia");
    desk.taps("Austrian army in Budapest, Support, Austrian army in Vienna");
    desk.tap("Serbia").see("neutral centre");
    desk.check("details").tap("Orders").key_in("Typed orders", "F tri - alb").tap("Enter");
    let ordered = ["A vie - gal", "A bud S A vie - gal", "F tri - alb"];
    witness.until(table, |table| table.draft.orders == ordered);
    desk.check("orders").tap("Orders");

    desk.tap("Map tools")
        .check("map tools")
        .tap("Find a province")
        .key_in("Province or power", "ber");
    desk.check("search")
        .taps("Close the search, Map tools, Sandbox")
        .check("sandbox")
        .tap("Leave the sandbox");
    desk.tap("Ready").see("Fall 1901");
    open_each(&mut desk, "standard", &["Report", "Powers", "Deals", "Table"]);
    desk.taps("Menu, Save").check("menu").escape().taps("Menu, Step back").check("history");
    desk.tap("Back to the present").see("without an order");
}

fn the_accounts_of_nuclear_diplomacy(size: Vec2) {
    let server = TestServer::start();
    let Sitting { mut desk, .. } = seated(&server, size, "nd1", &[]);
    desk.tap("Ready").see("Spring 1901");
    desk.tap("Orders").see("Your credits");
    desk.click_any(&["Lend credits…"]);
    desk.check("nd1 Orders").tap("Powers").check("nd1 Powers");
}

fn a_go_of_nuclear_risk(size: Vec2) {
    let server = TestServer::start();
    let Sitting { mut desk, .. } = seated(&server, size, "nuclear-risk", &[]);
    desk.until("a go or a prompt", |desk| {
        desk.shows("End my go")
            || desk.shows("Pass")
            || desk.shows("asks for help")
            || desk.shows("Retreat from")
    });
    desk.check("a prompt").tap("☢ Nuke").check("aiming").tap("Galicia").check("a nuke");
    desk.tap("Confirm strike").until("the strike", |desk| {
        desk.shows("contamination in Galicia") && !desk.shows("Confirm strike")
    });
    open_each(&mut desk, "risk", &["Orders", "Powers"]);
}

fn a_whole_game_of_cities(size: Vec2) {
    let server = TestServer::start();
    let Sitting { mut desk, witness, table } = seated(&server, size, "cities", &["turn_limit=2"]);
    desk.taps("Birch, Aim at Birch, Aim at Birch")
        .check("a rival's city")
        .tap("One fewer: Aim at Birch");
    witness.until(table, |table| table.draft.orders == ["fire 1 at Birch"]);
    let view = witness.until(table, |_| true).frame().unwrap().view.clone();
    let view = view.open::<brink_protocol::games::cities::CitiesView>().unwrap();
    let own = &view.nations[0].cities[0].name;
    desk.tap("Close").tap(own).check("one's own city").tap(&format!("Defend {own}"));
    witness.until(table, |table| table.draft.orders.len() == 2);
    desk.tap("Ready").see("Turn 2");
    desk.tap("Ready").see("GAME OVER");
    witness.until(table, |table| table.stage() == Some(Stage::Finished));
    desk.check("the end").tap("Look at the board").see_no("GAME OVER");
}

/// A keyboard takes the foot of the window, a little at a time.
fn raise_keyboard(desk: &mut Desk, size: Vec2, field: &str) {
    for share in [0.85, 0.6, 0.42] {
        desk.resize(vec2(size.x, (size.y * share).round())).settle();
    }
    let place = desk.place_of(field);
    assert!(desk.control(field).unwrap().is_focused(), "{field} lost the focus");
    assert!(place.top() >= 0.0 && place.bottom() <= size.y * 0.42 + 1.0, "{field} is at {place:?}");
}

fn talk_above_a_keyboard(size: Vec2) {
    let Three { mut ada, boris, table, server: _server, .. } = Three::start(&["move_seconds=3600"]);
    let audience = Audience::Seats(vec![SeatId(1)]);
    boris.ask(table, Request::Say { audience, text: "In private".into() });
    boris.ask(table, Request::Say { audience: Audience::Table, text: "Good luck, all".into() });
    boris.ask(table, Request::Vote { motion: brink_protocol::Motion::Pause, yes: true });
    ada.resize(size).see("A vote");
    ada.check("a vote").taps("Not now, Chat, Conversations").see("1 new");
    ada.check("conversations").tap("Talk to Everyone").check("chat").key_in("Message", "And you");
    raise_keyboard(&mut ada, size, "Message");
    ada.tap("Send");
    boris.until(table, |table| table.chat.iter().any(|message| message.text == "And you"));

    ada.resize(size).tap("Orders").tap("Typed orders");
    raise_keyboard(&mut ada, size, "Typed orders");
    ada.resize(size).tap("Table").check("votes").taps("Back to Lobby, Back to Home, Link to join");
    raise_keyboard(&mut ada, size, "Link to join");
}

#[test]
fn a_game_master_has_the_controls_before_the_delay_shows_a_board() {
    let server = TestServer::start();
    let options = Options::parse(["delay_seconds=3600", "move_seconds=86400"]).unwrap();
    let table = NewTable { game_master: true, options, ..cities("Run", 2, &[]) };
    let folder = tempfile::TempDir::new().unwrap();
    let mut profile = brink_remote::ProfileFolder::open(Some(folder.path().into())).unwrap();
    profile.set_name("Olga").unwrap();
    let olga = super::server::Player::new(profile.login(&server.link).unwrap());
    let brink_protocol::Reply::Table { table } = olga.ask(None, Request::CreateTable { table })
    else {
        panic!("no table")
    };
    let boris = server.player("Boris");
    boris.join(table);
    olga.ask(table, Request::Start {});
    let deadline = |table: &brink_remote::OpenTable| table.turn.as_ref()?.deadline;
    let first = deadline(&boris.until(table, |table| deadline(table).is_some()));

    let mut desk = Desk::with_profile(folder);
    desk.enter("Link to join", &server.link.to_table(table).to_string());
    desk.resize(UPRIGHT).tap("Extend the deadline").check("game master");
    boris.until(table, |table| deadline(table) > first);
    desk.tap("Undo the last extension");
    boris.until(table, |table| deadline(table) == first);
}

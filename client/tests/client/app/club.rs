//! The lobby's people, a game master's desk and a director's, through the widgets.

use brink_protocol::club::{Look, Personal};
use brink_protocol::tournament::Step;
use brink_protocol::{Audience, Motion, Reply, Request, SeatId};
use brink_server::admin::{self, Command};

use super::desk::Desk;
use super::server::{PATIENCE, TestServer, cities};

#[test]
fn people_talk_invite_block_and_moderate() {
    let server = TestServer::with(|config| config.welcome = Some("Club night is Thursday".into()));
    let (mut ada, mut bob) =
        (Desk::joining("Ada", &server.link), Desk::joining("Bob", &server.link));
    ada.see("Club night is Thursday");
    bob.click("Chat");
    bob.enter("Message to the lobby", "<b>Anyone?</b>");
    ada.click("Chat");
    ada.see("<b>Anyone?</b>");
    ada.see("2 online");

    let cy = server.player("Cy");
    let table = cy.create(cities("Cy’s", 3, &[]));
    cy.ask(None, Request::Personal { act: Personal::Invite { name: "Bob".into(), table } });
    bob.see("Cy invites you to Cy’s.");

    admin::send(&server.config.data, &Command::Moderator { name: "Ada".into(), remove: false })
        .unwrap();
    ada.click("About Bob");
    ada.click("Block them");
    ada.see_no("Anyone?");
    ada.click("Desk");
    ada.click("Mute Bob");
    ada.write("Reason", "Shouting");
    ada.click("Mute them");
    ada.see("Ada · Muted Bob for 24 hours: Shouting");
    bob.enter("Message to the lobby", "Hello?");
    bob.see("You are muted");
    bob.click("Have a look");
    bob.see("AT THE TABLE · 1 OF 3");
}

#[test]
fn a_game_master_changes_the_table_and_runs_it() {
    let server = TestServer::start();
    let mut ada = Desk::joining("Ada", &server.link);
    for control in ["New table", "Game master and reminders", "Be game master: Yes", "Create table"]
    {
        ada.click(control);
    }
    let table = ada.copy_link().table.unwrap();
    ada.click("Change the name, description or options");
    ada.write("Description", "Weekly, and friendly");
    ada.click("Save the changes");
    let bob = server.player("Bob");
    bob.join(table);
    bob.ask(table, Request::ChooseSeat { seat: Some(SeatId(2)) });
    bob.until(table, |it| it.room.description == "Weekly, and friendly");
    ada.click("Start the game");
    ada.see("Waiting for France.");
    ada.click("Nudge them");
    ada.enter("Announcement", "Welcome");
    bob.until(table, |it| {
        it.room.announcement == "Welcome"
            && it.chat.iter().any(|it| it.text.contains("waiting for your orders"))
    });
    bob.ask(
        table,
        Request::Say { audience: Audience::Seats(vec![SeatId(2)]), text: "On my way".into() },
    );
    ada.see("On my way");
}

#[test]
fn a_director_runs_a_tournament_and_exports_it() {
    let server = TestServer::start();
    let mut dee = Desk::joining("Dee", &server.link);
    for control in [
        "Tournaments",
        "New tournament",
        "Cities",
        "Talk and spectators",
        "Spectator delay",
        "None",
    ] {
        dee.click(control);
    }
    dee.write("Table name", "Cup");
    dee.click("Create tournament");
    dee.see("Nobody yet");
    let players = ["=Ada", "Bob"].map(|name| server.player(name));
    let Reply::Tournaments { tournaments } =
        players[0].ask(None, Request::Look { at: Look::Tournaments })
    else {
        panic!()
    };
    let id = tournaments[0].id;
    for player in &players {
        for step in [Step::Register { id, yes: true }, Step::CheckIn { id, yes: true }] {
            player.ask(None, Request::Tournament { step });
        }
    }
    dee.click("Start round 1 now");
    dee.click("Start it");
    dee.see("Board 1");
    dee.click("Call off the rest");
    dee.click("Call them off");
    dee.see("Called off");
    for player in &players {
        let table = player.0.wait_for(PATIENCE, |it| Some(it.own.invitations.first()?.table));
        player.ask(table, Request::Vote { motion: Motion::Draw, yes: true });
    }
    dee.see("Finished. Won by");
    dee.click("Export as CSV");
    dee.until("the file", |it| !it.saved_files().is_empty());
    assert!(std::fs::read_to_string(&dee.saved_files()[0]).unwrap().contains("1,\"'=Ada\","));
}

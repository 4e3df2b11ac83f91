//! From a strike's headline to the ending and the next game.

use brink_protocol::{Audience, Motion, Request, SeatId, Terms};
use egui::Key;

use super::talk::Three;

#[test]
fn a_betrayal_is_headlined_and_remembered_and_the_evening_goes_on_to_another_game() {
    let Three { mut ada, boris, chen, table, server: _server, .. } = Three::start(&[]);
    boris.ask(table, Request::OfferDeal { to: SeatId(1), terms: Terms::NoFirstStrike, turns: 2 });
    ada.click("Deals");
    ada.click("Accept");
    ada.see("Agreed");
    ada.harness.key_press(Key::T);
    ada.enter("Typed orders", "fire 1 at a1");
    ada.see("It breaks your promise to Avaria");
    ada.click("Clear");
    for (player, orders) in [(&boris, vec!["fire 5 at b1".to_owned()]), (&chen, vec![])] {
        let decision = player.until(table, |it| it.turn.is_some()).turn.unwrap().decision;
        player.ask(table, Request::Submit { decision, orders, ready: true });
    }
    ada.click("Ready");
    ada.see("You lose Basalt");
    ada.see("Avaria fires 5 nukes at you, in Basalt");

    chen.ask(table, Request::Vote { motion: Motion::Concede(SeatId(0)), yes: true });
    ada.click("Agree");
    ada.click("Cast my vote");
    for words in
        ["Avaria wins", "You: 0 fired, 5 taken", "0 kept, 0 broken by you, 1 broken by others"]
    {
        ada.see(words);
    }
    ada.see("Cities over time");
    assert!(!ada.shows("?"), "the last frame hides nothing");
    for control in ["Another game", "Nuclear Risk", "Open the rematch"] {
        ada.click(control);
    }
    ada.see("Boris: 1 won and 0 shared, of 1 game");
    let next = boris.until(table, |it| it.info.as_ref().is_some_and(|it| it.rematch.is_some()));
    let next = next.info.unwrap().rematch.unwrap();
    boris.join(next);
    assert_eq!(boris.until(next, |it| it.info.is_some()).info.unwrap().game, "nuclear-risk");
}

#[test]
fn conversations_have_previews_unread_marks_names_and_a_search() {
    let Three { mut ada, boris, chen, table, server: _server, .. } = Three::start(&[]);
    let say = |seats: &[u8], text: &str| Request::Say {
        audience: Audience::Seats(seats.iter().copied().map(SeatId).collect()),
        text: text.into(),
    };
    ada.click("Chat");
    boris.ask(table, say(&[1, 2], "Three-way truce?"));
    chen.ask(table, say(&[1], "Boris is lying"));
    ada.see("Boris is lying");
    assert!(ada.shows("Three-way truce?") && ada.shows("1 new") && ada.shows("Typed orders"));

    ada.click("Talk to Avaria, Caldor");
    ada.click("Name this group");
    ada.enter("Group name", "The league");
    ada.see("Talk to The league");
    ada.write("Search the talk", "LYING");
    ada.see_no("Talk to Everyone");
    assert!(ada.shows("Talk to Caldor") && !ada.shows("Talk to The league"));
}

#[test]
fn a_bot_shows_its_temper_and_answers_a_message() {
    let mut ada = super::desk::Desk::new("Ada");
    for control in ["Play now", "Start", "Chat"] {
        ada.click(control);
    }
    ada.see("Talk to ");
    let rival = ["Talk to Turkey", "Talk to England"].into_iter().find(|it| ada.shows(it));
    ada.click(rival.unwrap());
    ada.see("towards you.");
    ada.enter("Message", "Nice weather");
    ada.see("I can discuss peace");
}

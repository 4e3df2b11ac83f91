//! Deals, through the buttons.

use brink_protocol::{Deal, DealStanding, Request, SeatId, TableId, Terms};

use super::server::Player;
use super::talk::Three;

fn latest(player: &Player, table: TableId, standing: DealStanding) -> Deal {
    let last = |table: &brink_remote::OpenTable| table.you.as_ref()?.deals.last().cloned();
    last(&player.until(table, |it| last(it).is_some_and(|deal| deal.standing == standing))).unwrap()
}

#[test]
fn deals_are_offered_and_answered_and_a_breach_is_reported() {
    let Three { mut ada, boris, chen, table, seats, server: _server } = Three::start(&[]);
    for button in ["Deals", "To", &seats[2], "For", "4 turns", "Offer"] {
        ada.click(button);
    }
    let offer = latest(&chen, table, DealStanding::Offered);
    assert_eq!((offer.proposer, offer.terms, offer.turns), (SeatId(1), Terms::NoFirstStrike, 4));
    chen.ask(table, Request::AnswerDeal { deal: offer.id, yes: false });
    ada.see("Declined");

    boris.ask(table, Request::OfferDeal { to: SeatId(1), terms: Terms::NoFirstStrike, turns: 2 });
    ada.click("Accept");
    latest(&boris, table, DealStanding::Agreed);
    ada.see("Agreed · 2 turns left");

    for (player, orders) in [(&boris, vec!["fire 1 at b1".to_owned()]), (&chen, vec![])] {
        let decision = player.until(table, |it| it.turn.is_some()).turn.unwrap().decision;
        player.ask(table, Request::Submit { decision, orders, ready: true });
    }
    ada.click("Ready");
    ada.see("Turn 2");
    ada.click("Report");
    ada.see(&format!("{} fired at Basalt, and broke a deal", seats[0]));
}

#[test]
fn a_table_with_no_private_press_has_no_deals() {
    assert!(!Three::start(&["press=public"]).ada.shows("Deals"));
}

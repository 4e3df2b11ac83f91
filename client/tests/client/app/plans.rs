//! Orders in messages, plans from the sandbox, and deals on the map.

use brink_protocol::{
    Audience, Clause, Duty, NewTable, Options, Pact, Request, SeatId, Subject, TableId,
};

use super::desk::Desk;
use super::server::{Player, TestServer};

const FRANCE: SeatId = SeatId(2);
const GERMANY: SeatId = SeatId(3);

/// Ada is France at a client, Boris is Germany, and the rest are bots.
struct Neighbours {
    ada: Desk,
    boris: Player,
    table: TableId,
    _server: TestServer,
}

impl Neighbours {
    fn start() -> Self {
        let server = TestServer::start();
        let boris = server.player("Boris");
        let options = Options::parse(["move_seconds=none", "bots=greedy"]).unwrap();
        let table =
            boris.create(NewTable { game: "standard".into(), options, ..NewTable::default() });
        boris.ask(table, Request::ChooseSeat { seat: Some(GERMANY) });
        let mut ada = Desk::joining("Ada", &server.link.to_table(table));
        ada.click("Sit down");
        ada.click("Choose France");
        boris.until(table, |it| {
            it.info.iter().flat_map(|it| &it.guests).any(|it| it.chosen == Some(FRANCE))
        });
        boris.ask(table, Request::Start {});
        ada.see("Spring 1901");
        Self { ada, boris, table, _server: server }
    }

    fn press(&mut self, controls: &str) {
        controls.split(", ").for_each(|control| self.ada.click(control));
    }

    fn boris_says(&self, text: &str) {
        self.boris.ask(
            self.table,
            Request::Say { audience: Audience::Seats(vec![FRANCE]), text: text.into() },
        );
    }

    fn pact(&self, count: usize) -> Pact {
        self.boris.until(self.table, |it| it.pacts.len() == count).pacts.pop().unwrap()
    }

    fn next_turn(&mut self) {
        let decision = self.boris.until(self.table, |it| it.turn.is_some()).turn.unwrap().decision;
        self.boris.ask(self.table, Request::Submit { decision, orders: vec![], ready: true });
        self.press("Ready");
        self.ada.see("Fall 1901");
    }
}

#[test]
fn orders_in_a_message_are_found_and_one_click_takes_your_own() {
    let mut two = Neighbours::start();
    two.boris_says("A war is bad. No. Pass the salt, hold on! A ber S A mar - spa is silly. F lon - par? A par");
    two.boris_says(
        "Could you do A par->pic and F bre - eng? Marseilles to Spain. I play A mun - ruh",
    );
    two.ada.see("Germany (Boris): Could you do");
    two.press("Chat");
    two.ada.see("4 orders in this message");
    assert!(two.ada.shows("Germany: Army Munich moves to Ruhr") && !two.ada.shows("1 order in"));
    two.press("Take my orders");
    for order in ["A par - pic", "F bre - eng", "A mar - spa"] {
        two.ada.see(&format!("Remove {order}"));
    }

    two.next_turn();
    assert!(!two.ada.shows("Take my orders"));
    two.press("Show on its position");
    two.ada.see("Sandbox · Spring 1901 moves");
    two.ada.see("French army in Paris");
}

#[test]
fn a_plan_holds_only_the_orders_that_were_ticked() {
    let mut two = Neighbours::start();
    two.press("Brest, English Channel, Sandbox, Paris, Picardy, Marseilles, Spain, Munich, Ruhr");
    two.press(
        "Send as a plan, France: Army Marseilles moves to Spain, Send to, Germany, Send the plan",
    );
    let heard = two.boris.until(two.table, |it| it.chat.iter().any(|it| it.seat == Some(FRANCE)));
    let plan = heard.chat.last().unwrap();
    assert_eq!(
        plan.text,
        "A plan for Spring 1901 moves\nFrance: A par - pic\nGermany: A mun - ruh"
    );
    assert_eq!(plan.audience, Audience::Seats(vec![FRANCE, GERMANY]));
}

#[test]
fn notes_and_the_sandbox_are_there_on_the_next_visit() {
    let mut two = Neighbours::start();
    two.press("Chat, Talk to Germany, Notes");
    two.ada.write("Note", "Wants Belgium");
    two.ada.see("Saving…");
    two.press("Sandbox, Paris, Picardy, Show the result");
    two.ada.see("Sandbox · Fall 1901 moves");
    two.ada.see("Saved for all your devices");
    // Requests are taken in order, so the sandbox is stored once this is.
    two.press("Leave the sandbox, Notes");
    two.ada.enter("Message", "Back soon");
    let seen = two.boris.until(two.table, |it| it.chat.iter().any(|it| it.text == "Back soon"));
    assert!(!seen.notes.contains_key(&Subject::Seat(GERMANY)));

    two.ada = two.ada.restart();
    two.ada.enter("Link to join", &two._server.link.to_table(two.table).to_string());
    two.press("Chat, Talk to Germany, Notes");
    two.ada.see("Wants Belgium");
    two.press("Sandbox");
    two.ada.see("French army in Picardy");
}

#[test]
fn a_deal_is_made_on_the_map_countered_and_warned_of() {
    let mut two = Neighbours::start();
    two.press(
        "Deals, Deal, Support a move, Who, I do, Pick on the map, Munich, Burgundy, Marseilles",
    );
    two.press("Add a clause, Deal, Stay out, Who, They do, Pick on the map, Belgium, Offer");
    let offer = two.pact(1);
    let words = "France, in Marseilles, supports Germany from Munich into Burgundy. Germany stays out of Belgium";
    assert_eq!(offer.words, words);

    let picardy = Clause::new(FRANCE, Duty::StayOut { province: "pic".parse().unwrap() });
    let (clauses, counters) = ([offer.clauses, vec![picardy]].concat(), Some(offer.id));
    two.boris.ask(two.table, Request::OfferPact { to: FRANCE, clauses, turns: 2, counters });
    two.press("Counter, Remove: Germany stays out of Belgium, Offer");
    let counter = two.pact(3);
    assert_eq!(counter.clauses.len(), 2);
    two.boris.ask(two.table, Request::AnswerDeal { deal: counter.id, yes: true });

    two.ada.see("Your deal with Germany calls for: Army Marseilles supports");
    two.press("Order it, Orders, Paris, Picardy");
    two.ada.see("It breaks your promise to Germany, to stay out of Picardy.");
    assert!(!two.ada.shows("calls for"));
    two.next_turn();
    two.ada.see("You moved on Picardy, and broke a deal");
}

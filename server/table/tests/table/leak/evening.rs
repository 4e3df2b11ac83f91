//! Notes, plans and the newer deals are known to their owners alone, during the game and after it.

use brink_protocol::games::cities::CityId;
use brink_protocol::{Audience, Duty, Request, SeatId, Subject};

use super::Twins;
use crate::deals::{AUSTRIA, FRANCE, GERMANY, ITALY, RUSSIA};
use crate::evening::note;
use crate::pacts::{attack, before_the_vote, offer, stay_out};
use crate::rig::Who;

/// Through a turn, a restart and the end.
#[track_caller]
fn stays_between(mut twins: Twins, knowers: &[Who]) {
    twins.resolve();
    twins.both(|rig| rig.restart(3));
    twins.assert_secret_from_all_but(knowers);
    twins.both(|rig| {
        rig.table.shut(rig.now);
        rig.flush();
    });
    twins.assert_secret_from_all_but(knowers);
    knowers.iter().for_each(|&who| twins.assert_known_to(who));
}

#[test]
fn nobody_else_reads_a_note_or_learns_that_there_is_one() {
    let mut twins = Twins::new("standard", 7, "feed=everything");
    let group = Subject::Group([FRANCE, GERMANY, ITALY].map(SeatId).into());
    for about in [Subject::Game, Subject::Seat(SeatId(GERMANY)), group, Subject::Sandbox] {
        twins.a.ok(FRANCE, note(about, "Stab in 1903"));
    }
    twins.both(|rig| drop(rig.ok(GERMANY, note(Subject::Game, "Trust France"))));
    stays_between(twins, &[FRANCE]);
}

#[test]
fn a_plan_reaches_only_those_it_is_sent_to() {
    let mut twins = Twins::new("standard", 7, "feed=everything");
    let plan = "A plan for Spring 1901 moves\nFrance: A par - bur\nItaly: A ven - tyr";
    twins.a.say(FRANCE, Audience::Seats(vec![SeatId(ITALY)]), plan).unwrap();
    stays_between(twins, &[FRANCE, ITALY]);
}

#[test]
fn a_bundle_its_counter_offer_and_its_breach_stay_between_the_two() {
    let mut twins = Twins::new("standard", 7, "feed=everything");
    twins.a.ok(RUSSIA, offer(ITALY, &[(ITALY, attack(AUSTRIA))], 1));
    let Request::OfferPact { to, clauses, turns, .. } =
        offer(RUSSIA, &[(RUSSIA, attack(AUSTRIA)), (ITALY, stay_out("gre"))], 1)
    else {
        panic!()
    };
    let counters = Some(twins.a.pact(ITALY).id);
    twins.a.ok(ITALY, Request::OfferPact { to, clauses, turns, counters });
    twins.a.ok(RUSSIA, Request::AnswerDeal { deal: twins.a.pact(RUSSIA).id, yes: true });
    twins.both(|rig| rig.strike_pact([FRANCE, GERMANY], &[(FRANCE, stay_out("bur"))], 2));
    stays_between(twins, &[RUSSIA, ITALY]);
}

#[test]
fn a_joint_target_is_unknown_to_its_owner() {
    let mut twins = Twins::new("cities", 3, "");
    let fire = Duty::Fire { city: CityId { nation: SeatId(2), number: 0 }, nukes: 2 };
    twins.a.strike_pact([0, 1], &[(0, fire), (1, fire)], 1);
    stays_between(twins, &[0, 1]);
}

#[test]
fn asking_for_a_loan_tells_nothing_of_a_hidden_account() {
    let mut twins = Twins::new("nd1", 7, "fog=true");
    twins.resolve();
    twins.differ(RUSSIA, &["F sev - rum"], &["F sev H"]);
    while twins.a.frame(0).phase != "W1901A" {
        twins.resolve();
    }
    twins.both(|rig| rig.strike_pact([FRANCE, RUSSIA], &[(RUSSIA, Duty::Lend { credits: 2 })], 1));
    twins.resolve();
    twins.assert_secret_from_all_but(&[AUSTRIA, RUSSIA, 6]);
    assert_eq!(twins.a.fate(FRANCE), "5 lent 0 credits.");
}

#[test]
fn a_failed_trade_tells_its_giver_nothing_of_the_others_orders() {
    let mut twins = Twins::new("nwo", 42, "first_vote_year=2010");
    before_the_vote(&mut twins.a);
    let [france, cuba] = before_the_vote(&mut twins.b);
    twins.both(|rig| rig.strike_pact([france, cuba], &[(france, Duty::GiveTechnology)], 1));
    twins.differ(cuba, &["accept tech from fra"], &[]);
    twins.resolve();
    twins.assert_secret_from_all_but(&[cuba]);
    assert_ne!(twins.a.fate(cuba), twins.b.fate(cuba));
}

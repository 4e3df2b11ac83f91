//! Deals between people, and with bots.

use brink_protocol::{
    Deal, DealId, DealStanding, NewTable, Refused, Reply, Request, SeatId, Terms, Viewer,
};

use crate::rig::{MASTER, Rig, SPECTATOR, Who, wanted};

pub const AUSTRIA: Who = 0;
pub const FRANCE: Who = 2;
pub const GERMANY: Who = 3;
pub const ITALY: Who = 4;
pub const RUSSIA: Who = 5;

pub fn stay_out(province: &str) -> Terms {
    Terms::StayOut { province: province.parse().unwrap(), both: true }
}

fn support(by: &str, from: &str, to: &str) -> Terms {
    let [by, from, to] = [by, from, to].map(|id| id.parse().unwrap());
    Terms::Support { by, from, to }
}

impl Rig {
    pub fn offer(&mut self, who: Who, to: Who, terms: Terms, turns: u8) -> Result<Reply, Refused> {
        self.ask(who, Request::OfferDeal { to: SeatId(to), terms, turns })
    }

    #[track_caller]
    pub fn agree(&mut self, who: Who, with: Who, terms: Terms, turns: u8) {
        self.offer(who, with, terms, turns).unwrap();
        let deal = self.deal(with).id;
        self.ok(with, Request::AnswerDeal { deal, yes: true });
    }

    /// This person's latest.
    #[track_caller]
    pub fn deal(&self, who: Who) -> Deal {
        self.you(who).deals.pop().expect("no deal")
    }

    /// What this person's latest report says of deals.
    pub fn breaches(&self, who: Who) -> Vec<&str> {
        let lines = self.frame(who).report.lines.iter();
        lines.filter(|line| line.kind == "deal_broken").map(|line| line.text.as_str()).collect()
    }

    pub fn turn_of(&mut self, orders: &[(Who, &[&str])]) {
        orders.iter().for_each(|(who, orders)| self.order(*who, orders));
        self.resolve();
    }
}

#[test]
fn an_offer_is_accepted_declined_withdrawn_or_lapses_with_the_turn() {
    let mut rig = Rig::seated("standard", 7, "");
    for (who, yes, standing) in [
        (GERMANY, true, DealStanding::Agreed),
        (GERMANY, false, DealStanding::Declined),
        (FRANCE, false, DealStanding::Lapsed),
    ] {
        rig.offer(FRANCE, GERMANY, Terms::Peace, 2).unwrap();
        let deal = rig.deal(GERMANY).id;
        rig.ok(who, Request::AnswerDeal { deal, yes });
        assert_eq!(rig.deal(FRANCE), Deal { standing, ..rig.deal(GERMANY) });
        assert!(rig.refused(GERMANY, Request::AnswerDeal { deal, yes }).contains("no longer open"));
    }
    rig.offer(FRANCE, ITALY, Terms::Peace, 2).unwrap();
    assert_eq!(rig.deal(ITALY).words, "Peace between France and Italy");
    rig.resolve();
    assert_eq!(rig.deal(ITALY).standing, DealStanding::Lapsed);
}

#[test]
fn a_bad_offer_is_refused_with_its_cause() {
    let mut rig = Rig::seated("standard", 7, "");
    rig.offer(FRANCE, GERMANY, Terms::Peace, 1).unwrap();
    for (to, terms, turns, cause) in [
        (FRANCE, Terms::Peace, 1, "another seat"),
        (9, Terms::Peace, 1, "no seat 9"),
        (ITALY, Terms::Peace, 0, "from 1 to 10 turns"),
        (ITALY, Terms::Peace, 11, "from 1 to 10 turns"),
        (GERMANY, Terms::Peace, 1, "already waiting"),
        (ITALY, Terms::NoFirstStrike, 1, "no deal of that kind"),
        (ITALY, stay_out("zzz"), 1, "no province zzz"),
        (GERMANY, support("mun", "gas", "bur"), 1, "no unit in Gascony"),
        (GERMANY, support("ruh", "par", "bur"), 1, "no unit of theirs in Ruhr"),
        (GERMANY, support("ber", "par", "bur"), 1, "Berlin cannot reach Burgundy"),
    ] {
        let reason = rig.offer(FRANCE, to, terms, turns).unwrap_err().reason;
        assert!(reason.contains(cause), "{reason}");
    }
    let own = Request::AnswerDeal { deal: rig.deal(FRANCE).id, yes: true };
    assert!(rig.refused(FRANCE, own.clone()).contains("your own offer"));
    let absent = rig.ask(ITALY, Request::AnswerDeal { deal: DealId(1), yes: true });
    assert_eq!(rig.ask(ITALY, own), absent);

    let pester = |rig: &mut Rig| {
        rig.offer(ITALY, FRANCE, Terms::Peace, 1)?;
        rig.ask(ITALY, Request::AnswerDeal { deal: rig.deal(ITALY).id, yes: false })
    };
    assert_eq!((0..99).take_while(|_| pester(&mut rig).is_ok()).count(), 30);
}

#[test]
fn deals_need_private_press() {
    for press in ["press=public", "press=none"] {
        let refused = Rig::seated("standard", 7, press).offer(0, 1, Terms::Peace, 1).unwrap_err();
        assert_eq!(refused.code, Refused::FORBIDDEN);
    }
}

#[test]
fn a_deal_runs_for_its_movement_phases_through_a_winter_and_a_restart() {
    let mut rig = Rig::seated("standard", 7, "");
    rig.agree(FRANCE, GERMANY, Terms::Peace, 3);
    rig.turn_of(&[(FRANCE, &["A mar - spa"])]);
    for (phase, turns) in [("F1901M", 2), ("W1901A", 1), ("S1902M", 1)] {
        rig.restart(5);
        let deal = rig.deal(FRANCE);
        assert_eq!((rig.frame(FRANCE).phase.as_str(), deal.turns), (phase, turns));
        assert_eq!(deal.standing, DealStanding::Agreed);
        rig.resolve();
    }
    assert_eq!(rig.deal(GERMANY).standing, DealStanding::Kept);
}

/// Austria makes the offer to Italy, in the opening position.
#[test]
fn what_breaks_each_kind_of_deal_and_what_does_not() {
    let one_sided = Terms::StayOut { province: "tyr".parse().unwrap(), both: false };
    let help = support("ven", "vie", "tyr");
    let cases: &[(Terms, &[&str], &[&str], &str)] = &[
        (Terms::Peace, &[], &["A ven - tri"], "Italy moved on Trieste"),
        (Terms::Peace, &["F tri - alb"], &["A ven - tri"], "Italy moved on Trieste"),
        (Terms::Peace, &["F tri - ven"], &[], "You moved on Venice"),
        (Terms::Peace, &["A vie - tyr"], &["A ven - tyr"], ""),
        (Terms::Peace, &["A bud - tri", "F tri - alb"], &["A ven S A bud - tri"], ""),
        (Terms::Peace, &[], &["A ven S F tri"], ""),
        (stay_out("tyr"), &[], &["A ven - tyr"], "Italy moved on Tyrolia"),
        (stay_out("tyr"), &[], &["A ven - pie"], ""),
        (one_sided, &["A vie - tyr"], &[], ""),
        (help, &["A vie - tyr"], &[], "Italy gave no support into Tyrolia"),
        (help, &["A vie - tyr"], &["A ven S A vie - tyr"], ""),
        (help, &["A vie - gal"], &[], ""),
    ];
    for &(terms, austria, italy, news) in cases {
        let mut rig = Rig::seated("standard", 7, "");
        rig.agree(AUSTRIA, ITALY, terms, 1);
        rig.turn_of(&[(AUSTRIA, austria), (ITALY, italy)]);
        let told = rig.breaches(AUSTRIA).concat();
        assert_eq!(told.split(',').next(), Some(news), "{terms:?}: {austria:?}, {italy:?}");
        assert_eq!(rig.deal(ITALY).standing == DealStanding::Kept, news.is_empty());
    }
}

#[test]
fn helping_an_attack_breaks_the_peace() {
    let mut rig = Rig::seated("standard", 7, "");
    rig.turn_of(&[(GERMANY, &["A mun - tyr"])]);
    rig.agree(AUSTRIA, ITALY, Terms::Peace, 1);
    rig.turn_of(&[(GERMANY, &["A tyr - tri"]), (ITALY, &["A ven S A tyr - tri"])]);
    assert!(rig.breaches(AUSTRIA)[0].starts_with("Italy helped an attack on Trieste"));
}

#[test]
fn only_the_parties_read_of_a_breach_even_when_all_else_is_open() {
    let mut rig = Rig::seated("standard", 7, "feed=everything delay_seconds=0");
    rig.agree(FRANCE, GERMANY, stay_out("bur"), 2);
    rig.turn_of(&[(GERMANY, &["A mun - bur"])]);
    let deal = "and broke a deal: France and Germany both stay out of Burgundy.";
    assert_eq!(rig.breaches(FRANCE), [format!("Germany moved on Burgundy, {deal}")]);
    assert_eq!(rig.breaches(GERMANY), [format!("You moved on Burgundy, {deal}")]);
    rig.restart(1);
    rig.table.shut(rig.now);
    let mut tells = |who, eyes| format!("{:?}", rig.history(who, Some(eyes))).contains("deal");
    let france = Viewer::Seat(SeatId(FRANCE));
    assert!(tells(FRANCE, france));
    assert!(!tells(FRANCE, Viewer::Everything), "an export would hold it");
    assert!(!tells(ITALY, france) && !tells(GERMANY, france) && !tells(SPECTATOR, france));
}

#[test]
fn a_first_strike_is_a_breach_in_cities_and_in_nuclear_risk() {
    let mut rig = Rig::seated("cities", 3, "");
    rig.agree(0, 1, Terms::NoFirstStrike, 3);
    rig.turn_of(&[(1, &["fire 1 at c1"])]);
    assert_eq!(rig.deal(0).standing, DealStanding::Agreed);
    rig.turn_of(&[(1, &["fire 1 at a1"])]);
    assert!(rig.breaches(0)[0].contains("fired at Alder"));

    let mut rig = Rig::seated("nuclear-risk", 7, "");
    rig.agree(FRANCE, GERMANY, Terms::NoFirstStrike, 1);
    rig.order(GERMANY, &["nuke bur"]);
    assert_eq!(rig.deal(FRANCE).standing, DealStanding::Agreed);
    rig.order(GERMANY, &["nuke bre"]);
    assert!(rig.breaches(FRANCE)[0].starts_with("Germany fired at Brest"));
}

#[test]
fn in_nuclear_risk_a_promised_support_is_withheld_only_at_the_prompt() {
    for (answer, broken) in [("yes", false), ("no", true)] {
        let mut rig = Rig::seated("nuclear-risk", 7, "nukes_each=0");
        let wait_for = |rig: &mut Rig, who| {
            while rig.turn(who).awaited != [SeatId(who)] {
                rig.resolve();
            }
        };
        wait_for(&mut rig, GERMANY);
        rig.order(GERMANY, &["A mun - tyr"]);
        wait_for(&mut rig, AUSTRIA);
        rig.agree(AUSTRIA, ITALY, support("ven", "vie", "tyr"), 1);
        rig.order(AUSTRIA, &["A vie - tyr with ven"]);
        assert_eq!(rig.deal(AUSTRIA).standing, DealStanding::Agreed);
        rig.order(ITALY, &[answer]);
        assert_eq!(rig.deal(AUSTRIA).breaches().len(), usize::from(broken));
    }
}

#[test]
fn a_take_back_restores_a_deal_and_a_new_player_inherits_none() {
    let table = NewTable { game_master: true, ..wanted("standard", 7, "delay_seconds=0") };
    let mut rig = Rig::gathering(&table).start_with(7);
    rig.agree(FRANCE, GERMANY, stay_out("bur"), 1);
    let agreed = rig.deal(FRANCE);
    rig.turn_of(&[(GERMANY, &["A mun - bur"])]);
    rig.ok(MASTER, Request::TakeBack { step: 1 });
    assert_eq!(rig.deal(FRANCE), agreed);

    rig.ok(MASTER, Request::Vacate { seat: SeatId(GERMANY) });
    rig.ok(50, Request::AskForSeat { seat: SeatId(GERMANY), password: None });
    rig.ok(MASTER, Request::Approve { applicant: rig.you(MASTER).applicants[0].number, yes: true });
    rig.open(50);
    assert_eq!((rig.you(50).deals, rig.you(GERMANY).deals), (vec![], vec![]));
    assert_eq!(rig.deal(FRANCE).standing, DealStanding::Lapsed);
}

#[test]
fn a_bot_answers_at_once_and_remembers_betrayal() {
    let mut rig = Rig::gathering(&wanted("standard", 7, "")).start_with(1);
    rig.offer(AUSTRIA, ITALY, stay_out("ven"), 1).unwrap();
    assert_eq!(rig.deal(AUSTRIA).standing, DealStanding::Declined);
    rig.offer(AUSTRIA, ITALY, stay_out("tyr"), 1).unwrap();
    assert_eq!(rig.deal(AUSTRIA).standing, DealStanding::Agreed);
    rig.turn_of(&[(AUSTRIA, &["A vie - tyr"])]);
    rig.restart(1);
    rig.offer(AUSTRIA, ITALY, stay_out("boh"), 1).unwrap();
    assert_eq!(rig.deal(AUSTRIA).standing, DealStanding::Declined);
    rig.offer(AUSTRIA, GERMANY, stay_out("boh"), 1).unwrap();
    assert_eq!(rig.deal(AUSTRIA).standing, DealStanding::Agreed);
}

#[test]
fn a_bot_that_has_ordered_thinks_again_and_the_phase_waits_for_it() {
    let mut rig = Rig::gathering(&wanted("standard", 7, "")).start_with(1);
    let stale = rig.table.bot_tasks();
    rig.play_bots();
    let before = rig.turn(AUSTRIA);
    rig.offer(AUSTRIA, RUSSIA, stay_out("gal"), 1).unwrap();
    assert_eq!(rig.turn(AUSTRIA), before, "who is ready would betray the deal");
    rig.submit(AUSTRIA, &[], true);
    stale.iter().for_each(|task| rig.table.bot_orders(task, &["A war - gal".into()], rig.now));
    let [task] = &rig.table.bot_tasks()[..] else { panic!("one bot has cause to think again") };
    assert_eq!((task.seat, &task.deals), (SeatId(RUSSIA), &rig.you(AUSTRIA).deals));
    rig.play_bots();
    assert_eq!(rig.frame(AUSTRIA).step, 1);
}

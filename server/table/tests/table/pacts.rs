//! Deals of several clauses, and the duties that single games add.

use brink_protocol::games::cities::CityId;
use brink_protocol::{Clause, DealStanding, Duty, Pact, Refused, Reply, Request, SeatId, Terms};

use crate::deals::{AUSTRIA, FRANCE, GERMANY, ITALY, RUSSIA};
use crate::rig::{Rig, Who, wanted};

pub fn stay_out(province: &str) -> Duty {
    Duty::StayOut { province: province.parse().unwrap() }
}

fn support(by: &str, from: &str, to: &str) -> Duty {
    let [by, from, to] = [by, from, to].map(|id| id.parse().unwrap());
    Duty::Support { by, from, to }
}

pub fn attack(seat: Who) -> Duty {
    Duty::Attack { seat: SeatId(seat) }
}

pub fn offer(to: Who, clauses: &[(Who, Duty)], turns: u8) -> Request {
    let clauses = clauses.iter().map(|&(by, duty)| Clause::new(SeatId(by), duty)).collect();
    Request::OfferPact { to: SeatId(to), clauses, turns, counters: None }
}

impl Rig {
    #[track_caller]
    pub fn pact(&self, who: Who) -> Pact {
        self.screen(who).pacts.last().expect("no deal").clone()
    }

    #[track_caller]
    pub fn strike_pact(&mut self, [who, with]: [Who; 2], clauses: &[(Who, Duty)], turns: u8) {
        self.ok(who, offer(with, clauses, turns));
        self.ok(with, Request::AnswerDeal { deal: self.pact(with).id, yes: true });
    }

    /// What became of this person's latest deal, in a few words.
    pub fn fate(&self, who: Who) -> String {
        let pact = self.pact(who);
        match (pact.breaches(), &pact.lapse) {
            ([], None) => format!("{:?}", pact.standing),
            ([], Some(why)) => why.clone(),
            (all, _) => all.iter().map(|it| format!("{} {}.", it.by.0, it.how)).collect(),
        }
    }

    fn counter(&mut self, who: Who, to: Who) -> Result<Reply, Refused> {
        let (clauses, counters) =
            (vec![Clause::new(SeatId(to), stay_out("pic"))], Some(self.pact(who).id));
        self.ask(who, Request::OfferPact { to: SeatId(to), clauses, turns: 2, counters })
    }

    /// The seat of a nation of the world.
    pub fn nation(&self, name: &str) -> Who {
        self.info(0).seats.iter().position(|seat| seat.title.name == name).unwrap() as Who
    }
}

#[test]
fn this_for_that_is_broken_by_either_half() {
    let bundle = [(FRANCE, support("mar", "ven", "pie")), (ITALY, stay_out("tys"))];
    for (france, italy, fate) in [
        ("A mar S A ven - pie", "F nap - ion", "Kept"),
        ("A mar - spa", "F nap - ion", "2 gave no support into Piedmont."),
        ("A mar S A ven - pie", "F nap - tys", "4 moved on Tyrrhenian Sea."),
    ] {
        let mut rig = Rig::seated("standard", 7, "");
        rig.strike_pact([FRANCE, ITALY], &bundle, 1);
        let words = "France, in Marseilles, supports Italy from Venice into Piedmont. Italy stays out of Tyrrhenian Sea";
        assert_eq!(rig.pact(ITALY).words, words);
        rig.turn_of(&[(FRANCE, &[france]), (ITALY, &["A ven - pie", italy])]);
        assert_eq!([rig.fate(FRANCE), rig.fate(ITALY)], [fate, fate]);
    }
}

#[test]
fn a_first_version_client_gets_a_new_deal_as_a_message_and_a_plain_one_as_a_deal() {
    let mut rig = Rig::seated("standard", 7, "");
    rig.ok(AUSTRIA, offer(RUSSIA, &[(AUSTRIA, attack(6)), (RUSSIA, attack(6))], 2));
    let text = "I offer a deal, for 2 turns: Austria and Russia will each attack Turkey.";
    assert_eq!((rig.talk(RUSSIA), rig.you(RUSSIA).deals), (vec![text], vec![]));
    rig.ok(FRANCE, offer(ITALY, &[(FRANCE, Duty::Peace), (ITALY, Duty::Peace)], 2));
    assert_eq!((rig.talk(ITALY).len(), rig.deal(ITALY).terms), (0, Terms::Peace));
}

#[test]
fn an_attack_is_owed_by_the_deals_end() {
    let mut rig = Rig::seated("standard", 7, "");
    rig.strike_pact([ITALY, RUSSIA], &[(ITALY, attack(AUSTRIA)), (RUSSIA, attack(AUSTRIA))], 2);
    rig.turn_of(&[(ITALY, &["A ven - tri"]), (RUSSIA, &["A war - gal"])]);
    assert_eq!((rig.fate(ITALY), rig.pact(RUSSIA).fulfilled.len()), ("Agreed".into(), 1));
    let mut faithful = rig.fork();
    faithful.turn_of(&[(RUSSIA, &["A gal - bud"])]);
    assert_eq!(faithful.fate(ITALY), "Kept");
    rig.resolve();
    assert_eq!(rig.fate(ITALY), "5 did not attack Austria.");
    assert!(rig.breaches(ITALY)[0].starts_with("Russia did not attack Austria, and broke a deal"));
}

#[test]
fn a_counter_offer_declines_the_offer_and_goes_only_to_its_maker() {
    let mut rig = Rig::seated("standard", 7, "");
    rig.ok(FRANCE, offer(GERMANY, &[(GERMANY, stay_out("bur"))], 2));
    assert!(rig.counter(GERMANY, ITALY).unwrap_err().reason.contains("whoever made the offer"));
    assert!(rig.counter(FRANCE, GERMANY).unwrap_err().reason.contains("whoever made the offer"));
    rig.counter(GERMANY, FRANCE).unwrap();
    let standings: Vec<_> = rig.screen(FRANCE).pacts.iter().map(|it| it.standing.clone()).collect();
    assert_eq!(standings, [DealStanding::Declined, DealStanding::Offered]);
}

#[test]
fn a_second_peace_takes_the_place_of_the_first() {
    let mut rig = Rig::seated("standard", 7, "");
    rig.agree(FRANCE, GERMANY, Terms::Peace, 2);
    rig.agree(GERMANY, FRANCE, Terms::Peace, 6);
    let [old, new] = &rig.screen(FRANCE).pacts[..] else { panic!() };
    assert_eq!((old.lapse.as_deref(), new.turns), (Some("A newer deal has taken its place."), 6));
}

#[test]
fn a_deal_that_cannot_be_kept_lapses_with_the_reason() {
    let mut rig = Rig::seated("standard", 7, "");
    rig.strike_pact([FRANCE, GERMANY], &[(GERMANY, support("mun", "par", "bur"))], 3);
    rig.turn_of(&[(FRANCE, &["A par - pic"])]);
    assert_eq!(rig.fate(GERMANY), "France no longer has a unit in Paris.");

    let mut rig = Rig::seated("cities", 4, "cities=1");
    rig.strike_pact([0, 1], &[(0, attack(2))], 3);
    rig.turn_of(&[(2, &["build 2 nukes"]), (3, &["fire 2 at c1"])]);
    assert_eq!(rig.fate(1), "Caldor has nothing left to attack.");
}

#[test]
fn a_bad_bundle_is_refused_with_its_cause() {
    let mut rig = Rig::seated("nd1", 7, "fog=true");
    let nine: Vec<_> =
        "bur pic gas bel hol ruh pie tyr boh".split(' ').map(|it| (FRANCE, stay_out(it))).collect();
    for (clauses, cause) in [
        (&[][..], "from 1 to 8 clauses"),
        (&nine, "from 1 to 8 clauses"),
        (&[(ITALY, stay_out("bur"))], "only its two parties"),
        (&[nine[0], nine[0]], "comes twice"),
        (&[(GERMANY, Duty::Peace)], "binds both"),
        (&[(GERMANY, attack(ITALY))], "not under fog"),
        (&[(GERMANY, Duty::Lend { credits: 0 })], "at least one"),
        (&[(GERMANY, Duty::GiveTechnology)], "cannot be promised"),
        (&[(FRANCE, support("gas", "mun", "bur"))], "no unit"),
    ] {
        let reason = rig.refused(FRANCE, offer(GERMANY, clauses, 1));
        assert!(reason.contains(cause), "{reason}");
    }
}

#[test]
fn a_joint_target_needs_each_partys_nukes() {
    let fire = Duty::Fire { city: CityId { nation: SeatId(2), number: 0 }, nukes: 2 };
    for (second, fate) in [("fire 3 at c1", "Kept"), ("fire 1 at c1", "1 fired 1 nuke at Cairn.")] {
        let mut rig = Rig::seated("cities", 3, "cities=3");
        rig.strike_pact([0, 1], &[(0, fire), (1, fire)], 1);
        assert_eq!(rig.pact(1).words, "Avaria and Borovia will each fire 2 nukes at Cairn, Caldor");
        rig.turn_of(&[(0, &["fire 2 at c1"]), (1, &[second])]);
        assert_eq!([rig.fate(0), rig.fate(1)], [fate, fate]);
    }
}

#[test]
fn a_loan_is_due_at_once_and_its_repayment_by_the_end_even_under_fog() {
    let mut rig = Rig::seated("nd1", 7, "fog=true");
    while rig.frame(0).phase != "W1901A" {
        rig.resolve();
    }
    let loan = [(FRANCE, Duty::Lend { credits: 1 }), (RUSSIA, Duty::Repay { credits: 1 })];
    rig.strike_pact([FRANCE, RUSSIA], &loan, 1);
    let mut mean = rig.fork();
    mean.resolve();
    assert_eq!([mean.fate(FRANCE), mean.fate(RUSSIA)], ["2 lent 0 credits."; 2]);

    rig.turn_of(&[(FRANCE, &["lend 1 russia"])]);
    let mut honest = rig.fork();
    honest.turn_of(&[(RUSSIA, &["lend 1 france"])]);
    assert_eq!([honest.fate(FRANCE), honest.fate(RUSSIA)], ["Kept"; 2]);
    rig.resolve();
    rig.resolve();
    assert_eq!(rig.fate(FRANCE), "5 did not repay France 1 credit by the end.");
}

/// The spring of a vote on one coalition, in which France has a credit.
pub fn before_the_vote(rig: &mut Rig) -> [Who; 2] {
    rig.stop_reloading();
    let [france, cuba] = ["France", "Cuba"].map(|name| rig.nation(name));
    rig.turn_of(&[(france, &["bank", "nominate cub fra ken"])]);
    [france, cuba]
}

#[test]
fn votes_technology_and_credits_are_judged_alike_by_both_parties() {
    let mut rig = Rig::seated("nwo", 42, "first_vote_year=2010");
    let [france, cuba] = before_the_vote(&mut rig);
    let members = ["cub", "fra", "ken"].map(|id| id.parse().unwrap());
    let bundle = [
        (cuba, Duty::Vote { members }),
        (france, Duty::GiveTechnology),
        (france, Duty::GiveCredits { credits: 1 }),
    ];
    rig.strike_pact([france, cuba], &bundle, 1);
    let (gifts, thanks) = (
        ["give tech to cub", "give 1 credit to cub"],
        ["vote yes cub fra ken", "accept tech from fra"],
    );
    for (french, cuban, fate) in [
        (&gifts[..], &thanks[..], "Kept".to_owned()),
        (&gifts[..1], &thanks, format!("{france} gave 0 credits.")),
        (&gifts[1..], &thanks, format!("{france} gave no technology.")),
        (&gifts, &thanks[1..], format!("{cuba} did not vote for Cuba, France and Kenya.")),
        (&gifts, &thanks[..1], "Cuba did not accept the technology.".to_owned()),
    ] {
        let mut rig = rig.fork();
        rig.stop_reloading();
        rig.turn_of(&[(france, french), (cuba, cuban)]);
        assert_eq!([rig.fate(france), rig.fate(cuba)], [fate.clone(), fate]);
    }
}

#[test]
fn a_bot_takes_a_gift_and_declines_what_it_could_not_keep() {
    let mut rig = Rig::gathering(&wanted("standard", 7, "")).start_with(1);
    rig.ok(AUSTRIA, offer(ITALY, &[(AUSTRIA, stay_out("ven"))], 2));
    assert_eq!(rig.fate(AUSTRIA), "Agreed");
    rig.ok(AUSTRIA, offer(ITALY, &[(ITALY, attack(FRANCE))], 2));
    assert_eq!(rig.fate(AUSTRIA), "Declined");
    rig.turn_of(&[(AUSTRIA, &["F tri - ven"])]);
    rig.offer(AUSTRIA, ITALY, Terms::Peace, 1).unwrap();
    assert_eq!(rig.fate(AUSTRIA), "Declined", "it remembers the betrayal");
}

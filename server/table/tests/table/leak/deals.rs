//! Deals are known to their two parties, and tell neither what the other can see.

use brink_protocol::{DealStanding, Motion, NewTable, Request, SeatId, Terms};
use brink_rules::Parley;

use super::Twins;
use crate::deals::{AUSTRIA, FRANCE, GERMANY, ITALY, RUSSIA, stay_out};
use crate::rig::{ENTROPY, Rig, Who, wanted};

#[test]
fn nobody_else_learns_of_a_deal_or_its_breach_even_after_the_end() {
    let mut twins = Twins::new("standard", 7, "feed=everything");
    twins.a.agree(FRANCE, GERMANY, stay_out("bur"), 2);
    // A later deal's id must not show that there was an earlier one.
    twins.both(|rig| rig.agree(ITALY, AUSTRIA, Terms::Peace, 2));
    twins.order(GERMANY, &["A mun - bur"]);
    twins.resolve();
    assert_eq!(twins.a.breaches(FRANCE).len(), 1);
    twins.both(|rig| rig.restart(3));
    twins.assert_secret_from_all_but(&[FRANCE, GERMANY]);
    twins.both(|rig| {
        rig.table.shut(rig.now);
        rig.flush();
    });
    twins.assert_secret_from_all_but(&[FRANCE, GERMANY]);
    twins.assert_known_to(GERMANY);
}

#[test]
fn a_breach_out_of_sight_is_not_reported() {
    let mut twins = Twins::new("standard", 7, "fog=true");
    twins.both(|rig| rig.agree(FRANCE, RUSSIA, stay_out("ukr"), 1));
    twins.differ(RUSSIA, &["A mos - ukr"], &["A mos H"]);
    twins.resolve();
    assert_eq!(twins.a.breaches(RUSSIA).len(), 1);
    twins.resolve();
    twins.assert_secret_from_all_but(&[RUSSIA]);
    assert_eq!(twins.a.deal(FRANCE).standing, DealStanding::Kept);
}

#[test]
fn a_betrayer_does_not_learn_whether_it_was_seen() {
    let mut twins = Twins::new("standard", 7, "fog=true");
    twins.both(|rig| rig.agree(FRANCE, ITALY, stay_out("tys"), 3));
    twins.order(FRANCE, &["F bre - mao"]);
    // Under fog a retreat phase always follows.
    twins.resolve();
    twins.resolve();
    twins.differ(FRANCE, &["F mao - wes"], &["F mao H"]);
    twins.order(ITALY, &["F nap - tys"]);
    twins.resolve();
    assert_eq!((twins.a.breaches(FRANCE).len(), twins.b.breaches(FRANCE).len()), (1, 0));
    assert_eq!(twins.a.you(ITALY).deals, twins.b.you(ITALY).deals);
}

/// Twins with people in the first seats and bots in the rest.
pub(super) fn with_bots(game: &str, players: u8, options: &str, people: u8) -> Twins {
    let wanted = wanted(game, players, &format!("delay_seconds=0 {options}"));
    let (rules, wanted) =
        (brink_rules::by_id(game).unwrap(), NewTable { game_master: true, ..wanted });
    let start = || Rig::create(rules, &wanted, ENTROPY).unwrap().start_with(people);
    Twins { a: start(), b: start(), masked: None }
}

impl Rig {
    /// One phase in which the first person and one bot give these orders, and the rest none.
    #[track_caller]
    pub fn phase_with_bot(&mut self, own: &[&str], bot: Who, orders: &[&str]) {
        for task in self.table.bot_tasks() {
            let lines = orders.iter().filter(|_| task.seat == SeatId(bot));
            let lines: Vec<String> = lines.map(ToString::to_string).collect();
            self.table.bot_orders(&task, &lines, self.now);
        }
        self.flush();
        self.order(0, own);
        self.submit(0, own, true);
        self.submit(1, &[], true);
    }

    /// Puts every kind of motion, and these offers, to a bot. Gives its answers to the offers.
    fn sound_out(&mut self, bot: Who, offers: &[Terms]) -> Vec<DealStanding> {
        let ends = [Motion::Draw, Motion::Concede(SeatId(bot)), Motion::Concede(SeatId(1))];
        for motion in ends {
            for yes in [true, false] {
                self.ask(0, Request::Vote { motion, yes }).ok();
            }
        }
        let answer =
            |&terms: &Terms| self.offer(0, bot, terms, 1).ok().map(|_| self.deal(0).standing);
        let answers = offers.iter().filter_map(answer).collect();
        for motion in [Motion::Extend, Motion::Slow, Motion::Pause, Motion::Resume] {
            self.ask(0, Request::Vote { motion, yes: true }).ok();
        }
        answers
    }
}

#[test]
fn under_fog_a_bots_answers_do_not_show_where_it_is_or_how_it_fares() {
    let support = |to: &str| {
        let [by, from, to] = ["ven", "tri", to].map(|id| id.parse().unwrap());
        Terms::Support { by, from, to }
    };
    let mut offers = Vec::from(["tun", "nap", "rom", "ion", "tus", "spa"].map(stay_out));
    offers.extend([Terms::Peace, Terms::NoFirstStrike, support("adr"), support("tyr")]);
    for game in ["standard", "mad", "nd1"] {
        let mut twins = with_bots(game, 7, "fog=true", 2);
        if game == "nd1" {
            twins.both(|rig| rig.phase_with_bot(&[], ITALY, &[]));
        }
        // Spring, fall and the retreats of each.
        for orders in [&["F nap - tys"][..], &[], &["F tys - tun", "A rom - nap"], &[]] {
            twins.a.phase_with_bot(&[], ITALY, orders);
            twins.b.phase_with_bot(&[], ITALY, &[]);
        }
        let answers = twins.a.sound_out(ITALY, &offers);
        assert!(
            answers.contains(&DealStanding::Agreed) && answers.contains(&DealStanding::Declined)
        );
        assert_eq!(twins.b.sound_out(ITALY, &offers), answers, "{game}");
        assert_eq!(twins.difference(AUSTRIA), None, "{game}");
        let italy = |rig: &Rig| rig.table.bot_tasks().remove(2).view;
        assert_ne!(italy(&twins.a), italy(&twins.b), "{game}");
    }
}

#[test]
fn a_bots_answers_do_not_show_its_deals_with_others() {
    for (game, players) in
        [("standard", 7), ("mad", 7), ("nd1", 7), ("nuclear-risk", 7), ("cities", 3), ("nwo", 42)]
    {
        let bot = if players == 3 { 2 } else { GERMANY };
        let mut twins = with_bots(game, players, "", 2);
        let rules = brink_rules::by_id(game).unwrap();
        let board = rules.board_in(&twins.a.frame(0).view);
        let (proposer, asked) = (SeatId(0), SeatId(bot));
        let all = Parley { kinds: rules.deals(), board: board.as_ref(), proposer, asked }.offers();
        let mut offers: Vec<_> =
            all.iter().copied().filter(|it| !matches!(it, Terms::StayOut { .. })).collect();
        offers.extend(all.iter().filter(|it| matches!(it, Terms::StayOut { .. })).take(4));
        for terms in [Terms::Peace, Terms::NoFirstStrike, stay_out("tyr"), stay_out("boh")] {
            twins.a.offer(1, bot, terms, 1).ok();
        }
        let agreed = |deal: &brink_protocol::Deal| deal.standing == DealStanding::Agreed;
        assert!(twins.a.you(1).deals.iter().any(agreed), "{game}");
        assert_eq!(twins.a.sound_out(bot, &offers), twins.b.sound_out(bot, &offers), "{game}");
        assert_eq!(twins.difference(0), None, "{game}");
    }
}

#[test]
fn a_bots_answers_do_not_show_its_defences_or_its_nukes() {
    let mut twins = with_bots("cities", 3, "cities=3", 2);
    twins.a.phase_with_bot(&[], 2, &["capital Cairn", "defend Cairn 4"]);
    twins.b.phase_with_bot(&[], 2, &["capital Chalk", "build 4 nukes"]);
    let answers = twins.a.sound_out(2, &[Terms::NoFirstStrike]);
    assert_eq!((answers.len(), twins.b.sound_out(2, &[Terms::NoFirstStrike])), (1, answers));
    assert_eq!(twins.difference(0), None);
}

#[test]
fn a_bots_answers_do_not_show_its_credits_or_its_hidden_units() {
    const BRAZIL: Who = 3;
    let mut twins = with_bots("nwo", 42, "", 2);
    let brazil = &brink_maps::world().powers()[usize::from(BRAZIL)];
    let capital = brazil.capital;
    let near = brink_maps::world()[capital].army[0];
    let offers = [Terms::Peace, Terms::NoFirstStrike, stay_out(&near.to_string()), stay_out("npo")];
    twins.a.phase_with_bot(&[], BRAZIL, &[&format!("CTU {capital} B")]);
    twins.b.phase_with_bot(&[], BRAZIL, &["bank"]);
    twins.both(|rig| rig.offer(0, BRAZIL, stay_out(&near.to_string()), 2).map(drop).unwrap());
    twins.a.phase_with_bot(&[], BRAZIL, &[&format!("CTU1 {capital} - {near}")]);
    twins.b.phase_with_bot(&[], BRAZIL, &[]);
    let task = |rig: &Rig| rig.table.bot_tasks().into_iter().find(|it| it.seat == SeatId(BRAZIL));
    let (a, b) = (task(&twins.a).unwrap(), task(&twins.b).unwrap());
    assert!(a.view != b.view && a.deals.len() == 1);
    assert_eq!(a.deals, b.deals, "a hidden unit breaks no deal");
    assert_eq!(twins.a.sound_out(BRAZIL, &offers), twins.b.sound_out(BRAZIL, &offers));
    assert_eq!(twins.difference(0), None);
}

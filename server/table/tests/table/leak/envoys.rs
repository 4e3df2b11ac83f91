//! Nothing that a bot says depends on a secret: its own, or another person's.

use brink_protocol::{Duty, Request, SeatId};

use super::Twins;
use super::deals::with_bots;
use crate::deals::ITALY;
use crate::pacts::{attack, offer, stay_out};
use crate::rig::{Rig, Who};

/// Every way of making a bot speak.
fn interview(rig: &mut Rig, who: Who, bot: Who) {
    for text in [
        "Peace?",
        "Tyrolia",
        "Support me into Venice",
        "Attack Turkey or Avaria",
        "Your vote?",
        "Hm",
    ] {
        rig.tell(who, bot, text);
    }
    for duty in
        [Duty::Peace, Duty::NoFirstStrike, stay_out("tun"), attack(6), Duty::Lend { credits: 1 }]
    {
        rig.ask(who, offer(bot, &[(bot, duty), (who, duty)], 2)).ok();
    }
    for pact in rig.screen(who).pacts.clone() {
        rig.ask(who, Request::AnswerDeal { deal: pact.id, yes: true }).ok();
    }
}

fn assert_same_words(mut twins: Twins, bot: Who, game: &str) {
    twins.both(|rig| interview(rig, 0, bot));
    twins.both(|rig| rig.phase_with_bot(&[], bot, &[]));
    assert!(twins.a.talk(0).len() > 12, "{game}");
    assert_eq!(twins.difference(0), None, "{game}");
}

#[test]
fn its_words_do_not_show_its_talks_with_others() {
    for (game, players) in
        [("standard", 7), ("mad", 7), ("nd1", 7), ("nuclear-risk", 7), ("cities", 7), ("nwo", 42)]
    {
        let mut twins = with_bots(game, players, "bots=easy", 2);
        twins.both(Rig::stop_reloading);
        (2..7).for_each(|bot| interview(&mut twins.a, 1, bot));
        assert_ne!(twins.a.screen(1).pacts, twins.b.screen(1).pacts, "{game}");
        twins.both(|rig| (2..7).for_each(|bot| interview(rig, 0, bot)));
        twins.both(Rig::resolve_with_idle_bots);
        assert_eq!(twins.difference(0), None, "{game}");
    }
}

#[test]
fn under_fog_its_words_do_not_show_where_it_is() {
    for game in ["standard", "mad", "nd1"] {
        let mut twins = with_bots(game, 7, "bots=easy fog=true", 2);
        if game == "nd1" {
            twins.both(|rig| rig.phase_with_bot(&[], ITALY, &[]));
        }
        for orders in [&["F nap - tys"][..], &[], &["F tys - tun", "A rom - nap"], &[]] {
            twins.a.phase_with_bot(&[], ITALY, orders);
            twins.b.phase_with_bot(&[], ITALY, &[]);
        }
        assert_same_words(twins, ITALY, game);
    }
}

#[test]
fn its_words_do_not_show_its_defences_nukes_credits_or_hidden_units() {
    let mut twins = with_bots("cities", 3, "bots=easy cities=3", 2);
    twins.a.phase_with_bot(&[], 2, &["capital Cairn", "defend Cairn 4"]);
    twins.b.phase_with_bot(&[], 2, &["capital Chalk", "build 4 nukes"]);
    assert_same_words(twins, 2, "cities");

    let mut twins = with_bots("nwo", 42, "bots=easy", 2);
    twins.both(Rig::stop_reloading);
    let capital = brink_maps::world().powers()[3].capital;
    twins.a.phase_with_bot(&[], 3, &[&format!("CTU {capital} B")]);
    twins.b.phase_with_bot(&[], 3, &["bank"]);
    let view =
        |rig: &Rig| rig.table.bot_tasks().into_iter().find(|it| it.seat == SeatId(3)).unwrap().view;
    assert_ne!(view(&twins.a), view(&twins.b));
    assert_same_words(twins, 3, "nwo");
}

impl Rig {
    /// Whoever is awaited gives no orders.
    fn resolve_with_idle_bots(&mut self) {
        for task in self.table.bot_tasks() {
            self.table.bot_orders(&task, &[], self.now);
        }
        self.flush();
        for who in [0, 1] {
            let decision = self.turn(who).decision;
            self.ask(who, Request::Submit { decision, orders: Vec::new(), ready: true }).ok();
        }
    }
}

//! Receipts, early resolution and late orders.

use brink_protocol::{Refused, Reply, Request, Verdict, limits};
use proptest::prelude::*;

use crate::rig::{Rig, wanted};

fn ran(rig: &Rig, order: &str) -> bool {
    rig.frame(2).report.lines.iter().any(|line| line.order == order)
}

#[test]
fn an_illegal_order_gets_its_reason_and_leaves_the_others_standing() {
    let mut rig = Rig::seated("standard", 7, "");
    let receipt =
        rig.submit(2, &["paris -> burgundy", "A mar - mun", "F bre - mao", "A par - pic"], true);
    let [replaced, Verdict::Refused { reason }, kept, _] = &receipt.verdicts[..] else {
        panic!("{receipt:?}")
    };
    assert_eq!(*replaced, Verdict::Replaced { order: "A par - bur".into() });
    assert_eq!(*kept, Verdict::Accepted { order: "F bre - mao".into() });
    assert!(reason.contains("Munich"), "{reason}");
    assert!(!receipt.ready);
    assert_eq!(rig.you(2).orders, ["F bre - mao", "A par - pic"]);
    assert_eq!((receipt.version, rig.submit(2, &[], true).version), (1, 2));
}

#[test]
fn too_many_lines_are_refused_by_name_and_change_nothing() {
    let mut rig = Rig::seated("standard", 7, "");
    rig.submit(2, &vec!["A par - bur"; limits::ORDER_LINES], false);
    let orders = vec!["A par H".to_owned(); limits::ORDER_LINES + 1];
    let reason =
        rig.refused(2, Request::Submit { decision: rig.turn(2).decision, orders, ready: false });
    assert!(reason.contains("500 lines"));
    assert_eq!(rig.you(2).orders, ["A par - bur"]);
}

#[test]
fn a_set_is_not_read_past_its_fortieth_refused_line() {
    let mut rig = Rig::seated("standard", 7, "");
    let lines = [&["?"; 39][..], &["A par - bur", "?", "A mar - spa"]].concat();
    let last = rig.submit(2, &lines, false).verdicts.pop();
    let reason = "Not read: 40 lines above were refused".to_owned();
    assert_eq!(
        (rig.you(2).orders, last),
        (vec!["A par - bur".to_owned()], Some(Verdict::Refused { reason }))
    );
}

#[test]
fn a_set_carries_out_at_most_fifty_orders_that_act_at_once() {
    let mut rig = Rig::seated("nuclear-risk", 7, "");
    let verdicts = rig.submit(2, &["nuke bur"; 51], false).verdicts;
    let over =
        |it: &Verdict| matches!(it, Verdict::Refused { reason } if reason.contains("at most 50"));
    assert_eq!(verdicts.iter().position(over), Some(50));
}

#[test]
fn a_phase_resolves_when_the_last_player_is_ready_and_ready_can_be_taken_back() {
    let mut rig = Rig::seated("standard", 7, "");
    (0..6).for_each(|who| drop(rig.submit(who, &[], true)));
    rig.submit(0, &[], false);
    rig.submit(6, &[], true);
    assert_eq!((rig.frame(0).phase.as_str(), rig.turn(0).ready.len()), ("S1901M", 6));
    rig.submit(0, &[], true);
    assert_eq!((rig.frame(0).phase.as_str(), rig.frame(0).phases_played), ("F1901M", 1));
}

#[test]
fn a_draft_counts_at_the_deadline_and_survives_a_restart() {
    let mut rig = Rig::seated("standard", 7, "grace_seconds=0");
    rig.order(2, &["A par - bur"]);
    rig.restart(1);
    assert_eq!(rig.you(2).orders, ["A par - bur"]);
    rig.wait(300);
    assert!(ran(&rig, "A par - bur"));
}

/// Field report 11.
#[test]
fn the_deadline_the_last_ready_and_an_edit_resolve_once_in_every_ordering() {
    for ordering in ["dre", "der", "rde", "red", "edr", "erd"] {
        // The timer may run on time, or only after the requests that came in behind it.
        for timer_on_time in [true, false] {
            let mut rig = Rig::seated("standard", 7, "grace_seconds=0");
            rig.wait(299);
            rig.submit(2, &["A par - bur"], true);
            [0, 1, 3, 4, 5].into_iter().for_each(|who| drop(rig.submit(who, &[], true)));
            let turn = rig.turn(0);
            let submit = |orders: Vec<String>| Request::Submit {
                decision: turn.decision,
                orders,
                ready: true,
            };
            let mut edit = None;
            for event in ordering.chars() {
                match event {
                    'd' if timer_on_time => rig.wait_until(turn.deadline.unwrap()),
                    'd' => rig.now = turn.deadline.unwrap(),
                    'r' => drop(rig.ask(6, submit(vec![]))),
                    _ => edit = Some(rig.ask(2, submit(vec!["A par - pic".into()]))),
                }
            }
            let in_time = ordering.starts_with('e');
            assert_eq!(rig.frame(2).step, 1, "{ordering}");
            assert_eq!(
                edit.unwrap().err().map(|refused| refused.code),
                (!in_time).then(|| Refused::LATE.to_owned())
            );
            assert_eq!((ran(&rig, "A par - pic"), ran(&rig, "A par - bur")), (in_time, !in_time));
            assert!(rig.you(2).orders.is_empty(), "a late edit landed in the next phase");
        }
    }
}

#[test]
fn bots_fill_the_empty_seats_and_one_that_fails_holds_up_nothing() {
    let mut rig = Rig::gathering(&wanted("standard", 7, "")).start_with(1);
    let tasks = rig.table.bot_tasks();
    assert_eq!(tasks.len(), 6);
    for task in &tasks {
        rig.table.bot_orders(task, &["nonsense".to_owned()], rig.now);
    }
    rig.submit(0, &[], true);
    assert_eq!(rig.frame(0).phase, "F1901M");
    rig.table.bot_orders(&tasks[0], &[], rig.now);
    assert_eq!(
        rig.table.bot_tasks().len(),
        6,
        "an answer for the last phase was taken for this one"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    /// Field report 7.
    #[test]
    fn any_legal_order_replaces_any_other_and_the_receipt_echoes_it(who in 0..7_u8, picks in any::<[prop::sample::Index; 6]>()) {
        let mut rig = Rig::seated("standard", 7, "");
        for pick in picks {
            let Reply::LegalOrders { orders } = rig.ok(who, Request::LegalOrders {}) else { panic!() };
            let (order, draft) = (pick.get(&orders), rig.you(who).orders);
            let lines: Vec<&str> = draft.iter().chain([order]).map(String::as_str).collect();
            let receipt = rig.submit(who, &lines, false);
            prop_assert_eq!(receipt.verdicts.last(), Some(&Verdict::Accepted { order: order.clone() }));
            let for_that_unit = rig.you(who).orders.into_iter().filter(|standing| standing[..5] == order[..5]);
            prop_assert_eq!(for_that_unit.collect::<Vec<_>>(), [order.clone()]);
        }
    }
}

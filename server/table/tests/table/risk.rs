//! Nuclear Risk at a table: races, stale orders and restarts, in each kind of prompt.

use brink_protocol::games::risk::{Prompt, RiskView};
use brink_protocol::{DecisionId, Reply, Request, SeatId, Verdict};
use brink_rules::Seeds;
use brink_table::Entropy;

use crate::rig::{ENTROPY, Rig, SPECTATOR, Who, wanted};

pub const AUSTRIA: Who = 0;
const ENGLAND: Who = 1;
const FRANCE: Who = 2;
const GERMANY: Who = 3;
pub const ITALY: Who = 4;
const RUSSIA: Who = 5;
pub const TURKEY: Who = 6;

/// Each prompt, who is asked, and an answer of theirs.
const PROMPTS: [(&str, Who, &str); 7] = [
    ("go", ITALY, "A rom - apu"),
    ("help", GERMANY, "yes"),
    ("window", AUSTRIA, "pass"),
    ("retreat", AUSTRIA, "F tri R alb"),
    ("mutants", RUSSIA, "mutant A ukr"),
    ("count", AUSTRIA, "pass"),
    ("builds", AUSTRIA, "A bud B"),
];

/// Tables that differ only in a dice seed, each of which starts with these rolls.
pub fn loaded(rolls: &[u8]) -> impl Iterator<Item = Entropy> {
    let fits = move |seed: &[u8; 32]| {
        (0..).zip(rolls).all(|(n, &pips)| brink_rules::risk::roll(seed, n) == pips)
    };
    let seeds = (0..).map(|number| Seeds::from_number(number).dice).filter(fits);
    seeds.map(|dice| Entropy { dice, ..ENTROPY })
}

pub fn view(rig: &Rig, who: Who) -> RiskView {
    (*rig.frame(who).view.open::<RiskView>().unwrap()).clone()
}

pub fn pass_until(rig: &mut Rig, phase: &str, prompt: impl Fn(&Prompt) -> bool) {
    while rig.frame(0).phase != phase || !prompt(&view(rig, 0).prompt) {
        rig.resolve();
    }
}

pub fn go_of(who: Who) -> impl Fn(&Prompt) -> bool {
    move |prompt| *prompt == Prompt::Go(SeatId(who))
}

/// A table in 1901 with that prompt open.
fn at(prompt: &str) -> Rig {
    let wanted = wanted("nuclear-risk", 7, "delay_seconds=0");
    let (rules, entropy) = (&brink_rules::risk::NuclearRisk, loaded(&[6, 1]).next().unwrap());
    let mut rig = Rig::create(rules, &wanted, entropy).unwrap().start_with(7);
    let (mover, order) =
        if prompt == "builds" { (AUSTRIA, "A bud - ser") } else { (GERMANY, "A mun - tyr") };
    pass_until(&mut rig, "S1901M", go_of(mover));
    rig.order(mover, &[order]);
    pass_until(&mut rig, "F1901M", go_of(ITALY));
    match prompt {
        "help" => rig.order(ITALY, &["A ven - tri with tyr"]),
        "window" | "retreat" => rig.order(ITALY, &["A ven - tri"]),
        "mutants" => rig.order(TURKEY, &["nuke mos"]),
        "count" => pass_until(&mut rig, "F1901M", |it| matches!(it, Prompt::Window { .. })),
        "builds" => pass_until(&mut rig, "W1901A", |it| *it == Prompt::Builds(SeatId(AUSTRIA))),
        _ => {}
    }
    if prompt == "retreat" {
        rig.resolve();
    }
    rig
}

/// Sends an order for some decision, and gives the reason if it is refused.
fn send(rig: &mut Rig, who: Who, decision: DecisionId, order: &str) -> Result<(), String> {
    match rig.ask(who, Request::Submit { decision, orders: vec![order.into()], ready: false }) {
        Ok(Reply::Receipt { mut receipt }) => match receipt.verdicts.remove(0) {
            Verdict::Refused { reason } => Err(reason),
            _ => Ok(()),
        },
        Ok(other) => panic!("{other:?}"),
        Err(refused) => Err(refused.reason),
    }
}

/// Every line that a person has been sent, with its step.
fn story(rig: &Rig, who: Who) -> Vec<(u32, String)> {
    let frames = rig.screen(who).frames.iter();
    frames.flat_map(|it| it.report.lines.iter().map(|line| (it.step, line.text.clone()))).collect()
}

#[test]
fn two_nukes_in_the_same_instant_of_any_prompt_give_everyone_one_order_of_events() {
    for (prompt, asked, answer) in PROMPTS {
        let mut rig = at(prompt);
        let (seen, open, told) = (rig.turn(0).decision, view(&rig, 0).prompt, story(&rig, 0).len());
        assert_eq!(send(&mut rig, FRANCE, seen, "nuke bar"), Ok(()), "{prompt}");
        assert_eq!(send(&mut rig, ENGLAND, seen, "nuke nao"), Ok(()), "{prompt}");
        let late = send(&mut rig, GERMANY, seen, "nuke bar");
        assert_eq!(late, Err("Barents Sea is already fully contaminated".into()));

        let news: Vec<String> = story(&rig, 0).drain(told..).map(|(_, line)| line).collect();
        assert_eq!(news, ["France nukes Barents Sea.", "England nukes North Atlantic Ocean."]);
        for who in (1..7).chain([SPECTATOR]) {
            assert_eq!(story(&rig, who), story(&rig, 0), "{prompt}");
        }
        assert_eq!(view(&rig, 0).prompt, open, "{prompt} is asked again");
        assert!(send(&mut rig, asked, seen, answer).unwrap_err().contains("has passed"));
        rig.order(asked, &[answer]);
    }
}

#[test]
fn acting_out_of_turn_gets_a_reason_and_changes_nothing() {
    for (prompt, ..) in PROMPTS {
        let mut rig = at(prompt);
        let (frame, turn) = (rig.frame(0).clone(), rig.turn(0));
        for order in ["A par - bur", "yes", "F bre R mao", "mutant A pic", "A par B", "build nuke"]
        {
            let reason = send(&mut rig, FRANCE, turn.decision, order).unwrap_err();
            assert!(reason.contains("the table is waiting for"), "{prompt}, {order}: {reason}");
        }
        assert_eq!((rig.frame(0), &rig.turn(0)), (&frame, &turn));
    }
}

#[test]
fn each_prompt_has_a_clock_and_an_answer_after_it_changes_nothing() {
    for (prompt, asked, answer) in PROMPTS {
        let mut rig = at(prompt);
        let missed = rig.turn(0).decision;
        while rig.turn(0).decision == missed {
            rig.wait_until(rig.turn(0).deadline.unwrap());
        }
        let frame = rig.frame(0).clone();
        let reason = send(&mut rig, asked, missed, answer).unwrap_err();
        assert!(reason.contains("has passed"), "{prompt}: {reason}");
        assert_eq!(rig.frame(0), &frame);
    }
}

#[test]
fn a_restart_in_any_prompt_resumes_it_and_rolls_no_die_again() {
    for (prompt, asked, answer) in PROMPTS {
        let (mut steady, mut restarted) = (at(prompt), at(prompt));
        let decision = restarted.turn(0).decision;
        restarted.restart(600);
        assert_eq!(view(&restarted, asked), view(&steady, asked), "{prompt}");
        assert_eq!(restarted.turn(0).decision, decision);
        assert!(restarted.time_left() >= 5);
        for rig in [&mut steady, &mut restarted] {
            rig.order(asked, &[answer]);
            pass_until(rig, "S1902M", |_| true);
        }
        assert_eq!(view(&restarted, asked), view(&steady, asked), "{prompt}");
    }
}

#[test]
fn a_window_closes_as_soon_as_all_have_passed_by_any_means() {
    let mut rig = at("window");
    assert_eq!(rig.time_left(), 5);
    rig.order(AUSTRIA, &["pass"]);
    for who in [ENGLAND, FRANCE, GERMANY, RUSSIA] {
        rig.submit(who, &[], true);
    }
    assert!(view(&rig, 0).dice.rolls.is_empty());
    rig.order(TURKEY, &["always pass"]);
    assert_eq!(view(&rig, 0).dice.rolls, [6, 1]);
}

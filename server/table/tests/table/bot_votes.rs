//! Bots at the vote, and how they are labelled.

use brink_protocol::{EndingKind, Motion, Occupant, Request, SeatId, Stage, Uuid};
use brink_table::Person;

use crate::rig::{Rig, name, person, wanted};

/// Person 0 against bots that have given only the default orders.
fn cities(players: u8, turns: &[&[&str]]) -> Rig {
    with_people(1, players, turns)
}

fn with_people(people: u8, players: u8, turns: &[&[&str]]) -> Rig {
    let mut rig = Rig::gathering(&wanted("cities", players, "cities=3")).start_with(people);
    for orders in turns {
        (0..people)
            .for_each(|who| drop(rig.submit(who, if who == 0 { orders } else { &[] }, true)));
        rig.table.bot_tasks().iter().for_each(|task| rig.table.bot_orders(task, &[], rig.now));
        rig.flush();
    }
    rig
}

#[test]
fn bots_with_a_chance_refuse_a_draw_and_a_concession_at_once() {
    let mut rig = with_people(2, 4, &[]);
    rig.vote([0], Motion::Draw);
    rig.vote([0], Motion::Concede(SeatId(2)));
    let refusers: Vec<_> = rig.turn(0).votes.into_iter().map(|tally| tally.no).collect();
    assert_eq!(refusers, [vec![SeatId(2), SeatId(3)], vec![SeatId(3)]]);
    assert_eq!(rig.info(0).stage, Stage::Playing);
}

#[test]
fn a_beaten_bot_takes_a_draw() {
    let mut rig = cities(2, &[&["fire 4 at b2"]]);
    rig.vote([0], Motion::Draw);
    assert_eq!(rig.info(0).ending.unwrap().kind, EndingKind::Draw);
}

#[test]
fn a_bots_vote_goes_when_the_persons_does() {
    let mut rig = with_people(2, 4, &[&["fire 4 at c2"]]);
    rig.vote([0], Motion::Draw);
    let tally = rig.turn(0).votes.remove(0);
    assert_eq!((tally.yes, tally.no), (vec![SeatId(0), SeatId(2)], vec![SeatId(3)]));
    rig.ok(0, Request::Vote { motion: Motion::Draw, yes: false });
    assert_eq!(rig.turn(0).votes, []);
}

#[test]
fn bots_go_along_with_an_extension_and_a_pause() {
    let mut rig = cities(3, &[]);
    rig.vote([0], Motion::Extend);
    assert_eq!(rig.time_left(), 600);
    rig.vote([0], Motion::Pause);
    assert!(rig.info(0).pause.is_some());
}

#[test]
fn a_bot_whose_orders_are_nonsense_gives_the_defaults() {
    let mut rig = cities(2, &[]);
    rig.submit(0, &[], true);
    let task = rig.table.bot_tasks().remove(0);
    rig.table.bot_orders(&task, &vec!["fire everything".to_owned(); 1000], rig.now);
    rig.flush();
    assert_eq!(rig.frame(0).phase, "T2");
}

#[test]
fn a_network_bot_is_labelled_as_one_even_at_an_anonymous_table() {
    for (options, name) in [("", Some(name(1))), ("anonymous=true", None)] {
        let mut rig = Rig::gathering(&wanted("cities", 2, options));
        let (bot, join) = (Person { bot: true, ..person(1) }, Request::Join { password: None });
        assert!(rig.table.handle(&bot, Uuid::nil(), join, rig.now).is_ok());
        let mut rig = rig.start_with(1);
        rig.restart(1);
        assert_eq!(rig.info(0).seats[1].occupant, Some(Occupant::NetworkBot { name }));
    }
}

//! The secrets that every table keeps, whatever its game.

use brink_protocol::{Audience, Motion, Reply, Request, SeatId};

use super::Twins;
use crate::rig::{MASTER, Rig, SPECTATOR, Who, wanted};

/// A seat and two of its legal orders that wait for the deadline, if the game opens with such.
fn two_sealed_orders(rig: &mut Rig) -> Option<(Who, [String; 2])> {
    let who = rig.turn(0).awaited[0].0;
    let Reply::LegalOrders { orders } = rig.ok(who, Request::LegalOrders {}) else { panic!() };
    let view = &rig.frame(who).view;
    let rules = brink_rules::by_id(view.game()).unwrap();
    let mut sealed = orders
        .into_iter()
        .filter(|order| rules.timing(view, order) == Some(brink_rules::Timing::Sealed));
    Some((who, [sealed.next()?, sealed.next()?]))
}

#[test]
fn in_every_game_unresolved_orders_are_secret_even_from_a_feed_of_everything() {
    let mut tested = 0;
    for game in brink_rules::GAMES {
        let mut twins = Twins::new(game.info().id, game.info().usual_players, "feed=everything");
        two_sealed_orders(&mut twins.b);
        let Some((who, [a, b])) = two_sealed_orders(&mut twins.a) else { continue };
        twins.differ(who, &[&a], &[&b]);
        twins.both(|rig| {
            rig.wait(60);
            rig.ok(MASTER, Request::Decree { motion: Motion::Pause });
            rig.wait(3600);
            rig.restart(5);
        });
        twins.assert_secret_from_all_but(&[who]);
        twins.assert_known_to(who);
        tested += 1;
    }
    assert!(tested >= 3);
}

#[test]
fn how_many_orders_a_seat_has_sent_is_secret() {
    let mut twins = Twins::new("standard", 7, "");
    twins.order(2, &["A par - bur"]);
    twins.a.order(2, &["A par - pic", "A mar - spa"]);
    twins.a.submit(2, &["nonsense"], false);
    twins.order(1, &["F lon - nth"]);
    twins.fish(1, &["A par - bur", "F lon S A par - pic"]);
    twins.assert_secret_from_all_but(&[2]);
}

#[test]
fn a_private_message_leaves_no_trace_for_others_even_after_the_end() {
    let mut twins = Twins::new("standard", 7, "feed=everything");
    twins.a.say(1, Audience::Seats(vec![SeatId(2)]), "Let us take Germany").unwrap();
    twins.both(|rig| {
        rig.say(3, Audience::Table, "Peace in our time").unwrap();
        rig.say(3, Audience::Seats(vec![SeatId(4)]), "Hello").unwrap();
        rig.resolve();
        rig.vote(0..7, Motion::Draw);
    });
    twins.assert_secret_from_all_but(&[1, 2]);
    twins.assert_known_to(2);
}

#[test]
fn the_gallery_is_secret_from_players_until_the_end() {
    let mut twins = Twins::new("standard", 7, "");
    twins.a.say(SPECTATOR, Audience::Gallery, "France is wide open").unwrap();
    twins.resolve();
    twins.assert_secret_from_all_but(&[SPECTATOR, MASTER]);
    twins.both(|rig| rig.vote(0..7, Motion::Draw));
    twins.assert_known_to(3);
}

#[test]
fn muting_and_reading_are_secret_from_the_author() {
    let mut twins = Twins::new("standard", 7, "");
    twins.both(|rig| drop(rig.say(1, Audience::Table, "Hello")));
    let message = twins.a.screen(2).chat[0].id;
    twins.a.ok(2, Request::MarkRead { message });
    twins.a.ok(2, Request::Mute { message, muted: true });
    twins.a.ok(2, Request::ReportMessage { message, reason: "rude".into() });
    twins.both(|rig| drop(rig.say(1, Audience::Seats(vec![SeatId(2)]), "Are you there?")));
    twins.assert_secret_from_all_but(&[2]);
}

/// The reader mutes someone under one name. Whether it is that person or another who then plays
/// France must not show.
#[test]
fn at_an_anonymous_table_a_mute_does_not_follow_its_author_to_a_seat() {
    let seen = |first_speaks: fn(&mut Rig), france: Who| {
        let mut rig = Rig::gathering(&wanted("standard", 7, "anonymous=true delay_seconds=0"));
        rig.open(SPECTATOR);
        first_speaks(&mut rig);
        let message = rig.screen(SPECTATOR).chat[0].id;
        rig.ok(SPECTATOR, Request::Mute { message, muted: true });
        for who in [1, 2] {
            rig.join(who);
        }
        rig.ok(SPECTATOR, Request::Close {});
        rig.ok(france, Request::ChooseSeat { seat: Some(SeatId(2)) });
        rig.ok(0, Request::Start {});
        rig.say(france, Audience::Table, "Bonjour").unwrap();
        rig.open(SPECTATOR);
        let chat = rig.screen(SPECTATOR).chat.iter();
        chat.map(|it| (it.author.clone(), it.text.clone(), it.muted)).collect::<Vec<_>>()
    };
    let in_the_gallery: fn(&mut Rig) = |rig| {
        rig.open(1);
        rig.say(1, Audience::Gallery, "Rude").unwrap();
    };
    let as_a_guest: fn(&mut Rig) = |rig| {
        rig.join(1);
        rig.say(1, Audience::Table, "Rude").unwrap();
    };
    for first_speaks in [in_the_gallery, as_a_guest] {
        let chat = seen(first_speaks, 1);
        assert_eq!(chat, seen(first_speaks, 2));
        assert_eq!((chat[0].2, chat[1].1.as_str()), (true, "Bonjour"));
    }
}

#[test]
fn at_an_anonymous_table_a_new_name_shows_nowhere() {
    let mut twins = Twins::new("cities", 3, "anonymous=true");
    twins.both(|rig| drop(rig.say(1, Audience::Table, "Hello")));
    twins.a.table.rename(brink_table::PlayerId(1), "Ada", twins.a.now);
    twins.resolve();
    twins.assert_secret_from_all_but(&[]);
}

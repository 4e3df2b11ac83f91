//! Nobody without a seat gets anything newer than the delay, on any route.

use brink_protocol::{Audience, Motion, NewTable, Request, SeatId, Stage, Time, Update, Viewer};

use crate::leak::probe;
use crate::rig::{MASTER, Rig, SPECTATOR, STRANGER, Who, wanted};

const REPLACED: Who = 5;
const REPLACEMENT: Who = 50;
const VOTERS: [Who; 7] = [0, 1, 2, 3, 4, REPLACEMENT, 6];
const DELAY: u64 = 120;

type Happening = fn(&mut Rig);

/// A game under way, with a spectator, a game master and a replaced player all caught up.
fn under_way(options: &str) -> Rig {
    let options = format!("move_seconds=7200 retreat_seconds=7200 {options}");
    let webhook = (!options.contains("seasons")).then(|| "https://hooks.example/x".to_owned());
    let mut rig = Rig::gathering(&NewTable {
        game_master: true,
        webhook,
        ..wanted("mad", 7, &format!("{options} posts=results"))
    })
    .start_with(7);
    rig.ok(MASTER, Request::Vacate { seat: SeatId(REPLACED) });
    rig.ok(REPLACEMENT, Request::AskForSeat { seat: SeatId(REPLACED), password: None });
    rig.ok(MASTER, Request::Approve { applicant: rig.you(MASTER).applicants[0].number, yes: true });
    rig.open(REPLACEMENT);
    rig.wait(DELAY);
    rig
}

/// Everything that the lobby, profiles, the webhook and the people with no seat have had.
fn outside(rig: &mut Rig) -> impl PartialEq + std::fmt::Debug + use<> {
    let seatless = [SPECTATOR, MASTER, STRANGER, REPLACED];
    for who in seatless {
        probe(rig, who);
        rig.ask(who, Request::Join { password: None }).ok();
        rig.ask(who, Request::Rematch {}).ok();
        rig.ask(who, Request::AskForSeat { seat: SeatId(4), password: None }).ok();
        rig.say(who, Audience::Gallery, "Anything new?").ok();
    }
    let heard = seatless.map(|who| rig.screen(who).heard.clone());
    (heard, rig.listings.clone(), rig.credits.clone(), rig.reminders.clone())
}

/// Field report 10. Something happens at one of two twin tables. Until the delay has passed they
/// must look the same from outside, with or without a restart; then they must not.
#[test]
fn no_route_gives_the_seatless_anything_newer_than_the_delay() {
    let happenings: [(&str, Happening); 8] = [
        ("a phase resolves", |rig| {
            rig.order(2, &["A par - bur"]);
            rig.resolve();
        }),
        ("a player speaks", |rig| drop(rig.say(1, Audience::Table, "Peace"))),
        ("a player leaves", |rig| drop(rig.ok(4, Request::Leave {}))),
        ("a pause", |rig| rig.vote(VOTERS, Motion::Pause)),
        ("an extension", |rig| rig.vote(VOTERS, Motion::Extend)),
        ("the game is drawn", |rig| rig.vote(VOTERS, Motion::Draw)),
        ("the game ends and a rematch opens", |rig| {
            rig.vote(VOTERS.into_iter().skip(1), Motion::Concede(SeatId(0)));
            rig.ok(0, Request::Rematch {});
        }),
        ("the operator ends it", |rig| {
            rig.table.shut(rig.now);
            rig.flush();
        }),
    ];
    for (what, happen) in happenings {
        for (options, restart) in [("", false), ("feed=everything", true)] {
            let (mut quiet, mut eventful) = (under_way(options), under_way(options));
            (quiet.master_is_blinkered, eventful.master_is_blinkered) = (true, true);
            happen(&mut eventful);
            for seconds in [0, 60, DELAY - 61] {
                for rig in [&mut quiet, &mut eventful] {
                    if restart { rig.restart(seconds) } else { rig.wait(seconds) }
                }
                assert!(
                    outside(&mut quiet) == outside(&mut eventful),
                    "{what} showed early ({options})"
                );
            }
            quiet.wait(1);
            eventful.wait(1);
            assert!(
                quiet.screen(SPECTATOR).heard != eventful.screen(SPECTATOR).heard,
                "{what} never showed"
            );
        }
    }
}

#[test]
fn a_vote_to_turn_slow_reaches_the_lobby_late_too() {
    let mut rig = Rig::seated("cities", 2, "");
    rig.vote(0..2, Motion::Slow);
    rig.wait(DELAY - 1);
    assert_eq!(rig.listing().row.pace, brink_protocol::Pace::Live);
    rig.wait(1);
    assert_eq!(rig.listing().row.pace, brink_protocol::Pace::Slow);
}

fn frame_times(rig: &Rig, who: Who) -> Vec<(u32, Time)> {
    let frames = rig.screen(who).heard.iter().filter_map(|(at, update)| match update {
        Update::Frame { frame: Some(frame), .. } => Some((frame.step, *at)),
        _ => None,
    });
    frames.collect()
}

#[test]
fn players_are_live_and_spectators_get_each_frame_exactly_the_delay_later() {
    let mut rig = Rig::seated("cities", 2, "");
    for _ in 0..4 {
        rig.wait(45);
        rig.resolve();
    }
    rig.wait(DELAY);
    let later =
        frame_times(&rig, 0).into_iter().map(|(step, at)| (step, Time(at.0 + DELAY * 1000)));
    assert_eq!(frame_times(&rig, SPECTATOR), later.collect::<Vec<_>>());
    assert_eq!(rig.frame(SPECTATOR).step, 4);
    assert_eq!(rig.screen(SPECTATOR).turn, None);
}

#[test]
fn both_the_seconds_and_the_seasons_must_pass_but_only_the_seconds_after_the_end() {
    let mut rig = Rig::seated("cities", 2, "delay_seasons=2 move_seconds=none");
    let shown = |rig: &mut Rig| rig.history(SPECTATOR, None).unwrap().len();
    rig.resolve();
    rig.wait(3600);
    assert_eq!(shown(&mut rig), 0);
    rig.resolve();
    rig.wait(DELAY - 1);
    assert_eq!(shown(&mut rig), 0, "a release must not announce that a turn has just resolved");
    rig.wait(1);
    assert_eq!(shown(&mut rig), 1);
    rig.restart(10);
    rig.vote(0..2, Motion::Draw);
    rig.wait(DELAY - 1);
    assert_eq!((shown(&mut rig), rig.info(SPECTATOR).stage), (1, Stage::Playing));
    rig.wait(1);
    assert_eq!((shown(&mut rig), rig.info(SPECTATOR).stage), (4, Stage::Finished));
}

#[test]
fn a_feed_of_everything_lets_a_spectator_choose_whose_eyes_but_not_a_player() {
    let mut rig = Rig::seated("cities", 3, "feed=everything");
    rig.resolve();
    let eyes = Some(Viewer::Seat(SeatId(1)));
    rig.ok(SPECTATOR, Request::Open { password: None, eyes });
    rig.wait(DELAY);
    assert_eq!(rig.frame(SPECTATOR), rig.frame(1));
    assert!(rig.history(0, eyes).is_err());
    assert!(
        rig.history(SPECTATOR, Some(Viewer::Seat(SeatId(3))))
            .unwrap_err()
            .reason
            .contains("no seat 3")
    );
}

#[test]
fn each_update_is_one_delivery_for_all_spectators() {
    let mut rig = Rig::seated("cities", 2, "");
    (110..210).for_each(|who| rig.open(who));
    rig.wait(DELAY);
    let [frame] = &rig.last_deliveries[..] else { panic!("{:?}", rig.last_deliveries) };
    assert_eq!(frame.to.len(), 101);
    rig.say(110, Audience::Gallery, "Hello").unwrap();
    assert_eq!(
        rig.last_deliveries.iter().map(|delivery| delivery.to.len()).collect::<Vec<_>>(),
        [101]
    );
}

#[test]
fn history_is_what_the_player_saw_and_opens_whole_after_the_end() {
    let mut rig = Rig::seated("standard", 7, "fog=true delay_seconds=0");
    for _ in 0..6 {
        rig.resolve();
    }
    let seen = rig.screen(2).frames.clone();
    rig.restart(1);
    assert_eq!(rig.history(2, None).unwrap(), seen);
    rig.vote(0..7, Motion::Draw);
    let revealed = rig.history(SPECTATOR, Some(Viewer::Everything)).unwrap();
    assert_eq!(revealed.len(), seen.len() + 1);
    assert_ne!(revealed[0].view, seen[0].view);
}

/// Field report 8.
#[test]
fn opening_a_table_sends_no_seed_in_any_game() {
    for game in brink_rules::GAMES {
        let mut rig = Rig::seated(
            game.info().id,
            game.info().usual_players,
            "feed=everything delay_seconds=0",
        );
        rig.resolve();
        for who in [0, SPECTATOR] {
            probe(&mut rig, who);
            let bytes: Vec<u8> =
                rig.screen(who).bytes().into_iter().flat_map(|(_, bytes)| bytes).collect();
            let entropy = crate::rig::ENTROPY;
            for seed in [entropy.dice, entropy.draws, entropy.table] {
                let hex = seed.map(|byte| format!("{byte:02x}")).concat();
                assert!(!bytes.windows(32).any(|window| window == seed), "{}", game.info().id);
                assert!(
                    !bytes.windows(64).any(|window| window == hex.as_bytes()),
                    "{}",
                    game.info().id
                );
            }
        }
    }
}

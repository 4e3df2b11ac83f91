//! Openings, memory and the deeds that deals call for.

use std::collections::BTreeSet;

use brink_bots::{Level, Turn};
use brink_protocol::games::cities::CityId;
use brink_protocol::{Clause, DealId, DealStanding, Duty, Options, Pact, SeatId, Viewer};
use brink_rules::{Position, Seeds, Setup, StoredOrder};

const AUSTRIA: SeatId = SeatId(0);
const ITALY: SeatId = SeatId(4);

fn start(game: &str) -> Position {
    let setup = Setup { options: Options::default(), players: 7, seeds: Seeds::from_number(0) };
    brink_rules::by_id(game).unwrap().start(&setup).unwrap()
}

fn orders(
    position: &Position,
    seat: SeatId,
    seed: u64,
    pacts: &[Pact],
    memory: &mut String,
) -> Vec<String> {
    let view = position.view(Viewer::Seat(seat));
    let mut turn = Turn::new(Level::Easy, seat, &view, seed);
    turn.pacts = pacts;
    turn.play(memory).unwrap()
}

fn agreed(parties: [SeatId; 2], clause: Clause) -> [Pact; 1] {
    let mut pact = Pact::offered(DealId(1), parties, vec![clause], String::new(), 1);
    pact.standing = DealStanding::Agreed;
    [pact]
}

#[test]
fn every_power_has_at_least_four_legal_openings() {
    let (position, rules) = (start("standard"), brink_rules::by_id("standard").unwrap());
    for seat in SeatId::all(7) {
        let all: BTreeSet<_> =
            (0..80).map(|seed| orders(&position, seat, seed, &[], &mut String::new())).collect();
        assert!((4..=5).contains(&all.len()), "{all:?}");
        for opening in all {
            assert_eq!(
                rules.review(&position.view(Viewer::Seat(seat)), &opening).unwrap().standing,
                opening
            );
        }
    }
}

#[test]
fn it_makes_the_move_that_it_has_been_promised_support_for() {
    let [by, from, to] = ["mun", "vie", "boh"].map(|id| id.parse().unwrap());
    let pacts =
        agreed([SeatId(3), AUSTRIA], Clause::new(SeatId(3), Duty::Support { by, from, to }));
    assert!(
        orders(&start("standard"), AUSTRIA, 1, &pacts, &mut String::new())
            .contains(&"A vie - boh".into())
    );
}

#[test]
fn it_attacks_before_the_deal_ends() {
    let pacts = agreed([SeatId(6), ITALY], Clause::new(ITALY, Duty::Attack { seat: AUSTRIA }));
    for seed in 0..5 {
        assert!(
            orders(&start("standard"), ITALY, seed, &pacts, &mut String::new())
                .contains(&"A ven - tri".into())
        );
    }
}

#[test]
fn it_fires_at_a_joint_target() {
    let fire = Duty::Fire { city: CityId { nation: SeatId(2), number: 0 }, nukes: 3 };
    let pacts = agreed([SeatId(1), SeatId(0)], Clause::new(SeatId(0), fire));
    for seed in 0..5 {
        let lines = orders(&start("cities"), SeatId(0), seed, &pacts, &mut String::new());
        assert!(lines.contains(&"fire 3 at Cairn".into()), "{lines:?}");
    }
}

#[test]
fn a_move_that_keeps_failing_gets_a_rest() {
    // Everyone else stands still, so a lone attack on a unit fails for ever.
    let (mut position, mut memory, mut run, mut longest) = (start("standard"), String::new(), 0, 0);
    let pacts = agreed([SeatId(6), ITALY], Clause::new(ITALY, Duty::Attack { seat: AUSTRIA }));
    for seed in 0..8 {
        let attacks =
            orders(&position, ITALY, seed, &pacts, &mut memory).contains(&"A ven - tri".into());
        run = if attacks { run + 1 } else { 0 };
        longest = longest.max(run);
        let order = StoredOrder { seat: ITALY, text: "A ven - tri".into(), received: 0 };
        position = position.resolve(&[order]).after;
    }
    assert_eq!(longest, 3);
}

//! Deals in Cities and Nuclear Risk, and the answers that bots give.

use brink_bots::{Level, Promises, Simulation};
use brink_protocol::games::risk::{Prompt, RiskView};
use brink_protocol::{Breach, Deal, DealId, DealStanding, Options, SeatId, Terms, Viewer};
use brink_rules::cities::Cities;
use brink_rules::risk::NuclearRisk;
use brink_rules::{Position, Rules, Seeds, Setup};

const AUSTRIA: SeatId = SeatId(0);
const ITALY: SeatId = SeatId(4);

fn start(rules: &dyn Rules, players: u8) -> Position {
    rules
        .start(&Setup { options: Options::default(), players, seeds: Seeds::from_number(1) })
        .unwrap()
}

fn deal(proposer: SeatId, asked: SeatId, terms: Terms) -> Deal {
    let standing = DealStanding::Agreed;
    Deal { id: DealId(1), proposer, asked, terms, words: String::new(), turns: 5, standing }
}

fn orders(level: Level, position: &Position, seat: SeatId, deals: &[Deal]) -> Vec<String> {
    let view = position.view(Viewer::Seat(seat));
    brink_bots::orders_under(level, &view, &Promises::of(seat, deals), 1).unwrap()
}

fn until_the_go_of(mut position: Position, seat: SeatId) -> Position {
    while position.view(Viewer::Public).open::<RiskView>().unwrap().prompt != Prompt::Go(seat) {
        position = position.resolve(&[]).after;
    }
    position
}

fn whole_go(level: Level, seat: SeatId, deals: &[Deal]) -> String {
    let (mut position, mut given) = (until_the_go_of(start(&NuclearRisk, 7), seat), Vec::new());
    while position.decision().awaited == [seat]
        && let Some(order) = orders(level, &position, seat, deals).pop()
    {
        position = position.act(seat, &order).unwrap().1.after;
        given.push(order);
    }
    given.join("; ")
}

#[test]
fn in_nuclear_risk_a_bot_stays_out_of_a_province_that_it_wanted() {
    let terms = Terms::StayOut { province: "ser".parse().unwrap(), both: false };
    for level in [Level::Easy, Level::Hard] {
        assert!(whole_go(level, AUSTRIA, &[]).contains("- ser"));
        assert!(!whole_go(level, AUSTRIA, &[deal(ITALY, AUSTRIA, terms)]).contains("- ser"));
    }
}

#[test]
fn in_nuclear_risk_a_betrayer_is_nuked_but_not_with_the_last_nuke() {
    let standing = DealStanding::Broken(vec![Breach { by: ITALY, step: 1, how: String::new() }]);
    let broken = Deal { standing, ..deal(ITALY, AUSTRIA, Terms::NoFirstStrike) };
    let view = until_the_go_of(start(&NuclearRisk, 7), AUSTRIA);
    let shot = orders(Level::Easy, &view, AUSTRIA, std::slice::from_ref(&broken)).concat();
    assert!(["nuke nap", "nuke rom", "nuke ven"].contains(&shot.as_str()), "{shot}");
    assert_eq!(whole_go(Level::Easy, AUSTRIA, &[broken]).matches("nuke").count(), 1);
}

#[test]
fn in_cities_easy_holds_its_fire_as_promised() {
    let (position, truce) = (start(&Cities, 2), deal(SeatId(1), SeatId(0), Terms::NoFirstStrike));
    let fires =
        |deals: &[Deal]| orders(Level::Easy, &position, SeatId(0), deals).concat().contains("fire");
    assert!(fires(&[]) && !fires(&[truce]));
}

#[test]
fn easy_and_hard_give_only_legal_orders_under_every_option() {
    let levels = [Level::Hard, Level::Easy, Level::Random];
    for variant in 0..8 {
        let options = Options::default()
            .with("storage", ["silos", "cities"][variant & 1])
            .with("centres", ["capital", "industry"][variant >> 1 & 1])
            .with("capitals", ["secret", "public"][variant >> 2])
            .with("cities", 3)
            .with("turn_limit", 4);
        let games = Simulation::new(&Cities, &options, Some(3), &levels).unwrap();
        assert!(games.play(1, 0).unwrap().counts["strike"] > 0);
    }
    for players in [2, 5, 7] {
        let options = Options::default().with("turn_limit", 2);
        let games = Simulation::new(&NuclearRisk, &options, Some(players), &levels).unwrap();
        assert!(games.play(1, 0).unwrap().counts["capture"] > 0);
    }
}

//! A bot's answer is one that the asker could have worked out.

use brink_bots::{Level, Simulation, agrees};
use brink_protocol::{
    Breach, Deal, DealId, DealStanding, Motion, Options, Payload, SeatId, Terms, Viewer,
};
use brink_rules::{Consultation, GAMES, Parley, Position, Question, Rules, Seeds, Setup};

const ASKER: SeatId = SeatId(0);

fn deal(proposer: SeatId, asked: SeatId, terms: Terms, standing: DealStanding) -> Deal {
    Deal { id: DealId(1), proposer, asked, terms, words: String::new(), turns: 2, standing }
}

fn betrayal(by: SeatId, of: SeatId) -> Deal {
    let breaches = vec![Breach { by, step: 1, how: String::new() }];
    deal(by, of, Terms::Peace, DealStanding::Broken(breaches))
}

/// Puts each kind of offer and motion to a bot twice: once with all that it knows, and once with
/// the asker's view and no deals. Gives how many offers it took.
fn compare(rules: &'static dyn Rules, position: &Position, bot: SeatId, stride: usize) -> usize {
    let [own, askers] = [bot, ASKER].map(|seat| position.view(Viewer::Seat(seat)));
    let board = rules.board_in(&askers);
    let others = position.survivors().into_iter().filter(|&seat| seat != ASKER && seat != bot);
    let mut secret: Vec<Deal> =
        others.map(|it| deal(it, bot, Terms::Peace, DealStanding::Agreed)).collect();
    if board.as_ref().is_some_and(|board| board.sight.is_some()) {
        secret.push(betrayal(ASKER, bot));
    }
    let parley =
        Parley { kinds: rules.deals(), board: board.as_ref(), proposer: ASKER, asked: bot };
    let sampled = |(index, terms): (usize, Terms)| {
        (index % stride == 0 || !matches!(terms, Terms::StayOut { .. })).then_some(terms)
    };
    let offers = parley.offers().into_iter().enumerate().filter_map(sampled);
    let offers: Vec<Deal> =
        offers.map(|terms| deal(ASKER, bot, terms, DealStanding::Offered)).collect();
    let motions = [Motion::Draw, Motion::Concede(ASKER), Motion::Concede(SeatId(1)), Motion::Pause];
    let mut taken = 0;
    for question in offers.iter().map(Question::Offer).chain(motions.map(Question::Motion)) {
        let answer = |view: &Payload, deals: &[Deal]| {
            agrees(&Consultation { rules, seat: bot, view, deals, seed: 1, question })
        };
        let yes = answer(&own, &secret);
        assert_eq!(yes, answer(&askers, &[]), "{} {question:?}", rules.info().id);
        taken += usize::from(yes && matches!(question, Question::Offer(_)));
    }
    taken
}

#[test]
fn a_bot_would_give_the_same_answer_from_the_askers_view() {
    for &rules in GAMES {
        let has_fog = rules.info().options.iter().any(|option| option.key == "fog");
        for fog in [false, true].into_iter().filter(|&fog| has_fog || !fog) {
            let options = Options::default().with("turn_limit", 2);
            let options = if fog { options.with("fog", true) } else { options };
            let (mut taken, mut steps) = (0, 0);
            let watcher = |position: &Position, _: &_| {
                steps += 1;
                if steps < 8 || steps % 16 == 0 {
                    let stride = if rules.info().id == "nwo" { 97 } else { 5 };
                    taken += compare(rules, position, SeatId(2 + steps % 5), stride);
                }
            };
            Simulation::new(rules, &options, None, &[Level::Random])
                .unwrap()
                .watch(1, 0, watcher)
                .unwrap();
            assert!(taken > 0, "{}", rules.info().id);
        }
    }
}

#[test]
fn under_fog_a_bot_takes_a_draw_after_ten_years() {
    let rules = brink_rules::by_id("standard").unwrap();
    let options = Options::default().with("fog", true);
    let start = rules.start(&Setup { options, players: 7, seeds: Seeds::from_number(0) }).unwrap();
    for (phase, wanted) in [("F1910M", false), ("S1911M", true)] {
        let mut state = start.to_json();
        state["phase"] = phase.into();
        let (seat, question) = (SeatId(1), Question::Motion(Motion::Draw));
        let view = &rules.load(&state).unwrap().view(Viewer::Seat(seat));
        assert_eq!(
            agrees(&Consultation { rules, seat, view, deals: &[], seed: 0, question }),
            wanted
        );
    }
}

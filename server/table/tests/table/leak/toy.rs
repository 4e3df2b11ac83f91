//! A toy game that leaks on purpose, in each way that a real one might: the test must catch all.
//!
//! Each turn both players hide a number, which is never revealed.

use brink_protocol::games::board::BoardView;
use brink_protocol::{
    Clock, Ending, OptionKind, OptionSpec, Options, Report, SeatId, SeatTitle, Viewer,
};
use brink_rules::{
    Choice, Decision, Event, Game, GameInfo, Refusal, Sealed, Setup, SetupError, TURN_LIMIT,
};
use serde::{Deserialize, Serialize};

use super::Twins;
use crate::rig::ENTROPY;

const LEAKS: [&str; 5] = ["view", "report", "awaited", "title", "none"];

pub struct Toy;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct State {
    leak: String,
    turn: u32,
    hidden: [u16; 2],
    ending: Option<Ending>,
}

impl State {
    /// The first player's number, if this is the way that it leaks.
    fn through(&self, way: &str) -> u16 {
        if self.leak == way { self.hidden[0] } else { 0 }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Nothing;

impl Event for Nothing {
    fn kind(&self) -> &'static str {
        "nothing"
    }
}

impl Game for Toy {
    const INFO: GameInfo = GameInfo {
        id: "toy",
        name: "Toy",
        summary: "",
        credit: "",
        players: 2..=2,
        usual_players: 2,
        options: &[
            TURN_LIMIT,
            OptionSpec {
                key: "leak",
                label: "",
                help: "",
                kind: OptionKind::OneOf(&LEAKS),
                default: "none",
            },
        ],
        idle_options: &[],
        rules_page: "",
    };
    type State = State;
    type Event = Nothing;
    type View = BoardView;
    type Order = u16;

    fn seats(_: &Options, _: u8) -> Result<Vec<SeatTitle>, SetupError> {
        Ok(vec![SeatTitle { name: "Player".into(), colour: [0; 3] }; 2])
    }

    fn setup(setup: &Setup) -> State {
        State { leak: setup.options.text("leak").into(), turn: 0, hidden: [0; 2], ending: None }
    }

    fn decision(state: &State) -> Decision {
        Decision {
            phase: state.turn.to_string(),
            title: state.through("title").to_string(),
            season: state.turn,
            serial: 0,
            clock: Clock::Moves,
            awaited: SeatId::all(if state.through("awaited") == 1 { 1 } else { 2 }).collect(),
        }
    }

    fn resolve(state: &mut State, orders: &[Sealed<u16>]) -> Vec<Nothing> {
        orders.iter().for_each(|sealed| state.hidden[sealed.seat.index()] = sealed.order);
        state.turn += 1;
        Vec::new()
    }

    fn survivors(_: &State) -> Vec<SeatId> {
        SeatId::all(2).collect()
    }

    fn ending(state: &State) -> Option<&Ending> {
        state.ending.as_ref()
    }

    fn end(state: &mut State, ending: Ending) {
        state.ending = Some(ending);
    }

    fn invariants(_: &State) -> Result<(), String> {
        Ok(())
    }

    /// Only the protocol's own types can be views, so the number rides in a board's.
    fn view(state: &State, viewer: Viewer) -> BoardView {
        let setup = Setup {
            options: Options::default(),
            players: 7,
            seeds: brink_rules::Seeds::from_number(0),
        };
        let board =
            brink_rules::by_id("standard").unwrap().start(&setup).unwrap().view(Viewer::Public);
        let number =
            if viewer == Viewer::Seat(SeatId(0)) { state.hidden[0] } else { state.through("view") };
        BoardView { centres_to_win: Some(number), ..(*board.open::<BoardView>().unwrap()).clone() }
    }

    fn report(_: &State, after: &State, _: &[Nothing], _: Viewer) -> Report {
        Report { title: after.through("report").to_string(), lines: Vec::new() }
    }

    fn imagine(_: &BoardView, _: u64) -> State {
        State { leak: String::new(), turn: 0, hidden: [0; 2], ending: None }
    }

    fn parse(_: &BoardView, line: &str) -> Result<u16, Refusal> {
        Ok(line.parse()?)
    }

    fn replaces(_: &u16, _: &u16) -> bool {
        true
    }

    fn check(_: &BoardView, _: &[u16], _: &u16) -> Result<(), Refusal> {
        Ok(())
    }

    fn choices(_: &BoardView, _: &[u16]) -> Vec<Choice<u16>> {
        Vec::new()
    }

    fn describe(_: &BoardView, order: &u16) -> String {
        order.to_string()
    }

    fn guidance(_: &BoardView, _: &[u16]) -> String {
        String::new()
    }
}

#[test]
fn the_leak_test_fails_for_each_leak_of_the_toy_and_passes_without_one() {
    for leak in LEAKS {
        let mut twins = Twins::of(&Toy, 2, &format!("leak={leak}"), [ENTROPY; 2]);
        twins.differ(0, &["1"], &["2"]);
        twins.resolve();
        twins.assert_known_to(0);
        assert_eq!(twins.leak(&[0]).is_some(), leak != "none", "leak={leak}");
    }
}

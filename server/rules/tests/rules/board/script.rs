//! Plays a scenario through the same checks and steps as a table.
//!
//! ```text
//! mad fallout=next-move                  the game, options, and players=N
//! at F1901M                              the phase to start in
//! given units fra: M par | ger: A mun    also centres, credits, capitals, missiles, wasteland
//! play fra: M par ! mun                  one phase; orders part with commas
//! then units                             the whole list, here empty; also dislodged, phase, ending
//! then centres ger: ber, kie             centres, credits and capitals: only the powers named
//! says M par ! mun => Fired at Munich    part of the refusal or the report for that order
//! ```

use brink_maps::{Phase, PowerId, europe};
use brink_protocol::games::board::BoardView;
use brink_protocol::games::mad::MadView;
use brink_protocol::games::nd1::Nd1View;
use brink_protocol::{Options, SeatId, Verdict, Viewer};
use brink_rules::{Position, Rules, Seeds, Setup, Step, StoredOrder};
use serde_json::{Value, json};

pub struct Table {
    pub rules: &'static dyn Rules,
    pub position: Position,
    pub step: Option<Step>,
    /// Each order of the last phase, with its refusal or its line in the report.
    said: Vec<(String, String)>,
}

/// `fra: A par, F bre | ger: A mun`
fn entries(text: &str) -> Vec<(&str, &str)> {
    let lists = text.split('|').filter_map(|list| list.split_once(':'));
    let items = lists
        .flat_map(|(power, items)| items.split(',').map(move |item| (power.trim(), item.trim())));
    items.filter(|(_, item)| !item.is_empty()).collect()
}

pub fn check(script: &str) -> Table {
    let mut lines = script.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut table = Table::start(lines.next().unwrap());
    for line in lines {
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (key, value) = rest.split_once(' ').unwrap_or((rest, ""));
        match verb {
            "at" => table.set("phase", rest),
            "given" => table.set(key, value),
            "play" => table.play(rest),
            "then" => table.expect(key, value, line),
            "says" => {
                let (order, part) = rest.split_once(" => ").unwrap();
                let found =
                    table.said.iter().any(|(said, text)| said == order && text.contains(part));
                assert!(found, "{line}: {:#?}", table.said);
            }
            _ => panic!("{line}"),
        }
    }
    table
}

impl Table {
    fn start(heading: &str) -> Self {
        let mut words = heading.split(' ');
        let rules = brink_rules::by_id(words.next().unwrap()).unwrap();
        let mut options = Options::parse(words).unwrap();
        let players = options.remove("players").map_or(7, |count| count.parse().unwrap());
        let position =
            rules.start(&Setup { options, players, seeds: Seeds::from_number(0) }).unwrap();
        Self { rules, position, step: None, said: Vec::new() }
    }

    /// Edits the stored form of the state.
    fn set(&mut self, key: &str, text: &str) {
        let (mut state, entries) = (self.position.to_json(), entries(text));
        let entries = || entries.iter().copied();
        if state.get("opening").is_some_and(|opening| opening == true) {
            state = self.position.resolve(&[]).after.to_json();
        }
        let board = if state.get("board").is_some() { &mut state["board"] } else { &mut state };
        match key {
            "phase" => board["phase"] = json!(text.parse::<Phase>().unwrap()),
            "units" => {
                board["pieces"] =
                    entries().map(|(owner, unit)| json!({"owner": owner, "unit": unit})).collect()
            }
            "centres" => board["owners"] = entries().map(|(owner, at)| (at, owner)).collect(),
            "wasteland" | "fallout" => state[key] = text.split(", ").collect(),
            "capitals" => state[key] = entries().collect(),
            "credits" => {
                let credits = || entries().map(|(power, n)| (power, n.parse::<u32>().unwrap()));
                state[key] = credits().collect();
                state["ledger"]["credits"] = credits().map(|(_, n)| n).sum::<u32>().into();
            }
            "missiles" => {
                let stack = |here| {
                    entries()
                        .filter(move |&(_, at)| at == here)
                        .map(|(owner, _)| json!({"owner": owner}))
                };
                state[key] = entries().map(|(_, at)| (at, stack(at).collect::<Value>())).collect();
                state["ledger"]["missiles"] = entries().count().into();
            }
            _ => panic!("given {key}"),
        }
        self.position = self.rules.load(&state).unwrap();
    }

    pub fn board(&self, viewer: Viewer) -> BoardView {
        let view = self.position.view(viewer);
        match view.game() {
            "mad" => view.open::<MadView>().unwrap().board.clone(),
            "nd1" => view.open::<Nd1View>().unwrap().board.clone(),
            _ => BoardView::clone(&view.open().unwrap()),
        }
    }

    pub fn seat(&self, power: &str) -> SeatId {
        let powers = self.board(Viewer::Public).powers;
        powers.iter().find(|view| view.id == PowerId::of(power)).unwrap().seat.unwrap()
    }

    fn play(&mut self, text: &str) {
        let (written, mut sealed) = (entries(text), Vec::new());
        self.said.clear();
        for seat in self.position.survivors() {
            let own = written.iter().filter(|(power, _)| self.seat(power) == seat);
            let lines: Vec<_> = own.map(|(_, line)| line.to_string()).collect();
            let review =
                self.rules.review(&self.position.view(Viewer::Seat(seat)), &lines).unwrap();
            for (line, verdict) in lines.into_iter().zip(review.verdicts) {
                if let Verdict::Refused { reason } = verdict {
                    self.said.push((line, format!("refused: {reason}")));
                }
            }
            sealed.extend(review.standing.into_iter().map(|text| StoredOrder {
                seat,
                text,
                received: 0,
            }));
        }
        let step = self.position.resolve(&sealed);
        assert_eq!(step.invariants(), Ok(()));
        self.said.extend(
            step.report(Viewer::Everything).lines.into_iter().map(|line| (line.order, line.text)),
        );
        (self.position, self.step) = (step.after.clone(), Some(step));
    }

    fn expect(&self, key: &str, text: &str, line: &str) {
        let (view, board) =
            (self.position.view(Viewer::Everything), self.board(Viewer::Everything));
        let (mad, nd1) = (|| view.open::<MadView>().unwrap(), || view.open::<Nd1View>().unwrap());
        let pair = |power: PowerId, item: &dyn ToString| (power.to_string(), item.to_string());
        let list = |items: Vec<String>| assert_eq!(items.join(", "), text, "{line}");
        let seat_name = |seat: &SeatId| {
            board.powers.iter().find(|p| p.seat == Some(*seat)).unwrap().id.to_string()
        };
        let mut found: Vec<_> = match key {
            "phase" => return assert_eq!(self.position.decision().phase, text, "{line}"),
            "awaited" => {
                return list(self.position.decision().awaited.iter().map(seat_name).collect());
            }
            "contenders" => {
                return list(self.position.contenders().iter().map(seat_name).collect());
            }
            "survivors" => return list(self.position.survivors().iter().map(seat_name).collect()),
            "ending" => {
                let ending = self.position.ending().into_iter();
                return list(
                    ending
                        .flat_map(|e| {
                            [format!("{:?}", e.kind)]
                                .into_iter()
                                .chain(e.winners.iter().map(seat_name))
                        })
                        .collect(),
                );
            }
            "wasteland" => return list(mad().wasteland.iter().map(ToString::to_string).collect()),
            "fallout" => return list(mad().fallout.iter().map(ToString::to_string).collect()),
            "units" => {
                board.units.iter().map(|piece| pair(piece.owner.unwrap(), &piece.unit)).collect()
            }
            "dislodged" => {
                board.dislodged.iter().map(|unit| pair(unit.owner, &unit.unit)).collect()
            }
            "centres" => board.owners.iter().map(|(at, &power)| pair(power, at)).collect(),
            "credits" => {
                nd1().credits.iter().map(|(&power, credits)| pair(power, credits)).collect()
            }
            "capitals" => nd1().capitals.iter().map(|(&power, at)| pair(power, at)).collect(),
            "missiles" => nd1()
                .missiles
                .iter()
                .flat_map(|(at, stack)| stack.iter().map(move |&p| pair(p, at)))
                .collect(),
            _ => panic!("{line}"),
        };
        if ["centres", "credits", "capitals"].contains(&key) {
            found.retain(|(power, _)| text.contains(&format!("{power}:")));
        }
        let mut expected: Vec<_> =
            entries(text).into_iter().map(|(power, item)| (power.into(), item.into())).collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{line}: {:#?}", self.said);
    }
}

/// The first centres of the board in alphabetical order, less some, to write a large holding.
pub fn centres(count: usize, but: &str) -> String {
    let ids = europe().centres().map(|id| id.to_string()).filter(|id| !but.contains(id));
    ids.take(count).collect::<Vec<_>>().join(", ")
}

/// One test for each named script.
macro_rules! scenarios {
    ($($name:ident: $script:expr;)*) => {$(
        #[test]
        fn $name() {
            $crate::board::script::check(&$script);
        }
    )*};
}
pub(crate) use scenarios;

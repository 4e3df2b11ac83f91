//! Nuclear Risk. A scenario sets up a position and its dice, and then plays orders by power.

mod dice;
mod interruptions;
mod notation;
mod rulings;
mod short_tables;
mod source;

use brink_maps::{PowerId, ProvinceId};
use brink_protocol::games::risk::{Contamination, Prompt, RiskView};
use brink_protocol::{EndingKind, Options, SeatId, Viewer};
use brink_rules::risk::{NuclearRisk, roll};
use brink_rules::{Position, Rules, Seeds, Setup, Step};
use serde_json::{Value, json};

#[derive(Clone)]
struct Game {
    position: Position,
    /// Every line reported so far.
    log: Vec<String>,
}

fn opening(players: u8, options: &str, seed: u64) -> Game {
    let options = Options::parse(options.split_whitespace()).unwrap();
    let setup = Setup { options, players, seeds: Seeds::from_number(seed) };
    Game { position: NuclearRisk.start(&setup).unwrap(), log: Vec::new() }
}

/// Spring 1901 with only these units (`fra: A par, F bre; ger: A mun`) and no nukes. The powers
/// go in the order named.
fn game(units: &str) -> Game {
    opening(7, "nukes_each=0", 0).units(units)
}

fn at(code: &str) -> ProvinceId {
    ProvinceId::of(code)
}

impl Game {
    fn edit(mut self, change: impl FnOnce(&mut Value)) -> Self {
        let mut state = self.position.to_json();
        change(&mut state);
        self.position = NuclearRisk.load(&state).unwrap();
        self
    }

    fn units(self, units: &str) -> Self {
        let (mut pieces, mut order) = (Vec::new(), Vec::new());
        for (power, units) in units.split("; ").map(|part| part.split_once(": ").unwrap()) {
            pieces.extend(units.split(", ").map(|unit| json!({"owner": power, "unit": unit})));
            order.extend(self.seat_of(power).filter(|seat| !order.contains(seat)));
        }
        let rest: Vec<_> =
            SeatId::all(self.view().order.len()).filter(|it| !order.contains(it)).collect();
        order.extend(rest);
        self.edit(|state| {
            (state["board"]["pieces"], state["order"]) = (json!(pieces), json!(order))
        })
    }

    /// Moves a counter from the stockpile to the arsenal of each power named.
    fn armed(self, powers: &str) -> Self {
        powers.split(' ').fold(self, |game, power| {
            let (seat, nukes, stockpile) =
                (game.seat(power), game.nukes(power), game.view().stockpile);
            game.edit(|state| {
                state["players"][seat.index()]["nukes"] = json!(nukes + 1);
                state["stockpile"] = json!(stockpile - 1);
            })
        })
    }

    /// Finds a seed whose first rolls are these.
    fn dice(self, rolls: &[u8]) -> Self {
        let seeds = (0..).map(|number| Seeds::from_number(number).dice);
        let fits = |seed: &[u8; 32]| (0..).zip(rolls).all(|(n, &pips)| roll(seed, n) == pips);
        let seed = seeds.into_iter().find(fits).unwrap();
        self.edit(|state| state["cup"]["seed"] = json!(hex::encode(seed)))
    }

    fn fall(self) -> Self {
        self.edit(|state| state["board"]["phase"] = json!("F1901M"))
    }

    /// Gives centres to a power; `-` makes them neutral.
    fn owning(self, power: &str, centres: &str) -> Self {
        self.edit(|state| {
            let owners = state["board"]["owners"].as_object_mut().unwrap();
            for centre in centres.split(' ') {
                match power {
                    "-" => owners.remove(centre),
                    _ => owners.insert(centre.into(), json!(power)),
                };
            }
        })
    }

    /// Takes every centre off the board but these.
    fn only_centres(self, kept: &str) -> Self {
        self.edit(|state| {
            state["board"]["owners"]
                .as_object_mut()
                .unwrap()
                .retain(|centre, _| kept.contains(centre));
        })
    }

    fn take(&mut self, step: Step) -> &mut Self {
        step.invariants().unwrap();
        self.log.extend(step.report(Viewer::Public).lines.into_iter().map(|line| line.text));
        // Every scenario goes through the stored form, as after a restart.
        self.position = NuclearRisk.load(&step.after.to_json()).unwrap();
        assert_eq!(self.position.view(Viewer::Public), step.after.view(Viewer::Public));
        assert_eq!(self.position.decision(), step.after.decision());
        self
    }

    #[track_caller]
    fn act(&mut self, power: &str, order: &str) -> &mut Self {
        match self.position.act(self.seat(power), order) {
            Ok((_, step)) => self.take(step),
            Err(refusal) => panic!("{power}: {order}: {refusal}\n{:#?}", self.log),
        }
    }

    #[track_caller]
    fn refusal(&self, power: &str, order: &str) -> String {
        self.position.act(self.seat(power), order).err().expect("the order is refused").0
    }

    /// The clock runs out.
    fn silence(&mut self) -> &mut Self {
        self.take(self.position.resolve(&[]))
    }

    fn silence_until(&mut self, phase: &str) -> &mut Self {
        while self.phase() != phase && self.ending().is_none() {
            self.silence();
        }
        self
    }

    fn view(&self) -> RiskView {
        (*self.position.view(Viewer::Public).open::<RiskView>().unwrap()).clone()
    }

    fn phase(&self) -> String {
        self.position.decision().phase
    }

    fn seat_of(&self, power: &str) -> Option<SeatId> {
        self.view().board.powers.iter().find(|it| it.id == PowerId::of(power)).unwrap().seat
    }

    fn seat(&self, power: &str) -> SeatId {
        self.seat_of(power).unwrap()
    }

    fn powers(&self, seats: &[SeatId]) -> String {
        let powers = self.view().board.powers;
        let first = |&seat| powers.iter().find(|it| it.seat == Some(seat)).unwrap().id.to_string();
        seats.iter().map(first).collect::<Vec<_>>().join(" ")
    }

    /// `go fra`, `window eng ger`.
    fn prompt(&self) -> String {
        let prompt = self.view().prompt;
        let kind = match prompt {
            Prompt::Go(_) => "go",
            Prompt::Help(_) => "help",
            Prompt::Window { .. } => "window",
            Prompt::Retreat(_) => "retreat",
            Prompt::Mutants { .. } => "mutants",
            Prompt::Builds(_) => "builds",
            Prompt::Over => return "over".into(),
        };
        format!("{kind} {}", self.powers(prompt.awaited()))
    }

    /// A power's units, with a star on each used one.
    fn of(&self, power: &str) -> String {
        let view = self.view();
        let own = view.board.units.iter().filter(|it| it.owner == Some(PowerId::of(power)));
        let star = |at| if view.used.contains(&at) { "*" } else { "" };
        let mut units: Vec<_> =
            own.map(|it| format!("{}{}", it.unit, star(it.unit.province()))).collect();
        units.sort();
        units.join(", ")
    }

    fn nukes(&self, power: &str) -> u8 {
        self.view().players[self.seat(power).index()].nukes
    }

    fn owner(&self, centre: &str) -> String {
        self.view().board.owners.get(&at(centre)).map_or("-".into(), ToString::to_string)
    }

    fn contamination(&self, region: &str) -> Option<Contamination> {
        self.view().contamination.get(&at(region)).copied()
    }

    fn ending(&self) -> Option<(EndingKind, String)> {
        self.position.ending().map(|ending| (ending.kind, self.powers(&ending.winners)))
    }

    #[track_caller]
    fn said(&self, words: &str) {
        assert!(self.log.iter().any(|line| line.contains(words)), "{words}: {:#?}", self.log);
    }
}

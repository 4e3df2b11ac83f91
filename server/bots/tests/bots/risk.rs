//! Whole games of Nuclear Risk, watched for what no single state can show.

use std::collections::BTreeSet;

use brink_bots::{Level, Outcome, Simulation};
use brink_maps::ProvinceId;
use brink_protocol::games::risk::RiskView;
use brink_protocol::{Options, Viewer};
use brink_rules::risk::{Event, NuclearRisk, verify_dice};
use brink_rules::{Position, Rules, Step};

fn events(step: &Step) -> Vec<Event> {
    serde_json::from_value(step.events_json()).unwrap()
}

/// Follows each unit through the events, apart from the game's own record of which are used.
#[derive(Default)]
struct Umpire {
    acted: BTreeSet<ProvinceId>,
    retreater_has_acted: bool,
}

impl Umpire {
    fn watch(&mut self, step: &Step) {
        for event in events(step) {
            let won = brink_rules::Event::kind(&event) != "attack_lost";
            match &event {
                Event::Moved { action, .. }
                | Event::Cleaned { action, .. }
                | Event::Battle { action, .. } => {
                    let (from, to) = (action.unit.province(), action.to.province);
                    for unit in action.helpers().chain([from]) {
                        assert!(self.acted.insert(unit), "{unit} acts twice in {event:?}");
                    }
                    if won {
                        self.acted.remove(&from);
                        self.retreater_has_acted = self.acted.remove(&to);
                        self.acted.extend((!matches!(event, Event::Cleaned { .. })).then_some(to));
                    }
                }
                Event::Retreated { to, .. } if self.retreater_has_acted => {
                    self.acted.insert(to.province);
                }
                Event::Nuked { at, .. } => {
                    self.acted.remove(at);
                }
                Event::Season(_) => self.acted.clear(),
                _ => {}
            }
        }
        if step.after.ending().is_some() {
            let view = step.after.view(Viewer::Public).open::<RiskView>().unwrap();
            assert_eq!(verify_dice(&view.dice, view.dice.seed), Ok(view.dice.rolls.len()));
        }
    }
}

/// Game `number` of a series that runs through the table sizes and the mixes of levels.
fn play(number: u64, years: u32, mut watcher: impl FnMut(&Position, &Step)) -> Outcome {
    let options = Options::default().with("short_table", "rulebook").with("turn_limit", years);
    let players = [7, 7, 6, 5, 7, 4, 3, 2][number as usize % 8];
    let (random, greedy) = (Level::Random, Level::Greedy);
    let mixes: [&[Level]; 3] = [&[greedy, random, random, greedy], &[random], &[greedy]];
    let levels = mixes[number as usize % 3];
    let games = Simulation::new(&NuclearRisk, &options, Some(players), levels).unwrap();
    let mut umpire = Umpire::default();
    let watch = |before: &Position, step: &Step| {
        umpire.watch(step);
        watcher(before, step);
    };
    games.watch(1, number, watch).unwrap()
}

#[test]
fn games_keep_their_counters_and_no_unit_acts_twice() {
    let outcomes: Vec<Outcome> = (0..8).map(|number| play(number, 4, |_, _| {})).collect();
    for kind in
        ["attack_won", "attack_lost", "retreat", "help_given", "strike", "clean_up", "build"]
    {
        assert!(outcomes.iter().any(|outcome| outcome.counts.contains_key(kind)), "no {kind}");
    }
}

#[test]
fn every_choice_is_legal_as_spelt_and_an_imagined_state_fits_its_view() {
    let mut steps = 0..;
    play(1, 3, |position, _| {
        if steps.next().unwrap() % 9 != 0 {
            return;
        }
        let seat = position.decision().awaited[0];
        let view = position.view(Viewer::Seat(seat));
        let mut choices = NuclearRisk.choices(&view, &[]).unwrap();
        choices.sort_by(|a, b| a.path.cmp(&b.path));
        for pair in choices.windows(2) {
            assert!(!pair[1].path.starts_with(&pair[0].path), "{pair:?}");
        }
        for choice in choices
            .iter()
            .filter(|it| !it.order.starts_with("nuke") || it.order.starts_with("nuke n"))
        {
            assert_eq!(
                position.act(seat, &choice.order).map(|(order, _)| order),
                Ok(choice.order.clone())
            );
        }
        let imagined = NuclearRisk.imagine(&view, 5).unwrap();
        imagined.invariants().unwrap();
        let mut seen = (*imagined.view(Viewer::Seat(seat)).open::<RiskView>().unwrap()).clone();
        let real = view.open::<RiskView>().unwrap();
        assert_ne!(seen.dice.commitment, real.dice.commitment);
        seen.dice.commitment = real.dice.commitment;
        assert_eq!(seen, *real);
    });
}

#[test]
#[ignore = "a long run: add --release -- --ignored --nocapture"]
fn five_hundred_games() {
    let (mut counts, mut largest) = (std::collections::BTreeMap::<String, u64>::new(), 0);
    for number in 0..500 {
        let mut last = None;
        let outcome = play(number, 40, |position, step| {
            last = Some(position.clone());
            for event in events(step) {
                if let Event::Battle { dice, .. } = &event {
                    let kind = brink_rules::Event::kind(&event);
                    *counts.entry(format!("{kind} with {}", dice.len())).or_default() += 1;
                }
            }
        });
        largest = largest.max(last.unwrap().to_json().to_string().len());
        *counts.entry(format!("ended in {:?}", outcome.end)).or_default() += 1;
        for (kind, count) in outcome.counts {
            *counts.entry(kind.into()).or_default() += count;
        }
    }
    println!("{counts:#?}\nlargest final state: {largest} bytes");
}

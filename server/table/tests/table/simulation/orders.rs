//! Random players, who choose from all the legal orders and mistype some.

use std::hash::{DefaultHasher, Hash, Hasher};

use brink_maps::{Map, ProvinceId};
use brink_protocol::games::nwo::NwoView;
use brink_protocol::{Payload, Verdict};
use brink_rules::{Choice, Click, Rules, Timing};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};

/// Words that some game's orders use, and some that none does.
const VERBS: [&str; 12] = ["D", "B", "H", "S", "C", "R", "-", "->", "via", "with", "at", "?"];
const NONSENSE: [&str; 8] = ["pra", "zzz", "spo", "stp/xc", "ü", "0", "-1", "99999999999"];

pub struct Players {
    dice: StdRng,
    /// Left to chance, units on a large map seldom meet. So they crowd towards this province, which
    /// is a pole as often as not.
    magnet: Option<ProvinceId>,
    /// Legal orders from earlier, whoever's they were.
    seen: Vec<String>,
}

fn provinces(choice: &Choice<String>) -> Vec<ProvinceId> {
    let province = |click: &Click| if let Click::Province(id) = click { Some(*id) } else { None };
    choice.path.iter().filter_map(province).collect()
}

impl Players {
    pub fn new(seed: u64) -> Self {
        Self { dice: StdRng::seed_from_u64(seed), magnet: None, seen: vec!["A par H".to_owned()] }
    }

    /// A set of legal orders for the decision after that many steps.
    pub fn orders(&mut self, rules: &dyn Rules, view: &Payload, steps: usize) -> Vec<String> {
        let map = rules.board_in(view).and_then(|board| brink_maps::by_id(&board.map));
        let mut choices = rules.choices(view, &[]).unwrap();
        choices.shuffle(&mut self.dice);
        self.seen.extend(choices.iter().take(3).map(|choice| choice.order.clone()));
        self.seen.drain(..self.seen.len().saturating_sub(300));
        if choices.first().is_some_and(|it| rules.timing(view, &it.order) != Some(Timing::Sealed)) {
            let acts = usize::from(self.dice.random_bool(0.8));
            return choices.into_iter().take(acts).map(|choice| choice.order).collect();
        }
        if let Some(map) = map.filter(|_| self.dice.random_bool(0.8)) {
            self.favour_the_magnet(map, &mut choices, steps);
        }
        // The first choice for each unit, city or button, and then what no list can hold.
        let mut starts = Vec::new();
        choices.retain(|it| {
            !starts.contains(&it.path[0]) && {
                starts.push(it.path[0].clone());
                true
            }
        });
        let mut lines: Vec<String> = choices.into_iter().map(|choice| choice.order).collect();
        lines.retain(|_| self.dice.random_bool(0.9));
        lines.extend(map.map(|map| self.unlisted(map, view)).unwrap_or_default());
        let verdicts = rules.review(view, &lines).unwrap().verdicts.into_iter();
        let accepted =
            |verdict| if let Verdict::Accepted { order } = verdict { Some(order) } else { None };
        verdicts.filter_map(accepted).collect()
    }

    /// Puts first the moves that come nearest. Of the orders that end there, all the players favour
    /// those from one neighbour, so that an attack gets support.
    fn favour_the_magnet(&mut self, map: &Map, choices: &mut [Choice<String>], steps: usize) {
        let magnet = *self.magnet.get_or_insert_with(|| {
            let poles: Vec<_> = map.provinces().iter().filter(|it| it.pole).collect();
            let pole = poles.choose(&mut self.dice).copied().filter(|_| self.dice.random_bool(0.7));
            pole.or(map.provinces().choose(&mut self.dice)).unwrap().id
        });
        choices.sort_by_cached_key(|choice| match provinces(choice)[..] {
            [.., from, to] if to == magnet && from != to => {
                let mut favour = DefaultHasher::new();
                (from, steps).hash(&mut favour);
                (0, favour.finish())
            }
            [at] if at == magnet => (0, 0),
            [_, to] => (map.distance(to, magnet), 0),
            _ => (u16::MAX, 0),
        });
    }

    /// Trades, votes and loans, of which there are too many to list. Most are not legal just now.
    fn unlisted(&mut self, map: &Map, view: &Payload) -> Vec<String> {
        // Trades need both parties, so they are all among a few.
        let few = &map.powers()[..map.powers().len().min(7)];
        let [a, b, c] = [(); 3].map(|()| few.choose(&mut self.dice).unwrap().id);
        let (centre, amount) = (
            map.centres().nth(self.dice.random_range(0..34)).unwrap(),
            self.dice.random_range(1..15),
        );
        let mut lines = vec![
            format!("give tech to {a}"),
            format!("accept tech from {b}"),
            format!("accept tech from {c}"),
            format!("give {amount} credits to {a}"),
            format!("nominate {a} {b} {c}"),
            format!("default {}", ["army", "fleet", "bank"].choose(&mut self.dice).unwrap()),
            format!("lend {amount} {a} for NM {centre} B"),
            format!("A {centre} B on loan"),
        ];
        for coalition in view.open::<NwoView>().iter().flat_map(|view| &view.coalitions) {
            let ([a, b, c], way) =
                (coalition.members, ["vote yes", "vote no", "secret vote"].choose(&mut self.dice));
            lines.push(format!("{} {a} {b} {c}", way.unwrap()));
        }
        lines.retain(|_| self.dice.random());
        lines
    }

    /// A few lines as careless people type them.
    pub fn slips(&mut self) -> Vec<String> {
        (0..6).map(|_| self.slip()).collect()
    }

    fn slip(&mut self) -> String {
        let dice = &mut self.dice;
        let mut words: Vec<&str> = self.seen.choose(dice).unwrap().split(' ').collect();
        let other: Vec<&str> = self.seen.choose(dice).unwrap().split(' ').collect();
        let (at, nonsense, verb) = (
            dice.random_range(0..words.len()),
            NONSENSE.choose(dice).unwrap(),
            VERBS.choose(dice).unwrap(),
        );
        match dice.random_range(0..7) {
            0 => words[at] = nonsense,
            1 => words[at] = other.choose(dice).unwrap(),
            2 => words.truncate(at),
            3 => words.insert(at, verb),
            4 | 5 => words = vec![words[0], nonsense, verb],
            _ => {}
        }
        words.join(" ")
    }
}

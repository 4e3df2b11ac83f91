//! No order text can panic, in any game, option or phase. Games are played on by the mutated
//! orders that get through, so those are adjudicated too.

use std::collections::BTreeSet;

use brink_protocol::{Options, Payload, SeatId, Verdict, Viewer};
use brink_rules::{Position, Rules, Seeds, Setup, Step, StoredOrder, Timing};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const LONGEST_REFUSAL: usize = 200;

/// Every kind of order in any game, those that `choices` leaves out included. `@` is a province,
/// `%` a power, `#` a number and `U` a unit's letter. `pra` looks like an id, but Europe lacks it.
const SHAPES: &str = "U @ H|U @ - @|U @ - @ via convoy|U @ S U @|U @ S U @ - @|U @ C U @ - @|U @ R @\
    |U @ D|U @ B|U @/nc B|U @ - @/ec|waive|build @|@ - @|%: U @ - @|M @ ! @|NM# @ - @|NM @ B on loan\
    |U @ B on loan|give NM# @ %|capital @|lend # %|lend # % from %|lend # % for U @ B|N @ ! @\
    |N @ B fast|W @ D T @|W @ D P @|T @ B|P @ B|T @ - @|T @ bomb|T @ IED|P @ raid @|P @ attack @\
    |CTU @ B|CTU# @ - @|CTU# @ D|detonate @|repair @|repair @ with credit|bank|extend range\
    |start nuke|build nuke|default fleet|give tech to %|accept tech from %|give # credits to %\
    |nominate % % %|vote yes % % %|vote no to the rest|secret vote % % %|U @ - @ with @, @\
    |U @ - @ via @, @ with @|nuke @|mutant U @|build nuke for %|yes|no|always pass|fire # at @\
    |fire # at @ from @|defend @ #|build # nukes in @|industry @\
    |A pra D|A pra B|A pra - @|U @ - pra|U @ S A pra|U @ C A pra - @|U @ R pra|N pra ! @|T pra B";

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "255",
    "65535",
    "65536",
    "100000",
    "4294967295",
    "99999999999999999999",
    "-1",
];
const LETTERS: &[&str] = &["A", "F", "W", "N", "M", "NM", "T", "P"];
/// Names that are no province's, that are the other map's, or that many share.
const STRANGERS: &[&str] = &[
    "pra", "zzz", "par", "spo", "swi", "him", "gul", "nor", "sou", "a", "b3", "é1", "İ", "ß",
    "\u{0}", "/", "(", ":", "!",
];

struct Typist {
    dice: ChaCha8Rng,
    places: Vec<String>,
    powers: Vec<String>,
}

impl Typist {
    fn new(rules: &dyn Rules, view: &Payload, seed: u64) -> Self {
        let (mut places, mut powers) = (Vec::new(), vec!["Avaria".to_owned()]);
        match rules.board_in(view).and_then(|board| brink_maps::by_id(&board.map)) {
            Some(map) => {
                places.extend(
                    map.provinces().iter().flat_map(|it| [it.id.to_string(), it.name.clone()]),
                );
                powers = map
                    .powers()
                    .iter()
                    .flat_map(|it| [it.id.to_string(), it.name.clone()])
                    .collect();
            }
            None => places.extend(
                ["Alder", "Amber", "Basalt", "Cairn", "Jarl", "a1", "c11"].map(String::from),
            ),
        }
        Self { dice: ChaCha8Rng::seed_from_u64(seed), places, powers }
    }

    fn pick(&mut self, words: &[&str]) -> String {
        words.choose(&mut self.dice).map_or(String::new(), |word| word.to_string())
    }

    /// `known` are words of the legal orders, so that most names are of the seat's own units.
    fn word(&mut self, kind: char, known: &[&str]) -> String {
        match (kind, self.dice.random_range(0..10)) {
            ('#', _) => self.pick(NUMBERS),
            ('U', _) => self.pick(LETTERS),
            (_, 0 | 1) => self.pick(STRANGERS),
            ('%', 3..) | ('@', 2) => self.powers.choose(&mut self.dice).unwrap().clone(),
            ('@', 5..) if !known.is_empty() => self.pick(known),
            _ => self.places.choose(&mut self.dice).unwrap().clone(),
        }
    }

    fn fill(&mut self, shape: &str, known: &[&str]) -> String {
        let shape = shape.replace("CTU", "ctu").replace("U ", "$ ").replace("ctu", "CTU");
        let piece = |c| match c {
            '@' | '%' | '#' => self.word(c, known),
            '$' => self.word('U', known),
            _ => c.to_string(),
        };
        shape.chars().map(piece).collect()
    }

    fn mutate(&mut self, line: &str, known: &[&str]) -> String {
        let mut words: Vec<String> = line.split(' ').map(String::from).collect();
        let at = self.dice.random_range(0..words.len());
        match self.dice.random_range(0..8) {
            0 => drop(words.remove(at)),
            1 => words.shuffle(&mut self.dice),
            2 => words[at] = words[at].repeat(self.dice.random_range(2..80)),
            3 => words[at] = self.word('#', known),
            4 => words[at] = self.word('U', known),
            5 => words.insert(at, self.word('@', known)),
            _ => words[at] = self.word('@', known),
        }
        words.join(" ")
    }

    /// Some legal orders, as many again with a slip in each, and one line of every shape.
    fn message(&mut self, legal: &[String]) -> Vec<String> {
        let mut lines: Vec<String> = legal.choose_multiple(&mut self.dice, 12).cloned().collect();
        let sample = lines.clone();
        let known: Vec<&str> =
            sample.iter().flat_map(|it| it.split(' ')).filter(|it| it.len() > 2).collect();
        lines.extend(sample.iter().map(|line| self.mutate(line, &known)));
        lines.extend(SHAPES.split('|').map(|shape| self.fill(shape, &known)));
        lines.shuffle(&mut self.dice);
        lines
    }
}

/// Gives the orders that stand. A message is not read past its fortieth refused line, so the lines
/// go in batches first.
fn read(rules: &dyn Rules, view: &Payload, lines: &[String]) -> Vec<String> {
    let sound: Vec<_> = lines.chunks(40).flat_map(|batch| read_batch(rules, view, batch)).collect();
    rules.review(view, lines).unwrap();
    rules.review(view, &sound).unwrap().standing
}

/// Sends a message down every path that takes order text.
fn read_batch(rules: &dyn Rules, view: &Payload, lines: &[String]) -> Vec<String> {
    let review = rules.review(view, lines).unwrap();
    for ((line, verdict), timing) in
        lines.iter().zip(&review.verdicts).zip(rules.timings(view, lines))
    {
        assert_eq!(rules.timing(view, line).unwrap_or(Timing::Sealed), timing, "{line}");
        rules.describe(view, line);
        if let Verdict::Refused { reason } = verdict {
            assert!((1..=LONGEST_REFUSAL).contains(&reason.chars().count()), "{line}: {reason}");
        }
    }
    rules.guidance(view, lines).unwrap();
    let again = rules.review(view, &review.standing).unwrap();
    assert_eq!(again.standing, review.standing, "a stored draft must stand as it is");
    review.standing
}

fn step(rules: &dyn Rules, position: &Position, typist: &mut Typist) -> Step {
    let mut seats: Vec<SeatId> = position.decision().awaited;
    seats.shuffle(&mut typist.dice);
    seats.truncate(3);
    let bystander = *position.survivors().choose(&mut typist.dice).unwrap();
    seats.extend((!seats.contains(&bystander)).then_some(bystander));
    if typist.dice.random_ratio(1, 8) {
        read(rules, &position.view(Viewer::Public), &typist.message(&[]));
    }
    let mut sealed = Vec::new();
    for seat in seats {
        let view = position.view(Viewer::Seat(seat));
        let legal: Vec<String> =
            rules.choices(&view, &[]).unwrap().into_iter().map(|it| it.order).collect();
        let lines = typist.message(&legal);
        let standing = read(rules, &view, &lines);
        rules.choices(&view, &standing).unwrap();
        if rules.timings(&view, &standing).iter().any(|&timing| timing != Timing::Sealed) {
            // Nukes are most of the legal orders, and would end the game before its first winter.
            let wanted =
                |line: &&String| !line.starts_with("nuke") || typist.dice.random_ratio(1, 20);
            match lines.iter().filter(wanted).find_map(|line| position.act(seat, line).ok()) {
                Some((_, step)) if typist.dice.random_ratio(4, 5) => return step,
                _ => break,
            }
        }
        sealed.extend(standing.into_iter().map(|text| StoredOrder { seat, text, received: 0 }));
    }
    position.resolve(&sealed)
}

/// Plays on from a position, and gives the kinds of decision that it met.
fn play(rules: &dyn Rules, mut position: Position, seed: u64, steps: u32) -> BTreeSet<String> {
    let mut typist = Typist::new(rules, &position.view(Viewer::Public), seed);
    let mut met = BTreeSet::new();
    for _ in 0..steps {
        let phase = position.decision().phase;
        let step = step(rules, &position, &mut typist);
        assert_eq!(step.invariants(), Ok(()), "{} seed {seed} in {phase}", rules.info().id);
        step.report(Viewer::Seat(SeatId(0)));
        met.insert(format!("{:?}", position.decision().clock));
        position = step.after;
        if position.ending().is_some() {
            read(rules, &position.view(Viewer::Seat(SeatId(0))), &typist.message(&[]));
            break;
        }
    }
    met
}

/// `BRINK_TEXT_SEEDS` makes it a longer check.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("BRINK_TEXT_SEEDS").map_or(1, |seeds| seeds.parse().expect("a number"))
}

fn check(game: &str, tables: &[(u8, &str)], steps: u32, kinds: &[&str]) {
    let (rules, mut met) = (brink_rules::by_id(game).unwrap(), BTreeSet::new());
    for seed in seeds() {
        for &(players, options) in tables {
            let options = Options::parse(options.split_whitespace()).unwrap();
            let start = rules.start(&Setup { options, players, seeds: Seeds::from_number(seed) });
            met.extend(play(rules, start.unwrap(), seed, steps));
        }
    }
    assert!(kinds.iter().all(|&kind| met.contains(kind)), "{met:?}");
}

const BOARD_TABLES: &[(u8, &str)] = &[
    (7, ""),
    (7, "fog=true"),
    (2, "short_table=rulebook fog=true"),
    (5, "short_table=rulebook turn_limit=2"),
];
const EVERY_PHASE: &[&str] = &["Moves", "Retreats", "Builds"];

#[test]
fn standard() {
    check("standard", &[BOARD_TABLES, &[(7, "rulebook=1971")]].concat(), 11, EVERY_PHASE);
}

#[test]
fn mad() {
    check("mad", BOARD_TABLES, 13, EVERY_PHASE);
}

#[test]
fn nuclear_diplomacy() {
    check("nd1", BOARD_TABLES, 13, EVERY_PHASE);
}

#[test]
fn nuclear_risk() {
    let tables = [(7, ""), (2, "short_table=rulebook nukes_each=7")];
    check("nuclear-risk", &tables, 100, &["Moves", "Retreats", "Builds", "Seconds(5)"]);
}

#[test]
fn cities() {
    check("cities", &[(3, "cities=2"), (10, "storage=cities centres=industry")], 8, &["Moves"]);
}

#[test]
fn new_world_order() {
    check(
        "nwo",
        &[(42, "first_vote_year=2010"), (42, "hidden_units=false")],
        7,
        &["Moves", "Builds"],
    );
}

#[test]
fn new_world_order_with_hidden_units_and_a_retreat() {
    let staged = "usa: only gbr zaf cub ken, N was, W bur, CTU was, credits 3, production 1; \
                  gbr: F fal; zaf: F agu, F bou; cub: T bur, bomb prs, with gbr usa; ken: P eng";
    let mut game = crate::nwo::at("S2021M", staged);
    let spring = game.position.clone();
    game.play("gbr: F fal - spo; usa: vote no to the rest")
        .play("zaf: F agu - spo, F bou S F agu - spo");
    for seed in seeds() {
        play(&brink_rules::nwo::Nwo, spring.clone(), seed, 5);
        assert!(play(&brink_rules::nwo::Nwo, game.position.clone(), seed, 5).contains("Retreats"));
    }
}

//! The leak test. Twin tables differ only in a secret, with ids, clock and rolls scripted. Whoever
//! may not know the secret must get the same bytes at the same times from both.

mod board;
mod cities;
mod deals;
mod envoys;
mod evening;
mod nwo;
mod refusals;
mod risk;
mod table;
pub mod toy;

use brink_protocol::{NewTable, Request, Time, Viewer};
use brink_rules::Rules;
use brink_table::Entropy;

use crate::rig::{ENTROPY, MASTER, Rig, SPECTATOR, STRANGER, Who, wanted};

pub struct Twins {
    pub a: Rig,
    pub b: Rig,
    /// Bytes of the first table that count as the same as the second's.
    masked: Option<[Vec<u8>; 2]>,
}

impl Twins {
    /// Two started games with a person in every seat, a game master and a spectator. The feed has
    /// no delay, so that it cannot hide a leak.
    pub fn new(game: &str, players: u8, options: &str) -> Self {
        Self::with_entropy(game, players, options, [ENTROPY; 2])
    }

    /// Twins whose seeds differ.
    pub fn with_entropy(game: &str, players: u8, options: &str, entropy: [Entropy; 2]) -> Self {
        Self::of(brink_rules::by_id(game).unwrap(), players, options, entropy)
    }

    pub fn of(
        rules: &'static dyn Rules,
        players: u8,
        options: &str,
        entropy: [Entropy; 2],
    ) -> Self {
        let wanted = wanted(rules.info().id, players, &format!("delay_seconds=0 {options}"));
        let wanted = NewTable { game_master: true, ..wanted };
        let [a, b] = entropy
            .map(|entropy| Rig::create(rules, &wanted, entropy).unwrap().start_with(u8::MAX));
        Self { a, b, masked: None }
    }

    /// For the dice commitment alone: its bytes on the wire at each table.
    pub fn mask(&mut self, a: &[u8], b: &[u8]) {
        assert_eq!(a.len(), b.len());
        self.masked = Some([a.to_vec(), b.to_vec()]);
    }

    /// Does the same at both tables.
    pub fn both(&mut self, play: impl Fn(&mut Rig)) {
        play(&mut self.a);
        play(&mut self.b);
    }

    /// The same legal orders at both tables.
    #[track_caller]
    pub fn order(&mut self, who: Who, orders: &[&str]) {
        self.differ(who, orders, orders);
    }

    /// Different legal orders at the two tables.
    #[track_caller]
    pub fn differ(&mut self, who: Who, a: &[&str], b: &[&str]) {
        self.a.order(who, a);
        self.b.order(who, b);
    }

    /// Tries orders that may be refused, as a player fishing for a secret would, then puts the
    /// draft back. Its receipts are compared with everything else.
    pub fn fish(&mut self, who: Who, orders: &[&str]) {
        self.both(|rig| {
            let draft = rig.you(who).orders;
            for order in orders {
                rig.submit(who, &[order], false);
            }
            rig.order(who, &draft.iter().map(String::as_str).collect::<Vec<_>>());
        });
    }

    /// Everyone awaited says ready, and a second passes.
    #[track_caller]
    pub fn resolve(&mut self) {
        self.a.resolve();
        self.b.resolve();
        self.both(|rig| rig.wait(1));
    }

    /// Fails if anyone but these people, or the lobby, has been able to tell the tables apart.
    #[track_caller]
    pub fn assert_secret_from_all_but(&mut self, knowers: &[Who]) {
        if let Some(leak) = self.leak(knowers) {
            panic!("{leak}");
        }
    }

    /// Fails unless this person can tell the tables apart: the secret is real, or is now out.
    #[track_caller]
    pub fn assert_known_to(&mut self, who: Who) {
        assert!(self.difference(who).is_some(), "person {who} cannot tell the tables apart");
    }

    pub fn leak(&mut self, knowers: &[Who]) -> Option<String> {
        let seats = 0..self.a.info(SPECTATOR).seats.len() as u8;
        let mut others =
            seats.chain([SPECTATOR, MASTER, STRANGER]).filter(|who| !knowers.contains(who));
        let leak = others.find_map(|who| self.difference(who));
        leak.or_else(|| {
            (self.a.listings != self.b.listings).then(|| "the lobby rows differ".to_owned())
        })
    }

    /// Asks every route as this person, then compares all that they have ever heard.
    fn difference(&mut self, who: Who) -> Option<String> {
        self.both(|rig| probe(rig, who));
        let (a, b) = (self.a.screen(who), self.b.screen(who));
        let (mut a_bytes, b_bytes) = (a.bytes(), b.bytes());
        if let Some([from, to]) = &self.masked {
            a_bytes.iter_mut().for_each(|(_, bytes)| replace(bytes, from, to));
        }
        let at =
            (0..a_bytes.len().max(b_bytes.len())).find(|&i| a_bytes.get(i) != b_bytes.get(i))?;
        let [a, b] = [a, b].map(|screen| {
            format!("{:?}", screen.heard.get(at).map(|(Time(ms), update)| (ms, update)))
        });
        let from = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count().saturating_sub(200);
        let [a, b] = [a, b].map(|text| text.chars().skip(from).take(500).collect::<String>());
        Some(format!("person {who} can tell the tables apart at message {at}:\n  ...{a}\n  ...{b}"))
    }
}

/// Every request that reads.
pub fn probe(rig: &mut Rig, who: Who) {
    let other = Viewer::Seat(brink_protocol::SeatId(u8::from(who == 0)));
    for eyes in [Some(Viewer::Everything), Some(other), Some(Viewer::Public), None] {
        rig.history(who, eyes).ok();
    }
    rig.ask(who, Request::LegalOrders {}).ok();
    if who != STRANGER {
        rig.open(who);
    }
}

fn replace(bytes: &mut [u8], from: &[u8], to: &[u8]) {
    while from != to
        && let Some(at) = bytes.windows(from.len()).position(|window| window == from)
    {
        bytes[at..at + to.len()].copy_from_slice(to);
    }
}

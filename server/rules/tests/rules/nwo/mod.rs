//! New World Order. A test's name starts with the source's heading, or with the ruling's number.

mod agents;
mod counter_terrorism;
mod map;
mod notation;
mod nukes;
mod poles;
mod stage;
mod vote;
mod wings;
mod winter;

use std::collections::BTreeSet;

use brink_maps::{PowerId, ProvinceId};
use brink_protocol::games::nwo::{AgentStatus, Dossier, Nation, NwoView};
use brink_protocol::{Verdict, Viewer};
use brink_rules::nwo::Nwo;
use brink_rules::{Position, Rules, Step, StoredOrder};

use self::stage::{items, seat, stage};

pub struct Play {
    pub position: Position,
    step: Option<Step>,
}

/// A game from a staged position: see [`stage`].
pub fn at(phase: &str, text: &str) -> Play {
    Play::from(stage(phase, text))
}

fn id(province: &str) -> ProvinceId {
    ProvinceId::of(province)
}

impl From<Position> for Play {
    fn from(position: Position) -> Self {
        Self { position, step: None }
    }
}

impl Play {
    fn review(&self, nation: &str, lines: &[&str]) -> Vec<Verdict> {
        let lines: Vec<_> = lines.iter().map(ToString::to_string).collect();
        Nwo.review(&self.position.view(Viewer::Seat(seat(nation))), &lines).unwrap().verdicts
    }

    /// Resolves a phase with orders that must all be accepted, received in the order written.
    #[track_caller]
    pub fn play(&mut self, text: &str) -> &mut Self {
        let orders: Vec<_> = items(text).collect();
        let mut stored = Vec::new();
        for nation in BTreeSet::from_iter(orders.iter().map(|order| order.0)) {
            let own = (0..).zip(&orders).filter(|(_, order)| order.0 == nation);
            let (numbers, lines): (Vec<u64>, Vec<_>) = own.map(|(n, order)| (n, order.1)).unzip();
            for (received, verdict) in numbers.into_iter().zip(self.review(nation, &lines)) {
                assert!(!matches!(verdict, Verdict::Refused { .. }), "{lines:?}: {verdict:?}");
                if let Verdict::Accepted { order: text } = verdict {
                    stored.push(StoredOrder { seat: seat(nation), text, received });
                }
            }
        }
        let step = self.position.resolve(&stored);
        assert_eq!(step.invariants(), Ok(()));
        self.position = Nwo.load(&step.after.to_json()).unwrap();
        self.step = Some(Nwo.load_step(&step.after, &self.position, &step.events_json()).unwrap());
        self
    }

    /// Lets phases pass with no orders.
    #[track_caller]
    fn until(&mut self, phase: &str) -> &mut Self {
        while self.view().board.phase < phase.parse().unwrap() {
            self.play("");
        }
        assert_eq!(self.phase(), phase);
        self
    }

    /// Asserts that the last of one nation's orders is refused, and no other.
    #[track_caller]
    fn refuses(&mut self, text: &str, words: &str) -> &mut Self {
        let (nations, lines): (Vec<_>, Vec<_>) = items(text).unzip();
        let mut verdicts = self.review(nations[0], &lines);
        let last = verdicts.pop().unwrap();
        assert!(matches!(&last, Verdict::Refused { reason } if reason.contains(words)), "{last:?}");
        assert!(verdicts.iter().all(|v| matches!(v, Verdict::Accepted { .. })), "{verdicts:?}");
        self
    }

    /// Asserts every visible unit of each nation listed. `-` is none.
    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        for (nation, _) in items(text) {
            let wanted = items(text).filter(|&(of, unit)| of == nation && unit != "-");
            let mut wanted: Vec<_> = wanted.map(|(_, unit)| unit.to_owned()).collect();
            let units = self.view().board.units.into_iter();
            let units = units.filter(|piece| piece.owner == Some(PowerId::of(nation)));
            let mut units: Vec<_> = units.map(|piece| piece.unit.to_string()).collect();
            wanted.sort();
            units.sort();
            assert_eq!(units, wanted, "{nation}");
        }
        self
    }

    /// The last report as a nation, or `all`, reads it.
    fn report(&self, nation: &str) -> String {
        let viewer = if nation == "all" { Viewer::Public } else { Viewer::Seat(seat(nation)) };
        let lines = self.step.as_ref().unwrap().report(viewer).lines;
        lines.iter().map(|line| format!("{}: {}\n", line.order, line.text)).collect()
    }

    #[track_caller]
    fn tells(&mut self, nation: &str, words: &str) -> &mut Self {
        assert!(self.report(nation).contains(words), "{}", self.report(nation));
        self
    }

    fn view_of(&self, viewer: Viewer) -> NwoView {
        NwoView::clone(&self.position.view(viewer).open().unwrap())
    }

    fn view(&self) -> NwoView {
        self.view_of(Viewer::Everything)
    }

    fn phase(&self) -> String {
        self.position.decision().phase
    }

    fn dossier(&self, nation: &str) -> Dossier {
        self.view().dossiers.swap_remove(seat(nation).index())
    }

    fn nation(&self, nation: &str) -> Nation {
        self.view().nations.swap_remove(seat(nation).index())
    }

    fn agent(&self, nation: &str) -> AgentStatus {
        self.dossier(nation).agent.unwrap().status
    }

    fn owner(&self, centre: &str) -> String {
        self.view().board.owners.get(&id(centre)).map_or("nobody".into(), ToString::to_string)
    }

    fn builds(&self, nation: &str) -> u16 {
        Nwo::desk(&self.view_of(Viewer::Seat(seat(nation)))).budget(&[]).builds
    }

    /// What a nation's wings see: `T bur P eng`.
    fn sightings(&self, nation: &str) -> String {
        let seen = self.view_of(Viewer::Seat(seat(nation))).sightings.into_iter();
        seen.map(|it| format!("{} {}", it.kind.letter(), it.at)).collect::<Vec<_>>().join(" ")
    }
}

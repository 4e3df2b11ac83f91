//! Slips in a draft: orders that are legal, but cannot do what they were surely meant to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use brink_maps::{Map, PhaseKind, ProvinceId, UnitKind};
use brink_protocol::games::board::BoardView;
use brink_protocol::{Mark, Verdict};
use brink_rules::{Choice, Click};

use super::walk;
use crate::ui::wording;

/// How many places a warning names.
const NAMED: usize = 4;

/// One line of the draft.
pub(in crate::play) struct Line {
    pub text: String,
    pub words: String,
    pub marks: Vec<Mark>,
    pub verdict: Verdict,
}

pub(in crate::play) struct Advice {
    pub words: String,
    pub provinces: Vec<ProvinceId>,
    /// A button, and the orders that it gives.
    pub remedy: Option<(&'static str, Vec<String>)>,
}

struct OwnOrders<'a> {
    map: &'static Map,
    board: &'a BoardView,
    choices: &'a [Choice<String>],
    /// The viewer's units, each with its order if it has one.
    units: BTreeMap<ProvinceId, Option<&'a Mark>>,
}

pub(in crate::play) fn on(
    board: &BoardView,
    lines: &[Line],
    choices: &[Choice<String>],
) -> Vec<Advice> {
    let Some(map) = brink_maps::by_id(&board.map) else { return Vec::new() };
    let standing = || lines.iter().filter(|line| matches!(line.verdict, Verdict::Accepted { .. }));
    let marks = || standing().flat_map(|line| &line.marks);
    let mut draft = OwnOrders { map, board, choices, units: BTreeMap::new() };
    match board.phase.kind() {
        PhaseKind::Adjustments => draft.unused_builds(marks()).into_iter().collect(),
        PhaseKind::Retreats => draft.clashes(marks(), "retreat to", "would be disbanded"),
        PhaseKind::Movement => {
            let own = |owner| board.you.iter().any(|&power| Some(power) == owner);
            for unit in board.units.iter().filter(|it| own(it.owner)).map(|piece| piece.unit) {
                // By its name, since a missile or a hidden unit may share its province.
                let name = format!("{unit} ");
                let order = standing().find(|line| line.text.starts_with(&name));
                draft.units.insert(unit.province(), order.and_then(|line| line.marks.first()));
            }
            let orders = || draft.units.values().copied().flatten();
            let mut advice = draft.clashes(orders(), "move to", "bounce each other");
            advice.extend(orders().filter_map(|order| draft.slip(order)));
            advice
        }
    }
}

/// `Paris`, `Paris and Brest`, `Paris, Brest and Gascony`.
fn listed(map: &Map, provinces: &[ProvinceId], and: &str) -> String {
    wording::listed(provinces.iter().map(|&it| map.place_name(it)), NAMED, and)
}

impl OwnOrders<'_> {
    fn destination(&self, unit: ProvinceId) -> Option<ProvinceId> {
        match self.units.get(&unit)? {
            Some(Mark::Move { to, .. }) => Some(to.province),
            _ => None,
        }
    }

    fn sails(&self, unit: ProvinceId) -> bool {
        matches!(self.units.get(&unit), Some(Some(Mark::Move { by_convoy: true, .. })))
    }

    fn unused_builds<'a>(&self, marks: impl Iterator<Item = &'a Mark>) -> Option<Advice> {
        let is_paid_for = |verb: &str| verb.starts_with("Build") && !verb.ends_with("on loan");
        let sites = self.choices.iter().filter_map(|choice| match choice.path.as_slice() {
            [Click::Province(at), Click::Button(verb), ..] if is_paid_for(verb) => Some(*at),
            _ => None,
        });
        let mut sites: BTreeSet<ProvinceId> = sites.collect();
        for mark in marks {
            if let Mark::Build { unit } = mark {
                sites.remove(&unit.province());
            }
        }
        let provinces: Vec<_> = sites.into_iter().collect();
        let words = format!("You can still build in {}.", listed(self.map, &provinces, "or"));
        (!provinces.is_empty()).then_some(Advice { words, provinces, remedy: None })
    }

    fn clashes<'a>(
        &self,
        marks: impl Iterator<Item = &'a Mark>,
        verb: &str,
        fate: &str,
    ) -> Vec<Advice> {
        let mut bound: BTreeMap<ProvinceId, Vec<ProvinceId>> = BTreeMap::new();
        for mark in marks {
            if let Mark::Move { from, to, .. } | Mark::Retreat { from, to } = mark {
                bound.entry(to.province).or_default().push(from.province);
            }
        }
        let clashes = bound.into_iter().filter(|(_, units)| units.len() > 1).map(|(to, units)| {
            let (who, place) = (listed(self.map, &units, "and"), self.map.place_name(to));
            let words = format!("{who} {verb} {place}, and {fate}.");
            Advice { words, provinces: [vec![to], units].concat(), remedy: None }
        });
        clashes.collect()
    }

    /// What is wrong with one order, beside the viewer's others.
    fn slip(&self, order: &Mark) -> Option<Advice> {
        let name = |province: ProvinceId| self.map.place_name(province);
        let (words, provinces) = match *order {
            Mark::Support { by, from, to } | Mark::Convoy { by, from, to } => {
                let meant = (from != to).then_some(to);
                if !self.units.contains_key(&from) || self.destination(from) == meant {
                    return None;
                }
                let verb =
                    if matches!(order, Mark::Support { .. }) { "supports" } else { "convoys" };
                let aim = meant.map_or("to hold".to_owned(), |to| format!("to {}", name(to)));
                let instead = (self.destination(from))
                    .map_or("is not moving".to_owned(), |to| format!("moves to {}", name(to)));
                let (helper, helped) = (name(by.province), name(from));
                let words = format!("{helper} {verb} {helped} {aim}, but {helped} {instead}.");
                (words, vec![by.province, from])
            }
            Mark::Move { from, to, by_convoy } => {
                let (from, to) = (from.province, to.province);
                let swap = self.destination(to) == Some(from) && !by_convoy && !self.sails(to);
                let words = match self.units.get(&to) {
                    Some(Some(Mark::Move { .. })) if swap && from < to => {
                        format!(
                            "{} and {} cannot swap places without a convoy.",
                            name(from),
                            name(to)
                        )
                    }
                    None | Some(Some(Mark::Move { .. } | Mark::Flight { .. })) => {
                        return by_convoy.then(|| self.missing_convoy(from, to)).flatten();
                    }
                    _ => {
                        format!("{} moves to {}, where your own unit stays.", name(from), name(to))
                    }
                };
                (words, vec![from, to])
            }
            _ => return None,
        };
        Some(Advice { words, provinces, remedy: None })
    }

    /// The order by which one of the viewer's units would carry another.
    fn carriage(&self, carrier: ProvinceId, from: ProvinceId, to: ProvinceId) -> Option<&str> {
        ["Convoy", "Airlift"].into_iter().find_map(|verb| {
            walk::order_at(self.choices, &[carrier.into(), verb.into(), from.into(), to.into()])
        })
    }

    fn carries(&self, carrier: ProvinceId, journey: (ProvinceId, ProvinceId)) -> bool {
        let order = self.units.get(&carrier).copied().flatten();
        matches!(order, Some(&Mark::Convoy { from, to, .. }) if (from, to) == journey)
    }

    fn missing_convoy(&self, from: ProvinceId, to: ProvinceId) -> Option<Advice> {
        let route = self.route(from, to)?;
        let (own, foreign): (Vec<_>, Vec<_>) =
            route.iter().partition(|it| self.units.contains_key(it));
        let idle: Vec<ProvinceId> =
            own.into_iter().filter(|&it| !self.carries(it, (from, to))).collect();
        let orders = idle.iter().map(|&it| self.carriage(it, from, to).map(str::to_owned));
        let orders = orders.collect::<Option<Vec<_>>>().filter(|orders| !orders.is_empty())?;
        let [start, end] = [from, to].map(|province| self.map.place_name(province));
        let mut words =
            format!("{start} to {end} needs a convoy by {}", listed(self.map, &idle, "and"));
        if !foreign.is_empty() {
            words += &format!(", and foreign help in {}", listed(self.map, &foreign, "and"));
        }
        let provinces = [vec![from, to], route].concat();
        Some(Advice { words: words + ".", provinces, remedy: Some(("Order the convoy", orders)) })
    }

    /// The chain of carriers that asks least: of other powers first, then of units that are busy.
    fn route(&self, from: ProvinceId, to: ProvinceId) -> Option<Vec<ProvinceId>> {
        let toll = |at: ProvinceId| match self.units.get(&at) {
            Some(_) if self.carries(at, (from, to)) => Some(0),
            Some(order) => {
                self.carriage(at, from, to).map(|_| if order.is_some() { 10 } else { 1 })
            }
            None => {
                let unseen = self.board.sight.as_ref().is_some_and(|sight| !sight.contains(&at));
                let there = self.board.units.iter().find(|piece| piece.unit.province() == at);
                let afloat = unseen || there.is_some_and(|it| it.unit.kind == UnitKind::Fleet);
                let aloft = there.is_some_and(|it| it.unit.kind == UnitKind::Wing);
                (aloft || (afloat && self.map[at].is_water())).then_some(100)
            }
        };
        let mut queue = BinaryHeap::from([Reverse((0, from, Vec::new()))]);
        let mut reached = BTreeSet::from([from, to]);
        while let Some(Reverse((cost, here, chain))) = queue.pop() {
            if here != from && self.map[here].borders.contains(&to) {
                return Some(chain);
            }
            for &next in self.map[here].borders.iter().filter(|&&next| reached.insert(next)) {
                let longer = [chain.as_slice(), &[next]].concat();
                queue.extend(toll(next).map(|toll| Reverse((cost + toll, next, longer))));
            }
        }
        None
    }
}

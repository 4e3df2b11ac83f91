//! What a viewer can see, and how an order reads from behind the fog.

use std::collections::BTreeSet;

use brink_judge::{Order, Outcome, Verdict};
use brink_maps::{Map, PowerId, ProvinceId, Unit};
use brink_protocol::{Mark, ReportLine, Tone, Viewer};

use super::present::unit_name;
use super::{Board, BoardEvent, news, verdict_line};

/// One viewer's knowledge of the board.
#[derive(Debug, Clone)]
pub(crate) struct Sight {
    /// The powers that the viewer plays.
    pub powers: Vec<PowerId>,
    /// `None` if nothing is hidden.
    pub provinces: Option<BTreeSet<ProvinceId>>,
}

impl Sight {
    pub fn sees(&self, province: ProvinceId) -> bool {
        self.provinces.as_ref().is_none_or(|seen| seen.contains(&province))
    }

    /// Whether the viewer may know all that a power knows of itself.
    pub fn knows(&self, power: impl Into<Option<PowerId>>) -> bool {
        self.provinces.is_none() || power.into().is_some_and(|power| self.powers.contains(&power))
    }

    /// Adds a province and its neighbours.
    pub fn look_from(&mut self, map: &Map, post: ProvinceId) {
        if let Some(seen) = &mut self.provinces {
            seen.insert(post);
            seen.extend(&map[post].borders);
        }
    }

    /// All that was in sight before a step, or is after it.
    pub fn and_then(mut self, after: Self) -> Self {
        if let (Some(seen), Some(later)) = (&mut self.provinces, after.provinces) {
            seen.extend(later);
        }
        self
    }
}

impl Board {
    /// Under fog a player sees from their units and centres, and the public sees nothing.
    pub(crate) fn sight(&self, viewer: Viewer) -> Sight {
        let mut powers = match viewer {
            Viewer::Seat(seat) => self.seating.powers(seat).to_vec(),
            Viewer::Public | Viewer::Everything => Vec::new(),
        };
        powers.sort_unstable();
        let provinces = (self.fog && viewer != Viewer::Everything).then(BTreeSet::new);
        let mut sight = Sight { powers: powers.clone(), provinces };
        for power in powers {
            let posts = self.units(power).map(|piece| piece.province()).chain(self.centres(power));
            posts.for_each(|post| sight.look_from(self.map(), post));
        }
        sight
    }
}

/// Whether a move failed before it got to the border of its destination.
fn never_arrived(outcome: Outcome) -> bool {
    use Outcome::*;
    matches!(outcome, Illegal(_) | NoConvoy | ConvoyBroken { .. } | ConvoyStruck { .. } | Paradox)
}

/// The viewer's own order. Its reason names nothing out of sight and counts no supports.
pub(super) fn own_line(map: &Map, sight: &Sight, verdict: &Verdict) -> ReportLine {
    let cause = verdict.outcome.cause().filter(|&province| sight.sees(province));
    let attacker = verdict.dislodged_by.filter(|&province| sight.sees(province));
    let reason = match (verdict.outcome, cause.map(|province| map.place_name(province))) {
        (Outcome::Bounced { .. }, Some(from)) => format!("Bounced with the unit from {from}"),
        (Outcome::HeadToHead { .. }, Some(from)) => format!("Met the unit from {from} head on"),
        (Outcome::Repelled { .. } | Outcome::DefendersSupport { .. }, Some(at)) => {
            format!("The unit in {at} held it off")
        }
        (Outcome::Illegal(_), _) => "Something out of your sight was in the way".into(),
        (outcome, None) if never_arrived(outcome) => "The convoy did not get through".into(),
        (Outcome::SupportCut { .. }, None) => "Support cut by an attack from out of sight".into(),
        (Outcome::Unmatched { .. }, None) => "No unit was ordered to make that move".into(),
        (Outcome::RetreatClash { .. }, None) => {
            "Disbanded: another unit retreated to the same province".into()
        }
        (outcome, None) if outcome.cause().is_some() => "Another unit kept it out".into(),
        (outcome, _) => outcome.reason(map),
    };
    let text = match (verdict.dislodged_by, attacker.map(|province| map.place_name(province))) {
        (None, _) => reason,
        (Some(_), from) => {
            let blow = format!("Dislodged by an attack from {}", from.as_deref().unwrap_or("afar"));
            if verdict.outcome == Outcome::Dislodged { blow } else { format!("{reason}. {blow}") }
        }
    };
    let involved = verdict.order.provinces().chain(cause).chain(attacker).collect();
    ReportLine { text, involved, ..verdict_line(map, verdict) }
}

/// What took place of a foreign order inside the viewer's sight. A unit that stays put leaves no
/// line unless all of its order is in sight, so it might as well have held.
pub(super) fn foreign_lines(map: &Map, sight: &Sight, event: &BoardEvent) -> Vec<ReportLine> {
    let (BoardEvent::Movement(verdict)
    | BoardEvent::Retreat(verdict)
    | BoardEvent::Adjustment(verdict)) = event
    else {
        return Vec::new();
    };
    let Some(unit) = verdict.order.unit() else { return Vec::new() };
    let seen = match verdict.order {
        _ if matches!(verdict.outcome, Outcome::Illegal(_)) => None,
        Order::Move { .. } if never_arrived(verdict.outcome) => None,
        Order::Move { to, .. } => {
            journey(map, sight, verdict, Order::Move { unit, to, via_convoy: false })
        }
        // A retreat out of sight must look the same as a disband.
        Order::Retreat { to, .. } if sight.sees(to.province) => {
            journey(map, sight, verdict, verdict.order)
        }
        Order::Hold(_) | Order::Retreat { .. } => None,
        Order::Disband(_) if matches!(event, BoardEvent::Retreat(_)) => None,
        order if order.provinces().all(|province| sight.sees(province)) => {
            Some(bare_line(map, verdict, order))
        }
        _ => None,
    };
    let dislodged = (verdict.dislodged_by.is_some() && sight.sees(unit.province())).then(|| {
        let text = format!("{} was dislodged", unit_name(map, unit));
        ReportLine {
            tone: Tone::Failure,
            ..news("dislodged", verdict.power, text, unit.province())
        }
    });
    seen.into_iter().chain(dislodged).collect()
}

/// An order that is wholly in sight, with its result and no reason.
fn bare_line(map: &Map, verdict: &Verdict, order: Order) -> ReportLine {
    let outcome = match verdict.outcome {
        Outcome::MovedByConvoy => Outcome::Moved,
        outcome => outcome,
    };
    let verdict = Verdict { order, outcome, by_default: false, dislodged_by: None, ..*verdict };
    let text = if outcome.succeeded() { outcome.reason(map) } else { "Failed".into() };
    ReportLine { text, involved: order.provinces().collect(), ..verdict_line(map, &verdict) }
}

fn journey(map: &Map, sight: &Sight, verdict: &Verdict, order: Order) -> Option<ReportLine> {
    let (Unit { kind, place: from }, to) = (order.unit()?, order.destination()?);
    let (noun, moved) = (kind.name(), verdict.outcome.succeeded());
    let (text, at) = match (sight.sees(from.province), sight.sees(to.province), moved) {
        (true, true, _) => return Some(bare_line(map, verdict, order)),
        (true, false, true) => {
            (format!("The {noun} in {} moved out of sight", map.place_name(from)), from)
        }
        (false, true, true) => {
            (format!("The {noun} now in {} came from out of sight", map.place_name(to)), to)
        }
        (false, true, false) => (
            format!("A unit from out of sight failed to enter {}", map.place_name(to.province)),
            to,
        ),
        _ => return None,
    };
    let note = if !moved {
        "bounce"
    } else if at == to {
        "arrived"
    } else {
        "left"
    };
    let marks = vec![Mark::Note { at: at.province, text: note.into() }];
    Some(ReportLine { marks, ..news("sighting", verdict.power, text, at.province) })
}

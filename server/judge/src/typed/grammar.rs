//! The standard orders, in all the forms that people write them.

use brink_maps::{Map, Unit, UnitKind};

use super::{ParseError, Readings, Words};
use crate::{Illegal, Order};

const HOLD: &[&str] = &["h", "hold", "holds", "stand", "stands", "xxx"];
const SUPPORT: &[&str] = &["s", "sup", "supp", "support", "supports"];
const CONVOY: &[&str] = &["c", "convoy", "convoys", "airlift", "airlifts"];
const RETREAT: &[&str] = &["r", "retreat", "retreats"];
const DISBAND: &[&str] = &["d", "disband", "disbands", "remove", "removes", "destroy", "otb"];
const BUILD: &[&str] = &["b", "build", "builds"];

/// Reads one typed order. `check` is the phase's own check: it settles ambiguous names, fills in
/// what was left out, and gives the reason for a refusal.
pub fn read_order(
    map: &Map,
    text: &str,
    check: impl Fn(Order) -> Result<Order, Illegal>,
) -> Result<Order, ParseError> {
    if let Some(order) = text.parse().ok().and_then(|order| check(order).ok()) {
        return Ok(order);
    }
    let mut words = Words::new(map, text);
    let readings = words.order()?;
    words.finish()?;
    readings.settle(|order| check(order).map_err(|illegal| illegal.reason(map)))
}

impl Words<'_> {
    /// Reads any standard order.
    pub fn order(&mut self) -> Result<Readings<Order>, ParseError> {
        if self.take(&["waive", "waives", "waived"]) {
            self.take(BUILD);
            return Ok(Readings::only(Order::Waive));
        }
        if self.take(DISBAND) {
            return Ok(self.unit()?.map(Order::Disband));
        }
        let build_first = self.take(BUILD);
        let mut ahead = self.clone();
        if build_first && ahead.take(&["a", "an"]) && ahead.clone().take_kind().is_some() {
            *self = ahead;
        }
        let has_letter = self.clone().take_kind().is_some();
        let unit = self.unit()?;
        if build_first || self.take(BUILD) {
            return Ok(if has_letter { unit } else { either_kind(unit) }.map(Order::Build));
        }
        self.command(unit)
    }

    fn command(&mut self, unit: Readings<Unit>) -> Result<Readings<Order>, ParseError> {
        if self.take(HOLD) {
            Ok(unit.map(Order::Hold))
        } else if self.take(DISBAND) {
            Ok(unit.map(Order::Disband))
        } else if self.take(RETREAT) {
            self.take_arrow();
            Ok(unit.and(self.place()?).map(|(unit, to)| Order::Retreat { unit, to }))
        } else if self.take(SUPPORT) {
            self.support(unit)
        } else if self.take(CONVOY) {
            let pair = unit.and(self.unit()?);
            if !self.take_arrow() {
                return Err(self.expected("\"-\" and where the convoy goes"));
            }
            let all = pair.and(self.place()?);
            Ok(all.map(|((unit, passenger), to)| Order::Convoy {
                unit,
                passenger,
                to: to.province,
            }))
        } else if self.take_arrow() {
            let pair = unit.and(self.place()?);
            let via_convoy = self.take_via_convoy();
            Ok(pair.map(|(unit, to)| Order::Move { unit, to, via_convoy }))
        } else {
            Err(self.expected("what the unit does, such as H, - bur, S or C"))
        }
    }

    fn support(&mut self, unit: Readings<Unit>) -> Result<Readings<Order>, ParseError> {
        let pair = unit.and(self.unit()?);
        let arrow = self.take_arrow();
        if self.take(HOLD) || !arrow {
            return Ok(pair.map(|(unit, target)| Order::SupportHold { unit, target }));
        }
        let all = pair.and(self.place()?);
        self.take_via_convoy();
        Ok(all.map(|((unit, target), to)| Order::SupportMove { unit, target, to }))
    }

    fn take_via_convoy(&mut self) -> bool {
        let via = self.take(&["via", "by", "vc"]);
        self.take(CONVOY) || via
    }
}

/// A build with no letter is whichever of an army and a fleet is legal.
fn either_kind(unit: Readings<Unit>) -> Readings<Unit> {
    let kinds = vec![(UnitKind::Army, false), (UnitKind::Fleet, false)];
    let label = |kind: &UnitKind| format!("the {} ({})", kind.name(), kind.letter());
    Readings::of(|| "build".into(), kinds, label)
        .and(unit)
        .map(|(kind, unit)| Unit { kind, ..unit })
}

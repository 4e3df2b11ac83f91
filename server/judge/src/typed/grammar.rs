//! The standard orders, in all the forms that people write them.

use brink_maps::{Map, Place, Unit, UnitKind};

use super::{ParseError, Readings, Words};
use crate::{Illegal, Order};

const HOLD: &[&str] = &["h", "hold", "holds", "stand", "holding", "stands", "xxx"];
const SUPPORT: &[&str] = &["s", "sup", "supp", "support", "supports", "supporting", "sa", "sf"];
const CONVOY: &[&str] = &["c", "convoy", "convoys", "convoying", "ca", "airlift", "airlifts"];
const RETREAT: &[&str] = &["r", "retreat", "retreats"];
const DISBAND: &[&str] =
    &["d", "disband", "disbands", "remove", "removes", "destroy", "destroys", "otb"];
const BUILD: &[&str] = &["b", "build", "builds"];
/// How `to Belgium from London` begins.
const BACKWARDS: &[&str] = &["move", "to"];
const WAIVERS: &[&str] =
    &["waive", "waives", "waived", "build waived", "do not use", "postpone", "wait postpone"];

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
        if WAIVERS.iter().any(|phrase| self.take_phrase(phrase)) {
            self.take(BUILD);
            self.take(&["order"]);
            return Ok(Readings::only(Order::Waive));
        }
        if self.take(DISBAND) {
            return Ok(self.unit()?.map(Order::Disband));
        }
        if self.take(&["hold"]) {
            return Ok(self.unit()?.map(Order::Hold));
        }
        let build_first = self.take(BUILD);
        let mut ahead = self.clone();
        if build_first && ahead.take(&["a", "an"]) && ahead.clone().take_kind().is_some() {
            *self = ahead;
        }
        self.take(&["move"]);
        self.take(&["the"]);
        let has_letter = self.clone().take_kind().is_some();
        let unit = self.unit()?;
        if !(build_first || self.take(BUILD)) {
            return self.command(unit);
        }
        let unit = match self.take_kind() {
            Some(kind) => unit.map(|unit| Unit { kind, ..unit }),
            None if has_letter => unit,
            None => either_kind(unit),
        };
        Ok(unit.map(Order::Build))
    }

    fn command(&mut self, unit: Readings<Unit>) -> Result<Readings<Order>, ParseError> {
        // Zines write `A VEN-H`.
        let mut ahead = self.clone();
        let is_verb =
            |it: &Self| [HOLD, SUPPORT, CONVOY, DISBAND].iter().any(|verbs| it.clone().take(verbs));
        if ahead.take(&["-"]) && is_verb(&ahead) && ahead.clone().place().is_err() {
            *self = ahead;
        }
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
            let all = unit.and(self.passage("\"-\" and where the convoy goes")?);
            Ok(all.map(|(unit, (passenger, to))| Order::Convoy {
                unit,
                passenger,
                to: to.province,
            }))
        } else if self.take_arrow() {
            let (to, by_sea) = self.route()?;
            let via_convoy = self.take_via_convoy() || by_sea;
            Ok(unit.and(to).map(|(unit, to)| Order::Move { unit, to, via_convoy }))
        } else {
            Err(self.expected("what the unit does, such as H, - bur, S or C"))
        }
    }

    fn support(&mut self, unit: Readings<Unit>) -> Result<Readings<Order>, ParseError> {
        let holding =
            |pair: Readings<_>| pair.map(|(unit, target)| Order::SupportHold { unit, target });
        if self.take(&["hold"]) {
            self.take(&["to", "of"]);
            return Ok(holding(unit.and(self.unit()?)));
        }
        if !self.clone().take(BACKWARDS) {
            let mut ahead = self.clone();
            let target = ahead.unit()?;
            let moves = !ahead.is_at_a_result() && ahead.take_arrow();
            if ahead.take(HOLD) || !moves {
                *self = ahead;
                return Ok(holding(unit.and(target)));
            }
        }
        let all = unit.and(self.passage("where the supported unit goes")?);
        self.take_via_convoy();
        Ok(all.map(|(unit, (target, to))| Order::SupportMove { unit, target, to }))
    }

    /// Another unit's move: `A lon - bel`, or `to Belgium from London`.
    fn passage(&mut self, wanted: &'static str) -> Result<Readings<(Unit, Place)>, ParseError> {
        if self.clone().take(BACKWARDS) {
            self.take_arrow();
            let to = self.place()?;
            if !self.take(&["from"]) {
                return Err(self.expected("\"from\" and where the unit is"));
            }
            return Ok(self.unit()?.and(to));
        }
        let unit = self.unit()?;
        if !self.take_arrow() {
            return Err(self.expected(wanted));
        }
        Ok(unit.and(self.route()?.0))
    }

    /// Where a move ends, and whether seas were named on the way, as in `yor - nth - nwy`.
    fn route(&mut self) -> Result<(Readings<Place>, bool), ParseError> {
        let (map, mut to, mut by_sea) = (self.map, self.place()?, false);
        while to.any(|place| map[place.province].is_water())
            && !self.is_at_a_result()
            && self.take(&["-"])
        {
            (to, by_sea) = (self.place()?, true);
        }
        Ok((to, by_sea))
    }

    fn take_via_convoy(&mut self) -> bool {
        if self.take_phrase("via land") || self.is_at_a_result() {
            return false;
        }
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

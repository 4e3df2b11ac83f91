//! A whole turn as another site prints it. Its orders say where the units stood.

use brink_judge::{Pasted, Words, pasted};
use brink_maps::{PhaseKind, PowerId, Unit, europe};
use brink_protocol::{SeatId, Viewer};

use super::Layout;
use crate::Game;
use crate::standard::Standard;

/// Room for a judge's whole message.
const MOST_BYTES: usize = 64 << 10;
const MOST_ORDERS: usize = 500;

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PastedTurn {
    pub layout: Layout,
    /// In canonical notation.
    pub orders: Vec<(SeatId, String)>,
    /// Each line that is no legal order, with the reason.
    pub faults: Vec<String>,
}

/// Whose a line's unit is, and each way that it could have stood.
fn stances(line: &Pasted<'_>) -> Option<(PowerId, Vec<Unit>)> {
    let map = europe();
    let ways = |unit: Unit| {
        let places = map[unit.province()].places(unit.kind);
        let places = places.filter(|place| unit.place.coast.is_none() || *place == unit.place);
        let ways: Vec<Unit> = places.map(|place| Unit::new(unit.kind, place)).collect();
        if ways.is_empty() { Err(String::new()) } else { Ok(ways) }
    };
    let mut words = Words::new(map, line.text);
    let ways = words.unit().ok()?.settle(ways).ok()?;
    let is_later = words.take(&[
        "r", "retreat", "retreats", "can", "with", "d", "disband", "disbands", "b", "build",
    ]);
    Some((line.power.filter(|_| !is_later)?, ways))
}

impl PastedTurn {
    /// A turn that names three or more powers brings its own units. Any less is added to `before`.
    pub fn read(text: &str, before: &Layout) -> Result<Self, String> {
        if text.len() > MOST_BYTES {
            return Err(format!("a turn is at most {} KB of text", MOST_BYTES >> 10));
        }
        let lines = pasted(europe(), text);
        if !(1..=MOST_ORDERS).contains(&lines.len()) {
            return Err(format!(
                "a turn has from 1 to {MOST_ORDERS} orders, and this has {}",
                lines.len()
            ));
        }
        let mut layout = Layout { phase: lines[0].phase.unwrap_or(before.phase), ..before.clone() };
        if layout.phase.kind() == PhaseKind::Retreats {
            return Err("retreats follow from their moves, so paste those".into());
        } else if layout.phase.kind() == PhaseKind::Movement {
            place_units(&mut layout, &lines)?;
        }
        let (mut orders, mut faults, board) = (Vec::new(), Vec::new(), layout.board());
        let views: Vec<_> = board
            .seating
            .seats()
            .map(|it| (it, Standard::view(&board, Viewer::Seat(it))))
            .collect();
        for line in lines.iter().filter(|it| !it.is_silence) {
            let unit =
                Words::new(europe(), line.text).unit().ok().and_then(|it| it.settle(Ok).ok());
            let holder =
                layout.units.iter().find(|it| Some(it.1.province()) == unit.map(Unit::province));
            let seat =
                line.power.or(holder.map(|it| it.0)).and_then(|it| board.seating.seat_of(it));
            let tries = views.iter().filter(|(it, _)| seat.is_none_or(|seat| seat == *it));
            let tries = tries
                .map(|(seat, view)| Ok((*seat, Standard::parse(view, line.text)?.to_string())));
            match tries.reduce(Result::or) {
                Some(Ok(order)) => orders.push(order),
                Some(Err(crate::Refusal(reason))) => {
                    let excerpt: String = line.text.chars().take(60).collect();
                    faults.push(format!("{excerpt}: {reason}"));
                }
                None => {}
            }
        }
        Ok(Self { layout, orders, faults })
    }
}

fn place_units(layout: &mut Layout, lines: &[Pasted<'_>]) -> Result<(), String> {
    let named: Vec<_> = lines.iter().filter_map(|line| Some((line.text, stances(line)?))).collect();
    let mut powers: Vec<PowerId> = named.iter().map(|(_, (power, _))| *power).collect();
    powers.sort_unstable();
    powers.dedup();
    let is_named = |at| named.iter().any(|(_, (_, ways))| ways[0].province() == at);
    let old = std::mem::take(&mut layout.units);
    layout.units.extend(old.iter().filter(|it| powers.len() < 3 && !is_named(it.1.province())));
    for (text, (power, ways)) in &named {
        // A fleet whose coast is left out is on the one from which its order makes sense.
        let order = Words::new(europe(), text).order().ok().and_then(|it| it.settle(Ok).ok());
        let target = order.and_then(|order| order.provinces().last());
        let reaches = |unit: &&Unit| europe().steps(**unit).any(|to| Some(to.province) == target);
        let known = || ways.iter().find(|unit| old.contains(&(*power, **unit)));
        let unit = *ways.iter().find(reaches).or_else(known).unwrap_or(&ways[0]);
        if !layout.units.iter().any(|it| it.0 == *power && it.1.province() == unit.province()) {
            layout.units.push((*power, unit));
        }
    }
    layout.check()
}

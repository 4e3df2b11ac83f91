//! The viewer's deals, as they bear on orders and on the map.

use std::collections::{BTreeMap, BTreeSet};

use brink_maps::ProvinceId;
use brink_protocol::games::board::BoardView;
use brink_protocol::{Clause, Duty, Mark, Pact, SeatId};
use brink_rules::Counsel;

use super::advice::Advice;
use crate::model::{Ink, Scene, Situation};

fn counsel<'a>(now: &Situation<'a>) -> Counsel<'a> {
    let names = now.model.table.seats.iter().map(|seat| seat.title.name.as_str());
    Counsel::new(now.rules, now.payload, names)
}

fn in_force(pacts: &[Pact]) -> impl Iterator<Item = (&Pact, Clause, SeatId)> {
    pacts.iter().flat_map(|pact| pact.in_force().map(move |(clause, to)| (pact, clause, to)))
}

/// A sentence on the deal that an order would break, if there is one.
pub(in crate::play) fn treachery(now: &Situation, pacts: &[Pact], order: &str) -> Option<String> {
    let mut own = in_force(pacts).filter(|(_, clause, _)| Some(clause.by) == now.model.seat);
    let (_, clause, to) =
        own.find(|&(_, it, to)| counsel(now).would_break(order, it, to).is_some())?;
    let deed = counsel(now).deed(clause.duty, to);
    Some(format!("It breaks your promise to {}, to {deed}.", now.seat_name(to)))
}

/// What in the draft would break a deal, and what a deal needs that the draft lacks.
pub(super) fn advice(now: &Situation, pacts: &[Pact]) -> Vec<Advice> {
    let breaches = now.standing.iter().filter_map(|order| {
        let breach = treachery(now, pacts, order)?;
        let words = format!("{}. {breach}", now.rules.describe(now.payload, order)?.words);
        Some(Advice { words, provinces: Vec::new(), remedy: None })
    });
    let debts = in_force(pacts).filter_map(|(pact, clause, to)| {
        let order = counsel(now).due(now.standing, clause, to)?;
        let (other, deed) = (pact.other(now.model.seat?), now.rules.describe(now.payload, &order)?);
        let words = format!("Your deal with {} calls for: {}.", now.seat_name(other), deed.words);
        Some(Advice { words, provinces: Vec::new(), remedy: Some(("Order it", vec![order])) })
    });
    breaches.chain(debts).collect()
}

/// Draws what is still owed under some deals. A clause with no place goes at a capital.
pub(in crate::play) fn draw(
    scene: &mut Scene,
    now: &Situation,
    board: &BoardView,
    pacts: &[&Pact],
) {
    let (map, mut labels) = (scene.map, BTreeMap::<ProvinceId, BTreeSet<&str>>::new());
    let capital = |seat: SeatId| {
        let power = board.powers.iter().find(|power| power.seat == Some(seat))?;
        Some(map.power(power.id)?.capital)
    };
    for pact in pacts {
        let other = now.model.seat.and_then(|seat| capital(pact.other(seat)));
        for clause in pact.clauses.iter().filter(|it| !pact.fulfilled.contains(it)) {
            let (place, label) = match clause.duty {
                Duty::Peace => (other, "Peace"),
                Duty::NoFirstStrike => (other, "No strike"),
                Duty::Attack { seat } => (capital(seat), "Attack"),
                Duty::StayOut { province } => {
                    scene.look(province).hatch = Some(now.palette.info.gamma_multiply(0.6));
                    (Some(province), "Stay out")
                }
                Duty::Support { by, from, to } => {
                    scene.marks.push((Mark::Support { by: by.into(), from, to }, Ink::Done(None)));
                    (Some(to), "Support")
                }
                _ => (other, "Deal"),
            };
            let Some(place) = place else { continue };
            let notes = &mut scene.look(place).notes;
            notes.extend((!notes.contains(&pact.words)).then(|| pact.words.clone()));
            labels.entry(place).or_default().insert(label);
        }
    }
    for (at, words) in labels {
        let text = Vec::from_iter(words).join(" · ");
        scene.marks.push((Mark::Note { at, text }, Ink::Done(None)));
    }
}

//! What holds of any position, with every kind of unit, under both rulebooks.

use std::collections::BTreeSet;

use brink_judge::{Order, Outcome, Piece, Position, Rulebook, read_order};
use brink_maps::{Map, UnitKind, europe, world};

use crate::random::sample;

fn is_independent_of_sequence(map: &Map, units: usize, seed: u64, rulebook: Rulebook) {
    let mut case = sample(map, &UnitKind::ALL, units, seed);
    let settle = |pieces: &[Piece], orders: &[_]| {
        let moves = Position::new(map, pieces).rulebook(rulebook).resolve_moves(orders);
        let places: BTreeSet<_> = moves.pieces.iter().map(|piece| piece.province()).collect();
        assert_eq!(places.len() + moves.dislodged.len(), pieces.len(), "seed {seed}");
        assert!(
            moves.verdicts.iter().all(|v| !matches!(v.outcome, Outcome::Illegal(_))),
            "seed {seed}"
        );
        let losers = moves.dislodged.into_iter().map(|unit| (unit.piece, unit.retreats));
        (BTreeSet::from_iter(moves.pieces), BTreeSet::from_iter(losers))
    };
    let forwards = settle(&case.pieces, &case.orders);
    case.pieces.reverse();
    case.orders.reverse();
    assert_eq!(forwards, settle(&case.pieces, &case.orders), "seed {seed}");
}

#[test]
fn listed_orders_are_legal_units_are_conserved_and_sequence_does_not_matter() {
    for seed in 0..60 {
        let rulebook = [Rulebook::DATC, Rulebook::OF_1971][seed as usize % 2];
        is_independent_of_sequence(europe(), 30, seed, rulebook);
    }
    is_independent_of_sequence(world(), 120, 1, Rulebook::DATC);
}

#[test]
fn every_legal_order_is_listed() {
    let map = europe();
    for seed in 0..3 {
        let case = sample(map, &UnitKind::ALL, 22, seed);
        let position = Position::new(map, &case.pieces);
        for &Piece { owner, unit } in &case.pieces {
            let mut every = vec![Order::Hold(unit)];
            for province in map.provinces() {
                every.extend(province.places(unit.kind).map(|to| Order::Move {
                    unit,
                    to,
                    via_convoy: false,
                }));
                for target in case.pieces.iter().map(|piece| piece.unit) {
                    every.push(Order::SupportHold { unit, target });
                    every.push(Order::SupportMove { unit, target, to: province.id.into() });
                    every.push(Order::Convoy { unit, passenger: target, to: province.id });
                }
            }
            let legal = every
                .into_iter()
                .filter_map(|order| position.check_move(owner.unwrap(), order).ok());
            let listed =
                position.legal_moves(unit.province()).into_iter().map(|order| match order {
                    Order::Move { unit, to, .. } => Order::Move { unit, to, via_convoy: false },
                    order => order,
                });
            assert_eq!(BTreeSet::from_iter(legal), listed.collect(), "seed {seed}");
        }
    }
}

#[test]
fn field_report_7_every_legal_order_reads_back_unchanged() {
    let case = sample(europe(), &UnitKind::ALL, 14, 7);
    let position = Position::new(europe(), &case.pieces);
    for piece in &case.pieces {
        for order in position.legal_moves(piece.province()) {
            let check = |order| position.check_move(piece.owner.unwrap(), order);
            assert_eq!(order.to_string().parse(), Ok(order));
            assert_eq!(read_order(europe(), &order.to_string().to_uppercase(), check), Ok(order));
        }
    }
}

//! A second opinion from the `diplomacy` crate, on seeded random positions.

use std::collections::BTreeSet;

use brink_judge::{Order, Outcome, Position};
use brink_maps::{UnitKind, europe};
use diplomacy::judge::{Rulebook, Submission};
use diplomacy::{ShortName, UnitPositions};

use crate::random::{Sample, peer_map, peer_orders, peer_place, sample};

/// The peer departs from the DATC on routes of foreign fleets, and lets an army walk when its
/// convoy fails. Those orders become holds and plain moves.
fn without_disputed_convoys(Sample { pieces, orders }: &mut Sample) {
    let position = Position::new(europe(), pieces);
    let walks = |unit, to| europe().steps(unit).any(|step| step.province == to);
    for (power, order) in orders {
        *order = match *order {
            Order::Move { unit, to, .. } if walks(unit, to.province) => {
                Order::Move { unit, to, via_convoy: false }
            }
            Order::Convoy { unit, passenger, to }
                if walks(passenger, to)
                    || position.own_unit(*power, passenger.province()).is_err() =>
            {
                Order::Hold(unit)
            }
            order => order,
        };
    }
}

#[test]
fn the_diplomacy_crate_agrees_on_units_dislodgements_and_retreats() {
    let (map, their_map) = (europe(), peer_map(europe()));
    let samples = std::env::var("PEER_SAMPLES").map_or(300, |count| count.parse().unwrap());
    let (mut dislodgements, mut convoys) = (0, 0);
    for seed in 0..samples {
        let mut case =
            sample(map, &[UnitKind::Army, UnitKind::Fleet], 30 + seed as usize % 30, seed);
        without_disputed_convoys(&mut case);
        let ours = Position::new(map, &case.pieces).resolve_moves(&case.orders);
        let submission = Submission::with_inferred_state(&their_map, peer_orders(&case.orders));
        let outcome = submission.adjudicate(Rulebook::default());
        let theirs = outcome.to_retreat_start();

        let standing =
            ours.pieces.iter().map(|p| (p.owner.unwrap().to_string(), peer_place(p.unit.place)));
        let positions = theirs.unit_positions();
        let their_standing =
            positions.iter().map(|p| (p.nation().to_string(), p.region.short_name().into()));
        assert_eq!(BTreeSet::from_iter(standing), their_standing.collect(), "seed {seed}");

        let options = ours.dislodged.iter().map(|unit| {
            (
                peer_place(unit.piece.unit.place),
                unit.retreats.iter().map(|&to| peer_place(to)).collect(),
            )
        });
        let their_options = theirs.retreat_destinations().iter().map(|(unit, to)| {
            let names = to.available().into_iter().map(|region| region.short_name().into_owned());
            (unit.region.short_name().into_owned(), names.collect::<BTreeSet<_>>())
        });
        assert_eq!(BTreeSet::from_iter(options), their_options.collect(), "seed {seed}");
        dislodgements += ours.dislodged.len();
        convoys += ours.verdicts.iter().filter(|v| v.outcome == Outcome::MovedByConvoy).count();
    }
    assert!(dislodgements > 100 && convoys > 10, "{dislodgements} dislodged, {convoys} convoyed");
}

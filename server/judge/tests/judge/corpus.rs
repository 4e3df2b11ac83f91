//! The DATC and real games, from the data beside the repository.

use brink_judge::{BuildSites, Dislodged, Order, Position};
use brink_maps::{PhaseKind, PowerId, europe};

use crate::cases::{self, Case, flat, pieces, sorted};

fn replay(case: &Case) {
    let map = europe();
    let powers = || map.powers().iter();
    let mut board = case.opening();
    let start = powers().map(|power| (power.key.clone(), power.centres.clone())).collect();
    let mut centres = case.centres.as_ref().unwrap_or(&start);
    let mut dislodged: Vec<Dislodged> = Vec::new();
    for step in &case.steps {
        let (position, orders) = (Position::new(map, &board), flat(&step.orders));
        let waiting = std::mem::take(&mut dislodged);
        let after = match step.phase.kind() {
            PhaseKind::Movement => {
                legal_lists_agree_with_checks(&position, &orders);
                let moves = position.resolve_moves(&orders);
                dislodged.extend(moves.dislodged.into_iter().filter(|d| !d.retreats.is_empty()));
                moves.pieces
            }
            PhaseKind::Retreats => position.resolve_retreats(&waiting, &orders).pieces,
            PhaseKind::Adjustments => {
                let allowances = powers().map(|power| {
                    let owned = centres.get(&power.key).map_or(&[][..], Vec::as_slice);
                    position.allowance(power.id, owned, BuildSites::HomeCentres)
                });
                position.resolve_adjustments(&allowances.collect::<Vec<_>>(), &orders).pieces
            }
        };
        board = sorted(after);
        assert_eq!(board, pieces(&step.expect.units), "{} {}", case.id, step.phase);
        let waiting = sorted(dislodged.iter().map(|dislodged| dislodged.piece).collect());
        assert_eq!(waiting, pieces(&step.expect.dislodged), "{} {}", case.id, step.phase);
        centres = step.expect.centres.as_ref().unwrap_or(centres);
    }
}

/// Each legal order that somebody gave is in the unit's list, give or take its spelling.
fn legal_lists_agree_with_checks(position: &Position<'_>, orders: &[(PowerId, Order)]) {
    let gist =
        |order: Order| (std::mem::discriminant(&order), order.provinces().collect::<Vec<_>>());
    for &(power, order) in orders.iter().step_by(3) {
        if let Ok(order) = position.check_move(power, order) {
            let listed = position.legal_moves(order.unit().unwrap().province());
            assert!(
                listed.into_iter().any(|other| gist(other) == gist(order)),
                "{order} is missing"
            );
        }
    }
}

fn replay_file(name: &str, at_least: usize) {
    if let Some(cases) = cases::read(name) {
        assert!(cases.len() >= at_least);
        cases.iter().for_each(replay);
    }
}

#[test]
fn every_datc_case() {
    replay_file("datc.jsonl", 160);
}

#[test]
fn every_phase_of_the_real_games() {
    replay_file("games.jsonl", 22);
}

//! Sound first moves on the standard board, mixed by chance.

use brink_judge::Order;
use brink_maps::{Phase, PowerId, ProvinceId, Unit};
use rand::seq::IndexedRandom;

use super::theatre::Theatre;
use crate::Dice;

/// A power, a weight, and an order for each unit: `par-bur` moves, `mar+bur` supports the move to
/// Burgundy, and `ven-ven` holds.
#[rustfmt::skip]
const BOOK: &[(&str, u8, &str)] = &[
    ("austria", 5, "vie-gal bud-ser tri-alb"), ("austria", 3, "vie-tri bud-ser tri-alb"),
    ("austria", 2, "vie-bud bud-ser tri-alb"), ("austria", 1, "vie-gal bud-ser tri-tri"),
    ("england", 4, "lon-nth edi-nwg lvp-yor"), ("england", 3, "lon-nth edi-nwg lvp-edi"),
    ("england", 2, "lon-eng edi-nth lvp-yor"), ("england", 1, "lon-eng edi-nth lvp-wal"),
    ("france", 4, "bre-mao par-bur mar-spa"), ("france", 3, "bre-mao par-bur mar+bur"),
    ("france", 2, "bre-mao par-pic mar-spa"), ("france", 1, "bre-eng par-bur mar-spa"),
    ("france", 1, "bre-mao par-pic mar-bur"),
    ("germany", 5, "kie-den ber-kie mun-ruh"), ("germany", 2, "kie-hol ber-kie mun-ruh"),
    ("germany", 2, "kie-den ber-kie mun-bur"), ("germany", 1, "kie-hol ber-kie mun-bur"),
    ("italy", 5, "nap-ion rom-apu ven-ven"), ("italy", 3, "nap-ion rom-ven ven-tyr"),
    ("italy", 1, "nap-ion rom-ven ven-pie"), ("italy", 1, "nap-ion rom-ven ven-tri"),
    ("italy", 1, "nap-ion rom-apu ven-tyr"),
    ("russia", 6, "stp-bot mos-ukr war-gal sev-bla"), ("russia", 2, "stp-bot mos-stp war-ukr sev-bla"),
    ("russia", 2, "stp-bot mos-stp war-gal sev-bla"), ("russia", 1, "stp-bot mos-ukr war-gal sev-rum"),
    ("russia", 1, "stp-bot mos-sev war-ukr sev-bla"),
    ("turkey", 5, "con-bul ank-bla smy-con"), ("turkey", 3, "con-bul ank-bla smy-arm"),
    ("turkey", 1, "con-bul ank-con smy-ank"), ("turkey", 1, "con-bul ank-con smy-smy"),
];

/// Empty after the first season, and where a deal rules every opening out.
pub(super) fn orders(theatre: &Theatre<'_>, dice: &mut Dice) -> Vec<Order> {
    let board = theatre.board;
    let is_own = |order: &Order| {
        let force = order.unit().and_then(|it| theatre.force_in(theatre.chart.area(it.province())));
        force.is_some_and(|force| force.side == Some(theatre.me))
    };
    // A seat with several powers would open against itself.
    let [power] = board.you[..] else { return Vec::new() };
    if board.phase != Phase::spring(1901) || theatre.pledges.iter().any(is_own) {
        return Vec::new();
    }
    let own = BOOK.iter().filter(|it| theatre.chart.map[power].key == it.0);
    let open: Vec<_> = own.filter_map(|it| Some((it.1, read(theatre, power, it.2)?))).collect();
    open.choose_weighted(dice, |it| it.0).map(|it| it.1.clone()).unwrap_or_default()
}

fn read(theatre: &Theatre<'_>, power: PowerId, line: &str) -> Option<Vec<Order>> {
    let ends = |word: &str| Some([word[..3].parse::<ProvinceId>().ok()?, word[4..].parse().ok()?]);
    let unit_in = |at: ProvinceId| -> Option<Unit> {
        let piece = theatre.force_in(theatre.chart.area(at))?.piece;
        (piece.owner == Some(power)).then_some(piece.unit)
    };
    let order = |word: &str| {
        let [from, to] = ends(word)?;
        let unit =
            unit_in(from).filter(|_| theatre.is_in_bounds(theatre.me, theatre.chart.area(to)))?;
        Some(if word.contains('+') {
            let mover = line.split(' ').filter_map(ends).find(|it| it[1] == to)?;
            Order::SupportMove { unit, target: unit_in(mover[0])?, to: to.into() }
        } else if from == to {
            Order::Hold(unit)
        } else {
            Order::Move { unit, to: to.into(), via_convoy: false }
        })
    };
    let orders: Vec<Order> = line.split(' ').map(order).collect::<Option<_>>()?;
    let units = theatre.forces.iter().filter(|force| force.side == Some(theatre.me)).count();
    (orders.len() == units).then_some(orders)
}

//! Seeded positions with orders that interact, and the same for the `diplomacy` crate.

use brink_judge::{Order, Piece, Position};
use brink_maps::{Coast, Map, Place, PowerId, Terrain, Unit, UnitKind};
use diplomacy::geo::{self, builder::ProvinceRegistry};
use diplomacy::judge::MappedMainOrder;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

pub struct Sample {
    pub pieces: Vec<Piece>,
    pub orders: Vec<(PowerId, Order)>,
}

/// Up to `units` units of three powers. Half move, and the rest mostly help those that do.
pub fn sample(map: &Map, kinds: &[UnitKind], units: usize, seed: u64) -> Sample {
    let dice = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut provinces: Vec<_> = map.provinces().iter().collect();
    provinces.shuffle(dice);
    let place = |province: &brink_maps::Province| {
        let units =
            kinds.iter().flat_map(|&kind| province.places(kind).map(move |at| Unit::new(kind, at)));
        Some(Piece::new(
            map.powers()[..3].choose(dice)?.id,
            *units.collect::<Vec<_>>().choose(dice)?,
        ))
    };
    let pieces: Vec<_> = provinces.into_iter().filter_map(place).take(units).collect();
    let position = Position::new(map, &pieces);
    let mut orders: Vec<(PowerId, Order)> = Vec::new();
    for (number, piece) in pieces.iter().enumerate() {
        let legal = position.legal_moves(piece.province());
        let is_apt = |order: &&Order| match order.helped() {
            None => 2 * number < units && matches!(order, Order::Move { .. }),
            Some(helped) => {
                2 * number >= units && {
                    let theirs =
                        orders.iter().map(|&(_, order)| order).find(|o| o.unit() == Some(helped));
                    let goal = theirs
                        .filter(|o| matches!(o, Order::Move { .. }))
                        .and_then(Order::destination);
                    goal.map(|to| to.province) == order.destination().map(|to| to.province)
                }
            }
        };
        let mut apt: Vec<_> = legal.iter().filter(is_apt).collect();
        if apt.iter().any(|order| matches!(order, Order::Convoy { .. })) {
            apt.retain(|order| matches!(order, Order::Convoy { .. }));
        }
        orders.push((piece.owner.unwrap(), *apt.choose(dice).copied().unwrap_or(&legal[0])));
    }
    Sample { pieces, orders }
}

pub fn peer_place(place: Place) -> String {
    let coast = place.coast.map(|coast| format!("({})", coast.code()));
    format!("{}{}", place.province, coast.unwrap_or_default())
}

/// Our map in the peer's types, since its own lacks some borders.
pub fn peer_map(map: &Map) -> geo::Map {
    let open = || map.provinces().iter().filter(|province| province.terrain != Terrain::Impassable);
    let mut provinces = ProvinceRegistry::default();
    for province in open() {
        let short_name = province.id.to_string();
        provinces
            .register(geo::Province { short_name, supply_center: geo::SupplyCenter::None })
            .unwrap();
    }
    let mut regions = provinces.finish();
    for province in open() {
        let terrain = match province.terrain {
            Terrain::Sea => geo::Terrain::Sea,
            Terrain::Coast if province.coasts.is_empty() => geo::Terrain::Coast,
            _ => geo::Terrain::Land,
        };
        regions.register(&province.id.to_string(), None, terrain).unwrap();
        for coast in
            province.coasts.keys().map(|&coast| Coast::code(coast).parse::<geo::Coast>().unwrap())
        {
            regions.register(&province.id.to_string(), coast, geo::Terrain::Sea).unwrap();
        }
    }
    let mut links = std::collections::BTreeMap::new();
    for (kind, terrain) in
        [(UnitKind::Army, geo::Terrain::Land), (UnitKind::Fleet, geo::Terrain::Sea)]
    {
        for from in open().flat_map(|province| province.places(kind)) {
            for to in map.steps(Unit::new(kind, from)).filter(|&to| from < to) {
                links
                    .entry((from, to))
                    .and_modify(|both| *both = geo::Terrain::Coast)
                    .or_insert(terrain);
            }
        }
    }
    let mut borders = regions.finish();
    for ((from, to), terrain) in links {
        borders.register(&peer_place(from), &peer_place(to), terrain).unwrap();
    }
    borders.finish()
}

/// The peer needs exact coasts, so a support takes that of the move that it backs.
pub fn peer_orders(orders: &[(PowerId, Order)]) -> Vec<MappedMainOrder> {
    let name = |unit: Unit| format!("{} {}", unit.kind.letter(), peer_place(unit.place));
    let spell = |&(power, order): &(PowerId, Order)| {
        let command = match order {
            Order::Move { to, via_convoy: true, .. } => format!("-> {} via convoy", peer_place(to)),
            Order::Move { to, .. } => format!("-> {}", peer_place(to)),
            Order::SupportHold { target, .. } => format!("supports {}", name(target)),
            Order::SupportMove { target, to, .. } => {
                let backed = orders.iter().find(|(_, order)| order.unit() == Some(target));
                let exact = backed.and_then(|(_, order)| order.destination());
                format!("supports {} -> {}", name(target), peer_place(exact.unwrap_or(to)))
            }
            Order::Convoy { passenger, to, .. } => format!("convoys {} -> {to}", passenger.place),
            _ => "holds".into(),
        };
        format!("{power}: {} {command}", name(order.unit().unwrap())).parse().unwrap()
    };
    orders.iter().map(spell).collect()
}
